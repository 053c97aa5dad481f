#include "causal/study/onsets.h"

#include <stdlib.h>
#include <string.h>

enum {
    PREFETCHED = 32 /* how far ahead the episodes of a group are fetched, as they lie all over the memory */
};

/* A job's failure is often logged just after its recorded end. */
#define JOB_GRACE (5 * FL_MINUTE)

static fl_status index_jobs(fl_onsets *onsets, fl_error *error) {
    const fl_history *history = onsets->history;
    const size_t nodes = history->topology.nodes.count;
    size_t *starts = onsets->job_starts = fl_alloc(nodes + 2, sizeof *starts);
    if (!starts)
        return FL_NO_MEMORY(error);
    for (size_t job = 0; job < history->job_count; job++)
        if (history->jobs[job].period.start != FL_NO_TIME)
            for (size_t i = 0; i < history->jobs[job].node_count; i++)
                starts[history->jobs[job].nodes[i] + 2]++;
    for (size_t node = 0; node < nodes; node++)
        starts[node + 2] += starts[node + 1];
    onsets->node_jobs = fl_alloc(starts[nodes + 1], sizeof *onsets->node_jobs);
    if (!onsets->node_jobs)
        return FL_NO_MEMORY(error);
    for (size_t job = 0; job < history->job_count; job++)
        if (history->jobs[job].period.start != FL_NO_TIME)
            for (size_t i = 0; i < history->jobs[job].node_count; i++)
                onsets->node_jobs[starts[history->jobs[job].nodes[i] + 1]++] = (uint32_t)job;
    return FL_OK;
}

