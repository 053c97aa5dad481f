/* What the stored lines that no rule matches look like. */
#ifndef FL_SRC_UNMATCHED_H
#define FL_SRC_UNMATCHED_H

#include "store/events.h"
#include "taxonomy/miner.h"

enum {
    UNMATCHED_MOST_TEMPLATES = 100000
};

/* Its type is a rule's or a table's, and not a mined one. */
bool event_has_rule(const fl_event *event);

/* The templates of the stored events that no rule matched, most frequent first. Free the tally even after
 * a failure. */
fl_status rank_unmatched(fl_store *store, fl_period period, fl_template_tally *tally, fl_error *error);

#endif
