// Keeping a move from converting the values of a file twice.
#include "upgrade/conversions.h"

#include <string.h>

#include "base/names.h"
#include "base/rules.h"
#include "upgrade/marks.h"

static const struct {
  const char *values;
  mdl_rule_id rule;  // that changes their meaning
} conversions[MDL_CONVERSION_COUNT] = {
    [MDL_CONVERT_MARGINS] = {"margins", MDL_RULE_GAP_BEYOND_MARGIN},
    [MDL_CONVERT_FLEX_CONSTANTS] = {"flex constants", MDL_RULE_TEXTBOOK_ELASTICITY},
};

typedef struct marker {
  const mdl_context *context;
  const mdl_mover *mover;
  bool in_place;
  mdl_splices *splices;
} marker;

// The name of the release in the file's comment that begins with `start`; nowhere without one.
static mdl_loc find_release(const mdl_source *source, const char *start) {
  const char *mark = mdl_find_mark(source, start);
  if (!mark) {
    return (mdl_loc){0};
  }
  const char *name = mark + strlen(start);
  return (mdl_loc){source, (uint32_t)(name - source->text), (uint32_t)strspn(name, "0123456789.")};
}

static bool mark_file(const marker *self, const mdl_source *source, mdl_conversion which) {
  mdl_arena *arena = self->splices->arena;
  const char *values = conversions[which].values;
  const char *start =
      mdl_arena_join(arena, "<!-- modelc upgrade: ", values, " are now those of MuJoCo ");
  const char *target = mdl_arena_string(arena, mdl_show_release(self->mover->to).text);
  if (!start || !target) {
    return false;
  }
  const mdl_loc found = find_release(source, start);
  if (!found.source) {
    if (self->in_place) {
      mdl_splice_append(self->splices, source, mdl_arena_join(arena, start, target, " -->"));
    }
    return true;
  }
  const char *name = mdl_arena_text(arena, source->text + found.offset, found.length);
  const mdl_release marked = name ? mdl_release_parse(name) : 0;
  const mdl_rule_id rule = conversions[which].rule;
  if (marked && mdl_holds_in(marked, rule) == mdl_holds_in(self->mover->from, rule)) {
    return MDL_PUSH(arena, &self->splices->list, (mdl_splice){found, target});
  }
  mdl_report(self->context->diags, MDL_E_CONFLICT, found,
             "the %s of this file have been converted already, and are not those of MuJoCo %s",
             values, mdl_show_release(self->mover->from).text);
  mdl_hint(self->context->diags,
           "to upgrade another model that includes it, first put the original of this file back; "
           "if this comment is wrong, delete it");
  return false;
}

bool mdl_mark_conversions(const mdl_context *context, const mdl_mover *mover, bool in_place,
                          mdl_splices *splices) {
  const marker self = {context, mover, in_place, splices};
  const size_t edits = splices->list.count;
  mdl_names seen = {0};
  bool ok = true;
  for (size_t i = 0; i < edits; i++) {
    const mdl_source *source = splices->list.items[i].span.source;
    if (mdl_names_find(&seen, source->path)) {
      continue;
    }
    if (!mdl_names_add(&seen, splices->arena, source->path, &seen)) {
      return false;
    }
    for (mdl_conversion which = 0; which < MDL_CONVERSION_COUNT; which++) {
      ok = (!mover->converted[which] || mark_file(&self, source, which)) && ok;
    }
  }
  return ok && !context->heap->fault;
}
