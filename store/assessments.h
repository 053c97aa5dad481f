/* What an assessor said of the edges and chains of the latest discovery run. */
#ifndef FL_STORE_ASSESSMENTS_H
#define FL_STORE_ASSESSMENTS_H

#include "core/memory.h"
#include "core/vocabulary.h"
#include "store/database.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
    FL_VERDICT_PLAUSIBLE,
    FL_VERDICT_IMPLAUSIBLE,
    FL_VERDICT_UNCERTAIN,
} fl_verdict;

/* Indexed by fl_verdict and ended by NULL. */
extern const char *const fl_verdict_names[];

enum {
    FL_MOST_COMMANDS = 6,
    FL_MOST_CITATIONS = 4
};

/* A command for the operator. <node>, <job> and the like stand for what to fill in. */
typedef struct {
    const char *command;
    const char *purpose; /* "" when unknown */
    bool vetted;         /* on the list of read-only commands; show a warning beside any other */
} fl_diagnostic;

/* A passage of the knowledge base. */
typedef struct {
    const char *id, *title, *source;
} fl_citation;

/* No string is NULL. A language model may have written any of them, so escape them all. */
typedef struct {
    const char *const *types; /* the cause and the effect, or a chain from its root */
    size_t type_count;        /* 2 for an edge, more for a chain */
    fl_verdict verdict;
    const char *mechanism; /* a few sentences */
    fl_severity severity;
    fl_diagnostic commands[FL_MOST_COMMANDS];
    size_t command_count;
    fl_citation citations[FL_MOST_CITATIONS];
    size_t citation_count;
    const char *assessor; /* "built-in" or "llm:MODEL"; show it with the verdict */
    bool grounded;        /* it cites passages, and only such as it was shown */
    bool same_fault;      /* two reports of one fault, rather than cause and effect */
    int64_t transcript;   /* id in llm_transcripts; 0 for none */
} fl_assessment;

/* A zeroed set is empty and ready. */
typedef struct {
    fl_assessment *items; /* edges by name, then chains by rank */
    size_t count, capacity;
    fl_arena arena;
} fl_assessments;

/* Those that still hold for the latest run; none before `assess`. Free the set even after a failure. */
fl_status fl_store_load_assessments(fl_store *store, fl_assessments *assessments, fl_error *error);
void fl_assessments_free(fl_assessments *assessments);

/* Both give NULL for what has not been assessed. */
const fl_assessment *fl_assessment_of_edge(const fl_assessments *assessments, const char *cause,
                                           const char *effect);
const fl_assessment *fl_assessment_of_chain(const fl_assessments *assessments, const char *const *types,
                                            size_t count);

/* Replaces the assessment of those types. `scope` and `lag_s` are the edge's, and ignored for a chain. */
fl_status fl_store_save_assessment(fl_store *store, const fl_assessment *assessment, fl_scope scope,
                                   double lag_s, fl_error *error);

/* The form that every JSON output uses. NULL when memory runs out. */
json_t *fl_assessment_to_json(const fl_assessment *assessment);
/* The reverse, with the strings in `arena`. */
fl_status fl_assessment_from_json(const json_t *object, fl_arena *arena, fl_assessment *assessment,
                                  fl_error *error);

#endif
