// From an element of a compiled model back to where it was written.
#ifndef MDL_CHECK_SUBJECT_H
#define MDL_CHECK_SUBJECT_H

#include "base/number.h"
#include "check/check.h"

typedef struct mdl_subject {
  const mdl_element *element;  // NULL if that is not known
  mdl_label label;             // "joint 'knee'", or "joint 3"
} mdl_subject;

// `kind` is that of a body, joint, geom, mesh, tendon, actuator or key.
mdl_subject mdl_subject_of(const mdl_checked *checked, mdl_object kind, int32_t id);

// The attribute, which may be NULL, of an element. Without one, the model as a whole.
mdl_loc mdl_place_of(const mdl_checked *checked, const mdl_element *element, const char *attribute);

// Add "the joint is here" to the latest report, if the place is known.
void mdl_note_subject(const mdl_checked *checked, const mdl_subject *subject);

// Whether static bodies were merged into their parents, which also reorders geoms.
bool mdl_was_fused(const mdl_checked *checked);

// `value` to three digits, for an estimate in a message.
mdl_number_text mdl_show_roughly(double value);

#endif
