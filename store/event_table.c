#include "store/event_table.h"

#include "store/event_cursor.h"
#include "store/sql.h"

#include <stdlib.h>

enum {
    COLUMN_TIME,
    COLUMN_NODE,
    COLUMN_TYPE,
    COLUMN_MESSAGE,
    COLUMN_SOURCE,
    COLUMN_LINE,
    COLUMN_HOST,
    COLUMN_KIND,
    COLUMN_REPEATS,
    COLUMN_PROBLEM,
    COLUMN_SOURCE_ID,
    COLUMN_BODY,
    COLUMN_RAW,
};

static const char declaration[] = "CREATE TABLE x (time REAL, node TEXT, type TEXT, message TEXT, source "
                                  "TEXT, line INTEGER, host TEXT HIDDEN,"
                                  " kind TEXT HIDDEN, repeats INTEGER HIDDEN, problem TEXT HIDDEN, source_id "
                                  "INTEGER HIDDEN, body TEXT HIDDEN,"
                                  " raw TEXT HIDDEN)";

/* A plan is a string with one of these for each argument. */
enum {
    PLAN_FROM = 'f',
    PLAN_TO = 't',
    PLAN_AT = 'a',
    PLAN_NODE = 'n',
    PLAN_TYPE = 'y',
    PLAN_SOURCE = 's',
    PLAN_LINE = 'l',
    LONGEST_PLAN = 16,
    LINE_BITS = 40
};

typedef struct {
    sqlite3_vtab base;
    fl_store *store;
} event_table;

typedef struct {
    sqlite3_vtab_cursor base;
    fl_event_cursor lines;
    fl_arena names; /* the filter's */
    bool found;
} table_cursor;

