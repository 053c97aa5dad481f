/* The large tables: every incident and its members. */
#include "store/incidents.h"

#include "core/buffer.h"
#include "store/rankings.h"
#include "store/sql.h"

#include <math.h>
#include <stdlib.h>

enum {
    BATCH_ROWS = 64,
    INCIDENT_COLUMNS = 11,
    MEMBER_COLUMNS = 7
};

/* Inserts rows of integers many at a time, which halves the cost of each. */
typedef struct {
    fl_sql many, one;
    size_t columns, count;
    int64_t values[BATCH_ROWS * INCIDENT_COLUMNS];
} row_batch;

typedef struct {
    fl_store *store;
    const fl_history *history;
    const fl_forest *forest;
    int64_t *type_ids, *node_ids; /* from the history's ids to the tables' */
} forest_save;

static void batch_open(row_batch *batch, fl_store *store, const char *into, size_t columns, fl_error *error) {
    fl_buffer query = {0};
    fl_buffer_printf(&query, "INSERT INTO %s VALUES ", into);
    for (size_t row = 0; row < BATCH_ROWS; row++) {
        for (size_t column = 0; column < columns; column++)
            fl_buffer_string(&query, column > 0 ? ",?" : row > 0 ? ",(?" : "(?");
        fl_buffer_char(&query, ')');
        if (row == 0)
            batch->one = fl_sql_prepare(store, fl_buffer_cstring(&query), error);
    }
    batch->many = fl_sql_prepare(store, fl_buffer_cstring(&query), error);
    fl_sql_need_memory(&batch->many, !query.failed);
    fl_buffer_free(&query);
    batch->columns = columns;
    batch->count = 0;
}

static void batch_flush(row_batch *batch, fl_sql *sql, size_t values_at_a_time) {
    for (size_t i = 0; i < batch->count; i++) {
        fl_sql_bind_int(sql, batch->values[i]);
        if ((size_t)sql->parameter == values_at_a_time)
            fl_sql_run(sql);
    }
    batch->count = 0;
}

static void batch_add(row_batch *batch, const int64_t *row) {
    memcpy(batch->values + batch->count, row, batch->columns * sizeof *row);
    batch->count += batch->columns;
    if (batch->count == BATCH_ROWS * batch->columns)
        batch_flush(batch, &batch->many, batch->count);
}

static fl_status batch_close(row_batch *batch) {
    if (batch->many.status == FL_OK)
        batch_flush(batch, &batch->one, batch->columns);
    const fl_status many = fl_sql_finish(&batch->many), one = fl_sql_finish(&batch->one);
    return many != FL_OK ? many : one;
}

