// The regular grid of nodes from which an interpolated flex takes its shape. Nodes and cells are
// numbered with the last axis running fastest.
#ifndef MDL_ASSET_LATTICE_H
#define MDL_ASSET_LATTICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "asset/bounds.h"
#include "base/arena.h"

typedef struct mdl_lattice {
  int32_t order;  // 1 for trilinear cells, 2 for quadratic ones, 0 if nothing is interpolated
  int32_t cells[3];
} mdl_lattice;

static inline size_t mdl_lattice_nodes_along(const mdl_lattice *lattice, size_t axis) {
  return (size_t)lattice->cells[axis] * (size_t)lattice->order + 1;
}

// At most UINT64_MAX. The cell counts are positive.
uint64_t mdl_lattice_node_count(const mdl_lattice *lattice);

// The rest need a lattice whose nodes can be counted in 31 bits.

size_t mdl_lattice_cell_count(const mdl_lattice *lattice);

// The sides of cells that make up the outside.
size_t mdl_lattice_patch_count(const mdl_lattice *lattice);

void mdl_lattice_cell_at(const mdl_lattice *lattice, size_t index, size_t cell[3]);

// The node that lies `step` nodes from the first corner of `cell`.
size_t mdl_lattice_node(const mdl_lattice *lattice, const size_t cell[3], const size_t step[3]);

void mdl_lattice_node_at(const mdl_lattice *lattice, size_t node, size_t at[3]);

static inline bool mdl_lattice_ends_at(const mdl_lattice *lattice, const size_t at[3],
                                       size_t axis) {
  return at[axis] == 0 || at[axis] + 1 == mdl_lattice_nodes_along(lattice, axis);
}

// A flag for each node that some finite element uses: those of the cells that are not `empty` or,
// where that is NULL, those on the outside. NULL when memory is refused.
bool *mdl_lattice_needed_nodes(mdl_arena *arena, const mdl_lattice *lattice, const bool *empty);

// A flag for each cell of a lattice that fills `box`: no element's box reaches into it and, where
// the elements are triangles, they do not enclose it. NULL when memory is refused.
bool *mdl_lattice_empty_cells(mdl_arena *arena, const mdl_lattice *lattice, const mdl_bounds *box,
                              const mdl_simplices *mesh);

#endif
