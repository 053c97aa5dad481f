/* A database that this process has claimed, with its site and its writer: what ingest, merge and retyping
 * all start from. */
#ifndef FL_INGEST_DESTINATION_H
#define FL_INGEST_DESTINATION_H

#include "core/observer.h"
#include "ingest/site_setup.h"
#include "ingest/spellings.h"

/* Set the first group, and zero the rest. A zeroed one can be closed. */
typedef struct {
    const char *path; /* NULL for a temporary store */
    fl_store *store;  /* NULL but for a temporary store, which stays its owner's to close */
    const fl_observer *observer;
    fl_packing_options packing;

    fl_writer *writer;
    fl_site_setup known;
    fl_spellings spellings;
    uint64_t stored_files; /* a hash of the site's files as the database had them */
    bool created;
    bool has_uncommitted;
    size_t uncommitted; /* full blocks */
    double last_commit;
} fl_destination;

/* Loads the site's files, which may be changed until fl_destination_start. With a `mode` other than 0, makes
 * the database if there is none. */
fl_status fl_destination_open(fl_destination *state, mode_t mode, double wait_s, fl_error *error);
/* Builds the site and saves what changed. Mined types stay unless `forget_mined`. */
fl_status fl_destination_start(fl_destination *state, bool forget_mined, fl_error *error);
/* Notes whether a block was added, and a full one, and commits if a kill would now undo more than a moment's
 * work. */
fl_status fl_destination_checkpoint(fl_destination *state, bool added, bool is_full, fl_error *error);
/* Records that lines are being added, typed by this site unless `typed_otherwise`. Warns if the database then
 * holds lines that were typed in different ways. */
fl_status fl_destination_note_typing(fl_destination *state, bool typed_otherwise, fl_error *error);
/* The last step after adding lines. It is left to the next writer once the work should stop. */
fl_status fl_destination_find_copies(fl_destination *state, size_t threads, fl_error *error);
/* Commits if `status` is FL_OK. A database that was made for nothing is removed. */
fl_status fl_destination_close(fl_destination *state, fl_status status, fl_error *error);

#endif
