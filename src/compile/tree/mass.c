// Finds and checks the mass and inertia of bodies.
#include "base/number.h"
#include "base/rules.h"
#include "compile/probe.h"
#include "compile/tree/tree.h"

static const mdl_mass_properties stand_in = {.mass = 1, .moments = {1, 1, 1}, .quat = {1, 0, 0, 0}};

static const mdl_inertial *inertial_of(const mdl_element *body) {
  const mdl_element *first = body->first_child;
  return first && mdl_is(first, MDL_TAG_INERTIAL) ? (const mdl_inertial *)first : NULL;
}

static bool bound_mends(const mdl_compiler *c) {
  return c->spec->root->compiler->boundinertia > 0 &&
         mdl_holds(c->context, MDL_RULE_BOUNDINERTIA_MENDS_TENSORS);
}

static bool read_inertial(const mdl_compiler *c, const mdl_inertial *inertial,
                          mdl_mass_properties *properties) {
  properties->mass = inertial->mass;
  mdl_copy3(properties->moments, inertial->diaginertia);
  mdl_copy_pose(properties->pos, properties->quat, inertial->pos, inertial->quat);
  if (!inertial->fullinertia || isnan(inertial->fullinertia[0])) {
    return !inertial->base.broken;
  }
  if (!mdl_all_zero(inertial->diaginertia, 3)) {
    return MDL_FAIL(c->context, &inertial->base, &inertial->fullinertia, MDL_E_CONFLICT,
                    "give 'fullinertia' or 'diaginertia', not both");
  }
  if (mdl_mass_properties_set_tensor(c->spec->release, properties, inertial->fullinertia) ||
      bound_mends(c)) {
    return !inertial->base.broken;
  }
  if (mdl_report_at(c->context, &inertial->base, &inertial->fullinertia, MDL_E_BAD_INERTIA,
                    "the inertia must be positive definite, with principal moments of at least %s, "
                    "but its least moment is %s",
                    mdl_show(MDL_EPS).text, mdl_show(properties->moments[2]).text)) {
    mdl_hint(c->context->diags, "%s",
             properties->moments[2] > 0 ? "give it more inertia"
                                        : "the order of the numbers is xx yy zz xy xz yz");
  }
  return false;
}

// Discarding keeps the geom's mass in an inertial, which inertiafromgeom="true" would overrule.
static bool check_discarded_mass(const mdl_compiler *c, const mdl_geom *geom, double mass) {
  if (!(mass > MDL_EPS) || !mdl_is_forgotten(c, &geom->base) ||
      c->spec->root->compiler->inertiafromgeom != MDL_TRISTATE_TRUE) {
    return true;
  }
  if (mdl_report_at(c->context, &geom->base, NULL, MDL_E_CONFLICT,
                    "discardvisual would take the mass of %s from its body, since inertiafromgeom "
                    "is \"true\"",
                    mdl_describe(&geom->base).text)) {
    mdl_hint(c->context->diags, "use inertiafromgeom=\"auto\", or give the geom mass=\"0\"");
  }
  return false;
}

// Compile the geoms. If they are `weighed`, keep the mass properties of those that have mass.
static bool gather_geoms(const mdl_compiler *c, const mdl_body *body, bool weighed,
                         mdl_mass_properties *parts, size_t *count) {
  bool known = true;
  MDL_EACH_CHILD (const mdl_geom, geom, &body->base, MDL_TAG_GEOM) {
    const bool counts = weighed && mdl_in_inertia_groups(c->spec->root->compiler, geom);
    if (!counts && mdl_is_forgotten(c, &geom->base)) {
      continue;
    }
    if (!mdl_compile_geom(c, geom, counts ? &parts[*count] : NULL) ||
        (counts && !check_discarded_mass(c, geom, parts[*count].mass))) {
      known = false;
    } else if (counts && (parts[*count].mass > MDL_EPS ||
                          !mdl_holds(c->context, MDL_RULE_MASSLESS_GEOMS_IGNORED))) {
      ++*count;
    }
  }
  return known;
}

