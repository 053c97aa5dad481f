#include "store/period.h"

#include "store/sql.h"

#include <stdlib.h>

enum {
    MOST_EPISODES = 2000, /* read at each end */
    LINES_PER_STRAY = 100
};

#define SHORTEST_PAUSE (30 * FL_DAY)
/* Where the count of lines cannot tell, only a pause as long as this does. */
#define TELLING_PAUSE (366 * FL_DAY)

/* The episodes at one end of the archive, the outermost first. */
typedef struct {
    fl_episode items[MOST_EPISODES];
    size_t count;
    size_t suspects; /* the outermost that together are few enough to be strays */
} archive_end;

/* The ends of jobs stand for the lines about them. */
#define ONE_END(order)                                                                                       \
    "SELECT * FROM (SELECT * FROM (SELECT start_us, length_us, count, source, line FROM unpacked_episodes"   \
    "  WHERE run = 0 ORDER BY slot " order " LIMIT ?1)"                                                      \
    " UNION ALL SELECT * FROM (SELECT end_us, 0, 1, source, line FROM job_runs WHERE end_us IS NOT NULL"     \
    "  ORDER BY end_us " order " LIMIT ?1)) ORDER BY 1 " order

static fl_status read_end(fl_store *store, bool last, uint64_t allowance, archive_end *end, fl_error *error) {
    fl_sql sql = fl_sql_prepare(store, last ? ONE_END("DESC") : ONE_END("ASC"), error);
    fl_sql_bind_int(&sql, MOST_EPISODES);
    while (end->count < MOST_EPISODES && fl_sql_row(&sql)) {
        fl_episode *episode = &end->items[end->count++];
        episode->start = fl_sql_int(&sql);
        episode->end = episode->start + fl_sql_int(&sql);
        episode->count = (uint64_t)fl_sql_int(&sql);
        episode->first.source = (uint32_t)fl_sql_int(&sql);
        episode->first.line = (uint64_t)fl_sql_int(&sql);
    }
    for (; end->suspects + 1 < end->count && end->items[end->suspects].count <= allowance; end->suspects++)
        allowance -= end->items[end->suspects].count;
    return fl_sql_finish(&sql);
}

/* How many of the outermost episodes are strays, which it adds to `logs`. */
static size_t count_strays(const archive_end *end, fl_time pause, fl_log_period *logs) {
    size_t strays = end->suspects;
    while (strays > 0 && llabs(end->items[strays].start - end->items[strays - 1].start) <= pause)
        strays--;
    if (strays > 0 && logs->stray_lines == 0) {
        logs->stray_time = end->items[0].start;
        logs->stray_line = end->items[0].first;
    }
    for (size_t i = 0; i < strays; i++)
        logs->stray_lines += end->items[i].count;
    return strays;
}

/* A routine line makes no episode, so an end that has no episode near it is trimmed too. */
static fl_status trim(fl_store *store, uint64_t events, archive_end *ends, fl_log_period *logs,
                      fl_error *error) {
    archive_end *first = &ends[0], *last = &ends[1];
    const uint64_t allowance = FL_MAX(events / LINES_PER_STRAY, 1U);
    FL_TRY(read_end(store, false, allowance, first, error));
    FL_TRY(read_end(store, true, allowance, last, error));
    if (first->count <= first->suspects + last->suspects)
        return FL_OK;
    const fl_time core = last->items[last->suspects].start - first->items[first->suspects].start;
    const fl_time telling = FL_MAX(TELLING_PAUSE, core / 2);
    const fl_time pause = events < LINES_PER_STRAY ? telling : FL_MAX(SHORTEST_PAUSE, core / 2);
    const size_t early = count_strays(first, pause, logs), late = count_strays(last, pause, logs);
    if (early > 0 || first->items[0].start - logs->trusted.start > telling)
        logs->trusted.start = first->items[early].start;
    if (late > 0 || logs->trusted.end - last->items[0].end > telling)
        logs->trusted.end = last->items[late].start;
    return FL_OK;
}

fl_status fl_store_log_period(fl_store *store, fl_log_period *logs, fl_error *error) {
    *logs = (fl_log_period){.stray_time = FL_NO_TIME};
    uint64_t events = 0, unmatched = 0;
    fl_sql sql = fl_sql_prepare(
        store, "SELECT min(start_us), max(end_us), sum(events), sum(unmatched) FROM sources", error);
    if (fl_sql_row(&sql)) {
        logs->trusted.start = fl_sql_int(&sql);
        logs->trusted.end = fl_sql_int(&sql);
        events = (uint64_t)fl_sql_int(&sql);
        unmatched = (uint64_t)fl_sql_int(&sql);
    }
    FL_TRY(fl_sql_finish(&sql));
    logs->all = logs->trusted;
    if (logs->trusted.end - logs->trusted.start <= SHORTEST_PAUSE)
        return FL_OK;
    if (store->known_period.events == events && store->known_period.unmatched == unmatched &&
        memcmp(&store->known_period.logs.all, &logs->all, sizeof logs->all) == 0) {
        *logs = store->known_period.logs;
        return FL_OK;
    }
    archive_end *ends = fl_alloc(2, sizeof *ends);
    const fl_status status = ends ? trim(store, events, ends, logs, error) : FL_NO_MEMORY(error);
    free(ends);
    if (status == FL_OK)
        store->known_period = (fl_known_period){events, unmatched, *logs};
    return status;
}

fl_status fl_store_leave_out_strays(fl_store *store, fl_period *period, fl_error *error) {
    fl_log_period logs;
    FL_TRY(fl_store_log_period(store, &logs, error));
    if (logs.trusted.start == logs.all.start && logs.trusted.end == logs.all.end)
        return FL_OK;
    if (period->start == FL_TIME_MIN && period->end >= logs.trusted.start)
        period->start = logs.trusted.start;
    if (period->end == FL_TIME_MAX && period->start <= logs.trusted.end)
        period->end = logs.trusted.end + 1;
    return FL_OK;
}
