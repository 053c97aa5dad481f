#include "parsers/line.h"

#include "core/line_scan.h"
#include "core/memory.h"
#include "parsers/formats/job_output.h"
#include "parsers/names/paths.h"
#include "parsers/scan.h"
#include "parsers/schedulers/formats.h"

enum {
    SURVEY_BYTES = 16384,
    ESCAPE = 0x1B,
    NO_BREAK_SPACE_END = 0xA0
};

const fl_format *const fl_line_formats[] = {&fl_blue_gene_format,
                                            &fl_thunderbird_format,
                                            &fl_lanl_format,
                                            &fl_opensm_format,
                                            &fl_pbs_format,
                                            &fl_jobcomp_format,
                                            &fl_lsf_accounts_format,
                                            &fl_lsf_format,
                                            &fl_grid_engine_accounts_format,
                                            &fl_grid_engine_format,
                                            &fl_sel_format,
                                            &fl_slurm_format,
                                            &fl_monotonic_journal_format,
                                            &fl_dmesg_format,
                                            &fl_console_format,
                                            &fl_syslog_format,
                                            &fl_stamped_format,
                                            NULL};

void fl_line_begin(fl_reading *reading, fl_record *record) {
    /* Field by field: a copy of the whole becomes a string instruction, which is slow to start. */
    const fl_text none = {0};
    record->kind = FL_RECORD_EVENT;
    record->time = record->end = FL_NO_TIME;
    record->resolution = record->repeats = 0;
    record->host = record->node = record->body = record->message = record->type = none;
    record->subsystem = record->component = none;
    record->job = (fl_job_note){.start = FL_NO_TIME, .end = FL_NO_TIME};
    record->problem = NULL;
    record->stand_in = false;
    reading->stamp.kind = FL_STAMP_NONE;
    reading->stamp.minute_end = NULL;
    reading->body.length = reading->host.length = reading->label.length = 0;
}

static bool is_path_byte(char byte) {
    return fl_is_host_byte(byte) || byte == '/' || byte == '+' || byte == '~';
}

/* What follows a word that starts the line, if the two make a prefix. */
static bool take_prefix_mark(fl_text word, fl_text *rest, fl_text *host) {
    if (word.length == 0) /* Ray's "(Worker pid=4009) " */
        return fl_peek(*rest, 0) == '(' && fl_take_through(rest, " pid=") && fl_take_through(rest, ") ");
    if (fl_is_all(word, fl_is_host_byte) && fl_take(rest, ": ")) { /* pdsh and clush */
        *host = word;
        return true;
    }
    if (fl_take_byte(rest, ':')) { /* grep's file name */
        const fl_text named = fl_host_in_path(word);
        *host = named.length > 0 ? named : *host;
        return true;
    }
    return fl_is_all(word, fl_is_letter) && fl_take(rest, " - "); /* a logger's "INFO - " */
}

bool fl_take_prefix(fl_text *line, fl_text *host) {
    fl_text rest = *line;
    const bool indented = fl_take_blanks(&rest);
    const fl_text word = fl_take_while(&rest, is_path_byte);
    const bool found = fl_is_all(word, fl_is_digit) /* srun's rank, or grep's line number */
                           ? fl_take(&rest, ": ") || (!indented && fl_take_byte(&rest, ':'))
                           : !indented && take_prefix_mark(word, &rest, host);
    if (found)
        *line = rest;
    return found;
}

fl_fit fl_line_match(const fl_format *format, fl_reading *reading, fl_text line, fl_record *record) {
    fl_text host = {0};
    const char *problem = NULL;
    for (int peeled = 0;; peeled++) {
        fl_line_begin(reading, record);
        const fl_fit fit = format->parse(reading, line, record);
        if (fit != FL_FIT_NONE) {
            if (record->host.length == 0)
                record->host = host;
            return fit;
        }
        problem = problem ? problem : record->problem;
        if (format->structured || peeled == FL_MOST_PREFIXES || !fl_take_prefix(&line, &host))
            break;
    }
    fl_line_begin(reading, record);
    record->problem = problem;
    return FL_FIT_NONE;
}

bool fl_is_frame(fl_text line) {
    fl_take_blanks(&line);
    return line.length == 0 || (line.data[0] == '`' && fl_text_starts_with(line, "```")) ||
           (line.data[0] == '-' && fl_text_starts_with(line, "--") && fl_text_ends_with(line, "--")) ||
           (line.data[0] == '=' && fl_text_starts_with(line, "==> ") && fl_text_ends_with(line, " <=="));
}

