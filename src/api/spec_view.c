// The canonical form of a caller's spec, which edits may have left behind.
#include "api/pipeline.h"
#include "api/spec_home.h"
#include "read/grammar.h"
#include "spec/copy.h"
#include "spec/value.h"

// One edit cannot tell whether the attribute that must go with it is still to come.
static void check_attribute_rules(const mdl_context *context, mdl_element *element) {
  const mdl_tag *tag = element->tag;
  const mdl_element *defaults = mdl_element_defaults(element);
  uint64_t stated = 0;
  uint64_t numeric = 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    const bool stored = !(attr->flags & MDL_ATTR_SHORTHAND);
    stated |= (uint64_t)(stored && !mdl_values_equal(element, defaults, attr)) << i;
    numeric |= (uint64_t)(attr->type == MDL_TYPE_REAL) << i;
  }
  for (size_t i = 0; i < tag->rule_count && !element->broken; i++) {
    const mdl_constraint *rule = &tag->rules[i];
    // A number has a value even when none is stated.
    if (rule->type != MDL_CONSTRAINT_APART && !mdl_constraint_holds(rule, stated) &&
        !mdl_constraint_holds(rule, stated | numeric)) {
      mdl_report_rule(context, tag, element->loc, rule, stated);
      element->broken = true;
    }
  }
}

// What a tag has no attribute for, such as a fixed tendon's colour, can only be its class's.
static void follow_class(mdl_element *element) {
  const mdl_tag *in_class = mdl_class_tag(element->tag->kind);
  for (size_t i = 0; i < in_class->attr_count; i++) {
    if (mdl_tag_row(element->tag, in_class->attrs[i]->name) < 0) {
      mdl_value_assign(element, mdl_element_defaults(element), in_class->attrs[i]);
    }
  }
}

// Only a slider-crank may state a crank's length, so any other actuator has its class's.
static void follow_class_crank(mdl_actuator *actuator) {
  if (!actuator->cranksite) {
    const mdl_actuator *defaults = (const mdl_actuator *)mdl_element_defaults(&actuator->base);
    actuator->cranklength = defaults->cranklength;
  }
}

bool mdl_lower_edited(const mdl_context *context, const mdl_spec *spec, mdl_spec *target) {
  const size_t errors = mdl_diags_errors(context->diags);
  mdl_element *top = &target->root->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (element->tag->rule_count) {
      check_attribute_rules(context, element);
    }
    if (mdl_is(element, MDL_TAG_FIXED) || mdl_is(element, MDL_TAG_ACTUATOR_PLUGIN)) {
      follow_class(element);
    }
    if (element->tag->kind == MDL_OBJ_ACTUATOR) {
      follow_class_crank((mdl_actuator *)element);
    }
  }
  return mdl_lower_with_keys(context, spec, target) && mdl_judge_lowered(context, target, errors);
}

static const mdl_spec *lowered_copy(const mdl_context *context, mdl_arena *arena,
                                    const mdl_spec *spec) {
  mdl_spec *copy = mdl_spec_copy(arena, spec);
  return copy && mdl_lower_edited(context, spec, copy) ? copy : NULL;
}

bool mdl_call_begin_on(mdl_call *call, const mdl_spec *spec, mdl_diags *diags) {
  mdl_spec_home *home = mdl_home_of(spec);
  const bool ok = mdl_call_begin(call, &home->options, diags);
  call->context.heap = &home->heap;
  if (ok && home->ruined) {
    mdl_report(call->context.diags, MDL_E_NO_MEMORY, (mdl_loc){0},
               "memory was refused while this spec was expanded, so it can only be freed");
    return mdl_call_end(call, false);
  }
  return ok;
}

bool mdl_view_begin(mdl_view *view, const mdl_spec *spec, mdl_diags *diags) {
  if (!mdl_call_begin_on(&view->call, spec, diags)) {
    return false;
  }
  view->context = &view->call.context;
  view->arena = (mdl_arena){.heap = view->context->heap};
  view->spec = spec->edited ? lowered_copy(view->context, &view->arena, spec) : spec;
  return view->spec || mdl_view_end(view, false);
}

bool mdl_view_end(mdl_view *view, bool ok) {
  mdl_arena_free(&view->arena);
  return mdl_call_end(&view->call, ok);
}
