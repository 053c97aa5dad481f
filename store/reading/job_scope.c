#include "store/reading/job_scope.h"

#include "store/codec/node_ranges.h"
#include "store/sql.h"

#include <stdlib.h>

/* The job itself, the tasks or parts of it (12_3, 12+1), and the job of which ?1 is another id. '`' sorts
 * just after '_', and ',' just after '+'. */
#define IS_THE_JOB                                                                                           \
    "job = ?1 OR job > ?1 || '_' AND job < ?1 || '`' OR job > ?1 || '+' AND job < ?1 || ','"                 \
    " OR job IN (SELECT job FROM job_notes WHERE alias = ?1 AND alias != '')"

static fl_status load_ids(fl_store *store, const char *id, fl_job_scope *scope, fl_error *error) {
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT ?1 UNION SELECT job FROM job_runs WHERE " IS_THE_JOB
                                " UNION SELECT alias FROM job_notes WHERE alias != '' AND (" IS_THE_JOB ")",
                                error);
    fl_sql_bind_string(&sql, id);
    while (fl_sql_row(&sql))
        fl_sql_need_memory(&sql, fl_names_add(&scope->ids, fl_sql_text(&sql)) != FL_NONE);
    return fl_sql_finish(&sql);
}

static bool add_stay(fl_job_scope *scope, fl_text name, fl_period period) {
    const size_t known = scope->nodes.count;
    const uint32_t node = fl_names_add(&scope->nodes, name);
    if (node == FL_NONE || !FL_RESERVE(scope->last_stay, scope->node_capacity, known + 1) ||
        !FL_RESERVE(scope->stays, scope->stay_capacity, scope->stay_count + 1))
        return false;
    scope->stays[scope->stay_count] = (fl_job_stay){period, node == known ? FL_NONE : scope->last_stay[node]};
    scope->last_stay[node] = (uint32_t)scope->stay_count++;
    scope->span = (fl_period){FL_MIN(scope->span.start, period.start), FL_MAX(scope->span.end, period.end)};
    return true;
}

static void add_run(fl_job_scope *scope, fl_sql *run, fl_sql *names) {
    fl_period period;
    period.start = fl_sql_int(run);
    period.end = fl_sql_int(run);
    fl_node_ranges ranges = {.bytes.rest = fl_sql_blob(run)};
    while (fl_node_ranges_next(&ranges)) {
        fl_sql_bind_int(names, ranges.first);
        fl_sql_bind_int(names, ranges.end);
        while (fl_sql_row(names))
            fl_sql_need_memory(names, add_stay(scope, fl_sql_text(names), period));
    }
}

fl_status fl_job_scope_load(fl_store *store, const char *id, fl_job_scope *scope, fl_error *error) {
    *scope = (fl_job_scope){.span = {FL_TIME_MAX, FL_TIME_MIN}};
    FL_TRY(load_ids(store, id, scope, error));
    fl_sql runs = fl_sql_prepare(store,
                                 "SELECT coalesce(start_us, first_us), coalesce(end_us, last_us), node_ids"
                                 " FROM job_runs WHERE +first_us IS NOT NULL AND (" IS_THE_JOB ")",
                                 error);
    fl_sql names = fl_sql_prepare(store, "SELECT name FROM nodes WHERE id >= ? AND id < ?", error);
    fl_sql_bind_string(&runs, id);
    while (names.status == FL_OK && fl_sql_row(&runs))
        add_run(scope, &runs, &names);
    const fl_status named = fl_sql_finish(&names);
    FL_TRY(fl_sql_finish(&runs));
    return named;
}

bool fl_job_scope_ran_on(const fl_job_scope *scope, uint32_t node, fl_time time) {
    if (node == FL_NONE)
        return false;
    for (uint32_t stay = scope->last_stay[node]; stay != FL_NONE; stay = scope->stays[stay].earlier)
        if (time >= scope->stays[stay].period.start && time <= scope->stays[stay].period.end)
            return true;
    return false;
}

void fl_job_scope_free(fl_job_scope *scope) {
    fl_names_free(&scope->ids);
    fl_names_free(&scope->nodes);
    free(scope->last_stay);
    free(scope->stays);
    *scope = (fl_job_scope){0};
}
