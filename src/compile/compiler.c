// Steps that several passes take.
#include "compile/compiler.h"

#include <inttypes.h>
#include <string.h>

#include "spec/limited.h"

int32_t mdl_resolve_name_id(const mdl_compiler *c, const mdl_element *from, const void *field,
                            mdl_object kind, const char *name) {
  const mdl_element *found = mdl_resolve_name(c->context, c->spec, from, field, kind, name);
  const int32_t id = mdl_id(c, found);
  if (found && id < 0) {
    const char *setting = found->tag->kind == MDL_OBJ_BODY ? "fusestatic" : "discardvisual";
    if (mdl_report_at(c->context, from, field, MDL_E_BAD_REFERENCE, "%s removes %s from the model",
                      setting, mdl_describe(found).text)) {
      mdl_hint(c->context->diags, "set %s=\"false\" in <compiler>", setting);
    }
  }
  return id;
}

int32_t mdl_resolve_id(const mdl_compiler *c, const mdl_element *from, mdl_object kind,
                       const char *const *name) {
  return *name ? mdl_resolve_name_id(c, from, name, kind, *name) : -1;
}

void mdl_compile_user(const mdl_compiler *c, const mdl_element *element, const mdl_reals *user,
                      double *rows, size_t id, int64_t width) {
  if (user->count > (size_t)width) {
    if (mdl_report_at(c->context, element, user, MDL_E_WRONG_COUNT,
                      "'user' has %zu values, but <size> makes room for %" PRId64, user->count,
                      width)) {
      mdl_hint(c->context->diags, "raise the nuser_ attribute of <size>, or leave it out");
    }
  } else if (user->count && rows) {
    memcpy(rows + id * (size_t)width, user->items, user->count * sizeof *rows);
  }
}

bool mdl_compile_limited(const mdl_compiler *c, const mdl_element *element,
                         const mdl_tristate *limited, const double range[2]) {
  const bool has_range = range[0] != 0 || range[1] != 0;
  if (*limited == MDL_TRISTATE_AUTO && has_range && !c->spec->root->compiler->autolimits) {
    const char *flag = mdl_element_row(element, limited)->name;
    if (mdl_report_at(c->context, element, range, MDL_E_MISSING,
                      "with autolimits off, '%s' needs '%s'", mdl_element_row(element, range)->name,
                      flag)) {
      mdl_hint(c->context->diags, "add %s=\"true\" or \"false\", or turn autolimits on", flag);
    }
  }
  return mdl_is_limited(*limited, range);
}
