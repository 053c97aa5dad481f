#include "core/files.h"
#include "taxonomy/compiled.h"
#include "taxonomy/literals.h"

#include <stdlib.h>

enum {
    /* A literal this long is rare enough by itself, and a second set would only slow the scan. */
    SELECTIVE_LENGTH = 16
};

static fl_status compile(fl_taxonomy *taxonomy, const fl_yaml *pattern, const fl_regex **regex,
                         fl_error *error) {
    const size_t known = taxonomy->regex_texts.count;
    if (!FL_RESERVE(taxonomy->regexes, taxonomy->regex_capacity, known + 1))
        return FL_NO_MEMORY(error);
    taxonomy->regexes[known] = NULL;
    const uint32_t id = fl_names_add(&taxonomy->regex_texts, fl_text_of(pattern->text));
    if (id == FL_NONE)
        return FL_NO_MEMORY(error);
    if (!*pattern->text)
        return FL_YAML_FAIL(pattern, error, "the pattern is empty");
    const fl_status status =
        id == known ? fl_regex_compile(pattern->text, true, &taxonomy->regexes[id], error) : FL_OK;
    if (status != FL_OK)
        fl_error_prefix(error, "%s:%zu", pattern->file, pattern->line);
    *regex = taxonomy->regexes[id];
    return status;
}

static fl_status add_conditions(fl_taxonomy *taxonomy, const fl_yaml *item, bool must_match,
                                const fl_condition **conditions, fl_error *error) {
    for (; item; item = item->next) {
        fl_condition *condition = fl_arena_alloc(&taxonomy->book.arena, 1, sizeof *condition);
        if (!condition)
            return FL_NO_MEMORY(error);
        *condition = (fl_condition){.must_match = must_match, .next = *conditions};
        FL_TRY(compile(taxonomy, item, &condition->regex, error));
        *conditions = condition;
    }
    return FL_OK;
}

static fl_status add_patterns(fl_taxonomy *taxonomy, const fl_yaml *item, fl_pattern pattern,
                              fl_error *error) {
    for (; item; item = item->next) {
        if (!FL_RESERVE(taxonomy->patterns, taxonomy->pattern_capacity, taxonomy->pattern_count + 1))
            return FL_NO_MEMORY(error);
        FL_TRY(compile(taxonomy, item, &pattern.regex, error));
        pattern.source = item;
        pattern.subject_group = fl_regex_group(pattern.regex, "node");
        taxonomy->patterns[taxonomy->pattern_count++] = pattern;
    }
    return FL_OK;
}

static fl_status add_rule(fl_taxonomy *taxonomy, const fl_rule *rule, fl_error *error) {
    fl_pattern pattern = {.type = (uint32_t)(rule - taxonomy->book.rules)};
    FL_TRY(add_conditions(taxonomy, rule->unless, false, &pattern.conditions, error));
    FL_TRY(add_conditions(taxonomy, rule->required, true, &pattern.conditions, error));
    FL_TRY(add_patterns(taxonomy, rule->patterns, pattern, error));
    pattern.continuation = true;
    return add_patterns(taxonomy, rule->continuations, pattern, error);
}

/* The site before the built-in rules, then by priority, later site files first, then as written. */
static int compare_precedence(const void *left, const void *right) {
    const fl_rule *a = *(const fl_rule *const *)left, *b = *(const fl_rule *const *)right;
    if (!a->file != !b->file)
        return a->file ? -1 : 1;
    if (a->priority != b->priority)
        return FL_COMPARE(b->priority, a->priority);
    if (a->file != b->file)
        return FL_COMPARE(b->file, a->file);
    if (a->file && a->source->line != b->source->line)
        return FL_COMPARE(a->source->line, b->source->line);
    return FL_COMPARE(a, b);
}

