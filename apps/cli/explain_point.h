// strew explain --at: why is nothing here?
#ifndef STREW_CLI_EXPLAIN_POINT_H
#define STREW_CLI_EXPLAIN_POINT_H

#include "selection.h"

// Prints the ground at the point, and then each selected layer's factors with a verdict. For `strew_with_selection`.
exit_status strew_explain_point(selection *chosen, void *context);

#endif
