/* A window's outages are the same whether or not the changes that they do not need are left out. */
#include "analysis/outages/states.h"
#include "tests/support/unit.h"

#include <gsl/gsl_rng.h>
#include <stdlib.h>

enum {
    CHANGES = 16,
    TRIALS = 20000
};

static const fl_period WINDOW = {40 * FL_MINUTE, 100 * FL_MINUTE};

static fl_state_change random_change(gsl_rng *random, uint32_t number) {
    static const fl_role roles[] = {FL_ROLE_NODE_DOWN,  FL_ROLE_NODE_DRAINED, FL_ROLE_NODE_UP,  FL_ROLE_BOOT,
                                    FL_ROLE_NODE_ORDER, FL_ROLE_NODE_RESUMED, FL_ROLE_JOB_START};
    const fl_time time = (fl_time)gsl_rng_uniform_int(random, 140) * FL_MINUTE;
    return (fl_state_change){.time = time,
                             .until = gsl_rng_uniform_int(random, 8) ? FL_NO_TIME : time + FL_HOUR,
                             .line.line = number + 1,
                             .episode = time >= WINDOW.start && time <= WINDOW.end ? number : FL_NONE,
                             .role = roles[gsl_rng_uniform_int(random, FL_COUNT_OF(roles))],
                             .kind = gsl_rng_uniform_int(random, 5) ? FL_KIND_SYMPTOM : FL_KIND_ACTION,
                             .by_scheduler = gsl_rng_uniform_int(random, 2)};
}

static size_t append_within(const fl_state_change *all, fl_period period, fl_state_change *kept,
                            size_t count) {
    for (size_t i = 0; i < CHANGES; i++)
        if (all[i].time >= period.start && all[i].time <= period.end)
            kept[count++] = all[i];
    return count;
}

static void assert_same_outages(fl_state_change *all, fl_state_change *kept, size_t count) {
    fl_outages expected = {0}, found = {0};
    assert_true(fl_follow_node(0, true, all, CHANGES, FL_DAY, &expected));
    assert_true(fl_follow_node(0, true, kept, count, FL_DAY, &found));
    assert_int_equal(found.count, expected.count);
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.items[i].episode, expected.items[i].episode);
        assert_int_equal(found.items[i].period.end, expected.items[i].period.end);
        assert_int_equal(found.items[i].ongoing, expected.items[i].ongoing);
        assert_int_equal(found.items[i].plan.kind, expected.items[i].plan.kind);
    }
    free(expected.items);
    free(found.items);
}

static void changes_that_are_not_needed_change_no_outage(void **state) {
    (void)state;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    size_t earlier_spared = 0, later_spared = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        fl_state_change all[CHANGES], kept[CHANGES];
        for (uint32_t i = 0; i < CHANGES; i++)
            all[i] = random_change(random, i);
        size_t count = append_within(all, WINDOW, kept, 0);
        if (fl_needs_earlier_changes(kept, count, WINDOW.start))
            count = append_within(all, (fl_period){0, WINDOW.start - 1}, kept, count);
        else
            earlier_spared++;
        if (fl_needs_later_changes(kept, count, WINDOW.end))
            count = append_within(all, (fl_period){WINDOW.end + 1, FL_DAY}, kept, count);
        else
            later_spared++;
        assert_same_outages(all, kept, count);
    }
    assert_true(earlier_spared > TRIALS / 10 && later_spared > TRIALS / 10);
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changes_that_are_not_needed_change_no_outage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
