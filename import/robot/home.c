// The pose `home`: within limits, free of penetration, and on the floor.
#include "robot/robot.h"

enum { DIGITS = 6, FREE_JOINT = 0, SLIDE_JOINT = 2, HINGE_JOINT = 3 };
enum { SPHERE = 2, CAPSULE = 3, CYLINDER = 5, BOX = 6, MESH = 7 };

static const double least_depth = 1e-7;

// How far joints are taken from zero, when no SRDF gives a pose.
typedef enum bend { BEND_TO_LIMITS, BEND_AWAY_FROM_LIMITS, BEND_TO_MIDDLE, BEND_COUNT } bend;

static frame in_frame(frame outer, const double *position, const double *turn) {
  return (frame){plus(outer.position, rotate(outer.turn, vec_at(position))),
                 compose(outer.turn, quat_at(turn))};
}

// A URDF's joints lie at the origins of their bodies, and only hinges and slides are ever posed.
const frame *body_frames(const robot *self) {
  const mdl_model *model = self->model;
  const size_t count = (size_t)mdl_model_element_count(model, "body");
  const int32_t *parents = mdl_model_ints(model, "body_parentid");
  const int32_t *joints = mdl_model_ints(model, "body_jntadr");
  const int32_t *types = mdl_model_ints(model, "jnt_type");
  const int32_t *addresses = mdl_model_ints(model, "jnt_qposadr");
  const double *positions = mdl_model_doubles(model, "body_pos");
  const double *turns = mdl_model_doubles(model, "body_quat");
  const double *axes = mdl_model_doubles(model, "jnt_axis");
  frame *frames = NEW(self->memory, frame, count);
  frames[0].turn.w = 1;
  for (size_t i = 1; i < count; i++) {
    frame *own = &frames[i];
    *own = in_frame(frames[parents[i]], positions + 3 * i, turns + 4 * i);
    const int32_t joint = joints[i];
    const double *values = joint < 0 ? NULL : self->qpos + addresses[joint];
    if (values && types[joint] == FREE_JOINT) {
      *own = (frame){vec_at(values), quat_at(values + 3)};
    } else if (values && types[joint] == HINGE_JOINT) {
      own->turn = compose(own->turn, turn_about(vec_at(axes + 3 * joint), *values));
    } else if (values && types[joint] == SLIDE_JOINT) {
      own->position =
          plus(own->position, times(*values, rotate(own->turn, vec_at(axes + 3 * joint))));
    }
  }
  return frames;
}

static frame geom_frame(const mdl_model *model, const frame *bodies, int32_t geom) {
  return in_frame(bodies[mdl_model_ints(model, "geom_bodyid")[geom]],
                  mdl_model_doubles(model, "geom_pos") + 3 * geom,
                  mdl_model_doubles(model, "geom_quat") + 4 * geom);
}

// How far a geom reaches from its centre along a direction of its own frame.
static double extent(const mdl_model *model, int32_t geom, vec3 way) {
  const vec3 size = vec_at(mdl_model_doubles(model, "geom_size") + 3 * geom);
  const int32_t type = mdl_model_ints(model, "geom_type")[geom];
  if (type != MESH) {
    return type == BOX        ? dot(size, (vec3){fabs(way.x), fabs(way.y), fabs(way.z)})
           : type == CYLINDER ? size.x * hypot(way.x, way.y) + size.y * fabs(way.z)
                              : size.x + (type == CAPSULE ? size.y * fabs(way.z) : 0);
  }
  const int32_t mesh = mdl_model_ints(model, "geom_dataid")[geom];
  const float *points = mdl_model_floats(model, "mesh_vert") +
                        3 * (size_t)mdl_model_ints(model, "mesh_vertadr")[mesh];
  double farthest = -INFINITY;
  for (size_t i = (size_t)mdl_model_ints(model, "mesh_vertnum")[mesh]; i-- > 0;) {
    farthest = fmax(farthest, dot(way, vec_of_floats(points + 3 * i)));
  }
  return farthest;
}

typedef enum selection { ALL_GEOMS, MOVING_GEOMS, COLLIDING_GEOMS } selection;

