/* The built-in assessor: judges a causal claim from the machine's architecture, without statistics. */
#ifndef FL_AGENT_ASSESSOR_H
#define FL_AGENT_ASSESSOR_H

#include "core/catalog.h"
#include "store/assessments.h"

/* An architecture model and a knowledge base. Immutable: threads share it. */
typedef struct fl_assessor fl_assessor;

/* "`cause` leads to `effect`, within `scope`, after `lag_s`". Any scope but FL_SCOPE_NODE says that the two
 * happen on different nodes. */
typedef struct {
    const fl_event_type *cause, *effect;
    fl_scope scope;
    double lag_s; /* NAN when unknown */
} fl_claim;

/* With the architecture and manuals that `assess` last used on this database, else (or with a NULL store)
 * the generic cluster. Takes a few milliseconds, and only reads. */
fl_status fl_assessor_open(fl_store *store, fl_assessor **assessor, fl_error *error);
void fl_assessor_free(fl_assessor *assessor);

/* The machine that it reasons about, such as "Frontier (HPE Cray EX)". */
const char *fl_assessor_machine(const fl_assessor *assessor);

/* The assessment's strings belong to `arena`, the assessor and the claim's types. Takes microseconds. */
fl_status fl_assess_claim(const fl_assessor *assessor, const fl_claim *claim, fl_arena *arena,
                          fl_assessment *assessment, fl_error *error);

/* Fills in read-only commands that diagnose `type`, best first, and returns how many. */
size_t fl_assessor_diagnostics(const fl_assessor *assessor, const fl_event_type *type,
                               fl_diagnostic commands[FL_MOST_COMMANDS]);

#endif
