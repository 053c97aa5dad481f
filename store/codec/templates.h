/* A list of texts as templates plus variables. A variable is up to eight hexadecimal digits, and a template
 * is the text with a '0' in place of each. Variables are stored by template and place, so that like values
 * lie together. No rule is involved, and every byte comes back. */
#ifndef FL_STORE_CODEC_TEMPLATES_H
#define FL_STORE_CODEC_TEMPLATES_H

#include "core/names.h"
#include "core/shape.h"
#include "store/codec/digits.h"
#include "store/codec/streams.h"

enum {
    FL_TEMPLATE_STREAMS = 5,
    /* Past either limit a text is stored as it is. */
    FL_MOST_TEMPLATES = 8192,
    FL_LONGEST_TEMPLATE = 2048
};

typedef struct {
    uint32_t variables; /* in one text */
    uint32_t texts;     /* that use it */
    size_t first_value;
} fl_template_use;

/* A zeroed encoder is ready. */
typedef struct {
    fl_digit_marker mark_digits;
    fl_names templates;
    struct fl_known_split *splits; /* a cache, by shape */
    uint32_t generation;           /* how many lists have been finished */
    fl_template_use *uses;         /* by template */
    size_t use_capacity;
    uint64_t *values, *columns; /* in the order of the texts, and in that of storage */
    size_t value_count, value_capacity, column_capacity;
    size_t misses; /* texts in a row that were stored as they are */
    bool failed;
} fl_template_encoder;

/* Speeds up the adding of a text, if other work comes in between. */
void fl_templates_prefetch(const fl_template_encoder *encoder, fl_shape shape);
/* Both take the same FL_TEMPLATE_STREAMS streams. Finishing makes the encoder ready for a new list. */
void fl_templates_add(fl_template_encoder *encoder, fl_text text, fl_shape shape, fl_buffer *streams);
fl_status fl_templates_finish(fl_template_encoder *encoder, fl_buffer *streams, fl_error *error);
void fl_template_encoder_free(fl_template_encoder *encoder);

typedef struct {
    fl_text text;  /* its template, or itself */
    uint32_t id;   /* of the template; FL_NONE for a text that is stored as it is */
    uint32_t rank; /* among the template's texts */
} fl_coded_text;

/* A zeroed decoder is ready. It points into the streams that it read. */
typedef struct {
    fl_text *templates;
    fl_template_use *uses;
    fl_coded_text *texts;
    uint64_t *columns;
    size_t count;
    size_t template_capacity, use_capacity, text_capacity, column_capacity;
} fl_template_decoder;

/* Fails unless the streams hold exactly `count` texts. */
fl_status fl_templates_read(fl_template_decoder *decoder, fl_scanner *streams, size_t count, fl_error *error);
/* Appends one text; they may be asked for in any order. */
void fl_templates_render(const fl_template_decoder *decoder, size_t index, fl_buffer *out);
void fl_template_decoder_free(fl_template_decoder *decoder);

#endif
