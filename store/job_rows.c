#include "store/job_rows.h"

#include "store/packs.h"

#include <stdlib.h>

fl_job_rows fl_job_rows_open(fl_writer *writer, fl_error *error) {
    return (fl_job_rows){
        writer,
        fl_sql_cached(
            writer->store,
            "INSERT INTO job_runs VALUES (?, ?, ?, ?, ?, ?, ?, NULL, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
            error)};
}

void fl_job_rows_close(fl_job_rows *rows) {
    fl_sql_finish(&rows->insert_run);
    fl_names_free(&rows->names);
    free(rows->run_nodes.ids);
    free(rows->named_nodes.ids);
    fl_buffer_free(&rows->hostlist);
    fl_buffer_free(&rows->ranges);
    fl_runs_free(&rows->episodes);
}

static fl_status add_names(fl_job_rows *rows, fl_text hostlist, fl_error *error) {
    const fl_naming *naming = &rows->writer->naming;
    return naming->expand(naming->context, hostlist, &rows->names, error);
}

/* The row ids of rows->names, in their order. Nodes past the limit of the database are left out. */
static fl_status register_names(fl_job_rows *rows, fl_row_ids *nodes, size_t *count, fl_error *error) {
    if (!FL_RESERVE(nodes->ids, nodes->capacity, rows->names.count))
        return FL_NO_MEMORY(error);
    *count = 0;
    for (size_t i = 0; i < rows->names.count; i++) {
        const fl_status status =
            fl_registry_node(rows->writer, rows->names.items[i], &nodes->ids[*count], error);
        if (status == FL_ERR_INPUT)
            continue;
        FL_TRY(status);
        ++*count;
    }
    return FL_OK;
}

/* Fills rows->named_nodes. */
static fl_status find_named_nodes(fl_job_rows *rows, fl_text hostlist, size_t *count, fl_error *error) {
    fl_names_clear(&rows->names);
    FL_TRY(add_names(rows, hostlist, error));
    return register_names(rows, &rows->named_nodes, count, error);
}

/* Fills rows->run_nodes. Where the scheduler does not list a job's nodes, they are those that speak of it. */
static fl_status find_run_nodes(fl_job_rows *rows, const fl_derived_run *run, const fl_job_mention *mentions,
                                size_t count, fl_text *hostlist, fl_error *error) {
    *hostlist = run->facts.hostlist;
    fl_names_clear(&rows->names);
    FL_TRY(add_names(rows, *hostlist, error));
    if (hostlist->length == 0 || run->some_nodes) {
        FL_TRY(add_names(rows, run->facts.failed_node, error));
        for (size_t i = 0; i < count; i++)
            if (!mentions[i].lines.job_wide)
                FL_TRY(add_names(rows, mentions[i].subject, error));
        fl_buffer_clear(&rows->hostlist);
        for (size_t i = 0; i < rows->names.count; i++)
            fl_buffer_printf(&rows->hostlist, "%s%s", i > 0 ? "," : "", rows->names.items[i].data);
        FL_TRY(fl_buffer_check(&rows->hostlist, error));
        *hostlist = fl_buffer_view(&rows->hostlist);
    }
    return register_names(rows, &rows->run_nodes, &rows->run_node_count, error);
}

static fl_status place_mention(fl_job_rows *rows, const fl_derived_run *run, const fl_job_mention *mention,
                               fl_error *error) {
    fl_episode episode = mention->lines;
    const bool lists_all = fl_text_equal(mention->subject, run->facts.hostlist) && !run->some_nodes;
    const uint32_t *nodes = rows->run_nodes.ids;
    size_t count = rows->run_node_count;
    if (!lists_all && (!episode.job_wide || count == 0)) {
        FL_TRY(find_named_nodes(rows, mention->subject, &count, error));
        nodes = rows->named_nodes.ids;
    }
    episode.job_wide |= lists_all && count > 1;
    if (episode.job_wide && count > FL_WIDE_JOB)
        count = 1;
    for (size_t i = 0; i < count; i++) {
        episode.node = nodes[i];
        FL_TRY(fl_runs_push(&rows->episodes, &episode, error));
    }
    return FL_OK;
}

