// The factor of M + (h^2 + h * damping) K, for the bending stiffness K of all sheets and the time
// step h. K has the same entries for x, y and z and none between them, so one matrix with a row
// for each vertex is factored, and stored for each coordinate in turn.
#include "derive/flex/cholesky.h"
#include "derive/flex/edges.h"
#include "derive/steps.h"

// An edge bends the two triangles beside it. Its data starts with a matrix over their corners.
enum { CORNERS = 4, PINNED = -1 };

typedef struct bending {
  mdl_derivation *work;
  int *rows;    // of each vertex of the model, or PINNED
  int *bodies;  // of each row
  mdl_sparse stiffness;
  mdl_cholesky cholesky;
} bending;

static bool bends(const mdl_model *model, int flex) {
  return mdl_flex_has_free_vertices(model, flex) && model->flex_dim[flex] == 2 &&
         model->flex_bendingadr[flex] >= 0;
}

static bool number_vertices(bending *sheets, int flex) {
  const mdl_model *model = sheets->work->model;
  for (int vertex = 0; vertex < model->flex_vertnum[flex]; vertex++) {
    const int body = mdl_flex_body(model, flex, vertex);
    const int dofs = model->body_dofnum[body];
    if (dofs != 0 && dofs != 3) {
      return mdl_report(sheets->work->context->diags, MDL_E_CONFLICT,
                        mdl_derivation_loc(sheets->work, MDL_OBJ_FLEX, flex, NULL),
                        "in a flex that resists bending, a vertex needs three degrees of freedom "
                        "or none, but vertex %d has %d",
                        vertex, dofs);
    }
    sheets->rows[model->flex_vertadr[flex] + vertex] = dofs ? sheets->stiffness.size : PINNED;
    if (dofs) {
      sheets->bodies[sheets->stiffness.size++] = body;
    }
  }
  return true;
}

// Move `ends[row]` past each of the edge's entries, and store them if there is storage yet.
static void add_edge(bending *sheets, int flex, int edge, int64_t *ends) {
  const mdl_model *model = sheets->work->model;
  const int *hinge = MDL_AT(model->flex_edge, 2, model->flex_edgeadr[flex] + edge);
  const int *wings = MDL_AT(model->flex_edgeflap, 2, model->flex_edgeadr[flex] + edge);
  if (wings[1] < 0) {
    return;
  }
  const int *rows = sheets->rows + model->flex_vertadr[flex];
  const int corners[CORNERS] = {rows[hinge[0]], rows[hinge[1]], rows[wings[0]], rows[wings[1]]};
  const double *data =
      MDL_AT(model->flex_bending + model->flex_bendingadr[flex], MDL_FLAP_BENDING_WIDTH, edge);
  const double scale = model->opt.timestep * (model->opt.timestep + model->flex_damping[flex]);
  for (int i = 0; i < CORNERS * CORNERS; i++) {
    const int row = corners[i / CORNERS];
    const int column = corners[i % CORNERS];
    if (row == PINNED || column == PINNED) {
      continue;
    }
    const int64_t entry = ends[row]++;
    if (sheets->stiffness.values) {
      sheets->stiffness.columns[entry] = column;
      sheets->stiffness.values[entry] = scale * data[i];
    }
  }
}

static void add_edges(bending *sheets, int64_t *ends) {
  const mdl_model *model = sheets->work->model;
  for (int flex = 0; flex < model->nflex; flex++) {
    for (int edge = 0; bends(model, flex) && edge < model->flex_edgenum[flex]; edge++) {
      add_edge(sheets, flex, edge, ends);
    }
  }
}

static bool assemble(bending *sheets) {
  mdl_arena *arena = &sheets->work->arena;
  mdl_sparse *matrix = &sheets->stiffness;
  matrix->starts = MDL_NEW(arena, int64_t, (size_t)matrix->size + 1);
  if (!matrix->starts) {
    return false;
  }
  int64_t *ends = matrix->starts + 1;
  add_edges(sheets, ends);
  int64_t total = 0;
  for (int row = 0; row < matrix->size; row++) {
    const int64_t count = ends[row];
    ends[row] = total;
    total += count;
  }
  matrix->columns = mdl_arena_raw(arena, (size_t)total, sizeof *matrix->columns);
  matrix->values = mdl_arena_raw(arena, (size_t)total, sizeof *matrix->values);
  if (!matrix->columns || !matrix->values) {
    return false;
  }
  add_edges(sheets, ends);
  return true;
}

