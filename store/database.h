/* Opening a faultline database, and transactions. */
#ifndef FL_STORE_DATABASE_H
#define FL_STORE_DATABASE_H

#include "core/error.h"

typedef struct fl_store fl_store;

typedef enum {
    FL_STORE_READ,
    FL_STORE_WRITE,
    FL_STORE_CREATE, /* write, making the file if there is none */
} fl_store_access;

/* Refuses, untouched, a file that is not ours or that a newer release wrote. */
fl_status fl_store_open(const char *path, fl_store_access access, fl_store **store, fl_error *error);

/* Both take the status of the work before them and give the status of the whole, keeping the first error. */
fl_status fl_store_close(fl_store *store, fl_status status, fl_error *error);
/* Commits if `status` is FL_OK, and rolls back otherwise. */
fl_status fl_store_end(fl_store *store, fl_status status, fl_error *error);

fl_status fl_store_begin(fl_store *store, fl_error *error);

#endif
