/* Full-text search over passages, by an FTS5 index in memory. Threads may share an index. */
#ifndef FL_STORE_SEARCH_H
#define FL_STORE_SEARCH_H

#include "core/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct fl_search_index fl_search_index;

typedef struct {
    const char *words; /* free text: nothing in it is query syntax */
    bool all_words;    /* a passage must hold every word, rather than any */
    size_t first;      /* passages numbered below this are passed over */
    size_t limit;
} fl_search_query;

fl_status fl_search_index_new(fl_search_index **index, fl_error *error);
void fl_search_index_free(fl_search_index *index);
fl_status fl_search_index_add(fl_search_index *index, size_t number, const char *title, const char *text,
                              fl_error *error);

/* Gives the numbers of up to `query.limit` passages, best first by BM25. */
fl_status fl_search(fl_search_index *index, fl_search_query query, size_t *numbers, size_t *count,
                    fl_error *error);

#endif
