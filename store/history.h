/* Reads episodes, and what gives them meaning, into memory. */
#ifndef FL_STORE_HISTORY_H
#define FL_STORE_HISTORY_H

#include "core/history.h"
#include "store/database.h"

/* Every type, with ids in the byte order of the names. */
fl_status fl_store_load_catalog(fl_store *store, fl_catalog *catalog, fl_error *error);

/* Of all sources. */
fl_status fl_store_count_lines(fl_store *store, uint64_t *count, fl_error *error);

/* All types and nodes, the episodes that start in `period`, and the jobs and gaps that touch it. The cost
 * follows what the period holds, not the length of the archive. Free the history even after a failure. */
fl_status fl_store_load_history(fl_store *store, fl_period period, fl_history *history, fl_error *error);

/* The same, and the episodes of five hours or more that started earlier and last into the period. */
fl_status fl_store_load_window(fl_store *store, fl_period period, fl_history *history, fl_error *error);

#endif
