#include "store/codec/templates.h"

#include <endian.h>
#include <stdlib.h>

enum {
    IDS,       /* for each text: its template's id + 1, or 0 */
    TEMPLATES, /* their number, then each with its length */
    LITERALS,  /* the texts without a template, each with its length */
    WIDTHS,    /* for each variable: its number of digits, with HAS_CAPITALS */
    DIGITS,    /* two to a byte, then one byte that marks the capitals if there are any */
};

/* In memory a variable is its digits from bit 0, the marks of its capitals from bit 32, its width from 40. */
enum {
    WIDEST = 8,
    HAS_CAPITALS = 0x10,
    CAPITALS_SHIFT = 32,
    WIDTH_SHIFT = 40,
    PLACEHOLDER = '0',
    PADDING = 2 * FL_DIGITS_STEP,
    BITS_IN_A_LOAD = 56,
    PATIENCE = 32,
};

#define LOW_BITS UINT64_C(0x0101010101010101)

enum {
    KNOWN_SPLITS = 4096,
    MOST_PLACES = 24,
    PLACE_WIDTH_BITS = 4
};

/* Texts of one shape have the same template, with its variables in the same places. */
typedef struct fl_known_split {
    fl_shape shape;
    uint32_t generation;
    uint16_t id, variables;
    uint16_t places[MOST_PLACES]; /* the offset, over PLACE_WIDTH_BITS of width */
} known_split;

static uint64_t load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

