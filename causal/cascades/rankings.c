/* Adds up the failures by root type, node, subsystem, place and time. */
#include "causal/cascades/cascades.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STEPS = 200,
    WORST_ROOM = 2 * FL_RANKED_INCIDENTS
};

typedef struct {
    const fl_history *history;
    fl_rankings *rankings; /* root_causes is by type and offenders by node, until they are ranked */
    /* Each failure's root type, in a list for each node: node n's list ends at node_ends[n]. */
    uint32_t *root_types;
    size_t *node_ends;
    bool worst_is_full;
} tally;

static int compare_harms(fl_harm a, fl_harm b) {
    const int by_jobs = FL_COMPARE(b.jobs, a.jobs);
    return by_jobs ? by_jobs : FL_COMPARE(b.node_hours, a.node_hours);
}

static int compare_incidents(const void *left, const void *right) {
    const fl_incident *a = left, *b = right;
    const int by_harm = compare_harms(a->harm, b->harm);
    if (by_harm || a->nodes != b->nodes)
        return by_harm ? by_harm : FL_COMPARE(b->nodes, a->nodes);
    return a->episodes != b->episodes ? FL_COMPARE(b->episodes, a->episodes) : FL_COMPARE(a->id, b->id);
}

static int compare_root_causes(const void *left, const void *right) {
    const fl_root_cause *a = left, *b = right;
    const int by_harm = compare_harms(a->harm, b->harm);
    const int by_effects = FL_COMPARE(b->episodes - b->failures, a->episodes - a->failures);
    if (by_harm || by_effects)
        return by_harm ? by_harm : by_effects;
    return a->failures != b->failures ? FL_COMPARE(b->failures, a->failures) : FL_COMPARE(a->type, b->type);
}

static int compare_offenders(const void *left, const void *right) {
    const fl_offender *a = left, *b = right;
    if (a->failures != b->failures)
        return FL_COMPARE(b->failures, a->failures);
    const int by_harm = compare_harms(a->harm, b->harm);
    return by_harm ? by_harm : FL_COMPARE(a->node, b->node);
}

static void trim_worst(tally *work) {
    fl_rankings *rankings = work->rankings;
    fl_sort(rankings->worst, rankings->worst_count, sizeof(fl_incident), compare_incidents);
    work->worst_is_full = rankings->worst_count >= FL_RANKED_INCIDENTS;
    rankings->worst_count = FL_MIN(rankings->worst_count, (size_t)FL_RANKED_INCIDENTS);
}

static void offer_worst(tally *work, const fl_incident *incident) {
    fl_rankings *rankings = work->rankings;
    if (work->worst_is_full && compare_incidents(incident, &rankings->worst[FL_RANKED_INCIDENTS - 1]) > 0)
        return;
    rankings->worst[rankings->worst_count++] = *incident;
    if (rankings->worst_count == WORST_ROOM)
        trim_worst(work);
}

static bool lay_out_timeline(const fl_history *history, fl_rankings *rankings) {
    static const fl_time widths[] = {FL_MINUTE,   5 * FL_MINUTE, 15 * FL_MINUTE, FL_HOUR,    3 * FL_HOUR,
                                     6 * FL_HOUR, 12 * FL_HOUR,  FL_DAY,         2 * FL_DAY, 7 * FL_DAY};
    if (history->episode_count == 0)
        return true;
    const fl_time first = history->episodes[0].start,
                  last = history->episodes[history->episode_count - 1].start;
    fl_time width = widths[0];
    for (size_t i = 1; (last - first) / width + 2 > MOST_STEPS; i++)
        width = i < FL_COUNT_OF(widths) ? widths[i] : 2 * width;
    const fl_time start = first - (first % width + width) % width;
    const size_t count = (size_t)((last - start) / width) + 1;
    rankings->timeline = fl_alloc(count, sizeof(fl_time_step));
    if (!rankings->timeline)
        return false;
    rankings->step_count = count;
    for (size_t i = 0; i < count; i++)
        rankings->timeline[i].period =
            (fl_period){start + (fl_time)i * width, start + (fl_time)(i + 1) * width};
    return true;
}

