#include "store/reading/event_table.h"

#include "store/codec/streams.h"
#include "store/reading/table_plan.h"
#include "store/reading/tally.h"

#include <stdlib.h>

enum {
    LINE_BITS = 40 /* of a row id */
};

typedef struct {
    sqlite3_vtab base;
    fl_store *store;
} event_table;

typedef struct {
    sqlite3_vtab_cursor base;
    fl_event_cursor lines;
    fl_table_scan scan;
    fl_name_tally tally; /* in place of `lines`, if the scan is grouped */
    bool found;
} table_cursor;

static int connect_table(sqlite3 *db, void *store, int count, const char *const *words, sqlite3_vtab **table,
                         char **message) {
    (void)count, (void)words, (void)message;
    const int result = sqlite3_declare_vtab(db, fl_event_table_declaration);
    if (result != SQLITE_OK)
        return result;
    event_table *made = fl_alloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    made->store = store;
    *table = &made->base;
    return SQLITE_OK;
}

/* SQLite calls this before it closes, which it would refuse to do while statements are left. */
static int disconnect_table(sqlite3_vtab *table) {
    fl_sql_empty_cache(((event_table *)table)->store);
    free(table);
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    table_cursor *opened = fl_alloc(1, sizeof *opened);
    if (!opened)
        return SQLITE_NOMEM;
    opened->lines.store = ((event_table *)table)->store;
    *cursor = &opened->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    table_cursor *cursor = (table_cursor *)base;
    fl_event_cursor_free(&cursor->lines);
    fl_arena_free(&cursor->scan.names);
    fl_name_tally_free(&cursor->tally);
    free(cursor);
    return SQLITE_OK;
}

static int result_of(sqlite3_vtab_cursor *cursor, fl_status status, fl_error *error) {
    if (status == FL_OK || status == FL_ERR_MEMORY)
        return status == FL_OK ? SQLITE_OK : SQLITE_NOMEM;
    sqlite3_free(cursor->pVtab->zErrMsg);
    /* The statement's failure names the database again. */
    const char *path = ((event_table *)cursor->pVtab)->store->path;
    const size_t named = fl_text_starts_with(fl_text_of(error->message), path) ? strlen(path) + 2 : 0;
    cursor->pVtab->zErrMsg = sqlite3_mprintf("%s", error->message + FL_MIN(named, strlen(error->message)));
    return SQLITE_ERROR;
}

static int next_row(sqlite3_vtab_cursor *base) {
    table_cursor *cursor = (table_cursor *)base;
    if (cursor->scan.grouped) {
        if (cursor->scan.in_bulk)
            cursor->tally.row = cursor->tally.end_row;
        cursor->found = fl_name_tally_next(&cursor->tally);
        return SQLITE_OK;
    }
    fl_error error;
    return result_of(base, fl_event_cursor_next(&cursor->lines, &cursor->found, &error), &error);
}

static int start_scan(sqlite3_vtab_cursor *base, int columns, const char *plan, int count,
                      sqlite3_value **values) {
    table_cursor *cursor = (table_cursor *)base;
    const fl_table_scan *scan = &cursor->scan;
    fl_error error;
    fl_status status = fl_table_scan_make(&cursor->scan, (unsigned)columns, plan, values, count, &error);
    if (status == FL_OK)
        status = fl_event_cursor_start(&cursor->lines, &scan->filter, scan->needs, &error);
    if (status == FL_OK && scan->grouped)
        status = fl_name_tally_make(&cursor->tally, &cursor->lines, scan->needs.fields, &error);
    return status == FL_OK ? next_row(base) : result_of(base, status, &error);
}

static int at_end(sqlite3_vtab_cursor *base) {
    return !((table_cursor *)base)->found;
}

