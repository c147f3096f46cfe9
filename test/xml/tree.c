// Well-formed XML to a tree.
#include <libxml/globals.h>
#include <libxml/parser.h>
#include <string.h>

#include "support/allocator.h"
#include "support/files.h"
#include "test/xml/parsed.h"

static const struct {
  const char *text;
  const char *tree;
} quiet[] = {
    {"<a x='1' y = \"it's\"><b/><c></c ></a>", "(a x=[1] y=[it's](b)(c))"},
    {"<a x='&amp;&lt;&gt;&quot;&apos;&#65;&#x20aC;&#x1f600;&amp;lt;'/>", "(a x=[&<>\"'A€😀&lt;])"},
    {"<a x='1\n\t2\r\n3\r4\n\r5&#13;'/>", "(a x=[1\n\t2\n3\n4\n5\r])"},
    {"<r z='1' xmlns:p='u' xmlns=''><p:a q:b='2'/><q:c/></r>",
     "(r z=[1] xmlns:p=[u] xmlns=[](p:a q:b=[2])(q:c))"},
    {"<?xml version='1.1'?><!DOCTYPE a SYSTEM 'absent.dtd'><a><b/></a><!-- end -->", "(a(b))"},
    {"<a x='&amp;&#10;'\n y='&amp;\t&#10;'/>", "(a x=[&\n] y=[&\t\n])"},
    {"<a xmlns:p='' x='1'><b y='2' xml:lang='en'/></a>",
     "(a xmlns:p=[] x=[1](b y=[2] xml:lang=[en]))"},
    {"<?p <x?><a><![CDATA[<y>]]><!--<z>--><b x='\n'/></a>", "(a(b x=[\n]))"},
    {"<größe 名='é'/>", "(größe 名=[é])"},
};

LOOP_TEST(well_formed_text_loads_quietly, MDL_COUNT_OF(quiet)) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(outline(env, parse_text(env, quiet[_i].text).root), quiet[_i].tree);
  ASSERT_DIAG_COUNT(env->diags, 0);
  test_env_free(env);
}

TEST(nodes_are_linked_and_located) {
  test_env *env = test_env_new(NULL);
  const mdl_xml_node *root =
      parse_text(env, "<a>\r\n<!-- <c/> --><b/><c x='é' y='2'><?pi?></c></a>").root;
  const mdl_xml_node *c = mdl_xml_child(root, "c");
  ck_assert_ptr_eq(c, root->first_child->next);
  ck_assert_ptr_eq(c->parent, root);
  ck_assert_uint_eq(c->loc.offset, 22);
  ck_assert_uint_eq(c->loc.length, 2);
  ck_assert_str_eq(mdl_xml_value(c, "y"), "2");
  ck_assert(c->has_instruction && !root->has_instruction);
  ck_assert_ptr_null(mdl_xml_value(c, "z"));
  ck_assert_ptr_null(mdl_xml_child(root, "d"));
  test_env_free(env);
}

TEST(text_belongs_to_its_own_element) {
  test_env *env = test_env_new(NULL);
  const mdl_xml_node *root =
      parse_text(env, "<a> 1&lt;<b><![CDATA[&lt;]]></b><c> <![CDATA[ ]]></c>2\r\n</a>").root;
  ck_assert_str_eq(root->text, " 1<2\n");
  ck_assert_str_eq(root->first_child->text, "&lt;");
  ck_assert_ptr_null(root->first_child->next->text);
  test_env_free(env);
}

TEST(the_leading_comment_is_kept) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(parse_text(env, "<!--a\r\nb--><!--&lt;--><m><!--c--></m>").leading_comment,
                   "a\nb\n&lt;");
  ck_assert_str_eq(parse_text(env, "<m> <!-- c --><!--d--></m>").leading_comment, " c ");
  ck_assert_ptr_null(parse_text(env, "<m><a><!--c--></a><!--d--></m><!--e-->").leading_comment);
  test_env_free(env);
}

