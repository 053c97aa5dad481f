#include "causal/pcmci/matched/leads.h"

#include <math.h>
#include <stdlib.h>

static double tolerance_of(fl_route route, fl_scope scope) {
    return fl_route_horizon(route) == FL_HORIZON_SHORT && scope <= FL_SCOPE_LINK
               ? fl_thresholds.near_tolerance
               : fl_thresholds.far_tolerance;
}

static double poisson_gain(double observed, double expected) {
    return observed > expected && expected > 0 ? observed * log(observed / expected) - (observed - expected)
                                               : 0;
}

static double sum_bins(const double *values, fl_bins bins) {
    double sum = 0;
    for (size_t bin = bins.first; bin <= bins.last; bin++)
        sum += values[bin];
    return sum;
}

void fl_best_windows(const double *observed, const double *expected, double tolerance, fl_bins within,
                     fl_lag_window *best, size_t count) {
    for (size_t i = 0; i < count; i++)
        best[i] = (fl_lag_window){within, 0};
    for (uint8_t first = within.first; first <= within.last; first++) {
        double seen = 0, chance = 0;
        for (uint8_t last = first;
             observed[first] > 0 && last <= within.last && last < first + fl_thresholds.widest_window;
             last++) {
            seen += observed[last];
            chance += expected[last];
            fl_lag_window window = {{first, last},
                                    observed[last] > 0 ? poisson_gain(seen, tolerance * chance) : 0};
            for (size_t i = 0; i < count; i++) {
                if (window.gain > best[i].gain) {
                    const fl_lag_window displaced = best[i];
                    best[i] = window;
                    window = displaced;
                }
            }
        }
    }
}

static fl_bins bins_of(fl_route route) {
    if (route == FL_ROUTE_TIE)
        return (fl_bins){0, 0};
    return fl_route_horizon(route) == FL_HORIZON_SHORT ? (fl_bins){1, FL_FIRST_LONG_BIN - 1}
                                                       : (fl_bins){FL_FIRST_LONG_BIN, FL_LAG_BINS - 1};
}

/* From the first bin with a case to a little past the last with a clear excess. */
static fl_bins reach_of(const fl_profile *profile, fl_bins within, fl_bins window) {
    fl_bins reach = window;
    for (uint8_t bin = within.first; bin <= within.last; bin++) {
        if (profile->observed[bin] > 0)
            reach.first = FL_MIN(reach.first, bin);
        if (poisson_gain(profile->observed[bin], profile->expected[bin]) > fl_thresholds.reach_gain)
            reach.last = FL_MAX(reach.last, bin);
    }
    reach.last = (uint8_t)FL_MIN(reach.last + fl_thresholds.tail_bins, within.last);
    return reach;
}

/* Over hours and days, a bad stretch raises the rate on both sides of the cause, so a long lag has to beat
 * its mirror image too, and the same time on other days, which takes out the daily cycle. */
static void weigh_long_lag(const fl_profile *profile, fl_lead *lead) {
    const double after = sum_bins(profile->observed, lead->window.bins);
    const double before = sum_bins(profile->mirrored, lead->window.bins);
    const double share = lead->tolerance / (1 + lead->tolerance), total = after + before;
    const double gain = after > share * total ? after * log(after / (share * total)) +
                                                    before * log(fmax(before, 1e-9) / ((1 - share) * total))
                                              : 0;
    const double daily = sum_bins(profile->daily, lead->window.bins);
    lead->window.gain = fmin(fmin(lead->window.gain, gain), poisson_gain(after, lead->tolerance * daily));
    lead->tolerance *= fmax(1, fmax(before, daily) / sum_bins(profile->expected, lead->window.bins));
}

/* Each task of the sweep is one effect in one scope and horizon. */
enum {
    TASKS_PER_EFFECT = FL_SCOPE_COUNT * FL_HORIZON_COUNT
};

typedef struct {
    const fl_study *study;
    uint32_t effect;
    fl_scope scope;
    fl_horizon horizon;
} outlook;

typedef struct {
    const fl_study *study;
    fl_round round;
    fl_profile **profiles; /* by task, then cause; NULL for a task that has seen no case */
} screening;

static outlook outlook_of(const screening *work, size_t task) {
    return (outlook){work->study, work->round.effects[task / TASKS_PER_EFFECT],
                     (fl_scope)(task / FL_HORIZON_COUNT % FL_SCOPE_COUNT),
                     (fl_horizon)(task % FL_HORIZON_COUNT)};
}

/* Keeps the route's best scope in `best`, and counts all that were tried. */
static void consider(const outlook *from, const fl_profile *profile, uint32_t cause, fl_route route,
                     fl_lead *best) {
    fl_lead lead = {cause, route, from->scope, .tolerance = tolerance_of(route, from->scope)};
    const fl_bins within = bins_of(route);
    fl_best_windows(profile->observed, profile->expected, lead.tolerance, within, &lead.window, 1);
    if (from->horizon == FL_HORIZON_LONG && lead.window.gain > 0)
        weigh_long_lag(profile, &lead);
    for (size_t bin = within.first; bin <= within.last; bin++)
        best->trials += profile->expected[bin] > 0;
    if (lead.window.gain <= best->window.gain)
        return;
    lead.trials = best->trials;
    lead.reach = reach_of(profile, within, lead.window.bins);
    lead.yield =
        (sum_bins(profile->observed, lead.window.bins) - sum_bins(profile->expected, lead.window.bins)) /
        (double)fl_study_census(from->study, cause)->onsets;
    *best = lead;
}

