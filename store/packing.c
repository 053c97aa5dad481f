#include "store/packing.h"

#include "core/clock.h"
#include "core/tasks.h"
#include "store/packs.h"

#include <omp.h>
#include <stdlib.h>

enum {
    RUNS_PER_TASK = 16 * FL_PACK_EPISODES,
    /* The threads are started anew each time, which a few runs do not repay. */
    RUNS_PER_THREAD = 4096
};

/* A stretch of the runs, for one task. */
typedef struct {
    fl_episode *runs;
    size_t count;
    const fl_episode_pack *old; /* the stored pack in which they all belong, or NULL */
    fl_episode_pack *packs;     /* made of both */
    size_t pack_count;
} share;

typedef struct {
    fl_arena memory;
    fl_runs merged;
    double seconds;
} scratch;

typedef struct packing packing;
typedef fl_status (*share_step)(const packing *work, share *own, scratch *room, fl_error *error);

struct packing {
    fl_episode_packer *packer;
    fl_runs *runs;
    const fl_time *gaps;
    share *shares;
    size_t share_count, share_capacity;
    share_step step;
    fl_team team;
    scratch *scratches; /* by worker; the first is the caller's */
};

static fl_status add_share(packing *work, size_t first, size_t end, const fl_episode_pack *old,
                           fl_error *error) {
    if (!FL_RESERVE(work->shares, work->share_capacity, work->share_count + 1))
        return FL_NO_MEMORY(error);
    work->shares[work->share_count++] = (share){work->runs->items + first, end - first, .old = old};
    return FL_OK;
}

static fl_status run_task(void *context, fl_task task, fl_error *error) {
    const packing *work = context;
    scratch *room = &work->scratches[task.worker];
    const double started = fl_thread_seconds();
    const fl_status status = work->step(work, &work->shares[task.index], room, error);
    room->seconds += fl_thread_seconds() - started;
    return status;
}

/* The caller may be a thread of the ingest's team, which waits for it once the writer is the bottleneck. */
static fl_status share_out(packing *work, share_step step, fl_error *error) {
    const int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(omp_get_active_level() + 1);
    work->step = step;
    const fl_status status = fl_tasks_run(
        &work->team, &(fl_tasks){.count = work->share_count, .run = run_task, .context = work}, error);
    omp_set_max_active_levels(levels);
    return status;
}

/* A run that was absorbed leaves its place with a count of zero. */
static fl_status join_share(const packing *work, share *own, scratch *room, fl_error *error) {
    (void)room, (void)error;
    for (size_t first = 0, end = 0; first < own->count; first = end) {
        while (end < own->count && own->runs[end].node == own->runs[first].node)
            end++;
        fl_runs of_node = {own->runs + first, end - first};
        fl_runs_join(&of_node, work->gaps);
        for (size_t i = first + of_node.count; i < end; i++)
            own->runs[i].count = 0;
    }
    return FL_OK;
}

/* Leaves the runs in the order of the packs. */
static fl_status join_runs(packing *work, fl_error *error) {
    fl_runs *runs = work->runs;
    FL_TRY(fl_runs_deal(runs, FL_BY_NODE, &work->packer->spare, error));
    for (size_t first = 0, end = 0; first < runs->count; first = end) {
        end = FL_MIN(first + RUNS_PER_TASK, runs->count);
        while (end < runs->count && runs->items[end].node == runs->items[end - 1].node)
            end++;
        FL_TRY(add_share(work, first, end, NULL, error));
    }
    FL_TRY(share_out(work, join_share, error));
    return fl_runs_deal(runs, FL_BY_SLOT, &work->packer->spare, error);
}

static fl_episode_pack *copy_pack(const fl_episode_pack *pack, fl_arena *arena) {
    fl_episode_pack *copy = fl_arena_alloc(arena, 1, sizeof *copy);
    if (copy)
        *copy = *pack;
    return copy && fl_pack_keep(copy, arena) ? copy : NULL;
}

/* Takes the pack in which `run` belongs out of the table. NULL if there is none. */
static fl_status take_pack(packing *work, const fl_episode *run, const fl_episode_pack **taken,
                           fl_error *error) {
    fl_store *store = work->packer->store;
    fl_sql sql = fl_packs_find(store, run, error);
    fl_episode_pack pack;
    int64_t id = 0;
    *taken = NULL;
    if (fl_packs_next_packed(&sql, &id, &pack))
        fl_sql_need_memory(&sql, (*taken = copy_pack(&pack, &work->scratches[0].memory)) != NULL);
    FL_TRY(fl_sql_finish(&sql));
    return *taken ? fl_packs_delete(store, id, error) : FL_OK;
}

