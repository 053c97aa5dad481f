#include "store/lookup.h"

#include "store/sql.h"

static fl_status find_last_line(fl_store *store, const char *id, fl_job_run *run, fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(store,
                       "SELECT source, line FROM job_notes WHERE job = ?1"
                       " ORDER BY abs(coalesce(end_us, time_us, start_us) - ?2) / 60000000 NULLS LAST,"
                       " end_us IS NULL, state = '', source, line LIMIT 1",
                       error);
    fl_sql_bind_string(&sql, id);
    fl_sql_bind_time(&sql, run->period.end != FL_NO_TIME ? run->period.end : run->period.start);
    if (fl_sql_row(&sql)) {
        run->last_line.source = (uint32_t)fl_sql_int(&sql);
        run->last_line.line = (uint64_t)fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_find_job(fl_store *store, const char *id, fl_time near, fl_job_run *run, fl_error *error) {
    *run = (fl_job_run){0};
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT count(*) OVER (), start_us, end_us FROM job_runs WHERE job = ?1"
                                " ORDER BY abs(coalesce(end_us, start_us) - ?2) NULLS LAST,"
                                " state = 'COMPLETED' OR end_us IS NULL, end_us DESC LIMIT 1",
                                error);
    fl_sql_bind_string(&sql, id);
    fl_sql_bind_time(&sql, near);
    if (fl_sql_row(&sql)) {
        run->runs = (size_t)fl_sql_int(&sql);
        run->period.start = fl_sql_time(&sql);
        run->period.end = fl_sql_time(&sql);
    }
    FL_TRY(fl_sql_finish(&sql));
    return find_last_line(store, id, run, error);
}

fl_status fl_store_find_array(fl_store *store, const char *id, fl_time near, fl_arena *arena,
                              fl_job_array *array, fl_error *error) {
    *array = (fl_job_array){0};
    /* '`' sorts just after '_', and ',' just after '+'. */
    fl_sql sql = fl_sql_prepare(
        store,
        "WITH tasks AS (SELECT *, state != 'COMPLETED' AND end_us IS NOT NULL AS failed FROM job_runs"
        "  WHERE job > ?1 || '_' AND job < ?1 || '`' OR job > ?1 || '+' AND job < ?1 || ',')"
        " SELECT (SELECT count(DISTINCT job) FROM tasks), (SELECT count(DISTINCT job) FROM tasks WHERE "
        "failed),"
        " job FROM tasks ORDER BY abs(coalesce(end_us, start_us) - ?2) NULLS LAST, failed DESC,"
        " state = 'CANCELLED', end_us DESC, job LIMIT 1",
        error);
    fl_sql_bind_string(&sql, id);
    fl_sql_bind_time(&sql, near);
    if (fl_sql_row(&sql)) {
        array->tasks = (size_t)fl_sql_int(&sql);
        array->failed = (size_t)fl_sql_int(&sql);
        array->chosen = fl_sql_copy(&sql, arena);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_task_lines(fl_store *store, const char *number, size_t most, fl_arena *arena,
                              fl_quote **lines, size_t *count, fl_error *error) {
    *count = 0;
    *lines = fl_arena_alloc(arena, most, sizeof **lines);
    if (!*lines)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT source, line FROM job_notes WHERE job GLOB '*[_+]*'"
                                " AND CAST(job AS INTEGER) <= CAST(? AS INTEGER)"
                                " ORDER BY CAST(job AS INTEGER) DESC LIMIT ?",
                                error);
    fl_sql_bind_string(&sql, number);
    fl_sql_bind_int(&sql, (int64_t)most);
    while (fl_sql_row(&sql)) {
        fl_place *place = &(*lines)[(*count)++].place;
        place->source = (uint32_t)fl_sql_int(&sql);
        place->line = (uint64_t)fl_sql_int(&sql);
    }
    FL_TRY(fl_sql_finish(&sql));
    return fl_store_quote_lines(store, *lines, *count, arena, error);
}

fl_status fl_store_similar_jobs(fl_store *store, const char *id, fl_names *ids, fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT job FROM (SELECT * FROM (SELECT job FROM job_runs WHERE job < ?1 ORDER BY job DESC LIMIT 200)"
        " UNION ALL SELECT * FROM (SELECT job FROM job_runs WHERE job > ?1 ORDER BY job LIMIT 200))"
        " ORDER BY abs(CAST(job AS REAL) - CAST(?1 AS REAL)), job",
        error);
    fl_sql_bind_string(&sql, id);
    while (fl_sql_row(&sql))
        fl_sql_need_memory(&sql, fl_names_add(ids, fl_sql_text(&sql)) != FL_NONE);
    return fl_sql_finish(&sql);
}

#define NODE_EPISODES                                                                                        \
    "SELECT start_us, (SELECT name FROM event_types WHERE id = type) FROM episode_rows"                      \
    " WHERE node = (SELECT id FROM nodes WHERE name = ?1)"                                                   \
    " AND (?2 IS NULL OR type = (SELECT id FROM event_types WHERE name = ?2))"

fl_status fl_store_episodes_around(fl_store *store, const char *node, const char *type, fl_time time,
                                   fl_arena *arena, fl_nearby_episode around[2], fl_error *error) {
    static const char *const queries[] = {
        NODE_EPISODES " AND slot <= ?3 >> 34 AND start_us <= ?3 ORDER BY slot DESC, start_us DESC LIMIT 1",
        NODE_EPISODES " AND slot >= ?3 >> 34 AND start_us > ?3 ORDER BY slot, start_us LIMIT 1"};
    for (size_t side = 0; side < FL_COUNT_OF(queries); side++) {
        fl_sql sql = fl_sql_prepare(store, queries[side], error);
        fl_sql_bind_string(&sql, node);
        fl_sql_bind_string(&sql, type);
        fl_sql_bind_int(&sql, time);
        around[side] = (fl_nearby_episode){FL_NO_TIME, ""};
        if (fl_sql_row(&sql)) {
            around[side].start = fl_sql_int(&sql);
            around[side].type = fl_sql_copy(&sql, arena);
        }
        FL_TRY(fl_sql_finish(&sql));
    }
    return FL_OK;
}

fl_status fl_store_source_path(fl_store *store, uint32_t source, fl_arena *arena, const char **path,
                               fl_error *error) {
    fl_sql sql = fl_sql_prepare(store, "SELECT path FROM sources WHERE id = ?", error);
    fl_sql_bind_int(&sql, source);
    *path = fl_sql_row(&sql) ? fl_sql_copy(&sql, arena) : "";
    return fl_sql_finish(&sql);
}

/* Ids follow time, so a binary search over them stands in for an index on millions of rows. */
#define INCIDENT_OF_ROOT                                                                                     \
    "WITH RECURSIVE search(low, high) AS (SELECT 1, max(id) + 1 FROM incident_rows UNION ALL"                \
    "  SELECT iif(start_us < ?3, id + 1, low), iif(start_us < ?3, high, id)"                                 \
    "  FROM search JOIN incident_rows ON id = (low + high) / 2 WHERE low < high)"                            \
    " SELECT iif(start_us = ?3, id, 0) FROM incident_rows WHERE id >= (SELECT max(low) FROM search)"         \
    " AND (start_us > ?3 OR root_node_id = (SELECT id FROM nodes WHERE name = ?1)"                           \
    "  AND root_type_id = (SELECT id FROM event_types WHERE name = ?2)) ORDER BY id LIMIT 1"

fl_status fl_store_root_record(fl_store *store, const char *node, const char *type, fl_time start,
                               fl_root_record *record, fl_error *error) {
    *record = (fl_root_record){0};
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT (" INCIDENT_OF_ROOT "), r.failures, r.jobs, o.failures, coalesce(o.expected, 0)"
        " FROM (SELECT 1) LEFT JOIN root_causes r ON r.type = ?2 LEFT JOIN offenders o ON o.node = ?1",
        error);
    fl_sql_bind_string(&sql, node);
    fl_sql_bind_string(&sql, type);
    fl_sql_bind_int(&sql, start);
    if (fl_sql_row(&sql)) {
        record->incident = (uint64_t)fl_sql_int(&sql);
        record->type_failures = (uint64_t)fl_sql_int(&sql);
        record->type_jobs = (uint64_t)fl_sql_int(&sql);
        record->node_failures = (uint64_t)fl_sql_int(&sql);
        record->usual_node_failures = fl_sql_real(&sql);
    }
    return fl_sql_finish(&sql);
}
