// Quadrilaterals are cut along the shorter diagonal, and larger polygons lose one ear at a time.
// All arithmetic is in floats, since its rounding picks among equally good cuts.
#include "asset/mesh/triangulate.h"

#include <float.h>
#include <math.h>

typedef struct polygon {
  mdl_triangulator *shared;
  uint32_t first;
  size_t across;  // the two axes onto which the polygon is projected
  size_t up;
  float area;  // of the projection, signed
} polygon;

typedef struct point2 {
  float x;
  float y;
} point2;

static const float *corner_vertex(const polygon *p, uint32_t corner) {
  return p->shared->vertices + 3 * (size_t)p->shared->corners[p->first + corner];
}

static point2 project(const polygon *p, uint32_t corner) {
  const float *vertex = corner_vertex(p, corner);
  return (point2){vertex[p->across], vertex[p->up]};
}

static void emit(const polygon *p, uint32_t triangle[3], uint32_t a, uint32_t b, uint32_t c) {
  triangle[0] = p->first + a;
  triangle[1] = p->first + b;
  triangle[2] = p->first + c;
}

static void side(const polygon *p, uint32_t from, uint32_t to, float out[3]) {
  for (size_t k = 0; k < 3; k++) {
    out[k] = corner_vertex(p, to)[k] - corner_vertex(p, from)[k];
  }
}

static float squared_diagonal(const polygon *p, uint32_t from) {
  float diagonal[3];
  side(p, from, from + 2, diagonal);
  return diagonal[0] * diagonal[0] + diagonal[1] * diagonal[1] + diagonal[2] * diagonal[2];
}

static size_t cut_quadrilateral(const polygon *p, uint32_t *triangles) {
  const bool from_first = squared_diagonal(p, 0) < squared_diagonal(p, 1);
  emit(p, triangles, 0, 1, from_first ? 2 : 3);
  emit(p, triangles + 3, from_first ? 0 : 1, 2, 3);
  return 2;
}

// Look along the main axis of the normal at the first corner that is not straight.
static void choose_projection(polygon *p, uint32_t size) {
  size_t along = 0;
  for (uint32_t i = 0; i < size; i++) {
    float in[3];
    float out[3];
    side(p, i, (i + 1) % size, in);
    side(p, (i + 1) % size, (i + 2) % size, out);
    const float x = fabsf(in[1] * out[2] - in[2] * out[1]);
    const float y = fabsf(in[2] * out[0] - in[0] * out[2]);
    const float z = fabsf(in[0] * out[1] - in[1] * out[0]);
    if (fmaxf(x, fmaxf(y, z)) > FLT_EPSILON) {
      if (x <= fmaxf(y, z)) {
        along = z > fmaxf(x, y) ? 2 : 1;
      }
      break;
    }
  }
  p->across = along == 0 ? 1 : 0;
  p->up = along == 2 ? 1 : 2;
}

// Whether a ray from `point` towards +x meets the segment.
static bool ray_meets(point2 point, point2 from, point2 to) {
  return (from.y > point.y) != (to.y > point.y) &&
         point.x < (to.x - from.x) * (point.y - from.y) / (to.y - from.y) + from.x;
}

static float swept_area(point2 a, point2 b) { return (a.x * b.y - a.y * b.x) / 2; }

// An ear starts at `start`, holds no other corner, and turns the way in which its first side
// passes the origin. The last is not the polygon's own sense, but it is what decides in MuJoCo,
// apart from the releases that go by area.
static bool is_ear(const polygon *p, uint32_t start) {
  const uint32_t *next = p->shared->links;
  const uint32_t last = next[next[start]];
  const point2 a = project(p, start);
  const point2 b = project(p, next[start]);
  const point2 c = project(p, last);
  const float turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
  p->shared->steps_left--;
  if (turn * (p->shared->by_area ? p->area : swept_area(a, b)) < 0) {
    return false;
  }
  for (uint32_t other = next[last]; other != start; other = next[other]) {
    const point2 point = project(p, other);
    p->shared->steps_left--;
    if (ray_meets(point, a, c) ^ ray_meets(point, b, a) ^ ray_meets(point, c, b)) {
      return false;
    }
  }
  return true;
}

// The remaining corners form a ring in `links`, of which `lowest` comes first in the file.
static size_t clip_ears(const polygon *p, uint32_t size, uint32_t *triangles) {
  uint32_t *next = p->shared->links;
  for (uint32_t i = 0; i < size; i++) {
    next[i] = (i + 1) % size;
  }
  size_t count = 0;
  uint32_t lowest = 0;
  uint32_t start = 0;
  uint32_t tries_left = size;
  while (size - count > 3) {
    if (tries_left-- == 0 || p->shared->steps_left < 0) {
      return count;
    }
    if (!is_ear(p, start)) {
      start = next[start];
      continue;
    }
    const uint32_t tip = next[start];
    emit(p, triangles + 3 * count++, start, tip, next[tip]);
    next[start] = next[tip];
    if (tip == lowest) {
      lowest = next[tip];
      start = lowest;
    }
    tries_left = size - (uint32_t)count + 1;
  }
  emit(p, triangles + 3 * count, lowest, next[lowest], next[next[lowest]]);
  return count + 1;
}

size_t mdl_triangulate(mdl_triangulator *triangulator, uint32_t first, uint32_t size,
                       uint32_t *triangles) {
  polygon p = {.shared = triangulator, .first = first};
  if (size == 4 && !triangulator->by_area) {
    return cut_quadrilateral(&p, triangles);
  }
  choose_projection(&p, size);
  for (uint32_t i = 0; triangulator->by_area && i < size; i++) {
    p.area += swept_area(project(&p, i), project(&p, (i + 1) % size));
  }
  return clip_ears(&p, size, triangles);
}
