// What the steps of an import share.
//
// Shapes, inertias and Gazebo's additions are taken out of the URDF. The library reads what is
// left, the links and joints, into MJCF, and the later steps fill that in. A step that returns bool
// is false after a report.
#ifndef IMPORT_ROBOT_ROBOT_H
#define IMPORT_ROBOT_ROBOT_H

#include "common/geometry.h"
#include "robot/import.h"

// For the equalities of mimics: gears give less than contacts do.
#define GEAR_SOLREF "0.005 1"

typedef struct frame {
  vec3 position;
  quat turn;
} frame;

typedef struct robot_link {
  const char *name;
  node *element;
  node *joint;  // to its parent; NULL for a root
  struct robot_link *parent;
  size_t child_count;
  node *visuals;     // geoms, as the children of an element that is never written
  node *collisions;  // likewise
  node *fittings;    // likewise: sites and cameras
  node *inertial;    // of MJCF, or NULL
  double mass;
  bool holds_mass;     // of its own, or in a link that is fixed to it
  bool floats_inside;  // its joint is floating, and its parent is not the world
  node *body;
} robot_link;

// A hinge or slide.
typedef struct axle {
  const char *name;
  robot_link *child;
  int32_t id;  // in the compiled model
  double effort;
  double speed;
  bool is_wheel;
  struct axle *leader;  // that it mimics
  double multiplier;
  double offset;
  struct axle *driver;  // the last of its leaders, or itself; NULL in a ring of mimics
  double ratio;         // its value is `shift` plus `ratio` times the driver's
  double shift;
  double range[2];  // infinite if there is none
  double home;
  double inertia;  // that it moves
  double load;     // of gravity at home
  double reach;    // the most that gravity could pull with, were the axis level
} axle;

typedef enum topic {
  TOPIC_GUESSES,
  TOPIC_INERTIAS,
  TOPIC_MESHES,
  TOPIC_ACTUATORS,
  TOPIC_CONTACTS,
  TOPIC_LEFT_OUT,
  TOPIC_COUNT
} topic;

typedef struct robot {
  job *work;
  arena *memory;
  const import_settings *settings;
  const char *name;
  node *urdf;
  node *srdf;  // or NULL
  const char *srdf_name;
  map links;
  map axles;
  robot_link *root;
  bool is_free;

  node *mjcf;
  node *assets;   // its <asset>
  node *sensors;  // its <sensor>
  map files;      // paths in the folder, to their bytes
  map contents;   // the bytes of assets, to their names
  map file_names;
  map material_names;
  map materials;    // colours with textures, to names
  map conversions;  // mesh files with their scales and uses, to what they became
  map geom_names;
  map site_names;  // also of cameras and sensors

  mdl_model *model;  // of the bodies and geoms
  double *qpos;      // at home
  double floor;
  vec3 low;  // the bounds of the geoms at home
  vec3 high;
  size_t actuator_count;

  map notes[TOPIC_COUNT];  // sentences, to how often each was said
} robot;

// Loop over the values of a map that are not NULL; `at_ITEM` is the entry.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define EACH_VALUE(type, item, table)                                            \
  for (entry *at_##item = (table).first; at_##item; at_##item = at_##item->next) \
    for (type *item = at_##item->value; item; item = NULL)
// NOLINTEND(bugprone-macro-parentheses)

// values.c

// Read an attribute of `element`, which may be NULL. False if it is absent, or after a report.
bool read_numbers(const robot *self, const node *element, const char *name, double *values,
                  size_t count);
double number_or(const robot *self, const node *element, const char *name, double fallback);

// The number of finite reals that are all of `text`, of which `capacity` are stored; 0 for other
// text.
size_t parse_numbers(const char *text, double *values, size_t capacity);

// The <origin> in `element`.
frame read_origin(const robot *self, const node *element);

// Exactly, or in `digits` significant digits if that is not 0.
const char *numbers_text(const robot *self, const double *values, size_t count, int digits);
#define NUMBERS(self, digits, ...)                  \
  numbers_text(self, (const double[]){__VA_ARGS__}, \
               sizeof((const double[]){__VA_ARGS__}) / sizeof(double), digits)

double round_to(double real, int digits);
void set_frame(const robot *self, node *element, frame pose);

// Append a copy of each child of `from`.
void copy_children(const robot *self, node *to, const node *from);

// report.c

// A sentence for the README. Pass what comes from a file through `quoted`.
__attribute__((format(printf, 3, 4))) void note(robot *self, topic about, const char *pattern, ...);
const char *quoted(const robot *self, const char *text);
const char *write_readme(const robot *self, const char *file);
const char *summarise(const robot *self);

// On a terminal, once the import has proved slow; `done` equal to `total` clears the line.
void show_progress(size_t done, size_t total);

// assets.c

typedef struct look {
  const char *name;
  double rgba[4];
  const char *texture;  // the asset's name, or NULL
} look;

typedef struct mesh_piece {
  const char *mesh;
  const char *material;  // NULL if the file gives it none
  bool has_uvs;
} mesh_piece;

typedef VECTOR(mesh_piece) mesh_pieces;

void add_file(robot *self, const char *path, const char *data, size_t size);

// Each returns the asset's name. A texture that cannot be had is noted, and gives NULL.
const char *add_material(robot *self, const look *wanted);
const char *add_texture(robot *self, const char *path, const char *written);

// Where a URDF's `filename` leads, or NULL.
const char *find_file(robot *self, const char *filename);

// The assets for a URDF's <mesh>; none after a report.
const mesh_pieces *convert_mesh(robot *self, const node *mesh, bool is_visual);

// shapes.c, inertia.c, gazebo.c: take these out of the URDF.
void read_shapes(robot *self);
void read_inertias(robot *self);
void read_gazebo(robot *self);

// srdf.c

bool find_srdf(robot *self);

// The <group_state> that is most like a home, or NULL.
const node *srdf_pose(const robot *self);

// bodies.c

bool read_links(robot *self);
void choose_base(robot *self);
bool build_bodies(robot *self);

// compile.c

// The tree as the library reads it, with the folder's files. NULL after a report, or without one if
// `diags` is NULL. The caller frees the result.
mdl_model *compile_tree(robot *self, const node *tree, mdl_diags *diags);

// The library's MJCF for the links and joints that are left in the URDF; NULL after a report.
node *convert_skeleton(robot *self);

// Add the tree to the folder's files, as `tidy` writes it.
bool add_tidy_file(robot *self, const node *tree, const char *path);

// home.c: choose the pose, exclude what overlaps in it, and set the robot on the floor.
bool settle(robot *self);

// Where each body is at home.
const frame *body_frames(const robot *self);

// Mark the bodies that touch the floor at home, and say where. Returns their number.
size_t find_feet(const robot *self, const frame *bodies, vec3 *feet, bool *stands);

// actuators.c: also the key `home`.
void add_actuators(robot *self);

#endif
