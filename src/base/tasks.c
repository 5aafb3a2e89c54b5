#include <strew/host.h>

void strew_tasks_run(const strew_tasks *tasks, size_t count, strew_task *task, void *context) {
    if (tasks && tasks->parallel_for && count > 1) {
        tasks->parallel_for(tasks->user, count, task, context);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        task(context, index);
    }
}
