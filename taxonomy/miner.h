/* Templates for the messages that no rule matches. A template depends on its message alone, so the same
 * lines give the same templates in any order, on any number of threads, and in any database. */
#ifndef FL_TAXONOMY_MINER_H
#define FL_TAXONOMY_MINER_H

#include "core/calendar.h"
#include "core/error.h"
#include "core/names.h"

/* What stands for a variable part of the message. */
#define FL_TEMPLATE_WILDCARD "<*>"
/* How the name of a mined type begins. */
#define FL_MINED_PREFIX "mined_"

enum {
    FL_TEMPLATE_SIZE = 256
};

/* The first words of a message, with numbers, paths, addresses and quoted text masked. */
typedef struct {
    char text[FL_TEMPLATE_SIZE]; /* printable ASCII, NUL-terminated */
    size_t length;
    uint64_t hash; /* of the text; the same on every machine */
} fl_template;

/* False when the body has no fixed word. Allocates nothing. */
bool fl_template_of(fl_text body, fl_template *mined);

/* The name of a template's event type, such as "mined_fand_tray_stalled_5c1e09ab". */
fl_label fl_template_name(fl_text template_text);

typedef struct {
    char *text;    /* the template */
    char *example; /* the first body counted, cut at a NUL or at 1,000 bytes */
    uint64_t hash;
    uint64_t count;
} fl_template_count;

/* Counts templates in bounded memory. Counts are exact up to `limit` distinct templates; there the rarer
 * half is forgotten, and counts become lower bounds. Zero it, and set `limit` (at least 2). */
typedef struct {
    size_t limit;
    fl_template_count *items;
    size_t count;
    uint64_t forgotten; /* lines whose templates were dropped */
    uint32_t *slots;    /* open addressing: item + 1, or 0 when free */
} fl_template_tally;

/* Counts the template of `body`, if it has one. */
fl_status fl_template_tally_add(fl_template_tally *tally, fl_text body, fl_error *error);
/* Sorts the items, most frequent first, then by text. */
void fl_template_tally_rank(fl_template_tally *tally);
void fl_template_tally_free(fl_template_tally *tally);

#endif
