#include "store/codec/filter.h"

/* Two bytes a name give one false hit in 200. A block with thousands of nodes has most of them anyway. */
enum {
    BYTES_PER_NAME = 2,
    MOST_BYTES = 4096,
    PROBES = 3,
    PROBE_BITS = 21
};

static size_t probe_bit(uint64_t hash, unsigned probe, size_t bytes) {
    return (hash >> probe * PROBE_BITS & ((1U << PROBE_BITS) - 1)) * bytes * 8 >> PROBE_BITS;
}

void fl_filter_build(const fl_names *names, fl_buffer *filter) {
    const size_t bytes = FL_MIN(names->count * BYTES_PER_NAME, MOST_BYTES);
    fl_buffer_clear(filter);
    if (!fl_buffer_reserve(filter, bytes))
        return;
    uint8_t *bits = memset(filter->data, 0, bytes);
    filter->length = bytes;
    for (size_t id = 0; id < names->count; id++) {
        const uint64_t hash = fl_hash(names->items[id], 0);
        for (unsigned probe = 0; probe < PROBES; probe++) {
            const size_t bit = probe_bit(hash, probe, bytes);
            bits[bit / 8] |= (uint8_t)(1U << bit % 8);
        }
    }
}

bool fl_filter_may_hold(fl_text filter, fl_text name) {
    const uint64_t hash = fl_hash(name, 0);
    for (unsigned probe = 0; probe < PROBES && filter.length > 0; probe++) {
        const size_t bit = probe_bit(hash, probe, filter.length);
        if (!((unsigned char)filter.data[bit / 8] >> bit % 8 & 1))
            return false;
    }
    return filter.length > 0;
}
