/* Some nodes' changes of state outside a loaded window. Only the packs that hold those nodes are read. */
#ifndef FL_STORE_NODE_STATES_H
#define FL_STORE_NODE_STATES_H

#include "core/history.h"
#include "store/database.h"

typedef struct {
    const fl_history *names; /* gives the ids of nodes and types */
    const uint32_t *nodes;
    size_t node_count;
    fl_period period;
    bool backwards;
    /* Gets the episodes whose type has a role, a few hours at a time and in no order within those. After it
     * gives false, the search for that episode's node ends with the hours in hand. */
    bool (*visit)(void *context, const fl_episode *episode);
    /* Gets the nearest start of a job on each node, among the hours that were searched. */
    void (*visit_job_start)(void *context, uint32_t node, fl_time start);
    void *context;
} fl_state_search;

fl_status fl_store_visit_states(fl_store *store, const fl_state_search *search, fl_error *error);

#endif
