/* Scores the built-in assessor on labelled_edges.yaml. `uncertain` counts as wrong. */
#include "agent/assessor.h"
#include "core/yaml.h"
#include "taxonomy/taxonomy.h"
#include "tests/support/unit.h"

#include <stdio.h>

typedef struct {
    fl_arena arena;
    const fl_yaml *root;
    fl_taxonomy *taxonomy;
    fl_classifier *classifier;
    fl_assessor *frontier, *generic;
} scorer;

typedef struct {
    size_t claims, right, opposite;
} score;

static const fl_event_type *type_of(const scorer *bench, const fl_yaml *event) {
    const fl_yaml *line = fl_yaml_get(fl_yaml_get(bench->root, "events"), event->text);
    require(line, "no event %s\n", event->text);
    const uint32_t type = fl_classify(bench->classifier, fl_text_of(line->text)).type;
    require(type != FL_NONE, "no rule matches %s\n", event->text);
    return &fl_taxonomy_catalog(bench->taxonomy)->types[type];
}

static score score_claims(scorer *bench, const char *section, fl_verdict label) {
    score result = {0};
    fl_error error;
    for (const fl_yaml *row = fl_yaml_get(bench->root, section)->first; row; row = row->next) {
        const fl_yaml *cause = row->first, *effect = cause->next, *scope = effect->next, *lag = scope->next;
        const fl_claim claim = {type_of(bench, cause), type_of(bench, effect),
                                (fl_scope)fl_word_index(fl_scope_names, fl_text_of(scope->text)),
                                strtod(lag->text, NULL)};
        const fl_assessor *assessor =
            strcmp(lag->next->text, "frontier") == 0 ? bench->frontier : bench->generic;
        fl_assessment assessment;
        assert_ok(fl_assess_claim(assessor, &claim, &bench->arena, &assessment, &error));
        result.claims++;
        result.right += assessment.verdict == label;
        result.opposite += assessment.verdict != label && assessment.verdict != FL_VERDICT_UNCERTAIN;
        print_message("%s %s -> %s (%s): %s. %s\n", assessment.verdict == label ? "right" : "WRONG",
                      claim.cause->name, claim.effect->name, scope->text,
                      fl_verdict_names[assessment.verdict], assessment.mechanism);
    }
    print_message("%s: %zu of %zu right, %zu opposite\n", section, result.right, result.claims,
                  result.opposite);
    return result;
}

UNIT_TEST(nine_in_ten_claims_are_judged_as_labelled) {
    scorer bench = {0};
    fl_error error;
    assert_ok(fl_yaml_load(&bench.arena, "tests/agent/labelled_edges.yaml", &bench.root, &error));
    assert_ok(fl_taxonomy_load(NULL, 0, &bench.taxonomy, &error));
    assert_ok(fl_assessor_new(&(fl_site_knowledge){{"frontier"}}, &bench.frontier, &error));
    assert_ok(fl_assessor_new(&(fl_site_knowledge){{"generic"}}, &bench.generic, &error));
    bench.classifier = fl_classifier_new(bench.taxonomy);

    const score possible = score_claims(&bench, "possible", FL_VERDICT_PLAUSIBLE);
    const score impossible = score_claims(&bench, "impossible", FL_VERDICT_IMPLAUSIBLE);
    assert_true(possible.claims >= 30 && possible.claims == impossible.claims);
    assert_true(10 * possible.right >= 9 * possible.claims);
    assert_true(10 * impossible.right >= 9 * impossible.claims);

    fl_classifier_free(bench.classifier);
    fl_taxonomy_free(bench.taxonomy);
    fl_assessor_free(bench.frontier);
    fl_assessor_free(bench.generic);
    fl_arena_free(&bench.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nine_in_ten_claims_are_judged_as_labelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
