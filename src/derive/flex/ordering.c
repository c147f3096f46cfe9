// The order in which `discrete` eliminates the vertices of flexes from its matrix: always one with
// the fewest neighbours. Any order would do; this one is MuJoCo's, also where it breaks ties.
#include "base/rules.h"
#include "derive/flex/couplings.h"
#include "derive/flex/edges.h"
#include "derive/flex/forces.h"
#include "model/flags.h"

// MuJoCo does not order more vertices.
enum { MOST_VERTICES = 8192, WORD_BITS = 64, NONE = -1 };

typedef struct ordering {
  mdl_model *model;
  bool articulated;  // flexes on other joints than their own sliders count too
  int *slots;        // for each tree, the vertex that its first three dofs are, or NONE
  int *dofs;         // for each vertex
  int count;
  size_t words;          // of a row
  uint64_t *neighbours;  // a row of bits for each vertex
  int *degrees;          // or NONE once it is eliminated
  int *touched;          // when its neighbours last changed
} ordering;

static bool is_stiff(const mdl_model *model, int flex) {
  return mdl_flex_is_bending_rod(model, flex) || mdl_flex_is_bending_sheet(model, flex) ||
         mdl_flex_is_stretchy(model, flex);
}

static bool is_assembled(const ordering *self, int flex) {
  return is_stiff(self->model, flex) &&
         (self->articulated || mdl_flex_slides_freely(self->model, flex));
}

static unsigned stiff_couplings(const mdl_model *model, int flex) {
  return MDL_COUPLING_BENDS | (mdl_flex_is_stretchy(model, flex) ? MDL_COUPLING_ELEMENTS : 0);
}

static bool orders_all(const mdl_model *model) {
  return mdl_holds_in(model->release, MDL_RULE_FLEX_ORDER_BEYOND_RODS);
}

static bool orders_dimension(const mdl_model *model, int dim) {
  return dim == 1 || orders_all(model) || (dim == 2 && mdl_model_has_flag(model, "ipc"));
}

static int64_t count_places(const mdl_model *model) {
  int64_t count = 0;
  for (int flex = 0; flex < model->nflex; flex++) {
    const int dim = model->flex_dim[flex];
    if (mdl_flex_has_free_vertices(model, flex) && orders_dimension(model, dim) &&
        (dim > 1 || mdl_flex_is_bending_rod(model, flex))) {
      count += model->flex_vertnum[flex];
    }
  }
  return count < model->nv / 3 ? count : model->nv / 3;
}

// One flex of another kind in the matrix leaves all of them without an order.
static bool can_order(const ordering *self) {
  const mdl_model *model = self->model;
  for (int flex = 0; flex < model->nflex; flex++) {
    const bool lattice = model->flex_interp[flex];
    const bool stiff = lattice ? model->flex_stiffnessadr[flex] >= 0 &&
                                     model->flex_edgeequality[flex] != MDL_FLEX_EQUALITY_STRAIN
                               : is_assembled(self, flex);
    if ((stiff || mdl_flex_has_passive_contact(model, flex)) &&
        (lattice || !orders_dimension(model, model->flex_dim[flex]))) {
      return false;
    }
  }
  return true;
}

static void enlist(void *user, const int *bodies, int count) {
  const ordering *self = user;
  const mdl_model *model = self->model;
  for (int i = 0; i < count; i++) {
    const int tree = model->body_treeid[bodies[i]];
    const int root = tree < 0 ? 0 : model->tree_bodyadr[tree];
    if (model->body_dofnum[root] == 3 &&
        (model->body_simple[root] == MDL_SIMPLE_SLIDER || mdl_body_slides_freely(model, root))) {
      self->slots[tree] = 0;
    }
  }
}

static bool is_root(const mdl_model *model, int body) {
  return model->body_treeid[body] >= 0 && model->tree_bodyadr[model->body_treeid[body]] == body;
}

static void number_vertices(ordering *self) {
  const mdl_model *model = self->model;
  memset(self->slots, NONE, (size_t)model->ntree * sizeof *self->slots);
  for (int flex = 0; flex < model->nflex; flex++) {
    if (is_assembled(self, flex)) {
      mdl_each_coupling(model, flex, stiff_couplings(model, flex), enlist, self);
    }
    const bool constrained = orders_all(model) && mdl_flex_has_free_vertices(model, flex) &&
                             model->flex_dim[flex] > 1 &&
                             model->flex_edgeequality[flex] == MDL_FLEX_EQUALITY_TRUE;
    for (int i = 0; constrained && i < model->flex_vertnum[flex]; i++) {
      const int body = mdl_flex_body(model, flex, i);
      enlist(self, &body, is_root(model, body));
    }
  }
  for (int tree = 0; tree < model->ntree; tree++) {
    if (self->slots[tree] != NONE) {
      self->dofs[self->count] = model->tree_dofadr[tree];
      self->slots[tree] = self->count++;
    }
  }
}

