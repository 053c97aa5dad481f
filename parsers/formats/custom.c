#include "parsers/formats/custom.h"

#include "core/yaml.h"
#include "parsers/line.h"
#include "parsers/scan.h"

#include <stdio.h>
#include <time.h>

enum {
    LONGEST_TIME = 128
};

typedef enum {
    GROUP_TIME,
    GROUP_HOST,
    GROUP_NODE,
    GROUP_PROGRAM,
    GROUP_PID,
    GROUP_TYPE,
    GROUP_MESSAGE,
    GROUP_COUNT
} group;

struct fl_custom_format {
    fl_format format; /* first, so that a pointer to it is one to the whole */
    fl_regex *pattern, *continuation;
    int groups[GROUP_COUNT];
    const char *time_layout;    /* for strptime, up to any %f; NULL to accept the common spellings */
    const char *after_fraction; /* NULL when there is no %f */
    fl_custom_format *next;
};

static const char *take_fraction(const char *digits, fl_stamp *stamp) {
    for (; fl_is_digit(*digits); digits++)
        if (stamp->resolution > 1) {
            stamp->resolution /= 10;
            stamp->civil.microsecond += (*digits - '0') * (int)stamp->resolution;
        }
    return digits;
}

static bool read_laid_out_stamp(const fl_custom_format *custom, fl_text time, fl_stamp *stamp) {
    enum {
        UNSET = -100000
    };
    char text[LONGEST_TIME];
    struct tm parts = {.tm_year = UNSET, .tm_gmtoff = UNSET};
    *stamp = (fl_stamp){.kind = FL_STAMP_CIVIL, .resolution = FL_SECOND};
    if (time.length >= sizeof text)
        return false;
    snprintf(text, sizeof text, "%.*s", FL_TEXT_ARGS(time));
    const char *rest = strptime(text, custom->time_layout, &parts);
    if (rest && custom->after_fraction)
        rest = strptime(take_fraction(rest, stamp), custom->after_fraction, &parts);
    if (!rest || *rest)
        return false;
    stamp->civil = (fl_civil){parts.tm_year == UNSET ? 0 : parts.tm_year + 1900,
                              parts.tm_mon + 1,
                              parts.tm_mday,
                              parts.tm_hour,
                              parts.tm_min,
                              parts.tm_sec,
                              stamp->civil.microsecond};
    stamp->has_offset = parts.tm_gmtoff != UNSET;
    stamp->value = stamp->has_offset ? parts.tm_gmtoff * FL_SECOND : 0;
    return true;
}

static fl_fit parse_custom(fl_reading *reading, fl_text line, fl_record *record) {
    const fl_custom_format *custom = (const fl_custom_format *)reading->source->format;
    if (!reading->matcher)
        reading->matcher = fl_matcher_new();
    if (!reading->matcher) {
        reading->out_of_memory = true;
        return FL_FIT_NONE;
    }
    const fl_regex_result result = fl_regex_match(custom->pattern, line, reading->matcher);
    if (result == FL_REGEX_GAVE_UP)
        record->problem = "the format's pattern takes too much work on it";
    if (result != FL_REGEX_MATCH) {
        record->kind = FL_RECORD_CONTINUATION;
        record->body = record->message = fl_text_trim(line);
        const bool continues = !record->problem && custom->continuation &&
                               fl_regex_match(custom->continuation, line, reading->matcher) == FL_REGEX_MATCH;
        return continues ? FL_FIT_POOR : FL_FIT_NONE;
    }
    fl_text parts[GROUP_COUNT];
    for (size_t i = 0; i < GROUP_COUNT; i++)
        parts[i] = fl_text_trim(fl_matcher_group(reading->matcher, custom->groups[i]));
    if (!(custom->time_layout ? read_laid_out_stamp(custom, parts[GROUP_TIME], &reading->stamp)
                              : fl_read_stamp(parts[GROUP_TIME], &reading->stamp))) {
        record->problem = "its time cannot be read; see the format's time_format";
        return FL_FIT_NONE;
    }
    record->host = parts[GROUP_HOST].length > 0 ? parts[GROUP_HOST] : parts[GROUP_NODE];
    record->node = parts[GROUP_NODE];
    record->type = parts[GROUP_TYPE];
    fl_join_tagged(reading, parts[GROUP_PROGRAM], parts[GROUP_PID], parts[GROUP_MESSAGE], record);
    return FL_FIT_GOOD;
}

static fl_status compile(const fl_yaml *definition, const char *key, fl_regex **regex, fl_error *error) {
    const char *pattern = NULL;
    FL_TRY(fl_yaml_string(definition, key, &pattern, error));
    const fl_status status = pattern ? fl_regex_compile(pattern, false, regex, error) : FL_OK;
    if (status != FL_OK)
        fl_error_prefix(error, "%s:%zu", definition->file, fl_yaml_get(definition, key)->line);
    return status;
}

