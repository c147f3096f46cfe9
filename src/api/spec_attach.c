// Copying a spec: as a whole, or into another.
#include <string.h>

#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "asset/cache.h"
#include "base/linalg.h"
#include "libmodel/edit.h"
#include "lower/lower.h"
#include "spec/copy.h"
#include "spec/value.h"

static mdl_spec *clone_into(mdl_spec_home *home, const mdl_context *context, const mdl_spec *spec) {
  const mdl_spec_home *old = mdl_home_of(spec);
  home->options.cache = old->owns_cache ? NULL : home->options.cache;
  home->written_angle = old->written_angle;
  memcpy(home->written_eulerseq, old->written_eulerseq, sizeof home->written_eulerseq);
  mdl_spec *copy = home->assets ? mdl_spec_copy(&home->arena, spec) : NULL;
  if (!copy || !mdl_keys_bring_up_to_date(context, spec, copy) ||
      !mdl_spec_detach(copy, home->assets)) {
    return NULL;
  }
  mdl_asset_cache_hand_out(home->assets);
  copy->edited = true;  // it has no index yet
  return copy;
}

mdl_spec *mdl_spec_clone(const mdl_spec *spec, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return NULL;
  }
  mdl_call own;
  mdl_spec *copy = NULL;
  if (mdl_home_of(spec)->archive) {
    mdl_report(call.context.diags, MDL_E_USAGE, (mdl_loc){0},
               "a spec from an archive cannot be copied; load the archive again");
  } else if (mdl_call_begin(&own, options ? options : &call.options, call.context.diags)) {
    own.options.release = call.options.release;
    mdl_spec_home *home = mdl_home_new(&own.context);
    copy = home ? clone_into(home, &call.context, spec) : NULL;
    if (home && !copy) {
      mdl_diags_check_heap(call.context.diags, &home->heap);
      mdl_home_free(home);
    }
    mdl_call_end(&own, copy != NULL);
  }
  mdl_call_end(&call, copy != NULL);
  return copy;
}

static bool has_model(const mdl_spec *spec, const char *name) {
  MDL_EACH_CHILD (const mdl_model_asset, each, spec->root->asset, MDL_TAG_MODEL) {
    if (mdl_text_equal(each->base.name, name)) {
      return true;
    }
  }
  return false;
}

// The child's file, with a number if that is attached already. Messages show it.
static const char *name_asset(mdl_edit *edit, const char *path) {
  size_t number = 0;
  MDL_EACH_CHILD (mdl_model_asset, each, edit->spec->root->asset, MDL_TAG_MODEL) {
    number++;
  }
  const char *name = *path ? path : "<attached>";
  while (name && has_model(edit->spec, name)) {
    name = mdl_arena_format(&edit->arena, "%s (%zu)", path, number++);
  }
  return name;
}

// The parent owns all that it needs of the child, down to the text that diagnostics show.
static mdl_element *adopt(mdl_edit *edit, const mdl_spec *child) {
  mdl_spec *spec = edit->spec;
  if (child->release != spec->release) {
    mdl_report(edit->context->diags, MDL_E_USAGE, (mdl_loc){0},
               "a spec for MuJoCo %s cannot be attached to one for %s",
               mdl_release_name(child->release), mdl_release_name(spec->release));
    return NULL;
  }
  mdl_view view;
  if (!mdl_view_begin(&view, child, edit->context->diags)) {
    return NULL;
  }
  mdl_spec *copy = mdl_spec_copy(spec->arena, view.spec);
  const bool copied = copy && mdl_spec_detach(copy, spec->assets);
  mdl_view_end(&view, copied);
  if (!copied) {
    return NULL;
  }
  mdl_model_asset *asset = (mdl_model_asset *)mdl_edit_add(
      edit, spec->root->asset, "model", (const char *const[]){"file", "<attached>", NULL});
  const char *name = asset ? name_asset(edit, copy->root->base.loc.source->path) : NULL;
  if (!name) {
    return NULL;
  }
  asset->spec = copy;
  asset->base.name = mdl_arena_string(spec->arena, name);
  return asset->base.name ? &asset->base : NULL;
}

// A frame beside the site, with its pose.
static mdl_element *frame_at(mdl_edit *edit, const mdl_site *site) {
  mdl_frame *frame = mdl_require_member(edit->context, edit->spec, &site->base) < 0
                         ? NULL
                         : (mdl_frame *)mdl_edit_add(edit, site->base.parent, "frame", NULL);
  if (!frame) {
    return NULL;
  }
  mdl_site posed = *site;
  mdl_lower_pose(edit->context, edit->spec->root->compiler, &posed.base);
  mdl_copy3(frame->pos, posed.pos);
  mdl_copy4(frame->quat, posed.quat);
  return &frame->base;
}

mdl_element *mdl_spec_attach(mdl_spec *spec, mdl_element *parent, const mdl_spec *child,
                             const char *body, const char *prefix, mdl_diags *diags) {
  mdl_edit edit;
  if (!mdl_edit_begin(&edit, spec, diags)) {
    return NULL;
  }
  mdl_element *asset = mdl_keys_bind(edit.context, spec) ? adopt(&edit, child) : NULL;
  const bool at_site = asset && parent && mdl_is(parent, MDL_TAG_SITE);
  parent = at_site ? frame_at(&edit, (const mdl_site *)parent) : parent;
  // The name is a path of the system's, which need not be text that XML can hold.
  const char *const attributes[] = {
      "model", "<attached>", "prefix", prefix ? prefix : "", body ? "body" : NULL, body, NULL};
  mdl_element *attach =
      asset && (parent || !at_site) ? mdl_edit_add(&edit, parent, "attach", attributes) : NULL;
  if (attach) {
    ((mdl_attach *)attach)->model = asset->name;
  }
  if (!mdl_edit_end(&edit, attach != NULL)) {
    return NULL;
  }
  mdl_directory_add(spec, asset);
  return attach;
}
