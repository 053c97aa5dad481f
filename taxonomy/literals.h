/* Finds fixed text that every match of a pattern must contain, for the prefilter. */
#ifndef FL_TAXONOMY_LITERALS_H
#define FL_TAXONOMY_LITERALS_H

#include "core/memory.h"
#include "core/text.h"

enum {
    FL_SHORTEST_LITERAL = 3
};

/* Alternatives: a match contains at least one of them, in some letter case. Empty when nothing is known. */
typedef struct {
    const fl_text *items;
    size_t count;
} fl_literals;

/* The two most selective sets known. A match satisfies both. */
typedef struct {
    fl_literals best, second;
} fl_requirements;

/* Adds what a valid PCRE2 pattern requires to `requirements`. Syntax that is not understood adds nothing,
 * which costs speed and never a match. False when memory runs out. */
bool fl_requirements_add(fl_requirements *requirements, const char *pattern, fl_arena *arena);

typedef struct fl_alternative {
    const char *pattern;
    const struct fl_alternative *next;
} fl_alternative;

/* Cuts "a|(?:b|c)" into three patterns: the literals of each say more, and PCRE2 finds each faster. A pattern
 * whose alternatives may depend on each other stays whole. NULL when memory runs out. */
const fl_alternative *fl_split_pattern(const char *pattern, fl_arena *arena);

/* How rare a line that satisfies the set should be: the length of its shortest literal, or 0. */
size_t fl_literals_strength(fl_literals literals);

#endif
