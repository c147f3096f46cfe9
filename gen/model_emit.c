// Prints the model's struct and its descriptor tables.
#include "model_emit.h"

#include "model_schema.h"

static const char *const link_names[] = {
    [LINK_NONE] = "NONE",   [LINK_RANGE] = "RANGE", [LINK_INDEX] = "INDEX",   [LINK_RUN] = "RUN",
    [LINK_OWNED] = "OWNED", [LINK_LOCAL] = "LOCAL", [LINK_VARIES] = "VARIES",
};

static const char *size_id(const model_size *size) {
  return gen_format("MDL_SIZE_%s", size ? gen_upper(size->name) : "NONE");
}

static const char *array_id(const model_field *array) {
  return gen_format("MDL_ARRAY_%s", array ? gen_upper(array->name) : "NONE");
}

static void close_enum(gen_output *out, const char *prefix, const char *type) {
  gen_print(out, "  %s_COUNT,\n  %s_NONE = %s_COUNT\n} %s;\n\n", prefix, prefix, prefix, type);
}

static void print_enums(const model_schema *model, gen_output *out) {
  gen_print(out, "enum {\n  MDL_MJB_MAGIC = %ld,\n  MDL_MJB_VERSION = %ld,\n", model->magic,
            model->version);
  gen_print(out, "  MDL_SETTING_COUNT = %zu,\n  MDL_SETTING_BYTES = %zu\n};\n\n",
            model->setting_count, model->setting_bytes);
  gen_print(out, "typedef enum mdl_size_id {\n");
  for (size_t i = 0; i < model->size_count; i++) {
    gen_print(out, "  %s,\n", size_id(&model->sizes[i]));
  }
  close_enum(out, "MDL_SIZE", "mdl_size_id");
  gen_print(out, "typedef enum mdl_array_id {\n");
  for (size_t i = 0; i < model->array_count; i++) {
    gen_print(out, "  %s,\n", array_id(&model->arrays[i]));
  }
  close_enum(out, "MDL_ARRAY", "mdl_array_id");
  gen_print(out, "typedef enum mdl_entity {\n");
  for (size_t i = 0; i < model->entity_count; i++) {
    gen_print(out, "  MDL_ENTITY_%s,\n", gen_upper(model->entities[i].name));
  }
  close_enum(out, "MDL_ENTITY", "mdl_entity");
}

static void print_struct(const model_schema *model, gen_output *out) {
  gen_print(out, "struct mdl_model {\n  union {\n    int64_t sizes[MDL_SIZE_COUNT];\n");
  gen_print(out, "    struct {\n");
  for (size_t i = 0; i < model->size_count; i++) {
    gen_print(out, "      int64_t %s;\n", model->sizes[i].name);
  }
  gen_print(out, "    };\n  };\n%s", model->setting_members);
  gen_print(out, "  union {\n    void *arrays[MDL_ARRAY_COUNT];\n    struct {\n");
  for (size_t i = 0; i < model->array_count; i++) {
    const model_field *array = &model->arrays[i];
    gen_print(out, "      %s *%s;  // %s x ", array->type->c_type, array->name, array->rows->name);
    if (array->column_size) {
      gen_print(out, "%s x ", array->column_size->name);
    }
    gen_print(out, "%ld\n", array->columns);
  }
  gen_print(out, "    };\n  };\n  struct mdl_storage *storage;\n};\n\n");
}

void gen_emit_model_struct(gen_schema *schema, gen_output *output) {
  model_schema model;
  if (!gen_parse_model(schema, &model)) {
    return;
  }
  gen_print(output, "// Generated from model.schema. Do not edit.\n");
  gen_print(output, "#ifndef MDL_MODEL_STRUCT_H\n#define MDL_MODEL_STRUCT_H\n\n");
  gen_print(output, "#include <stdint.h>\n\n");
  print_enums(&model, output);
  print_struct(&model, output);
  gen_print(output, "#endif\n");
}

