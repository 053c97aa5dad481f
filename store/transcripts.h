/* Conversations with a language model: the audit trail, and the cache of answers. */
#ifndef FL_STORE_TRANSCRIPTS_H
#define FL_STORE_TRANSCRIPTS_H

#include "core/buffer.h"
#include "store/database.h"

#include <stdint.h>

typedef struct {
    uint64_t requests, prompt_tokens, completion_tokens;
} fl_llm_usage;

typedef struct {
    const char *subject, *server, *model, *cache_key;
    const char *messages;       /* JSON */
    const char *answer, *error; /* one of them is NULL */
    fl_llm_usage usage;
} fl_transcript;

fl_status fl_store_add_transcript(fl_store *store, const fl_transcript *transcript, int64_t *id,
                                  fl_error *error);

/* Appends the latest answer under `cache_key`, and gives its transcript's id; 0 when there is none. */
fl_status fl_store_find_answer(fl_store *store, const char *cache_key, fl_buffer *answer, int64_t *id,
                               fl_error *error);

#endif
