// Compiles one geom: its shape, bounds and mass.
#include "base/rules.h"
#include "compile/checks.h"
#include "compile/meshes.h"
#include "compile/tree/tree.h"
#include "spec/geom.h"

enum { FLUID_SIZE = 12, FLUID_COEFFICIENTS = 1, FLUID_ADDED_MASS = 6, FLUID_ADDED_MOMENTS = 9 };

// MuJoCo's stand-in for infinity.
static const double plane_reach = 1e10;

// What a geom's asset and type make of its attributes.
typedef struct form {
  const mdl_element *asset;
  const mdl_mesh_shape *mesh;
  double size[3];
  double pos[3];
  double quat[4];
  double surfacevel[6];
} form;

static const void *find_asset(const mdl_compiler *c, const mdl_geom *geom, mdl_object kind,
                              const char *const *name) {
  if (!*name) {
    mdl_report_at(c->context, &geom->base, &geom->type, MDL_E_MISSING,
                  "a geom of type %s needs the attribute '%s'",
                  mdl_word_of(&geom->base, &geom->type), mdl_kind_name(kind));
  }
  return mdl_resolve(c->context, c->spec, &geom->base, kind, name);
}

// The mesh's vertices are given in its principal frame, so the geom moves there.
static bool take_mesh(const mdl_compiler *c, const mdl_geom *geom, form *f) {
  if (geom->shellinertia && !mdl_holds(c->context, MDL_RULE_GEOM_CHOOSES_MESH_SHELL) &&
      mdl_report_at(c->context, &geom->base, &geom->shellinertia, MDL_E_CONFLICT,
                    "'shellinertia' is only for primitives")) {
    mdl_hint(c->context->diags, "set inertia=\"shell\" on the <mesh> instead");
  }
  f->asset = find_asset(c, geom, MDL_OBJ_MESH, &geom->mesh);
  const mdl_mesh_geometry *geometry = mdl_meshes_geometry(c->meshes, (const mdl_mesh *)f->asset);
  if (!geometry) {
    return false;
  }
  f->mesh = mdl_mesh_shape_for(geometry, geom->shellinertia);
  mdl_absorb_mesh_frame(f->pos, f->quat, f->surfacevel, f->mesh->pos, f->mesh->quat);
  for (int i = 0; i < 3; i++) {
    f->size[i] = fmax(fabs(f->mesh->lower[i]), fabs(f->mesh->upper[i]));
  }
  return true;
}

static bool take_hfield(const mdl_compiler *c, const mdl_geom *geom, form *f) {
  const mdl_hfield *hfield = find_asset(c, geom, MDL_OBJ_HFIELD, &geom->hfield);
  if (!hfield) {
    return false;
  }
  f->asset = &hfield->base;
  mdl_set3(f->size, hfield->size[0], hfield->size[1], hfield->size[2] / 4 + hfield->size[3] / 2);
  return !hfield->base.broken;
}

static bool find_form(const mdl_compiler *c, const mdl_geom *geom, form *f) {
  f->asset = NULL;
  f->mesh = NULL;
  mdl_copy3(f->size, geom->size);
  memcpy(f->surfacevel, geom->surfacevel, sizeof f->surfacevel);
  mdl_copy_pose(f->pos, f->quat, geom->pos, geom->quat);
  if (geom->type == MDL_GEOM_HFIELD) {
    return take_hfield(c, geom, f);
  }
  if (geom->hfield) {
    if (mdl_report_at(c->context, &geom->base, &geom->hfield, MDL_E_CONFLICT,
                      "only a geom of type hfield can use a height field")) {
      mdl_hint(c->context->diags, "add type=\"hfield\"");
    }
    return false;
  }
  if (mdl_geom_uses_mesh(geom->type)) {
    return take_mesh(c, geom, f);
  }
  // Lowering leaves a primitive its mesh only when it could not fit it.
  if (geom->mesh) {
    (void)mdl_resolve(c->context, c->spec, &geom->base, MDL_OBJ_MESH, &geom->mesh);
    return false;
  }
  if (isnan(f->size[0]) || isnan(f->size[1]) || isnan(f->size[2])) {
    return MDL_FAIL(c->context, &geom->base, geom->size, MDL_E_BAD_VALUE, "a size cannot be NaN");
  }
  return mdl_check_size(c, &geom->base, geom->type, geom->size);
}

