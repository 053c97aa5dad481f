#include "taxonomy/prefilter.h"

#include "core/names.h"

#include <stdlib.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    GRAM = 4,
    WORDS = 4,
    LONGEST_LITERAL = WORDS * sizeof(uint64_t),
    BLOCK = 64, /* places tested at a time: the bits of a word */
    SLOT_BITS = 13,
    SLOTS = 1 << SLOT_BITS,
    SLOT_SIZE = 32,
    BUCKETS = 1 << 15,
    GRAM_COUNTERS = 1 << 16,
    /* Folding sets this bit, so no folded byte is zero, and nothing matches in the zeroed margins. */
    CASE_BIT = 0x20,
};
#define HASH_FACTOR UINT32_C(0x9e3779b1)

typedef struct {
    uint32_t literal, flag;
} posting;

typedef struct {
    char text[LONGEST_LITERAL];
    uint32_t first_posting, end_posting;
    uint8_t length, gram_offset;
} entry;

/* Says that where a gram with this key is, that entry's literal may be. */
typedef struct {
    uint32_t key, entry;
} lead;

typedef uint64_t (*block_test)(const uint32_t *table, const char *block, size_t count);

struct fl_prefilter {
    /* A gram's first three bytes choose the slot, and its fourth the bit. */
    uint32_t table[SLOTS];
    uint32_t bucket_starts[BUCKETS + 1]; /* in `leads` */
    lead *leads;
    size_t lead_count, lead_capacity;
    entry *entries; /* by literal */
    posting *postings;
    size_t posting_count, posting_capacity;
    fl_names literals;
    block_test test_block;
};

static uint32_t gram_at(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The shift of the factor drops the fourth byte. */
static uint32_t slot_of(uint32_t gram) {
    return gram * (HASH_FACTOR << 8) >> (32 - SLOT_BITS);
}

static unsigned bit_of(uint32_t gram) {
    return (gram >> 24) % SLOT_SIZE;
}

/* A gram, without the bits that the table ignores. */
static uint32_t key_of(uint32_t gram) {
    return gram & ((SLOT_SIZE << 24) - 1);
}

static uint32_t bucket_of(uint32_t key) {
    return key * HASH_FACTOR / (UINT32_MAX / BUCKETS + 1);
}

static uint64_t test_block_portable(const uint32_t *table, const char *block, size_t count) {
    uint64_t hits = 0;
    while (count--) {
        const uint32_t gram = gram_at(block + count);
        hits = hits << 1 | (table[slot_of(gram)] >> bit_of(gram) & 1);
    }
    return hits;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static uint64_t test_block_avx2(const uint32_t *table, const char *block,
                                                                size_t count) {
    const __m256i spread = _mm256_setr_epi8(0, 1, 2, 3, 1, 2, 3, 4, 2, 3, 4, 5, 3, 4, 5, 6, 4, 5, 6, 7, 5, 6,
                                            7, 8, 6, 7, 8, 9, 7, 8, 9, 10);
    const __m256i factor = _mm256_set1_epi32((int)(HASH_FACTOR << 8));
    uint64_t hits = 0;
    for (size_t at = 0; at < count; at += 8) {
        const __m128i bytes = _mm_loadu_si128((const __m128i *)(block + at));
        const __m256i grams = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), spread);
        const __m256i slots = _mm256_srli_epi32(_mm256_mullo_epi32(grams, factor), 32 - SLOT_BITS);
        const __m256i words = _mm256_i32gather_epi32((const int *)table, slots, 4);
        const __m256i to_sign = _mm256_andnot_si256(_mm256_srli_epi32(grams, 24), _mm256_set1_epi32(31));
        hits |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_sllv_epi32(words, to_sign))) << at;
    }
    return hits;
}
#endif

static block_test fastest_test(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return test_block_avx2;
#endif
    return test_block_portable;
}

typedef uint8_t byte_vector __attribute__((vector_size(16)));

static void fold_vector(char *folded, const char *text) {
    byte_vector bytes;
    memcpy(&bytes, text, sizeof bytes);
    bytes |= CASE_BIT;
    const byte_vector values = bytes - '0';
    bytes -= values & (byte_vector)(values < 10);
    memcpy(folded, &bytes, sizeof bytes);
}

/* Letters lose their case, and every digit becomes '0'. */
static void fold(char *restrict folded, const char *restrict text, size_t length) {
    if (length < sizeof(byte_vector)) {
        char padded[sizeof(byte_vector)] = {0};
        memcpy(padded, length ? text : "", length);
        fold_vector(padded, padded);
        memcpy(folded, padded, length);
        return;
    }
    const size_t last = length - sizeof(byte_vector);
    for (size_t at = 0; at < last; at += sizeof(byte_vector))
        fold_vector(folded + at, text + at);
    fold_vector(folded + last, text + last);
}

fl_prefilter *fl_prefilter_new(void) {
    return fl_alloc(1, sizeof(fl_prefilter));
}

void fl_prefilter_free(fl_prefilter *filter) {
    if (!filter)
        return;
    free(filter->leads);
    free(filter->entries);
    free(filter->postings);
    fl_names_free(&filter->literals);
    free(filter);
}

bool fl_prefilter_add(fl_prefilter *filter, fl_text literal, uint32_t flag) {
    char folded[LONGEST_LITERAL];
    const size_t length = FL_MIN(literal.length, sizeof folded);
    fold(folded, literal.data, length);
    const uint32_t id = fl_names_add(&filter->literals, (fl_text){folded, length});
    if (id == FL_NONE || !FL_RESERVE(filter->postings, filter->posting_capacity, filter->posting_count + 1))
        return false;
    filter->postings[filter->posting_count++] = (posting){id, flag};
    return true;
}

