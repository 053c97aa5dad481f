#include "ingest/files.h"

#include "core/clock.h"
#include "core/permissions.h"
#include "ingest/destination.h"
#include "ingest/reader.h"
#include "ingest/summary.h"
#include "ingest/table_types.h"
#include "ingest/workers.h"
#include "store/output_sources.h"
#include "store/read_files.h"

#include <stdlib.h>
#include <sys/stat.h>

enum {
    DEFAULT_BLOCK_BYTES = 4 << 20,
    /* A table of more names no longer stays in the nearest caches. */
    MANY_NAMES = 2048,
    /* Each holds a descriptor and a chunk of text. */
    MOST_FILES_AHEAD = 48
};

typedef struct {
    fl_log_chunk chunk;
    fl_batch batch;
    fl_label_doubts doubts;
    fl_catalog described; /* the types that the chunk's own columns describe */
    bool past_limit;
    fl_error limit;
} ingest_slot;

typedef struct {
    const fl_ingest_input *input;
    fl_destination destination;
    fl_log_reader reader;
    fl_workers workers;
    ingest_slot *slots;
    size_t slot_count;
    uint64_t total_bytes; /* 0 when unknown */
    fl_ingest_summary summary;
    fl_file_state *states; /* by file, before it was opened; zeroed unless all of it is stored */
    fl_stage_timings timings;
    fl_packing_time packing; /* since a stage was last charged */
    fl_shard_outcome *shard; /* NULL unless this is one rank's share */
} ingest_run;

static bool has_lines(const ingest_slot *slot) {
    return slot->chunk.text.length > 0 && !slot->past_limit;
}

/* A chunk that is past a limit ends its own log, and no other. */
static fl_status catch_limit(ingest_slot *slot, fl_status status, const fl_error *error) {
    if (status != FL_ERR_INPUT)
        return status;
    slot->past_limit = true;
    slot->limit = *error;
    return FL_OK;
}

static bool open_ahead(void *context, size_t worker) {
    const ingest_run *run = context;
    return fl_file_queue_open_ahead(run->reader.files, run->workers.items[worker].cursor);
}

static fl_status read_stage(void *context, fl_pipeline_item item, bool *found, fl_error *error) {
    ingest_run *run = context;
    ingest_slot *slot = &run->slots[item.slot];
    fl_worker *self = &run->workers.items[item.worker];
    slot->past_limit = false;
    FL_TRY(fl_log_reader_next(&run->reader, item, &self->text, self->cursor, &slot->chunk, error));
    *found = slot->chunk.log != NULL;
    return FL_OK;
}

static fl_status parse_chunk(fl_worker *self, ingest_slot *slot, fl_error *error) {
    fl_batch *batch = &slot->batch;
    const fl_text text = slot->chunk.text;
    fl_batch_clear(batch);
    batch->content = (fl_content){text.length, fl_hash(text, 0), text.data[text.length - 1] != '\n'};
    FL_TRY(fl_labeler_start(&self->labels, &batch->block, &slot->doubts,
                            fl_is_output_format(slot->chunk.log->source.format), error));

    fl_shortcut_start(&self->shortcut);
    fl_text line;
    fl_record record;
    while (fl_cursor_next(self->cursor, &line, &record)) {
        if (record.job.id.length > 0)
            FL_TRY(
                fl_batch_add_job(batch, &(fl_job_line){batch->block.count, record.time, record.job}, error));
        if (record.subsystem.length > 0 || record.component.length > 0)
            FL_TRY(fl_table_types_note(&slot->described, &record, error));
        if (batch->block.names.count > MANY_NAMES)
            fl_names_prefetch(&batch->block.names, record.host);
        const fl_shape shape = fl_lines_add(&self->encoder, line, &record);
        FL_TRY(fl_labeler_add(&self->labels, &record, shape, error));
        FL_TRY(fl_shortcut_learn(&self->shortcut, line, &record, shape, error));
        FL_TRY(fl_shortcut_run(&self->shortcut, error));
    }
    FL_TRY(fl_cursor_check(self->cursor, error));
    return fl_lines_finish(&self->encoder, &batch->text, error);
}

