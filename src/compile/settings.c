// Copies options, visual settings and authored statistics into the model.
#include <string.h>

#include "compile/passes.h"
#include "spec/value.h"

// The part of a setting's name that follows "PREFIX.", or NULL.
static const char *after(const char *name, const char *prefix) {
  const size_t length = strlen(prefix);
  return strncmp(name, prefix, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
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
  const int row = mdl_tag_row(owner->tag, name);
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

static bool is_on(const mdl_element *flags, const mdl_attr *attr) {
  return *(const mdl_switch *)mdl_values_of(flags, attr).items == MDL_SWITCH_ENABLE;
}

// Flags that start on are the disable bits, and the others the enable bits, in the schema's order.
static void pack_flags(mdl_model *m, const mdl_element *flags) {
  const mdl_tag *tag = flags->tag;
  int disable_bit = 0;
  int enable_bit = 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const bool on = is_on(flags, tag->attrs[i]);
    if (is_on(tag->record->defaults, tag->attrs[i])) {
      m->opt.disableflags |= (int32_t)!on << disable_bit++;
    } else {
      m->opt.enableflags |= (int32_t)on << enable_bit++;
    }
  }
}

bool mdl_compile_settings(mdl_compiler *c) {
  const mdl_root *root = c->spec->root;
  copy_section(c->model, &root->option->base);
  copy_section(c->model, &root->visual->base);
  pack_flags(c->model, &root->option->flag->base);
  c->model->opt.disableactuator = root->option->actuatorgroupdisable;
  return true;
}

bool mdl_compile_statistics(mdl_compiler *c) {
  copy_section(c->model, &c->spec->root->statistic->base);
  return true;
}
