#include "causal/cascades/parents.h"

#include <stdlib.h>

enum {
    ONSETS_PER_TASK = 1 << 14
};

typedef struct {
    const fl_attributor *attributor;
    fl_period period;
    fl_forest *forest;
} choosing;

static void choose_parent(const choosing *work, uint32_t episode) {
    fl_causes causes;
    causes.count = 0;
    causes.none = 1;
    const fl_time start = work->attributor->history->episodes[episode].start;
    if (start >= work->period.start && start <= work->period.end)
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

/* Goes node by node where it can, so that one search leaves the next one's episodes in the cache. */
static fl_status choose_parents(void *context, fl_task task, fl_error *error) {
    (void)error;
    const choosing *work = context;
    const uint32_t *by_node = work->attributor->surroundings.by_node;
    const size_t end = FL_MIN((task.index + 1) * ONSETS_PER_TASK, work->attributor->history->episode_count);
    for (size_t i = task.index * ONSETS_PER_TASK; i < end; i++)
        choose_parent(work, by_node ? by_node[i] : (uint32_t)i);
    return FL_OK;
}

fl_status fl_cut_cycles(fl_forest *forest, size_t episodes, fl_error *error) {
    uint32_t *walks = fl_alloc(episodes, sizeof *walks); /* 1 + the episode whose walk first came here */
    if (!walks)
        return FL_NO_MEMORY(error);
    for (uint32_t start = 0; start < episodes; start++) {
        uint32_t at = start;
        for (; at != FL_NONE && walks[at] == 0; at = forest->parents[at])
            walks[at] = start + 1;
        if (at == FL_NONE || walks[at] != start + 1)
            continue;
        uint32_t earliest = at;
        for (uint32_t member = forest->parents[at]; member != at; member = forest->parents[member])
            earliest = FL_MIN(earliest, member);
        forest->parents[earliest] = FL_NONE;
        forest->probabilities[earliest] = 1;
    }
    free(walks);
    return FL_OK;
}

fl_status fl_choose_parents(const fl_attributor *attributor, fl_period period, const fl_team *team,
                            fl_forest *forest, fl_error *error) {
    const size_t episodes = attributor->history->episode_count;
    *forest = (fl_forest){.parents = fl_alloc(episodes, sizeof(uint32_t)),
                          .probabilities = fl_alloc(episodes, sizeof(float))};
    if (!forest->parents || !forest->probabilities)
        return FL_NO_MEMORY(error);
    const fl_tasks tasks = {.stage = "grouping incidents",
                            .count = (episodes + ONSETS_PER_TASK - 1) / ONSETS_PER_TASK,
                            .run = choose_parents,
                            .context = &(choosing){attributor, period, forest}};
    FL_TRY(fl_tasks_run(team, &tasks, error));
    return fl_cut_cycles(forest, episodes, error);
}
