// Finds the cell that moves a point.
#include "asset/cells/contents.h"
#include "base/linalg.h"

typedef struct search {
  const mdl_lattice *lattice;
  const bool *empty;
  double at[3];  // in cells
  size_t home[3];
  size_t best;
  double least;  // its squared distance
} search;

static void consider(search *self, const size_t cell[3]) {
  size_t index = 0;
  double square = 0;
  for (size_t axis = 0; axis < 3; axis++) {
    const double low = (double)cell[axis];
    const double gap = self->at[axis] - fmin(fmax(self->at[axis], low), low + 1);
    square += gap * gap;
    index = index * (size_t)self->lattice->cells[axis] + cell[axis];
  }
  if (!self->empty[index] && square < self->least) {
    self->best = index;
    self->least = square;
  }
}

// Look at the cells up to `reach` from home, of which the first wins a tie. Returns whether no
// other cell can be as near.
static bool look_around(search *self, size_t reach) {
  size_t first[3];
  size_t end[3];
  bool all = true;
  for (size_t axis = 0; axis < 3; axis++) {
    const size_t count = (size_t)self->lattice->cells[axis];
    first[axis] = self->home[axis] > reach ? self->home[axis] - reach : 0;
    end[axis] = self->home[axis] + reach < count ? self->home[axis] + reach + 1 : count;
    all = all && reach >= count;
  }
  self->least = HUGE_VAL;
  size_t cell[3];
  for (cell[0] = first[0]; cell[0] < end[0]; cell[0]++) {
    for (cell[1] = first[1]; cell[1] < end[1]; cell[1]++) {
      for (cell[2] = first[2]; cell[2] < end[2]; cell[2]++) {
        consider(self, cell);
      }
    }
  }
  return all || self->least < (double)(reach * reach);
}

size_t mdl_cell_of_point(const mdl_lattice *lattice, const bool *empty, const double shares[3]) {
  search self = {.lattice = lattice, .empty = empty};
  for (size_t axis = 0; axis < 3; axis++) {
    self.at[axis] = shares[axis] * lattice->cells[axis];
    self.home[axis] = (size_t)fmin(fmax(self.at[axis], 0), lattice->cells[axis] - 1);
    self.best = self.best * (size_t)lattice->cells[axis] + self.home[axis];
  }
  bool settled = !empty || !empty[self.best];
  for (size_t reach = 1; !settled; reach *= 2) {
    settled = look_around(&self, reach);
  }
  return self.best;
}
