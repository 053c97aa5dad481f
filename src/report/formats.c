#include "src/report/formats.h"

#include "core/json.h"
#include "src/output.h"
#include "src/report/findings.h"
#include "src/report/graph.h"

const char *const report_format_names[] = {"html", "markdown", "json", "dot", NULL};

fl_status report_format_of(const char *path, report_format *format, fl_error *error) {
    static const struct {
        const char *extension;
        report_format format;
    } known[] = {{".html", REPORT_HTML},   {".htm", REPORT_HTML},
                 {".md", REPORT_MARKDOWN}, {".markdown", REPORT_MARKDOWN},
                 {".json", REPORT_JSON},   {".dot", REPORT_DOT},
                 {".gv", REPORT_DOT}};
    for (size_t i = 0; i < FL_COUNT_OF(known); i++)
        if (fl_text_is_nocase(fl_text_of(strrchr(path, '.')), known[i].extension)) {
            *format = known[i].format;
            return FL_OK;
        }
    return FL_FAIL(error, FL_ERR_USAGE,
                   "cannot tell the report's format from '%s'; end the name in .html, .md, .json or .dot",
                   path);
}

static void write_summary(document *doc, const report_model *report) {
    doc_list(doc, DOC_NUMBERS, NULL);
    for (size_t i = 0; i < report->finding_count; i++) {
        doc_item(doc, "%s", "");
        finding_write_headline(doc, report, report->findings[i]);
    }
    findings_write_caveats(doc, report);
    doc_end_block(doc);
}

/* The findings are the graph's caption. */
static fl_status write_dot(fl_buffer *out, report_model *report, fl_error *error) {
    graph_view view;
    FL_TRY(graph_view_make(report, report->accepted_count, &report->arena, &view, error));
    document caption = {.format = DOC_PLAIN};
    write_summary(&caption, report);
    graph_write_dot(out, &view, fl_buffer_view(&caption.out));
    out->failed |= caption.out.failed;
    fl_buffer_free(&caption.out);
    return FL_OK;
}

static fl_status save(report_model *report, const report_request *request, fl_error *error) {
    const report_format format = request->format;
    document doc = {.format = format == REPORT_HTML ? DOC_HTML : DOC_MARKDOWN};
    fl_status status = FL_OK;
    if (format == REPORT_JSON)
        fl_json_write(&doc.out, report_to_json(report));
    else if (format == REPORT_DOT)
        status = write_dot(&doc.out, report, error);
    else
        report_write_page(&doc, report);
    if (status == FL_OK)
        status = output_save_from(request->database, request->path, &doc.out, error);
    fl_buffer_free(&doc.out);
    return status;
}

static fl_status print_summary(const report_model *report, const char *path, fl_error *error) {
    document doc = {.format = DOC_PLAIN};
    doc_paragraph(&doc, NULL, "%s", "");
    findings_write_scope(&doc, report);
    write_summary(&doc, report);
    doc_wrap(&doc);
    doc_paragraph(&doc, NULL, "The report is in %s", path);
    doc_end_block(&doc);
    const fl_status status = output_print(&doc.out, error);
    fl_buffer_free(&doc.out);
    return status;
}

fl_status report_save(const report_request *request, fl_error *error) {
    report_model report;
    fl_status status = report_load(request->database, &report, error);
    report.setbacks = request->setbacks;
    if (status == FL_OK)
        status = save(&report, request, error);
    if (status == FL_OK && request->summary)
        status = print_summary(&report, request->path, error);
    report_free(&report);
    return status;
}
