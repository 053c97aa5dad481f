#include "causal/triangulation/triangulation.h"

#include "causal/study/shifts.h"
#include "causal/triangulation/confidence.h"
#include "causal/triangulation/direction.h"
#include "causal/triangulation/guards.h"

#include <math.h>

static void mark_abstentions(fl_edge *edge) {
    const double ratio =
        edge->baseline > 0 ? fmin(edge->probability / edge->baseline, FL_SHIFT_COUNT) : FL_SHIFT_COUNT;
    const double surprise = (double)edge->occasions * log(fmax(ratio, 1));
    fl_vote *entropy = &edge->votes[FL_METHOD_TRANSFER_ENTROPY],
            *deletion = &edge->votes[FL_METHOD_COUNTERFACTUAL];
    entropy->abstained = !entropy->found && surprise < fl_thresholds.entropy_surprise;
    deletion->abstained = !deletion->found && surprise < fl_thresholds.counterfactual_surprise;
}

static void say_why_test_failed(const fl_candidates *candidates, const fl_tested_pair *finding,
                                fl_edge *edge) {
    const uint32_t rival = finding->explained_by;
    if (rival == edge->effect)
        fl_reject(edge, FL_REJECTED_EXPLAINED, "explained by the effect's own past: it comes in bursts");
    else if (rival != FL_NONE && rival != edge->cause)
        fl_reject(edge, FL_REJECTED_EXPLAINED, "explained by %.200s", candidates->study->types[rival].name);
    else if (!isnan(edge->votes[FL_METHOD_PCMCI].p_value))
        fl_reject(edge, FL_REJECTED_WEAK,
                  "not enough evidence: among so many pairs, chance could explain it");
    else
        fl_reject(edge, FL_REJECTED_WEAK,
                  "the effect is not clearly more common after the cause than at matched times");
}

/* The conditional test speaks against a pair that it removed, and just as much against one that did not even
 * pass its screen. It leaves open one that it kept without a vote, or where it did not look. */
static bool test_leaves_open(const fl_study *study, const fl_evidence *evidence) {
    const fl_edge *edge = &evidence->edge;
    const double p_value = edge->votes[FL_METHOD_PCMCI].p_value;
    return isnan(p_value) ? fl_is_too_busy_to_screen(study, edge->cause, edge->scope, evidence->horizon)
                          : p_value < 1;
}

/* Any two methods carry an edge, but the conditional test has two privileges. The other two are more easily
 * taken in by indirect links and by crowds, so without it they need a pair that it leaves open, and that
 * comes in one order. And as it needs the least data, it may carry an edge alone where both others abstain,
 * though not over a long lag. In storms it is fooled too, and has neither privilege. */
static void count_votes(const fl_candidates *candidates, fl_arrow own, fl_edge *edge) {
    const fl_vote *votes = edge->votes;
    const bool calm = candidates->disorder < FL_STORM_DISORDER, two_agree = fl_votes_for(edge) >= 2;
    if (votes[FL_METHOD_PCMCI].found) {
        const bool others_abstain =
            votes[FL_METHOD_TRANSFER_ENTROPY].abstained && votes[FL_METHOD_COUNTERFACTUAL].abstained;
        if (!two_agree && (!calm || !others_abstain || own.evidence->horizon == FL_HORIZON_LONG))
            fl_reject(edge, FL_REJECTED_ONE_METHOD, "only one of the three methods found it");
        return;
    }
    const bool beats_chance = !isnan(edge->lag_s); /* at some lag */
    if (!two_agree || !beats_chance || (calm && !test_leaves_open(candidates->study, own.evidence)))
        say_why_test_failed(candidates, own.finding, edge);
    else if (calm && !fl_clearly_follows(own.evidence))
        fl_reject(edge, FL_REJECTED_SYMMETRIC,
                  "the effect is not clearly more common after the cause than before it");
}

/* All but the direction and the confidence. */
static fl_edge judge_alone(const fl_candidates *candidates, const fl_evidence *evidence) {
    fl_edge edge = evidence->edge;
    const fl_arrow own = fl_arrow_of(candidates, edge.cause, edge.effect);
    const int votes = fl_votes_for(&edge);
    edge.tier = votes ? FL_METHOD_COUNT + 1 - votes : 0;
    edge.q_value = own.finding->q_value;
    if (2 * FL_MIN(evidence->same_job, evidence->job_wide) > edge.support &&
        !fl_study_ruling(candidates->study, edge.cause, edge.effect).asserted)
        edge.scope = FL_SCOPE_JOB; /* lines about a job, whose nodes say nothing */
    edge.same_device =
        edge.scope == FL_SCOPE_NODE && fl_study_same_device(candidates->study, edge.cause, edge.effect);
    mark_abstentions(&edge);
    fl_measure_margins(own, fl_arrow_of(candidates, edge.effect, edge.cause), &edge);
    fl_apply_guards(candidates, evidence, &edge);
    count_votes(candidates, own, &edge);
    return edge;
}

