/* Chains and rankings. One function for each table moves a row in either direction, so that saving and
 * loading cannot drift apart. */
#include "store/rankings.h"

#include "store/sql.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    fl_sql sql;
    const fl_history *names;
    bool saving;
    bool unknown; /* the row that was read names something that `names` lacks */
} row_mover;

static void move_count(row_mover *row, uint64_t *count) {
    if (row->saving)
        fl_sql_bind_int(&row->sql, (int64_t)*count);
    else
        *count = (uint64_t)fl_sql_int(&row->sql);
}

static void move_real(row_mover *row, double *real) {
    if (row->saving)
        fl_sql_bind_real(&row->sql, *real);
    else
        *real = fl_sql_real(&row->sql);
}

static void move_flag(row_mover *row, bool *flag) {
    uint64_t count = *flag;
    move_count(row, &count);
    *flag = count != 0;
}

static void move_time(row_mover *row, fl_time *time) {
    if (row->saving)
        fl_sql_bind_real(&row->sql, fl_seconds(*time));
    else
        *time = fl_time_from_seconds(fl_sql_real(&row->sql));
}

static void move_harm(row_mover *row, fl_harm *harm) {
    move_real(row, &harm->jobs);
    move_real(row, &harm->node_hours);
}

static void move_name(row_mover *row, const fl_names *names, uint32_t *id) {
    if (row->saving) {
        fl_sql_bind_string(&row->sql, *id == FL_NONE ? NULL : fl_names_get(names, *id));
        return;
    }
    *id = fl_names_find(names, fl_sql_text(&row->sql));
    row->unknown |= *id == FL_NONE && names != &row->names->topology.groups;
}

static void move_type(row_mover *row, uint32_t *type) {
    move_name(row, &row->names->catalog.names, type);
}

static void move_node(row_mover *row, uint32_t *node) {
    move_name(row, &row->names->topology.nodes, node);
}

static void bind_path(row_mover *row, const fl_chain *chain) {
    json_t *types = json_array();
    for (size_t i = 0; i < chain->length; i++) {
        json_t *name = json_string_nocheck(row->names->catalog.types[chain->types[i]].name);
        fl_sql_need_memory(&row->sql, json_array_append_new(types, name) == 0);
    }
    fl_sql_bind_json(&row->sql, types);
}

static void read_path(row_mover *row, fl_chain *chain) {
    json_t *types = json_loads(fl_sql_text(&row->sql).data, 0, NULL);
    chain->length = FL_MIN(json_array_size(types), (size_t)FL_CHAIN_MOST_TYPES);
    row->unknown |= chain->length == 0;
    for (size_t i = 0; i < chain->length; i++) {
        chain->types[i] = fl_catalog_find(&row->names->catalog, json_string_value(json_array_get(types, i)));
        row->unknown |= chain->types[i] == FL_NONE;
    }
    json_decref(types);
}

static void move_chain(row_mover *row, void *item) {
    fl_chain *chain = item;
    if (row->saving)
        bind_path(row, chain);
    else
        read_path(row, chain);
    move_count(row, &chain->occurrences);
    move_count(row, &chain->incidents);
    move_count(row, &chain->jobs);
    move_real(row, &chain->duration_s);
    uint64_t part_of = chain->part_of;
    move_count(row, &part_of);
    chain->part_of = part_of;
    move_node(row, &chain->example_node);
    move_time(row, &chain->example_time);
}

static void move_incident(row_mover *row, void *item) {
    fl_incident *incident = item;
    move_count(row, &incident->id);
    move_type(row, &incident->root_type);
    move_node(row, &incident->root_node);
    move_time(row, &incident->period.start);
    move_time(row, &incident->period.end);
    move_count(row, &incident->episodes);
    move_count(row, &incident->nodes);
    move_harm(row, &incident->harm);
    move_type(row, &incident->worst_type);
    move_flag(row, &incident->failure);
}

static void move_root_cause(row_mover *row, void *item) {
    fl_root_cause *cause = item;
    move_type(row, &cause->type);
    uint64_t *const counts[] = {&cause->incidents, &cause->failures, &cause->episodes, &cause->nodes};
    fl_harm *const harms[] = {&cause->harm, &cause->saved, &cause->saved_low, &cause->saved_high};
    for (size_t i = 0; i < FL_COUNT_OF(counts); i++)
        move_count(row, counts[i]);
    for (size_t i = 0; i < FL_COUNT_OF(harms); i++)
        move_harm(row, harms[i]);
    move_flag(row, &cause->unexplained);
}

