// From the flat lists of links and joints to a tree of bodies. It does not recurse.
#include <string.h>

#include "base/spelling.h"
#include "read/urdf/robot.h"

// In a saved file, <mujoco> and <worldbody> enclose the bodies, and the deepest holds a geom.
enum { LEVELS_AROUND_BODIES = 3 };

static const mdl_keyword motion_words[] = {
    {.word = "revolute", .value = MDL_URDF_REVOLUTE},
    {.word = "continuous", .value = MDL_URDF_CONTINUOUS},
    {.word = "prismatic", .value = MDL_URDF_PRISMATIC},
    {.word = "fixed", .value = MDL_URDF_FIXED},
    {.word = "floating", .value = MDL_URDF_FLOATING},
    {.word = "planar", .value = MDL_URDF_PLANAR},
    {.word = "spherical", .value = MDL_URDF_SPHERICAL},  // an extension of Bullet's
};

static size_t count_children(const mdl_xml_node *parent, const char *name) {
  size_t count = 0;
  for (const mdl_xml_node *node = parent->first_child; node; node = node->next) {
    count += strcmp(node->name, name) == 0;
  }
  return count;
}

static void add_link(mdl_robot *robot, mdl_names *names, const mdl_xml_node *node) {
  mdl_urdf_link *link = &robot->links[robot->link_count];
  link->node = node;
  link->name = mdl_urdf_text((mdl_urdf_node){robot, NULL, node}, "name");
  const mdl_urdf_link *first =
      link->name ? mdl_names_add(names, robot->scratch, link->name, link) : NULL;
  if (first == link) {
    robot->link_count++;
  } else if (first) {
    mdl_report(robot->context->diags, MDL_E_DUPLICATE_NAME, mdl_loc_value(node->loc, "name"),
               "there is already a link named '%s'", link->name);
    mdl_note_at(robot->context->diags, first->node->loc, "the first is here");
  }
}

// The link that a joint's <parent> or <child> names, or NULL.
static mdl_urdf_link *find_end(mdl_urdf_node joint, const mdl_names *names, const char *end) {
  mdl_robot *robot = joint.robot;
  mdl_diags *diags = robot->context->diags;
  const mdl_urdf_node at = mdl_urdf_child(joint, end, MDL_URDF_REQUIRED);
  const char *name = mdl_urdf_text(at, "link");
  mdl_urdf_link *link = name ? mdl_names_find(names, name) : NULL;
  if (link || !name || mdl_urdf_is_template(at, "link")) {
    return link;
  }
  mdl_report(diags, MDL_E_UNKNOWN_NAME, mdl_loc_value(at.node->loc, "link"), "no link named '%s'",
             name);
  const char *nearest = mdl_suggest_name(diags, names, name);
  if (robot->first_macro) {
    mdl_urdf_advise_xacro(robot, "if a macro defines it, ");
  } else if (strcmp(name, robot->spec->root->world->base.name) == 0) {
    mdl_hint(diags, "add <link name=\"%s\"/>", name);
  } else if (nearest) {
    mdl_hint(diags, "did you mean '%s'?", nearest);
  }
  return NULL;
}

static void adopt(mdl_urdf_link *parent, mdl_urdf_link *child) {
  child->parent = parent;
  *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
  parent->last_child = child;
}

static void add_joint(mdl_robot *robot, const mdl_names *links, const mdl_xml_node *node) {
  mdl_diags *diags = robot->context->diags;
  const mdl_urdf_node at = {robot, NULL, node};
  mdl_urdf_joint *joint = &robot->joints[robot->joint_count++];
  int32_t motion = MDL_URDF_FIXED;
  const char *name = mdl_urdf_text(at, "name");
  mdl_urdf_keyword(at, "type", &(mdl_keywords){motion_words, MDL_COUNT_OF(motion_words)}, &motion);
  *joint = (mdl_urdf_joint){node, name ? name : "", (mdl_urdf_motion)motion};
  mdl_urdf_link *parent = find_end(at, links, "parent");
  mdl_urdf_link *child = find_end(at, links, "child");
  if (!mdl_names_add(&robot->joint_names, robot->scratch, joint->name, joint) || !child) {
    return;
  }
  if (child->joint) {
    mdl_report(diags, MDL_E_BAD_TREE, mdl_xml_child(node, "child")->loc,
               "link '%s' is the child of two joints", child->name);
    mdl_note_at(diags, child->joint->node->loc, "the first is here");
    mdl_hint(diags, "URDF cannot close a loop; in the saved MJCF, a <connect> equality can");
    return;
  }
  child->joint = joint;
  if (parent) {
    adopt(parent, child);
  }
}

