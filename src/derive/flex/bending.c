// The factor of M + (h^2 + h * damping) K, for the bending stiffness K of all sheets and the time
// step h. Where the vertices slide along the same axes, K has the same entries for x, y and z and
// none between them. One matrix with a row for each vertex is then factored for each in turn.
#include "base/rules.h"
#include "derive/flex/cholesky.h"
#include "derive/flex/forces.h"
#include "model/flags.h"

// An edge bends the two triangles beside it. Its data starts with a matrix over their corners.
enum { CORNERS = 4, PINNED = -1 };

typedef struct bending {
  mdl_derivation *work;
  bool blocks;  // the stored factor has room to couple the coordinates
  bool turned;  // and the matrix does, so it has a row for each
  int *slots;   // of each vertex of the model, or PINNED
  int *bodies;  // of each slot
  int count;
  mdl_sparse stiffness;
  mdl_cholesky cholesky;
  bool *filled;  // for each slot, whether the factor couples its own coordinates
} bending;

static bool takes_part(const bending *sheets, int flex) {
  const mdl_model *model = sheets->work->model;
  return mdl_flex_is_bending_sheet(model, flex) &&
         (!sheets->blocks || mdl_flex_slides_freely(model, flex));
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
    sheets->slots[model->flex_vertadr[flex] + vertex] = dofs ? sheets->count : PINNED;
    if (dofs) {
      sheets->bodies[sheets->count++] = body;
    }
  }
  return true;
}

// Vertices that move as one share a slot, and slots are in the order of their bodies.
static bool number_bodies(bending *sheets) {
  const mdl_model *model = sheets->work->model;
  int *ranks = MDL_NEW(&sheets->work->arena, int, (size_t)model->nbody);  // a slot, plus 1
  if (!ranks) {
    return false;
  }
  for (int flex = 0; flex < model->nflex; flex++) {
    for (int i = takes_part(sheets, flex) ? model->flex_vertnum[flex] : 0; i-- > 0;) {
      const int body = model->body_weldid[mdl_flex_body(model, flex, i)];
      ranks[body] = model->body_dofnum[body] != 0;
    }
  }
  for (int body = 0; body < model->nbody; body++) {
    if (ranks[body]) {
      sheets->bodies[sheets->count++] = body;
      ranks[body] = sheets->count;
    }
  }
  for (int vertex = 0; vertex < model->nflexvert; vertex++) {
    const int body = model->flex_vertbodyid[vertex];
    sheets->slots[vertex] = body < 0 ? PINNED : ranks[model->body_weldid[body]] - 1;
  }
  return true;
}

static bool number_slots(bending *sheets) {
  bool ok = !sheets->blocks || number_bodies(sheets);
  for (int flex = 0; !sheets->blocks && flex < sheets->work->model->nflex; flex++) {
    ok = (!takes_part(sheets, flex) || number_vertices(sheets, flex)) && ok;
  }
  return ok;
}

static const double *axes_of(const bending *sheets, int slot) {
  return sheets->work->kinematics.bodies[sheets->bodies[slot]].mat;
}

// Move `starts[row + 1]` past the entry, and store it if there is storage yet.
static void add_entry(const mdl_sparse *matrix, int row, int column, double value) {
  const int64_t entry = matrix->starts[row + 1]++;
  if (matrix->values) {
    matrix->columns[entry] = column;
    matrix->values[entry] = value;
  }
}

static void add_block(const bending *sheets, int from, int to, double value) {
  if (!sheets->turned) {
    add_entry(&sheets->stiffness, from, to, value);
    return;
  }
  const double *a = axes_of(sheets, from);
  const double *b = axes_of(sheets, to);
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      const double cosine =
          a[row] * b[column] + a[3 + row] * b[3 + column] + a[6 + row] * b[6 + column];
      if (from != to || row == column) {
        add_entry(&sheets->stiffness, 3 * from + row, 3 * to + column, value * cosine);
      }
    }
  }
}

static double stiffness_scale(const mdl_model *model, int flex) {
  const bool obeys_flags = mdl_holds_in(model->release, MDL_RULE_FLEX_NEEDS_DISCRETE);
  const double spring =
      !obeys_flags || mdl_model_has_flag(model, "spring") ? model->opt.timestep : 0;
  const double damper =
      !obeys_flags || mdl_model_has_flag(model, "damper") ? model->flex_damping[flex] : 0;
  return model->opt.timestep * (spring + damper);
}

