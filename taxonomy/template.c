#include "taxonomy/miner.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum {
    /* A message's kind shows in its first words; later ones mostly multiply the templates. */
    MOST_WORDS = 12,
    MOST_BYTES_READ = 512,
    LONGEST_WORD = 40,
    NAME_STEM_SIZE = 38,
    WILDCARD_LENGTH = sizeof FL_TEMPLATE_WILDCARD - 1,
};

/* What a byte says about the word that holds it. Zero ends a word. */
enum {
    LETTER = 1,
    NOT_HEX = 2,
    VARIABLE = 4, /* a digit, or a part of a path, an address or another script */
    JOINER = 8,
    DOT = 16,
};

#define H LETTER
#define L (LETTER | NOT_HEX)
#define V VARIABLE
#define J (JOINER | NOT_HEX)
// clang-format off
static const uint8_t ascii_traits[128] = {
    ['-'] = J, DOT, V, V, V, V, V, V, V, V, V, V, V,
    ['@'] = V, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L,
    ['_'] = J,
    ['a'] = H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L,
};
// clang-format on
#undef H
#undef L
#undef V
#undef J

static unsigned traits_of(char byte) {
    return (uint8_t)byte < 128 ? ascii_traits[(uint8_t)byte] : VARIABLE;
}

typedef struct {
    fl_template *out;
    size_t words;
    size_t wildcard_end; /* where the last wildcard ends, if no word has followed it; else 0 */
    bool name_follows;   /* the last word was "user" or "=" came after it */
} template_writer;

static void write_text(template_writer *writer, fl_text text) {
    memcpy(writer->out->text + writer->out->length, text.data, text.length);
    writer->out->length += text.length;
}

/* Variables with only punctuation between them are one, so that lists of any length agree. */
static void write_wildcard(template_writer *writer) {
    if (writer->wildcard_end)
        writer->out->length = writer->wildcard_end;
    else
        write_text(writer, (fl_text){FL_TEMPLATE_WILDCARD, WILDCARD_LENGTH});
    writer->wildcard_end = writer->out->length;
}

static bool is_date_word(fl_text word) {
    static const char names[] = "JanFebMarAprMayJunJulAugSepOctNovDecMonTueWedThuFriSatSun";
    if (word.length != 3 || word.data[0] > 'Z')
        return false;
    for (const char *name = names; *name; name += 3)
        if (memcmp(name, word.data, 3) == 0)
            return true;
    return false;
}

static bool is_variable(fl_text word, unsigned traits, char before, char after) {
    if ((traits & VARIABLE) || word.length > LONGEST_WORD || is_date_word(word))
        return true;
    /* Hexadecimal that happens to have no digit: a long run, or a byte of a hardware address. */
    if (!(traits & NOT_HEX) && (word.length >= 8 || (word.length == 2 && (before == ':' || after == ':'))))
        return true;
    const char *dot = (traits & DOT) ? memchr(word.data, '.', word.length) : NULL;
    return dot && dot != memrchr(word.data, '.', word.length); /* a domain name */
}

/* Takes the word at `at`, and gives the place after it. */
static size_t take_word(template_writer *writer, fl_text body, size_t at) {
    unsigned traits = 0;
    size_t end = at;
    for (unsigned next; end < body.length && (next = traits_of(body.data[end])); end++)
        traits |= next;
    while (end > at + 1 && body.data[end - 1] == '.')
        end--;
    fl_text word = {body.data + at, end - at};
    const char after = end < body.length ? body.data[end] : ' ';
    const bool is_tag = at == 0 && (after == '[' || after == ':') && (traits & LETTER);
    const char *folder_end = is_tag ? memrchr(word.data, '/', word.length) : NULL;
    if (folder_end) {
        write_wildcard(writer);
        return (size_t)(folder_end + 1 - body.data);
    }
    if (writer->name_follows || is_variable(word, traits, at ? body.data[at - 1] : ' ', after)) {
        write_wildcard(writer);
    } else {
        write_text(writer, word);
        if (traits & LETTER) {
            writer->words++;
            writer->wildcard_end = 0;
        }
    }
    writer->name_follows = after == ' ' && fl_text_is(word, "user");
    return end;
}

/* Takes the space, punctuation mark or quoted name at `at`, and gives the place after it. */
static size_t take_separator(template_writer *writer, fl_text body, size_t at) {
    fl_template *out = writer->out;
    const char byte = body.data[at];
    if (byte <= ' ' || byte == '\x7f') {
        if (out->length && out->text[out->length - 1] != ' ')
            out->text[out->length++] = ' ';
        writer->name_follows &= at == 0 || body.data[at - 1] != '=';
        return at + 1;
    }
    if ((byte == '\'' || byte == '"') && (at == 0 || !traits_of(body.data[at - 1]))) {
        const char *close = memchr(body.data + at + 1, byte, body.length - at - 1);
        if (close && !memchr(body.data + at, ' ', (size_t)(close - body.data) - at)) {
            write_wildcard(writer);
            writer->name_follows = false;
            return (size_t)(close + 1 - body.data);
        }
    }
    out->text[out->length++] = byte;
    writer->name_follows = byte == '=' && at >= 4 && memcmp(body.data + at - 4, "user", 4) == 0;
    return at + 1;
}

bool fl_template_of(fl_text body, fl_template *mined) {
    template_writer writer = {.out = mined};
    mined->length = 0;
    body.length = FL_MIN(body.length, MOST_BYTES_READ);
    for (size_t at = 0;
         at < body.length && writer.words < MOST_WORDS && mined->length < FL_TEMPLATE_SIZE - LONGEST_WORD;)
        at = traits_of(body.data[at]) ? take_word(&writer, body, at) : take_separator(&writer, body, at);
    if (writer.wildcard_end)
        mined->length = writer.wildcard_end;
    while (mined->length && mined->text[mined->length - 1] == ' ')
        mined->length--;
    mined->text[mined->length] = '\0';
    mined->hash = XXH3_64bits(mined->text, mined->length);
    return writer.words > 0;
}

fl_label fl_template_name(fl_text template_text) {
    char stem[NAME_STEM_SIZE] = FL_MINED_PREFIX;
    size_t length = strlen(stem);
    for (size_t at = 0; at < template_text.length; at++) {
        size_t end = at;
        while (end < template_text.length && (traits_of(template_text.data[end]) & LETTER))
            end++;
        if (length + end - at >= sizeof stem)
            break;
        if (end == at)
            continue;
        for (; at < end; at++)
            stem[length++] = (char)(template_text.data[at] | 0x20);
        stem[length++] = '_';
    }
    fl_label name;
    snprintf(name.text, sizeof name.text, "%.*s%08" PRIx32, (int)length, stem,
             (uint32_t)XXH3_64bits(template_text.data, template_text.length));
    return name;
}
