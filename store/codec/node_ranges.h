/* A set of nodes, as in job_runs.node_ids. Each range of their rows is two varints: its distance from the
 * range before, and its length. */
#ifndef FL_STORE_CODEC_NODE_RANGES_H
#define FL_STORE_CODEC_NODE_RANGES_H

#include "core/history.h"
#include "store/codec/varint.h"

/* Set `bytes`, and zero the rest. */
typedef struct {
    fl_scanner bytes;
    int64_t first, end; /* of the range in hand; the end is not included */
} fl_node_ranges;

static inline bool fl_node_ranges_next(fl_node_ranges *ranges) {
    if (ranges->bytes.rest.length == 0)
        return false;
    ranges->first = ranges->end + fl_scan_below(&ranges->bytes, FL_NONE);
    ranges->end = ranges->first + fl_scan_below(&ranges->bytes, FL_NONE);
    return true;
}

#endif
