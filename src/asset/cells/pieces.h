// Cuts a segment or triangle into its pieces in the cells of a lattice. Lengths are in cells.
#ifndef MDL_ASSET_CELLS_PIECES_H
#define MDL_ASSET_CELLS_PIECES_H

#include <stdbool.h>
#include <stddef.h>

#include "asset/bounds.h"

enum { MDL_MOST_PIECE_CORNERS = 24 };

// A convex polygon. A segment has two corners.
typedef struct mdl_piece {
  size_t count;
  double corners[MDL_MOST_PIECE_CORNERS][3];
} mdl_piece;

typedef struct mdl_piece_walk {
  size_t cells[3];
  double overlap;     // by which each cell reaches into its neighbours
  bool endless_last;  // the last cells along x have no far side
  void (*visit)(void *user, const size_t cell[3], const mdl_piece *piece);
  void *user;
} mdl_piece_walk;

// Visit each piece, with the first corner of its cell as the origin.
void mdl_walk_pieces(const mdl_piece_walk *walk, const mdl_piece *whole);

bool mdl_piece_meets(const mdl_piece *piece, const mdl_bounds *box);

#endif
