/* The episodes that may be known causes of an effect on another node.
 *
 * An effect looks at a fixed number of the far-reaching episodes around its time. On a large machine most of
 * those are too common to count by any route, so only the others are listed, each with the times from which
 * it is in sight. An entry holds enough to rule it out without a look at its episode. */
#ifndef FL_CAUSAL_CASCADES_DISTANT_H
#define FL_CAUSAL_CASCADES_DISTANT_H

#include "causal/cascades/surroundings.h"

typedef struct {
    fl_period in_sight; /* the end is not included */
    uint32_t episode, type;
    float weight; /* its freshness, times its rarity */
} fl_distant_cause;

typedef struct {
    fl_distant_cause *items; /* by onset, and so by either end of `in_sight` */
    size_t count;
    /* By the effect's part, then the cause's type: the strength of the best route that leaves the node. */
    float *strengths;
} fl_distant_causes;

/* Lists those with at least `least_weight`. False when memory runs out; free the list even then. */
bool fl_distant_causes_list(const fl_history *history, const fl_priors *priors,
                            const fl_surroundings *surroundings, double least_weight,
                            fl_distant_causes *causes);
void fl_distant_causes_free(fl_distant_causes *causes);

/* The place of the first that is not yet out of sight at `time`. */
size_t fl_distant_causes_from(const fl_distant_causes *causes, fl_time time);

#endif
