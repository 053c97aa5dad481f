#include "causal/pcmci/matched/exposure.h"

#include "causal/study/risk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FINEST_TICK (FL_SECOND / 1000)
/* Far less than a tick of a stratum, and more than what is left when the steps of a sum cancel. */
#define ROUNDING_ERROR 1e-11

fl_lag_scale fl_lag_scale_of(const fl_study *study, uint32_t cause, uint32_t effect) {
    fl_lag_scale scale = {FL_MAX(fl_study_tick(study, cause, effect), FINEST_TICK)};
    for (size_t bin = 1; bin <= FL_LAG_BINS; bin++)
        scale.starts[bin] = ((FL_SECOND << bin) + 2048 * scale.tick - 1) / (2048 * scale.tick) * scale.tick;
    return scale;
}

size_t fl_lag_bin(const fl_lag_scale *scale, fl_time lag) {
    if (lag < scale->tick)
        return 0;
    if (lag >= scale->starts[FL_LAG_BINS])
        return FL_LAG_BINS;
    size_t bin = (size_t)(63 - __builtin_clzll((uint64_t)(lag * 2048 / FL_SECOND)));
    while (scale->starts[bin] > lag)
        bin--;
    return bin;
}

static fl_time floor_to(fl_time time, fl_time tick) {
    return time - (time % tick + tick) % tick;
}

fl_time fl_lag_between(const fl_lag_scale *scale, fl_time cause, fl_time effect) {
    return floor_to(effect, scale->tick) - floor_to(cause, scale->tick);
}

static int by_group_and_time(const void *left, const void *right) {
    const fl_view *a = left, *b = right;
    if (a->group != b->group)
        return FL_COMPARE(a->group, b->group);
    return a->period.start != b->period.start ? FL_COMPARE(a->period.start, b->period.start)
                                              : FL_COMPARE(a->place, b->place);
}

/* One view for each group that the case's node belongs to in the period. */
static bool add_views(fl_views *views, uint32_t node, fl_view part) {
    const fl_onsets *onsets = &views->slab->onsets;
    for (const fl_time end = part.period.end; part.period.start < end; part.period.start = part.period.end) {
        part.period.end = FL_MIN(end, fl_onsets_group_until(onsets, views->scope, node, part.period.start));
        part.group = fl_onsets_group(onsets, views->scope, node, part.period.start);
        if (!FL_RESERVE(views->items, views->capacity, views->count + 1))
            return false;
        if (part.group != FL_NONE)
            views->items[views->count++] = part;
    }
    return true;
}

static bool add_case(fl_views *views, uint32_t place) {
    const fl_case *onset = &views->slab->study->samples[views->effect].cases[place];
    const fl_period stratum = onset->strata[views->horizon];
    const fl_dead_times dead = views->horizon == FL_HORIZON_SHORT
                                   ? fl_dead_times_of(views->slab, views->effect, onset)
                                   : (fl_dead_times){0};
    fl_view part = {stratum, .place = place, .at_risk = stratum.end - stratum.start - dead.lost};
    for (size_t i = 0; i < dead.onsets.count; i++) {
        const fl_period skipped = fl_dead_time(&dead, i);
        if (skipped.start == skipped.end)
            continue;
        part.period.end = FL_MIN(skipped.start, stratum.end);
        if (!add_views(views, onset->node, part))
            return false;
        part.period = (fl_period){skipped.end, stratum.end};
    }
    return add_views(views, onset->node, part);
}

bool fl_views_make(const fl_slab *slab, uint32_t effect, fl_scope scope, fl_horizon horizon,
                   fl_views *views) {
    *views = (fl_views){slab, effect, scope, horizon};
    const fl_case_range cases = fl_slab_cases(slab, effect);
    for (size_t place = cases.first; place < cases.end; place++)
        if (!add_case(views, (uint32_t)place))
            return false;
    fl_sort(views->items, views->count, sizeof *views->items, by_group_and_time);
    return true;
}

/* Time that lies in each bin after some onset. Whole bins are kept as the steps of a running sum, so that an
 * onset costs the same however many it covers. */
typedef struct {
    double steps[FL_LAG_BINS + 1], parts[FL_LAG_BINS + 1];
} coverage;

static void cover_lags(coverage *covered, const fl_lag_scale *scale, fl_period lags, double weight) {
    const fl_time from = FL_MAX(lags.start, 0);
    const size_t first = fl_lag_bin(scale, from), last = fl_lag_bin(scale, lags.end);
    covered->steps[first] += weight;
    covered->parts[first] -= weight * (double)(from - scale->starts[first]);
    covered->steps[last] -= weight;
    covered->parts[last] += weight * (double)(lags.end - scale->starts[last]);
}

