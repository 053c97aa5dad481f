#include "core/yaml.h"

#include "core/files.h"
#include "core/vocabulary.h"

#include <math.h>
#include <stdlib.h>
#include <yaml.h>

enum {
    DEEPEST_NESTING = 32
};

static const char *const kind_names[] = {"a single value", "a list", "a map of keys and values"};

typedef struct {
    yaml_parser_t parser;
    fl_arena *arena;
    const char *file;
    fl_error *error;
} yaml_reader;

/* Turns the next event into a node without children; NULL where a collection or the stream ends. */
static fl_status next_node(yaml_reader *reader, fl_yaml **node) {
    yaml_event_t event;
    *node = NULL;
    if (!yaml_parser_parse(&reader->parser, &event)) {
        if (reader->parser.error == YAML_MEMORY_ERROR)
            return FL_NO_MEMORY(reader->error);
        return FL_FAIL(reader->error, FL_ERR_INPUT, "%s:%zu: not valid YAML: %s", reader->file,
                       reader->parser.problem_mark.line + 1, reader->parser.problem);
    }
    const yaml_event_type_t type = event.type;
    fl_yaml read = {.file = reader->file, .line = event.start_mark.line + 1, .text = ""};
    if (type == YAML_SCALAR_EVENT)
        read.text =
            fl_arena_copy(reader->arena, (const char *)event.data.scalar.value, event.data.scalar.length);
    yaml_event_delete(&event);
    if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
        type == YAML_DOCUMENT_END_EVENT)
        return next_node(reader, node);
    if (type == YAML_ALIAS_EVENT)
        return FL_YAML_FAIL(&read, reader->error, "aliases are not supported; quote text that starts with *");
    if (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT)
        read.kind = type == YAML_SEQUENCE_START_EVENT ? FL_YAML_LIST : FL_YAML_MAP;
    else if (type != YAML_SCALAR_EVENT)
        return FL_OK;
    *node = fl_arena_alloc(reader->arena, 1, sizeof **node);
    if (!*node || !read.text)
        return FL_NO_MEMORY(reader->error);
    **node = read;
    return FL_OK;
}

static fl_status next_child(yaml_reader *reader, const fl_yaml *parent, fl_yaml **child) {
    FL_TRY(next_node(reader, child));
    const fl_yaml *key = *child;
    if (!key || parent->kind != FL_YAML_MAP)
        return FL_OK;
    if (key->kind != FL_YAML_SCALAR)
        return FL_YAML_FAIL(key, reader->error, "a key must be a single value");
    if (fl_yaml_get(parent, key->text))
        return FL_YAML_FAIL(key, reader->error, "'%s' is given twice", key->text);
    FL_TRY(next_node(reader, child));
    if (*child)
        (*child)->key = key->text;
    return FL_OK;
}

static fl_status read_children(yaml_reader *reader, fl_yaml *parent, size_t depth) {
    if (depth > DEEPEST_NESTING)
        return FL_YAML_FAIL(parent, reader->error, "nested deeper than %d levels", DEEPEST_NESTING);
    const fl_yaml **link = &parent->first;
    while (parent->kind != FL_YAML_SCALAR) {
        fl_yaml *child;
        FL_TRY(next_child(reader, parent, &child));
        if (!child)
            break;
        FL_TRY(read_children(reader, child, depth + 1));
        *link = child;
        link = &child->next;
    }
    return FL_OK;
}

static fl_status read_root(yaml_reader *reader, const fl_yaml **root) {
    fl_yaml *node;
    FL_TRY(next_node(reader, &node));
    if (!node) {
        node = fl_arena_alloc(reader->arena, 1, sizeof *node);
        if (!node)
            return FL_NO_MEMORY(reader->error);
        *node = (fl_yaml){.kind = FL_YAML_MAP, .file = reader->file, .line = 1, .text = ""};
        *root = node;
        return FL_OK;
    }
    *root = node;
    FL_TRY(read_children(reader, node, 0));
    FL_TRY(next_node(reader, &node));
    return node ? FL_YAML_FAIL(node, reader->error, "a second document starts here; a file holds one")
                : FL_OK;
}

fl_status fl_yaml_parse(fl_arena *arena, const char *file, fl_text content, const fl_yaml **root,
                        fl_error *error) {
    yaml_reader reader = {.arena = arena, .file = fl_arena_string(arena, file), .error = error};
    if (!reader.file || !yaml_parser_initialize(&reader.parser))
        return FL_NO_MEMORY(error);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)content.data, content.length);
    const fl_status status = read_root(&reader, root);
    yaml_parser_delete(&reader.parser);
    return status;
}

