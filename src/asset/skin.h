// Skins: a mesh whose vertices follow weighted bones.
#ifndef MDL_ASSET_SKIN_H
#define MDL_ASSET_SKIN_H

#include "asset/media.h"
#include "base/context.h"

typedef struct mdl_bone_data {
  mdl_loc loc;
  const char *body;
  float bind_pos[3];
  float bind_quat[4];
  size_t count;  // of vertices and of weights
  const int32_t *vertices;
  const float *weights;
} mdl_bone_data;

// As authored: neither weights nor quaternions are normalised.
typedef struct mdl_skin_data {
  mdl_loc loc;
  size_t vertex_count;
  size_t texcoord_count;
  size_t face_count;
  size_t bone_count;
  const float *vertices;   // 3 each
  const float *texcoords;  // 2 each
  const int32_t *faces;    // 3 each
  const mdl_bone_data *bones;
} mdl_skin_data;

// Read an SKN file into `arena`. Only its outline is checked here.
bool mdl_skin_decode(const mdl_context *context, mdl_arena *arena, const mdl_media *file,
                     mdl_skin_data *skin);

// Check a skin, and set the `totals` by which the weights of each vertex are to be divided.
bool mdl_skin_check(const mdl_context *context, const mdl_skin_data *skin, float *totals);

// The bone's normalised orientation and weights.
void mdl_bone_normalize(const mdl_bone_data *bone, const float *totals, float quat[4],
                        float *weights);

#endif
