#include "core/text.h"

#include "core/memory.h"

#include <ctype.h>
#include <strings.h>

bool fl_text_is_nocase(fl_text text, const char *string) {
    return text.length == strlen(string) &&
           (text.length == 0 || strncasecmp(text.data, string, text.length) == 0);
}

bool fl_text_ends_with(fl_text text, const char *suffix) {
    const size_t length = strlen(suffix);
    return text.length >= length && fl_text_is(fl_text_skip(text, text.length - length), suffix);
}

bool fl_text_contains(fl_text text, const char *part) {
    return text.length > 0 && memmem(text.data, text.length, part, strlen(part)) != NULL;
}

fl_text fl_text_trim(fl_text text) {
    while (text.length > 0 && isspace((unsigned char)text.data[0]))
        text = fl_text_skip(text, 1);
    while (text.length > 0 && isspace((unsigned char)text.data[text.length - 1]))
        text.length--;
    return text;
}

fl_text fl_text_whole_lines(fl_text text) {
    const char *newline = text.length ? memrchr(text.data, '\n', text.length) : NULL;
    return (fl_text){text.data, newline ? (size_t)(newline - text.data) + 1 : 0};
}

fl_text fl_text_cut(fl_text *rest, char separator) {
    const char *found = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    const fl_text head = {rest->data, found ? (size_t)(found - rest->data) : rest->length};
    *rest = fl_text_skip(*rest, head.length + (found != NULL));
    return head;
}

size_t fl_utf8_length(fl_text text) {
    if (text.length == 0)
        return 0;
    const unsigned char *bytes = (const unsigned char *)text.data;
    const unsigned char lead = bytes[0];
    if (lead < 0x80)
        return 1;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.length < length)
        return 0;
    /* The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
    const unsigned char low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned char high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < low || bytes[1] > high)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

size_t fl_text_distance(fl_text a, fl_text b) {
    enum {
        LONGEST = 128
    };
    const size_t rows = FL_MIN(a.length, (size_t)LONGEST), columns = FL_MIN(b.length, (size_t)LONGEST);
    size_t costs[LONGEST + 1];
    for (size_t column = 0; column <= LONGEST; column++)
        costs[column] = column;
    for (size_t row = 0; row < rows; row++) {
        size_t diagonal = costs[0]++;
        for (size_t column = 0; column < columns; column++) {
            const bool differs =
                tolower((unsigned char)a.data[row]) != tolower((unsigned char)b.data[column]);
            const size_t replaced = diagonal + differs;
            diagonal = costs[column + 1];
            const size_t added_or_dropped = FL_MIN(costs[column], diagonal) + 1;
            costs[column + 1] = FL_MIN(replaced, added_or_dropped);
        }
    }
    return costs[columns];
}
