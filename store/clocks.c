#include "store/clocks.h"

#include "core/history.h"
#include "store/packs.h"

#include <stdlib.h>

static fl_status read_formats(fl_store *store, fl_clock_sample *sample, fl_error *error) {
    int64_t highest = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT max(id) FROM sources", &highest, error));
    sample->source_limit = (size_t)highest + 1;
    if (!(sample->source_formats = fl_alloc(sample->source_limit, sizeof(uint32_t))))
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(store, "SELECT id, format FROM sources WHERE id > 0 ORDER BY format", error);
    while (fl_sql_row(&sql)) {
        const size_t source = (size_t)fl_sql_int(&sql);
        const uint32_t format = fl_names_add(&sample->formats, fl_sql_text(&sql));
        if (fl_sql_need_memory(&sql, format != FL_NONE) && source < sample->source_limit)
            sample->source_formats[source] = format;
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_sample_clocks(fl_store *store, fl_period period, size_t most, fl_clock_sample *sample,
                                 fl_error *error) {
    *sample = (fl_clock_sample){0};
    FL_TRY(read_formats(store, sample, error));
    if (sample->formats.count < 2)
        return FL_OK;
    size_t *counts = fl_alloc(sample->formats.count, sizeof *counts);
    if (!counts)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(
        store,
        "SELECT start_us, node, source FROM unpacked_episodes"
        " WHERE type IN (SELECT id FROM event_types WHERE severity != 'info')"
        " AND node NOT IN (SELECT id FROM nodes WHERE stand_in) AND " FL_STARTS_BETWEEN("?1", "?2"),
        error);
    fl_sql_bind_int(&sql, period.start);
    fl_sql_bind_int(&sql, period.end);
    while (fl_sql_row(&sql) && fl_sql_need_memory(&sql, FL_RESERVE(sample->marks, sample->mark_capacity,
                                                                   sample->mark_count + 1))) {
        fl_clock_mark mark = {fl_sql_int(&sql)};
        mark.node = (uint32_t)fl_sql_int(&sql);
        const size_t source = (size_t)fl_sql_int(&sql);
        mark.format = source < sample->source_limit ? sample->source_formats[source] : 0;
        if (counts[mark.format]++ < most)
            sample->marks[sample->mark_count++] = mark;
    }
    free(counts);
    return fl_sql_finish(&sql);
}

void fl_clock_sample_free(fl_clock_sample *sample) {
    fl_names_free(&sample->formats);
    free(sample->source_formats);
    free(sample->marks);
    *sample = (fl_clock_sample){0};
}

fl_status fl_store_save_clock_offsets(fl_store *store, const fl_clock_offsets *offsets, fl_error *error) {
    FL_TRY(fl_sql_script(store, "DELETE FROM clock_offsets", error));
    fl_sql sql = fl_sql_prepare(store, "INSERT INTO clock_offsets VALUES (?, ?, ?, ?)", error);
    for (const fl_clock_offset *one = offsets->items; one < offsets->items + offsets->count; one++) {
        fl_sql_bind_string(&sql, one->early);
        fl_sql_bind_string(&sql, one->late);
        fl_sql_bind_real(&sql, fl_seconds(one->offset));
        fl_sql_bind_int(&sql, (int64_t)one->occasions);
        fl_sql_run(&sql);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_load_clock_offsets(fl_store *store, fl_arena *arena, fl_clock_offsets *offsets,
                                      fl_error *error) {
    offsets->count = 0;
    fl_sql sql = fl_sql_prepare(
        store, "SELECT early, late, offset_s, occasions FROM clock_offsets ORDER BY occasions DESC, 1, 2",
        error);
    while (offsets->count < FL_MOST_CLOCK_OFFSETS && fl_sql_row(&sql)) {
        fl_clock_offset *one = &offsets->items[offsets->count++];
        one->early = fl_sql_copy(&sql, arena);
        one->late = fl_sql_copy(&sql, arena);
        one->offset = fl_time_from_seconds(fl_sql_real(&sql));
        one->occasions = (uint64_t)fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_false_starts(fl_store *store, fl_arena *arena, uint64_t *count, const char **job,
                                fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        store, "SELECT count(*), job, max(end_us - start_us) FROM job_runs WHERE end_us - start_us > ?",
        error);
    fl_sql_bind_int(&sql, FL_LONGEST_RUN);
    *count = fl_sql_row(&sql) ? (uint64_t)fl_sql_int(&sql) : 0;
    *job = *count > 0 ? fl_sql_copy(&sql, arena) : "";
    return fl_sql_finish(&sql);
}