// How far the selected geoms reach along a direction of the world; -INFINITY if there are none.
static double farthest(const robot *self, const frame *bodies, vec3 way, selection which) {
  const mdl_model *model = self->model;
  const int32_t *owners = mdl_model_ints(model, "geom_bodyid");
  double found = -INFINITY;
  for (int32_t i = 0; i < mdl_model_element_count(model, "geom"); i++) {
    const bool moves = mdl_model_ints(model, "body_weldid")[owners[i]] != 0;
    if (which == ALL_GEOMS ||
        (moves && (which == MOVING_GEOMS || mdl_model_ints(model, "geom_contype")[i]))) {
      const frame pose = geom_frame(model, bodies, i);
      found =
          fmax(found, dot(way, pose.position) + extent(model, i, rotate(inverse(pose.turn), way)));
    }
  }
  return found;
}

// The joint that drives a follower in the end, and how; NULL for a ring of mimics.
static axle *resolve_mimic(const robot *self, axle *joint, double *multiplier, double *offset) {
  *multiplier = 1;
  *offset = 0;
  for (size_t steps = 0; joint->leader && steps < self->axles.count;
       steps++, joint = joint->leader) {
    *offset += *multiplier * joint->offset;
    *multiplier *= joint->multiplier;
  }
  return joint->leader ? NULL : joint;
}

static void read_ranges(robot *self) {
  EACH_VALUE (axle, joint, self->axles) {
    joint->id = mdl_model_element_id(self->model, "joint", joint->name);
    const bool is_limited =
        joint->id >= 0 && mdl_model_bytes(self->model, "jnt_limited")[joint->id];
    for (int32_t i = 0; i < 2; i++) {
      joint->range[i] = is_limited ? mdl_model_doubles(self->model, "jnt_range")[2 * joint->id + i]
                                   : (2 * i - 1) * (double)INFINITY;
    }
    if (joint->id < 0) {
      at_joint->value = NULL;  // its child is the world
    }
  }
  EACH_VALUE (axle, joint, self->axles) {
    double multiplier = 1;
    double offset = 0;
    joint->driver = resolve_mimic(self, joint, &multiplier, &offset);
    joint->ratio = multiplier;
    joint->shift = offset;
  }
}

// A leader stays where its followers are within their limits too, if there is such a place.
static void keep_within_limits(robot *self) {
  EACH_VALUE (axle, joint, self->axles) {
    axle *driver = joint->driver;
    if (driver && driver != joint && joint->ratio != 0) {
      const double a = (joint->range[0] - joint->shift) / joint->ratio;
      const double b = (joint->range[1] - joint->shift) / joint->ratio;
      driver->home = clamp(driver->home, fmin(a, b), fmax(a, b));
    }
  }
  const int32_t *addresses = mdl_model_ints(self->model, "jnt_qposadr");
  EACH_VALUE (axle, joint, self->axles) {
    joint->home = clamp(round_to(joint->home, DIGITS), joint->range[0], joint->range[1]);
  }
  EACH_VALUE (axle, joint, self->axles) {
    if (joint->driver && joint->driver != joint) {
      joint->home = clamp(round_to(joint->shift + joint->ratio * joint->driver->home, 2 * DIGITS),
                          joint->range[0], joint->range[1]);
    }
    self->qpos[addresses[joint->id]] = joint->home;
  }
}

static void take_state(robot *self, const node *state) {
  EACH_CHILD (given, state, "joint") {
    axle *joint =
        attribute_of(given, "name") ? map_find(&self->axles, attribute_of(given, "name")) : NULL;
    if (joint && parse_numbers(attribute_of(given, "value"), &joint->home, 1) &&
        (joint->home < joint->range[0] || joint->home > joint->range[1])) {
      note(self, TOPIC_GUESSES, "The SRDF puts %s outside its limits; `home` has it at the limit.",
           quoted(self, joint->name));
    }
  }
}

