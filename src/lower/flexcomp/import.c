// The points and elements of the flexcomp types that list them, inline or in a file.
#include "asset/gmsh.h"
#include "base/file.h"
#include "base/linalg.h"
#include "base/missing.h"
#include "lower/flexcomp/expansion.h"

// The points of a rod need no elements.
static bool is_string(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  return comp->dim == 1 && !comp->element.count && comp->point.count > 3 &&
         mdl_holds(self->context, MDL_RULE_ROD_TWIST);
}

static bool check_inline(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (!comp->point.count || (!comp->element.count && !is_string(self))) {
    return MDL_FLEXCOMP_FAIL(self, type, MDL_E_MISSING,
                             "a direct flexcomp needs 'point' and 'element'");
  }
  bool ok = true;
  if (comp->point.count % 3) {
    ok =
        MDL_FLEXCOMP_FAIL(self, point, MDL_E_WRONG_COUNT,
                          "'point' has %zu numbers, and needs 3 for each point", comp->point.count);
  }
  if (comp->element.count % self->mesh.corners) {
    ok = MDL_FLEXCOMP_FAIL(self, element, MDL_E_WRONG_COUNT,
                           "'element' has %zu indices, and needs %zu for each element",
                           comp->element.count, self->mesh.corners);
  }
  for (size_t i = 0; ok && i < comp->element.count; i++) {
    if ((size_t)comp->element.items[i] >= comp->point.count / 3) {
      ok = MDL_FLEXCOMP_FAIL(self, element, MDL_E_BAD_VALUE,
                             "element %zu names point %d, but there are only %zu",
                             i / self->mesh.corners, comp->element.items[i], comp->point.count / 3);
    }
  }
  return ok;
}

static bool import_inline(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  mdl_arena *arena = self->spec->arena;
  mdl_simplices *mesh = &self->mesh;
  if (!check_inline(self)) {
    return false;
  }
  mesh->point_count = comp->point.count / 3;
  mesh->element_count = comp->element.count / mesh->corners;
  mesh->points = mdl_arena_copy(arena, comp->point.items, comp->point.count, sizeof(double));
  mesh->elements = is_string(self) ? MDL_NEW(arena, int32_t, 2 * mesh->point_count)
                                   : mdl_arena_copy(arena, comp->element.items, comp->element.count,
                                                    sizeof(int32_t));
  if (mesh->elements && is_string(self)) {
    mdl_flexcomp_string_points(mesh);
  }
  return mesh->points && mesh->elements;
}

static bool import_mesh(mdl_flex_expansion *self, const char *path, mdl_loc loc,
                        mdl_mesh_format format) {
  if (format == MDL_MESH_MSH) {
    mdl_report(self->context->diags, MDL_E_WRONG_FORMAT, loc,
               "a flexcomp of type mesh takes OBJ and STL files, not MSH");
    mdl_hint(self->context->diags, "for a Gmsh file, use type=\"gmsh\"");
    return false;
  }
  mdl_heap *heap = self->context->heap;
  mdl_mesh_data data;
  mdl_mesh_data welded;
  if (!mdl_mesh_read(self->context, loc, path, format, &data)) {
    return false;
  }
  bool ok = mdl_mesh_weld(heap, &data, &welded);
  if (ok) {
    ok = mdl_flexcomp_take_surface(self, &welded, NULL);
    mdl_mesh_data_free(heap, &welded);
  }
  mdl_mesh_data_free(heap, &data);
  return ok;
}

bool mdl_flexcomp_import_gmsh(mdl_flex_expansion *self, const char *path, mdl_loc loc) {
  mdl_file file;
  if (!mdl_file_open(self->context, path, loc, "Gmsh", &file)) {
    mdl_explain_missing(self->context, path, loc, MDL_FILE_MESH);
    return false;
  }
  const bool ok = mdl_gmsh_decode(self->context, loc, path, &file, self->spec->arena, &self->mesh);
  mdl_file_close(self->context, &file);
  return ok;
}

static bool import_file(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (!comp->file) {
    return MDL_FLEXCOMP_FAIL(self, type, MDL_E_MISSING, "a flexcomp of this type needs 'file'");
  }
  if (comp->type == MDL_FLEXCOMP_MESH && comp->dim == 3 && !comp->origin) {
    return MDL_FLEXCOMP_FAIL(self, dim, MDL_E_MISSING,
                             "filling a mesh with tetrahedra needs 'origin', a point inside it");
  }
  const char *path = mdl_spec_path(self->spec, &self->scratch, MDL_FOLDER_MESHDIR, comp->file);
  const mdl_loc loc = mdl_field_loc(&comp->base, &comp->file);
  if (!path) {
    return false;
  }
  const mdl_mesh_format format =
      comp->type == MDL_FLEXCOMP_GMSH ? MDL_MESH_GMSH : mdl_mesh_format_of(path, NULL);
  if (!mdl_holds(self->context, MDL_RULE_FLEXCOMP_READS_MESHES)) {
    return comp->type == MDL_FLEXCOMP_GMSH ? mdl_flexcomp_import_gmsh(self, path, loc)
                                           : import_mesh(self, path, loc, format);
  }
  if (format == MDL_MESH_GMSH && !mdl_flexcomp_import_gmsh(self, path, loc)) {
    return false;
  }
  return format == MDL_MESH_GMSH && self->mesh.corners == 4 ? mdl_flexcomp_check_dim(self, 3)
                                                            : import_mesh(self, path, loc, format);
}

bool mdl_flexcomp_import(mdl_flex_expansion *self) {
  const mdl_simplices *mesh = &self->mesh;
  self->mesh.corners = (size_t)self->comp->dim + 1;
  const bool direct = self->comp->type == MDL_FLEXCOMP_DIRECT;
  return (self->comp->mesh ? mdl_flexcomp_import_asset
          : direct         ? import_inline
                           : import_file)(self) &&
         mdl_flexcomp_fits(
             self, NULL, (double)mesh->point_count, (double)mesh->element_count,
             self->comp->rigid || self->lattice.order ? 0 : (double)mesh->point_count);
}
