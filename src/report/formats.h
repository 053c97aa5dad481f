/* A report in each of its forms. */
#ifndef FL_SRC_REPORT_FORMATS_H
#define FL_SRC_REPORT_FORMATS_H

#include "src/report/document.h"
#include "src/report/report.h"

typedef enum {
    REPORT_HTML,
    REPORT_MARKDOWN,
    REPORT_JSON,
    REPORT_DOT,
} report_format;

/* Indexed by report_format and ended by NULL. */
extern const char *const report_format_names[];

fl_status report_format_of(const char *path, report_format *format, fl_error *error);

typedef struct {
    const char *database, *path;
    report_format format;
    const char *setbacks; /* what went wrong on the way here, for the caveats; NULL or "" for nothing */
    bool summary;         /* also print the findings' headlines */
} report_request;

fl_status report_save(const report_request *request, fl_error *error);

/* HTML or Markdown, as the document says. */
void report_write_page(document *doc, const report_model *report);
/* NULL when memory runs out. */
json_t *report_to_json(const report_model *report);
json_t *report_coverage_json(const report_model *report);

#endif
