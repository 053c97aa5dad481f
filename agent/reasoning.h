/* What the architecture model makes of a claim: where its two types belong, and how well a path joins them.
 */
#ifndef FL_AGENT_REASONING_H
#define FL_AGENT_REASONING_H

#include "agent/architecture.h"
#include "agent/assessor.h"

enum {
    FL_LONGEST_PATH = 4
};

typedef enum {
    FL_STAGE_WARNING, /* nothing is lost yet */
    FL_STAGE_FAULT,
    FL_STAGE_RECOVERY,
} fl_stage;

typedef struct {
    uint32_t component; /* FL_NONE when nothing is known of the type */
    fl_stage stage;
    bool by_subsystem; /* no component lists the type, so its subsystem's first stands in */
} fl_site;

/* From the best case for a claim to the worst. */
typedef enum {
    /* Plausible */
    FL_FOUND_WEAR,     /* a part warns, then fails */
    FL_FOUND_RECOVERY, /* a part fails, then recovers */
    FL_FOUND_PROGRESS, /* one fault of a part leads to its next */
    FL_FOUND_PATH,
    /* Uncertain */
    FL_FOUND_SAME_PART, /* in no known order */
    FL_FOUND_ADJACENT,  /* one of them is a recovery, and the parts are directly joined */
    FL_FOUND_PRECURSOR, /* a path, but the cause is only a warning */
    FL_FOUND_WEAK_PATH,
    FL_FOUND_TOO_NARROW, /* the path leaves the node, but does not reach as far as the claim */
    FL_FOUND_SLOW,
    FL_FOUND_LONG_PATH,
    FL_FOUND_RELAPSE,   /* a fault after a recovery */
    FL_FOUND_UNORDERED, /* only the reverse is possible, and the logs do not show the order */
    FL_FOUND_VAGUE,     /* it depends on which part of a subsystem is meant */
    FL_FOUND_UNMODELLED,
    FL_FOUND_UNKNOWN_TYPE,
    /* Implausible */
    FL_FOUND_ECHO,
    FL_FOUND_TOO_SLOW,
    FL_FOUND_LOCAL, /* the path stays inside one node, and the claim does not */
    FL_FOUND_REVERSED,
    FL_FOUND_NO_PATH,
} fl_inference;

typedef struct {
    fl_inference finding;
    fl_site cause, effect;
    /* From the effect to the cause, where only that way exists. */
    const fl_component_link *path[FL_LONGEST_PATH];
    size_t length;
    fl_scope reach;
    double within_s;
} fl_reasoning;

fl_site fl_place_type(const fl_architecture *model, const fl_event_type *type);
fl_reasoning fl_reason(const fl_architecture *model, const fl_claim *claim);
fl_verdict fl_verdict_of(fl_inference finding);

#endif
