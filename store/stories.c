#include "store/stories.h"

#include "store/packs.h"

static int compare_steps(const void *left, const void *right) {
    const fl_story_step *a = left, *b = right;
    return a->first != b->first ? FL_COMPARE(a->first, b->first) : FL_COMPARE(a->type, b->type);
}

/* SQLite takes the bare columns from the row that has the minimum. */
static fl_status load_steps(fl_store *store, const fl_history *names, uint64_t incident, fl_story *story,
                            fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT t.name, n.name, first, nodes FROM"
        " (SELECT type_id, node_id, min(start_us) AS first, count(DISTINCT node_id) AS nodes, total(root) AS "
        "root"
        "  FROM (SELECT root_type_id AS type_id, root_node_id AS node_id, start_us, 1 AS root"
        "   FROM incident_rows WHERE id = ?1"
        "   UNION ALL SELECT type_id, node_id, offset_us + (SELECT start_us FROM incident_rows WHERE id = "
        "?1), 0"
        "   FROM incident_member_rows WHERE incident = ?1) GROUP BY type_id)"
        " JOIN event_types t ON t.id = type_id JOIN nodes n ON n.id = node_id"
        " WHERE root OR (coalesce(t.severity, '') != 'info' AND t.kind != 'status') OR t.kind = 'action'"
        " ORDER BY root DESC, t.role IN ('node_down', 'node_drained') DESC, t.severity = 'warning', first",
        error);
    fl_sql_bind_int(&sql, (int64_t)incident);
    while (story->step_count < FL_STORY_STEPS && fl_sql_row(&sql)) {
        fl_story_step step = {fl_names_find(&names->catalog.names, fl_sql_text(&sql))};
        step.node = fl_names_find(&names->topology.nodes, fl_sql_text(&sql));
        step.first = fl_sql_int(&sql);
        step.nodes = (uint64_t)fl_sql_int(&sql);
        if (step.type != FL_NONE && step.node != FL_NONE)
            story->steps[story->step_count++] = step;
    }
    fl_sort(story->steps, story->step_count, sizeof *story->steps, compare_steps);
    return fl_sql_finish(&sql);
}

static fl_status load_outages(fl_store *store, uint64_t incident, fl_arena *arena, fl_story *story,
                              fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store,
        "WITH its AS (SELECT * FROM outage_rows WHERE incident = ?1 AND kind != 'planned'),"
        " first AS (SELECT name, reason FROM its JOIN nodes n ON n.id = node ORDER BY start_us, name LIMIT 1)"
        " SELECT count(DISTINCT node), total(end_us IS NULL), min(start_us), max(end_us),"
        " (SELECT name FROM first), (SELECT reason FROM first),"
        " (SELECT job FROM incident_jobs WHERE incident = ?1 ORDER BY node_hours DESC, job LIMIT 1) FROM its",
        error);
    fl_sql_bind_int(&sql, (int64_t)incident);
    if (fl_sql_row(&sql)) {
        story->nodes_out = (uint64_t)fl_sql_int(&sql);
        story->never_back = (uint64_t)fl_sql_int(&sql);
        story->first_out = fl_sql_time(&sql);
        story->last_back = fl_sql_time(&sql);
        story->node_out = fl_sql_copy(&sql, arena);
        story->reason = fl_sql_copy(&sql, arena);
        story->job = fl_sql_copy(&sql, arena);
    }
    return fl_sql_finish(&sql);
}

#define ROOT_START "(SELECT start_us FROM incident_rows WHERE id = ?1)"
#define STARTS_WITH_ROOT FL_STARTS_BETWEEN(ROOT_START, ROOT_START)

static fl_status load_line(fl_store *store, uint64_t incident, fl_arena *arena, fl_story *story,
                           fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT source, line FROM unpacked_episodes WHERE " STARTS_WITH_ROOT
        " AND (node, type) = (SELECT root_node_id, root_type_id FROM incident_rows WHERE id = ?1)"
        " ORDER BY run LIMIT 1",
        error);
    fl_sql_bind_int(&sql, (int64_t)incident);
    if (fl_sql_row(&sql)) {
        story->line.place.source = (uint32_t)fl_sql_int(&sql);
        story->line.place.line = (uint64_t)fl_sql_int(&sql);
    }
    FL_TRY(fl_sql_finish(&sql));
    return fl_store_quote_lines(store, &story->line, story->line.place.line > 0, arena, error);
}

fl_status fl_store_load_story(fl_store *store, const fl_history *names, uint64_t incident, fl_arena *arena,
                              fl_story *story, fl_error *error) {
    *story = (fl_story){0};
    FL_TRY(load_steps(store, names, incident, story, error));
    FL_TRY(load_outages(store, incident, arena, story, error));
    return load_line(store, incident, arena, story, error);
}

fl_status fl_store_job_outcomes(fl_store *store, const fl_catalog *catalog, fl_period period,
                                fl_job_outcomes *outcomes, fl_error *error) {
    *outcomes = (fl_job_outcomes){0};
    for (size_t blame = 0; blame <= FL_BLAME_PLANNED; blame++)
        outcomes->commonest[blame] = FL_NONE;
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT CASE WHEN blame = 'unknown' AND EXISTS (SELECT 1 FROM job_runs r WHERE r.job = d.job"
        "  AND state IN ('NODE_FAIL', 'BOOT_FAIL') AND abs(end_us / 1e6 - d.\"end\") < 1) THEN 'node' ELSE "
        "blame END,"
        " cause, count(*) FROM job_diagnoses d WHERE \"end\" BETWEEN ?1 / 1e6 AND ?2 / 1e6 GROUP BY 1, 2"
        " UNION ALL SELECT NULL, NULL, count(*) FROM job_runs WHERE end_us BETWEEN ?1 AND ?2"
        " AND state = 'COMPLETED'",
        error);
    fl_sql_bind_int(&sql, period.start);
    fl_sql_bind_int(&sql, period.end);
    while (fl_sql_row(&sql)) {
        const fl_text word = fl_sql_text(&sql);
        const size_t blame = fl_word_index(fl_blame_names, word);
        const bool lost_node = fl_text_is(word, "node");
        const uint32_t cause = fl_names_find(&catalog->names, fl_sql_text(&sql));
        const uint64_t count = (uint64_t)fl_sql_int(&sql);
        if (blame > FL_BLAME_PLANNED) {
            outcomes->lost_node += lost_node ? count : 0;
            outcomes->completed += lost_node ? 0 : count;
            continue;
        }
        outcomes->by_blame[blame] += count;
        if (cause != FL_NONE && count > outcomes->commonest_count[blame]) {
            outcomes->commonest[blame] = cause;
            outcomes->commonest_count[blame] = count;
        }
    }
    return fl_sql_finish(&sql);
}
