// From a compiled model back to a spec that compiles to the same physics.
#ifndef MDL_DECOMPILE_DECOMPILE_H
#define MDL_DECOMPILE_DECOMPILE_H

#include "model/model.h"
#include "spec/spec.h"

// Takes each asset as it is made. The context's callbacks must serve it from then on.
typedef struct mdl_asset_sink {
  bool (*add)(void *user, const char *path, const void *data, size_t size);
  void *user;
} mdl_asset_sink;

// A lowered spec in `arena`, for the context's release and a file in `folder`. The model is valid,
// and the spec points into it. NULL after a failure.
mdl_spec *mdl_decompile(const mdl_context *context, mdl_arena *arena, const mdl_model *model,
                        const char *folder, const mdl_asset_sink *sink);

// Warn of each physical difference between a model and what its decompiled text compiles to.
bool mdl_report_unrecovered(const mdl_context *context, const mdl_model *model,
                            const mdl_model *recovered);

#endif
