#include "taxonomy/miner.h"

#include <stdlib.h>

enum {
    LONGEST_EXAMPLE = 1000,
    SLOTS_PER_ITEM = 2
};

static uint32_t *find_slot(const fl_template_tally *tally, uint64_t hash) {
    const size_t slot_count = SLOTS_PER_ITEM * tally->limit;
    size_t place = hash % slot_count;
    while (tally->slots[place] && tally->items[tally->slots[place] - 1].hash != hash)
        place = (place + 1) % slot_count;
    return &tally->slots[place];
}

static void rebuild_slots(fl_template_tally *tally) {
    if (!tally->slots)
        return;
    memset(tally->slots, 0, SLOTS_PER_ITEM * tally->limit * sizeof *tally->slots);
    for (size_t item = 0; item < tally->count; item++)
        *find_slot(tally, tally->items[item].hash) = (uint32_t)item + 1;
}

static int compare_counts(const void *left, const void *right) {
    const fl_template_count *a = left, *b = right;
    return a->count != b->count ? FL_COMPARE(b->count, a->count) : strcmp(a->text, b->text);
}

static void keep_first(fl_template_tally *tally, size_t kept) {
    while (tally->count > kept) {
        fl_template_count *item = &tally->items[--tally->count];
        tally->forgotten += item->count;
        free(item->text);
        free(item->example);
    }
}

static void keep_most_frequent(fl_template_tally *tally, size_t kept) {
    fl_sort(tally->items, tally->count, sizeof *tally->items, compare_counts);
    keep_first(tally, kept);
    rebuild_slots(tally);
}

fl_status fl_template_tally_add(fl_template_tally *tally, fl_text body, fl_error *error) {
    fl_template mined;
    if (!fl_template_of(body, &mined))
        return FL_OK;
    if (!tally->items)
        tally->items = fl_alloc(tally->limit, sizeof *tally->items);
    if (!tally->slots)
        tally->slots = fl_alloc(SLOTS_PER_ITEM * tally->limit, sizeof *tally->slots);
    if (!tally->items || !tally->slots)
        return FL_NO_MEMORY(error);
    const uint32_t known = *find_slot(tally, mined.hash);
    if (known) {
        tally->items[known - 1].count++;
        return FL_OK;
    }
    if (tally->count == tally->limit)
        keep_most_frequent(tally, tally->limit / 2);
    fl_template_count *item = &tally->items[tally->count];
    *item = (fl_template_count){.hash = mined.hash, .count = 1};
    item->text = strdup(mined.text);
    item->example = strndup(body.data, FL_MIN(body.length, LONGEST_EXAMPLE));
    if (!item->text || !item->example) {
        free(item->text);
        free(item->example);
        return FL_NO_MEMORY(error);
    }
    *find_slot(tally, mined.hash) = (uint32_t)++tally->count;
    return FL_OK;
}

void fl_template_tally_rank(fl_template_tally *tally) {
    keep_most_frequent(tally, tally->count);
}

void fl_template_tally_free(fl_template_tally *tally) {
    keep_first(tally, 0);
    free(tally->items);
    free(tally->slots);
    *tally = (fl_template_tally){.limit = tally->limit};
}
