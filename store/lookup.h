/* Single facts that an explanation needs from outside its window of time. */
#ifndef FL_STORE_LOOKUP_H
#define FL_STORE_LOOKUP_H

#include "core/history.h"
#include "store/events.h"

typedef struct {
    size_t runs; /* 0 when no job has that id */
    fl_period period;
    fl_place last_line; /* the line that says the most about the run's end; line 0 for none */
} fl_job_run;

/* Of a job that was requeued: the run that ended nearest to `near`, or with FL_NO_TIME the last that did
 * not complete. */
fl_status fl_store_find_job(fl_store *store, const char *id, fl_time near, fl_job_run *run, fl_error *error);

/* The tasks of an array (12_3), or the parts of a heterogeneous job (12+1). */
typedef struct {
    size_t tasks;  /* 0 when there is no such array */
    size_t failed; /* those with a run that ended without completing */
    /* As fl_store_find_job chooses a run, but a cancelled task only for want of another. */
    const char *chosen;
} fl_job_array;

fl_status fl_store_find_array(fl_store *store, const char *id, fl_time near, fl_arena *arena,
                              fl_job_array *array, fl_error *error);

/* At most `most` lines about the tasks of arrays whose id is `number` or lower, the highest first. */
fl_status fl_store_task_lines(fl_store *store, const char *number, size_t most, fl_arena *arena,
                              fl_quote **lines, size_t *count, fl_error *error);

/* Adds the job ids that sort next to `id`, the nearest first. */
fl_status fl_store_similar_jobs(fl_store *store, const char *id, fl_names *ids, fl_error *error);

typedef struct {
    fl_time start; /* FL_NO_TIME when there is no such episode */
    const char *type;
} fl_nearby_episode;

/* The node's last episode before `time` and its first after, of `type` unless that is NULL. */
fl_status fl_store_episodes_around(fl_store *store, const char *node, const char *type, fl_time time,
                                   fl_arena *arena, fl_nearby_episode around[2], fl_error *error);

/* "" for no such source. */
fl_status fl_store_source_path(fl_store *store, uint32_t source, fl_arena *arena, const char **path,
                               fl_error *error);

/* What the latest run knows of a root. All is 0 where it knows nothing. */
typedef struct {
    uint64_t incident;                 /* the id of the incident that it started */
    uint64_t type_failures, type_jobs; /* that its type started, and killed */
    uint64_t node_failures;            /* that started on its node, if more than one */
    double usual_node_failures;
} fl_root_record;

fl_status fl_store_root_record(fl_store *store, const char *node, const char *type, fl_time start,
                               fl_root_record *record, fl_error *error);

#endif
