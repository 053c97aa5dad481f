#include "src/site_rules.h"

#include "core/files.h"

#include <stdlib.h>

const cli_option rules_options[] = {
    {"rules", CLI_TEXT, "FILE", .help = "a YAML file of the site's own rules, tried before the built-in ones",
     .repeats = true},
    {0},
};

static fl_status add_copy(site_rules *rules, const char *path, fl_text content, fl_error *error) {
    const fl_rule_file file = {fl_arena_string(&rules->arena, path),
                               {fl_arena_copy(&rules->arena, content.data, content.length), content.length}};
    if (!file.name || !file.content.data || !FL_RESERVE(rules->files, rules->capacity, rules->count + 1))
        return FL_NO_MEMORY(error);
    rules->files[rules->count++] = file;
    return FL_OK;
}

fl_status site_rules_add_file(site_rules *rules, const char *path, fl_error *error) {
    fl_buffer content = {0};
    fl_status status = fl_file_read(path, &content, error);
    if (status == FL_OK)
        status = add_copy(rules, path, fl_buffer_view(&content), error);
    fl_buffer_free(&content);
    return status;
}

fl_status site_rules_add_options(site_rules *rules, const cli_args *args, fl_error *error) {
    for (size_t i = 0; cli_nth(args, "rules", i); i++)
        FL_TRY(site_rules_add_file(rules, cli_nth(args, "rules", i), error));
    return FL_OK;
}

void site_rules_free(site_rules *rules) {
    free(rules->files);
    fl_arena_free(&rules->arena);
    *rules = (site_rules){0};
}

fl_status option_taxonomy(const cli_args *args, fl_taxonomy **taxonomy, fl_error *error) {
    site_rules rules = {0};
    fl_status status = site_rules_add_options(&rules, args, error);
    if (status == FL_OK)
        status = fl_taxonomy_load(rules.files, rules.count, taxonomy, error);
    site_rules_free(&rules);
    return status;
}
