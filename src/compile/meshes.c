// The first pass over meshes: what geoms ask of each, and the shapes that bodies need.
#include "compile/meshes.h"

#include "base/linalg.h"
#include "compile/media.h"
#include "compile/passes.h"

static void note_use(mdl_compiler *c, const mdl_geom *geom, bool paired) {
  if (!geom || (geom->type != MDL_GEOM_MESH && geom->type != MDL_GEOM_SDF)) {
    return;
  }
  const mdl_mesh *mesh = mdl_spec_find(c->spec, MDL_OBJ_MESH, geom->mesh);
  if (mesh) {
    mdl_compiled_mesh *item = &c->meshes->items[mesh->base.index];
    item->collides |= paired || geom->contype || geom->conaffinity;
    item->needs_octree |= geom->type == MDL_GEOM_SDF;
  }
}

bool mdl_compile_mesh_shapes(mdl_compiler *c) {
  const mdl_spec *spec = c->spec;
  mdl_require_names(c, MDL_OBJ_MESH);
  c->meshes = mdl_meshes_new(&c->arena, spec);
  if (!c->meshes || c->meshes->count == 0) {
    return c->meshes != NULL;
  }
  for (size_t i = 0; i < c->meshes->count; i++) {
    c->meshes->items[i].wanted = true;
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    note_use(c, mdl_spec_at(spec, MDL_OBJ_GEOM, i), false);
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_PAIR); i++) {
    const mdl_pair *pair = mdl_spec_at(spec, MDL_OBJ_PAIR, i);
    note_use(c, mdl_spec_find(spec, MDL_OBJ_GEOM, pair->geom1), true);
    note_use(c, mdl_spec_find(spec, MDL_OBJ_GEOM, pair->geom2), true);
  }
  return mdl_meshes_load(c->context, &c->arena, spec, c->goal == MDL_GOAL_DOF_WEIGHTS, c->meshes);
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
