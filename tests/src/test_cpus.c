#include "src/cpus.h"
#include "tests/support/unit.h"

#define GROUPS "tests/fixtures/cgroups"

UNIT_TEST(a_quota_above_the_own_group_counts_and_is_rounded_up) {
    assert_int_equal(cpus_in_cgroup(GROUPS "/membership", GROUPS), 3);
    assert_int_equal(cpus_in_cgroup(GROUPS "/absent", GROUPS), SIZE_MAX);
}

UNIT_TEST(slurms_grant_limits_the_threads) {
    assert_int_equal(unsetenv("OMP_NUM_THREADS"), 0);
    assert_int_equal(setenv("SLURM_CPUS_PER_TASK", "1", 1), 0);
    assert_int_equal(cpus_allowed(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_above_the_own_group_counts_and_is_rounded_up),
        cmocka_unit_test(slurms_grant_limits_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