static fl_status read_time_layout(fl_custom_format *custom, const fl_yaml *definition, fl_arena *arena,
                                  fl_error *error) {
    FL_TRY(fl_yaml_string(definition, "time_format", &custom->time_layout, error));
    const char *layout = custom->time_layout;
    if (layout && strstr(layout, "%s"))
        return FL_YAML_FAIL(definition, error, "leave out time_format for seconds since 1970");
    const char *fraction = layout ? strstr(layout, "%f") : NULL;
    if (!fraction)
        return FL_OK;
    custom->after_fraction = fraction + 2;
    custom->time_layout = fl_arena_copy(arena, layout, (size_t)(fraction - layout));
    return custom->time_layout ? FL_OK : FL_NO_MEMORY(error);
}

static fl_status check_examples(const fl_custom_format *custom, const fl_yaml *definition, fl_error *error) {
    const fl_yaml *example = NULL;
    FL_TRY(fl_yaml_items(definition, "examples", FL_YAML_SCALAR, &example, error));
    fl_reading reading = {.source = &(fl_layout){&custom->format}};
    fl_record record = {0};
    while (example &&
           fl_line_match(&custom->format, &reading, fl_text_of(example->text), &record) != FL_FIT_NONE)
        example = example->next;
    fl_reading_free(&reading);
    if (!example)
        return FL_OK;
    return FL_YAML_FAIL(example, error, "format '%s' cannot read this example: %s", custom->format.name,
                        record.problem ? record.problem : "the pattern does not match");
}

static fl_status add_format(fl_custom_formats *formats, const fl_yaml *definition, fl_error *error) {
    static const char *const keys[] = {"name", "pattern", "time_format", "continuation", "examples", NULL};
    static const char *const group_names[GROUP_COUNT] = {"time", "host", "node",   "program",
                                                         "pid",  "type", "message"};
    FL_TRY(fl_yaml_check_keys(definition, keys, error));
    FL_TRY(fl_yaml_require(definition, "name", error));
    FL_TRY(fl_yaml_require(definition, "pattern", error));
    fl_custom_format *custom = fl_arena_alloc(&formats->arena, 1, sizeof *custom);
    if (!custom)
        return FL_NO_MEMORY(error);
    *(formats->last ? &formats->last->next : &formats->first) = custom;
    formats->last = custom;
    custom->format =
        (fl_format){"", parse_custom, FL_FOLLOW_MINUTES, FL_RECORD_UNPARSED, .host_in_path = true};
    FL_TRY(fl_yaml_string(definition, "name", &custom->format.name, error));
    FL_TRY(compile(definition, "pattern", &custom->pattern, error));
    FL_TRY(compile(definition, "continuation", &custom->continuation, error));
    for (size_t i = 0; i < GROUP_COUNT; i++)
        custom->groups[i] = fl_regex_group(custom->pattern, group_names[i]);
    if (custom->groups[GROUP_TIME] < 0 || custom->groups[GROUP_MESSAGE] < 0)
        return FL_YAML_FAIL(fl_yaml_get(definition, "pattern"), error,
                            "the pattern needs the groups (?<time>...) and (?<message>...)");
    FL_TRY(read_time_layout(custom, definition, &formats->arena, error));
    return check_examples(custom, definition, error);
}

fl_status fl_custom_formats_load(fl_custom_formats *formats, const char *path, fl_error *error) {
    const fl_yaml *root, *definition = NULL;
    FL_TRY(fl_yaml_load(&formats->arena, path, &root, error));
    FL_TRY(fl_yaml_check_keys(root, (const char *const[]){"formats", NULL}, error));
    FL_TRY(fl_yaml_require(root, "formats", error));
    FL_TRY(fl_yaml_items(root, "formats", FL_YAML_MAP, &definition, error));
    for (; definition; definition = definition->next)
        FL_TRY(add_format(formats, definition, error));
    return FL_OK;
}

const fl_format *fl_custom_formats_next(const fl_custom_formats *formats, const fl_format *after) {
    const fl_custom_format *next = after ? ((const fl_custom_format *)after)->next : formats->first;
    return next ? &next->format : NULL;
}

void fl_custom_formats_free(fl_custom_formats *formats) {
    for (const fl_custom_format *custom = formats->first; custom; custom = custom->next) {
        fl_regex_free(custom->pattern);
        fl_regex_free(custom->continuation);
    }
    fl_arena_free(&formats->arena);
    *formats = (fl_custom_formats){0};
}
