#include "agent/llm/http.h"

#include "core/memory.h"
#include "core/version.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <time.h>

enum {
    CONNECT_TIMEOUT_MS = 10000
};

static bool copy_part(CURLU *url, CURLUPart part, fl_buffer *out) {
    char *text = NULL;
    const bool present = curl_url_get(url, part, &text, 0) == CURLUE_OK;
    fl_buffer_clear(out);
    if (present)
        fl_buffer_string(out, text);
    curl_free(text);
    return present && !out->failed;
}

static void complete_path(fl_buffer *path) {
    while (path->length && path->data[path->length - 1] == '/')
        path->length--;
    if (path->length == 0)
        fl_buffer_string(path, "/v1");
    if (!fl_text_ends_with(fl_buffer_view(path), "/chat/completions"))
        fl_buffer_string(path, "/chat/completions");
}

static bool is_loopback(const char *host) {
    struct in_addr address;
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
           (inet_pton(AF_INET, host, &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

static bool parse_url(fl_endpoint *endpoint, const char *base, CURLU *url, fl_buffer *part) {
    if (curl_url_set(url, CURLUPART_URL, base, 0) != CURLUE_OK || !copy_part(url, CURLUPART_SCHEME, part))
        return false;
    endpoint->encrypted = fl_text_is(fl_buffer_view(part), "https");
    if (!endpoint->encrypted && !fl_text_is(fl_buffer_view(part), "http"))
        return false;
    endpoint->loopback = copy_part(url, CURLUPART_HOST, part) && is_loopback(fl_buffer_cstring(part));
    copy_part(url, CURLUPART_PATH, part);
    complete_path(part);
    if (curl_url_set(url, CURLUPART_PATH, fl_buffer_cstring(part), 0) != CURLUE_OK ||
        !copy_part(url, CURLUPART_URL, &endpoint->url))
        return false;
    const CURLUPart secrets[] = {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY, CURLUPART_FRAGMENT};
    for (size_t i = 0; i < FL_COUNT_OF(secrets); i++)
        curl_url_set(url, secrets[i], NULL, 0);
    return copy_part(url, CURLUPART_URL, &endpoint->public_url);
}

fl_status fl_endpoint_open(fl_endpoint *endpoint, const char *base, fl_text key, fl_error *error) {
    *endpoint = (fl_endpoint){.started = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK};
    if (!endpoint->started)
        return FL_FAIL(error, FL_ERR_IO, "libcurl could not start");
    for (size_t i = 0; i < key.length; i++)
        if (key.data[i] < ' ' || key.data[i] > '~' || key.data[i] == '"' || key.data[i] == '\\')
            return FL_FAIL(error, FL_ERR_USAGE,
                           "the key holds a line break, a quote or a non-ASCII character");
    if (key.length)
        fl_buffer_printf(&endpoint->authorization, "Authorization: Bearer %.*s", FL_TEXT_ARGS(key));
    CURLU *url = curl_url();
    if (!url)
        return FL_NO_MEMORY(error);
    fl_buffer part = {0};
    const bool valid = parse_url(endpoint, base, url, &part);
    curl_url_cleanup(url);
    fl_buffer_free(&part);
    /* The address is not quoted back, since it may hold a password. */
    if (!valid)
        return FL_FAIL(error, FL_ERR_USAGE, "--llm-url needs an address such as http://localhost:8080/v1");
    (void)fl_buffer_cstring(&endpoint->url);
    (void)fl_buffer_cstring(&endpoint->public_url);
    (void)fl_buffer_cstring(&endpoint->authorization);
    return fl_buffer_check(&endpoint->authorization, error);
}

void fl_endpoint_close(fl_endpoint *endpoint) {
    fl_buffer_free(&endpoint->url);
    fl_buffer_free(&endpoint->public_url);
    fl_buffer_free(&endpoint->authorization);
    if (endpoint->started)
        curl_global_cleanup();
}

static size_t take_body(char *data, size_t size, size_t count, void *context) {
    fl_http_response *response = context;
    if (response->body.length + size * count > FL_HTTP_MOST_REPLY_BYTES) {
        response->outcome = FL_HTTP_TOO_LARGE;
        return 0;
    }
    fl_buffer_append(&response->body, data, size * count);
    return response->body.failed ? 0 : size * count;
}

/* Seconds, perhaps with a fraction, or an HTTP date. Negative when it is neither. */
static double parse_wait(fl_text text) {
    char value[64], *end = NULL;
    snprintf(value, sizeof value, "%.*s", FL_TEXT_ARGS(fl_text_trim(text)));
    const double number = strtod(value, &end);
    if (end != value && !*end)
        return number >= 0 ? number : -1;
    const time_t date = curl_getdate(value, NULL);
    return date < 0 ? -1 : FL_MAX(0, difftime(date, time(NULL)));
}

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl fixes the signature
static size_t take_header(char *data, size_t size, size_t count, void *context) {
    fl_http_response *response = context;
    fl_text value = {data, size * count};
    const fl_text name = fl_text_cut(&value, ':');
    if (fl_text_is_nocase(name, "retry-after-ms"))
        response->retry_after_s = parse_wait(value) / 1000;
    else if (fl_text_is_nocase(name, "retry-after") && response->retry_after_s < 0)
        response->retry_after_s = parse_wait(value);
    return size * count;
}

static int poll_stop(void *context, __attribute__((unused)) curl_off_t to_receive,
                     __attribute__((unused)) curl_off_t received, __attribute__((unused)) curl_off_t to_send,
                     __attribute__((unused)) curl_off_t sent) {
    bool (*const *should_stop)(void) = context;
    return *should_stop && (*should_stop)();
}

static struct curl_slist *request_headers(const fl_endpoint *endpoint) {
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (headers && curl_slist_append(headers, "Expect:") &&
        (!endpoint->authorization.length || curl_slist_append(headers, endpoint->authorization.data)))
        return headers;
    curl_slist_free_all(headers);
    return NULL;
}

static void describe_failure(CURL *curl, CURLcode code, double timeout_s, fl_http_response *response) {
    long sent = 0;
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &sent);
    if (response->outcome == FL_HTTP_TOO_LARGE) {
        snprintf(response->problem, sizeof response->problem, "the reply is larger than the limit of %d KiB",
                 FL_HTTP_MOST_REPLY_BYTES / 1024);
        return;
    }
    response->outcome = sent ? FL_HTTP_BROKEN : FL_HTTP_UNREACHABLE;
    if (sent && code == CURLE_OPERATION_TIMEDOUT)
        snprintf(response->problem, sizeof response->problem, "timed out after %g s (see --llm-timeout)",
                 timeout_s);
    else
        snprintf(response->problem, sizeof response->problem, "%s", curl_easy_strerror(code));
}

fl_status fl_http_post(const fl_endpoint *endpoint, const char *json, double timeout_s,
                       bool (*should_stop)(void), fl_http_response *response, fl_error *error) {
    *response = (fl_http_response){.retry_after_s = -1};
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = request_headers(endpoint);
    CURLcode code = CURLE_OUT_OF_MEMORY;
    /* A proxy from the environment would carry a local conversation off the machine. */
    if (curl && headers && curl_easy_setopt(curl, CURLOPT_URL, endpoint->url.data) == CURLE_OK &&
        (!endpoint->loopback || curl_easy_setopt(curl, CURLOPT_NOPROXY, "*") == CURLE_OK)) {
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(curl, CURLOPT_USERAGENT, "faultline/" FL_VERSION);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json);
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
        curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(timeout_s * 1000));
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, response);
        curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
        curl_easy_setopt(curl, CURLOPT_HEADERDATA, response);
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, poll_stop);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &should_stop);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
        code = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response->status);
        if (code != CURLE_OK)
            describe_failure(curl, code, timeout_s, response);
    }
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return FL_FAIL(error, FL_ERR_STOPPED, "interrupted");
    return code == CURLE_OUT_OF_MEMORY ? FL_NO_MEMORY(error) : fl_buffer_check(&response->body, error);
}