static int connect_table(sqlite3 *db, void *store, int count, const char *const *words, sqlite3_vtab **table,
                         char **message) {
    (void)count, (void)words, (void)message;
    const int result = sqlite3_declare_vtab(db, declaration);
    if (result != SQLITE_OK)
        return result;
    event_table *made = fl_alloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    made->store = store;
    *table = &made->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

/* 0 for a condition that cannot narrow the scan. */
static char plan_step(sqlite3_index_info *info, int index) {
    const int column = info->aConstraint[index].iColumn, test = info->aConstraint[index].op;
    if (!info->aConstraint[index].usable)
        return 0;
    if (column == COLUMN_TIME && (test == SQLITE_INDEX_CONSTRAINT_GE || test == SQLITE_INDEX_CONSTRAINT_GT))
        return PLAN_FROM;
    if (column == COLUMN_TIME && (test == SQLITE_INDEX_CONSTRAINT_LE || test == SQLITE_INDEX_CONSTRAINT_LT))
        return PLAN_TO;
    if (test != SQLITE_INDEX_CONSTRAINT_EQ ||
        sqlite3_stricmp(sqlite3_vtab_collation(info, index), "BINARY") != 0)
        return 0;
    static const char steps[COLUMN_RAW + 1] = {[COLUMN_TIME] = PLAN_AT,
                                               [COLUMN_NODE] = PLAN_NODE,
                                               [COLUMN_TYPE] = PLAN_TYPE,
                                               [COLUMN_SOURCE_ID] = PLAN_SOURCE,
                                               [COLUMN_LINE] = PLAN_LINE};
    return column >= 0 ? steps[column] : 0;
}

/* SQLite checks every condition again, so a plan need only never leave out a match. */
static int choose_plan(sqlite3_vtab *table, sqlite3_index_info *info) {
    (void)table;
    char plan[LONGEST_PLAN + 1] = "";
    int used = 0;
    info->estimatedRows = 1000000000;
    for (int i = 0; i < info->nConstraint && used < LONGEST_PLAN; i++) {
        plan[used] = plan_step(info, i);
        if (plan[used] == 0)
            continue;
        info->estimatedRows = info->estimatedRows / 20 + 1;
        info->aConstraintUsage[i].argvIndex = ++used;
    }
    /* Even a narrow scan decodes whole blocks, so one pass usually beats a scan for each row of a join. */
    info->estimatedCost = 1e7 + (double)info->estimatedRows;
    info->idxStr = sqlite3_mprintf("%s", plan);
    info->needToFreeIdxStr = 1;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    table_cursor *opened = fl_alloc(1, sizeof *opened);
    if (!opened)
        return SQLITE_NOMEM;
    opened->lines.reader.store = ((event_table *)table)->store;
    *cursor = &opened->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    table_cursor *cursor = (table_cursor *)base;
    fl_event_cursor_free(&cursor->lines);
    fl_arena_free(&cursor->names);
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
    fl_error error;
    return result_of(base, fl_event_cursor_next(&cursor->lines, &cursor->found, &error), &error);
}

static void narrow_by_number(fl_event_filter *filter, char step, sqlite3_value *value) {
    const int kind = sqlite3_value_numeric_type(value);
    if (kind != SQLITE_INTEGER && kind != SQLITE_FLOAT)
        return;
    if (step == PLAN_SOURCE)
        filter->source = (uint32_t)sqlite3_value_int64(value);
    if (step == PLAN_LINE)
        filter->line = (uint64_t)FL_MAX(sqlite3_value_int64(value), 0);
    /* A millisecond's margin covers the rounding of seconds. */
    const double limit = fl_seconds(FL_TIME_MAX) / 2, seconds = sqlite3_value_double(value);
    const fl_time time = fl_time_from_seconds(FL_MAX(FL_MIN(seconds, limit), -limit)), margin = 1000;
    if (step == PLAN_FROM || step == PLAN_AT)
        filter->period.start = FL_MAX(filter->period.start, time - margin);
    if (step == PLAN_TO || step == PLAN_AT)
        filter->period.end = FL_MIN(filter->period.end, time + margin);
}

static int start_scan(sqlite3_vtab_cursor *base, int number, const char *plan, int count,
                      sqlite3_value **values) {
    (void)number;
    table_cursor *cursor = (table_cursor *)base;
    fl_event_filter filter = {FL_ALL_TIME};
    fl_arena_free(&cursor->names);
    for (int i = 0; i < count; i++) {
        if (plan[i] != PLAN_NODE && plan[i] != PLAN_TYPE) {
            narrow_by_number(&filter, plan[i], values[i]);
            continue;
        }
        const char *text = (const char *)sqlite3_value_text(values[i]);
        const char *name = fl_arena_string(&cursor->names, text ? text : "");
        if (!name)
            return SQLITE_NOMEM;
        *(plan[i] == PLAN_NODE ? &filter.node : &filter.type) = name;
    }
    fl_error error;
    const int result = result_of(base, fl_event_cursor_start(&cursor->lines, &filter, &error), &error);
    return result == SQLITE_OK ? next_row(base) : result;
}

static int at_end(sqlite3_vtab_cursor *base) {
    return !((table_cursor *)base)->found;
}

static void give_text(sqlite3_context *out, fl_text text) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is defined so
    sqlite3_result_text64(out, text.length ? text.data : "", text.length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *out, int column) {
    fl_event_cursor *lines = &((table_cursor *)base)->lines;
    const fl_event *event = &lines->event;
    const char *const names[COLUMN_RAW + 1] = {
        [COLUMN_NODE] = event->node, [COLUMN_TYPE] = event->type, [COLUMN_SOURCE] = event->path,
        [COLUMN_HOST] = event->host, [COLUMN_KIND] = event->kind, [COLUMN_PROBLEM] = event->problem};
    if (names[column] && names[column][0])
        give_text(out, fl_text_of(names[column]));
    if (column == COLUMN_TIME && event->time != FL_NO_TIME)
        sqlite3_result_double(out, fl_seconds(event->time));
    if (column == COLUMN_LINE)
        sqlite3_result_int64(out, (int64_t)event->place.line);
    if (column == COLUMN_REPEATS || column == COLUMN_SOURCE_ID)
        sqlite3_result_int64(out, column == COLUMN_REPEATS ? event->repeats : event->place.source);
    if (column != COLUMN_MESSAGE && column != COLUMN_BODY && column != COLUMN_RAW)
        return SQLITE_OK;
    fl_error error;
    const int result = result_of(base, fl_event_cursor_text(lines, &error), &error);
    if (result == SQLITE_OK)
        give_text(out, column == COLUMN_RAW    ? event->raw
                       : column == COLUMN_BODY ? event->body
                                               : event->message);
    return result;
}

static int give_row_id(sqlite3_vtab_cursor *base, sqlite3_int64 *id) {
    const fl_place place = ((table_cursor *)base)->lines.event.place;
    *id = (int64_t)((uint64_t)place.source << LINE_BITS | place.line);
    return SQLITE_OK;
}

fl_status fl_event_table_register(fl_store *store, fl_error *error) {
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = choose_plan,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start_scan,
                                          .xNext = next_row,
                                          .xEof = at_end,
                                          .xColumn = give_column,
                                          .xRowid = give_row_id};
    return sqlite3_create_module(store->db, "events", &module, store) == SQLITE_OK
               ? FL_OK
               : fl_sql_failure(store, error);
}
