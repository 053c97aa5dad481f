#include "causal/study/shifts.h"

#include "causal/study/risk.h"

#include <stdlib.h>
#include <string.h>

enum {
    OWN_PAST_QUIET,
    OWN_PAST_EARLIER,
    OWN_PAST_RECENT,
    OWN_PAST_SCHEDULED, /* the effect comes at this time on the day before or after */
    OWN_PAST_DEAD,      /* see causal/study/risk.h */
};

/* Moments of one set that see the same group. Only a change of job makes a set more than one run. */
typedef struct fl_shift_run {
    fl_time first, step;
    uint32_t group, set;
    uint8_t place, count;
} shift_run;

typedef struct {
    fl_onset_span onsets;
    fl_time youngest, oldest; /* the ages that count */
    fl_time tick;             /* younger onsets have no order in time; 0 when that does not matter */
    bool has_end, by_identity;
    size_t stride;
} search;

static bool is_mirrored(const fl_shifts *shifts) {
    return shifts->horizon == FL_HORIZON_LONG;
}

/* The long lags span exactly a day, so that the daily cycle weighs the same on both sides of an onset. */
static fl_time oldest_age(fl_horizon horizon) {
    return fl_horizon_end(FL_HORIZON_SHORT) + (horizon == FL_HORIZON_LONG ? FL_DAY : 0);
}

static inline uint8_t bin_of(fl_time age) {
    const uint64_t units = age > 0 ? (uint64_t)(age * 1024 - 1) / FL_SECOND : 0;
    return (uint8_t)(units ? 64 - __builtin_clzll(units) : 0);
}

static inline void record(fl_shifts *shifts, uint32_t set, size_t moment, uint8_t age) {
    if (!shifts->sighting_of[set]) {
        fl_sighting *added = &shifts->seen.items[shifts->seen.count++];
        added->set = set;
        memset(added->ages, FL_AGE_UNSEEN, sizeof added->ages);
        shifts->sighting_of[set] = (uint32_t)shifts->seen.count;
    }
    shifts->seen.items[shifts->sighting_of[set] - 1].ages[moment] = age;
}

/* Within one tick, only the lines of one source have an order. A control has no line, so it is given the
 * benefit of the doubt. So are the rows of a table, which were sorted by whoever exported it. */
static bool is_written_earlier(const fl_shifts *shifts, const fl_onset *onset, const fl_shift_set *set,
                               size_t moment) {
    const fl_episode *episodes = shifts->slab->history.episodes;
    const fl_place line = episodes[onset->episode].first, own = episodes[set->episode].first;
    const bool in_table = shifts->slab->study->types[shifts->effect].origin == FL_ORIGIN_TABLE;
    return line.source == own.source &&
           (moment != set->place || line.line < own.line || (in_table && line.line != own.line));
}

static inline bool is_hidden(const fl_shifts *shifts, const search *wanted, const fl_onset *onset,
                             const fl_shift_set *set, size_t moment, fl_time time) {
    if (wanted->by_identity && fl_are_unrelated(shifts->slab, set->episode, onset->episode))
        return true;
    return wanted->tick && time - onset->time < wanted->tick &&
           onset->time / wanted->tick == time / wanted->tick &&
           !is_written_earlier(shifts, onset, set, moment);
}

/* Looks back from each moment. `next` is the first onset that the run could see. */
static void look_back(fl_shifts *shifts, const search *wanted, const shift_run *run, size_t next) {
    const fl_onset *onsets = wanted->onsets.items;
    const size_t first = next;
    fl_time time = run->first;
    for (size_t moment = run->place; moment < run->place + run->count; moment++, time += run->step) {
        next = fl_onsets_seek(wanted->onsets, next, run->group, time - wanted->youngest + 1);
        const fl_onset *latest = NULL;
        const size_t last = next - FL_MIN(next - first, fl_thresholds.most_hidden_onsets);
        for (size_t end = next; !latest && end > last && time - onsets[end - 1].time <= wanted->oldest; end--)
            if (!is_hidden(shifts, wanted, &onsets[end - 1], &shifts->sets[run->set], moment, time))
                latest = &onsets[end - 1];
        if (!latest)
            continue;
        uint8_t age = bin_of(FL_MAX(time - latest->time, FL_MIN(wanted->tick / 2, wanted->oldest)));
        if (wanted->has_end && shifts->slab->history.episodes[latest->episode].end >= time)
            age |= FL_AGE_ACTIVE;
        record(shifts, run->set, moment, age);
    }
}

