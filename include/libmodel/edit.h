// Building, walking and editing a spec, in the terms of MJCF.
//
// Every change is read as the same text in a file would be, with the same checks, and one that
// fails leaves the spec as it was. Names are resolved, and macros and directives applied, when the
// spec is compiled or saved; the spec itself keeps them, so it can be edited and compiled again.
//
// A loaded spec is in canonical form, so its angles are radians; a new one has MJCF's degrees.
//
// The values of a keyframe follow their joints, actuators and mocap bodies through every edit, and
// those of new ones are at rest. A vector that is set counts for the model as it is then; one that
// is too long for it waits as it is.
//
// The spec owns its elements, and they last as long as it does. A call that takes the spec
// refuses an element that is NULL, deleted or another spec's, so a failed lookup needs no check of
// its own there. `diags` may be NULL.
#ifndef LIBMODEL_EDIT_H
#define LIBMODEL_EDIT_H

#include <stdbool.h>
#include <stddef.h>

#include "bytes.h"
#include "export.h"
#include "schema.h"
#include "spec.h"

typedef struct mdl_element mdl_element;

// An empty model whose files are sought from `folder`; NULL means the working directory. The
// caller frees the result. NULL on failure.
MDL_API mdl_spec *mdl_spec_new(const char *folder, const mdl_options *options, mdl_diags *diags);

// An independent copy with the same elements. `options` replaces the spec's own unless it is NULL,
// apart from the release. A spec from an archive is refused. The caller frees the result.
MDL_API mdl_spec *mdl_spec_clone(const mdl_spec *spec, const mdl_options *options,
                                 mdl_diags *diags);

// The <mujoco> element. Its children are the sections, all of which always exist.
MDL_API mdl_element *mdl_spec_root(mdl_spec *spec);

// The element with this name, or NULL. `kind` is as in model.h, or "frame" or "class". The world is
// the body "world", and the outermost class is "main". What macros will make does not exist yet.
MDL_API mdl_element *mdl_spec_lookup(mdl_spec *spec, const char *kind, const char *name);

// Each gives NULL if there is none.
MDL_API mdl_element *mdl_element_parent(const mdl_element *element);
MDL_API mdl_element *mdl_element_first_child(const mdl_element *element);
MDL_API mdl_element *mdl_element_next_sibling(const mdl_element *element);

// Return how many elements of a kind lie inside `top`, and write at most `capacity` of them, in the
// order of their ids.
MDL_API size_t mdl_element_list_kind(const mdl_element *top, const char *kind,
                                     mdl_element **elements, size_t capacity);

// False for an element that is NULL, deleted or another spec's.
MDL_API bool mdl_spec_contains(const mdl_spec *spec, const mdl_element *element);

// The defaults that a class has for a kind, such as "geom"; NULL on failure. Setting one of their
// attributes also changes the classes and elements that inherit it. The children of a class are the
// classes inside it.
MDL_API mdl_element *mdl_spec_defaults(mdl_spec *spec, mdl_element *owner, const char *kind,
                                       mdl_diags *diags);

// What kind of element it is; see schema.h. An actuator shortcut is a <general> once it is added.
MDL_API const mdl_tag *mdl_element_tag(const mdl_element *element);

// Add a child to `parent`, or to the root if that is NULL. `attributes` is NULL, or names and
// values in turn with a NULL after the last. Returns the element that took the values, or NULL.
//
// As in a file, naming a section or a group of settings again, such as "actuator" or "option",
// adds to the one that exists. Inside a class, the child sets the defaults of elements that are
// added later, and replaces the one that was returned for that tag before.
MDL_API mdl_element *mdl_spec_add(mdl_spec *spec, mdl_element *parent, const char *tag,
                                  const char *const *attributes, mdl_diags *diags);

// Remove an element with all that it holds; references to them stay, for compiling to report. A
// section cannot be removed, nor a class that is in use.
MDL_API bool mdl_spec_delete(mdl_spec *spec, mdl_element *element, mdl_diags *diags);

// The same, together with each flex, skin, pair, exclude, tendon, equality, actuator, sensor and
// tuple that refers to something that goes. An asset or plugin takes nothing along.
MDL_API bool mdl_spec_delete_with_dependents(mdl_spec *spec, mdl_element *element,
                                             mdl_diags *diags);

// Put a copy of `child`, as it is now, into `parent`, as <attach> does: the whole model, or the
// subtree at `body` unless that is NULL. `parent` is a body, a frame, or a site, which stands for a
// new frame with its pose. Returns the <attach> element, or NULL.
// Its assets are read as those of `spec` are, so compiling does not find any inside its archive.
MDL_API mdl_element *mdl_spec_attach(mdl_spec *spec, mdl_element *parent, const mdl_spec *child,
                                     const char *body, const char *prefix, mdl_diags *diags);

// Bring the spec into the form that a loaded one has, so that what its macros make can be looked up
// and edited. Its angles keep their unit, and its own joints their `springdamper`. Its elements
// last, apart from macros, the defaults of classes, and frames that hold something. After a mistake
// it is as it was, but after a refusal of memory it may be fit only to be freed.
MDL_API bool mdl_spec_expand(mdl_spec *spec, mdl_diags *diags);

typedef enum mdl_angle_choice {
  MDL_AS_WRITTEN = 1,  // in the file that was loaded, and with its `eulerseq`
  MDL_IN_DEGREES,
  MDL_IN_RADIANS
} mdl_angle_choice;

// The same, and convert the angles to a unit, which then holds for what is read and set.
MDL_API bool mdl_spec_use_angles(mdl_spec *spec, mdl_angle_choice unit, mdl_diags *diags);

// Set an attribute from its text; a NULL `value` gives it back its class's value. Attributes that
// it excludes, as `quat` does `euler`, get theirs back too. A new `class` supplies every value that
// came from the old one; a new `childclass` holds for what is added later.
MDL_API bool mdl_spec_set(mdl_spec *spec, mdl_element *element, const char *attribute,
                          const char *value, mdl_diags *diags);

// The same from numbers.
MDL_API bool mdl_spec_set_numbers(mdl_spec *spec, mdl_element *element, const char *attribute,
                                  const double *values, size_t count, mdl_diags *diags);

// An attribute's full value as text, inherited or not; empty if it is unset. The caller frees the
// result. NULL on failure.
MDL_API mdl_bytes *mdl_spec_get(const mdl_spec *spec, const mdl_element *element,
                                const char *attribute, mdl_diags *diags);

// Return how many numbers an attribute has, and write at most `capacity` of them. 0 if it is
// unset, and -1 if the element has no numeric attribute of that name.
MDL_API ptrdiff_t mdl_element_numbers(const mdl_element *element, const char *attribute,
                                      double *values, size_t capacity);

// The element's name; empty if it has none. The spec owns the text.
MDL_API const char *mdl_element_name(const mdl_element *element);

#endif
