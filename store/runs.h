/* Pieces of episodes, and how they join. Joining is a union of intervals, so order never matters.
 * Only the times of lines join pieces: an alarm that stays open does not swallow its later raises. */
#ifndef FL_STORE_RUNS_H
#define FL_STORE_RUNS_H

#include "core/error.h"
#include "core/history.h"

/* These two are written into the schema too. */
#define FL_SLOT_BITS 34
#define FL_SLOT_LENGTH (INT64_C(1) << FL_SLOT_BITS)

/* A zeroed list is empty and ready. */
typedef struct {
    fl_episode *items;
    size_t count, capacity;
} fl_runs;

static inline int64_t fl_slot_of(fl_time time) {
    return time >> FL_SLOT_BITS;
}

/* It cannot be found from the slots nearby, and so has a row in long_episodes. */
static inline bool fl_run_is_long(const fl_episode *run) {
    return run->end - run->start >= FL_SLOT_LENGTH;
}

static inline fl_time fl_last_raise(const fl_episode *run) {
    return run->end - run->stayed_open;
}

static inline bool fl_runs_touch(const fl_episode *a, const fl_episode *b, fl_time gap) {
    return a->node == b->node && a->type == b->type && b->start - fl_last_raise(a) <= gap &&
           a->start - fl_last_raise(b) <= gap;
}

void fl_run_absorb(fl_episode *run, const fl_episode *other);
fl_status fl_runs_push(fl_runs *runs, const fl_episode *run, fl_error *error);
/* By node, type and start. */
int fl_run_compare(const void *left, const void *right);
/* Sorts the runs by node, type and start, and joins those that touch. `gaps` is indexed by type. */
void fl_runs_join(fl_runs *runs, const fl_time *gaps);
/* Both lists are sorted by `compare`, and `into` has room for all. */
void fl_runs_merge(fl_runs *into, const fl_runs *added, int (*compare)(const void *, const void *));

typedef enum {
    FL_BY_NODE,
    FL_BY_SLOT
} fl_run_order;

/* A stable sort in linear time. It drops the runs whose count is zero, and may trade memory with `spare`. */
fl_status fl_runs_deal(fl_runs *runs, fl_run_order order, fl_runs *spare, fl_error *error);
void fl_runs_free(fl_runs *runs);

#endif
