// Springs, dampers and servos that the integrator cannot hold.
//
// With step h, a coordinate of inertia I, stiffness k and damping b diverges under Euler's method
// if h^2 k + 2 h b > 4 I, where damping that is integrated implicitly counts as negative. The rule
// must be sure, so I is a bound from above, and what a constraint may hold is left alone.
#include <math.h>

#include "check/rules.h"
#include "check/subject.h"
#include "derive/arrays.h"
#include "model/flags.h"
#include "model/servo.h"

// A degree of freedom or a tendon, with all that acts along it.
typedef struct oscillator {
  double stiffness;
  double damping;        // its own
  double servo_damping;  // of its actuators' feedback
  int32_t servo;         // one more than the id of an actuator with feedback, or 0
  bool tied;             // something else may carry it
} oscillator;

typedef struct tree_summary {
  double drag;  // the sum of damping over inertia, which bounds what damping adds to any inertia
  bool tied;
} tree_summary;

typedef struct analysis {
  const mdl_checked *checked;
  const mdl_model *model;
  oscillator *dofs;
  oscillator *tendons;
  tree_summary *trees;
} analysis;

static void add_actuator(const analysis *self, int32_t actuator) {
  const mdl_model *m = self->model;
  const int32_t target = mdl_actuator_target(m, actuator);
  const int32_t group = m->actuator_group[actuator];
  oscillator *driven = NULL;
  if (mdl_actuator_drives_joint(m, actuator) && mdl_joint_is_scalar(m->jnt_type[target])) {
    driven = &self->dofs[m->jnt_dofadr[target]];
  } else if (m->actuator_trntype[actuator] == MDL_TRN_TENDON) {
    driven = &self->tendons[target];
  }
  if (!driven || m->actuator_outnum[actuator] != 1) {
    return;
  }
  const double gear = *MDL_AT(m->actuator_gear, MDL_GEAR_WIDTH, m->actuator_outadr[actuator]);
  const double *bias = mdl_actuator_bias(m, actuator);
  const bool is_off = group >= 0 && group < 31 && m->opt.disableactuator >> group & 1;
  driven->damping += gear * gear * m->actuator_damping[actuator];
  if (m->actuator_biastype[actuator] == MDL_BIAS_AFFINE && !is_off &&
      mdl_model_has_flag(m, "actuation")) {
    driven->stiffness -= gear * gear * bias[MDL_AFFINE_LENGTH];
    driven->servo_damping -= gear * gear * bias[MDL_AFFINE_VELOCITY];
    driven->servo = actuator + 1;
  }
}

static void gather_forces(const analysis *self) {
  const mdl_model *m = self->model;
  const bool springs = mdl_model_has_flag(m, "spring");
  const bool dampers = mdl_model_has_flag(m, "damper");
  for (int32_t dof = 0; dof < m->nv; dof++) {
    self->dofs[dof].stiffness = springs ? m->jnt_stiffness[m->dof_jntid[dof]] : 0;
    self->dofs[dof].damping = dampers ? m->dof_damping[dof] : 0;
  }
  for (int32_t tendon = 0; tendon < m->ntendon; tendon++) {
    const double *rest = MDL_AT(m->tendon_lengthspring, 2, tendon);
    self->tendons[tendon].stiffness =
        springs && rest[0] == rest[1] ? m->tendon_stiffness[tendon] : 0;
    self->tendons[tendon].damping = dampers ? m->tendon_damping[tendon] : 0;
  }
  for (int32_t actuator = 0; actuator < m->nactuator; actuator++) {
    add_actuator(self, actuator);
  }
}

static void tie_body(const analysis *self, int32_t body) {
  const mdl_model *m = self->model;
  for (int dof = mdl_last_dof(m, body); dof >= 0 && !self->dofs[dof].tied;
       dof = m->dof_parentid[dof] < dof ? m->dof_parentid[dof] : -1) {
    self->dofs[dof].tied = true;
    self->trees[m->dof_treeid[dof]].tied = true;
  }
}

