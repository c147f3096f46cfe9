// Skins and flexes. A binary has a flex's stiffness and not its material, which is found again by
// compiling with trial materials and fitting their stiffnesses to it.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/linalg.h"
#include "compile/compile.h"
#include "decompile/decompiler.h"
#include "model/rows.h"
#include "tidy/numbers.h"

enum { MATERIAL_DIGITS = 9, TRIALS = 3 };

static const double trial_ratios[TRIALS] = {0, 0.25, 0.4};

static void recover_skin(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_skin *skin = mdl_recover(self, self->spec->root->deformable, MDL_TAG_SKIN, id);
  for (int32_t i = 0; skin && i < m->skin_bonenum[id]; i++) {
    const size_t row = (size_t)m->skin_boneadr[id] + (size_t)i;
    const size_t count = (size_t)m->skin_bonevertnum[row];
    mdl_bone *bone = mdl_add_element(self, &skin->base, MDL_TAG_BONE);
    if (!bone) {
      return;
    }
    bone->body = mdl_name_in(self, MDL_OBJ_BODY, m->skin_bonebodyid[row]);
    memcpy(bone->bindpos, m->skin_bonebindpos + 3 * row, sizeof bone->bindpos);
    memcpy(bone->bindquat, m->skin_bonebindquat + 4 * row, sizeof bone->bindquat);
    bone->vertid = (mdl_ints){m->skin_bonevertid + m->skin_bonevertadr[row], count};
    bone->vertweight = (mdl_floats){m->skin_bonevertweight + m->skin_bonevertadr[row], count};
  }
}

// The vertices of an interpolated flex are given in the body that its nodes hang from.
static void recover_lattice(mdl_decompiler *self, mdl_flex *flex, size_t id) {
  const mdl_model *m = self->model;
  const size_t first = (size_t)m->flex_nodeadr[id];
  const size_t count = (size_t)m->flex_nodenum[id];
  const size_t vertices = (size_t)m->flex_vertnum[id];
  const char **names = MDL_NEW(self->arena, const char *, count + vertices);
  if (!names) {
    return;
  }
  int32_t lowest = (int32_t)m->nbody - 1;
  int32_t highest = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t body = m->flex_nodebodyid[first + i];
    names[i] = mdl_name_in(self, MDL_OBJ_BODY, body);
    lowest = body < lowest ? body : lowest;
    highest = body > highest ? body : highest;
  }
  const int32_t host = m->body_parentid[highest];
  for (size_t i = 0; i < vertices; i++) {
    names[count + i] = mdl_name_in(self, MDL_OBJ_BODY, lowest == highest ? lowest : host);
  }
  flex->node = (mdl_texts){names, count};
  flex->body = (mdl_texts){names + count, vertices};
  if (!mdl_all_zero(m->flex_node + 3 * first, 3 * count)) {
    flex->nodecoord = (mdl_reals){m->flex_node + 3 * first, 3 * count};
  }
  flex->dof = abs(m->flex_interp[id]) == 1 ? MDL_FLEX_DOF_TRILINEAR : MDL_FLEX_DOF_QUADRATIC;
  if (mdl_model_has(m, MDL_ARRAY_FLEX_CELLNUM)) {
    memcpy(flex->cellcount, m->flex_cellnum + 3 * id, sizeof flex->cellcount);
  }
}

static void recover_flex(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_flex *flex = mdl_recover(self, NULL, MDL_TAG_FLEX, id);
  if (!flex) {
    return;
  }
  mdl_copy_arrays(self, &flex->contact->base, MDL_ENTITY_FLEX, id);
  mdl_copy_arrays(self, &flex->elasticity->base, MDL_ENTITY_FLEX, id);
  flex->edge->stiffness = m->flex_edgestiffness[id];
  flex->edge->damping = m->flex_edgedamping[id];
  flex->node = (mdl_texts){0};
  if (m->flex_interp[id]) {
    recover_lattice(self, flex, (size_t)id);
  } else if (flex->body.count > 1 && mdl_all_zero(flex->vertex.items, flex->vertex.count)) {
    flex->vertex = (mdl_reals){0};
  }
  if (!flex->texcoord.count) {
    flex->elemtexcoord = (mdl_ints){0};
  }
}

void mdl_recover_deformables(mdl_decompiler *self) {
  for (int32_t id = 0; id < self->model->nflex; id++) {
    recover_flex(self, id);
  }
  for (int32_t id = 0; id < self->model->nskin; id++) {
    recover_skin(self, id);
  }
}

static mdl_reals constants_of(const mdl_model *m, mdl_array_id array, size_t flex) {
  const mdl_member *member = mdl_array_form(m, array);
  const mdl_rows rows = mdl_owned_rows(m, member->rows, MDL_SIZE_NFLEX, (int64_t)flex);
  const int64_t columns = mdl_member_columns(m, member);
  const bool any = mdl_model_has(m, array) && rows.count > 0;
  mdl_reals values = {
      any ? (const double *)mdl_member_data(m, member) + rows.first * columns : NULL,
      any ? (size_t)(rows.count * columns) : 0};
  return mdl_all_zero(values.items, values.count) ? (mdl_reals){0} : values;
}

static double dot(mdl_reals a, mdl_reals b) {
  double sum = 0;
  for (size_t i = 0; a.count == b.count && i < a.count; i++) {
    sum += a.items[i] * b.items[i];
  }
  return sum;
}

static bool is_strained(const mdl_model *m, size_t flex) {
  bool found = false;
  for (int32_t i = 0; i < m->neq; i++) {
    found = found || (m->eq_type[i] == MDL_EQ_FLEXSTRAIN && m->eq_obj1id[i] == (int32_t)flex);
  }
  return found;
}

