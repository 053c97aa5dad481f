#include "store/archive.h"

#include "store/history.h"
#include "store/packs.h"
#include "store/reading/devices.h"

#include <stdlib.h>

static fl_status load(void *context, fl_period period, fl_history *history, fl_error *error) {
    const fl_stored_archive *stored = context;
    const fl_period within = {FL_MAX(period.start, stored->period.start),
                              FL_MIN(period.end, stored->period.end)};
    return fl_store_load_history(stored->store, within, history, error);
}

static fl_status read_devices(void *context, const fl_history *history, fl_device *devices, fl_error *error) {
    return fl_store_read_devices(((const fl_stored_archive *)context)->store, history, devices, error);
}

#define STRETCHES(slot, rows)                                                                                \
    "SELECT " slot " AS slot, min(start_us) AS earliest, max(start_us) AS latest, count(*) AS episodes"      \
    " FROM " rows " AND start_us BETWEEN ?1 AND ?2 GROUP BY 1"
#define OF_NO_JOB STRETCHES("slot", "unpacked_episodes WHERE run = 0 AND slot BETWEEN ?1 >> 34 AND ?2 >> 34")
#define OF_JOBS STRETCHES("start_us >> 34", "unpacked_episodes WHERE run IN " FL_RUNS_BETWEEN("?1", "?2"))

/* Each kind is grouped by itself, so that the more numerous needs no sorting. */
static fl_status count_episodes(fl_stored_archive *stored, fl_error *error) {
    fl_sql sql = fl_sql_prepare(stored->store,
                                "SELECT min(earliest), max(latest), sum(episodes)"
                                " FROM (" OF_NO_JOB " UNION ALL " OF_JOBS ") GROUP BY slot ORDER BY slot",
                                error);
    fl_sql_bind_int(&sql, stored->period.start);
    fl_sql_bind_int(&sql, stored->period.end);
    size_t count = 0, capacity = 0;
    while (fl_sql_row(&sql) && fl_sql_need_memory(&sql, FL_RESERVE(stored->stretches, capacity, count + 1))) {
        fl_stretch *stretch = &stored->stretches[count++];
        stretch->period.start = fl_sql_int(&sql);
        stretch->period.end = fl_sql_int(&sql);
        stretch->episodes = (uint64_t)fl_sql_int(&sql);
    }
    stored->archive = (fl_archive){&stored->names, stored->stretches, count, load, stored, read_devices};
    return fl_sql_finish(&sql);
}

fl_status fl_stored_archive_open(fl_store *store, fl_period period, fl_stored_archive *stored,
                                 fl_error *error) {
    *stored = (fl_stored_archive){.period = period};
    FL_TRY(fl_sql_hold(store, error));
    stored->store = store;
    FL_TRY(fl_store_load_history(store, (fl_period){FL_TIME_MIN, FL_TIME_MIN}, &stored->names, error));
    return count_episodes(stored, error);
}

fl_status fl_stored_archive_release(fl_stored_archive *stored, fl_status status, fl_error *error) {
    fl_store *store = stored->store;
    stored->store = NULL;
    return store ? fl_sql_release(store, status, error) : status;
}

void fl_stored_archive_free(fl_stored_archive *stored) {
    fl_history_free(&stored->names);
    free(stored->stretches);
    *stored = (fl_stored_archive){0};
}
