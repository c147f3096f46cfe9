// Sides are sorted by their corners, so that opposite ones meet.
#include "asset/cells/boundary.h"

#include "base/linalg.h"
#include "base/sort.h"

// Points are compared on a grid with this many steps across the mesh.
static const double weld_steps = 1e9;

// A point by its place on that grid, or a side by its corners in ascending order.
typedef struct keyed {
  int32_t key[3];
  int32_t value;  // the point's index; 1 or -1 for the side's direction
} keyed;

static int by_key(const void *a, const void *b, void *user) {
  (void)user;
  const int32_t *first = ((const keyed *)a)->key;
  const int32_t *second = ((const keyed *)b)->key;
  const size_t i = first[0] != second[0] ? 0 : first[1] != second[1] ? 1 : 2;
  return (first[i] > second[i]) - (first[i] < second[i]);
}

// For each point, the first that is in the same place.
static int32_t *weld(mdl_arena *arena, const mdl_simplices *mesh) {
  keyed *places = MDL_NEW(arena, keyed, mesh->point_count);
  int32_t *firsts = MDL_NEW(arena, int32_t, mesh->point_count);
  if (!places || !firsts) {
    return NULL;
  }
  const mdl_bounds box = mdl_bounds_of_points(mesh->points, mesh->point_count);
  double widths[3];
  mdl_sub3(widths, box.max, box.min);
  const double width = fmax(fmax(widths[0], widths[1]), widths[2]);
  for (size_t i = 0; i < mesh->point_count; i++) {
    for (size_t axis = 0; axis < 3; axis++) {
      const double share = (mesh->points[3 * i + axis] - box.min[axis]) / width;
      places[i].key[axis] = (int32_t)(fmax(share, 0) * weld_steps + 0.5);
    }
    places[i].value = (int32_t)i;
  }
  if (!mdl_sort(arena->heap, places, mesh->point_count, sizeof *places, by_key, NULL)) {
    return NULL;
  }
  for (size_t i = 0; i < mesh->point_count; i++) {
    const bool repeats = i > 0 && by_key(&places[i - 1], &places[i], NULL) == 0;
    firsts[places[i].value] = repeats ? firsts[places[i - 1].value] : places[i].value;
  }
  return firsts;
}

double mdl_cone_volume(const double *points, const int32_t triangle[3], const double apex[3]) {
  double arms[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_sub3(arms[i], points + 3 * (size_t)triangle[i], apex);
  }
  mdl_cross3(arms[0], arms[0], arms[1]);
  return mdl_dot3(arms[0], arms[2]);
}

// The side across from corner `skipped`. It has no direction if two of its corners are one.
static keyed side_of(const int32_t *corners, size_t count, size_t skipped, const int32_t *welded) {
  keyed side = {.value = skipped % 2 ? -1 : 1};
  for (size_t filled = 0; filled + 1 < count; filled++) {
    const int32_t corner = welded[corners[filled + (filled >= skipped)]];
    size_t place = filled;
    for (; place > 0 && side.key[place - 1] >= corner; place--) {
      side.value = side.key[place - 1] == corner ? 0 : -side.value;
      side.key[place] = side.key[place - 1];
    }
    side.key[place] = corner;
  }
  return side;
}

static void list_sides(const mdl_simplices *mesh, const int32_t *welded, keyed *sides) {
  for (size_t element = 0; element < mesh->element_count; element++) {
    const int32_t *corners = mesh->elements + mesh->corners * element;
    const double *first = mesh->points + 3 * (size_t)corners[0];
    const bool inverted =
        mesh->corners == 4 && mdl_cone_volume(mesh->points, corners + 1, first) < 0;
    for (size_t i = 0; i < mesh->corners; i++, sides++) {
      *sides = side_of(corners, mesh->corners, i, welded);
      sides->value *= inverted ? -1 : 1;
    }
  }
}

// Move the sides that nothing cancels to the front, and return their number.
static size_t cancel(keyed *sides, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept && sides[kept - 1].value == -sides[i].value &&
        by_key(&sides[kept - 1], &sides[i], NULL) == 0) {
      kept--;
    } else if (sides[i].value) {
      sides[kept++] = sides[i];
    }
  }
  return kept;
}

bool mdl_find_boundary(mdl_arena *arena, const mdl_simplices *mesh, mdl_simplices *boundary) {
  const size_t count = mesh->corners * mesh->element_count;
  const int32_t *welded = weld(arena, mesh);
  keyed *sides = mdl_arena_raw(arena, count, sizeof *sides);
  if (!welded || !sides) {
    return false;
  }
  list_sides(mesh, welded, sides);
  if (!mdl_sort(arena->heap, sides, count, sizeof *sides, by_key, NULL)) {
    return false;
  }
  *boundary = *mesh;
  boundary->corners--;
  boundary->element_count = cancel(sides, count);
  boundary->elements = MDL_NEW(arena, int32_t, boundary->corners * boundary->element_count);
  for (size_t i = 0; boundary->elements && i < boundary->element_count; i++) {
    for (size_t k = 0; k < boundary->corners; k++) {
      const size_t from = sides[i].value > 0 ? k : boundary->corners - 1 - k;
      boundary->elements[boundary->corners * i + k] = sides[i].key[from];
    }
  }
  return boundary->elements != NULL;
}
