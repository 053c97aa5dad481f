#include "analysis/outages/states.h"

#include "analysis/outages/steps.h"

/* A node that goes down again after so long was up in between, although no line says so. */
#define FRESH_DEATH FL_HOUR

typedef struct {
    uint32_t node;
    bool counts;
    fl_outages *outages; /* NULL to keep none */
    bool failed;

    const fl_state_change *order; /* the latest, since the node was last in service */
    const fl_state_change *first; /* that announced the open outage; NULL while in service */
    const fl_state_change *plan;  /* the action behind it */
    bool drained, held;           /* held: the scheduler knows of it, and so will say when it ends */
    bool faulted;                 /* a fault announced it, whatever an operator did at the same moment */
    fl_time last_death, first_life, stated_end;
} node_state;

static bool takes_out(fl_role role) {
    return role == FL_ROLE_NODE_DOWN || role == FL_ROLE_NODE_DRAINED;
}

/* Whatever state the node was in. */
static bool returns_to_service(const fl_state_change *change) {
    return (change->role == FL_ROLE_NODE_RESUMED || change->role == FL_ROLE_JOB_START) &&
           change->kind != FL_KIND_ACTION;
}

static int compare_changes(const void *left, const void *right) {
    const fl_state_change *a = left, *b = right;
    if (a->time != b->time)
        return FL_COMPARE(a->time, b->time);
    return fl_place_compare(a->line, b->line);
}

static fl_plan plan_of(const node_state *state) {
    const fl_state_change *action = state->plan;
    if (!action || state->faulted)
        return (fl_plan){.episode = FL_NONE, .name = ""};
    return (fl_plan){FL_PLAN_ACTION, {action->time, action->time}, action->line, action->episode, ""};
}

/* `counted_to` is FL_NO_TIME when nothing says how long it lasted. */
static void close_outage(node_state *state, fl_time end, fl_time counted_to) {
    const fl_state_change *first = state->first;
    fl_outages *outages = state->outages;
    const fl_time length = counted_to == FL_NO_TIME || !state->counts ? 0 : counted_to - first->time;
    const bool is_kept = outages && first->episode != FL_NONE;
    if (is_kept && FL_RESERVE(outages->items, outages->capacity, outages->count + 1))
        outages->items[outages->count++] =
            (fl_outage){.node = state->node,
                        .period = {first->time, end},
                        .ongoing = end == FL_NO_TIME && counted_to != FL_NO_TIME,
                        .drained = first->role == FL_ROLE_NODE_DRAINED,
                        .node_hours = (double)FL_MIN(FL_MAX(length, 0), FL_LONGEST_OUTAGE) / (double)FL_HOUR,
                        .episode = first->episode,
                        .trigger = FL_NONE,
                        .plan = plan_of(state),
                        .group = FL_NONE};
    else
        state->failed |= is_kept;
    state->first = NULL;
    state->order = NULL;
}

/* Ends the open outage if `next` shows that it was over before. */
static void close_if_over(node_state *state, const fl_state_change *next) {
    const fl_time life = state->first_life;
    if (state->stated_end != FL_NO_TIME) {
        if (next->time > state->stated_end)
            close_outage(state, state->stated_end, state->stated_end);
        return;
    }
    const bool unnoticed = !state->held && life != FL_NO_TIME && next->time - life > FL_NOTICE_DELAY;
    const bool dies_again = next->role == FL_ROLE_NODE_DOWN && next->kind != FL_KIND_ACTION &&
                            !state->drained && next->time - state->last_death > FRESH_DEATH;
    if (unnoticed || dies_again || next->time - state->first->time > FL_LONGEST_OUTAGE)
        close_outage(state, life, life);
}

static void take_out(node_state *state, const fl_state_change *change) {
    if (!state->first) {
        const bool ordered = state->order && change->time - state->order->time <= FL_NOTICE_DELAY;
        state->first = change;
        state->plan = ordered ? state->order : NULL;
        state->drained = state->held = state->faulted = false;
        state->stated_end = FL_NO_TIME;
    }
    if (change->time - state->first->time <= FL_SAME_MOMENT) {
        state->faulted |= change->kind == FL_KIND_FAULT && (!state->plan || change->by_scheduler);
        if (change->kind == FL_KIND_ACTION && !state->plan)
            state->plan = change;
    }
    state->drained |= change->role == FL_ROLE_NODE_DRAINED;
    state->held |= change->by_scheduler;
    state->stated_end = FL_MAX(state->stated_end, change->until);
    state->last_death = change->time;
    state->first_life = FL_NO_TIME;
}

static void bring_back(node_state *state, const fl_state_change *change) {
    const bool in_service =
        returns_to_service(change) || (change->role == FL_ROLE_NODE_UP && !state->drained);
    if (state->first_life == FL_NO_TIME && (!state->drained || change->role == FL_ROLE_NODE_UP))
        state->first_life = change->time;
    if (!in_service)
        return;
    const fl_time end = state->held ? change->time : state->first_life;
    close_outage(state, end, end);
}

/* An order can be logged a moment after its first effect. */
static void note_order(node_state *state, const fl_state_change *change) {
    state->order = change;
    if (state->first && !state->plan && change->time - state->first->time <= FL_SAME_MOMENT)
        state->plan = change;
}

static void apply(node_state *state, const fl_state_change *change) {
    if (state->first)
        close_if_over(state, change);
    if (takes_out(change->role))
        take_out(state, change);
    else if (change->role == FL_ROLE_NODE_ORDER || change->kind == FL_KIND_ACTION)
        note_order(state, change);
    else if (state->first)
        bring_back(state, change);
}

bool fl_needs_earlier_changes(const fl_state_change *changes, size_t count, fl_time start) {
    fl_time returned = FL_TIME_MAX, taken_out = FL_TIME_MAX;
    for (const fl_state_change *change = changes; change < changes + count; change++) {
        if (takes_out(change->role))
            taken_out = FL_MIN(taken_out, change->time);
        else if (returns_to_service(change) && change->time >= start)
            returned = FL_MIN(returned, change->time);
    }
    /* An order from before the return may still be behind an outage soon after it. */
    return taken_out <= returned + FL_NOTICE_DELAY;
}

bool fl_needs_later_changes(fl_state_change *changes, size_t count, fl_time end) {
    node_state state = {0};
    fl_sort(changes, count, sizeof *changes, compare_changes);
    for (const fl_state_change *change = changes; change < changes + count; change++) {
        if (change->time <= end)
            apply(&state, change);
        else if (takes_out(change->role))
            return true;
    }
    return state.first && state.first->episode != FL_NONE;
}

bool fl_follow_node(uint32_t node, bool counts, fl_state_change *changes, size_t count, fl_time logs_end,
                    fl_outages *outages) {
    node_state state = {node, counts, outages};
    fl_sort(changes, count, sizeof *changes, compare_changes);
    for (size_t i = 0; i < count; i++)
        apply(&state, &changes[i]);
    if (state.first) {
        const fl_time end = state.stated_end != FL_NO_TIME ? state.stated_end : state.first_life;
        close_outage(&state, end, end == FL_NO_TIME && state.held ? logs_end : end);
    }
    return !state.failed;
}
