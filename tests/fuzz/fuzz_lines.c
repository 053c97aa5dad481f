/* Every format's detection and parser. Beside crashes, it finds lines that are lost and records that depend
 * on where chunks end. The size picks the options. */
#include "tests/support/parsed.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const parse_setup setups[] = {
        {"n1/messages", "2025-03-07T09:00:00"},
        {"console.n1", "2025-03-07T09:00:00", {.year = 2024}},
        {"slurm-1.out", "2025-03-07T09:00:00", {.date_order = "dmy", .zone = "+02:00"}},
        {"-",
         NULL,
         {.year = 2024, .date_order = "ymd", .boot_time = "1741338000", .columns = "time=a.b,type=c"}},
    };
    parse_setup setup = setups[size % FL_COUNT_OF(setups)];
    const fl_text text = {(const char *)data, size};
    for (fl_text rest = text; rest.length > 0;)
        fl_line_body(fl_text_cut(&rest, '\n'));
    fl_error error;
    parsed whole, by_line = {0};
    if (parse_text(&setup, text, &whole, &error) == FL_OK) {
        setup.chunk_lines = 1;
        if (parse_text(&setup, text, &by_line, &error) != FL_OK ||
            !fl_text_equal(fl_buffer_view(&whole.lines), text) ||
            !fl_text_equal(fl_buffer_view(&by_line.lines), text))
            abort();
        /* A document's Context reaches back only within a chunk. */
        if (strcmp(whole.format, "json") != 0 &&
            !fl_text_equal(fl_buffer_view(&whole.records), fl_buffer_view(&by_line.records)))
            abort();
    }
    parsed_free(&whole);
    parsed_free(&by_line);
    return 0;
}
