/* The user's own SQL, which can read but not write, attach or load. It sees every stored line in the virtual
 * table `events`. */
#ifndef FL_STORE_QUERY_H
#define FL_STORE_QUERY_H

#include "core/cell.h"
#include "store/database.h"

typedef struct fl_query fl_query;

/* The store must be open for reading, and serves nothing else afterwards. Close the query even after a
 * failure. */
fl_status fl_query_open(fl_store *store, const char *text, fl_query **query, fl_error *error);
const char *const *fl_query_columns(const fl_query *query, size_t *count);
/* *cells is NULL after the last row, and otherwise valid until the next. */
fl_status fl_query_next(fl_query *query, const fl_cell **cells, fl_error *error);
void fl_query_close(fl_query *query);

#endif
