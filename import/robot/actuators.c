// An actuator for each driven joint, with gains from what it moves, and the key `home`.
#include "robot/robot.h"

enum { DIGITS = 3, SLIDE_JOINT = 2 };

static const double gravity = 9.81;
static const double frequency = 30;     // of a servo with its own inertia, in rad/s
static const double hinge_sag = 0.01;   // under the greatest load, in radians
static const double slide_sag = 0.001;  // and in metres
static const double reserve = 1.5;      // of a widened effort over its load

typedef struct line {
  vec3 point;
  vec3 way;
  bool slides;
} line;

static line line_of(const robot *self, const frame *bodies, const axle *joint) {
  const frame pose = bodies[mdl_model_ints(self->model, "jnt_bodyid")[joint->id]];
  return (line){
      pose.position,
      rotate(pose.turn, vec_at(mdl_model_doubles(self->model, "jnt_axis") + 3 * joint->id)),
      mdl_model_ints(self->model, "jnt_type")[joint->id] == SLIDE_JOINT};
}

// Bodies are numbered so that a subtree is a run; this is the first past that of `top`.
static int32_t subtree_end(const mdl_model *model, int32_t top) {
  const int32_t *parents = mdl_model_ints(model, "body_parentid");
  const int32_t count = mdl_model_element_count(model, "body");
  int32_t end = top + 1;
  while (end < count && parents[end] >= top) {
    end++;
  }
  return end;
}

// What a joint carries: the bodies from `first` to before `end`.
static axle weigh(const robot *self, const frame *bodies, line axis, int32_t first, int32_t end) {
  const double *masses = mdl_model_doubles(self->model, "body_mass");
  const double *centres = mdl_model_doubles(self->model, "body_ipos");
  const double *turns = mdl_model_doubles(self->model, "body_iquat");
  const double *moments = mdl_model_doubles(self->model, "body_inertia");
  axle sum = {0};
  for (int32_t i = first; i < end; i++) {
    const vec3 arm = minus(
        plus(bodies[i].position, rotate(bodies[i].turn, vec_at(centres + 3 * i))), axis.point);
    const vec3 velocity = axis.slides ? axis.way : cross(axis.way, arm);
    const vec3 spin =
        axis.slides ? (vec3){0}
                    : rotate(inverse(compose(bodies[i].turn, quat_at(turns + 4 * i))), axis.way);
    sum.inertia +=
        masses[i] * dot(velocity, velocity) +
        dot(vec_at(moments + 3 * i), (vec3){spin.x * spin.x, spin.y * spin.y, spin.z * spin.z});
    sum.load += masses[i] * gravity * velocity.z;
    sum.reach += masses[i] * gravity * norm(velocity);
  }
  return sum;
}

// A joint of a leg carries the rest of the robot, which the floor pushes up through the feet.
static void add_weight_on_feet(robot *self, const frame *bodies) {
  const mdl_model *model = self->model;
  const int32_t root = mdl_model_element_id(model, "body", self->root->name);
  const double weight = gravity * mdl_model_doubles(model, "body_subtreemass")[root];
  vec3 *feet = NEW(self->memory, vec3, (size_t)mdl_model_element_count(model, "body"));
  bool *stands = NEW(self->memory, bool, (size_t)mdl_model_element_count(model, "body"));
  const size_t count = find_feet(self, bodies, feet, stands);
  EACH_VALUE (axle, joint, self->axles) {
    const line axis = line_of(self, bodies, joint);
    const int32_t first = mdl_model_ints(model, "jnt_bodyid")[joint->id];
    const int32_t end = subtree_end(model, first);
    double share = 0;
    for (int32_t i = first; i < end && !joint->is_wheel; i++) {
      const vec3 velocity = axis.slides ? axis.way : cross(axis.way, minus(feet[i], axis.point));
      share += stands[i] / (double)(count + !count);
      joint->load -= stands[i] ? weight / (double)count * velocity.z : 0;
      joint->reach += stands[i] ? weight / (double)count * norm(velocity) : 0;
    }
    if (share > 0 || joint->is_wheel) {
      const axle rest = weigh(self, bodies, axis, root, subtree_end(model, root));
      const double radius = fabs(axis.point.z);
      // An ankle has a short lever, but must keep the whole robot from tipping over.
      joint->reach = fmax(joint->reach, joint->is_wheel ? 0 : share * rest.reach / 2);
      joint->inertia =
          fmax(joint->inertia, joint->is_wheel ? weight / gravity * radius * radius / 2 : 0);
    }
  }
}

static void find_loads(robot *self) {
  const frame *bodies = body_frames(self);
  EACH_VALUE (axle, joint, self->axles) {
    const int32_t first = mdl_model_ints(self->model, "jnt_bodyid")[joint->id];
    const axle sum =
        weigh(self, bodies, line_of(self, bodies, joint), first, subtree_end(self->model, first));
    joint->inertia = sum.inertia;
    joint->load = sum.load;
    joint->reach = sum.reach;
  }
  if (self->is_free) {
    add_weight_on_feet(self, bodies);
  }
  EACH_VALUE (axle, joint, self->axles) {
    if (joint->driver && joint->driver != joint) {
      joint->driver->inertia += joint->ratio * joint->ratio * joint->inertia;
      joint->driver->load += joint->ratio * joint->load;
      joint->driver->reach += fabs(joint->ratio) * joint->reach;
    }
  }
}