static void count_failure(tally *work, const fl_incident *incident) {
    fl_rankings *rankings = work->rankings;
    const fl_subsystem subsystem = work->history->catalog.types[incident->root_type].subsystem;
    const fl_period first_step = rankings->timeline[0].period;
    fl_time_step *step =
        &rankings
             ->timeline[(incident->period.start - first_step.start) / (first_step.end - first_step.start)];
    fl_root_cause *cause = &rankings->root_causes[incident->root_type];
    fl_offender *offender = &rankings->offenders[incident->root_node];
    uint64_t *const counts[] = {&rankings->failure_count, &rankings->subsystems[subsystem].failures,
                                &step->failures[subsystem], &cause->failures, &offender->failures};
    fl_harm *const harms[] = {&rankings->harm, &rankings->subsystems[subsystem].harm, &step->harm,
                              &cause->harm, &offender->harm};
    for (size_t i = 0; i < FL_COUNT_OF(counts); i++) {
        ++*counts[i];
        fl_harm_add(harms[i], incident->harm);
    }
    cause->episodes += incident->episodes;
    offender->last = incident->period.start;
    work->root_types[work->node_ends[incident->root_node]++] = incident->root_type;
    offer_worst(work, incident);
}

static void count_incidents(tally *work, const fl_forest *forest) {
    const fl_history *history = work->history;
    /* Room for every incident of a node, of which its failures take the first part. */
    for (size_t i = 0; i < forest->incident_count; i++)
        work->node_ends[history->episodes[forest->members[forest->starts[i]]].node + 1]++;
    for (size_t node = 0; node < history->topology.nodes.count; node++)
        work->node_ends[node + 1] += work->node_ends[node];
    for (size_t i = 0; i < forest->incident_count; i++) {
        const fl_incident incident = fl_forest_incident(forest, history, i);
        work->rankings->root_causes[incident.root_type].incidents++;
        if (incident.failure)
            count_failure(work, &incident);
    }
    work->rankings->incident_count = forest->incident_count;
    trim_worst(work);
}

/* Finds each node's most frequent root, and each root's number of nodes. */
static bool cross_nodes_and_types(const tally *work) {
    uint64_t *counts = fl_alloc(work->history->catalog.count, sizeof *counts);
    for (size_t node = 0; counts && node < work->history->topology.nodes.count; node++) {
        fl_offender *offender = &work->rankings->offenders[node];
        const uint32_t *types = work->root_types + work->node_ends[node] - offender->failures;
        for (size_t i = 0; i < offender->failures; i++) {
            work->rankings->root_causes[types[i]].nodes += counts[types[i]]++ == 0;
            if (counts[types[i]] > offender->top_type_failures) {
                offender->top_type = types[i];
                offender->top_type_failures = counts[types[i]];
            }
        }
        for (size_t i = 0; i < offender->failures; i++)
            counts[types[i]] = 0;
    }
    const bool allocated = counts != NULL;
    free(counts);
    return allocated;
}

static int compare_hotspots(const void *left, const void *right, void *group_names) {
    const fl_hotspot *a = left, *b = right;
    const uint32_t first = a->cabinet != b->cabinet ? a->cabinet : a->chassis;
    const uint32_t second = a->cabinet != b->cabinet ? b->cabinet : b->chassis;
    if (first == FL_NONE || second == FL_NONE)
        return FL_COMPARE(first, second);
    return strverscmp(fl_names_get(group_names, first), fl_names_get(group_names, second));
}

