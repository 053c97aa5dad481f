/* The edges of the latest discovery run. */
#ifndef FL_STORE_EDGES_H
#define FL_STORE_EDGES_H

#include "core/edge.h"
#include "store/database.h"

/* Records a run, and replaces the last run's pairs by `graph`. Call it inside a transaction.
 * `parameters` is a JSON object. */
fl_status fl_store_save_edges(fl_store *store, const fl_run *run, const char *parameters,
                              const fl_catalog *catalog, const fl_graph *graph, fl_error *error);

/* The rest fail, naming `faultline discover`, when no run is stored. */
fl_status fl_store_load_run(fl_store *store, fl_run *run, fl_error *error);

/* All edges that some method found or the user asserted, accepted or not, with the ids of `catalog`. Free
 * graph->edges even after a failure. */
fl_status fl_store_load_edges(fl_store *store, const fl_catalog *catalog, fl_graph *graph, fl_error *error);

/* The same, and the other pairs of which the run has something to say. Their tier is 0. */
fl_status fl_store_load_pairs(fl_store *store, const fl_catalog *catalog, fl_graph *graph, fl_error *error);

#endif
