#include "ingest/destination.h"

#include "core/clock.h"
#include "ingest/table_types.h"
#include "store/copies/copies.h"
#include "store/history.h"

#include <unistd.h>

enum {
    MOST_UNCOMMITTED = 64
};
static const double commit_interval_s = 1;

static uint64_t hash_files(const fl_site_files *files) {
    uint64_t hash = 0;
    for (size_t i = 0; i < files->count; i++)
        hash = fl_hash(files->items[i].content, fl_hash(fl_text_of(files->items[i].name), hash));
    return hash;
}

static fl_status claim(fl_destination *state, mode_t mode, double wait_s, fl_error *error) {
    bool created = false;
    if (mode)
        FL_TRY(fl_store_create(state->path, mode, &created, error));
    FL_TRY(fl_store_open(state->path, mode ? FL_STORE_CREATE : FL_STORE_WRITE, &state->store, error));
    FL_TRY(fl_store_claim(state->store, wait_s, error));
    state->created = created;
    return FL_OK;
}

fl_status fl_destination_open(fl_destination *state, mode_t mode, double wait_s, fl_error *error) {
    if (state->path)
        FL_TRY(claim(state, mode, wait_s, error));
    else
        state->created = true;
    FL_TRY(fl_store_load_site_files(state->store, &state->known.files, error));
    state->stored_files = hash_files(&state->known.files);
    const fl_naming naming = fl_setup_naming(&state->known);
    return fl_writer_open(state->store, &naming, state->packing, &state->writer, error);
}

fl_status fl_destination_start(fl_destination *state, bool forget_mined, fl_error *error) {
    fl_site_setup *known = &state->known;
    FL_TRY(fl_setup_build_aliases(known, error));
    FL_TRY(fl_setup_build_taxonomy(known, error));
    const fl_catalog *stored = fl_writer_catalog(state->writer);
    for (size_t id = 0; id < stored->count && !forget_mined; id++)
        if (stored->types[id].origin == FL_ORIGIN_MINED)
            FL_TRY(fl_setup_add_mined(known, fl_text_of(stored->types[id].description), error));
    FL_TRY(fl_writer_save_types(state->writer, &known->catalog, error));
    FL_TRY(fl_table_types_map(&known->files, state->writer, error));
    FL_TRY(fl_spellings_add(&state->spellings, fl_writer_nodes(state->writer), error));
    if (hash_files(&known->files) == state->stored_files)
        return FL_OK;
    FL_TRY(fl_writer_begin(state->writer, error));
    FL_TRY(fl_store_save_site_files(state->store, &known->files, error));
    return fl_setup_save_topology(known, state->writer, error);
}

fl_status fl_destination_checkpoint(fl_destination *state, bool added, bool is_full, fl_error *error) {
    state->has_uncommitted |= added;
    state->uncommitted += added && is_full;
    if (!state->has_uncommitted || (state->uncommitted < MOST_UNCOMMITTED &&
                                    fl_clock_seconds() - state->last_commit < commit_interval_s))
        return FL_OK;
    FL_TRY(fl_writer_commit(state->writer, error));
    state->has_uncommitted = false;
    state->uncommitted = 0;
    state->last_commit = fl_clock_seconds();
    return FL_OK;
}

fl_status fl_destination_note_typing(fl_destination *state, bool typed_otherwise, fl_error *error) {
    const uint64_t fingerprint = fl_setup_fingerprint(&state->known);
    int64_t stored = 0;
    bool empty = false;
    FL_TRY(fl_store_get_number(state->store, FL_SETTING_TYPED_BY, &stored, error));
    FL_TRY(fl_store_is_empty(state->store, &empty, error));
    const bool mixed = typed_otherwise || (!empty && (uint64_t)stored != fingerprint);
    if (mixed)
        fl_observer_warn(state->observer,
                         "%s holds lines that were typed with other rules or aliases; "
                         "'faultline taxonomy apply' types them all alike",
                         state->path);
    const int64_t typed_by = mixed ? 0 : (int64_t)fingerprint;
    if (typed_by == stored)
        return FL_OK;
    FL_TRY(fl_writer_begin(state->writer, error));
    return fl_store_set_number(state->store, FL_SETTING_TYPED_BY, typed_by, error);
}

fl_status fl_destination_find_copies(fl_destination *state, size_t threads, fl_error *error) {
    const fl_team team = {.threads = threads, .observer = state->observer};
    return fl_observer_should_stop(state->observer) ? FL_OK
                                                    : fl_writer_find_copies(state->writer, &team, error);
}

fl_status fl_destination_close(fl_destination *state, fl_status status, fl_error *error) {
    if (status == FL_OK && state->writer)
        status = fl_table_types_map(&state->known.files, state->writer, error);
    status = fl_writer_close(state->writer, status, error);
    fl_error ignored;
    bool empty = false;
    if (status != FL_OK && state->path && state->created &&
        fl_store_is_empty(state->store, &empty, &ignored) == FL_OK && empty)
        unlink(state->path);
    if (state->path)
        status = fl_store_close(state->store, status, error);
    fl_spellings_free(&state->spellings);
    fl_setup_free(&state->known);
    *state = (fl_destination){0};
    return status;
}
