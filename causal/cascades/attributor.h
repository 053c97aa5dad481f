/* Weighs the episodes that may have caused an event against each other, and against chance.
 *
 * Every candidate has odds against "nothing in the logs caused it": from the lines or the architecture model
 * (known.h), or from an accepted edge (learned.h). The event belongs to each in proportion to its odds. */
#ifndef FL_CAUSAL_CASCADES_ATTRIBUTOR_H
#define FL_CAUSAL_CASCADES_ATTRIBUTOR_H

#include "causal/cascades/distant.h"
#include "core/attribution.h"
#include "core/diagnosis.h"

enum {
    FL_MOST_CANDIDATES = 256
};

/* A node's own onsets within this time of an onset say how noisy it is then. */
#define FL_NOISE_RADIUS (12 * FL_HOUR)

/* An event that wants a cause: an episode, or what a job's record or output states. */
typedef struct {
    uint32_t episode; /* FL_NONE for a statement that is no episode */
    uint32_t type;
    fl_kind kind;
    fl_period when; /* its onset lies within this; the ends are equal where a stamp gives it */
    fl_place place;
    uint32_t node;         /* FL_NONE when it is only known to be the job's */
    const fl_job *job;     /* NULL when it is about none */
    double on_other_nodes; /* how far it may as well have begun on the job's other nodes, from 0 to 1 */
    bool from_output;
    const fl_job
        *subject; /* the job whose failure is being traced, in which no other job's errors have a part */
    const uint32_t
        *outputs; /* the sources that were read as the job's output, and so hold no further cause */
    size_t output_count;
} fl_effect;

typedef struct {
    uint32_t episode;
    uint32_t kernel, cell; /* FL_NONE, and unused, without an accepted edge */
    double copies;         /* above 1 when it stands for a crowd that is too large to list */
    double probability;
    fl_basis basis;
    const fl_known_route *route; /* NULL unless the architecture model knows the link */
    float fit;                   /* of its lag and place to that route, from 0 to 1 */
    uint8_t way;                 /* that the route takes */
    bool sustained;              /* it had started long before, and was still going */
} fl_candidate;

typedef struct {
    fl_candidate items[FL_MOST_CANDIDATES];
    size_t count;
    double none; /* the probability that nothing in the logs caused it */
} fl_causes;

/* Borrows the index and the model. Threads share it. */
typedef struct {
    const fl_history *history;
    const fl_onsets *onsets;
    const fl_attribution *model;
    fl_surroundings surroundings; /* empty for a model without priors */
    fl_distant_causes distant;    /* likewise */
    size_t *kernel_starts;        /* by effect, and one past the last */
    uint32_t *depths; /* by type: how many types lead to it. An edge on a cycle joins equal depths. */
    /* By type and scope, for causes that last: beside each onset, the place of the nearest earlier one in
     * its group that ends later, or FL_NONE. */
    uint32_t **outlasting;
} fl_attributor;

/* Free the attributor even after a failure. */
fl_status fl_attributor_build(const fl_onsets *onsets, const fl_attribution *model, fl_attributor *attributor,
                              fl_error *error);
void fl_attributor_free(fl_attributor *attributor);

/* A strict order of the episodes in which a learned cause comes before its effect. */
bool fl_attributor_precedes(const fl_attributor *attributor, uint32_t episode, uint32_t other);

fl_effect fl_effect_of(const fl_attributor *attributor, uint32_t episode);
void fl_weigh_effect(const fl_attributor *attributor, const fl_effect *effect, fl_causes *causes);
void fl_weigh_causes(const fl_attributor *attributor, uint32_t episode, fl_causes *causes);

bool fl_job_has_node(const fl_job *job, uint32_t node);

/* Two jobs are never each other's cause. */
static inline bool fl_are_of_other_jobs(const fl_history *history, const fl_episode *cause,
                                        const fl_effect *effect) {
    const fl_job *job = fl_job_of(history, cause);
    return job && effect->job && job != effect->job && strcmp(job->id, effect->job->id) != 0;
}

/* The lag bin of a lag that is not negative. */
size_t fl_lag_cell(fl_time lag);

/* Fits the kernels and backgrounds to the accepted edges. Free the model even after a failure. */
fl_status fl_attribution_fit(const fl_onsets *onsets, const fl_graph *graph, const fl_team *team,
                             fl_attribution *model, fl_error *error);

#endif
