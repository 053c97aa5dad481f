#include "core/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    ARENA_PAGE_BYTES = 32 * 1024,
    FIRST_CAPACITY = 16
};

struct fl_arena_page {
    struct fl_arena_page *next;
    size_t used, capacity;
    alignas(max_align_t) char bytes[];
};

void *fl_alloc(size_t count, size_t size) {
    return calloc(FL_MAX(count, 1), FL_MAX(size, 1));
}

bool fl_grow(void *array_address, size_t *capacity, size_t needed, size_t size) {
    const size_t wanted = FL_MAX(needed, *capacity + *capacity / 2 + FIRST_CAPACITY);
    size_t bytes;
    if (__builtin_mul_overflow(wanted, size, &bytes))
        return false;
    void *array;
    memcpy(&array, array_address, sizeof array);
    void *grown = realloc(array, bytes);
    if (!grown)
        return false;
    memcpy(array_address, &grown, sizeof grown);
    *capacity = wanted;
    // cppcheck-suppress memleak ; the memcpy has handed it to the caller
    return true;
}

void fl_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}

void *fl_arena_alloc(fl_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;
    bytes = (bytes + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct fl_arena_page *page = arena->pages;
    if (!page || page->capacity - page->used < bytes) {
        const size_t capacity = FL_MAX(bytes, (size_t)ARENA_PAGE_BYTES);
        page = calloc(1, sizeof *page + capacity);
        if (!page)
            return NULL;
        page->next = arena->pages;
        page->capacity = capacity;
        arena->pages = page;
    }
    page->used += bytes;
    return page->bytes + page->used - bytes;
}

char *fl_arena_copy(fl_arena *arena, const char *data, size_t length) {
    char *copy = fl_arena_alloc(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, data, length);
    return copy;
}

char *fl_arena_string(fl_arena *arena, const char *string) {
    return fl_arena_copy(arena, string, strlen(string));
}

void fl_arena_free(fl_arena *arena) {
    while (arena->pages) {
        struct fl_arena_page *next = arena->pages->next;
        free(arena->pages);
        arena->pages = next;
    }
}
