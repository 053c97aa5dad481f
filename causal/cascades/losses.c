/* Ties killed jobs and node outages to the episodes that announced them. */
#include "causal/cascades/forest.h"

#include <stdlib.h>

/* A longer silence more likely means that the node's return was not logged. */
#define LONGEST_OUTAGE (7 * FL_DAY)

/* A failure line with a cause says the most, then a dead node, and a bare failure line the least. */
static double symptom_score(const fl_attributor *attributor, uint32_t episode, const fl_job *job) {
    const fl_episode *own = &attributor->history->episodes[episode];
    fl_causes causes;
    fl_weigh_causes(attributor, episode, &causes);
    const double caused = 1 - causes.none;
    const bool about_job = attributor->history->catalog.types[own->type].role == FL_ROLE_JOB_FAILURE;
    const double kind = !about_job ? 2 : caused > 0.5 ? 4 : 0;
    return kind + caused -
           fl_seconds(llabs(own->start - job->period.end)) / fl_seconds(4 * FL_JOB_END_RADIUS);
}

/* Where an episode of this role may start and still be about the job's end. */
static fl_period symptom_window(const fl_job *job, fl_role role) {
    const bool blames_node = strcmp(job->state, "NODE_FAIL") == 0;
    /* After a job's end, a failure line is soon the next job's, and so is a node's death unless the
     * scheduler blamed a node. */
    const fl_time after = role == FL_ROLE_NODE_DOWN && blames_node ? FL_JOB_END_RADIUS : FL_MINUTE;
    return (fl_period){FL_MAX(job->period.start, job->period.end - FL_JOB_END_RADIUS),
                       job->period.end + after};
}

uint32_t fl_job_symptom(const fl_attributor *attributor, const fl_job *job) {
    if (job->period.end == FL_NO_TIME || strcmp(job->state, "COMPLETED") == 0)
        return FL_NONE;
    const fl_catalog *catalog = &attributor->history->catalog;
    uint32_t best = FL_NONE;
    double best_score = 0;
    for (uint32_t type = 0; type < catalog->count; type++) {
        if (!fl_type_is_death(&catalog->types[type]))
            continue;
        const fl_onset_span all = fl_onsets_of(attributor->onsets, FL_SCOPE_NODE, type);
        const fl_period window = symptom_window(job, catalog->types[type].role);
        for (size_t n = 0; all.count > 0 && n < job->node_count; n++) {
            const fl_onset_span near = fl_onsets_within(all, job->nodes[n], window);
            for (size_t i = 0; i < near.count; i++) {
                const double score = symptom_score(attributor, near.items[i].episode, job);
                if (best == FL_NONE || score > best_score) {
                    best = near.items[i].episode;
                    best_score = score;
                }
            }
        }
    }
    return best;
}

typedef struct {
    fl_forest *forest;
    size_t capacity;
} loss_list;

static bool add_loss(loss_list *list, fl_loss loss) {
    fl_forest *forest = list->forest;
    if (!FL_RESERVE(forest->losses, list->capacity, forest->loss_count + 1))
        return false;
    forest->losses[forest->loss_count++] = loss;
    return true;
}

static double hours(fl_time span) {
    return (double)span / (double)FL_HOUR;
}

/* A time limit or a non-zero exit status that nothing led to is the job's own affair. */
static bool ended_by_itself(const fl_history *history, const fl_forest *forest, uint32_t symptom) {
    const fl_event_type *type = &history->catalog.types[history->episodes[symptom].type];
    return forest->parents[symptom] == FL_NONE && type->role == FL_ROLE_JOB_FAILURE &&
           fl_type_gravity(type) < FL_SEVERITY_ERROR;
}

static bool add_killed_jobs(const fl_attributor *attributor, loss_list *list) {
    for (uint32_t i = 0; i < attributor->history->job_count; i++) {
        const fl_job *job = &attributor->history->jobs[i];
        const uint32_t symptom = fl_job_symptom(attributor, job);
        if (symptom == FL_NONE || ended_by_itself(attributor->history, list->forest, symptom))
            continue;
        const fl_time run =
            job->period.start == FL_NO_TIME ? 0 : FL_MAX(job->period.end - job->period.start, 0);
        if (!add_loss(list, (fl_loss){symptom, i, {1, hours(run) * (double)job->node_count}}))
            return false;
    }
    return true;
}

/* An outage lasts from a node's first death to its next boot, recovery or job. Without that it has no length.
 */
static bool add_outages(const fl_history *history, loss_list *list) {
    uint32_t *deaths = fl_alloc(history->topology.nodes.count, sizeof *deaths); /* episode + 1 */
    bool added = deaths != NULL;
    for (uint32_t i = 0; added && i < history->episode_count; i++) {
        const fl_episode *episode = &history->episodes[i];
        const fl_role role = history->catalog.types[episode->type].role;
        if (role == FL_ROLE_NONE || role == FL_ROLE_JOB_FAILURE)
            continue;
        uint32_t *death = &deaths[episode->node];
        const fl_time down = *death ? episode->start - history->episodes[*death - 1].start : 0;
        if (down > LONGEST_OUTAGE)
            *death = 0;
        if (role == FL_ROLE_NODE_DOWN) {
            *death = *death ? *death : i + 1;
        } else if (*death) {
            added = down == 0 || add_loss(list, (fl_loss){*death - 1, FL_NONE, {0, hours(down)}});
            *death = 0;
        }
    }
    free(deaths);
    return added;
}

static int compare_losses(const void *left, const void *right, void *incidents_by_episode) {
    const fl_loss *a = left, *b = right;
    const uint32_t *incidents = incidents_by_episode;
    if (incidents[a->episode] != incidents[b->episode])
        return FL_COMPARE(incidents[a->episode], incidents[b->episode]);
    return a->episode != b->episode ? FL_COMPARE(a->episode, b->episode) : FL_COMPARE(a->job, b->job);
}

fl_status fl_forest_count_losses(const fl_attributor *attributor, fl_forest *forest, fl_error *error) {
    loss_list list = {forest, 0};
    if (!add_killed_jobs(attributor, &list) || !add_outages(attributor->history, &list))
        return FL_NO_MEMORY(error);
    if (forest->loss_count > 0)
        qsort_r(forest->losses, forest->loss_count, sizeof(fl_loss), compare_losses, forest->incidents);
    return FL_OK;
}
