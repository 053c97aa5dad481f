/* The rule files that the user names. */
#ifndef FL_SRC_SITE_RULES_H
#define FL_SRC_SITE_RULES_H

#include "core/memory.h"
#include "src/cli.h"
#include "taxonomy/taxonomy.h"

extern const cli_option rules_options[]; /* --rules */

/* A zeroed list is empty and ready. */
typedef struct {
    fl_rule_file *files;
    size_t count, capacity;
    fl_arena arena;
} site_rules;

fl_status site_rules_add_file(site_rules *rules, const char *path, fl_error *error);
/* Adds the file of each --rules. */
fl_status site_rules_add_options(site_rules *rules, const cli_args *args, fl_error *error);
void site_rules_free(site_rules *rules);

/* The built-in rules, with those of each --rules. */
fl_status option_taxonomy(const cli_args *args, fl_taxonomy **taxonomy, fl_error *error);

#endif
