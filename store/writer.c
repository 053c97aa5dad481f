#include "store/gaps.h"
#include "store/writer_parts.h"

#include <stdlib.h>

fl_status fl_writer_open(fl_store *store, const fl_naming *naming, fl_writer **writer, fl_error *error) {
    *writer = fl_alloc(1, sizeof **writer);
    if (!*writer)
        return FL_NO_MEMORY(error);
    (*writer)->store = store;
    (*writer)->naming = *naming;
    /* Changes stay in memory until the commit, so readers are shut out only while that is written. */
    FL_TRY(fl_sql_script(store, "PRAGMA cache_spill = 32768", error));
    FL_TRY(fl_episodes_survey(*writer, error));
    return fl_registry_load(*writer, error);
}

fl_status fl_writer_begin(fl_writer *writer, fl_error *error) {
    if (!writer->in_transaction)
        FL_TRY(fl_store_begin(writer->store, error));
    writer->in_transaction = true;
    return FL_OK;
}

fl_status fl_writer_commit(fl_writer *writer, fl_error *error) {
    if (!writer->in_transaction)
        return FL_OK;
    fl_status status = fl_episodes_flush(writer, error);
    if (status == FL_OK)
        status = fl_jobs_flush(writer, error);
    writer->in_transaction = false;
    return fl_store_end(writer->store, status, error);
}

static fl_status commit_last(fl_writer *writer, fl_error *error) {
    FL_TRY(fl_writer_begin(writer, error));
    FL_TRY(fl_store_find_gaps(writer->store, error));
    return fl_writer_commit(writer, error);
}

fl_status fl_writer_close(fl_writer *writer, fl_status status, fl_error *error) {
    if (!writer)
        return status;
    if (status == FL_OK)
        status = commit_last(writer, error);
    if (writer->in_transaction)
        status = fl_store_end(writer->store, status, error);
    fl_names_free(&writer->nodes);
    fl_catalog_free(&writer->catalog);
    free(writer->node_rows.ids);
    free(writer->type_rows.ids);
    free(writer->gaps);
    free(writer->written);
    free(writer->batch_nodes.ids);
    free(writer->batch_types.ids);
    fl_runs_free(&writer->pending);
    fl_names_free(&writer->touched_jobs);
    free(writer);
    return status;
}

static void bind_buffer(fl_sql *sql, const fl_buffer *buffer) {
    fl_sql_bind_blob(sql, buffer->data, buffer->length);
}

static void bind_counts(fl_sql *sql, const fl_batch *batch) {
    fl_sql_bind_int(sql, (int64_t)batch->unparsed);
    fl_sql_bind_int(sql, (int64_t)batch->events);
    fl_sql_bind_int(sql, (int64_t)batch->unmatched);
}

static fl_status count_types(fl_writer *writer, const fl_batch *batch, bool removed, fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(writer->store,
                       "UPDATE event_types SET lines = lines + ?, resolution_us = max(resolution_us, ?),"
                       " has_end = has_end OR ? WHERE id = ?",
                       error);
    for (size_t id = 0; id < batch->block.types.count; id++) {
        const int64_t lines = (int64_t)batch->types[id].lines;
        fl_sql_bind_int(&sql, removed ? -lines : lines);
        fl_sql_bind_int(&sql, batch->types[id].resolution);
        fl_sql_bind_int(&sql, batch->types[id].has_end);
        fl_sql_bind_int(&sql, writer->batch_types.ids[id]);
        fl_sql_run(&sql);
    }
    return fl_sql_finish(&sql);
}