static void add_sheet(const bending *sheets, int flex) {
  const mdl_model *model = sheets->work->model;
  const int *slots = sheets->slots + model->flex_vertadr[flex];
  const double scale = stiffness_scale(model, flex);
  const bool skips_folds = mdl_holds_in(model->release, MDL_RULE_BENDING_FACTOR_SKIPS_FOLDS);
  for (int edge = 0; edge < model->flex_edgenum[flex]; edge++) {
    const int *hinge = MDL_AT(model->flex_edge, 2, model->flex_edgeadr[flex] + edge);
    const int *wings = MDL_AT(model->flex_edgeflap, 2, model->flex_edgeadr[flex] + edge);
    const int corners[CORNERS] = {hinge[0], hinge[1], wings[0], wings[1]};
    const double *data =
        MDL_AT(model->flex_bending + model->flex_bendingadr[flex], MDL_FLAP_BENDING_WIDTH, edge);
    const bool dropped = skips_folds && data[0] < 0;
    for (int i = 0; wings[1] >= 0 && i < CORNERS * CORNERS; i++) {
      const int from = slots[corners[i / CORNERS]];
      const int to = slots[corners[i % CORNERS]];
      if (from != PINNED && to != PINNED) {
        add_block(sheets, from, to, dropped ? 0 : scale * data[i]);
      }
    }
  }
}

static void add_sheets(const bending *sheets) {
  for (int flex = 0; flex < sheets->work->model->nflex; flex++) {
    if (takes_part(sheets, flex)) {
      add_sheet(sheets, flex);
    }
  }
}

static bool assemble(bending *sheets) {
  for (int slot = 1; sheets->blocks && slot < sheets->count; slot++) {
    for (int i = 0; i < 9; i++) {
      sheets->turned |= axes_of(sheets, slot)[i] != axes_of(sheets, 0)[i];
    }
  }
  mdl_arena *arena = &sheets->work->arena;
  mdl_sparse *matrix = &sheets->stiffness;
  matrix->size = sheets->turned ? 3 * sheets->count : sheets->count;
  matrix->starts = MDL_NEW(arena, int64_t, (size_t)matrix->size + 1);
  if (!matrix->starts) {
    return false;
  }
  add_sheets(sheets);
  const size_t total = (size_t)mdl_sparse_open_rows(matrix);
  matrix->columns = mdl_arena_raw(arena, total, sizeof *matrix->columns);
  matrix->values = mdl_arena_raw(arena, total, sizeof *matrix->values);
  if (!matrix->columns || !matrix->values) {
    return false;
  }
  add_sheets(sheets);
  return true;
}

// The row of our factor for row `row` of the stored one.
static int own_row(const bending *sheets, int row) { return sheets->turned ? row : row / 3; }

static bool pads_rows(const bending *sheets) { return sheets->blocks && !sheets->turned; }

static int64_t stored_length(const bending *sheets, int row) {
  const int64_t *starts = sheets->cholesky.factor.starts + own_row(sheets, row);
  const int64_t length = starts[1] - starts[0];
  return pads_rows(sheets) ? 3 * (length - 1) + 1 + (sheets->filled[row / 3] ? row % 3 : 0)
                           : length;
}

static bool reserve_factor(bending *sheets) {
  mdl_derivation *work = sheets->work;
  mdl_model *model = work->model;
  const int64_t entries =
      mdl_cholesky_measure(&sheets->cholesky, &work->arena, &sheets->stiffness, INT32_MAX);
  sheets->filled = MDL_NEW(&work->arena, bool, (size_t)sheets->count);
  if (entries < 0 || !sheets->filled) {
    return false;
  }
  for (int slot = 0; pads_rows(sheets) && slot < sheets->count; slot++) {
    if (sheets->cholesky.parents[slot] >= 0) {
      sheets->filled[sheets->cholesky.parents[slot]] = true;
    }
  }
  int64_t total = 0;
  for (int row = 0; row < 3 * sheets->count; row++) {
    total += stored_length(sheets, row);
  }
  if (!mdl_derivation_fits(work, total, "the factor of the bending matrix")) {
    return false;
  }
  model->nefm0dof = 3 * (int64_t)sheets->count;
  model->nefm0L = total;
  if (!mdl_model_allocate(model)) {
    return false;
  }
  for (int row = 0, address = 0; row < model->nefm0dof; address += model->efm0_L_rownnz[row++]) {
    model->efm0_dofid[row] = model->body_dofadr[sheets->bodies[row / 3]] + row % 3;
    model->efm0_L_rowadr[row] = address;
    model->efm0_L_rownnz[row] = (int)stored_length(sheets, row);
  }
  return mdl_cholesky_lay_out(&sheets->cholesky, &work->arena);
}