bool fl_is_too_busy_to_screen(const fl_study *study, uint32_t cause, fl_scope scope, fl_horizon horizon) {
    const double rate = fl_study_census(study, cause)->daily_rates[scope];
    if (scope == FL_SCOPE_NODE || scope == FL_SCOPE_LINK)
        return horizon == FL_HORIZON_LONG && rate > fl_thresholds.busiest_local_long;
    return rate >
           (horizon == FL_HORIZON_SHORT ? fl_thresholds.busiest_remote : fl_thresholds.busiest_remote_long);
}

static bool is_worth_testing(const outlook *from, uint32_t cause) {
    return fl_study_census(from->study, cause)->daily_rates[from->scope] > 0 &&
           (cause != from->effect || from->scope == FL_SCOPE_NODE) &&
           !fl_is_too_busy_to_screen(from->study, cause, from->scope, from->horizon);
}

/* `best` is by cause, then route. */
static void screen(const outlook *from, const fl_profile *profiles, fl_lead *best) {
    const bool is_short = from->horizon == FL_HORIZON_SHORT;
    const fl_route route = from->scope == FL_SCOPE_NODE ? (is_short ? FL_ROUTE_LOCAL : FL_ROUTE_LOCAL_LONG)
                                                        : (is_short ? FL_ROUTE_REMOTE : FL_ROUTE_REMOTE_LONG);
    for (uint32_t cause = 0; cause < from->study->type_count; cause++, best += FL_ROUTE_COUNT) {
        if (!is_worth_testing(from, cause))
            continue;

        consider(from, &profiles[cause], cause, route, &best[route]);
        /* What happens at one instant anywhere on the machine is a shared trigger, not a link. */
        if (is_short && from->scope != FL_SCOPE_MACHINE && cause != from->effect)
            consider(from, &profiles[cause], cause, FL_ROUTE_TIE, &best[FL_ROUTE_TIE]);
    }
}

static int strongest_first(const void *left, const void *right) {
    const fl_lead *a = left, *b = right;
    if (a->window.gain != b->window.gain)
        return FL_COMPARE(b->window.gain, a->window.gain);
    return a->cause != b->cause ? FL_COMPARE(a->cause, b->cause) : FL_COMPARE(a->route, b->route);
}

static bool profile_in_slab(void *context, const fl_slab *slab, size_t task) {
    const screening *work = context;
    const outlook from = outlook_of(work, task);
    const fl_case_range cases = fl_slab_cases(slab, from.effect);
    if (!from.study->census.has_scope[from.scope] || cases.first == cases.end)
        return true;
    if (!work->profiles[task] &&
        !(work->profiles[task] = fl_alloc(from.study->type_count, sizeof(fl_profile))))
        return false;
    fl_views views;
    const bool allocated = fl_views_make(slab, from.effect, from.scope, from.horizon, &views);
    for (uint32_t cause = 0; allocated && cause < from.study->type_count; cause++)
        if (is_worth_testing(&from, cause))
            fl_profile_add(&views, cause, &work->profiles[task][cause]);
    free(views.items);
    return allocated;
}

static bool choose_leads(const screening *work, size_t first_task, fl_leads *leads) {
    const size_t count = work->study->type_count * FL_ROUTE_COUNT;
    fl_lead *best = fl_alloc(count, sizeof *best);
    if (!best)
        return false;
    for (size_t task = first_task; task < first_task + TASKS_PER_EFFECT; task++) {
        const outlook from = outlook_of(work, task);
        if (work->profiles[task])
            screen(&from, work->profiles[task], best);
    }
    fl_sort(best, count, sizeof *best, strongest_first);
    for (size_t i = 0;
         i < FL_MIN(count, (size_t)FL_MOST_LEADS) && best[i].window.gain >= fl_thresholds.lead_gain; i++)
        leads->items[leads->count++] = best[i];
    free(best);
    return true;
}

static fl_status screen_round(screening *work, const fl_team *team, fl_leads *leads, fl_error *error) {
    const size_t tasks = work->round.count * TASKS_PER_EFFECT;
    work->profiles = (fl_profile **)fl_alloc(tasks, sizeof *work->profiles);
    if (!work->profiles)
        return FL_NO_MEMORY(error);
    fl_status status = fl_study_sweep(work->study, team,
                                      &(fl_sweep){"matching controls", tasks, profile_in_slab, work}, error);
    for (size_t i = 0; status == FL_OK && i < work->round.count; i++)
        if (!choose_leads(work, i * TASKS_PER_EFFECT, &leads[work->round.effects[i]]))
            status = FL_NO_MEMORY(error);
    for (size_t task = 0; task < tasks; task++)
        free(work->profiles[task]);
    free((void *)work->profiles);
    return status;
}

static size_t bytes_of_profiles(const void *context, uint32_t effect) {
    (void)effect;
    return ((const fl_study *)context)->type_count * TASKS_PER_EFFECT * sizeof(fl_profile);
}

fl_status fl_leads_find(const fl_study *study, const fl_team *team, fl_leads *leads, fl_error *error) {
    screening work = {study};
    while (fl_round_next(study, bytes_of_profiles, study, &work.round))
        FL_TRY(screen_round(&work, team, leads, error));
    return fl_team_share(team, leads, study->type_count * sizeof *leads, error);
}
