#include "causal/cascades/trace.h"

static const double FAINTEST = 1e-4;

/* Effects are settled before their causes, so an ancestor has all of its probability when its turn comes. */
static uint32_t latest_unsettled(const fl_attributor *attributor, const fl_trace *trace) {
    uint32_t latest = FL_NONE;
    for (uint32_t i = 0; i < trace->count; i++)
        if (!trace->items[i].settled &&
            (latest == FL_NONE ||
             fl_attributor_precedes(attributor, trace->items[latest].episode, trace->items[i].episode)))
            latest = i;
    return latest;
}

static void pass_back(fl_trace *trace, uint32_t from, const fl_candidate *link) {
    const fl_ancestor *effect = &trace->items[from];
    const double share = effect->involved * link->probability;
    if (share < FAINTEST)
        return;
    size_t place = 0;
    while (place < trace->count && trace->items[place].episode != link->episode)
        place++;
    if (place == FL_MOST_ANCESTORS)
        return;
    fl_ancestor *cause = &trace->items[place];
    if (place == trace->count)
        trace->items[trace->count++] = (fl_ancestor){.episode = link->episode, .path = -1};
    cause->involved += share;
    if (effect->path * link->probability > cause->path) {
        cause->path = effect->path * link->probability;
        cause->next = from;
        cause->link = *link;
    }
}

void fl_trace_back(const fl_attributor *attributor, uint32_t symptom, fl_trace *trace) {
    trace->items[0] = (fl_ancestor){.episode = symptom, .involved = 1, .path = 1, .next = FL_NONE};
    trace->count = 1;
    fl_causes causes;
    for (uint32_t place = 0; place != FL_NONE; place = latest_unsettled(attributor, trace)) {
        fl_ancestor *ancestor = &trace->items[place];
        fl_weigh_causes(attributor, ancestor->episode, &causes);
        ancestor->root = ancestor->involved * causes.none;
        ancestor->settled = true;
        for (size_t i = 0; i < causes.count; i++)
            pass_back(trace, place, &causes.items[i]);
    }
}

size_t fl_trace_roots(const fl_trace *trace, uint32_t *places, size_t most) {
    size_t count = 0;
    for (uint32_t i = 0; i < trace->count; i++) {
        size_t at = count;
        for (; at > 0 && trace->items[places[at - 1]].root < trace->items[i].root; at--)
            if (at < most)
                places[at] = places[at - 1];
        if (at < most)
            places[at] = i;
        count = FL_MIN(count + 1, most);
    }
    return count;
}
