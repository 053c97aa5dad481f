#include "store/runs.h"

#include <stdlib.h>

enum {
    PILE_BITS = 14
};

static bool begins_first(const fl_episode *a, const fl_episode *b) {
    if (a->start != b->start)
        return a->start < b->start;
    return fl_place_compare(a->first, b->first) < 0;
}

void fl_run_absorb(fl_episode *run, const fl_episode *other) {
    if (begins_first(other, run)) {
        run->start = other->start;
        run->first = other->first;
    }
    const fl_time last_raise = FL_MAX(fl_last_raise(run), fl_last_raise(other));
    run->end = FL_MAX(run->end, other->end);
    run->stayed_open = run->end - last_raise;
    run->count += other->count;
}

fl_status fl_runs_push(fl_runs *runs, const fl_episode *run, fl_error *error) {
    if (!FL_RESERVE(runs->items, runs->capacity, runs->count + 1))
        return FL_NO_MEMORY(error);
    runs->items[runs->count++] = *run;
    return FL_OK;
}

int fl_run_compare(const void *left, const void *right) {
    const fl_episode *a = left, *b = right;
    if (a->node != b->node)
        return FL_COMPARE(a->node, b->node);
    return a->type != b->type ? FL_COMPARE(a->type, b->type) : FL_COMPARE(a->start, b->start);
}

void fl_runs_join(fl_runs *runs, const fl_time *gaps) {
    fl_sort(runs->items, runs->count, sizeof *runs->items, fl_run_compare);
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        const fl_episode *run = &runs->items[i];
        if (kept > 0 && fl_runs_touch(&runs->items[kept - 1], run, gaps[run->type]))
            fl_run_absorb(&runs->items[kept - 1], run);
        else
            runs->items[kept++] = *run;
    }
    runs->count = kept;
}

/* From the back, so that it needs no second copy. */
void fl_runs_merge(fl_runs *into, const fl_runs *added, int (*compare)(const void *, const void *)) {
    size_t old = into->count, left = added->count;
    into->count += left;
    for (size_t to = into->count; left > 0;) {
        const bool old_is_later = old > 0 && compare(&into->items[old - 1], &added->items[left - 1]) > 0;
        into->items[--to] = old_is_later ? into->items[--old] : added->items[--left];
    }
}

/* One pass of a radix sort. */
typedef struct {
    fl_run_order order;
    int64_t lowest;
    unsigned shift;
    size_t piles;
} dealing;

static int64_t key_of(const fl_episode *run, fl_run_order order) {
    return order == FL_BY_NODE ? run->node : fl_slot_of(run->start);
}

static size_t pile_of(const dealing *pass, const fl_episode *run) {
    return ((uint64_t)(key_of(run, pass->order) - pass->lowest) >> pass->shift) % (1U << PILE_BITS);
}

static fl_status deal_once(const dealing *pass, const fl_runs *from, fl_runs *to, fl_error *error) {
    size_t *places = fl_alloc(pass->piles + 1, sizeof *places);
    if (!places || !FL_RESERVE(to->items, to->capacity, from->count)) {
        free(places);
        return FL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < from->count; i++)
        places[pile_of(pass, &from->items[i]) + 1] += from->items[i].count > 0;
    for (size_t pile = 0; pile < pass->piles; pile++)
        places[pile + 1] += places[pile];
    to->count = places[pass->piles];
    for (size_t i = 0; i < from->count; i++)
        if (from->items[i].count > 0)
            to->items[places[pile_of(pass, &from->items[i])]++] = from->items[i];
    free(places);
    return FL_OK;
}

fl_status fl_runs_deal(fl_runs *runs, fl_run_order order, fl_runs *spare, fl_error *error) {
    if (runs->count == 0)
        return FL_OK;
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    for (size_t i = 0; i < runs->count; i++) {
        lowest = FL_MIN(lowest, key_of(&runs->items[i], order));
        highest = FL_MAX(highest, key_of(&runs->items[i], order));
    }
    const uint64_t range = (uint64_t)(highest - lowest);
    for (unsigned shift = 0; shift == 0 || range >> shift > 0; shift += PILE_BITS) {
        const dealing pass = {order, lowest, shift, FL_MIN((range >> shift) + 1, 1U << PILE_BITS)};
        FL_TRY(deal_once(&pass, runs, spare, error));
        const fl_runs dealt = *spare;
        *spare = *runs;
        *runs = dealt;
    }
    return FL_OK;
}

void fl_runs_free(fl_runs *runs) {
    free(runs->items);
    *runs = (fl_runs){0};
}
