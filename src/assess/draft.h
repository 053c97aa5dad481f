/* Rules that a language model drafts for unmatched templates, and their trial on the stored lines. */
#ifndef FL_SRC_ASSESS_DRAFT_H
#define FL_SRC_ASSESS_DRAFT_H

#include "agent/llm/conversation.h"
#include "core/catalog.h"
#include "core/regex.h"
#include "taxonomy/miner.h"

/* Set the first three, and zero the rest. */
typedef struct {
    const fl_llm_session *session;
    const fl_catalog *types; /* whose names are taken */
    const fl_template_count *source;

    fl_answer answer; /* the rule's fields; no value when the model failed */
    fl_error failure;
    fl_regex *regex;
    uint64_t own_lines, other_unmatched_lines, typed_lines; /* that the pattern matches */
    bool too_slow;
} rule_draft;

/* A model's failure is kept in the draft, and is no failure of the call. */
fl_status draft_ask(rule_draft *draft, fl_error *error);
fl_status draft_preview(rule_draft *draft, fl_buffer *out, fl_error *error);
void draft_free(rule_draft *draft);

/* Tries all drafts on the lines of `period`, in one pass. */
fl_status drafts_try(fl_store *store, fl_period period, rule_draft *drafts, size_t count, fl_error *error);

/* Why a draft that the model did give should not be used; NULL when it passed its trial. */
const char *draft_objection(const rule_draft *draft);

/* Appends a rule file. Drafts with an objection are in it as comments. */
void drafts_write(const rule_draft *drafts, size_t count, fl_buffer *out);

#endif