TEST(comments_keep_their_places) {
  // The second text is ill-formed, so libxml2 does not read it.
  const char *const texts[] = {"<!--1--><m><a/><!--<2\r\n--><b><!--3--></b></m>",
                               "<!--1--><m><a/><!--<2\r\n--><b><!--3--></b>&</m>"};
  for (size_t i = 0; i < MDL_COUNT_OF(texts); i++) {
    test_env *env = test_env_new(NULL);
    const mdl_xml_document document = parse_text(env, texts[i]);
    const mdl_xml_comment_node *comments = document.comments.items;
    const mdl_xml_node *a = document.root->first_child;
    ck_assert_uint_eq(document.comments.count, 3);
    ck_assert(!comments[0].parent && !comments[0].previous);
    ck_assert_str_eq(comments[1].text, "<2\n");
    ck_assert(comments[1].parent == document.root && comments[1].previous == a);
    ck_assert_uint_eq(comments[1].loc.offset, 15);
    ck_assert_uint_eq(comments[1].loc.length, 11);
    ck_assert(comments[2].parent == a->next && !comments[2].previous);
    ck_assert_uint_eq(a->next->loc.offset, 26);
    test_env_free(env);
  }
}

static const char *repeated(test_env *env, const char *text, size_t count) {
  char *all = MDL_NEW(&env->arena, char, strlen(text) * count + 1);
  for (char *at = all; count > 0; count--) {
    at = stpcpy(at, text);
  }
  return all;
}

TEST(a_huge_table_is_kept_whole) {
  test_env *env = test_env_new(NULL);
  const char *table = repeated(env, repeated(env, "0.5\t1.5 2\n", 1000), 1100);
  const mdl_xml_node *root =
      parse_text(env, mdl_arena_join(&env->arena, "<a x='", table, "'><b/></a>")).root;
  ASSERT_DIAG_COUNT(env->diags, 0);
  ck_assert(strcmp(mdl_xml_value(root, "x"), table) == 0);
  ck_assert_uint_eq(root->first_child->loc.offset, strlen(table) + 8);
  test_env_free(env);
}

TEST(a_flaw_amid_a_long_table_is_found) {
  test_env *env = test_env_new(NULL);
  const char *rows = repeated(env, "1e-5 2\n", 5000);
  parse_text(env, mdl_arena_format(&env->arena, "<a x='%s&%s'/>", rows, rows));
  ASSERT_DIAG(env->diags, "xml-repaired", "'&'", 5001);
  ASSERT_DIAG_COUNT(env->diags, 1);
  test_env_free(env);
}

TEST(what_would_slow_libxml2_still_loads_quietly) {
  test_env *env = test_env_new(NULL);
  const char *banner = mdl_arena_join(&env->arena, "<a><!--", repeated(env, "=", 20000), "--></a>");
  ck_assert_ptr_nonnull(parse_text(env, banner).root);
  const char *children = repeated(env, "<b xmlns:p='u'/>", 300);
  ck_assert_ptr_nonnull(parse_text(env, mdl_arena_join(&env->arena, "<a>", children, "</a>")).root);
  ASSERT_DIAG_COUNT(env->diags, 0);
  parse_text(env, mdl_arena_join(&env->arena, "<a", repeated(env, " x=''", 100000), "/>"));
  ASSERT_DIAG(env->diags, "xml-syntax", "more than 256 attributes", 1);
  test_env_free(env);
}

static const char *nested(test_env *env, size_t depth) {
  return mdl_arena_join(&env->arena, repeated(env, "<a>\n", depth), repeated(env, "</a>", depth),
                        "");
}

TEST(more_levels_than_libxml2_allows_load_quietly) {
  test_env *env = test_env_new(&(mdl_options){.max_depth = 3000});
  ck_assert_ptr_nonnull(parse_text(env, nested(env, 2200)).root);
  ASSERT_DIAG_COUNT(env->diags, 0);
  test_env_free(env);
}

