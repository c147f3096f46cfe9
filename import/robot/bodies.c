// Links and joints: the base, and the tree of bodies.
#include "robot/robot.h"

static robot_link *link_in(const robot *self, const node *joint, const char *role) {
  const char *name = attribute_of(child_named(joint, role), "link");
  return name ? map_find(&self->links, name) : NULL;
}

static bool has_type(const node *joint, const char *types) {
  const char *type = attribute_of(joint, "type");
  return type && is_among(type, types);
}

static void read_joint(robot *self, node *joint) {
  robot_link *child = link_in(self, joint, "child");
  robot_link *parent = link_in(self, joint, "parent");
  const char *name = attribute_of(joint, "name");
  if (!child || !parent || !name) {
    return;  // the library reports it
  }
  child->joint = joint;
  child->parent = parent;
  parent->child_count++;
  if (has_type(joint, "revolute continuous prismatic") && *name) {
    axle *made = NEW(self->memory, axle, 1);
    *made = (axle){.name = name,
                   .child = child,
                   .effort = fabs(number_or(self, child_named(joint, "limit"), "effort", 0)),
                   .speed = fabs(number_or(self, child_named(joint, "limit"), "velocity", 0))};
    map_enter(self->memory, &self->axles, name)->value = made;
  }
}

bool read_links(robot *self) {
  EACH_CHILD (element, self->urdf, "link") {
    const char *name = attribute_of(element, "name");
    robot_link *made = NEW(self->memory, robot_link, 1);
    node *holders = NEW(self->memory, node, 3);
    *made = (robot_link){.name = name,
                         .element = element,
                         .visuals = holders,
                         .collisions = holders + 1,
                         .fittings = holders + 2};
    if (name) {
      map_enter(self->memory, &self->links, name)->value = made;
      take_name(self->memory, &self->site_names, name);
    }
  }
  EACH_CHILD (joint, self->urdf, "joint") {
    read_joint(self, joint);
  }
  // The robot's root is below the world, if there is one.
  EACH_VALUE (robot_link, part, self->links) {
    const bool is_top =
        !same(part->name, "world") && (!part->parent || same(part->parent->name, "world"));
    self->root =
        is_top && (!self->root || part->child_count > self->root->child_count) ? part : self->root;
  }
  return self->links.count ||
         report(self->work, "missing", self->urdf->origin, "the robot has no <link>");
}

static bool is_wheel(const axle *joint) {
  const robot_link *child = joint->child;
  const node *shape = child->collisions->first;
  const bool is_called_so = mentions(joint->name, "wheel") || mentions(child->name, "wheel");
  const node *limit = child_named(child->joint, "limit");
  double upper = 0;
  parse_numbers(attribute_of(limit, "upper"), &upper, 1);
  const bool is_endless =
      has_type(child->joint, "continuous") || (has_type(child->joint, "revolute") && upper > 1e3);
  double size[2] = {0};
  const bool is_disc = shape && !shape->next && same(attribute_of(shape, "type"), "cylinder") &&
                       parse_numbers(attribute_of(shape, "size"), size, 2) == 2 &&
                       size[0] > size[1] && !child->child_count && child->parent->child_count > 1;
  return is_endless && !mentions(joint->name, "steer") && (is_called_so || is_disc);
}

// Why the base should be free; NULL if it should not.
static const char *reason_to_move(const robot *self) {
  size_t wheels = 0;
  size_t legs = 0;
  size_t rotors = 0;
  EACH_VALUE (const axle, joint, self->axles) {
    wheels += joint->is_wheel;
  }
  EACH_VALUE (const robot_link, part, self->links) {
    legs += mentions(part->name, "foot ankle knee thigh calf shank leg") &&
            !mentions(part->name, "footprint allegro");
    rotors += mentions(part->name, "propeller thruster rotor_");
  }
  EACH_CHILD (joint, self->srdf, "virtual_joint") {
    return has_type(joint, "floating planar") ? "its SRDF has a virtual joint that moves" : NULL;
  }
  return wheels > 1                            ? "it has wheels"
         : legs > 1 && self->root->child_count ? "it has legs"
         : rotors > 2                          ? "it has rotors"
                                               : NULL;
}

