// Joints that repeat each other, and the servos on them.
#include <math.h>

#include "base/linalg.h"
#include "base/names.h"
#include "check/rules.h"
#include "check/subject.h"
#include "derive/arrays.h"
#include "model/servo.h"
#include "spec/limited.h"

// A joint's range may be written in degrees, but the range of a servo on it never is.
static void check_servo_range(const mdl_checked *checked, const mdl_actuator *servo) {
  const double several_turns = 15;
  const double tenfold = 10;
  const mdl_joint *joint = mdl_spec_find(checked->spec, MDL_OBJ_JOINT, servo->joint);
  if (!joint || joint->type != MDL_JOINT_HINGE || !mdl_is_limited(joint->limited, joint->range) ||
      servo->dyntype == MDL_DYN_INTEGRATOR || servo->gaintype != MDL_GAIN_FIXED ||
      servo->biastype != MDL_BIAS_AFFINE || servo->gainprm[0] == 0 ||
      servo->biasprm[1] != -servo->gainprm[0]) {
    return;
  }
  const double asked = (servo->ctrlrange[1] - servo->ctrlrange[0]) / fabs(servo->gear[0]);
  if (asked > several_turns && asked > tenfold * (joint->range[1] - joint->range[0]) &&
      mdl_report_at(checked->context, &servo->base, servo->ctrlrange, MDL_W_ANGLE_UNIT,
                    "this 'ctrlrange' looks like degrees, but a servo's target is in radians")) {
    mdl_hint(checked->context->diags,
             "write it in radians, or put inheritrange=\"1\" in its place");
  }
}

static bool is_parallel(const double a[3], const double b[3]) {
  const double slack = 1e-6;
  double cross[3];
  mdl_cross3(cross, a, b);
  return mdl_norm3(cross) < slack;
}

// A joint with hardly any range is the backlash of the other.
static bool is_play(const mdl_model *m, int32_t joint) {
  const double narrow = m->jnt_type[joint] == MDL_JOINT_HINGE ? 0.1 : 0.005;
  const double *range = MDL_AT(m->jnt_range, 2, joint);
  return m->jnt_limited[joint] && range[1] - range[0] < narrow;
}

// A spring on only one of the two makes a series-elastic drive.
static bool share_an_axis(const mdl_model *m, int32_t a, int32_t b) {
  const double *axis = MDL_AT(m->jnt_axis, 3, a);
  double offset[3];
  mdl_sub3(offset, MDL_AT(m->jnt_pos, 3, a), MDL_AT(m->jnt_pos, 3, b));
  return m->jnt_type[a] == m->jnt_type[b] && mdl_joint_is_scalar(m->jnt_type[a]) &&
         is_parallel(axis, MDL_AT(m->jnt_axis, 3, b)) &&
         (m->jnt_type[a] == MDL_JOINT_SLIDE || is_parallel(axis, offset)) && !is_play(m, a) &&
         !is_play(m, b) && (m->jnt_stiffness[a] > 0) == (m->jnt_stiffness[b] > 0);
}

static void check_axis(const mdl_checked *checked, int32_t joint) {
  const mdl_model *m = checked->model;
  const int32_t first = m->body_jntadr[m->jnt_bodyid[joint]];
  for (int32_t other = joint - 1; other >= 0 && other >= first; other--) {
    if (share_an_axis(m, joint, other)) {
      const mdl_subject later = mdl_subject_of(checked, MDL_OBJ_JOINT, joint);
      const mdl_subject earlier = mdl_subject_of(checked, MDL_OBJ_JOINT, other);
      mdl_report(
          checked->context->diags, MDL_W_SAME_AXIS, mdl_place_of(checked, later.element, "axis"),
          "%s moves its body along the same axis as %s", later.label.text, earlier.label.text);
      mdl_note_subject(checked, &earlier);
      mdl_hint(checked->context->diags, "give each its own 'axis'; the default is 0 0 1");
      return;
    }
  }
}

// Servos in different groups are alternatives, of which a program switches one off.
static bool check_rival_servos(const mdl_checked *checked, mdl_arena *scratch) {
  const mdl_model *m = checked->model;
  mdl_names holders = {0};  // by joint, kind and group: the first servo's entry of actuator_group
  for (int32_t actuator = 0; actuator < m->nactuator; actuator++) {
    const mdl_servo servo = mdl_servo_of(m, actuator);
    const int32_t joint = mdl_actuator_target(m, actuator);
    if (servo == MDL_SERVO_NONE || !mdl_actuator_drives_joint(m, actuator) ||
        !mdl_joint_is_scalar(m->jnt_type[joint])) {
      continue;
    }
    int32_t *group = m->actuator_group + actuator;
    const char *key = mdl_arena_format(scratch, "%d %d %d", joint, (int)servo, *group);
    const int32_t *first = key ? mdl_names_add(&holders, scratch, key, group) : NULL;
    if (!first) {
      return false;
    }
    if (first != group) {
      const mdl_subject later = mdl_subject_of(checked, MDL_OBJ_ACTUATOR, actuator);
      const mdl_subject earlier =
          mdl_subject_of(checked, MDL_OBJ_ACTUATOR, (int32_t)(first - m->actuator_group));
      mdl_report(checked->context->diags, MDL_W_RIVAL_SERVOS,
                 mdl_place_of(checked, later.element, "joint"),
                 "%s is a second %s servo on %s, and pulls against the first", later.label.text,
                 servo == MDL_SERVO_POSITION ? "position" : "velocity",
                 mdl_subject_of(checked, MDL_OBJ_JOINT, joint).label.text);
      mdl_note_subject(checked, &earlier);
    }
  }
  return true;
}

bool mdl_check_joints(const mdl_checked *checked, mdl_arena *scratch) {
  for (int32_t joint = 0; joint < checked->model->njnt; joint++) {
    check_axis(checked, joint);
  }
  for (size_t i = 0; checked->spec && i < mdl_spec_count(checked->spec, MDL_OBJ_ACTUATOR); i++) {
    check_servo_range(checked, mdl_spec_at(checked->spec, MDL_OBJ_ACTUATOR, i));
  }
  return check_rival_servos(checked, scratch);
}