static inline uint64_t pack_variable(uint64_t digits, size_t width) {
    const uint64_t bytes = digits & UINT64_MAX >> (64 - 8 * width);
    const uint64_t letters = bytes >> 6 & LOW_BITS;
    const uint64_t capitals = (letters & ~(bytes >> 5)) * UINT64_C(0x0102040810204080) >> 56;
    uint64_t value = (bytes & 0x0F * LOW_BITS) + 9 * letters;
    value = (value | value >> 4) & UINT64_C(0x00FF00FF00FF00FF);
    value = (value | value >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(value | value >> 16) | capitals << CAPITALS_SHIFT | (uint64_t)width << WIDTH_SHIFT;
}

/* Writes WIDEST bytes, and gives the place after those that count. */
static char *unpack_variable(uint64_t variable, char *out) {
    uint64_t bytes = (uint32_t)variable;
    bytes = (bytes | bytes << 16) & UINT64_C(0x0000FFFF0000FFFF);
    bytes = (bytes | bytes << 8) & UINT64_C(0x00FF00FF00FF00FF);
    bytes = (bytes | bytes << 4) & 0x0F * LOW_BITS;
    const uint64_t letters = (bytes + 6 * LOW_BITS) >> 4 & LOW_BITS;
    bytes = htole64(bytes + '0' * LOW_BITS + ('a' - '0' - 10) * letters);
    memcpy(out, &bytes, sizeof bytes);
    for (unsigned capitals = (uint8_t)(variable >> CAPITALS_SHIFT); capitals; capitals &= capitals - 1)
        out[__builtin_ctz(capitals)] ^= 'a' ^ 'A';
    return out + (variable >> WIDTH_SHIFT);
}

/* The first place from `at` whose mark differs from `skipped`, which is all zeros or all ones. */
static size_t skip_marks(const uint8_t *marks, size_t at, uint64_t skipped) {
    for (;; at += BITS_IN_A_LOAD) {
        const uint64_t bits = (load_word(marks + at / 8) ^ skipped) >> at % 8;
        if (bits)
            return at + (size_t)__builtin_ctzll(bits);
    }
}

/* Letters before the first digit belong to the number in "0xff12", but to the word in "node12". */
static size_t variable_start(const char *text, const uint8_t *hex, size_t floor, size_t digit) {
    size_t start = digit;
    while (start > floor && (hex[(start - 1) / 8] >> (start - 1) % 8 & 1))
        start--;
    if (start == digit || start == 0)
        return start;
    const int before = text[start - 1] | 0x20;
    return before >= 'a' && before <= 'z' && before != 'x' ? digit : start;
}

/* Copies in whole steps, past the end of both. */
static char *copy_padded(char *out, const char *text, size_t length) {
    size_t at = 0;
    do
        memcpy(out + at, text + at, FL_DIGITS_STEP);
    while ((at += FL_DIGITS_STEP) < length);
    return out + length;
}

/* Writes the template to `pattern`, and the variables after the encoder's values. */
static size_t split_text(const fl_template_encoder *encoder, fl_text original, char *pattern,
                         known_split *split) {
    char text[FL_LONGEST_TEMPLATE + PADDING];
    uint8_t decimal[sizeof text / 8 + 8], hex[sizeof decimal];
    const size_t length = original.length, marked = (length / FL_DIGITS_STEP + 1) * FL_DIGITS_STEP;
    memcpy(text, original.data, length);
    memset(text + length, 0, PADDING);
    encoder->mark_digits(text, marked, decimal, hex);
    memset(decimal + marked / 8, 0xFF, 8);
    memset(hex + marked / 8, 0, 8);

    uint64_t *const first = encoder->values + encoder->value_count, *value = first;
    char *out = pattern;
    size_t at = 0;
    for (size_t digit; (digit = skip_marks(decimal, at, 0)) < length;) {
        const size_t start = variable_start(text, hex, at, digit), end = skip_marks(hex, digit, UINT64_MAX);
        out = copy_padded(out, text + at, start - at);
        for (at = start; at < end; at += WIDEST) {
            const size_t width = FL_MIN(end - at, WIDEST);
            split->places[(value - first) % MOST_PLACES] = (uint16_t)(at << PLACE_WIDTH_BITS | width);
            *value++ = pack_variable(load_word(text + at), width);
            *out++ = PLACEHOLDER;
        }
        at = end;
    }
    split->variables = (uint16_t)(value - first);
    return (size_t)(copy_padded(out, text + at, length - at) - pattern);
}

/* FL_NONE when the table is full. */
static uint32_t split_afresh(fl_template_encoder *encoder, fl_text text, known_split *split) {
    char bytes[FL_LONGEST_TEMPLATE + PADDING];
    const fl_text pattern = {bytes, split_text(encoder, text, bytes, split)};
    const size_t count = encoder->templates.count;
    if (count == FL_MOST_TEMPLATES)
        return fl_names_find(&encoder->templates, pattern);
    uint32_t id = FL_NONE;
    if (FL_RESERVE(encoder->uses, encoder->use_capacity, count + 1))
        id = fl_names_add(&encoder->templates, pattern);
    encoder->failed |= id == FL_NONE;
    if (id == count)
        encoder->uses[id] = (fl_template_use){split->variables};
    return id;
}

/* The text has WIDEST bytes or more, so no load need pass its end. */
static void split_as_known(fl_template_encoder *encoder, fl_text text, const known_split *split) {
    uint64_t *values = encoder->values + encoder->value_count;
    for (size_t i = 0, count = split->variables; i < count; i++) {
        const size_t at = split->places[i] >> PLACE_WIDTH_BITS, from = FL_MIN(at, text.length - WIDEST);
        values[i] = pack_variable(load_word(text.data + from) >> 8 * (at - from),
                                  split->places[i] % (1U << PLACE_WIDTH_BITS));
    }
}

/* FL_NONE for a text that is to be stored as it is. */
static uint32_t add_by_template(fl_template_encoder *encoder, fl_text text, fl_shape shape) {
    if (!encoder->splits) {
        encoder->splits = fl_alloc(KNOWN_SPLITS, sizeof *encoder->splits);
        encoder->mark_digits = fl_fastest_digit_marker();
    }
    if (!encoder->splits ||
        !FL_RESERVE(encoder->values, encoder->value_capacity, encoder->value_count + text.length + 1)) {
        encoder->failed = true;
        return FL_NONE;
    }
    known_split *split = &encoder->splits[shape % KNOWN_SPLITS];
    if (split->shape == shape && split->generation == encoder->generation) {
        split_as_known(encoder, text, split);
    } else {
        const uint32_t id = split_afresh(encoder, text, split);
        split->shape = id != FL_NONE && split->variables <= MOST_PLACES && text.length >= WIDEST ? shape : 0;
        if (id == FL_NONE)
            return FL_NONE;
        split->generation = encoder->generation;
        split->id = (uint16_t)id;
    }
    encoder->uses[split->id].texts++;
    encoder->value_count += split->variables;
    return split->id;
}

void fl_templates_prefetch(const fl_template_encoder *encoder, fl_shape shape) {
    if (encoder->splits)
        __builtin_prefetch(&encoder->splits[shape % KNOWN_SPLITS]);
}

void fl_templates_add(fl_template_encoder *encoder, fl_text text, fl_shape shape, fl_buffer *streams) {
    if (text.length == 0)
        text.data = "";
    /* When no text has had a template for a while, most of the next will have none either. */
    const bool worth_trying = encoder->misses < PATIENCE || encoder->misses % PATIENCE == 0;
    const uint32_t id =
        worth_trying && text.length <= FL_LONGEST_TEMPLATE ? add_by_template(encoder, text, shape) : FL_NONE;
    encoder->misses = id == FL_NONE ? encoder->misses + 1 : 0;
    fl_varint_put(&streams[IDS], (uint32_t)(id + 1));
    if (id == FL_NONE)
        fl_varint_put_text(&streams[LITERALS], text);
}

/* Gives the number of variables in all. */
static size_t place_columns(fl_template_use *uses, size_t count) {
    size_t total = 0;
    for (size_t id = 0; id < count; id++) {
        uses[id].first_value = total;
        total += (size_t)uses[id].variables * uses[id].texts;
    }
    return total;
}

static void transpose(fl_template_encoder *encoder, fl_text ids) {
    place_columns(encoder->uses, encoder->templates.count);
    const uint64_t *value = encoder->values;
    for (fl_scanner in = {ids}; in.rest.length > 0;) {
        const uint64_t id = fl_scan_varint(&in);
        if (id == 0)
            continue;
        fl_template_use *use = &encoder->uses[id - 1];
        const size_t stride = use->texts, variables = use->variables;
        const size_t row = use->first_value++;
        for (size_t place = 0; place < variables; place++)
            encoder->columns[row + place * stride] = *value++;
    }
}

static void write_columns(const fl_template_encoder *encoder, fl_buffer *streams) {
    char *widths = streams[WIDTHS].data, *digits = streams[DIGITS].data;
    const size_t count = encoder->value_count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t variable = encoder->columns[i], width = variable >> WIDTH_SHIFT;
        const uint32_t packed = htole32((uint32_t)variable);
        const uint8_t capitals = (uint8_t)(variable >> CAPITALS_SHIFT);
        widths[i] = (char)(width | (capitals ? HAS_CAPITALS : 0));
        memcpy(digits, &packed, sizeof packed);
        digits += (width + 1) / 2;
        *digits = (char)capitals;
        digits += capitals != 0;
    }
    streams[WIDTHS].length = count;
    streams[DIGITS].length = (size_t)(digits - streams[DIGITS].data);
}

