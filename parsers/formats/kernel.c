/* The kernel's ring buffer as dmesg and /dev/kmsg print it, and serial consoles as ConMan records them. */
#include "parsers/format.h"
#include "parsers/scan.h"

/* "<5>" from dmesg -r, or "kern  :warn  : " from dmesg -x. */
static bool take_priority(fl_text *line) {
    fl_text rest = *line;
    if (fl_take_byte(&rest, '<')) {
        if (fl_take_while(&rest, fl_is_digit).length == 0 || !fl_take_byte(&rest, '>'))
            return false;
    } else {
        for (int field = 0; field < 2; field++) {
            const size_t name_length = fl_take_while(&rest, fl_is_alnum).length;
            fl_take_blanks(&rest);
            if (name_length < 3 || name_length > 8 || !fl_take_byte(&rest, ':'))
                return false;
        }
        fl_take_blanks(&rest);
    }
    *line = rest;
    return true;
}

/* "6,3964,206764307,-;" */
static bool take_kmsg_header(fl_text *line, fl_stamp *stamp) {
    fl_text rest = *line;
    int64_t number = 0;
    for (int field = 0; field < 3; field++)
        if (!fl_take_number(&rest, 1, 17, &number) || !fl_take_byte(&rest, ','))
            return false;
    const char flag = fl_peek(rest, 0);
    if ((flag != '-' && flag != 'c' && flag != '+') || !fl_take_through(&rest, ";"))
        return false;
    *stamp = (fl_stamp){.kind = FL_STAMP_UPTIME, .value = number, .resolution = 1};
    *line = rest;
    return true;
}

/* "[Fri Mar  7 09:05:01 2025]" from -T; "[Mar17 09:05]" and "[  +0.000100]" from -e. */
static bool take_bracketed_time(fl_text *line, fl_stamp *stamp) {
    fl_text rest = *line;
    if (!fl_take_byte(&rest, '['))
        return false;
    fl_take_blanks(&rest);
    const bool read = fl_take_byte(&rest, '+') ? fl_take_seconds(&rest, FL_STAMP_DELTA, stamp)
                                               : fl_take_stamp(&rest, stamp) &&
                                                     (stamp->has_weekday || stamp->resolution == FL_MINUTE);
    if (!read || !(fl_take(&rest, " <") ? fl_take_through(&rest, ">]") : fl_take_byte(&rest, ']')))
        return false;
    *line = rest;
    return true;
}

/* --time-format iso is told from syslog by its comma. */
static bool take_iso_time(fl_text *line, fl_stamp *stamp) {
    return fl_peek(*line, sizeof "2025-03-07T09:05:01" - 1) == ',' &&
           fl_peek(*line, sizeof "2025-03-07" - 1) == 'T' && fl_take_stamp(line, stamp) && stamp->has_offset;
}

static fl_fit parse_dmesg(fl_reading *reading, fl_text line, fl_record *record) {
    fl_stamp *stamp = &reading->stamp;
    take_priority(&line);
    if (!fl_take_uptime(&line, stamp) && !take_kmsg_header(&line, stamp) &&
        !take_bracketed_time(&line, stamp) && !take_iso_time(&line, stamp))
        return FL_FIT_NONE;
    record->body = record->message = fl_text_trim(line);
    /* A journal with the same stamps must be able to win. */
    return stamp->kind == FL_STAMP_UPTIME ? FL_FIT_FAIR : FL_FIT_GOOD;
}

/* "<ConMan> Console [n1] log opened at 2025-03-07 09:05:01 EST." */
static fl_fit parse_conman_notice(fl_reading *reading, fl_text line, fl_record *record) {
    record->body = record->message = line;
    fl_stamp mark;
    if (reading->stamp.kind == FL_STAMP_NONE && fl_take_through(&line, " at ") && fl_take_stamp(&line, &mark))
        reading->stamp = mark;
    if (fl_text_contains(record->body, "] log "))
        record->kind = FL_RECORD_FRAME;
    return FL_FIT_GOOD;
}

static fl_fit parse_console(fl_reading *reading, fl_text line, fl_record *record) {
    fl_text rest = line;
    const bool dated = fl_is_digit(fl_peek(line, 0)) && fl_take_stamp(&rest, &reading->stamp) &&
                       (fl_take_blanks(&rest) || rest.length == 0);
    if (dated)
        line = rest;
    else
        reading->stamp.kind = FL_STAMP_NONE;
    if (fl_text_starts_with(line, "<ConMan> "))
        return parse_conman_notice(reading, line, record);
    fl_stamp uptime;
    rest = line;
    take_priority(&rest);
    const bool from_kernel = fl_take_uptime(&rest, &uptime);
    if (from_kernel && !dated)
        reading->stamp = uptime;
    record->body = record->message = fl_text_trim(from_kernel ? rest : line);
    if (record->body.length == 0)
        record->kind = FL_RECORD_FRAME;
    if (dated)
        return from_kernel ? FL_FIT_GOOD : FL_FIT_POOR;
    return from_kernel ? FL_FIT_POOR : FL_FIT_NONE;
}

bool fl_is_console(fl_text file_name, fl_text sample) {
    return fl_text_starts_with(sample, "<ConMan> ") || fl_text_contains(sample, "\n<ConMan> ") ||
           fl_text_starts_with(file_name, "console.") || fl_text_ends_with(file_name, "console.log") ||
           fl_text_ends_with(file_name, ".console");
}

const fl_format fl_dmesg_format = {
    "dmesg", parse_dmesg, FL_FOLLOW_LINES, FL_RECORD_UNPARSED, .host_in_path = true, .terminal = true};
const fl_format fl_console_format = {"console",       parse_console,        FL_FOLLOW_LINES,
                                     FL_RECORD_EVENT, .host_in_path = true, .terminal = true};
