/* Judges one claim from the command line, with no statistics. It is how a site tries out its own model. */
#ifndef FL_SRC_ASSESS_WHAT_IF_H
#define FL_SRC_ASSESS_WHAT_IF_H

#include "src/cli.h"

/* Uses the types and the site knowledge of the database if there is one, and else the built-in rules. */
fl_status assess_what_if(const cli_args *args, fl_error *error);

#endif
