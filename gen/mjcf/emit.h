// The outputs made from mjcf.schema.
#ifndef GEN_MJCF_EMIT_H
#define GEN_MJCF_EMIT_H

#include "../lines.h"
#include "../output.h"
#include "schema.h"

#define MJCF_BANNER "// Generated from mjcf.schema; edit that instead.\n"

// The keyword enumerations, the tag ids, and the lists of handlers that must exist.
void gen_emit_mjcf_enums(gen_schema *file, gen_output *output);

// The struct of each record.
void gen_emit_mjcf_records(gen_schema *file, gen_output *output);

// The defaults, keyword maps, attribute rows and tags.
void gen_emit_mjcf_tables(gen_schema *file, gen_output *output);

// The members of a tag that list what is obsolete in it.
void mjcf_emit_obsolete(gen_output *output, const mjcf_element *element);

#endif
