#include "agent/llm/conversation.h"

#include "agent/llm/answer.h"
#include "core/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    MOST_TOOL_ROUNDS = 4,
    MOST_CALLS_IN_A_ROUND = 6,
    /* Tool results stop here, because Ollama drops the start of a long prompt without saying so. */
    MOST_TOOL_BYTES = 8000,
    /* Requests for the answer under its schema: the first, and one repair. */
    MOST_ANSWER_ATTEMPTS = 2,
    MOST_PROBLEM_BYTES = 400,
};

typedef struct {
    const fl_llm_session *session;
    const fl_question *question;
    json_t *task; /* "schema" and "tools" */
    json_t *messages;
    size_t tool_bytes;
    fl_llm_usage usage;
} conversation;

json_t *fl_outgoing_text(const fl_llm_session *session, fl_text text, size_t most_bytes) {
    fl_buffer masked = {0}, valid = {0};
    /* Masking comes first, since half of a name would not be recognised. */
    if (session->redactor) {
        fl_redact(session->redactor, (fl_text){text.data, FL_MIN(text.length, 8 * most_bytes)}, &masked);
        text = fl_buffer_view(&masked);
    }
    fl_buffer_utf8(&valid, text);
    if (valid.length > most_bytes) {
        valid.length = most_bytes;
        while (valid.length && ((unsigned char)valid.data[valid.length] & 0xC0) == 0x80)
            valid.length--;
        fl_buffer_string(&valid, "...");
    }
    const char *string = fl_buffer_cstring(&valid);
    json_t *result = masked.failed || valid.failed ? NULL : json_string(string);
    fl_buffer_free(&masked);
    fl_buffer_free(&valid);
    return result;
}

static fl_status add_message(conversation *talk, json_t *message, fl_error *error) {
    return json_array_append_new(talk->messages, message) == 0 ? FL_OK : FL_NO_MEMORY(error);
}

static fl_status say(conversation *talk, const char *role, const char *content, fl_error *error) {
    return add_message(talk, json_pack("{ss ss}", "role", role, "content", content), error);
}

static const char *prompt_file(const char *task, const char *extension) {
    char path[128];
    snprintf(path, sizeof path, "agent/prompts/%s.%s", task, extension);
    const fl_embedded_file *file = fl_embedded_next(path, NULL);
    return file ? file->content.data : NULL;
}

/* The facts go as one JSON document, so that nothing inside a log line can pose as the end of the data. */
static fl_status open_conversation(conversation *talk, fl_error *error) {
    talk->task = json_loads(prompt_file(talk->question->task, "json"), 0, NULL);
    talk->messages = json_array();
    if (!talk->task)
        return FL_NO_MEMORY(error);
    FL_TRY(say(talk, "system", prompt_file(talk->question->task, "txt"), error));
    char *facts = json_dumps(talk->question->facts, JSON_REAL_PRECISION(3));
    const fl_status status = say(talk, "user", facts, error);
    free(facts);
    return status;
}

static void close_conversation(conversation *talk) {
    json_decref(talk->task);
    json_decref(talk->messages);
}

static fl_llm_request next_request(const conversation *talk, bool offer_tools) {
    return (fl_llm_request){talk->messages, offer_tools ? json_object_get(talk->task, "tools") : NULL,
                            json_object_get(talk->task, "schema")};
}

/* The call in a form that every server takes back: with an id, and arguments that are valid JSON. */
static json_t *tidy_call(const json_t *call, size_t serial) {
    const json_t *function = json_object_get(call, "function");
    json_t *given = json_object_get(function, "arguments");
    json_t *arguments =
        json_is_string(given) ? json_loads(json_string_value(given), 0, NULL) : json_incref(given);
    char *text = json_is_object(arguments) ? json_dumps(arguments, JSON_COMPACT) : NULL;
    char fallback_id[32];
    snprintf(fallback_id, sizeof fallback_id, "call%05zu", serial);
    const char *id = json_string_value(json_object_get(call, "id"));
    json_t *tidy =
        json_pack("{ss ss s{ss ss}}", "id", id && *id ? id : fallback_id, "type", "function", "function",
                  "name", fl_member_text(function, "name"), "arguments", text ? text : "{}");
    free(text);
    json_decref(arguments);
    return tidy;
}

