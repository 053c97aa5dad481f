#include "taxonomy/compiled.h"

#include <stdlib.h>

enum {
    REMEMBERED_SCANS = 4096
};

/* What the prefilter made of a line. Only that is remembered: the patterns still run on every line. */
typedef struct {
    uint64_t key;
    size_t first; /* of its candidates; most lines need no other */
} scan;

struct fl_classifier {
    const fl_taxonomy *taxonomy;
    fl_matcher *matcher;           /* holds the groups of the pattern that matched */
    fl_matcher *condition_matcher; /* so that conditions leave those groups alone */
    const uint64_t *candidates;    /* for the line in hand: a bit for each pattern */
    scan scans[REMEMBERED_SCANS];
    uint64_t words[]; /* the candidates of each scan, then the flags of a new one */
};

fl_classifier *fl_classifier_new(const fl_taxonomy *taxonomy) {
    const size_t words = (REMEMBERED_SCANS + 2) * taxonomy->flag_words;
    fl_classifier *classifier = fl_alloc(1, sizeof *classifier + words * sizeof(uint64_t));
    if (!classifier)
        return NULL;
    classifier->taxonomy = taxonomy;
    classifier->matcher = fl_matcher_new();
    classifier->condition_matcher = fl_matcher_new();
    if (classifier->matcher && classifier->condition_matcher)
        return classifier;
    fl_classifier_free(classifier);
    return NULL;
}

void fl_classifier_free(fl_classifier *classifier) {
    if (!classifier)
        return;
    fl_matcher_free(classifier->matcher);
    fl_matcher_free(classifier->condition_matcher);
    free(classifier);
}

static bool matches(const fl_regex *regex, fl_text body, fl_matcher *matcher, bool *gave_up) {
    const fl_regex_result result = fl_regex_match(regex, body, matcher);
    *gave_up |= result == FL_REGEX_GAVE_UP;
    return result == FL_REGEX_MATCH;
}

/* The next pattern, from `place` on, whose literals are in the body; or `end`. */
static size_t next_candidate(const fl_classifier *classifier, size_t place, size_t end) {
    while (place < end) {
        const uint64_t ahead = classifier->candidates[place / 64] >> place % 64;
        if (ahead)
            return FL_MIN(place + (size_t)__builtin_ctzll(ahead), end);
        place += 64 - place % 64;
    }
    return end;
}

static bool holds(fl_classifier *classifier, const fl_condition *condition, fl_text body, bool *gave_up) {
    const fl_pattern *patterns = classifier->taxonomy->condition_patterns.items;
    const size_t base = classifier->taxonomy->patterns.count, end = base + condition->end;
    for (size_t place = base + condition->first; (place = next_candidate(classifier, place, end)) < end;
         place++)
        if (matches(patterns[place - base].regex, body, classifier->condition_matcher, gave_up))
            return condition->must_match;
    return !condition->must_match;
}

static bool takes(fl_classifier *classifier, const fl_pattern *pattern, fl_text body, bool *gave_up) {
    const fl_condition *condition = pattern->conditions;
    for (; condition && condition->must_match; condition = condition->next)
        if (!holds(classifier, condition, body, gave_up))
            return false;
    if (!matches(pattern->regex, body, classifier->matcher, gave_up))
        return false;
    for (; condition; condition = condition->next)
        if (!holds(classifier, condition, body, gave_up))
            return false;
    return true;
}

/* Sets the classifier's candidates, and gives the first. */
static size_t find_candidates(fl_classifier *classifier, fl_text body, bool prefilter) {
    const fl_taxonomy *taxonomy = classifier->taxonomy;
    const size_t words = taxonomy->flag_words;
    uint64_t *flags = classifier->words + REMEMBERED_SCANS * words;
    if (!prefilter) {
        classifier->candidates = memset(flags, 0xff, words * sizeof *flags);
        return 0;
    }
    const uint64_t key = fl_prefilter_key(body) | 1;
    const size_t place = (key >> 1) % REMEMBERED_SCANS;
    uint64_t *candidates = classifier->words + place * words;
    scan *known = &classifier->scans[place];
    classifier->candidates = candidates;
    if (known->key != key) {
        memcpy(flags, taxonomy->initial_flags, 2 * words * sizeof *flags);
        fl_prefilter_scan(taxonomy->prefilter, body, flags);
#pragma omp simd
        for (size_t word = 0; word < words; word++)
            candidates[word] = flags[word] & flags[words + word];
        *known = (scan){key, next_candidate(classifier, 0, taxonomy->patterns.count)};
    }
    return known->first;
}

const fl_pattern *fl_find_pattern(fl_classifier *classifier, fl_text body, bool prefilter, bool *gave_up) {
    const fl_taxonomy *taxonomy = classifier->taxonomy;
    body.length = FL_MIN(body.length, FL_PREFILTER_LONGEST_LINE);
    const size_t end = taxonomy->patterns.count;
    for (size_t place = find_candidates(classifier, body, prefilter); place < end;
         place = next_candidate(classifier, place + 1, end))
        if (takes(classifier, &taxonomy->patterns.items[place], body, gave_up))
            return &taxonomy->patterns.items[place];
    return NULL;
}

fl_match fl_classify(fl_classifier *classifier, fl_text body) {
    fl_match match = {.type = FL_NONE, .subject = {"", 0}};
    const fl_pattern *pattern = fl_find_pattern(classifier, body, true, &match.gave_up);
    if (pattern) {
        match.type = pattern->type;
        match.subject = fl_matcher_group(classifier->matcher, pattern->subject_group);
        match.continuation = pattern->continuation;
    }
    return match;
}
