// Emitting mjcf_records.h.
#include "emit.h"
#include "schema.h"

static void emit_member(gen_output *output, const mjcf_attr *attr) {
  if (attr->type->header_field) {
    return;
  }
  const char *type = attr->type->c_type;
  if (attr->keywords) {
    type = attr->keywords->bits ? "int32_t" : gen_format("mdl_%s", attr->keywords->whole->name);
  }
  if (attr->storage == MJCF_LIST) {
    gen_print(output, "  %s %s;", attr->type->list_type, attr->field);
  } else if (attr->storage == MJCF_BOXED) {
    gen_print(output, "  const %s *%s;", type, attr->field);
  } else if (attr->max_count > 1) {
    gen_print(output, "  %s %s[%ld];", type, attr->field, attr->max_count);
  } else {
    gen_print(output, "  %s %s;", type, attr->field);
  }
  gen_print(output, "  // %s\n", attr->description);
}

static void emit_owned(gen_output *output, const mjcf_element *owner) {
  for (size_t i = 0; i < owner->child_count; i++) {
    const mjcf_child *child = &owner->children[i];
    if (child->slot) {
      const mjcf_record *record = child->element->record;
      gen_print(output, "  mdl_%s *%s;\n", record ? record->name : "element", child->slot);
    }
  }
  if (owner->holds) {
    gen_print(output, "  %s;\n", owner->holds);
  }
}

static void emit_record(gen_output *output, const mjcf_record *record) {
  gen_print(output, "\nstruct mdl_%s {\n  mdl_element base;\n", record->name);
  for (size_t i = 0; i < record->member_count; i++) {
    emit_member(output, record->members[i]);
  }
  if (record->owner) {
    emit_owned(output, record->owner);
  }
  gen_print(output, "};\nextern const mdl_%s mdl_%s_defaults;\n", record->name, record->name);
  if (record->shorthand_count) {
    gen_print(output, "\ntypedef struct mdl_%s_shorthand {\n", record->name);
    for (size_t i = 0; i < record->shorthand_count; i++) {
      emit_member(output, record->shorthands[i]);
    }
    gen_print(output, "} mdl_%s_shorthand;\n", record->name);
  }
}

void gen_emit_mjcf_records(gen_schema *file, gen_output *output) {
  const mjcf_schema schema = mjcf_load(file);
  if (file->errors) {
    return;
  }
  gen_print(output, MJCF_BANNER "#ifndef MDL_MJCF_RECORDS_H\n#define MDL_MJCF_RECORDS_H\n\n");
  gen_print(output, "#include \"spec/element.h\"\n\n");
  for (size_t i = 0; i < schema.record_count; i++) {
    const char *name = schema.records[i].name;
    gen_print(output, "typedef struct mdl_%s mdl_%s;\n", name, name);
  }
  for (size_t i = 0; i < schema.record_count; i++) {
    emit_record(output, &schema.records[i]);
  }
  gen_print(output, "\ntypedef union mdl_shorthand {\n  char none;\n");
  for (size_t i = 0; i < schema.record_count; i++) {
    const char *name = schema.records[i].name;
    if (schema.records[i].shorthand_count) {
      gen_print(output, "  mdl_%s_shorthand %s;\n", name, name);
    }
  }
  gen_print(output, "} mdl_shorthand;\n\n#endif\n");
}