static fl_status answer_call(conversation *talk, const json_t *call, fl_error *error) {
    const json_t *function = json_object_get(call, "function");
    json_t *arguments = json_loads(fl_member_text(function, "arguments"), 0, NULL);
    json_t *result =
        talk->tool_bytes < MOST_TOOL_BYTES
            ? talk->question->run_tool(talk->question->context, fl_member_text(function, "name"), arguments)
            : json_pack("{ss}", "error", "there is no room for more results; give your answer");
    char *text = json_dumps(result, JSON_REAL_PRECISION(3));
    talk->tool_bytes += fl_text_of(text).length;
    json_t *message =
        json_pack("{ss ss ss}", "role", "tool", "tool_call_id", fl_member_text(call, "id"), "content", text);
    free(text);
    json_decref(result);
    json_decref(arguments);
    return add_message(talk, message, error);
}

static fl_status run_tools(conversation *talk, const json_t *message, fl_error *error) {
    const json_t *asked = json_object_get(message, "tool_calls");
    const size_t count = FL_MIN(json_array_size(asked), MOST_CALLS_IN_A_ROUND);
    json_t *calls = json_array();
    for (size_t i = 0; i < count; i++)
        fl_json_append(&calls, tidy_call(json_array_get(asked, i), json_array_size(talk->messages) + i));
    FL_TRY(add_message(talk,
                       json_pack("{ss ss so}", "role", "assistant", "content",
                                 fl_member_text(message, "content"), "tool_calls", calls),
                       error));
    for (size_t i = 0; i < count; i++)
        FL_TRY(answer_call(talk, json_array_get(calls, i), error));
    return FL_OK;
}

/* FL_ERR_INPUT says why the reply holds no answer. */
static fl_status take_answer(conversation *talk, const fl_llm_reply *reply, json_t **answer,
                             fl_error *error) {
    const char *content = fl_member_text(reply->message, "content");
    FL_TRY(say(talk, "assistant", *content ? content : "(no content)", error));
    if (reply->cut_off)
        return FL_FAIL(error, FL_ERR_INPUT,
                       "the reply was cut off at the token limit (see --llm-max-tokens)");
    if (*fl_member_text(reply->message, "refusal"))
        return FL_FAIL(error, FL_ERR_INPUT, "the model refused to answer");
    json_t *value = NULL;
    FL_TRY(fl_parse_answer(content, json_object_get(talk->task, "schema"), &value, error));
    const fl_status status = talk->question->accept(talk->question->context, value, answer, error);
    json_decref(value);
    return status;
}

/* The problem may quote a log line, so it is redacted like one. */
static fl_status ask_again(conversation *talk, const char *problem, fl_error *error) {
    json_t *reason = fl_outgoing_text(talk->session, fl_text_of(problem), MOST_PROBLEM_BYTES);
    json_t *message = json_pack("{ss ss++}", "role", "user", "content",
                                "That is not a usable answer: ", json_string_value(reason),
                                ". Reply with one short JSON object, as described, and nothing else.");
    json_decref(reason);
    return add_message(talk, message, error);
}

static fl_status talk_until_answered(conversation *talk, json_t **answer, fl_error *error) {
    fl_llm *llm = talk->session->llm;
    size_t rounds_left = talk->question->run_tool ? MOST_TOOL_ROUNDS : 0, attempts = 0;
    for (;;) {
        const fl_llm_request request = next_request(talk, rounds_left > 0);
        fl_llm_reply reply = {0};
        FL_TRY(fl_llm_chat(llm, &request, &reply, &talk->usage, error));
        const bool calls_tools = rounds_left && json_array_size(json_object_get(reply.message, "tool_calls"));
        const fl_status status =
            calls_tools ? run_tools(talk, reply.message, error) : take_answer(talk, &reply, answer, error);
        json_decref(reply.message);
        if (calls_tools) {
            FL_TRY(status);
            if (--rounds_left == 0)
                FL_TRY(say(talk, "user", "No more tool calls. Give your answer now, as JSON.", error));
            continue;
        }
        if (status != FL_ERR_INPUT)
            return status;
        attempts += rounds_left == 0 || !fl_llm_takes_tools(llm);
        if (attempts == MOST_ANSWER_ATTEMPTS)
            return FL_ERR_REMOTE;
        rounds_left = 0;
        FL_TRY(ask_again(talk, error->message, error));
    }
}

