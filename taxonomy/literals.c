/* A recursive descent over the pattern. Each piece is either known exactly, as a small set of strings that
 * neighbours can extend, or known only by what it must contain. */
#include "taxonomy/literals.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    /* "(?:a|b)(?:c|d)" is multiplied out only up to this many strings, and only while they are short. */
    MOST_COMBINATIONS = 16,
    LONG_ENOUGH = 14,
    /* These bound the memory that a strange pattern can take. */
    MOST_DEPTH = 32,
    MOST_LITERALS = 1024,
    LONGEST_RUN = 64,
};

typedef struct {
    fl_literals exact; /* all that the piece can match; empty when that is not known */
    fl_requirements needs;
} piece;

typedef struct {
    const char *at;
    fl_arena *arena;
    int depth;
    bool entangled; /* an option or a named group reaches across alternatives */
    bool unsupported, out_of_memory;
} reader;

static const fl_text no_text = {"", 0};
static const piece zero_width = {.exact = {&no_text, 1}};
static const piece unknown = {0};

size_t fl_literals_strength(fl_literals literals) {
    size_t shortest = literals.count ? SIZE_MAX : 0;
    for (size_t i = 0; i < literals.count; i++)
        shortest = FL_MIN(shortest, literals.items[i].length);
    return shortest < FL_SHORTEST_LITERAL ? 0 : shortest;
}

static void offer(fl_requirements *needs, fl_literals literals) {
    const size_t strength = fl_literals_strength(literals);
    if (strength > fl_literals_strength(needs->best))
        *needs = (fl_requirements){literals, needs->best};
    else if (strength > fl_literals_strength(needs->second))
        needs->second = literals;
}

static void offer_piece(fl_requirements *needs, piece part) {
    offer(needs, part.exact);
    offer(needs, part.needs.best);
    offer(needs, part.needs.second);
}

static void *allocate(reader *in, size_t count, size_t size) {
    void *memory = fl_arena_alloc(in->arena, count, size);
    in->out_of_memory |= !memory;
    return memory;
}

static fl_literals either(reader *in, fl_literals a, fl_literals b) {
    const bool known = a.count && b.count && a.count + b.count <= MOST_LITERALS;
    fl_text *items = known ? allocate(in, a.count + b.count, sizeof *items) : NULL;
    if (!items)
        return unknown.exact;
    memcpy(items, a.items, a.count * sizeof *items);
    memcpy(items + a.count, b.items, b.count * sizeof *items);
    return (fl_literals){items, a.count + b.count};
}

static fl_literals combine(reader *in, fl_literals heads, fl_literals tails) {
    if (heads.items == &no_text || tails.items == &no_text)
        return heads.items == &no_text ? tails : heads;
    fl_text *items = allocate(in, heads.count * tails.count, sizeof *items);
    for (size_t i = 0; items && i < heads.count * tails.count; i++) {
        const fl_text head = heads.items[i / tails.count], tail = tails.items[i % tails.count];
        char *joined = allocate(in, head.length + tail.length, 1);
        if (!joined)
            return unknown.exact;
        memcpy(joined, head.data, head.length);
        memcpy(joined + head.length, tail.data, tail.length);
        items[i] = (fl_text){joined, head.length + tail.length};
    }
    return items ? (fl_literals){items, heads.count * tails.count} : unknown.exact;
}

static piece take_text(reader *in, size_t length) {
    fl_text *text = allocate(in, 1, sizeof *text);
    if (text)
        *text = (fl_text){in->at, length};
    in->at += length;
    return (piece){.exact = {text, text ? 1 : 0}};
}

static piece give_up(reader *in) {
    in->unsupported = true;
    in->at += strlen(in->at);
    return unknown;
}

static piece take_escape(reader *in) {
    const char kind = *++in->at;
    if (kind && !isalnum((unsigned char)kind))
        return take_text(in, 1);
    if (!kind || !strchr("bBAzZdDsSwWhtnr", kind))
        return give_up(in);
    in->at++;
    return strchr("bBAzZ", kind) ? zero_width : unknown;
}

/* A short list of plain characters, such as [sz], is known exactly. */
static piece take_class(reader *in) {
    const size_t plain = strcspn(++in->at, "]\\[^-");
    if (plain > 0 && plain <= 3 && in->at[plain] == ']') {
        piece choice = take_text(in, 1);
        while (*in->at != ']')
            choice.exact = either(in, choice.exact, take_text(in, 1).exact);
        in->at++;
        return choice;
    }
    in->at += *in->at == '^';
    for (const char *first = in->at; *in->at != ']' || in->at == first; in->at++) {
        const bool escaped = *in->at == '\\';
        if (!*in->at || (escaped && strchr("QEc", in->at[1])) || (*in->at == '[' && in->at[1] == ':'))
            return give_up(in);
        in->at += escaped;
    }
    in->at++;
    return unknown;
}

static bool skip(reader *in, const char *prefix) {
    const bool found = strncmp(in->at, prefix, strlen(prefix)) == 0;
    in->at += found ? strlen(prefix) : 0;
    return found;
}

static piece take_alternatives(reader *in);

