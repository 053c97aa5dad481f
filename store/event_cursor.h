/* Steps through the stored lines that match a filter, for the files of store/. */
#ifndef FL_STORE_EVENT_CURSOR_H
#define FL_STORE_EVENT_CURSOR_H

#include "store/blocks.h"
#include "store/events.h"

/* Set `reader.store`, and zero the rest. */
typedef struct {
    fl_block_reader reader;
    fl_event_filter filter; /* its strings must outlive the cursor's use */
    fl_block_list blocks;   /* may be reordered before the first step */
    size_t next_block, next_line, end_line;
    uint32_t node, type; /* the filter's, in the current block */
    uint32_t path_source;
    fl_buffer path;
    fl_event event;
} fl_event_cursor;

/* A cursor can be started again and again. It leaves filter.limit to the caller. */
fl_status fl_event_cursor_start(fl_event_cursor *cursor, const fl_event_filter *filter, fl_error *error);
/* Fills in `event`, but for its texts. */
fl_status fl_event_cursor_next(fl_event_cursor *cursor, bool *found, fl_error *error);
/* Fills in the texts too. */
fl_status fl_event_cursor_text(fl_event_cursor *cursor, fl_error *error);
void fl_event_cursor_free(fl_event_cursor *cursor);

#endif