static void look_ahead(fl_shifts *shifts, const search *wanted, const shift_run *run, size_t next) {
    next = fl_onsets_seek(wanted->onsets, next, run->group, run->first + wanted->youngest);
    const size_t end = FL_MIN(wanted->onsets.count, next + fl_thresholds.most_hidden_onsets);
    for (; next < end; next++) {
        const fl_onset *onset = &wanted->onsets.items[next];
        if (!fl_onset_precedes(onset, run->group, run->first + wanted->oldest + 1))
            return;
        if (!is_hidden(shifts, wanted, onset, &shifts->sets[run->set], 1, run->first)) {
            record(shifts, run->set, 1, bin_of(onset->time - run->first));
            return;
        }
    }
}

static void scan(fl_shifts *shifts, const search *wanted) {
    for (; shifts->seen.count > 0; shifts->seen.count--)
        shifts->sighting_of[shifts->seen.items[shifts->seen.count - 1].set] = 0;
    size_t next = 0;
    for (size_t i = 0; i < shifts->run_count; i++) {
        const shift_run *run = &shifts->runs[i];
        if (wanted->stride > 1 && (uint32_t)(shifts->cases.first + run->set) % (uint32_t)wanted->stride != 0)
            continue;
        next = fl_onsets_seek(wanted->onsets, next, run->group, run->first - wanted->oldest);
        if (next == wanted->onsets.count)
            break;
        const fl_time last = run->first + (run->count - 1) * run->step;
        if (fl_onset_precedes(&wanted->onsets.items[next], run->group, last - wanted->youngest + 1))
            look_back(shifts, wanted, run, next);
        if (is_mirrored(shifts))
            look_ahead(shifts, wanted, run, next);
    }
}

void fl_shifts_scan(fl_shifts *shifts, fl_channel channel, size_t stride) {
    const fl_study *study = shifts->slab->study;
    /* Clocks round down, so a coarse stamp on the effect does not put an earlier cause in doubt. */
    const fl_time tick = fl_study_tick(study, channel.type, channel.type);
    search wanted = {fl_onsets_of(&shifts->slab->onsets, channel.scope, channel.type),
                     .oldest = oldest_age(channel.horizon),
                     .by_identity = fl_may_be_unrelated(shifts->slab, channel.type, shifts->effect),
                     .stride = stride};
    if (channel.horizon == FL_HORIZON_LONG) {
        wanted.youngest = FL_MAX(oldest_age(FL_HORIZON_SHORT) + 1, tick);
    } else if (is_mirrored(shifts)) {
        wanted.youngest = fl_study_tick(study, channel.type, shifts->effect);
    } else {
        wanted.tick = tick;
        wanted.has_end = study->types[channel.type].has_end;
    }
    scan(shifts, &wanted);
}

static fl_shift_set place_moments(const fl_shifts *shifts, const fl_case *onset) {
    const fl_study *study = shifts->slab->study;
    fl_shift_set set = {
        .first = onset->time, .node = onset->node, .episode = onset->episode, .weight = (float)onset->weight};
    if (is_mirrored(shifts)) {
        const fl_time reach = oldest_age(FL_HORIZON_LONG);
        const fl_period span = study->census.span;
        set.count = onset->time - reach >= span.start && onset->time + reach <= span.end ? 2 : 0;
        return set;
    }
    const fl_period stratum = onset->strata[FL_HORIZON_SHORT];
    const fl_time tick = fl_study_tick(study, shifts->effect, shifts->effect);
    set.step = ((stratum.end - stratum.start - 1) / (FL_SHIFT_COUNT * tick) + 1) * tick;
    set.place = (uint8_t)((onset->time - stratum.start) / set.step);
    set.first -= set.place * set.step;
    set.count = (uint8_t)((stratum.end - 1 - set.first) / set.step + 1);
    if (set.count == 1)
        set.count = 0;
    return set;
}

static int by_group_and_time(const void *left, const void *right) {
    const shift_run *a = left, *b = right;
    if (a->group != b->group)
        return FL_COMPARE(a->group, b->group);
    return a->first != b->first ? FL_COMPARE(a->first, b->first) : FL_COMPARE(a->set, b->set);
}

static bool add_runs(fl_shifts *shifts, fl_scope scope, uint32_t index) {
    const fl_shift_set *set = &shifts->sets[index];
    uint32_t group = FL_NONE;
    fl_time until = FL_TIME_MIN;
    const uint8_t times = is_mirrored(shifts) ? set->count / 2 : set->count;
    for (uint8_t moment = 0; moment < times; moment++) {
        const fl_time time = set->first + moment * set->step;
        const uint32_t previous = group;
        if (time >= until) {
            group = fl_onsets_group(&shifts->slab->onsets, scope, set->node, time);
            until = fl_onsets_group_until(&shifts->slab->onsets, scope, set->node, time);
        }
        if (group == FL_NONE)
            continue;
        if (group != previous) {
            if (!FL_RESERVE(shifts->runs, shifts->run_capacity, shifts->run_count + 1))
                return false;
            shifts->runs[shifts->run_count++] = (shift_run){time, set->step, group, index, moment};
        }
        shifts->runs[shifts->run_count - 1].count++;
    }
    return true;
}