/* The place in node_jobs of the first job that the node starts after `time`. */
static size_t next_job(const fl_onsets *onsets, uint32_t node, fl_time time) {
    const fl_job *jobs = onsets->history->jobs;
    size_t low = onsets->job_starts[node], high = onsets->job_starts[node + 1];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (jobs[onsets->node_jobs[middle]].period.start <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static fl_time job_over(const fl_onsets *onsets, uint32_t job) {
    const fl_job *run = &onsets->history->jobs[job];
    return run->period.end == FL_NO_TIME ? run->until : run->period.end + JOB_GRACE;
}

/* `next` is what next_job gives. */
static uint32_t job_before(const fl_onsets *onsets, uint32_t node, fl_time time, size_t next) {
    if (next == onsets->job_starts[node] || time >= job_over(onsets, onsets->node_jobs[next - 1]))
        return FL_NONE;
    return onsets->node_jobs[next - 1];
}

fl_time fl_onsets_group_until(const fl_onsets *onsets, fl_scope scope, uint32_t node, fl_time time) {
    if (scope != FL_SCOPE_JOB)
        return FL_TIME_MAX;
    const size_t next = next_job(onsets, node, time);
    const uint32_t job = job_before(onsets, node, time, next);
    const fl_time until = job == FL_NONE ? FL_TIME_MAX : job_over(onsets, job);
    if (next == onsets->job_starts[node + 1])
        return until;
    return FL_MIN(until, onsets->history->jobs[onsets->node_jobs[next]].period.start);
}

uint32_t fl_onsets_group(const fl_onsets *onsets, fl_scope scope, uint32_t node, fl_time time) {
    if (scope == FL_SCOPE_JOB)
        return job_before(onsets, node, time, next_job(onsets, node, time));
    return scope == FL_SCOPE_LINK ? node : fl_topology_group(&onsets->history->topology, scope, node);
}

/* Goes through the episodes in time order, so that no node's jobs have to be searched. */
typedef struct {
    const fl_onsets *onsets;
    fl_scope scope;
    size_t *passed_jobs; /* by node: how many have started */
    uint32_t single;     /* room for the usual one group */
} group_walk;

static uint32_t job_on_walk(const group_walk *walk, const fl_episode *episode) {
    const fl_onsets *onsets = walk->onsets;
    if (fl_job_of(onsets->history, episode))
        return episode->job;
    size_t next = onsets->job_starts[episode->node] + walk->passed_jobs[episode->node];
    for (; next < onsets->job_starts[episode->node + 1] &&
           onsets->history->jobs[onsets->node_jobs[next]].period.start <= episode->start;
         next++)
        walk->passed_jobs[episode->node]++;
    return job_before(onsets, episode->node, episode->start, next);
}

static size_t groups_that_see(group_walk *walk, const fl_episode *episode, const uint32_t **groups) {
    const fl_topology *topology = &walk->onsets->history->topology;
    if (walk->scope == FL_SCOPE_LINK) {
        *groups = topology->neighbors + topology->neighbor_starts[episode->node];
        return topology->neighbor_starts[episode->node + 1] - topology->neighbor_starts[episode->node];
    }
    walk->single = walk->scope == FL_SCOPE_JOB ? job_on_walk(walk, episode)
                                               : fl_topology_group(topology, walk->scope, episode->node);
    *groups = &walk->single;
    return walk->single != FL_NONE;
}

size_t fl_scope_groups(const fl_history *history, fl_scope scope) {
    const fl_topology *topology = &history->topology;
    switch (scope) {
    case FL_SCOPE_NODE:
        return topology->nodes.count;
    case FL_SCOPE_LINK:
        return topology->neighbor_starts ? topology->nodes.count : 0;
    case FL_SCOPE_MACHINE:
        return 1;
    case FL_SCOPE_JOB:
        return history->job_count;
    default:
        for (uint32_t node = 0; topology->placements && node < topology->nodes.count; node++)
            if (fl_topology_group(topology, scope, node) != FL_NONE)
                return topology->groups.count;
        return 0;
    }
}

/* Two stable counting sorts of the episodes, which are in time order: by group, then by type. */
static bool sort_onsets(group_walk *walk, fl_scope_index *index, size_t *by_group) {
    const fl_history *history = walk->onsets->history;
    size_t *by_type = index->type_starts;
    const uint32_t *groups = NULL;
    for (size_t i = 0; i < history->episode_count; i++)
        for (size_t n = groups_that_see(walk, &history->episodes[i], &groups); n-- > 0;) {
            by_group[groups[n] + 2]++;
            by_type[history->episodes[i].type + 2]++;
        }
    for (size_t group = 0; group < index->group_count; group++)
        by_group[group + 2] += by_group[group + 1];
    for (size_t type = 0; type < history->catalog.count; type++)
        by_type[type + 2] += by_type[type + 1];

    const size_t total = by_group[index->group_count + 1];
    uint32_t *timeline = fl_alloc(total, sizeof *timeline);
    index->by_type = fl_alloc(total, sizeof *index->by_type);
    index->nodes = fl_alloc(total, sizeof *index->nodes);
    if (!timeline || !index->by_type || !index->nodes) {
        free(timeline);
        return false;
    }
    memset(walk->passed_jobs, 0, history->topology.nodes.count * sizeof *walk->passed_jobs);
    for (size_t i = 0; i < history->episode_count; i++)
        for (size_t n = groups_that_see(walk, &history->episodes[i], &groups); n-- > 0;)
            timeline[by_group[groups[n] + 1]++] = (uint32_t)i;
    for (uint32_t group = 0; group < index->group_count; group++)
        for (size_t i = by_group[group]; i < by_group[group + 1]; i++) {
            __builtin_prefetch(&history->episodes[timeline[FL_MIN(i + PREFETCHED, total - 1)]].node);
            const fl_episode *episode = &history->episodes[timeline[i]];
            const size_t place = by_type[episode->type + 1]++;
            index->nodes[place] = episode->node;
            index->by_type[place] = (fl_onset){episode->start, timeline[i], group};
        }
    free(timeline);
    return true;
}

static fl_status index_scope(void *context, fl_task task, fl_error *error) {
    fl_onsets *onsets = context;
    const fl_history *history = onsets->history;
    const fl_scope scope = (fl_scope)task.index;
    fl_scope_index *index = &onsets->scopes[scope];
    index->group_count = fl_scope_groups(history, scope);
    if (index->group_count == 0 && scope != FL_SCOPE_NODE)
        return FL_OK;
    size_t *by_group = fl_alloc(index->group_count + 2, sizeof *by_group);
    index->type_starts = fl_alloc(history->catalog.count + 2, sizeof *index->type_starts);
    group_walk walk = {onsets, scope, fl_alloc(history->topology.nodes.count, sizeof(size_t))};
    const bool sorted =
        by_group && index->type_starts && walk.passed_jobs && sort_onsets(&walk, index, by_group);
    free(walk.passed_jobs);
    free(by_group);
    return sorted ? FL_OK : FL_NO_MEMORY(error);
}

fl_status fl_onsets_build(const fl_history *history, const fl_team *team, fl_onsets *onsets,
                          fl_error *error) {
    *onsets = (fl_onsets){.history = history};
    if (history->episode_count >= FL_NONE)
        return FL_FAIL(error, FL_ERR_INPUT, "%zu episodes are too many for one run; choose a shorter period",
                       history->episode_count);
    FL_TRY(index_jobs(onsets, error));
    const fl_tasks tasks = {"indexing onsets", FL_SCOPE_COUNT, index_scope, onsets};
    return fl_tasks_run(team, &tasks, error);
}

void fl_onsets_free(fl_onsets *onsets) {
    for (size_t scope = 0; scope < FL_SCOPE_COUNT; scope++) {
        fl_scope_index *index = &onsets->scopes[scope];
        free(index->by_type);
        free(index->nodes);
        free(index->type_starts);
    }
    free(onsets->node_jobs);
    free(onsets->job_starts);
    *onsets = (fl_onsets){0};
}

fl_onset_span fl_onsets_of(const fl_onsets *onsets, fl_scope scope, uint32_t type) {
    const fl_scope_index *index = &onsets->scopes[scope];
    if (!index->by_type)
        return (fl_onset_span){0};
    return (fl_onset_span){index->by_type + index->type_starts[type],
                           index->type_starts[type + 1] - index->type_starts[type]};
}

static size_t first_from(fl_onset_span onsets, uint32_t group, fl_time time) {
    size_t low = 0, high = onsets.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (fl_onset_precedes(&onsets.items[middle], group, time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

fl_onset_span fl_onsets_within(fl_onset_span onsets, uint32_t group, fl_period period) {
    if (group == FL_NONE || onsets.count == 0)
        return (fl_onset_span){0};
    const size_t first = first_from(onsets, group, period.start);
    const fl_onset_span rest = {onsets.items + first, onsets.count - first};
    return (fl_onset_span){rest.items, fl_onsets_seek(rest, 0, group, period.end)};
}

fl_onset_span fl_onsets_advance(fl_onset_span *onsets, uint32_t group, fl_period period) {
    if (group == FL_NONE || onsets->count == 0)
        return (fl_onset_span){0};
    const size_t first = fl_onsets_seek(*onsets, 0, group, period.start);
    *onsets = (fl_onset_span){onsets->items + first, onsets->count - first};
    return (fl_onset_span){onsets->items, fl_onsets_seek(*onsets, 0, group, period.end)};
}
