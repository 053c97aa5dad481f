/* Follows every possible line of causes back from one episode. */
#ifndef FL_CAUSAL_CASCADES_TRACE_H
#define FL_CAUSAL_CASCADES_TRACE_H

#include "causal/cascades/attributor.h"

enum {
    FL_MOST_ANCESTORS = 512
};

typedef struct {
    uint32_t episode;
    double involved; /* the probability that the symptom descends from it */
    double root;     /* the probability that it is the symptom's root */
    /* The likeliest path from here to the symptom: its probability, the next place in the trace (FL_NONE at
     * the symptom), and the link to that. */
    double path;
    uint32_t next;
    fl_candidate link;
    bool settled;
} fl_ancestor;

/* The symptom comes first. The roots' probabilities add up to 1, less the lines too faint to follow. */
typedef struct {
    fl_ancestor items[FL_MOST_ANCESTORS];
    size_t count;
} fl_trace;

void fl_trace_back(const fl_attributor *attributor, uint32_t symptom, fl_trace *trace);

/* Writes the places of up to `most` roots, likeliest first, and returns how many. */
size_t fl_trace_roots(const fl_trace *trace, uint32_t *places, size_t most);

#endif
