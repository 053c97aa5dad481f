/* Joins new runs with the stored episodes that they touch. */
#include "store/packs.h"
#include "store/writer_parts.h"

enum {
    /* Runs wait for the commit, so that a storm's many pieces become one episode before they are packed. */
    MOST_PENDING = 1 << 18,
    /* Past this many slots it pays to ask which of them have packs. */
    FEW_SLOTS = 4
};

/* The latest episode of the run's node and type that starts in the slot of `limit`, and by then. Its count is
 * 0 if there is none. */
static fl_status find_latest(fl_store *store, const fl_episode *run, fl_time limit, fl_episode *found,
                             fl_error *error) {
    fl_sql sql = fl_packs_find(store, &(fl_episode){limit, .node = run->node, .type = run->type}, error);
    fl_unpacked pack;
    fl_packs_next(&sql, run->node, &pack);
    *found = (fl_episode){0};
    for (const fl_episode *one = pack.episodes; one < pack.episodes + pack.count; one++)
        if (one->type == run->type && one->start <= limit)
            *found = *one;
    return fl_sql_finish(&sql);
}

/* The same among the long episodes of all slots. */
static fl_status find_latest_long(fl_store *store, const fl_episode *run, fl_time limit, fl_episode *found,
                                  fl_error *error) {
    fl_sql sql = fl_sql_cached(
        store, "SELECT max(start_us) FROM long_episodes WHERE node = ? AND type = ? AND start_us <= ?",
        error);
    fl_sql_bind_int(&sql, run->node);
    fl_sql_bind_int(&sql, run->type);
    fl_sql_bind_int(&sql, limit);
    const fl_time start = fl_sql_row(&sql) ? fl_sql_time(&sql) : FL_NO_TIME;
    FL_TRY(fl_sql_finish(&sql));
    *found = (fl_episode){0};
    return start == FL_NO_TIME ? FL_OK : find_latest(store, run, start, found, error);
}

/* Moves `limit` to the end of an earlier slot that may have packs, or to before the slot `lowest`. */
static fl_status go_back(fl_store *store, int64_t lowest, fl_time *limit, fl_error *error) {
    int64_t slot = fl_slot_of(*limit) - 1;
    fl_status status = FL_OK;
    if (slot - lowest >= FEW_SLOTS) {
        fl_sql sql = fl_sql_cached(
            store, "SELECT slot FROM episode_packs WHERE run = 0 AND slot <= ? ORDER BY slot DESC LIMIT 1",
            error);
        fl_sql_bind_int(&sql, slot);
        slot = fl_sql_row(&sql) ? fl_sql_int(&sql) : lowest - 1;
        status = fl_sql_finish(&sql);
    }
    *limit = (slot + 1) * FL_SLOT_LENGTH - 1;
    return status;
}

/* Runs a statement on a row of long_episodes, if the episode has one. */
static fl_status change_long(fl_store *store, const char *statement, const fl_episode *episode,
                             fl_error *error) {
    if (!fl_run_is_long(episode))
        return FL_OK;
    fl_sql sql = fl_sql_cached(store, statement, error);
    fl_sql_bind_int(&sql, episode->node);
    fl_sql_bind_int(&sql, episode->type);
    fl_sql_bind_int(&sql, episode->start);
    fl_sql_bind_int(&sql, episode->end);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

/* Deletes a stored episode, and adds it to `whole`. */
static fl_status absorb(fl_store *store, const fl_episode *episode, fl_episode *whole, fl_error *error) {
    fl_run_absorb(whole, episode);
    FL_TRY(change_long(
        store, "DELETE FROM long_episodes WHERE node = ? AND type = ? AND start_us = ? AND end_us = ?",
        episode, error));
    return fl_packs_take_out(store, episode, error);
}

/* Deletes the stored episodes that touch the run, and widens it over them. The raises of one node and type
 * never overlap, so the search goes back in time and ends at the first that does not touch. */
static fl_status take_neighbours(fl_store *store, fl_episode *whole, fl_time gap, fl_error *error) {
    const fl_episode run = *whole;
    const fl_time latest = fl_last_raise(&run) + gap;
    const int64_t lowest = fl_slot_of(run.start - gap - FL_SLOT_LENGTH);
    fl_episode found;
    for (fl_time limit = latest; fl_slot_of(limit) >= lowest;) {
        FL_TRY(find_latest(store, &run, limit, &found, error));
        if (found.count == 0) {
            FL_TRY(go_back(store, lowest, &limit, error));
            continue;
        }
        if (!fl_runs_touch(&run, &found, gap))
            return FL_OK;
        FL_TRY(absorb(store, &found, whole, error));
        if (found.start <= run.start)
            return FL_OK;
    }
    FL_TRY(find_latest_long(store, &run, latest, &found, error));
    return found.count > 0 && fl_runs_touch(&run, &found, gap) ? absorb(store, &found, whole, error) : FL_OK;
}

fl_status fl_episodes_survey(fl_writer *writer, fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        writer->store,
        "SELECT min(start_us), max(end_us), (SELECT max(has_end) FROM event_types) FROM sources", error);
    if (fl_sql_row(&sql)) {
        const fl_time start = fl_sql_time(&sql), end = fl_sql_time(&sql);
        /* An alarm may end long after the last line. */
        writer->inherited =
            start == FL_NO_TIME ? FL_NO_PERIOD : (fl_period){start, fl_sql_int(&sql) ? FL_TIME_MAX : end};
    }
    return fl_sql_finish(&sql);
}

static bool may_touch_stored(const fl_writer *writer, const fl_episode *run) {
    const fl_time gap = writer->gaps[run->type];
    return fl_run_comes_near(run, writer->inherited, gap) || fl_written_may_touch(&writer->written, run, gap);
}

fl_status fl_episodes_flush(fl_writer *writer, fl_error *error) {
    fl_runs *pending = &writer->pending;
    if (pending->count == 0)
        return FL_OK;
    for (fl_episode *run = pending->items; run < pending->items + pending->count; run++)
        if (may_touch_stored(writer, run))
            FL_TRY(take_neighbours(writer->store, run, writer->gaps[run->type], error));
    FL_TRY(fl_episode_packer_store(&writer->packer, pending, writer->gaps, error));
    for (const fl_episode *made = pending->items; made < pending->items + pending->count; made++) {
        FL_TRY(change_long(writer->store, "INSERT INTO long_episodes VALUES (?, ?, ?, ?)", made, error));
        FL_TRY(fl_written_add(&writer->written, made, error));
    }
    pending->count = 0;
    return FL_OK;
}

fl_episode fl_run_with_row_ids(const fl_writer *writer, fl_episode run, fl_place first) {
    run.node = writer->batch_nodes.ids[run.node];
    run.type = writer->batch_types.ids[run.type];
    run.first = (fl_place){first.source, first.line + run.first.line};
    return run;
}

fl_status fl_episodes_queue(fl_writer *writer, const fl_batch *batch, fl_place first, fl_error *error) {
    for (size_t i = 0; i < batch->runs.count; i++) {
        const fl_episode run = fl_run_with_row_ids(writer, batch->runs.items[i], first);
        FL_TRY(fl_runs_push(&writer->pending, &run, error));
        if (writer->pending.count == MOST_PENDING)
            FL_TRY(fl_episodes_flush(writer, error));
    }
    return FL_OK;
}

fl_status fl_episodes_take_out(fl_writer *writer, fl_runs *runs, fl_error *error) {
    for (size_t i = 0; i < runs->count; i++)
        FL_TRY(take_neighbours(writer->store, &runs->items[i], 0, error));
    return FL_OK;
}
