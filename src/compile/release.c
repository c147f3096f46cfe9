// Refuses what the chosen release refuses, or builds in a way of its own that modelc lacks.
#include "base/rules.h"
#include "compile/passes.h"

// Report that only the releases in which `rule` holds get a binary with `what`.
static void refuse_binary(const mdl_compiler *c, const mdl_element *element, const char *what,
                          mdl_rule_id rule) {
  if (c->goal == MDL_GOAL_MODEL &&
      mdl_report_at(c->context, element, NULL, MDL_E_RELEASE,
                    "modelc compiles %s only for MuJoCo %s; %s builds %s in another way", what,
                    mdl_show_releases(mdl_rules[rule].releases).text,
                    mdl_show_release(c->model->release).text, mdl_describe(element).text)) {
    mdl_hint(c->context->diags, "let that release of MuJoCo compile the XML itself");
  }
}

static void check_bending_pins(const mdl_compiler *c, const mdl_flex *flex, size_t id) {
  const mdl_model *m = c->model;
  const mdl_shell_force forces = flex->elasticity->elastic2d;
  const bool bends = forces == MDL_ELASTIC2D_BEND || forces == MDL_ELASTIC2D_BOTH;
  for (int32_t i = 0; bends && !m->flex_interp[id] && i < m->flex_vertnum[id]; i++) {
    const int32_t body = m->flex_vertbodyid[m->flex_vertadr[id] + i];
    if (body >= 0 && m->body_jntnum[body] != 3) {
      mdl_report_at(c->context, &flex->base, NULL, MDL_E_RELEASE,
                    "%s bends and has a pinned vertex, which needs MuJoCo %s",
                    mdl_describe(&flex->base).text,
                    mdl_show_releases(mdl_rules[MDL_RULE_BENDING_WITH_PINS].releases).text);
      return;
    }
  }
}

static void check_flexes(const mdl_compiler *c) {
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_FLEX); id++) {
    const mdl_flex *flex = mdl_at(c, MDL_OBJ_FLEX, id);
    if (!mdl_holds(c->context, MDL_RULE_FLEXES_MAY_SLEEP)) {
      refuse_binary(c, &flex->base, "flexes", MDL_RULE_FLEXES_MAY_SLEEP);
    } else if (c->model->flex_interp[id] && flex->elasticity->elastic2d != MDL_ELASTIC2D_NONE &&
               !mdl_holds(c->context, MDL_RULE_HOLLOW_INTERPOLATED_SHELLS)) {
      refuse_binary(c, &flex->base, "interpolated shells", MDL_RULE_HOLLOW_INTERPOLATED_SHELLS);
    }
    if (!mdl_holds(c->context, MDL_RULE_BENDING_WITH_PINS)) {
      check_bending_pins(c, flex, id);
    }
  }
}

static void check_distance_fields(const mdl_compiler *c) {
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_GEOM); id++) {
    if (c->model->geom_type[id] == MDL_GEOM_SDF) {
      refuse_binary(c, mdl_at(c, MDL_OBJ_GEOM, id), "geoms of type sdf",
                    MDL_RULE_OWN_MESH_DISTANCES);
    }
  }
}

static void check_repeated_joints(const mdl_compiler *c) {
  const mdl_model *m = c->model;
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_TENDON); id++) {
    const int32_t *dofs = m->ten_J_colind + m->ten_J_rowadr[id];
    int32_t i = 1;
    while (i < m->ten_J_rownnz[id] && dofs[i] != dofs[i - 1]) {
      i++;
    }
    if (i < m->ten_J_rownnz[id]) {
      refuse_binary(c, mdl_at(c, MDL_OBJ_TENDON, id), "tendons that list a joint twice",
                    MDL_RULE_REPEATED_JOINTS_SPARSE);
    }
  }
}

static void check_texture_ends(const mdl_compiler *c) {
  const mdl_model *m = c->model;
  int64_t from_here = 0;
  for (size_t id = mdl_count(c, MDL_OBJ_TEXTURE); id-- > 0;) {
    const int64_t pixels = (int64_t)m->tex_width[id] * m->tex_height[id];
    from_here += pixels * m->tex_nchannel[id];
    const mdl_texture *texture = mdl_at(c, MDL_OBJ_TEXTURE, id);
    if (from_here < 3 * pixels &&
        mdl_report_at(
            c->context, &texture->base, &texture->nchannel, MDL_E_RELEASE,
            "MuJoCo %s takes a texture with fewer than 3 channels only before larger ones",
            mdl_show_release(m->release).text)) {
      mdl_hint(c->context->diags, "move it up in <asset>, or set nchannel=\"3\"");
    }
  }
}

bool mdl_check_release(mdl_compiler *c) {
  check_flexes(c);
  if (!mdl_holds(c->context, MDL_RULE_OWN_MESH_DISTANCES)) {
    check_distance_fields(c);
  }
  if (!mdl_holds(c->context, MDL_RULE_REPEATED_JOINTS_SPARSE)) {
    check_repeated_joints(c);
  }
  if (!mdl_holds(c->context, MDL_RULE_TEXTURE_CHECKED_BY_CHANNELS)) {
    check_texture_ends(c);
  }
  return true;
}