fl_text fl_after_nuls(fl_text line) {
    while (fl_take_byte(&line, '\0'))
        continue;
    const char *last = line.length > 0 ? memrchr(line.data, '\0', line.length) : NULL;
    const bool has_run = last && memmem(line.data, line.length, "\0\0", 2);
    return has_run ? fl_text_skip(line, (size_t)(last + 1 - line.data)) : line;
}

static bool is_plain(char byte) {
    return ((unsigned char)byte >= ' ' || byte == '\t') && byte != FL_NO_BREAK_SPACE[0];
}

static bool is_escape_parameter(char byte) {
    return byte >= ' ' && byte <= '?';
}

static bool has_markup(fl_text text) {
    return text.length > 0 &&
           (memchr(text.data, ESCAPE, text.length) || memchr(text.data, NO_BREAK_SPACE_END, text.length));
}

void fl_append_without_markup(fl_buffer *buffer, fl_text text) {
    while (text.length > 0) {
        fl_buffer_text(buffer, fl_take_while(&text, is_plain));
        if (fl_take(&text, FL_NO_BREAK_SPACE)) {
            fl_buffer_char(buffer, ' ');
            continue;
        }
        if (fl_peek(text, 0) == FL_NO_BREAK_SPACE[0]) {
            fl_buffer_char(buffer, text.data[0]);
        } else if (fl_peek(text, 0) == '\n') {
            fl_buffer_char(buffer, ' ');
        } else if (fl_take_byte(&text, ESCAPE)) {
            fl_take_byte(&text, '[');
            fl_take_while(&text, is_escape_parameter);
        }
        text = fl_text_skip(text, text.length > 0);
    }
}

fl_text fl_plain_spaces(fl_buffer *buffer) {
    size_t kept = 0;
    for (fl_text rest = fl_buffer_view(buffer); rest.length > 0; kept++) {
        const bool is_space = fl_take(&rest, FL_NO_BREAK_SPACE);
        buffer->data[kept] = is_space ? ' ' : rest.data[0];
        rest = fl_text_skip(rest, !is_space);
    }
    buffer->length = kept;
    return fl_buffer_view(buffer);
}

static fl_text without_markup(fl_reading *reading, fl_text line) {
    if (fl_is_all(line, is_plain) || line.length == 0)
        return line;
    reading->cleaned.length = 0;
    fl_append_without_markup(&reading->cleaned, line);
    return fl_buffer_view(&reading->cleaned);
}

static void read_stray(fl_reading *reading, fl_text line, fl_record *record) {
    const fl_format *format = reading->source->format;
    record->kind = format->stray;
    if (fl_is_frame(line))
        record->kind = FL_RECORD_FRAME;
    else if (record->problem ||
             (format->stray == FL_RECORD_CONTINUATION && fl_is_digit(fl_peek(line, line.data[0] == '['))))
        record->kind = FL_RECORD_UNPARSED;
    else if (fl_is_blank(line.data[0]) && !format->structured && format->stray != FL_RECORD_EVENT)
        record->kind = FL_RECORD_CONTINUATION;
    if (record->kind == FL_RECORD_UNPARSED && !record->problem)
        record->problem = "it does not start like the file's other lines";
    record->body = record->message = fl_text_trim(line);
}

fl_text fl_line_clean(fl_reading *reading, fl_text line) {
    if (reading->may_hold_nul)
        line = fl_after_nuls(line);
    const fl_format *format = reading->source->format;
    if (format == &fl_job_output_format)
        line = fl_last_redraw(line);
    const bool marked_up = reading->may_hold_markup && has_markup(line) &&
                           (!format->structured || memchr(line.data, ESCAPE, line.length));
    return format->terminal || marked_up ? without_markup(reading, line) : line;
}

void fl_line_read(fl_reading *reading, fl_text line, fl_record *record) {
    reading->line = line;
    if (reading->source->follow == FL_FOLLOW_NOTHING)
        fl_clock_forget(&reading->clock);
    line = fl_line_clean(reading, line);
    if (line.length == 0) {
        fl_line_begin(reading, record);
        record->kind = FL_RECORD_FRAME;
        return;
    }
    if (fl_line_match(reading->source->format, reading, line, record) == FL_FIT_NONE)
        read_stray(reading, line, record);
    fl_line_finish(reading, record);
}

static bool take_count(fl_text *text, uint32_t *count) {
    int64_t value;
    if (!fl_take_number(text, 1, 9, &value) || value == 0)
        return false;
    *count = (uint32_t)value;
    return true;
}

