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
  gen_print(out, "enum {\n  MDL_MJB_MAGIC = %ld,\n  MDL_SETTING_COUNT = %zu,\n", model->magic,
            model->setting_count);
  gen_print(out, "  MDL_SIZE_PLACES = %zu,\n  MDL_SETTING_PLACES = %zu,\n", model->size_order.count,
            model->setting_order.count);
  gen_print(out, "  MDL_ARRAY_PLACES = %zu\n};\n\n", model->array_order.count);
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
    gen_print(out, "%ld%s\n", array->columns, array->next_form ? ", but not in every release" : "");
  }
  gen_print(out, "    };\n  };\n  uint32_t release;\n  struct mdl_storage *storage;\n};\n\n");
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

static void print_releases(const model_schema *model, const model_field *field, gen_output *out) {
  gen_print(out, ",\n   .releases = %s, .otherwise = %ld, .otherwise_row = %d",
            gen_releases_text(field->releases), field->otherwise, field->otherwise_row);
  const model_former *former = &field->former;
  if (former->name) {
    gen_print(out, ",\n   .former = &(const mdl_former){\"%s\", MDL_SCALAR_%s, %zu, %s}",
              former->name, gen_upper(former->type->word), former->type->size,
              gen_releases_text(former->releases));
  }
  if (field->next_form) {
    gen_print(out, ", .next_form = &forms[%td]", field->next_form - model->forms);
  }
}

static void print_field(const model_schema *model, const model_field *field, gen_output *out) {
  gen_print(out, "  {.name = \"%s\", .label = ", field->name);
  gen_print_string(out, field->label);
  gen_print(out, ", .role = MDL_MEMBER_%s,\n", gen_upper(field->role));
  gen_print(out, "   .type = MDL_SCALAR_%s, .item_size = %zu, .offset = offsetof(mdl_model, %s),\n",
            gen_upper(field->type->word), field->type->size, field->name);
  gen_print(out, "   .id = %s, .rows = %s, .columns = %ld, .column_size = %s",
            array_id(field->rows ? field : NULL), size_id(field->rows), field->columns,
            size_id(field->column_size));
  if (field->words) {
    gen_print(out, ", .keywords = &mdl_%s_keywords", field->words);
  }
  if (field->link != LINK_NONE) {
    print_link(field, out);
  }
  print_releases(model, field, out);
  gen_print(out, "},\n");
}

static void print_fields(const model_schema *model, const char *declaration,
                         const model_field *fields, size_t count, gen_output *out) {
  for (const model_field *field = fields; field < fields + count; field++) {
    if (field->words) {
      gen_print(out, "extern const struct mdl_keywords mdl_%s_keywords;\n", field->words);
    }
  }
  gen_print(out, "%s[] = {\n", declaration);
  for (const model_field *field = fields; field < fields + count; field++) {
    print_field(model, field, out);
  }
  gen_print(out, "};\n\n");
}

// `prefix` makes an id of a name; without one, a place is a span of the struct.
static void print_order(const char *table, const char *prefix, const model_order *order,
                        gen_output *out) {
  gen_print(out, "const %s[] = {\n", table);
  for (const model_place *place = order->places; place < order->places + order->count; place++) {
    gen_print(out, "  {%s, ", gen_releases_text(place->releases));
    if (prefix) {
      gen_print(out, "%s_%s},\n", prefix, gen_upper(place->name));
    } else {
      gen_print(out, "offsetof(mdl_model, %s), %zu},\n", place->name, place->bytes);
    }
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
    gen_print(out, "   .releases = %s, .otherwise = %s, .counts_bytes = %d,\n",
              gen_releases_text(size->releases), size_id(size->otherwise), size->bytes);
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
  if (model.form_count) {
    print_fields(&model, "static const mdl_member forms", model.forms, model.form_count, output);
  }
  print_fields(&model, "const mdl_member mdl_setting_table", model.settings, model.setting_count,
               output);
  print_fields(&model, "const mdl_member mdl_array_table", model.arrays, model.array_count, output);
  print_order("mdl_size_place mdl_size_places", "MDL_SIZE", &model.size_order, output);
  print_order("mdl_setting_place mdl_setting_places", NULL, &model.setting_order, output);
  print_order("mdl_array_place mdl_array_places", "MDL_ARRAY", &model.array_order, output);
  gen_print(output, "const mdl_releases mdl_counted_headers = %s;\n",
            gen_releases_text(model.counted));
}