static void tie_joint(const analysis *self, int32_t joint) {
  const int32_t dof = self->model->jnt_dofadr[joint];
  self->dofs[dof].tied = true;
  self->trees[self->model->dof_treeid[dof]].tied = true;
}

// A chain is tied only up to a dof that is tied already, so chains come before single joints.
static void tie_tendon(const analysis *self, int32_t tendon, bool joints) {
  const mdl_model *m = self->model;
  for (int32_t i = 0; i < m->tendon_num[tendon]; i++) {
    const int32_t wrap = m->tendon_adr[tendon] + i;
    if (m->wrap_type[wrap] != MDL_WRAP_JOINT) {
      tie_body(self, mdl_wrap_body(m, wrap));
    } else if (joints) {
      tie_joint(self, m->wrap_objid[wrap]);
    }
  }
}

static void tie_equality(const analysis *self, int32_t equality, bool joints) {
  const mdl_model *m = self->model;
  const int32_t type = m->eq_type[equality];
  for (int end = 0; end < 2; end++) {
    const int32_t object = (end ? m->eq_obj2id : m->eq_obj1id)[equality];
    if (object >= 0 && (type == MDL_EQ_CONNECT || type == MDL_EQ_WELD)) {
      tie_body(self, mdl_equality_body(m, equality, end));
    } else if (object >= 0 && type == MDL_EQ_TENDON) {
      tie_tendon(self, object, joints);
    } else if (object >= 0 && type == MDL_EQ_JOINT && joints) {
      tie_joint(self, object);
    }
  }
}

static void find_ties(const analysis *self, bool joints) {
  const mdl_model *m = self->model;
  for (int32_t equality = 0; equality < m->neq; equality++) {
    tie_equality(self, equality, joints);
  }
  for (int32_t tendon = 0; tendon < m->ntendon; tendon++) {
    const oscillator *along = &self->tendons[tendon];
    if (m->tendon_armature[tendon] > 0 ||
        (m->opt.integrator != MDL_INTEGRATOR_EULER && along->damping + along->servo_damping > 0)) {
      tie_tendon(self, tendon, joints);
    }
  }
}

// The part of the damping that the integrator takes at the end of the step.
static double implicit_damping(const mdl_model *m, const oscillator *along, bool is_dof) {
  if (m->opt.integrator == MDL_INTEGRATOR_EULER) {
    return is_dof && along->damping != 0 && mdl_model_has_flag(m, "eulerdamp") ? along->damping : 0;
  }
  return m->opt.integrator == MDL_INTEGRATOR_RK4 ? 0 : along->damping + along->servo_damping;
}

// The longest step that holds; infinite if all do.
static double longest_step(const mdl_model *m, const oscillator *along, bool is_dof,
                           double inertia) {
  const double k = fmax(along->stiffness, 0);
  const double b = along->damping + along->servo_damping;
  if (m->opt.integrator == MDL_INTEGRATOR_RK4) {
    const double reach = 2.97;  // of its region of stability, in any direction
    const double excess = b * b - 4 * k * inertia;
    return reach / (excess > 0 ? (b + sqrt(excess)) / (2 * inertia) : sqrt(k / inertia));
  }
  const double net = b - 2 * implicit_damping(m, along, is_dof);
  return 4 * inertia / (net + sqrt(net * net + 4 * k * inertia));
}

