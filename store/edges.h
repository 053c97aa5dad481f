/* The edges of the latest discovery run. */
#ifndef FL_STORE_EDGES_H
#define FL_STORE_EDGES_H

#include "core/edge.h"
#include "store/database.h"

/* All edges, accepted or not, with the ids of `catalog`. Fails, naming `faultline discover`, when no run
 * is stored. */
fl_status fl_store_load_edges(fl_store *store, const fl_catalog *catalog, fl_graph *graph, fl_error *error);

#endif
