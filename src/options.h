/* Option groups that several commands share. */
#ifndef FL_SRC_OPTIONS_H
#define FL_SRC_OPTIONS_H

#include "core/tasks.h"
#include "src/cli.h"

extern const cli_option database_options[]; /* --db */
extern const cli_option period_options[];   /* --from, --to */
extern const cli_option work_options[];     /* --threads, --quiet */

const char *option_database(const cli_args *args);
fl_status option_period(const cli_args *args, fl_period *period, fl_error *error);
/* This process's threads, reporting progress to the console. */
fl_team option_team(const cli_args *args);
/* The same, joined with the other ranks: only for work that they all do together. */
fl_team option_all_ranks(const cli_args *args);

#endif