static void move_offender(row_mover *row, void *item) {
    fl_offender *offender = item;
    move_node(row, &offender->node);
    move_count(row, &offender->failures);
    move_harm(row, &offender->harm);
    move_type(row, &offender->top_type);
    move_count(row, &offender->top_type_failures);
    move_real(row, &offender->expected);
    move_time(row, &offender->last);
}

static void move_reliability(row_mover *row, fl_reliability *subsystem) {
    move_count(row, &subsystem->failures);
    move_harm(row, &subsystem->harm);
    move_real(row, &subsystem->mtbf_s);
    move_real(row, &subsystem->mtbf_low_s);
    move_real(row, &subsystem->mtbf_high_s);
}

static void move_hotspot(row_mover *row, void *item) {
    fl_hotspot *spot = item;
    move_name(row, &row->names->topology.groups, &spot->cabinet);
    move_name(row, &row->names->topology.groups, &spot->chassis);
    move_count(row, &spot->nodes);
    move_count(row, &spot->failures);
    move_harm(row, &spot->harm);
}

static const char *subsystem_key(size_t subsystem) {
    return fl_subsystem_names[subsystem] ? fl_subsystem_names[subsystem] : "unknown";
}

static void move_step(row_mover *row, void *item) {
    fl_time_step *step = item;
    move_time(row, &step->period.start);
    move_time(row, &step->period.end);
    move_harm(row, &step->harm);
    json_t *counts = row->saving ? json_object() : json_loads(fl_sql_text(&row->sql).data, 0, NULL);
    uint64_t total = 0;
    for (size_t i = 0; i < FL_COUNT_OF(step->failures); i++) {
        if (!row->saving)
            step->failures[i] = (uint64_t)json_integer_value(json_object_get(counts, subsystem_key(i)));
        else if (step->failures[i] > 0)
            fl_sql_need_memory(&row->sql,
                               json_object_set_new(counts, subsystem_key(i),
                                                   json_integer((json_int_t)step->failures[i])) == 0);
        total += step->failures[i];
    }
    if (row->saving)
        fl_sql_bind_json(&row->sql, counts);
    else
        json_decref(counts);
    move_count(row, &total);
}

/* An array of fl_rankings. Rows are numbered in the order of their insertion, which is their rank. */
typedef struct {
    const char *insert, *select;
    void (*move)(row_mover *row, void *item);
    size_t item_size, array_offset, count_offset;
} ranked_table;

#define TABLE(name, columns, values)                                                                         \
    "INSERT INTO " name " (" columns ") VALUES (" values ")",                                                \
        "SELECT " columns " FROM " name " ORDER BY rowid"
#define ARRAY(type, array, count) sizeof(type), offsetof(fl_rankings, array), offsetof(fl_rankings, count)

static const ranked_table tables[] = {
    {TABLE("chains", "types, occurrences, incidents, jobs, duration_s, part_of, example_node, example_time",
           "?, ?, ?, ?, ?, nullif(?, 0), ?, ?"),
     move_chain, ARRAY(fl_chain, chains, chain_count)},
    {TABLE("root_causes",
           "type, incidents, failures, episodes, nodes, jobs, node_hours, saved_jobs, saved_node_hours,"
           " saved_jobs_low, saved_node_hours_low, saved_jobs_high, saved_node_hours_high, unexplained",
           "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"),
     move_root_cause, ARRAY(fl_root_cause, root_causes, root_cause_count)},
    {TABLE("offenders", "node, failures, jobs, node_hours, top_type, top_type_failures, expected, last",
           "?, ?, ?, ?, ?, ?, ?, ?"),
     move_offender, ARRAY(fl_offender, offenders, offender_count)},
    {TABLE("failures_by_place", "cabinet, chassis, nodes, failures, jobs, node_hours", "?, ?, ?, ?, ?, ?"),
     move_hotspot, ARRAY(fl_hotspot, hotspots, hotspot_count)},
    {TABLE("failures_by_time", "start, \"end\", jobs, node_hours, subsystems, failures", "?, ?, ?, ?, ?, ?"),
     move_step, ARRAY(fl_time_step, timeline, step_count)},
    {NULL,
     "SELECT id, root_type, root_node, start, \"end\", episodes, nodes, jobs, node_hours, worst_type, failure"
     " FROM incidents WHERE rank > 0 ORDER BY rank",
     move_incident, ARRAY(fl_incident, worst, worst_count)},
};

