#include "causal/cascades/distant.h"

#include "core/search.h"

#include <stdlib.h>

enum {
    /* How many far-reaching episodes an effect sees before its time, and after it. */
    LOOK_BACK = 384,
    LOOK_AHEAD = 48
};

/* Fills the type's column of `strengths`. False if it has no route to another node. */
static bool measure_strengths(const fl_history *history, const fl_priors *priors, uint32_t type,
                              float *strengths) {
    const fl_type_part own = priors->types[type];
    if (own.part == FL_NONE || own.warning || fl_type_kind(&history->catalog.types[type]) == FL_KIND_STATUS)
        return false;
    const fl_known_route *table = priors->routes[2 * (size_t)own.part];
    bool reaches_far = false;
    for (size_t i = 0; table && i < priors->part_count * FL_WAY_COUNT; i++) {
        if (i % FL_WAY_COUNT == FL_SCOPE_NODE)
            continue;
        float *best = &strengths[i / FL_WAY_COUNT * history->catalog.count + type];
        *best = FL_MAX(*best, table[i].strength);
        reaches_far |= table[i].strength > 0;
    }
    return reaches_far;
}

static float weight_of(const fl_surroundings *surroundings, uint32_t episode) {
    return surroundings->freshness[episode] * surroundings->rarity[episode];
}

static bool keep_weighty(const fl_history *history, const fl_surroundings *surroundings, fl_episode_list far,
                         double least_weight, fl_distant_causes *causes) {
    size_t count = 0;
    for (size_t i = 0; i < far.count; i++)
        count += weight_of(surroundings, far.episodes[i]) >= least_weight;
    if (!(causes->items = fl_alloc(count, sizeof *causes->items)))
        return false;
    const fl_episode *episodes = history->episodes;
    for (size_t i = 0; i < far.count; i++) {
        const uint32_t id = far.episodes[i];
        if (weight_of(surroundings, id) < least_weight)
            continue;
        const fl_period in_sight = {
            i < LOOK_AHEAD ? FL_TIME_MIN : episodes[far.episodes[i - LOOK_AHEAD]].start,
            i + LOOK_BACK >= far.count ? INT64_MAX : episodes[far.episodes[i + LOOK_BACK]].start};
        causes->items[causes->count++] =
            (fl_distant_cause){in_sight, id, episodes[id].type, weight_of(surroundings, id)};
    }
    return true;
}

bool fl_distant_causes_list(const fl_history *history, const fl_priors *priors,
                            const fl_surroundings *surroundings, double least_weight,
                            fl_distant_causes *causes) {
    const size_t types = history->catalog.count;
    *causes = (fl_distant_causes){.strengths = fl_alloc(priors->part_count * types, sizeof(float))};
    bool *reaches_far = fl_alloc(types, sizeof *reaches_far);
    uint32_t *far = fl_alloc(history->episode_count, sizeof *far);
    bool allocated = causes->strengths && reaches_far && far;
    if (allocated) {
        for (uint32_t type = 0; type < types; type++)
            reaches_far[type] = measure_strengths(history, priors, type, causes->strengths);
        size_t count = 0;
        for (uint32_t i = 0; i < history->episode_count; i++)
            if (reaches_far[history->episodes[i].type])
                far[count++] = i;
        allocated = keep_weighty(history, surroundings, (fl_episode_list){far, count}, least_weight, causes);
    }
    free(reaches_far);
    free(far);
    return allocated;
}

void fl_distant_causes_free(fl_distant_causes *causes) {
    free(causes->items);
    free(causes->strengths);
    *causes = (fl_distant_causes){0};
}

static bool is_out_of_sight(const void *cause, const void *time) {
    return ((const fl_distant_cause *)cause)->in_sight.end <= *(const fl_time *)time;
}

size_t fl_distant_causes_from(const fl_distant_causes *causes, fl_time time) {
    return fl_count_before(&time, causes->items, causes->count, sizeof *causes->items, is_out_of_sight);
}
