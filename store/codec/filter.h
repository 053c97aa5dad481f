/* Bloom filters of names, by which a query skips the blocks that cannot match. */
#ifndef FL_STORE_CODEC_FILTER_H
#define FL_STORE_CODEC_FILTER_H

#include "core/names.h"
#include "store/codec/streams.h"

/* Replaces the content of `filter`. */
void fl_filter_build(const fl_names *names, fl_buffer *filter);
/* Never false for a name that went in. */
bool fl_filter_may_hold(fl_text filter, fl_text name);

#endif
