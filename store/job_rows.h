/* Writes one run of a job: its row, its nodes and its episodes. */
#ifndef FL_STORE_JOB_ROWS_H
#define FL_STORE_JOB_ROWS_H

#include "store/job_notes.h"

/* A row of job_mentions. */
typedef struct {
    fl_episode lines; /* with the row id of their type, and no node; `job` counts the job's runs */
    fl_text subject;
    bool of_accounts;
} fl_job_mention;

/* A statement and scratch. */
typedef struct {
    fl_writer *writer;
    fl_sql insert_run;
    fl_names names;
    fl_row_ids run_nodes, named_nodes;
    size_t run_node_count;
    fl_buffer hostlist, ranges;
    fl_runs episodes;
} fl_job_rows;

fl_job_rows fl_job_rows_open(fl_writer *writer, fl_error *error);
/* The mentions are those of this run. */
fl_status fl_job_rows_save(fl_job_rows *rows, fl_text job, const fl_derived_run *run,
                           const fl_job_mention *mentions, size_t count, fl_error *error);
void fl_job_rows_close(fl_job_rows *rows);

#endif
