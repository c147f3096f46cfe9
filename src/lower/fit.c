// Primitives fitted to a mesh become plain primitives.
#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/meshes.h"
#include "lower/passes.h"
#include "spec/geom.h"

static bool is_fitted(const mdl_geom *geom) {
  return geom->mesh && !mdl_geom_uses_mesh(geom->type);
}

// The mesh that a geom is fitted to, or NULL after a report.
static const mdl_mesh *resolve_fit(const mdl_context *context, const mdl_spec *spec,
                                   const mdl_geom *geom) {
  if (geom->type != MDL_GEOM_PLANE && geom->type != MDL_GEOM_HFIELD) {
    return mdl_resolve(context, spec, &geom->base, MDL_OBJ_MESH, &geom->mesh);
  }
  if (mdl_report_at(context, &geom->base, (const void *)&geom->mesh, MDL_E_CONFLICT,
                    "a plane or height field cannot be fitted to a mesh")) {
    mdl_hint(context->diags, "use a sphere, capsule, ellipsoid, cylinder or box, or type=\"mesh\"");
  }
  return NULL;
}

static void bake(const mdl_spec *spec, const mdl_compiled_meshes *meshes, mdl_geom *geom) {
  const mdl_mesh *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh);
  const mdl_mesh_shape *shape = mdl_meshes_shape(meshes, mesh);
  geom->mesh = NULL;
  geom->base.broken |= !shape;
  if (geom->base.broken) {
    return;
  }
  double centre[3];
  mdl_mesh_fit(shape, geom->type, spec->root->compiler->fitaabb, geom->fitscale, geom->size,
               centre);
  mdl_normalize(geom->quat, 4);
  mdl_absorb_mesh_frame(geom->pos, geom->quat, geom->surfacevel, centre, shape->quat);
  mdl_flush_to_zero(geom->pos, 3);
  mdl_flush_to_zero(geom->quat, 4);
  mdl_flush_to_zero(geom->surfacevel, MDL_COUNT_OF(geom->surfacevel));
  geom->material = geom->material ? geom->material : mesh->material;
}

static bool load_fitted_meshes(const mdl_context *context, mdl_arena *arena, const mdl_spec *spec,
                               mdl_compiled_meshes **meshes) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    if (!is_fitted(geom)) {
      continue;
    }
    *meshes = *meshes ? *meshes : mdl_meshes_new(arena, spec);
    if (!*meshes) {
      return false;
    }
    const mdl_mesh *mesh = resolve_fit(context, spec, geom);
    if (mesh) {
      (*meshes)->items[mesh->base.index].wanted = true;
    } else {
      geom->base.broken = true;
    }
  }
  return !*meshes || mdl_meshes_load(context, arena, spec, true, *meshes);
}

bool mdl_lower_fits(const mdl_context *context, mdl_spec *spec) {
  mdl_arena arena = {.heap = context->heap};
  mdl_compiled_meshes *meshes = NULL;
  const bool ok = load_fitted_meshes(context, &arena, spec, &meshes);
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    if (meshes && is_fitted(geom)) {
      bake(spec, meshes, geom);
    }
    geom->fitscale = 1;
  }
  mdl_meshes_free(context->heap, meshes);
  mdl_arena_free(&arena);
  return ok;
}
