// A picture of a compiled model for any glTF viewer. docs/export.md says what it shows.
#ifndef LIBMODEL_GLTF_H
#define LIBMODEL_GLTF_H

#include <stdint.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "model.h"
#include "options.h"
#include "poses.h"

// Groups 0, 1 and 2, which MuJoCo's viewer starts with.
enum { MDL_VISIBLE_GROUPS = 7 };

// A GLB file of the model in the pose of keyframe `key`, or in MDL_REFERENCE_POSE. Bit n of
// `groups` shows group n, from 0 to 5. `options` and `diags` may be NULL. The caller frees the
// result. NULL on failure.
MDL_API mdl_bytes *mdl_model_export_glb(const mdl_model *model, int32_t key, uint32_t groups,
                                        const mdl_options *options, mdl_diags *diags);

#endif