// The half sizes of the box, or the semi-axes of the ellipsoid, that stands for the geom.
static void half_extents(double half[3], mdl_geom_type type, const double size[3]) {
  const double r = size[0];
  if (type == MDL_GEOM_SPHERE) {
    mdl_set3(half, r, r, r);
  } else if (type == MDL_GEOM_CAPSULE) {
    mdl_set3(half, r, r, r + size[1]);
  } else if (type == MDL_GEOM_CYLINDER) {
    mdl_set3(half, r, r, size[1]);
  } else {
    mdl_copy3(half, size);
  }
}

static void box_between(double aabb[6], const double lower[3], const double upper[3]) {
  for (int i = 0; i < 3; i++) {
    aabb[i] = (upper[i] + lower[i]) / 2;
    aabb[3 + i] = (upper[i] - lower[i]) / 2;
  }
}

// Fill the bounding box, which is zero on entry, and return the bounding radius.
static double bound(double aabb[6], mdl_geom_type type, const form *f) {
  if (f->mesh) {
    box_between(aabb, f->mesh->lower, f->mesh->upper);
    return mdl_mesh_radius(f->mesh);
  }
  if (type == MDL_GEOM_HFIELD) {
    const double *size = ((const mdl_hfield *)f->asset)->size;
    box_between(aabb, (const double[3]){-size[0], -size[1], -size[3]}, size);
    return mdl_norm3((const double[3]){size[0], size[1], fmax(size[2], size[3])});
  }
  if (type == MDL_GEOM_PLANE) {
    box_between(aabb, (const double[3]){-plane_reach, -plane_reach, -plane_reach},
                (const double[3]){plane_reach, plane_reach, 0});
    return 0;
  }
  double *half = aabb + 3;
  half_extents(half, type, f->size);
  if (type == MDL_GEOM_BOX) {
    return mdl_norm3(half);
  }
  if (type == MDL_GEOM_CYLINDER) {
    return sqrt(half[0] * half[0] + half[2] * half[2]);
  }
  const double wider = half[0] > half[1] ? half[0] : half[1];
  return wider > half[2] ? wider : half[2];
}

static void write_fluid(double fluid[FLUID_SIZE], const mdl_geom *geom, const form *f) {
  double axes[3];
  half_extents(axes, geom->type, f->size);
  fluid[0] = 1;
  memcpy(fluid + FLUID_COEFFICIENTS, geom->fluidcoef, sizeof geom->fluidcoef);
  mdl_fluid_added_inertia(fluid + FLUID_ADDED_MASS, fluid + FLUID_ADDED_MOMENTS, axes);
}

static void write_form(const mdl_compiler *c, size_t id, const mdl_geom *geom, const form *f) {
  mdl_model *m = c->model;
  m->geom_rbound[id] = bound(m->geom_aabb + 6 * id, geom->type, f);
  if (geom->fluidshape == MDL_FLUID_ELLIPSOID && c->goal == MDL_GOAL_MODEL) {
    write_fluid(m->geom_fluid + FLUID_SIZE * id, geom, f);
  }
}

static void write_attributes(const mdl_compiler *c, size_t id, const mdl_geom *geom,
                             const form *f) {
  mdl_model *m = c->model;
  m->geom_type[id] = (int32_t)geom->type;
  m->geom_contype[id] = geom->contype;
  m->geom_conaffinity[id] = geom->conaffinity;
  m->geom_condim[id] = geom->condim;
  m->geom_dataid[id] = mdl_id(c, f->asset);
  m->geom_group[id] = geom->group;
  m->geom_priority[id] = geom->priority;
  m->geom_plugin[id] = -1;
  m->geom_castshadow[id] = geom->castshadow;
  m->geom_solmix[id] = geom->solmix;
  m->geom_margin[id] = geom->margin;
  m->geom_gap[id] = geom->gap;
  m->geom_adhesion[id] = geom->adhesion;
  MDL_SET_ROW(m->geom_solref, id, geom->solref);
  MDL_SET_ROW(m->geom_solimp, id, geom->solimp);
  MDL_SET_ROW(m->geom_friction, id, geom->friction);
  MDL_SET_ROW(m->geom_surfacevel, id, f->surfacevel);
  MDL_SET_ROW(m->geom_rgba, id, geom->rgba);
  MDL_SET_ROW(m->geom_size, id, f->size);
  MDL_SET_ROW(m->geom_pos, id, f->pos);
  MDL_SET_ROW(m->geom_quat, id, f->quat);
}

