#include "src/assess/draft.h"

#include "core/json.h"
#include "src/unmatched.h"
#include "taxonomy/check.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MOST_EXAMPLE_BYTES = 500
};

/* A single-quoted YAML scalar of printable ASCII, which no content can break out of. */
static void write_scalar(fl_buffer *out, const char *text) {
    fl_buffer_char(out, '\'');
    for (; *text; text++) {
        if (*text == '\'')
            fl_buffer_char(out, '\'');
        fl_buffer_char(out, *text == '\t' || isprint((unsigned char)*text) ? *text : (char)'?');
    }
    fl_buffer_char(out, '\'');
}

/* A `serial` other than 0 is added to the name. */
static void write_rule(const rule_draft *draft, const json_t *rule, const char *margin, size_t serial,
                       fl_buffer *out) {
    fl_buffer_printf(out, "%s- name: %s", margin, fl_member_text(rule, "name"));
    if (serial)
        fl_buffer_printf(out, "_%zu", serial);
    fl_buffer_printf(out, "\n%s  subsystem: %s\n%s  severity: %s\n%s  description: ", margin,
                     fl_member_text(rule, "subsystem"), margin, fl_member_text(rule, "severity"), margin);
    write_scalar(out, fl_member_text(rule, "description"));
    fl_buffer_printf(out, "\n%s  patterns: [", margin);
    write_scalar(out, fl_member_text(rule, "pattern"));
    fl_buffer_printf(out, "]\n%s  examples: [", margin);
    write_scalar(out, draft->source->example);
    fl_buffer_string(out, "]\n");
}

/* Loads the draft as a site's rule file, and checks it as `taxonomy check` would. */
static fl_status check_as_file(const rule_draft *draft, const json_t *rule, fl_error *error) {
    fl_buffer text = {0};
    fl_taxonomy *taxonomy = NULL;
    fl_rule_report report = {0};
    fl_buffer_string(&text, "rules:\n");
    write_rule(draft, rule, "  ", 0, &text);
    fl_status status = fl_buffer_check(&text, error);
    if (status == FL_OK)
        status = fl_taxonomy_load(&(fl_rule_file){"draft", fl_buffer_view(&text)}, 1, &taxonomy, error);
    if (status == FL_OK)
        status = fl_taxonomy_check(taxonomy, NULL, &report, error);
    for (size_t i = 0; status == FL_OK && i < report.count; i++)
        if (report.findings[i].is_error)
            status = FL_FAIL(error, FL_ERR_INPUT, "%s", report.findings[i].message);
    fl_rule_report_free(&report);
    fl_taxonomy_free(taxonomy);
    fl_buffer_free(&text);
    return status;
}

static fl_status accept_rule(void *context, json_t *reply, json_t **answer, fl_error *error) {
    const rule_draft *draft = context;
    const char *name = fl_member_text(reply, "name"), *pattern = fl_member_text(reply, "pattern");
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return FL_FAIL(error, FL_ERR_INPUT,
                       "\"name\" may hold only lower-case letters, digits and underscores");
    if (fl_catalog_find(draft->types, name) != FL_NONE)
        return FL_FAIL(error, FL_ERR_INPUT, "an event type is already named %s", name);
    for (const char *byte = pattern; *byte; byte++)
        if (!isprint((unsigned char)*byte) || strncmp(byte, "%{", 2) == 0)
            return FL_FAIL(error, FL_ERR_INPUT, "\"pattern\" must be printable ASCII, without %%{");
    FL_TRY(check_as_file(draft, reply, error));
    *answer = json_incref(reply);
    return FL_OK;
}

static json_t *facts_about(const rule_draft *draft) {
    return json_pack(
        "{so so}", "template",
        fl_outgoing_text(draft->session, fl_text_of(draft->source->text), FL_TEMPLATE_SIZE),
        "untrusted_example_line",
        fl_outgoing_text(draft->session, fl_text_of(draft->source->example), MOST_EXAMPLE_BYTES));
}

static fl_question question_about(rule_draft *draft, const json_t *facts) {
    return (fl_question){draft->source->text, "suggest", facts, .context = draft, .accept = accept_rule};
}

