/* The table episode_packs, for the files of store/. Episodes about no job are in the order of slot, node,
 * type and start, and a pack is a stretch of that order within one slot. So an episode is in the last pack
 * whose key is not past its own:
 *
 *     slot 7: [n1 .. n40] [n40 .. n52] [n60 .. n99]      slot 8: [n2 .. n97]
 *
 * The episodes about a run of a job have packs of their own, which are replaced together. Nodes, types and
 * runs are the ids of their rows. */
#ifndef FL_STORE_PACKS_H
#define FL_STORE_PACKS_H

#include "store/codec/episode_pack.h"
#include "store/runs.h"
#include "store/sql.h"

#define FL_SELECT_PACKS                                                                                      \
    "SELECT id, first_node, size, earliest_us, unit_us, nodes, types, starts, lengths, counts, sources,"     \
    " lines, open_times, job_wide FROM episode_packs "
/* The packs about no job that may hold a start from ?1 to ?2. */
#define FL_PACKS_OF_PERIOD                                                                                   \
    FL_SELECT_PACKS "WHERE run = 0 AND slot BETWEEN ?1 >> 34 AND ?2 >> 34 ORDER BY slot"
/* Ends a query for the pack in which an episode belongs. */
#define FL_PACK_OF(slot, node, type, start)                                                                  \
    "WHERE run = 0 AND slot = " slot " AND (first_node, first_type, first_start_us) <= (" node ", " type     \
    ", " start ")"                                                                                           \
    " ORDER BY first_node DESC, first_type DESC, first_start_us DESC LIMIT 1"

/* The runs of jobs that may have an episode from one time to another. */
#define FL_RUNS_BETWEEN(from, to)                                                                            \
    "(SELECT id FROM job_runs WHERE first_us <= " to " AND last_us BETWEEN " from " AND " to                 \
    " + (SELECT max(last_us - first_us) FROM job_runs))"

/* Conditions on the view unpacked_episodes, whose first parts skip whole packs. The node has the name ?1. */
#define FL_STARTS_BETWEEN(from, to)                                                                          \
    "(run = 0 AND slot BETWEEN " from " >> 34 AND " to                                                       \
    " >> 34 OR run IN " FL_RUNS_BETWEEN(from, to) ") AND start_us BETWEEN " from " AND " to
#define FL_OF_NODE                                                                                           \
    "(SELECT id FROM nodes WHERE name = ?1) BETWEEN first_node AND last_node"                                \
    " AND node = (SELECT id FROM nodes WHERE name = ?1)"

typedef struct {
    int64_t id;
    size_t count;
    fl_episode episodes[FL_PACK_EPISODES];
} fl_unpacked;

/* Steps a query that starts with FL_SELECT_PACKS. Gives the episodes of `node`, or with FL_NONE all. */
bool fl_packs_next(fl_sql *sql, uint32_t node, fl_unpacked *unpacked);
/* The same without decoding. The columns last until the next step. */
bool fl_packs_next_packed(fl_sql *sql, int64_t *id, fl_episode_pack *pack);
fl_status fl_packs_damaged(const fl_store *store, fl_error *error);

/* Binds the slot, node, type and start. */
void fl_packs_bind_key(fl_sql *sql, const fl_episode *episode);
/* The query for the pack in which `episode` belongs, bound. It has no row before a slot's first pack. */
fl_sql fl_packs_find(fl_store *store, const fl_episode *episode, fl_error *error);
fl_status fl_packs_insert(fl_store *store, int64_t run, const fl_episode_pack *pack, fl_error *error);
/* Encodes and inserts episodes that are in the order of fl_run_compare. */
fl_status fl_packs_add(fl_store *store, int64_t run, const fl_runs *episodes, fl_error *error);
fl_status fl_packs_delete(fl_store *store, int64_t id, fl_error *error);
/* Stores an episode's pack again without it. */
fl_status fl_packs_take_out(fl_store *store, const fl_episode *episode, fl_error *error);

#endif
