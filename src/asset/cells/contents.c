// Tetrahedra and closed surfaces are integrated exactly, as sums of prisms under their faces. A
// surface with holes is sampled, with its winding number to tell inside from outside.
#include "asset/cells/contents.h"

#include "asset/cells/boundary.h"
#include "asset/cells/winding.h"
#include "base/linalg.h"

enum { OCTANTS = 8 };

// These are MuJoCo's. All are shares of a cell.
static const double rim = 0.02;           // a mesh that stays this near the sides only grazes it
static const double touching = 5e-10;     // a gap this small is none
static const double void_density = 1e-6;  // keeps the stiffness of a sliver regular
static const double nearly_full = 1 - 1e-7;
static const double no_volume = 1e-12;
static const double enclosed = 0.5 - 1e-5;  // of a whole winding

typedef struct cell_state {
  uint8_t cut_octants;  // a bit for each eighth that the surface touches
  bool cut_core;        // it reaches past the rim
  bool inside;          // the centre is in the solid
} cell_state;

typedef struct survey {
  mdl_arena scratch;
  const mdl_lattice *lattice;
  const mdl_bounds *box;
  size_t count;
  mdl_simplices surface;  // segments or triangles, measured in cells
  mdl_sample_basis basis;
  size_t samples;  // of a cell
  cell_state *cells;
  double *weights;  // of the cells, and of one more layer of them along x
  double *shadows;  // likewise
  bool solid;       // the weights count
} survey;

static size_t index_of(const survey *self, const size_t cell[3]) {
  return (cell[0] * (size_t)self->lattice->cells[1] + cell[1]) * (size_t)self->lattice->cells[2] +
         cell[2];
}

static double *weights_of(const survey *self, size_t cell) {
  return self->weights + self->samples * cell;
}

static double *shadow_of(const survey *self, size_t cell) {
  return self->shadows + self->basis.count * self->basis.count * cell;
}

static double filled_share(const survey *self, size_t cell) {
  double sum = 0;
  for (size_t i = 0; i < self->samples; i++) {
    sum += weights_of(self, cell)[i];
  }
  return sum;
}

static void walk_surface(const survey *self, mdl_piece_walk walk) {
  const mdl_simplices *surface = &self->surface;
  for (size_t axis = 0; axis < 3; axis++) {
    walk.cells[axis] = (size_t)self->lattice->cells[axis] + (axis == 0 && walk.endless_last);
  }
  mdl_piece whole = {.count = surface->corners};
  for (size_t element = 0; element < surface->element_count; element++) {
    const int32_t *corners = surface->elements + surface->corners * element;
    for (size_t i = 0; i < surface->corners; i++) {
      mdl_copy3(whole.corners[i], surface->points + 3 * (size_t)corners[i]);
    }
    mdl_walk_pieces(&walk, &whole);
  }
}

static void note_cut(void *user, const size_t cell[3], const mdl_piece *piece) {
  const survey *self = user;
  cell_state *state = &self->cells[index_of(self, cell)];
  mdl_bounds box;
  for (size_t axis = 0; axis < 3; axis++) {
    box.min[axis] = (self->lattice->cells[axis] > 1 ? rim : 0) - touching;
    box.max[axis] = 1 - box.min[axis];
  }
  state->cut_core = state->cut_core || mdl_piece_meets(piece, &box);
  for (unsigned octant = 0; octant < OCTANTS; octant++) {
    for (size_t axis = 0; axis < 3; axis++) {
      box.min[axis] = (octant >> axis & 1) * 0.5 - touching;
      box.max[axis] = box.min[axis] + 0.5 + 2 * touching;
    }
    if (!(state->cut_octants >> octant & 1) && mdl_piece_meets(piece, &box)) {
      state->cut_octants |= (uint8_t)(1U << octant);
    }
  }
}

// ---- Closed surfaces ----

static void add_prism(void *user, const size_t cell[3], const mdl_piece *piece) {
  const survey *self = user;
  const size_t index = index_of(self, cell);
  mdl_weigh_prism(&self->basis, piece, weights_of(self, index), shadow_of(self, index));
}

