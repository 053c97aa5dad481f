/* A quick look at a scanned channel: up to which age do the cases see it more often than their peers? */
#ifndef FL_CAUSAL_SCREEN_H
#define FL_CAUSAL_SCREEN_H

#include "causal/shifts.h"

/* Weighted counts of sets, by age level. */
typedef struct {
    double observed[FL_AGE_LEVELS]; /* the case sees an onset of this age */
    double expected[FL_AGE_LEVELS]; /* the same, were the case any of its peers */
    double possible[FL_AGE_LEVELS]; /* this is the youngest that any of them sees */
} fl_age_tally;

typedef struct {
    fl_age_tally folds[FL_FOLD_COUNT];
    fl_horizon horizon;
} fl_screen;

typedef struct {
    size_t level;    /* the last level of the best lag window */
    double evidence; /* a binomial log-likelihood ratio; 0 when cases are not exposed more often */
    size_t windows;  /* how many were tried */
} fl_screening;

void fl_screen_tally(const fl_shifts *shifts, fl_horizon horizon, fl_screen *screen);
/* Leaves out one fold, or none for FL_FOLD_COUNT. */
fl_screening fl_screen_best(const fl_screen *screen, size_t left_out);

#endif
