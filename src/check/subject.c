// Finding the source of compiled elements.
#include "check/subject.h"

#include <math.h>
#include <stdio.h>

#include "model/names.h"

bool mdl_was_fused(const mdl_checked *checked) {
  return checked->spec &&
         mdl_spec_count(checked->spec, MDL_OBJ_BODY) != (size_t)checked->model->nbody;
}

// Fusing and discarding renumber, so an id holds only while the counts agree.
mdl_subject mdl_subject_of(const mdl_checked *checked, mdl_object kind, int32_t id) {
  const mdl_spec *spec = checked->spec;
  const mdl_entity entity = mdl_entity_from_word(mdl_kind_word(kind));
  const char *name = mdl_entity_name(checked->model, entity, id);
  mdl_subject found = {0};
  if (spec && *name) {
    found.element = mdl_spec_find(spec, kind, name);
  } else if (spec && !(kind == MDL_OBJ_GEOM && mdl_was_fused(checked)) &&
             mdl_spec_count(spec, kind) == (size_t)mdl_entity_count(checked->model, entity)) {
    found.element = mdl_spec_at(spec, kind, (size_t)id);
  }
  if (*name) {
    (void)snprintf(found.label.text, MDL_LABEL_SIZE, "%s '%.100s'", mdl_kind_name(kind), name);
  } else {
    (void)snprintf(found.label.text, MDL_LABEL_SIZE, "%s %d", mdl_kind_name(kind), id);
  }
  return found;
}

mdl_loc mdl_place_of(const mdl_checked *checked, const mdl_element *element,
                     const char *attribute) {
  if (element) {
    return attribute ? mdl_loc_value(element->loc, attribute) : element->loc;
  }
  return checked->spec ? checked->spec->root->base.loc : checked->file;
}

void mdl_note_subject(const mdl_checked *checked, const mdl_subject *subject) {
  if (subject->element) {
    mdl_note_at(checked->context->diags, subject->element->loc, "%s is here", subject->label.text);
  }
}

mdl_number_text mdl_show_roughly(double value) {
  double scale = 1;
  while (isnormal(value * scale) && fabs(value * scale) < 100) {
    scale *= 10;
  }
  while (isfinite(value) && fabs(value * scale) >= 1000) {
    scale /= 10;
  }
  return mdl_show(round(value * scale) / scale + 0.0);
}
