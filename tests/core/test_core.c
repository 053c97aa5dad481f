#include "core/buffer.h"
#include "core/calendar.h"
#include "core/names.h"
#include "core/regex.h"
#include "core/tasks.h"
#include "core/yaml.h"
#include "tests/support/unit.h"

#include <time.h>

UNIT_TEST(the_calendar_agrees_with_the_c_library) {
    for (time_t seconds = -2500000000; seconds < 5000000000; seconds += 777777) {
        const fl_time time = seconds * FL_SECOND + 250000;
        const fl_civil civil = fl_civil_from_time(time);
        assert_true(fl_civil_is_valid(&civil));
        assert_int_equal(fl_time_from_civil(&civil), time);
    }
    assert_false(fl_civil_is_valid(&(fl_civil){2100, 2, 29}));
}

UNIT_TEST(labels_read_well) {
    assert_string_equal(fl_time_label(1741338301250000).text, "2025-03-07T09:05:01.250Z");
    assert_string_equal(fl_duration_label(0.25).text, "250 ms");
    assert_string_equal(fl_duration_label(4.24).text, "4.2 s");
    assert_string_equal(fl_duration_label(720).text, "12 min");
    assert_string_equal(fl_count_label(1234567).text, "1,234,567");
}

UNIT_TEST(a_buffer_grows_and_repairs_utf8) {
    fl_buffer buffer = {0};
    fl_buffer_printf(&buffer, "%5000d", 1);
    assert_int_equal(strlen(fl_buffer_cstring(&buffer)), 5000);
    fl_buffer_clear(&buffer);
    fl_buffer_utf8(&buffer, (fl_text){"\xC3\xA9 \xE9 \0", 6});
    assert_text(fl_buffer_view(&buffer), "\xC3\xA9 \xC3\xA9 \xEF\xBF\xBD");
    fl_buffer_free(&buffer);
}

UNIT_TEST(names_keep_their_ids_as_the_table_grows) {
    fl_names names = {0};
    for (int round = 0; round < 2; round++)
        for (uint32_t id = 0; id < 1000; id++)
            assert_int_equal(fl_names_add(&names, fl_text_of(fl_count_label(id).text)), id);
    assert_int_equal(fl_names_find(&names, fl_text_of("absent")), FL_NONE);
    fl_names_free(&names);
}

UNIT_TEST(yaml_errors_name_the_file_and_line) {
    fl_arena arena = {0};
    fl_error error;
    const fl_yaml *root = NULL;
    assert_fails(fl_yaml_parse(&arena, "f", fl_text_of("a: 1\na: 2"), &root, &error), FL_ERR_INPUT,
                 "f:2: 'a' is given twice");
    assert_fails(fl_yaml_parse(&arena, "f", fl_text_of("a: 1\nb: *c"), &root, &error), FL_ERR_INPUT,
                 "f:2: aliases");
    assert_fails(fl_yaml_parse(&arena, "f", fl_text_of("a: 1\n---\nb: 2"), &root, &error), FL_ERR_INPUT,
                 "f:3: a second document");
    assert_ok(fl_yaml_parse(&arena, "f", fl_text_of("gap: 1\ngpa: soon"), &root, &error));
    assert_fails(fl_yaml_check_keys(root, (const char *const[]){"gap", NULL}, &error), FL_ERR_INPUT,
                 "f:2: unknown key 'gpa'; expected one of: gap");
    double number;
    assert_fails(fl_yaml_number(root, "gpa", &number, &error), FL_ERR_INPUT, "must be a number");
    fl_arena_free(&arena);
}

UNIT_TEST(a_runaway_pattern_gives_up) {
    fl_error error;
    fl_regex *regex = NULL;
    assert_ok(fl_regex_compile("^(?<run>a|aa)+$", false, &regex, &error));
    fl_matcher *matcher = fl_matcher_new();
    assert_int_equal(fl_regex_match(regex, fl_text_of("aaa"), matcher), FL_REGEX_MATCH);
    assert_text(fl_matcher_group(matcher, fl_regex_group(regex, "run")), "a");
    assert_int_equal(
        fl_regex_match(regex, fl_text_of("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"), matcher),
        FL_REGEX_GAVE_UP);
    fl_matcher_free(matcher);
    fl_regex_free(regex);
}

static fl_status square(void *context, fl_task task, fl_error *error) {
    *(size_t *)task.result = task.index * task.index;
    return task.index == *(const size_t *)context ? FL_FAIL(error, FL_ERR_INPUT, "task %zu", task.index)
                                                  : FL_OK;
}

UNIT_TEST(tasks_fill_their_slots_and_report_a_failure) {
    size_t results[50], failing = SIZE_MAX;
    const fl_tasks tasks = {NULL, 50, square, &failing, results, sizeof *results};
    fl_error error;
    assert_ok(fl_tasks_run(&(fl_team){.threads = 3}, &tasks, &error));
    for (size_t i = 0; i < 50; i++)
        assert_int_equal(results[i], i * i);
    failing = 7;
    assert_fails(fl_tasks_run(&(fl_team){.threads = 3}, &tasks, &error), FL_ERR_INPUT, "task 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calendar_agrees_with_the_c_library),
        cmocka_unit_test(labels_read_well),
        cmocka_unit_test(a_buffer_grows_and_repairs_utf8),
        cmocka_unit_test(names_keep_their_ids_as_the_table_grows),
        cmocka_unit_test(yaml_errors_name_the_file_and_line),
        cmocka_unit_test(a_runaway_pattern_gives_up),
        cmocka_unit_test(tasks_fill_their_slots_and_report_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
