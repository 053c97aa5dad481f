/* What is due to happen, earliest first: a binary heap. A zeroed agenda is ready. */
#ifndef FL_SRC_SIMULATE_AGENDA_H
#define FL_SRC_SIMULATE_AGENDA_H

#include "core/calendar.h"

#include <stddef.h>

typedef enum {
    SIM_CHANCE, /* a candidate for an uncaused onset */
    SIM_ONSET,  /* the start of a burst, which may have effects */
    SIM_REPEAT, /* a later line of a burst */
    SIM_TIMER,
    SIM_DOWNTIME,
    SIM_JOB_START,
    SIM_JOB_END,
} sim_action;

typedef struct {
    fl_time time;
    sim_action action;
    uint32_t kind;
    uint32_t where; /* a part's index; for a job, its first node */
} sim_item;

typedef struct {
    sim_item *items;
    size_t count, capacity;
    bool failed; /* memory ran out, and an item was dropped */
} sim_agenda;

void sim_agenda_add(sim_agenda *agenda, sim_item item);
/* False when nothing is left. */
bool sim_agenda_take(sim_agenda *agenda, sim_item *item);

#endif