fl_status draft_ask(rule_draft *draft, fl_error *error) {
    json_t *facts = facts_about(draft);
    const fl_question question = question_about(draft, facts);
    const fl_status status =
        facts ? fl_converse(draft->session, &question, &draft->answer, error) : FL_NO_MEMORY(error);
    json_decref(facts);
    if (status == FL_ERR_REMOTE) {
        draft->failure = *error;
        return FL_OK;
    }
    FL_TRY(status);
    return fl_regex_compile(fl_member_text(draft->answer.value, "pattern"), true, &draft->regex, error);
}

fl_status draft_preview(rule_draft *draft, fl_buffer *out, fl_error *error) {
    json_t *facts = facts_about(draft);
    const fl_question question = question_about(draft, facts);
    const fl_status status =
        facts ? fl_conversation_preview(draft->session, &question, out, error) : FL_NO_MEMORY(error);
    json_decref(facts);
    return status;
}

void draft_free(rule_draft *draft) {
    json_decref(draft->answer.value);
    fl_regex_free(draft->regex);
}

typedef struct {
    rule_draft *drafts;
    size_t count;
    fl_matcher *matcher;
} trial;

static fl_status try_line(void *context, const fl_event *event, __attribute__((unused)) fl_error *error) {
    const trial *run = context;
    if (strcmp(event->kind, "event") != 0)
        return FL_OK;
    for (rule_draft *draft = run->drafts; draft < run->drafts + run->count; draft++) {
        if (!draft->regex || draft->too_slow)
            continue;
        const fl_regex_result result = fl_regex_match(draft->regex, event->body, run->matcher);
        draft->too_slow = result == FL_REGEX_GAVE_UP;
        if (result != FL_REGEX_MATCH)
            continue;
        fl_template mined;
        if (fl_template_of(event->body, &mined) && mined.hash == draft->source->hash)
            draft->own_lines++;
        else if (event_has_rule(event))
            draft->typed_lines++;
        else
            draft->other_unmatched_lines++;
    }
    return FL_OK;
}

fl_status drafts_try(fl_store *store, fl_period period, rule_draft *drafts, size_t count, fl_error *error) {
    trial run = {drafts, count, fl_matcher_new()};
    if (!run.matcher)
        return FL_NO_MEMORY(error);
    const fl_status status =
        fl_store_scan_events(store, &(fl_event_filter){.period = period}, try_line, &run, error);
    fl_matcher_free(run.matcher);
    return status;
}

const char *draft_objection(const rule_draft *draft) {
    if (draft->too_slow)
        return "its pattern needs too much work on some lines";
    if (draft->typed_lines)
        return "it would take lines from other rules";
    if (fl_catalog_find(draft->types, fl_member_text(draft->answer.value, "name")) != FL_NONE)
        return "an event type has that name already";
    return 2 * draft->own_lines < draft->source->count ? "it misses most lines of its template" : NULL;
}

static bool repeats_name(const rule_draft *drafts, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (json_equal(json_object_get(drafts[i].answer.value, "name"),
                       json_object_get(drafts[index].answer.value, "name")))
            return true;
    return false;
}

void drafts_write(const rule_draft *drafts, size_t count, fl_buffer *out) {
    bool any_passed = false;
    for (size_t i = 0; i < count; i++)
        any_passed |= drafts[i].answer.value && !draft_objection(&drafts[i]);
    fl_buffer_printf(
        out,
        "# Drafts by a language model, which nobody has reviewed. Check each meaning and severity,\n"
        "# and then pass this file to --rules.\nrules:%s\n",
        any_passed ? "" : " []");
    for (size_t i = 0; i < count; i++) {
        const rule_draft *draft = &drafts[i];
        if (!draft->answer.value)
            continue;
        const char *objection = draft_objection(draft);
        fl_buffer_printf(
            out,
            "\n  # Template: %s\n"
            "  # Matches %s of its %s lines, %s other unmatched lines and %s that have a type.\n",
            draft->source->text, fl_count_label(draft->own_lines).text,
            fl_count_label(draft->source->count).text, fl_count_label(draft->other_unmatched_lines).text,
            fl_count_label(draft->typed_lines).text);
        if (objection)
            fl_buffer_printf(out, "  # Left out: %s.\n", objection);
        write_rule(draft, draft->answer.value, objection ? "  # " : "  ", repeats_name(drafts, i) ? i + 1 : 0,
                   out);
    }
}
