/* Derives the runs and episodes of each job that new lines spoke of, from all that is stored about it. */
#include "store/job_rows.h"

#include <stdlib.h>

enum {
    OWNER,
    TASKS,
    NOTES,
    MENTIONS,
    RUNS,
    REMOVE_EPISODES,
    REMOVE_RUN,
    STATEMENTS
};

/* These run for every job, so each is one plain search of an index. */
static const char *const queries[STATEMENTS] = {
    [OWNER] = "SELECT min(job) FROM job_notes WHERE alias = ? AND alias != ''",
    /* '`' sorts just after '_', and ',' just after '+'. */
    [TASKS] = ("SELECT job FROM job_notes WHERE job > ?1 || '_' AND job < ?1 || '`'"
               " UNION ALL SELECT job FROM job_notes WHERE job > ?1 || '+' AND job < ?1 || ','"),
    [NOTES] = ("SELECT " FL_JOB_NOTE_COLUMNS " FROM job_notes WHERE job = ?"),
    [MENTIONS] =
        ("SELECT source, line, type, start_us, length_us, count, job_wide, subject,"
         " (SELECT role = 'job_start' FROM event_types WHERE id = type) FROM job_mentions WHERE job = ?"),
    [RUNS] = "SELECT max(id) FROM job_runs WHERE job = ?",
    [REMOVE_EPISODES] = "DELETE FROM episode_packs WHERE run = ?",
    [REMOVE_RUN] = "DELETE FROM job_runs WHERE id = ?",
};

typedef struct {
    fl_writer *writer;
    fl_job_rows rows;
    fl_sql sql[STATEMENTS];
    fl_arena texts;
    fl_placed_note *notes;
    fl_job_mention *mentions;
    size_t note_count, note_capacity, mention_count, mention_capacity;
    fl_derived_runs runs;
} job_deriver;

/* Which lines of an id are about the job in hand. A request to kill an array is about each of its tasks. */
typedef enum {
    ALL_LINES,
    REQUESTS_ALONE
} line_choice;

static bool is_about_request(const fl_job_note *note) {
    return note->claim == FL_CLAIM_REQUEST || note->claim == FL_CLAIM_REFUSAL;
}

static fl_status add_notes(job_deriver *state, fl_text id, line_choice choice) {
    if (id.length == 0)
        return FL_OK;
    fl_sql *sql = &state->sql[NOTES];
    fl_sql_bind_text(sql, id);
    while (fl_sql_row(sql) &&
           fl_sql_need_memory(sql, FL_RESERVE(state->notes, state->note_capacity, state->note_count + 1))) {
        state->notes[state->note_count] = fl_job_note_read(sql, &state->texts);
        state->note_count += choice == ALL_LINES || is_about_request(&state->notes[state->note_count].note);
    }
    return sql->status;
}

/* If the notes hold a request to kill an array, it goes to the array's tasks, and ends no run of this id. */
static fl_status pass_requests_to_tasks(job_deriver *state, fl_text id, fl_error *error) {
    bool has_request = false;
    for (size_t i = 0; i < state->note_count; i++)
        has_request |= is_about_request(&state->notes[i].note);
    if (!has_request)
        return FL_OK;
    fl_sql *sql = &state->sql[TASKS];
    fl_sql_bind_text(sql, id);
    bool has_tasks = false;
    for (; fl_sql_row(sql); has_tasks = true)
        sql->status = fl_jobs_touch(state->writer, fl_sql_text(sql), error);
    for (size_t i = 0; i < state->note_count && has_tasks; i++)
        if (state->notes[i].note.claim == FL_CLAIM_REQUEST)
            state->notes[i].note.claim = FL_CLAIM_REFUSAL;
    return sql->status;
}

static fl_text alias_in_notes(const job_deriver *state) {
    for (size_t i = 0; i < state->note_count; i++)
        if (state->notes[i].note.alias.length > 0)
            return state->notes[i].note.alias;
    return fl_text_of("");
}

static int compare_places(const void *left, const void *right) {
    const fl_place *a = &((const fl_placed_note *)left)->place, *b = &((const fl_placed_note *)right)->place;
    return fl_place_compare(*a, *b);
}

/* The notes must be sorted by place. */
static const fl_job_note *note_at(const job_deriver *state, fl_place place) {
    static const fl_job_note none = {.hostlist = {"", 0}, .start = FL_NO_TIME, .end = FL_NO_TIME};
    const fl_placed_note *found = state->note_count == 0
                                      ? NULL
                                      : bsearch(&(fl_placed_note){.place = place}, state->notes,
                                                state->note_count, sizeof *state->notes, compare_places);
    return found ? &found->note : &none;
}

