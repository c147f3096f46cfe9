// The outputs made from model.schema.
#ifndef GEN_MODEL_EMIT_H
#define GEN_MODEL_EMIT_H

#include "lines.h"
#include "output.h"

// `struct mdl_model` and the enumerations of its parts.
void gen_emit_model_struct(gen_schema *schema, gen_output *output);

// The tables that src/model/layout.h declares.
void gen_emit_model_tables(gen_schema *schema, gen_output *output);

#endif
