/* YAML files as a tree, with errors that name the file and the line. */
#ifndef FL_CORE_YAML_H
#define FL_CORE_YAML_H

#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

typedef enum {
    FL_YAML_SCALAR,
    FL_YAML_LIST,
    FL_YAML_MAP,
} fl_yaml_kind;

typedef struct fl_yaml {
    fl_yaml_kind kind;
    const char *file;
    size_t line;
    const char *key;                    /* set on the children of a map */
    const char *text;                   /* a scalar's value; "" otherwise */
    const struct fl_yaml *first, *next; /* its first child, and its next sibling */
} fl_yaml;

#define FL_YAML_FAIL(node, error, ...)                                                                       \
    (fl_error_set((error), __VA_ARGS__), fl_error_prefix((error), "%s:%zu", (node)->file, (node)->line),     \
     (fl_status)FL_ERR_INPUT)

/* The tree lives in `arena`. An empty file is an empty map. Aliases and repeated keys are refused. */
fl_status fl_yaml_parse(fl_arena *arena, const char *file, fl_text content, const fl_yaml **root,
                        fl_error *error);
fl_status fl_yaml_load(fl_arena *arena, const char *path, const fl_yaml **root, fl_error *error);

/* The value under `key`, or NULL. */
const fl_yaml *fl_yaml_get(const fl_yaml *map, const char *key);
size_t fl_yaml_count(const fl_yaml *node);

/* Fails unless `node` is a map whose keys are all in the NULL-ended list, so that typos are caught. */
fl_status fl_yaml_check_keys(const fl_yaml *node, const char *const *keys, fl_error *error);
fl_status fl_yaml_require(const fl_yaml *map, const char *key, fl_error *error);

/* These leave `value` as it is when the key is absent. */
fl_status fl_yaml_string(const fl_yaml *map, const char *key, const char **value, fl_error *error);
fl_status fl_yaml_number(const fl_yaml *map, const char *key, double *value, fl_error *error);
fl_status fl_yaml_bool(const fl_yaml *map, const char *key, bool *value, fl_error *error);
/* The value's place in a NULL-ended list of words. */
fl_status fl_yaml_word(const fl_yaml *map, const char *key, const char *const *words, size_t *value,
                       fl_error *error);
/* The first item of the list under `key`, every item being of `kind`; follow `next` from there. */
fl_status fl_yaml_items(const fl_yaml *map, const char *key, fl_yaml_kind kind, const fl_yaml **value,
                        fl_error *error);

#endif
