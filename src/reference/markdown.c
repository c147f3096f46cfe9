// The attribute reference, as Markdown.
#include <string.h>

#include "reference/reference.h"
#include "spec/value.h"

static const char introduction[] =
    "# MJCF reference\n"
    "\n"
    "Every element and attribute that modelc reads. `modelc schema` writes this page from\n"
    "`schema/mjcf.schema`; change that file, not this one.\n"
    "\n"
    "A title such as `equality.joint` means `<joint>` inside `<equality>`.\n"
    "`<include file=\"...\"/>` may stand anywhere. `real 1..3` takes one to three numbers and\n"
    "inherits the rest; `real *` takes any number. The defaults are those without a class.\n"
    "What only some releases of MuJoCo have is followed by those releases in brackets.\n";

static void write_releases(mdl_buffer *out, mdl_releases releases) {
  if (releases.since || releases.until) {
    mdl_buffer_format(out, " (%s)", mdl_show_releases(releases).text);
  }
}

static void write_link(mdl_buffer *out, const char *text, const char *title) {
  mdl_buffer_format(out, "[%s](#", text);
  for (; *title; title++) {
    if (*title != '.') {
      mdl_buffer_char(out, *title);
    }
  }
  mdl_buffer_char(out, ')');
}

static void write_prose(mdl_buffer *out, const char *text) {
  for (; *text; text++) {
    if (strchr("<|*\\", *text)) {
      mdl_buffer_char(out, '\\');
    }
    mdl_buffer_char(out, *text);
  }
}

static void write_value_type(mdl_buffer *out, const mdl_attr *attr) {
  static const char *const names[] = {
      [MDL_TYPE_REAL] = "real",   [MDL_TYPE_FLOAT] = "real",      [MDL_TYPE_INT] = "int",
      [MDL_TYPE_BYTES] = "bytes", [MDL_TYPE_MASK] = "int *",      [MDL_TYPE_TEXT] = "text",
      [MDL_TYPE_REF] = "name",    [MDL_TYPE_FILE] = "file",       [MDL_TYPE_NAME] = "name",
      [MDL_TYPE_CLASS] = "class", [MDL_TYPE_CHILDCLASS] = "class"};
  const mdl_keywords *keywords = mdl_attr_keywords(attr);
  if (keywords) {
    mdl_buffer_string(out, attr->type == MDL_TYPE_BITS || attr->max_count != 1 ? "any of " : "");
    for (size_t i = 0; i < keywords->count; i++) {
      mdl_buffer_format(out, "%s`%s`", i ? ", " : "", keywords->items[i].word);
      write_releases(out, keywords->items[i].releases);
    }
    return;
  }
  const char *kind =
      attr->type == MDL_TYPE_REF && !attr->kind_offset ? mdl_kind_word(attr->kind) : NULL;
  mdl_buffer_format(out, "%s%s%s", kind ? kind : "", kind ? " " : "", names[attr->type]);
  if (!attr->max_count && attr->type != MDL_TYPE_MASK) {
    mdl_buffer_string(out, " *");
  } else if (attr->max_count > 1 && attr->min_count < attr->max_count) {
    mdl_buffer_format(out, " %d..%d", attr->min_count, attr->max_count);
  } else if (attr->max_count > 1) {
    mdl_buffer_format(out, " %d", attr->max_count);
  }
}

// The defaults and counts that other releases have.
static void write_variants(mdl_buffer *out, const mdl_tag *tag, const mdl_attr *attr,
                           mdl_release release) {
  mdl_buffer text = {.heap = out->heap};
  for (const mdl_attr *form = attr->variant; form; form = form->variant) {
    const mdl_release other = mdl_release_to_try(form->releases);
    if (form->max_count != attr->max_count) {
      mdl_buffer_format(out, " At most %d in %s.", form->max_count,
                        mdl_show_releases(form->releases).text);
    } else if (!mdl_values_equal(mdl_record_defaults(tag->record, other),
                                 mdl_record_defaults(tag->record, release), attr) &&
               mdl_default_text(&text, tag, attr, other)) {
      mdl_buffer_format(out, " Default `%s` in %s.", text.data,
                        mdl_show_releases(form->releases).text);
    }
  }
  mdl_buffer_free(&text);
}

