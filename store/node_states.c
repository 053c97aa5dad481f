#include "store/node_states.h"

#include "core/search.h"
#include "store/codec/node_ranges.h"
#include "store/packs.h"

#include <stdlib.h>

/* A node or a type that the search is for. */
typedef struct {
    uint32_t row, id;
    bool is_done;
    fl_time job_start; /* the nearest so far */
} sought;

/* In the order of rows. */
typedef struct {
    sought *items;
    size_t count;
} sought_list;

typedef struct {
    fl_store *store;
    const fl_state_search *search;
    sought_list nodes, types;
    sought_list all_nodes; /* with those that are done */
    fl_period walked;
} state_walk;

static int compare_rows(const void *left, const void *right) {
    return FL_COMPARE(((const sought *)left)->row, ((const sought *)right)->row);
}

static bool is_lower(const void *item, const void *row) {
    return ((const sought *)item)->row < *(const uint32_t *)row;
}

/* The first with a row from `lowest` to `highest`, or NULL. */
static sought *find_between(const sought_list *list, uint32_t lowest, uint32_t highest) {
    const size_t place = fl_count_before(&lowest, list->items, list->count, sizeof *list->items, is_lower);
    return place < list->count && list->items[place].row <= highest ? &list->items[place] : NULL;
}

static fl_status list_nodes(state_walk *walk, fl_error *error) {
    const fl_state_search *search = walk->search;
    sought_list *nodes = &walk->all_nodes;
    nodes->items = fl_alloc(search->node_count, sizeof(sought));
    walk->nodes.items = fl_alloc(search->node_count, sizeof(sought));
    if (!nodes->items || !walk->nodes.items)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_cached(walk->store, "SELECT id FROM nodes WHERE name = ?", error);
    for (size_t i = 0; i < search->node_count; i++) {
        fl_sql_bind_string(&sql, fl_names_get(&search->names->topology.nodes, search->nodes[i]));
        if (fl_sql_row(&sql)) {
            nodes->items[nodes->count++] =
                (sought){(uint32_t)fl_sql_int(&sql), search->nodes[i], .job_start = FL_NO_TIME};
            fl_sql_run(&sql);
        }
    }
    fl_sort(nodes->items, nodes->count, sizeof(sought), compare_rows);
    memcpy(walk->nodes.items, nodes->items, nodes->count * sizeof(sought));
    walk->nodes.count = nodes->count;
    return fl_sql_finish(&sql);
}

static fl_status list_types(state_walk *walk, fl_error *error) {
    const fl_catalog *catalog = &walk->search->names->catalog;
    if (!(walk->types.items = fl_alloc(catalog->count, sizeof(sought))))
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_cached(walk->store,
                               "SELECT id, name FROM event_types WHERE role != 'none' ORDER BY id", error);
    while (walk->types.count < catalog->count && fl_sql_row(&sql)) {
        const uint32_t row = (uint32_t)fl_sql_int(&sql),
                       id = fl_catalog_find(catalog, fl_sql_text(&sql).data);
        if (id != FL_NONE)
            walk->types.items[walk->types.count++] = (sought){row, id};
    }
    return fl_sql_finish(&sql);
}

static void visit_episode(const state_walk *walk, fl_episode episode) {
    const fl_state_search *search = walk->search;
    const sought *type = find_between(&walk->types, episode.type, episode.type);
    sought *node = type ? find_between(&walk->nodes, episode.node, episode.node) : NULL;
    if (!node || episode.start < search->period.start || episode.start > search->period.end)
        return;
    episode.node = node->id;
    episode.type = type->id;
    episode.stayed_open = 0;
    if (!search->visit(search->context, &episode))
        node->is_done = true;
}

static fl_status visit_pack(const state_walk *walk, int64_t id, fl_error *error) {
    fl_sql sql = fl_sql_cached(walk->store, FL_SELECT_PACKS "WHERE id = ?", error);
    fl_sql_bind_int(&sql, id);
    fl_unpacked pack;
    fl_packs_next(&sql, FL_NONE, &pack);
    for (size_t i = 0; i < pack.count && sql.status == FL_OK; i++)
        visit_episode(walk, pack.episodes[i]);
    return fl_sql_finish(&sql);
}

