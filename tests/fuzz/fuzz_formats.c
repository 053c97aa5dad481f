/* A site's own formats. The input is a format file, a line "===", and then a log. */
#include "tests/support/parsed.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char mark[] = "\n===\n";
    const fl_text input = {(const char *)data, size};
    const char *found = size ? memmem(data, size, mark, strlen(mark)) : NULL;
    const size_t length = found ? (size_t)(found - input.data) : size;
    const int descriptor = memfd_create("formats", 0);
    if (write(descriptor, data, length) != (ssize_t)length)
        abort();
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    const parse_setup setup = {"n1/log",
                               "2025-03-07T09:00:00",
                               {.format_files = (const char *const[]){path}, .format_file_count = 1}};
    if (broken_promise(setup, fl_text_skip(input, found ? length + strlen(mark) : size)))
        abort();
    close(descriptor);
    return 0;
}
