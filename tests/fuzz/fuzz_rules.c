/* The input as a rule file; as a message, for the built-in rules and the miner; and as a pattern on its first
 * line with a message after it, for the derivation of literals and the cut into alternatives. */
#include "taxonomy/compiled.h"
#include "taxonomy/literals.h"
#include "taxonomy/miner.h"

#include <stdlib.h>

static void read_as_rules(fl_text input) {
    fl_rule_book book = {0};
    fl_error error;
    fl_rule_book_read(&book, &(fl_rule_file){"site.yaml", input}, 1, &error);
    fl_rule_book_free(&book);
}

static void read_as_message(fl_text body) {
    static fl_taxonomy *taxonomy;
    static fl_classifier *classifier;
    fl_error error;
    if (!taxonomy && (fl_taxonomy_load(NULL, 0, &taxonomy, &error) != FL_OK ||
                      !(classifier = fl_classifier_new(taxonomy))))
        abort();
    bool gave_up = false;
    if (fl_find_pattern(classifier, body, true, &gave_up) !=
        fl_find_pattern(classifier, body, false, &gave_up))
        abort();
    fl_template mined;
    if (fl_template_of(body, &mined) && strlen(mined.text) != mined.length)
        abort();
    fl_template_name((fl_text){mined.text, mined.length});
}

static bool holds_one(const char *line, fl_literals literals) {
    for (size_t i = 0; i < literals.count; i++)
        for (const char *at = line; *at; at++)
            if (strncasecmp(at, literals.items[i].data, literals.items[i].length) == 0)
                return true;
    return literals.count == 0;
}

/* Each alternative must compile, and together they must match what the whole pattern does. */
static void check_alternatives(const fl_alternative *part, fl_text line, fl_regex_result whole,
                               fl_matcher *matcher) {
    bool matched = false, gave_up = whole == FL_REGEX_GAVE_UP;
    for (; part; part = part->next) {
        fl_regex *regex = NULL;
        fl_error error;
        if (fl_regex_compile(part->pattern, true, &regex, &error) != FL_OK)
            abort();
        const fl_regex_result result = fl_regex_match(regex, line, matcher);
        matched |= result == FL_REGEX_MATCH;
        gave_up |= result == FL_REGEX_GAVE_UP;
        fl_regex_free(regex);
    }
    if (!gave_up && matched != (whole == FL_REGEX_MATCH))
        abort();
}

static void read_as_pattern(fl_text input) {
    fl_arena arena = {0};
    const fl_text first = fl_text_cut(&input, '\n');
    const char *pattern = fl_arena_copy(&arena, first.data, first.length);
    const char *line = fl_arena_copy(&arena, input.data, input.length);
    fl_matcher *matcher = fl_matcher_new();
    fl_requirements needs = {0};
    fl_regex *regex = NULL;
    fl_error error;
    if (pattern && line && matcher && fl_regex_compile(pattern, true, &regex, &error) == FL_OK &&
        fl_requirements_add(&needs, pattern, &arena)) {
        const fl_regex_result result = fl_regex_match(regex, fl_text_of(line), matcher);
        if (result == FL_REGEX_MATCH && !(holds_one(line, needs.best) && holds_one(line, needs.second)))
            abort();
        check_alternatives(fl_split_pattern(pattern, &arena), fl_text_of(line), result, matcher);
    }
    fl_regex_free(regex);
    fl_matcher_free(matcher);
    fl_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fl_text input = {(const char *)data, size};
    read_as_rules(input);
    read_as_message((fl_text){input.data, FL_MIN(size, 256)});
    read_as_pattern(input);
    return 0;
}
