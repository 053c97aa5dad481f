/* The processes of one run. faultline links single.c, and faultline-mpi links mpi.c. */
#ifndef FL_SRC_RANKS_RANKS_H
#define FL_SRC_RANKS_RANKS_H

#include "core/tasks.h"

fl_status ranks_start(fl_error *error);

/* A team with this process's rank, the number of ranks, and their way to combine results. */
fl_team ranks_team(void);

/* True if every rank succeeded. A rank that fails comes straight here,
 * which also releases those that wait for it. */
bool ranks_finish(bool succeeded);

#endif