// As in MuJoCo, the link with the world's name is the world, wherever it stands.
static bool make_body(mdl_robot *robot, mdl_urdf_link *link) {
  const mdl_context *context = robot->context;
  mdl_body *world = robot->spec->root->world;
  const bool fixed = link->parent && link->joint->motion == MDL_URDF_FIXED;
  link->weld = fixed ? link->parent->weld : link;
  if (strcmp(link->name, world->base.name) == 0) {
    link->body = world;
    return true;
  }
  link->depth = link->parent ? link->parent->depth + 1 : 1;
  if (!mdl_within_limit(context, link->node->loc, link->depth + LEVELS_AROUND_BODIES,
                        "levels of nested elements", context->options->max_depth, "max_depth")) {
    return false;
  }
  mdl_element *parent = link->parent ? &link->parent->body->base : &world->base;
  link->body =
      (mdl_body *)mdl_spec_append(robot->spec, parent, MDL_TAG_BODY, NULL, link->node->loc);
  return link->body && mdl_urdf_name(robot, &link->body->base, link->name);
}

static bool make_bodies(mdl_robot *robot, mdl_urdf_link *root) {
  for (mdl_urdf_link *link = root; link;) {
    if (!make_body(robot, link)) {
      return false;
    }
    if (link->first_child) {
      link = link->first_child;
      continue;
    }
    while (link != root && !link->next) {
      link = link->parent;
    }
    link = link == root ? NULL : link->next;
  }
  return true;
}

static bool make_trees(mdl_robot *robot) {
  mdl_diags *diags = robot->context->diags;
  const mdl_urdf_link *first = NULL;
  for (size_t i = 0; i < robot->link_count; i++) {
    mdl_urdf_link *link = &robot->links[i];
    if (link->parent) {
      continue;
    }
    if (first && !link->joint) {
      mdl_report(diags, MDL_W_SURPRISE, link->node->loc,
                 "link '%s' is a second root; it is fixed to the world at the origin", link->name);
      mdl_note_at(diags, first->node->loc, "the first root is here");
    } else if (!link->joint) {
      first = link;
    }
    if (!make_bodies(robot, link)) {
      return false;
    }
  }
  return true;
}

// A link that no root reaches lies on a loop, or hangs from one.
static bool refuse_loops(const mdl_robot *robot) {
  bool sound = true;
  for (size_t i = 0; i < robot->link_count; i++) {
    mdl_urdf_link *start = &robot->links[i];
    if (start->body) {
      continue;
    }
    sound = false;
    mdl_urdf_link *link = start;
    for (; !link->walk; link = link->parent) {
      link->walk = i + 1;
    }
    if (link->walk == i + 1) {
      mdl_report(robot->context->diags, MDL_E_BAD_TREE, link->joint->node->loc,
                 "joint '%s' closes a loop: link '%s' is its own ancestor", link->joint->name,
                 link->name);
    }
  }
  return sound;
}

bool mdl_urdf_read_tree(mdl_robot *robot) {
  const mdl_xml_node *root = robot->root;
  robot->links = MDL_NEW(robot->scratch, mdl_urdf_link, count_children(root, "link"));
  robot->joints = MDL_NEW(robot->scratch, mdl_urdf_joint, count_children(root, "joint"));
  if (!robot->links || !robot->joints) {
    return false;
  }
  mdl_names links = {0};
  for (const mdl_xml_node *node = root->first_child; node; node = node->next) {
    if (strcmp(node->name, "link") == 0) {
      add_link(robot, &links, node);
    }
  }
  for (const mdl_xml_node *node = root->first_child; node; node = node->next) {
    if (strcmp(node->name, "joint") == 0) {
      add_joint(robot, &links, node);
    }
  }
  return !robot->needs_xacro && !robot->context->heap->fault && make_trees(robot) &&
         refuse_loops(robot);
}
