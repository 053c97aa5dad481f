/* The subcommands of `taxonomy`, and what they share. */
#ifndef FL_SRC_COMMANDS_TAXONOMY_H
#define FL_SRC_COMMANDS_TAXONOMY_H

#include "src/cli.h"
#include "store/database.h"
#include "taxonomy/miner.h"

extern const cli_command taxonomy_check_command;
extern const cli_command taxonomy_unmatched_command;
extern const cli_command taxonomy_apply_command;
extern const cli_command taxonomy_suggest_command;

/* The templates of the stored events that no rule matched, most frequent first. Free the tally even after
 * a failure. */
fl_status rank_unmatched(fl_store *store, fl_period period, fl_template_tally *tally, fl_error *error);

#endif
