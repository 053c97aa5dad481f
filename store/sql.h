/* Statements, for the files of store/ alone. Failure is sticky: bind and step freely, then finish.
 *
 *     fl_sql sql = fl_sql_prepare(store, "SELECT name FROM nodes WHERE id > ?", error);
 *     fl_sql_bind_int(&sql, 7);
 *     while (fl_sql_row(&sql))
 *         use(fl_sql_text(&sql));
 *     return fl_sql_finish(&sql);
 *
 * Parameters are bound, and columns read, from left to right: one call to a statement. */
#ifndef FL_STORE_SQL_H
#define FL_STORE_SQL_H

#include "core/calendar.h"
#include "core/memory.h"
#include "core/text.h"
#include "store/database.h"
#include "store/period.h"

#include <jansson.h>
#include <sqlite3.h>

enum {
    FL_CACHED_STATEMENTS = 64
};

typedef struct {
    const char *query;
    sqlite3_stmt *statement;
    bool in_use;
} fl_cached_statement;

/* fl_store_log_period's last answer, and the counts of lines that it holds for. */
typedef struct {
    uint64_t events, unmatched;
    fl_log_period logs;
} fl_known_period;

struct fl_store {
    sqlite3 *db;
    char *path;
    bool writable;
    int claim;                      /* the descriptor that holds fl_store_claim's lock, or -1 */
    struct fl_page_sums *page_sums; /* NULL unless it writes to a file */
    struct fl_quoted_blocks *quoted;
    bool has_event_table;
    size_t reading_threads;
    fl_known_period known_period;
    fl_cached_statement cache[FL_CACHED_STATEMENTS];
};

typedef struct {
    fl_store *store;
    sqlite3_stmt *statement;
    int parameter, column; /* how many have been bound, and read */
    fl_status status;
    fl_error *error;
    fl_cached_statement *cached; /* NULL for a statement that ends when it is finished */
} fl_sql;

/* Describes the connection's last failure. */
fl_status fl_sql_failure(const fl_store *store, fl_error *error);
/* Runs statements that have no parameters. */
fl_status fl_sql_script(fl_store *store, const char *script, fl_error *error);
/* The first column of a query's first row; 0 when there is none. */
fl_status fl_sql_scalar(fl_store *store, const char *query, int64_t *value, fl_error *error);

/* Reads between these two see one state of the database, inside a transaction or not. */
fl_status fl_sql_hold(fl_store *store, fl_error *error);
fl_status fl_sql_release(fl_store *store, fl_status status, fl_error *error);

fl_sql fl_sql_prepare(fl_store *store, const char *query, fl_error *error);
/* The same for a string literal that is run again and again: it is compiled once for each store. */
fl_sql fl_sql_cached(fl_store *store, const char *literal, fl_error *error);
void fl_sql_empty_cache(fl_store *store);
/* Steps. When no row is left, gives false and makes the statement ready to be bound again. */
bool fl_sql_row(fl_sql *sql);
/* Steps to the end. */
fl_status fl_sql_run(fl_sql *sql);
/* Marks the statement as failed unless `allocated`, which it returns. */
bool fl_sql_need_memory(fl_sql *sql, bool allocated);
fl_status fl_sql_finish(fl_sql *sql);

/* NAN, FL_NO_TIME and a NULL string are SQL's NULL, in both directions. Texts are copied; blobs are not. */
void fl_sql_bind_int(fl_sql *sql, int64_t value);
void fl_sql_bind_real(fl_sql *sql, double value);
void fl_sql_bind_time(fl_sql *sql, fl_time value);
void fl_sql_bind_string(fl_sql *sql, const char *value);
void fl_sql_bind_text(fl_sql *sql, fl_text value);
/* A string from outside, such as a path, mended to the valid UTF-8 that other readers expect. */
void fl_sql_bind_foreign(fl_sql *sql, const char *value);
void fl_sql_bind_blob(fl_sql *sql, const void *bytes, size_t length);
/* Takes over `value`. NULL stands for a lack of memory. */
void fl_sql_bind_json(fl_sql *sql, json_t *value);

int64_t fl_sql_int(fl_sql *sql);
double fl_sql_real(fl_sql *sql);
fl_time fl_sql_time(fl_sql *sql);
/* NUL-terminated, empty for NULL, and valid until the next step. */
fl_text fl_sql_text(fl_sql *sql);
fl_text fl_sql_blob(fl_sql *sql);
/* A copy in `arena`; "" for NULL, or when the statement fails for lack of memory. */
const char *fl_sql_copy(fl_sql *sql, fl_arena *arena);

#endif
