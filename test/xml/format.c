// Laying out source files.
#include "xml/format.h"

#include <string.h>

#include "test/xml/parsed.h"

// `name` leads, and `v` is a list except in a child of <raw>.
static void describe(__attribute__((unused)) void *user, const mdl_xml_node *node,
                     mdl_xml_attr_style *styles) {
  const bool is_raw = node->parent && strcmp(node->parent->name, "raw") == 0;
  for (uint32_t i = 0; i < node->attr_count; i++) {
    styles[i].rank = strcmp(node->attrs[i].name, "name") != 0;
    styles[i].is_list = strcmp(node->attrs[i].name, "v") == 0 && !is_raw;
  }
}

static const char *format(test_env *env, const char *text) {
  const mdl_xml_document document = parse_text(env, text);
  ASSERT_OK(env->diags, document.root);
  mdl_buffer out = {.heap = &env->heap};
  const mdl_xml_style style = {.describe = describe, .width = 30};
  ck_assert(mdl_xml_format(document.root->loc.source, &document, &style, &out));
  const char *result = mdl_arena_text(&env->arena, out.data, out.size);
  mdl_buffer_free(&out);
  return result;
}

static const struct {
  const char *before;
  const char *after;
} samples[] = {
    // Indentation, quotes, spacing and order.
    {"<a><b  y = '1'\r\n\tx='2' name='n' ></b ><c>\n<d/></c></a>",
     "<a>\n  <b name=\"n\" y=\"1\" x=\"2\"/>\n  <c>\n    <d/>\n  </c>\n</a>\n"},
    // Comments and blank lines.
    {"\n<!-- 1\r\n 2 -->\n\n\n<a><!--3-->\n\n\n<b/>   <!--4-->\n<!--5--><c/>\n\n</a><!--6-->",
     "<!-- 1\n 2 -->\n\n<a> <!--3-->\n\n  <b/> <!--4-->\n  <!--5-->\n  <c/>\n</a> <!--6-->\n"},
    {"<a>\n\n<b/></a>", "<a>\n  <b/>\n</a>\n"},
    // Lists lose their padding; text does not.
    {"<raw v=' 1.50   +2e0 '><b v=' 1  2 '/></raw>",
     "<raw v=\"1.50 +2e0\">\n  <b v=\" 1  2 \"/>\n</raw>\n"},
    {"<a v=' ' x='1\r\n 2' y='3'/>", "<a v=\" \"\n    x=\"1\n 2\"\n    y=\"3\"/>\n"},
    {"<a x='\"&#65;' y='<&'/>", "<a x='\"&#65;' y=\"&lt;&amp;\"/>\n"},
    // A line may be just as long as the width, in characters.
    {"<a x='éééééééééé' y='1234567'/>", "<a x=\"éééééééééé\"\n    y=\"1234567\"/>\n"},
    {"<a x='éééééééééé' y='123456'/>", "<a x=\"éééééééééé\" y=\"123456\"/>\n"},
    {"<a x='1' v='1000 2000 3000 4000 5000 6000' y='2'/>",
     "<a x=\"1\"\n    v=\"1000 2000 3000 4000\n       5000 6000\"\n    y=\"2\"/>\n"},
    // Tables keep their rows.
    {"<a v='1  2\n3 4\n\n\n5 6\n'/>", "<a v=\"1 2\n      3 4\n\n      5 6\"/>\n"},
    {"<a v='\n\n1000 2000 3000 4000 5000 6000\n3'/>",
     "<a v=\"\n     1000 2000 3000 4000 5000 6000\n     3\"/>\n"},
    // Character data.
    {"<a> stray <b> x <![CDATA[<]]> </b></a>", "<a>\n  stray\n  <b> x <![CDATA[<]]> </b>\n</a>\n"},
    // The prolog, and what follows the root.
    {" <?xml version='1.0' encoding='latin1'?><a x='\xe9'/>",
     "<?xml version='1.0' encoding='UTF-8'?>\n<a x=\"é\"/>\n"},
    {"\n\xef\xbb\xbf \xef\xbb\xbfloose\xe9<a/>", "looseé\n<a/>\n"},
    {"<!DOCTYPE a [ <!ENTITY e '>'> ]><a/>", "<!DOCTYPE a [ <!ENTITY e '>'> ]>\n<a/>\n"},
    {"<a/><b v='1  2'/></a> <c  ", "<a/>\n<b v=\"1  2\"/>\n</a> <c\n"},
};

LOOP_TEST(the_layout_is_a_fixed_point, MDL_COUNT_OF(samples)) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(format(env, samples[_i].before), samples[_i].after);
  ck_assert_str_eq(format(env, samples[_i].after), samples[_i].after);
  test_env_free(env);
}

TEST(text_values_read_back_the_same) {
  test_env *env = test_env_new(NULL);
  const char text[] = "<a x='&e; \"<\r\n\t&#10;'y=\"'&amp;\"><b z=' 1  2 '></b></a>";
  ck_assert_str_eq(outline(env, parse_text(env, format(env, text)).root),
                   outline(env, parse_text(env, text).root));
  test_env_free(env);
}
