/* Which votes carry an edge, on one pair whose evidence is given. */
#include "causal/triangulation/triangulation.h"
#include "tests/support/unit.h"

/* A pair that transfer entropy and the counterfactual method found, and PCMCI+ did not. */
typedef struct {
    double p_value;    /* of PCMCI+; NAN for a pair that is none of its findings */
    double daily_rate; /* of the cause, over the machine */
    uint64_t before;   /* causes that the effect preceded; it followed 100 */
    double disorder;
} unconfirmed;

static fl_edge decide(unconfirmed pair) {
    fl_event_type types[] = {{.name = "cause", .kind = FL_KIND_FAULT},
                             {.name = "effect", .kind = FL_KIND_FAULT}};
    fl_type_census counts[2] = {{.daily_rates[FL_SCOPE_MACHINE] = pair.daily_rate}};
    uint32_t ids[] = {0, 1};
    fl_history names = {.catalog.count = 2};
    const fl_archive archive = {.names = &names};
    const fl_study study = {.plan.archive = &archive,
                            .census.types = counts,
                            .type_count = 2,
                            .types = types,
                            .archive_ids = ids};
    fl_tested_pair finding = {.effect = 1, .p_value = pair.p_value, .q_value = 1, .explained_by = FL_NONE};
    finding.gain = finding.lagged_gain = pair.p_value < 1 ? 8 : 0;
    const fl_tested_pairs findings = {&finding, isnan(pair.p_value) ? 0 : 1};
    fl_evidence evidence = {.edge = {.effect = 1,
                                     .scope = FL_SCOPE_MACHINE,
                                     .lag_s = 5,
                                     .lag_high_s = 9,
                                     .support = 100,
                                     .occasions = 50},
                            .after = 100,
                            .before = pair.before};
    evidence.edge.votes[FL_METHOD_TRANSFER_ENTROPY] = (fl_vote){.found = true, .p_value = 1e-9};
    evidence.edge.votes[FL_METHOD_COUNTERFACTUAL] = (fl_vote){.found = true, .p_value = 1e-4};
    evidence.edge.votes[FL_METHOD_PCMCI].p_value = pair.p_value;
    const fl_discovery settings = {0};
    fl_edge edge;
    fl_triangulate(&(fl_candidates){&study, &settings, &findings, &evidence, 1, pair.disorder},
                   &(fl_graph){.edges = &edge});
    return edge;
}

static void two_votes_carry_a_near_miss_as_likelier_than_not(void **state) {
    (void)state;
    const fl_edge edge = decide((unconfirmed){.p_value = 0.01, .daily_rate = 10, .before = 10});
    assert_true(edge.accepted && edge.oriented);
    assert_true(edge.confidence > 0.5 && edge.confidence < 0.9);
}

static void they_carry_no_pair_that_was_removed_or_failed_the_screen(void **state) {
    (void)state;
    assert_int_equal(decide((unconfirmed){.p_value = 1, .daily_rate = 10}).rejection, FL_REJECTED_WEAK);
    assert_int_equal(decide((unconfirmed){.p_value = NAN, .daily_rate = 10}).rejection, FL_REJECTED_WEAK);
}

static void they_carry_a_cause_that_is_too_busy_for_the_screen(void **state) {
    (void)state;
    assert_true(decide((unconfirmed){.p_value = NAN, .daily_rate = 100, .before = 10}).accepted);
}

static void they_need_a_clear_order(void **state) {
    (void)state;
    assert_int_equal(decide((unconfirmed){.p_value = NAN, .daily_rate = 100, .before = 70}).rejection,
                     FL_REJECTED_SYMMETRIC);
    assert_int_equal(decide((unconfirmed){.p_value = 0.01, .daily_rate = 10, .before = 70}).rejection,
                     FL_REJECTED_SYMMETRIC);
}

static void in_storms_any_two_votes_do(void **state) {
    (void)state;
    assert_true(
        decide((unconfirmed){.p_value = 1, .daily_rate = 10, .before = 90, .disorder = 0.3}).accepted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_votes_carry_a_near_miss_as_likelier_than_not),
        cmocka_unit_test(they_carry_no_pair_that_was_removed_or_failed_the_screen),
        cmocka_unit_test(they_carry_a_cause_that_is_too_busy_for_the_screen),
        cmocka_unit_test(they_need_a_clear_order),
        cmocka_unit_test(in_storms_any_two_votes_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
