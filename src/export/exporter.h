// What the parts of the exporter share.
#ifndef MDL_EXPORT_EXPORTER_H
#define MDL_EXPORT_EXPORTER_H

#include "export/document.h"
#include "libmodel/poses.h"
#include "model/model.h"

// What has been made of a texture so far.
typedef struct mdl_texture_use {
  bool visited;
  int32_t index;   // in the document, or MDL_GLTF_NONE if it is not there
  double mean[3];  // the colour that stands in for a cube texture
} mdl_texture_use;

typedef struct mdl_exporter {
  mdl_gltf gltf;
  const mdl_model *model;
  const mdl_pose *bodies;
  uint32_t groups;
  mdl_texture_use *textures;
  mdl_names geometries;  // of geoms, by a text of all that decides them
} mdl_exporter;

// The root, which turns z up into y up, is node 0, and the bodies follow it.
static inline int32_t mdl_body_node(int32_t body) { return body + 1; }

// materials.c

// How a geom, flex or skin is coloured.
typedef struct mdl_appearance {
  int32_t material;  // in the document
  mdl_gltf_mapping mapping;
  bool per_length;  // the repeats count for each unit of half size, not for the whole
} mdl_appearance;

// The element's own colour, or else its material's. `material` is -1 if it has none.
const float *mdl_shown_color(const mdl_model *model, int32_t material, const float rgba[4]);

mdl_appearance mdl_export_material(mdl_exporter *exporter, int32_t material, const float rgba[4],
                                   bool two_sided);

// skins.c

void mdl_export_skin(mdl_exporter *exporter, int32_t skin);

#endif
