#include "src/commands.h"
#include "src/console.h"
#include "src/options.h"
#include "src/rows.h"
#include "src/unmatched.h"

enum {
    DEFAULT_LIMIT = 30
};

static const cli_option unmatched_options[] = {
    {"limit", CLI_INTEGER, "N", .help = "how many templates to show (default: 30)", .least = 1,
     .most = UNMATCHED_MOST_TEMPLATES},
    {0},
};

static fl_status print_templates(const cli_args *args, const fl_template_tally *tally, fl_error *error) {
    static const char *const names[] = {"count", "template", "example", "type"};
    enum {
        TABLE_COLUMNS = 2 /* what fits on a screen */
    };
    const rows_format format = option_rows_format(args);
    rows table = {format, names, format == ROWS_TABLE ? TABLE_COLUMNS : FL_COUNT_OF(names)};
    const size_t shown = FL_MIN(tally->count, (size_t)cli_integer(args, "limit", DEFAULT_LIMIT));
    fl_status status = FL_OK;
    for (size_t i = 0; i < shown && status == FL_OK; i++) {
        const fl_template_count *item = &tally->items[i];
        const fl_label type = fl_template_name(fl_text_of(item->text));
        const fl_cell cells[] = {fl_integer_cell((int64_t)item->count), fl_name_cell(item->text),
                                 fl_name_cell(item->example), fl_name_cell(type.text)};
        status = rows_add(&table, cells, error);
    }
    FL_TRY(rows_finish(&table, status, error));
    if (tally->count == 0)
        console_note("No stored event lacks a rule.");
    else if (shown < tally->count)
        console_note("These are %zu of %s templates; --limit shows more.", shown,
                     fl_count_label(tally->count).text);
    if (tally->forgotten)
        console_warn("there are too many templates to count exactly: %s lines of rare ones are left out",
                     fl_count_label(tally->forgotten).text);
    return FL_OK;
}

static fl_status run_unmatched(const cli_args *args, fl_error *error) {
    fl_period period;
    fl_store *store;
    fl_template_tally tally;
    FL_TRY(option_period(args, &period, error));
    FL_TRY(fl_store_open(option_database(args), FL_STORE_READ, &store, error));
    fl_status status = fl_store_close(store, rank_unmatched(store, period, &tally, error), error);
    if (status == FL_OK)
        status = print_templates(args, &tally, error);
    fl_template_tally_free(&tally);
    return status;
}

const cli_command taxonomy_unmatched_command = {
    .name = "unmatched",
    .summary = "Rank the templates of the stored lines that no rule matches.",
    .details =
        "The most frequent come first, with <*> for their variable parts. CSV and JSON add an example, and\n"
        "the name that the template has as a mined type.\n"
        "\n"
        "  faultline taxonomy unmatched --db site.db --limit 10",
    .options = {database_options, period_options, unmatched_options, rows_options},
    .run = run_unmatched,
};
