#include "causal/entropy/information.h"

#include <math.h>

static double count_log_count(double count) {
    return count > 0 ? count * log2(count) : 0;
}

double fl_transfer_bits(const fl_transfer_table *table) {
    double bits = 0, total = 0;
    for (size_t past = 0; past < table->pasts; past++) {
        double with_past = 0;
        for (size_t source = 0; source < table->sources; source++) {
            double with_source = 0;
            for (size_t next = 0; next < table->nexts; next++) {
                with_source += *fl_transfer_cell(table, past, source, next);
                bits += count_log_count(*fl_transfer_cell(table, past, source, next));
            }
            bits -= count_log_count(with_source);
            with_past += with_source;
        }
        for (size_t next = 0; next < table->nexts; next++) {
            double with_next = 0;
            for (size_t source = 0; source < table->sources; source++)
                with_next += *fl_transfer_cell(table, past, source, next);
            bits -= count_log_count(with_next);
        }
        bits += count_log_count(with_past);
        total += with_past;
    }
    return total > 0 && bits > 0 ? bits / total : 0;
}
