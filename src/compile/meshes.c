// The first pass over meshes: what geoms ask of each, and the shapes that bodies need.
#include "compile/meshes.h"

#include "asset/mesh/builtin.h"
#include "base/linalg.h"
#include "base/rules.h"
#include "compile/media.h"
#include "compile/passes.h"
#include "spec/geom.h"

enum {
  BYTES_GENERATED = 12,  // for a vertex or a face
  // In the model, a vertex has a normal, and a face has nine indices and two nodes of a tree.
  BYTES_PER_VERTEX = 24,
  BYTES_PER_FACE = 164,
};

// Of a mesh from a file, nothing is known yet.
static mdl_shape_size predict_size(const mdl_context *context, const mdl_mesh *mesh) {
  if (mesh->file || mesh->base.broken) {
    return (mdl_shape_size){0};
  }
  return mesh->builtin == MDL_MESH_BUILTIN_NONE
             ? (mdl_shape_size){(double)mesh->vertex.count / 3, (double)mesh->face.count / 3}
             : mdl_mesh_foresee(context, mesh->builtin, mesh->params.items, mesh->params.count);
}

// A few parameters or attachments can ask for more than fits, which would show only minutes later.
static bool meshes_fit(const mdl_compiler *c) {
  double bytes = 0;
  for (size_t i = 0; i < c->meshes->count; i++) {
    const mdl_mesh *mesh = c->meshes->items[i].element;
    const mdl_shape_size size = predict_size(c->context, mesh);
    const bool kept = c->goal == MDL_GOAL_MODEL && mdl_id(c, &mesh->base) >= 0;
    bytes += kept ? BYTES_PER_VERTEX * size.vertices + BYTES_PER_FACE * size.faces
                  : BYTES_GENERATED * (size.vertices + size.faces);
    if (!mdl_within_memory(c->context, mesh->base.loc, bytes, "bytes of meshes")) {
      return false;
    }
  }
  return true;
}

static void note_use(mdl_compiler *c, const mdl_geom *geom, bool paired) {
  if (!geom || !mdl_geom_uses_mesh(geom->type)) {
    return;
  }
  const mdl_mesh *mesh = mdl_spec_find(c->spec, MDL_OBJ_MESH, geom->mesh);
  if (mesh) {
    mdl_compiled_mesh *item = &c->meshes->items[mesh->base.index];
    item->collides |= paired || geom->contype || geom->conaffinity;
    item->last_user = paired ? item->last_user : geom;
    item->needs_octree |= geom->type == MDL_GEOM_SDF;
  }
}

// A discarded geom may still give its body mass.
static void want_weighed_meshes(const mdl_compiler *c) {
  const mdl_settings *settings = c->spec->root->compiler;
  for (size_t i = 0; settings->discardvisual && i < mdl_spec_count(c->spec, MDL_OBJ_GEOM); i++) {
    const mdl_geom *geom = mdl_spec_at(c->spec, MDL_OBJ_GEOM, i);
    const mdl_element *body = geom->base.parent;
    const mdl_element *mesh = mdl_spec_find(c->spec, MDL_OBJ_MESH, geom->mesh);
    if (mesh && body->index > 0 &&
        (settings->inertiafromgeom == MDL_TRISTATE_TRUE ||
         !mdl_is(body->first_child, MDL_TAG_INERTIAL))) {
      c->meshes->items[mesh->index].wanted = true;
    }
  }
}

bool mdl_compile_mesh_shapes(mdl_compiler *c) {
  const mdl_spec *spec = c->spec;
  mdl_require_names(c, MDL_OBJ_MESH);
  c->meshes = mdl_meshes_new(&c->arena, spec);
  if (!c->meshes || c->meshes->count == 0) {
    return c->meshes != NULL;
  }
  // Whether a point is inside a site is asked of the hull.
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_SITE); i++) {
    const mdl_site *site = mdl_spec_at(spec, MDL_OBJ_SITE, i);
    const mdl_mesh *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, site->mesh);
    if (mesh) {
      c->meshes->items[mesh->base.index].collides = true;
    }
  }
  for (size_t i = 0; i < c->meshes->count; i++) {
    c->meshes->items[i].wanted = !mdl_is_forgotten(c, mdl_spec_at(spec, MDL_OBJ_MESH, i));
  }
  want_weighed_meshes(c);
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    note_use(c, mdl_spec_at(spec, MDL_OBJ_GEOM, i), false);
  }
  const bool pairs_count = mdl_holds(c->context, MDL_RULE_PAIRED_MESH_HAS_HULL);
  for (size_t i = 0; pairs_count && i < mdl_spec_count(spec, MDL_OBJ_PAIR); i++) {
    const mdl_pair *pair = mdl_spec_at(spec, MDL_OBJ_PAIR, i);
    note_use(c, mdl_spec_find(spec, MDL_OBJ_GEOM, pair->geom1), true);
    note_use(c, mdl_spec_find(spec, MDL_OBJ_GEOM, pair->geom2), true);
  }
  return meshes_fit(c) && mdl_meshes_load(c->context, &c->arena, spec, mdl_is_probe(c), c->meshes);
}

bool mdl_refuse_flat_mesh(const mdl_context *context, const mdl_geom *geom,
                          const mdl_element *mesh) {
  if (mdl_report_at(context, &geom->base, (const void *)&geom->mesh, MDL_E_BAD_ASSET,
                    "%s is flat, tiny or inside out, so it has no volume for this geom",
                    mdl_describe(mesh).text)) {
    mdl_hint(context->diags,
             "set shellinertia=\"true\" on the geom, or give its body an <inertial>");
  }
  return false;
}

void mdl_absorb_mesh_frame(double pos[3], double quat[4], double surfacevel[6],
                           const double frame_pos[3], const double frame_quat[4]) {
  double offset[3];
  mdl_quat_rotate(offset, quat, frame_pos);
  mdl_add3(pos, pos, offset);
  mdl_quat_compose(quat, quat, frame_quat);
  double *linear = surfacevel;
  double *angular = surfacevel + 3;
  if (!mdl_all_zero(linear, 3) || !mdl_all_zero(angular, 3)) {
    double inverse[4];
    mdl_quat_conjugate(inverse, frame_quat);
    mdl_cross3(offset, angular, frame_pos);
    mdl_add3(linear, linear, offset);
    mdl_quat_rotate(linear, inverse, linear);
    mdl_quat_rotate(angular, inverse, angular);
  }
}
