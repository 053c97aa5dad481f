#include "store/history_parts.h"
#include "store/packs.h"
#include "store/runs.h"

#include <stdlib.h>

static fl_status map_create(fl_store *store, const char *highest_id, fl_id_map *map, fl_error *error) {
    int64_t highest = 0;
    FL_TRY(fl_sql_scalar(store, highest_id, &highest, error));
    if (highest < 0 || highest >= FL_NONE)
        return fl_history_damaged(store, error);
    map->size = (size_t)highest + 1;
    map->dense = fl_alloc(map->size, sizeof *map->dense);
    return map->dense ? FL_OK : FL_NO_MEMORY(error);
}

static void map_set(fl_id_map *map, int64_t row, uint32_t dense) {
    if ((uint64_t)row < map->size)
        map->dense[row] = dense + 1;
}

static fl_status load_types(fl_store *store, fl_catalog *catalog, fl_id_map *map, fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(store,
                       "SELECT id, name, description, subsystem, severity, origin, role, gap_us, chatter,"
                       " resolution_us, has_end, kind, blame, advice, device, component FROM event_types"
                       " ORDER BY name",
                       error);
    while (fl_sql_row(&sql)) {
        const int64_t row = fl_sql_int(&sql);
        fl_event_type type = {.name = fl_sql_text(&sql).data};
        type.description = fl_sql_text(&sql).data;
        type.subsystem = (fl_subsystem)fl_word_index(fl_subsystem_names, fl_sql_text(&sql));
        type.severity = (fl_severity)fl_word_index(fl_severity_names, fl_sql_text(&sql));
        const size_t origin = fl_word_index(fl_origin_names, fl_sql_text(&sql));
        type.origin = fl_origin_names[origin] ? (fl_origin)origin : FL_ORIGIN_TABLE;
        const size_t role = fl_word_index(fl_role_names, fl_sql_text(&sql));
        type.role = fl_role_names[role] ? (fl_role)role : FL_ROLE_NONE;
        type.gap = fl_sql_int(&sql);
        type.chatter = fl_sql_int(&sql);
        type.resolution = fl_sql_int(&sql);
        type.has_end = fl_sql_int(&sql);
        const size_t kind = fl_word_index(fl_kind_names, fl_sql_text(&sql));
        type.kind = fl_kind_names[kind] ? (fl_kind)kind : FL_KIND_UNSTATED;
        const size_t blame = fl_word_index(fl_blame_names, fl_sql_text(&sql));
        type.blame = fl_blame_names[blame] ? (fl_blame)blame : FL_BLAME_UNKNOWN;
        type.advice = fl_sql_text(&sql).data;
        type.device = fl_sql_text(&sql).data;
        type.component = fl_sql_text(&sql).data;
        const uint32_t id = fl_catalog_put(catalog, &type);
        if (fl_sql_need_memory(&sql, id != FL_NONE))
            map_set(map, row, id);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_load_catalog(fl_store *store, fl_catalog *catalog, fl_error *error) {
    fl_id_map unused = {0};
    *catalog = (fl_catalog){0};
    return load_types(store, catalog, &unused, error);
}

fl_status fl_store_count_lines(fl_store *store, uint64_t *count, fl_error *error) {
    int64_t lines = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT sum(lines) FROM sources", &lines, error));
    *count = (uint64_t)lines;
    return FL_OK;
}

static uint32_t read_group(fl_sql *sql, fl_names *groups) {
    const fl_text name = fl_sql_text(sql);
    if (name.length == 0)
        return FL_NONE;
    const uint32_t group = fl_names_add(groups, name);
    fl_sql_need_memory(sql, group != FL_NONE);
    return group;
}

static fl_status load_nodes(fl_history_load *load, fl_error *error) {
    fl_topology *topology = &load->history->topology;
    topology->placements = fl_alloc(load->nodes.size, sizeof *topology->placements);
    topology->stand_ins = fl_alloc(load->nodes.size, sizeof *topology->stand_ins);
    if (!topology->placements || !topology->stand_ins)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(
        load->store,
        "SELECT id, name, blade, chassis, cabinet, stand_in FROM nodes WHERE id >= 0 ORDER BY name", error);
    while (fl_sql_row(&sql)) {
        const int64_t row = fl_sql_int(&sql);
        const uint32_t node = fl_names_add(&topology->nodes, fl_sql_text(&sql));
        if (!fl_sql_need_memory(&sql, node != FL_NONE))
            break;
        map_set(&load->nodes, row, node);
        topology->placements[node].blade = read_group(&sql, &topology->groups);
        topology->placements[node].chassis = read_group(&sql, &topology->groups);
        topology->placements[node].cabinet = read_group(&sql, &topology->groups);
        topology->stand_ins[node] = fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}

static fl_status load_links(fl_history_load *load, fl_error *error) {
    fl_topology *topology = &load->history->topology;
    int64_t links = 0;
    FL_TRY(fl_sql_scalar(load->store, "SELECT count(*) FROM node_links", &links, error));
    if (links == 0)
        return FL_OK;
    size_t *starts = topology->neighbor_starts = fl_alloc(topology->nodes.count + 1, sizeof *starts);
    topology->neighbors = fl_alloc(2 * (size_t)links, sizeof *topology->neighbors);
    if (!starts || !topology->neighbors)
        return FL_NO_MEMORY(error);
    fl_sql sql = fl_sql_prepare(load->store,
                                "SELECT a.id, b.id FROM (SELECT node, neighbor FROM node_links"
                                " UNION SELECT neighbor, node FROM node_links)"
                                " JOIN nodes a ON a.id = node JOIN nodes b ON b.id = neighbor"
                                " ORDER BY a.name, b.name",
                                error);
    for (size_t count = 0; fl_sql_row(&sql);) {
        const uint32_t node = fl_id_map_get(&load->nodes, fl_sql_int(&sql));
        const uint32_t neighbor = fl_id_map_get(&load->nodes, fl_sql_int(&sql));
        if (node == FL_NONE || neighbor == FL_NONE)
            continue;
        topology->neighbors[count++] = neighbor;
        starts[node + 1]++;
    }
    for (size_t node = 0; node < topology->nodes.count; node++)
        starts[node + 1] += starts[node];
    return fl_sql_finish(&sql);
}

#define PACK_OF_LONG "SELECT id FROM episode_packs " FL_PACK_OF("start_us >> 34", "node", "type", "start_us")
#define ONGOING_PACKS                                                                                        \
    FL_SELECT_PACKS "WHERE id IN (SELECT (" PACK_OF_LONG ") FROM long_episodes"                              \
                    " WHERE start_us < min(?1, ?2) AND end_us >= ?1) ORDER BY slot"

static bool starts_within(const fl_episode *episode, fl_period period) {
    return episode->start >= period.start && episode->start <= period.end;
}

static bool is_long_and_ongoing(const fl_episode *episode, fl_period period) {
    return fl_run_is_long(episode) && episode->start < FL_MIN(period.start, period.end) &&
           episode->end >= period.start;
}

static fl_status add_episode(fl_history_load *load, fl_episode episode, fl_error *error) {
    fl_history *history = load->history;
    FL_TRY(fl_history_map_ids(load, &episode, error));
    if (!FL_RESERVE(history->episodes, load->episode_capacity, history->episode_count + 1))
        return FL_NO_MEMORY(error);
    history->episodes[history->episode_count++] = episode;
    return FL_OK;
}

/* Slots follow time, so each is sorted by itself. */
static void sort_slots(fl_history *history, size_t first) {
    fl_episode *episodes = history->episodes;
    for (size_t end = first; first < history->episode_count; first = end) {
        while (end < history->episode_count &&
               fl_slot_of(episodes[end].start) == fl_slot_of(episodes[first].start))
            end++;
        fl_sort(episodes + first, end - first, sizeof *episodes, fl_episode_compare);
    }
}

static fl_status load_episodes(fl_history_load *load, const char *packs,
                               bool (*is_wanted)(const fl_episode *, fl_period), fl_error *error) {
    const size_t first = load->history->episode_count;
    fl_sql sql = fl_sql_prepare(load->store, packs, error);
    fl_sql_bind_int(&sql, load->period.start);
    fl_sql_bind_int(&sql, load->period.end);
    fl_unpacked pack;
    while (fl_packs_next(&sql, FL_NONE, &pack))
        for (size_t i = 0; i < pack.count && sql.status == FL_OK; i++)
            if (is_wanted(&pack.episodes[i], load->period))
                sql.status = add_episode(load, pack.episodes[i], error);
    sort_slots(load->history, first);
    return fl_sql_finish(&sql);
}

static fl_status load_gaps(fl_history_load *load, fl_error *error) {
    fl_history *history = load->history;
    fl_sql sql = fl_sql_prepare(load->store,
                                "SELECT source, start_us, end_us FROM source_gaps"
                                " WHERE end_us >= ? AND start_us <= ? ORDER BY start_us, end_us, source",
                                error);
    fl_sql_bind_int(&sql, load->period.start);
    fl_sql_bind_int(&sql, load->period.end);
    size_t capacity = 0;
    while (fl_sql_row(&sql) &&
           fl_sql_need_memory(&sql, FL_RESERVE(history->gaps, capacity, history->gap_count + 1))) {
        fl_gap *gap = &history->gaps[history->gap_count++];
        gap->source = (uint32_t)fl_sql_int(&sql);
        gap->period.start = fl_sql_int(&sql);
        gap->period.end = fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}

/* An empty period, at the start of what was asked for, when the logs cover none of it. */
static fl_status load_period(fl_history_load *load, fl_error *error) {
    fl_sql sql = fl_sql_prepare(load->store, "SELECT min(start_us), max(end_us) FROM sources", error);
    if (fl_sql_row(&sql)) {
        const fl_time first = fl_sql_int(&sql), last = fl_sql_int(&sql);
        const fl_time start = FL_MIN(FL_MAX(first, load->period.start), load->period.end);
        load->history->period = (fl_period){start, FL_MAX(start, FL_MIN(last, load->period.end))};
    }
    return fl_sql_finish(&sql);
}

static fl_status load_all(fl_history_load *load, fl_error *error) {
    FL_TRY(map_create(load->store, "SELECT max(id) FROM event_types", &load->types, error));
    FL_TRY(map_create(load->store, "SELECT max(id) FROM nodes", &load->nodes, error));
    FL_TRY(load_types(load->store, &load->history->catalog, &load->types, error));
    FL_TRY(load_nodes(load, error));
    FL_TRY(load_links(load, error));
    FL_TRY(load_period(load, error));
    if (load->with_ongoing)
        FL_TRY(load_episodes(load, ONGOING_PACKS, is_long_and_ongoing, error));
    FL_TRY(load_episodes(load, FL_PACKS_OF_PERIOD, starts_within, error));
    FL_TRY(fl_history_load_jobs(load, error));
    return load_gaps(load, error);
}

static fl_status load_history(fl_history_load load, fl_error *error) {
    *load.history = (fl_history){0};
    FL_TRY(fl_sql_hold(load.store, error));
    const fl_status status = load_all(&load, error);
    free(load.nodes.dense);
    free(load.types.dense);
    return fl_sql_release(load.store, status, error);
}

fl_status fl_store_load_history(fl_store *store, fl_period period, fl_history *history, fl_error *error) {
    return load_history((fl_history_load){store, period, history}, error);
}

fl_status fl_store_load_window(fl_store *store, fl_period period, fl_history *history, fl_error *error) {
    return load_history((fl_history_load){store, period, history, .with_ongoing = true}, error);
}
