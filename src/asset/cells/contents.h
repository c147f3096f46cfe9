// How much of each cell of a lattice a mesh fills, for the finite cell method.
#ifndef MDL_ASSET_CELLS_CONTENTS_H
#define MDL_ASSET_CELLS_CONTENTS_H

#include "asset/cells/quadrature.h"
#include "asset/lattice.h"

typedef struct mdl_cell_contents {
  bool *empty;  // NULL unless a lattice fills a volume
  // For each cell that is partly filled, the weights of its samples; they add up to its filled
  // share. NULL for other cells, and as a whole where each cell counts as empty or full.
  const double **weights;
} mdl_cell_contents;

// The lattice fills `box`. Triangles stand for the solid that they enclose, if they enclose one.
// A cell that the mesh only grazes is empty. False when memory is refused.
bool mdl_measure_cell_contents(mdl_arena *arena, const mdl_lattice *lattice, const mdl_bounds *box,
                               const mdl_simplices *mesh, mdl_cell_contents *contents);

static inline const double *mdl_cell_weights(const mdl_cell_contents *contents, size_t cell) {
  return contents->weights ? contents->weights[cell] : NULL;
}

// The cell of a point, given as shares of the lattice's widths. If that cell is empty, the nearest
// that is not.
size_t mdl_cell_of_point(const mdl_lattice *lattice, const bool *empty, const double shares[3]);

#endif
