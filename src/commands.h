/* The commands, one to a file in src/commands/. */
#ifndef FL_SRC_COMMANDS_H
#define FL_SRC_COMMANDS_H

#include "src/cli.h"

extern const cli_command run_command;
extern const cli_command ingest_command;
extern const cli_command discover_command;
extern const cli_command assess_command;
extern const cli_command report_command;
extern const cli_command explain_command;
extern const cli_command why_command;
extern const cli_command events_command;
extern const cli_command query_command;
extern const cli_command status_command;
extern const cli_command classify_command;
extern const cli_command taxonomy_command;
extern const cli_command merge_command;
extern const cli_command simulate_command;

#endif
