/* The stages of explanation_build, in their order. Each fills in its part of the answer. */
#ifndef FL_SRC_EXPLAIN_STAGES_H
#define FL_SRC_EXPLAIN_STAGES_H

#include "src/explain/explanation.h"

/* Before the window is loaded: finds the run of the job that was asked about, and puts its stored id into the
 * question. */
fl_status explain_find_job(explanation *answer, fl_error *error);
fl_status explain_find_symptom(explanation *answer, fl_error *error);
fl_status explain_find_causes(explanation *answer, fl_error *error);
fl_status explain_find_impact(explanation *answer, fl_error *error);
fl_status explain_find_timeline(explanation *answer, fl_error *error);
fl_status explain_find_doubts(explanation *answer, fl_error *error);
fl_status explain_find_commands(explanation *answer, fl_error *error);

/* The buffer's content as a string of the answer's, after which the buffer is freed. NULL without memory. */
const char *explain_keep(explanation *answer, fl_buffer *text);

#endif
