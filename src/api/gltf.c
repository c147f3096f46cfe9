// Exporting a model as glTF.
#include "libmodel/gltf.h"

#include "api/bytes.h"
#include "api/call.h"
#include "export/export.h"

mdl_bytes *mdl_model_export_glb(const mdl_model *model, int32_t key, uint32_t groups,
                                const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_buffer file = {.heap = &call.heap};
  mdl_pose *bodies = mdl_heap_array(&call.heap, (size_t)model->nbody, sizeof *bodies);
  const bool ok = bodies &&
                  mdl_model_poses(model, "body", key, bodies, options, call.context.diags) &&
                  mdl_export_glb(&call.context, model, bodies, groups, &file);
  mdl_heap_free(&call.heap, bodies);
  mdl_bytes *bytes = ok ? mdl_bytes_take(&file) : NULL;
  mdl_buffer_free(&file);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}
