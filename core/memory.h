/* Allocation with overflow checks. Every function gives NULL or false when memory runs out. */
#ifndef FL_CORE_MEMORY_H
#define FL_CORE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define FL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FL_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for qsort comparators. */
#define FL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Zeroed, and not NULL for a count of zero. Release with free. */
void *fl_alloc(size_t count, size_t size);

/* Grows a malloc'ed array geometrically to hold `needed` items. On failure the array is unchanged. */
#define FL_RESERVE(array, capacity, needed)                                                                  \
    ((needed) <= (capacity) || fl_grow(&(array), &(capacity), (needed), sizeof *(array)))
bool fl_grow(void *array_address, size_t *capacity, size_t needed, size_t size);

/* qsort that accepts an empty array at NULL. */
void fl_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Allocations that are all released together. A zeroed arena is empty and ready. */
typedef struct {
    struct fl_arena_page *pages;
} fl_arena;

/* Zeroed, and aligned for any type. */
void *fl_arena_alloc(fl_arena *arena, size_t count, size_t size);
/* A NUL-terminated copy. */
char *fl_arena_copy(fl_arena *arena, const char *data, size_t length);
char *fl_arena_string(fl_arena *arena, const char *string);
void fl_arena_free(fl_arena *arena);

#endif
