#include "core/catalog.h"

#include <stdlib.h>

const char *const fl_role_names[] = {"none",      "boot",        "node_down", "recovery",
                                     "job_start", "job_failure", NULL};

uint32_t fl_catalog_put(fl_catalog *catalog, const fl_event_type *type) {
    fl_event_type copy = *type;
    copy.description = fl_arena_string(&catalog->names.arena, type->description ? type->description : "");
    if (!copy.description || !FL_RESERVE(catalog->types, catalog->capacity, catalog->count + 1))
        return FL_NONE;
    const uint32_t id = fl_names_add(&catalog->names, fl_text_of(copy.name));
    if (id == FL_NONE)
        return FL_NONE;
    copy.name = fl_names_get(&catalog->names, id);
    catalog->types[id] = copy;
    catalog->count = catalog->names.count;
    return id;
}

uint32_t fl_catalog_find(const fl_catalog *catalog, const char *name) {
    return fl_names_find(&catalog->names, fl_text_of(name));
}

void fl_catalog_free(fl_catalog *catalog) {
    free(catalog->types);
    fl_names_free(&catalog->names);
    *catalog = (fl_catalog){0};
}
