#include "causal/triangulation/direction.h"

#include <float.h>
#include <math.h>

double fl_measure_disorder(const fl_candidates *candidates) {
    double strong = 0, two_way = 0;
    for (size_t i = 0; i < candidates->findings->count; i++) {
        const fl_tested_pair *own = &candidates->findings->items[i];
        const double behind = fl_arrow_of(candidates, own->effect, own->cause).finding->lagged_gain;
        if (own->lagged_gain < fl_thresholds.strong_gain || own->lagged_gain < behind)
            continue;
        strong++;
        two_way += behind > fl_thresholds.two_way_share * own->lagged_gain;
    }
    return two_way / fmax(strong, fl_thresholds.fewest_strong_pairs);
}

/* From -1 to 1, and near 0 while both amounts are small. */
static double margin(double first, double second) {
    return (first - second) / (first + second + fl_thresholds.margin_prior);
}

static double entropy_evidence(fl_arrow arrow) {
    const fl_vote *vote = &arrow.evidence->edge.votes[FL_METHOD_TRANSFER_ENTROPY];
    return vote->found ? -log(fmax(vote->p_value, DBL_MIN)) : 0;
}

/* The evidence that the cause comes first: from lags, from the order of lines within a tick, and failing both
 * from transfer entropy. */
static double order_evidence(fl_arrow own, fl_arrow reverse) {
    if (own.finding->gain == 0 && reverse.finding->gain == 0)
        return entropy_evidence(own);
    const double ordered = (double)(own.evidence->ordered + reverse.evidence->misordered);
    const double ties = ordered + (double)(own.evidence->misordered + reverse.evidence->ordered);
    const double tied_gain = own.finding->gain - own.finding->lagged_gain;
    return own.finding->lagged_gain +
           (ties > 0 ? tied_gain * ordered / (ties + fl_thresholds.margin_prior) : 0);
}

void fl_measure_margins(fl_arrow own, fl_arrow reverse, fl_edge *edge) {
    const fl_evidence *a = own.evidence, *b = reverse.evidence;
    edge->order_margin = margin(order_evidence(own, reverse), order_evidence(reverse, own));
    edge->duration_margin =
        margin((double)(a->outlasting + b->outlasted), (double)(a->outlasted + b->outlasting));
}

/* 1 or -1 where one count is clearly the larger, by a sign test and by their ratio; else 0. */
static int clearly_larger(uint64_t first, uint64_t second) {
    const double a = (double)first, b = (double)second;
    const bool clear = fabs(a - b) > fl_thresholds.clear_deviations * sqrt(a + b) &&
                       fmax(a, b) >= fl_thresholds.clear_ratio * fmin(a, b);
    return clear ? FL_COMPARE(a, b) : 0;
}

bool fl_clearly_follows(const fl_evidence *evidence) {
    return clearly_larger(evidence->after, evidence->before) > 0;
}

/* Between peers, a fault tends to be seen on more nodes than any one of its symptoms. 0 for no clear answer.
 */
static int more_widespread(const fl_study *study, const fl_edge *a, const fl_edge *b) {
    const double own = (double)fl_study_census(study, a->cause)->nodes,
                 other = (double)fl_study_census(study, b->cause)->nodes;
    const bool peers = a->scope <= FL_SCOPE_LINK && b->scope <= FL_SCOPE_LINK;
    return peers && fmax(own, other) >= fl_thresholds.spread_ratio * fmin(own, other) ? FL_COMPARE(own, other)
                                                                                      : 0;
}

/* For onsets on the same tick. The last resort is that an effect has other causes too, and so is the more
 * frequent. */
static fl_direction direction_of_ties(const fl_study *study, fl_arrow own, fl_arrow reverse) {
    const fl_evidence *a = own.evidence, *b = reverse.evidence;
    int sign = clearly_larger(a->ordered + b->misordered, a->misordered + b->ordered);
    if (sign == 0)
        sign = own.finding->directed - reverse.finding->directed;
    if (sign != 0)
        return (fl_direction){.forward = sign > 0, .certain = true};
    sign = more_widespread(study, &a->edge, &b->edge);
    if (sign == 0)
        sign = FL_COMPARE(a->edge.effect_count, a->edge.cause_count);
    return (fl_direction){.forward = sign ? sign > 0 : a->edge.cause < a->edge.effect};
}

fl_direction fl_direction_of(const fl_study *study, fl_arrow own, fl_arrow reverse) {
    const fl_evidence *a = own.evidence, *b = reverse.evidence;
    const bool tested = own.finding->gain > 0 || reverse.finding->gain > 0;
    const double ahead = tested ? own.finding->lagged_gain : entropy_evidence(own);
    const double behind = tested ? reverse.finding->lagged_gain : entropy_evidence(reverse);
    const double stronger = fmax(ahead, behind), weaker = fmin(ahead, behind);
    const double least = fmin(own.finding->gain, reverse.finding->gain),
                 most = fmax(own.finding->gain, reverse.finding->gain);
    if ((a->close || b->close) && least > fl_thresholds.jitter_share * most) {
        const int outlasts = clearly_larger(a->outlasting + b->outlasted, a->outlasted + b->outlasting);
        if (outlasts != 0)
            return (fl_direction){.forward = outlasts > 0, .certain = true};
        const int spread = more_widespread(study, &a->edge, &b->edge);
        if (weaker > fl_thresholds.jitter_share * stronger && spread != 0)
            return (fl_direction){.forward = spread > 0};
    }
    if (ahead == behind)
        return direction_of_ties(study, own, reverse);
    return (fl_direction){.forward = ahead > behind,
                          .certain = stronger >= fl_thresholds.clear_ratio * weaker};
}
