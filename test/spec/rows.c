// Every row of every tag: two values are read, which must give two specs, and each spec must
// survive being written and read again. So no attribute can be read but never written.
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "read/read.h"
#include "spec/compare.h"
#include "support/env.h"
#include "support/files.h"
#include "write/write.h"

// Attributes that have only one valid value, or that MuJoCo itself accepts and then ignores.
static const struct {
  mdl_tag_id tag;
  const char *name;
} ignored[] = {
    {MDL_TAG_COMPILER, "coordinate"},       {MDL_TAG_COMPOSITE_JOINT, "kind"},
    {MDL_TAG_COMPOSITE_JOINT, "solreffix"}, {MDL_TAG_COMPOSITE_JOINT, "solimpfix"},
    {MDL_TAG_COMPOSITE_JOINT, "limited"},   {MDL_TAG_COMPOSITE, "type"},
};

static bool is_ignored(const mdl_tag *tag, const mdl_attr *attr) {
  for (size_t i = 0; i < MDL_COUNT_OF(ignored); i++) {
    if (ignored[i].tag == tag->id && strcmp(ignored[i].name, attr->name) == 0) {
      return true;
    }
  }
  return false;
}

// The release in which the current row is tested.
static mdl_release release;

static uint64_t row_bit(const mdl_tag *tag, const char *name) {
  const int row = mdl_tag_row(tag, name);
  return row < 0 ? 0 : UINT64_C(1) << row;
}

// Rows without which a shortcut is refused, or gives the tested row no effect.
static uint64_t companions(const mdl_tag *tag, const mdl_attr *attr) {
  if (tag->id == MDL_TAG_DEFAULT) {
    return row_bit(tag, "class");
  }
  if (strcmp(tag->name, "dcmotor") == 0 && !(attr && strcmp(attr->name, "nominal") == 0)) {
    return row_bit(tag, "motorconst") | row_bit(tag, "resistance");
  }
  return row_bit(tag, "ki");
}

static bool keeps_rules(const mdl_tag *tag, uint64_t rows) {
  for (size_t i = 0; i < tag->rule_count; i++) {
    if (!mdl_constraint_holds(&tag->rules[i], rows)) {
      return false;
    }
  }
  return true;
}

// `rows` and at most two more, such that every rule holds.
static uint64_t complete(const mdl_tag *tag, uint64_t rows) {
  for (size_t a = 0; a <= tag->attr_count; a++) {
    for (size_t b = 0; b <= a; b++) {
      const uint64_t more = rows | UINT64_C(1) << a >> 1 | UINT64_C(1) << b >> 1;
      if (keeps_rules(tag, more)) {
        return more;
      }
    }
  }
  ck_abort_msg("no attributes satisfy <%s>", tag->name);
  return 0;
}

static void add_sample(mdl_buffer *xml, const mdl_attr *attr, size_t variant) {
  attr = mdl_attr_in(attr, release);
  const size_t count = attr->max_count ? attr->max_count : 3;
  for (size_t i = 0; i < count; i++) {
    mdl_buffer_string(xml, i ? " " : "");
    if (attr->keywords && mdl_keyword_find(attr->keywords, "cable", strlen("cable"))) {
      mdl_buffer_string(xml, "cable");  // the other composites are obsolete
    } else if (attr->keywords) {
      size_t at = variant % attr->keywords->count;
      while (!mdl_releases_have(attr->keywords->items[at].releases, release)) {
        at = (at + 1) % attr->keywords->count;
      }
      mdl_buffer_string(xml, attr->keywords->items[at].word);
    } else if (attr->type == MDL_TYPE_BOOL) {
      mdl_buffer_string(xml, variant ? "true" : "false");
    } else if (attr->type == MDL_TYPE_REAL || attr->type == MDL_TYPE_FLOAT) {
      mdl_buffer_format(xml, "%zu.1", 7 + i + variant);
    } else if (attr->type == MDL_TYPE_CLASS || attr->type == MDL_TYPE_CHILDCLASS) {
      mdl_buffer_string(xml, variant ? "one" : "two");
    } else if (strcmp(attr->name, "gridlayout") == 0) {
      mdl_buffer_string(xml, variant ? "U" : "D");  // a grid has one cell unless it is sized
    } else if (attr->type >= MDL_TYPE_TEXT) {
      mdl_buffer_string(xml, variant ? "p.xml" : "q.xml");
    } else {
      mdl_buffer_format(xml, "%zu", 7 + i + variant);
    }
  }
}

static void open_tag(mdl_buffer *xml, const mdl_tag *tag, const mdl_attr *tested, uint64_t rows,
                     size_t variant) {
  mdl_buffer_format(xml, "<%s", tag->name);
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (rows >> i & 1) {
      mdl_buffer_format(xml, " %s='", tag->attrs[i]->name);
      add_sample(xml, tag->attrs[i], tag->attrs[i] == tested ? variant : 0);
      mdl_buffer_char(xml, '\'');
    }
  }
  mdl_buffer_char(xml, '>');
}