static double effort_of(robot *self, const axle *joint) {
  const double acceleration = 50;
  const double held = reserve * fabs(joint->load);
  if (joint->effort > 1.1 * fabs(joint->load)) {
    return joint->effort;
  }
  const double widened = round_to(
      joint->effort > 0 ? held : fmax(2 * joint->reach + acceleration * joint->inertia, 0.1),
      DIGITS);
  note(self, TOPIC_ACTUATORS,
       joint->effort > 0
           ? "%s has an effort that cannot hold the robot; it is widened to %g, from %g."
           : "%s has no effort; it is given %g, from %g.",
       quoted(self, joint->name), widened, joint->effort);
  return widened;
}

// A servo at its force limit gets no damping, and would shake a joint that is too light for it.
static void add_armature(robot *self, const axle *joint, double needed) {
  const int32_t dof = mdl_model_ints(self->model, "jnt_dofadr")[joint->id];
  const double own = 1 / mdl_model_doubles(self->model, "dof_invweight0")[dof];
  if (own < needed) {
    const char *armature = NUMBERS(self, 2, needed);
    set_attribute(self->memory, child_named(joint->child->body, "joint"), "armature", armature);
    note(self, TOPIC_ACTUATORS,
         "%s is too light for its servo at this timestep; it has an armature of %s.",
         quoted(self, joint->name), armature);
  }
}

static void add_actuator(robot *self, node *section, const axle *joint) {
  const double step = mdl_model_doubles(self->model, "opt.timestep")[0];
  const bool slides = mdl_model_ints(self->model, "jnt_type")[joint->id] == SLIDE_JOINT;
  const double effort = effort_of(self, joint);
  const char *forces = NUMBERS(self, 0, -effort, effort);
  const bool is_motor = self->settings->drive == DRIVE_MOTOR;
  node *added =
      add_element(self->memory, section,
                  is_motor          ? "motor"
                  : joint->is_wheel ? "velocity"
                                    : "position",
                  ATTRIBUTES("name", joint->name, "joint", joint->name, "forcerange", forces));
  if (is_motor) {
    set_attribute(self->memory, added, "ctrlrange", forces);
    return;
  }
  const double stiffness = fmax(
      fmax(frequency * frequency * joint->inertia, joint->reach / (slides ? slide_sag : hinge_sag)),
      slides ? 100 : 1);
  const double damping = joint->is_wheel
                             ? fmax(frequency * joint->inertia, fabs(joint->load) / hinge_sag)
                             : fmax(2 * sqrt(stiffness * joint->inertia), 10 * step * stiffness);
  set_attribute(self->memory, added, "kv", NUMBERS(self, 2, damping));
  if (!joint->is_wheel) {
    set_attribute(self->memory, added, "kp", NUMBERS(self, 2, stiffness));
  }
  if (joint->is_wheel ? joint->speed > 0 : isfinite(joint->range[0])) {
    set_attribute(self->memory, added, "ctrlrange",
                  joint->is_wheel ? NUMBERS(self, 0, -joint->speed, joint->speed)
                                  : numbers_text(self, joint->range, 2, 0));
  }
  add_armature(self, joint, damping * step / 2);
}

// A mimic whose leader is missing or fixed has neither an equality nor an actuator, and would
// dangle.
static void lock_leaderless_mimics(robot *self) {
  EACH_VALUE (const axle, joint, self->axles) {
    if (!joint->leader && child_named(joint->child->joint, "mimic")) {
      add_element(self->memory, child_named(self->mjcf, "equality"), "joint",
                  ATTRIBUTES("joint1", joint->name, "polycoef",
                             NUMBERS(self, 0, joint->home, 0, 0, 0, 0), "solref", GEAR_SOLREF));
      note(self, TOPIC_ACTUATORS, "%s mimics no joint that moves; an equality holds it at `home`.",
           quoted(self, joint->name));
    }
  }
}

void add_actuators(robot *self) {
  VECTOR(double) controls = {0};
  node *section = add_element(self->memory, self->mjcf, "actuator", NULL);
  find_loads(self);
  lock_leaderless_mimics(self);
  for (int32_t id = 0; id < mdl_model_element_count(self->model, "joint"); id++) {
    const axle *joint = map_find(&self->axles, mdl_model_element_name(self->model, "joint", id));
    if (joint && !child_named(joint->child->joint, "mimic") &&
        self->settings->drive != DRIVE_NONE) {
      add_actuator(self, section, joint);
      PUSH(self->memory, &controls,
           self->settings->drive == DRIVE_MOTOR ? round_to(joint->load, DIGITS)
           : joint->is_wheel                    ? 0
                                                : joint->home);
    }
  }
  self->actuator_count = controls.count;
  if (controls.count && self->settings->drive == DRIVE_POSITION) {
    note(self, TOPIC_ACTUATORS,
         "The gains are worked out from the inertia and weight that each joint carries at `home`; "
         "they are not the real robot's.");
  }
  const size_t count = (size_t)mdl_model_size(self->model, "nq");
  add_element(
      self->memory, add_element(self->memory, self->mjcf, "keyframe", NULL), "key",
      ATTRIBUTES("name", "home", "qpos", count ? numbers_text(self, self->qpos, count, 0) : NULL,
                 "ctrl",
                 controls.count ? numbers_text(self, controls.items, controls.count, 0) : NULL));
}
