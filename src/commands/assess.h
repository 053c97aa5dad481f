/* What `run` shares with `assess`: it lists these option groups, and calls assess_command.run. */
#ifndef FL_SRC_COMMANDS_ASSESS_H
#define FL_SRC_COMMANDS_ASSESS_H

#include "src/cli.h"

extern const cli_option assess_options[];

#endif