static void sum_coverage(const coverage *covered, const fl_lag_scale *scale, double *sums) {
    double whole = 0;
    for (size_t bin = 0; bin < FL_LAG_BINS; bin++) {
        whole += covered->steps[bin];
        const double sum =
            whole * (double)(scale->starts[bin + 1] - scale->starts[bin]) + covered->parts[bin];
        sums[bin] += sum > ROUNDING_ERROR ? sum : 0;
    }
}

/* A walk through one cause's onsets, view by view. */
typedef struct {
    const fl_views *views;
    fl_lag_scale scale;
    fl_onset_span rest;
    fl_time behind, ahead; /* how far beyond its period a view looks */
    bool may_be_unrelated;
} sweep;

/* The onsets that one view saw before and after its case, by bin; the last is for those out of range. */
typedef struct {
    uint32_t before[FL_LAG_BINS + 1];
    uint32_t before_bits, after_bits;
    double *daily; /* where to add the controls that keep the time of day; NULL for nowhere */
} sightings;

static const fl_case *case_of(const fl_views *views, const fl_view *view) {
    return &views->slab->study->samples[views->effect].cases[view->place];
}

static fl_onset_span look(sweep *walk, const fl_view *view) {
    return fl_onsets_advance(&walk->rest, view->group,
                             (fl_period){view->period.start - walk->behind, view->period.end + walk->ahead});
}

static void add_daily_controls(const sweep *walk, const fl_view *view, fl_time cause, double weight,
                               double *daily) {
    fl_time lag = (case_of(walk->views, view)->time - cause) % FL_DAY;
    for (lag += lag < 0 ? FL_DAY : 0; lag < walk->behind; lag += FL_DAY)
        if (cause + lag >= view->period.start && cause + lag < view->period.end)
            daily[fl_lag_bin(&walk->scale, lag)] += weight;
}

static void tally(const sweep *walk, const fl_view *view, fl_onset_span onsets, double weight,
                  coverage *covered, sightings *seen) {
    const fl_views *views = walk->views;
    const fl_case *target = case_of(views, view);
    const double per_time = weight / (double)view->at_risk;
    const bool holds_case = target->time >= view->period.start && target->time < view->period.end;
    const fl_time tick_start = floor_to(target->time, walk->scale.tick);
    for (const fl_onset *onset = onsets.items; onset < onsets.items + onsets.count; onset++) {
        if (views->scope != FL_SCOPE_NODE &&
            fl_onsets_node(&views->slab->onsets, views->scope, onset) == target->node)
            continue;
        if (walk->may_be_unrelated && fl_are_unrelated(views->slab, target->episode, onset->episode))
            continue;
        if (onset->time < view->period.end)
            cover_lags(covered, &walk->scale,
                       (fl_period){view->period.start - onset->time, view->period.end - onset->time},
                       per_time);
        if (seen->daily)
            add_daily_controls(walk, view, onset->time, per_time * (double)FL_DAY, seen->daily);
        if (!holds_case || onset->episode == target->episode)
            continue;
        /* Bins start on whole ticks, so this falls in the same bin as fl_lag_between, without dividing. */
        const fl_time lag = tick_start + walk->scale.tick - 1 - onset->time;
        if (lag >= 0) {
            const size_t bin = fl_lag_bin(&walk->scale, lag);
            seen->before[bin]++;
            seen->before_bits |= 1U << bin;
        } else if (walk->ahead) {
            seen->after_bits |= 1U << fl_lag_bin(&walk->scale, onset->time - tick_start);
        }
    }
}

static void add_to_bins(double *bins, uint32_t bits, double weight) {
    for (bits &= (1U << FL_LAG_BINS) - 1; bits; bits &= bits - 1)
        bins[__builtin_ctz(bits)] += weight;
}

static sweep start_sweep(const fl_views *views, uint32_t cause, size_t last_bin) {
    sweep walk = {views, fl_lag_scale_of(views->slab->study, cause, views->effect),
                  fl_onsets_of(&views->slab->onsets, views->scope, cause)};
    walk.behind = walk.scale.starts[last_bin + 1];
    walk.may_be_unrelated = fl_may_be_unrelated(views->slab, cause, views->effect);
    return walk;
}

void fl_profile_add(const fl_views *views, uint32_t cause, fl_profile *profile) {
    const bool is_long = views->horizon == FL_HORIZON_LONG;
    sweep walk = start_sweep(views, cause, (is_long ? FL_LAG_BINS : FL_FIRST_LONG_BIN) - 1);
    walk.ahead = is_long ? walk.behind : 0;

    coverage covered = {0};
    for (size_t i = 0; i < views->count && walk.rest.count; i++) {
        const fl_onset_span onsets = look(&walk, &views->items[i]);
        if (onsets.count == 0)
            continue;
        const double weight = case_of(views, &views->items[i])->weight;
        sightings seen = {.daily = is_long ? profile->daily : NULL};
        tally(&walk, &views->items[i], onsets, weight, &covered, &seen);
        add_to_bins(profile->observed, seen.before_bits, weight);
        add_to_bins(profile->mirrored, seen.after_bits, weight);
    }
    sum_coverage(&covered, &walk.scale, profile->expected);
}