// MuJoCo's free joints are children of the world, so a stand-in for that is replaced by it.
static void lift_floating_joints(robot *self) {
  bool has_world = map_find(&self->links, "world") != NULL;
  EACH_VALUE (robot_link, part, self->links) {
    robot_link *parent = part->parent;
    if (has_type(part->joint, "floating") && !parent->parent && !same(parent->name, "world")) {
      if (!has_world) {
        add_element(self->memory, self->urdf, "link", ATTRIBUTES("name", "world"));
        has_world = true;
      }
      set_attribute(self->memory, child_named(part->joint, "parent"), "link", "world");
      self->root = --parent->child_count ? self->root : part;
    } else if (has_type(part->joint, "floating") && parent->parent) {
      part->floats_inside = true;
      set_attribute(self->memory, part->joint, "type", "spherical");
    }
  }
}

void choose_base(robot *self) {
  const base_kind wanted = self->settings->base;
  EACH_VALUE (axle, joint, self->axles) {
    joint->is_wheel = is_wheel(joint);
  }
  lift_floating_joints(self);
  if (!self->root) {
    return;
  }
  node *joint = self->root->joint;
  const bool floats = has_type(joint, "floating");
  const char *reason = floats ? "it has a floating joint" : joint ? NULL : reason_to_move(self);
  self->is_free = wanted == BASE_GUESSED ? reason != NULL : wanted == BASE_FREE;
  if (wanted == BASE_GUESSED) {
    note(self, TOPIC_GUESSES, "The base is %s, because %s. `--base %s` changes that.",
         reason ? "free" : "fixed",
         reason  ? reason
         : joint ? "it is joined to the world"
                 : "nothing suggests that the robot moves about",
         reason ? "fixed" : "free");
  }
  if (floats && !self->is_free) {
    set_attribute(self->memory, joint, "type", "fixed");
    note(self, TOPIC_LEFT_OUT, "the floating joint of the base, which `--base fixed` welds");
  } else if (self->is_free && joint && !has_type(joint, "fixed floating")) {
    report(self->work, "conflict", place_of(joint, "type"),
           "--base free cannot free a robot that this joint holds to the world");
  }
}

// Below the top, MuJoCo has no free joint.
static void split_free_joint(robot *self, node *body, const node *joint) {
  static const char *const axes[] = {"1 0 0", "0 1 0", "0 0 1"};
  const char *name = attribute_of(joint, "name") ? attribute_of(joint, "name") : "";
  for (size_t i = 0; i < 3; i++) {
    add_element(self->memory, body, "joint",
                ATTRIBUTES("name", format(self->memory, "%s_T%c", name, "XYZ"[i]), "type", "slide",
                           "axis", axes[i]));
  }
  add_element(self->memory, body, "joint", ATTRIBUTES("name", name, "type", "ball"));
  note(self, TOPIC_GUESSES,
       "The floating joint %s is three slides and a ball, as its parent is not the world.",
       quoted(self, name));
}

static void add_joints(robot *self, robot_link *owner, const node *source) {
  EACH_CHILD (joint, source, "joint") {
    const char *name = attribute_of(joint, "name");
    if (has_type(joint, "free")) {
      add_element(self->memory, owner->body, "freejoint", ATTRIBUTES("name", name));
    } else if (owner->floats_inside) {
      split_free_joint(self, owner->body, joint);
    } else {
      node *copy = add_element(self->memory, owner->body, "joint", NULL);
      copy->origin = owner->joint ? owner->joint->origin : copy->origin;
      for (size_t i = 0; i < joint->attributes.count; i++) {
        // An actuator has the limit, if there is one.
        if (self->settings->drive == DRIVE_NONE ||
            !after(joint->attributes.items[i].name, "actuatorfrc")) {
          PUSH(self->memory, &copy->attributes, joint->attributes.items[i]);
        }
      }
    }
  }
  if (owner == self->root && self->is_free && !child_named(source, "joint")) {
    add_element(self->memory, owner->body, "freejoint",
                ATTRIBUTES("name", map_find(&self->axles, "root") ? NULL : "root"));
  }
}

static void add_contents(robot *self, node *body, const robot_link *owner) {
  copy_children(self, body, owner->visuals);
  copy_children(self, body, owner->collisions);
  copy_children(self, body, owner->fittings);
}

