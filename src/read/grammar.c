// Reporting where XML departs from the schema's grammar.
#include "read/grammar.h"

#include <string.h>

#include "base/buffer.h"
#include "base/rules.h"
#include "base/spelling.h"
#include "base/text.h"
#include "read/obsolete.h"

// A tag that may hold an element of this name, outside classes; NULL if there is none.
static const mdl_tag *usual_parent(const char *name) {
  for (size_t i = 0; i < MDL_TAG_COUNT; i++) {
    if (mdl_tag_child(&mdl_tags[i], name)) {
      return &mdl_tags[i];
    }
  }
  return NULL;
}

void mdl_report_unknown_element(const mdl_context *context, const mdl_tag *parent,
                                const mdl_xml_node *node) {
  const mdl_obsolete *use = mdl_obsolete_find(parent, MDL_OBSOLETE_ELEMENT, node->name);
  if (use) {
    mdl_report_obsolete_in(context, use, node);
    return;
  }
  const mdl_tag *home = usual_parent(node->name);
  if (home) {
    mdl_report(context->diags, MDL_E_UNKNOWN_ELEMENT, node->loc, "<%s> cannot stand inside <%s>",
               node->name, parent->name);
    mdl_hint(context->diags, "it can stand inside <%s>", home->name);
    return;
  }
  mdl_report(context->diags, MDL_E_UNKNOWN_ELEMENT, node->loc, "unknown element <%s> in <%s>",
             node->name, parent->name);
  mdl_spelling spelling = {.word = node->name};
  for (size_t i = 0; i < parent->child_count; i++) {
    if (mdl_releases_have(parent->children[i].releases, mdl_release_of(context))) {
      mdl_spelling_offer(&spelling, parent->children[i].tag->name);
    }
  }
  mdl_spelling_offer(&spelling, "include");
  if (spelling.best) {
    mdl_hint(context->diags, "did you mean <%s>?", spelling.best);
  }
}

void mdl_report_ignored_element(const mdl_context *context, const mdl_tag *parent,
                                const mdl_xml_node *node) {
  mdl_report(context->diags, MDL_W_DROPPED, node->loc,
             "<%s> means nothing inside <%s>; MuJoCo ignores it here, and so does modelc",
             node->name, parent->name);
  const mdl_tag *home = usual_parent(node->name);
  if (home) {
    mdl_hint(context->diags, "it can stand inside <%s>", home->name);
  }
}

static bool is_local(const mdl_tag *tag, const char *name) {
  for (size_t i = 0; tag->defaults_for && i < MDL_TAG_COUNT; i++) {
    const mdl_tag *other = &mdl_tags[i];
    if (other->kind == tag->defaults_for && mdl_tag_row(other, name) >= 0 &&
        (tag->defaults_for != MDL_OBJ_ACTUATOR || strcmp(other->name, tag->name) == 0)) {
      return true;
    }
  }
  return false;
}

static bool has_attribute(const mdl_tag *tag, const char *name, mdl_release release) {
  const int row = mdl_tag_row_in(tag, name, release);
  return row >= 0 && mdl_attr_exists(tag->attrs[row], release);
}

// An element that `node` refers to, and that has the attribute: the <mesh> for a geom's `scale`.
static const mdl_tag *referred_owner(const mdl_tag *tag, const mdl_xml_node *node, const char *name,
                                     mdl_release release) {
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    const bool refers = attr->type == MDL_TYPE_REF && attr->kind && mdl_xml_value(node, attr->name);
    for (size_t k = 0; refers && k < MDL_TAG_COUNT; k++) {
      if (mdl_tags[k].kind == attr->kind && has_attribute(&mdl_tags[k], name, release)) {
        return &mdl_tags[k];
      }
    }
  }
  return NULL;
}

// Point to a child or a sibling that has the attribute, as <flag> has `energy` for <option>.
static void hint_owner(const mdl_context *context, const mdl_tag *tag, const char *name) {
  const mdl_release release = mdl_release_of(context);
  const mdl_tag *parent = usual_parent(tag->name);
  const mdl_tag *const holders[] = {tag, parent};
  for (size_t i = 0; i < MDL_COUNT_OF(holders) && holders[i]; i++) {
    for (size_t k = 0; k < holders[i]->child_count; k++) {
      const mdl_tag *owner = holders[i]->children[k].tag;
      if (has_attribute(owner, name, release) && (i == 0 || tag->kind != owner->kind)) {
        mdl_hint(context->diags, "%s <%s> %s it can have '%s'", mdl_article(owner->name),
                 owner->name, i ? "beside" : "inside", name);
        return;
      }
    }
  }
}

void mdl_report_unknown_attribute(const mdl_context *context, const mdl_tag *tag,
                                  const mdl_xml_node *node, const char *name, bool lax) {
  const mdl_loc loc = mdl_loc_attribute(node->loc, name);
  if (is_local(tag, name)) {
    mdl_report(context->diags, MDL_E_UNKNOWN_ATTRIBUTE, loc, "a class cannot set '%s' of <%s>",
               name, tag->name);
    mdl_hint(context->diags, "set it on the elements themselves");
    return;
  }
  mdl_report(context->diags, lax ? MDL_W_DROPPED : MDL_E_UNKNOWN_ATTRIBUTE, loc,
             "<%s> has no attribute '%s'%s", tag->name, name,
             lax ? "; MuJoCo ignores it here, and so does modelc" : "");
  mdl_spelling spelling = {.word = name};
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (mdl_attr_exists(tag->attrs[i], mdl_release_of(context))) {
      mdl_spelling_offer(&spelling, tag->attrs[i]->name);
    }
  }
  if (strcmp(name, "class") == 0 && mdl_tag_row(tag, "childclass") >= 0) {
    spelling.best = "childclass";
  }
  const mdl_tag *owner = referred_owner(tag, node, name, mdl_release_of(context));
  if (owner) {
    mdl_hint(context->diags, "set it on the <%s> that this refers to", owner->name);
  } else if (spelling.best) {
    mdl_hint(context->diags, "did you mean '%s'?", spelling.best);
  } else {
    hint_owner(context, tag, name);
  }
}

