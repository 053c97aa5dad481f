#include "ingest/merge.h"

#include "core/files.h"
#include "core/observer.h"
#include "core/permissions.h"
#include "ingest/destination.h"
#include "store/history.h"
#include "store/merge.h"

#include <sys/stat.h>

typedef struct {
    fl_destination destination;
    const fl_merge_options *options;
    uint64_t lines;
    bool typed_otherwise;
} merge_run;

typedef fl_status (*merge_step)(merge_run *run, fl_store *other, fl_error *error);

static fl_status for_each_other(merge_run *run, merge_step step, fl_error *error) {
    for (size_t i = 0; i < run->options->others.count; i++) {
        fl_store *other = NULL;
        FL_TRY(fl_store_open(run->options->others.items[i], FL_STORE_READ, &other, error));
        FL_TRY(fl_store_close(other, step ? step(run, other, error) : FL_OK, error));
    }
    return FL_OK;
}

static bool has_file(const fl_site_files *files, const fl_site_file *file) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].kind, file->kind) == 0 && strcmp(files->items[i].name, file->name) == 0)
            return true;
    return false;
}

/* Where both have a site file or a type of one name, the target's stays. */
static fl_status adopt_site(merge_run *run, fl_store *other, fl_error *error) {
    fl_site_files files = {0};
    fl_catalog types = {0}, missing = {0};
    fl_status status = fl_store_load_site_files(other, &files, error);
    for (size_t i = 0; i < files.count && status == FL_OK; i++)
        if (!has_file(&run->destination.known.files, &files.items[i]))
            status = fl_site_files_put(&run->destination.known.files, &files.items[i], error);
    if (status == FL_OK)
        status = fl_store_load_catalog(other, &types, error);
    for (size_t id = 0; id < types.count && status == FL_OK; id++)
        if (fl_catalog_find(fl_writer_catalog(run->destination.writer), types.types[id].name) == FL_NONE &&
            fl_catalog_put(&missing, &types.types[id]) == FL_NONE)
            status = FL_NO_MEMORY(error);
    if (status == FL_OK)
        status = fl_writer_save_types(run->destination.writer, &missing, error);
    fl_catalog_free(&missing);
    fl_catalog_free(&types);
    fl_site_files_free(&files);
    return status;
}

static fl_status compare_typing(merge_run *run, fl_store *other, fl_error *error) {
    int64_t typed_by = 0;
    FL_TRY(fl_store_get_number(other, FL_SETTING_TYPED_BY, &typed_by, error));
    run->typed_otherwise |= (uint64_t)typed_by != fl_setup_fingerprint(&run->destination.known);
    return FL_OK;
}

static fl_status block_added(void *context, uint64_t lines, bool ends_source, fl_error *error) {
    merge_run *run = context;
    run->lines += lines;
    FL_TRY(fl_destination_checkpoint(&run->destination, true, !ends_source, error));
    return fl_observer_progress(run->destination.observer, "merge, lines", run->lines, 0, error);
}

static fl_status copy_lines(merge_run *run, fl_store *other, fl_error *error) {
    return fl_writer_merge(run->destination.writer, other,
                           &(fl_team){.threads = run->options->writing.threads},
                           &(fl_merge_visitor){block_added, run}, error);
}

static fl_status open_with_sites(merge_run *run, mode_t mode, fl_error *error) {
    FL_TRY(fl_destination_open(&run->destination, mode, run->options->writing.wait_s, error));
    FL_TRY(for_each_other(run, adopt_site, error));
    return fl_destination_start(&run->destination, false, error);
}

static fl_status merge_all(merge_run *run, const char *database, fl_error *error) {
    mode_t mode = WIDEST_DATABASE_MODE;
    for (size_t i = 0; i < run->options->others.count; i++) {
        if (fl_is_same_file(run->options->others.items[i], database))
            return FL_FAIL(error, FL_ERR_USAGE, "%s cannot be merged into itself", database);
        mode &= fl_permissions_for(run->options->others.items[i], database);
    }
    FL_TRY(for_each_other(run, NULL, error));

    FL_TRY(open_with_sites(run, mode, error));
    FL_TRY(for_each_other(run, compare_typing, error));
    FL_TRY(fl_destination_note_typing(&run->destination, run->typed_otherwise, error));
    FL_TRY(for_each_other(run, copy_lines, error));
    return fl_destination_find_copies(&run->destination, run->options->writing.threads, error);
}

fl_status fl_merge(const fl_merge_options *options, const char *database, const fl_observer *observer,
                   fl_error *error) {
    merge_run run = {
        .destination = {.path = database, .observer = observer, .packing.threads = options->writing.threads},
        .options = options};
    const fl_status status = merge_all(&run, database, error);
    FL_TRY(fl_destination_close(&run.destination, status, error));
    fl_observer_note(observer, "Lines merged into %s: %s.", database, fl_count_label(run.lines).text);
    return FL_OK;
}

fl_status fl_merge_site(const fl_merge_options *options, const char *database, const fl_observer *observer,
                        fl_error *error) {
    merge_run run = {.destination = {.path = database, .observer = observer}, .options = options};
    const fl_status status = open_with_sites(&run, S_IRUSR | S_IWUSR, error);
    return fl_destination_close(&run.destination, status, error);
}
