#include "causal/cascades/cascades.h"

#include "causal/cascades/forest.h"

static fl_status group_and_rank(const fl_attributor *attributor, const fl_team *team, fl_cascades *cascades,
                                fl_error *error) {
    FL_TRY(fl_forest_grow(attributor, team, &cascades->forest, error));
    FL_TRY(fl_rank_chains(attributor->history, &cascades->forest, &cascades->rankings, error));
    FL_TRY(fl_rank_incidents(attributor->history, &cascades->forest, &cascades->rankings, error));
    return fl_estimate_savings(attributor, &cascades->forest, team, &cascades->rankings, error);
}

fl_status fl_cascades_find(const fl_onsets *onsets, const fl_graph *graph, const fl_team *team,
                           fl_cascades *cascades, fl_error *error) {
    *cascades = (fl_cascades){0};
    FL_TRY(fl_attribution_fit(onsets, graph, team, &cascades->attribution, error));
    fl_attributor attributor;
    fl_status status = fl_attributor_build(onsets, &cascades->attribution, &attributor, error);
    if (status == FL_OK)
        status = group_and_rank(&attributor, team, cascades, error);
    fl_attributor_free(&attributor);
    return status;
}
