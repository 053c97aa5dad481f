/* What the findings rest on, and what weakens them. */
#include "src/report/findings.h"
#include "src/report/wording.h"

void findings_write_scope(document *doc, const report_model *report) {
    const fl_source_sum *all = &report->coverage.all;
    const fl_period studied = report->run.period;
    doc_text(doc, "Read %s in %s.", plural_label((double)all->lines, "line").text,
             plural_label((double)all->sources, "file").text);
    if (studied.start != FL_NO_TIME)
        doc_text(doc, " Studied %s to %s UTC.", minute_label(studied.start).text,
                 minute_label(studied.end).text);
}

static void start_caveat(document *doc) {
    if (doc->block != DOC_BULLETS)
        doc_list(doc, DOC_BULLETS, "warning");
    doc_item(doc, "Caution: ");
}

static void write_input_caveats(document *doc, const report_model *report) {
    const fl_source_sum *all = &report->coverage.all;
    if (all->lines != report->run.lines) {
        start_caveat(doc);
        doc_text(doc, "logs were added after these results were found. Run `faultline discover` again.");
    }
    if (report->setbacks && report->setbacks[0]) {
        start_caveat(doc);
        doc_text(doc, "%s.", report->setbacks);
    }
    if (all->damaged > 0) {
        start_caveat(doc);
        doc_text(doc, "%s could not be read to the end.", plural_label((double)all->damaged, "file").text);
    }
    if (all->unparsed > all->lines / 100) {
        start_caveat(doc);
        doc_text(doc, "%s of the lines could not be parsed, and played no part.",
                 percent_label((double)all->unparsed / (double)all->lines).text);
    }
}

void findings_write_caveats(document *doc, const report_model *report) {
    doc_end_block(doc);
    write_input_caveats(doc, report);
    if (report->run.surrogate_edges > 0) {
        start_caveat(doc);
        doc_text(
            doc,
            "on copies of the logs with every link broken, the same tests accepted %s a copy. "
            "Expect as many false ones here.",
            plural_label((double)report->run.surrogate_edges / (double)report->run.surrogates, "edge").text);
    }
    size_t implausible = 0;
    for (const report_edge *edge = report->edges; edge < report->edges + report->accepted_count; edge++)
        implausible += edge->assessment && edge->assessment->verdict == FL_VERDICT_IMPLAUSIBLE &&
                       !edge->assessment->same_fault;
    if (implausible > 0) {
        start_caveat(doc);
        doc_text(doc,
                 "the assessor finds %zu of the %s implausible. Incidents are still traced along every "
                 "accepted edge.",
                 implausible, plural_label((double)report->accepted_count, "edge").text);
    }
    doc_end_block(doc);
}