static void give_text(sqlite3_context *out, fl_text text) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is defined so
    sqlite3_result_text64(out, text.length ? text.data : "", text.length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static void give_name(sqlite3_context *out, const char *name) {
    if (name && name[0])
        give_text(out, fl_text_of(name));
}

static int give_line_text(table_cursor *cursor, sqlite3_context *out, const fl_text *text) {
    fl_error error;
    const int result = result_of(&cursor->base, fl_event_cursor_text(&cursor->lines, &error), &error);
    if (result == SQLITE_OK)
        give_text(out, *text);
    return result;
}

/* SQLite scans once for each side of an OR, and drops the ids that it has seen. So a row that stands for all
 * the lines of a name has the same id in every scan. */
static int64_t row_id(const table_cursor *cursor) {
    if (cursor->scan.in_bulk)
        return (int64_t)fl_hash(cursor->tally.name, 0);
    const fl_place place = cursor->lines.event.place;
    return (int64_t)(cursor->scan.grouped ? cursor->tally.row
                                          : (uint64_t)place.source << LINE_BITS | place.line);
}

__attribute__((noinline)) static int give_of_line(table_cursor *cursor, sqlite3_context *out, int column) {
    const fl_event *event = &cursor->lines.event;
    switch (column) {
    case FL_EVENT_MESSAGE:
        return give_line_text(cursor, out, &event->message);
    case FL_EVENT_BODY:
        return give_line_text(cursor, out, &event->body);
    case FL_EVENT_RAW:
        return give_line_text(cursor, out, &event->raw);
    case FL_EVENT_TIME:
        if (event->time != FL_NO_TIME)
            sqlite3_result_double(out, fl_seconds(event->time));
        return SQLITE_OK;
    default:
        break;
    }
    const char *const names[FL_EVENT_COLUMNS] = {
        [FL_EVENT_NODE] = event->node, [FL_EVENT_TYPE] = event->type, [FL_EVENT_SOURCE] = event->path,
        [FL_EVENT_HOST] = event->host, [FL_EVENT_KIND] = event->kind, [FL_EVENT_PROBLEM] = event->problem,
        [FL_EVENT_JOB] = event->job};
    give_name(out, names[column]);
    if (column == FL_EVENT_LINE)
        sqlite3_result_int64(out, (int64_t)event->place.line);
    if (column == FL_EVENT_REPEATS || column == FL_EVENT_SOURCE_ID)
        sqlite3_result_int64(out, column == FL_EVENT_REPEATS ? event->repeats : event->place.source);
    if (column >= FL_EVENT_ROW_ID)
        sqlite3_result_int64(out, row_id(cursor));
    return SQLITE_OK;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *out, int column) {
    table_cursor *cursor = (table_cursor *)base;
    const fl_name_tally *tally = &cursor->tally;
    if (column == FL_EVENT_LINES)
        sqlite3_result_int64(out, cursor->scan.in_bulk ? (int64_t)(tally->end_row - tally->row + 1) : 1);
    else if (!cursor->scan.grouped)
        return give_of_line(cursor, out, column);
    else if (tally->name.length > 0)
        give_text(out, tally->name);
    return SQLITE_OK;
}

static int give_row_id(sqlite3_vtab_cursor *base, sqlite3_int64 *id) {
    *id = row_id((table_cursor *)base);
    return SQLITE_OK;
}

fl_status fl_event_table_register(fl_store *store, void (*release)(void *store), fl_error *error) {
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = fl_table_plan_choose,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start_scan,
                                          .xNext = next_row,
                                          .xEof = at_end,
                                          .xColumn = give_column,
                                          .xRowid = give_row_id};
    /* An old SQLite, such as 3.26, refuses to replace a module. */
    if (store->has_event_table)
        return FL_OK;
    store->has_event_table = true;
    const int result = sqlite3_create_module_v2(store->db, "events", &module, store, release);
    return result == SQLITE_OK ? FL_OK : FL_FAIL(error, FL_ERR_DATABASE, "%s", sqlite3_errstr(result));
}
