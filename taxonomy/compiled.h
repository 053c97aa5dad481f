/* The inside of a taxonomy, shared by the loader, the classifier and the checker. */
#ifndef FL_TAXONOMY_COMPILED_H
#define FL_TAXONOMY_COMPILED_H

#include "core/regex.h"
#include "taxonomy/prefilter.h"
#include "taxonomy/rule_file.h"

/* One of a rule's `requires` or `unless` patterns. */
typedef struct fl_condition {
    const fl_regex *regex;
    bool must_match;
    const struct fl_condition *next;
} fl_condition;

typedef struct {
    const fl_regex *regex;
    const fl_condition *conditions;
    const fl_yaml *source;
    uint32_t type;
    int subject_group;
    bool continuation;
} fl_pattern;

struct fl_taxonomy {
    fl_rule_book book;
    fl_pattern *patterns; /* in order of precedence */
    size_t pattern_count, pattern_capacity;
    fl_names regex_texts; /* rules share their long conditions */
    fl_regex **regexes;
    size_t regex_capacity;
    /* Pattern p is tried when the flags p and 64 * flag_words + p, one for each of its two sets of
     * literals, are both up. A set that it lacks is up from the start. */
    fl_prefilter *prefilter;
    uint64_t *initial_flags;
    size_t flag_words;
};

/* The first pattern that takes the body, or NULL. Without `prefilter` every pattern is tried. */
const fl_pattern *fl_find_pattern(fl_classifier *classifier, fl_text body, bool prefilter, bool *gave_up);

#endif
