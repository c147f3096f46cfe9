// Copies options, visual settings and authored statistics into the model.
#include <string.h>

#include "base/rules.h"
#include "compile/passes.h"
#include "model/flags.h"
#include "spec/value.h"

// The part of a setting's name that follows "PREFIX.", or NULL.
static const char *after(const char *name, const char *prefix) {
  const size_t length = strlen(prefix);
  return strncmp(name, prefix, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

// The row of an attribute or, in a release that has it under an older name, of that.
static int find_row(const mdl_tag *tag, const char *name, mdl_release release) {
  for (size_t i = 0; i < tag->obsolete_count; i++) {
    const mdl_obsolete *old = &tag->obsolete[i];
    if (old->migration == MDL_MIGRATE_RENAME && mdl_releases_have(old->releases, release) &&
        strcmp(old->detail, name) == 0) {
      return mdl_tag_row(tag, old->name);
    }
  }
  return mdl_tag_row(tag, name);
}

// A setting's label is the path to its attribute, such as "visual.map.znear".
static void copy_setting(mdl_model *m, const mdl_member *setting, const mdl_element *section) {
  const char *name = after(setting->label, section->tag->name);
  if (!name) {
    return;
  }
  const mdl_element *owner = section;
  for (const mdl_element *part = section->first_child; part && owner == section;
       part = part->next) {
    const char *rest = after(name, part->tag->name);
    if (rest) {
      name = rest;
      owner = part;
    }
  }
  const int row = find_row(owner->tag, name, m->release);
  if (row < 0) {
    return;
  }
  const mdl_attr *attr = owner->tag->attrs[row];
  const mdl_values values = mdl_values_of(owner, attr);
  char *target = (char *)m + setting->offset;
  if (attr->type == MDL_TYPE_BOOL) {
    const int32_t flag = *(const bool *)values.items;
    memcpy(target, &flag, sizeof flag);
  } else if (values.count) {
    memcpy(target, values.items, values.count * setting->item_size);
  }
}

static void copy_section(mdl_model *m, const mdl_element *section) {
  for (size_t i = 0; i < MDL_SETTING_COUNT; i++) {
    copy_setting(m, &mdl_setting_table[i], section);
  }
}

static void pack_flags(mdl_model *m, const mdl_element *flags, mdl_release release) {
  for (size_t row = 0; row < flags->tag->attr_count; row++) {
    const mdl_flag_bit bit = mdl_flag_bit_of(row, release);
    if (bit.mask && mdl_flag_is_on(flags, row) != bit.starts_on) {
      *(bit.starts_on ? &m->opt.disableflags : &m->opt.enableflags) |= bit.mask;
    }
  }
}

// MuJoCo's compiler takes a trial step, which these would stop.
static void check_ipc(const mdl_compiler *c, const mdl_option *option) {
  const mdl_flag *flag = option->flag;
  const bool takes_newton = mdl_holds(c->context, MDL_RULE_IPC_TAKES_NEWTON);
  const bool solves =
      option->solver == MDL_SOLVER_CG || (takes_newton && option->solver == MDL_SOLVER_NEWTON);
  if (flag->ipc == MDL_SWITCH_ENABLE &&
      (option->integrator != MDL_INTEGRATOR_DISCRETE || !solves ||
       flag->fwdinv == MDL_SWITCH_ENABLE || flag->sleep == MDL_SWITCH_ENABLE)) {
    mdl_report_at(c->context, &flag->base, &flag->ipc, MDL_E_CONFLICT,
                  "'ipc' needs the discrete integrator and the solver %s, without the "
                  "flags 'fwdinv' and 'sleep'",
                  takes_newton ? "Newton or CG" : "CG");
  }
}

bool mdl_compile_settings(mdl_compiler *c) {
  const mdl_root *root = c->spec->root;
  check_ipc(c, root->option);
  copy_section(c->model, &root->option->base);
  copy_section(c->model, &root->visual->base);
  pack_flags(c->model, &root->option->flag->base, c->spec->release);
  c->model->opt.disableactuator = root->option->actuatorgroupdisable;
  return true;
}

bool mdl_compile_statistics(mdl_compiler *c) {
  copy_section(c->model, &c->spec->root->statistic->base);
  return true;
}
