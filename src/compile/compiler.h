// The state that the passes of one compilation share.
//
// A pass sets the sizes that it alone knows, calls mdl_model_allocate, and fills its arrays. It
// reports mistakes and carries on, and returns false only when memory is refused or a limit is
// passed. Every pass runs even after a mistake, so it must bear missing names and ids of -1.
#ifndef MDL_COMPILE_COMPILER_H
#define MDL_COMPILE_COMPILER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/rules.h"
#include "model/model.h"
#include "spec/report.h"
#include "spec/spec.h"

typedef enum mdl_goal {
  MDL_GOAL_MODEL,
  MDL_GOAL_CHECK,  // see mdl_compile_check
  // The rest serve lowering: see probe.h.
  MDL_GOAL_MESH_SHAPES,
  MDL_GOAL_REST_STATE,
  MDL_GOAL_DOF_WEIGHTS,
} mdl_goal;

enum { MDL_GOAL_COUNT = MDL_GOAL_DOF_WEIGHTS + 1 };

// The elements of one kind that reach the model. Fusing, discarding and sorting make their ids
// differ from their indices in the spec.
typedef struct mdl_order {
  const mdl_element **elements;  // by id
  size_t count;
  int32_t *ids;  // by index; -1 for an element that is left out
} mdl_order;

typedef struct mdl_compiler {
  const mdl_context *context;
  const mdl_spec *spec;
  mdl_goal goal;
  bool sound;       // no element is broken, and no pass has found a mistake
  mdl_arena arena;  // lasts as long as the compilation
  mdl_model *model;
  mdl_order orders[MDL_OBJ_COUNT];
  struct mdl_fusion *fusions;
  struct mdl_compiled_meshes *meshes;
  struct mdl_compiled_textures *textures;  // while they are being painted
  struct mdl_compiled_flexes *flexes;
  struct mdl_compiled_plugins *plugins;
} mdl_compiler;

// Run the passes that `goal` needs. Fails as a pass does; free `c` either way.
bool mdl_compiler_run(mdl_compiler *c, const mdl_context *context, const mdl_spec *spec,
                      mdl_goal goal);

// Frees the model too, unless the caller has set it to NULL.
void mdl_compiler_free(mdl_compiler *c);

bool mdl_spec_has_broken_element(const mdl_context *context, const mdl_spec *spec);

// Whether the compilation serves lowering, so that the real one is still to come.
static inline bool mdl_is_probe(const mdl_compiler *c) {
  return c->goal != MDL_GOAL_MODEL && c->goal != MDL_GOAL_CHECK;
}

static inline size_t mdl_count(const mdl_compiler *c, mdl_object kind) {
  return c->orders[kind].count;
}

static inline const void *mdl_at(const mdl_compiler *c, mdl_object kind, size_t id) {
  return c->orders[kind].elements[id];
}

// -1 for NULL, and for an element that is left out.
static inline int32_t mdl_id(const mdl_compiler *c, const mdl_element *element) {
  return element ? c->orders[element->tag->kind].ids[element->index] : -1;
}

// The id that the member `name` of `from` refers to. -1 if it is NULL; or if it is unknown or left
// out, which is reported. For an item of a list of names, `field` is the list.
int32_t mdl_resolve_id(const mdl_compiler *c, const mdl_element *from, mdl_object kind,
                       const char *const *name);
int32_t mdl_resolve_name_id(const mdl_compiler *c, const mdl_element *from, const void *field,
                            mdl_object kind, const char *name);

// If so, nothing in the model has a material.
static inline bool mdl_discards_visual(const mdl_compiler *c) {
  return c->spec->root->compiler->discardvisual;
}

// Whether discardvisual takes the element out before the model is compiled, so that it leaves no
// trace and its mistakes go unnoticed.
static inline bool mdl_is_forgotten(const mdl_compiler *c, const mdl_element *element) {
  return mdl_id(c, element) < 0 && mdl_holds(c->context, MDL_RULE_DISCARDING_EDITS_MODEL);
}

// Whether lights, and the materials that discardvisual spares, lose their textures.
static inline bool mdl_forgets_textures(const mdl_compiler *c) {
  return mdl_discards_visual(c) && mdl_holds(c->context, MDL_RULE_DISCARDING_EDITS_MODEL);
}

// The id of a material; -1 under discardvisual, whatever the name.
static inline int32_t mdl_resolve_material(const mdl_compiler *c, const mdl_element *from,
                                           const char *const *name) {
  return *name && !mdl_discards_visual(c) ? mdl_resolve_id(c, from, MDL_OBJ_MATERIAL, name) : -1;
}

// Copy the array `values` into row `id` of `rows`, whose rows are as wide.
#define MDL_SET_ROW(rows, id, values) \
  memcpy((rows) + (size_t)(id)*MDL_COUNT_OF(values), (values), sizeof(values))

// Copy an element's `user` into row `id` of `rows`, which is `width` wide; report one too long.
void mdl_compile_user(const mdl_compiler *c, const mdl_element *element, const mdl_reals *user,
                      double *rows, size_t id, int64_t width);

// Whether a range is enforced. Reports a range without its `limited` attribute where autolimits is
// off. Both addresses are members of `element`.
bool mdl_compile_limited(const mdl_compiler *c, const mdl_element *element,
                         const mdl_tristate *limited, const double range[2]);

#endif
