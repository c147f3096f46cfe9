// Counts the entries of the Hessian over the bodies of flexes, and of its Cholesky factor.
#include "derive/flex/memory.h"

#include "base/rules.h"
#include "derive/flex/cholesky.h"
#include "derive/flex/couplings.h"

enum { LEAST_SPARSE_DOFS = 60, NONE = -1 };

// What MuJoCo sets aside for an entry of each matrix, and at most for contacts between flexes.
enum { JACOBIAN_BYTES = 24, HESSIAN_BYTES = 64, FACTOR_BYTES = 20, CONE_FACTOR_BYTES = 28 };
enum { MOST_CONTACT_BYTES = 64 << 20 };

typedef struct solver_layout {
  const mdl_model *model;
  int *slots;       // for each body, its row of blocks, or NONE
  int *widths;      // for each row, its dofs
  bool *colliding;  // for each body, whether it carries a flex that can touch a flex
  bool any_apart;   // some flex cannot
  double dofs;
  double colliding_dofs;
  mdl_sparse upper;  // the blocks after the diagonal, with repeats
  int64_t *ends;
} solver_layout;

static bool can_touch(const mdl_model *model, int a, int b) {
  return (model->flex_contype[a] & model->flex_conaffinity[b]) ||
         (model->flex_contype[b] & model->flex_conaffinity[a]);
}

static bool touches_flexes(const mdl_model *model, int flex) {
  const bool collides = model->flex_contype[flex] || model->flex_conaffinity[flex];
  for (int other = 0; collides && other < model->nflex; other++) {
    if (can_touch(model, flex, other) &&
        (other != flex || model->flex_selfcollide[flex] != MDL_FLEXSELF_NONE)) {
      return true;
    }
  }
  return false;
}

static void number_bodies(solver_layout *self) {
  const mdl_model *model = self->model;
  memset(self->slots, NONE, (size_t)model->nbody * sizeof *self->slots);
  for (int flex = 0; flex < model->nflex; flex++) {
    const bool touches = touches_flexes(model, flex);
    for (int i = 0; !model->flex_rigid[flex] && i < mdl_flex_body_count(model, flex); i++) {
      const int body = model->body_weldid[mdl_flex_body(model, flex, i)];
      self->slots[body] = model->body_dofnum[body] ? 0 : NONE;
      self->colliding[body] |= touches;
      self->any_apart |= !touches;
    }
  }
  for (int body = 0; body < model->nbody; body++) {
    if (self->slots[body] != NONE) {
      self->widths[self->upper.size] = model->body_dofnum[body];
      self->slots[body] = self->upper.size++;
      self->dofs += model->body_dofnum[body];
      self->colliding_dofs += self->colliding[body] ? model->body_dofnum[body] : 0;
    }
  }
}

// Move the end of each row past its new blocks, and store them if there is storage yet.
static void add_blocks(void *user, const int *bodies, int count) {
  const solver_layout *self = user;
  int slots[MDL_MOST_COUPLED];
  for (int i = 0; i < count; i++) {
    slots[i] = self->slots[self->model->body_weldid[bodies[i]]];
  }
  for (int i = 0; i < count; i++) {
    for (int k = 0; slots[i] != NONE && k < count; k++) {
      if (slots[k] > slots[i] && self->upper.columns) {
        self->upper.columns[self->ends[slots[i]]] = slots[k];
      }
      self->ends[slots[i]] += slots[k] > slots[i];
    }
  }
}

static void add_flexes(solver_layout *self) {
  for (int flex = 0; flex < self->model->nflex; flex++) {
    if (!self->model->flex_rigid[flex]) {
      mdl_each_coupling(self->model, flex, MDL_COUPLING_ELEMENTS | MDL_COUPLING_BENDS, add_blocks,
                        self);
    }
  }
}

static bool find_blocks(solver_layout *self, mdl_arena *arena) {
  self->upper.starts = MDL_NEW(arena, int64_t, (size_t)self->upper.size + 1);
  if (!self->upper.starts) {
    return false;
  }
  self->ends = self->upper.starts + 1;
  add_flexes(self);
  self->upper.columns =
      mdl_arena_raw(arena, (size_t)mdl_sparse_open_rows(&self->upper), sizeof(int));
  if (self->upper.columns) {
    add_flexes(self);
  }
  return self->upper.columns != NULL;
}

// The bytes for the lower triangles of the Hessian and its factor; -1 when memory is refused.
static double solver_bytes(const solver_layout *self, mdl_arena *arena) {
  const mdl_sparse *upper = &self->upper;
  mdl_cholesky cholesky;
  int *seen_in = MDL_NEW(arena, int, (size_t)upper->size);  // a row, plus 1
  if (!seen_in || !mdl_cholesky_init(&cholesky, arena, upper)) {
    return -1;
  }
  double hessian = 0;
  double factor = 0;
  for (int row = upper->size - 1; row >= 0; row--) {
    const double width = self->widths[row];
    hessian += width * (width + 1) / 2;
    factor += width * (width + 1) / 2;
    for (int64_t entry = upper->starts[row]; entry < upper->starts[row + 1]; entry++) {
      const int column = upper->columns[entry];
      hessian += seen_in[column] == row + 1 ? 0 : width * self->widths[column];
      seen_in[column] = row + 1;
    }
    for (int i = mdl_cholesky_find_column(&cholesky, row); i-- > 0;) {
      factor += width * self->widths[cholesky.found[i]];
    }
  }
  const bool elliptic = self->model->opt.cone == MDL_CONE_ELLIPTIC;
  return hessian * HESSIAN_BYTES + factor * (elliptic ? CONE_FACTOR_BYTES : FACTOR_BYTES);
}

static bool is_sparse(const mdl_model *model) {
  return model->opt.jacobian == MDL_JACOBIAN_SPARSE ||
         (model->opt.jacobian == MDL_JACOBIAN_AUTO && model->nv >= LEAST_SPARSE_DOFS);
}

static bool estimate_in(mdl_arena *arena, const mdl_model *model, double rows,
                        mdl_flex_memory *estimate) {
  solver_layout self = {.model = model,
                        .slots = MDL_NEW(arena, int, (size_t)model->nbody),
                        .widths = MDL_NEW(arena, int, (size_t)model->nbody),
                        .colliding = MDL_NEW(arena, bool, (size_t)model->nbody)};
  if (!self.slots || !self.widths || !self.colliding) {
    return false;
  }
  number_bodies(&self);
  // Contacts may fill the whole matrix of a few colliding vertices.
  if (self.dofs == 0 || (!self.any_apart && self.dofs <= rows)) {
    return true;
  }
  const double solver = find_blocks(&self, arena) ? solver_bytes(&self, arena) : -1;
  estimate->dofs = self.dofs;
  estimate->bytes = fmax(solver - rows * self.dofs * JACOBIAN_BYTES, 0) + solver / 2 +
                    fmin(rows * self.colliding_dofs * JACOBIAN_BYTES, MOST_CONTACT_BYTES);
  return solver >= 0;
}

bool mdl_estimate_flex_memory(mdl_derivation *work, double rows, mdl_flex_memory *estimate) {
  const mdl_model *model = work->model;
  mdl_arena arena = {.heap = work->context->heap};
  *estimate = (mdl_flex_memory){0};
  const bool ok = !model->nflex || !mdl_holds_in(model->release, MDL_RULE_FLEX_ARENA) ||
                  !is_sparse(model) || estimate_in(&arena, model, rows, estimate);
  mdl_arena_free(&arena);
  return ok;
}
