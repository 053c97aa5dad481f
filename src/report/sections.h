/* The sections of the HTML and Markdown reports, below their headings. page.c puts them in order. */
#ifndef FL_SRC_REPORT_SECTIONS_H
#define FL_SRC_REPORT_SECTIONS_H

#include "src/report/document.h"
#include "src/report/report.h"

void section_graph(document *doc, const report_model *report);
void section_chains(document *doc, const report_model *report);
void section_rare_pathways(document *doc, const report_model *report);
void section_evidence(document *doc, const report_model *report);

/* One edge's numbers and example lines, below its heading. */
void write_edge_evidence(document *doc, const report_model *report, const report_edge *edge);

void section_root_causes(document *doc, const report_model *report);
void section_incidents(document *doc, const report_model *report);
void section_places(document *doc, const report_model *report);
void section_offenders(document *doc, const report_model *report);

void section_coverage(document *doc, const report_model *report);
void section_method(document *doc, const report_model *report);

#endif