static mdl_elasticity *material_of(const mdl_decompiler *self, size_t flex) {
  return ((mdl_flex *)mdl_spec_at(self->spec, MDL_OBJ_FLEX, flex))->elasticity;
}

// Give a unit material to each flex that has any. False if none has.
static bool start_materials(const mdl_decompiler *self) {
  const mdl_model *m = self->model;
  bool any = false;
  for (size_t id = 0; id < (size_t)m->nflex; id++) {
    mdl_elasticity *material = material_of(self, id);
    const bool stretches =
        constants_of(m, MDL_ARRAY_FLEX_STIFFNESS, id).count && !is_strained(m, id);
    const bool bends = constants_of(m, MDL_ARRAY_FLEX_BENDING, id).count > 0;
    const bool is_shell = m->flex_interp[id] < 0 || (!m->flex_interp[id] && m->flex_dim[id] == 2);
    material->young = stretches || bends;
    if (is_shell && material->young > 0) {
      material->thickness = 1;
      material->elastic2d = !bends      ? MDL_ELASTIC2D_STRETCH
                            : stretches ? MDL_ELASTIC2D_BOTH
                                        : MDL_ELASTIC2D_BEND;
    }
    any = any || material->young > 0;
  }
  return any;
}

// A stiffness is a mix of a shear part and a part that grows with Poisson's ratio. Returns the
// share of the second in `values`, against its share at the second trial ratio.
static double poisson_share(mdl_reals values, mdl_reals first, mdl_reals second) {
  const double mixed = dot(first, second);
  const double x = dot(values, first) * dot(second, second) - dot(values, second) * mixed;
  const double y = dot(values, second) * dot(first, first) - dot(values, first) * mixed;
  const double second_shear = y / (1 + trial_ratios[1]);
  return second_shear / (x + second_shear);
}

// That share is in proportion to v / (1 - c v), where the third trial gives c: 2 in a solid, and 1
// under plane stress.
static double fit_poisson(const mdl_model *m, mdl_model *const trials[TRIALS], size_t flex) {
  const double low = trial_ratios[1];
  const double high = trial_ratios[2];
  mdl_reals values[TRIALS];
  for (size_t i = 0; i < TRIALS; i++) {
    values[i] = constants_of(trials[i], MDL_ARRAY_FLEX_STIFFNESS, flex);
  }
  const double known = poisson_share(values[2], values[0], values[1]);
  const double c = (known * low - high) / (low * high * (known - 1));
  const double share =
      poisson_share(constants_of(m, MDL_ARRAY_FLEX_STIFFNESS, flex), values[0], values[1]);
  const double slope = share * low / (1 - c * low);
  const double ratio = mdl_round_places(slope / (1 + c * slope), MATERIAL_DIGITS);
  return ratio >= 0 && ratio < 0.5 ? ratio : 0;
}

static double scale_against(const mdl_model *m, const mdl_model *unit, mdl_array_id array,
                            size_t flex) {
  const mdl_reals base = constants_of(unit, array, flex);
  // The bending list of an interpolated shell is mostly geometry, which no material scales.
  const bool scales = base.count && (array == MDL_ARRAY_FLEX_STIFFNESS || !m->flex_interp[flex]);
  return scales ? dot(constants_of(m, array, flex), base) / dot(base, base) : 0;
}

// Stretching gives Young's modulus times the thickness, and bending that times its square. With
// only one of them, the sheet is taken to be as thick as it collides.
static void fit_young(const mdl_model *m, const mdl_model *unit, size_t flex,
                      mdl_elasticity *material) {
  const double usual_thickness = 0.01;
  const double stretching = scale_against(m, unit, MDL_ARRAY_FLEX_STIFFNESS, flex);
  const double bending = scale_against(m, unit, MDL_ARRAY_FLEX_BENDING, flex);
  double young = stretching > 0 ? stretching : bending;
  if (material->thickness > 0) {
    const double thickness = stretching > 0 && bending > 0 ? sqrt(bending / stretching)
                             : m->flex_radius[flex] > 0    ? 2 * m->flex_radius[flex]
                                                           : usual_thickness;
    material->thickness = mdl_round_digits(thickness, MATERIAL_DIGITS);
    young /= stretching > 0 ? thickness : thickness * thickness * thickness;
  }
  material->young = mdl_round_digits(young, MATERIAL_DIGITS);
}

bool mdl_recover_elasticity(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  if (!start_materials(self)) {
    return true;
  }
  mdl_model *trials[TRIALS] = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < TRIALS; i++) {
    for (size_t id = 0; id < (size_t)m->nflex; id++) {
      material_of(self, id)->poisson = trial_ratios[i];
    }
    trials[i] = mdl_compile(&self->quiet, self->spec);
    ok = trials[i] != NULL;
  }
  for (size_t id = 0; ok && id < (size_t)m->nflex; id++) {
    mdl_elasticity *material = material_of(self, id);
    material->poisson = material->young > 0 ? fit_poisson(m, trials, id) : 0;
  }
  mdl_model *unit = ok ? mdl_compile(&self->quiet, self->spec) : NULL;
  for (size_t id = 0; unit && id < (size_t)m->nflex; id++) {
    if (material_of(self, id)->young > 0) {
      fit_young(m, unit, id, material_of(self, id));
    }
  }
  for (size_t i = 0; i < TRIALS; i++) {
    mdl_model_free(trials[i]);
  }
  ok = unit != NULL;
  mdl_model_free(unit);
  return ok;
}