static fl_status save_table(fl_store *store, const fl_history *names, const ranked_table *table,
                            const fl_rankings *rankings, fl_error *error) {
    char *items = NULL;
    size_t count = 0;
    memcpy((void *)&items, (const char *)rankings + table->array_offset, sizeof items);
    memcpy(&count, (const char *)rankings + table->count_offset, sizeof count);
    row_mover row = {fl_sql_prepare(store, table->insert, error), names, .saving = true};
    for (size_t i = 0; i < count; i++) {
        table->move(&row, items + i * table->item_size);
        fl_sql_run(&row.sql);
    }
    return fl_sql_finish(&row.sql);
}

static fl_status load_table(fl_store *store, const fl_history *names, const ranked_table *table,
                            fl_rankings *rankings, fl_error *error) {
    char *items = NULL;
    size_t count = 0, capacity = 0;
    row_mover row = {fl_sql_prepare(store, table->select, error), names};
    while (fl_sql_row(&row.sql) &&
           fl_sql_need_memory(&row.sql, count < capacity || fl_grow((void *)&items, &capacity, count + 1,
                                                                    table->item_size))) {
        row.unknown = false;
        table->move(&row, memset(items + count * table->item_size, 0, table->item_size));
        count += !row.unknown;
    }
    memcpy((char *)rankings + table->array_offset, (const void *)&items, sizeof items);
    memcpy((char *)rankings + table->count_offset, &count, sizeof count);
    return fl_sql_finish(&row.sql);
}

static fl_status save_subsystems(fl_store *store, const fl_rankings *rankings, fl_error *error) {
    row_mover row = {
        fl_sql_prepare(store, "INSERT INTO subsystem_failures VALUES (?, ?, ?, ?, ?, ?, ?)", error),
        .saving = true};
    for (size_t i = 0; i < FL_COUNT_OF(rankings->subsystems); i++) {
        fl_reliability subsystem = rankings->subsystems[i];
        if (subsystem.failures == 0)
            continue;
        fl_sql_bind_string(&row.sql, fl_subsystem_names[i]);
        move_reliability(&row, &subsystem);
        fl_sql_run(&row.sql);
    }
    return fl_sql_finish(&row.sql);
}

/* Every failure has a subsystem or none, so these add up to the totals. */
static fl_status load_subsystems(fl_store *store, fl_rankings *rankings, fl_error *error) {
    for (size_t i = 0; i < FL_COUNT_OF(rankings->subsystems); i++)
        rankings->subsystems[i] = (fl_reliability){.mtbf_s = NAN, .mtbf_low_s = NAN, .mtbf_high_s = NAN};
    row_mover row = {
        fl_sql_prepare(store,
                       "SELECT subsystem, failures, jobs, node_hours, mtbf_s, mtbf_low_s, mtbf_high_s"
                       " FROM subsystem_failures",
                       error)};
    while (fl_sql_row(&row.sql)) {
        fl_reliability *subsystem =
            &rankings->subsystems[fl_word_index(fl_subsystem_names, fl_sql_text(&row.sql))];
        move_reliability(&row, subsystem);
        rankings->failure_count += subsystem->failures;
        fl_harm_add(&rankings->harm, subsystem->harm);
    }
    return fl_sql_finish(&row.sql);
}

fl_status fl_store_save_rankings(fl_store *store, const fl_history *history, const fl_rankings *rankings,
                                 fl_error *error) {
    FL_TRY(fl_sql_script(
        store,
        "DELETE FROM chains; DELETE FROM root_causes; DELETE FROM offenders;"
        " DELETE FROM subsystem_failures; DELETE FROM failures_by_place; DELETE FROM failures_by_time",
        error));
    for (size_t i = 0; i < FL_COUNT_OF(tables); i++)
        if (tables[i].insert)
            FL_TRY(save_table(store, history, &tables[i], rankings, error));
    FL_TRY(save_subsystems(store, rankings, error));
    fl_sql sql = fl_sql_prepare(store, "UPDATE incident_rows SET rank = ? WHERE id = ?", error);
    for (size_t i = 0; i < rankings->worst_count; i++) {
        fl_sql_bind_int(&sql, (int64_t)i + 1);
        fl_sql_bind_int(&sql, (int64_t)rankings->worst[i].id);
        fl_sql_run(&sql);
    }
    return fl_sql_finish(&sql);
}

fl_status fl_store_load_rankings(fl_store *store, const fl_history *names, fl_rankings *rankings,
                                 fl_error *error) {
    *rankings = (fl_rankings){0};
    int64_t incidents = 0;
    FL_TRY(fl_sql_scalar(store, "SELECT max(id) FROM incident_rows", &incidents, error));
    rankings->incident_count = (uint64_t)incidents;
    for (size_t i = 0; i < FL_COUNT_OF(tables); i++)
        FL_TRY(load_table(store, names, &tables[i], rankings, error));
    return load_subsystems(store, rankings, error);
}
