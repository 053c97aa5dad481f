/* The commands, one to a file in src/commands/. */
#ifndef FL_SRC_COMMANDS_H
#define FL_SRC_COMMANDS_H

#include "src/cli.h"

extern const cli_command run_command __attribute__((weak));
extern const cli_command ingest_command __attribute__((weak));
extern const cli_command discover_command __attribute__((weak));
extern const cli_command assess_command __attribute__((weak));
extern const cli_command report_command __attribute__((weak));
extern const cli_command explain_command __attribute__((weak));
extern const cli_command why_command __attribute__((weak));
extern const cli_command events_command __attribute__((weak));
extern const cli_command query_command __attribute__((weak));
extern const cli_command status_command __attribute__((weak));
extern const cli_command classify_command __attribute__((weak));
extern const cli_command taxonomy_command __attribute__((weak));
extern const cli_command merge_command __attribute__((weak));
extern const cli_command simulate_command __attribute__((weak));

#endif
