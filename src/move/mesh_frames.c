// Keeping the frames of symmetric meshes.
//
// A mesh geom lies in the principal frame of its mesh, and for a cube or a cylinder each release
// chooses its own. A release leaves alone a frame that is principal already, so the mesh is turned
// into the origin's frame with `refquat` and `scale`, and its geoms are turned back.
#include "base/linalg.h"
#include "base/rotation.h"
#include "move/physics.h"
#include "move/steps.h"
#include "spec/geom.h"

// By the index of each mesh and geom, what they were before.
typedef struct mdl_turned_meshes {
  bool *is_turned;
  double (*refquats)[4];
  double (*scales)[3];
  double (*quats)[4];
} mdl_turned_meshes;

static const mdl_element *mesh_of(const mdl_spec *spec, const mdl_geom *geom) {
  return mdl_geom_uses_mesh(geom->type) ? mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh) : NULL;
}

// Mark the meshes of the geoms whose frames are not the origin's.
static void find_strays(const mdl_mover *mover, const mdl_model *trial, bool *strays) {
  for (size_t id = 0; id < mdl_built_count(&mover->origin, MDL_OBJ_GEOM); id++) {
    const mdl_element *mesh = mesh_of(mover->spec, mdl_built_at(&mover->origin, MDL_OBJ_GEOM, id));
    if (mesh && !mdl_same_geom_frame(mover->origin.model, id, trial, id)) {
      strays[mesh->index] = true;
    }
  }
}

// Whatever else reads a mesh's coordinates would have to be turned too.
static void spare_shared(const mdl_spec *spec, bool *turned) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_MESH); i++) {
    const mdl_mesh *mesh = mdl_spec_at(spec, MDL_OBJ_MESH, i);
    turned[i] = turned[i] && !mesh->base.first_child;
  }
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    const mdl_geom *geom = mdl_is(element, MDL_TAG_GEOM) ? (const mdl_geom *)element : NULL;
    const char *name = NULL;
    if (geom && !mdl_all_zero(geom->surfacevel, MDL_COUNT_OF(geom->surfacevel))) {
      name = geom->mesh;
    } else if (mdl_is(element, MDL_TAG_SITE)) {
      name = ((const mdl_site *)element)->mesh;
    } else if (mdl_is(element, MDL_TAG_SENSOR_TACTILE)) {
      name = ((const mdl_sensor *)element)->mesh;
    }
    const mdl_element *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, name);
    if (mesh) {
      turned[mesh->index] = false;
    }
  }
}

static const double *origin_frame(const mdl_mover *mover, const mdl_element *mesh) {
  return mover->origin.model->mesh_quat + 4 * (ptrdiff_t)mdl_built_id(&mover->origin, mesh);
}

static void turn(double quat[4], const double by[4]) {
  mdl_normalize(quat, 4);
  mdl_quat_compose(quat, quat, by);
  mdl_flush_to_zero(quat, 4);
}

// `scale` applies after `refquat`, so each new axis takes the factor of the old one nearest to it.
// False, with the mesh as it was, if the frame mixes axes whose factors differ.
static bool turn_mesh(mdl_mesh *mesh, const double frame[4]) {
  double matrix[9];
  double axes[3][3];  // the frame's, before scaling
  double scale[3];
  mdl_quat_to_matrix(matrix, frame);
  for (size_t i = 0; i < 3; i++) {
    size_t nearest = 0;
    for (size_t k = 1; k < 3; k++) {
      nearest = fabs(matrix[3 * k + i]) > fabs(matrix[3 * nearest + i]) ? k : nearest;
    }
    scale[i] = copysign(mesh->scale[nearest], mesh->scale[i]);
    for (size_t k = 0; k < 3; k++) {
      axes[i][k] = matrix[3 * k + i] * (mesh->scale[k] / scale[i]);
    }
  }
  for (size_t i = 0; i < 3; i++) {
    const double skew = fabs(mdl_dot3(axes[i], axes[(i + 1) % 3])) + fabs(mdl_norm3(axes[i]) - 1);
    if (!(skew < MDL_MOVE_TOLERANCE)) {
      return false;
    }
  }
  double quat[4];
  mdl_quat_from_axes(quat, axes[0], axes[1], axes[2]);
  turn(mesh->refquat, quat);
  mdl_copy3(mesh->scale, scale);
  return true;
}

bool mdl_move_turn_meshes(mdl_mover *mover, const mdl_model *trial) {
  const mdl_spec *spec = mover->spec;
  mdl_arena *arena = &mover->arena;
  const size_t meshes = mdl_spec_count(spec, MDL_OBJ_MESH);
  const size_t geoms = mdl_spec_count(spec, MDL_OBJ_GEOM);
  const mdl_turned_meshes turned = {MDL_NEW(arena, bool, meshes),
                                    mdl_arena_raw(arena, meshes, sizeof *turned.refquats),
                                    mdl_arena_raw(arena, meshes, sizeof *turned.scales),
                                    mdl_arena_raw(arena, geoms, sizeof *turned.quats)};
  if (!turned.is_turned || !turned.refquats || !turned.scales || !turned.quats) {
    return false;
  }
  find_strays(mover, trial, turned.is_turned);
  spare_shared(spec, turned.is_turned);
  bool amended = false;
  for (size_t i = 0; i < meshes; i++) {
    mdl_mesh *mesh = mdl_spec_at(spec, MDL_OBJ_MESH, i);
    mdl_copy4(turned.refquats[i], mesh->refquat);
    mdl_copy3(turned.scales[i], mesh->scale);
    turned.is_turned[i] = turned.is_turned[i] && turn_mesh(mesh, origin_frame(mover, &mesh->base));
    amended |= turned.is_turned[i];
  }
  for (size_t i = 0; i < geoms; i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    const mdl_element *mesh = mesh_of(spec, geom);
    if (mesh && turned.is_turned[mesh->index]) {
      mdl_copy4(turned.quats[i], geom->quat);
      turn(geom->quat, origin_frame(mover, mesh));
    }
  }
  mover->turned = amended ? mdl_arena_copy(arena, &turned, 1, sizeof turned) : NULL;
  return amended;
}

bool mdl_move_review_meshes(mdl_mover *mover, const mdl_model *trial) {
  const mdl_spec *spec = mover->spec;
  const mdl_turned_meshes *turned = mover->turned;
  const size_t meshes = mdl_spec_count(spec, MDL_OBJ_MESH);
  bool *strays = MDL_NEW(&mover->arena, bool, meshes);
  mover->turned = NULL;
  if (!strays) {
    return false;
  }
  if (trial) {
    find_strays(mover, trial, strays);
  }
  bool amended = false;
  for (size_t i = 0; i < meshes; i++) {
    strays[i] = turned->is_turned[i] && (strays[i] || !trial);
    if (strays[i]) {
      mdl_mesh *mesh = mdl_spec_at(spec, MDL_OBJ_MESH, i);
      mdl_copy4(mesh->refquat, turned->refquats[i]);
      mdl_copy3(mesh->scale, turned->scales[i]);
      amended = true;
    }
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    const mdl_element *mesh = mesh_of(spec, geom);
    if (mesh && strays[mesh->index]) {
      mdl_copy4(geom->quat, turned->quats[i]);
    }
  }
  return amended;
}