static void pose_joints(robot *self, bend how, const node *state) {
  EACH_VALUE (axle, joint, self->axles) {
    const double middle = isfinite(joint->range[0]) ? (joint->range[0] + joint->range[1]) / 2 : 0;
    const bool is_outside = joint->range[0] > 0 || joint->range[1] < 0;
    const bool is_at_limit =
        fmin(-joint->range[0], joint->range[1]) < 0.05 * (joint->range[1] - joint->range[0]);
    joint->home =
        is_outside || how == BEND_TO_MIDDLE || (how == BEND_AWAY_FROM_LIMITS && is_at_limit)
            ? middle
            : 0;
  }
  // Each group of joints, such as an arm and its hand, has a state of that name.
  EACH_CHILD (group, state ? self->srdf : NULL, "group_state") {
    if (group == state || same(attribute_of(group, "name"), attribute_of(state, "name"))) {
      take_state(self, group);
    }
  }
  keep_within_limits(self);
}

// Whether the pair is new.
static bool add_pair(robot *self, map *pairs, int32_t a, int32_t b) {
  entry *pair =
      map_enter(self->memory, pairs, format(self->memory, "%d %d", a < b ? a : b, a < b ? b : a));
  const bool is_new = !pair->value;
  pair->value = add_element(self->memory, NULL, "exclude",
                            ATTRIBUTES("body1", mdl_model_element_name(self->model, "body", a),
                                       "body2", mdl_model_element_name(self->model, "body", b)));
  return is_new;
}

// The bodies that overlap in the current pose, apart from those in `excluded`.
static bool find_overlaps(robot *self, const map *excluded, map *found) {
  mdl_penetrations *list =
      mdl_model_penetrations(self->model, MDL_REFERENCE_POSE, self->qpos, least_depth,
                             self->work->options, self->work->diags);
  map all = {0};
  for (size_t i = 0; list && i < mdl_penetrations_count(list); i++) {
    const mdl_penetration *pair = mdl_penetrations_get(list, i);
    if (add_pair(self, &all, pair->body1, pair->body2) && !map_find(excluded, all.last->key)) {
      map_enter(self->memory, found, all.last->key)->value = all.last->value;
    }
  }
  mdl_penetrations_free(list);
  return list != NULL;
}

static int32_t colliding_body(const robot *self, const char *name) {
  const robot_link *owner = name ? map_find(&self->links, name) : NULL;
  return owner && owner->collisions->first ? mdl_model_element_id(self->model, "body", name) : -1;
}

static bool choose_pose(robot *self, const map *excluded, map *overlaps) {
  const node *state = srdf_pose(self);
  bend best = BEND_TO_LIMITS;
  for (bend how = 0; how < (state ? 1 : BEND_COUNT) && (!how || overlaps->count); how++) {
    map found = {0};
    pose_joints(self, how, state);
    if (!find_overlaps(self, excluded, &found)) {
      return false;
    }
    if (!how || found.count < overlaps->count) {
      best = how;
      *overlaps = found;
    }
  }
  pose_joints(self, best, state);
  if (state) {
    note(self, TOPIC_GUESSES, "`home` is the SRDF's pose %s.",
         quoted(self, attribute_of(state, "name") ? attribute_of(state, "name") : ""));
  } else if (self->axles.count) {
    static const char *const which[] = {"whose range leaves zero out",
                                        "whose range ends near zero, as links would overlap",
                                        "that has limits, as links would overlap"};
    note(self, TOPIC_GUESSES,
         "`home` is the zero pose, but with each joint %s at the middle of its range.",
         which[best]);
  }
  return true;
}

static bool add_exclusions(robot *self) {
  map excluded = {0};
  map overlaps = {0};
  EACH_CHILD (pair, self->srdf, "disable_collisions") {
    const int32_t a = colliding_body(self, attribute_of(pair, "link1"));
    const int32_t b = colliding_body(self, attribute_of(pair, "link2"));
    if (a >= 0 && b >= 0 && a != b) {
      add_pair(self, &excluded, a, b);
    }
  }
  if (excluded.count) {
    note(self, TOPIC_CONTACTS, "%zu pairs of links are excluded by %s.", excluded.count,
         quoted(self, self->srdf_name));
  }
  if (!choose_pose(self, &excluded, &overlaps)) {
    return false;
  }
  node *contact = add_element(self->memory, self->mjcf, "contact", NULL);
  EACH_VALUE (node, pair, excluded) {
    copy_children(self, contact, &(node){.first = pair});
  }
  EACH_VALUE (node, pair, overlaps) {
    copy_children(self, contact, &(node){.first = pair});
    note(self, TOPIC_CONTACTS, "%s and %s overlap at `home`, and are excluded.",
         quoted(self, attribute_of(pair, "body1")), quoted(self, attribute_of(pair, "body2")));
  }
  return true;
}

