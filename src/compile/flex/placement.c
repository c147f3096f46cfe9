// Where the vertices and nodes of a flex are in the reference pose.
#include "base/linalg.h"
#include "compile/flex/flex.h"

// How far the axes of a lattice may be from orthonormal.
static const double square_tolerance = 1e-8;

// The share of its width by which a lattice must pass the vertices to count as larger.
static const double box_tolerance = 1e-9;

static void to_world(double out[3], const mdl_rest_pose *pose, const double local[3]) {
  mdl_quat_turn(out, pose->quat, local);
  mdl_add3(out, out, pose->pos);
}

mdl_rest_pose *mdl_rest_poses(mdl_arena *arena, const mdl_model *m) {
  mdl_rest_pose *poses = mdl_arena_raw(arena, (size_t)m->nbody, sizeof *poses);
  if (!poses) {
    return NULL;
  }
  poses[0] = (mdl_rest_pose){.quat = {1, 0, 0, 0}};
  for (int64_t body = 1; body < m->nbody; body++) {
    const mdl_rest_pose *parent = &poses[m->body_parentid[body]];
    to_world(poses[body].pos, parent, m->body_pos + 3 * body);
    mdl_quat_compose(poses[body].quat, parent->quat, m->body_quat + 4 * body);
  }
  return poses;
}

static double *place_all(mdl_arena *arena, const mdl_rest_pose *poses, const int32_t *bodies,
                         const mdl_reals *offsets, size_t count) {
  double *points = mdl_arena_raw(arena, 3 * count, sizeof *points);
  for (size_t i = 0; points && i < count; i++) {
    if (offsets->count >= 3 * count) {
      to_world(points + 3 * i, &poses[bodies[i]], offsets->items + 3 * i);
    } else {
      mdl_copy3(points + 3 * i, poses[bodies[i]].pos);
    }
  }
  return points;
}

// Put the last corner of each tetrahedron behind the triangle of the others.
static void orient_tetrahedra(const mdl_flex_job *job) {
  for (size_t element = 0; element < job->mesh.element_count; element++) {
    int32_t *corners = job->mesh.elements + 4 * element;
    double arms[3][3];
    for (size_t i = 0; i < 3; i++) {
      mdl_sub3(arms[i], mdl_flex_point(job, corners[i + 1]), mdl_flex_point(job, corners[0]));
    }
    mdl_cross3(arms[0], arms[0], arms[1]);
    if (mdl_dot3(arms[0], arms[2]) > 0) {
      const int32_t second = corners[1];
      corners[1] = corners[2];
      corners[2] = second;
    }
  }
}

// Grow a box in the frame of `host` to hold the nodes, unless only rounding sets them apart.
static void cover_nodes(mdl_bounds *box, const mdl_flex_job *job, const mdl_rest_pose *host) {
  double inverse[4];
  mdl_quat_conjugate(inverse, host->quat);
  mdl_bounds grown = *box;
  for (size_t node = 0; node < job->flex->node.count; node++) {
    double local[3];
    mdl_sub3(local, job->nodes + 3 * node, host->pos);
    mdl_quat_turn(local, inverse, local);
    mdl_bounds_include(&grown, local);
  }
  const double excess = mdl_distance3(grown.min, box->min) + mdl_distance3(grown.max, box->max);
  if (excess > box_tolerance * mdl_distance3(box->min, box->max)) {
    *box = grown;
  }
}

// Cells are judged as a flexcomp judges them: in the frame of the body that has the vertices.
static bool find_empty_cells(mdl_arena *arena, const mdl_rest_pose *poses, mdl_flex_job *job) {
  mdl_simplices mesh = job->mesh;
  if (job->one_body) {
    const mdl_reals *vertex = &job->flex->vertex;
    mesh.points = mdl_arena_copy(arena, vertex->items, vertex->count, sizeof *mesh.points);
    if (!mesh.points) {
      return false;
    }
  }
  mdl_bounds box = mdl_bounds_of_points(mesh.points, mesh.point_count);
  if (job->one_body) {
    cover_nodes(&box, job, &poses[job->bodies[0]]);
  }
  job->cells.empty = mdl_lattice_empty_cells(arena, &job->lattice, &box, &mesh);
  return job->cells.empty != NULL;
}