static fl_status read_ids(fl_store *store, const char *query, const fl_names *names, int64_t **ids,
                          fl_error *error) {
    *ids = fl_alloc(names->count, sizeof **ids);
    if (!*ids)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(store, query, error);
    while (fl_sql_row(&sql)) {
        const uint32_t dense = fl_names_find(names, fl_sql_text(&sql));
        if (dense != FL_NONE)
            (*ids)[dense] = fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}

/* Batches hold integers only. Few incidents have node-hours or a rank, so those are filled in afterwards. */
static fl_status save_incidents(const forest_save *save, fl_error *error) {
    row_batch batch;
    batch_open(&batch, save->store,
               "incident_rows (id, root_type_id, root_node_id, start_us, duration_us, episodes, nodes, jobs,"
               " node_hours, worst_type_id, failure)",
               INCIDENT_COLUMNS, error);
    for (size_t i = 0; i < save->forest->incident_count && batch.many.status == FL_OK; i++) {
        const fl_incident incident = fl_forest_incident(save->forest, save->history, i);
        batch_add(&batch, (const int64_t[INCIDENT_COLUMNS]){
                              (int64_t)incident.id, save->type_ids[incident.root_type],
                              save->node_ids[incident.root_node], incident.period.start,
                              incident.period.end - incident.period.start, (int64_t)incident.episodes,
                              (int64_t)incident.nodes, (int64_t)incident.harm.jobs, 0,
                              save->type_ids[incident.worst_type], incident.failure});
    }
    return batch_close(&batch);
}

/* The place of `episode` among an incident's members, of which all but the first ascend. */
static size_t member_place(const uint32_t *members, size_t count, uint32_t episode) {
    size_t low = 1, high = count;
    while (episode != members[0] && low < high) {
        const size_t middle = low + (high - low) / 2;
        if (members[middle] < episode)
            low = middle + 1;
        else
            high = middle;
    }
    return episode == members[0] ? 0 : low;
}

static fl_status save_members(const forest_save *save, fl_error *error) {
    const fl_forest *forest = save->forest;
    row_batch batch;
    batch_open(&batch, save->store, "incident_member_rows", MEMBER_COLUMNS, error);
    for (size_t i = 0; i < forest->incident_count && batch.many.status == FL_OK; i++) {
        const uint32_t *members = forest->members + forest->starts[i];
        const size_t count = forest->starts[i + 1] - forest->starts[i];
        for (size_t m = 1; m < count; m++) {
            const fl_episode *episode = &save->history->episodes[members[m]];
            batch_add(&batch, (const int64_t[MEMBER_COLUMNS]){
                                  (int64_t)i + 1, (int64_t)m,
                                  (int64_t)member_place(members, count, forest->parents[members[m]]),
                                  save->type_ids[episode->type], save->node_ids[episode->node],
                                  episode->start - save->history->episodes[members[0]].start,
                                  lroundf(1000 * forest->probabilities[members[m]])});
        }
    }
    return batch_close(&batch);
}

static fl_status save_node_hours(const forest_save *save, fl_error *error) {
    fl_sql sql = fl_sql_prepare(save->store,
                                "UPDATE incident_rows SET node_hours = node_hours + ? WHERE id = ?", error);
    for (size_t i = 0; i < save->forest->loss_count; i++) {
        const fl_loss *loss = &save->forest->losses[i];
        fl_sql_bind_real(&sql, loss->harm.node_hours);
        fl_sql_bind_int(&sql, (int64_t)save->forest->incidents[loss->episode] + 1);
        fl_sql_run(&sql);
    }
    return fl_sql_finish(&sql);
}

static fl_status save_jobs(const forest_save *save, fl_error *error) {
    fl_sql sql = fl_sql_prepare(save->store, "INSERT INTO incident_jobs VALUES (?, ?, ?)", error);
    for (size_t i = 0; i < save->forest->loss_count; i++) {
        const fl_loss *loss = &save->forest->losses[i];
        if (loss->job == FL_NONE)
            continue;
        fl_sql_bind_int(&sql, (int64_t)save->forest->incidents[loss->episode] + 1);
        fl_sql_bind_string(&sql, save->history->jobs[loss->job].id);
        fl_sql_bind_real(&sql, loss->harm.node_hours);
        fl_sql_run(&sql);
    }
    return fl_sql_finish(&sql);
}

static fl_status save_forest(forest_save *save, fl_error *error) {
    FL_TRY(fl_sql_script(
        save->store, "DELETE FROM incident_rows; DELETE FROM incident_member_rows; DELETE FROM incident_jobs",
        error));
    FL_TRY(read_ids(save->store, "SELECT name, id FROM event_types", &save->history->catalog.names,
                    &save->type_ids, error));
    FL_TRY(read_ids(save->store, "SELECT name, id FROM nodes", &save->history->topology.nodes,
                    &save->node_ids, error));
    FL_TRY(save_incidents(save, error));
    FL_TRY(save_members(save, error));
    FL_TRY(save_node_hours(save, error));
    return save_jobs(save, error);
}

fl_status fl_store_save_cascades(fl_store *store, const fl_history *history, const fl_cascades *cascades,
                                 fl_error *error) {
    forest_save save = {store, history, &cascades->forest};
    const fl_status status = save_forest(&save, error);
    free(save.type_ids);
    free(save.node_ids);
    FL_TRY(status);
    FL_TRY(fl_store_save_rankings(store, history, &cascades->rankings, error));
    return fl_store_save_attribution(store, &history->catalog, &cascades->attribution, error);
}