/* For one source, or for all with 0. */
static fl_status recount_sources(fl_writer *writer, uint32_t source, fl_error *error) {
    fl_sql sql =
        fl_sql_prepare(writer->store,
                       "UPDATE sources SET (lines, bytes, unparsed, events, unmatched, start_us, end_us) ="
                       " (SELECT total(lines), total(bytes), total(unparsed), total(events), "
                       "total(unmatched), min(start_us),"
                       "  max(end_us) FROM blocks WHERE source = sources.id) WHERE ? IN (0, id)",
                       error);
    fl_sql_bind_int(&sql, source);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

static fl_status delete_block(fl_writer *writer, const fl_block_ref *ref, fl_error *error) {
    static const char *const statements[] = {"DELETE FROM block_data WHERE block = ?",
                                             "DELETE FROM blocks WHERE id = ?"};
    for (size_t i = 0; i < FL_COUNT_OF(statements); i++) {
        fl_sql sql = fl_sql_prepare(writer->store, statements[i], error);
        fl_sql_bind_int(&sql, ref->id);
        fl_sql_run(&sql);
        FL_TRY(fl_sql_finish(&sql));
    }
    return recount_sources(writer, ref->first.source, error);
}

static fl_status retract_block(fl_writer *writer, const fl_block_ref *ref, fl_batch *batch, fl_error *error) {
    batch->content = ref->content;
    FL_TRY(fl_batch_summarize(batch, &writer->catalog, error));
    FL_TRY(fl_registry_resolve(writer, batch, error));
    FL_TRY(delete_block(writer, ref, error));
    FL_TRY(count_types(writer, batch, true, error));
    FL_TRY(fl_jobs_retract(writer, ref->first, error));
    return fl_episodes_retract(writer, batch, error);
}

/* The half-written line that a source ended with gives way to the whole one. */
static fl_status retract_unfinished(fl_writer *writer, fl_overlap *stored, fl_error *error) {
    fl_block_list list = {0};
    fl_block_reader reader = {writer->store};
    fl_batch batch = {0};
    fl_status status = fl_store_list_blocks(
        writer->store, &(fl_block_filter){stored->source, stored->lines + 1}, &list, error);
    if (status == FL_OK && list.count == 1 && list.items[0].content.unfinished) {
        status = fl_block_reader_load(&reader, list.items, error);
        fl_block_swap(&batch.block, &reader.block);
        if (status == FL_OK)
            status = retract_block(writer, list.items, &batch, error);
    }
    stored->finishes_line = false;
    fl_batch_free(&batch);
    fl_block_reader_free(&reader);
    fl_block_list_free(&list);
    return status;
}

static fl_status insert_source(fl_writer *writer, fl_source *source, fl_error *error) {
    fl_sql sql = fl_sql_prepare(writer->store,
                                "INSERT INTO sources (path, format, default_host) VALUES (?, ?, ?)", error);
    fl_sql_bind_foreign(&sql, source->path);
    fl_sql_bind_string(&sql, source->format);
    fl_sql_bind_string(&sql, source->default_host);
    fl_sql_run(&sql);
    source->stored.source = (uint32_t)sqlite3_last_insert_rowid(writer->store->db);
    return fl_sql_finish(&sql);
}

/* Heads cover only what is stored, since the process may be killed before it stores more. */
static fl_status save_heads(fl_writer *writer, const fl_source *source, fl_error *error) {
    fl_sql remove = fl_sql_prepare(
        writer->store, "DELETE FROM source_heads WHERE hash = ? AND longest IN (0, 1) AND source = ?", error);
    fl_sql insert = fl_sql_prepare(writer->store, "INSERT INTO source_heads VALUES (?, ?, ?)", error);
    const uint64_t bytes = source->stored.bytes;
    for (size_t level = 0; level < source->heads.count && bytes >> level > 0; level++) {
        fl_sql_bind_int(&remove, (int64_t)source->heads.hashes[level]);
        fl_sql_bind_int(&remove, source->stored.source);
        if (fl_sql_run(&remove) != FL_OK)
            break;
        fl_sql_bind_int(&insert, (int64_t)source->heads.hashes[level]);
        fl_sql_bind_int(&insert, level + 1 == source->heads.count || bytes >> level == 1);
        fl_sql_bind_int(&insert, source->stored.source);
        if (fl_sql_run(&insert) != FL_OK)
            break;
    }
    const fl_status removed = fl_sql_finish(&remove), inserted = fl_sql_finish(&insert);
    return removed != FL_OK ? removed : inserted;
}

static fl_status insert_block(fl_writer *writer, fl_place first, const fl_batch *batch, fl_error *error) {
    fl_sql sql = fl_sql_prepare(
        writer->store, "INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", error);
    fl_sql_bind_int(&sql, first.source);
    fl_sql_bind_int(&sql, (int64_t)first.line);
    fl_sql_bind_int(&sql, (int64_t)batch->block.count);
    fl_sql_bind_int(&sql, (int64_t)batch->content.bytes);
    fl_sql_bind_int(&sql, (int64_t)batch->content.hash);
    fl_sql_bind_int(&sql, batch->content.unfinished);
    bind_counts(&sql, batch);
    fl_sql_bind_time(&sql, batch->period.start);
    fl_sql_bind_time(&sql, batch->period.end);
    bind_buffer(&sql, &batch->activity);
    bind_buffer(&sql, &batch->type_filter);
    fl_sql_run(&sql);
    FL_TRY(fl_sql_finish(&sql));
    sql =
        fl_sql_prepare(writer->store, "INSERT INTO block_data VALUES (last_insert_rowid(), ?, ?, ?)", error);
    bind_buffer(&sql, &batch->node_filter);
    bind_buffer(&sql, &batch->fields);
    bind_buffer(&sql, &batch->text);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

/* The source takes the name and format of the file that extends it, since only that one has all its lines,
 * and its host if it had none. */
static fl_status count_in_source(fl_writer *writer, const fl_source *source, const fl_batch *batch,
                                 fl_error *error) {
    const fl_overlap *stored = &source->stored;
    fl_sql sql = fl_sql_prepare(
        writer->store,
        "UPDATE sources SET lines = ?, bytes = ?, unparsed = unparsed + ?, events = events + ?,"
        " unmatched = unmatched + ?, start_us = coalesce(min(start_us, ?6), start_us, ?6),"
        " end_us = coalesce(max(end_us, ?7), end_us, ?7), resolution_us = max(resolution_us, ?8), gaps_known "
        "= 0,"
        " problem = 'the ingest has not finished', path = coalesce(nullif(?10, '-'), path),"
        " default_host = iif(?11, ?12, default_host), format = ?13 WHERE id = ?9",
        error);
    fl_sql_bind_int(&sql, (int64_t)stored->lines);
    fl_sql_bind_int(&sql, (int64_t)stored->bytes);
    bind_counts(&sql, batch);
    fl_sql_bind_time(&sql, batch->period.start);
    fl_sql_bind_time(&sql, batch->period.end);
    fl_sql_bind_int(&sql, batch->resolution);
    fl_sql_bind_int(&sql, stored->source);
    fl_sql_bind_foreign(&sql, source->path);
    fl_sql_bind_int(&sql, fl_is_stand_in_host(fl_text_of(stored->default_host)));
    fl_sql_bind_string(&sql, source->default_host);
    fl_sql_bind_string(&sql, source->format);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_writer_append(fl_writer *writer, fl_source *source, const fl_batch *batch, fl_error *error) {
    fl_overlap *stored = &source->stored;
    FL_TRY(fl_writer_begin(writer, error));
    FL_TRY(fl_registry_resolve(writer, batch, error));
    if (stored->finishes_line) {
        FL_TRY(retract_unfinished(writer, stored, error));
        FL_TRY(fl_registry_resolve(writer, batch, error));
    }
    if (stored->source == 0)
        FL_TRY(insert_source(writer, source, error));
    const fl_place first = {stored->source, stored->lines + 1};
    const bool within_heads = stored->bytes < FL_HEAD_BYTES;
    stored->lines += batch->block.count;
    stored->bytes += batch->content.bytes;
    if (within_heads)
        FL_TRY(save_heads(writer, source, error));
    FL_TRY(insert_block(writer, first, batch, error));
    FL_TRY(count_in_source(writer, source, batch, error));
    FL_TRY(count_types(writer, batch, false, error));
    FL_TRY(fl_jobs_note(writer, batch, first, error));
    return fl_episodes_queue(writer, batch, first, error);
}

fl_status fl_writer_describe(fl_writer *writer, const fl_source *source, const char *assumptions,
                             const char *problem, fl_error *error) {
    FL_TRY(fl_writer_begin(writer, error));
    fl_sql sql = fl_sql_prepare(writer->store,
                                "UPDATE sources SET assumptions = coalesce(?1, assumptions), problem = ?2"
                                " WHERE id = ?3 AND (assumptions != ?1 OR problem != ?2)",
                                error);
    fl_sql_bind_foreign(&sql, assumptions);
    fl_sql_bind_foreign(&sql, problem);
    fl_sql_bind_int(&sql, source->stored.source);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_writer_forget_episodes(fl_writer *writer, fl_error *error) {
    writer->inherited = FL_NO_PERIOD;
    FL_TRY(fl_writer_begin(writer, error));
    return fl_sql_script(
        writer->store,
        "DELETE FROM episode_rows; UPDATE event_types SET lines = 0, resolution_us = 0, has_end = 0", error);
}

fl_status fl_writer_retype(fl_writer *writer, const fl_block_ref *ref, const fl_batch *batch,
                           fl_error *error) {
    FL_TRY(fl_registry_resolve(writer, batch, error));
    fl_sql sql = fl_sql_prepare(
        writer->store,
        "UPDATE blocks SET unparsed = ?, events = ?, unmatched = ?, type_filter = ? WHERE id = ?", error);
    bind_counts(&sql, batch);
    bind_buffer(&sql, &batch->type_filter);
    fl_sql_bind_int(&sql, ref->id);
    fl_sql_run(&sql);
    FL_TRY(fl_sql_finish(&sql));
    sql = fl_sql_prepare(
        writer->store,
        "UPDATE block_data SET node_filter = ?1, fields = ?2 WHERE block = ?3 AND fields != ?2", error);
    bind_buffer(&sql, &batch->node_filter);
    bind_buffer(&sql, &batch->fields);
    fl_sql_bind_int(&sql, ref->id);
    fl_sql_run(&sql);
    FL_TRY(fl_sql_finish(&sql));
    FL_TRY(count_types(writer, batch, false, error));
    return fl_episodes_queue(writer, batch, ref->first, error);
}

fl_status fl_writer_finish_retyping(fl_writer *writer, fl_error *error) {
    FL_TRY(fl_episodes_flush(writer, error));
    FL_TRY(recount_sources(writer, 0, error));
    return fl_jobs_derive_all(writer, error);
}