static int32_t material_id(const mdl_compiler *c, const mdl_geom *geom, const form *f) {
  if (geom->material || !f->asset || !mdl_geom_uses_mesh(geom->type)) {
    return mdl_resolve_material(c, &geom->base, &geom->material);
  }
  return mdl_resolve_material(c, f->asset, &((const mdl_mesh *)f->asset)->material);
}

// MuJoCo takes a mass only from a geom that has room for it.
static bool find_mass(const mdl_compiler *c, const mdl_geom *geom, double measure, double *mass) {
  const bool given = geom->mass && !isnan(*geom->mass);
  if (given && (*geom->mass == 0 || measure > MDL_EPS)) {
    *mass = *geom->mass;
    return *mass >= 0 || MDL_FAIL(c->context, &geom->base, &geom->mass, MDL_E_BAD_INERTIA,
                                  "a mass cannot be negative");
  }
  if (geom->density < 0) {
    return MDL_FAIL(c->context, &geom->base, &geom->density, MDL_E_BAD_INERTIA,
                    "a density cannot be negative");
  }
  if (given && mdl_given(&geom->base, &geom->mass)) {
    mdl_report_at(c->context, &geom->base, &geom->mass, MDL_W_SURPRISE,
                  "this mass is ignored, because the geom has next to no volume");
  }
  *mass = given || geom->density == 0 ? 0 : geom->density * measure;
  return true;
}

static bool compute_inertia(const mdl_compiler *c, const mdl_geom *geom, const form *f,
                            mdl_mass_properties *inertial) {
  const double measure =
      f->mesh ? f->mesh->measure : mdl_primitive_measure(geom->type, f->size, geom->shellinertia);
  const bool weighs = (geom->mass && !isnan(*geom->mass) ? *geom->mass : geom->density) != 0;
  if (f->mesh && measure == 0 && weighs) {
    return mdl_refuse_flat_mesh(c->context, geom, f->asset);
  }
  if (!find_mass(c, geom, measure, &inertial->mass)) {
    return false;
  }
  if (f->mesh) {
    mdl_primitive_moments(inertial->moments, MDL_GEOM_BOX, f->mesh->box, false, inertial->mass);
  } else {
    mdl_primitive_moments(inertial->moments, geom->type, f->size, geom->shellinertia,
                          inertial->mass);
  }
  mdl_copy3(inertial->pos, f->pos);
  mdl_copy4(inertial->quat, f->quat);
  return true;
}

bool mdl_compile_geom(const mdl_compiler *c, const mdl_geom *geom, mdl_mass_properties *inertial) {
  mdl_model *m = c->model;
  mdl_check_condim(c, &geom->base, &geom->condim);
  form f;
  const bool formed = find_form(c, geom, &f) && !geom->base.broken;
  const int32_t id = mdl_id(c, &geom->base);
  if (!mdl_is_forgotten(c, &geom->base)) {
    mdl_compile_user(c, &geom->base, &geom->user, id < 0 ? NULL : m->geom_user, (size_t)id,
                     m->nuser_geom);
  }
  if (id >= 0) {
    write_attributes(c, (size_t)id, geom, &f);
    m->geom_matid[id] = material_id(c, geom, &f);
    if (formed) {
      write_form(c, (size_t)id, geom, &f);
    }
  }
  return !inertial || (formed && compute_inertia(c, geom, &f, inertial));
}
