/* Sorts lines by time in one sweep over the blocks, by their start. A line waits in a temporary database,
 * which SQLite keeps in memory while it is small, until no block to come can hold an earlier one. */
#include "store/event_cursor.h"
#include "store/sql.h"

typedef struct {
    fl_event_cursor cursor;
    fl_store waiting;
    fl_sql add, take, drop;
    fl_buffer packed;
    fl_event_visitor visit;
    void *context;
    uint64_t left; /* of the filter's limit */
} sweep;

/* Blocks without any time come last. */
static fl_time start_of(const fl_block_ref *ref) {
    return ref->period.start == FL_NO_TIME ? FL_TIME_MAX : ref->period.start;
}

static int compare_starts(const void *left, const void *right) {
    const fl_block_ref *a = left, *b = right;
    if (start_of(a) != start_of(b))
        return FL_COMPARE(start_of(a), start_of(b));
    return a->first.source != b->first.source ? FL_COMPARE(a->first.source, b->first.source)
                                              : FL_COMPARE(a->first.line, b->first.line);
}

static void put_string(fl_buffer *out, const char *string) {
    fl_varint_put_text(out, (fl_text){string, string ? strlen(string) + 1 : 0});
}

static const char *scan_string(fl_scanner *in) {
    const fl_text text = fl_scan_text(in);
    return text.length ? text.data : NULL;
}

static void pack(fl_buffer *out, const fl_event *event) {
    const char *const strings[] = {event->node, event->host,    event->type,
                                   event->path, event->problem, event->kind};
    fl_buffer_clear(out);
    for (size_t i = 0; i < FL_COUNT_OF(strings); i++)
        put_string(out, strings[i]);
    fl_varint_put(out, (uint64_t)event->time);
    fl_varint_put(out, event->repeats);
    fl_varint_put_text(out, event->whole);
    fl_varint_put(out, event->raw.length);
    fl_varint_put_text(out, event->body);
    fl_varint_put_text(out, event->message);
}

static void unpack(fl_text packed, fl_event *event) {
    fl_scanner in = {packed};
    const char **const strings[] = {&event->node, &event->host,    &event->type,
                                    &event->path, &event->problem, &event->kind};
    for (size_t i = 0; i < FL_COUNT_OF(strings); i++)
        *strings[i] = scan_string(&in);
    event->time = (fl_time)fl_scan_varint(&in);
    event->repeats = (uint32_t)fl_scan_varint(&in);
    event->whole = fl_scan_text(&in);
    event->raw = (fl_text){event->whole.data, fl_scan_varint(&in)};
    event->body = fl_scan_text(&in);
    event->message = fl_scan_text(&in);
}

static fl_status release_before(sweep *state, fl_time limit, fl_error *error) {
    fl_sql_bind_int(&state->take, limit);
    while (state->left > 0 && fl_sql_row(&state->take)) {
        fl_event event = {.place.source = (uint32_t)fl_sql_int(&state->take)};
        event.place.line = (uint64_t)fl_sql_int(&state->take);
        unpack(fl_sql_blob(&state->take), &event);
        FL_TRY(state->take.status);
        FL_TRY(state->visit(state->context, &event, error));
        state->left--;
    }
    if (state->left == 0 || state->take.status != FL_OK)
        return state->take.status;
    fl_sql_bind_int(&state->drop, limit);
    return fl_sql_run(&state->drop);
}

static fl_status hold_back(sweep *state, fl_time time, fl_error *error) {
    const fl_event *event = &state->cursor.event;
    FL_TRY(fl_event_cursor_text(&state->cursor, error));
    pack(&state->packed, event);
    FL_TRY(fl_buffer_check(&state->packed, error));
    fl_sql_bind_int(&state->add, time);
    fl_sql_bind_int(&state->add, event->place.source);
    fl_sql_bind_int(&state->add, (int64_t)event->place.line);
    fl_sql_bind_blob(&state->add, state->packed.data, state->packed.length);
    return fl_sql_run(&state->add);
}

static fl_status run_sweep(sweep *state, fl_error *error) {
    fl_event_cursor *cursor = &state->cursor;
    fl_sort(cursor->blocks.items, cursor->blocks.count, sizeof *cursor->blocks.items, compare_starts);
    fl_time time = FL_NO_TIME;
    for (size_t block = 0; state->left > 0;) {
        bool found = false;
        FL_TRY(fl_event_cursor_next(cursor, &found, error));
        if (!found)
            return release_before(state, INT64_MAX, error);
        if (cursor->next_block != block) {
            block = cursor->next_block;
            time = start_of(&cursor->reader.ref);
            FL_TRY(release_before(state, time, error));
        }
        time = cursor->event.time == FL_NO_TIME ? time : cursor->event.time;
        FL_TRY(hold_back(state, time, error));
    }
    return FL_OK;
}

static fl_status open_waiting(sweep *state, fl_error *error) {
    fl_store *waiting = &state->waiting;
    if (sqlite3_open_v2("", &waiting->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return fl_sql_failure(waiting, error);
    FL_TRY(fl_sql_script(waiting,
                         "PRAGMA page_size = 16384; PRAGMA cache_size = -262144; PRAGMA journal_mode = OFF;"
                         "PRAGMA secure_delete = OFF; BEGIN; CREATE TABLE waiting (time, source, line, event,"
                         " PRIMARY KEY (time, source, line)) WITHOUT ROWID",
                         error));
    state->add = fl_sql_prepare(waiting, "INSERT INTO waiting VALUES (?, ?, ?, ?)", error);
    state->take = fl_sql_prepare(
        waiting, "SELECT source, line, event FROM waiting WHERE time < ? ORDER BY time, source, line", error);
    state->drop = fl_sql_prepare(waiting, "DELETE FROM waiting WHERE time < ?", error);
    return FL_OK;
}

fl_status fl_store_scan_events_by_time(fl_store *store, const fl_event_filter *filter, fl_event_visitor visit,
                                       void *context, fl_error *error) {
    char name[] = "the temporary file for sorting by time (see TMPDIR)";
    sweep state = {.cursor.reader.store = store,
                   .waiting.path = name,
                   .visit = visit,
                   .context = context,
                   .left = filter->limit ? filter->limit : UINT64_MAX};
    fl_status status = open_waiting(&state, error);
    if (status == FL_OK)
        status = fl_event_cursor_start(&state.cursor, filter, error);
    if (status == FL_OK)
        status = run_sweep(&state, error);
    sqlite3_finalize(state.add.statement);
    sqlite3_finalize(state.take.statement);
    sqlite3_finalize(state.drop.statement);
    sqlite3_close(state.waiting.db);
    fl_buffer_free(&state.packed);
    fl_event_cursor_free(&state.cursor);
    return status;
}
