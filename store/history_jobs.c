/* The jobs of a history, and the episodes that are about them. */
#include "store/codec/node_ranges.h"
#include "store/history_parts.h"
#include "store/packs.h"

/* A run without an end or a time limit is taken to last as long as the longest that has one, or this. */
#define SHORTEST_OPEN_RUN (24 * FL_HOUR)

#define RUNS_IN_PERIOD                                                                                       \
    "SELECT id, job, state, start_us, end_us, failed_node, exit_code, signal, time_limit_us, source, line,"  \
    " last_us, node_count, node_ids FROM job_runs WHERE first_us <= ?2 AND last_us BETWEEN ?1 - ?3"          \
    "  AND ?2 + coalesce((SELECT max(last_us - first_us) FROM job_runs), 0)"                                 \
    " AND (last_us >= ?1 OR end_us IS NULL AND start_us IS NOT NULL) ORDER BY CASE WHEN end_us - start_us "  \
    "> ?4 THEN NULL ELSE start_us END, job, end_us"

typedef struct {
    fl_history_load *load;
    fl_time longest_run;
    fl_sql run_episodes;
    fl_runs episodes;
} job_load;

static fl_status read_nodes(fl_history_load *load, fl_sql *sql, fl_job *job, fl_error *error) {
    const size_t most = (size_t)fl_sql_int(sql);
    fl_node_ranges ranges = {.bytes.rest = fl_sql_blob(sql)};
    if (most > load->nodes.size)
        return fl_history_damaged(load->store, error);
    uint32_t *nodes = fl_arena_alloc(&load->history->arena, FL_MAX(most, 1), sizeof *nodes);
    if (!nodes)
        return FL_NO_MEMORY(error);
    while (fl_node_ranges_next(&ranges)) {
        for (int64_t row = ranges.first; row < ranges.end; row++) {
            const uint32_t node = fl_id_map_get(&load->nodes, row);
            if (node == FL_NONE || job->node_count == most)
                return fl_history_damaged(load->store, error);
            if (!fl_is_stand_in(&load->history->topology, node))
                nodes[job->node_count++] = node;
        }
    }
    fl_sort(nodes, job->node_count, sizeof *nodes, fl_id_compare);
    job->nodes = nodes;
    return FL_OK;
}

static fl_time runs_until(const fl_job *job, fl_time last_seen, fl_time longest_run) {
    if (job->period.end != FL_NO_TIME)
        return job->period.end;
    if (job->period.start == FL_NO_TIME)
        return last_seen;
    return FL_MAX(last_seen, job->period.start + (job->time_limit > 0 ? job->time_limit : longest_run));
}

static fl_status read_episodes(job_load *state, int64_t run, fl_error *error) {
    const fl_history_load *load = state->load;
    fl_sql *sql = &state->run_episodes;
    fl_sql_bind_int(sql, run);
    fl_unpacked pack;
    while (fl_packs_next(sql, FL_NONE, &pack)) {
        for (fl_episode *episode = pack.episodes; episode < pack.episodes + pack.count; episode++) {
            episode->job = (uint32_t)load->history->job_count - 1;
            FL_TRY(fl_history_map_ids(load, episode, error));
            if (episode->start <= load->period.end &&
                (load->with_ongoing ? episode->end : episode->start) >= load->period.start)
                FL_TRY(fl_runs_push(&state->episodes, episode, error));
        }
    }
    return sql->status;
}

static fl_status read_run(job_load *state, fl_sql *sql, fl_job *job, fl_error *error) {
    fl_history_load *load = state->load;
    const int64_t run = fl_sql_int(sql);
    *job = (fl_job){.id = fl_sql_copy(sql, &load->history->arena)};
    job->state = fl_job_state_of(fl_sql_text(sql));
    job->period.start = fl_sql_time(sql);
    job->period.end = fl_sql_time(sql);
    job->period = fl_credible_run(job->period);
    job->failed_node = fl_id_map_get(&load->nodes, fl_sql_time(sql));
    job->exit_code = (int)fl_sql_int(sql);
    job->signal = (int)fl_sql_int(sql);
    job->time_limit = fl_sql_int(sql);
    job->end_line.source = (uint32_t)fl_sql_int(sql);
    job->end_line.line = (uint64_t)fl_sql_int(sql);
    job->until = runs_until(job, fl_sql_time(sql), state->longest_run);
    FL_TRY(sql->status);
    FL_TRY(read_nodes(load, sql, job, error));
    return read_episodes(state, run, error);
}

static fl_status read_runs(job_load *state, fl_error *error) {
    fl_history *history = state->load->history;
    fl_sql sql = fl_sql_prepare(state->load->store, RUNS_IN_PERIOD, error);
    fl_sql_bind_int(&sql, state->load->period.start);
    fl_sql_bind_int(&sql, state->load->period.end);
    fl_sql_bind_int(&sql, state->longest_run);
    fl_sql_bind_int(&sql, FL_LONGEST_RUN);
    size_t capacity = 0;
    while (fl_sql_row(&sql) &&
           fl_sql_need_memory(&sql, FL_RESERVE(history->jobs, capacity, history->job_count + 1)))
        sql.status = read_run(state, &sql, &history->jobs[history->job_count++], error);
    return fl_sql_finish(&sql);
}

static fl_status merge_episodes(fl_history_load *load, fl_runs *added, fl_error *error) {
    fl_history *history = load->history;
    if (!FL_RESERVE(history->episodes, load->episode_capacity, history->episode_count + added->count))
        return FL_NO_MEMORY(error);
    fl_sort(added->items, added->count, sizeof *added->items, fl_episode_compare);
    fl_runs all = {history->episodes, history->episode_count};
    fl_runs_merge(&all, added, fl_episode_compare);
    history->episode_count = all.count;
    return FL_OK;
}

static fl_status find_longest_run(fl_store *store, fl_time *longest, fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store, "SELECT max(end_us - start_us) FROM job_runs WHERE end_us - start_us <= ?", error);
    fl_sql_bind_int(&sql, FL_LONGEST_RUN);
    const fl_time found = fl_sql_row(&sql) ? fl_sql_int(&sql) : 0;
    *longest = FL_MAX(found, SHORTEST_OPEN_RUN);
    return fl_sql_finish(&sql);
}

fl_status fl_history_load_jobs(fl_history_load *load, fl_error *error) {
    job_load state = {load};
    FL_TRY(find_longest_run(load->store, &state.longest_run, error));
    state.run_episodes = fl_sql_prepare(load->store, FL_SELECT_PACKS "WHERE run = ?", error);
    fl_status status = read_runs(&state, error);
    if (status == FL_OK)
        status = merge_episodes(load, &state.episodes, error);
    fl_sql_finish(&state.run_episodes);
    fl_runs_free(&state.episodes);
    return status;
}