/* Sorts rows->run_nodes, and fills rows->ranges. */
static fl_status encode_nodes(fl_job_rows *rows, fl_error *error) {
    uint32_t *nodes = rows->run_nodes.ids;
    const size_t count = rows->run_node_count;
    bool ascending = true;
    for (size_t i = 1; i < count; i++)
        ascending &= nodes[i - 1] < nodes[i];
    if (!ascending)
        fl_sort(nodes, count, sizeof *nodes, fl_id_compare);
    fl_buffer_clear(&rows->ranges);
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (++next < count && nodes[next] == nodes[next - 1] + 1)
            continue;
        fl_varint_put(&rows->ranges, nodes[first] - (first ? nodes[first - 1] + 1 : 0));
        fl_varint_put(&rows->ranges, next - first);
    }
    return fl_buffer_check(&rows->ranges, error);
}

/* 0 for none. */
static fl_status find_failed_node(fl_job_rows *rows, const fl_job_note *facts, uint32_t *node,
                                  fl_error *error) {
    size_t count = 0;
    if (facts->failed_node.length > 0)
        FL_TRY(find_named_nodes(rows, facts->failed_node, &count, error));
    const bool lost_its_only_node = facts->state == FL_JOB_NODE_FAIL && rows->run_node_count == 1;
    *node = count > 0 ? rows->named_nodes.ids[0] : lost_its_only_node ? rows->run_nodes.ids[0] : 0;
    return FL_OK;
}

static void widen(fl_period *span, fl_time time) {
    if (time != FL_NO_TIME)
        *span = (fl_period){span->start == FL_NO_TIME ? time : FL_MIN(span->start, time),
                            FL_MAX(span->end, time)};
}

static fl_period span_of(const fl_derived_run *run, const fl_runs *episodes) {
    fl_period span = {FL_NO_TIME, FL_NO_TIME};
    widen(&span, run->facts.start);
    widen(&span, run->facts.end);
    widen(&span, run->listed_to);
    for (size_t i = 0; i < episodes->count; i++) {
        widen(&span, episodes->items[i].start);
        widen(&span, episodes->items[i].end);
    }
    return span;
}

static fl_status insert_run(fl_job_rows *rows, fl_text job, const fl_derived_run *run, fl_text hostlist,
                            fl_error *error) {
    const fl_job_note *facts = &run->facts;
    const fl_period span = span_of(run, &rows->episodes);
    uint32_t failed_node = 0;
    FL_TRY(find_failed_node(rows, facts, &failed_node, error));
    FL_TRY(encode_nodes(rows, error));
    fl_sql *sql = &rows->insert_run;
    fl_sql_bind_text(sql, job);
    fl_sql_bind_time(sql, facts->start);
    fl_sql_bind_time(sql, facts->end);
    fl_sql_bind_string(sql, fl_job_state_name(facts->state));
    fl_sql_bind_text(sql, hostlist);
    fl_sql_bind_int(sql, (int64_t)rows->run_node_count);
    fl_sql_bind_blob(sql, rows->ranges.data, rows->ranges.length);
    fl_sql_bind_int(sql, failed_node);
    fl_sql_bind_int(sql, facts->has_exit_code ? facts->exit_code : FL_NO_EXIT_CODE);
    fl_sql_bind_int(sql, facts->signal);
    fl_sql_bind_int(sql, facts->time_limit);
    fl_sql_bind_int(sql, run->line.source);
    fl_sql_bind_int(sql, (int64_t)run->line.line);
    fl_sql_bind_time(sql, span.start);
    fl_sql_bind_time(sql, span.end);
    return fl_sql_run(sql);
}

fl_status fl_job_rows_save(fl_job_rows *rows, fl_text job, const fl_derived_run *run,
                           const fl_job_mention *mentions, size_t count, fl_error *error) {
    fl_text hostlist;
    FL_TRY(find_run_nodes(rows, run, mentions, count, &hostlist, error));
    rows->episodes.count = 0;
    for (size_t i = 0; i < count; i++)
        FL_TRY(place_mention(rows, run, &mentions[i], error));
    fl_runs_join(&rows->episodes, rows->writer->gaps);
    FL_TRY(insert_run(rows, job, run, hostlist, error));
    fl_store *store = rows->writer->store;
    return fl_packs_add(store, sqlite3_last_insert_rowid(store->db), &rows->episodes, error);
}
