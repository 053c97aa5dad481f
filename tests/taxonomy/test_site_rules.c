#include "taxonomy/check.h"
#include "tests/support/unit.h"

static fl_error error;
static fl_taxonomy *taxonomy;
static fl_classifier *classifier;

static int unload(void **state __attribute__((unused))) {
    fl_classifier_free(classifier);
    fl_taxonomy_free(taxonomy);
    classifier = NULL;
    taxonomy = NULL;
    return 0;
}

static fl_status load(const char *first, const char *second) {
    const fl_rule_file files[] = {{"site.yaml", fl_text_of(first)}, {"more.yaml", fl_text_of(second)}};
    unload(NULL);
    FL_TRY(fl_taxonomy_load(files, FL_COUNT_OF(files), &taxonomy, &error));
    classifier = fl_classifier_new(taxonomy);
    return FL_OK;
}

static const fl_event_type *type_of(const char *body) {
    static const fl_event_type none = {.name = "-"};
    const uint32_t type = fl_classify(classifier, fl_text_of(body)).type;
    return type == FL_NONE ? &none : &fl_taxonomy_catalog(taxonomy)->types[type];
}

#define HEAD "subsystem: services\nrules:\n"

UNIT_TEST(a_rule_has_conditions_a_subject_and_continuations) {
    assert_ok(
        load("define: {verbs: [stalled, jammed]}\n" HEAD
             "- {name: tray, severity: error, gap: 1.5, role: node_down, requires: [fand], unless: [test],\n"
             "   patterns: ['tray of %{hosts} %{verbs}'], continuations: ['tray serial']}",
             ""));
    const fl_match match = fl_classify(classifier, fl_text_of("fand: TRAY of cn[1-3] jammed"));
    assert_text(match.subject, "cn[1-3]");
    assert_false(match.continuation);
    assert_true(fl_classify(classifier, fl_text_of("fand: tray serial 12")).continuation);
    assert_int_equal(type_of("fand: tray of cn1 stalled")->gap, 1500000);
    assert_int_equal(type_of("fand: tray of cn1 stalled")->role, FL_ROLE_NODE_DOWN);
    assert_string_equal(type_of("other: tray of cn1 stalled")->name, "-");
    assert_string_equal(type_of("fand: tray of cn1 stalled in a test")->name, "-");
}

UNIT_TEST(site_rules_go_first_by_priority_then_later_file_then_line) {
    assert_ok(load(HEAD "- {name: low, severity: info, priority: -99, patterns: [lockup]}\n"
                        "- {name: high, severity: info, priority: 1, patterns: [aaa]}\n"
                        "- {name: early, severity: info, patterns: [bbb, ccc]}\n"
                        "- {name: late, severity: info, patterns: [ccc]}",
                   HEAD "- {name: newer, severity: info, patterns: [aaa, bbb]}"));
    assert_string_equal(type_of("BUG: soft lockup")->name, "low");
    assert_string_equal(type_of("aaa")->name, "high");
    assert_string_equal(type_of("bbb")->name, "newer");
    assert_string_equal(type_of("ccc")->name, "early");
}

UNIT_TEST(a_built_in_rule_can_be_changed_replaced_or_switched_off) {
    assert_ok(load("rules:\n"
                   "- {name: soft_lockup, severity: info, chatter: true}\n"
                   "- {name: hard_lockup, patterns: [frozen solid]}\n"
                   "- {name: stale_file_handle, patterns: []}",
                   ""));
    assert_true(type_of("BUG: soft lockup")->chatter);
    assert_int_equal(type_of("BUG: soft lockup")->subsystem, FL_SUBSYSTEM_KERNEL);
    assert_string_equal(type_of("frozen solid")->name, "hard_lockup");
    assert_string_equal(type_of("detected hard LOCKUP")->name, "-");
    assert_string_equal(type_of("Stale file handle")->name, "-");
}

UNIT_TEST(mistakes_name_the_file_and_line) {
    static const char *const cases[][2] = {
        {HEAD "- {name: a, severity: info,\n   patterns: ['(x']}", "site.yaml:4: bad pattern '(x'"},
        {HEAD "- {name: a, severity: info, patterns: ['']}", "site.yaml:3: the pattern is empty"},
        {HEAD "- {name: a, severity: info, patterns: ['%{nope}']}", "site.yaml:3: %{nope} is not defined"},
        {HEAD "- {name: a, severity: grave, patterns: [x]}", "site.yaml:3"},
        {HEAD "- {name: a, severity: info, patern: [x]}", "patern"},
        {HEAD "- {name: a, severity: info}", "patterns"},
        {HEAD "- {name: a, patterns: [x]}", "severity"},
        {"rules:\n- {name: a, severity: info, patterns: [x]}", "subsystem"},
        {HEAD "- {name: a b, severity: info, patterns: [x]}", "site.yaml:3: the name 'a b'"},
        {HEAD "- {name: a, severity: info, gap: -1, patterns: [x]}", "'gap' must be"},
        {HEAD "- {name: oom_kill}\n- {name: oom_kill}", "site.yaml:4: there is already a rule"},
    };
    for (size_t i = 0; i < FL_COUNT_OF(cases); i++)
        assert_fails(load(cases[i][0], ""), FL_ERR_INPUT, cases[i][1]);
}

UNIT_TEST(a_pattern_that_backtracks_without_end_gives_up) {
    assert_ok(load(HEAD "- {name: slow, severity: info, patterns: ['^(?:a|aa)+(?:a|aa)+$']}", ""));
    char body[200];
    memset(body, 'a', sizeof body);
    body[sizeof body - 1] = '!';
    const fl_match match = fl_classify(classifier, (fl_text){body, sizeof body});
    assert_true(match.gave_up);
    assert_int_equal(match.type, FL_NONE);
}

UNIT_TEST(the_check_finds_each_kind_of_mistake) {
    static const char *const expected[] = {
        "site.yaml:4: warning: greedy: takes lines from soft_lockup",
        "site.yaml:3: error: missed: the rule does not match its example",
        "site.yaml:5: error: hidden: the example goes to greedy (site.yaml:4)",
        "site.yaml:3: warning: missed: no example exercises",
        "site.yaml:5: warning: hidden: no example exercises",
        "site.yaml:6: warning: slow: no fixed text",
    };
    assert_ok(load(HEAD "- {name: missed, severity: info, patterns: [zebra], examples: [horse]}\n"
                        "- {name: greedy, severity: info, patterns: [soft lock], examples: [soft lock]}\n"
                        "- {name: hidden, severity: info, patterns: [soft locks], examples: [soft locks]}\n"
                        "- {name: slow, severity: info, patterns: ['^\\d+$'], examples: ['12']}",
                   ""));
    fl_rule_report report = {0};
    assert_ok(fl_taxonomy_check(taxonomy, NULL, &report, &error));
    assert_int_equal(report.count, FL_COUNT_OF(expected));
    for (size_t i = 0; i < report.count; i++)
        require(strstr(report.findings[i].message, expected[i]), "%s\n", report.findings[i].message);
    assert_int_equal(report.errors, 2);
    assert_int_equal(report.rules, 4);
    fl_rule_report_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_has_conditions_a_subject_and_continuations),
        cmocka_unit_test(site_rules_go_first_by_priority_then_later_file_then_line),
        cmocka_unit_test(a_built_in_rule_can_be_changed_replaced_or_switched_off),
        cmocka_unit_test(mistakes_name_the_file_and_line),
        cmocka_unit_test(a_pattern_that_backtracks_without_end_gives_up),
        cmocka_unit_test(the_check_finds_each_kind_of_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