static fl_status add_rules(fl_taxonomy *taxonomy, fl_error *error) {
    const size_t count = taxonomy->book.catalog.count;
    const fl_rule **order = fl_arena_alloc(&taxonomy->book.arena, count, sizeof *order);
    if (!order)
        return FL_NO_MEMORY(error);
    for (size_t type = 0; type < count; type++)
        order[type] = &taxonomy->book.rules[type];
    fl_sort(order, count, sizeof *order, compare_precedence);
    for (size_t place = 0; place < count; place++)
        FL_TRY(add_rule(taxonomy, order[place], error));
    return FL_OK;
}

static bool watch_for(fl_taxonomy *taxonomy, fl_literals literals, size_t flag) {
    if (literals.count == 0)
        taxonomy->initial_flags[flag / 64] |= UINT64_C(1) << flag % 64;
    for (size_t i = 0; i < literals.count; i++)
        if (!fl_prefilter_add(taxonomy->prefilter, literals.items[i], (uint32_t)flag))
            return false;
    return true;
}

static bool watch_for_pattern(fl_taxonomy *taxonomy, size_t place) {
    const fl_pattern *pattern = &taxonomy->patterns[place];
    fl_arena scratch = {0};
    fl_requirements needs = {0};
    bool ok = fl_requirements_add(&needs, pattern->source->text, &scratch);
    for (const fl_yaml *item = taxonomy->book.rules[pattern->type].required; item && ok; item = item->next)
        ok = fl_requirements_add(&needs, item->text, &scratch);
    if (fl_literals_strength(needs.best) >= SELECTIVE_LENGTH)
        needs.second.count = 0;
    ok = ok && watch_for(taxonomy, needs.best, place) &&
         watch_for(taxonomy, needs.second, 64 * taxonomy->flag_words + place);
    fl_arena_free(&scratch);
    return ok;
}

static bool build_prefilter(fl_taxonomy *taxonomy) {
    taxonomy->flag_words = (taxonomy->pattern_count + 63) / 64;
    taxonomy->initial_flags = fl_alloc(2 * taxonomy->flag_words, sizeof *taxonomy->initial_flags);
    taxonomy->prefilter = fl_prefilter_new();
    bool ok = taxonomy->initial_flags && taxonomy->prefilter;
    for (size_t place = 0; ok && place < taxonomy->pattern_count; place++)
        ok = watch_for_pattern(taxonomy, place);
    return ok && fl_prefilter_finish(taxonomy->prefilter, true);
}

static fl_status fill(fl_taxonomy *taxonomy, const fl_rule_file *site_files, size_t count, fl_error *error) {
    for (const fl_embedded_file *file = NULL; (file = fl_embedded_next("taxonomy/rules/", file));)
        FL_TRY(fl_rule_book_read(&taxonomy->book, &(fl_rule_file){file->path, file->content}, 0, error));
    for (size_t i = 0; i < count; i++)
        FL_TRY(fl_rule_book_read(&taxonomy->book, &site_files[i], (uint32_t)i + 1, error));
    FL_TRY(add_rules(taxonomy, error));
    return build_prefilter(taxonomy) ? FL_OK : FL_NO_MEMORY(error);
}

fl_status fl_taxonomy_load(const fl_rule_file *site_files, size_t count, fl_taxonomy **taxonomy,
                           fl_error *error) {
    *taxonomy = fl_alloc(1, sizeof **taxonomy);
    const fl_status status = *taxonomy ? fill(*taxonomy, site_files, count, error) : FL_NO_MEMORY(error);
    if (status != FL_OK) {
        fl_taxonomy_free(*taxonomy);
        *taxonomy = NULL;
    }
    return status;
}

const fl_catalog *fl_taxonomy_catalog(const fl_taxonomy *taxonomy) {
    return &taxonomy->book.catalog;
}

void fl_taxonomy_free(fl_taxonomy *taxonomy) {
    if (!taxonomy)
        return;
    for (size_t id = 0; id < taxonomy->regex_texts.count; id++)
        fl_regex_free(taxonomy->regexes[id]);
    free(taxonomy->regexes);
    fl_names_free(&taxonomy->regex_texts);
    free(taxonomy->patterns);
    fl_prefilter_free(taxonomy->prefilter);
    free(taxonomy->initial_flags);
    fl_rule_book_free(&taxonomy->book);
    free(taxonomy);
}
