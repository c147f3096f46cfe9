// The surface of a flex: tubes for a rope, the triangles of a sheet, the shell of a solid.
#include "base/linalg.h"
#include "base/points.h"
#include "export/shapes.h"

// The nodes that an interpolated flex hangs in, with z running fastest.
typedef struct cage {
  double (*nodes)[3];
  const int32_t *cells;
  int32_t order;
  size_t counts[3];
} cage;

static void carry(double out[3], const mdl_pose *body, const double local[3], bool centered) {
  mdl_quat_rotate(out, body->quaternion, centered ? (const double[3]){0} : local);
  mdl_add3(out, out, body->position);
}

static double *cage_node(const cage *self, const size_t at[3]) {
  return self->nodes[(at[0] * self->counts[1] + at[1]) * self->counts[2] + at[2]];
}

// Transfinite interpolation from the boundary: faces, less edges, plus corners.
static void follow_boundary(const cage *self, const size_t at[3]) {
  double sum[3] = {0};
  for (int choice = 1; choice < 27; choice++) {
    size_t from[3];
    double weight = -1;
    for (int axis = 0, rest = choice; axis < 3; axis++, rest /= 3) {
      const size_t last = self->counts[axis] - 1;
      const double share = (double)at[axis] / (double)last;
      from[axis] = (const size_t[]){at[axis], 0, last}[rest % 3];
      weight *= (const double[]){1, share - 1, -share}[rest % 3];
    }
    mdl_add_scaled3(sum, sum, cage_node(self, from), weight);
  }
  mdl_copy3(cage_node(self, at), sum);
}

static void fill_hollow_cage(const cage *self) {
  for (size_t x = 1; x + 1 < self->counts[0]; x++) {
    for (size_t y = 1; y + 1 < self->counts[1]; y++) {
      for (size_t z = 1; z + 1 < self->counts[2]; z++) {
        follow_boundary(self, (const size_t[]){x, y, z});
      }
    }
  }
}

// The Lagrange polynomial of a cell's node `index`, with `place` from 0 to 1 across the cell.
static double node_weight(int32_t order, int32_t index, double place) {
  double weight = 1;
  for (int32_t other = 0; other <= order; other++) {
    weight *= other == index ? 1 : (place * order - other) / (index - other);
  }
  return weight;
}

static void interpolate(double out[3], const cage *self, const double place[3]) {
  const int32_t side = self->order + 1;
  mdl_set3(out, 0, 0, 0);
  for (int32_t node = 0; node < side * side * side; node++) {
    size_t at[3];
    double weight = 1;
    for (int32_t axis = 0, rest = node; axis < 3; axis++, rest /= side) {
      const double along = fmin(fmax(place[axis], 0), 1) * self->cells[axis];
      const double cell = fmin(floor(along), self->cells[axis] - 1);
      at[axis] = (size_t)(cell * self->order) + (size_t)(rest % side);
      weight *= node_weight(self->order, rest % side, along - cell);
    }
    mdl_add_scaled3(out, out, cage_node(self, at), weight);
  }
}

// Whether the cage could be placed. It cannot without memory, or in a damaged binary whose counts
// of cells and nodes disagree.
static bool place_cage(cage *self, mdl_arena *arena, const mdl_model *model, int32_t flex,
                       const mdl_pose *bodies) {
  const int32_t kind = model->flex_interp[flex];
  const size_t count = (size_t)model->flex_nodenum[flex];
  *self = (cage){.cells = model->flex_cellnum + 3 * (size_t)flex,
                 .order = kind == 2 || kind == -2 ? 2 : 1};
  double expected = 1;
  for (int axis = 0; axis < 3; axis++) {
    self->counts[axis] = (size_t)self->cells[axis] * (size_t)self->order + 1;
    expected *= self->cells[axis] > 0 ? (double)self->counts[axis] : NAN;
  }
  self->nodes = expected == (double)count ? mdl_arena_raw(arena, count, sizeof *self->nodes) : NULL;
  if (!self->nodes) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    const size_t node = (size_t)model->flex_nodeadr[flex] + i;
    carry(self->nodes[i], &bodies[model->flex_nodebodyid[node]], model->flex_node + 3 * node,
          model->flex_centered[flex]);
  }
  if (kind < 0) {
    fill_hollow_cage(self);
  }
  return true;
}

