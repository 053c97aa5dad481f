/* The virtual table `events`. Conditions on time, node and type skip the blocks that cannot match, and text
 * is decoded only for a query that reads it. */
#ifndef FL_STORE_EVENT_TABLE_H
#define FL_STORE_EVENT_TABLE_H

#include "store/database.h"

fl_status fl_event_table_register(fl_store *store, fl_error *error);

#endif
