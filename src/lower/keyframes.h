// Keyframes while macros are expanded.
//
// A file's own keys are vectors that grow with the model. A copy turns them into carried keys: each
// joint, actuator and mocap body is loaded with its values, and takes them along into its copies.
// mdl_lower_keyframes gathers them again. Functions return as described in compose/assembly.h.
#ifndef MDL_LOWER_KEYFRAMES_H
#define MDL_LOWER_KEYFRAMES_H

#include "lower/compose/copy.h"

enum { MDL_WIDEST_HOLDING = 7 };  // the pose of a free joint

// The part that an element has in a keyframe.
typedef struct mdl_holding {
  mdl_key_field field;             // the first of its two
  size_t widths[MDL_HELD_FIELDS];  // all zero if it has no part
} mdl_holding;

// Before compiling, MuJoCo takes each actuator to have one control, and this many activations.
mdl_holding mdl_holding_of(mdl_release release, const mdl_element *element);

// How many values of `plastic` a joint or tendon has; 0 for anything else.
size_t mdl_plastic_width(const mdl_element *element);

// Add the element's widths to `sizes`.
void mdl_add_holding(mdl_release release, size_t sizes[MDL_KEY_FIELDS], const mdl_element *element);

mdl_reals *mdl_key_vector(mdl_key *key, mdl_key_field field);

// List the joints, actuators and mocap bodies that the model has so far, each in the order of ids,
// and then its plastic tendons. The caller frees `arena`.
bool mdl_list_holders(const mdl_assembly *self, mdl_arena *arena, mdl_element_list *holders);

// Count visits to elements or values, which each copy can cause anew.
bool mdl_keys_spend_visits(const mdl_assembly *self, const mdl_element *cause, uint64_t count);

// Padding.

// Note an element that is about to join the model.
bool mdl_keys_count_holder(mdl_assembly *self, mdl_element *element);

// The coordinates of a ball or free joint at rest, without the frames around its body.
void mdl_fill_as_written(const mdl_joint *joint, double values[MDL_WIDEST_HOLDING]);

// Each copy pads the model's own keys to the size that it then has.
void mdl_keys_note_copy(mdl_assembly *self);

// Do the padding that is due.
bool mdl_keys_catch_up(mdl_assembly *self);

// Pad the root's own keys to the whole model, and add the carried ones after them.
bool mdl_keys_finish_model(mdl_assembly *self);

// Carrying.

// Make a carried key for each own key of the model that is copied from.
bool mdl_keys_load(mdl_copier *copier);

// An element that has been copied gives up its values.
void mdl_keys_unload(const mdl_assembly *self, mdl_element *element);

// The same for the bodies under `top`, and for `top` itself if it is copied as a body.
void mdl_keys_unload_bodies(const mdl_assembly *self, mdl_element *top, bool as_body);

// The first attachment of a model takes over the keys that it carries.
bool mdl_keys_inherit(mdl_copier *copier);

// Whether the keys that a replicate is about to make keep within the limit.
bool mdl_keys_fit_replicate(const mdl_assembly *self, const mdl_replicate *replicate);

// After a replicate, all keys are carried, in releases where it copies them.
bool mdl_keys_end_replicate(mdl_copier *copier);

// Remember what the expanded file's elements carry.
bool mdl_keys_finish_file(mdl_assembly *self);

// Model assets share a file, but each starts with what was remembered.
void mdl_keys_choose_asset(mdl_assembly *self, const mdl_element *asset);

#endif