typedef struct {
    char text[33];
} cache_key;

static fl_status make_cache_key(const conversation *talk, cache_key *key, fl_error *error) {
    const fl_llm *llm = talk->session->llm;
    json_t *inputs = json_pack("[ssOOb]", fl_llm_endpoint(llm)->public_url.data, fl_llm_model(llm),
                               talk->messages, talk->task, talk->session->redactor != NULL);
    char *text = json_dumps(inputs, JSON_COMPACT);
    json_decref(inputs);
    if (!text)
        return FL_NO_MEMORY(error);
    const XXH128_hash_t digest = XXH3_128bits_withSeed(text, strlen(text), talk->question->background);
    free(text);
    snprintf(key->text, sizeof key->text, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
    return FL_OK;
}

static fl_status recall(fl_store *store, const cache_key *key, fl_answer *answer, fl_error *error) {
    fl_buffer text = {0};
    fl_status status;
#pragma omp critical(fl_transcripts)
    status = fl_store_find_answer(store, key->text, &text, &answer->transcript, error);
    answer->value = status == FL_OK ? json_loads(fl_buffer_cstring(&text), 0, NULL) : NULL;
    answer->cached = answer->value != NULL;
    fl_buffer_free(&text);
    return status;
}

/* Takes the status of the conversation, and gives that of the whole. */
static fl_status record(const conversation *talk, const cache_key *key, fl_status outcome, fl_answer *answer,
                        fl_error *error) {
    char *messages = json_dumps(talk->messages, JSON_COMPACT),
         *value = json_dumps(answer->value, JSON_COMPACT);
    const fl_transcript transcript = {
        .subject = talk->question->subject,
        .server = fl_llm_endpoint(talk->session->llm)->public_url.data,
        .model = fl_llm_model(talk->session->llm),
        .cache_key = key->text,
        .messages = messages,
        .answer = value,
        .error = outcome == FL_OK ? NULL : error->message,
        .usage = talk->usage,
    };
    fl_status status;
    if (!messages || (answer->value && !value)) {
        status = FL_NO_MEMORY(error);
    } else {
#pragma omp critical(fl_transcripts)
        status = fl_store_add_transcript(talk->session->store, &transcript, &answer->transcript, error);
    }
    free(messages);
    free(value);
    return status == FL_OK ? outcome : status;
}

static fl_status converse(conversation *talk, fl_answer *answer, fl_error *error) {
    cache_key key;
    FL_TRY(open_conversation(talk, error));
    FL_TRY(make_cache_key(talk, &key, error));
    if (!talk->session->refresh)
        FL_TRY(recall(talk->session->store, &key, answer, error));
    if (answer->cached)
        return FL_OK;
    const fl_status outcome = talk_until_answered(talk, &answer->value, error);
    return talk->usage.requests ? record(talk, &key, outcome, answer, error) : outcome;
}

fl_status fl_converse(const fl_llm_session *session, const fl_question *question, fl_answer *answer,
                      fl_error *error) {
    conversation talk = {.session = session, .question = question};
    *answer = (fl_answer){0};
    const fl_status status = converse(&talk, answer, error);
    close_conversation(&talk);
    if (status != FL_OK) {
        json_decref(answer->value);
        answer->value = NULL;
    }
    return status;
}

fl_status fl_conversation_preview(const fl_llm_session *session, const fl_question *question, fl_buffer *out,
                                  fl_error *error) {
    conversation talk = {.session = session, .question = question};
    fl_status status = open_conversation(&talk, error);
    if (status == FL_OK) {
        const fl_llm_request request = next_request(&talk, question->run_tool != NULL);
        json_t *body = fl_llm_body(session->llm, &request);
        char *text = json_dumps(body, JSON_ENSURE_ASCII);
        if (text)
            fl_buffer_printf(out, "%s\n", text);
        status = text ? fl_buffer_check(out, error) : FL_NO_MEMORY(error);
        free(text);
        json_decref(body);
    }
    close_conversation(&talk);
    return status;
}
