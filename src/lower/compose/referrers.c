// Deciding which tendons, actuators and the like a copy takes along, and copying them.
#include "lower/compose/referrers.h"

#include "base/rules.h"
#include "base/sort.h"
#include "lower/compose/budget.h"
#include "lower/keyframes.h"
#include "spec/value.h"

// The kinds in the order of copying. One may name earlier kinds, as an actuator names a tendon.
static const struct {
  mdl_object kind;
  mdl_tag_id tag;
  bool may_reach_out;  // some of what it names can lie outside the copy
} stages[] = {
    {MDL_OBJ_FLEX, MDL_TAG_FLEX, false},         {MDL_OBJ_PAIR, MDL_TAG_PAIR, true},
    {MDL_OBJ_EXCLUDE, MDL_TAG_EXCLUDE, true},    {MDL_OBJ_TENDON, MDL_TAG_SPATIAL, true},
    {MDL_OBJ_EQUALITY, MDL_TAG_CONNECT, false},  {MDL_OBJ_ACTUATOR, MDL_TAG_GENERAL, false},
    {MDL_OBJ_SENSOR, MDL_TAG_SENSOR_USER, true}, {MDL_OBJ_TUPLE, MDL_TAG_TUPLE, false},
};

static size_t stage_of(const mdl_element *element) {
  size_t stage = 0;
  while (stages[stage].kind != element->tag->kind) {
    stage++;
  }
  return stage;
}

// Steps through the names that one element depends on, without those of its children.
typedef struct dependencies {
  const mdl_element *element;
  const mdl_attr *const *row;
  size_t position;
  mdl_object kind;
  const char *name;
} dependencies;

static dependencies dependencies_of(const mdl_assembly *owner, const mdl_element *element) {
  return (dependencies){.element = element, .row = mdl_known_rows(owner->history, element)};
}

static bool next_dependency(dependencies *self) {
  for (; *self->row; self->row++, self->position = 0) {
    const mdl_values names = mdl_values_of(self->element, *self->row);
    while (self->position < names.count && mdl_row_is_dependency(*self->row)) {
      self->name = ((const char *const *)names.items)[self->position++];
      if (self->name) {
        self->kind = mdl_reference_kind(self->element, *self->row);
        return true;
      }
    }
  }
  return false;
}

static const char *missing_in_part(const mdl_assembly *self, const mdl_element *part) {
  for (dependencies each = dependencies_of(self, part); next_dependency(&each);) {
    if (!mdl_assembly_find(self, each.kind, each.name)) {
      return each.name;
    }
  }
  return NULL;
}

const char *mdl_missing_name(const mdl_assembly *self, const mdl_element *element) {
  const char *missing = NULL;
  for (const mdl_element *part = element; part && !missing;
       part = mdl_element_next(part, element)) {
    missing = missing_in_part(self, part);
  }
  return missing;
}

// What the names in one element refer to, seen from the copy that is being made.
typedef struct tally {
  size_t inside;        // to a copy
  const char *outside;  // one that leads to something else
  const char *missing;  // one that leads nowhere
} tally;

// Some releases give the copy's prefix and suffix to a side site that is absent, and then miss it.
static bool loses_side_site(const mdl_copier *self, const mdl_element *part) {
  return mdl_is(part, MDL_TAG_WRAP_GEOM) && !((const mdl_wrap *)part)->sidesite &&
         (*self->prefix || *self->suffix) &&
         !mdl_holds(self->into->context, MDL_RULE_COPIES_KEEP_PLAIN_WRAPS);
}

static tally tally_part(mdl_copier *self, const mdl_element *part) {
  tally result = {.outside = loses_side_site(self, part) ? ((const mdl_wrap *)part)->geom : NULL};
  for (dependencies each = dependencies_of(self->from, part); next_dependency(&each);) {
    if (mdl_names_world(self, part, each.kind, each.name)) {
      continue;
    }
    if (mdl_find_copied(self, each.kind, each.name)) {
      result.inside++;
    } else if (mdl_assembly_find(self->into, each.kind, each.name)) {
      result.outside = each.name;
    } else {
      result.missing = each.name;
    }
  }
  return result;
}

// A tendon's geom and its side site get new names together or not at all.
static bool wrap_stays(mdl_copier *self, const mdl_element *part) {
  if (!mdl_is(part, MDL_TAG_WRAP_GEOM) && !mdl_is(part, MDL_TAG_WRAP_SITE) &&
      !mdl_is(part, MDL_TAG_WRAP_JOINT)) {
    return false;
  }
  const tally own = tally_part(self, part);
  return own.outside || own.missing;
}

