/* How the methods read episodes: slab after slab, each adding to sums or lists that it keeps by effect.
 *
 * What is kept follows the number of cases and types, not the length of the archive. Where even that would be
 * too much, a rank takes its effects in rounds, and sweeps the archive once for each. */
#ifndef FL_CAUSAL_STUDY_SWEEP_H
#define FL_CAUSAL_STUDY_SWEEP_H

#include "causal/study/onsets.h"
#include "causal/study/study.h"

typedef struct fl_slab {
    const fl_study *study;
    fl_period core;
    fl_history history; /* with the study's types; borrows from `loaded` and the archive */
    fl_onsets onsets;
    const uint64_t *earlier;  /* by type: its onsets in the cores before this one; NULL for none */
    const fl_device *devices; /* by episode; NULL where the study's are */
    bool *about_jobs;         /* by type: some episode of it here is about a job */
    fl_history loaded;
} fl_slab;

/* The slab must not be moved. Free it even after a failure. */
fl_status fl_slab_load(const fl_study *study, size_t core, const fl_team *team, fl_slab *slab,
                       fl_error *error);
void fl_slab_free(fl_slab *slab);

/* Places in a sample; the end is not included. */
typedef struct {
    size_t first, end;
} fl_case_range;

fl_case_range fl_slab_cases(const fl_slab *slab, uint32_t effect);
/* A type's onsets in the core, in time order. */
fl_onset_span fl_slab_onsets(const fl_slab *slab, uint32_t type);

/* Steps through this slab's part of `count` onsets that are spread evenly over all those of a type. */
typedef struct {
    const fl_slab *slab;
    fl_onset_span onsets;
    uint64_t earlier, total, count, next;
} fl_spread;

fl_spread fl_spread_start(const fl_slab *slab, uint32_t type, uint64_t count);
/* NULL after the last. */
const fl_episode *fl_spread_next(fl_spread *spread);

/* Devices are compared within a node only: its GPU 0 may well be linked to another node's GPU 3. */
static inline bool fl_of_other_devices(const fl_slab *slab, uint32_t episode, uint32_t other) {
    if (!slab->devices || !fl_devices_differ(slab->devices[episode], slab->devices[other]))
        return false;
    const fl_episode *a = &slab->history.episodes[episode], *b = &slab->history.episodes[other];
    return a->node == b->node && fl_study_same_device(slab->study, a->type, b->type);
}

static inline bool fl_of_other_jobs(const fl_slab *slab, uint32_t episode, uint32_t other) {
    const fl_job *job = fl_job_of(&slab->history, &slab->history.episodes[episode]);
    const fl_job *other_job = job ? fl_job_of(&slab->history, &slab->history.episodes[other]) : NULL;
    return other_job && other_job != job;
}

/* Such episodes are never cause and effect. One job's end only makes room for the next one's start, and a
 * pair of types that keeps to one device says nothing from one GPU to another. */
static inline bool fl_are_unrelated(const fl_slab *slab, uint32_t episode, uint32_t other) {
    return fl_of_other_jobs(slab, episode, other) || fl_of_other_devices(slab, episode, other);
}

/* False for most pairs of types. That spares a walk through their onsets the look at each episode, which lie
 * all over the memory. */
static inline bool fl_may_be_unrelated(const fl_slab *slab, uint32_t type, uint32_t other) {
    return (slab->about_jobs[type] && slab->about_jobs[other]) ||
           fl_study_same_device(slab->study, type, other);
}

typedef struct {
    const char *stage;
    size_t count;
    /* One of `count` tasks on one slab. False when memory runs out. */
    bool (*visit)(void *context, const fl_slab *slab, size_t task);
    void *context;
} fl_sweep;

/* Runs every task on each slab in time order, on this rank's threads. */
fl_status fl_study_sweep(const fl_study *study, const fl_team *team, const fl_sweep *sweep, fl_error *error);

/* Some of this rank's effects. */
typedef struct {
    const uint32_t *effects;
    size_t count;
} fl_round;

/* Moves a round, which starts zeroed, on to as many effects as fit. False after the last. */
bool fl_round_next(const fl_study *study, size_t (*bytes_of)(const void *context, uint32_t effect),
                   const void *context, fl_round *round);

#endif
