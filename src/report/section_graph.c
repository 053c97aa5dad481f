/* The causal graph, with its controls and its tables of edges. */
#include "src/report/graph.h"
#include "src/report/sections.h"
#include "src/report/wording.h"

/* Boxes and arrows stay readable up to here. Past it they show an excerpt, and a ring shows the whole. */
enum {
    FLOW_MOST_EDGES = 50,
    FLOW_MOST_TYPES = 48,
    EXCERPT_MOST_TYPES = 32
};

static void write_controls(document *doc, const report_model *report) {
    size_t tiers[FL_METHOD_COUNT + 1] = {0};
    for (size_t i = 0; i < FL_MIN(report->accepted_count, (size_t)REPORT_MOST_EDGES); i++)
        tiers[report->edges[i].stats->tier]++;
    doc_html(doc, "<div class=\"controls\" role=\"search\" hidden>"
                  "<input type=\"search\" id=\"search\" placeholder=\"Search types and subsystems\" "
                  "aria-label=\"Search types and subsystems\">");
    for (int tier = 1; tier <= FL_METHOD_COUNT; tier++)
        if (tiers[tier] > 0)
            doc_html(
                doc,
                "<label><input type=\"checkbox\" name=\"tier\" value=\"%d\" checked> Tier %d (%zu)</label>",
                tier, tier, tiers[tier]);
    doc_html(doc, "<button type=\"button\" id=\"reset\">Show all</button><output id=\"shown\"></output>"
                  "<button type=\"button\" id=\"zoom-out\" aria-label=\"Zoom out\">−</button>"
                  "<button type=\"button\" id=\"zoom-in\" aria-label=\"Zoom in\">+</button></div>\n");
}

static void write_legend(document *doc, const graph_view *view) {
    static const char *const lines[][2] = {{"tier-1", "tier 1: all three methods"},
                                           {"tier-2", "tier 2: two"},
                                           {"doubted", "doubted by the assessor"}};
    static const char *const boxes[][2] = {
        {"critical", "critical"}, {"error", "error"}, {"warning", "warning"}, {"info", "routine"}};
    doc_html(doc, "<p class=\"legend\">");
    for (size_t i = 0; i < FL_COUNT_OF(lines); i++)
        doc_html(doc,
                 "<span><svg width=\"28\" height=\"14\" class=\"%s\"><path class=\"line\" d=\"M0 "
                 "7H28\"/></svg>%s</span>",
                 lines[i][0], lines[i][1]);
    for (size_t i = 0; view->grouped && i < FL_COUNT_OF(boxes); i++)
        doc_html(doc,
                 "<span><svg width=\"24\" height=\"14\" class=\"severity-%s\">"
                 "<rect x=\"1\" y=\"1\" width=\"22\" height=\"12\" rx=\"%d\"/></svg>%s</span>",
                 boxes[i][0], i + 1 == FL_COUNT_OF(boxes) ? 6 : 2, boxes[i][1]);
    doc_html(doc, "</p>\n");
}

static fl_status draw_graphs(document *doc, const report_model *report, fl_arena *arena, fl_error *error) {
    graph_view main_edges, all_edges;
    size_t count = FLOW_MOST_EDGES;
    do
        FL_TRY(graph_view_make(report, count--, arena, &main_edges, error));
    while (count > 0 &&
           main_edges.type_count >
               (main_edges.edge_count < report->accepted_count ? EXCERPT_MOST_TYPES : FLOW_MOST_TYPES));
    FL_TRY(graph_view_make(report, REPORT_MOST_EDGES, arena, &all_edges, error));
    const bool partial = main_edges.edge_count < all_edges.edge_count;
    if (partial)
        doc_heading(doc, 3, NULL, "The %zu edges that matter most", main_edges.edge_count);
    doc_end_block(doc);
    if (doc->format != DOC_HTML) {
        graph_write_mermaid(&doc->out, &main_edges);
        doc_paragraph(doc, NULL, "Thick lines are tier 1, and dotted ones are doubted by the assessor.");
        return FL_OK;
    }
    write_legend(doc, &all_edges);
    const fl_status flow = graph_draw_flow(doc, &main_edges, arena, error);
    if (flow != FL_OK)
        doc_paragraph(doc, "note", "This drawing is left out: %s.", error->message);
    if (flow == FL_OK && !partial)
        return FL_OK;
    doc_heading(doc, 3, NULL, "%s %s among %s",
                all_edges.edge_count < report->accepted_count ? "The first" : "All",
                plural_label((double)all_edges.edge_count, "edge").text,
                plural_label((double)all_edges.type_count, "type").text);
    doc_html(doc, "<p class=\"muted on-screen\">Point at a name to pick out its edges, and choose it to keep "
                  "them.</p>");
    return graph_draw_ring(doc, &all_edges, arena, error);
}