/* Needs the offenders while they are still by node. */
static bool map_hotspots(const fl_topology *topology, fl_rankings *rankings) {
    fl_hotspot *spots = rankings->hotspots = fl_alloc(topology->groups.count, sizeof *spots);
    if (!spots)
        return false;
    for (size_t node = 0; node < topology->nodes.count; node++) {
        const fl_placement place = topology->placements[node];
        if (place.chassis == FL_NONE && place.cabinet == FL_NONE)
            continue;
        fl_hotspot *spot = &spots[place.chassis != FL_NONE ? place.chassis : place.cabinet];
        spot->cabinet = place.cabinet;
        spot->chassis = place.chassis;
        spot->nodes++;
        spot->failures += rankings->offenders[node].failures;
        fl_harm_add(&spot->harm, rankings->offenders[node].harm);
    }
    for (size_t group = 0; group < topology->groups.count; group++)
        if (spots[group].nodes > 0)
            spots[rankings->hotspot_count++] = spots[group];
    fl_names names = topology->groups;
    qsort_r(spots, rankings->hotspot_count, sizeof *spots, compare_hotspots, &names);
    return true;
}

static void rank_offenders(size_t node_count, fl_rankings *rankings) {
    size_t failing = 0;
    for (size_t node = 0; node < node_count; node++)
        failing += rankings->offenders[node].failures > 0;
    for (uint32_t node = 0; node < node_count; node++) {
        fl_offender offender = rankings->offenders[node];
        if (offender.failures < 2)
            continue;
        offender.node = node;
        offender.expected = (double)rankings->failure_count / (double)failing;
        rankings->offenders[rankings->offender_count++] = offender;
    }
    fl_sort(rankings->offenders, rankings->offender_count, sizeof(fl_offender), compare_offenders);
}

static void rank_root_causes(const fl_catalog *catalog, fl_rankings *rankings) {
    for (uint32_t type = 0; type < catalog->count; type++) {
        fl_root_cause cause = rankings->root_causes[type];
        cause.type = type;
        cause.unexplained = fl_type_is_death(&catalog->types[type]);
        if (cause.failures > 0)
            rankings->root_causes[rankings->root_cause_count++] = cause;
    }
    fl_sort(rankings->root_causes, rankings->root_cause_count, sizeof(fl_root_cause), compare_root_causes);
}

/* With Garwood's exact interval for a Poisson count. */
static void set_mtbf(fl_reliability *subsystem, double seconds) {
    const double count = (double)subsystem->failures;
    subsystem->mtbf_s = count > 0 ? seconds / count : (double)NAN;
    subsystem->mtbf_low_s =
        count > 0 ? seconds / fl_gamma_quantile(0.975, count + 1, count + 1) : (double)NAN;
    subsystem->mtbf_high_s = count > 0 ? seconds / fl_gamma_quantile(0.025, count, count) : (double)NAN;
}

fl_status fl_rank_incidents(const fl_history *history, const fl_forest *forest, fl_rankings *rankings,
                            fl_error *error) {
    const size_t nodes = history->topology.nodes.count;
    tally work = {history, rankings, fl_alloc(forest->incident_count, sizeof(uint32_t)),
                  fl_alloc(nodes + 1, sizeof(size_t))};
    rankings->worst = fl_alloc(WORST_ROOM, sizeof(fl_incident));
    rankings->root_causes = fl_alloc(history->catalog.count, sizeof(fl_root_cause));
    rankings->offenders = fl_alloc(nodes, sizeof(fl_offender));
    bool allocated = work.root_types && work.node_ends && rankings->worst && rankings->root_causes &&
                     rankings->offenders && lay_out_timeline(history, rankings);
    if (allocated) {
        count_incidents(&work, forest);
        allocated = cross_nodes_and_types(&work) && map_hotspots(&history->topology, rankings);
    }
    free(work.root_types);
    free(work.node_ends);
    if (!allocated)
        return FL_NO_MEMORY(error);
    rank_offenders(nodes, rankings);
    rank_root_causes(&history->catalog, rankings);
    for (size_t i = 0; i < FL_COUNT_OF(rankings->subsystems); i++)
        set_mtbf(&rankings->subsystems[i], fl_seconds(history->period.end - history->period.start));
    return FL_OK;
}
