// The elements outside the tree of bodies that a copy takes along: tendons, actuators and the like.
#ifndef MDL_LOWER_COMPOSE_REFERRERS_H
#define MDL_LOWER_COMPOSE_REFERRERS_H

#include "lower/compose/copy.h"

// Copy each of another model's that finds what it names. `whole` means that all should.
bool mdl_copy_foreign_referrers(mdl_copier *self, bool whole);

// List those that name something under `top`, directly or through each other, in the order in
// which they are copied. Sensors that name nothing are among them.
bool mdl_find_referrers(mdl_assembly *self, const mdl_element *top, mdl_referrer_list *found);

// Copy each on that list that finds what it names. The list is fit for another copy afterwards.
bool mdl_copy_referrers(mdl_copier *self, mdl_referrer_list *list);

// Take a replicate's original contents out of the model, with those that depend on them.
// These lose their `parent`, but stay in their sections' lists for now.
bool mdl_retire_originals(mdl_assembly *self, const mdl_element *replicate);

// Unlink the retired ones from their sections.
void mdl_sweep_referrers(mdl_assembly *self);

// The first name in `element` that the model does not have yet, or NULL.
const char *mdl_missing_name(const mdl_assembly *self, const mdl_element *element);

#endif