static bool reserve_factor(bending *sheets) {
  mdl_derivation *work = sheets->work;
  const int64_t entries =
      mdl_cholesky_measure(&sheets->cholesky, &work->arena, &sheets->stiffness, INT32_MAX / 3);
  if (entries < 0 || !mdl_derivation_fits(work, 3 * entries, "the factor of the bending matrix")) {
    return false;
  }
  work->model->nefm0dof = 3 * (int64_t)sheets->stiffness.size;
  work->model->nefm0L = 3 * entries;
  return mdl_model_allocate(work->model) && mdl_cholesky_lay_out(&sheets->cholesky, &work->arena);
}

// Returns whether any entry has changed.
static bool gather_masses(const bending *sheets, int coordinate, double *masses) {
  const mdl_model *model = sheets->work->model;
  bool changed = false;
  for (int row = 0; row < sheets->stiffness.size; row++) {
    const int body = sheets->bodies[row];
    const double mass =
        model->body_mass[body] + model->dof_armature[model->body_dofadr[body] + coordinate];
    changed = changed || masses[row] != mass;
    masses[row] = mass;
  }
  return changed;
}

static void store_coordinate(const bending *sheets, int coordinate) {
  mdl_model *model = sheets->work->model;
  const mdl_sparse *factor = &sheets->cholesky.factor;
  for (int row = 0; row < factor->size; row++) {
    const int first = (int)factor->starts[row];
    const int count = (int)factor->starts[row + 1] - first;
    const int address = 3 * first + coordinate * count;
    model->efm0_dofid[3 * row + coordinate] = model->body_dofadr[sheets->bodies[row]] + coordinate;
    model->efm0_L_rowadr[3 * row + coordinate] = address;
    model->efm0_L_rownnz[3 * row + coordinate] = count;
    for (int i = 0; i < count; i++) {
      model->efm0_L_colind[address + i] = 3 * factor->columns[first + i] + coordinate;
    }
    memcpy(model->efm0_L + address, factor->values + first, (size_t)count * sizeof(double));
  }
}

static bool factor_coordinates(bending *sheets) {
  mdl_derivation *work = sheets->work;
  double *masses = MDL_NEW(&work->arena, double, (size_t)sheets->stiffness.size);
  for (int coordinate = 0; masses && coordinate < 3; coordinate++) {
    const bool differs = gather_masses(sheets, coordinate, masses) || coordinate == 0;
    const int failed = differs ? mdl_cholesky_factor(&sheets->cholesky, masses) : -1;
    if (failed >= 0) {
      return mdl_report(work->context->diags, MDL_E_BAD_INERTIA,
                        mdl_derivation_loc(work, MDL_OBJ_BODY, sheets->bodies[failed], NULL),
                        "the mass and bending stiffness at this flex vertex do not add up to a "
                        "positive inertia");
    }
    store_coordinate(sheets, coordinate);
  }
  return masses != NULL;
}

bool mdl_derive_bending_factor(mdl_derivation *work) {
  const mdl_model *model = work->model;
  bending sheets = {
      .work = work,
      .rows = mdl_arena_raw(&work->arena, (size_t)model->nflexvert, sizeof(int)),
      .bodies = mdl_arena_raw(&work->arena, (size_t)model->nflexvert, sizeof(int)),
  };
  if (!sheets.rows || !sheets.bodies) {
    return false;
  }
  bool ok = true;
  for (int flex = 0; flex < model->nflex; flex++) {
    ok = (!bends(model, flex) || number_vertices(&sheets, flex)) && ok;
  }
  if (!ok || sheets.stiffness.size == 0) {
    return ok;
  }
  return assemble(&sheets) && reserve_factor(&sheets) && factor_coordinates(&sheets);
}