static tally tally_all(mdl_copier *self, const mdl_element *top) {
  tally sum = {0};
  for (const mdl_element *part = top; part; part = mdl_element_next(part, top)) {
    tally own = tally_part(self, part);
    if (mdl_is(part, MDL_TAG_WRAP_GEOM) && (own.outside || own.missing)) {
      own.inside = 0;
      own.missing = missing_in_part(self->into, part);
    }
    sum.inside += own.inside;
    sum.outside = sum.outside ? sum.outside : own.outside;
    sum.missing = sum.missing ? sum.missing : own.missing;
  }
  return sum;
}

static bool can_copy(const mdl_element *original, tally names) {
  if (names.missing) {
    return false;
  }
  if (!names.inside) {
    return !names.outside && original->tag->kind == MDL_OBJ_SENSOR;
  }
  return !names.outside || stages[stage_of(original)].may_reach_out;
}

static bool copy_referrer(mdl_copier *self, mdl_element *original) {
  mdl_spec *spec = self->into->spec;
  mdl_element *top = mdl_element_copy(spec->arena, original);
  for (mdl_element *part = top; part; part = mdl_element_next(part, top)) {
    if (!mdl_adapt_copy(self, part, wrap_stays(self, part))) {
      return false;
    }
  }
  if (!top || !mdl_assembly_enter_all(self->into, top)) {
    return false;
  }
  mdl_keys_unload(self->from, original);
  mdl_element_append(mdl_is_foreign(self) ? mdl_spec_section(spec, stages[stage_of(original)].tag)
                                          : original->parent,
                     top);
  return mdl_assembly_has_room(self->into, self->macro, 0);
}

static void warn_left_out(mdl_copier *self, const mdl_element *original, tally names) {
  const mdl_loc loc = mdl_copied_loc(self, original->loc);
  const char *culprit = names.missing ? names.missing : names.outside;
  if (culprit) {
    mdl_report(self->into->context->diags, MDL_W_DROPPED, loc,
               "%s is left out of the copy, which has no '%s'", mdl_describe(original).text,
               culprit);
  } else {
    mdl_report(self->into->context->diags, MDL_W_DROPPED, loc,
               "%s names nothing, and is left out of the copy", mdl_describe(original).text);
  }
}

// Each attachment looks up its names anew, with and without the prefix.
static bool pass_over(const mdl_copier *self, const mdl_element *original) {
  return mdl_spend_steps(self->into->history, self->macro, 2 * (double)mdl_tree_size(original),
                         "steps to pass over what copies leave behind");
}

bool mdl_copy_foreign_referrers(mdl_copier *self, bool whole) {
  for (size_t stage = 0; stage < MDL_COUNT_OF(stages); stage++) {
    const mdl_element *section = mdl_spec_section(self->from->spec, stages[stage].tag);
    for (mdl_element *each = section->first_child; each; each = each->next) {
      if (each->tag->kind != stages[stage].kind) {
        continue;
      }
      const tally names = tally_all(self, each);
      // A flex that names nothing but the world still comes with its model.
      if (can_copy(each, names) ||
          (each->tag->kind == MDL_OBJ_FLEX && !names.outside && !names.missing)) {
        if (!copy_referrer(self, each)) {
          return false;
        }
      } else if (!pass_over(self, each)) {
        return false;
      } else if (whole || names.inside || mdl_missing_name(self->from, each)) {
        warn_left_out(self, each, names);
      }
    }
  }
  return true;
}

static bool add_mentions(mdl_assembly *self, const mdl_element *element, mdl_referrer_list *found) {
  const mdl_symbol *symbol =
      element->name ? mdl_assembly_find(self, element->tag->kind, element->name) : NULL;
  for (const mdl_referrer_link *each = symbol ? symbol->mentions : NULL; each; each = each->next) {
    mdl_referrer *referrer = each->referrer;
    if (referrer->element->parent && referrer->visit != self->serial) {
      referrer->visit = self->serial;
      if (!MDL_PUSH(&self->history->arena, found, referrer)) {
        return false;
      }
    }
  }
  return true;
}