static void write_edge_row(document *doc, const report_model *report, const report_edge *edge) {
    const fl_edge *stats = edge->stats;
    const fl_event_type *cause = report_type(report, stats->cause),
                        *effect = report_type(report, stats->effect);
    doc_row(doc);
    doc_cell(doc, "%zu", edge->rank);
    doc_html(doc,
             "<data value=\"%zu\" data-tier=\"%d\" data-cause=\"%zu\" data-effect=\"%zu\" "
             "data-words=\"%s %s %s %s\"></data>",
             edge->rank, stats->tier, (size_t)stats->cause, (size_t)stats->effect,
             subsystem_title(cause->subsystem), fl_subsystem_names[cause->subsystem],
             subsystem_title(effect->subsystem), fl_subsystem_names[effect->subsystem]);
    doc_cell(doc, "%s", "");
    write_edge_link(doc, edge);
    doc_cell(doc, "%s", fl_scope_names[stats->scope]);
    doc_cell(doc, "%s", fl_duration_label(stats->lag_s).text);
    doc_cell(doc, "%s", fl_count_label(stats->support).text);
    doc_cell(doc, "%s", percent_label(stats->probability).text);
    if (stats->asserted)
        doc_cell(doc, "asserted");
    else
        doc_cell(doc, "%d", stats->tier);
    doc_cell(doc, "%s", percent_label(stats->confidence).text);
    write_verdict_cell(doc, edge->assessment);
}

static void write_rejected(document *doc, const report_model *report) {
    const size_t total = report->edge_count - report->accepted_count;
    const size_t shown = FL_MIN(total, (size_t)REPORT_MOST_REJECTED);
    if (total == 0)
        return;
    doc_end_block(doc);
    doc_html(doc, "<details><summary>");
    doc_heading(doc, 3, NULL, "%s rejected", plural_label((double)total, "candidate").text);
    doc_html(doc, "</summary>");
    doc_paragraph(doc, "muted",
                  "Some method found each of these, but they are not findings. "
                  "`faultline why CAUSE EFFECT` gives the evidence for any pair.");
    doc_table(doc, "Pair|>Tier|>Support|Why it was rejected");
    for (const report_edge *edge = report->edges + report->accepted_count;
         edge < report->edges + report->accepted_count + shown; edge++) {
        doc_row(doc);
        doc_cell(doc, "%s", "");
        write_edge_name(doc, edge);
        doc_cell(doc, "%d", edge->stats->tier);
        doc_cell(doc, "%s", fl_count_label(edge->stats->support).text);
        doc_cell(doc, "%s", edge->stats->reason);
    }
    write_rows_left(doc, shown, total, "edges");
    doc_end_block(doc);
    doc_html(doc, "</details>\n");
}

void section_graph(document *doc, const report_model *report) {
    if (report->accepted_count == 0) {
        doc_paragraph(doc, NULL, "No edge was accepted, so there is no graph to draw.");
        write_rejected(doc, report);
        return;
    }
    doc_paragraph(doc, "muted",
                  "An arrow runs from cause to effect, and is labelled with the typical lag. "
                  "A line without a head has no known direction.");
    doc_html(doc, "<span class=\"on-screen\"> Choose an arrow for its evidence, or a type for its causes and "
                  "effects.</span>");
    doc_end_block(doc);
    doc_html(doc, "<div id=\"explorer\">");
    write_controls(doc, report);
    fl_arena arena = {0};
    fl_error error;
    doc->out.failed |= draw_graphs(doc, report, &arena, &error) != FL_OK; /* only for lack of memory */
    fl_arena_free(&arena);

    const size_t shown = FL_MIN(report->accepted_count, (size_t)REPORT_MOST_EDGES);
    doc_heading(doc, 3, "edges", "Accepted edges");
    doc_paragraph(doc, "muted",
                  "Sure, frequent and harmful edges come first. Support counts the times that the "
                  "effect followed, and Follows is the share of the cause's episodes after which it did. "
                  "Assessments are the built-in assessor's unless marked.");
    doc_table(doc, ">No.|Cause → effect|Scope|>Lag|>Support|>Follows|>Tier|>Confidence|=Assessment");
    for (size_t i = 0; i < shown; i++)
        write_edge_row(doc, report, &report->edges[i]);
    write_rows_left(doc, shown, report->accepted_count, "edges");
    doc_end_block(doc);
    doc_html(doc, "</div>\n");
    write_rejected(doc, report);
}
