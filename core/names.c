#include "core/names.h"

#include <stdlib.h>
#include <xxhash.h>

/* The slot that holds `name`, or the free one where it belongs. */
static size_t slot_for(const fl_names *names, fl_text name) {
    const size_t mask = names->slot_count - 1;
    size_t slot = XXH3_64bits(name.data, name.length) & mask;
    while (names->slots[slot] && !fl_text_equal(names->items[names->slots[slot] - 1], name))
        slot = (slot + 1) & mask;
    return slot;
}

static bool double_slots(fl_names *names) {
    const size_t slot_count = names->slot_count ? names->slot_count * 2 : 64;
    uint32_t *slots = fl_alloc(slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (uint32_t id = 0; id < names->count; id++)
        slots[slot_for(names, names->items[id])] = id + 1;
    return true;
}

uint32_t fl_names_find(const fl_names *names, fl_text name) {
    if (names->slot_count == 0)
        return FL_NONE;
    const uint32_t entry = names->slots[slot_for(names, name)];
    return entry ? entry - 1 : FL_NONE;
}

uint32_t fl_names_add(fl_names *names, fl_text name) {
    const uint32_t known = fl_names_find(names, name);
    if (known != FL_NONE)
        return known;
    if (names->count >= names->slot_count / 2 && !double_slots(names))
        return FL_NONE;
    const char *copy = fl_arena_copy(&names->arena, name.data, name.length);
    if (!copy || !FL_RESERVE(names->items, names->capacity, names->count + 1))
        return FL_NONE;
    const uint32_t id = (uint32_t)names->count++;
    names->items[id] = (fl_text){copy, name.length};
    names->slots[slot_for(names, name)] = id + 1;
    return id;
}

void fl_names_clear(fl_names *names) {
    if (names->count > 0)
        memset(names->slots, 0, names->slot_count * sizeof *names->slots);
    names->count = 0;
    fl_arena_free(&names->arena);
}

void fl_names_free(fl_names *names) {
    free(names->items);
    free(names->slots);
    fl_arena_free(&names->arena);
    *names = (fl_names){0};
}
