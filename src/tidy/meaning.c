// Asking the reader and lowering what a phrase means.
#include "tidy/meaning.h"

#include <math.h>
#include <string.h>

#include "base/linalg.h"
#include "base/scratch_diags.h"
#include "lower/lower.h"
#include "read/reader.h"
#include "spec/value.h"
#include "write/attribute.h"

static bool read_into(mdl_interpreter *self, mdl_arena *arena, const mdl_xml_node *node,
                      mdl_element *element) {
  mdl_reader reader = {
      .context = &self->quiet, .arena = arena, .trees = self->scratch, .spec = self->spec};
  reader.arena = arena == &self->scratch ? &reader.trees : arena;
  const bool ok = mdl_read_more(&reader, node, element);
  self->scratch = reader.trees;
  return ok && !element->broken;
}

static void read_settings(mdl_interpreter *self, const mdl_draft_node *section) {
  for (size_t i = 0; i < section->attrs.count; i++) {
    const mdl_draft_attr *attr = &section->attrs.items[i];
    mdl_xml_attr xml = {attr->name, attr->text, strlen(attr->text)};
    read_into(self, &self->arena,
              &(mdl_xml_node){.name = section->name, .attrs = &xml, .attr_count = 1},
              &self->spec->root->compiler->base);
  }
}

bool mdl_interpreter_open(mdl_interpreter *self, mdl_draft *draft) {
  mdl_heap *heap = draft->context->heap;
  *self = (mdl_interpreter){
      .draft = draft, .quiet = *draft->context, .arena = {.heap = heap}, .scratch = {.heap = heap}};
  self->quiet.diags = mdl_scratch_diags(heap);
  self->spec = self->quiet.diags
                   ? mdl_spec_new_empty(&self->arena, mdl_release_of(draft->context), (mdl_loc){0})
                   : NULL;
  for (const mdl_draft_node *each = draft->root->first_child; self->spec && each;
       each = each->next) {
    if (mdl_draft_is(each, MDL_TAG_COMPILER)) {
      read_settings(self, each);
    }
  }
  return !heap->fault;
}

void mdl_interpreter_close(mdl_interpreter *self) {
  mdl_arena_free(&self->scratch);
  mdl_arena_free(&self->arena);
  mdl_diags_free(self->quiet.diags);
}

bool mdl_is_interpreted(const mdl_attr *row) {
  if (!row || row->type >= MDL_TYPE_FILE) {
    return false;
  }
  const bool is_bulky = mdl_type_is_text(row->type) || row->storage == MDL_STORED_LIST;
  return !(is_bulky && row->flags & MDL_ATTR_LOCAL) &&
         !(row->flags & (MDL_ATTR_FIRST | MDL_ATTR_SECOND));
}

static bool keeps_grammar(const mdl_phrase *phrase, mdl_release release) {
  const mdl_tag *tag = phrase->tag;
  uint64_t present = 0;
  for (size_t i = 0; (tag->required || tag->rule_count) && i < phrase->count; i++) {
    const int row = mdl_tag_row_in(tag, phrase->attrs[i].name, release);
    present |= row < 0 ? 0 : UINT64_C(1) << row;
  }
  bool ok = !(tag->required & ~present);
  for (size_t i = 0; ok && i < tag->rule_count; i++) {
    ok = mdl_constraint_holds(&tag->rules[i], present);
  }
  return ok;
}

mdl_element *mdl_interpret(mdl_interpreter *self, mdl_arena *arena, const mdl_phrase *phrase,
                           const mdl_class *inherited) {
  mdl_xml_attr attrs[MDL_MOST_WORDS];
  mdl_xml_node node = {.name = phrase->tag->name, .attrs = attrs};
  for (size_t i = 0; i < phrase->count; i++) {
    const mdl_draft_attr *attr = &phrase->attrs[i];
    if (mdl_is_interpreted(attr->row)) {
      attrs[node.attr_count++] = (mdl_xml_attr){attr->name, attr->text, strlen(attr->text)};
    }
  }
  mdl_element *element = keeps_grammar(phrase, self->spec->release)
                             ? mdl_element_new(arena, phrase->tag->id, inherited, (mdl_loc){0})
                             : NULL;
  return element && read_into(self, arena, &node, element) ? element : NULL;
}

// Under autolimits, `ctrllimited="true"` says no more than a `ctrlrange` does; and so for each row
// whose name ends in "limited".
static void resolve_limit(const mdl_settings *settings, mdl_element *element,
                          const mdl_attr *limited) {
  const char *suffix = strstr(limited->name, "limited");
  mdl_tristate *state = mdl_field(element, limited);
  if (!suffix || *state != MDL_TRISTATE_AUTO) {
    return;
  }
  const size_t stem = (size_t)(suffix - limited->name);
  const mdl_record *record = element->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (strncmp(row->name, limited->name, stem) == 0 && strcmp(row->name + stem, "range") == 0) {
      const double *range = mdl_field(element, row);
      *state = mdl_all_zero(range, 2)                        ? MDL_TRISTATE_FALSE
               : settings->autolimits && range[0] < range[1] ? MDL_TRISTATE_TRUE
                                                             : MDL_TRISTATE_AUTO;
    }
  }
}

static bool is_direction(const mdl_attr *row) {
  return row->type == MDL_TYPE_REAL && row->min_count >= 3 &&
         (strcmp(row->name, "quat") == 0 || strcmp(row->name, "axis") == 0 ||
          strcmp(row->name, "dir") == 0);
}

