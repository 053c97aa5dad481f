/* Writes one document as HTML, Markdown or plain text. A zeroed document with its format set is ready.
 *
 * Formats are trusted and their arguments never are: each %s and %.*s is escaped for the medium. The other
 * conversions are %d, %zu, %%, %.Nf and %.Ng. In a format, *stars* mark emphasis, and `%s` a name.
 * Starting a block ends the one before it, so nothing needs closing:
 *
 *     doc_heading(doc, 2, "causes", "Causes of `%s`", type);
 *     doc_table(doc, "Cause|>Lag");
 *     doc_row(doc);
 *     doc_cell(doc, "`%s`", cause);
 *     doc_cell(doc, "%s", fl_duration_label(lag).text);
 */
#ifndef FL_SRC_REPORT_DOCUMENT_H
#define FL_SRC_REPORT_DOCUMENT_H

#include "core/buffer.h"
#include "store/events.h"

#define DOC_PRINTF(place) __attribute__((format(printf, place, (place) + 1)))

typedef enum {
    DOC_HTML,
    DOC_MARKDOWN,
    DOC_PLAIN, /* safe for a terminal */
} doc_format;

typedef enum {
    DOC_NO_BLOCK,
    DOC_PARAGRAPH,
    DOC_BULLETS,
    DOC_NUMBERS,
    DOC_TABLE,
} doc_block;

typedef struct {
    doc_format format;
    fl_buffer out; /* the caller checks, saves and frees it */
    doc_block block;
    size_t items, cells;               /* in the open list or table, and in the open row */
    uint64_t right_aligned, unwrapped; /* a bit for each column */
    size_t table_start;                /* in `out` */
} document;

/* Starts and ends a whole page, with its title. `assets` is a folder of more styles and scripts, or NULL. */
void doc_begin(document *doc, const char *title, const char *assets);
void doc_end(document *doc);

/* `id` and `style` are trusted, and may be NULL. The styles are classes of page.css, such as "muted", "note"
 * and "warning" for paragraphs, and "findings" and "steps" for lists. */
void doc_heading(document *doc, int level, const char *id, const char *format, ...) DOC_PRINTF(4);
void doc_paragraph(document *doc, const char *style, const char *format, ...) DOC_PRINTF(3);
void doc_list(document *doc, doc_block kind, const char *style);
void doc_item(document *doc, const char *format, ...) DOC_PRINTF(2);

/* `columns` are the trusted headers, parted by '|'. One that starts with '>' is aligned right, and one
 * that starts with '=' does not wrap. */
void doc_table(document *doc, const char *columns);
void doc_row(document *doc);
void doc_cell(document *doc, const char *format, ...) DOC_PRINTF(2);

/* These continue the open paragraph, item or cell. */
void doc_text(document *doc, const char *format, ...) DOC_PRINTF(2);
void doc_line_break(document *doc);
/* A log line on a line of its own, under its file and number. A very long one is cut, and marked so. */
void doc_quote(document *doc, const fl_quote *quote);
/* A shell command on a line of its own. */
void doc_command(document *doc, const char *command);
/* A small bar for a share between 0 and 1. Only HTML shows it. */
void doc_bar(document *doc, double share);

/* Markup that only HTML gets; stars and backticks mean nothing here. It leaves the open block open. */
void doc_html(document *doc, const char *format, ...) DOC_PRINTF(2);
/* Appends, as it is, the form that suits the document. */
void doc_markup(document *doc, const char *html, const char *markdown, const char *plain);
void doc_end_block(document *doc);

/* Breaks the long lines of a finished plain document, but for quotes and commands. */
void doc_wrap(document *doc);

#endif
