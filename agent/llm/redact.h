/* Masks host names, user names and addresses in text that is about to leave the machine. */
#ifndef FL_AGENT_LLM_REDACT_H
#define FL_AGENT_LLM_REDACT_H

#include "core/buffer.h"
#include "core/names.h"

/* Immutable: threads share it. */
typedef struct fl_redactor fl_redactor;

/* Masks `hosts`, names that differ from them only in their numbers, and whatever looks like a host. */
fl_status fl_redactor_new(const fl_names *hosts, fl_redactor **redactor, fl_error *error);
void fl_redactor_free(fl_redactor *redactor);

/* Appends `text` with <host-7>, <host>, <user> and <address> in place of the originals. A known host keeps
 * its number throughout, so that a reader can still tell two nodes apart. */
void fl_redact(const fl_redactor *redactor, fl_text text, fl_buffer *out);

#endif
