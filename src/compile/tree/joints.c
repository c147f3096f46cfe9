// Compiles joints, their degrees of freedom and the reference pose.
#include "compile/checks.h"
#include "compile/passes.h"
#include "compile/tree/tree.h"
#include "spec/joint.h"

enum { MAX_BODY_DOFS = 6 };

static bool scalar_limit(const mdl_compiler *c, const mdl_joint *joint, const mdl_tristate *flag,
                         const double range[2]) {
  const bool limited = mdl_compile_limited(c, &joint->base, flag, range);
  if (limited && range[0] >= range[1]) {
    const char *name = mdl_element_row(&joint->base, range)->name;
    mdl_report_at(c->context, &joint->base, mdl_all_zero(range, 2) ? (const void *)flag : range,
                  MDL_E_BAD_VALUE, "this limit needs a '%s' that goes from low to high", name);
  } else if (*flag == MDL_TRISTATE_AUTO && range[0] > range[1] &&
             c->spec->root->compiler->autolimits) {
    mdl_report_at(c->context, &joint->base, range, MDL_W_SURPRISE,
                  "this range goes from high to low, so it sets no limit");
  }
  return limited;
}

static bool position_limit(const mdl_compiler *c, const mdl_joint *joint) {
  if (mdl_joint_is_scalar(joint->type)) {
    return scalar_limit(c, joint, &joint->limited, joint->range);
  }
  if (joint->type == MDL_JOINT_FREE ||
      !mdl_compile_limited(c, &joint->base, &joint->limited, joint->range)) {
    return false;
  }
  if (joint->range[0] != 0 && mdl_report_at(c->context, &joint->base, joint->range, MDL_E_BAD_VALUE,
                                            "the range of a ball joint must start at 0")) {
    mdl_hint(c->context->diags, "its second number limits the angle of a turn about any axis");
  }
  return true;
}

static void write_geometry(const mdl_compiler *c, size_t id, const mdl_joint *joint) {
  mdl_model *m = c->model;
  double *axis = m->jnt_axis + 3 * id;
  if (joint->type != MDL_JOINT_FREE) {
    MDL_SET_ROW(m->jnt_pos, id, joint->pos);
  }
  if (!mdl_joint_is_scalar(joint->type)) {
    axis[2] = 1;
    return;
  }
  mdl_copy3(axis, joint->axis);
  const mdl_loc loc = joint->base.loc;
  if (mdl_normalize(axis, 3) == 0 &&
      mdl_report_at(c->context, &joint->base, joint->axis, MDL_E_BAD_VALUE,
                    "%s is too short to give a direction",
                    mdl_wording(loc, "'axis'", "the 'xyz' of this joint's <axis>"))) {
    mdl_hint(c->context->diags, "write a direction, as in %s",
             mdl_wording(loc, "axis=\"0 0 1\"", "<axis xyz=\"0 0 1\"/>"));
  }
}

static void write_joint(const mdl_compiler *c, size_t id, const mdl_joint *joint) {
  mdl_model *m = c->model;
  m->jnt_type[id] = (int32_t)joint->type;
  m->jnt_group[id] = joint->group;
  m->jnt_limited[id] = position_limit(c, joint);
  m->jnt_actfrclimited[id] =
      mdl_joint_is_scalar(joint->type) &&
      scalar_limit(c, joint, &joint->actuatorfrclimited, joint->actuatorfrcrange);
  m->jnt_actgravcomp[id] = joint->actuatorgravcomp;
  m->jnt_springyield[id] = joint->springyield;
  if (joint->springyield > 0 && joint->type == MDL_JOINT_FREE) {
    mdl_report_at(c->context, &joint->base, &joint->springyield, MDL_E_CONFLICT,
                  "the spring of a free joint cannot yield");
  }
  m->jnt_margin[id] = joint->margin;
  mdl_set_polynomial(m->jnt_stiffness, m->jnt_stiffnesspoly, id, joint->stiffness);
  MDL_SET_ROW(m->jnt_solref, id, joint->solreflimit);
  MDL_SET_ROW(m->jnt_solimp, id, joint->solimplimit);
  MDL_SET_ROW(m->jnt_range, id, joint->range);
  MDL_SET_ROW(m->jnt_actfrcrange, id, joint->actuatorfrcrange);
  mdl_compile_user(c, &joint->base, &joint->user, m->jnt_user, id, m->nuser_jnt);
  write_geometry(c, id, joint);
}

static void write_dofs(mdl_model *m, int32_t first, const mdl_joint *joint) {
  for (int32_t dof = first; dof < first + mdl_joint_dofs(joint->type); dof++) {
    m->dof_frictionloss[dof] = joint->frictionloss;
    m->dof_armature[dof] = joint->armature;
    mdl_set_polynomial(m->dof_damping, m->dof_dampingpoly, (size_t)dof, joint->damping);
    MDL_SET_ROW(m->dof_solref, dof, joint->solreffriction);
    MDL_SET_ROW(m->dof_solimp, dof, joint->solimpfriction);
  }
}