static int copying_order(const void *a, const void *b, void *user) {
  (void)user;
  const mdl_referrer *first = *(mdl_referrer *const *)a;
  const mdl_referrer *second = *(mdl_referrer *const *)b;
  if (first->element->tag->kind != second->element->tag->kind) {
    return stage_of(first->element) > stage_of(second->element);
  }
  return first->serial > second->serial;
}

static bool sort_referrers(const mdl_assembly *self, mdl_referrer_list *list) {
  return mdl_sort(self->context->heap, list->items, list->count, sizeof(mdl_referrer *),
                  copying_order, NULL);
}

static bool find_dependants(mdl_assembly *self, const mdl_element *top, mdl_referrer_list *found) {
  self->serial++;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!add_mentions(self, element, found)) {
      return false;
    }
  }
  for (size_t i = 0; i < found->count; i++) {
    if (!add_mentions(self, found->items[i]->element, found)) {
      return false;
    }
  }
  return true;
}

static bool add_unbound(mdl_assembly *self, size_t first, mdl_referrer_list *list) {
  for (size_t i = first; i < self->unbound.count; i++) {
    if (!MDL_PUSH(&self->history->arena, list, self->unbound.items[i])) {
      return false;
    }
  }
  return sort_referrers(self, list);
}

bool mdl_find_referrers(mdl_assembly *self, const mdl_element *top, mdl_referrer_list *found) {
  return find_dependants(self, top, found) && add_unbound(self, 0, found);
}

bool mdl_copy_referrers(mdl_copier *self, mdl_referrer_list *list) {
  const size_t unbound = self->into->unbound.count;
  for (size_t i = 0; i < list->count; i++) {
    mdl_referrer *each = list->items[i];
    const tally names = tally_all(self, each->element);
    if (can_copy(each->element, names)) {
      each->copied = true;
      if (!copy_referrer(self, each->element)) {
        return false;
      }
    } else if (!pass_over(self, each->element)) {
      return false;
    } else if (names.inside) {
      warn_left_out(self, each->element, names);
    }
  }
  return unbound == self->into->unbound.count || add_unbound(self->into, unbound, list);
}

static void leave_all(mdl_assembly *self, const mdl_element *top) {
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    mdl_assembly_leave(self, element);
  }
}

static void retire(mdl_assembly *self, mdl_referrer *referrer, const mdl_element *replicate) {
  const mdl_element *element = referrer->element;
  const char *lost = mdl_missing_name(self, element);
  const mdl_object kind = element->tag->kind;
  if (!lost) {
    return;
  }
  if (kind == MDL_OBJ_TUPLE ||
      (kind == MDL_OBJ_FLEX && !mdl_holds(self->context, MDL_RULE_REPLICATE_RETIRES_FLEXES))) {
    mdl_report(self->context->diags, MDL_W_SURPRISE, element->loc,
               "MuJoCo keeps the original of %s, although only copies of '%s' remain",
               mdl_describe(element).text, lost);
    mdl_note_at(self->context->diags, replicate->loc, "they are made here");
    return;
  }
  if (!referrer->copied) {
    mdl_report(self->context->diags, MDL_W_DROPPED, element->loc,
               "%s is left out: it has no copies, and only copies of '%s' remain",
               mdl_describe(element).text, lost);
    mdl_note_at(self->context->diags, replicate->loc, "they are made here");
  }
  referrer->element->parent = NULL;
  leave_all(self, element);
}

// A dependant that also names an element further down the file is kept, so that the compiler
// reports its dangling name.
bool mdl_retire_originals(mdl_assembly *self, const mdl_element *replicate) {
  mdl_referrer_list list = {0};
  if (!find_dependants(self, replicate, &list) || !sort_referrers(self, &list)) {
    return false;
  }
  size_t whole = 0;
  for (size_t i = 0; i < list.count; i++) {
    if (!mdl_missing_name(self, list.items[i]->element)) {
      list.items[whole++] = list.items[i];
    }
  }
  leave_all(self, replicate);
  for (size_t i = 0; i < whole; i++) {
    retire(self, list.items[i], replicate);
  }
  return true;
}

void mdl_sweep_referrers(mdl_assembly *self) {
  for (size_t stage = 0; self->last_replicate && stage < MDL_COUNT_OF(stages); stage++) {
    mdl_element *section = mdl_spec_section(self->spec, stages[stage].tag);
    for (mdl_element *each = mdl_element_take_children(section); each;) {
      mdl_element *next = each->next;
      if (each->parent) {
        mdl_element_append(section, each);
      }
      each = next;
    }
  }
}
