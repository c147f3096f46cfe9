// Walks the edges, elements, flaps, hinges and cells of a compiled flex.
#include "derive/flex/couplings.h"

#include <stdlib.h>

#include "asset/lattice.h"
#include "derive/flex/forces.h"
#include "derive/flex/hinges.h"

typedef struct walk {
  const mdl_model *model;
  int flex;
  mdl_coupling_visitor *visit;
  void *user;
} walk;

static void visit_points(const walk *self, const int *points, int count) {
  int bodies[MDL_MOST_COUPLED];
  for (int i = 0; i < count; i++) {
    bodies[i] = mdl_flex_body(self->model, self->flex, points[i]);
  }
  self->visit(self->user, bodies, count);
}

static void visit_all(const walk *self, const int *points, int groups, int width) {
  for (int i = 0; i < groups; i++) {
    visit_points(self, MDL_AT(points, width, i), width);
  }
}

static void visit_flaps(const walk *self) {
  const mdl_model *model = self->model;
  for (int i = 0; i < model->flex_edgenum[self->flex]; i++) {
    const int *ends = MDL_AT(model->flex_edge, 2, model->flex_edgeadr[self->flex] + i);
    const int *tips = MDL_AT(model->flex_edgeflap, 2, model->flex_edgeadr[self->flex] + i);
    if (tips[1] >= 0) {
      visit_points(self, (int[]){ends[0], ends[1], tips[0], tips[1]}, 4);
    }
  }
}

static void visit_hinges(const walk *self) {
  const double *list = self->model->flex_bending + self->model->flex_bendingadr[self->flex];
  const size_t width = mdl_hinge_width(self->model->release);
  for (int i = 0; i < (int)list[0]; i++) {
    const double *hinge = MDL_AT(list + 1, width, i);
    const int fourth = width == MDL_TWISTING_HINGE_WIDTH ? (int)hinge[MDL_HINGE_FOURTH] : -1;
    visit_points(self, (int[]){(int)hinge[0], (int)hinge[1], (int)hinge[2], fourth},
                 fourth < 0 ? 3 : 4);
  }
}

// The nodes of a cell; or only those that lie `step` nodes along the axis `normal`, if that is one.
static void visit_nodes(const walk *self, const mdl_lattice *lattice, const size_t cell[3],
                        size_t normal, size_t step) {
  const size_t side = (size_t)lattice->order + 1;
  int nodes[MDL_MOST_COUPLED];
  int count = 0;
  for (size_t i = 0; i < side * side * side; i++) {
    const size_t steps[3] = {i / (side * side), i / side % side, i % side};
    if (normal == 3 || steps[normal] == step) {
      nodes[count++] = (int)mdl_lattice_node(lattice, cell, steps);
    }
  }
  visit_points(self, nodes, count);
}

static void visit_cells(const walk *self) {
  const int interp = self->model->flex_interp[self->flex];
  const int *cells = MDL_AT(self->model->flex_cellnum, 3, self->flex);
  const mdl_lattice lattice = {abs(interp), {cells[0], cells[1], cells[2]}};
  for (size_t index = 0; index < mdl_lattice_cell_count(&lattice); index++) {
    size_t cell[3];
    mdl_lattice_cell_at(&lattice, index, cell);
    if (interp > 0) {
      visit_nodes(self, &lattice, cell, 3, 0);
    }
    for (size_t axis = 0; interp < 0 && axis < 3; axis++) {
      if (cell[axis] == 0) {
        visit_nodes(self, &lattice, cell, axis, 0);
      }
      if (cell[axis] + 1 == (size_t)cells[axis]) {
        visit_nodes(self, &lattice, cell, axis, (size_t)lattice.order);
      }
    }
  }
}

void mdl_each_coupling(const mdl_model *model, int flex, unsigned kinds,
                       mdl_coupling_visitor *visit, void *user) {
  const walk self = {model, flex, visit, user};
  if (model->flex_interp[flex]) {
    if (kinds & MDL_COUPLING_ELEMENTS) {
      visit_cells(&self);
    }
    return;
  }
  if (kinds & MDL_COUPLING_EDGES) {
    visit_all(&self, MDL_AT(model->flex_edge, 2, model->flex_edgeadr[flex]),
              model->flex_edgenum[flex], 2);
  }
  if (kinds & MDL_COUPLING_ELEMENTS) {
    visit_all(&self, model->flex_elem + model->flex_elemdataadr[flex], model->flex_elemnum[flex],
              model->flex_dim[flex] + 1);
  }
  if (kinds & MDL_COUPLING_BENDS && mdl_flex_is_bending_sheet(model, flex)) {
    visit_flaps(&self);
  }
  if (kinds & MDL_COUPLING_BENDS && mdl_flex_is_bending_rod(model, flex)) {
    visit_hinges(&self);
  }
}
