/* A history while it is loaded, for the files of store/ that share the work. */
#ifndef FL_STORE_HISTORY_PARTS_H
#define FL_STORE_HISTORY_PARTS_H

#include "store/history.h"
#include "store/sql.h"

/* From the ids of a table's rows to the dense ids in memory. */
typedef struct {
    uint32_t *dense; /* the dense id + 1; 0 for no such row */
    size_t size;
} fl_id_map;

typedef struct {
    fl_store *store;
    fl_period period;
    fl_history *history;
    bool with_ongoing;
    fl_id_map nodes, types;
    size_t episode_capacity;
} fl_history_load;

static inline fl_status fl_history_damaged(const fl_store *store, fl_error *error) {
    return FL_FAIL(error, FL_ERR_DATABASE, "%s: damaged: a row refers to a node or type that is not there",
                   store->path);
}

static inline uint32_t fl_id_map_get(const fl_id_map *map, int64_t row) {
    return (uint64_t)row < map->size ? map->dense[row] - 1 : FL_NONE;
}

/* Makes a stored episode one of the history. */
static inline fl_status fl_history_map_ids(const fl_history_load *load, fl_episode *episode,
                                           fl_error *error) {
    episode->node = fl_id_map_get(&load->nodes, episode->node);
    episode->type = fl_id_map_get(&load->types, episode->type);
    episode->stayed_open = 0;
    return episode->node == FL_NONE || episode->type == FL_NONE ? fl_history_damaged(load->store, error)
                                                                : FL_OK;
}

/* Loads the runs that touch the period, and merges their episodes with those that are loaded. */
fl_status fl_history_load_jobs(fl_history_load *load, fl_error *error);

#endif
