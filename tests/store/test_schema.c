#include "store/schema.h"
#include "store/sql.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <unistd.h>

static fl_error error;
static char folder[] = "/tmp/faultline-test-XXXXXX", path[64];
static fl_store *store;

static int set_up(void **state) {
    (void)state;
    return fl_store_open(path, FL_STORE_CREATE, &store, &error) != FL_OK;
}

static int tear_down(void **state) {
    (void)state;
    return fl_store_close(store, FL_OK, &error) != FL_OK || unlink(path) != 0;
}

static int64_t scalar(const char *query) {
    int64_t value = 0;
    assert_ok(fl_sql_scalar(store, query, &value, &error));
    return value;
}

UNIT_TEST(a_migration_takes_each_missing_step_once) {
    const char *const steps[] = {"CREATE TABLE later (x); INSERT INTO later VALUES (1)",
                                 "UPDATE later SET x = x + 1"};
    assert_ok(fl_sql_script(store, "INSERT INTO nodes (name) VALUES ('kept')", &error));
    assert_ok(fl_schema_migrate(store, steps, 2, &error));
    assert_ok(fl_schema_migrate(store, steps, 3, &error));
    assert_ok(fl_schema_migrate(store, steps, 3, &error));
    assert_int_equal(scalar("SELECT x FROM later"), 2);
    assert_int_equal(scalar("SELECT count(*) FROM nodes"), 1);
    assert_fails(fl_schema_prepare(store, &error), FL_ERR_DATABASE, "schema version 3");
}

UNIT_TEST(a_failed_migration_leaves_the_old_version_whole) {
    const char *const steps[] = {"DROP TABLE nodes", "no such statement"};
    assert_fails(fl_schema_migrate(store, steps, 3, &error), FL_ERR_DATABASE, "syntax error");
    assert_int_equal(scalar("PRAGMA user_version"), 1);
    assert_int_equal(scalar("SELECT count(*) FROM nodes"), 0);
}

UNIT_TEST(only_one_store_holds_the_claim) {
    fl_store *second = NULL;
    assert_ok(fl_store_open(path, FL_STORE_WRITE, &second, &error));
    assert_ok(fl_store_claim(second, 0, &error));
    assert_ok(fl_store_begin(second, &error));
    assert_ok(fl_store_end(second, FL_OK, &error));
    assert_fails(fl_store_claim(store, 0.02, &error), FL_ERR_DATABASE, "locked by another faultline");
    assert_ok(fl_store_close(second, FL_OK, &error));
    assert_ok(fl_store_claim(store, 0, &error));
}

int main(void) {
    if (!mkdtemp(folder))
        return 1;
    snprintf(path, sizeof path, "%s/test.db", folder);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_migration_takes_each_missing_step_once, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failed_migration_leaves_the_old_version_whole, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_one_store_holds_the_claim, set_up, tear_down),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures || rmdir(folder) != 0;
}