static bool make_runs(fl_shifts *shifts, fl_scope scope) {
    shifts->run_count = 0;
    for (uint32_t set = 0; set < shifts->cases.end - shifts->cases.first; set++)
        if (!add_runs(shifts, scope, set))
            return false;
    fl_sort(shifts->runs, shifts->run_count, sizeof *shifts->runs, by_group_and_time);
    return true;
}

static void mark_own_past(fl_shifts *shifts, fl_time youngest, fl_time oldest, uint8_t state) {
    const search own = {fl_onsets_of(&shifts->slab->onsets, FL_SCOPE_NODE, shifts->effect), youngest, oldest,
                        .stride = 1};
    scan(shifts, &own);
    for (size_t i = 0; i < shifts->seen.count; i++)
        for (size_t moment = 0; moment < FL_SHIFT_COUNT; moment++)
            if (shifts->seen.items[i].ages[moment] != FL_AGE_UNSEEN)
                shifts->sets[shifts->seen.items[i].set].own_past[moment] = state;
}

static void mark_dead_moments(const fl_shifts *shifts, size_t index) {
    fl_shift_set *set = &shifts->sets[index];
    const fl_case *onset = &shifts->slab->study->samples[shifts->effect].cases[shifts->cases.first + index];
    const fl_dead_times dead = fl_dead_times_of(shifts->slab, shifts->effect, onset);
    for (size_t moment = 0, next = 0; moment < set->count; moment++) {
        const fl_time time = set->first + (fl_time)moment * set->step;
        while (next < dead.onsets.count && fl_dead_time(&dead, next).end <= time)
            next++;
        if (next < dead.onsets.count && fl_dead_time(&dead, next).start <= time)
            set->own_past[moment] = OWN_PAST_DEAD;
    }
}

/* Needs the runs of the node scope. */
static void find_peers(fl_shifts *shifts) {
    const fl_time jitter = fl_thresholds.schedule_jitter;
    mark_own_past(shifts, 1, oldest_age(shifts->horizon), OWN_PAST_EARLIER);
    mark_own_past(shifts, 1, fl_lag_bin_end(fl_thresholds.last_recent_bin), OWN_PAST_RECENT);
    for (fl_time day = -FL_DAY; day <= FL_DAY && !is_mirrored(shifts); day += 2 * FL_DAY)
        mark_own_past(shifts, day - jitter, day + jitter, OWN_PAST_SCHEDULED);
    for (size_t i = 0; !is_mirrored(shifts) && i < shifts->cases.end - shifts->cases.first; i++)
        mark_dead_moments(shifts, i);
    for (fl_shift_set *set = shifts->sets; set < shifts->sets + (shifts->cases.end - shifts->cases.first);
         set++)
        for (size_t moment = 0; moment < set->count; moment++)
            set->peers |= (uint32_t)(set->own_past[moment] == set->own_past[set->place]) << moment;
}

bool fl_shifts_build(const fl_slab *slab, uint32_t effect, fl_scope scope, fl_horizon horizon,
                     fl_shifts *shifts) {
    *shifts = (fl_shifts){slab, effect, horizon, fl_slab_cases(slab, effect)};
    const size_t count = shifts->cases.end - shifts->cases.first;
    shifts->sets = fl_alloc(count, sizeof *shifts->sets);
    shifts->seen.items = fl_alloc(count, sizeof *shifts->seen.items);
    shifts->sighting_of = fl_alloc(count, sizeof *shifts->sighting_of);
    if (!shifts->sets || !shifts->seen.items || !shifts->sighting_of)
        return false;
    for (size_t i = 0; i < count; i++)
        shifts->sets[i] = place_moments(shifts, &slab->study->samples[effect].cases[shifts->cases.first + i]);
    if (!make_runs(shifts, FL_SCOPE_NODE))
        return false;
    find_peers(shifts);
    return scope == FL_SCOPE_NODE || make_runs(shifts, scope);
}

void fl_shifts_free(fl_shifts *shifts) {
    free(shifts->runs);
    free(shifts->sighting_of);
    free(shifts->seen.items);
    free(shifts->sets);
    *shifts = (fl_shifts){0};
}
