// What the steps of decompiling share. A step for which memory is refused leaves its work undone;
// the heap remembers that.
#ifndef MDL_DECOMPILE_DECOMPILER_H
#define MDL_DECOMPILE_DECOMPILER_H

#include "base/buffer.h"
#include "bundle/places.h"
#include "decompile/decompile.h"

typedef struct mdl_decompiler {
  const mdl_context *context;
  mdl_context quiet;  // for trial compilations
  mdl_arena *arena;
  const mdl_model *model;
  mdl_spec *spec;
  const mdl_asset_sink *sink;
  mdl_places places;
  struct mdl_copy_plan *plans[MDL_TAG_COUNT];
  mdl_element **bodies;  // by id
} mdl_decompiler;

// arrays.c

// NULL if the element has no name, or if `id` is negative.
const char *mdl_name_in(const mdl_decompiler *self, mdl_object kind, int32_t id);

// Append an element to `parent`, or to its section if that is NULL. NULL when memory is refused.
void *mdl_add_element(mdl_decompiler *self, mdl_element *parent, mdl_tag_id tag);

// The same for the model's element `id` of the tag's kind, with its name and all that
// mdl_copy_arrays finds.
void *mdl_recover(mdl_decompiler *self, mdl_element *parent, mdl_tag_id tag, int32_t id);

// Give `element` the value of each array of the model's element `id` that is labelled like one of
// its attributes. Those are the labels that a diff shows.
void mdl_copy_arrays(mdl_decompiler *self, mdl_element *element, mdl_entity entity, int32_t id);

// Copy the settings whose labels start with the name of `section`.
void mdl_copy_settings(const mdl_decompiler *self, mdl_element *section);

// Name an object in the attribute that the element has for that role and kind, if it has one.
void mdl_set_target(const mdl_decompiler *self, mdl_element *element, mdl_attr_flag role,
                    mdl_object kind, int32_t id);

// Whether two vectors differ by at most `tolerance` times the largest of their values and `floor`.
bool mdl_are_near(const double *a, const double *b, size_t count, double tolerance, double floor);

// The steps, in their order.
void mdl_recover_plugins(mdl_decompiler *self);
void mdl_recover_media(mdl_decompiler *self);
void mdl_recover_meshes(mdl_decompiler *self);
void mdl_recover_tree(mdl_decompiler *self);
void mdl_recover_deformables(mdl_decompiler *self);
void mdl_recover_constraints(mdl_decompiler *self);
void mdl_recover_actuators(mdl_decompiler *self);
void mdl_recover_sensors(mdl_decompiler *self);
void mdl_recover_data(mdl_decompiler *self);

// These need the spec lowered.
void mdl_recover_inertias(mdl_decompiler *self);
bool mdl_recover_elasticity(mdl_decompiler *self);

// plugins.c

// Give `user` a <plugin> child for instance `id`, unless that is negative.
void mdl_add_plugin_child(mdl_decompiler *self, mdl_element *user, int32_t id);

// The same for an element that has the two members itself.
void mdl_use_plugin(mdl_decompiler *self, mdl_element *user, int32_t id, const char **plugin,
                    const char **instance);

// media.c

// Hand over `contents`, which are then freed, as a file with a safe name that resembles `name`.
// Returns its path from the asset folder; NULL when memory is refused.
const char *mdl_add_asset_file(mdl_decompiler *self, const char *name, const char *extension,
                               mdl_buffer *contents);

#endif
