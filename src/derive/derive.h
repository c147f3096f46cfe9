// Everything in a compiled model that follows from its other arrays.
//
// The caller has set every other size, has called mdl_model_allocate, and has filled `opt` and
// every other array with valid ids. Bodies are in depth-first order, the objects of a body are
// consecutive, quaternions and axes have unit length, and tendon paths are well formed.
//
// Written here, and left zero by the caller:
//   sizes      ntree nM nB nC nD nJten nJmom nJfe nJfv nefm0dof nefm0L ngravcomp nemax npolygonmax
//              nmeshdegmax narena
//   flags      flg_gravcomp flg_surfacevel
//   stat       all of it; the caller then overwrites what the model sets
//   body_      rootid weldid dofnum dofadr treeid sameframe subtreemass invweight0
//   jnt_       actuatorid
//   dof_       bodyid jntid parentid treeid Madr simplenum invweight0 M0 length
//   geom_      sameframe, and the same of site_
//   cam_       pos0 poscom0 mat0, and light_ pos0 poscom0 dir0
//   flex_      vertedgeadr vertedgenum vertedge vertmetric
//   tendon_    actuatorid treenum treeid length0 invweight0
//   actuator_  length0 acc0
//   and all of tree_ flexedge_ flexvert_J_ efm0_ ten_J_ B_ M_ D_ mapM2M mapM2D mapD2M
//
// Given as authored, and changed here:
//   body_simple              1 on entry, or 0 where the body says simple="false"
//   body_mass, body_inertia  scaled to the total mass, if one is set
//   key_qpos                 quaternions are normalised
//   eq_data                  second anchors and relative poses of connects and welds
//   tendon_lengthspring      where it is (-1, -1)
//   actuator_biasprm         a damping ratio becomes a damping
//   flex_vert0               turned into the xy plane for a sheet with a vertex equality
#ifndef MDL_DERIVE_DERIVE_H
#define MDL_DERIVE_DERIVE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/context.h"

typedef struct mdl_model mdl_model;

// Says where an object was written. `type` is an MDL_OBJ_ value; `attribute` is the MJCF name of
// the attribute to point at, or NULL for the element. A NULL `find` leaves errors unlocated.
typedef struct mdl_locator {
  mdl_loc (*find)(const void *user, int type, int id, const char *attribute);
  const void *user;
} mdl_locator;

mdl_loc mdl_locate(const mdl_locator *locator, int type, int id, const char *attribute);

// What the derivation needs beyond the model's arrays.
typedef struct mdl_derive_settings {
  double total_mass;      // not positive: leave the masses alone
  int64_t memory;         // bytes of the simulator's arena; -1: estimate it
  int64_t nstack;         // the estimate's stack, in numbers; -1: estimate that too
  const int *body_sleep;  // each body's MDL_SLEEP_ policy; NULL: all automatic
  mdl_locator locator;
} mdl_derive_settings;

// Complete the model, once, apart from its actuators' length ranges. False after a reported error
// or when memory is refused.
bool mdl_derive(const mdl_context *context, mdl_model *model, const mdl_derive_settings *settings);

// Only as much of that as gives dof_invweight0; the model is good for nothing else afterwards.
// It reads bodies, joints, dof_armature and qpos0, the armature, gear and target of actuators, and
// tendons that have armature, with the sites and geoms on their paths.
bool mdl_derive_dof_weights(const mdl_context *context, mdl_model *model,
                            const mdl_derive_settings *settings);

// The most geoms that a tendon can pass between two sites.
enum { MDL_LONGEST_WRAPPING_CHAIN = 64 };

#endif
