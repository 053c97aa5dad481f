/* How a report words places, verdicts, edges and chains. */
#ifndef FL_SRC_REPORT_WORDING_H
#define FL_SRC_REPORT_WORDING_H

#include "src/labels.h"
#include "src/report/document.h"
#include "src/report/report.h"

const char *subsystem_title(fl_subsystem subsystem);
/* The assessor's verdict in a few words. */
const char *verdict_phrase(const fl_assessment *assessment);

/* The type's description as a sentence, if it has one. */
void write_type_description(document *doc, const fl_event_type *type);
/* A cell with the verdict, and the assessor if that was a language model. */
void write_verdict_cell(document *doc, const fl_assessment *assessment);
/* "A → B", or "A — B" when the direction is unknown. */
void write_edge_name(document *doc, const report_edge *edge);
/* The same, leading to the edge's evidence where the page has it. */
void write_edge_link(document *doc, const report_edge *edge);
void write_chain(document *doc, const report_model *report, const fl_chain *chain);
/* "A is followed by B on the same node in 62% of cases (1% by chance), typically 4.0 s later." */
void write_edge_sentence(document *doc, const report_edge *edge);
/* Says how many rows were left out, if any, and which table has them. */
void write_rows_left(document *doc, size_t shown, size_t total, const char *table);

#endif
