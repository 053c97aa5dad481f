/* What the user knows beforehand: edges that are forbidden or asserted, and maintenance windows. */
#ifndef FL_SRC_KNOWN_H
#define FL_SRC_KNOWN_H

#include "causal/discovery.h"
#include "core/yaml.h"
#include "src/cli.h"

/* An entry of the file. Its names may hold shell wildcards. */
typedef struct {
    const fl_yaml *entry;
    const char *cause, *effect;
    fl_ruling ruling;
} known_edge;

typedef struct {
    fl_arena arena;
    known_edge *edges; /* the forbidden ones first */
    size_t edge_count, edge_capacity;
    fl_period *windows;
    size_t window_count, window_capacity;
} known_facts;

/* Reads --known and --maintenance. Free the facts even after a failure. */
fl_status known_read(const cli_args *args, known_facts *known, fl_error *error);
void known_free(known_facts *known);

/* A ruling for each pair of the catalog, in the facts' arena; NULL when there is none. An assertion overrides
 * a wildcard that forbids. Fails for a name that matches no type. */
fl_status known_rulings(known_facts *known, const fl_catalog *catalog, const fl_ruling **rulings,
                        fl_error *error);

#endif