static bool check_total_mass(const mdl_compiler *c, const mdl_body *body,
                             const mdl_mass_properties *parts, size_t count) {
  double total = 0;
  for (size_t i = 0; i < count; i++) {
    total += parts[i].mass;
  }
  if (total < MDL_EPS &&
      mdl_report_at(c->context, &body->base, NULL, MDL_E_BAD_INERTIA,
                    "MuJoCo %s finds no centre for the geoms of %s, as none has mass",
                    mdl_show_release(mdl_release_of(c->context)).text,
                    mdl_describe(&body->base).text)) {
    mdl_hint(c->context->diags, "add <inertial pos=\"0 0 0\" mass=\"0\"/>");
  }
  return !(total < MDL_EPS);
}

static bool sum_geoms(const mdl_compiler *c, const mdl_body *body, const mdl_mass_properties *parts,
                      size_t count, mdl_mass_properties *properties) {
  if (count == 1) {
    *properties = parts[0];
  } else if (!check_total_mass(c, body, parts, count)) {
    return false;
  } else if (!mdl_mass_properties_sum(c->spec->release, properties, parts, count) &&
             !bound_mends(c)) {
    if (mdl_report_at(c->context, &body->base, NULL, MDL_E_BAD_INERTIA,
                      "the geoms of %s have too little inertia: the least moment is %s, and must "
                      "be %s or more",
                      mdl_describe(&body->base).text, mdl_show(properties->moments[2]).text,
                      mdl_show(MDL_EPS).text)) {
      mdl_hint(c->context->diags, "%s",
               mdl_wording(body->base.loc, "make them larger or denser, or add an <inertial>",
                           "give the link an <inertial>"));
    }
    return false;
  }
  return true;
}

static double at_least(double value, double least) { return value < least ? least : value; }

static bool is_negative(const mdl_mass_properties *properties) {
  return properties->mass < 0 || properties->moments[0] < 0 || properties->moments[1] < 0 ||
         properties->moments[2] < 0;
}

// `source` is the inertial that gave `properties`, or else the body.
static bool apply_bounds(const mdl_compiler *c, const mdl_element *source,
                         mdl_mass_properties *properties) {
  const mdl_settings *settings = c->spec->root->compiler;
  const bool was_negative = is_negative(properties);
  properties->mass = at_least(properties->mass, settings->boundmass);
  for (int i = 0; i < 3; i++) {
    properties->moments[i] = at_least(properties->moments[i], settings->boundinertia);
  }
  if (is_negative(properties)) {
    return MDL_FAIL(c->context, source, NULL, MDL_E_BAD_INERTIA,
                    "a mass or moment cannot be negative");
  }
  if (was_negative) {
    mdl_report_at(c->context, source, NULL, MDL_W_SURPRISE,
                  "a negative mass or moment is raised to boundmass or boundinertia");
  }
  return true;
}

static bool balance(const mdl_compiler *c, const mdl_element *source, const void *field,
                    double moments[3]) {
  const double x = moments[0];
  const double y = moments[1];
  const double z = moments[2];
  if (!(x + y < z || x + z < y || y + z < x)) {
    return true;
  }
  if (c->spec->root->compiler->balanceinertia) {
    const double mean = (x + y + z) / 3;
    mdl_set3(moments, mean, mean, mean);
    return true;
  }
  if (mdl_report_at(c->context, source, field, MDL_E_BAD_INERTIA,
                    "no body has the principal moments %s, %s and %s: one exceeds the sum of the "
                    "others",
                    mdl_show(x).text, mdl_show(y).text, mdl_show(z).text)) {
    mdl_hint(c->context->diags, "correct them, or replace all three by their mean with %s",
             mdl_wording(source->loc, "<compiler balanceinertia=\"true\"/>",
                         "<mujoco><compiler balanceinertia=\"true\"/></mujoco> in <robot>"));
  }
  return false;
}

static bool correct(const mdl_compiler *c, const mdl_body *body, const mdl_inertial *inertial,
                    mdl_mass_properties *properties) {
  const mdl_element *source = inertial ? &inertial->base : &body->base;
  const void *field = NULL;
  if (inertial) {
    field = inertial->fullinertia ? (const void *)&inertial->fullinertia : inertial->diaginertia;
  }
  return apply_bounds(c, source, properties) && balance(c, source, field, properties->moments);
}

static bool can_move(const mdl_element *body) {
  for (; mdl_is(body, MDL_TAG_BODY); body = body->parent) {
    if (mdl_first_joint((const mdl_body *)body)) {
      return true;
    }
  }
  return false;
}