static uint32_t *counter_of(uint32_t *counters, const char *gram) {
    return &counters[gram_at(gram) * HASH_FACTOR / (UINT32_MAX / GRAM_COUNTERS + 1)];
}

/* The literals are themselves a sample of log text: a gram that many share is common in lines too. */
static entry entry_of(fl_text literal, uint32_t *counters) {
    entry made = {.length = (uint8_t)literal.length};
    memcpy(made.text, literal.data, literal.length);
    for (size_t at = 1; at + GRAM <= literal.length; at++)
        if (*counter_of(counters, made.text + at) < *counter_of(counters, made.text + made.gram_offset))
            made.gram_offset = (uint8_t)at;
    return made;
}

static int compare_postings(const void *left, const void *right) {
    return FL_COMPARE(((const posting *)left)->literal, ((const posting *)right)->literal);
}

static int compare_buckets(const void *left, const void *right) {
    return FL_COMPARE(bucket_of(((const lead *)left)->key), bucket_of(((const lead *)right)->key));
}

static bool make_entries(fl_prefilter *filter) {
    const fl_names *literals = &filter->literals;
    uint32_t *counters = fl_alloc(GRAM_COUNTERS, sizeof *counters);
    filter->entries = fl_alloc(literals->count, sizeof *filter->entries);
    if (!counters || !filter->entries) {
        free(counters);
        return false;
    }
    for (size_t id = 0; id < literals->count; id++)
        for (size_t at = 0; at + GRAM <= literals->items[id].length; at++)
            ++*counter_of(counters, literals->items[id].data + at);
    fl_sort(filter->postings, filter->posting_count, sizeof *filter->postings, compare_postings);
    uint32_t next = 0;
    for (size_t id = 0; id < literals->count; id++) {
        entry *made = &filter->entries[id];
        *made = entry_of(literals->items[id], counters);
        made->first_posting = next;
        while (next < filter->posting_count && filter->postings[next].literal == id)
            next++;
        made->end_posting = next;
    }
    free(counters);
    return true;
}

/* A literal of three bytes is led to by every gram that starts with it. */
static bool add_leads(fl_prefilter *filter, uint32_t id) {
    const entry *item = &filter->entries[id];
    const uint32_t count = item->length < GRAM ? SLOT_SIZE : 1;
    if (!FL_RESERVE(filter->leads, filter->lead_capacity, filter->lead_count + count))
        return false;
    for (uint32_t last = 0; last < count; last++) {
        const uint32_t key = key_of(gram_at(item->text + item->gram_offset) | last << 24);
        filter->leads[filter->lead_count++] = (lead){key, id};
        filter->table[slot_of(key)] |= UINT32_C(1) << bit_of(key);
        filter->bucket_starts[bucket_of(key) + 1]++;
    }
    return true;
}

bool fl_prefilter_finish(fl_prefilter *filter, bool vectors) {
    if (!make_entries(filter))
        return false;
    for (uint32_t id = 0; id < filter->literals.count; id++)
        if (!add_leads(filter, id))
            return false;
    fl_sort(filter->leads, filter->lead_count, sizeof *filter->leads, compare_buckets);
    for (size_t bucket = 0; bucket < BUCKETS; bucket++)
        filter->bucket_starts[bucket + 1] += filter->bucket_starts[bucket];
    filter->test_block = vectors ? fastest_test() : test_block_portable;
    return true;
}

/* Compares a fixed number of bytes under a mask, which takes no call and no branch. */
static bool is_at(const entry *item, const char *start) {
    static const uint64_t masks[2 * WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    uint64_t found[WORDS], wanted[WORDS], mask[WORDS], difference = 0;
    memcpy(found, start, sizeof found);
    memcpy(wanted, item->text, sizeof wanted);
    memcpy(mask, (const char *)masks + LONGEST_LITERAL - item->length, sizeof mask);
    for (size_t i = 0; i < WORDS; i++)
        difference |= (found[i] ^ wanted[i]) & mask[i];
    return difference == 0;
}

static void confirm(const fl_prefilter *filter, const char *place, uint64_t *flags) {
    const uint32_t key = key_of(gram_at(place)), bucket = bucket_of(key);
    for (uint32_t i = filter->bucket_starts[bucket]; i < filter->bucket_starts[bucket + 1]; i++) {
        const entry *item = &filter->entries[filter->leads[i].entry];
        if (filter->leads[i].key != key || !is_at(item, place - item->gram_offset))
            continue;
        for (uint32_t at = item->first_posting; at < item->end_posting; at++)
            flags[filter->postings[at].flag / 64] |= UINT64_C(1) << filter->postings[at].flag % 64;
    }
}

void fl_prefilter_scan(const fl_prefilter *filter, fl_text line, uint64_t *flags) {
    enum {
        TAIL = 2 * LONGEST_LITERAL
    };
    char room[LONGEST_LITERAL + FL_PREFILTER_LONGEST_LINE + TAIL];
    char *folded = room + LONGEST_LITERAL;
    const size_t length = FL_MIN(line.length, FL_PREFILTER_LONGEST_LINE);
    memset(room, 0, LONGEST_LITERAL);
    memset(folded + length, 0, TAIL);
    fold(folded, line.data, length);
    for (size_t start = 0; start < length; start += BLOCK) {
        uint64_t hits = filter->test_block(filter->table, folded + start, FL_MIN(length - start, BLOCK));
        for (; hits; hits &= hits - 1)
            confirm(filter, folded + start + __builtin_ctzll(hits), flags);
    }
}