static fl_status prepare_stage(void *context, fl_pipeline_item item, fl_error *error) {
    ingest_run *run = context;
    ingest_slot *slot = &run->slots[item.slot];
    fl_worker *self = &run->workers.items[item.worker];
    if (!has_lines(slot))
        return FL_OK;
    const fl_status status = parse_chunk(self, slot, error);
    if (status == FL_OK)
        return fl_writer_find_nodes(run->destination.writer, &slot->batch, error);

    fl_line_encoder_free(&self->encoder);
    return catch_limit(slot, status, error);
}

static fl_status link_stage(void *context, fl_pipeline_item item, fl_error *error) {
    ingest_run *run = context;
    ingest_slot *slot = &run->slots[item.slot];
    fl_open_log *log = slot->chunk.log;
    if (!has_lines(slot))
        return FL_OK;
    fl_labeler *labels = &run->workers.items[item.worker].labels;
    const uint64_t first_line = log->linked_lines + 1;
    FL_TRY(fl_repeats_prepare(&log->repeats, labels, item, run->destination.store, &log->source.stored.source,
                              first_line, error));
    log->linked_lines += slot->batch.block.count;

    FL_TRY(catch_limit(slot, fl_repeats_resolve(&log->repeats, labels, first_line, error), error));
    return fl_spellings_apply(&run->destination.spellings, &slot->batch, error);
}

static fl_status seal_stage(void *context, fl_pipeline_item item, fl_error *error) {
    ingest_run *run = context;
    ingest_slot *slot = &run->slots[item.slot];
    if (!has_lines(slot))
        return FL_OK;
    return catch_limit(slot, fl_worker_seal(&run->workers.items[item.worker], &slot->batch, error), error);
}

static fl_status store_chunk(ingest_run *run, ingest_slot *slot, fl_error *error) {
    fl_open_log *log = slot->chunk.log;
    const uint64_t first_line = log->source.stored.lines + 1;
    if (has_lines(slot))
        FL_TRY(catch_limit(slot, fl_writer_append(run->destination.writer, &log->source, &slot->batch, error),
                           error));
    FL_TRY(fl_table_types_save(&slot->described, run->destination.writer, error));
    if (has_lines(slot))
        fl_ingest_summary_add_batch(&run->summary, log, &slot->batch, &slot->doubts, first_line);
    if (slot->past_limit) {
        fl_error_set(&log->limit, "%s: %s", fl_open_log_path(log), slot->limit.message);
        log->abandoned = true;
    }
    return FL_OK;
}

static fl_status describe_log(ingest_run *run, const fl_open_log *log, fl_error *error) {
    const bool added = log->source.stored.bytes > log->found.bytes;
    const bool whole = !log->abandoned && log->outcome == FL_LOG_READ;
    /* A shorter or damaged copy says nothing new about its source. */
    if (!added && (log->found.source == 0 || log->found.shorter || !whole))
        return FL_OK;
    const char *problem = whole ? "" : log->abandoned ? log->limit.message : log->problem.message;
    return fl_writer_describe(run->destination.writer, &log->source, added ? log->assumptions : NULL, problem,
                              error);
}

/* The old lines go only if the new ones hold all of their text. */
static fl_status end_rereading(ingest_run *run, const fl_open_log *log, fl_error *error) {
    if (log->source.stored.bytes >= log->reread_bytes)
        return fl_writer_end_rereading(run->destination.writer, &log->source, error);
    return FL_FAIL(error, log->outcome == FL_LOG_STOPPED ? FL_ERR_STOPPED : FL_ERR_INPUT,
                   "%s; nothing was changed", log->abandoned ? log->limit.message : log->problem.message);
}

static fl_status checkpoint(ingest_run *run, bool added, bool is_full, fl_error *error) {
    return run->input->options->reread ? FL_OK
                                       : fl_destination_checkpoint(&run->destination, added, is_full, error);
}

/* A request to stop is for the reader to heed, so that what has been read is still stored. */
static void report_progress(const ingest_run *run, const fl_log_chunk *chunk) {
    fl_error ignored;
    if (run->total_bytes)
        fl_observer_progress(run->input->observer, "ingest", chunk->progress, run->total_bytes, &ignored);
    else
        fl_observer_progress(run->input->observer, "ingest, lines", run->summary.lines, 0, &ignored);
}

