#include "causal/cascades/forest.h"

#include <stdlib.h>

typedef struct {
    const fl_attributor *attributor;
    fl_forest *forest;
} growth;

enum {
    ONSETS_PER_TASK = 1 << 16
};

/* Goes by type and node rather than by time, so that one search leaves the next one's memory in the cache. */
static fl_status choose_parents(void *context, fl_task task, fl_error *error) {
    (void)error;
    const growth *work = context;
    const fl_onset *onsets = work->attributor->onsets->scopes[FL_SCOPE_NODE].by_type;
    const size_t end = FL_MIN((task.index + 1) * ONSETS_PER_TASK, work->attributor->history->episode_count);
    fl_causes causes;
    for (size_t i = task.index * ONSETS_PER_TASK; i < end; i++) {
        const uint32_t episode = onsets[i].episode;
        __builtin_prefetch(&work->attributor->history->episodes[onsets[FL_MIN(i + 4, end - 1)].episode]);
        fl_weigh_causes(work->attributor, episode, &causes);
        uint32_t parent = FL_NONE;
        double probability = causes.none < 0.5 ? 0 : causes.none;
        for (size_t c = 0; causes.none < 0.5 && c < causes.count; c++) {
            if (causes.items[c].probability / causes.items[c].copies > probability) {
                probability = causes.items[c].probability / causes.items[c].copies;
                parent = causes.items[c].episode;
            }
        }
        work->forest->parents[episode] = parent;
        work->forest->probabilities[episode] = (float)probability;
    }
    return FL_OK;
}

static void number_incidents(fl_forest *forest, size_t episodes) {
    for (size_t i = 0; i < episodes; i++)
        forest->incidents[i] = forest->parents[i] == FL_NONE ? (uint32_t)forest->incident_count++ : FL_NONE;
    for (uint32_t i = 0; i < episodes; i++) {
        uint32_t known = i;
        while (forest->incidents[known] == FL_NONE)
            known = forest->parents[known];
        for (uint32_t at = i; at != known; at = forest->parents[at])
            forest->incidents[at] = forest->incidents[known];
    }
}

static void list_members(fl_forest *forest, size_t episodes) {
    for (size_t i = 0; i < episodes; i++)
        forest->starts[forest->incidents[i]]++;
    for (size_t i = 0; i < forest->incident_count; i++)
        forest->starts[i + 1] += forest->starts[i];
    /* Each incident is filled from its end, which leaves `starts` at its start: the root. */
    for (size_t i = episodes; i-- > 0;)
        if (forest->parents[i] != FL_NONE)
            forest->members[--forest->starts[forest->incidents[i]]] = (uint32_t)i;
    for (size_t i = 0; i < episodes; i++)
        if (forest->parents[i] == FL_NONE)
            forest->members[--forest->starts[forest->incidents[i]]] = (uint32_t)i;
}

static bool count_nodes(fl_forest *forest, const fl_history *history) {
    uint32_t *last_incident = fl_alloc(history->topology.nodes.count, sizeof *last_incident);
    if (!last_incident)
        return false;
    for (uint32_t incident = 0; incident < forest->incident_count; incident++) {
        for (size_t i = forest->starts[incident]; i < forest->starts[incident + 1]; i++) {
            const uint32_t node = history->episodes[forest->members[i]].node;
            forest->node_counts[incident] += last_incident[node] != incident + 1;
            last_incident[node] = incident + 1;
        }
    }
    free(last_incident);
    return true;
}

static int compare_losses(const void *left, const void *right, void *incidents_by_episode) {
    const fl_loss *a = left, *b = right;
    const uint32_t *incidents = incidents_by_episode;
    if (incidents[a->episode] != incidents[b->episode])
        return FL_COMPARE(incidents[a->episode], incidents[b->episode]);
    return a->episode != b->episode ? FL_COMPARE(a->episode, b->episode) : FL_COMPARE(a->job, b->job);
}

fl_status fl_forest_grow(const fl_attributor *attributor, const fl_team *team, fl_forest *forest,
                         fl_error *error) {
    const size_t episodes = attributor->history->episode_count;
    *forest = (fl_forest){.parents = fl_alloc(episodes, sizeof(uint32_t)),
                          .probabilities = fl_alloc(episodes, sizeof(float)),
                          .members = fl_alloc(episodes, sizeof(uint32_t)),
                          .incidents = fl_alloc(episodes, sizeof(uint32_t))};
    if (!forest->parents || !forest->probabilities || !forest->members || !forest->incidents)
        return FL_NO_MEMORY(error);
    const fl_tasks tasks = {.stage = "grouping incidents",
                            .count = (episodes + ONSETS_PER_TASK - 1) / ONSETS_PER_TASK,
                            .run = choose_parents,
                            .context = &(growth){attributor, forest}};
    FL_TRY(fl_tasks_run(team, &tasks, error));
    FL_TRY(fl_forest_count_losses(attributor, forest, error));
    number_incidents(forest, episodes);
    if (forest->loss_count > 0)
        qsort_r(forest->losses, forest->loss_count, sizeof(fl_loss), compare_losses, forest->incidents);
    forest->starts = fl_alloc(forest->incident_count + 1, sizeof(uint32_t));
    forest->node_counts = fl_alloc(forest->incident_count, sizeof(uint32_t));
    if (!forest->starts || !forest->node_counts)
        return FL_NO_MEMORY(error);
    list_members(forest, episodes);
    return count_nodes(forest, attributor->history) ? FL_OK : FL_NO_MEMORY(error);
}
