// Numbers the nodes and cells of a lattice, and finds the cells that hold nothing.
#include "asset/lattice.h"

#include "base/linalg.h"

enum { TRIANGLE_CORNERS = 3, BOX_CORNERS = 8 };

uint64_t mdl_lattice_node_count(const mdl_lattice *lattice) {
  uint64_t count = 1;
  for (size_t axis = 0; axis < 3; axis++) {
    if (__builtin_mul_overflow(count, mdl_lattice_nodes_along(lattice, axis), &count)) {
      return UINT64_MAX;
    }
  }
  return count;
}

size_t mdl_lattice_cell_count(const mdl_lattice *lattice) {
  return (size_t)lattice->cells[0] * (size_t)lattice->cells[1] * (size_t)lattice->cells[2];
}

size_t mdl_lattice_patch_count(const mdl_lattice *lattice) {
  size_t count = 0;
  for (size_t axis = 0; axis < 3; axis++) {
    count += 2 * mdl_lattice_cell_count(lattice) / (size_t)lattice->cells[axis];
  }
  return count;
}

void mdl_lattice_cell_at(const mdl_lattice *lattice, size_t index, size_t cell[3]) {
  for (size_t axis = 3; axis-- > 0;) {
    cell[axis] = index % (size_t)lattice->cells[axis];
    index /= (size_t)lattice->cells[axis];
  }
}

size_t mdl_lattice_node(const mdl_lattice *lattice, const size_t cell[3], const size_t step[3]) {
  size_t node = 0;
  for (size_t axis = 0; axis < 3; axis++) {
    node *= mdl_lattice_nodes_along(lattice, axis);
    node += cell[axis] * (size_t)lattice->order + step[axis];
  }
  return node;
}

void mdl_lattice_node_at(const mdl_lattice *lattice, size_t node, size_t at[3]) {
  for (size_t axis = 3; axis-- > 0;) {
    at[axis] = node % mdl_lattice_nodes_along(lattice, axis);
    node /= mdl_lattice_nodes_along(lattice, axis);
  }
}

bool *mdl_lattice_needed_nodes(mdl_arena *arena, const mdl_lattice *lattice, const bool *empty) {
  const size_t count = (size_t)mdl_lattice_node_count(lattice);
  bool *needed = MDL_NEW(arena, bool, count);
  size_t at[3];
  for (size_t node = 0; needed && !empty && node < count; node++) {
    mdl_lattice_node_at(lattice, node, at);
    for (size_t axis = 0; axis < 3; axis++) {
      needed[node] = needed[node] || mdl_lattice_ends_at(lattice, at, axis);
    }
  }
  const size_t side = (size_t)lattice->order + 1;
  for (size_t cell = 0; needed && empty && cell < mdl_lattice_cell_count(lattice); cell++) {
    mdl_lattice_cell_at(lattice, cell, at);
    for (size_t i = 0; !empty[cell] && i < side * side * side; i++) {
      const size_t step[3] = {i / (side * side), i / side % side, i % side};
      needed[mdl_lattice_node(lattice, at, step)] = true;
    }
  }
  return needed;
}

static size_t stride_of(const mdl_lattice *lattice, size_t axis) {
  return (size_t)(axis < 1 ? lattice->cells[1] : 1) * (size_t)(axis < 2 ? lattice->cells[2] : 1);
}

static size_t slab_of(const mdl_lattice *lattice, const mdl_bounds *box, size_t axis, double at) {
  const double slabs = lattice->cells[axis];
  const double width = box->max[axis] - box->min[axis];
  const double place = width > 0 ? (at - box->min[axis]) / width * slabs : 0;
  return (size_t)fmin(fmax(place, 0), slabs - 1);
}

// Mark only the corners of the block of cells that `reach` overlaps, with alternating signs.
// Running sums then fill every block, in a time that does not depend on their sizes.
static void mark_block(const mdl_lattice *lattice, const mdl_bounds *box, const mdl_bounds *reach,
                       int64_t *cover) {
  size_t ends[3][2];
  for (size_t axis = 0; axis < 3; axis++) {
    ends[axis][0] = slab_of(lattice, box, axis, reach->min[axis]);
    ends[axis][1] = slab_of(lattice, box, axis, reach->max[axis]) + 1;
  }
  for (unsigned corner = 0; corner < BOX_CORNERS; corner++) {
    size_t index = 0;
    int64_t sign = 1;
    for (size_t axis = 0; axis < 3; axis++) {
      const size_t far = corner >> axis & 1;
      index += ends[axis][far] * stride_of(lattice, axis);
      sign *= ends[axis][far] == (size_t)lattice->cells[axis] ? 0 : 1 - 2 * (int64_t)far;
    }
    if (sign) {
      cover[index] += sign;
    }
  }
}

// For each cell, the number of elements whose boxes reach into it.
static int64_t *count_cover(mdl_arena *arena, const mdl_lattice *lattice, const mdl_bounds *box,
                            const mdl_simplices *mesh) {
  const size_t count = mdl_lattice_cell_count(lattice);
  int64_t *cover = MDL_NEW(arena, int64_t, count);
  if (!cover) {
    return NULL;
  }
  for (size_t element = 0; element < mesh->element_count; element++) {
    const mdl_bounds reach = mdl_bounds_of_element(mesh, element);
    mark_block(lattice, box, &reach, cover);
  }
  for (size_t axis = 0; axis < 3; axis++) {
    const size_t stride = stride_of(lattice, axis);
    for (size_t i = stride; i < count; i++) {
      cover[i] += i / stride % (size_t)lattice->cells[axis] ? cover[i - stride] : 0;
    }
  }
  return cover;
}

typedef struct flood {
  const int64_t *cover;
  bool *empty;
  size_t *pending;
  size_t count;
} flood;

static void wet(flood *self, size_t cell) {
  if (!self->cover[cell] && !self->empty[cell]) {
    self->empty[cell] = true;
    self->pending[self->count++] = cell;
  }
}

static void flood_from_outside(const mdl_lattice *lattice, flood *self) {
  size_t cell[3];
  for (size_t index = 0; index < mdl_lattice_cell_count(lattice); index++) {
    mdl_lattice_cell_at(lattice, index, cell);
    for (size_t axis = 0; axis < 3; axis++) {
      if (cell[axis] == 0 || cell[axis] + 1 == (size_t)lattice->cells[axis]) {
        wet(self, index);
      }
    }
  }
  while (self->count) {
    const size_t index = self->pending[--self->count];
    mdl_lattice_cell_at(lattice, index, cell);
    for (size_t axis = 0; axis < 3; axis++) {
      if (cell[axis] > 0) {
        wet(self, index - stride_of(lattice, axis));
      }
      if (cell[axis] + 1 < (size_t)lattice->cells[axis]) {
        wet(self, index + stride_of(lattice, axis));
      }
    }
  }
}

bool *mdl_lattice_empty_cells(mdl_arena *arena, const mdl_lattice *lattice, const mdl_bounds *box,
                              const mdl_simplices *mesh) {
  const size_t count = mdl_lattice_cell_count(lattice);
  flood outside = {.cover = count_cover(arena, lattice, box, mesh),
                   .empty = MDL_NEW(arena, bool, count),
                   .pending = MDL_NEW(arena, size_t, count)};
  if (!outside.cover || !outside.empty || !outside.pending) {
    return NULL;
  }
  if (mesh->corners == TRIANGLE_CORNERS) {
    flood_from_outside(lattice, &outside);
    return outside.empty;
  }
  for (size_t i = 0; i < count; i++) {
    outside.empty[i] = !outside.cover[i];
  }
  return outside.empty;
}
