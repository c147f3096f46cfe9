// What <gazebo> elements say that MJCF can say too: friction, IMUs and cameras.
#include "robot/robot.h"

enum { DIGITS = 6 };

// Both <mu1>0.5</mu1> and <mu1 value="0.5"/> are written.
static double setting(const node *parent, const char *name, double fallback) {
  const node *element = child_named(parent, name);
  double found = 0;
  return parse_numbers(text_in(element) ? text_in(element) : attribute_of(element, "value"), &found,
                       1) == 1
             ? found
             : fallback;
}

static frame pose_of(const node *sensor) {
  double numbers[6] = {0};
  const bool is_given = parse_numbers(text_in(child_named(sensor, "pose")), numbers, 6) == 6;
  return is_given ? (frame){vec_at(numbers), quat_of_rpy(vec_at(numbers + 3))}
                  : (frame){.turn.w = 1};
}

static const char *fitting_name(robot *self, const node *element, const char *fallback) {
  const char *name = attribute_of(element, "name");
  return take_name(self->memory, &self->site_names, name && *name ? name : fallback);
}

static void add_imu(robot *self, robot_link *owner, const node *sensor) {
  arena *memory = self->memory;
  const char *site = fitting_name(self, sensor, "imu");
  set_frame(self, add_element(memory, owner->fittings, "site", ATTRIBUTES("name", site)),
            pose_of(sensor));
  add_element(memory, self->sensors, "framequat",
              ATTRIBUTES("name", format(memory, "%s_orientation", site), "objtype", "site",
                         "objname", site));
  add_element(memory, self->sensors, "gyro",
              ATTRIBUTES("name", format(memory, "%s_gyro", site), "site", site));
  add_element(memory, self->sensors, "accelerometer",
              ATTRIBUTES("name", format(memory, "%s_accelerometer", site), "site", site));
}

// Gazebo's cameras look along x with z up, and MuJoCo's along -z with y up.
static void add_camera(robot *self, robot_link *owner, const node *sensor, const node *camera) {
  const node *image = child_named(camera, "image");
  const double width = round(clamp(setting(image, "width", 320), 1, 1e5));
  const double height = round(clamp(setting(image, "height", 240), 1, 1e5));
  const double across = clamp(setting(camera, "horizontal_fov", 1.047), 0.01, 3);
  const double fovy = 2 * atan(tan(across / 2) * height / width) * 180 / M_PI;
  const frame mount = pose_of(sensor);
  const frame lens = pose_of(camera);
  node *added = add_element(
      self->memory, owner->fittings, "camera",
      ATTRIBUTES("name", fitting_name(self, sensor, "camera"), "fovy", NUMBERS(self, DIGITS, fovy),
                 "resolution", format(self->memory, "%.0f %.0f", width, height)));
  set_frame(self, added,
            (frame){plus(mount.position, rotate(mount.turn, lens.position)),
                    compose(compose(mount.turn, lens.turn), (quat){0.5, {0.5, -0.5, -0.5}})});
}

static void read_sensor(robot *self, robot_link *owner, const node *sensor) {
  const char *type = attribute_of(sensor, "type");
  type = type ? type : "";
  if (same(type, "imu")) {
    add_imu(self, owner, sensor);
  } else if (is_among(type, "camera depth depth_camera rgbd_camera multicamera") &&
             child_named(sensor, "camera")) {
    EACH_CHILD (camera, sensor, "camera") {
      add_camera(self, owner, sensor, camera);
    }
  } else {
    note(self, TOPIC_LEFT_OUT, "a Gazebo sensor of type %s", quoted(self, type));
    return;
  }
  note(self, TOPIC_LEFT_OUT, "the rate, noise and plugins of a Gazebo sensor");
}

// MuJoCo takes the larger friction of two geoms, unless one has priority; Gazebo takes the smaller.
static void set_friction(robot *self, robot_link *owner, const node *block) {
  const double friction = setting(block, "mu1", setting(block, "mu", setting(block, "mu2", -1)));
  if (friction < 0) {
    return;
  }
  const double least = 0.02;  // below this, a contact with friction is so hard that it bounces
  const double most = 2;      // values such as 1e30 are Gazebo's way to say that nothing slips
  if (friction > most || friction != setting(block, "mu2", friction)) {
    note(self, TOPIC_CONTACTS, "%s has the friction %g in all directions, for Gazebo's %g and %g.",
         quoted(self, owner->name), fmin(friction, most), friction,
         setting(block, "mu2", friction));
  }
  for (node *geom = owner->collisions->first; geom; geom = geom->next) {
    set_attribute(self->memory, geom, "friction", NUMBERS(self, 0, fmin(friction, most)));
    set_attribute(self->memory, geom, "priority", "1");
    if (friction < least) {
      set_attribute(self->memory, geom, "condim", "1");
    }
  }
}

void read_gazebo(robot *self) {
  EACH_CHILD (block, self->urdf, "gazebo") {
    const char *reference = attribute_of(block, "reference");
    robot_link *owner = reference ? map_find(&self->links, reference) : NULL;
    if (owner) {
      set_friction(self, owner, block);
    }
    for (const node *child = block->first; child; child = child->next) {
      if (child->kind != MDL_NODE_ELEMENT || (owner && is_among(child->text, "mu mu1 mu2"))) {
        continue;
      }
      if (owner && same(child->text, "sensor")) {
        read_sensor(self, owner, child);
      } else {
        note(self, TOPIC_LEFT_OUT, "Gazebo's %s", quoted(self, child->text));
      }
    }
  }
  remove_children(self->urdf, "gazebo");
}
