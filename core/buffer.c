#include "core/buffer.h"

#include "core/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool fl_buffer_reserve(fl_buffer *buffer, size_t extra) {
    if (buffer->failed || extra > SIZE_MAX / 2 ||
        !FL_RESERVE(buffer->data, buffer->capacity, buffer->length + extra + 1))
        buffer->failed = true;
    return !buffer->failed;
}

void fl_buffer_vprintf(fl_buffer *buffer, const char *format, va_list arguments) {
    enum {
        LIKELY_ENOUGH = 256
    };
    size_t wanted = LIKELY_ENOUGH;
    while (fl_buffer_reserve(buffer, wanted)) {
        const size_t room = buffer->capacity - buffer->length;
        va_list copy;
        va_copy(copy, arguments);
        const int length = vsnprintf(buffer->data + buffer->length, room, format, copy);
        va_end(copy);
        buffer->failed = length < 0;
        wanted = (size_t)length;
        if (!buffer->failed && wanted < room) {
            buffer->length += wanted;
            return;
        }
    }
}

void fl_buffer_printf(fl_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fl_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void fl_buffer_utf8(fl_buffer *buffer, fl_text text) {
    while (text.length > 0) {
        const unsigned char byte = (unsigned char)text.data[0];
        const size_t length = fl_utf8_length(text);
        if (byte == 0) {
            fl_buffer_string(buffer, "\xEF\xBF\xBD");
        } else if (length > 0) {
            fl_buffer_append(buffer, text.data, length);
        } else {
            fl_buffer_char(buffer, (char)(0xC0 | byte >> 6));
            fl_buffer_char(buffer, (char)(0x80 | (byte & 0x3F)));
        }
        text = fl_text_skip(text, FL_MAX(length, 1));
    }
}

fl_text fl_buffer_view(const fl_buffer *buffer) {
    return (fl_text){buffer->data ? buffer->data : "", buffer->length};
}

const char *fl_buffer_cstring(fl_buffer *buffer) {
    if (!fl_buffer_reserve(buffer, 0))
        return "";
    buffer->data[buffer->length] = '\0';
    return buffer->data;
}

fl_status fl_buffer_check(const fl_buffer *buffer, fl_error *error) {
    return buffer->failed ? FL_NO_MEMORY(error) : FL_OK;
}

void fl_buffer_clear(fl_buffer *buffer) {
    buffer->length = 0;
}

void fl_buffer_free(fl_buffer *buffer) {
    free(buffer->data);
    *buffer = (fl_buffer){0};
}
