#include "store/codec/episode_pack.h"

/* Most logs stamp whole seconds, which saves six digits of each time. */
static fl_time coarsest_unit(const fl_episode *episodes, size_t count, fl_time earliest) {
    for (const fl_episode *one = episodes; one < episodes + count; one++)
        if ((one->start - earliest) % FL_SECOND != 0 || (one->end - earliest) % FL_SECOND != 0 ||
            one->stayed_open % FL_SECOND != 0)
            return 1;
    return FL_SECOND;
}

static uint64_t in_units(const fl_episode_pack *pack, fl_time duration) {
    return (uint64_t)(pack->unit == 1 ? duration : duration / FL_SECOND);
}

static size_t least_width(size_t column) {
    return column < FL_PACK_OPEN_TIMES ? 1 : 0;
}

static fl_text write_column(const uint64_t *values, size_t count, size_t narrowest, char *digits) {
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = FL_MAX(largest, values[i]);
    size_t width = 0;
    for (; largest > 0 || width < narrowest; largest /= 10)
        width++;
    for (size_t i = 0; i < count; i++) {
        uint64_t rest = values[i];
        for (size_t place = width; place-- > 0; rest /= 10)
            digits[i * width + place] = (char)('0' + rest % 10);
    }
    return (fl_text){digits, count * width};
}

fl_episode_pack fl_pack_encode(const fl_episode *episodes, size_t count, fl_pack_digits *digits) {
    fl_episode_pack pack = {.first_node = episodes[0].node,
                            .first_type = episodes[0].type,
                            .last_node = episodes[count - 1].node,
                            .first_start = episodes[0].start,
                            .size = count,
                            .earliest = episodes[0].start};
    for (size_t i = 1; i < count; i++)
        pack.earliest = FL_MIN(pack.earliest, episodes[i].start);
    pack.unit = coarsest_unit(episodes, count, pack.earliest);
    uint64_t values[FL_PACK_COLUMNS][FL_PACK_EPISODES];
    for (size_t i = 0; i < count; i++) {
        const fl_episode *episode = &episodes[i];
        values[FL_PACK_NODES][i] = episode->node - pack.first_node;
        values[FL_PACK_TYPES][i] = episode->type;
        values[FL_PACK_STARTS][i] = in_units(&pack, episode->start - pack.earliest);
        values[FL_PACK_LENGTHS][i] = in_units(&pack, episode->end - episode->start);
        values[FL_PACK_COUNTS][i] = episode->count;
        values[FL_PACK_SOURCES][i] = episode->first.source;
        values[FL_PACK_LINES][i] = episode->first.line;
        values[FL_PACK_OPEN_TIMES][i] = in_units(&pack, episode->stayed_open);
        values[FL_PACK_JOB_WIDE][i] = episode->job_wide;
    }
    for (size_t column = 0; column < FL_PACK_COLUMNS; column++)
        pack.columns[column] =
            write_column(values[column], count, least_width(column), digits->columns[column]);
    return pack;
}

bool fl_pack_keep(fl_episode_pack *pack, fl_arena *arena) {
    for (fl_text *column = pack->columns; column < pack->columns + FL_PACK_COLUMNS; column++)
        if (!(column->data = fl_arena_copy(arena, column->data, column->length)))
            return false;
    return true;
}

typedef struct {
    const fl_episode_pack *pack;
    size_t widths[FL_PACK_COLUMNS];
    bool damaged;
} pack_reader;

static uint64_t read_number(pack_reader *reader, fl_pack_column column, size_t place) {
    const size_t width = reader->widths[column];
    const char *digits = reader->pack->columns[column].data;
    uint64_t value = 0;
    bool all_digits = true;
    for (size_t i = 0; i < width; i++) {
        const unsigned digit = (unsigned)(digits[place * width + i] - '0');
        all_digits &= digit <= 9;
        value = value * 10 + digit;
    }
    reader->damaged |= !all_digits;
    return value;
}

/* `from` and a duration after it. */
static fl_time read_time(pack_reader *reader, fl_pack_column column, size_t place, fl_time from) {
    fl_time time = 0;
    reader->damaged |= __builtin_mul_overflow(read_number(reader, column, place), reader->pack->unit, &time);
    reader->damaged |= __builtin_add_overflow(time, from, &time);
    return time;
}

static fl_episode read_episode(pack_reader *reader, size_t place, uint32_t node) {
    fl_episode episode = {.node = node, .job = FL_NONE};
    episode.type = (uint32_t)read_number(reader, FL_PACK_TYPES, place);
    episode.start = read_time(reader, FL_PACK_STARTS, place, reader->pack->earliest);
    episode.end = read_time(reader, FL_PACK_LENGTHS, place, episode.start);
    episode.count = read_number(reader, FL_PACK_COUNTS, place);
    episode.first.source = (uint32_t)read_number(reader, FL_PACK_SOURCES, place);
    episode.first.line = read_number(reader, FL_PACK_LINES, place);
    episode.stayed_open = read_time(reader, FL_PACK_OPEN_TIMES, place, 0);
    episode.job_wide = read_number(reader, FL_PACK_JOB_WIDE, place) != 0;
    return episode;
}

bool fl_pack_decode(const fl_episode_pack *pack, uint32_t node, fl_episode episodes[FL_PACK_EPISODES],
                    size_t *count) {
    *count = 0;
    if (pack->size == 0 || pack->size > FL_PACK_EPISODES || pack->unit <= 0)
        return false;
    pack_reader reader = {pack};
    for (size_t column = 0; column < FL_PACK_COLUMNS; column++) {
        const size_t length = pack->columns[column].length;
        reader.widths[column] = length / pack->size;
        if (reader.widths[column] < least_width(column) || length % pack->size != 0 ||
            reader.widths[column] > FL_PACK_WIDEST)
            return false;
    }
    for (size_t place = 0; place < pack->size; place++) {
        const uint32_t own = pack->first_node + (uint32_t)read_number(&reader, FL_PACK_NODES, place);
        if (own > node)
            break;
        if (node == FL_NONE || own == node)
            episodes[(*count)++] = read_episode(&reader, place, own);
    }
    return !reader.damaged;
}