// MuJoCo gives a body without any source of mass its own pose as its inertial frame.
static void default_frame(const mdl_compiler *c, const mdl_body *body,
                          mdl_mass_properties *properties) {
  mdl_copy_pose(properties->pos, properties->quat, body->pos, body->quat);
  if (c->spec->root->compiler->boundmass > 0 && !mdl_all_zero(body->pos, 3) &&
      can_move(&body->base) &&
      mdl_report_at(c->context, &body->base, body->pos, MDL_W_SURPRISE,
                    "the mass that boundmass gives %s lies at this offset from its origin",
                    mdl_describe(&body->base).text)) {
    mdl_hint(c->context->diags, "to centre it, add %s",
             mdl_wording(body->base.loc, "<inertial pos=\"0 0 0\" mass=\"0\"/>",
                         "an <inertial> whose <mass> and <inertia> are all 0"));
  }
}

void mdl_compute_body_inertia(const mdl_compiler *c, const mdl_body *body,
                              mdl_mass_properties *parts, mdl_mass_properties *properties) {
  const mdl_tristate from_geoms = c->spec->root->compiler->inertiafromgeom;
  const mdl_inertial *inertial = inertial_of(&body->base);
  *properties = (mdl_mass_properties){.quat = {1, 0, 0, 0}};
  size_t count = 0;
  if (body->base.index == 0) {
    (void)gather_geoms(c, body, false, parts, &count);
    return;
  }
  bool known = !inertial || read_inertial(c, inertial, properties);
  known &= gather_geoms(c, body, !inertial || from_geoms == MDL_TRISTATE_TRUE, parts, &count);
  if (known && count && from_geoms != MDL_TRISTATE_FALSE) {
    known = sum_geoms(c, body, parts, count, properties);
    inertial = NULL;
  } else if (known && (!inertial || isnan(inertial->pos[0]))) {
    default_frame(c, body, properties);
  }
  if (!known || body->base.broken || !correct(c, body, inertial, properties)) {
    *properties = stand_in;
  }
}

void mdl_store_inertial(mdl_model *m, int32_t body, const mdl_mass_properties *properties) {
  m->body_mass[body] = properties->mass;
  MDL_SET_ROW(m->body_inertia, body, properties->moments);
  MDL_SET_ROW(m->body_ipos, body, properties->pos);
  MDL_SET_ROW(m->body_iquat, body, properties->quat);
}

// Replace the right pose in `part` by the body's pose, taken as if it were given in the inertial
// frame.
static void misplace(const mdl_compiler *c, const mdl_body *body, const mdl_mass_properties *own,
                     const mdl_mount *mount, mdl_mass_properties *part) {
  const double noticeable = 1e-6;
  const mdl_mass_properties right = *part;
  mdl_copy_pose(part->pos, part->quat, mount->pos, mount->quat);
  mdl_pose_to_parent(part->pos, part->quat, own->pos, own->quat);
  if (mdl_holds(c->context, MDL_RULE_FUSED_INERTIA_UNTURNED)) {
    mdl_copy4(part->quat, own->quat);
  }
  const double distance = mdl_distance3(part->pos, right.pos);
  if (distance > noticeable &&
      mdl_report_at(c->context, &body->base, NULL, MDL_W_RELEASE,
                    "in fusing %s, MuJoCo %s moves its centre of mass by %s",
                    mdl_describe(&body->base).text,
                    mdl_show_releases(mdl_rules[MDL_RULE_FUSED_INERTIA_MISPLACED].releases).text,
                    mdl_show(distance).text)) {
    mdl_hint(c->context->diags, "set fusestatic=\"false\" in <compiler> to keep it in place");
  }
}

void mdl_report_weak_fusion(const mdl_context *context, const mdl_body *body,
                            const mdl_mass_properties *sum) {
  if (mdl_report_at(
          context, &body->base, NULL, MDL_E_BAD_INERTIA,
          "fusing %s into its parent leaves a principal moment of %s, which must be %s or more",
          mdl_describe(&body->base).text, mdl_show(sum->moments[2]).text, mdl_show(MDL_EPS).text)) {
    mdl_hint(context->diags, "give one of them inertia, or %s",
             mdl_wording(body->base.loc, "set boundinertia in <compiler>",
                         "put <mujoco><compiler boundinertia=\"1e-9\"/></mujoco> in <robot>"));
  }
}