static void write_reference(mdl_model *m, int32_t first, int32_t body, const mdl_joint *joint) {
  double *qpos = m->qpos0 + first;
  if (mdl_joint_is_scalar(joint->type)) {
    *qpos = joint->ref;
    m->qpos_spring[first] = joint->springref;
    return;
  }
  if (joint->type == MDL_JOINT_FREE) {
    mdl_copy3(qpos, m->body_pos + 3 * body);
    mdl_copy4(qpos + 3, m->body_quat + 4 * body);
  } else {
    *qpos = 1;
  }
  memcpy(m->qpos_spring + first, qpos, (size_t)mdl_joint_positions(joint->type) * sizeof *qpos);
}

// What is wrong with having this joint after those that its body already has, or NULL.
static const char *misplacement(const mdl_model *m, int32_t body, mdl_joint_type type) {
  int32_t dofs = 0;
  bool has_ball = false;
  for (int32_t i = 0; i < m->body_jntnum[body] && dofs <= MAX_BODY_DOFS; i++) {
    const int32_t earlier = m->jnt_type[m->body_jntadr[body] + i];
    dofs += mdl_joint_dofs(earlier);
    has_ball |= earlier == MDL_JOINT_BALL;
  }
  if (dofs > MAX_BODY_DOFS) {
    return NULL;  // reported at an earlier joint
  }
  if (dofs + mdl_joint_dofs(type) > MAX_BODY_DOFS) {
    const bool free = type == MDL_JOINT_FREE || m->jnt_type[m->body_jntadr[body]] == MDL_JOINT_FREE;
    return free ? "a free joint must be the only joint of its body"
                : "this joint gives its body more than six degrees of freedom";
  }
  if (has_ball && type != MDL_JOINT_SLIDE) {
    return "only slide joints can follow a ball joint in one body";
  }
  return NULL;
}

static void refuse_nested_free_joint(const mdl_compiler *c, const mdl_joint *joint) {
  const mdl_loc loc = joint->base.loc;
  if (mdl_report_at(
          c->context, &joint->base, NULL, MDL_E_BAD_TREE, "%s",
          mdl_wording(loc, "only a child of the world can have a free joint",
                      "MuJoCo takes a floating joint only between the world and a link"))) {
    mdl_hint(c->context->diags, "%s",
             mdl_wording(
                 loc, "move its body into <worldbody>",
                 "add <link name=\"world\"/> and make that its <parent>, or give it another type"));
  }
}

static void attach(const mdl_compiler *c, size_t id, const mdl_joint *joint, int32_t body) {
  mdl_model *m = c->model;
  const char *problem = misplacement(m, body, joint->type);
  if (problem) {
    mdl_report_at(c->context, &joint->base, NULL, MDL_E_BAD_TREE, "%s", problem);
  } else if (joint->type == MDL_JOINT_FREE && !m->body_jntnum[body] && m->body_parentid[body]) {
    refuse_nested_free_joint(c, joint);
  }
  m->jnt_bodyid[id] = body;
  if (m->body_jntnum[body]++ == 0) {
    m->body_jntadr[body] = (int32_t)id;
  }
}

// The plastic state lists joints, then tendons, then flexes, which are compiled before tendons.
static void place_tendon_deformations(const mdl_compiler *c) {
  mdl_model *m = c->model;
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TENDON); id++) {
    const mdl_tendon *tendon = mdl_at(c, MDL_OBJ_TENDON, id);
    m->tendon_plasticadr[id] = tendon->springyield > 0 ? (int32_t)m->nplastic : -1;
    m->nplastic += tendon->springyield > 0 ? (int64_t)MDL_COUNT_OF(tendon->springlength) : 0;
  }
}

bool mdl_compile_joints(mdl_compiler *c) {
  mdl_model *m = c->model;
  const size_t count = mdl_count(c, MDL_OBJ_JOINT);
  for (size_t id = 0; id < count; id++) {
    const mdl_joint *joint = mdl_at(c, MDL_OBJ_JOINT, id);
    m->jnt_qposadr[id] = (int32_t)m->nq;
    m->jnt_dofadr[id] = (int32_t)m->nv;
    m->nq += mdl_joint_positions(joint->type);
    m->nv += mdl_joint_dofs(joint->type);
    m->jnt_plasticadr[id] = joint->springyield > 0 ? (int32_t)m->nplastic : -1;
    m->nplastic += joint->springyield > 0 ? mdl_joint_positions(joint->type) : 0;
  }
  if (!mdl_model_allocate(m)) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    const mdl_joint *joint = mdl_at(c, MDL_OBJ_JOINT, id);
    const int32_t body = mdl_id(c, joint->base.parent);
    attach(c, id, joint, body);
    write_joint(c, id, joint);
    write_dofs(m, m->jnt_dofadr[id], joint);
    write_reference(m, m->jnt_qposadr[id], body, joint);
  }
  place_tendon_deformations(c);
  return mdl_check_moving_masses(c);
}