/* Where the runs from `first` on reach the key of another pack, or another slot. */
static fl_status find_end(const packing *work, size_t first, size_t *end, fl_error *error) {
    const fl_episode *runs = work->runs->items;
    fl_sql sql =
        fl_sql_cached(work->packer->store,
                      "SELECT first_node, first_type, first_start_us FROM episode_packs"
                      " WHERE run = 0 AND slot = ? AND (first_node, first_type, first_start_us) > (?, ?, ?)"
                      " ORDER BY 1, 2, 3 LIMIT 1",
                      error);
    fl_packs_bind_key(&sql, &runs[first]);
    fl_episode next = {.node = FL_NONE};
    if (fl_sql_row(&sql)) {
        next.node = (uint32_t)fl_sql_int(&sql);
        next.type = (uint32_t)fl_sql_int(&sql);
        next.start = fl_sql_int(&sql);
    }
    *end = first + 1;
    while (*end < work->runs->count && fl_slot_of(runs[*end].start) == fl_slot_of(runs[first].start) &&
           fl_run_compare(&runs[*end], &next) < 0)
        ++*end;
    return fl_sql_finish(&sql);
}

static fl_status share_by_pack(packing *work, fl_error *error) {
    work->share_count = 0;
    for (size_t first = 0, end = 0; first < work->runs->count; first = end) {
        const fl_episode_pack *old = NULL;
        FL_TRY(find_end(work, first, &end, error));
        FL_TRY(take_pack(work, &work->runs->items[first], &old, error));
        const size_t step = old ? end - first : RUNS_PER_TASK;
        for (size_t from = first; from < end; from += step)
            FL_TRY(add_share(work, from, FL_MIN(from + step, end), old, error));
    }
    return FL_OK;
}

static fl_status merge_with_old(const packing *work, const share *own, fl_runs *merged, fl_error *error) {
    if (!FL_RESERVE(merged->items, merged->capacity, FL_PACK_EPISODES + own->count))
        return FL_NO_MEMORY(error);
    if (!fl_pack_decode(own->old, FL_NONE, merged->items, &merged->count))
        return fl_packs_damaged(work->packer->store, error);
    fl_runs_merge(merged, &(fl_runs){own->runs, own->count}, fl_run_compare);
    return FL_OK;
}

/* The packs are of even size, so that one which overflows leaves two with room. */
static fl_status encode_share(const packing *work, share *own, scratch *room, fl_error *error) {
    if (own->old)
        FL_TRY(merge_with_old(work, own, &room->merged, error));
    const fl_runs all = own->old ? room->merged : (fl_runs){own->runs, own->count};
    own->pack_count = (all.count + FL_PACK_EPISODES - 1) / FL_PACK_EPISODES;
    if (!(own->packs = fl_arena_alloc(&room->memory, own->pack_count, sizeof *own->packs)))
        return FL_NO_MEMORY(error);
    for (size_t i = 0; i < own->pack_count; i++) {
        const size_t first = i * all.count / own->pack_count, end = (i + 1) * all.count / own->pack_count;
        fl_pack_digits digits;
        own->packs[i] = fl_pack_encode(all.items + first, end - first, &digits);
        if (!fl_pack_keep(&own->packs[i], &room->memory))
            return FL_NO_MEMORY(error);
    }
    return FL_OK;
}

static fl_status pack_runs(packing *work, fl_error *error) {
    FL_TRY(join_runs(work, error));
    FL_TRY(share_by_pack(work, error));
    FL_TRY(share_out(work, encode_share, error));
    for (const share *own = work->shares; own < work->shares + work->share_count; own++)
        for (size_t i = 0; i < own->pack_count; i++)
            FL_TRY(fl_packs_insert(work->packer->store, 0, &own->packs[i], error));
    return FL_OK;
}

fl_status fl_episode_packer_store(fl_episode_packer *packer, fl_runs *runs, const fl_time *gaps,
                                  fl_error *error) {
    packing work = {packer, runs, gaps,
                    .team.threads = FL_MIN(packer->options.threads, 1 + runs->count / RUNS_PER_THREAD)};
    const size_t workers = fl_team_workers(&work.team);
    if (!(work.scratches = fl_alloc(workers, sizeof *work.scratches)))
        return FL_NO_MEMORY(error);
    const fl_status status = pack_runs(&work, error);
    fl_packing_time untold = {0}, *time = packer->options.time ? packer->options.time : &untold;
    time->of_the_caller += work.scratches[0].seconds;
    for (scratch *room = work.scratches; room < work.scratches + workers; room++) {
        time->of_all_threads += room->seconds;
        fl_arena_free(&room->memory);
        fl_runs_free(&room->merged);
    }
    free(work.scratches);
    free(work.shares);
    return status;
}

void fl_episode_packer_free(fl_episode_packer *packer) {
    fl_runs_free(&packer->spare);
}