static bool is_standing(const fl_edge *edge) {
    return edge->rejection == FL_REJECTED_NOT;
}

/* Whether the reverse is a rival for the direction. One that only lacks a second vote still is. */
static bool opposes(const fl_edge *reverse) {
    return reverse &&
           (is_standing(reverse) || reverse->rejection == FL_REJECTED_ONE_METHOD ||
            (reverse->rejection == FL_REJECTED_OCCASIONS && reverse->votes[FL_METHOD_PCMCI].found));
}

/* Types that merely share crowds, as in a maintenance window, come in either order. By chance one order is a
 * little more common, and may even win the direction. In storms, and within the jitter of the clocks, true
 * edges come in either order too. */
static bool comes_in_either_order(const fl_candidates *candidates, const fl_evidence *evidence) {
    return candidates->disorder < FL_STORM_DISORDER && !evidence->close &&
           evidence->before >= fl_thresholds.ample_orders &&
           (double)evidence->after <= fl_thresholds.far_tolerance * (double)evidence->before;
}

/* `reverse` is as judge_alone left it, or NULL. */
static void direct(const fl_candidates *candidates, const fl_edge *reverse, fl_edge *edge) {
    const fl_arrow own = fl_arrow_of(candidates, edge->cause, edge->effect);
    edge->oriented = edge->order_margin > 0;
    if (is_standing(edge) && opposes(reverse)) {
        fl_direction found =
            fl_direction_of(candidates->study, own, fl_arrow_of(candidates, edge->effect, edge->cause));
        /* An undirected pair is listed the way that stands, or it would be lost. */
        found.forward |= !found.certain && !is_standing(reverse);
        edge->oriented = found.certain;
        if (!found.forward)
            fl_reject(edge, FL_REJECTED_REVERSED,
                      found.certain ? "the opposite direction has the better evidence"
                                    : "the direction is unclear, and the pair is listed the other way round");
    }
    const bool symmetric = comes_in_either_order(candidates, own.evidence) ||
                           (!opposes(reverse) && own.evidence->after <= own.evidence->before);
    if (symmetric && !own.finding->tied &&
        !fl_study_ruling(candidates->study, edge->effect, edge->cause).forbidden)
        fl_reject(edge, FL_REJECTED_SYMMETRIC, "the effect is about as common before the cause as after it");
}

/* Where the user has forbidden the reverse, the direction is known. */
static void add_confidence(const fl_candidates *candidates, const fl_edge *reverse, fl_edge *edge) {
    const double disorder = candidates->disorder;
    const bool skewed = edge->scope != FL_SCOPE_NODE && edge->scope != FL_SCOPE_JOB &&
                        edge->lag_high_s < fl_seconds(candidates->settings->clock_skew);
    edge->link_confidence = fl_link_confidence(edge, disorder);
    if (reverse && edge->link_confidence > 0)
        edge->link_confidence = fmax(edge->link_confidence, fl_link_confidence(reverse, disorder));
    edge->direction_confidence = skewed ? 0.5 : fl_direction_confidence(edge, disorder);
    if (edge->accepted)
        edge->direction_confidence = fmax(edge->direction_confidence, 0.5);
    else if (edge->rejection == FL_REJECTED_REVERSED)
        edge->direction_confidence = fmin(edge->direction_confidence, 0.5);
    edge->oriented &=
        fmax(edge->direction_confidence, 1 - edge->direction_confidence) >= fl_thresholds.oriented_confidence;
    if (fl_study_ruling(candidates->study, edge->effect, edge->cause).forbidden &&
        edge->rejection != FL_REJECTED_FORBIDDEN) {
        edge->direction_confidence = 1;
        edge->oriented = true;
    }
    edge->confidence = edge->link_confidence * edge->direction_confidence;
}

static fl_edge decide(const fl_candidates *candidates, const fl_evidence *evidence) {
    fl_edge edge = judge_alone(candidates, evidence), other;
    const fl_edge *reverse = NULL;
    const fl_evidence *against = fl_arrow_of(candidates, edge.effect, edge.cause).evidence;
    if (against->edge.cause != against->edge.effect) {
        other = judge_alone(candidates, against);
        reverse = &other;
    }
    direct(candidates, reverse, &edge);
    edge.accepted = is_standing(&edge);
    add_confidence(candidates, reverse, &edge);
    if (fl_study_ruling(candidates->study, edge.cause, edge.effect).asserted) {
        edge.asserted = edge.accepted = edge.oriented = true;
        edge.rejection = FL_REJECTED_NOT;
        edge.reason[0] = '\0';
    }
    return edge;
}

void fl_triangulate(const fl_candidates *candidates, fl_graph *graph) {
    graph->disorder = candidates->disorder;
    for (graph->count = 0; graph->count < candidates->count; graph->count++)
        graph->edges[graph->count] = decide(candidates, &candidates->evidence[graph->count]);
}
