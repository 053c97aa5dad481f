/* Makes packs of new episodes. Sorting, joining, merging and encoding are shared out over threads, so the
 * writer's own thread only deals the episodes out and stores whole packs. */
#ifndef FL_STORE_PACKING_H
#define FL_STORE_PACKING_H

#include "store/database.h"
#include "store/runs.h"

/* Processor seconds of the shared work. */
typedef struct {
    double of_all_threads, of_the_caller;
} fl_packing_time;

typedef struct {
    size_t threads;
    fl_packing_time *time; /* is added to, unless NULL */
} fl_packing_options;

/* Set the first two, and zero the rest. */
typedef struct {
    fl_store *store;
    fl_packing_options options;
    fl_runs spare;
} fl_episode_packer;

/* Joins the runs, which must touch no stored episode, and stores them. `runs` is left with the episodes that
 * they made. `gaps` is indexed by type. */
fl_status fl_episode_packer_store(fl_episode_packer *packer, fl_runs *runs, const fl_time *gaps,
                                  fl_error *error);
void fl_episode_packer_free(fl_episode_packer *packer);

#endif