// The first tag that can hold `tag`; the schema lists outer ones first.
static const mdl_tag *holder(const mdl_tag *tag) {
  for (size_t i = 0; i < MDL_TAG_COUNT; i++) {
    const mdl_child_rule *rule = mdl_tag_child(&mdl_tags[i], tag->name);
    if (rule && rule->tag == tag) {
      return &mdl_tags[i];
    }
  }
  ck_assert_msg(tag->id == MDL_TAG_MUJOCO, "nothing can hold <%s>", tag->name);
  return NULL;
}

static void open_holders(mdl_buffer *xml, const mdl_tag *tag) {
  const mdl_tag *outer = holder(tag);
  if (outer) {
    open_holders(xml, outer);
    open_tag(xml, outer, NULL, complete(outer, outer->required), 0);
  }
}

static const char *document(mdl_buffer *xml, const mdl_tag *tag, size_t row, size_t variant) {
  const mdl_attr *attr = tag->attrs[row];
  const uint64_t rows = complete(tag, tag->required | companions(tag, attr) | UINT64_C(1) << row);
  xml->size = 0;
  open_holders(xml, tag);
  mdl_buffer_string(xml, tag->id == MDL_TAG_DEFAULT ? "<default>" : "");
  open_tag(xml, tag, attr, rows, variant);
  mdl_buffer_string(xml, tag->id == MDL_TAG_DEFAULT ? "</default>" : "");
  for (const mdl_tag *open = tag; open->id != MDL_TAG_MUJOCO; open = holder(open)) {
    mdl_buffer_format(xml, "</%s>", open->name);
  }
  mdl_buffer_string(xml,
                    "<default><default class='one'/><default class='two'/></default></mujoco>");
  return mdl_buffer_text(xml);
}

static mdl_spec *read_text(test_env *env, const char *text) {
  mdl_spec *spec = mdl_read(&env->context, &env->arena, NULL, "model.xml", text, strlen(text));
  ck_assert_msg(spec && !mdl_diags_errors(env->diags), "%s\n%s", text, test_render(env->diags));
  return spec;
}

static void assert_survives(test_env *env, mdl_spec *spec, const char *source) {
  mdl_buffer saved = {.heap = &env->heap};
  char difference[256];
  ASSERT_OK(env->diags, mdl_write(&env->context, spec, spec->folder, &saved));
  const char *text = mdl_buffer_text(&saved);
  ck_assert_msg(mdl_spec_compare(spec, read_text(env, text), difference, sizeof difference),
                "%s\n%s\n%s", difference, source, text);
  mdl_buffer_free(&saved);
}

// The default release if it has the row, and else the latest that does.
static mdl_release release_with(const mdl_tag *tag, const mdl_attr *attr) {
  mdl_release found = 0;
  for (size_t i = 0; mdl_release_at(i) && found != mdl_default_release; i++) {
    bool has = mdl_attr_exists(attr, mdl_release_at(i));
    for (const mdl_tag *outer = tag; outer; outer = holder(outer)) {
      has = has && mdl_releases_have(outer->releases, mdl_release_at(i));
    }
    found = has ? mdl_release_at(i) : found;
  }
  ck_assert_msg(found, "no release has '%s' of <%s>", attr->name, tag->name);
  return found;
}

LOOP_TEST(every_attribute_is_read_and_written, MDL_TAG_COUNT) {
  static const test_file files[] = {{"p.xml", "<mujoco/>", 0}, {"q.xml", "<mujoco/>", 0}, {0}};
  const mdl_files callbacks = test_memory_files(files);
  test_env *env = test_env_new(&(mdl_options){.size = sizeof(mdl_options), .files = &callbacks});
  const mdl_tag *tag = &mdl_tags[_i];
  mdl_buffer xml = {.heap = &env->heap};
  holder(tag);
  for (size_t row = 0; row < tag->attr_count; row++) {
    const mdl_attr *attr = tag->attrs[row];
    if (is_ignored(tag, attr)) {
      continue;
    }
    release = release_with(tag, attr);
    env->options.release = release;
    mdl_spec *specs[2];
    for (size_t variant = 0; variant < 2; variant++) {
      specs[variant] = read_text(env, document(&xml, tag, row, variant));
      // <general> has no inheritrange; lowering bakes it, which lower/directives tests.
      if (strcmp(attr->name, "inheritrange") != 0) {
        assert_survives(env, specs[variant], xml.data);
      }
    }
    ck_assert_msg(!mdl_spec_compare(specs[0], specs[1], NULL, 0), "'%s' has no effect in\n%s",
                  attr->name, xml.data);
  }
  mdl_buffer_free(&xml);
  test_env_free(env);
}
