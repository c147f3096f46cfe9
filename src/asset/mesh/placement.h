// The two changes of coordinates that a mesh goes through: from the author's to the reference pose
// and scale, and from there to the principal frame.
#ifndef MDL_ASSET_MESH_PLACEMENT_H
#define MDL_ASSET_MESH_PLACEMENT_H

#include "asset/mesh/mesh.h"
#include "base/points.h"
#include "base/rules.h"

typedef struct mdl_placement {
  double ref_pos[3];
  double ref_matrix[9];
  bool turned;  // whether `ref_matrix` applies
  bool single;  // whether each step rounds to floats
  double scale[3];
  double centre[3];
  double to_principal[9];
} mdl_placement;

static inline bool mdl_mesh_is_mirrored(const mdl_mesh_params *params) {
  return !(params->scale[0] * params->scale[1] * params->scale[2] > 0);
}

// Whether the last two corners of each face change places, which keeps a mirrored mesh outward.
static inline bool mdl_mesh_is_reversed(const mdl_mesh_geometry *mesh) {
  const mdl_mesh_format format = mesh->data.format;
  const bool from_file =
      (format == MDL_MESH_STL || format == MDL_MESH_OBJ) && !mesh->has_hull_faces;
  return mdl_mesh_is_mirrored(&mesh->params) &&
         (from_file || mdl_holds_in(mesh->release, MDL_RULE_MIRROR_ANY_MESH));
}

static inline mdl_placement mdl_mesh_placement(const mdl_mesh_geometry *mesh) {
  mdl_placement placement = {
      .turned = !mdl_quat_is_identity(mesh->params.ref_quat),
      .single = mdl_holds_in(mesh->release, MDL_RULE_SINGLE_PRECISION_MESHES)};
  double quat[4];
  mdl_copy4(quat, mesh->params.ref_quat);
  mdl_normalize(quat, 4);
  mdl_quat_to_matrix(placement.ref_matrix, quat);
  mdl_copy3(placement.ref_pos, mesh->params.ref_pos);
  mdl_copy3(placement.scale, mesh->params.scale);
  mdl_copy3(placement.centre, mesh->shape.pos);
  mdl_quat_conjugate(quat, mesh->shape.quat);
  mdl_quat_to_matrix(placement.to_principal, quat);
  return placement;
}

// As mdl_scaled_vertex, rounding to floats at each step.
void mdl_scaled_vertex_single(double out[3], const mdl_placement *placement, const float vertex[3]);

static inline void mdl_scale_point(double out[3], const mdl_placement *placement,
                                   const double authored[3]) {
  double point[3];
  mdl_sub3(point, authored, placement->ref_pos);
  if (placement->turned) {
    mdl_matrix_apply_transposed(point, placement->ref_matrix, point);
  }
  const double *scale = placement->scale;
  mdl_set3(out, point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]);
}

static inline void mdl_scaled_vertex(double out[3], const mdl_placement *placement,
                                     const float *vertices, size_t index) {
  if (placement->single) {
    mdl_scaled_vertex_single(out, placement, vertices + 3 * index);
    return;
  }
  mdl_widen3(out, vertices, index);
  mdl_scale_point(out, placement, out);
}

static inline void mdl_finished_vertex(double out[3], const mdl_placement *placement,
                                       const float *vertices, size_t index) {
  double point[3];
  mdl_scaled_vertex(point, placement, vertices, index);
  mdl_sub3(point, point, placement->centre);
  if (placement->single) {
    mdl_round_to_floats(point);
  }
  mdl_matrix_apply(out, placement->to_principal, point);
}

#endif
