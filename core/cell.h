/* One value in a row of results. */
#ifndef FL_CORE_CELL_H
#define FL_CORE_CELL_H

#include "core/text.h"

#include <stdint.h>

typedef enum {
    FL_CELL_NULL,
    FL_CELL_INTEGER,
    FL_CELL_REAL,
    FL_CELL_TEXT,
    FL_CELL_BYTES,
} fl_cell_kind;

typedef struct {
    fl_cell_kind kind;
    int64_t integer;
    double real;
    fl_text text; /* or the bytes */
} fl_cell;

static inline fl_cell fl_integer_cell(int64_t value) {
    return (fl_cell){FL_CELL_INTEGER, .integer = value};
}

static inline fl_cell fl_text_cell(fl_text text) {
    return (fl_cell){FL_CELL_TEXT, .text = text};
}

/* Null for NULL and for "". */
static inline fl_cell fl_name_cell(const char *name) {
    return name && name[0] ? fl_text_cell(fl_text_of(name)) : (fl_cell){FL_CELL_NULL};
}

#endif