static fl_status commit_stage(void *context, fl_pipeline_item item, fl_error *error) {
    ingest_run *run = context;
    ingest_slot *slot = &run->slots[item.slot];
    fl_open_log *log = slot->chunk.log;
    if (!log->abandoned)
        FL_TRY(store_chunk(run, slot, error));
    const bool stored = has_lines(slot) && !log->abandoned, is_full = !slot->chunk.is_last;
    if (slot->chunk.is_last) {
        if (log->reread_bytes > 0)
            FL_TRY(end_rereading(run, log, error));
        FL_TRY(describe_log(run, log, error));
        if (log->abandoned || (log->outcome != FL_LOG_READ && log->outcome != FL_LOG_EMPTY))
            run->states[log->from.file - run->input->files->files] = (fl_file_state){0};
        fl_ingest_summary_add_log(&run->summary, log);
        fl_open_log_free(log);
        slot->chunk.is_last = false;
    }
    report_progress(run, &slot->chunk);
    return checkpoint(run, stored, is_full, error);
}

static fl_status idle_stage(void *context, fl_error *error) {
    return checkpoint(context, false, false, error);
}

static uint64_t total_bytes(const fl_input_list *files) {
    uint64_t total = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].path, "-") == 0)
            return 0;
        total += files->files[i].size;
    }
    return total;
}

static fl_status open_destination(ingest_run *run, const char *database, fl_store *temporary,
                                  fl_error *error) {
    const fl_ingest_input *input = run->input;
    mode_t mode = WIDEST_DATABASE_MODE;
    for (size_t i = 0; database && i < input->files->count; i++)
        mode &= fl_permissions_for(input->files->files[i].path, database);
    run->destination = (fl_destination){.path = database,
                                        .store = temporary,
                                        .observer = input->observer,
                                        .packing = {input->options->writing.threads, &run->packing}};
    FL_TRY(fl_destination_open(&run->destination, mode, input->options->writing.wait_s, error));
    FL_TRY(fl_setup_read_files(&run->destination.known, &input->options->site, error));
    FL_TRY(fl_destination_start(&run->destination, false, error));
    struct stat file;
    if (database && run->total_bytes && stat(database, &file) == 0 &&
        (file.st_mode & ~mode & (S_IRGRP | S_IROTH)))
        fl_observer_warn(input->observer, "%s can be read by more users than some of these logs can",
                         database);
    return fl_destination_note_typing(&run->destination, false, error);
}

static fl_status make_room(ingest_run *run, fl_error *error) {
    const fl_ingest_input *input = run->input;
    FL_TRY(fl_workers_open(&run->workers, &run->destination.known, input->options->writing.threads, error));
    const size_t threads = run->workers.count, slots = fl_pipeline_slots(threads);
    const size_t chunk_bytes =
        input->options->block_bytes ? input->options->block_bytes : DEFAULT_BLOCK_BYTES;
    const fl_file_queue_options queue = {input->files, input->formats, input->observer,
                                         .files_ahead = FL_MIN(2 * threads - 1, MOST_FILES_AHEAD),
                                         .bytes_ahead = chunk_bytes};
    run->reader = (fl_log_reader){fl_file_queue_new(&queue),
                                  input->observer,
                                  run->destination.store,
                                  chunk_bytes,
                                  slots,
                                  input->options->reread ? run->destination.writer : NULL,
                                  input->options->growth};
    run->slots = fl_alloc(slots, sizeof *run->slots);
    run->slot_count = run->slots ? slots : 0;
    run->states = fl_alloc(input->files->count, sizeof *run->states);
    for (size_t i = 0; run->states && run->destination.path && !run->shard && i < input->files->count; i++)
        run->states[i] = fl_file_state_of(input->files->files[i].path);
    return run->slots && run->states && run->reader.files ? FL_OK : FL_NO_MEMORY(error);
}

/* A plain ingest that adds nothing leaves the database as it is. */
static fl_status note_read_files(ingest_run *run, fl_error *error) {
    const fl_ingest_input *input = run->input;
    if (fl_observer_should_stop(input->observer) ||
        (run->summary.logs == 0 && input->options->growth == FL_GROWTH_UNKNOWN))
        return FL_OK;
    FL_TRY(fl_writer_begin(run->destination.writer, error));
    for (size_t i = 0; i < input->files->count; i++)
        if (fl_file_is_unchanged(&run->states[i], input->files->files[i].path))
            FL_TRY(fl_store_note_read(run->destination.store, &run->states[i], error));
    return FL_OK;
}

