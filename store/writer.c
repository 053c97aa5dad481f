#include "store/gaps.h"
#include "store/writer_parts.h"

#include <stdlib.h>

fl_status fl_writer_open(fl_store *store, const fl_naming *naming, fl_packing_options packing,
                         fl_writer **writer, fl_error *error) {
    *writer = fl_alloc(1, sizeof **writer);
    if (!*writer)
        return FL_NO_MEMORY(error);
    (*writer)->store = store;
    (*writer)->node_lock = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    (*writer)->naming = *naming;
    (*writer)->packer = (fl_episode_packer){store, packing};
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
        status = fl_episodes_mend(writer, error);
    if (status == FL_OK)
        status = fl_registry_flush(writer, error);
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
    free(writer->tallies);
    fl_written_free(&writer->written);
    free(writer->batch_nodes.ids);
    free(writer->batch_types.ids);
    fl_runs_free(&writer->pending);
    fl_episode_packer_free(&writer->packer);
    fl_runs_free(&writer->doubted);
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
    fl_sql_bind_int(sql, (int64_t)batch->copies);
    fl_sql_bind_string(sql, batch->sole_host);
}

static fl_status insert_block(fl_writer *writer, fl_place first, const fl_batch *batch, fl_error *error) {
    fl_sql sql = fl_sql_cached(writer->store,
                               "INSERT INTO blocks (source, first_line, lines, bytes, content_hash, "
                               "unfinished, unparsed, events, unmatched,"
                               " copies, sole_host, start_us, end_us, activity, type_filter, compared)"
                               " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                               error);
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
    sql = fl_sql_cached(writer->store, "INSERT INTO block_data VALUES (last_insert_rowid(), ?, ?, ?)", error);
    bind_buffer(&sql, &batch->node_filter);
    bind_buffer(&sql, &batch->fields);
    bind_buffer(&sql, &batch->text);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_writer_append(fl_writer *writer, fl_source *source, const fl_batch *batch, fl_error *error) {
    fl_overlap *stored = &source->stored;
    FL_TRY(fl_writer_begin(writer, error));
    FL_TRY(fl_registry_resolve(writer, batch, error));
    if (stored->finishes_line) {
        FL_TRY(fl_writer_retract_unfinished(writer, source, error));
        FL_TRY(fl_registry_resolve(writer, batch, error));
    }
    const bool is_new = stored->source == 0;
    if (is_new)
        FL_TRY(fl_sources_add(writer, source, error));
    const fl_place first = {stored->source, stored->lines + 1};
    const bool within_heads = stored->bytes < FL_HEAD_BYTES;
    stored->lines += batch->block.count;
    stored->bytes += batch->content.bytes;
    if (within_heads)
        FL_TRY(fl_sources_save_heads(writer, source, is_new, error));
    FL_TRY(insert_block(writer, first, batch, error));
    FL_TRY(fl_sources_count(writer, source, batch, error));
    FL_TRY(fl_registry_count(writer, batch, false, error));
    FL_TRY(fl_jobs_note(writer, batch, first, error));
    FL_TRY(fl_jobs_mention(writer, batch, first, error));
    return fl_episodes_queue(writer, batch, first, error);
}

fl_status fl_writer_forget_episodes(fl_writer *writer, fl_error *error) {
    writer->inherited = FL_NO_PERIOD;
    FL_TRY(fl_writer_begin(writer, error));
    return fl_sql_script(
        writer->store,
        "DELETE FROM episode_packs; DELETE FROM long_episodes; DELETE FROM job_mentions;"
        "DELETE FROM job_runs;"
        "UPDATE event_types SET lines = 0, resolution_us = 0, has_end = 0; UPDATE blocks SET compared = 0",
        error);
}

fl_status fl_writer_replace_fields(fl_writer *writer, const fl_block_ref *ref, const fl_batch *batch,
                                   fl_error *error) {
    FL_TRY(fl_registry_resolve(writer, batch, error));
    fl_sql sql =
        fl_sql_cached(writer->store,
                      "UPDATE blocks SET unparsed = ?, events = ?, unmatched = ?, copies = ?, sole_host = ?,"
                      " type_filter = ? WHERE id = ?",
                      error);
    bind_counts(&sql, batch);
    bind_buffer(&sql, &batch->type_filter);
    fl_sql_bind_int(&sql, ref->id);
    fl_sql_run(&sql);
    FL_TRY(fl_sql_finish(&sql));
    sql = fl_sql_cached(
        writer->store,
        "UPDATE block_data SET node_filter = ?1, fields = ?2 WHERE block = ?3 AND fields != ?2", error);
    bind_buffer(&sql, &batch->node_filter);
    bind_buffer(&sql, &batch->fields);
    fl_sql_bind_int(&sql, ref->id);
    fl_sql_run(&sql);
    FL_TRY(fl_sql_finish(&sql));
    FL_TRY(fl_registry_count(writer, batch, false, error));
    return fl_jobs_mention(writer, batch, ref->first, error);
}

fl_status fl_writer_retype(fl_writer *writer, const fl_block_ref *ref, const fl_batch *batch,
                           fl_error *error) {
    FL_TRY(fl_writer_replace_fields(writer, ref, batch, error));
    return fl_episodes_queue(writer, batch, ref->first, error);
}

fl_status fl_writer_finish_retyping(fl_writer *writer, fl_error *error) {
    FL_TRY(fl_episodes_flush(writer, error));
    FL_TRY(fl_registry_flush(writer, error));
    FL_TRY(fl_sources_recount(writer, 0, error));
    return fl_jobs_derive_all(writer, error);
}