fl_status fl_templates_finish(fl_template_encoder *encoder, fl_buffer *streams, fl_error *error) {
    const size_t count = encoder->value_count;
    if (encoder->failed || streams[IDS].failed ||
        !FL_RESERVE(encoder->columns, encoder->column_capacity, count) ||
        !fl_buffer_reserve(&streams[WIDTHS], count) ||
        !fl_buffer_reserve(&streams[DIGITS], count * (WIDEST / 2 + 1)))
        return FL_NO_MEMORY(error);
    fl_varint_put(&streams[TEMPLATES], encoder->templates.count);
    for (size_t id = 0; id < encoder->templates.count; id++)
        fl_varint_put_text(&streams[TEMPLATES], encoder->templates.items[id]);
    transpose(encoder, fl_buffer_view(&streams[IDS]));
    write_columns(encoder, streams);
    fl_names_clear(&encoder->templates);
    encoder->value_count = encoder->misses = 0;
    encoder->generation++;
    return FL_OK;
}

void fl_template_encoder_free(fl_template_encoder *encoder) {
    fl_names_free(&encoder->templates);
    free(encoder->splits);
    free(encoder->uses);
    free(encoder->values);
    free(encoder->columns);
    *encoder = (fl_template_encoder){0};
}

static void read_templates(fl_template_decoder *decoder, fl_scanner *in, size_t count) {
    for (size_t id = 0; id < count; id++) {
        const fl_text pattern = decoder->templates[id] = fl_scan_text(in);
        in->failed |= pattern.length > FL_LONGEST_TEMPLATE;
        decoder->uses[id] = (fl_template_use){0};
        for (size_t at = 0; at < pattern.length; at++)
            decoder->uses[id].variables += pattern.data[at] == PLACEHOLDER;
    }
}

