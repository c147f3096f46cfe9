// From a compiled model to a GLB file.
#ifndef MDL_EXPORT_EXPORT_H
#define MDL_EXPORT_EXPORT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "libmodel/poses.h"
#include "model/model.h"

// Append the file to `out`. `bodies` has the pose of each in the world, and `groups` a bit for each
// group to show.
bool mdl_export_glb(const mdl_context *context, const mdl_model *model, const mdl_pose *bodies,
                    uint32_t groups, mdl_buffer *out);

#endif