/* rsyslog's "tag: message repeated 6 times: [ text]" stands for six events "tag: text". */
static void unwrap_repeat(fl_reading *reading, fl_text rest, fl_record *record) {
    uint32_t count;
    if (!take_count(&rest, &count) || !fl_take(&rest, " times: ["))
        return;
    rest.length -= fl_last_byte(rest) == ']';
    rest = fl_text_trim(rest);
    const fl_text tag = fl_text_before(record->body, record->message);
    reading->label.length = 0;
    fl_buffer_text(&reading->label, tag);
    fl_buffer_text(&reading->label, rest);
    if (reading->label.failed)
        return;
    record->body = fl_buffer_view(&reading->label);
    record->message = fl_text_skip(record->body, tag.length);
    record->repeats = count - 1;
}

static void read_repeats(fl_reading *reading, fl_record *record) {
    fl_text rest = record->message;
    const char first = fl_peek(rest, 0);
    uint32_t count;
    if (first == 'm' && fl_take(&rest, "message repeated ")) {
        unwrap_repeat(reading, rest, record);
        return;
    }
    const bool by_syslogd = first == 'l' && fl_take(&rest, "last message repeated ");
    const bool by_lustre =
        first == 'L' &&
        (fl_text_ends_with(rest, " similar messages") || fl_text_ends_with(rest, " similar message")) &&
        fl_take_through(&rest, "Skipped ");
    if ((by_syslogd || by_lustre) && take_count(&rest, &count)) {
        record->kind = FL_RECORD_REPEAT;
        record->repeats = count;
    }
}

void fl_line_finish(fl_reading *reading, fl_record *record) {
    const bool timed = record->kind == FL_RECORD_EVENT ||
                       (record->kind != FL_RECORD_UNPARSED && reading->stamp.kind != FL_STAMP_NONE);
    if (timed)
        record->problem = fl_line_set_time(reading, record);
    if (record->kind == FL_RECORD_EVENT && record->type.length == 0 && !record->problem)
        read_repeats(reading, record);
    if (record->problem) {
        *record = (fl_record){FL_RECORD_UNPARSED,
                              FL_NO_TIME,
                              FL_NO_TIME,
                              .body = record->body,
                              .message = record->message,
                              .problem = record->problem};
        return;
    }
    if (timed && record->host.length == 0) {
        record->host = reading->source->host;
        record->stand_in = reading->source->stand_in;
        reading->evidence.host |= record->kind == FL_RECORD_EVENT;
    }
    record->stand_in |= fl_text_is(record->host, "unknown"); /* as tables say for want of a place */
    const char first = fl_peek(record->message, 0);
    if (record->kind == FL_RECORD_EVENT && (first == 'o' || first == 'O' || first == 'M' || first == 'T'))
        fl_note_oom_job(reading, record);
    if (record->job.start == FL_TIME_OF_LINE)
        record->job.start = record->time;
    if (record->job.end == FL_TIME_OF_LINE)
        record->job.end = record->time;
}

void fl_reading_survey(fl_reading *reading, fl_text chunk) {
    reading->may_hold_nul = reading->may_hold_markup = false;
    /* In pieces, so that only the first search waits for memory. */
    for (size_t at = 0; at < chunk.length; at += SURVEY_BYTES) {
        const fl_text piece = {chunk.data + at, FL_MIN(chunk.length - at, SURVEY_BYTES)};
        reading->may_hold_nul |= memchr(piece.data, '\0', piece.length) != NULL;
        reading->may_hold_markup |= has_markup(piece);
    }
}

void fl_reading_follow(fl_reading *reading, fl_text chunk) {
    if (reading->source->format->joiner)
        fl_joining_follow(reading, chunk);
    while (chunk.length > 0 && reading->source->follow != FL_FOLLOW_NOTHING) {
        fl_record record;
        chunk = fl_skip_lines_opening_with(chunk, (fl_text){reading->opening.text, reading->opening.length});
        if (chunk.length > 0)
            fl_line_read(reading, fl_take_line(&chunk), &record);
    }
}

fl_status fl_reading_check(const fl_reading *reading, fl_error *error) {
    const bool failed = reading->out_of_memory || reading->cleaned.failed || reading->body.failed ||
                        reading->host.failed || reading->label.failed || reading->cell.failed ||
                        reading->joining.text.failed || reading->joining.beyond.failed;
    return failed ? FL_NO_MEMORY(error) : FL_OK;
}

void fl_reading_free(fl_reading *reading) {
    fl_buffer_free(&reading->cleaned);
    fl_buffer_free(&reading->cell);
    fl_buffer_free(&reading->joining.text);
    fl_buffer_free(&reading->joining.beyond);
    fl_buffer_free(&reading->body);
    fl_buffer_free(&reading->host);
    fl_buffer_free(&reading->label);
    fl_matcher_free(reading->matcher);
    reading->matcher = NULL;
}