static uint64_t *row_of(const ordering *self, int vertex) {
  return self->neighbours + self->words * (size_t)vertex;
}

static uint64_t bit_of(int vertex) { return UINT64_C(1) << vertex % WORD_BITS; }

static int slot_of(const ordering *self, int body) {
  const int tree = self->model->body_treeid[body];
  return tree < 0 ? NONE : self->slots[tree];
}

static void join(void *user, const int *bodies, int count) {
  const ordering *self = user;
  for (int i = 0; i < count * count; i++) {
    const int from = slot_of(self, bodies[i / count]);
    const int to = slot_of(self, bodies[i % count]);
    if (from != NONE && to != NONE && from != to) {
      row_of(self, from)[to / WORD_BITS] |= bit_of(to);
    }
  }
}

static void join_roots(void *user, const int *bodies, int count) {
  const ordering *self = user;
  if (is_root(self->model, bodies[0]) && is_root(self->model, bodies[1])) {
    join(user, bodies, count);
  }
}

// Give `vertex` the neighbours of `gone`, in its place.
static void inherit(const ordering *self, int vertex, int gone) {
  uint64_t *row = row_of(self, vertex);
  const uint64_t *bequest = row_of(self, gone);
  for (size_t word = 0; word < self->words; word++) {
    const uint64_t gained = bequest[word] & ~row[word];
    if (gained) {
      row[word] |= gained;
      self->degrees[vertex] += __builtin_popcountll(gained);
    }
  }
  row[vertex / WORD_BITS] &= ~bit_of(vertex);
  row[gone / WORD_BITS] &= ~bit_of(gone);
  self->degrees[vertex] -= 2;
}

// Of those with the fewest neighbours, the one that was touched last, or else the first.
static int choose(const ordering *self) {
  int best = NONE;
  for (int i = 0; i < self->count; i++) {
    if (self->degrees[i] != NONE &&
        (best == NONE || self->degrees[i] < self->degrees[best] ||
         (self->degrees[i] == self->degrees[best] && self->touched[i] > self->touched[best]))) {
      best = i;
    }
  }
  return best;
}

// The factorization runs backward, so the first to go comes last.
static void eliminate(const ordering *self) {
  for (size_t i = 0; i < self->words * (size_t)self->count; i++) {
    self->degrees[i / self->words] += __builtin_popcountll(self->neighbours[i]);
  }
  int clock = 0;
  for (int place = self->count - 1; place >= 0; place--) {
    const int gone = choose(self);
    self->model->efmC_perm[place] = self->dofs[gone];
    self->degrees[gone] = NONE;
    for (size_t word = 0; word < self->words; word++) {
      for (uint64_t bits = row_of(self, gone)[word]; bits; bits &= bits - 1) {
        const int vertex = (int)word * WORD_BITS + __builtin_ctzll(bits);
        inherit(self, vertex, gone);
        self->touched[vertex] = orders_all(self->model) ? ++clock : 0;
      }
    }
  }
}

static bool order(ordering *self, mdl_arena *arena) {
  const mdl_model *model = self->model;
  self->words = ((size_t)self->count + WORD_BITS - 1) / WORD_BITS;
  self->neighbours = MDL_NEW(arena, uint64_t, self->words * (size_t)self->count);
  self->degrees = MDL_NEW(arena, int, (size_t)self->count);
  self->touched = MDL_NEW(arena, int, (size_t)self->count);
  if (!self->neighbours || !self->degrees || !self->touched) {
    return false;
  }
  for (int flex = 0; flex < model->nflex; flex++) {
    if (is_assembled(self, flex)) {
      mdl_each_coupling(model, flex, stiff_couplings(model, flex), join, self);
    }
    mdl_each_coupling(model, flex, MDL_COUPLING_EDGES, join_roots, self);
  }
  eliminate(self);
  return true;
}

bool mdl_derive_flex_order(mdl_derivation *work) {
  mdl_model *model = work->model;
  model->nefmCvert = mdl_model_has(model, MDL_ARRAY_EFMC_PERM) ? count_places(model) : 0;
  if (!model->nefmCvert) {
    return true;
  }
  ordering self = {.model = model,
                   .articulated = model->opt.solver == MDL_SOLVER_NEWTON &&
                                  !mdl_holds_in(model->release, MDL_RULE_FLEX_NEWTON_NEEDS_SLIDERS),
                   .slots = MDL_NEW(&work->arena, int, (size_t)model->ntree),
                   .dofs = MDL_NEW(&work->arena, int, (size_t)model->ntree)};
  if (!self.slots || !self.dofs || !mdl_model_allocate(model)) {
    return false;
  }
  memset(model->efmC_perm, NONE, (size_t)model->nefmCvert * sizeof *model->efmC_perm);
  number_vertices(&self);
  return !can_order(&self) || self.count > model->nefmCvert || self.count > MOST_VERTICES ||
         order(&self, &work->arena);
}
