// Listing what a decompiled model has lost.
#include <string.h>

#include "decompile/decompile.h"
#include "libmodel/diff.h"
#include "spec/geom.h"

static const double tolerance = 1e-4;

static bool is_one_of(const char *word, const char *list) {
  const char *found = word ? strstr(list, word) : NULL;
  return found && found[-1] == ' ' && found[strlen(word)] == ' ';
}

// Rounding picks the principal axes of a symmetric mesh, so a mesh and its geoms may be stored in
// another frame. Nothing shows the mesh that a primitive was fitted to, or the looks of a fixed
// tendon; and a generated texture has left its colour space open, which a file cannot.
static bool is_bookkeeping(const mdl_model *model, const mdl_change *change) {
  if (strcmp(change->kind, "mesh") == 0) {
    return is_one_of(change->attribute, " vertex normal texcoord ");
  }
  if (strcmp(change->kind, "texture") == 0 && change->type == MDL_CHANGE_VALUE) {
    return strcmp(change->old_value, "auto") == 0;
  }
  if (strcmp(change->kind, "tendon") == 0 && change->old_id >= 0) {
    return model->tendon_num[change->old_id] > 0 &&
           model->wrap_type[model->tendon_adr[change->old_id]] == MDL_WRAP_JOINT &&
           is_one_of(change->attribute, " width rgba material ");
  }
  if (strcmp(change->kind, "geom") != 0 || change->old_id < 0) {
    return false;
  }
  return mdl_geom_uses_mesh((mdl_geom_type)model->geom_type[change->old_id])
             ? is_one_of(change->attribute, " pos quat size surfacevel ")
             : is_one_of(change->attribute, " asset ");
}

bool mdl_report_unrecovered(const mdl_context *context, const mdl_model *model,
                            const mdl_model *recovered) {
  mdl_diff *diff = mdl_model_diff(model, recovered, tolerance, context->options, context->diags);
  for (size_t i = 0; diff && i < mdl_diff_count(diff); i++) {
    const mdl_change *change = mdl_diff_get(diff, i);
    if (!change->derived && !is_bookkeeping(model, change)) {
      mdl_report(context->diags, MDL_W_DROPPED, (mdl_loc){0}, "not recovered: %s", change->text);
    }
  }
  const bool ok = diff != NULL;
  mdl_diff_free(diff);
  return ok;
}