// Take the axes from the edges of the first cell with content, and say whether they are square.
static bool find_axes(mdl_flex_job *job) {
  const mdl_lattice *lattice = &job->lattice;
  size_t first = 0;
  while (job->cells.empty && job->cells.empty[first] &&
         first + 1 < mdl_lattice_cell_count(lattice)) {
    first++;
  }
  size_t cell[3];
  mdl_lattice_cell_at(lattice, first, cell);
  const double *corner = job->nodes + 3 * mdl_lattice_node(lattice, cell, (size_t[3]){0});
  bool square = true;
  for (size_t axis = 0; axis < 3; axis++) {
    size_t step[3] = {0};
    step[axis] = (size_t)lattice->order;
    double *direction = job->axes + 3 * axis;
    mdl_sub3(direction, job->nodes + 3 * mdl_lattice_node(lattice, cell, step), corner);
    square = mdl_normalize(direction, 3) > 0 && square;
    for (size_t other = 0; other < axis; other++) {
      square = square && fabs(mdl_dot3(direction, job->axes + 3 * other)) <= square_tolerance;
    }
  }
  return square;
}

static double *along_axes(mdl_arena *arena, const mdl_flex_job *job, const double *points,
                          size_t count) {
  double *turned = mdl_arena_raw(arena, 3 * count, sizeof *turned);
  for (size_t i = 0; turned && i < count; i++) {
    mdl_matrix_apply(turned + 3 * i, job->axes, points + 3 * i);
  }
  return turned;
}

// The cells are not known yet, so the axes are those of the first.
static bool measure_cells(mdl_arena *arena, mdl_flex_job *job) {
  if (!find_axes(job)) {
    return true;
  }
  mdl_simplices mesh = job->mesh;
  mesh.points = along_axes(arena, job, mesh.points, mesh.point_count);
  const double *nodes = along_axes(arena, job, job->nodes, job->flex->node.count);
  if (!mesh.points || !nodes) {
    return false;
  }
  const mdl_bounds box = mdl_bounds_of_points(nodes, job->flex->node.count);
  return mdl_measure_cell_contents(arena, &job->lattice, &box, &mesh, &job->cells);
}

static bool judge_cells(mdl_arena *arena, const mdl_rest_pose *poses, mdl_flex_job *job) {
  return mdl_flex_holds(job, MDL_RULE_FINITE_CELLS) ? measure_cells(arena, job)
                                                    : find_empty_cells(arena, poses, job);
}

static bool place_lattice(const mdl_compiler *c, mdl_arena *arena, const mdl_rest_pose *poses,
                          mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  job->nodes = place_all(arena, poses, job->node_bodies, &flex->nodecoord, flex->node.count);
  if (!job->nodes || (!mdl_flex_is_shell(job) && !judge_cells(arena, poses, job))) {
    return false;
  }
  const bool square = find_axes(job);
  for (size_t node = 0; node < flex->node.count; node++) {
    mdl_matrix_apply(job->nodes + 3 * node, job->axes, job->nodes + 3 * node);
  }
  const bool stiff = flex->elasticity->young > 0 || job->strained;
  if ((!square || (stiff && mdl_flex_has_flat_patch(job))) &&
      mdl_report_at(c->context, &flex->base, &flex->dof, MDL_E_BAD_VALUE,
                    "the nodes of %s do not form a rectangular grid with a volume",
                    mdl_describe(&flex->base).text)) {
    mdl_hint(c->context->diags, "a flat or straight shape cannot be interpolated");
  }
  return true;
}

bool mdl_flex_place(const mdl_compiler *c, mdl_arena *arena, const mdl_rest_pose *poses,
                    mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  mdl_simplices *mesh = &job->mesh;
  mesh->points = place_all(arena, poses, job->bodies, &flex->vertex, mesh->point_count);
  mesh->elements = mdl_arena_copy(arena, flex->element.items, flex->element.count, sizeof(int32_t));
  if (!mesh->points || !mesh->elements) {
    return false;
  }
  if (flex->dim == 3) {
    orient_tetrahedra(job);
  }
  return !job->lattice.order || place_lattice(c, arena, poses, job);
}