static void write_attributes(mdl_buffer *out, const mdl_tag *tag, mdl_release release) {
  mdl_buffer fallback = {.heap = out->heap};
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    mdl_buffer_string(out,
                      i ? "" : "\n| Attribute | Value | Default | Meaning |\n|---|---|---|---|\n");
    mdl_buffer_format(out, "| `%s`", attr->name);
    write_releases(out, attr->releases);
    mdl_buffer_string(out, " | ");
    write_value_type(out, attr);
    if (mdl_default_text(&fallback, tag, attr, release)) {
      mdl_buffer_format(out, " | `%s` | ", fallback.data);
    } else {
      mdl_buffer_string(out, attr->flags & MDL_ATTR_REQUIRED ? " | required | " : " | | ");
    }
    write_prose(out, attr->description);
    write_variants(out, tag, attr, release);
    mdl_buffer_string(out, " |\n");
  }
  mdl_buffer_free(&fallback);
}

static void write_rule(mdl_buffer *out, const mdl_tag *tag, const mdl_constraint *rule) {
  static const char *const openings[] = {[MDL_CONSTRAINT_APART] = "At most one of",
                                         [MDL_CONSTRAINT_EITHER] = "At least one of",
                                         [MDL_CONSTRAINT_TOGETHER] = "All or none of"};
  mdl_buffer_format(out, "- %s", openings[rule->type]);
  for (size_t i = 0; i < rule->count; i++) {
    const char *separator = i ? ", " : " ";
    for (uint64_t rows = rule->bundles[i]; rows; rows &= rows - 1) {
      mdl_buffer_format(out, "%s`%s`", separator, tag->attrs[__builtin_ctzll(rows)]->name);
      separator = " with ";
    }
  }
  mdl_buffer_string(out, ".\n");
}

// What a class can set is described once, at the element that it is for.
static const mdl_tag *described_at(const mdl_tag *tag) {
  for (size_t i = 0; tag->defaults_for && i < MDL_TAG_COUNT; i++) {
    if (mdl_tags[i].kind == tag->defaults_for && strcmp(mdl_tags[i].name, tag->name) == 0) {
      return &mdl_tags[i];
    }
  }
  return NULL;
}

static void write_section(mdl_buffer *out, const mdl_outline *outline, const mdl_tag *tag) {
  mdl_buffer_format(out, "\n## %s\n\n", outline->titles[tag->id]);
  write_prose(out, tag->description);
  for (size_t i = 0; i < tag->child_count; i++) {
    const mdl_child_rule *child = &tag->children[i];
    mdl_buffer_string(out, i ? ", " : " It holds ");
    write_link(out, child->tag->name, outline->titles[child->tag->id]);
    mdl_buffer_string(out, child->once ? " (once)" : "");
    write_releases(out, child->releases);
  }
  mdl_buffer_string(out, tag->child_count ? ".\n" : "\n");
  const mdl_tag *original = described_at(tag);
  if (original) {
    mdl_buffer_string(out, "\nAs in ");
    write_link(out, outline->titles[original->id], outline->titles[original->id]);
    for (size_t i = 0; i < tag->attr_count; i++) {
      mdl_buffer_format(out, "%s `%s`", i ? "," : ":", tag->attrs[i]->name);
      write_releases(out, tag->attrs[i]->releases);
    }
    mdl_buffer_string(out, ".\n");
    return;
  }
  write_attributes(out, tag, outline->release);
  for (size_t i = 0; i < tag->rule_count; i++) {
    mdl_buffer_string(out, i ? "" : "\n");
    write_rule(out, tag, &tag->rules[i]);
  }
}

void mdl_write_markdown(mdl_buffer *out, const mdl_outline *outline) {
  mdl_buffer_format(out, "%sThe defaults in the tables are those of %s.\n", introduction,
                    mdl_show_release(outline->release).text);
  write_section(out, outline, outline->tags[0]);
  for (size_t i = 0; i < MDL_TAG_COUNT; i++) {
    if (&mdl_tags[i] != outline->tags[0] && outline->titles[i]) {
      write_section(out, outline, &mdl_tags[i]);
    }
  }
}
