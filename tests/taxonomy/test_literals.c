#include "core/buffer.h"
#include "core/regex.h"
#include "taxonomy/literals.h"
#include "taxonomy/prefilter.h"
#include "tests/support/unit.h"

static fl_error error;

static void append_set(fl_buffer *out, fl_literals literals) {
    for (size_t i = 0; i < literals.count; i++)
        fl_buffer_printf(out, "%s%.*s", i ? "|" : "", FL_TEXT_ARGS(literals.items[i]));
}

UNIT_TEST(patterns_give_the_text_that_they_require) {
    static const char *const cases[][2] = {
        {"link down", "link down&"},
        {"\\bport \\d+ is down$", " is down&port "},
        {"colou?r bad", "colour bad|color bad&"},
        {"fan (?:failed|lost)", "fan failed|fan lost&"},
        {"synchroni[sz]ed", "synchronised|synchronized&"},
        {"abc.*x|de+fgh", "abc|fgh&"},
        {"(?<node>\\S+) died(?! young)", " died&"},
        {"^(?=.*pump)(?=.*stopped)", "stopped&pump"},
        {"(?:retry )*done\\.{2,}", "done&"},
        /* Nothing is known of a short branch, or of syntax that changes what plain characters mean. */
        {"failed|ok", "&"},
        {"(?x) link \\s down", "&"},
        {"\\Qa.b\\E failed", "&"},
        {"\\x41bcd", "&"},
        {"abcd{,2}", "&"},
        {"(*ACCEPT)abcd", "&"},
    };
    for (size_t i = 0; i < FL_COUNT_OF(cases); i++) {
        fl_arena arena = {0};
        fl_buffer found = {0};
        fl_requirements needs = {0};
        assert_true(fl_requirements_add(&needs, cases[i][0], &arena));
        append_set(&found, needs.best);
        fl_buffer_char(&found, '&');
        append_set(&found, needs.second);
        assert_string_equal(fl_buffer_cstring(&found), cases[i][1]);
        fl_buffer_free(&found);
        fl_arena_free(&arena);
    }
}

static size_t random_below(size_t limit) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (state >> 33) % limit;
}

static void fill_randomly(char *text, size_t length, const char *alphabet) {
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[random_below(strlen(alphabet))];
    text[length] = '\0';
}

static bool holds_one(const char *line, fl_literals literals) {
    for (size_t i = 0; i < literals.count; i++)
        if (memmem(line, strlen(line), literals.items[i].data, literals.items[i].length))
            return true;
    return literals.count == 0;
}

/* The number of matches on which the literals were put to the test. */
static size_t try_on_random_lines(const char *pattern, const fl_regex *regex, fl_matcher *matcher) {
    fl_arena arena = {0};
    fl_requirements needs = {0};
    size_t tested = 0;
    assert_true(fl_requirements_add(&needs, pattern, &arena));
    for (int round = 0; needs.best.count && round < 100; round++) {
        char line[16];
        fill_randomly(line, random_below(sizeof line), "aaabbb.");
        if (fl_regex_match(regex, fl_text_of(line), matcher) != FL_REGEX_MATCH)
            continue;
        require(holds_one(line, needs.best) && holds_one(line, needs.second), "/%s/ matches '%s'\n", pattern,
                line);
        tested++;
    }
    fl_arena_free(&arena);
    return tested;
}

UNIT_TEST(every_match_of_a_random_pattern_holds_its_literals) {
    static const char *const parts[] = {"a",     "b",    "ab",  "aba", "bba", "\\.", ".",    "[ab]",
                                        "[^a]",  "[]a]", "(",   "(?:", "(?=", "(?!", "(?<=", ")",
                                        ")",     ")",    "|",   "?",   "*",   "+",   "{2}",  "{0}",
                                        "{0,1}", "\\b",  "\\w", "^",   "$",   "\\1"};
    fl_matcher *matcher = fl_matcher_new();
    size_t tested = 0;
    for (int round = 0; round < 20000; round++) {
        fl_buffer pattern = {0};
        for (size_t count = 2 + random_below(7); count--;)
            fl_buffer_string(&pattern, parts[random_below(FL_COUNT_OF(parts))]);
        fl_regex *regex;
        if (fl_regex_compile(fl_buffer_cstring(&pattern), false, &regex, &error) == FL_OK) {
            tested += try_on_random_lines(pattern.data, regex, matcher);
            fl_regex_free(regex);
        }
        fl_buffer_free(&pattern);
    }
    fl_matcher_free(matcher);
    assert_true(tested > 5000);
}

static void compare_with_plain_search(bool vectors) {
    char literals[64][12];
    fl_prefilter *filter = fl_prefilter_new();
    for (uint32_t i = 0; i < FL_COUNT_OF(literals); i++) {
        fill_randomly(literals[i], FL_SHORTEST_LITERAL + i % 8, "abC");
        assert_true(fl_prefilter_add(filter, fl_text_of(literals[i]), i));
    }
    assert_true(fl_prefilter_finish(filter, vectors));
    for (size_t round = 0; round < 2000; round++) {
        char line[200];
        fill_randomly(line, round % sizeof line, "abcABC \xe9");
        uint64_t found = 0, expected = 0;
        fl_prefilter_scan(filter, fl_text_of(line), &found);
        for (size_t i = 0; i < FL_COUNT_OF(literals); i++)
            expected |= (uint64_t)(strcasestr(line, literals[i]) != NULL) << i;
        assert_int_equal(found, expected);
    }
    fl_prefilter_free(filter);
}

UNIT_TEST(both_scanners_find_what_a_plain_search_finds) {
    compare_with_plain_search(false);
    compare_with_plain_search(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_give_the_text_that_they_require),
        cmocka_unit_test(every_match_of_a_random_pattern_holds_its_literals),
        cmocka_unit_test(both_scanners_find_what_a_plain_search_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
