/* Which way the arrow between two linked types points. */
#ifndef FL_CAUSAL_TRIANGULATION_DIRECTION_H
#define FL_CAUSAL_TRIANGULATION_DIRECTION_H

#include "causal/triangulation/candidates.h"

/* Among the pairs with strong evidence one way, the share whose other way has much evidence too. Where it is
 * high, events come in storms whose order says little. */
double fl_measure_disorder(const fl_candidates *candidates);

/* Sets the edge's order_margin and duration_margin. */
void fl_measure_margins(fl_arrow own, fl_arrow reverse, fl_edge *edge);

/* Whether the effect is clearly more common after the cause than before it. */
bool fl_clearly_follows(const fl_evidence *evidence);

typedef struct {
    bool forward, certain;
} fl_direction;

/* For a pair that is supported both ways. The answer for the reverse arrow is always the opposite. */
fl_direction fl_direction_of(const fl_study *study, fl_arrow own, fl_arrow reverse);

#endif
