/* Finds thousands of literals in one pass over a line, in any letter case. Each literal is known by its
 * rarest four bytes; a table that fits the first-level cache says at each place whether one may be there. */
#ifndef FL_TAXONOMY_PREFILTER_H
#define FL_TAXONOMY_PREFILTER_H

#include "core/text.h"

#include <stdint.h>

enum {
    FL_PREFILTER_LONGEST_LINE = 8192
};

typedef struct fl_prefilter fl_prefilter;

/* NULL when memory runs out. */
fl_prefilter *fl_prefilter_new(void);
void fl_prefilter_free(fl_prefilter *filter);

/* A line that holds `literal`, of FL_SHORTEST_LITERAL bytes or more, is to raise `flag`. These two give
 * false when memory runs out. */
bool fl_prefilter_add(fl_prefilter *filter, fl_text literal, uint32_t flag);
/* After the last literal. Vector instructions are used only if `vectors` is set and the CPU has them. */
bool fl_prefilter_finish(fl_prefilter *filter, bool vectors);

/* Sets a bit of `flags` for each literal in the line's first FL_PREFILTER_LONGEST_LINE bytes. It may set
 * more: all digits look alike, as does some punctuation once case is folded, and long literals are cut. */
void fl_prefilter_scan(const fl_prefilter *filter, fl_text line, uint64_t *flags);

#endif
