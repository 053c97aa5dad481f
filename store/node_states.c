#include "store/node_states.h"

#include "store/packs.h"
#include "store/runs.h"

typedef struct {
    const fl_state_search *search;
    uint32_t node; /* its row */
    fl_sql type_with_role;
    bool is_over;
} state_walk;

static void visit_episode(state_walk *walk, fl_episode episode) {
    const fl_state_search *search = walk->search;
    if (episode.start < search->period.start || episode.start > search->period.end)
        return;
    fl_sql_bind_int(&walk->type_with_role, episode.type);
    episode.node = search->node;
    episode.type = FL_NONE;
    episode.stayed_open = 0;
    while (fl_sql_row(&walk->type_with_role))
        episode.type = fl_catalog_find(&search->names->catalog, fl_sql_text(&walk->type_with_role).data);
    if (episode.type != FL_NONE && !search->visit(search->context, &episode))
        walk->is_over = true;
}

/* The node's episodes are in the packs that start with it, and in the last that starts before it. */
static fl_status visit_slot(fl_store *store, state_walk *walk, int64_t slot, fl_error *error) {
    fl_sql sql =
        fl_sql_cached(store,
                      FL_SELECT_PACKS "WHERE run = 0 AND slot = ? AND first_node <= ?"
                                      " ORDER BY first_node DESC, first_type DESC, first_start_us DESC",
                      error);
    fl_sql_bind_int(&sql, slot);
    fl_sql_bind_int(&sql, walk->node);
    fl_unpacked pack = {.first_node = walk->node};
    while (pack.first_node == walk->node && fl_packs_next(&sql, walk->node, &pack))
        for (size_t i = 0; i < pack.count; i++)
            visit_episode(walk, pack.episodes[i]);
    return fl_sql_finish(&sql);
}

fl_status fl_store_visit_states(fl_store *store, const fl_state_search *search, fl_error *error) {
    if (search->period.end < search->period.start)
        return FL_OK;
    fl_sql sql = fl_sql_cached(store, "SELECT id FROM nodes WHERE name = ?", error);
    fl_sql_bind_string(&sql, fl_names_get(&search->names->topology.nodes, search->node));
    state_walk walk = {search, fl_sql_row(&sql) ? (uint32_t)fl_sql_int(&sql) : 0};
    FL_TRY(fl_sql_finish(&sql));
    walk.type_with_role =
        fl_sql_cached(store, "SELECT name FROM event_types WHERE id = ? AND role != 'none'", error);
    const int64_t first = fl_slot_of(search->period.start), last = fl_slot_of(search->period.end);
    fl_status status = FL_OK;
    for (int64_t step = 0; step <= last - first && status == FL_OK && !walk.is_over; step++)
        status = visit_slot(store, &walk, search->backwards ? last - step : first + step, error);
    const fl_status finished = fl_sql_finish(&walk.type_with_role);
    return status == FL_OK ? finished : status;
}
