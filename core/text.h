/* A borrowed run of bytes. Log lines hold NULs and any encoding, so they are never C strings. */
#ifndef FL_CORE_TEXT_H
#define FL_CORE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} fl_text;

/* The two arguments that "%.*s" takes. */
#define FL_TEXT_ARGS(text) (int)(text).length, (text).data ? (text).data : ""

static inline fl_text fl_text_of(const char *string) {
    return (fl_text){string ? string : "", string ? strlen(string) : 0};
}

static inline bool fl_text_equal(fl_text a, fl_text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool fl_text_is(fl_text text, const char *string) {
    return fl_text_equal(text, fl_text_of(string));
}

static inline bool fl_text_starts_with(fl_text text, const char *prefix) {
    const size_t length = strlen(prefix);
    return text.length >= length && (length == 0 || memcmp(text.data, prefix, length) == 0);
}

/* The text after its first `count` bytes, which must exist. */
static inline fl_text fl_text_skip(fl_text text, size_t count) {
    return count ? (fl_text){text.data + count, text.length - count} : text;
}

bool fl_text_is_nocase(fl_text text, const char *string);
bool fl_text_ends_with(fl_text text, const char *suffix);
bool fl_text_contains(fl_text text, const char *part);
fl_text fl_text_trim(fl_text text);
/* The text up to and with its last newline; empty if it has none. */
fl_text fl_text_whole_lines(fl_text text);

/* Takes what precedes the next `separator`, or all that is left, off the front of `rest`. */
fl_text fl_text_cut(fl_text *rest, char separator);

/* The length of the well-formed UTF-8 character that starts `text`, or 0. */
size_t fl_utf8_length(fl_text text);

/* Edit distance, ignoring case, for "did you mean" hints. Only the first 128 bytes count. */
size_t fl_text_distance(fl_text a, fl_text b);

#endif
