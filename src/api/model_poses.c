// World poses of a compiled model.
#include <string.h>

#include "api/call.h"
#include "base/linalg.h"
#include "derive/poses.h"
#include "libmodel/poses.h"
#include "model/model.h"

static mdl_world_pose body_pose(const mdl_model *model, const mdl_world_pose *bodies, int body) {
  (void)model;
  return bodies[body];
}

static bool fill(const mdl_context *context, const mdl_model *model, const char *kind, int32_t key,
                 mdl_pose *poses) {
  mdl_world_pose (*place)(const mdl_model *, const mdl_world_pose *, int) =
      strcmp(kind, "body") == 0   ? body_pose
      : strcmp(kind, "geom") == 0 ? mdl_geom_pose
      : strcmp(kind, "site") == 0 ? mdl_site_pose
                                  : NULL;
  if (!place) {
    return mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0},
                      "poses are of the kind body, geom or site, not '%s'", kind);
  }
  if (key < MDL_REFERENCE_POSE || key >= model->nkey) {
    return mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0}, "the model has no keyframe %ld",
                      (long)key);
  }
  mdl_arena arena = {.heap = context->heap};
  const mdl_world_pose *bodies = mdl_key_poses(&arena, model, key, NULL);
  const int32_t count = bodies ? mdl_model_element_count(model, kind) : 0;
  for (int32_t id = 0; id < count; id++) {
    const mdl_world_pose pose = place(model, bodies, id);
    mdl_copy3(poses[id].position, pose.pos);
    mdl_copy4(poses[id].quaternion, pose.quat);
  }
  mdl_arena_free(&arena);
  return bodies != NULL;
}

bool mdl_model_poses(const mdl_model *model, const char *kind, int32_t key, mdl_pose *poses,
                     const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  return mdl_call_begin(&call, options, diags) &&
         mdl_call_end(&call, fill(&call.context, model, kind, key, poses));
}
