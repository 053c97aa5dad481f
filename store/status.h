/* Totals of a database. store/coverage.h has the detail by source. */
#ifndef FL_STORE_STATUS_H
#define FL_STORE_STATUS_H

#include "store/database.h"

#include <stdint.h>

typedef struct {
    uint64_t events, unmatched;
    uint64_t mined;        /* lines of mined types */
    uint64_t text_bytes;   /* of the original lines */
    uint64_t stored_bytes; /* of the database */
    uint64_t nodes, types; /* the types that have lines */
} fl_totals;

/* Quick at any size. */
fl_status fl_store_load_totals(fl_store *store, fl_totals *totals, fl_error *error);
/* Reads every episode's page. */
fl_status fl_store_count_episodes(fl_store *store, uint64_t *count, fl_error *error);

#endif
