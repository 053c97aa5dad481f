/* Finds the JSON in what a model wrote, and holds it to a schema. No server can be trusted to do so. */
#ifndef FL_AGENT_LLM_ANSWER_H
#define FL_AGENT_LLM_ANSWER_H

#include "core/error.h"
#include "core/json.h"

/* The object may stand in a code fence, or after reasoning or prose. Of JSON Schema, this checks `type`,
 * `enum`, `properties`, `required` and `items`. FL_ERR_INPUT says what is wrong. */
fl_status fl_parse_answer(const char *content, const json_t *schema, json_t **answer, fl_error *error);

#endif
