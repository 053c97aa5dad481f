#include "src/unmatched.h"

#include "store/status.h"

bool event_has_rule(const fl_event *event) {
    return *event->type && !fl_text_starts_with(fl_text_of(event->type), FL_MINED_PREFIX);
}

static fl_status tally_event(void *tally, const fl_event *event, fl_error *error) {
    if (event_has_rule(event) || strcmp(event->kind, "event") != 0)
        return FL_OK;
    return fl_template_tally_add(tally, event->body, error);
}

fl_status rank_unmatched(fl_store *store, fl_period period, fl_template_tally *tally, fl_error *error) {
    *tally = (fl_template_tally){.limit = UNMATCHED_MOST_TEMPLATES};
    fl_totals totals;
    FL_TRY(fl_store_load_totals(store, &totals, error));
    /* Lines with a mined type still lack a rule, but the store's filter would pass over them. */
    const fl_event_filter filter = {.period = period, .unmatched = totals.mined == 0};
    FL_TRY(fl_store_scan_events(store, &filter, tally_event, tally, error));
    fl_template_tally_rank(tally);
    return FL_OK;
}
