/* cmocka with the headers that it needs first, and assertions on fl_status. */
#ifndef FL_TESTS_SUPPORT_UNIT_H
#define FL_TESTS_SUPPORT_UNIT_H

#include "core/error.h"
#include "core/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define UNIT_TEST(name) static void name(void **state __attribute__((unused)))

/* The abort is never reached; it tells static analysis that a failed test does not go on. */
#define require(condition, ...)                                                                              \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            print_error(__VA_ARGS__);                                                                        \
            fail();                                                                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

/* These two expect an fl_error named `error` in scope. */
#define assert_ok(call) require((call) == FL_OK, "%s: %s\n", #call, error.message)
#define assert_fails(call, status, part)                                                                     \
    do {                                                                                                     \
        assert_int_equal((call), (status));                                                                  \
        require(strstr(error.message, (part)), "'%s' lacks '%s'\n", error.message, (part));                  \
    } while (0)

#define assert_text(text, expected)                                                                          \
    do {                                                                                                     \
        const fl_text actual_ = (text);                                                                      \
        require(fl_text_is(actual_, (expected)), "'%.*s' is not '%s'\n", FL_TEXT_ARGS(actual_), (expected)); \
    } while (0)

#endif
