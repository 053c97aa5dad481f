/* Chains and rare pathways. */
#include "src/report/sections.h"
#include "src/report/wording.h"

#define CHAIN_COLUMNS "|>Times|>Incidents|>Jobs killed|>Mean length|=Assessment|=First seen"

static void write_chain_row(document *doc, const report_model *report, const fl_chain *chain) {
    doc_row(doc);
    doc_cell(doc, "%s", "");
    write_chain(doc, report, chain);
    doc_cell(doc, "%s", fl_count_label(chain->occurrences).text);
    doc_cell(doc, "%s", fl_count_label(chain->incidents).text);
    doc_cell(doc, "%s", report->rankings.harm.jobs > 0 ? fl_count_label(chain->jobs).text : "-");
    doc_cell(doc, "%s", fl_duration_label(chain->duration_s).text);
    write_verdict_cell(doc, report_chain_assessment(report, chain));
    doc_cell(doc, "`%s`", report_node(report, chain->example_node));
    doc_line_break(doc);
    doc_text(doc, "%s", minute_label(chain->example_time).text);
}

/* Gives the number of rows. */
static size_t write_chains(document *doc, const report_model *report, bool bad, size_t most) {
    size_t shown = 0;
    for (size_t i = 0; i < report->rankings.chain_count && shown < most; i++) {
        const fl_chain *chain = &report->rankings.chains[i];
        const bool hidden =
            chain->part_of > 0 && chain->part_of <= report->rankings.chain_count &&
            report_chain_ends_badly(report, &report->rankings.chains[chain->part_of - 1]) >= bad;
        if (hidden || report_chain_ends_badly(report, chain) != bad)
            continue;
        if (shown++ == 0)
            doc_table(doc, bad ? "Chains that end in a failure" CHAIN_COLUMNS : "Other chains" CHAIN_COLUMNS);
        write_chain_row(doc, report, chain);
    }
    return shown;
}

void section_chains(document *doc, const report_model *report) {
    if (report->rankings.chain_count == 0) {
        doc_paragraph(doc, NULL, "No path of two or more edges occurred from end to end.");
        return;
    }
    doc_paragraph(doc, "muted",
                  "Paths that really occurred from end to end, the most frequent first. "
                  "One that is nearly always part of a longer path is left out.");
    size_t shown = write_chains(doc, report, true, REPORT_MOST_ROWS);
    shown += write_chains(doc, report, false, REPORT_MOST_ROWS / 3);
    write_rows_left(doc, shown, report->rankings.chain_count, "chains");
}

void section_rare_pathways(document *doc, const report_model *report) {
    size_t count = 0;
    for (size_t i = 0; i < report->accepted_count; i++) {
        const fl_edge *stats = report->edges[i].stats;
        if (!stats->rare || ++count > REPORT_MOST_ROWS)
            continue;
        if (count == 1) {
            doc_paragraph(doc, "muted", "Causes that are seldom seen. Few cases make for wide intervals.");
            doc_table(doc, "Cause → effect|>Cause seen|>Follows|>95% interval|>By chance|>Lag|Assessment");
        }
        doc_row(doc);
        doc_cell(doc, "%s", "");
        write_edge_link(doc, &report->edges[i]);
        doc_cell(doc, "%s", plural_label((double)stats->cause_count, "time").text);
        doc_cell(doc, "%s", percent_label(stats->probability).text);
        doc_cell(doc, "%s to %s", percent_label(stats->probability_low).text,
                 percent_label(stats->probability_high).text);
        doc_cell(doc, "%s", percent_label(stats->baseline).text);
        doc_cell(doc, "%s", fl_duration_label(stats->lag_s).text);
        write_verdict_cell(doc, report->edges[i].assessment);
    }
    if (count == 0)
        doc_paragraph(doc, NULL, "No accepted edge has a rare cause.");
    write_rows_left(doc, REPORT_MOST_ROWS, count, "edges");
}
