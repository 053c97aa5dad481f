/* What surrounds each episode on its node, and how much that takes from it as a cause. */
#ifndef FL_CAUSAL_CASCADES_SURROUNDINGS_H
#define FL_CAUSAL_CASCADES_SURROUNDINGS_H

#include "causal/study/onsets.h"
#include "core/priors.h"

/* How far back an episode's own record counts against it. */
#define FL_CHRONIC_SPAN (7 * FL_DAY)
/* Repeats within this time are one bout of trouble, and not a record. */
#define FL_BOUT FL_HOUR

typedef struct {
    const uint32_t *episodes; /* by onset */
    size_t count;
} fl_episode_list;

typedef struct {
    /* Node n's episodes are by_node[node_starts[n]] up to node_starts[n + 1]. */
    uint32_t *by_node;
    size_t *node_starts;
    /* By episode: 1, or less for a chronic error and for the teardown of a node that had already stopped. */
    float *freshness;
    /* By episode: the more often its type turned up anywhere in the week before, the less it means to another
     * node. */
    float *rarity;
    uint64_t *services; /* by node: a bit for each part, modulo 64, whose service it seems to give */
} fl_surroundings;

/* Free the surroundings even after a failure. */
fl_status fl_surroundings_build(const fl_onsets *onsets, const fl_priors *priors,
                                fl_surroundings *surroundings, fl_error *error);
void fl_surroundings_free(fl_surroundings *surroundings);

static inline fl_episode_list fl_surroundings_of(const fl_surroundings *surroundings, uint32_t node) {
    return (fl_episode_list){surroundings->by_node + surroundings->node_starts[node],
                             surroundings->node_starts[node + 1] - surroundings->node_starts[node]};
}

/* How many of the list's episodes start at or before `time`. */
size_t fl_episodes_until(const fl_history *history, fl_episode_list list, fl_time time);

bool fl_surroundings_serves(const fl_surroundings *surroundings, uint32_t node, uint32_t part);

#endif
