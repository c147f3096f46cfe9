// The order of the steps. What a compiler can work out is left out at first; then the spec is
// compiled, and whatever comes out otherwise is stated.
#include "decompile/decompile.h"

#include <string.h>

#include "base/scratch_diags.h"
#include "bundle/bundle.h"
#include "compile/compile.h"
#include "decompile/decompiler.h"
#include "lower/lower.h"
#include "model/flags.h"
#include "spec/value.h"

enum { WELD_RELPOSE = 3 };

// Of values that follow from meshes, whose vertices have passed through floats twice.
static const double tolerance = 1e-5;

// A size goes into the attribute of its name. The keyframes count themselves.
static void recover_sizes(const mdl_decompiler *self) {
  mdl_element *size = &self->spec->root->size->base;
  for (mdl_size_id id = 0; id < MDL_SIZE_COUNT; id++) {
    const int row = mdl_tag_row(size->tag, mdl_size_table[id].name);
    const int64_t value = self->model->sizes[id];
    if (row >= 0 && id != MDL_SIZE_NKEY && value != mdl_size_table[id].least &&
        mdl_model_has_size(self->model, id)) {
      *(int32_t *)mdl_field(size, size->tag->attrs[row]) = (int32_t)value;
    }
  }
}

static void recover_settings(const mdl_decompiler *self) {
  const mdl_model *m = self->model;
  mdl_root *root = self->spec->root;
  const char *name = mdl_model_name(m);
  root->model = *name ? name : NULL;
  root->compiler->angle = MDL_ANGLE_RADIAN;
  root->compiler->meshdir = MDL_BUNDLE_ASSETS;
  root->compiler->texturedir = MDL_BUNDLE_ASSETS;
  mdl_copy_settings(self, &root->option->base);
  mdl_copy_settings(self, &root->visual->base);
  root->option->actuatorgroupdisable = m->opt.disableactuator;
  mdl_element *flags = &root->option->flag->base;
  for (size_t row = 0; row < flags->tag->attr_count; row++) {
    if (mdl_flag_bit_of(row, m->release).mask) {
      *(mdl_switch *)mdl_field(flags, flags->tag->attrs[row]) =
          mdl_model_flag_is_on(m, row) ? MDL_SWITCH_ENABLE : MDL_SWITCH_DISABLE;
    }
  }
  recover_sizes(self);
}

// `stored`, unless compiling has found it.
static const double *if_other(const double *stored, const double *found, size_t count,
                              double floor) {
  return mdl_are_near(stored, found, count, tolerance, floor) ? NULL : stored;
}

static void state_statistics(const mdl_model *m, const mdl_model *found, mdl_statistic *stated) {
  stated->meaninertia = if_other(&m->stat.meaninertia, &found->stat.meaninertia, 1, 0);
  stated->meanmass = if_other(&m->stat.meanmass, &found->stat.meanmass, 1, 0);
  stated->meansize = if_other(&m->stat.meansize, &found->stat.meansize, 1, 0);
  stated->extent = if_other(&m->stat.extent, &found->stat.extent, 1, 0);
  stated->center = if_other(m->stat.center, found->stat.center, 3, m->stat.extent);
}

static void state_differences(const mdl_decompiler *self, const mdl_model *found) {
  const mdl_model *m = self->model;
  const mdl_spec *spec = self->spec;
  state_statistics(m, found, spec->root->statistic);
  if (m->narena != found->narena) {
    spec->root->size->memory = m->narena;
  }
  for (size_t id = 0; id < (size_t)m->ntendon; id++) {
    mdl_tendon *tendon = mdl_spec_at(spec, MDL_OBJ_TENDON, id);
    const double *stored = m->tendon_lengthspring + 2 * id;
    if (!mdl_are_near(stored, found->tendon_lengthspring + 2 * id, 2, 1e-12, 0)) {
      memcpy(tendon->springlength, stored, sizeof tendon->springlength);
    }
  }
  for (size_t id = 0; id < (size_t)m->neq; id++) {
    mdl_equality *weld = mdl_spec_at(spec, MDL_OBJ_EQUALITY, id);
    const double *stored = mdl_eq_data(m, (int64_t)id) + WELD_RELPOSE;
    if (weld->type == MDL_EQ_WELD && weld->body1 &&
        !mdl_are_near(stored, mdl_eq_data(found, (int64_t)id) + WELD_RELPOSE,
                      MDL_COUNT_OF(weld->relpose), 1e-12, 0)) {
      memcpy(weld->relpose, stored, sizeof weld->relpose);
    }
  }
  const mdl_tag *tag = &mdl_tags[MDL_TAG_BODY];
  const bool has_choice = mdl_attr_exists(tag->attrs[mdl_tag_row(tag, "simple")], spec->release);
  for (size_t id = 1; has_choice && id < (size_t)m->nbody; id++) {
    if (found->body_simple[id] && !m->body_simple[id] && m->body_dofnum[id]) {
      ((mdl_body *)self->bodies[id])->simple = MDL_SIMPLE_FALSE;
    }
  }
}

// Lowering puts the children in order, and numbers them.
static bool lower(const mdl_decompiler *self) {
  return !self->context->heap->fault && mdl_lower(&self->quiet, self->spec) &&
         !self->context->heap->fault;
}

static bool recover_all(mdl_decompiler *self) {
  const size_t errors = mdl_diags_errors(self->context->diags);
  recover_settings(self);
  mdl_recover_plugins(self);
  mdl_recover_media(self);
  mdl_recover_meshes(self);
  mdl_recover_tree(self);
  mdl_recover_deformables(self);
  mdl_recover_constraints(self);
  mdl_recover_actuators(self);
  mdl_recover_sensors(self);
  mdl_recover_data(self);
  if (mdl_diags_errors(self->context->diags) != errors || !lower(self)) {
    return false;
  }
  mdl_recover_inertias(self);
  if (!lower(self)) {
    return false;
  }
  mdl_model *found = mdl_recover_elasticity(self) ? mdl_compile(&self->quiet, self->spec) : NULL;
  if (found) {
    state_differences(self, found);
  }
  const bool ok = found != NULL;
  mdl_model_free(found);
  return ok;
}

mdl_spec *mdl_decompile(const mdl_context *context, mdl_arena *arena, const mdl_model *model,
                        const char *folder, const mdl_asset_sink *sink) {
  mdl_decompiler self = {.context = context,
                         .quiet = *context,
                         .arena = arena,
                         .model = model,
                         .spec = mdl_spec_new_empty(arena, mdl_release_of(context), (mdl_loc){0}),
                         .sink = sink,
                         .places = {.arena = arena}};
  self.quiet.diags = self.spec ? mdl_scratch_diags(context->heap) : NULL;
  if (!self.quiet.diags) {
    return NULL;
  }
  self.spec->folder = folder;
  const size_t errors = mdl_diags_errors(context->diags);
  const bool ok = recover_all(&self);
  if (!ok && !context->heap->fault && mdl_diags_errors(context->diags) == errors) {
    mdl_report(context->diags, MDL_E_UNSAVABLE, (mdl_loc){0},
               "the model in the binary does not compile as MJCF, for the reasons below");
    // The trials have errors of their own, so find the true ones afresh.
    if (mdl_lower(context, self.spec)) {
      mdl_model_free(mdl_compile(context, self.spec));
    }
  }
  mdl_diags_free(self.quiet.diags);
  return ok ? self.spec : NULL;
}
