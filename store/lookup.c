#include "store/lookup.h"

#include "store/packs.h"

#define NODE_EPISODES                                                                                        \
    "SELECT start_us, (SELECT name FROM event_types WHERE id = type) FROM unpacked_episodes"                 \
    " WHERE " FL_OF_NODE " AND (?2 IS NULL OR type = (SELECT id FROM event_types WHERE name = ?2))"

fl_status fl_store_episodes_around(fl_store *store, const char *node, const char *type, fl_time time,
                                   fl_arena *arena, fl_nearby_episode around[2], fl_error *error) {
    static const char *const queries[] = {
        NODE_EPISODES " AND start_us <= ?3 ORDER BY start_us DESC, run, type LIMIT 1",
        NODE_EPISODES " AND start_us > ?3 ORDER BY start_us, run, type LIMIT 1"};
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

#define OF_TYPES(condition)                                                                                  \
    NODE_EPISODES " AND type IN (SELECT id FROM event_types WHERE " condition                                \
                  ") ORDER BY start_us DESC, run, type LIMIT 1"

fl_status fl_store_latest_trouble(fl_store *store, const char *node, const char *type, fl_time *start,
                                  fl_error *error) {
    static const char *const queries[] = {
        OF_TYPES("?2 IS NOT NULL OR kind != 'action' AND (role = 'node_down' OR severity = 'critical')"),
        OF_TYPES("kind != 'status' AND (severity = 'error' OR role = 'job_failure' OR origin = 'table')"),
        OF_TYPES("kind != 'status' AND severity = 'warning'")};
    *start = FL_NO_TIME;
    for (size_t i = 0; i < FL_COUNT_OF(queries) && *start == FL_NO_TIME; i++) {
        fl_sql sql = fl_sql_prepare(store, queries[i], error);
        fl_sql_bind_string(&sql, node);
        fl_sql_bind_string(&sql, type);
        if (fl_sql_row(&sql))
            *start = fl_sql_int(&sql);
        FL_TRY(fl_sql_finish(&sql));
    }
    return FL_OK;
}

fl_status fl_store_worst_incident(fl_store *store, fl_period *period, fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(store, "SELECT start_us, duration_us FROM incident_rows WHERE rank = 1", error);
    if (fl_sql_row(&sql)) {
        const fl_time start = fl_sql_int(&sql), duration = fl_sql_int(&sql);
        *period = (fl_period){start - FL_HOUR, start + FL_MIN(duration, FL_DAY) + FL_HOUR};
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_seen_types(fl_store *store, fl_arena *arena, const char ***names, size_t *count,
                              fl_error *error) {
    int64_t most = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT count(*) FROM event_types", &most, error));
    if (!(*names = fl_arena_alloc(arena, (size_t)most + 1, sizeof **names)))
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(store, "SELECT name FROM event_types WHERE lines > 0", error);
    for (*count = 0; *count < (size_t)most && fl_sql_row(&sql);)
        (*names)[(*count)++] = fl_sql_copy(&sql, arena);
    return fl_sql_finish(&sql);
}

fl_status fl_store_count_sources(fl_store *store, uint64_t *count, fl_error *error) {
    int64_t sources = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT count(*) FROM sources", &sources, error));
    *count = (uint64_t)sources;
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
    "  SELECT CASE WHEN start_us < ?3 THEN id + 1 ELSE low END, CASE WHEN start_us < ?3 THEN high ELSE id "  \
    "END"                                                                                                    \
    "  FROM search JOIN incident_rows ON id = (low + high) / 2 WHERE low < high)"                            \
    " SELECT (start_us = ?3) * id FROM incident_rows WHERE id >= (SELECT max(low) FROM search)"              \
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
