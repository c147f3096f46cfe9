// Sutherland and Hodgman's clipping, one axis after another.
#include "asset/cells/pieces.h"

#include "base/linalg.h"

static void add_corner(mdl_piece *piece, const double corner[3]) {
  // Only rounding can make a polygon cross a plane so often, and then these corners are repeats.
  if (piece->count < MDL_MOST_PIECE_CORNERS) {
    mdl_copy3(piece->corners[piece->count++], corner);
  }
}

// Keep what lies below the plane, or else the rest. So a piece in the plane is kept only once.
static void clip(mdl_piece *out, const mdl_piece *piece, size_t axis, double plane, bool below) {
  out->count = 0;
  for (size_t i = 0; i < piece->count; i++) {
    const double *from = piece->corners[i];
    const double *to = piece->corners[i + 1 < piece->count ? i + 1 : 0];
    if ((from[axis] < plane) == below) {
      add_corner(out, from);
    }
    if ((from[axis] < plane) != (to[axis] < plane)) {
      double crossing[3];
      mdl_sub3(crossing, to, from);
      mdl_add_scaled3(crossing, from, crossing, (plane - from[axis]) / crossing[axis]);
      crossing[axis] = plane;
      add_corner(out, crossing);
    }
  }
}

// `out` may be `piece`.
static void clip_to_slab(mdl_piece *out, const mdl_piece *piece, size_t axis, double low,
                         double high) {
  mdl_piece above;
  clip(&above, piece, axis, low, false);
  clip(out, &above, axis, high, true);
}

bool mdl_piece_meets(const mdl_piece *piece, const mdl_bounds *box) {
  mdl_piece rest;
  for (size_t axis = 0; axis < 3; axis++) {
    clip_to_slab(&rest, axis ? &rest : piece, axis, box->min[axis], box->max[axis]);
  }
  return rest.count > 0;
}

static size_t slab_at(const mdl_piece_walk *walk, size_t axis, double at) {
  return (size_t)fmin(fmax(at, 0), (double)walk->cells[axis] - 1);
}

// It recurses once for each axis.
static void walk_axis(const mdl_piece_walk *walk, const mdl_piece *piece, size_t axis,
                      size_t cell[3]) {
  const mdl_bounds reach = mdl_bounds_of_points(&piece->corners[0][0], piece->count);
  const size_t last = slab_at(walk, axis, reach.max[axis] + walk->overlap);
  for (size_t slab = slab_at(walk, axis, reach.min[axis] - walk->overlap); slab <= last; slab++) {
    const bool endless = walk->endless_last && axis == 0 && slab + 1 == walk->cells[0];
    mdl_piece part;
    clip_to_slab(&part, piece, axis, (double)slab - walk->overlap,
                 endless ? HUGE_VAL : (double)slab + 1 + walk->overlap);
    for (size_t i = 0; i < part.count; i++) {
      part.corners[i][axis] -= (double)slab;
    }
    cell[axis] = slab;
    if (part.count && axis < 2) {
      walk_axis(walk, &part, axis + 1, cell);
    } else if (part.count) {
      walk->visit(walk->user, cell, &part);
    }
  }
}

void mdl_walk_pieces(const mdl_piece_walk *walk, const mdl_piece *whole) {
  size_t cell[3] = {0};
  walk_axis(walk, whole, 0, cell);
}
