#include "taxonomy/miner.h"
#include "tests/support/unit.h"

#include <stdio.h>

static fl_error error;

UNIT_TEST(variable_parts_are_masked) {
    static const char *const cases[][2] = {
        {"fand[812]: tray 3 stalled at 1200 rpm", "fand[<*>]: tray <*> stalled at <*> rpm"},
        {"/opt/v1.2/sbin/fand[9]: cannot open /dev/tray: busy.", "<*>fand[<*>]: cannot open <*>: busy."},
        {"lost peers 1, 2, 3 and head.example.org", "lost peers <*> and <*>"},
        {"lease for aa:bb:cc:0d:ee:ff ends Fri Mar  7 09:05:01", "lease for <*> ends <*>"},
        {"quota of user alice in 'physics' is ffffffff", "quota of user <*> in <*> is <*>"},
        {"denied user=bob mode=strict", "denied user=<*> mode=strict"},
        {"tab\there \x1b caf\xc3\xa9 can't", "tab here <*> can't"},
        {"a b c d e f g h i j k l m n", "a b c d e f g h i j k l"},
    };
    for (size_t i = 0; i < FL_COUNT_OF(cases); i++) {
        fl_template mined;
        assert_true(fl_template_of(fl_text_of(cases[i][0]), &mined));
        assert_string_equal(mined.text, cases[i][1]);
    }
}

UNIT_TEST(a_body_without_words_has_no_template) {
    fl_template mined;
    assert_false(fl_template_of(fl_text_of(""), &mined));
    assert_false(fl_template_of(fl_text_of("12 0x1f ---- [3]"), &mined));
}

UNIT_TEST(a_long_body_fits) {
    char body[2000];
    for (size_t marks = 1; marks < 300; marks++) {
        memset(body, 'z', sizeof body);
        memset(body, '!', marks);
        body[marks + 40] = ' ';
        fl_template mined;
        fl_template_of((fl_text){body, sizeof body}, &mined);
        assert_true(mined.length < FL_TEMPLATE_SIZE);
    }
}

/* Databases hold these names, so they must never change. */
UNIT_TEST(names_are_readable_and_stable) {
    assert_string_equal(fl_template_name(fl_text_of("fand[<*>]: Tray <*> stalled")).text,
                        "mined_fand_tray_stalled_0add137d");
}

UNIT_TEST(frequent_templates_survive_endless_distinct_ones) {
    fl_template_tally tally = {.limit = 16};
    for (int i = 0; i < 600; i++) {
        char body[32];
        snprintf(body, sizeof body, "tray %d stalled", i);
        assert_ok(fl_template_tally_add(&tally, fl_text_of(body), &error));
        snprintf(body, sizeof body, "noise z%c%c", 'a' + i % 26, 'a' + i / 26);
        assert_ok(fl_template_tally_add(&tally, fl_text_of(body), &error));
    }
    fl_template_tally_rank(&tally);
    assert_string_equal(tally.items[0].text, "tray <*> stalled");
    assert_string_equal(tally.items[0].example, "tray 0 stalled");
    assert_int_equal(tally.items[0].count, 600);
    assert_int_equal(tally.forgotten + tally.count - 1, 600);
    assert_true(tally.count <= tally.limit);
    fl_template_tally_free(&tally);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variable_parts_are_masked),
        cmocka_unit_test(a_body_without_words_has_no_template),
        cmocka_unit_test(a_long_body_fits),
        cmocka_unit_test(names_are_readable_and_stable),
        cmocka_unit_test(frequent_templates_survive_endless_distinct_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
