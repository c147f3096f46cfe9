// Taking out of elements what makes no difference. Settings and the author's classes keep all that
// they say: there a default is a statement of intent.
#include <string.h>

#include "base/path.h"
#include "spec/value.h"
#include "tidy/numbers.h"
#include "tidy/passes.h"
#include "xml/span.h"

enum { MOST_TERMS = 16 };

// The length of a short vector's text without the tail that only repeats the schema's default, as
// in gear="40 0 0 0 0 0". A shape keeps the sizes that it uses, even where they are the default's.
static size_t length_without_tail(const mdl_tag *tag, const mdl_draft_attr *attr) {
  const mdl_attr *row = attr->row;
  size_t length = strlen(attr->text);
  if (row->type != MDL_TYPE_REAL || row->storage != MDL_STORED_INLINE ||
      row->flags & MDL_ATTR_SHORTHAND) {
    return length;
  }
  const double *usual = mdl_values_of(tag->record->defaults, row).items;
  const bool is_size = strcmp(row->name, "size") == 0;
  double values[MOST_TERMS];
  size_t count = mdl_read_reals(attr->text, values, MOST_TERMS);
  for (; count > row->min_count && values[count - 1] == (is_size ? 0 : usual[count - 1]); count--) {
    while (length && !mdl_xml_is_space(attr->text[length - 1])) {
      length--;
    }
    while (length && mdl_xml_is_space(attr->text[length - 1])) {
      length--;
    }
  }
  return length;
}

static void trim_tails(mdl_interpreter *interpreter, const mdl_draft_node *node,
                       mdl_phrase *phrase) {
  for (size_t i = 0; i < phrase->count; i++) {
    const mdl_draft_attr whole = phrase->attrs[i];
    const size_t length = length_without_tail(node->tag, &whole);
    const char *trimmed =
        whole.text[length] ? mdl_arena_text(&interpreter->draft->arena, whole.text, length) : NULL;
    if (trimmed) {
      phrase->attrs[i].text = trimmed;
      if (!mdl_means(interpreter, phrase, mdl_inherited_by(node), node->value)) {
        phrase->attrs[i] = whole;
      }
    }
  }
}

// A <freejoint> takes nothing from a class, so it needs to take nothing back either.
static void try_freejoint(mdl_interpreter *interpreter, const mdl_draft_node *node,
                          mdl_phrase *phrase) {
  if (((const mdl_joint *)node->value)->type == MDL_JOINT_FREE &&
      !mdl_phrase_get(phrase, "class")) {
    mdl_phrase trial = *phrase;
    mdl_phrase_retag(&trial, &mdl_tags[MDL_TAG_FREEJOINT]);
    if (mdl_means(interpreter, &trial, NULL, node->value)) {
      *phrase = trial;
    }
  }
}

// A mesh is named after its file.
static void drop_mesh_name(mdl_interpreter *interpreter, mdl_phrase *phrase) {
  const char *name = mdl_phrase_get(phrase, "name");
  const char *file = mdl_phrase_get(phrase, "file");
  const char *stem = name && file ? mdl_path_stem(&interpreter->scratch, file) : NULL;
  if (stem && strcmp(stem, name) == 0) {
    mdl_phrase_unset(phrase, "name");
  }
}

void mdl_prune_elements(mdl_survey *survey) {
  mdl_interpreter *interpreter = survey->interpreter;
  mdl_draft *draft = interpreter->draft;
  for (mdl_draft_node *node = draft->root; node; node = mdl_draft_next(node, draft->root)) {
    if (!node->value || node->tag->defaults_for) {
      continue;
    }
    mdl_phrase phrase;
    mdl_phrase_of(node, &phrase);
    mdl_prune(interpreter, &phrase, mdl_inherited_by(node), node->value);
    trim_tails(interpreter, node, &phrase);
    if (mdl_draft_is(node, MDL_TAG_JOINT)) {
      try_freejoint(interpreter, node, &phrase);
    } else if (mdl_draft_is(node, MDL_TAG_MESH)) {
      drop_mesh_name(interpreter, &phrase);
    }
    mdl_draft_rephrase(draft, node, &phrase);
    mdl_interpreter_forget(interpreter);
  }
}
