/* Adds lines to a database that this process has claimed. A transaction opens with the first change. Each
 * commit holds whole blocks with their episodes and jobs, so whatever ends the process, a rerun goes on from
 * there. One thread at a time may use a writer. */
#ifndef FL_STORE_WRITER_H
#define FL_STORE_WRITER_H

#include "store/overlap.h"
#include "store/packing.h"

enum {
    FL_MOST_NODES = 1000000,
    FL_MOST_TYPES = 50000
};

typedef struct fl_writer fl_writer;

/* The names of a node's blade, chassis and cabinet; empty where unknown. */
typedef struct {
    fl_text blade, chassis, cabinet;
} fl_node_groups;

/* What the writer must be told about names. */
typedef struct {
    fl_node_groups (*locate)(void *context, fl_text node);
    /* Adds the nodes of a job's hostlist; none if it is malformed. */
    fl_status (*expand)(void *context, fl_text hostlist, fl_names *nodes, fl_error *error);
    bool (*is_alias)(void *context, fl_text name);
    void *context;
} fl_naming;

/* A log that is being read. */
typedef struct {
    fl_log_signature signature;
    const char *format, *default_host;
    fl_overlap stored; /* the writer keeps this up to date */
} fl_source;

fl_status fl_writer_open(fl_store *store, const fl_naming *naming, fl_packing_options packing,
                         fl_writer **writer, fl_error *error);
/* Commits if `status` is FL_OK, and rolls back otherwise. Gives the status of the whole. */
fl_status fl_writer_close(fl_writer *writer, fl_status status, fl_error *error);
fl_status fl_writer_begin(fl_writer *writer, fl_error *error);
fl_status fl_writer_commit(fl_writer *writer, fl_error *error);

fl_status fl_writer_save_types(fl_writer *writer, const fl_catalog *catalog, fl_error *error);
/* Every type of the database, those just saved too. Adding a batch may change it. */
const fl_catalog *fl_writer_catalog(const fl_writer *writer);
const fl_names *fl_writer_nodes(const fl_writer *writer);
/* Drops the links, and leaves each node with the groups that its name gives. */
fl_status fl_writer_forget_topology(fl_writer *writer, fl_error *error);
/* Adds the node if need be, and replaces its groups. */
fl_status fl_writer_place(fl_writer *writer, fl_text node, const fl_node_groups *groups, fl_error *error);
fl_status fl_writer_link(fl_writer *writer, fl_text node, fl_text neighbor, fl_error *error);

/* Looks up the nodes of the batch, which spares the writer that work. Any thread may call this one at any
 * time. */
fl_status fl_writer_find_nodes(fl_writer *writer, fl_batch *batch, fl_error *error);
/* Adds a summarized batch after the source's stored lines. FL_ERR_INPUT means that it is past a limit and
 * was left out; the writer is then still good. */
fl_status fl_writer_append(fl_writer *writer, fl_source *source, const fl_batch *batch, fl_error *error);
/* Records how reading ended. `problem` is "" after a whole read. NULL keeps the assumptions. */
fl_status fl_writer_describe(fl_writer *writer, const fl_source *source, const char *assumptions,
                             const char *problem, fl_error *error);

/* To read a stored source afresh: begin, append all of it, and end, with no commit in between. Until the end,
 * a stream can still replay the old blocks. */
fl_status fl_writer_begin_rereading(fl_writer *writer, fl_source *source, fl_error *error);
fl_status fl_writer_end_rereading(fl_writer *writer, const fl_source *source, fl_error *error);

/* To type all lines afresh: forget every episode, replace each block's fields, and finish. */
fl_status fl_writer_forget_episodes(fl_writer *writer, fl_error *error);
fl_status fl_writer_retype(fl_writer *writer, const fl_block_ref *ref, const fl_batch *batch,
                           fl_error *error);
fl_status fl_writer_finish_retyping(fl_writer *writer, fl_error *error);
/* The last step before closing. Drops the types that have no lines and are not in `catalog`, and the nodes
 * that are aliases now. If any went, so do the results of discovery, which may name them. */
fl_status fl_writer_drop_unused(fl_writer *writer, const fl_catalog *catalog, bool *results_dropped,
                                fl_error *error);

#endif
