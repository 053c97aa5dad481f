/* The estimator behind both forms of transfer entropy (Schreiber, 2000). */
#ifndef FL_CAUSAL_ENTROPY_INFORMATION_H
#define FL_CAUSAL_ENTROPY_INFORMATION_H

#include <stddef.h>

/* How often each state of the target's past, of the source and of the target's next step came together. */
typedef struct {
    size_t pasts, sources, nexts;
    double *counts;
} fl_transfer_table;

static inline double *fl_transfer_cell(const fl_transfer_table *table, size_t past, size_t source,
                                       size_t next) {
    return &table->counts[(past * table->sources + source) * table->nexts + next];
}

/* I(next; source | past) in bits for each observation, from the plain frequencies. 0 for an empty table. */
double fl_transfer_bits(const fl_transfer_table *table);

#endif
