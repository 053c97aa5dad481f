/* Seeded logs whose stamps jump about in every way that a clock must follow. */
#include "tests/support/parsed.h"
#include "tests/support/unit.h"

#include <gsl/gsl_rng.h>

enum {
    LOGS_OF_A_LAYOUT = 40,
    LINES = 25
};

#define PICK(random, items) (items)[gsl_rng_uniform_int((random), FL_COUNT_OF(items))]

/* Each @ in a line is a stamp. */
static const struct {
    const char *header, *line;
} layouts[] = {
    {"", "@ n1 a: b"},
    {"", "n2: @ n2 a: b"},
    {"", "[@] sched: Allocate JobId=7 NodeList=n1"},
    {"", "@ a message"},
    {"", "@;0010;Server;Job;7.head;Exit_status=0"},
    {"<ConMan> Console [n1] log opened at 2025-11-02 00:00:00.\n", "@ [    1.500000] a"},
    {"time,end,node,type\n", "@,@,n1,t"},
    {"JobID|State|Start|End\n", "7|FAILED|@|@"},
    {"", "{\"time\":\"@\",\"end\":\"@\",\"type\":\"t\"}"},
    {"[\n", "{\"time\":\"@\",\"msg\":\"a\"},"},
};

static void add_stamp(fl_buffer *text, gsl_rng *random, size_t dates_in_use) {
    static const char *const dates[] = {"2025-11-02 ", "2025-11-02T", "11/02/2025 ", "2012-03-07 ", "Nov  2 ",
                                        "Dec 31 ",     "Jan  1 ",     "Feb 29 ",     "Jul 20 "};
    static const char *const minutes[] = {"01:10", "01:50", "01:50", "02:30", "23:59"};
    static const char *const endings[] = {":00", ":00", ":30", ":30.5", "", ":00 PM", ":00Z", ":99"};
    fl_buffer_string(text, dates[gsl_rng_uniform_int(random, dates_in_use)]);
    fl_buffer_string(text, PICK(random, minutes));
    fl_buffer_string(text, PICK(random, endings));
}

static void add_line(fl_buffer *text, gsl_rng *random, const char *line, size_t dates_in_use) {
    static const fl_text endings[] = {{"\n", 1},   {"\n", 1},     {"\n", 1},        {"\n", 1},
                                      {"\r\n", 2}, {"\0\0\0", 3}, {"\033[0m\n", 5}, {"\n  more\n", 8}};
    for (const char *at = line; *at; at++)
        if (*at == '@')
            add_stamp(text, random, dates_in_use);
        else
            fl_buffer_char(text, *at);
    fl_buffer_text(text, PICK(random, endings));
}

UNIT_TEST(chunk_borders_change_no_record) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    fl_buffer text = {0};
    for (size_t layout = 0; layout < FL_COUNT_OF(layouts); layout++) {
        size_t accepted = 0;
        for (size_t log = 0; log < LOGS_OF_A_LAYOUT; log++) {
            fl_buffer_clear(&text);
            fl_buffer_string(&text, layouts[layout].header);
            for (int line = 0; line < LINES; line++)
                add_line(&text, random, layouts[layout].line, 1 + log % 9);
            const parse_setup setup = {
                .modified = "2026-01-10T00:00:00",
                .options = {log % 2 ? 2025 : 0, "America/New_York", .date_order = "mdy"},
                .chunk_lines = 1 + log % 4};
            const char *broken = broken_promise(setup, fl_buffer_view(&text));
            require(!broken, "layout %zu, log %zu: %s\n", layout, log, broken);
            fl_error error;
            parsed result;
            accepted += parse_text(&setup, fl_buffer_view(&text), &result, &error) == FL_OK;
            parsed_free(&result);
        }
        require(accepted > LOGS_OF_A_LAYOUT / 2, "layout %zu is mostly refused\n", layout);
    }
    fl_buffer_free(&text);
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(chunk_borders_change_no_record)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
