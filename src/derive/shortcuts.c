// Flags that let the simulator skip work: shared frames, and bodies of constant diagonal inertia.
#include "base/rules.h"
#include "derive/steps.h"

static const double no_offset[3] = {0, 0, 0};
static const double no_rotation[4] = {1, 0, 0, 0};

// Whether `a` is close to `b` times `sign`.
static bool close_to(const double *a, const double *b, double sign, int count) {
  const double tolerance = 1e-6;
  bool close = true;
  for (int i = 0; close && i < count; i++) {
    close = fabs(a[i] - sign * b[i]) < tolerance;
  }
  return close;
}

static bool same_point(const double a[3], const double b[3]) { return close_to(a, b, 1, 3); }

static bool same_rotation(const double a[4], const double b[4]) {
  return close_to(a, b, 1, 4) || close_to(a, b, -1, 4);
}

static mdl_shared_frame shared_with_body(const double pos[3], const double quat[4]) {
  if (!same_rotation(quat, no_rotation)) {
    return MDL_SHARES_NOTHING;
  }
  return same_point(pos, no_offset) ? MDL_SHARES_BODY : MDL_SHARES_BODY_AXES;
}

static uint8_t shared_frame(const mdl_model *model, int body, const double pos[3],
                            const double quat[4]) {
  const mdl_shared_frame shared = shared_with_body(pos, quat);
  if (shared != MDL_SHARES_NOTHING || !same_rotation(quat, MDL_AT(model->body_iquat, 4, body))) {
    return (uint8_t)shared;
  }
  return same_point(pos, MDL_AT(model->body_ipos, 3, body)) ? MDL_SHARES_INERTIAL
                                                            : MDL_SHARES_INERTIAL_AXES;
}

static void find_shared_frames(mdl_model *model) {
  for (int body = 0; body < model->nbody; body++) {
    model->body_sameframe[body] = (uint8_t)shared_with_body(MDL_AT(model->body_ipos, 3, body),
                                                            MDL_AT(model->body_iquat, 4, body));
  }
  for (int geom = 0; geom < model->ngeom; geom++) {
    model->geom_sameframe[geom] =
        shared_frame(model, model->geom_bodyid[geom], MDL_AT(model->geom_pos, 3, geom),
                     MDL_AT(model->geom_quat, 4, geom));
  }
  for (int site = 0; site < model->nsite; site++) {
    model->site_sameframe[site] =
        shared_frame(model, model->site_bodyid[site], MDL_AT(model->site_pos, 3, site),
                     MDL_AT(model->site_quat, 4, site));
  }
}

static bool along_an_axis(const double axis[3]) {
  return (fabs(axis[0]) > MDL_EPS) + (fabs(axis[1]) > MDL_EPS) + (fabs(axis[2]) > MDL_EPS) == 1;
}

// Two slides along one axis are coupled. All of the body's joints so far lie along axes.
static bool repeats_slide(const mdl_model *model, int body, int joint) {
  const double *axis = MDL_AT(model->jnt_axis, 3, joint);
  for (int earlier = model->body_jntadr[body]; earlier < joint; earlier++) {
    if (round(mdl_dot3(MDL_AT(model->jnt_axis, 3, earlier), axis)) != 0) {
      return true;
    }
  }
  return false;
}

// Simple joints act at the body's origin and along its axes, and only the last may rotate.
static mdl_simple_level joints_simplicity(const mdl_model *model, int body) {
  bool rotates = false;
  for (int i = 0; i < model->body_jntnum[body]; i++) {
    const int joint = model->body_jntadr[body] + i;
    const bool has_axis = mdl_joint_dof_count(model, joint) == 1;
    if (rotates || !same_point(MDL_AT(model->jnt_pos, 3, joint), no_offset) ||
        (has_axis && !along_an_axis(MDL_AT(model->jnt_axis, 3, joint)))) {
      return MDL_NOT_SIMPLE;
    }
    rotates = model->jnt_type[joint] != MDL_JOINT_SLIDE;
    if (!rotates && mdl_holds_in(model->release, MDL_RULE_PARALLEL_SLIDES_ARE_COUPLED) &&
        repeats_slide(model, body, joint)) {
      return MDL_NOT_SIMPLE;
    }
  }
  return model->body_jntnum[body] && !rotates ? MDL_SIMPLE_SLIDER : MDL_SIMPLE;
}

// A simple body is a leaf, on the world or on a jointless child of the world.
static void find_simple_bodies(mdl_model *model) {
  for (int body = 0; body < model->nbody; body++) {
    const int parent = model->body_parentid[body];
    const bool eligible = model->body_simple[body] &&
                          model->body_sameframe[body] == MDL_SHARES_BODY &&
                          model->body_parentid[parent] == 0 && model->body_dofnum[parent] == 0;
    model->body_simple[body] =
        (uint8_t)(eligible ? joints_simplicity(model, body) : MDL_NOT_SIMPLE);
    if (parent) {
      model->body_simple[parent] = MDL_NOT_SIMPLE;
    }
  }
}

// The inertia that a tendon adds changes with the pose, or couples the joints that it lists.
static void couple_bodies(mdl_model *model, int tendon, bool with_joints) {
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    if (model->wrap_type[wrap] != MDL_WRAP_PULLEY &&
        (with_joints || model->wrap_type[wrap] != MDL_WRAP_JOINT)) {
      model->body_simple[mdl_wrap_body(model, wrap)] = MDL_NOT_SIMPLE;
    }
  }
}

static void couple_by_armature(mdl_model *model) {
  const bool thorough = mdl_holds_in(model->release, MDL_RULE_TENDON_ARMATURE_COUPLES_BODIES);
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    if (model->tendon_armature[tendon] != 0) {
      couple_bodies(model, tendon, thorough);
    }
  }
  for (int actuator = 0; thorough && actuator < model->nactuator; actuator++) {
    if (model->actuator_trntype[actuator] == MDL_TRN_TENDON &&
        model->actuator_armature[actuator] != 0) {
      couple_bodies(model, mdl_actuator_target(model, actuator), true);
    }
  }
}

void mdl_derive_shortcuts(mdl_model *model) {
  find_shared_frames(model);
  find_simple_bodies(model);
  couple_by_armature(model);
  int run = 0;
  for (int dof = (int)model->nv - 1; dof >= 0; dof--) {
    run = model->body_simple[model->dof_bodyid[dof]] ? run + 1 : 0;
    model->dof_simplenum[dof] = run;
  }
}
