// A small scene with a stage, whose background jobs wait until the test runs them. Each model is a block whose value is
// its key, so a voxel tells which model is there.
#ifndef STREW_TESTS_THEATRE_H
#define STREW_TESTS_THEATRE_H

#include "props.h"

// Where the one static and the one dynamic instance stand, along X.
enum { SCENERY_X = 8, MOVER_X = 24 };

typedef struct theatre {
    strew_voxel_scene *scene;
    strew_voxel_stage *stage;
    budget limit;
    void (*job)(void *context); // the one that waits, or null
    void *context;
    int job_count;
} theatre;

// The allocation of that number is refused, or none if it is negative.
theatre *theatre_open(int refused);

// Model 1 is drawn as scenery, and model 2 has been given in its place.
theatre *theatre_between_acts(void);

// Runs a job that still waits once the stage and the scene have gone, and checks that nothing has leaked.
void theatre_close(theatre *show);

void run_job(theatre *show);

void add_block(theatre *show, uint64_t key, bool stays);
strew_voxel_instance block_at(uint64_t key, float x);

// Key 0 gives an empty set.
void set_scenery(theatre *show, uint64_t key);
void set_mover(theatre *show, uint64_t key);
bool shows(const theatre *show, uint64_t scenery, uint64_t mover);

#endif