// A prism runs through all the cells between its piece and the first side of the lattice.
static void integrate(survey *self, bool inside_out) {
  const size_t layer = self->count / (size_t)self->lattice->cells[0];
  walk_surface(self, (mdl_piece_walk){.endless_last = true, .visit = add_prism, .user = self});
  for (size_t cell = self->count; cell-- > 0;) {
    const double *beyond = shadow_of(self, cell + layer);
    mdl_weigh_shadow(&self->basis, beyond, weights_of(self, cell));
    for (size_t i = 0; i < self->basis.count * self->basis.count; i++) {
      shadow_of(self, cell)[i] += beyond[i];
    }
    for (size_t i = 0; inside_out && i < self->samples; i++) {
      weights_of(self, cell)[i] *= -1;
    }
    self->cells[cell].inside = fabs(filled_share(self, cell)) > 0.5;
  }
  self->solid = true;
}

static double enclosed_volume(const mdl_simplices *surface) {
  double sum = 0;
  for (size_t i = 0; i < surface->element_count; i++) {
    sum += mdl_cone_volume(surface->points, surface->elements + 3 * i, surface->points);
  }
  return sum / 6;
}

// ---- Surfaces with holes ----

static bool encloses(const survey *self, const mdl_winding *winding, const size_t cell[3],
                     const double local[3]) {
  double point[3];
  for (size_t axis = 0; axis < 3; axis++) {
    const double width = (self->box->max[axis] - self->box->min[axis]) / self->lattice->cells[axis];
    point[axis] = self->box->min[axis] + ((double)cell[axis] + local[axis]) * width;
  }
  return fabs(mdl_winding_number(winding, point)) >= enclosed;
}

// A cell that the surface does not touch is on the same side as such a neighbour.
static bool is_inside(const survey *self, const mdl_winding *winding, const size_t cell[3]) {
  const size_t index = index_of(self, cell);
  size_t stride = 1;
  for (size_t axis = 3; !self->cells[index].cut_octants && axis-- > 0;) {
    if (cell[axis] > 0 && !self->cells[index - stride].cut_octants) {
      return self->cells[index - stride].inside;
    }
    stride *= (size_t)self->lattice->cells[axis];
  }
  return encloses(self, winding, cell, (double[]){0.5, 0.5, 0.5});
}

// At its Gauss points, or all at once if the surface does not touch it.
static void sample_octant(survey *self, const mdl_winding *winding, const mdl_gauss_rule *gauss,
                          const size_t cell[3], unsigned octant) {
  const size_t index = index_of(self, cell);
  const bool cut = self->cells[index].cut_octants >> octant & 1;
  double point[3];
  for (size_t axis = 0; axis < 3; axis++) {
    point[axis] = ((octant >> axis & 1) + 0.5) / 2;
  }
  if (!cut && !encloses(self, winding, cell, point)) {
    return;
  }
  for (size_t i = 0; i < gauss->count * gauss->count * gauss->count; i++) {
    double volume = 1;
    for (size_t axis = 0, rest = i; axis < 3; axis++, rest /= gauss->count) {
      point[axis] = ((octant >> axis & 1) + gauss->places[rest % gauss->count]) / 2;
      volume *= gauss->weights[rest % gauss->count] / 2;
    }
    if (!cut || encloses(self, winding, cell, point)) {
      mdl_weigh_point(&self->basis, point, volume, weights_of(self, index));
      self->solid = true;
    }
  }
}

static bool sample(survey *self, const mdl_simplices *mesh) {
  const mdl_winding *winding = mdl_winding_new(&self->scratch, mesh);
  const mdl_gauss_rule gauss = mdl_gauss((size_t)self->lattice->order + 1);
  for (size_t index = 0; winding && index < self->count; index++) {
    cell_state *state = &self->cells[index];
    size_t cell[3];
    mdl_lattice_cell_at(self->lattice, index, cell);
    state->inside = !state->cut_core && is_inside(self, winding, cell);
    self->solid = self->solid || (state->inside && !state->cut_octants);
    const bool partial = state->cut_core || (state->inside && state->cut_octants);
    for (unsigned octant = 0; partial && octant < OCTANTS; octant++) {
      sample_octant(self, winding, &gauss, cell, octant);
    }
  }
  return winding != NULL;
}

// ---- The result ----

