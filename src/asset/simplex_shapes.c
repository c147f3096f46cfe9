// Points and elements are numbered as MuJoCo numbers them.
#include "asset/simplex_shapes.h"

#include "base/arena.h"
#include "base/elementary.h"
#include "base/linalg.h"

enum { QUAD_INDICES = 6, CUBE_INDICES = 24, CUBE_TETRAHEDRA = 6 };

// The corners of a square are numbered 2u + v, and those of a cube 4x + 2y + z.
typedef uint8_t quad_split[QUAD_INDICES];
static const quad_split rising = {0, 2, 3, 0, 3, 1};
static const quad_split falling = {0, 2, 1, 2, 3, 1};
static const quad_split mirrored = {2, 0, 1, 2, 1, 3};
static const quad_split downward = {0, 3, 2, 0, 1, 3};
static const quad_split solid_base = {0, 2, 3, 0, 1, 3};
static const uint8_t cube_split[CUBE_INDICES] = {0, 2, 4, 3, 0, 4, 1, 3, 4, 2, 6, 3,
                                                 4, 6, 7, 3, 4, 5, 1, 3, 4, 7, 5, 3};

typedef struct generator {
  const mdl_simplex_shape *shape;
  const size_t *count;
  double *points;
  float *texcoords;  // NULL if none are wanted
  int32_t *next;     // where the next index goes
} generator;

static void emit(generator *self, size_t point) { *self->next++ = (int32_t)point; }

static double middle(const generator *self, size_t axis) {
  return 0.5 * (double)(self->count[axis] - 1);
}

static double half_size(const generator *self, size_t axis) {
  return self->shape->spacing[axis] * middle(self, axis);
}

static double coordinate(const generator *self, size_t axis, size_t index) {
  return self->shape->spacing[axis] * ((double)index - middle(self, axis));
}

static void set_texcoord(const generator *self, size_t point, const size_t at[3], size_t u,
                         size_t v) {
  if (self->texcoords) {
    self->texcoords[2 * point] = (float)at[u] / (float)(self->count[u] - 1);
    self->texcoords[2 * point + 1] = (float)at[v] / (float)(self->count[v] - 1);
  }
}

// Move a point from its square around the z axis to the circle inside, then stretch.
static void round_off(const generator *self, double point[3]) {
  const double ring = fmax(fabs(point[0]), fabs(point[1]));
  mdl_normalize(point, 2);
  point[0] *= half_size(self, 0) * ring;
  point[1] *= half_size(self, 1) * ring;
}

// ---- Grids ----

static void make_line(generator *self) {
  const size_t segments = self->count[0] - 1;
  const bool closed = self->shape->type == MDL_FLEXCOMP_CIRCLE;
  const size_t points = closed ? segments : segments + 1;
  const double turn = 2 * MDL_PI / (double)segments;
  const double radius = self->shape->spacing[0] / mdl_sin(turn / 2) / 2;
  for (size_t i = 0; i < points; i++) {
    if (closed) {
      mdl_set3(self->points + 3 * i, radius * mdl_cos(turn * (double)i),
               radius * mdl_sin(turn * (double)i), 0);
    } else {
      self->points[3 * i] = coordinate(self, 0, i);
    }
    if (i < segments) {
      emit(self, i);
      emit(self, (i + 1) % points);
    }
  }
}

// A disc's diagonals all point away from its centre.
static const uint8_t *sheet_split(const generator *self, const double corner[3]) {
  const bool crosswise = (corner[0] < -MDL_EPS) != (corner[1] < -MDL_EPS);
  return self->shape->type == MDL_FLEXCOMP_DISC && crosswise ? falling : rising;
}

static void make_sheet(generator *self) {
  const size_t rows = self->count[0];
  const size_t columns = self->count[1];
  for (size_t i = 0; i < rows * columns; i++) {
    const size_t at[3] = {i / columns, i % columns, 0};
    double *point = self->points + 3 * i;
    mdl_set3(point, coordinate(self, 0, at[0]), coordinate(self, 1, at[1]), 0);
    set_texcoord(self, i, at, 0, 1);
    const uint8_t *split = sheet_split(self, point);
    for (size_t k = 0; at[0] + 1 < rows && at[1] + 1 < columns && k < QUAD_INDICES; k++) {
      emit(self, i + (split[k] >> 1) * columns + (split[k] & 1));
    }
    if (self->shape->type == MDL_FLEXCOMP_DISC) {
      round_off(self, point);
    }
  }
}

static void make_block(generator *self) {
  const size_t *count = self->count;
  const size_t layer = count[1] * count[2];
  for (size_t i = 0; i < count[0] * layer; i++) {
    const size_t at[3] = {i / layer, i % layer / count[2], i % count[2]};
    bool starts_cube = true;
    for (size_t axis = 0; axis < 3; axis++) {
      self->points[3 * i + axis] = coordinate(self, axis, at[axis]);
      starts_cube = starts_cube && at[axis] + 1 < count[axis];
    }
    set_texcoord(self, i, at, 0, 1);
    for (size_t k = 0; starts_cube && k < CUBE_INDICES; k++) {
      const size_t corner = cube_split[k];
      emit(self, i + (corner >> 2) * layer + (corner >> 1 & 1) * count[2] + (corner & 1));
    }
  }
}

// ---- Boxes, and the shapes that they are bent into ----

typedef struct side {
  size_t normal;
  size_t u;
  size_t v;
  bool far;
  const uint8_t *split;
} side;