static void judge(const analysis *self, const oscillator *along, double inertia, mdl_object kind,
                  int32_t id) {
  const mdl_checked *checked = self->checked;
  const mdl_model *m = self->model;
  const double margin = 1.05;
  const double longest = longest_step(m, along, kind == MDL_OBJ_JOINT, inertia);
  if (along->tied || !(longest > 0 && margin * longest < m->opt.timestep)) {
    return;
  }
  const mdl_subject about = mdl_subject_of(checked, kind, id);
  const mdl_subject blamed =
      along->servo ? mdl_subject_of(checked, MDL_OBJ_ACTUATOR, along->servo - 1) : about;
  const oscillator undamped = {.stiffness = along->stiffness};
  const bool is_damping = longest_step(m, &undamped, true, inertia) > m->opt.timestep;
  mdl_report(
      checked->context->diags, MDL_W_UNSTABLE, mdl_place_of(checked, blamed.element, NULL),
      "%s will shake or diverge: a %s of %s on an inertia of %s needs a timestep below %s, "
      "not %s",
      about.label.text, is_damping ? "damping" : "stiffness",
      mdl_show_roughly(is_damping ? along->damping + along->servo_damping : along->stiffness).text,
      mdl_show_roughly(inertia).text, mdl_show_roughly(longest).text,
      mdl_show(m->opt.timestep).text);
  mdl_hint(checked->context->diags,
           is_damping ? "set <option integrator=\"implicitfast\"/>, or add 'armature'"
                      : "lower the %s, shorten the timestep, or add 'armature'",
           along->servo ? "gain" : "stiffness");
}

// The inertia of one dof with the others locked, or with them free and only damped.
static double inertia_of_dof(const analysis *self, int32_t dof) {
  const mdl_model *m = self->model;
  const oscillator *along = &self->dofs[dof];
  const tree_summary *tree = &self->trees[m->dof_treeid[dof]];
  if (tree->tied || !mdl_joint_is_scalar(m->jnt_type[m->dof_jntid[dof]])) {
    return m->dof_M0[dof];
  }
  const double own = (along->damping + along->servo_damping) * m->dof_invweight0[dof];
  return fmin(m->dof_M0[dof],
              (1 + m->opt.timestep * fmax(tree->drag - own, 0) / 2) / m->dof_invweight0[dof]);
}

static void judge_tendon(const analysis *self, int32_t tendon) {
  const mdl_model *m = self->model;
  oscillator along = self->tendons[tendon];
  double drag = 0;
  for (int32_t i = 0; i < m->tendon_num[tendon]; i++) {
    const int dof = mdl_last_dof(m, mdl_wrap_body(m, m->tendon_adr[tendon] + i));
    if (dof >= 0) {
      drag = fmax(drag, self->trees[m->dof_treeid[dof]].drag);
      along.tied |= self->trees[m->dof_treeid[dof]].tied;
    }
  }
  judge(self, &along, (1 + m->opt.timestep * drag / 2) / m->tendon_invweight0[tendon],
        MDL_OBJ_TENDON, tendon);
}

static bool is_explicit_in_stiffness(int32_t integrator) {
  return integrator == MDL_INTEGRATOR_EULER || integrator == MDL_INTEGRATOR_RK4 ||
         integrator == MDL_INTEGRATOR_IMPLICIT || integrator == MDL_INTEGRATOR_IMPLICITFAST;
}

bool mdl_check_stability(const mdl_checked *checked, mdl_arena *scratch) {
  const mdl_model *m = checked->model;
  if (!is_explicit_in_stiffness(m->opt.integrator)) {
    return true;
  }
  const analysis self = {checked, m, MDL_NEW(scratch, oscillator, (size_t)m->nv),
                         MDL_NEW(scratch, oscillator, (size_t)m->ntendon),
                         MDL_NEW(scratch, tree_summary, (size_t)m->ntree)};
  if (!self.dofs || !self.tendons || !self.trees) {
    return false;
  }
  gather_forces(&self);
  find_ties(&self, false);
  find_ties(&self, true);
  for (int32_t dof = 0; dof < m->nv; dof++) {
    self.trees[m->dof_treeid[dof]].drag +=
        fmax(self.dofs[dof].damping + self.dofs[dof].servo_damping, 0) * m->dof_invweight0[dof];
  }
  for (int32_t dof = 0; dof < m->nv; dof++) {
    judge(&self, &self.dofs[dof], inertia_of_dof(&self, dof), MDL_OBJ_JOINT, m->dof_jntid[dof]);
  }
  for (int32_t tendon = 0; tendon < m->ntendon; tendon++) {
    judge_tendon(&self, tendon);
  }
  return true;
}
