/* Small steps for hand-written scanners. Each `take` moves past what it matched, or leaves the text alone.
 * They ignore the locale, and are inline because they run for every byte of every header. */
#ifndef FL_PARSERS_SCAN_H
#define FL_PARSERS_SCAN_H

#include "core/text.h"

#include <stdint.h>

#define FL_NO_BREAK_SPACE "\xC2\xA0"

static inline bool fl_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char fl_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? (char)(byte + ('a' - 'A')) : byte;
}

static inline bool fl_is_letter(char byte) {
    return fl_lower(byte) >= 'a' && fl_lower(byte) <= 'z';
}

static inline bool fl_is_alnum(char byte) {
    return fl_is_letter(byte) || fl_is_digit(byte);
}

static inline bool fl_is_hex(char byte) {
    return fl_is_digit(byte) || (fl_lower(byte) >= 'a' && fl_lower(byte) <= 'f');
}

static inline bool fl_is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline bool fl_is_host_byte(char byte) {
    /* A bit for each of "-.0-9" and of "A-Z_a-z": names mix these, which branches would mispredict. */
    static const uint64_t allowed[4] = {0x03FF600000000000, 0x07FFFFFE87FFFFFE};
    return allowed[(unsigned char)byte / 64] >> ((unsigned char)byte % 64) & 1;
}

/* The byte at `index`, or NUL past the end. */
static inline char fl_peek(fl_text text, size_t index) {
    return index < text.length ? text.data[index] : '\0';
}

static inline char fl_last_byte(fl_text text) {
    return text.length > 0 ? text.data[text.length - 1] : '\0';
}

static inline bool fl_take_byte(fl_text *text, char byte) {
    if (text->length == 0 || text->data[0] != byte)
        return false;
    *text = fl_text_skip(*text, 1);
    return true;
}

static inline bool fl_take(fl_text *text, const char *prefix) {
    if (!fl_text_starts_with(*text, prefix))
        return false;
    *text = fl_text_skip(*text, strlen(prefix));
    return true;
}

static inline fl_text fl_take_while(fl_text *text, bool (*belongs)(char)) {
    size_t length = 0;
    while (length < text->length && belongs(text->data[length]))
        length++;
    const fl_text run = {text->data, length};
    *text = fl_text_skip(*text, length);
    return run;
}

static inline bool fl_take_blanks(fl_text *text) {
    return fl_take_while(text, fl_is_blank).length > 0;
}

static inline bool fl_is_word_byte(char byte) {
    return !fl_is_blank(byte);
}

/* Takes a word and the blanks after it. */
static inline fl_text fl_take_word(fl_text *text) {
    const fl_text word = fl_take_while(text, fl_is_word_byte);
    fl_take_blanks(text);
    return word;
}

/* Takes a whole run of `fewest` to `most` digits; `most` is at most 18. */
static inline bool fl_take_number(fl_text *text, size_t fewest, size_t most, int64_t *value) {
    size_t length = 0;
    int64_t number = 0;
    for (; length < text->length && fl_is_digit(text->data[length]); length++) {
        if (length == most)
            return false;
        number = number * 10 + (text->data[length] - '0');
    }
    if (length < fewest)
        return false;
    *value = number;
    *text = fl_text_skip(*text, length);
    return true;
}

/* Whether the text has bytes, and all of them belong. */
static inline bool fl_is_all(fl_text text, bool (*belongs)(char)) {
    return fl_take_while(&text, belongs).length > 0 && text.length == 0;
}

/* The part of `text` before `rest`, which is one of its ends. */
static inline fl_text fl_text_before(fl_text text, fl_text rest) {
    return (fl_text){text.data, text.length - rest.length};
}

/* Moves past the first occurrence of `marker`. */
static inline bool fl_take_through(fl_text *text, const char *marker) {
    const char *found = text->length ? memmem(text->data, text->length, marker, strlen(marker)) : NULL;
    if (found)
        *text = fl_text_skip(*text, (size_t)(found - text->data) + strlen(marker));
    return found != NULL;
}

/* Whether the text equals one of a NULL-ended list of words, in any case. */
static inline bool fl_is_one_of(fl_text text, const char *const *words) {
    for (; *words; words++)
        if (fl_text_is_nocase(text, *words))
            return true;
    return false;
}

#endif
