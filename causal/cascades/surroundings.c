#include "causal/cascades/surroundings.h"

#include "core/incident.h"

#include <stdlib.h>

/* A death this soon after an episode may have been its doing. */
#define HARM_SPAN (30 * FL_MINUTE)
/* A node that is stopping goes on logging for this long. */
#define TEARDOWN_SPAN (10 * FL_MINUTE)

/* Each harmless earlier bout adds this much to a divisor, which is then squared. */
static const float PER_HARMLESS_BOUT = 2.5F;
static const float COMMON = 3; /* this many earlier onsets in the machine halve the rarity */
static const float TEARDOWN = 0.03F;

size_t fl_episodes_until(const fl_history *history, fl_episode_list list, fl_time time) {
    size_t low = 0, high = list.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (history->episodes[list.episodes[middle]].start <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void list_by_node(const fl_history *history, fl_surroundings *surroundings) {
    size_t *starts = surroundings->node_starts;
    for (size_t i = 0; i < history->episode_count; i++)
        starts[history->episodes[i].node + 2]++;
    for (size_t node = 0; node < history->topology.nodes.count; node++)
        starts[node + 2] += starts[node + 1];
    for (uint32_t i = 0; i < history->episode_count; i++)
        surroundings->by_node[starts[history->episodes[i].node + 1]++] = i;
}

static uint64_t service_bit(uint32_t part) {
    return UINT64_C(1) << (part % 64);
}

bool fl_surroundings_serves(const fl_surroundings *surroundings, uint32_t node, uint32_t part) {
    return (surroundings->services[node] & service_bit(part)) != 0;
}

static bool runs_jobs(const fl_onsets *onsets, uint32_t node) {
    return onsets->job_starts[node + 1] > onsets->job_starts[node];
}

/* A node gives a service if its name says so, or if it runs no jobs and logs that service's own faults. */
static void find_services(const fl_onsets *onsets, const fl_priors *priors, fl_surroundings *surroundings) {
    const fl_history *history = onsets->history;
    for (uint32_t part = 0; part < priors->part_count; part++)
        for (size_t node = 0; priors->servers[part] && node < history->topology.nodes.count; node++)
            surroundings->services[node] |= priors->servers[part][node] ? service_bit(part) : 0;
    for (size_t i = 0; i < history->episode_count; i++) {
        const fl_episode *episode = &history->episodes[i];
        const uint32_t part = priors->types[episode->type].part;
        if (part != FL_NONE && priors->servers[part] && !runs_jobs(onsets, episode->node))
            surroundings->services[episode->node] |= service_bit(part);
    }
}

static bool stops_node(const fl_event_type *type) {
    return type->role == FL_ROLE_NODE_DOWN && fl_type_kind(type) != FL_KIND_SYMPTOM;
}

/* Marks the episodes that a death followed, and discounts those that follow a fatal line. */
static void walk_node(const fl_history *history, fl_episode_list list, fl_surroundings *surroundings,
                      bool *harmful) {
    fl_time next_death = FL_TIME_MAX, stopped = FL_TIME_MIN;
    for (size_t i = list.count; i-- > 0;) {
        const fl_episode *episode = &history->episodes[list.episodes[i]];
        if (fl_type_is_death(&history->catalog.types[episode->type]))
            next_death = episode->start;
        harmful[list.episodes[i]] = next_death - episode->end <= HARM_SPAN;
    }
    for (size_t i = 0; i < list.count; i++) {
        const fl_episode *episode = &history->episodes[list.episodes[i]];
        const fl_event_type *type = &history->catalog.types[episode->type];
        const bool teardown = episode->start > stopped && episode->start - stopped <= TEARDOWN_SPAN &&
                              type->role == FL_ROLE_NONE && type->subsystem != FL_SUBSYSTEM_SCHEDULER;
        surroundings->freshness[list.episodes[i]] = teardown ? TEARDOWN : 1;
        if (type->role == FL_ROLE_BOOT)
            stopped = FL_TIME_MIN;
        else if (stops_node(type) && episode->start - stopped > TEARDOWN_SPAN)
            stopped = episode->start;
    }
}

/* A window slides over each node's onsets of the type, from a week before each to a bout before it. */
static void discount_chronic(fl_onset_span onsets, const bool *harmful, float *freshness) {
    size_t oldest = 0, newest = 0, harmless = 0;
    for (const fl_onset *own = onsets.items; own < onsets.items + onsets.count; own++) {
        for (; fl_onset_precedes(&onsets.items[newest], own->group, own->time - FL_BOUT); newest++)
            harmless += !harmful[onsets.items[newest].episode];
        for (; fl_onset_precedes(&onsets.items[oldest], own->group, own->time - FL_CHRONIC_SPAN); oldest++)
            harmless -= !harmful[onsets.items[oldest].episode];
        const float divisor = 1 + PER_HARMLESS_BOUT * (float)harmless;
        freshness[own->episode] /= divisor * divisor;
    }
}

static void measure_rarity(fl_onset_span onsets, float *rarity) {
    size_t oldest = 0, newest = 0;
    for (const fl_onset *own = onsets.items; own < onsets.items + onsets.count; own++) {
        while (onsets.items[newest].time < own->time - FL_BOUT)
            newest++;
        while (onsets.items[oldest].time < own->time - FL_CHRONIC_SPAN)
            oldest++;
        rarity[own->episode] = 1 / (1 + (float)(newest - oldest) / COMMON);
    }
}

static bool measure_freshness(const fl_onsets *onsets, fl_surroundings *surroundings) {
    const fl_history *history = onsets->history;
    bool *harmful = fl_alloc(history->episode_count, sizeof *harmful);
    if (!harmful)
        return false;
    for (uint32_t node = 0; node < history->topology.nodes.count; node++)
        walk_node(history, fl_surroundings_of(surroundings, node), surroundings, harmful);
    for (uint32_t type = 0; type < history->catalog.count; type++)
        if (fl_type_kind(&history->catalog.types[type]) != FL_KIND_ACTION)
            discount_chronic(fl_onsets_of(onsets, FL_SCOPE_NODE, type), harmful, surroundings->freshness);
    for (uint32_t type = 0; type < history->catalog.count; type++)
        measure_rarity(fl_onsets_of(onsets, FL_SCOPE_MACHINE, type), surroundings->rarity);
    free(harmful);
    return true;
}

fl_status fl_surroundings_build(const fl_onsets *onsets, const fl_priors *priors,
                                fl_surroundings *surroundings, fl_error *error) {
    const fl_history *history = onsets->history;
    const size_t episodes = history->episode_count, nodes = history->topology.nodes.count;
    *surroundings = (fl_surroundings){.by_node = fl_alloc(episodes, sizeof(uint32_t)),
                                      .node_starts = fl_alloc(nodes + 2, sizeof(size_t)),
                                      .freshness = fl_alloc(episodes, sizeof(float)),
                                      .rarity = fl_alloc(episodes, sizeof(float)),
                                      .services = fl_alloc(nodes, sizeof(uint64_t))};
    if (!surroundings->by_node || !surroundings->node_starts || !surroundings->freshness ||
        !surroundings->rarity || !surroundings->services)
        return FL_NO_MEMORY(error);
    list_by_node(history, surroundings);
    find_services(onsets, priors, surroundings);
    return measure_freshness(onsets, surroundings) ? FL_OK : FL_NO_MEMORY(error);
}

void fl_surroundings_free(fl_surroundings *surroundings) {
    free(surroundings->by_node);
    free(surroundings->node_starts);
    free(surroundings->freshness);
    free(surroundings->rarity);
    free(surroundings->services);
    *surroundings = (fl_surroundings){0};
}