static void add_body(robot *self, node *parent, const node *source) {
  robot_link *owner =
      map_find(&self->links, attribute_of(source, "name") ? attribute_of(source, "name") : "");
  if (!owner) {
    return;
  }
  const bool is_site = owner != self->root && !child_named(source, "body") &&
                       !child_named(source, "joint") && !owner->inertial &&
                       !owner->visuals->first && !owner->fittings->first;
  node *body = add_element(self->memory, parent, is_site ? "site" : "body",
                           ATTRIBUTES("name", owner->name, "group", is_site ? "4" : NULL));
  double position[3] = {0};
  double turn[4] = {1, 0, 0, 0};
  read_numbers(self, source, "pos", position, 3);
  read_numbers(self, source, "quat", turn, 4);
  set_frame(self, body, (frame){vec_at(position), quat_at(turn)});
  body->origin = owner->element->origin;
  if (!is_site) {
    owner->body = body;
    copy_children(self, body, &(node){.first = owner->inertial});
    add_joints(self, owner, source);
    add_contents(self, body, owner);
    EACH_CHILD (child, source, "body") {
      add_body(self, body, child);
    }
  }
}

static void add_settings(robot *self, const node *skeleton) {
  arena *memory = self->memory;
  add_element(memory, self->mjcf, "compiler",
              ATTRIBUTES("angle", "radian", "meshdir", "assets", "texturedir", "assets"));
  node *option =
      add_element(memory, self->mjcf, "option", ATTRIBUTES("integrator", "implicitfast"));
  const node *given = child_named(skeleton, "option");
  for (size_t i = 0; given && i < given->attributes.count; i++) {
    set_attribute(memory, option, given->attributes.items[i].name,
                  given->attributes.items[i].value);
  }
  copy_children(self, option, given ? given : &(node){0});
  const node *block = child_named(self->urdf, "mujoco");
  if (child_named(block, "compiler") || child_named(block, "size")) {
    note(self, TOPIC_LEFT_OUT, "the `compiler` and `size` settings of the URDF's `mujoco` block");
  }
  node *classes = add_element(memory, self->mjcf, "default", NULL);
  add_element(memory, add_element(memory, classes, "default", ATTRIBUTES("class", "visual")),
              "geom", ATTRIBUTES("contype", "0", "conaffinity", "0", "group", "2", "density", "0"));
  add_element(memory, add_element(memory, classes, "default", ATTRIBUTES("class", "collision")),
              "geom", ATTRIBUTES("group", "3"));
}

static void add_equalities(robot *self, const node *skeleton) {
  node *equalities = add_element(self->memory, self->mjcf, "equality", NULL);
  EACH_CHILD (equality, child_named(skeleton, "equality"), "joint") {
    axle *follower = map_find(&self->axles, attribute_of(equality, "joint1"));
    double terms[2] = {0, 1};
    parse_numbers(attribute_of(equality, "polycoef"), terms, 2);
    if (follower) {
      follower->leader = map_find(&self->axles, attribute_of(equality, "joint2"));
      follower->offset = terms[0];
      follower->multiplier = terms[1];
    }
    set_attribute(self->memory, equality, "solref", GEAR_SOLREF);
    add_element(self->memory, equalities, "joint", NULL)->attributes = equality->attributes;
  }
}

bool build_bodies(robot *self) {
  const node *skeleton = convert_skeleton(self);
  if (!skeleton || has_errors(self->work)) {
    return false;
  }
  self->mjcf = add_element(self->memory, NULL, "mujoco", ATTRIBUTES("model", self->name));
  add_settings(self, skeleton);
  node *assets = add_element(self->memory, self->mjcf, "asset", NULL);
  static const char *const kinds[] = {"texture", "material", "mesh"};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    EACH_CHILD (asset, self->assets, kinds[i]) {
      add_element(self->memory, assets, kinds[i], NULL)->attributes = asset->attributes;
    }
  }
  node *world = add_element(self->memory, self->mjcf, "worldbody", NULL);
  const robot_link *ground = map_find(&self->links, "world");
  if (ground) {
    add_contents(self, world, ground);
  }
  EACH_CHILD (body, child_named(skeleton, "worldbody"), "body") {
    add_body(self, world, body);
  }
  add_equalities(self, skeleton);
  copy_children(self, add_element(self->memory, self->mjcf, "sensor", NULL), self->sensors);
  self->model = compile_tree(self, self->mjcf, self->work->diags);
  return self->model != NULL;
}
