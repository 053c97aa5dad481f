/* Finds the digits of a text, with the widest vector instructions that this processor has. */
#ifndef FL_STORE_CODEC_DIGITS_H
#define FL_STORE_CODEC_DIGITS_H

#include <stddef.h>
#include <stdint.h>

enum {
    FL_DIGITS_STEP = 32
};

/* Sets bit i % 8 of decimal[i / 8] where text[i] is 0-9, and of hex[i / 8] where it is 0-9, a-f or A-F.
 * `length` is a multiple of FL_DIGITS_STEP. */
typedef void (*fl_digit_marker)(const char *text, size_t length, uint8_t *decimal, uint8_t *hex);

void fl_mark_digits_portably(const char *text, size_t length, uint8_t *decimal, uint8_t *hex);
fl_digit_marker fl_fastest_digit_marker(void);

#endif
