/* Prints assessments to standard output. */
#ifndef FL_SRC_ASSESS_LISTING_H
#define FL_SRC_ASSESS_LISTING_H

#include "store/assessments.h"

fl_status assess_print(const fl_assessment *items, size_t count, const char *machine, bool as_json,
                       fl_error *error);

#endif
