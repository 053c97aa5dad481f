#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void fl_error_set(fl_error *error, const char *format, ...) {
    /* Formatted aside, because an argument may be the old message. */
    fl_error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *error = next;
}

void fl_error_prefix(fl_error *error, const char *format, ...) {
    fl_error context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    fl_error_set(error, "%s: %s", context.message, error->message);
}
