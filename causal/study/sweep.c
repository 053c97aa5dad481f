#include "causal/study/sweep.h"

#include "core/search.h"

#include <stdlib.h>

static void keep_studied_types(const fl_study *study, fl_history *history) {
    size_t kept = 0;
    for (size_t i = 0; i < history->episode_count; i++) {
        history->episodes[kept] = history->episodes[i];
        history->episodes[kept].type = study->study_ids[history->episodes[i].type];
        kept += history->episodes[kept].type != FL_NONE;
    }
    history->episode_count = kept;
}

static fl_status find_devices(fl_slab *slab, size_t core, fl_error *error) {
    const fl_archive *archive = slab->study->plan.archive;
    fl_device **kept = &slab->study->devices[core];
    if (!*kept) {
        *kept = fl_alloc(slab->history.episode_count, sizeof **kept);
        if (!*kept)
            return FL_NO_MEMORY(error);
        FL_TRY(archive->read_devices(archive->context, &slab->history, *kept, error));
    }
    slab->devices = *kept;
    return FL_OK;
}

static bool find_types_about_jobs(fl_slab *slab) {
    const fl_history *history = &slab->history;
    slab->about_jobs = fl_alloc(history->catalog.count, sizeof *slab->about_jobs);
    for (size_t i = 0; slab->about_jobs && i < history->episode_count; i++)
        if (fl_job_of(history, &history->episodes[i]))
            slab->about_jobs[history->episodes[i].type] = true;
    return slab->about_jobs != NULL;
}

fl_status fl_slab_load(const fl_study *study, size_t core, const fl_team *team, fl_slab *slab,
                       fl_error *error) {
    *slab = (fl_slab){study, study->plan.cores[core]};
    FL_TRY(fl_slab_plan_read(&study->plan, core, study->plan.margin, &slab->loaded, error));
    keep_studied_types(study, &slab->loaded);
    slab->history = slab->loaded;
    slab->history.catalog = (fl_catalog){.types = study->types, .count = study->type_count};
    slab->history.topology = study->plan.archive->names->topology;
    if (!find_types_about_jobs(slab))
        return FL_NO_MEMORY(error);
    if (study->devices)
        FL_TRY(find_devices(slab, core, error));
    return fl_onsets_build(&slab->history, &(fl_team){.threads = team->threads}, &slab->onsets, error);
}

void fl_slab_free(fl_slab *slab) {
    free(slab->about_jobs);
    fl_onsets_free(&slab->onsets);
    fl_history_free(&slab->loaded);
}

static bool is_earlier(const void *onset, const void *time) {
    return ((const fl_case *)onset)->time < *(const fl_time *)time;
}

static size_t cases_before(const fl_sample *sample, fl_time time) {
    return fl_count_before(&time, sample->cases, sample->count, sizeof *sample->cases, is_earlier);
}

fl_case_range fl_slab_cases(const fl_slab *slab, uint32_t effect) {
    const fl_sample *sample = &slab->study->samples[effect];
    return (fl_case_range){cases_before(sample, slab->core.start), cases_before(sample, slab->core.end)};
}

fl_onset_span fl_slab_onsets(const fl_slab *slab, uint32_t type) {
    return fl_onsets_within(fl_onsets_of(&slab->onsets, FL_SCOPE_MACHINE, type), 0, slab->core);
}

fl_spread fl_spread_start(const fl_slab *slab, uint32_t type, uint64_t count) {
    const uint64_t total = fl_study_census(slab->study, type)->onsets;
    fl_spread spread = {slab, fl_slab_onsets(slab, type), slab->earlier ? slab->earlier[type] : 0, total,
                        FL_MIN(count, total)};
    spread.next = total ? (spread.earlier * spread.count + total - 1) / total : 0;
    return spread;
}

const fl_episode *fl_spread_next(fl_spread *spread) {
    if (spread->next >= spread->count)
        return NULL;
    const uint64_t place = spread->next++ * spread->total / spread->count - spread->earlier;
    return place < spread->onsets.count ? &spread->slab->history.episodes[spread->onsets.items[place].episode]
                                        : NULL;
}

typedef struct {
    const fl_sweep *sweep;
    const fl_slab *slab;
    size_t core;
    const fl_observer *observer;
} visit;

static fl_status run_visit(void *context, fl_task task, fl_error *error) {
    const visit *one = context;
    return one->sweep->visit(one->sweep->context, one->slab, task.index) ? FL_OK : FL_NO_MEMORY(error);
}

/* Progress runs over all slabs, not over each anew. */
static void pass_on_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    const visit *one = context;
    if (one->observer && one->observer->progress)
        one->observer->progress(one->observer->context, stage, one->core * total + done,
                                one->slab->study->plan.count * total);
}

static bool pass_on_stop(void *context) {
    return fl_observer_should_stop(((const visit *)context)->observer);
}

static fl_status visit_slab(const fl_slab *slab, size_t core, const fl_team *team, const fl_sweep *sweep,
                            fl_error *error) {
    visit one = {sweep, slab, core, team->observer};
    const fl_observer observer = {&one, pass_on_progress, .should_stop = pass_on_stop};
    const fl_team threads = {.threads = team->threads, .observer = &observer};
    return fl_tasks_run(&threads, &(fl_tasks){sweep->stage, sweep->count, run_visit, &one}, error);
}

fl_status fl_study_sweep(const fl_study *study, const fl_team *team, const fl_sweep *sweep, fl_error *error) {
    if (sweep->count == 0)
        return FL_OK;
    if (study->whole)
        return visit_slab(study->whole, 0, team, sweep, error);
    uint64_t *earlier = fl_alloc(study->type_count, sizeof *earlier);
    fl_status status = earlier ? FL_OK : FL_NO_MEMORY(error);
    for (size_t core = 0; status == FL_OK && core < study->plan.count; core++) {
        fl_slab slab;
        status = fl_slab_load(study, core, team, &slab, error);
        slab.earlier = earlier;
        if (status == FL_OK)
            status = visit_slab(&slab, core, team, sweep, error);
        for (uint32_t type = 0; status == FL_OK && type < study->type_count; type++)
            earlier[type] += fl_slab_onsets(&slab, type).count;
        fl_slab_free(&slab);
    }
    free(earlier);
    return status;
}

bool fl_round_next(const fl_study *study, size_t (*bytes_of)(const void *context, uint32_t effect),
                   const void *context, fl_round *round) {
    *round = (fl_round){round->effects ? round->effects + round->count : study->own_effects};
    for (size_t bytes = 0; round->effects + round->count < study->own_effects + study->own_count;
         round->count++) {
        bytes += bytes_of(context, round->effects[round->count]);
        if (round->count > 0 && bytes > study->round_bytes)
            break;
    }
    return round->count > 0;
}