static void store_row(const bending *sheets, int row) {
  const mdl_model *model = sheets->work->model;
  const mdl_sparse *factor = &sheets->cholesky.factor;
  const int own = own_row(sheets, row);
  int place = model->efm0_L_rowadr[row];
  for (int64_t entry = factor->starts[own]; entry < factor->starts[own + 1]; entry++) {
    const int column = factor->columns[entry];
    const int stored = sheets->turned ? column : 3 * column + row % 3;
    const bool padded = pads_rows(sheets) && (column != own || sheets->filled[own]);
    const int last = padded && column != own ? 3 * column + 2 : stored;
    for (int each = padded ? 3 * column : stored; each <= last; each++, place++) {
      model->efm0_L_colind[place] = each;
      model->efm0_L[place] = each == stored ? factor->values[entry] : 0;
    }
  }
}

// For every row from `first` on that one factorization serves. Returns how many have changed.
static int gather_masses(const bending *sheets, int first, int step, double *masses) {
  const mdl_model *model = sheets->work->model;
  int changed = 0;
  for (int row = first; row < model->nefm0dof; row += step) {
    const int dof = model->efm0_dofid[row];
    const double mass = sheets->blocks
                            ? model->dof_M0[dof]
                            : model->body_mass[sheets->bodies[row / 3]] + model->dof_armature[dof];
    changed += masses[row / step] != mass;
    masses[row / step] = mass;
  }
  return changed;
}

// Newer releases use the factor only where bending is all the stiffness.
static bool is_needed(const mdl_model *model) {
  for (int flex = 0;
       mdl_holds_in(model->release, MDL_RULE_FLEX_NEEDS_DISCRETE) && flex < model->nflex; flex++) {
    if (mdl_flex_is_stretchy(model, flex) || mdl_flex_is_bending_rod(model, flex) ||
        (model->flex_interp[flex] && mdl_flex_is_elastic(model, flex))) {
      return false;
    }
  }
  return true;
}

static bool factor_coordinates(bending *sheets) {
  mdl_derivation *work = sheets->work;
  const int step = sheets->turned ? 1 : 3;
  double *masses = MDL_NEW(&work->arena, double, (size_t)sheets->stiffness.size);
  for (int first = 0; masses && first < step; first++) {
    const bool differs = gather_masses(sheets, first, step, masses) > 0 || first == 0;
    const int failed = differs ? mdl_cholesky_factor(&sheets->cholesky, masses) : -1;
    if (failed >= 0 && is_needed(work->model)) {
      const int body = sheets->bodies[failed * step / 3];
      return mdl_report(work->context->diags, MDL_E_BAD_INERTIA,
                        mdl_derivation_loc(work, MDL_OBJ_BODY, body, NULL),
                        "the mass and bending stiffness at this flex vertex do not add up to a "
                        "positive inertia");
    }
    for (int row = first; row < work->model->nefm0dof; row += step) {
      store_row(sheets, row);
    }
  }
  return masses != NULL;
}

bool mdl_derive_bending_factor(mdl_derivation *work) {
  const mdl_model *model = work->model;
  bending sheets = {
      .work = work,
      .blocks = mdl_holds_in(model->release, MDL_RULE_BENDING_FACTOR_BLOCKS),
      .slots = mdl_arena_raw(&work->arena, (size_t)model->nflexvert, sizeof(int)),
      .bodies = mdl_arena_raw(&work->arena, (size_t)model->nflexvert, sizeof(int)),
  };
  if (!sheets.slots || !sheets.bodies || (model->nflex && !number_slots(&sheets))) {
    return false;
  }
  return sheets.count == 0 ||
         (assemble(&sheets) && reserve_factor(&sheets) && factor_coordinates(&sheets));
}
