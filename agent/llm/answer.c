#include "agent/llm/answer.h"

#include "core/text.h"

enum {
    MOST_OPENING_BRACES = 32
};

static bool has_type(const json_t *value, const char *type) {
    if (strcmp(type, "object") == 0)
        return json_is_object(value);
    if (strcmp(type, "array") == 0)
        return json_is_array(value);
    return strcmp(type, "boolean") == 0 ? json_is_boolean(value) : json_is_string(value);
}

static bool is_among(const json_t *value, const json_t *choices) {
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (json_equal(value, json_array_get(choices, i)))
            return true;
    return false;
}

/* The recursion is as deep as the schema, which is ours. */
static fl_status check(const json_t *value, const json_t *schema, const char *name, fl_error *error) {
    const char *type = fl_member_text(schema, "type");
    const json_t *choices = json_object_get(schema, "enum"), *required = json_object_get(schema, "required");
    if (!value)
        return FL_FAIL(error, FL_ERR_INPUT, "\"%s\" is missing", name);
    if (!has_type(value, type))
        return FL_FAIL(error, FL_ERR_INPUT, "\"%s\" must be of type %s", name, type);
    if (choices && !is_among(value, choices))
        return FL_FAIL(error, FL_ERR_INPUT, "\"%s\" is none of the allowed words", name);
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *key = json_string_value(json_array_get(required, i));
        FL_TRY(check(json_object_get(value, key), json_object_get(json_object_get(schema, "properties"), key),
                     key, error));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        FL_TRY(check(json_array_get(value, i), json_object_get(schema, "items"), name, error));
    return FL_OK;
}

fl_status fl_parse_answer(const char *content, const json_t *schema, json_t **answer, fl_error *error) {
    static const char end_of_reasoning[] = "</think>";
    const char *reasoned =
        content[strspn(content, " \r\n")] == '{' ? NULL : strstr(content, end_of_reasoning);
    if (reasoned)
        content = reasoned + strlen(end_of_reasoning);
    if (fl_text_trim(fl_text_of(content)).length == 0)
        return FL_FAIL(error, FL_ERR_INPUT, "the reply is empty");
    const char *brace = strchr(content, '{');
    for (size_t tries = 0; brace && tries < MOST_OPENING_BRACES; tries++, brace = strchr(brace + 1, '{')) {
        *answer = json_loads(brace, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, NULL);
        if (!*answer)
            continue;
        const fl_status status = check(*answer, schema, "the answer", error);
        if (status != FL_OK) {
            json_decref(*answer);
            *answer = NULL;
        }
        return status;
    }
    return FL_FAIL(error, FL_ERR_INPUT, "the reply holds no complete JSON object");
}
