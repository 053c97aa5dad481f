#include "store/codec/episode_pack.h"
#include "tests/support/unit.h"

static const fl_episode three[] = {
    {.start = -5 * FL_SECOND, .end = -5 * FL_SECOND, .count = 1, .node = 70, .type = 2, .first = {1, 9}},
    {.start = 7 * FL_SECOND, .end = 9 * FL_SECOND, .count = 4, .node = 70, .type = 11, .first = {1, 10}},
    {.start = -8 * FL_SECOND,
     .end = 0,
     .count = 1,
     .node = 83,
     .type = 2,
     .first = {3, 2},
     .stayed_open = FL_SECOND}};

static void assert_comes_back(const fl_episode_pack *pack, uint32_t node, const fl_episode *expected,
                              size_t expected_count) {
    fl_episode decoded[FL_PACK_EPISODES];
    size_t count = 0;
    assert_true(fl_pack_decode(pack, node, decoded, &count));
    assert_int_equal(count, expected_count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(decoded[i].start, expected[i].start);
        assert_int_equal(decoded[i].end, expected[i].end);
        assert_int_equal(decoded[i].stayed_open, expected[i].stayed_open);
        assert_int_equal(decoded[i].job_wide, expected[i].job_wide);
        assert_int_equal(decoded[i].count, expected[i].count);
        assert_int_equal(decoded[i].node, expected[i].node);
        assert_int_equal(decoded[i].type, expected[i].type);
        assert_int_equal(fl_place_compare(decoded[i].first, expected[i].first), 0);
    }
}

UNIT_TEST(whole_seconds_take_few_digits) {
    fl_pack_digits digits;
    const fl_episode_pack pack = fl_pack_encode(three, 3, &digits);
    assert_true(fl_text_is(pack.columns[FL_PACK_NODES], "000013"));
    assert_true(fl_text_is(pack.columns[FL_PACK_STARTS], "031500"));
    assert_comes_back(&pack, FL_NONE, three, 3);
    assert_comes_back(&pack, 70, three, 2);
    assert_comes_back(&pack, 83, three + 2, 1);
    assert_comes_back(&pack, 75, three, 0);
}

UNIT_TEST(a_full_pack_of_extreme_values_comes_back) {
    fl_episode episodes[FL_PACK_EPISODES];
    for (uint32_t i = 0; i < FL_PACK_EPISODES; i++)
        episodes[i] = (fl_episode){.start = FL_TIME_MIN + i,
                                   .end = FL_TIME_MAX >> i,
                                   .count = (uint64_t)INT64_MAX >> i,
                                   .node = i << 25,
                                   .type = i,
                                   .first = {UINT32_MAX - i, UINT64_C(1) << (i % 63)},
                                   .job_wide = i % 3 == 0,
                                   .stayed_open = i};
    fl_pack_digits digits;
    const fl_episode_pack pack = fl_pack_encode(episodes, FL_PACK_EPISODES, &digits);
    assert_comes_back(&pack, FL_NONE, episodes, FL_PACK_EPISODES);
}

UNIT_TEST(a_damaged_pack_is_refused) {
    fl_pack_digits digits;
    fl_episode_pack damaged[6];
    const fl_episode_pack good = fl_pack_encode(three, 3, &digits);
    for (size_t i = 0; i < FL_COUNT_OF(damaged); i++)
        damaged[i] = good;
    damaged[0].size = 0;
    damaged[1].size = FL_PACK_EPISODES + 1;
    damaged[2].unit = INT64_MAX;
    damaged[3].columns[FL_PACK_LINES] = fl_text_of("1234");
    damaged[4].columns[FL_PACK_COUNTS] = fl_text_of("1-1");
    damaged[5].columns[FL_PACK_TYPES] = (fl_text){0};
    for (size_t i = 0; i < FL_COUNT_OF(damaged); i++) {
        fl_episode decoded[FL_PACK_EPISODES];
        size_t count = 0;
        assert_false(fl_pack_decode(&damaged[i], FL_NONE, decoded, &count));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_seconds_take_few_digits),
        cmocka_unit_test(a_full_pack_of_extreme_values_comes_back),
        cmocka_unit_test(a_damaged_pack_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
