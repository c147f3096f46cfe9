// What the parts of the URDF reader share.
//
// A function that returns bool for a whole step is false when reading cannot go on. A mistake in
// one element is reported, marks it broken, and lets the others be read.
#ifndef MDL_READ_URDF_ROBOT_H
#define MDL_READ_URDF_ROBOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/rules.h"
#include "read/reader.h"
#include "read/urdf/locator.h"

typedef enum mdl_urdf_motion {
  MDL_URDF_REVOLUTE,
  MDL_URDF_CONTINUOUS,
  MDL_URDF_PRISMATIC,
  MDL_URDF_FIXED,
  MDL_URDF_FLOATING,
  MDL_URDF_PLANAR,
  MDL_URDF_SPHERICAL,
} mdl_urdf_motion;

typedef struct mdl_urdf_joint {
  const mdl_xml_node *node;
  const char *name;
  mdl_urdf_motion motion;
} mdl_urdf_joint;

typedef struct mdl_urdf_link mdl_urdf_link;
struct mdl_urdf_link {
  const mdl_xml_node *node;
  const char *name;
  const mdl_urdf_joint *joint;  // to its parent; NULL for a root
  mdl_urdf_link *parent;
  mdl_urdf_link *first_child;
  mdl_urdf_link *last_child;
  mdl_urdf_link *next;
  mdl_body *body;       // the world, for the link of that name
  mdl_urdf_link *weld;  // the topmost link that it is fixed to, often itself
  bool mass_is_stated;  // of a `weld`: by it, or by a link that is fixed to it
  size_t depth;
  size_t walk;  // which search for a loop passed it first, from 1
};

// One entry of the summary of what is left out.
typedef struct mdl_urdf_loss {
  const char *what;
  size_t count;
  struct mdl_urdf_loss *next;
} mdl_urdf_loss;

typedef struct mdl_robot {
  mdl_reader *reader;
  const mdl_context *context;
  mdl_spec *spec;
  mdl_arena *scratch;
  const mdl_xml_node *root;
  bool like_mujoco;
  const mdl_xml_node *first_macro;  // of xacro, or NULL
  bool needs_xacro;                 // that has been reported

  mdl_urdf_link *links;  // in the order of the file, like the joints
  size_t link_count;
  mdl_urdf_joint *joints;
  size_t joint_count;
  mdl_names joint_names;
  mdl_names materials;   // to the <material> that has the colour
  mdl_names geom_names;  // that are taken
  mdl_names mesh_uses;   // a file and scale, to the mesh that geoms refer to
  mdl_names mesh_stems;  // to the number of meshes made from it
  mdl_names mesh_names;  // that are taken
  mdl_locator locator;

  mdl_names loss_names;
  mdl_urdf_loss *first_loss;
  mdl_urdf_loss *last_loss;
} mdl_robot;

// Whether the specification is to be followed on a point where MuJoCo does so only under `rule`.
static inline bool mdl_urdf_follows(const mdl_robot *robot, mdl_rule_id rule) {
  return !robot->like_mujoco || mdl_holds(robot->context, rule);
}

// values.c

typedef enum mdl_urdf_need { MDL_URDF_OPTIONAL, MDL_URDF_REQUIRED } mdl_urdf_need;

// An XML element being read, whose mistakes mark `owner` as broken. `node` is NULL where the
// element is absent, and so is everything in it.
typedef struct mdl_urdf_node {
  mdl_robot *robot;
  mdl_element *owner;
  const mdl_xml_node *node;
} mdl_urdf_node;

// The only child of that name.
mdl_urdf_node mdl_urdf_child(mdl_urdf_node at, const char *name, mdl_urdf_need need);

// A required attribute, or NULL.
const char *mdl_urdf_text(mdl_urdf_node at, const char *name);

// Each returns whether it stored something.
bool mdl_urdf_reals(mdl_urdf_node at, const char *name, mdl_urdf_need need, double *values,
                    uint8_t count);
bool mdl_urdf_color(mdl_urdf_node color, float rgba[4]);
bool mdl_urdf_keyword(mdl_urdf_node at, const char *name, const mdl_keywords *keywords,
                      int32_t *value);

// Read the <origin> inside `at`, if it has one.
void mdl_urdf_origin(mdl_urdf_node at, double pos[3], double quat[4]);

// Give an element a copy of `name`; an empty one leaves it unnamed.
bool mdl_urdf_name(const mdl_robot *robot, mdl_element *element, const char *name);

// Say, once, that the file must go through xacro first. Always false.
bool mdl_urdf_refuse_xacro(mdl_robot *robot, mdl_loc loc);

// Advise, for the latest report, to expand the file's macros. `condition` leads the sentence.
void mdl_urdf_advise_xacro(const mdl_robot *robot, const char *condition);

// Whether `text`, which may be NULL, has an expression of xacro.
bool mdl_urdf_has_expression(const char *text);

// Refuse an attribute that has an expression of xacro. Returns whether it has one.
bool mdl_urdf_is_template(mdl_urdf_node at, const char *name);

// settings.c: the <mujoco> block, and the caller's options.
bool mdl_urdf_read_settings(mdl_robot *robot);

// tree.c: fill `links` and `joints`, and give each link an empty body in its place.
bool mdl_urdf_read_tree(mdl_robot *robot);

// inertia.c: start each body with its <inertial>.
bool mdl_urdf_read_inertias(mdl_robot *robot);

// link.c: the shapes of a link's body, and the joint to its parent.
bool mdl_urdf_read_link(mdl_robot *robot, const mdl_urdf_link *link);

// joint.c
bool mdl_urdf_read_joint(mdl_robot *robot, const mdl_urdf_link *child);
bool mdl_urdf_read_mimics(mdl_robot *robot);

// meshes.c: point a geom at the asset for a <mesh>, which is made on first use.
bool mdl_urdf_read_mesh(mdl_urdf_node mesh, mdl_geom *geom);

// packages.c: the path, from the mesh folder, for a <mesh>'s `filename`. NULL after a report.
const char *mdl_urdf_locate(mdl_robot *robot, const char *filename, mdl_loc loc);

// losses.c

// Count something that is left out. `what` must last; a refused allocation shows in the heap.
void mdl_urdf_lose(mdl_robot *robot, const char *what);

// Add all the elements and attributes that are never read, and warn.
void mdl_urdf_report_losses(mdl_robot *robot);

#endif