static bool measure_in_cells(survey *self, const mdl_simplices *mesh) {
  self->surface = *mesh;
  if (mesh->corners == 4 && !mdl_find_boundary(&self->scratch, mesh, &self->surface)) {
    return false;
  }
  double *points = mdl_arena_raw(&self->scratch, 3 * mesh->point_count, sizeof *points);
  for (size_t i = 0; points && i < 3 * mesh->point_count; i++) {
    const double low = self->box->min[i % 3];
    points[i] =
        (mesh->points[i] - low) / (self->box->max[i % 3] - low) * self->lattice->cells[i % 3];
  }
  self->surface.points = points;
  return points != NULL;
}

static bool run_survey(survey *self, const mdl_simplices *mesh) {
  const size_t padded = self->count + self->count / (size_t)self->lattice->cells[0];
  self->cells = MDL_NEW(&self->scratch, cell_state, self->count);
  self->weights = MDL_NEW(&self->scratch, double, padded * self->samples);
  self->shadows = MDL_NEW(&self->scratch, double, padded * self->samples / self->basis.count);
  mdl_simplices rims = {0};
  if (!self->cells || !self->weights || !self->shadows || !measure_in_cells(self, mesh) ||
      (mesh->corners == 3 && !mdl_find_boundary(&self->scratch, mesh, &rims))) {
    return false;
  }
  walk_surface(self, (mdl_piece_walk){.overlap = touching, .visit = note_cut, .user = self});
  const double volume =
      mesh->corners > 2 && !rims.element_count ? enclosed_volume(&self->surface) : 0;
  if (fabs(volume) > no_volume) {
    integrate(self, volume < 0);
    return true;
  }
  return mesh->corners != 3 || sample(self, mesh);
}

// If the mesh only grazes the cells, those that it grazes have to do.
static void find_empty(const survey *self, bool *empty) {
  bool all = true;
  for (size_t i = 0; i < self->count; i++) {
    empty[i] = !self->cells[i].cut_core && !(self->solid && self->cells[i].inside);
    all = all && empty[i];
  }
  for (size_t i = 0; all && i < self->count; i++) {
    empty[i] = !self->cells[i].cut_octants && self->count > 1;
  }
}

static const double *with_void(mdl_arena *arena, const survey *self, size_t cell) {
  const size_t side = self->basis.count;
  const double *totals = self->basis.totals;
  const double density = filled_share(self, cell) > no_volume ? 1 - void_density : 0;
  double *weights = mdl_arena_raw(arena, self->samples, sizeof *weights);
  for (size_t i = 0; weights && i < self->samples; i++) {
    const double whole = totals[i / (side * side)] * totals[i / side % side] * totals[i % side];
    weights[i] = void_density * whole + density * weights_of(self, cell)[i];
  }
  return weights;
}

static bool keep_weights(mdl_arena *arena, const survey *self, const mdl_cell_contents *contents) {
  for (size_t i = 0; self->solid && i < self->count; i++) {
    const bool within = self->cells[i].inside && !self->cells[i].cut_octants;
    if (!contents->empty[i] && !within && filled_share(self, i) < nearly_full) {
      contents->weights[i] = with_void(arena, self, i);
      if (!contents->weights[i]) {
        return false;
      }
    }
  }
  return true;
}

bool mdl_measure_cell_contents(mdl_arena *arena, const mdl_lattice *lattice, const mdl_bounds *box,
                               const mdl_simplices *mesh, mdl_cell_contents *contents) {
  survey self = {.scratch = {.heap = arena->heap},
                 .lattice = lattice,
                 .box = box,
                 .count = mdl_lattice_cell_count(lattice),
                 .basis = mdl_sample_basis_of(lattice->order)};
  self.samples = self.basis.count * self.basis.count * self.basis.count;
  contents->empty = MDL_NEW(arena, bool, self.count);
  contents->weights = MDL_NEW(arena, const double *, self.count);
  bool ok = contents->empty && contents->weights;
  bool flat = false;  // the compiler refuses such a lattice
  for (size_t axis = 0; axis < 3; axis++) {
    flat = flat || !(box->max[axis] - box->min[axis] > MDL_MINVAL);
  }
  if (ok && !flat) {
    ok = run_survey(&self, mesh);
    if (ok) {
      find_empty(&self, contents->empty);
      ok = keep_weights(arena, &self, contents);
    }
  }
  mdl_arena_free(&self.scratch);
  return ok;
}