fl_status fl_yaml_load(fl_arena *arena, const char *path, const fl_yaml **root, fl_error *error) {
    fl_buffer content = {0};
    fl_status status = fl_file_read(path, &content, error);
    if (status == FL_OK)
        status = fl_yaml_parse(arena, path, fl_buffer_view(&content), root, error);
    fl_buffer_free(&content);
    return status;
}

const fl_yaml *fl_yaml_get(const fl_yaml *map, const char *key) {
    for (const fl_yaml *child = map->first; child; child = child->next)
        if (child->key && strcmp(child->key, key) == 0)
            return child;
    return NULL;
}

size_t fl_yaml_count(const fl_yaml *node) {
    size_t count = 0;
    for (const fl_yaml *child = node ? node->first : NULL; child; child = child->next)
        count++;
    return count;
}

static fl_status expect_kind(const fl_yaml *node, fl_yaml_kind kind, fl_error *error) {
    if (node->kind == kind)
        return FL_OK;
    return FL_YAML_FAIL(node, error, "%s must be %s, not %s", node->key ? node->key : "this",
                        kind_names[kind], kind_names[node->kind]);
}

static fl_status fail_unknown_word(const fl_yaml *node, const char *what, const char *word,
                                   const char *const *words, fl_error *error) {
    fl_error_set(error, "unknown %s '%s'; expected one of:", what, word);
    for (size_t i = 0; words[i]; i++)
        fl_error_set(error, "%s%s %s", error->message, i ? "," : "", words[i]);
    return FL_YAML_FAIL(node, error, "%s", error->message);
}

fl_status fl_yaml_check_keys(const fl_yaml *node, const char *const *keys, fl_error *error) {
    FL_TRY(expect_kind(node, FL_YAML_MAP, error));
    for (const fl_yaml *child = node->first; child; child = child->next) {
        const char *known = keys[fl_word_index(keys, fl_text_of(child->key))];
        if (!known || strcmp(known, child->key) != 0)
            return fail_unknown_word(child, "key", child->key, keys, error);
    }
    return FL_OK;
}

fl_status fl_yaml_require(const fl_yaml *map, const char *key, fl_error *error) {
    return fl_yaml_get(map, key) ? FL_OK : FL_YAML_FAIL(map, error, "'%s' is missing", key);
}

fl_status fl_yaml_string(const fl_yaml *map, const char *key, const char **value, fl_error *error) {
    const fl_yaml *node = fl_yaml_get(map, key);
    if (!node)
        return FL_OK;
    FL_TRY(expect_kind(node, FL_YAML_SCALAR, error));
    *value = node->text;
    return FL_OK;
}

fl_status fl_yaml_number(const fl_yaml *map, const char *key, double *value, fl_error *error) {
    const fl_yaml *node = fl_yaml_get(map, key);
    if (!node)
        return FL_OK;
    char *end;
    const double number = strtod(node->text, &end);
    if (end == node->text || *end != '\0' || !isfinite(number))
        return FL_YAML_FAIL(node, error, "%s must be a number, not '%s'", key, node->text);
    *value = number;
    return FL_OK;
}

fl_status fl_yaml_word(const fl_yaml *map, const char *key, const char *const *words, size_t *value,
                       fl_error *error) {
    const fl_yaml *node = fl_yaml_get(map, key);
    if (!node)
        return FL_OK;
    const size_t index = fl_word_index(words, fl_text_of(node->text));
    if (!words[index])
        return fail_unknown_word(node, key, node->text, words, error);
    *value = index;
    return FL_OK;
}

fl_status fl_yaml_bool(const fl_yaml *map, const char *key, bool *value, fl_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", NULL};
    size_t index = *value;
    FL_TRY(fl_yaml_word(map, key, words, &index, error));
    *value = index % 2 == 1;
    return FL_OK;
}

fl_status fl_yaml_items(const fl_yaml *map, const char *key, fl_yaml_kind kind, const fl_yaml **value,
                        fl_error *error) {
    const fl_yaml *list = fl_yaml_get(map, key);
    if (!list)
        return FL_OK;
    FL_TRY(expect_kind(list, FL_YAML_LIST, error));
    for (const fl_yaml *item = list->first; item; item = item->next)
        FL_TRY(expect_kind(item, kind, error));
    *value = list->first;
    return FL_OK;
}
