// After an attach with an empty prefix, MuJoCo takes an inherited class to be the attached model's
// class of the same name. Above all, its `main` hides the parent's from the rest of the tree.
#include <string.h>

#include "base/text.h"
#include "lower/compose/macros.h"
#include "spec/value.h"

typedef struct shadow {
  const mdl_class *written;
  const mdl_element *attach;
  bool reported;
} shadow;

// How many values the file gives for a member; the others come from the class.
static size_t values_written(const mdl_element *element, const mdl_attr *row) {
  const mdl_loc loc = mdl_loc_value(element->loc, row->name);
  if (row->storage != MDL_STORED_INLINE || row->min_count == row->max_count ||
      loc.offset == element->loc.offset) {
    return row->max_count;
  }
  const char *text = loc.source->text + loc.offset;
  size_t count = 0;
  for (size_t i = 0; i < loc.length; i++) {
    count += !mdl_is_space(text[i]) && (i == 0 || mdl_is_space(text[i - 1]));
  }
  return count;
}

// Returns how many values that changes.
static size_t take_values(mdl_element *element, const mdl_element *defaults) {
  const mdl_record *record = element->tag->record;
  const mdl_element *old = mdl_element_defaults(element);
  bool has_rival = false;
  size_t changed = 0;
  for (size_t i = 0; i < record->member_count; i++) {
    has_rival |=
        record->members[i]->flags & MDL_ATTR_RIVAL && mdl_row_given(element, record->members[i]);
  }
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (row->offset < sizeof *element || (has_rival && row->flags & MDL_ATTR_RIVAL)) {
      continue;
    }
    if (!mdl_row_given(element, row) && mdl_values_equal(element, old, row)) {
      changed += !mdl_values_equal(element, defaults, row);
      mdl_value_assign(element, defaults, row);
      continue;
    }
    const size_t size = mdl_type_size(row->type);
    for (size_t j = values_written(element, row); j < row->max_count; j++) {
      char *to = (char *)mdl_field(element, row) + j * size;
      const char *from = (const char *)mdl_values_of(defaults, row).items + j * size;
      changed += memcmp(to, from, size) != 0;
      memcpy(to, from, size);
    }
  }
  return changed;
}

static void apply(const mdl_assembly *self, const mdl_names *shadows, mdl_element *element) {
  shadow *found = element->tag->classed && !mdl_given(element, &element->default_class)
                      ? mdl_names_find(shadows, element->default_class->base.name)
                      : NULL;
  if (!found || take_values(element, mdl_defaults_for(found->written, element->tag)) == 0 ||
      found->reported) {
    return;
  }
  found->reported = mdl_report_at(self->context, element, NULL, MDL_W_SURPRISE,
                                  "from here on, MuJoCo inherits the attached model's class '%s' "
                                  "instead of this model's",
                                  found->written->base.name);
  if (found->reported) {
    mdl_note_at(self->context->diags, found->attach->loc, "it is attached without a prefix here");
    mdl_hint(self->context->diags, "give it a prefix, or attach it last");
  }
}

static bool cast(mdl_assembly *self, mdl_names *shadows, const mdl_attach *attach) {
  mdl_arena *arena = &self->history->arena;
  mdl_attachment what;
  if (attach->prefix || !attach->model || !mdl_find_attachment(self, attach, false, &what)) {
    return true;
  }
  self->element_count += what.child->classes.count;
  if (!mdl_assembly_has_room(self, &attach->base, 0)) {
    return false;
  }
  for (size_t i = 0; i < what.child->classes.count; i++) {
    const mdl_class *written = what.child->classes.items[i];
    shadow *fresh = MDL_NEW(arena, shadow, 1);
    shadow *slot = fresh ? mdl_names_add(shadows, arena, written->base.name, fresh) : NULL;
    if (!slot || !MDL_PUSH(arena, &self->classes, written)) {
      return false;
    }
    *slot = (shadow){.written = written, .attach = &attach->base};
  }
  return true;
}

static bool keep_written_classes(mdl_assembly *self) {
  mdl_arena *arena = &self->history->arena;
  const mdl_element *top = &self->spec->root->main_class->base;
  for (const mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    const mdl_class *written = (const mdl_class *)mdl_element_clone(arena, each);
    if (!written || !MDL_PUSH(arena, &self->classes, written)) {
      return false;
    }
  }
  return true;
}

bool mdl_shadow_classes(mdl_assembly *self) {
  if (self->file > 0 && !keep_written_classes(self)) {
    return false;
  }
  // MuJoCo confuses the classes only while it reads a file, so an edited spec keeps its values.
  if (self->spec->edited) {
    return true;
  }
  mdl_names shadows = {0};
  mdl_element *world = &self->spec->root->world->base;
  for (mdl_element *each = world; self->models.count && each;
       each = mdl_element_next(each, world)) {
    if (mdl_is(each, MDL_TAG_ATTACH) && !cast(self, &shadows, (const mdl_attach *)each)) {
      return false;
    }
    apply(self, &shadows, each);
  }
  return true;
}
