/* One node's state over time.
 *
 *                  node_down                      node_drained
 *     in service ------------> down    in service -------------> drained
 *                <------------                    <-------------
 *       node_up, node_resumed, job_start            node_resumed, job_start
 *
 * A node can be both, and is out while it is either. A boot or a recovery is only a sign of life: it ends an
 * outage that the scheduler never noticed, or one whose proper end the logs lack. */
#ifndef FL_ANALYSIS_OUTAGES_STATES_H
#define FL_ANALYSIS_OUTAGES_STATES_H

#include "analysis/outages/outages.h"

/* An episode that bears on a node's state, or the start of a job that only the accounting records show. */
typedef struct {
    fl_time time;
    fl_time until; /* the end that its own line states, or FL_NO_TIME */
    fl_place line;
    uint32_t episode; /* FL_NONE outside the history */
    fl_role role;
    fl_kind kind;
    bool by_scheduler;
} fl_state_change;

/* Whether changes from before `start`, or from after `end`, could alter an outage that these announce. The
 * second sorts the changes, which must include the earlier ones. */
bool fl_needs_earlier_changes(const fl_state_change *changes, size_t count, fl_time start);
bool fl_needs_later_changes(fl_state_change *changes, size_t count, fl_time end);

/* Sorts the changes, and adds the outages that an episode of the history announces. `counts` says whether the
 * node's time is compute time. False when memory runs out. */
bool fl_follow_node(uint32_t node, bool counts, fl_state_change *changes, size_t count, fl_time logs_end,
                    fl_outages *outages);

#endif
