// The steps that compile one flex. Those with a result fail only when memory is refused.
#ifndef MDL_COMPILE_FLEX_FLEX_H
#define MDL_COMPILE_FLEX_FLEX_H

#include <stdbool.h>

#include "asset/cells/contents.h"
#include "asset/chain.h"
#include "base/rules.h"
#include "compile/compiler.h"
#include "derive/arrays.h"

enum {
  MDL_HINGE_BENDING_WIDTH = 10,  // between two patches of a shell
};

#define MDL_FLEX_FAIL(c, element, member, ...) \
  MDL_FAIL((c)->context, &(element)->base, &(element)->member, __VA_ARGS__)

// The two triangles on an edge.
typedef struct mdl_flap {
  int32_t ends[2];
  int32_t tips[2];  // the second is -1 on a border
} mdl_flap;

typedef struct mdl_flex_job {
  const mdl_flex *flex;
  size_t id;
  mdl_release release;

  // From the references.
  mdl_simplices mesh;  // its arrays come with the placement
  mdl_lattice lattice;
  int32_t *bodies;       // for each vertex
  int32_t *node_bodies;  // for each node
  bool has_lattice;      // with the right number of nodes
  bool one_body;         // all vertices are on it
  bool strained;         // some strain equality names the flex
  int32_t *materials;    // one for all, or one for each element
  double radius;
  double yield[2];  // of stretching and bending

  // From the placement, where points are in the world and tetrahedra all have one handedness.
  double axes[9];  // of the lattice, as rows
  double *nodes;   // along those axes
  mdl_cell_contents cells;

  // From the topology.
  size_t edge_count;
  int32_t *edges;          // 2 each
  int32_t *element_edges;  // for each edge of each element
  mdl_flap *flaps;         // for each edge of a sheet, if the model has them; or NULL
  int32_t *layers;         // for each element; NULL if all are 0
  MDL_VECTOR(int32_t) shell;
  MDL_VECTOR(int32_t) pairs;  // an element, then a vertex

  size_t plastic_size;  // of its part of the plastic state

  // Of a rod.
  mdl_chain chain;
  int32_t *twist_joints;      // for each edge along the chain, or -1; NULL if it has none
  MDL_VECTOR(double) hinges;  // their records
} mdl_flex_job;

struct mdl_compiled_flexes {
  mdl_flex_job *jobs;  // by id
};

// The corners that each edge of an element joins.
typedef struct mdl_edge_table {
  size_t count;
  uint8_t ends[6][2];
} mdl_edge_table;

const mdl_edge_table *mdl_edges_of(const mdl_simplices *mesh);

static inline const double *mdl_flex_point(const mdl_flex_job *job, int32_t vertex) {
  return job->mesh.points + 3 * (size_t)vertex;
}

static inline bool mdl_flex_bends(const mdl_flex *flex) {
  const mdl_shell_force forces = flex->elasticity->elastic2d;
  return forces == MDL_ELASTIC2D_BEND || forces == MDL_ELASTIC2D_BOTH;
}

static inline bool mdl_flex_stretches(const mdl_flex *flex) {
  const mdl_shell_force forces = flex->elasticity->elastic2d;
  return forces == MDL_ELASTIC2D_STRETCH || forces == MDL_ELASTIC2D_BOTH;
}

static inline bool mdl_flex_holds(const mdl_flex_job *job, mdl_rule_id rule) {
  return mdl_holds_in(job->release, rule);
}

static inline bool mdl_flex_is_rod(const mdl_flex_job *job) {
  return job->flex->dim == 1 && job->flex->elasticity->young > 0 && !job->flex->node.count &&
         !job->one_body && mdl_flex_holds(job, MDL_RULE_RODS);
}

// A lattice of which only the outside counts.
static inline bool mdl_flex_is_shell(const mdl_flex_job *job) {
  return job->lattice.order && job->flex->elasticity->elastic2d != MDL_ELASTIC2D_NONE;
}

// ---- material.c ----

// Check the constants, and fill `radius` and `yield`.
void mdl_flex_check_material(const mdl_compiler *c, mdl_flex_job *job);

// Check an equality against the material and the cells of the flex that it names.
void mdl_flex_check_equality(const mdl_compiler *c, const mdl_equality *equality,
                             const mdl_flex_job *job);

// Fill `plastic_size`, and write how the flex yields.
void mdl_flex_measure_plastic(const mdl_compiler *c, mdl_flex_job *job);

// ---- attachments.c ----

// Report bodies that cannot carry the flexes as they do. The flexes have been placed.
bool mdl_check_flex_bodies(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                           const mdl_flex_job *jobs, size_t count);

// Whether it has joints, and neither geoms nor bodies. `parents` has a flag for each body.
bool mdl_body_is_bare(const mdl_model *m, const bool *parents, int32_t body);

// A flag for each body that has children.
bool *mdl_find_parents(mdl_arena *arena, const mdl_model *m);

// ---- rods.c and twist.c ----

// Fill `chain`, `twist_joints` and `hinges`, and report what a rod cannot be.
bool mdl_flex_make_rod(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                       mdl_flex_job *job);
bool mdl_flex_find_twist_joints(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                                mdl_flex_job *job);

// ---- placement.c ----

typedef struct mdl_rest_pose {
  double pos[3];
  double quat[4];
} mdl_rest_pose;

// Of every body, in the world.
mdl_rest_pose *mdl_rest_poses(mdl_arena *arena, const mdl_model *m);

// Reports a lattice that is not square.
bool mdl_flex_place(const mdl_compiler *c, mdl_arena *arena, const mdl_rest_pose *poses,
                    mdl_flex_job *job);

// ---- topology.c ----

// Fill the edges and flaps.
bool mdl_flex_find_edges(mdl_arena *arena, mdl_flex_job *job);

// Fill the shell, layers and pairs.
bool mdl_flex_find_border(mdl_arena *arena, mdl_flex_job *job);

// ---- volumes.c ----

// The leaves of its tree: the elements in active layers.
size_t mdl_flex_leaf_count(const mdl_flex_job *job);

// Write flex_size and flex_vert0 and, if it has been given room, the tree.
bool mdl_flex_write_volumes(const mdl_compiler *c, const mdl_flex_job *job);

// ---- elements.c: for a flex without a lattice; the output starts as zeros ----

// The numbers that one element's stiffness takes.
size_t mdl_flex_element_width(const mdl_flex_job *job);

// Of the first `count` elements.
void mdl_flex_element_stiffness(const mdl_flex_job *job, size_t count, double *out);
void mdl_flex_flap_bending(const mdl_flex_job *job, double *out);

// ---- cells.c: likewise, for one with a lattice ----

// The numbers that all its finite elements take.
size_t mdl_flex_cell_stiffness_size(const mdl_flex_job *job);

// Whether some patch of a shell has no area.
bool mdl_flex_has_flat_patch(const mdl_flex_job *job);

bool mdl_flex_cell_stiffness(mdl_heap *heap, const mdl_flex_job *job, double *out);
void mdl_flex_hinge_bending(const mdl_flex_job *job, double *out);

// ---- modes.c ----

// Replace a negated stiffness matrix with the number of its modes of deformation, followed by the
// modes, each scaled by the root of its stiffness. `work` has room for two such matrices.
void mdl_strain_modes(double *matrix, size_t size, double *work);

// Append to such a list the twist of a patch with `side` by `side` nodes, which no membrane
// resists.
void mdl_add_twist_mode(double *modes, const double *nodes, size_t side, size_t normal,
                        double stiffness);

#endif
