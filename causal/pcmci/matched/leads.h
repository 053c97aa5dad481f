/* The unconditional screen: which types precede an effect more often than its matched controls, and where. */
#ifndef FL_CAUSAL_PCMCI_MATCHED_LEADS_H
#define FL_CAUSAL_PCMCI_MATCHED_LEADS_H

#include "causal/pcmci/matched/exposure.h"

/* The ways in which one type can reach another. To the PCMCI+ search, these are the lags. */
typedef enum {
    FL_ROUTE_TIE,    /* on the same tick of the clocks */
    FL_ROUTE_LOCAL,  /* on the same node */
    FL_ROUTE_REMOTE, /* from other nodes, in the scope that fits best */
    FL_ROUTE_LOCAL_LONG,
    FL_ROUTE_REMOTE_LONG,
    FL_ROUTE_COUNT,
} fl_route;

static inline fl_horizon fl_route_horizon(fl_route route) {
    return route >= FL_ROUTE_LOCAL_LONG ? FL_HORIZON_LONG : FL_HORIZON_SHORT;
}

/* A run of lag bins, with a log-likelihood ratio for it. */
typedef struct {
    fl_bins bins;
    double gain;
} fl_lag_window;

/* The windows of `within` in which `observed` most exceeds `tolerance` times `expected`, best first. Both
 * are by bin. Windows without an excess have no gain. */
void fl_best_windows(const double *observed, const double *expected, double tolerance, fl_bins within,
                     fl_lag_window *best, size_t count);

typedef struct {
    uint32_t cause; /* the effect's own past is a lead too */
    fl_route route;
    fl_scope scope;
    fl_lag_window window;
    fl_bins reach;    /* the bins that may hold any of its effects */
    double tolerance; /* the rate ratio that it has to exceed */
    double trials;    /* the lags and scopes that it was chosen from */
    double yield;     /* cases beyond chance, for each onset of the cause */
} fl_lead;

enum {
    FL_MOST_LEADS = 96
};

typedef struct {
    fl_lead items[FL_MOST_LEADS]; /* strongest first */
    size_t count;
} fl_leads;

/* Such a cause is no lead there, whatever follows it. */
bool fl_is_too_busy_to_screen(const fl_study *study, uint32_t cause, fl_scope scope, fl_horizon horizon);

/* `leads` is by effect, and starts zeroed. All ranks call it together, and get all the leads. */
fl_status fl_leads_find(const fl_study *study, const fl_team *team, fl_leads *leads, fl_error *error);

#endif
