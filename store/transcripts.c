#include "store/transcripts.h"

#include "store/sql.h"

fl_status fl_store_add_transcript(fl_store *store, const fl_transcript *transcript, int64_t *id,
                                  fl_error *error) {
    fl_sql sql = fl_sql_prepare(store,
                                "INSERT INTO llm_transcripts (time, subject, server, model, cache_key,"
                                " messages, answer, error, requests, prompt_tokens, completion_tokens)"
                                " VALUES (strftime('%s', 'now'), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                error);
    fl_sql_bind_string(&sql, transcript->subject);
    fl_sql_bind_string(&sql, transcript->server);
    fl_sql_bind_string(&sql, transcript->model);
    fl_sql_bind_string(&sql, transcript->cache_key);
    fl_sql_bind_string(&sql, transcript->messages);
    fl_sql_bind_string(&sql, transcript->answer);
    fl_sql_bind_foreign(&sql, transcript->error);
    fl_sql_bind_int(&sql, (int64_t)transcript->usage.requests);
    fl_sql_bind_int(&sql, (int64_t)transcript->usage.prompt_tokens);
    fl_sql_bind_int(&sql, (int64_t)transcript->usage.completion_tokens);
    fl_sql_run(&sql);
    *id = sqlite3_last_insert_rowid(store->db);
    return fl_sql_finish(&sql);
}

fl_status fl_store_find_answer(fl_store *store, const char *cache_key, fl_buffer *answer, int64_t *id,
                               fl_error *error) {
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT id, answer FROM llm_transcripts"
                                " WHERE cache_key = ? AND answer IS NOT NULL ORDER BY id DESC LIMIT 1",
                                error);
    fl_sql_bind_string(&sql, cache_key);
    *id = 0;
    if (fl_sql_row(&sql)) {
        *id = fl_sql_int(&sql);
        fl_buffer_text(answer, fl_sql_text(&sql));
        fl_sql_need_memory(&sql, !answer->failed);
    }
    return fl_sql_finish(&sql);
}
