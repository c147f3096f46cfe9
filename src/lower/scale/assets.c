// Scaling the meshes, height fields and skins of scaled bodies.
#include <inttypes.h>
#include <stdio.h>

#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/probe.h"
#include "lower/scale/scale.h"
#include "lower/skins.h"

// An asset at one scale. The first use takes the asset itself, and other scales get copies.
typedef struct edition {
  mdl_element *asset;
  double by[3];
  struct edition *next;
  uint32_t number;
} edition;

typedef struct editions {
  mdl_element *written;  // a copy from before the asset was scaled
  edition *latest;
} editions;

enum { SUFFIX_SIZE = 16 };

static void resize(mdl_element *asset, const double by[3]) {
  const bool is_mesh = mdl_is(asset, MDL_TAG_MESH);
  double *sizes = is_mesh ? ((mdl_mesh *)asset)->scale : ((mdl_hfield *)asset)->size;
  for (size_t i = 0; i < (is_mesh ? 3 : 4); i++) {
    sizes[i] *= by[i < 3 ? i : 2];  // the last is the depth of a height field's base
  }
}

static mdl_element *copy_asset(const mdl_scaler *self, const mdl_element *written,
                               uint32_t number) {
  char suffix[SUFFIX_SIZE];
  (void)snprintf(suffix, sizeof suffix, "@%" PRIu32, number);
  mdl_element *copy = mdl_element_copy(self->spec->arena, written);
  if (copy) {
    copy->name = mdl_arena_join(self->spec->arena, written->name, suffix, "");
    mdl_element_append(self->spec->root->asset, copy);
  }
  return copy && copy->name ? copy : NULL;
}

// Point `name` at the edition of `asset` that is scaled `by` so much.
static bool choose_edition(const mdl_scaler *self, editions *all, mdl_element *asset,
                           const double by[3], const char **name) {
  edition *found = all->latest;
  while (found && !(found->by[0] == by[0] && found->by[1] == by[1] && found->by[2] == by[2])) {
    found = found->next;
  }
  if (!found) {
    const uint32_t number = all->latest ? all->latest->number + 1 : 0;
    all->written = number ? all->written : mdl_element_copy(self->arena, asset);
    const edition made = {.asset = number ? copy_asset(self, all->written, number) : asset,
                          .by = {by[0], by[1], by[2]},
                          .next = all->latest,
                          .number = number};
    found = all->written && made.asset ? mdl_arena_copy(self->arena, &made, 1, sizeof made) : NULL;
    if (!found) {
      return false;
    }
    resize(found->asset, by);
    all->latest = found;
  }
  *name = found->asset->name;
  return true;
}

// No attribute of a mesh can shear it.
static bool is_diagonal(const mdl_factors *own) {
  const double rounding = 1e-9;
  for (size_t i = 0; i < MDL_COUNT_OF(own->map); i++) {
    if (i % 4 && fabs(own->map[i]) > rounding * own->length) {
      return false;
    }
  }
  return true;
}

static bool scale_use(const mdl_scaler *self, editions *all, const mdl_scoped *user,
                      mdl_object kind, const char **name) {
  mdl_element *asset = mdl_spec_find(self->spec, kind, *name);
  if (!asset || user->element->broken) {
    return true;
  }
  const mdl_factors own = mdl_factors_turned(&user->scope->factors, user->bearing);
  double by[3];
  for (size_t i = 0; i < 3; i++) {
    by[i] = mdl_stretch_along(&own, (const double[3]){i == 0, i == 1, i == 2});
  }
  if (kind == MDL_OBJ_MESH && !is_diagonal(&own)) {
    if (mdl_report_at(self->context, user->element, name, MDL_E_UNSUPPORTED,
                      "modelc cannot shear the mesh of %s, which is turned against the axes of a "
                      "scale that differs by axis",
                      mdl_describe(user->element).text)) {
      mdl_hint(self->context->diags, "turn the mesh with its 'refquat' instead");
    }
    user->element->broken = true;
    return true;
  }
  if (mdl_seek_tag(asset->first_child, MDL_TAG_PLUGIN) && (!own.uniform || own.length != 1)) {
    mdl_refuse_scale(self, user->element, name, "gets its shape from a plugin", NULL);
    return true;
  }
  return choose_edition(self, &all[asset->index], asset, by, name);
}