// Points are numbered side by side; one on an edge belongs to the earlier side.
static const side sides[] = {
    {2, 0, 1, false, downward}, {2, 0, 1, true, rising},    {1, 0, 2, false, rising},
    {1, 0, 2, true, mirrored},  {0, 1, 2, false, mirrored}, {0, 1, 2, true, rising},
};
enum { BOTTOM, LID, FRONT, BACK, LEFT, RIGHT };

// A solid's tetrahedra meet at point 0, in the centre.
static bool is_solid(const mdl_simplex_shape *shape) { return shape->dim == 3; }

static bool has_lid(const mdl_simplex_shape *shape) { return shape->dim != 2; }

// The number of the surface point `at`, and the side that it belongs to.
static size_t surface_point(const generator *self, const size_t at[3], size_t *owner) {
  const size_t *count = self->count;
  const size_t floors = has_lid(self->shape) ? 2 : 1;
  const size_t height = count[2] - floors;
  size_t first = is_solid(self->shape) ? 1 : 0;
  if (at[2] == 0 || at[2] > height) {
    *owner = at[2] ? LID : BOTTOM;
    return first + ((at[2] ? count[0] : 0) + at[0]) * count[1] + at[1];
  }
  first += floors * count[0] * count[1] + at[2] - 1;
  if (at[1] == 0 || at[1] + 1 == count[1]) {
    *owner = at[1] ? BACK : FRONT;
    return first + ((at[1] ? count[0] : 0) + at[0]) * height;
  }
  *owner = at[0] ? RIGHT : LEFT;
  return first + (2 * count[0] + (at[0] ? count[1] - 2 : 0) + at[1] - 1) * height;
}

static void place_on_surface(const generator *self, const size_t at[3], double point[3]) {
  for (size_t axis = 0; axis < 3; axis++) {
    point[axis] = 2 * (double)at[axis] / (double)(self->count[axis] - 1) - 1;
  }
  size_t stretched = 0;
  if (self->shape->type == MDL_FLEXCOMP_CYLINDER) {
    round_off(self, point);
    stretched = 2;
  } else if (self->shape->type == MDL_FLEXCOMP_ELLIPSOID) {
    mdl_normalize(point, 3);
  }
  for (size_t axis = stretched; axis < 3; axis++) {
    point[axis] *= half_size(self, axis);
  }
}

static void emit_quad(generator *self, const side *face, const size_t at[3]) {
  const uint8_t *split = is_solid(self->shape) ? solid_base : face->split;
  for (size_t k = 0; k < QUAD_INDICES; k++) {
    size_t corner[3] = {at[0], at[1], at[2]};
    size_t owner = 0;
    corner[face->u] += split[k] >> 1;
    corner[face->v] += split[k] & 1;
    if (is_solid(self->shape) && k % 3 == 0) {
      emit(self, 0);
    }
    emit(self, surface_point(self, corner, &owner));
  }
}

static void make_side(generator *self, size_t index) {
  const side *face = &sides[index];
  size_t at[3] = {0};
  at[face->normal] = face->far ? self->count[face->normal] - 1 : 0;
  for (at[face->u] = 0; at[face->u] < self->count[face->u]; at[face->u]++) {
    for (at[face->v] = 0; at[face->v] < self->count[face->v]; at[face->v]++) {
      size_t owner = 0;
      const size_t point = surface_point(self, at, &owner);
      if (owner == index) {
        place_on_surface(self, at, self->points + 3 * point);
        set_texcoord(self, point, at, face->u, face->v);
      }
      if (at[face->u] + 1 < self->count[face->u] && at[face->v] + 1 < self->count[face->v]) {
        emit_quad(self, face, at);
      }
    }
  }
}

static void make_box(generator *self) {
  for (size_t index = 0; index < MDL_COUNT_OF(sides); index++) {
    if (index != LID || has_lid(self->shape)) {
      make_side(self, index);
    }
  }
}

mdl_simplex_counts mdl_count_simplices(const mdl_simplex_shape *shape) {
  const double x = (double)shape->count[0];
  const double y = (double)shape->count[1];
  const double z = (double)shape->count[2];
  if (mdl_shape_is_box(shape)) {
    const double floors = has_lid(shape) ? 2 : 1;
    const double quads = floors * (x - 1) * (y - 1) + 2 * (x + y - 2) * (z - 1);
    // With dimension 1, the six indices of a square's triangles are read as three lines.
    return (mdl_simplex_counts){is_solid(shape) + floors * x * y + 2 * (x + y - 2) * (z - floors),
                                quads * (shape->dim == 1 ? 3 : 2)};
  }
  if (shape->dim == 1) {
    const double points = shape->type == MDL_FLEXCOMP_CIRCLE ? x - 1 : x;
    return (mdl_simplex_counts){points, points > 1 ? x - 1 : 0};
  }
  return shape->dim == 2
             ? (mdl_simplex_counts){x * y, 2 * (x - 1) * (y - 1)}
             : (mdl_simplex_counts){x * y * z, CUBE_TETRAHEDRA * (x - 1) * (y - 1) * (z - 1)};
}

void mdl_make_simplices(const mdl_simplex_shape *shape, const mdl_simplices *mesh,
                        float *texcoords) {
  generator self = {shape, shape->count, mesh->points, NULL, mesh->elements};
  self.texcoords = texcoords;
  if (mdl_shape_is_box(shape)) {
    make_box(&self);
  } else if (shape->dim == 1) {
    make_line(&self);
  } else if (shape->dim == 2) {
    make_sheet(&self);
  } else {
    make_block(&self);
  }
}
