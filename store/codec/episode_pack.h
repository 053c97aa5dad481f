/* Episodes as fixed-width decimal numbers, a column to a field. Plain SQL can cut those apart, which is how
 * the view `episodes` works in any SQLite. Three episodes, of the nodes 70, 70 and 83:
 *
 *     first_node = 70    nodes = "000013"    counts = "141"
 *
 * Starts count from `earliest`, and all times are in units of `unit` microseconds. */
#ifndef FL_STORE_CODEC_EPISODE_PACK_H
#define FL_STORE_CODEC_EPISODE_PACK_H

#include "core/history.h"

enum {
    FL_PACK_EPISODES = 64, /* at most; it is written into the schema too */
    FL_PACK_WIDEST = 20    /* digits, as in UINT64_MAX */
};

typedef enum {
    FL_PACK_NODES,
    FL_PACK_TYPES,
    FL_PACK_STARTS,
    FL_PACK_LENGTHS,
    FL_PACK_COUNTS,
    FL_PACK_SOURCES,
    FL_PACK_LINES,
    /* No view reads these, so they are left empty where all are 0. */
    FL_PACK_OPEN_TIMES,
    FL_PACK_JOB_WIDE,
    FL_PACK_COLUMNS
} fl_pack_column;

typedef struct {
    /* The first episode's node, type and start are the pack's key. */
    uint32_t first_node, first_type, last_node;
    fl_time first_start;
    size_t size;
    fl_time earliest, unit;
    fl_text columns[FL_PACK_COLUMNS];
} fl_episode_pack;

typedef struct {
    char columns[FL_PACK_COLUMNS][FL_PACK_EPISODES * FL_PACK_WIDEST];
} fl_pack_digits;

/* Of 1 to FL_PACK_EPISODES episodes, in the order of fl_run_compare. Its columns lie in `digits`. */
fl_episode_pack fl_pack_encode(const fl_episode *episodes, size_t count, fl_pack_digits *digits);
/* Moves the columns into the arena. False when memory runs out. */
bool fl_pack_keep(fl_episode_pack *pack, fl_arena *arena);
/* Gives the episodes of one node, or with FL_NONE those of all. False when the pack is damaged. */
bool fl_pack_decode(const fl_episode_pack *pack, uint32_t node, fl_episode episodes[FL_PACK_EPISODES],
                    size_t *count);

#endif
