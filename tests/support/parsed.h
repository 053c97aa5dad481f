/* Parses text held in memory, and writes its records down in a form that tests can compare. */
#ifndef FL_TESTS_SUPPORT_PARSED_H
#define FL_TESTS_SUPPORT_PARSED_H

#include "core/buffer.h"
#include "parsers/parser.h"

typedef struct {
    const char *path;     /* "log" when NULL */
    const char *modified; /* ISO 8601; unknown when NULL */
    fl_parse_options options;
    size_t chunk_lines;  /* 0 for a single chunk */
    fl_formats *formats; /* made from `options` beforehand, since a zone is slow to load; or NULL */
} parse_setup;

typedef struct {
    char format[64];
    fl_buffer assumptions;
    /* A row for each record but frames: "time|host|body", then any of "|node=", "|type=", "|end=",
     * "|repeats=" and "|job=". A continuation is "+body", a repeat "*count", and an unparsed line "?problem".
     */
    fl_buffer records;
    fl_buffer lines; /* all lines, joined again */
} parsed;

fl_status parse_text(const parse_setup *setup, fl_text text, parsed *result, fl_error *error);
void parsed_free(parsed *result);

/* The parser's two promises: the lines join up to the text again, and chunk borders change no record. Gives
 * the one that is broken, or NULL, as it does for a text that is refused. */
const char *broken_promise(parse_setup setup, fl_text text);

#endif
