/* What `run` shares with `assess`. */
#ifndef FL_SRC_COMMANDS_ASSESS_H
#define FL_SRC_COMMANDS_ASSESS_H

#include "src/cli.h"

extern const cli_option assess_options[];

/* Fails on whatever is wrong with those options and their files, before any long work. */
fl_status assess_check_options(const cli_args *args, fl_error *error);

/* Assesses and stores as the command does, but lists nothing. FL_ERR_REMOTE says that the language model
 * failed on some cases; each of them has an assessment all the same. */
fl_status assess_without_listing(const cli_args *args, fl_error *error);

#endif
