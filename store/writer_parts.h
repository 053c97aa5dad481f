/* The inside of a writer, for the files of store/ that make it up. */
#ifndef FL_STORE_WRITER_PARTS_H
#define FL_STORE_WRITER_PARTS_H

#include "store/sql.h"
#include "store/writer.h"
#include "store/written.h"

#include <pthread.h>

#define FL_NO_PERIOD ((fl_period){FL_TIME_MAX, FL_TIME_MIN})

/* The ids of a table's rows, by dense id. */
typedef struct {
    uint32_t *ids;
    size_t capacity;
} fl_row_ids;

struct fl_writer {
    fl_store *store;
    fl_naming naming;
    bool in_transaction;

    pthread_rwlock_t node_lock; /* is held to add to `nodes`, and by other threads to read them */
    fl_names nodes;
    fl_catalog catalog;
    fl_row_ids node_rows, type_rows;
    fl_time *gaps; /* by the row id of a type */
    size_t gap_capacity;
    fl_type_tally *tallies; /* likewise: what the commit must add. Lines that were taken back wrap around. */
    size_t tally_count, tally_capacity;
    fl_row_ids batch_nodes, batch_types; /* by the ids of the batch in hand */

    /* Most runs lie outside both of these, and so can touch no stored episode. */
    fl_period inherited; /* of the episodes that the database had */
    fl_written written;  /* since */

    fl_episode_packer packer;
    fl_runs pending;       /* with row ids; joined with the stored episodes before the commit */
    fl_runs doubted;       /* likewise; the episodes that these touch are made again before the commit */
    fl_names touched_jobs; /* whose runs must be derived again before the commit */
};

/* blocks.c: the first nine columns of a row, in the order of the struct. */
fl_block_ref fl_block_ref_read(fl_sql *sql);

/* writer.c: all of a batch's effects but those on episodes. */
fl_status fl_writer_replace_fields(fl_writer *writer, const fl_block_ref *ref, const fl_batch *batch,
                                   fl_error *error);

/* retraction.c. To change a block's fields: retract it into `batch`, change and encode them, and restate it.
 */
fl_status fl_writer_retract(fl_writer *writer, const fl_block_ref *ref, fl_block_reader *reader,
                            fl_batch *batch, fl_error *error);
fl_status fl_writer_restate(fl_writer *writer, const fl_block_ref *ref, fl_batch *batch, fl_error *error);
/* The half-written line that a source ended with gives way to the whole one. */
fl_status fl_writer_retract_unfinished(fl_writer *writer, fl_source *source, fl_error *error);

/* mending.c. Loading summarizes and resolves too. */
fl_status fl_writer_load_batch(fl_writer *writer, const fl_block_ref *ref, fl_block_reader *reader,
                               fl_batch *batch, fl_error *error);
fl_status fl_episodes_doubt(fl_writer *writer, const fl_batch *batch, fl_error *error);
fl_status fl_episodes_mend(fl_writer *writer, fl_error *error);

/* registry.c: nodes and types. Both functions add what is new. */
fl_status fl_registry_load(fl_writer *writer, fl_error *error);
fl_status fl_registry_node(fl_writer *writer, fl_text name, uint32_t *row, fl_error *error);
fl_status fl_registry_mark_stand_in(fl_writer *writer, fl_text name, fl_error *error);
/* Fills batch_nodes and batch_types. Past a limit it adds nothing. */
fl_status fl_registry_resolve(fl_writer *writer, const fl_batch *batch, fl_error *error);

/* Adds the lines of a resolved batch to those of their types, or takes them off. */
fl_status fl_registry_count(fl_writer *writer, const fl_batch *batch, bool removed, fl_error *error);
fl_status fl_registry_flush(fl_writer *writer, fl_error *error);

/* sources.c */
fl_status fl_sources_add(fl_writer *writer, fl_source *source, fl_error *error);
fl_status fl_sources_save_heads(fl_writer *writer, const fl_source *source, bool is_new, fl_error *error);
/* Counts a batch that was appended. */
fl_status fl_sources_count(fl_writer *writer, const fl_source *source, const fl_batch *batch,
                           fl_error *error);
/* Counts afresh from the blocks: one source, or all with 0. */
fl_status fl_sources_recount(fl_writer *writer, uint32_t source, fl_error *error);

/* episodes.c */
fl_status fl_episodes_survey(fl_writer *writer, fl_error *error);
/* The batch must be resolved; `first` is the place of its first line. */
fl_status fl_episodes_queue(fl_writer *writer, const fl_batch *batch, fl_place first, fl_error *error);
fl_status fl_episodes_flush(fl_writer *writer, fl_error *error);
/* Deletes the stored episodes that the runs overlap, and widens each run over those that it met. */
fl_status fl_episodes_take_out(fl_writer *writer, fl_runs *runs, fl_error *error);
fl_episode fl_run_with_row_ids(const fl_writer *writer, fl_episode run, fl_place first);

/* job_notes.c. `first` is the place of the batch's first line. */
fl_status fl_jobs_note(fl_writer *writer, const fl_batch *batch, fl_place first, fl_error *error);
/* The batch must be resolved. */
fl_status fl_jobs_mention(fl_writer *writer, const fl_batch *batch, fl_place first, fl_error *error);
/* Deletes the notes of a source from `first` on. */
fl_status fl_jobs_retract(fl_writer *writer, fl_place first, fl_error *error);
fl_status fl_jobs_retract_mentions(fl_writer *writer, const fl_batch *batch, fl_place first, fl_error *error);
/* Adds to a batch the notes that `store` has on its lines. */
fl_status fl_jobs_load_notes(fl_store *store, fl_place first, fl_batch *batch, fl_error *error);
fl_status fl_jobs_derive_all(fl_writer *writer, fl_error *error);

/* jobs.c */
fl_status fl_jobs_flush(fl_writer *writer, fl_error *error);

#endif