static const float *place_vertices(mdl_arena *arena, const mdl_model *model, int32_t flex,
                                   const mdl_pose *bodies) {
  const size_t count = (size_t)model->flex_vertnum[flex];
  float *positions = MDL_NEW(arena, float, 3 * count);
  cage frame = {0};
  if (!positions || (model->flex_interp[flex] && !place_cage(&frame, arena, model, flex, bodies))) {
    return NULL;
  }
  for (size_t i = 0; i < count; i++) {
    const size_t vertex = (size_t)model->flex_vertadr[flex] + i;
    const int32_t body = model->flex_vertbodyid[vertex];
    double point[3];
    if (frame.nodes) {
      interpolate(point, &frame, model->flex_vert0 + 3 * vertex);
    } else {
      carry(point, &bodies[body > 0 ? body : 0], model->flex_vert + 3 * vertex,
            model->flex_centered[flex]);
    }
    mdl_narrow3(positions + 3 * i, point);
  }
  return positions;
}

static void add_tube(mdl_surface *surface, const float *positions, const int32_t ends[2],
                     double radius) {
  double start[3];
  double half[3];
  mdl_widen3(start, positions, (size_t)ends[0]);
  mdl_widen3(half, positions, (size_t)ends[1]);
  mdl_sub3(half, half, start);
  mdl_scale3(half, half, 0.5);
  const double length = mdl_norm3(half);
  // A capsule is the same both ways, so z can turn to whichever end is nearer.
  const double sign = half[2] < 0 ? -1 : 1;
  double turn[4] = {1, 0, 0, 0};
  if (length > 0) {
    mdl_set4(turn, 1 + fabs(half[2]) / length, -sign * half[1] / length, sign * half[0] / length,
             0);
  }
  mdl_normalize(turn, 4);
  mdl_pose pose;
  mdl_add3(pose.position, start, half);
  mdl_copy4(pose.quaternion, turn);
  const uint32_t first = mdl_surface_size(surface);
  mdl_draw_capsule(surface, length / radius, MDL_ROUGHLY_ROUND);
  for (uint32_t i = first; i < mdl_surface_size(surface); i++) {
    mdl_surface_vertex *vertex = mdl_surface_at(surface, i);
    double local[3];
    double moved[3];
    mdl_widen3(local, vertex->position, 0);
    mdl_scale3(local, local, radius);
    carry(moved, &pose, local, false);
    mdl_narrow3(vertex->position, moved);
    mdl_widen3(local, vertex->normal, 0);
    mdl_quat_rotate(moved, turn, local);
    mdl_narrow3(vertex->normal, moved);
  }
}

// A shell has no texture indices of its own: each corner takes one that its vertex has in a solid.
static bool use_shell(mdl_facets *facets, mdl_arena *arena, const mdl_model *model, int32_t flex) {
  const size_t corners = 3 * (size_t)model->flex_shellnum[flex];
  int32_t *vertex_uvs = MDL_NEW(arena, int32_t, facets->position_count);
  int32_t *shell_uvs = MDL_NEW(arena, int32_t, corners);
  if (!vertex_uvs || !shell_uvs || !corners) {
    return false;
  }
  for (size_t i = 0; i < 4 * facets->face_count; i++) {
    vertex_uvs[facets->faces[i]] = facets->face_uvs[i];
  }
  facets->faces = model->flex_shell + model->flex_shelldataadr[flex];
  facets->face_count = corners / 3;
  facets->face_uvs = shell_uvs;
  for (size_t i = 0; i < corners; i++) {
    shell_uvs[i] = vertex_uvs[facets->faces[i]];
  }
  return true;
}

void mdl_draw_flex(mdl_surface *surface, const mdl_model *model, int32_t flex,
                   const mdl_pose *bodies) {
  static const double thinnest = 1e-3;  // of the model's extent, for a rope without a radius
  mdl_arena arena = {.heap = surface->vertices.heap};
  const int32_t uvs = model->flex_texcoordadr[flex];
  mdl_facets facets = {
      .positions = place_vertices(&arena, model, flex, bodies),
      .position_count = (size_t)model->flex_vertnum[flex],
      .faces = model->flex_elem + model->flex_elemdataadr[flex],
      .face_count = (size_t)model->flex_elemnum[flex],
      .uvs = uvs >= 0 ? model->flex_texcoord + 2 * (size_t)uvs : NULL,
      .face_uvs = model->flex_elemtexcoord + model->flex_elemdataadr[flex],
  };
  const int32_t dim = model->flex_dim[flex];
  const double radius = model->flex_radius[flex];
  if (facets.positions && dim == 1) {
    for (size_t i = 0; i < facets.face_count; i++) {
      add_tube(surface, facets.positions, facets.faces + 2 * i,
               radius > 0 ? radius : thinnest * model->stat.extent);
    }
  } else if (facets.positions && (dim == 2 || use_shell(&facets, &arena, model, flex)) &&
             (model->flex_flatskin[flex] || mdl_facets_smooth(&facets, &arena))) {
    mdl_surface_add_facets(surface, &facets);
  }
  mdl_arena_free(&arena);
}