void mdl_add_fused_mass(const mdl_compiler *c, const mdl_body *body,
                        const mdl_mass_properties *properties, const mdl_mount *mount) {
  mdl_model *m = c->model;
  const int32_t host = mount->body;
  if (host == 0 || !(properties->mass >= MDL_MINVAL)) {
    return;
  }
  mdl_mass_properties parts[2] = {{.mass = m->body_mass[host]}, *properties};
  mdl_copy3(parts[0].moments, m->body_inertia + 3 * host);
  mdl_copy3(parts[0].pos, m->body_ipos + 3 * host);
  mdl_copy4(parts[0].quat, m->body_iquat + 4 * host);
  mdl_mount_pose(mount, parts[1].pos, parts[1].quat);
  if (mdl_holds(c->context, MDL_RULE_FUSED_INERTIA_MISPLACED)) {
    misplace(c, body, properties, mount, &parts[1]);
  }
  mdl_mass_properties sum;
  if (!mdl_mass_properties_sum(c->spec->release, &sum, parts, MDL_COUNT_OF(parts))) {
    mdl_report_weak_fusion(c->context, body, &sum);
    sum = stand_in;
  }
  mdl_store_inertial(m, host, &sum);
  if (body->gravcomp != m->body_gravcomp[host]) {
    mdl_report_at(c->context, &body->base, &body->gravcomp, MDL_W_SURPRISE,
                  "fusestatic gives the mass of %s its parent's gravcomp of %s",
                  mdl_describe(&body->base).text, mdl_show(m->body_gravcomp[host]).text);
  }
}

static const char *mass_advice(const mdl_compiler *c, const mdl_element *body) {
  const mdl_settings *settings = c->spec->root->compiler;
  const mdl_geom *geom = (const void *)mdl_seek_tag(body->first_child, MDL_TAG_GEOM);
  if (inertial_of(body)) {
    return "its <inertial> needs a mass and three moments of at least 1e-15";
  }
  if (!geom) {
    return mdl_wording(
        body->loc, "add a <geom> or an <inertial>, or set boundmass and boundinertia in <compiler>",
        "give the link an <inertial>, or put <mujoco><compiler boundmass=\"0.001\" "
        "boundinertia=\"1e-6\"/></mujoco> in <robot>");
  }
  if (settings->inertiafromgeom == MDL_TRISTATE_FALSE) {
    return "inertiafromgeom is off, so its geoms give it none; add an <inertial>";
  }
  if (!mdl_in_inertia_groups(settings, geom)) {
    return "only geoms whose group is within inertiagrouprange give mass";
  }
  return mdl_wording(body->loc, "make its geoms larger or denser, or add an <inertial>",
                     "give the link an <inertial>");
}

bool mdl_check_moving_masses(mdl_compiler *c) {
  const mdl_model *m = c->model;
  bool *carries = MDL_NEW(&c->arena, bool, (size_t)m->nbody);
  if (!carries) {
    return false;
  }
  const bool any_depth = mdl_holds(c->context, MDL_RULE_MASS_BELOW_STATIC_CHILDREN);
  for (int64_t body = m->nbody - 1; body > 0; body--) {
    const double *moments = m->body_inertia + 3 * body;
    const bool has_own = m->body_mass[body] >= MDL_MINVAL && moments[0] >= MDL_MINVAL &&
                         moments[1] >= MDL_MINVAL && moments[2] >= MDL_MINVAL;
    carries[body] |= has_own;
    if (!m->body_jntnum[body]) {
      carries[m->body_parentid[body]] |= any_depth ? carries[body] : has_own;
    }
  }
  for (int64_t id = 1; id < m->nbody; id++) {
    if (carries[id] || !m->body_jntnum[id]) {
      continue;
    }
    const mdl_element *body = mdl_at(c, MDL_OBJ_BODY, (size_t)id);
    if (mdl_report_at(c->context, body, NULL, MDL_E_BAD_INERTIA,
                      "%s has a joint, but no %s to move", mdl_describe(body).text,
                      m->body_mass[id] >= MDL_MINVAL ? "inertia" : "mass")) {
      mdl_hint(c->context->diags, "%s", mass_advice(c, body));
    }
  }
  return true;
}
