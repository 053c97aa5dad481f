#include "src/cli.h"
#include "src/escape.h"
#include "tests/support/unit.h"

UNIT_TEST(times_are_iso_8601_or_epoch_seconds) {
    const char *const same[] = {"2025-03-07T09:05:00Z",      "2025-03-07 09:05",
                                "2025-03-07T04:05:00-05:00", "2025-03-07T10:05:00.000+0100",
                                "20250307T090500Z",          "1741338300"};
    fl_time time;
    for (size_t i = 0; i < sizeof same / sizeof *same; i++) {
        assert_true(cli_parse_time(same[i], &time));
        assert_int_equal(time, 1741338300 * FL_SECOND);
    }
    assert_true(cli_parse_time("1767344338.086", &time));
    assert_int_equal(time, 1767344338086000);
    const char *const wrong[] = {"",         "yesterday", "2025-02-30", "03/07/2025",
                                 "25-03-07", "nan",       "0x10",       "1741338300000"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(cli_parse_time(wrong[i], &time));
}

UNIT_TEST(durations_take_units) {
    fl_time duration;
    assert_true(cli_parse_duration("1.5h", &duration));
    assert_int_equal(duration, 90 * FL_MINUTE);
    assert_false(cli_parse_duration("3 weeks", &duration));
    assert_false(cli_parse_duration("-1", &duration));
}

static void assert_escaped(void (*escape)(fl_buffer *, fl_text), const char *text, const char *expected) {
    fl_buffer out = {0};
    escape(&out, fl_text_of(text));
    assert_text(fl_buffer_view(&out), expected);
    fl_buffer_free(&out);
}

UNIT_TEST(log_text_is_inert_in_every_medium) {
    assert_escaped(escape_terminal, "\033[2J\xC2\x9B caf\xE9\n", "\\x1b[2J\\xc2\\x9b caf\xC3\xA9\\x0a");
    assert_escaped(escape_html, "<a b='c'>&\"", "&lt;a b=&#39;c&#39;&gt;&amp;&quot;");
    assert_escaped(escape_markdown, "# _a_b_ [x](http://y)|<i>",
                   "\\# \\_a_b\\_ \\[x\\](http\\://y)\\|&lt;i&gt;");
    assert_escaped(escape_dot, "\"\\N&", "\\\"\\\\N&amp;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_iso_8601_or_epoch_seconds),
        cmocka_unit_test(durations_take_units),
        cmocka_unit_test(log_text_is_inert_in_every_medium),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
