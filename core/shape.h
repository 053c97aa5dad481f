/* Most log lines differ from an earlier one only in their digits, and so can reuse work done for that. */
#ifndef FL_CORE_SHAPE_H
#define FL_CORE_SHAPE_H

#include "core/text.h"

#include <stdint.h>

/* A 64-bit hash of a text with every decimal digit made '0'; never 0. It is keyed anew in each process, so
 * that no log can be written to collide, and must not be stored. */
typedef uint64_t fl_shape;

fl_shape fl_shape_of(fl_text text);

#endif
