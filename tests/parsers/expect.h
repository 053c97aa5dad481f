/* Assertions on what a text parses to. Each also holds the parser to its two promises: the lines join up to
 * the text again, and chunk borders change nothing. */
#ifndef FL_TESTS_PARSERS_EXPECT_H
#define FL_TESTS_PARSERS_EXPECT_H

#include "tests/support/parsed.h"
#include "tests/support/unit.h"

#define PLAIN ((parse_setup){0})
#define WITH(...) ((parse_setup){__VA_ARGS__})

static inline void expect_bytes(parse_setup setup, const char *format, fl_text text, const char *records) {
    for (setup.chunk_lines = 0; setup.chunk_lines < 4; setup.chunk_lines++) {
        fl_error error;
        parsed result;
        assert_ok(parse_text(&setup, text, &result, &error));
        assert_string_equal(result.format, format);
        assert_text(fl_buffer_view(&result.records), records);
        assert_true(fl_text_equal(fl_buffer_view(&result.lines), text));
        parsed_free(&result);
    }
}

static inline void expect(parse_setup setup, const char *format, const char *text, const char *records) {
    expect_bytes(setup, format, fl_text_of(text), records);
}

static inline void expect_assumption(parse_setup setup, const char *text, const char *part) {
    fl_error error;
    parsed result;
    assert_ok(parse_text(&setup, fl_text_of(text), &result, &error));
    const char *said = fl_buffer_cstring(&result.assumptions);
    require(part[0] ? strstr(said, part) != NULL : !said[0], "'%s' is not about '%s'\n", said, part);
    parsed_free(&result);
}

static inline void expect_refusal(parse_setup setup, const char *text, fl_status status, const char *part) {
    fl_error error;
    parsed result;
    assert_fails(parse_text(&setup, fl_text_of(text), &result, &error), status, part);
    parsed_free(&result);
}

#endif
