/* Gathers each node's changes of state, from the history and from the store around it. */
#include "analysis/outages/states.h"
#include "analysis/outages/steps.h"
#include "parsers/names/node_class.h"
#include "store/node_states.h"
#include "store/period.h"

#include <stdlib.h>

typedef struct {
    fl_state_change *items;
    size_t count, capacity;
    bool goes_out, runs_jobs;
} node_changes;

typedef struct {
    fl_store *store;
    const fl_history *history;
    fl_period logs;
    node_changes *nodes;
    bool failed;
} gathering;

static bool bears_on_state(const fl_event_type *type) {
    return type->role != FL_ROLE_NONE && type->role != FL_ROLE_JOB_FAILURE &&
           type->role != FL_ROLE_RESERVATION;
}

static void add_change(gathering *work, uint32_t node, fl_state_change change) {
    node_changes *changes = &work->nodes[node];
    if (FL_RESERVE(changes->items, changes->capacity, changes->count + 1))
        changes->items[changes->count++] = change;
    else
        work->failed = true;
}

static void add_episode(gathering *work, const fl_episode *episode, uint32_t index) {
    const fl_event_type *type = &work->history->catalog.types[episode->type];
    if (!bears_on_state(type))
        return;
    /* Only a stated end makes an episode longer than the pauses between its lines allow. */
    const bool has_end =
        (double)(episode->end - episode->start) > (double)type->gap * (double)(episode->count - 1);
    fl_state_change change = {.time = episode->start,
                              .until = has_end ? episode->end : FL_NO_TIME,
                              .line = episode->first,
                              .episode = index,
                              .role = type->role,
                              .kind = fl_type_kind(type),
                              .by_scheduler = type->subsystem == FL_SUBSYSTEM_SCHEDULER};
    add_change(work, episode->node, change);
    /* A node that flaps returns twice within one episode, and the second return must count too. */
    if (fl_role_is_recovery(type->role) && episode->end > episode->start) {
        change.time = episode->end;
        add_change(work, episode->node, change);
    }
}

static void add_job_start(void *work, uint32_t node, fl_time start) {
    add_change(
        work, node,
        (fl_state_change){.time = start, .until = FL_NO_TIME, .episode = FL_NONE, .role = FL_ROLE_JOB_START});
}

static void gather_history(gathering *work) {
    const fl_history *history = work->history;
    for (const fl_episode *episode = history->episodes; episode < history->episodes + history->episode_count;
         episode++) {
        const fl_role role = history->catalog.types[episode->type].role;
        if ((role == FL_ROLE_NODE_DOWN || role == FL_ROLE_NODE_DRAINED) &&
            !fl_is_stand_in(&history->topology, episode->node))
            work->nodes[episode->node].goes_out = true;
    }
    for (uint32_t i = 0; i < history->episode_count; i++)
        if (work->nodes[history->episodes[i].node].goes_out)
            add_episode(work, &history->episodes[i], i);
    for (const fl_job *job = history->jobs; job < history->jobs + history->job_count; job++) {
        for (size_t i = 0; i < job->node_count; i++) {
            work->nodes[job->nodes[i]].runs_jobs = true;
            if (work->nodes[job->nodes[i]].goes_out && job->period.start != FL_NO_TIME)
                add_job_start(work, job->nodes[i], job->period.start);
        }
    }
}

/* Past a return to service, nothing bears on the history's outages. */
static bool add_outside(void *context, const fl_episode *episode) {
    gathering *work = context;
    const fl_role role = work->history->catalog.types[episode->type].role;
    add_episode(work, episode, FL_NONE);
    return role != FL_ROLE_NODE_RESUMED && role != FL_ROLE_JOB_START;
}

/* A search may have to go through months, so it is made only for the nodes where it can matter. */
static fl_status gather_outside(gathering *work, bool backwards, fl_error *error) {
    const fl_period inside = work->history->period;
    const fl_period before = {FL_MAX(work->logs.start, inside.start - FL_LONGEST_OUTAGE), inside.start - 1};
    const fl_period after = {inside.end + 1, FL_MIN(work->logs.end, inside.end + FL_LONGEST_OUTAGE)};
    uint32_t *nodes = fl_alloc(work->history->topology.nodes.count, sizeof *nodes);
    if (!nodes)
        return FL_NO_MEMORY(error);
    fl_state_search search = {.names = work->history,
                              .nodes = nodes,
                              .period = backwards ? before : after,
                              .backwards = backwards,
                              .visit = add_outside,
                              .visit_job_start = add_job_start,
                              .context = work};
    for (uint32_t node = 0; node < work->history->topology.nodes.count; node++) {
        const node_changes *changes = &work->nodes[node];
        if (changes->goes_out &&
            (backwards ? fl_needs_earlier_changes(changes->items, changes->count, inside.start)
                       : fl_needs_later_changes(changes->items, changes->count, inside.end)))
            nodes[search.node_count++] = node;
    }
    const fl_status status = fl_store_visit_states(work->store, &search, error);
    free(nodes);
    return status;
}

static int compare_outages(const void *left, const void *right) {
    const fl_outage *a = left, *b = right;
    return a->period.start != b->period.start ? FL_COMPARE(a->period.start, b->period.start)
                                              : FL_COMPARE(a->node, b->node);
}

static fl_status follow_nodes(gathering *work, fl_outages *outages, fl_error *error) {
    const fl_names *names = &work->history->topology.nodes;
    gather_history(work);
    FL_TRY(gather_outside(work, true, error));
    FL_TRY(gather_outside(work, false, error));
    for (uint32_t node = 0; node < names->count; node++) {
        node_changes *changes = &work->nodes[node];
        if (!changes->goes_out)
            continue;
        const bool counts = changes->runs_jobs || fl_node_class_of(names->items[node]) == FL_CLASS_COMPUTE;
        if (work->failed ||
            !fl_follow_node(node, counts, changes->items, changes->count, work->logs.end, outages))
            return FL_NO_MEMORY(error);
    }
    fl_sort(outages->items, outages->count, sizeof *outages->items, compare_outages);
    return FL_OK;
}

fl_status fl_outages_follow_states(fl_store *store, const fl_history *history, fl_outages *outages,
                                   fl_error *error) {
    fl_log_period logs;
    FL_TRY(fl_store_log_period(store, &logs, error));
    gathering work = {store, history, logs.trusted,
                      fl_alloc(history->topology.nodes.count, sizeof(node_changes))};
    if (!work.nodes)
        return FL_NO_MEMORY(error);
    const fl_status status = follow_nodes(&work, outages, error);
    for (size_t node = 0; node < history->topology.nodes.count; node++)
        free(work.nodes[node].items);
    free(work.nodes);
    return status;
}