// The height of the free root at which the robot just clears the floor.
static double standing_height(robot *self, double height) {
  const vec3 down = {0, 0, -1};
  const frame *bodies = body_frames(self);
  double depth = farthest(self, bodies, down, COLLIDING_GEOMS);
  depth = isfinite(depth) ? depth : farthest(self, bodies, down, MOVING_GEOMS);
  return isfinite(depth) ? ceil((height + depth) * 1e4) / 1e4 : height;
}

static void stand_on_floor(robot *self) {
  const int32_t body = mdl_model_element_id(self->model, "body", self->root->name);
  const int32_t address =
      mdl_model_ints(self->model, "jnt_qposadr")[mdl_model_ints(self->model, "body_jntadr")[body]];
  double *home = self->qpos;
  self->qpos = (double *)mdl_model_doubles(self->model, "qpos0");
  const double upright = standing_height(self, home[address + 2]);
  self->qpos = home;
  home[address + 2] = standing_height(self, home[address + 2]);
  set_attribute(self->memory, self->root->body, "pos",
                NUMBERS(self, 0, home[address], home[address + 1], upright));
  if (!isfinite(farthest(self, body_frames(self), (vec3){0, 0, 1}, COLLIDING_GEOMS))) {
    note(self, TOPIC_CONTACTS, "The robot has no collision shapes, so it falls through the floor.");
  }
}

bool settle(robot *self) {
  const size_t count = (size_t)mdl_model_size(self->model, "nq");
  self->qpos = NEW(self->memory, double, count);
  for (size_t i = 0; i < count; i++) {
    self->qpos[i] = mdl_model_doubles(self->model, "qpos0")[i];
  }
  read_ranges(self);
  if (!add_exclusions(self)) {
    return false;
  }
  if (self->is_free) {
    stand_on_floor(self);
  }
  const frame *bodies = body_frames(self);
  double bounds[6];
  for (size_t i = 0; i < 6; i++) {
    double way[3] = {0};
    way[i % 3] = i < 3 ? -1 : 1;
    const double found = farthest(self, bodies, vec_at(way), ALL_GEOMS);
    bounds[i] = isfinite(found) ? way[i % 3] * found : 0;
  }
  self->low = vec_at(bounds);
  self->high = vec_at(bounds + 3);
  // Under a fixed robot the floor leaves room for whatever moves.
  const double clearance = 0.02;
  const double moving = -farthest(self, bodies, (vec3){0, 0, -1}, MOVING_GEOMS) - clearance;
  self->floor = self->is_free ? 0 : floor(fmin(0, fmin(self->low.z + 1e-3, moving)) * 1e3) / 1e3;
  return true;
}

size_t find_feet(const robot *self, const frame *bodies, vec3 *feet, bool *stands) {
  const mdl_model *model = self->model;
  const double near = 0.02 * (self->high.z - self->low.z);
  size_t count = 0;
  for (int32_t i = 0; i < mdl_model_element_count(model, "geom"); i++) {
    const int32_t body = mdl_model_ints(model, "geom_bodyid")[i];
    const frame pose = geom_frame(model, bodies, i);
    if (!stands[body] && mdl_model_ints(model, "geom_contype")[i] &&
        pose.position.z - extent(model, i, rotate(inverse(pose.turn), (vec3){0, 0, -1})) < near) {
      feet[body] = (vec3){pose.position.x, pose.position.y, 0};
      stands[body] = true;
      count++;
    }
  }
  return count;
}
