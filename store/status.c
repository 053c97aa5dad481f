#include "store/status.h"

#include "store/sql.h"

fl_status fl_store_load_totals(fl_store *store, fl_totals *totals, fl_error *error) {
    uint64_t *const fields[] = {&totals->events,     &totals->unmatched,    &totals->mined,
                                &totals->text_bytes, &totals->stored_bytes, &totals->nodes,
                                &totals->types};
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT sum(events), sum(unmatched), (SELECT sum(lines) FROM event_types "
                                "WHERE origin = 'mined'), sum(bytes),"
                                " (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size), "
                                "(SELECT count(*) FROM nodes),"
                                " (SELECT count(*) FROM event_types WHERE lines > 0) FROM sources",
                                error);
    const bool found = fl_sql_row(&sql);
    for (size_t i = 0; i < FL_COUNT_OF(fields); i++)
        *fields[i] = found ? (uint64_t)fl_sql_int(&sql) : 0;
    return fl_sql_finish(&sql);
}

fl_status fl_store_count_episodes(fl_store *store, uint64_t *count, fl_error *error) {
    int64_t rows = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT sum(size) FROM episode_packs", &rows, error));
    *count = (uint64_t)rows;
    return FL_OK;
}
