// Encodings, and files that are not XML at all.
#include "test/xml/parsed.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
  const char *bytes;
  size_t size;
  const char *value;
  const char *warning;
} readable[] = {
    {BYTES("\xef\xbb\xbf<?xml version='1.0'?><a x='é'/>"), "é", NULL},
    {BYTES("\n\xef\xbb\xbf<a x='é'/>"), "é", NULL},
    {BYTES("<?xml version='1.0' encoding='UTF-16'?><a x='é'/>"), "é", NULL},
    {BYTES("<?xml version='1.0' encoding='unheard-of'?><a x='é'/>"), "é", NULL},
    {BYTES("<?xml version='1.0' encoding='ISO-8859-1'?><a x='é'/>"), "é", NULL},
    {BYTES("<?xml version='1.0' encoding='ISO-8859-1'?><a x='\xe9\xc3\xa9'/>"), "éÃ©", NULL},
    {BYTES("<a x='é\xe9\x80'/>"), "éé€", "Latin-1"},
    {BYTES("\xff\xfe<\0a\0 \0x\0=\0'\0\xe9\0\x3d\xd8\0\xde'\0/\0>\0"), "é😀", NULL},
    {BYTES("\xfe\xff\0<\0a\0 \0x\0=\0'\x20\xac\0'\0/\0>"), "€", NULL},
    {BYTES("<\0a\0 \0x\0=\0'\0\x3d\xd8'\0/\0>\0"), "\ufffd", NULL},
    {BYTES("<a x='\x81\xe9'/>"), "\xc2\x81é", "Latin-1"},
    {BYTES("<?xml version='1.0' encoding='latin1'?><a x='\x80'/>"), "€", NULL},
    {BYTES("<?xml version='1.0' encoding='Shift_JIS'?><a x='\x93\xfa\\~'/>"), "日\\~", NULL},
    {BYTES("<?xml version='1.0' encoding='ISO-2022-JP'?><a x='\x1b$BF|\x1b(B'/>"), "日", NULL},
    {BYTES("<?xml version='1.0' encoding='KOI8-R'?><a x='\xd1'/>"), "я", NULL},
    {BYTES("<?xml version='1.0' encoding='UTF-16'?><a x='\xe9z'/> "), "éz", "Latin-1"},
    {BYTES("<?xml version='1.0' encoding='unheard-of'?><a x='\xe9'/>"), "é", "Latin-1"},
    {BYTES("<a x='1'/>\n\0\0<"), "1", "NUL"},
};

LOOP_TEST(values_come_out_as_utf8, MDL_COUNT_OF(readable)) {
  test_env *env = test_env_new(NULL);
  const mdl_xml_node *root = parse_bytes(env, readable[_i].bytes, readable[_i].size).root;
  ASSERT_OK(env->diags, root);
  ck_assert_str_eq(mdl_xml_value(root, "x"), readable[_i].value);
  ASSERT_DIAG_COUNT(env->diags, readable[_i].warning != NULL);
  if (readable[_i].warning) {
    ASSERT_DIAG(env->diags, "xml-repaired", readable[_i].warning, 0);
  }
  test_env_free(env);
}

static const struct {
  const char *bytes;
  size_t size;
  const char *code;
  const char *error;
} unreadable[] = {
    {NULL, 0, "wrong-format", "empty"},
    {BYTES("\xef\xbb\xbf \n"), "wrong-format", "empty"},
    {BYTES("<!-- only this -->"), "wrong-format", "no XML element"},
    {BYTES("v 0 0 1\n"), "wrong-format", "no XML element"},
    {BYTES("version https://git-lfs.github.com/spec/v1\n"), "wrong-format", "Git LFS"},
    {BYTES("\x31\xd4\0\0\x08\0\0\0"), "wrong-format", "binary"},
    {BYTES("\0\0\0\0"), "wrong-format", "binary"},
    {BYTES("\xff\xfe\0\0<\0\0\0"), "wrong-format", "UTF-32"},
    {BYTES("<a x='\0'/>"), "xml-syntax", "NUL"},
};

LOOP_TEST(other_files_are_named_for_what_they_are, MDL_COUNT_OF(unreadable)) {
  test_env *env = test_env_new(NULL);
  ck_assert_ptr_null(parse_bytes(env, unreadable[_i].bytes, unreadable[_i].size).root);
  ASSERT_DIAG_COUNT(env->diags, 1);
  ASSERT_DIAG(env->diags, unreadable[_i].code, unreadable[_i].error, 0);
  test_env_free(env);
}
