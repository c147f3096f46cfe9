// Parsing for the XML tests.
#include "test/xml/parsed.h"

#include <string.h>

mdl_xml_document parse_bytes(test_env *env, const void *bytes, size_t size) {
  mdl_source *source = test_source(env, "m.xml", "");
  mdl_xml_document document;
  const bool parsed =
      mdl_xml_parse(&env->context, &env->arena, &env->arena, source, bytes, size, &document);
  ck_assert(parsed == (document.root != NULL));
  ck_assert(parsed == (mdl_diags_errors(env->diags) == 0));
  return document;
}

mdl_xml_document parse_text(test_env *env, const char *text) {
  return parse_bytes(env, text, strlen(text));
}

const char *outline(test_env *env, const mdl_xml_node *node) {
  if (!node) {
    return "";
  }
  const char *text = mdl_arena_format(&env->arena, "(%s", node->name);
  for (uint32_t i = 0; i < node->attr_count; i++) {
    const mdl_xml_attr *attr = &node->attrs[i];
    ck_assert_uint_eq(attr->length, strlen(attr->value));
    text = mdl_arena_format(&env->arena, "%s %s=[%s]", text, attr->name, attr->value);
  }
  return mdl_arena_format(&env->arena, "%s%s)%s", text, outline(env, node->first_child),
                          outline(env, node->next));
}
