// Primitives fitted to a mesh become plain primitives.
#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/probe.h"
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

static void settle(mdl_geom *geom, const mdl_mesh *mesh) {
  mdl_flush_to_zero(geom->pos, 3);
  mdl_flush_to_zero(geom->quat, 4);
  mdl_flush_to_zero(geom->surfacevel, MDL_COUNT_OF(geom->surfacevel));
  geom->material = geom->material ? geom->material : mesh->material;
}

bool mdl_lower_fits(const mdl_context *context, mdl_spec *spec) {
  const size_t geoms = mdl_spec_count(spec, MDL_OBJ_GEOM);
  mdl_fit *fits = NULL;
  size_t count = 0;
  for (size_t i = 0; i < geoms; i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    if (!is_fitted(geom)) {
      geom->fitscale = 1;
      continue;
    }
    fits = fits ? fits : mdl_heap_array(context->heap, geoms - i, sizeof *fits);
    if (!fits) {
      return false;
    }
    fits[count] = (mdl_fit){geom, resolve_fit(context, spec, geom)};
    geom->mesh = NULL;
    geom->base.broken |= !fits[count].mesh;
    count += fits[count].mesh != NULL;
  }
  const bool ok = count == 0 || mdl_probe_fits(context, spec, fits, count);
  for (size_t i = 0; ok && i < count; i++) {
    fits[i].geom->fitscale = 1;
    if (!fits[i].geom->base.broken) {
      settle(fits[i].geom, fits[i].mesh);
    }
  }
  mdl_heap_free(context->heap, fits);
  return ok;
}
