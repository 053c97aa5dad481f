#include "ingest/retype.h"

#include "core/observer.h"
#include "ingest/destination.h"
#include "ingest/mining.h"
#include "ingest/pipeline.h"
#include "ingest/repeats.h"
#include "ingest/workers.h"
#include "store/output_sources.h"
#include "store/status.h"

#include <stdlib.h>

enum {
    /* Retyping more is too long a job to start unasked. */
    MOST_EVENTS_MINED_UNASKED = 50000000
};

typedef struct {
    fl_batch batch;
    fl_label_doubts doubts;
    bool of_output;
} retype_slot;

typedef struct {
    fl_destination *destination;
    fl_block_list blocks; /* an item's number is its place here */
    fl_workers workers;
    retype_slot *slots;
    fl_repeat_memory repeats;
    uint64_t lines, doubts;
} retype_run;

static fl_status read_stage(void *context, fl_pipeline_item item, bool *found, fl_error *error) {
    retype_run *run = context;
    *found = item.number < run->blocks.count;
    if (!*found)
        return FL_OK;
    const fl_block_ref *ref = &run->blocks.items[item.number];
    fl_batch *batch = &run->slots[item.slot].batch;
    fl_pipeline_lock(item);
    fl_status status =
        fl_store_fetch_part(run->destination->store, ref, FL_PART_FIELDS, &batch->fields, error);
    if (status == FL_OK)
        status = fl_store_fetch_part(run->destination->store, ref, FL_PART_TEXT, &batch->text, error);
    if (status == FL_OK)
        status = fl_store_is_output(run->destination->store, ref->first.source,
                                    &run->slots[item.slot].of_output, error);
    fl_pipeline_unlock(item);
    return status;
}

/* The record that the parser once made of the line. */
static fl_record record_of(const fl_block *block, const fl_line *line, fl_text body) {
    return (fl_record){line->kind,
                       line->time,
                       line->end,
                       line->resolution,
                       .host = fl_name_or_empty(&block->names, line->host),
                       .node = fl_name_or_empty(&block->names, line->named),
                       .body = body,
                       .type = fl_name_or_empty(&block->types, line->given ? line->type : FL_NONE),
                       .repeats = line->repeats,
                       .job = {fl_name_or_empty(&block->jobs, line->job), .from_afar = line->from_afar},
                       .problem =
                           line->problem == FL_NONE ? NULL : fl_names_get(&block->problems, line->problem)};
}

static fl_status relabel(fl_worker *self, retype_slot *slot, fl_error *error) {
    fl_batch *batch = &slot->batch;
    FL_TRY(fl_fields_decode(&self->coder, fl_buffer_view(&batch->fields), &self->old, error));
    FL_TRY(fl_lines_decode(&self->decoder, fl_buffer_view(&batch->text), self->old.count, error));
    fl_batch_clear(batch);
    FL_TRY(fl_labeler_start(&self->labels, &batch->block, &slot->doubts, slot->of_output, error));
    for (size_t i = 0; i < self->old.count; i++) {
        fl_line_text text;
        FL_TRY(fl_lines_get(&self->decoder, &self->old, i, &text, error));
        const fl_record record = record_of(&self->old, &self->old.lines[i], text.body);
        FL_TRY(fl_labeler_add(&self->labels, &record, fl_shape_of(text.body), error));
        batch->block.lines[i].copy = self->old.lines[i].copy;
    }
    return FL_OK;
}

static fl_status prepare_stage(void *context, fl_pipeline_item item, fl_error *error) {
    retype_run *run = context;
    const fl_block_ref *ref = &run->blocks.items[item.number];
    run->slots[item.slot].batch.content = ref->content;
    const fl_status status = relabel(&run->workers.items[item.worker], &run->slots[item.slot], error);
    if (status != FL_OK) {
        fl_pipeline_lock(item);
        fl_store_blame_block(run->destination->store, ref, status, error);
        fl_pipeline_unlock(item);
    }
    return status;
}

static fl_status link_stage(void *context, fl_pipeline_item item, fl_error *error) {
    retype_run *run = context;
    const fl_place first = run->blocks.items[item.number].first;
    if (first.line == 1)
        fl_repeats_free(&run->repeats);
    FL_TRY(fl_repeats_prepare(&run->repeats, &run->workers.items[item.worker].labels, item,
                              run->destination->store, &first.source, first.line, error));
    FL_TRY(fl_repeats_resolve(&run->repeats, &run->workers.items[item.worker].labels, first.line, error));
    return fl_spellings_apply(&run->destination->spellings, &run->slots[item.slot].batch, error);
}

static fl_status seal_stage(void *context, fl_pipeline_item item, fl_error *error) {
    retype_run *run = context;
    return fl_worker_seal(&run->workers.items[item.worker], &run->slots[item.slot].batch, error);
}

static fl_status commit_stage(void *context, fl_pipeline_item item, fl_error *error) {
    retype_run *run = context;
    const retype_slot *slot = &run->slots[item.slot];
    run->lines += slot->batch.block.count;
    run->doubts += slot->doubts.count;
    FL_TRY(fl_writer_retype(run->destination->writer, &run->blocks.items[item.number], &slot->batch, error));
    return fl_observer_progress(run->destination->observer, "apply rules", item.number + 1, run->blocks.count,
                                error);
}

