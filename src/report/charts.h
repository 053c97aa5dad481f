/* Charts: inline SVG in HTML, and the nearest thing in text elsewhere. */
#ifndef FL_SRC_REPORT_CHARTS_H
#define FL_SRC_REPORT_CHARTS_H

#include "src/report/document.h"
#include "src/report/report.h"

/* Writes nothing for an edge without a histogram. */
void chart_lags(document *doc, const fl_edge *edge);
/* Failures over time, with the worst `marked` incidents numbered. Needs at least one step. */
void chart_timeline(document *doc, const fl_rankings *rankings, size_t marked);
/* Failures by cabinet and chassis. HTML only. */
void chart_heat_map(document *doc, const report_model *report);

#endif
