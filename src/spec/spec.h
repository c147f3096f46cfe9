// A model as a tree of typed elements, shaped like canonical MJCF.
//
// The records (mdl_geom, mdl_joint...) are in the generated mjcf_records.h; their members have the
// names of the attributes. `root` has every section as a part: root->compiler, root->world...
#ifndef MDL_SPEC_SPEC_H
#define MDL_SPEC_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"
#include "base/names.h"
#include "mjcf_records.h"

// The elements of one kind, in the order of their ids.
typedef struct mdl_kind_index {
  MDL_VECTOR(mdl_element *) elements;
  mdl_names names;
} mdl_kind_index;

typedef struct mdl_spec {
  mdl_arena *arena;  // holds it all, and is shared with the specs of its model assets
  mdl_root *root;
  mdl_release release;                // whose defaults its elements start from
  const char *folder;                 // of the model's file, as mdl_file_folder spells it
  const char *comment;                // the file's leading comment, or NULL
  MDL_VECTOR(const char *) includes;  // the full path of each file that was spliced in
  mdl_names classes;
  bool archived;  // a model asset from an archive, so its includes and models are entries
  bool edited;    // by a caller, so it may be neither canonical nor what its sources say
  struct mdl_asset_cache *assets;         // decoded files, shared like the arena
  mdl_kind_index by_kind[MDL_OBJ_COUNT];  // as of the last mdl_spec_index
} mdl_spec;

// An empty model: a world, and a class `main` that sets nothing. NULL when memory is refused.
mdl_spec *mdl_spec_new_empty(mdl_arena *arena, mdl_release release, mdl_loc loc);

// The section that holds elements of this tag, which must not be one that stands in a body.
mdl_element *mdl_spec_section(const mdl_spec *spec, mdl_tag_id tag);

// Make an element and append it to `parent`, or to its section if `parent` is NULL. It gets
// `default_class`, or if that is NULL the class that it would inherit there.
mdl_element *mdl_spec_append(mdl_spec *spec, mdl_element *parent, mdl_tag_id tag,
                             const mdl_class *default_class, mdl_loc loc);

// The class that a child of `parent` has unless it names another.
const mdl_class *mdl_inherited_class(const mdl_spec *spec, const mdl_element *parent);

// NULL for the outermost class.
static inline mdl_class *mdl_class_parent(const mdl_class *inner) {
  return mdl_is(inner->base.parent, MDL_TAG_DEFAULT) ? (mdl_class *)inner->base.parent : NULL;
}

// Add a class that starts as a copy of `parent`; the name must be free. NULL when memory is
// refused.
mdl_class *mdl_spec_add_class(mdl_spec *spec, mdl_class *parent, const char *name, mdl_loc loc);

// The defaults of a class for one kind, to be changed without affecting any other class. `tag` is
// one of the tags that stand in a class.
mdl_element *mdl_class_edit(mdl_spec *spec, mdl_class *edited, mdl_tag_id tag);

// The tag in which a class's defaults for `kind` are saved, or NULL if classes have none for it.
const mdl_tag *mdl_class_tag(mdl_object kind);

// Number the elements of each kind as MuJoCo does, and report repeated names. Macros and what they
// hold are passed over. False only when memory is refused.
bool mdl_spec_index(const mdl_context *context, mdl_spec *spec);

static inline size_t mdl_spec_count(const mdl_spec *spec, mdl_object kind) {
  return spec->by_kind[kind].elements.count;
}

static inline void *mdl_spec_at(const mdl_spec *spec, mdl_object kind, size_t index) {
  return spec->by_kind[kind].elements.items[index];
}

// NULL if `name` is NULL or unknown. An xbody is found among the bodies.
void *mdl_spec_find(const mdl_spec *spec, mdl_object kind, const char *name);

// The full path of a file that an element names, under the folder that the compiler settings give.
char *mdl_spec_path(const mdl_spec *spec, mdl_arena *arena, mdl_folder folder, const char *file);

static inline bool mdl_in_inertia_groups(const mdl_settings *settings, const mdl_geom *geom) {
  return geom->group >= settings->inertiagrouprange[0] &&
         geom->group <= settings->inertiagrouprange[1];
}

#endif
