// Emitting mjcf_enums.h.
#include "emit.h"
#include "schema.h"

static void emit_enum(gen_output *output, const mjcf_keywords *set) {
  gen_print(output, "typedef enum mdl_%s {\n", set->name);
  for (size_t i = 0; i < set->count; i++) {
    gen_print(output, "  %s = %ld,\n", set->items[i].enumerator, set->items[i].value);
  }
  gen_print(output, "} mdl_%s;\nenum { MDL_%s_COUNT = %zu };\n\n", set->name, set->prefix,
            set->count);
}

static void emit_tag_ids(gen_output *output, const mjcf_schema *schema) {
  gen_print(output, "typedef enum mdl_tag_id {\n");
  size_t count = 0;
  for (size_t i = 0; i < schema->element_count; i++) {
    if (!schema->elements[i].is_group) {
      gen_print(output, "  MDL_TAG_%s,\n", gen_upper(schema->elements[i].name));
      count++;
    }
  }
  gen_print(output, "} mdl_tag_id;\nenum { MDL_TAG_COUNT = %zu };\n", count);
}

// The reader and the writer expand these lists into tables, so a missing handler fails the build.
static void emit_handlers(gen_output *output, const mjcf_schema *schema, bool writers) {
  gen_print(output, "\n#define MDL_CUSTOM_%s(X)", writers ? "WRITERS" : "READERS");
  for (size_t i = 0; i < schema->element_count; i++) {
    const mjcf_element *element = &schema->elements[i];
    const char *handler = writers ? element->writer : element->reader;
    if (handler) {
      gen_print(output, " \\\n  X(MDL_TAG_%s, %s)", gen_upper(element->name), handler);
    }
  }
  gen_print(output, "\n");
}

void gen_emit_mjcf_enums(gen_schema *file, gen_output *output) {
  const mjcf_schema schema = mjcf_load(file);
  if (file->errors) {
    return;
  }
  gen_print(output, MJCF_BANNER "#ifndef MDL_MJCF_ENUMS_H\n#define MDL_MJCF_ENUMS_H\n\n");
  for (size_t i = 0; i < schema.keywords_count; i++) {
    if (schema.keywords[i].whole == &schema.keywords[i]) {
      emit_enum(output, &schema.keywords[i]);
    }
  }
  emit_tag_ids(output, &schema);
  emit_handlers(output, &schema, false);
  emit_handlers(output, &schema, true);
  gen_print(output, "\n#endif\n");
}