static void print_link(const model_field *field, gen_output *out) {
  gen_print(out, ",\n   .link = MDL_LINK_%s, .optional = %s, .target = %s", link_names[field->link],
            field->optional ? "true" : "false", size_id(field->target));
  gen_print(out, ", .least = %ld, .most = %ld", field->least, field->most);
  if (field->factor_count) {
    gen_print(out, ",\n   .factor_count = %zu, .factors = {", field->factor_count);
    for (size_t i = 0; i < field->factor_count; i++) {
      gen_print(out, "%s%s", i ? ", " : "", array_id(field->factors[i]));
    }
    gen_print(out, "}");
  }
}

static void print_fields(const char *table, const model_field *fields, size_t count,
                         gen_output *out) {
  for (const model_field *field = fields; field < fields + count; field++) {
    if (field->words) {
      gen_print(out, "extern const struct mdl_keywords mdl_%s_keywords;\n", field->words);
    }
  }
  gen_print(out, "const mdl_member %s[] = {\n", table);
  for (const model_field *field = fields; field < fields + count; field++) {
    gen_print(out, "  {.name = \"%s\", .label = ", field->name);
    gen_print_string(out, field->label);
    gen_print(out, ", .role = MDL_MEMBER_%s,\n", gen_upper(field->role));
    gen_print(out,
              "   .type = MDL_SCALAR_%s, .item_size = %zu, .offset = offsetof(mdl_model, %s),\n",
              gen_upper(field->type->word), field->type->size, field->name);
    gen_print(out, "   .rows = %s, .columns = %ld, .column_size = %s", size_id(field->rows),
              field->columns, size_id(field->column_size));
    if (field->words) {
      gen_print(out, ", .keywords = &mdl_%s_keywords", field->words);
    }
    if (field->link != LINK_NONE) {
      print_link(field, out);
    }
    gen_print(out, "},\n");
  }
  gen_print(out, "};\n\n");
}

static void print_sizes(const model_schema *model, gen_output *out) {
  gen_print(out, "const mdl_size_info mdl_size_table[] = {\n");
  for (const model_size *size = model->sizes; size < model->sizes + model->size_count; size++) {
    const char *entity = "NONE";
    for (size_t i = 0; i < model->entity_count; i++) {
      entity = model->entities[i].names->rows == size ? model->entities[i].name : entity;
    }
    gen_print(out, "  {.name = \"%s\", .least = %d, .most = %s,\n", size->name,
              size->optional ? -1 : 0, size->wide ? "INT64_MAX" : "INT32_MAX - 1");
    gen_print(out, "   .entity = MDL_ENTITY_%s, .owner = %s},\n", gen_upper(entity),
              array_id(size->owner));
  }
  gen_print(out, "};\n\n");
}

static void print_entities(const model_schema *model, gen_output *out) {
  gen_print(out, "const mdl_entity_info mdl_entity_table[] = {\n");
  for (size_t i = 0; i < model->entity_count; i++) {
    const model_entity *entity = &model->entities[i];
    gen_print(out, "  {.name = \"%s\", .count = %s, .names = %s, .object_type = %ld},\n",
              entity->name, size_id(entity->names->rows), array_id(entity->names),
              entity->object_type);
  }
  gen_print(out, "};\n\n");
}

void gen_emit_model_tables(gen_schema *schema, gen_output *output) {
  model_schema model;
  if (!gen_parse_model(schema, &model)) {
    return;
  }
  gen_print(output, "// Generated from model.schema. Do not edit.\n");
  gen_print(output, "#include \"model/layout.h\"\n\n");
  print_sizes(&model, output);
  print_entities(&model, output);
  print_fields("mdl_setting_table", model.settings, model.setting_count, output);
  print_fields("mdl_array_table", model.arrays, model.array_count, output);
  const model_field *last = &model.settings[model.setting_count - 1];
  gen_print(output, "_Static_assert(offsetof(mdl_model, %s) + %zu ==\n", last->name,
            last->type->size * (size_t)last->columns);
  gen_print(output, "                   MDL_SIZE_COUNT * sizeof(int64_t) + MDL_SETTING_BYTES,\n");
  gen_print(output, "               \"the settings must lie in memory as they do in a file\");\n");
}
