// Turning general actuators into shortcuts. Where a shorthand such as `kp` ends up is found by
// giving the reader a marked value, so the folds are written down once, in the reader.
#include <math.h>
#include <string.h>

#include "spec/value.h"
#include "tidy/numbers.h"
#include "tidy/passes.h"

enum { MOST_TERMS = 8 };

// Where each value of a shorthand is stored in an actuator, and with which sign.
typedef struct fold {
  const mdl_attr *row;
  size_t offsets[MOST_TERMS];
  double signs[MOST_TERMS];
} fold;

typedef struct shortcut {
  size_t count;
  fold folds[MDL_MOST_WORDS];
} shortcut;

typedef struct speller {
  mdl_interpreter *interpreter;
  mdl_arena arena;
  shortcut *shortcuts[MDL_TAG_COUNT];
} speller;

static bool find_mark(const mdl_element *probe, double mark, size_t *offset, double *sign) {
  const mdl_record *record = probe->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *member = record->members[i];
    const bool is_plain = member->type == MDL_TYPE_REAL && member->storage == MDL_STORED_INLINE;
    const double *values = mdl_values_of(probe, member).items;
    for (size_t j = 0; is_plain && j < member->max_count; j++) {
      if (fabs(values[j]) == mark) {
        *offset = member->offset + j * sizeof *values;
        *sign = values[j] / mark;
        return true;
      }
    }
  }
  return false;
}

// `phrase` has the shorthands that were found before, since one may count only beside another.
static bool probe_fold(speller *self, const mdl_phrase *phrase, const mdl_attr *row, fold *found) {
  const double step = 1.0 / 1024;
  double marks[MOST_TERMS];
  for (size_t i = 0; i < row->max_count; i++) {
    marks[i] = 3 + (double)(i + 1) * step;
  }
  mdl_phrase trial = *phrase;
  mdl_phrase_set(&trial, row->name, mdl_reals_text(&self->arena, marks, row->max_count));
  const mdl_element *probe = mdl_interpret(self->interpreter, &self->arena, &trial, NULL);
  bool ok = probe != NULL;
  for (size_t i = 0; ok && i < row->max_count; i++) {
    ok = find_mark(probe, marks[i], &found->offsets[i], &found->signs[i]);
  }
  found->row = row;
  return ok;
}

static const shortcut *shortcut_of(speller *self, const mdl_tag *tag) {
  if (self->shortcuts[tag->id]) {
    return self->shortcuts[tag->id];
  }
  shortcut *made = MDL_NEW(&self->arena, shortcut, 1);
  mdl_phrase beside = {.tag = tag};
  for (size_t i = 0; made && i < tag->attr_count; i++) {
    const mdl_attr *row = tag->attrs[i];
    if (!(row->flags & MDL_ATTR_SHORTHAND) || row->type != MDL_TYPE_REAL ||
        row->max_count > MOST_TERMS) {
      continue;
    }
    fold *next = &made->folds[made->count];
    made->count += probe_fold(self, &beside, row, next) ||
                   probe_fold(self, &(mdl_phrase){.tag = tag}, row, next);
    beside.count = 0;
    mdl_phrase_set(&beside, row->name, row->max_count == 1 ? "2" : NULL);
  }
  self->shortcuts[tag->id] = made;
  return made;
}

static double term_at(const mdl_element *element, size_t offset) {
  double value = 0;
  memcpy(&value, (const char *)element + offset, sizeof value);
  return value;
}

static bool fold_agrees(const fold *each, const mdl_element *a, const mdl_element *b) {
  bool same = a != NULL;
  for (size_t i = 0; same && i < each->row->max_count; i++) {
    same = memcmp((const char *)a + each->offsets[i], (const char *)b + each->offsets[i],
                  sizeof(double)) == 0;
  }
  return same;
}

// State each shorthand whose terms are still wrong, if that puts them right.
static void state_shorthands(speller *self, const mdl_draft_node *node, mdl_phrase *phrase) {
  mdl_interpreter *interpreter = self->interpreter;
  const mdl_class *inherited = mdl_inherited_by(node);
  const shortcut *known = shortcut_of(self, phrase->tag);
  const mdl_element *read = mdl_interpret(interpreter, &interpreter->scratch, phrase, inherited);
  for (size_t i = 0; known && i < known->count; i++) {
    const fold *each = &known->folds[i];
    if (fold_agrees(each, read, node->value)) {
      continue;
    }
    double terms[MOST_TERMS];
    for (size_t j = 0; j < each->row->max_count; j++) {
      terms[j] = each->signs[j] * term_at(node->value, each->offsets[j]);
    }
    mdl_phrase_set(phrase, each->row->name,
                   mdl_reals_text(&interpreter->draft->arena, terms, each->row->max_count));
    const mdl_element *next = mdl_interpret(interpreter, &interpreter->scratch, phrase, inherited);
    if (fold_agrees(each, next, node->value)) {
      read = next;
    } else {
      mdl_phrase_unset(phrase, each->row->name);
    }
  }
}

// What the value does not cover, such as the target, must have a place under the new tag.
static bool keeps_references(const mdl_draft_node *node, const mdl_tag *tag) {
  for (size_t i = 0; i < node->attrs.count; i++) {
    const mdl_draft_attr *attr = &node->attrs.items[i];
    if (!mdl_is_interpreted(attr->row) && !mdl_row_named(tag, attr->name)) {
      return false;
    }
  }
  return true;
}

static bool has_same_types(mdl_interpreter *interpreter, const mdl_draft_node *node,
                           const mdl_phrase *phrase) {
  const mdl_actuator *wanted = (const mdl_actuator *)node->value;
  const mdl_actuator *read = (const mdl_actuator *)mdl_interpret(interpreter, &interpreter->scratch,
                                                                 phrase, mdl_inherited_by(node));
  return read && read->gaintype == wanted->gaintype && read->biastype == wanted->biastype;
}

static void respell(speller *self, mdl_draft_node *node) {
  mdl_interpreter *interpreter = self->interpreter;
  const mdl_tag *section = node->parent->tag;
  mdl_phrase best;
  mdl_phrase_of(node, &best);
  best.count++;  // a shortcut wins a tie
  for (size_t i = 0; i < section->child_count; i++) {
    const mdl_tag *tag = section->children[i].tag;
    if (tag->record != node->tag->record || tag == node->tag || tag->child_count ||
        !mdl_releases_have(section->children[i].releases, interpreter->spec->release) ||
        !keeps_references(node, tag)) {
      continue;
    }
    mdl_phrase trial;
    mdl_phrase_of(node, &trial);
    mdl_phrase_retag(&trial, tag);
    if (has_same_types(interpreter, node, &trial)) {
      state_shorthands(self, node, &trial);
      if (mdl_means(interpreter, &trial, mdl_inherited_by(node), node->value) &&
          trial.count < best.count) {
        best = trial;
      }
    }
  }
  if (best.tag != node->tag) {
    mdl_draft_rephrase(interpreter->draft, node, &best);
  }
}

void mdl_respell_actuators(mdl_survey *survey) {
  speller self = {.interpreter = survey->interpreter, .arena = {.heap = survey->arena.heap}};
  mdl_draft_node *root = self.interpreter->draft->root;
  for (mdl_draft_node *node = root; node; node = mdl_draft_next(node, root)) {
    if (node->value &&
        (mdl_draft_is(node, MDL_TAG_GENERAL) || mdl_draft_is(node, MDL_TAG_DEFAULT_GENERAL))) {
      respell(&self, node);
      mdl_interpreter_forget(self.interpreter);
    }
  }
  mdl_arena_free(&self.arena);
}
