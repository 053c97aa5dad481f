/* bench/confidence.py has the same terms. It fits the weights, and checks them on sets that it left out. */
#include "causal/triangulation/confidence.h"

#include "causal/study/thresholds.h"

#include <math.h>

static double logistic(double log_odds) {
    return 1 / (1 + exp(-log_odds));
}

/* No set behind the fit had more disorder than this, so the models are not stretched beyond it. */
static double storminess(double disorder) {
    return fmin(disorder / fl_thresholds.most_disorder, 1);
}

static bool is_guarded(const fl_edge *edge) {
    return edge->rejection == FL_REJECTED_SCHEDULE || edge->rejection == FL_REJECTED_BOOKKEEPING ||
           edge->rejection == FL_REJECTED_NOTICED_LATE || edge->rejection == FL_REJECTED_FORBIDDEN;
}

double fl_link_confidence(const fl_edge *edge, double disorder) {
    const fl_threshold_set *weights = &fl_thresholds;
    const fl_vote *test = &edge->votes[FL_METHOD_PCMCI];
    const double storm = storminess(disorder);
    if (is_guarded(edge))
        return 0;
    double log_odds = weights->link_base + weights->link_storm * storm;
    log_odds += weights->link_entropy * edge->votes[FL_METHOD_TRANSFER_ENTROPY].found;
    log_odds += weights->link_counterfactual * edge->votes[FL_METHOD_COUNTERFACTUAL].found;
    if (test->found)
        log_odds += weights->link_test + weights->link_test_storm * storm +
                    weights->link_statistic * log1p(test->statistic);
    else if (test->p_value < 1)
        log_odds += weights->link_near_miss * (1 - storm);
    return logistic(log_odds);
}

double fl_direction_confidence(const fl_edge *edge, double disorder) {
    const fl_threshold_set *weights = &fl_thresholds;
    const double storm = storminess(disorder);
    return logistic(edge->order_margin * (weights->order_calm * (1 - storm) + weights->order_storm * storm) +
                    edge->duration_margin * weights->duration_storm * storm);
}
