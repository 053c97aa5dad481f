#include "ingest/pipeline.h"

#include "core/clock.h"
#include "core/memory.h"

#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* Room for the other threads to go on while one waits for the disk. */
    SPARE_SLOTS = 8,
    IDLE_NANOSECONDS = 200 * 1000 * 1000
};

struct fl_pipeline {
    const fl_pipeline_stages *stages;
    size_t slots;
    pthread_mutex_t commit_lock;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    uint64_t read, linked, committed; /* how many items have been */
    bool *sealed;                     /* by slot */
    bool reading, committing, exhausted;
    pthread_t reader;
    _Atomic fl_status status;
    fl_error *error;
};

size_t fl_pipeline_slots(size_t threads) {
    return threads > 1 ? threads + SPARE_SLOTS : 1;
}

void fl_pipeline_lock(fl_pipeline_item item) {
    pthread_mutex_lock(&item.pipeline->commit_lock);
}

void fl_pipeline_unlock(fl_pipeline_item item) {
    pthread_mutex_unlock(&item.pipeline->commit_lock);
}

fl_status fl_pipeline_drain(fl_pipeline_item item, fl_error *error) {
    fl_pipeline *line = item.pipeline;
    pthread_mutex_lock(&line->lock);
    while (line->status == FL_OK && line->committed < item.number)
        pthread_cond_wait(&line->changed, &line->lock);
    const fl_status status = line->status;
    if (status != FL_OK)
        *error = *line->error;
    pthread_mutex_unlock(&line->lock);
    return status;
}

/* The functions below are entered and left holding line->lock, and let go of it while a stage runs. */

static bool resume(fl_pipeline *line, fl_status status, const fl_error *error) {
    pthread_mutex_lock(&line->lock);
    if (status != FL_OK && line->status == FL_OK) {
        line->status = status;
        *line->error = *error;
    }
    pthread_cond_broadcast(&line->changed);
    return line->status == FL_OK;
}

static void count_time(const fl_pipeline *line, fl_ingest_stage stage, double started) {
    if (line->stages->timings)
        line->stages->timings->seconds[stage] += fl_thread_seconds() - started;
}

static bool run_stage(fl_pipeline *line, fl_ingest_stage which, fl_pipeline_stage stage,
                      fl_pipeline_item item) {
    fl_error error;
    pthread_mutex_unlock(&line->lock);
    const double started = fl_thread_seconds();
    const bool good = resume(line, stage(line->stages->context, item, &error), &error);
    count_time(line, which, started);
    return good;
}

static void open_ahead(fl_pipeline *line) {
    if (!line->stages->open_ahead)
        return;
    pthread_mutex_unlock(&line->lock);
    const double started = fl_thread_seconds();
    while (line->status == FL_OK &&
           line->stages->open_ahead(line->stages->context, (size_t)omp_get_thread_num()))
        continue;
    pthread_mutex_lock(&line->lock);
    count_time(line, FL_STAGE_OPEN, started);
}

static void while_idle(fl_pipeline *line) {
    /* The user's signal may have reached another thread than the one that waits on a silent pipe. */
    if (line->reading && line->stages->wake_signal && fl_observer_should_stop(line->stages->observer))
        pthread_kill(line->reader, line->stages->wake_signal);
    if (!line->stages->idle || line->committing || line->status != FL_OK)
        return;
    fl_error error;
    pthread_mutex_unlock(&line->lock);
    pthread_mutex_lock(&line->commit_lock);
    /* Recorded before the next commit can start. */
    resume(line, line->status == FL_OK ? line->stages->idle(line->stages->context, &error) : FL_OK, &error);
    pthread_mutex_unlock(&line->commit_lock);
}

static bool take_item(fl_pipeline *line, fl_pipeline_item *item) {
    open_ahead(line);
    while (line->status == FL_OK && !line->exhausted &&
           (line->reading || line->read - line->committed == line->slots)) {
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec += (deadline.tv_nsec + IDLE_NANOSECONDS) / 1000000000;
        deadline.tv_nsec = (deadline.tv_nsec + IDLE_NANOSECONDS) % 1000000000;
        if (pthread_cond_timedwait(&line->changed, &line->lock, &deadline) == ETIMEDOUT)
            while_idle(line);
    }
    if (line->status != FL_OK || line->exhausted)
        return false;
    line->reading = true;
    line->reader = pthread_self();
    *item = (fl_pipeline_item){line, line->read, line->read % line->slots, (size_t)omp_get_thread_num()};
    fl_error error;
    bool found = false;
    pthread_mutex_unlock(&line->lock);
    const double started = fl_thread_seconds();
    const bool good = resume(line, line->stages->read(line->stages->context, *item, &found, &error), &error);
    count_time(line, FL_STAGE_READ, started);
    line->reading = false;
    line->read += found;
    line->exhausted = !found;
    return good && found;
}

static bool link_in_turn(fl_pipeline *line, fl_pipeline_item item) {
    while (line->status == FL_OK && line->linked < item.number)
        pthread_cond_wait(&line->changed, &line->lock);
    if (line->status != FL_OK || !run_stage(line, FL_STAGE_LINK, line->stages->link, item))
        return false;
    line->linked++;
    return true;
}

/* No thread waits for its turn to commit: the one that finds the next item sealed does the work. */
static void commit_what_is_ready(fl_pipeline *line, size_t worker) {
    while (line->status == FL_OK && !line->committing && line->sealed[line->committed % line->slots]) {
        const fl_pipeline_item item = {line, line->committed, line->committed % line->slots, worker};
        fl_error error;
        line->committing = true;
        pthread_mutex_unlock(&line->lock);
        const double started = fl_thread_seconds();
        pthread_mutex_lock(&line->commit_lock);
        resume(line,
               line->status == FL_OK ? line->stages->commit(line->stages->context, item, &error) : FL_OK,
               &error);
        pthread_mutex_unlock(&line->commit_lock);
        count_time(line, FL_STAGE_COMMIT, started);
        line->committing = line->sealed[item.slot] = false;
        line->committed++;
    }
}

static void work(fl_pipeline *line) {
    pthread_mutex_lock(&line->lock);
    fl_pipeline_item item;
    while (take_item(line, &item) && run_stage(line, FL_STAGE_PREPARE, line->stages->prepare, item) &&
           link_in_turn(line, item) && run_stage(line, FL_STAGE_SEAL, line->stages->seal, item)) {
        line->sealed[item.slot] = true;
        commit_what_is_ready(line, item.worker);
    }
    pthread_mutex_unlock(&line->lock);
}

fl_status fl_pipeline_run(const fl_pipeline_stages *stages, fl_error *error) {
    fl_pipeline line = {stages,
                        fl_pipeline_slots(stages->threads),
                        PTHREAD_MUTEX_INITIALIZER,
                        PTHREAD_MUTEX_INITIALIZER,
                        PTHREAD_COND_INITIALIZER,
                        .error = error};
    line.sealed = fl_alloc(line.slots, sizeof *line.sealed);
    if (!line.sealed)
        return FL_NO_MEMORY(error);

#pragma omp parallel num_threads((int)stages->threads)
    work(&line);

    free(line.sealed);
    return line.status;
}