/* A request to kill a job is no cancellation unless it ended the run. */
static bool took_effect(const fl_derived_runs *runs, const fl_episode *request) {
    if (runs->count == 0)
        return false;
    const fl_job_note *facts = &runs->items[fl_job_run_at(runs, request->start, false)].facts;
    return facts->state == FL_JOB_CANCELLED && facts->end != FL_NO_TIME &&
           facts->end >= request->start - FL_SECOND && facts->end <= request->end + FL_SAME_JOB_EVENT;
}

static fl_status read_mention(job_deriver *state, fl_sql *sql, line_choice choice, fl_error *error) {
    fl_job_mention mention = {.lines.first.source = (uint32_t)fl_sql_int(sql)};
    fl_episode *lines = &mention.lines;
    lines->first.line = (uint64_t)fl_sql_int(sql);
    lines->type = (uint32_t)fl_sql_int(sql);
    lines->start = fl_sql_int(sql);
    lines->end = lines->start + fl_sql_int(sql);
    lines->count = (uint64_t)fl_sql_int(sql);
    lines->job_wide = fl_sql_int(sql);
    mention.subject = fl_text_of(fl_sql_copy(sql, &state->texts));
    const bool is_start = fl_sql_int(sql);
    FL_TRY(sql->status);
    const fl_job_note *note = note_at(state, lines->first);
    if (is_about_request(note) ? !took_effect(&state->runs, lines) : choice == REQUESTS_ALONE)
        return FL_OK;
    if (state->runs.count == 0)
        FL_TRY(fl_job_runs_add(&state->runs, error));
    lines->job = (uint32_t)fl_job_run_at(&state->runs, lines->start, is_start);
    mention.subject = mention.subject.length > 0 ? mention.subject : note->hostlist;
    mention.of_accounts = note->start != FL_NO_TIME && note->end != FL_NO_TIME;
    lines->count = mention.of_accounts ? 1 : lines->count;
    if (!FL_RESERVE(state->mentions, state->mention_capacity, state->mention_count + 1))
        return FL_NO_MEMORY(error);
    state->mentions[state->mention_count++] = mention;
    return FL_OK;
}

static fl_status add_mentions(job_deriver *state, fl_text id, line_choice choice, fl_error *error) {
    if (id.length == 0)
        return FL_OK;
    fl_sql *sql = &state->sql[MENTIONS];
    fl_sql_bind_text(sql, id);
    while (fl_sql_row(sql))
        sql->status = read_mention(state, sql, choice, error);
    return sql->status;
}

/* 0 for the same event of one run. */
static int compare_events(const fl_job_mention *a, const fl_job_mention *b) {
    if (a->lines.job != b->lines.job)
        return FL_COMPARE(a->lines.job, b->lines.job);
    if (a->lines.start != b->lines.start)
        return FL_COMPARE(a->lines.start, b->lines.start);
    return a->lines.type != b->lines.type ? FL_COMPARE(a->lines.type, b->lines.type)
                                          : strcmp(a->subject.data, b->subject.data);
}

static int compare_mentions(const void *left, const void *right) {
    const fl_job_mention *a = left, *b = right;
    const int order = compare_events(a, b);
    return order != 0 ? order : FL_COMPARE(a->lines.first.source, b->lines.first.source);
}

/* Sorts the mentions by run. Each dump of the accounts lists the job again, and only the first counts. */
static void order_mentions(job_deriver *state) {
    fl_job_mention *mentions = state->mentions;
    fl_sort(mentions, state->mention_count, sizeof *mentions, compare_mentions);
    size_t kept = 0;
    for (size_t i = 0; i < state->mention_count; i++)
        if (kept == 0 || !mentions[i].of_accounts || compare_events(&mentions[kept - 1], &mentions[i]) != 0)
            mentions[kept++] = mentions[i];
    state->mention_count = kept;
}

static fl_status save_runs(job_deriver *state, fl_text job, fl_error *error) {
    for (size_t run = 0, first = 0, next = 0; run < state->runs.count; run++, first = next) {
        while (next < state->mention_count && state->mentions[next].lines.job == run)
            next++;
        FL_TRY(fl_job_rows_save(&state->rows, job, &state->runs.items[run],
                                next > first ? &state->mentions[first] : NULL, next - first, error));
    }
    return FL_OK;
}

