#include "core/incident.h"

#include <stdlib.h>

void fl_rankings_free(fl_rankings *rankings) {
    free(rankings->chains);
    free(rankings->worst);
    free(rankings->root_causes);
    free(rankings->offenders);
    free(rankings->hotspots);
    free(rankings->timeline);
    *rankings = (fl_rankings){0};
}
