/* What a job wrote to its standard output and error. Few lines have a time or a host, and those that do keep
 * them in the message. */
#include "core/memory.h"
#include "parsers/line.h"
#include "parsers/scan.h"

/* "nid00134", "n1207" and "x1c4s7b0n0.hsn.example.org", but not a tag such as "python3" or "mlx5_0". */
static bool is_node_name(fl_text name) {
    const fl_text label = fl_text_cut(&name, '.');
    size_t digits = 0;
    for (size_t i = 0; i < label.length; i++)
        digits += fl_is_digit(label.data[i]);
    return digits >= 2 && fl_is_letter(label.data[0]) && fl_is_digit(fl_last_byte(label)) &&
           !fl_text_contains(label, "_") && !fl_text_starts_with(label, "slurmstepd-");
}

static fl_text without_prefixes(fl_text line, fl_text *host) {
    for (;;) {
        fl_text rest = line, named = {0};
        if (!fl_take_prefix(&rest, &named) || rest.data[-1] != ' ' ||
            (named.length > 0 && !is_node_name(named)) ||
            fl_text_ends_with(fl_text_before(line, rest), " - "))
            return line;
        *host = named.length > 0 ? named : *host;
        line = rest;
    }
}

static fl_text find_host(fl_text line) {
    fl_text rest = line;
    if (fl_take(&rest, "slurmstepd-"))
        return fl_take_while(&rest, fl_is_host_byte);
    if ((fl_text_contains(line, "*** ") && fl_take_through(&rest, " ON ")) || fl_take(&rest, "[proxy:")) {
        if (line.data[0] == '[')
            fl_take_through(&rest, "@");
        return fl_take_while(&rest, fl_is_host_byte);
    }
    if (fl_text_starts_with(line, "MPICH ") && fl_take_through(&rest, "] - ")) {
        const fl_text header = fl_text_before(line, rest);
        const char *bracket = memrchr(header.data, '[', header.length);
        rest = fl_text_skip(line, bracket ? (size_t)(bracket + 1 - line.data) : line.length);
        return fl_take_while(&rest, fl_is_host_byte);
    }
    /* "[node001:21445]" from Open MPI and UCX, "node001:986:1338 [6] NCCL" */
    const bool bracketed = fl_take_byte(&rest, '[');
    const fl_text host = fl_take_while(&rest, fl_is_host_byte);
    const bool has_pid = fl_take_byte(&rest, ':') && fl_take_while(&rest, fl_is_digit).length > 0;
    return has_pid && fl_is_letter(fl_peek(host, 0)) && (bracketed || fl_text_contains(rest, "] NCCL "))
               ? host
               : (fl_text){0};
}

/* Only the runtimes' own stamps count: other dates in a job's output may be its data. */
static void find_stamp(fl_text line, fl_stamp *stamp) {
    fl_text rest = line;
    if (fl_take(&rest, "libfabric:") && fl_take_through(&rest, ":") &&
        fl_take_seconds(&rest, FL_STAMP_EPOCH, stamp))
        return;
    rest = line;
    if (fl_text_starts_with(line, "MPICH "))
        while (fl_take_through(&rest, "] ["))
            if (fl_take_stamp(&rest, stamp))
                return;
    rest = line;
    if (!(fl_text_contains(line, "*** ") && fl_take_through(&rest, " AT ")))
        fl_take_byte(&rest, '[');
    if (!fl_take_stamp(&rest, stamp) || stamp->civil.year == 0 || stamp->open_order ||
        !fl_civil_is_valid(&stamp->civil))
        stamp->kind = FL_STAMP_NONE;
}

static fl_fit parse_job_output(fl_reading *reading, fl_text line, fl_record *record) {
    line = fl_text_trim(without_prefixes(line, &record->host));
    if (line.length == 0)
        return FL_FIT_NONE;
    if (record->host.length == 0)
        record->host = find_host(line);
    find_stamp(line, &reading->stamp);
    record->body = record->message = line;
    return FL_FIT_POOR;
}

static bool is_job_number_byte(char byte) {
    return fl_is_digit(byte) || byte == '_';
}

/* "slurm-123.out", "slurm-123_4.err", "run.sh.o123" */
static bool is_named_as_output(fl_text name) {
    fl_text rest = name;
    if (fl_take(&rest, "slurm-") && fl_take_while(&rest, is_job_number_byte).length > 0)
        return fl_text_starts_with(rest, ".out") || fl_text_starts_with(rest, ".err");
    while (fl_take_through(&name, "."))
        if ((fl_take_byte(&name, 'o') || fl_take_byte(&name, 'e')) && fl_is_all(name, fl_is_digit))
            return true;
    return false;
}

bool fl_is_job_output(fl_text file_name, fl_text sample) {
    static const char *const openings[] = {
        "slurmstepd: ", "slurmstepd-", "srun: ",  "MPICH ERROR [", "=>> PBS: ",
        "libfabric:",   "[rank",       "[proxy:", "mpirun noticed"};
    if (is_named_as_output(file_name))
        return true;
    while (sample.length > 0) {
        fl_text host = {0};
        const fl_text line = without_prefixes(fl_take_line(&sample), &host);
        for (size_t i = 0; i < FL_COUNT_OF(openings); i++)
            if (fl_text_starts_with(line, openings[i]))
                return true;
        if ((fl_text_contains(line, "] NCCL ") || fl_text_contains(line, "] *** ")) &&
            find_host(line).length > 0)
            return true;
    }
    return false;
}

const fl_format fl_job_output_format = {"job-output",    parse_job_output,   FL_FOLLOW_LINES,
                                        FL_RECORD_EVENT, .structured = true, .terminal = true};
