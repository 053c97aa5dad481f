/* Plays a scenario out in time. Memory follows the size of the machine, not the length of the period. */
#ifndef FL_SRC_SIMULATE_WORLD_H
#define FL_SRC_SIMULATE_WORLD_H

#include "src/simulate/archive.h"

/* Runs the archive's scenario over its period. With `dry`, only counts the lines that it would write. */
fl_status sim_world_run(sim_archive *archive, uint64_t seed, bool dry, uint64_t *lines, fl_error *error);

#endif
