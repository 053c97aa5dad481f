#include "store/tallies.h"

#include "store/output_sources.h"
#include "store/packs.h"

#include <stdlib.h>

/* By row id. The caller frees `*dense`, even after a failure. */
static fl_status map_types(fl_store *store, const fl_catalog *catalog, uint32_t **dense, size_t *count,
                           fl_error *error) {
    size_t capacity = 0;
    fl_sql sql = fl_sql_prepare(store, "SELECT id, name FROM event_types WHERE id >= 0 ORDER BY id", error);
    while (fl_sql_row(&sql)) {
        const size_t row = (size_t)fl_sql_int(&sql);
        if (!fl_sql_need_memory(&sql, FL_RESERVE(*dense, capacity, row + 1)) || !*dense)
            break;
        while (*count < row)
            (*dense)[(*count)++] = FL_NONE;
        (*dense)[(*count)++] = fl_names_find(&catalog->names, fl_sql_text(&sql));
    }
    return fl_sql_finish(&sql);
}

typedef struct {
    fl_store *store;
    fl_period period;
    fl_onset_visitor visit;
    void *context;
    uint32_t *dense;
    size_t type_count;
} onset_walk;

static void visit_onset(const onset_walk *walk, uint64_t type, fl_time start, fl_place line) {
    if (type < walk->type_count && walk->dense[type] != FL_NONE && start >= walk->period.start &&
        start <= walk->period.end)
        walk->visit(walk->context, walk->dense[type], start, line);
}

static fl_status visit_those_of_no_job(const onset_walk *walk, fl_error *error) {
    fl_sql sql = fl_sql_prepare(walk->store, FL_PACKS_OF_PERIOD, error);
    fl_sql_bind_int(&sql, walk->period.start);
    fl_sql_bind_int(&sql, walk->period.end);
    fl_unpacked pack;
    while (fl_packs_next(&sql, FL_NONE, &pack))
        for (const fl_episode *one = pack.episodes; one < pack.episodes + pack.count; one++)
            visit_onset(walk, one->type, one->start, one->first);
    return fl_sql_finish(&sql);
}

static fl_status visit_those_of_jobs(const onset_walk *walk, fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        walk->store,
        "SELECT DISTINCT type, start_us, source, line FROM unpacked_episodes WHERE run IN " FL_RUNS_BETWEEN(
            "?1", "?2"),
        error);
    fl_sql_bind_int(&sql, walk->period.start);
    fl_sql_bind_int(&sql, walk->period.end);
    while (fl_sql_row(&sql)) {
        const uint64_t type = (uint64_t)fl_sql_int(&sql);
        const fl_time start = fl_sql_int(&sql);
        fl_place line = {.source = (uint32_t)fl_sql_int(&sql)};
        line.line = (uint64_t)fl_sql_int(&sql);
        visit_onset(walk, type, start, line);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_visit_onsets(fl_store *store, const fl_catalog *catalog, fl_period period,
                                fl_onset_visitor visit, void *context, fl_error *error) {
    onset_walk walk = {store, period, visit, context};
    fl_status status = map_types(store, catalog, &walk.dense, &walk.type_count, error);
    if (status == FL_OK)
        status = visit_those_of_no_job(&walk, error);
    if (status == FL_OK)
        status = visit_those_of_jobs(&walk, error);
    free(walk.dense);
    return status;
}

fl_status fl_store_dated_sources(fl_store *store, fl_period period, fl_arena *arena,
                                 fl_dated_source **sources, size_t *count, fl_error *error) {
    size_t capacity = 0;
    fl_sql sql = fl_sql_prepare(
        store, "SELECT id, path, format, start_us, end_us FROM sources WHERE end_us >= ? AND start_us <= ?",
        error);
    fl_sql_bind_int(&sql, period.start);
    fl_sql_bind_int(&sql, period.end);
    while (fl_sql_row(&sql) && fl_sql_need_memory(&sql, FL_RESERVE(*sources, capacity, *count + 1))) {
        fl_dated_source source = {.id = (uint32_t)fl_sql_int(&sql)};
        source.path = fl_sql_copy(&sql, arena);
        source.format = fl_sql_copy(&sql, arena);
        source.period.start = fl_sql_int(&sql);
        source.period.end = fl_sql_int(&sql);
        if (!fl_is_output_format(source.format))
            (*sources)[(*count)++] = source;
    }
    return fl_sql_finish(&sql);
}