mdl_element *mdl_meaning_of(mdl_interpreter *self, mdl_arena *arena, const mdl_element *element) {
  mdl_element *meaning = element ? mdl_element_clone(arena, element) : NULL;
  if (!meaning) {
    return NULL;
  }
  const mdl_settings *settings = self->spec->root->compiler;
  mdl_lower_pose(&self->quiet, settings, meaning);
  const mdl_record *record = meaning->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (row->type == MDL_TYPE_KEYWORD) {
      resolve_limit(settings, meaning, row);
    } else if (is_direction(row)) {
      mdl_normalize(mdl_field(meaning, row), row->max_count);
    }
  }
  return meaning->broken ? NULL : meaning;
}

static bool is_near(mdl_values a, mdl_values b, double sign, double tolerance) {
  const double *first = a.items;
  const double *second = b.items;
  double scale = 0;
  double distance = 0;
  for (size_t i = 0; i < a.count; i++) {
    scale = fmax(scale, fabs(first[i]));
    distance = fmax(distance, fabs(first[i] - sign * second[i]));
  }
  return distance <= tolerance * scale;
}

bool mdl_same_value(const mdl_interpreter *self, const mdl_element *a, const mdl_element *b,
                    const mdl_attr *row) {
  if (!a || !b || mdl_values_equal(a, b, row)) {
    return a && b;
  }
  const mdl_values first = mdl_values_of(a, row);
  const mdl_values second = mdl_values_of(b, row);
  return self->tolerance > 0 && row->type == MDL_TYPE_REAL && first.count == second.count &&
         (is_near(first, second, 1, self->tolerance) ||
          (strcmp(row->name, "quat") == 0 && is_near(first, second, -1, self->tolerance)));
}

bool mdl_same_meaning(const mdl_interpreter *self, const mdl_element *a, const mdl_element *b) {
  bool same = a && b;
  for (size_t i = 0; same && i < a->tag->record->member_count; i++) {
    const mdl_attr *row = a->tag->record->members[i];
    same = row->type >= MDL_TYPE_FILE || mdl_same_value(self, a, b, row);
  }
  return same;
}

bool mdl_means(mdl_interpreter *self, const mdl_phrase *phrase, const mdl_class *inherited,
               const mdl_element *wanted) {
  mdl_arena *scratch = &self->scratch;
  const mdl_element *read = mdl_interpret(self, scratch, phrase, inherited);
  return mdl_same_meaning(self, read, wanted) ||
         (read && !phrase->tag->defaults_for &&
          mdl_same_meaning(self, mdl_meaning_of(self, scratch, read),
                           mdl_meaning_of(self, scratch, wanted)));
}

// Most attributes plainly differ from what is inherited, and need no trial.
static bool may_be_idle(const mdl_draft_attr *attr, const mdl_element *base,
                        const mdl_element *wanted) {
  const mdl_attr *row = attr->row;
  return mdl_is_interpreted(row) &&
         (row->flags & (MDL_ATTR_SHORTHAND | MDL_ATTR_RIVAL) || row->keywords ||
          is_direction(row) || mdl_values_equal(base, wanted, row));
}

void mdl_prune(mdl_interpreter *self, mdl_phrase *phrase, const mdl_class *inherited,
               const mdl_element *wanted) {
  const mdl_tag *tag = phrase->tag;
  const mdl_element *base =
      tag->classed || tag->defaults_for ? mdl_defaults_for(inherited, tag) : tag->record->defaults;
  for (size_t i = phrase->count; i-- > 0;) {
    const mdl_draft_attr attr = phrase->attrs[i];
    if (may_be_idle(&attr, base, wanted)) {
      mdl_phrase_unset(phrase, attr.name);
      if (!mdl_means(self, phrase, inherited, wanted)) {
        phrase->attrs[phrase->count++] = attr;
      }
    }
  }
}

static const char *first_values(mdl_arena *arena, const mdl_element *element, const mdl_attr *row,
                                size_t count) {
  mdl_attr part = *row;
  part.max_count = (uint8_t)count;
  mdl_buffer text = {.heap = arena->heap};
  mdl_format_attribute(&text, element, &part);
  const char *kept = mdl_buffer_text(&text) ? mdl_arena_string(arena, text.data) : NULL;
  mdl_buffer_free(&text);
  return kept;
}

const char *mdl_value_text(mdl_arena *arena, const mdl_element *element, const mdl_attr *row) {
  return first_values(arena, element, row, row->max_count);
}

// A list or an optional value cannot be unset, and MuJoCo ignores some empty references.
bool mdl_can_take_back(const mdl_attr *row) {
  return row->storage == MDL_STORED_INLINE && !(row->flags & MDL_ATTR_SHORTHAND) &&
         !mdl_type_is_text(row->type);
}

bool mdl_restate(mdl_interpreter *self, mdl_phrase *phrase, const mdl_class *inherited,
                 const mdl_element *wanted) {
  const mdl_tag *tag = phrase->tag;
  const mdl_element *read = mdl_interpret(self, &self->scratch, phrase, inherited);
  for (size_t i = 0; read && i < tag->attr_count; i++) {
    const mdl_attr *row = tag->attrs[i];
    if (mdl_is_interpreted(row) && mdl_can_take_back(row) &&
        mdl_attr_exists(row, self->spec->release) && !mdl_values_equal(read, wanted, row)) {
      const size_t count = mdl_needed_count(wanted, row, mdl_defaults_for(inherited, tag));
      mdl_phrase_set(phrase, row->name, first_values(&self->draft->arena, wanted, row, count));
    }
  }
  if (!mdl_means(self, phrase, inherited, wanted)) {
    return false;
  }
  mdl_prune(self, phrase, inherited, wanted);
  return true;
}
