/* What the accepted edges make of a history: chains, incidents, and the rankings drawn from them.
 * Types and nodes are ids in the history's catalog and topology. */
#ifndef FL_CORE_INCIDENT_H
#define FL_CORE_INCIDENT_H

#include "core/history.h"

enum {
    FL_CHAIN_MOST_TYPES = 8,
    FL_RANKED_INCIDENTS = 1000
};

/* A path of two or more edges that occurred from end to end. */
typedef struct {
    uint32_t types[FL_CHAIN_MOST_TYPES]; /* root first */
    size_t length;
    uint64_t occurrences;  /* episodes of the last type that were reached along the whole path */
    uint64_t incidents;    /* separate incidents among those */
    uint64_t jobs;         /* jobs that those episodes killed */
    double duration_s;     /* mean, from the first onset to the last */
    size_t part_of;        /* the rank, from 1, of a longer chain with nearly all its occurrences; or 0 */
    uint32_t example_node; /* where and when its first occurrence ended: what to give `explain` */
    fl_time example_time;
} fl_chain;

/* Lost node-hours are the run time of killed jobs times their nodes, plus the time that nodes were down. */
typedef struct {
    double jobs, node_hours;
} fl_harm;

/* The episodes that share one root. */
typedef struct {
    uint64_t id; /* from 1, in the order of the roots */
    uint32_t root_type, root_node;
    fl_period period; /* from the root's onset to the last end */
    uint64_t episodes, nodes;
    fl_harm harm;
    uint32_t worst_type; /* its most severe episode's; of equals, the latest */
    /* It did harm, or holds an error or worse. Types from event tables have no severity, and all count. */
    bool failure;
} fl_incident;

/* The incidents that one type started. */
typedef struct {
    uint32_t type;
    uint64_t incidents, failures, episodes;
    uint64_t nodes; /* distinct root nodes */
    fl_harm harm;
    /* Expected gain from removing these roots, with a 95% interval. */
    fl_harm saved, saved_low, saved_high;
    /* The type only says that a node or job died, so these incidents have no known cause. */
    bool unexplained;
} fl_root_cause;

/* A node on which failures started more than once. */
typedef struct {
    uint32_t node;
    uint64_t failures;
    fl_harm harm;
    uint32_t top_type; /* the most frequent root */
    uint64_t top_type_failures;
    double expected; /* failures of the average node among those that had any */
    fl_time last;
} fl_offender;

/* Failures by the subsystem of their root. */
typedef struct {
    uint64_t failures;
    fl_harm harm;
    double mtbf_s, mtbf_low_s, mtbf_high_s; /* over the whole machine, with a 95% interval; NAN for none */
} fl_reliability;

/* Failures by the place of their root. Every known chassis has one, so zeros are real. */
typedef struct {
    uint32_t cabinet, chassis; /* groups of the topology; FL_NONE for nodes in a cabinet but no chassis */
    uint64_t nodes, failures;
    fl_harm harm;
} fl_hotspot;

/* Failures that started in one step of time, by the subsystem of their root. */
typedef struct {
    fl_period period;
    uint64_t failures[FL_SUBSYSTEM_UNKNOWN + 1];
    fl_harm harm;
} fl_time_step;

/* Small whatever the number of incidents. Every array is malloc'ed. */
typedef struct {
    uint64_t incident_count, failure_count;
    fl_harm harm;
    fl_chain *chains; /* by occurrences, the longer first among equals */
    size_t chain_count;
    fl_incident *worst; /* up to FL_RANKED_INCIDENTS failures: by jobs, node-hours, nodes, then episodes */
    size_t worst_count;
    fl_root_cause *root_causes; /* by jobs, node-hours, then the episodes that followed from failures */
    size_t root_cause_count;
    fl_offender *offenders; /* by failures */
    size_t offender_count;
    fl_reliability subsystems[FL_SUBSYSTEM_UNKNOWN + 1];
    fl_hotspot *hotspots; /* by the names of cabinet and chassis */
    size_t hotspot_count;
    fl_time_step *timeline; /* at most 200 equal steps of whole minutes, hours or days; none is left out */
    size_t step_count;
} fl_rankings;

static inline void fl_harm_add(fl_harm *total, fl_harm more) {
    total->jobs += more.jobs;
    total->node_hours += more.node_hours;
}

/* A type's severity. Without one, a type from an event table ranks as an error and a mined one as info. */
static inline fl_severity fl_type_gravity(const fl_event_type *type) {
    if (type->severity != FL_SEVERITY_UNKNOWN)
        return type->severity;
    return type->origin == FL_ORIGIN_TABLE ? FL_SEVERITY_ERROR : FL_SEVERITY_INFO;
}

/* Whether the type only says that a node or a job died. */
static inline bool fl_type_is_death(const fl_event_type *type) {
    return type->role == FL_ROLE_NODE_DOWN || type->role == FL_ROLE_JOB_FAILURE;
}

void fl_rankings_free(fl_rankings *rankings);

#endif