static piece take_group(reader *in) {
    if (skip(in, "(?i)") || skip(in, "(?-i)")) {
        in->entangled = true;
        return zero_width;
    }
    const bool forbids = skip(in, "(?!") || skip(in, "(?<!");
    const bool looks = !forbids && (skip(in, "(?=") || skip(in, "(?<="));
    if (!forbids && !looks) {
        if (skip(in, "(?<") || skip(in, "(?P<")) {
            in->entangled = true;
            in->at += strcspn(in->at, ">*");
            if (!skip(in, ">"))
                return give_up(in);
        } else if (!skip(in, "(?:") && !skip(in, "(?>") && !skip(in, "(?|") && !skip(in, "(?-i:") &&
                   !skip(in, "(?i:")) {
            in->at++;
            if (*in->at == '?' || *in->at == '*')
                return give_up(in);
        }
    }
    if (++in->depth > MOST_DEPTH)
        return give_up(in);
    const piece inside = take_alternatives(in);
    in->depth--;
    if (!skip(in, ")"))
        return give_up(in);
    if (!looks)
        return forbids ? zero_width : inside;
    piece seen = unknown;
    offer_piece(&seen.needs, inside);
    return seen;
}

static piece take_atom(reader *in) {
    if (*in->at == '\\')
        return take_escape(in);
    if (*in->at == '[')
        return take_class(in);
    if (*in->at == '(')
        return take_group(in);
    if (skip(in, "^") || skip(in, "$"))
        return zero_width;
    if (skip(in, "."))
        return unknown;
    const size_t length = strcspn(in->at, "\\[()|^$.?*+{");
    if (length == 0)
        return give_up(in);
    /* A quantifier binds to the last character alone. */
    const bool quantified = in->at[length] && strchr("?*+{", in->at[length]);
    return take_text(in, length > 1 && quantified ? length - 1 : length);
}

static piece take_quantified(reader *in) {
    const piece atom = take_atom(in);
    piece repeated = unknown;
    if (skip(in, "?")) {
        repeated.exact = either(in, atom.exact, zero_width.exact);
    } else if (skip(in, "+")) {
        offer_piece(&repeated.needs, atom);
    } else if (skip(in, "{")) {
        /* PCRE2 versions disagree on whether "{,2}" and "{ 1}" are quantifiers. */
        char *end;
        const long least = strtol(in->at, &end, 10);
        if (!isdigit((unsigned char)*in->at))
            return give_up(in);
        in->at = end;
        if (skip(in, ","))
            in->at += strspn(in->at, "0123456789");
        if (!skip(in, "}"))
            return give_up(in);
        if (least > 0)
            offer_piece(&repeated.needs, atom);
    } else if (!skip(in, "*")) {
        return atom;
    }
    in->at += *in->at == '?' || *in->at == '+';
    return repeated;
}

static bool worth_combining(fl_literals run, fl_literals next) {
    if (!run.count || !next.count || fl_literals_strength(run) >= LONGEST_RUN)
        return false;
    if (next.count == 1 || run.items == &no_text)
        return true;
    return fl_literals_strength(run) < LONG_ENOUGH &&
           (run.count == 1 || run.count * next.count <= MOST_COMBINATIONS);
}

static piece take_sequence(reader *in) {
    piece whole = unknown;
    fl_literals run = zero_width.exact;
    bool exact = true;
    while (*in->at && *in->at != '|' && *in->at != ')') {
        const piece next = take_quantified(in);
        if (worth_combining(run, next.exact)) {
            run = combine(in, run, next.exact);
            continue;
        }
        exact = false;
        offer(&whole.needs, run);
        offer_piece(&whole.needs, (piece){.needs = next.needs});
        run = next.exact.count ? next.exact : zero_width.exact;
    }
    if (exact)
        whole.exact = run;
    else
        offer(&whole.needs, run);
    return whole;
}

static fl_literals strongest(piece part) {
    fl_requirements needs = {0};
    offer_piece(&needs, part);
    return needs.best;
}

static piece take_alternatives(reader *in) {
    piece whole = take_sequence(in);
    while (skip(in, "|")) {
        const piece other = take_sequence(in);
        if (whole.exact.count && other.exact.count)
            whole.exact = either(in, whole.exact, other.exact);
        else
            whole = (piece){.needs.best = either(in, strongest(whole), strongest(other))};
    }
    return whole;
}

bool fl_requirements_add(fl_requirements *requirements, const char *pattern, fl_arena *arena) {
    reader in = {.at = pattern, .arena = arena};
    const piece whole = take_alternatives(&in);
    if (!in.unsupported && !*in.at)
        offer_piece(requirements, whole);
    return !in.out_of_memory;
}

/* Takes alternatives up to the end of the pattern or group, links them at `tail`, and gives the new tail. */
static const fl_alternative **split(reader *in, const fl_alternative **tail) {
    do {
        const char *start = in->at;
        reader probe = *in;
        if (skip(&probe, "(?:")) {
            take_alternatives(&probe);
            if (skip(&probe, ")") && (!*probe.at || *probe.at == '|' || *probe.at == ')')) {
                skip(in, "(?:");
                tail = split(in, tail);
                skip(in, ")");
                continue;
            }
        }
        take_sequence(in);
        fl_alternative *item = allocate(in, 1, sizeof *item);
        char *text = allocate(in, (size_t)(in->at - start) + 1, 1);
        if (!item || !text)
            return tail;
        item->pattern = memcpy(text, start, (size_t)(in->at - start));
        *tail = item;
        tail = &item->next;
    } while (skip(in, "|"));
    return tail;
}

const fl_alternative *fl_split_pattern(const char *pattern, fl_arena *arena) {
    reader in = {.at = pattern, .arena = arena};
    take_alternatives(&in);
    const fl_alternative *first = NULL;
    if (!in.unsupported && !in.entangled && !*in.at) {
        in.at = pattern;
        split(&in, &first);
    } else {
        fl_alternative *whole = allocate(&in, 1, sizeof *whole);
        if (whole)
            whole->pattern = pattern;
        first = whole;
    }
    return in.out_of_memory ? NULL : first;
}
