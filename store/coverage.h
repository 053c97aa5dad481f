/* What was read, assumed and missed, in a form that stays small however many sources there are. */
#ifndef FL_STORE_COVERAGE_H
#define FL_STORE_COVERAGE_H

#include "core/calendar.h"
#include "core/memory.h"
#include "store/database.h"

enum {
    FL_COVERAGE_ROWS = 25
};

/* Some sources, added up. */
typedef struct {
    const char *name;    /* what they share: a format, an assumption or a path */
    const char *path;    /* one of them */
    const char *problem; /* why reading one stopped early; "" when none did */
    uint64_t sources, damaged;
    uint64_t lines, unparsed, events, unmatched;
    fl_period period; /* FL_NO_TIME when no line has a time */
} fl_source_sum;

typedef struct {
    fl_source_sum rows[FL_COVERAGE_ROWS];
    size_t count;
    uint64_t total; /* with those that did not fit */
} fl_source_sums;

typedef struct {
    const char *path; /* "" when every source was silent */
    fl_period period;
} fl_silence;

typedef struct {
    fl_source_sum all;
    fl_source_sums formats, assumptions; /* by lines */
    fl_source_sums sources;              /* the damaged, those with unparsed lines, then the largest */
    fl_silence gaps[FL_COVERAGE_ROWS];   /* the longest */
    size_t gap_count;
    uint64_t gap_total, jobs;
} fl_coverage;

/* The strings come from `arena`. */
fl_status fl_store_load_coverage(fl_store *store, fl_arena *arena, fl_coverage *coverage, fl_error *error);

#endif
