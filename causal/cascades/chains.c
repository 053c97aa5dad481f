/* Counts the paths of types that run through the forest. */
#include "causal/cascades/cascades.h"

#include <stdlib.h>

enum {
    MOST_CHAINS = 10000,  /* that are kept */
    MOST_PATHS = 1000000, /* that are counted; a dense graph has no end of paths seen once */
    LEAST_OCCURRENCES = 2
};

static const double NEARLY_ALL = 0.9;

typedef struct {
    fl_chain chain;
    uint32_t last_incident; /* + 1 */
} counted_path;

/* A trie that grows from the last type towards the root. A path's key is its tail's id and its first type. */
typedef struct {
    fl_names keys;
    counted_path *paths;
    size_t capacity;
    bool failed;
} path_counts;

static uint32_t find_path(const path_counts *counts, uint32_t tail, uint32_t type) {
    const uint32_t key[] = {tail, type};
    return fl_names_find(&counts->keys, (fl_text){(const char *)key, sizeof key});
}

/* FL_NONE when the path would repeat a type, or there is no room for it. */
static uint32_t extend_path(path_counts *counts, uint32_t tail, uint32_t type) {
    const uint32_t known = find_path(counts, tail, type);
    if (known != FL_NONE || counts->keys.count == MOST_PATHS)
        return known;
    fl_chain chain = {.types = {type}, .length = 1};
    for (size_t i = 0; tail != FL_NONE && i < counts->paths[tail].chain.length; i++) {
        if (chain.length == FL_CHAIN_MOST_TYPES || counts->paths[tail].chain.types[i] == type)
            return FL_NONE;
        chain.types[chain.length++] = counts->paths[tail].chain.types[i];
    }
    const uint32_t key[] = {tail, type};
    const uint32_t id = FL_RESERVE(counts->paths, counts->capacity, counts->keys.count + 1)
                            ? fl_names_add(&counts->keys, (fl_text){(const char *)key, sizeof key})
                            : FL_NONE;
    if (id == FL_NONE)
        counts->failed = true;
    else
        counts->paths[id] = (counted_path){chain, 0};
    return id;
}

/* Counts every path that ends in episode `last`: as an occurrence, or else as the end of one job. */
static void count_paths(path_counts *counts, const fl_history *history, const fl_forest *forest,
                        uint32_t last, bool as_job) {
    const fl_episode *end = &history->episodes[last];
    uint32_t id = FL_NONE;
    for (uint32_t at = last; at != FL_NONE; at = fl_forest_cause(forest, at)) {
        id = extend_path(counts, id, history->episodes[at].type);
        if (id == FL_NONE)
            return;
        counted_path *path = &counts->paths[id];
        if (as_job) {
            path->chain.jobs++;
            continue;
        }
        if (path->chain.occurrences++ == 0) {
            path->chain.example_node = end->node;
            path->chain.example_time = end->start;
        }
        path->chain.incidents += path->last_incident != forest->incidents[last] + 1;
        path->last_incident = forest->incidents[last] + 1;
        path->chain.duration_s += fl_seconds(FL_MAX(end->start - history->episodes[at].start, 0));
    }
}

static bool has_grandparent(const fl_forest *forest, uint32_t episode) {
    const uint32_t cause = fl_forest_cause(forest, episode);
    return cause != FL_NONE && fl_forest_cause(forest, cause) != FL_NONE;
}

static int compare_chains(const void *left, const void *right) {
    const fl_chain *a = left, *b = right;
    if (a->occurrences != b->occurrences)
        return FL_COMPARE(b->occurrences, a->occurrences);
    if (a->length != b->length)
        return FL_COMPARE(b->length, a->length);
    size_t i = 0;
    while (i + 1 < a->length && a->types[i] == b->types[i])
        i++;
    return FL_COMPARE(a->types[i], b->types[i]);
}

static bool contains(const fl_chain *whole, const fl_chain *part) {
    size_t from = 0;
    while (from + part->length < whole->length && whole->types[from] != part->types[0])
        from++;
    return memcmp(whole->types + from, part->types, part->length * sizeof *part->types) == 0;
}

/* Compares incidents too, since a longer chain that fans out can outnumber a part that mostly occurs alone.
 */
static void mark_parts(fl_chain *chains, size_t count) {
    for (fl_chain *part = chains; part < chains + count; part++) {
        size_t longest = part->length;
        for (size_t i = 0;
             i < count && (double)chains[i].occurrences >= NEARLY_ALL * (double)part->occurrences; i++) {
            if (chains[i].length > longest &&
                (double)chains[i].incidents >= NEARLY_ALL * (double)part->incidents &&
                contains(&chains[i], part)) {
                longest = chains[i].length;
                part->part_of = i + 1;
            }
        }
    }
}

static bool keep_chains(const path_counts *counts, fl_rankings *rankings) {
    size_t capacity = 0;
    for (size_t i = 0; i < counts->keys.count; i++) {
        fl_chain chain = counts->paths[i].chain;
        if (chain.length < 3 || chain.occurrences < LEAST_OCCURRENCES)
            continue;
        if (!FL_RESERVE(rankings->chains, capacity, rankings->chain_count + 1))
            return false;
        chain.duration_s /= (double)chain.occurrences;
        rankings->chains[rankings->chain_count++] = chain;
    }
    fl_sort(rankings->chains, rankings->chain_count, sizeof(fl_chain), compare_chains);
    rankings->chain_count = FL_MIN(rankings->chain_count, (size_t)MOST_CHAINS);
    if (rankings->chain_count > 0)
        mark_parts(rankings->chains, rankings->chain_count);
    return true;
}

fl_status fl_rank_chains(const fl_history *history, const fl_forest *forest, fl_rankings *rankings,
                         fl_error *error) {
    path_counts counts = {.paths = fl_alloc(1, sizeof(counted_path)), .capacity = 1};
    if (!counts.paths)
        return FL_NO_MEMORY(error);
    for (size_t i = 0; i < history->episode_count && !counts.failed; i++)
        if (has_grandparent(forest, forest->members[i]))
            count_paths(&counts, history, forest, forest->members[i], false);
    for (size_t i = 0; i < forest->loss_count && !counts.failed; i++)
        if (forest->losses[i].job != FL_NONE && has_grandparent(forest, forest->losses[i].episode))
            count_paths(&counts, history, forest, forest->losses[i].episode, true);
    const bool kept = !counts.failed && keep_chains(&counts, rankings);
    fl_names_free(&counts.keys);
    free(counts.paths);
    return kept ? FL_OK : FL_NO_MEMORY(error);
}