/* Fills a row of `means` and of `hits` for every case of the slab. */
static void fill_rows(const fl_views *views, uint32_t cause, size_t first_case, fl_exposure *exposure) {
    sweep walk = start_sweep(views, cause, exposure->bins.last);
    const fl_time *starts = walk.scale.starts + exposure->bins.first;
    for (size_t column = 0; column + exposure->bins.first <= exposure->bins.last; column++)
        exposure->widths[column] = fl_seconds(starts[column + 1] - starts[column]);
    for (size_t i = 0; i < views->count && walk.rest.count; i++) {
        const fl_onset_span onsets = look(&walk, &views->items[i]);
        if (onsets.count == 0)
            continue;
        coverage covered = {0};
        sightings seen = {0};
        double means[FL_LAG_BINS] = {0};
        tally(&walk, &views->items[i], onsets, 1, &covered, &seen);
        sum_coverage(&covered, &walk.scale, means);
        for (size_t column = 0; column < exposure->columns; column++) {
            const size_t cell = (views->items[i].place - first_case) * exposure->columns + column;
            const double width = exposure->widths[column];
            if (width > 0) {
                exposure->means[cell] += (float)(means[exposure->bins.first + column] / width);
                exposure->hits[cell] += (float)(seen.before[exposure->bins.first + column] / width);
            }
        }
    }
}

static bool is_blank(const float *row, size_t columns) {
    for (size_t column = 0; column < columns; column++)
        if (row[column] > 0)
            return false;
    return true;
}

/* Exposures are most of what discovery keeps, so their arrays have no spare room. */
static bool resize(void *array_address, size_t bytes) {
    void *array = NULL;
    memcpy((void *)&array, array_address, sizeof array);
    void *moved = realloc(array, bytes + 1);
    if (moved)
        memcpy(array_address, (const void *)&moved, sizeof moved);
    // cppcheck-suppress memleak ; the memcpy has handed it to the caller
    return moved != NULL;
}

static bool append_rows(fl_exposure *exposure, const fl_exposure *dense, fl_case_range cases) {
    const size_t columns = exposure->columns, bytes = columns * sizeof(float);
    size_t rows = exposure->row_count, hit_rows = exposure->hit_count;
    for (size_t cell = 0; cell < (cases.end - cases.first) * columns; cell += columns) {
        rows += !is_blank(&dense->means[cell], columns);
        hit_rows += !is_blank(&dense->hits[cell], columns);
    }
    if (!resize(&exposure->places, rows * sizeof(uint32_t)) || !resize(&exposure->means, rows * bytes) ||
        !resize(&exposure->hit_rows, hit_rows * sizeof(uint32_t)) ||
        !resize(&exposure->hits, hit_rows * bytes))
        return false;
    for (size_t place = cases.first, cell = 0; place < cases.end; place++, cell += columns) {
        if (is_blank(&dense->means[cell], columns))
            continue;
        if (!is_blank(&dense->hits[cell], columns)) {
            memcpy(&exposure->hits[exposure->hit_count * columns], &dense->hits[cell], bytes);
            exposure->hit_rows[exposure->hit_count++] = (uint32_t)exposure->row_count;
        }
        memcpy(&exposure->means[exposure->row_count * columns], &dense->means[cell], bytes);
        exposure->places[exposure->row_count++] = (uint32_t)place;
    }
    return true;
}

fl_exposure fl_exposure_empty(fl_bins bins) {
    return (fl_exposure){bins, (size_t)(bins.last - bins.first + FL_LANES) / FL_LANES * FL_LANES};
}

bool fl_exposure_add(const fl_views *views, uint32_t cause, fl_exposure *exposure) {
    const fl_case_range cases = fl_slab_cases(views->slab, views->effect);
    fl_exposure dense = fl_exposure_empty(exposure->bins);
    dense.means = fl_alloc((cases.end - cases.first) * dense.columns, sizeof *dense.means);
    dense.hits = fl_alloc((cases.end - cases.first) * dense.columns, sizeof *dense.hits);
    bool allocated = dense.means && dense.hits;
    if (allocated) {
        fill_rows(views, cause, cases.first, &dense);
        memcpy(exposure->widths, dense.widths, sizeof dense.widths);
        allocated = append_rows(exposure, &dense, cases);
    }
    fl_exposure_free(&dense);
    return allocated;
}

void fl_exposure_free(fl_exposure *exposure) {
    free(exposure->places);
    free(exposure->hit_rows);
    free(exposure->means);
    free(exposure->hits);
    *exposure = (fl_exposure){0};
}