void mdl_scale_density(const mdl_scaler *self, mdl_geom *geom, const mdl_factors *factors) {
  const mdl_mesh *mesh =
      geom->type == MDL_GEOM_MESH ? mdl_spec_find(self->spec, MDL_OBJ_MESH, geom->mesh) : NULL;
  const bool shell = geom->shellinertia || (mesh && mesh->inertia == MDL_MESH_INERTIA_SHELL);
  const double factor =
      mdl_unit_factor(factors, mdl_angular, (mdl_unit){.length = shell ? -2 : -3, .mass = 1});
  // Mass follows volume unless `massscale` is given, and rounding should not hide that.
  const double rounding = 1e-14;
  geom->density *= fabs(factor - 1) < rounding ? 1 : factor;
}

bool mdl_scale_assets(const mdl_scaler *self) {
  const mdl_spec *spec = self->spec;
  editions *meshes = MDL_NEW(self->arena, editions, mdl_spec_count(spec, MDL_OBJ_MESH));
  editions *hfields = MDL_NEW(self->arena, editions, mdl_spec_count(spec, MDL_OBJ_HFIELD));
  bool ok = meshes && hfields;
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    const mdl_scoped *user = self->scoped[MDL_OBJ_GEOM][i];
    mdl_geom *geom = (mdl_geom *)user->element;
    if (geom->type == MDL_GEOM_MESH) {
      mdl_scale_density(self, geom, &user->scope->factors);
    }
    ok = scale_use(self, meshes, user, MDL_OBJ_MESH, &geom->mesh) &&
         scale_use(self, hfields, user, MDL_OBJ_HFIELD, &geom->hfield);
  }
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_SITE); i++) {
    const mdl_scoped *user = self->scoped[MDL_OBJ_SITE][i];
    ok = scale_use(self, meshes, user, MDL_OBJ_MESH, &((mdl_site *)user->element)->mesh);
  }
  return ok;
}

// Those of the bone's body, in the coordinates in which the skin was bound.
static mdl_factors bound_factors(const mdl_scaler *self, const char *body, const float quat[4]) {
  return mdl_factors_turned(mdl_factors_of(self, mdl_spec_find(self->spec, MDL_OBJ_BODY, body)),
                            (const double[4]){quat[0], -quat[1], -quat[2], -quat[3]});
}

static bool same_map(const mdl_factors *a, const mdl_factors *b) {
  const double rounding = 1e-6;  // of the bind poses, which are floats
  bool same = a->uniform == b->uniform && a->length == b->length;
  for (size_t i = 0; i < MDL_COUNT_OF(a->map); i++) {
    same = same && fabs(a->map[i] - b->map[i]) <= rounding * a->length;
  }
  return same;
}

static void scale_floats(const mdl_factors *factors, float *points, size_t count) {
  for (size_t i = 0; i + 3 <= count; i += 3) {
    double point[3] = {points[i], points[i + 1], points[i + 2]};
    mdl_scale_vector(factors, point);
    for (size_t j = 0; j < 3; j++) {
      points[i + j] = (float)point[j];
    }
  }
}

static bool scale_skin(const mdl_scaler *self, mdl_skin *skin) {
  mdl_skin_data data;
  if (!mdl_probe_skin(self->context, self->spec, skin, self->arena, &data) || !data.bone_count) {
    return !self->context->heap->fault;
  }
  const mdl_factors factors = bound_factors(self, data.bones->body, data.bones->bind_quat);
  for (size_t i = 1; i < data.bone_count; i++) {
    const mdl_factors other = bound_factors(self, data.bones[i].body, data.bones[i].bind_quat);
    if (!same_map(&factors, &other)) {
      mdl_refuse_scale(self, &skin->base, NULL, "has bones of different scales",
                       "put all of its bodies into one scaled frame");
      return true;
    }
  }
  if (factors.uniform && factors.length == 1) {
    return true;
  }
  mdl_arena *arena = self->spec->arena;
  float *vertices = mdl_arena_copy(arena, data.vertices, 3 * data.vertex_count, sizeof *vertices);
  if (!vertices || (skin->file && !mdl_spell_out_skin(self->spec, skin, &data))) {
    return false;
  }
  scale_floats(&factors, vertices, skin->vertex.count);
  skin->vertex.items = vertices;
  MDL_EACH_CHILD (mdl_bone, bone, &skin->base, MDL_TAG_BONE) {
    scale_floats(&factors, bone->bindpos, 3);
  }
  return mdl_scale_rows(arena, &skin->base, &factors, mdl_angular);
}

bool mdl_scale_skins(const mdl_scaler *self) {
  bool ok = true;
  for (size_t i = 0; ok && i < mdl_spec_count(self->spec, MDL_OBJ_SKIN); i++) {
    ok = scale_skin(self, mdl_spec_at(self->spec, MDL_OBJ_SKIN, i));
  }
  return ok;
}
