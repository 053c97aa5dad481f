/* What removing a root cause would save. Each loss is credited to its possible roots by their probabilities.
 * The interval takes roots to arrive independently, so one huge incident leaves it wide. */
#include "causal/cascades/cascades.h"
#include "causal/cascades/trace.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

enum {
    ROOTS_PER_LOSS = 4,
    LOSSES_PER_TASK = 256
};

typedef struct {
    uint32_t type, root, loss;
    float probability;
} blame;

typedef struct {
    const fl_attributor *attributor;
    const fl_forest *forest;
    blame *blames; /* ROOTS_PER_LOSS for each loss; spare ones have no probability */
} blaming;

/* A sum over roots of what each one cost. */
typedef struct {
    double mean, variance, largest;
} compound_sum;

static fl_status blame_losses(void *context, fl_task task, fl_error *error) {
    const blaming *work = context;
    fl_trace *trace = fl_alloc(1, sizeof *trace);
    if (!trace)
        return FL_NO_MEMORY(error);
    const size_t end = FL_MIN((task.index + 1) * LOSSES_PER_TASK, work->forest->loss_count);
    for (size_t loss = task.index * LOSSES_PER_TASK; loss < end; loss++) {
        fl_trace_back(work->attributor, work->forest->losses[loss].episode, trace);
        uint32_t places[ROOTS_PER_LOSS];
        const size_t count = fl_trace_roots(trace, places, ROOTS_PER_LOSS);
        for (size_t i = 0; i < count; i++) {
            const fl_ancestor *root = &trace->items[places[i]];
            work->blames[loss * ROOTS_PER_LOSS + i] =
                (blame){work->attributor->history->episodes[root->episode].type, root->episode,
                        (uint32_t)loss, (float)root->root};
        }
    }
    free(trace);
    return FL_OK;
}

static int compare_blames(const void *left, const void *right) {
    const blame *a = left, *b = right;
    return a->root != b->root ? FL_COMPARE(a->root, b->root) : FL_COMPARE(a->loss, b->loss);
}

/* A root is taken to be guilty of all its losses or of none, which is the cautious case. */
static void add_root(compound_sum *sum, double expected, double at_stake) {
    sum->mean += expected;
    sum->variance += expected * at_stake;
    sum->largest = fmax(sum->largest, expected);
}

/* By bisection, since GSL's own inverse fails to converge for some small shapes, and then aborts. */
double fl_gamma_quantile(double level, double mean, double variance) {
    const double shape = mean * mean / variance;
    if (shape > 1e4)
        return mean + gsl_cdf_ugaussian_Pinv(level) * sqrt(variance);
    double low = 0, high = mean / (1 - level); /* Markov's bound */
    for (int step = 0; step < 50; step++) {
        const double middle = (low + high) / 2;
        if (gsl_cdf_gamma_P(middle, shape, variance / mean) < level)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Fay and Feuer's gamma interval for a weighted sum of Poisson counts, kept within all that was lost. */
static void set_interval(compound_sum sum, double lost, double *mean, double *low, double *high) {
    if (!(sum.mean > 0))
        return;
    *mean = fmin(sum.mean, lost);
    *low = fl_gamma_quantile(0.025, sum.mean, sum.variance);
    *high = fmin(lost,
                 fl_gamma_quantile(0.975, sum.mean + sum.largest, sum.variance + sum.largest * sum.largest));
}

/* `sums` has jobs and node-hours for each type. */
static void sum_blames(const blaming *work, compound_sum (*sums)[2]) {
    blame *blames = work->blames;
    size_t count = 0;
    for (size_t i = 0; i < work->forest->loss_count * ROOTS_PER_LOSS; i++)
        if (blames[i].probability > 0)
            blames[count++] = blames[i];
    fl_sort(blames, count, sizeof *blames, compare_blames);
    for (size_t start = 0, end = 0; start < count; start = end) {
        fl_harm expected = {0}, at_stake = {0};
        for (; end < count && blames[end].root == blames[start].root; end++) {
            const fl_harm harm = work->forest->losses[blames[end].loss].harm;
            const double probability = blames[end].probability;
            fl_harm_add(&at_stake, harm);
            fl_harm_add(&expected, (fl_harm){probability * harm.jobs, probability * harm.node_hours});
        }
        add_root(&sums[blames[start].type][0], expected.jobs, at_stake.jobs);
        add_root(&sums[blames[start].type][1], expected.node_hours, at_stake.node_hours);
    }
}

fl_status fl_estimate_savings(const fl_attributor *attributor, const fl_forest *forest, const fl_team *team,
                              fl_rankings *rankings, fl_error *error) {
    blaming work = {attributor, forest, fl_alloc(forest->loss_count, ROOTS_PER_LOSS * sizeof(blame))};
    compound_sum(*sums)[2] = fl_alloc(attributor->history->catalog.count, sizeof *sums);
    const fl_tasks tasks = {.stage = "estimating savings",
                            .count = (forest->loss_count + LOSSES_PER_TASK - 1) / LOSSES_PER_TASK,
                            .run = blame_losses,
                            .context = &work};
    const fl_status status = work.blames && sums ? fl_tasks_run(team, &tasks, error) : FL_NO_MEMORY(error);
    if (status == FL_OK)
        sum_blames(&work, sums);
    for (size_t i = 0; status == FL_OK && i < rankings->root_cause_count; i++) {
        fl_root_cause *cause = &rankings->root_causes[i];
        set_interval(sums[cause->type][0], rankings->harm.jobs, &cause->saved.jobs, &cause->saved_low.jobs,
                     &cause->saved_high.jobs);
        set_interval(sums[cause->type][1], rankings->harm.node_hours, &cause->saved.node_hours,
                     &cause->saved_low.node_hours, &cause->saved_high.node_hours);
    }
    free(work.blames);
    free(sums);
    return status;
}