static fl_status run_pipeline(retype_run *run, size_t threads, fl_error *error) {
    fl_destination *state = run->destination;
    FL_TRY(fl_writer_save_types(state->writer, &state->known.catalog, error));
    FL_TRY(fl_writer_forget_episodes(state->writer, error));
    FL_TRY(fl_store_list_blocks(state->store, &(fl_block_filter){0}, &run->blocks, error));
    FL_TRY(fl_workers_open(&run->workers, &state->known, threads, error));
    run->slots = fl_alloc(fl_pipeline_slots(run->workers.count), sizeof *run->slots);
    if (!run->slots)
        return FL_NO_MEMORY(error);
    const fl_pipeline_stages stages = {read_stage,   prepare_stage, link_stage, seal_stage,
                                       commit_stage, NULL,          run,        run->workers.count};
    FL_TRY(fl_pipeline_run(&stages, error));
    FL_TRY(fl_writer_finish_retyping(state->writer, error));
    if (run->doubts > 0)
        fl_observer_warn(
            state->observer,
            "lines with a malformed hostlist, or on which a pattern reached the limit on regex work: %s",
            fl_count_label(run->doubts).text);
    return fl_store_set_number(state->store, FL_SETTING_TYPED_BY,
                               (int64_t)fl_setup_fingerprint(&state->known), error);
}

static fl_status retype_all(fl_destination *state, size_t threads, fl_error *error) {
    retype_run run = {state};
    const fl_status status = run_pipeline(&run, threads, error);
    for (size_t i = 0; run.slots && i < fl_pipeline_slots(run.workers.count); i++)
        fl_batch_free(&run.slots[i].batch);
    free(run.slots);
    fl_workers_free(&run.workers);
    fl_repeats_free(&run.repeats);
    fl_block_list_free(&run.blocks);
    return status;
}

static fl_status apply_options(fl_destination *state, const fl_retype_options *options, bool *results_dropped,
                               fl_error *error) {
    const bool had_mined = fl_setup_has_mined(fl_writer_catalog(state->writer));
    if (options->forget_site)
        fl_site_files_free(&state->known.files);
    FL_TRY(fl_setup_read_files(&state->known, &options->site, error));
    FL_TRY(fl_destination_start(state, true, error));
    FL_TRY(fl_writer_begin(state->writer, error));
    if (options->mining == FL_MINING_ON || (had_mined && options->mining == FL_MINING_AS_BEFORE))
        FL_TRY(fl_mine_templates(&state->known, state->store, state->observer, error));
    if (options->mining != FL_MINING_AS_BEFORE)
        FL_TRY(fl_store_set_number(state->store, FL_SETTING_MINED_AT,
                                   options->mining == FL_MINING_OFF ? -1 : 0, error));
    FL_TRY(retype_all(state, options->writing.threads, error));
    return fl_writer_drop_unused(state->writer, &state->known.catalog, results_dropped, error);
}

fl_status fl_retype(const fl_retype_options *options, const char *database, const fl_observer *observer,
                    fl_error *error) {
    fl_destination state = {
        .path = database, .observer = observer, .packing.threads = options->writing.threads};
    fl_totals totals = {0};
    bool results_dropped = false;
    fl_status status = fl_destination_open(&state, 0, options->writing.wait_s, error);
    if (status == FL_OK)
        status = apply_options(&state, options, &results_dropped, error);
    if (status == FL_OK)
        status = fl_destination_find_copies(&state, options->writing.threads, error);
    if (status == FL_OK)
        status = fl_store_load_totals(state.store, &totals, error);
    FL_TRY(fl_destination_close(&state, status, error));
    fl_observer_note(
        observer, "Of %s events, rules match %s and mined templates %s. %s",
        fl_count_label(totals.events).text,
        fl_count_label(totals.events - FL_MIN(totals.unmatched + totals.mined, totals.events)).text,
        fl_count_label(totals.mined).text,
        results_dropped ? "The last results named types or nodes that are gone: run 'faultline discover'."
                        : "Run 'faultline discover' for results that follow from this.");
    return FL_OK;
}

static fl_status mine_more(fl_destination *state, size_t threads, uint64_t events, fl_error *error) {
    FL_TRY(fl_destination_start(state, false, error));
    const size_t before = state->known.templates.count;
    FL_TRY(fl_mine_templates(&state->known, state->store, state->observer, error));
    FL_TRY(fl_writer_begin(state->writer, error));
    FL_TRY(fl_store_set_number(state->store, FL_SETTING_MINED_AT, (int64_t)events, error));
    if (state->known.templates.count == before)
        return FL_OK;
    fl_observer_note(
        state->observer,
        "Rules match under half of the events, so %zu frequent templates take part as mined types.",
        state->known.templates.count);
    return retype_all(state, threads, error);
}

fl_status fl_retype_if_mostly_unmatched(const fl_write_options *options, const char *database,
                                        const fl_observer *observer, fl_error *error) {
    fl_store *store = NULL;
    fl_totals totals = {0};
    int64_t mined_at = 0;
    FL_TRY(fl_store_open(database, FL_STORE_READ, &store, error));
    fl_status status = fl_store_load_totals(store, &totals, error);
    if (status == FL_OK)
        status = fl_store_get_number(store, FL_SETTING_MINED_AT, &mined_at, error);
    if (status == FL_OK)
        status = fl_store_leave_out_outputs(store, &totals, error);
    FL_TRY(fl_store_close(store, status, error));
    if (mined_at < 0 || (uint64_t)mined_at == totals.events ||
        2 * (totals.unmatched + totals.mined) <= totals.events)
        return FL_OK;
    if (totals.events > MOST_EVENTS_MINED_UNASKED) {
        if (totals.mined == 0)
            fl_observer_note(
                observer,
                "Rules match under half of the events. To study the rest: faultline taxonomy apply --mine");
        return FL_OK;
    }
    fl_destination state = {.path = database, .observer = observer, .packing.threads = options->threads};
    status = fl_destination_open(&state, 0, options->wait_s, error);
    if (status == FL_OK)
        status = mine_more(&state, options->threads, totals.events, error);
    return fl_destination_close(&state, status, error);
}