// The tree has no place for text, which may stand far from the tag, so its start is quoted.
void mdl_report_stray_text(const mdl_context *context, const mdl_xml_node *node) {
  enum { LONGEST_QUOTE = 24, CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80 };
  const char *text = node->text + strspn(node->text, " \t\n");
  size_t length = strcspn(text, "\t\n");
  length = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
  while (length && ((unsigned char)text[length] & CONTINUATION_MASK) == CONTINUATION) {
    length--;
  }
  mdl_report(context->diags, MDL_W_DROPPED, node->loc,
             "the text inside <%s> has no meaning, and is left out; it starts with '%.*s'",
             node->name, (int)length, text);
  if (strcmp(node->name, mdl_tags[MDL_TAG_TEXT].name) == 0) {
    mdl_hint(context->diags, "write it as 'data'; CDATA needs MuJoCo %s",
             mdl_show_releases(mdl_rules[MDL_RULE_TEXT_FROM_CDATA].releases).text);
  }
}

void mdl_report_repeated_element(const mdl_context *context, const mdl_xml_node *node) {
  mdl_report(context->diags, MDL_E_REPEATED_ELEMENT, node->loc, "<%s> can have only one <%s>",
             node->parent->name, node->name);
  mdl_note_at(context->diags, mdl_xml_child(node->parent, node->name)->loc, "the first is here");
}

static const char *first_name(const mdl_tag *tag, uint64_t rows) {
  return tag->attrs[__builtin_ctzll(rows)]->name;
}

static void report_either(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                          const mdl_constraint *rule) {
  mdl_buffer names = {.heap = context->heap};
  for (size_t i = 0; i < rule->count; i++) {
    mdl_buffer_format(&names, "%s'%s'", i ? " or " : "", first_name(tag, rule->bundles[i]));
  }
  const char *text = mdl_buffer_text(&names);
  mdl_report(context->diags, MDL_E_MISSING, loc, "<%s> needs %s", tag->name, text ? text : "more");
  mdl_buffer_free(&names);
}

void mdl_report_rule(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                     const mdl_constraint *rule, uint64_t written) {
  if (rule->type == MDL_CONSTRAINT_EITHER) {
    report_either(context, tag, loc, rule);
    return;
  }
  const char *present = NULL;
  const char *other = NULL;
  for (size_t i = 0; i < rule->count; i++) {
    const uint64_t rows = written & rule->bundles[i];
    if (rows && !present) {
      present = first_name(tag, rows);
    } else if (rule->type == MDL_CONSTRAINT_APART ? rows != 0 : !rows) {
      other = first_name(tag, rows ? rows : rule->bundles[i]);
    }
  }
  if (rule->type == MDL_CONSTRAINT_APART) {
    mdl_report(context->diags, MDL_E_CONFLICT, mdl_loc_attribute(loc, other),
               "'%s' and '%s' exclude each other", present, other);
  } else {
    mdl_report(context->diags, MDL_E_MISSING, mdl_loc_attribute(loc, present),
               "'%s' needs '%s' beside it", present, other);
  }
}

static void report_override(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                            const mdl_constraint *rule) {
  const char *loser = first_name(tag, rule->bundles[0]);
  mdl_report(context->diags, MDL_W_DROPPED, mdl_loc_attribute(loc, loser),
             "'%s' is overridden by '%s'; MuJoCo allows both only inside a frame or replicate",
             loser, first_name(tag, rule->bundles[rule->count - 1]));
}

static uint64_t required_rows(const mdl_tag *tag, mdl_release release) {
  uint64_t rows = tag->required;
  for (uint64_t left = tag->sometimes_required; left; left &= left - 1) {
    const mdl_attr *attr = mdl_attr_in(tag->attrs[__builtin_ctzll(left)], release);
    rows |= attr->flags & MDL_ATTR_REQUIRED ? left & -left : 0;
  }
  return rows;
}

bool mdl_check_presence(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                        uint64_t written, uint64_t valued, bool lax) {
  const uint64_t required = required_rows(tag, mdl_release_of(context));
  for (uint64_t missing = required & ~valued; missing; missing &= missing - 1) {
    mdl_report(context->diags, MDL_E_MISSING, loc, "<%s> needs %sthe attribute '%s'", tag->name,
               written >> __builtin_ctzll(missing) & 1 ? "a value for " : "",
               first_name(tag, missing));
  }
  // Rules overlap, so the first that fails explains the others.
  for (size_t i = 0; i < tag->rule_count; i++) {
    const uint64_t present = tag->rules[i].type == MDL_CONSTRAINT_APART ? written : valued;
    if (mdl_constraint_holds(&tag->rules[i], present)) {
      continue;
    }
    if (!lax || !tag->rules[i].lenient) {
      mdl_report_rule(context, tag, loc, &tag->rules[i], present);
      return false;
    }
    report_override(context, tag, loc, &tag->rules[i]);
  }
  return !(required & ~valued);
}
