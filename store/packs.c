#include "store/packs.h"

fl_status fl_packs_damaged(const fl_store *store, fl_error *error) {
    return FL_FAIL(
        error, FL_ERR_DATABASE,
        "%s: damaged: a pack of episodes cannot be read; 'faultline taxonomy apply' makes them anew",
        store->path);
}

bool fl_packs_next_packed(fl_sql *sql, int64_t *id, fl_episode_pack *pack) {
    if (!fl_sql_row(sql))
        return false;
    *id = fl_sql_int(sql);
    *pack = (fl_episode_pack){.first_node = (uint32_t)fl_sql_int(sql)};
    pack->size = (size_t)fl_sql_int(sql);
    pack->earliest = fl_sql_int(sql);
    pack->unit = fl_sql_int(sql);
    for (size_t column = 0; column < FL_PACK_COLUMNS; column++)
        pack->columns[column] = fl_sql_blob(sql);
    return sql->status == FL_OK;
}

bool fl_packs_next(fl_sql *sql, uint32_t node, fl_unpacked *unpacked) {
    fl_episode_pack pack;
    unpacked->count = 0;
    if (!fl_packs_next_packed(sql, &unpacked->id, &pack))
        return false;
    if (!fl_pack_decode(&pack, node, unpacked->episodes, &unpacked->count))
        sql->status = fl_packs_damaged(sql->store, sql->error);
    return sql->status == FL_OK;
}

void fl_packs_bind_key(fl_sql *sql, const fl_episode *episode) {
    fl_sql_bind_int(sql, fl_slot_of(episode->start));
    fl_sql_bind_int(sql, episode->node);
    fl_sql_bind_int(sql, episode->type);
    fl_sql_bind_int(sql, episode->start);
}

fl_sql fl_packs_find(fl_store *store, const fl_episode *episode, fl_error *error) {
    fl_sql sql = fl_sql_cached(store, FL_SELECT_PACKS FL_PACK_OF("?", "?", "?", "?"), error);
    fl_packs_bind_key(&sql, episode);
    return sql;
}

fl_status fl_packs_insert(fl_store *store, int64_t run, const fl_episode_pack *pack, fl_error *error) {
    fl_sql sql = fl_sql_cached(store,
                               "INSERT OR FAIL INTO episode_packs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                               "?, ?, ?, ?, ?, ?, ?, ?, ?)",
                               error);
    fl_sql_bind_int(&sql, run);
    fl_packs_bind_key(
        &sql, &(fl_episode){.start = pack->first_start, .node = pack->first_node, .type = pack->first_type});
    fl_sql_bind_int(&sql, pack->last_node);
    fl_sql_bind_int(&sql, (int64_t)pack->size);
    fl_sql_bind_int(&sql, pack->earliest);
    fl_sql_bind_int(&sql, pack->unit);
    for (size_t column = 0; column < FL_PACK_COLUMNS; column++)
        fl_sql_bind_blob(&sql, pack->columns[column].data, pack->columns[column].length);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_packs_add(fl_store *store, int64_t run, const fl_runs *episodes, fl_error *error) {
    for (size_t first = 0; first < episodes->count; first += FL_PACK_EPISODES) {
        fl_pack_digits digits;
        const fl_episode_pack pack = fl_pack_encode(
            episodes->items + first, FL_MIN(episodes->count - first, FL_PACK_EPISODES), &digits);
        FL_TRY(fl_packs_insert(store, run, &pack, error));
    }
    return FL_OK;
}

fl_status fl_packs_delete(fl_store *store, int64_t id, fl_error *error) {
    fl_sql sql = fl_sql_cached(store, "DELETE FROM episode_packs WHERE id = ?", error);
    fl_sql_bind_int(&sql, id);
    fl_sql_run(&sql);
    return fl_sql_finish(&sql);
}

fl_status fl_packs_take_out(fl_store *store, const fl_episode *episode, fl_error *error) {
    fl_sql sql = fl_packs_find(store, episode, error);
    fl_unpacked old;
    fl_packs_next(&sql, FL_NONE, &old);
    FL_TRY(fl_sql_finish(&sql));
    size_t kept = 0;
    for (size_t i = 0; i < old.count; i++)
        if (fl_run_compare(&old.episodes[i], episode) != 0)
            old.episodes[kept++] = old.episodes[i];
    if (kept == old.count)
        return fl_packs_damaged(store, error);
    FL_TRY(fl_packs_delete(store, old.id, error));
    return fl_packs_add(store, 0, &(fl_runs){old.episodes, kept}, error);
}