static fl_status visit_slot(const state_walk *walk, int64_t slot, fl_error *error) {
    fl_sql sql = fl_sql_cached(walk->store,
                               "SELECT id, first_node, last_node FROM episode_packs"
                               " WHERE run = 0 AND slot = ? AND last_node >= ? AND first_node <= ?",
                               error);
    fl_sql_bind_int(&sql, slot);
    fl_sql_bind_int(&sql, walk->nodes.items[0].row);
    fl_sql_bind_int(&sql, walk->nodes.items[walk->nodes.count - 1].row);
    while (fl_sql_row(&sql)) {
        const int64_t id = fl_sql_int(&sql);
        const uint32_t first = (uint32_t)fl_sql_int(&sql), last = (uint32_t)fl_sql_int(&sql);
        if (find_between(&walk->nodes, first, last))
            sql.status = visit_pack(walk, id, error);
    }
    return fl_sql_finish(&sql);
}

static void drop_done(sought_list *nodes) {
    size_t kept = 0;
    for (size_t i = 0; i < nodes->count; i++)
        if (!nodes->items[i].is_done)
            nodes->items[kept++] = nodes->items[i];
    nodes->count = kept;
}

static fl_status walk_slots(state_walk *walk, fl_error *error) {
    const fl_state_search *search = walk->search;
    FL_TRY(list_nodes(walk, error));
    FL_TRY(list_types(walk, error));
    const int64_t first = fl_slot_of(search->period.start), last = fl_slot_of(search->period.end);
    for (int64_t step = 0; step <= last - first && walk->nodes.count > 0; step++) {
        const int64_t slot = search->backwards ? last - step : first + step;
        FL_TRY(visit_slot(walk, slot, error));
        drop_done(&walk->nodes);
        if (search->backwards)
            walk->walked.start = FL_MAX(search->period.start, slot * FL_SLOT_LENGTH);
        else
            walk->walked.end = FL_MIN(search->period.end, (slot + 1) * FL_SLOT_LENGTH - 1);
    }
    return FL_OK;
}

static void note_job_start(const state_walk *walk, fl_time start, fl_node_ranges ranges) {
    const sought *const last = walk->all_nodes.items + walk->all_nodes.count;
    while (fl_node_ranges_next(&ranges)) {
        sought *node = find_between(&walk->all_nodes, (uint32_t)ranges.first, UINT32_MAX);
        for (; node && node < last && node->row < ranges.end; node++) {
            const bool is_nearer =
                walk->search->backwards ? start > node->job_start : start < node->job_start;
            if (node->job_start == FL_NO_TIME || is_nearer)
                node->job_start = start;
        }
    }
}

static fl_status visit_job_starts(state_walk *walk, fl_error *error) {
    fl_sql sql = fl_sql_cached(walk->store,
                               "SELECT start_us, end_us, node_ids FROM job_runs"
                               " WHERE start_us BETWEEN ?1 AND ?2 AND id IN " FL_RUNS_BETWEEN("?1", "?2"),
                               error);
    fl_sql_bind_int(&sql, walk->walked.start);
    fl_sql_bind_int(&sql, walk->walked.end);
    while (fl_sql_row(&sql)) {
        fl_period run = {.start = fl_sql_time(&sql)};
        run.end = fl_sql_time(&sql);
        if (fl_credible_run(run).start != FL_NO_TIME)
            note_job_start(walk, run.start, (fl_node_ranges){.bytes.rest = fl_sql_blob(&sql)});
    }
    for (size_t i = 0; i < walk->all_nodes.count; i++) {
        const sought *node = &walk->all_nodes.items[i];
        if (node->job_start != FL_NO_TIME)
            walk->search->visit_job_start(walk->search->context, node->id, node->job_start);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_visit_states(fl_store *store, const fl_state_search *search, fl_error *error) {
    if (search->period.end < search->period.start || search->node_count == 0)
        return FL_OK;
    state_walk walk = {store, search, .walked = search->period};
    fl_status status = walk_slots(&walk, error);
    if (status == FL_OK)
        status = visit_job_starts(&walk, error);
    free(walk.all_nodes.items);
    free(walk.nodes.items);
    free(walk.types.items);
    return status;
}
