// What the parts of the body pass share.
#ifndef MDL_COMPILE_TREE_TREE_H
#define MDL_COMPILE_TREE_TREE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/linalg.h"
#include "compile/compiler.h"
#include "compile/tree/mass_properties.h"

// Where the contents of a body as written end up. Fusing and alignment move them.
typedef struct mdl_mount {
  int32_t body;
  bool moved;
  double pos[3];  // if so, the frame as written, in that of `body`
  double quat[4];
} mdl_mount;

// A body's inertial frame just before fusing gave it more geoms. The compiler's `fusions` are
// indexed by the first of those geoms, and NULL if no body is fused.
typedef struct mdl_fusion {
  bool happened;
  double ipos[3];
  double iquat[4];
} mdl_fusion;

// Only an inertial can stand before the joints.
static inline const mdl_joint *mdl_first_joint(const mdl_body *body) {
  const mdl_element *child = body->base.first_child;
  if (child && mdl_is(child, MDL_TAG_INERTIAL)) {
    child = child->next;
  }
  return child && child->tag->kind == MDL_OBJ_JOINT ? (const mdl_joint *)child : NULL;
}

static inline void mdl_mount_pose(const mdl_mount *mount, double pos[3], double quat[4]) {
  if (mount->moved) {
    mdl_pose_to_parent(pos, quat, mount->pos, mount->quat);
  }
}

static inline void mdl_copy_pose(double pos[3], double quat[4], const double from_pos[3],
                                 const double from_quat[4]) {
  mdl_copy3(pos, from_pos);
  mdl_copy4(quat, from_quat);
  mdl_normalize(quat, 4);
}

// Check a geom and, unless it is discarded, write it in the frame of its body as written. Fill
// `inertial` unless it is NULL. False if the geom's mass cannot be known.
bool mdl_compile_geom(const mdl_compiler *c, const mdl_geom *geom, mdl_mass_properties *inertial);

// Report a size that the type needs and that is not positive.
bool mdl_check_size(const mdl_compiler *c, const mdl_element *element, mdl_geom_type type,
                    const double size[3]);

// For a fluid of unit density around an ellipsoid with these semi-axes.
void mdl_fluid_added_inertia(double mass[3], double moments[3], const double axes[3]);

void mdl_compile_site(const mdl_compiler *c, const mdl_site *site, const mdl_mount *mount);
void mdl_compile_camera(const mdl_compiler *c, const mdl_camera *camera, const mdl_mount *mount);
void mdl_compile_light(const mdl_compiler *c, const mdl_light *light, const mdl_mount *mount);

// Compile the geoms of a body, and find its mass in its own frame. `parts` has an item for
// each geom. Where a mistake hides the mass, the body gets a stand-in that raises no further error.
void mdl_compute_body_inertia(const mdl_compiler *c, const mdl_body *body,
                              mdl_mass_properties *parts, mdl_mass_properties *properties);

// Add the mass of a fused body to its host in the model.
void mdl_add_fused_mass(const mdl_compiler *c, const mdl_body *body,
                        const mdl_mass_properties *properties, const mdl_mount *mount);

void mdl_store_inertial(mdl_model *m, int32_t body, const mdl_mass_properties *properties);

// Report each jointed body that has no mass to move.
bool mdl_check_moving_masses(mdl_compiler *c);

#endif
