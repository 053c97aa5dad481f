#include "store/search.h"

#include "core/buffer.h"
#include "store/sql.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MOST_QUERY_WORDS = 48
};

struct fl_search_index {
    fl_store store;
    char name[16];
};

fl_status fl_search_index_new(fl_search_index **index, fl_error *error) {
    *index = malloc(sizeof **index);
    if (!*index)
        return FL_NO_MEMORY(error);
    **index = (fl_search_index){.store.path = (*index)->name, .name = "search index"};
    fl_store *store = &(*index)->store;
    const fl_status status =
        sqlite3_open(":memory:", &store->db) != SQLITE_OK
            ? fl_sql_failure(store, error)
            : fl_sql_script(store,
                            "CREATE VIRTUAL TABLE passages USING fts5(title, text, content = '',"
                            " tokenize = 'porter unicode61'); BEGIN",
                            error);
    if (status != FL_OK) {
        fl_search_index_free(*index);
        *index = NULL;
    }
    return status;
}

void fl_search_index_free(fl_search_index *index) {
    if (index)
        sqlite3_close(index->store.db);
    free(index);
}

fl_status fl_search_index_add(fl_search_index *index, size_t number, const char *title, const char *text,
                              fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(&index->store, "INSERT INTO passages (rowid, title, text) VALUES (?, ?, ?)", error);
    fl_sql_bind_int(&sql, (int64_t)number);
    fl_sql_bind_string(&sql, title);
    fl_sql_bind_string(&sql, text);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

static void quote_words(fl_buffer *out, const fl_search_query *query) {
    const char *cursor = query->words;
    for (size_t words = 0; words < MOST_QUERY_WORDS; words++) {
        while (*cursor && !is_word_byte(*cursor))
            cursor++;
        const char *start = cursor;
        while (is_word_byte(*cursor))
            cursor++;
        if (cursor == start)
            return;
        if (words)
            fl_buffer_string(out, query->all_words ? " AND " : " OR ");
        fl_buffer_printf(out, "\"%.*s\"", (int)(cursor - start), start);
    }
}

static fl_status match(fl_store *store, fl_text expression, const fl_search_query *query, size_t *numbers,
                       size_t *count, fl_error *error) {
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT rowid FROM passages WHERE passages MATCH ? AND rowid >= ?"
                                " ORDER BY bm25(passages, 3, 1), rowid LIMIT ?",
                                error);
    fl_sql_bind_text(&sql, expression);
    fl_sql_bind_int(&sql, (int64_t)query->first);
    fl_sql_bind_int(&sql, (int64_t)query->limit);
    while (fl_sql_row(&sql))
        numbers[(*count)++] = (size_t)fl_sql_int(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_search(fl_search_index *index, fl_search_query query, size_t *numbers, size_t *count,
                    fl_error *error) {
    fl_buffer expression = {0};
    quote_words(&expression, &query);
    *count = 0;
    fl_status status = fl_buffer_check(&expression, error);
    if (status == FL_OK && expression.length) {
#pragma omp critical(fl_search)
        status = match(&index->store, fl_buffer_view(&expression), &query, numbers, count, error);
    }
    fl_buffer_free(&expression);
    return status;
}
