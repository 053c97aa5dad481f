/* The HTML and Markdown reports: the opening, and the order of the sections. */
#include "src/report/findings.h"
#include "src/report/formats.h"
#include "src/report/sections.h"
#include "src/report/wording.h"

static const struct {
    const char *id, *title;
    const char *link; /* NULL for none */
    void (*write)(document *doc, const report_model *report);
} sections[] = {
    {"graph", "Causal graph", "Graph", section_graph},
    {"root-causes", "Root causes", "Root causes", section_root_causes},
    {"chains", "Chains", "Chains", section_chains},
    {"rare", "Rare pathways", "Rare pathways", section_rare_pathways},
    {"incidents", "Incident timeline", "Timeline", section_incidents},
    {"places", "Cabinets and chassis", "Cabinets", section_places},
    {"offenders", "Repeat offenders", "Offenders", section_offenders},
    {"coverage", "What was read, assumed and missed", "What was read", section_coverage},
    {"method", "How to read this report", "Method", section_method},
    {"evidence", "Evidence for each edge", NULL, section_evidence},
};

static void write_figure(document *doc, const char *name, double amount) {
    doc_html(doc, "<div><dt>%s</dt><dd>%s</dd></div>", name, amount_label(amount).text);
}

static void write_figures(document *doc, const report_model *report) {
    const fl_rankings *rankings = &report->rankings;
    doc_end_block(doc);
    doc_html(doc, "<dl class=\"figures\">");
    write_figure(doc, "Nodes, devices", (double)report->names.topology.nodes.count);
    write_figure(doc, "Episodes studied", (double)report->run.episodes);
    write_figure(doc, "Causal edges", (double)report->accepted_count);
    write_figure(doc, "Failures", (double)rankings->failure_count);
    if (rankings->harm.jobs > 0)
        write_figure(doc, "Jobs killed", rankings->harm.jobs);
    if (rankings->harm.node_hours > 0)
        write_figure(doc, "Node-hours lost", rankings->harm.node_hours);
    doc_html(doc, "</dl>\n<nav aria-label=\"Sections\">");
    for (size_t i = 0; i < FL_COUNT_OF(sections); i++)
        if (sections[i].link)
            doc_html(doc, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].link);
    doc_html(doc, "</nav>\n");
}

static void write_findings(document *doc, const report_model *report) {
    doc_heading(doc, 2, "findings", "Findings");
    doc_list(doc, DOC_NUMBERS, "findings");
    for (size_t i = 0; i < report->finding_count; i++) {
        doc_item(doc, "%s", "");
        doc_markup(doc, "<strong>", "**", "");
        finding_write_headline(doc, report, report->findings[i]);
        doc_markup(doc, "</strong> <span class=\"detail\">", "** ", " ");
        finding_write_detail(doc, report, report->findings[i]);
        doc_html(doc, "</span>");
    }
    findings_write_caveats(doc, report);
}

void report_write_page(document *doc, const report_model *report) {
    doc_begin(doc, "Root-cause report", "src/report/assets/");
    doc_paragraph(doc, "muted", "%s", "");
    findings_write_scope(doc, report);
    write_figures(doc, report);
    write_findings(doc, report);
    for (size_t i = 0; i < FL_COUNT_OF(sections); i++) {
        doc_heading(doc, 2, sections[i].id, "%s", sections[i].title);
        sections[i].write(doc, report);
    }
    doc_end(doc);
}
