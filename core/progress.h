/* How long work tells the program where it stands, and learns that it should stop. */
#ifndef FL_CORE_PROGRESS_H
#define FL_CORE_PROGRESS_H

#include "core/error.h"

#include <stdbool.h>
#include <stdint.h>

/* `total` is 0 when unknown. Returns false to stop the work. Called by one thread at a time. */
typedef bool (*fl_progress)(const char *stage, uint64_t done, uint64_t total);

static inline fl_status fl_progress_report(fl_progress progress, const char *stage, uint64_t done,
                                           uint64_t total, fl_error *error) {
    return !progress || progress(stage, done, total) ? FL_OK : FL_FAIL(error, FL_ERR_STOPPED, "interrupted");
}

#endif
