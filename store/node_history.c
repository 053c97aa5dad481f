#include "store/node_history.h"

#include "store/packs.h"

fl_status fl_store_node_history(fl_store *store, const char *node, fl_period period, fl_arena *arena,
                                fl_node_habit **habits, size_t *count, fl_error *error) {
    /* SQLite takes `source` and `line` from the row of the maximum. */
    fl_sql sql = fl_sql_prepare(store,
                                "SELECT (SELECT name FROM event_types WHERE id = type), count(*),"
                                " count(DISTINCT start_us / 86400000000), max(start_us), source, line"
                                " FROM unpacked_episodes WHERE " FL_OF_NODE
                                " AND " FL_STARTS_BETWEEN("?2", "?3") " GROUP BY type ORDER BY 4 DESC, 1",
                                error);
    fl_sql_bind_string(&sql, node);
    fl_sql_bind_int(&sql, period.start);
    fl_sql_bind_int(&sql, period.end);
    *habits = NULL;
    *count = 0;
    size_t capacity = 0;
    while (fl_sql_row(&sql) && fl_sql_need_memory(&sql, FL_RESERVE(*habits, capacity, *count + 1))) {
        fl_node_habit *habit = &(*habits)[(*count)++];
        habit->type = fl_sql_copy(&sql, arena);
        habit->episodes = (uint64_t)fl_sql_int(&sql);
        habit->days = (uint64_t)fl_sql_int(&sql);
        habit->latest = fl_sql_int(&sql);
        habit->line.source = (uint32_t)fl_sql_int(&sql);
        habit->line.line = (uint64_t)fl_sql_int(&sql);
    }
    return fl_sql_finish(&sql);
}
