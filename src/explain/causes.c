/* The root causes of the symptom, and the path from each. */
#include "causal/cascades/trace.h"
#include "src/explain/stages.h"

#include <stdlib.h>

static const double LEAST_PROBABILITY = 0.005;

/* The stored assessment, or the built-in assessor's when `assess` has not run. */
static fl_status assess_link(explanation *answer, explain_step *step, fl_error *error) {
    const fl_event_type *types = answer->history.catalog.types;
    const fl_claim claim = {&types[step->edge->cause], &types[step->edge->effect], step->edge->scope,
                            step->edge->lag_s};
    const fl_assessment *stored =
        fl_assessment_of_edge(&answer->assessments, claim.cause->name, claim.effect->name);
    if (!stored)
        return fl_assess_claim(answer->assessor, &claim, &answer->arena, &step->assessment, error);
    step->assessment = *stored;
    return FL_OK;
}

static fl_status link_step(explanation *answer, const fl_candidate *link, explain_step *step,
                           fl_error *error) {
    const fl_episode *cause = episode_of(answer, link->episode), *effect = episode_of(answer, step->episode);
    step->edge = fl_graph_find(&answer->graph, cause->type, effect->type);
    if (!step->edge)
        return FL_FAIL(error, FL_ERR_DATABASE,
                       "the stored edges do not match the stored incidents; run `faultline discover` again");
    step->probability = link->probability;
    step->lag_s = fl_seconds(effect->start - cause->start);
    step->sustained = link->cell == FL_CELL_SUSTAINED;
    return assess_link(answer, step, error);
}

static fl_status add_cause(explanation *answer, const fl_trace *trace, uint32_t root, fl_error *error) {
    explain_cause cause = {.probability = trace->items[root].root};
    for (uint32_t place = root; place != FL_NONE; place = trace->items[place].next)
        cause.step_count++;
    explain_step *step = cause.steps = fl_arena_alloc(&answer->arena, cause.step_count, sizeof *step);
    if (!step)
        return FL_NO_MEMORY(error);
    const fl_ancestor *before = NULL;
    for (uint32_t place = root; place != FL_NONE; place = trace->items[place].next, step++) {
        step->episode = trace->items[place].episode;
        step->quote.place = episode_of(answer, step->episode)->first;
        if (before)
            FL_TRY(link_step(answer, &before->link, step, error));
        before = &trace->items[place];
    }
    answer->causes[answer->cause_count++] = cause;
    return FL_OK;
}

fl_status explain_find_causes(explanation *answer, fl_error *error) {
    answer->cause_count = 0;
    answer->outcome = EXPLAIN_UNTRACED;
    if (answer->symptom == FL_NONE) {
        if (answer->job->period.end == FL_NO_TIME || strcmp(answer->job->state, "COMPLETED") == 0)
            answer->outcome = EXPLAIN_NO_FAILURE;
        return FL_OK;
    }
    fl_trace *trace = fl_arena_alloc(&answer->arena, 1, sizeof *trace);
    if (!trace)
        return FL_NO_MEMORY(error);
    fl_trace_back(&answer->attributor, answer->symptom, trace);
    uint32_t roots[EXPLAIN_MOST_CAUSES];
    const size_t count = fl_trace_roots(trace, roots, EXPLAIN_MOST_CAUSES);
    for (size_t i = 0; i < count && (i == 0 || trace->items[roots[i]].root >= LEAST_PROBABILITY); i++)
        FL_TRY(add_cause(answer, trace, roots[i], error));
    const uint32_t root = likeliest_root(answer);
    if (root != answer->symptom && !fl_type_is_death(type_of(answer, root)))
        answer->outcome = EXPLAIN_TRACED;
    return FL_OK;
}