static fl_status run_pipeline(ingest_run *run, fl_error *error) {
    const fl_ingest_options *options = run->input->options;
    const fl_pipeline_stages stages = {.open_ahead = open_ahead,
                                       .read = read_stage,
                                       .prepare = prepare_stage,
                                       .link = link_stage,
                                       .seal = seal_stage,
                                       .commit = commit_stage,
                                       .idle = idle_stage,
                                       .context = run,
                                       .threads = run->workers.count,
                                       .observer = run->input->observer,
                                       .wake_signal = options->wake_signal,
                                       .timings = &run->timings};
    FL_TRY(fl_pipeline_run(&stages, error));
    FL_TRY(note_read_files(run, error));
    if (!run->shard)
        return fl_ingest_summary_check_input(&run->summary,
                                             run->destination.created && !options->parsing.job_output, error);
    bool empty = true;
    FL_TRY(fl_store_is_empty(run->destination.store, &empty, error));
    *run->shard = (fl_shard_outcome){!empty, run->summary.failed > 0};
    return FL_OK;
}

/* The stage that has just ended was timed with the packing that it set off: `counted` of that. */
static void charge_packing(ingest_run *run, fl_ingest_stage stage, double counted) {
    run->timings.seconds[stage] -= counted;
    run->timings.seconds[FL_STAGE_PACK] += run->packing.of_all_threads;
    run->packing = (fl_packing_time){0};
}

static fl_status ingest_into(const fl_ingest_input *input, const char *database, fl_store *temporary,
                             fl_shard_outcome *shard, fl_error *error) {
    const double started = fl_clock_seconds();
    const fl_parse_options *parsing = &input->options->parsing;
    ingest_run run = {.input = input,
                      .shard = shard,
                      .total_bytes = total_bytes(input->files),

                      .summary = {.observer = input->observer,
                                  .times_are_given = parsing->year || parsing->zone || parsing->date_order ||
                                                     parsing->boot_time}};
    double timed = fl_thread_seconds();
    fl_status status = open_destination(&run, database, temporary, error);
    if (status == FL_OK)
        status = make_room(&run, error);
    run.timings.seconds[FL_STAGE_START] = fl_thread_seconds() - timed;
    if (status == FL_OK)
        status = run_pipeline(&run, error);
    charge_packing(&run, FL_STAGE_COMMIT, run.packing.of_the_caller);
    for (size_t i = 0; i < run.slot_count; i++) {
        if (run.slots[i].chunk.is_last)
            fl_open_log_free(run.slots[i].chunk.log);
        fl_batch_free(&run.slots[i].batch);
        fl_catalog_free(&run.slots[i].described);
    }
    free(run.slots);
    free(run.states);
    fl_workers_free(&run.workers);
    fl_log_reader_free(&run.reader);
    timed = fl_process_seconds();
    if (status == FL_OK && !shard)
        status = fl_destination_find_copies(&run.destination, input->options->writing.threads, error);
    run.timings.seconds[FL_STAGE_COPIES] = fl_process_seconds() - timed;
    charge_packing(&run, FL_STAGE_COPIES, run.packing.of_all_threads);
    timed = fl_thread_seconds();
    status = fl_destination_close(&run.destination, status, error);
    run.timings.seconds[FL_STAGE_FINISH] = fl_thread_seconds() - timed;
    charge_packing(&run, FL_STAGE_FINISH, run.packing.of_the_caller);
    if (status == FL_OK && input->options->writing.tell_timings)
        fl_stage_timings_tell(&run.timings, input->observer);
    if (status == FL_OK)
        status = fl_ingest_summary_report(&run.summary, database, fl_clock_seconds() - started, error);
    fl_names_free(&run.summary.assumptions);
    return status;
}

fl_status fl_ingest_files(const fl_ingest_input *input, const char *database, fl_store *temporary,
                          fl_error *error) {
    return ingest_into(input, database, temporary, NULL, error);
}

fl_status fl_ingest_shard(const fl_ingest_input *input, const char *shard, fl_shard_outcome *outcome,
                          fl_error *error) {
    const fl_status status = ingest_into(input, shard, NULL, outcome, error);
    if (!outcome->failed || (status != FL_ERR_PARTIAL && status != FL_ERR_INPUT))
        return status;
    fl_observer_warn(input->observer, "%s", error->message);
    return FL_OK;
}