/* 0 when the job has no run, or the statement fails. */
static int64_t last_run_of(job_deriver *state, fl_text job) {
    fl_sql *sql = &state->sql[RUNS];
    int64_t run = 0;
    fl_sql_bind_text(sql, job);
    while (fl_sql_row(sql))
        run = fl_sql_int(sql);
    return run;
}

static fl_status remove_runs(job_deriver *state, fl_text job) {
    for (int64_t run = 0; job.length > 0 && (run = last_run_of(state, job)) != 0;) {
        fl_sql_bind_int(&state->sql[REMOVE_EPISODES], run);
        FL_TRY(fl_sql_run(&state->sql[REMOVE_EPISODES]));
        fl_sql_bind_int(&state->sql[REMOVE_RUN], run);
        FL_TRY(fl_sql_run(&state->sql[REMOVE_RUN]));
    }
    return state->sql[RUNS].status;
}

/* The job that has this id as its alias; else empty. */
static fl_status find_owner(job_deriver *state, fl_text id, fl_text *owner) {
    fl_sql *sql = &state->sql[OWNER];
    fl_sql_bind_text(sql, id);
    *owner = fl_text_of("");
    while (fl_sql_row(sql))
        *owner = fl_text_of(fl_sql_copy(sql, &state->texts));
    return sql->status;
}

/* The 12 of 12_3 or 12+1; else empty. */
static fl_text array_of(fl_text id) {
    const size_t digits = strspn(id.data, "0123456789");
    return (fl_text){id.data, id.data[digits] == '_' || id.data[digits] == '+' ? digits : 0};
}

/* The notes under the job's own id are loaded already. */
static fl_status derive_runs(job_deriver *state, fl_text id, fl_error *error) {
    const fl_text alias = alias_in_notes(state), array = array_of(id);
    /* The last task of an array has the array's own number. */
    const fl_text other_array = fl_text_equal(array, alias) ? fl_text_of("") : array;
    FL_TRY(remove_runs(state, alias));
    FL_TRY(add_notes(state, alias, ALL_LINES));
    FL_TRY(add_notes(state, other_array, REQUESTS_ALONE));
    FL_TRY(fl_job_runs_derive(state->notes, state->note_count, &state->runs, error));
    fl_sort(state->notes, state->note_count, sizeof *state->notes, compare_places);
    state->mention_count = 0;
    FL_TRY(add_mentions(state, id, ALL_LINES, error));
    FL_TRY(add_mentions(state, alias, ALL_LINES, error));
    FL_TRY(add_mentions(state, other_array, REQUESTS_ALONE, error));
    order_mentions(state);
    FL_TRY(save_runs(state, id, error));
    /* The array may have passed for a job, before its tasks were known. */
    return array.length > 0 && last_run_of(state, array) != 0 ? fl_jobs_touch(state->writer, array, error)
                                                              : state->sql[RUNS].status;
}

/* A job that is known by several ids keeps its runs under the fullest. */
static fl_status derive(job_deriver *state, fl_text id, fl_error *error) {
    fl_text owner;
    state->note_count = 0;
    FL_TRY(remove_runs(state, id));
    FL_TRY(add_notes(state, id, ALL_LINES));
    FL_TRY(pass_requests_to_tasks(state, id, error));
    FL_TRY(find_owner(state, id, &owner));
    return owner.length > 0 ? fl_jobs_touch(state->writer, owner, error) : derive_runs(state, id, error);
}

fl_status fl_jobs_flush(fl_writer *writer, fl_error *error) {
    enum {
        JOBS_PER_ARENA = 64
    };
    if (writer->touched_jobs.count == 0)
        return FL_OK;
    job_deriver state = {writer, fl_job_rows_open(writer, error)};
    for (size_t i = 0; i < STATEMENTS; i++)
        state.sql[i] = fl_sql_cached(writer->store, queries[i], error);
    fl_status status = FL_OK;
    /* The list grows meanwhile, by the other ids of its jobs. */
    for (size_t i = 0; i < writer->touched_jobs.count && status == FL_OK; i++) {
        if (i % JOBS_PER_ARENA == 0)
            fl_arena_free(&state.texts);
        status = derive(&state, writer->touched_jobs.items[i], error);
    }
    fl_names_clear(&writer->touched_jobs);
    for (size_t i = 0; i < STATEMENTS; i++)
        fl_sql_finish(&state.sql[i]);
    fl_job_rows_close(&state.rows);
    fl_arena_free(&state.texts);
    free(state.notes);
    free(state.mentions);
    free(state.runs.items);
    return status;
}
