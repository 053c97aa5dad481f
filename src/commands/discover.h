/* What `run` shares with `discover`. */
#ifndef FL_SRC_COMMANDS_DISCOVER_H
#define FL_SRC_COMMANDS_DISCOVER_H

#include "src/cli.h"

extern const cli_option discover_options[];

/* Fails now for an option or a file that discovery would refuse later, as far as can be told without logs. */
fl_status discover_check_options(const cli_args *args, fl_error *error);

/* Discovers and stores as the command does, but lists nothing. */
fl_status discover_without_listing(const cli_args *args, fl_error *error);

#endif