TEST(limits_come_from_the_options) {
  test_env *env = test_env_new(&(mdl_options){.max_depth = 600});
  ck_assert_ptr_nonnull(parse_text(env, nested(env, 600)).root);
  parse_text(env, nested(env, 601));
  ASSERT_DIAG(env->diags, "limit", "max_depth", 601);
  env->options.max_elements = 2;
  parse_text(env, "<a><b/>\n<c/></a>");
  ASSERT_DIAG(env->diags, "limit", "max_elements", 2);
  env->options.max_file_size = 3;
  parse_text(env, "<a/>");
  ASSERT_DIAG(env->diags, "limit", "max_file_size", 0);
  ASSERT_DIAG_COUNT(env->diags, 3);
  test_env_free(env);
}

TEST(entities_are_neither_expanded_nor_fetched) {
  test_env *env = test_env_new(NULL);
  const char *text = mdl_arena_format(
      &env->arena, "<!DOCTYPE a [<!ENTITY i 'inner'><!ENTITY e SYSTEM '%s'>]><a x='&i;'>&e;</a>",
      test_scratch_text("outer.txt", "outer"));
  const mdl_xml_node *root = parse_text(env, text).root;
  ck_assert_str_eq(mdl_xml_value(root, "x"), "&i;");
  ck_assert_str_eq(root->text, "&e;");
  ASSERT_DIAG(env->diags, "xml-repaired", "DOCTYPE are ignored", 1);
  test_env_free(env);
}

// Expanded, the value would have ten to the twelfth characters.
TEST(an_earlier_flaw_does_not_let_entities_in) {
  test_env *env = test_env_new(NULL);
  const char *text = "<?xml version='0'?><!DOCTYPE a [<!ENTITY e0 'x'>";
  for (int i = 1; i <= 12; i++) {
    const char *value = repeated(env, mdl_arena_format(&env->arena, "&e%d;", i - 1), 10);
    text = mdl_arena_format(&env->arena, "%s<!ENTITY e%d '%s'>", text, i, value);
  }
  text = mdl_arena_join(&env->arena, text, "]>", "<a x='&e12;'/>");
  ck_assert_str_eq(outline(env, parse_text(env, text).root), "(a x=[&e12;])");
  test_env_free(env);
}

// The error's type gains a `const` in later versions of libxml2.
static void count_error(void *count, __attribute__((unused)) __typeof__(xmlGetLastError()) error) {
  ++*(int *)count;
}

TEST(other_users_of_libxml2_notice_nothing) {
  int errors = 0;
  xmlSetStructuredErrorFunc(&errors, count_error);
  ck_assert_ptr_null(xmlReadDoc((const xmlChar *)"<", "theirs.xml", NULL, 0));
  const int their_errors = errors;
  const int their_code = xmlGetLastError()->code;
  test_env *env = test_env_new(NULL);
  parse_text(env, "<p:a></b>");
  ck_assert_int_eq(errors, their_errors);
  ck_assert_int_eq(xmlGetLastError()->code, their_code);
  ck_assert_ptr_eq(xmlStructuredErrorContext, &errors);
  xmlSetStructuredErrorFunc(NULL, NULL);
  xmlResetLastError();
  test_env_free(env);
}

static bool try_parse(const mdl_options *options, void *text) {
  test_env *env = test_env_new(options);
  mdl_source source = {.path = "m.xml"};
  const bool parsed = mdl_xml_parse(&env->context, &env->arena, &env->arena, &source, text,
                                    strlen(text), &(mdl_xml_document){0});
  test_env_free(env);
  return parsed;
}

TEST(every_allocation_may_fail) {
  test_each_allocation(try_parse, "<!--c--><a x='1'>text<b/></a>");
  test_each_allocation(try_parse, "<a><!--\xe9-->text<b x='1'y='2'/></a>");
}

TEST(every_truncation_is_refused) {
  const char text[] = "<?xml version='1.0'?><!--c--><a x = 'é&lt;'><![CDATA[]]><b/>t</a>";
  for (size_t size = 0; size < strlen(text); size++) {
    test_env *env = test_env_new(NULL);
    ck_assert_ptr_null(parse_bytes(env, text, size).root);
    test_env_free(env);
  }
}
