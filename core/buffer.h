/* A growing byte string. Failure is sticky: append freely, then check once. A zeroed buffer is ready. */
#ifndef FL_CORE_BUFFER_H
#define FL_CORE_BUFFER_H

#include "core/error.h"
#include "core/text.h"

#include <stdarg.h>

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} fl_buffer;

/* Makes room for `extra` bytes and a NUL after data + length. */
bool fl_buffer_reserve(fl_buffer *buffer, size_t extra);

static inline void fl_buffer_append(fl_buffer *buffer, const void *data, size_t length) {
    if (length > 0 && (length < buffer->capacity - buffer->length || fl_buffer_reserve(buffer, length))) {
        memcpy(buffer->data + buffer->length, data, length);
        buffer->length += length;
    }
}

static inline void fl_buffer_text(fl_buffer *buffer, fl_text text) {
    fl_buffer_append(buffer, text.data, text.length);
}

static inline void fl_buffer_string(fl_buffer *buffer, const char *string) {
    fl_buffer_text(buffer, fl_text_of(string));
}

static inline void fl_buffer_char(fl_buffer *buffer, char byte) {
    fl_buffer_append(buffer, &byte, 1);
}

void fl_buffer_printf(fl_buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void fl_buffer_vprintf(fl_buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Appends `text` as valid UTF-8: stray bytes are read as Latin-1, and a NUL becomes U+FFFD. */
void fl_buffer_utf8(fl_buffer *buffer, fl_text text);

fl_text fl_buffer_view(const fl_buffer *buffer);
/* The content with a NUL after it; never NULL. */
const char *fl_buffer_cstring(fl_buffer *buffer);
fl_status fl_buffer_check(const fl_buffer *buffer, fl_error *error);
void fl_buffer_clear(fl_buffer *buffer);
void fl_buffer_free(fl_buffer *buffer);

#endif
