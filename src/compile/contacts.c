// Contact pairs and exclusions. The simulator expects both sorted by the bodies that they join.
#include <math.h>

#include "base/linalg.h"
#include "base/sort.h"
#include "compile/checks.h"
#include "compile/passes.h"
#include "model/rows.h"

// Two geoms or two bodies. The first is on the body with the lower id.
typedef struct couple {
  const mdl_element *element;
  mdl_referent sides[2];
  int32_t signature;
} couple;

static int32_t body_of(const mdl_compiler *c, const mdl_referent *side) {
  return side->id >= 0 && side->kind == MDL_OBJ_GEOM ? c->model->geom_bodyid[side->id] : side->id;
}

static couple make_couple(const mdl_compiler *c, const mdl_element *element) {
  const mdl_referent first = mdl_find_referent(c, element, MDL_ATTR_FIRST);
  const mdl_referent second = mdl_find_referent(c, element, MDL_ATTR_SECOND);
  const bool swap = body_of(c, &first) > body_of(c, &second);
  couple made = {.element = element, .sides = {swap ? second : first, swap ? first : second}};
  const int32_t low = body_of(c, &made.sides[0]);
  const int32_t high = body_of(c, &made.sides[1]);
  if (!first.field || !second.field) {
    mdl_report_at(c->context, element, NULL, MDL_E_MISSING,
                  "a contact pair needs both 'geom1' and 'geom2'");
  } else if (low > INT16_MAX) {
    mdl_report_at(c->context, element, NULL, MDL_W_SURPRISE,
                  "this %s may be misapplied: MuJoCo sorts it out of order when both bodies have "
                  "ids above %d",
                  element->tag->name, INT16_MAX);
  }
  made.signature = mdl_signature_of((mdl_body_pair){low, high});
  return made;
}

static int by_signature(const void *a, const void *b, void *user) {
  (void)user;
  return ((const couple *)a)->signature > ((const couple *)b)->signature;
}

// The couples of one kind by their final ids, which this also gives them. NULL when memory is
// refused.
static couple *sort_couples(mdl_compiler *c, mdl_object kind) {
  mdl_order *order = &c->orders[kind];
  couple *couples = mdl_arena_raw(&c->arena, order->count, sizeof *couples);
  for (size_t i = 0; couples && i < order->count; i++) {
    couples[i] = make_couple(c, order->elements[i]);
  }
  if (!couples ||
      !mdl_sort(c->context->heap, couples, order->count, sizeof *couples, by_signature, NULL)) {
    return NULL;
  }
  for (size_t id = 0; id < order->count; id++) {
    order->elements[id] = couples[id].element;
    order->ids[couples[id].element->index] = (int32_t)id;
  }
  return couples;
}

// The share that the first geom has in a mixed impedance.
static double mixing_share(const mdl_geom *a, const mdl_geom *b) {
  if (a->solmix < MDL_EPS) {
    return b->solmix < MDL_EPS ? 0.5 : 0;
  }
  return b->solmix < MDL_EPS ? 1 : a->solmix / (a->solmix + b->solmix);
}

// A parameter that starts with NaN is taken from the geoms.
static void fill_unset(mdl_pair *pair, const mdl_geom *first, const mdl_geom *second) {
  static const size_t geom_friction[] = {0, 0, 1, 2, 2};
  pair->margin = isnan(pair->margin) ? fmax(first->margin, second->margin) : pair->margin;
  pair->gap = isnan(pair->gap) ? fmax(first->gap, second->gap) : pair->gap;
  // A geom of higher priority stands for both.
  const mdl_geom *a = first->priority < second->priority ? second : first;
  const mdl_geom *b = first->priority > second->priority ? first : second;
  if (isnan(pair->friction[0])) {
    for (size_t i = 0; i < MDL_COUNT_OF(pair->friction); i++) {
      pair->friction[i] = fmax(a->friction[geom_friction[i]], b->friction[geom_friction[i]]);
    }
  }
  if (isnan(pair->solref[0])) {
    for (size_t i = 0; i < MDL_COUNT_OF(pair->solref); i++) {
      pair->solref[i] = fmin(a->solref[i], b->solref[i]);
    }
  }
  if (isnan(pair->solimp[0])) {
    const double share = a == b ? 1 : mixing_share(a, b);
    for (size_t i = 0; i < MDL_COUNT_OF(pair->solimp); i++) {
      pair->solimp[i] = share * a->solimp[i] + (1 - share) * b->solimp[i];
    }
  }
}

static void write_pair(const mdl_compiler *c, const couple *geoms, size_t id) {
  mdl_model *m = c->model;
  const mdl_pair *written = (const mdl_pair *)geoms->element;
  mdl_pair pair = *written;
  mdl_check_condim(c, &written->base, &written->condim);
  if (geoms->sides[0].element && geoms->sides[1].element) {
    fill_unset(&pair, (const mdl_geom *)geoms->sides[0].element,
               (const mdl_geom *)geoms->sides[1].element);
  }
  m->pair_dim[id] = pair.condim;
  m->pair_geom1[id] = geoms->sides[0].id;
  m->pair_geom2[id] = geoms->sides[1].id;
  m->pair_signature[id] = geoms->signature;
  m->pair_margin[id] = pair.margin;
  m->pair_gap[id] = pair.gap;
  m->pair_adhesion[id] = pair.adhesion;
  MDL_SET_ROW(m->pair_solref, id, pair.solref);
  MDL_SET_ROW(m->pair_solreffriction, id, pair.solreffriction);
  MDL_SET_ROW(m->pair_solimp, id, pair.solimp);
  MDL_SET_ROW(m->pair_friction, id, pair.friction);
}

bool mdl_compile_contacts(mdl_compiler *c) {
  const couple *pairs = sort_couples(c, MDL_OBJ_PAIR);
  const couple *excludes = pairs ? sort_couples(c, MDL_OBJ_EXCLUDE) : NULL;
  if (!excludes) {
    return false;
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_PAIR); id++) {
    write_pair(c, &pairs[id], id);
  }
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_EXCLUDE); id++) {
    c->model->exclude_signature[id] = excludes[id].signature;
  }
  mdl_model *m = c->model;
  m->flg_adhesion = !mdl_all_zero(m->geom_adhesion, (size_t)m->ngeom) ||
                    !mdl_all_zero(m->pair_adhesion, (size_t)m->npair);
  return true;
}