static void read_columns(fl_template_decoder *decoder, fl_scanner *streams, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t code = fl_scan_byte(&streams[WIDTHS]);
        const size_t width = FL_MIN((size_t)(code & ~HAS_CAPITALS), WIDEST);
        uint64_t variable = (uint64_t)width << WIDTH_SHIFT;
        for (size_t byte = 0; byte < (width + 1) / 2; byte++)
            variable |= (uint64_t)fl_scan_byte(&streams[DIGITS]) << 8 * byte;
        if (code & HAS_CAPITALS)
            variable |= (uint64_t)fl_scan_byte(&streams[DIGITS]) << CAPITALS_SHIFT;
        decoder->columns[i] = variable;
    }
}

fl_status fl_templates_read(fl_template_decoder *decoder, fl_scanner *streams, size_t count,
                            fl_error *error) {
    const size_t templates = fl_scan_below(&streams[TEMPLATES], FL_MOST_TEMPLATES + 1);
    if (!FL_RESERVE(decoder->templates, decoder->template_capacity, templates) ||
        !FL_RESERVE(decoder->uses, decoder->use_capacity, templates) ||
        !FL_RESERVE(decoder->texts, decoder->text_capacity, count))
        return FL_NO_MEMORY(error);
    read_templates(decoder, &streams[TEMPLATES], templates);
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = fl_scan_below(&streams[IDS], templates + 1) - 1;
        decoder->texts[i] = id == FL_NONE
                                ? (fl_coded_text){fl_scan_text(&streams[LITERALS]), id}
                                : (fl_coded_text){decoder->templates[id], id, decoder->uses[id].texts++};
    }
    decoder->count = count;
    const size_t variables = place_columns(decoder->uses, templates);
    if (variables != streams[WIDTHS].rest.length)
        return FL_DAMAGED(error, "templates and variables disagree");
    if (!FL_RESERVE(decoder->columns, decoder->column_capacity, variables))
        return FL_NO_MEMORY(error);
    read_columns(decoder, streams, variables);
    return fl_streams_finish(streams, FL_TEMPLATE_STREAMS, error);
}

void fl_templates_render(const fl_template_decoder *decoder, size_t index, fl_buffer *out) {
    const fl_coded_text *coded = &decoder->texts[index];
    if (coded->id == FL_NONE) {
        fl_buffer_text(out, coded->text);
        return;
    }
    const fl_template_use *use = &decoder->uses[coded->id];
    if (!fl_buffer_reserve(out, coded->text.length + (size_t)use->variables * WIDEST))
        return;
    char *end = out->data + out->length;
    const char *at = coded->text.data, *const stop = at + coded->text.length;
    for (size_t value = use->first_value + coded->rank; at < stop; at++) {
        if (*at != PLACEHOLDER) {
            *end++ = *at;
            continue;
        }
        end = unpack_variable(decoder->columns[value], end);
        value += use->texts;
    }
    out->length = (size_t)(end - out->data);
}

void fl_template_decoder_free(fl_template_decoder *decoder) {
    free(decoder->templates);
    free(decoder->uses);
    free(decoder->texts);
    free(decoder->columns);
    *decoder = (fl_template_decoder){0};
}
