// Applying fusestatic to the spec itself, as later releases do. Earlier ones: compile/fuse.c.
#include "base/linalg.h"
#include "base/number.h"
#include "base/rules.h"
#include "compile/probe.h"
#include "lower/frames.h"
#include "lower/passes.h"
#include "spec/value.h"

// What is known of each body.
typedef struct member {
  mdl_body *body;
  struct member *host;  // the body that ends up with its contents: itself, unless it is fused
  mdl_mass_properties inertial;
  bool kept;     // whatever its mass
  bool infers;   // its inertia follows from its geoms
  bool bounded;  // boundmass or boundinertia has raised it
  bool summed;   // `inertial` has yet to be stated
  bool moved;
  double pos[3];  // before any parent was fused
  double quat[4];
} member;

typedef struct fuser {
  const mdl_context *context;
  mdl_spec *spec;
  mdl_arena *arena;
  member *members;  // by index
  size_t count;
} fuser;

static bool is_static(const mdl_body *body) {
  mdl_element *first = body->base.first_child;
  return mdl_is(&body->base, MDL_TAG_BODY) && !body->mocap && body->fuse != MDL_SIMPLE_FALSE &&
         body->sleep == MDL_SLEEP_AUTO && !mdl_seek_kind(first, MDL_OBJ_JOINT) &&
         !mdl_seek_tag(first, MDL_TAG_PLUGIN);
}

static void keep(const fuser *self, const mdl_element *body) {
  if (body) {
    self->members[body->index].kept = true;
  }
}

static void keep_named_by(const fuser *self, const mdl_element *element) {
  for (size_t i = 0; i < element->tag->attr_count; i++) {
    const mdl_attr *row = element->tag->attrs[i];
    if (row->type != MDL_TYPE_REF || row->flags & MDL_ATTR_SHORTHAND ||
        mdl_listed_kind(mdl_reference_kind(element, row)) != MDL_OBJ_BODY) {
      continue;
    }
    const mdl_values names = mdl_values_of(element, row);
    for (size_t j = 0; j < names.count; j++) {
      keep(self, mdl_spec_find(self->spec, MDL_OBJ_BODY, ((const char *const *)names.items)[j]));
    }
  }
}

// A force or torque sensor measures between the body of its site and that body's parent.
static void keep_referenced(const fuser *self) {
  const mdl_element *top = &self->spec->root->base;
  for (const mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    keep_named_by(self, each);
    mdl_skin_data skin;
    if (mdl_is(each, MDL_TAG_SENSOR_FORCE) || mdl_is(each, MDL_TAG_SENSOR_TORQUE)) {
      const mdl_element *site =
          mdl_spec_find(self->spec, MDL_OBJ_SITE, ((const mdl_sensor *)each)->site);
      keep(self, site ? site->parent : NULL);
    } else if (mdl_is(each, MDL_TAG_SKIN) &&
               mdl_probe_skin(self->context, self->spec, (const mdl_skin *)each, self->arena,
                              &skin)) {
      for (size_t i = 0; i < skin.bone_count; i++) {
        keep(self, mdl_spec_find(self->spec, MDL_OBJ_BODY, skin.bones[i].body));
      }
    }
  }
}

static bool is_bounded(const mdl_settings *settings, const mdl_mass_properties *inertial) {
  const double *moments = inertial->moments;
  return (settings->boundmass > 0 && inertial->mass <= settings->boundmass) ||
         (settings->boundinertia > 0 &&
          fmin(fmin(moments[0], moments[1]), moments[2]) <= settings->boundinertia);
}

// Discarding comes first, and makes explicit an inertia to which visual geoms add.
static bool infers_inertia(const mdl_spec *spec, const mdl_element *body) {
  const mdl_settings *settings = spec->root->compiler;
  if (settings->inertiafromgeom != MDL_TRISTATE_AUTO) {
    return settings->inertiafromgeom == MDL_TRISTATE_TRUE;
  }
  MDL_EACH_CHILD (const mdl_geom, geom, body, MDL_TAG_GEOM) {
    if (settings->discardvisual && !geom->contype && !geom->conaffinity &&
        mdl_geom_gives_mass(spec->release, settings, geom)) {
      return false;
    }
  }
  return !mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL);
}

// False after a mistake, too.
static bool weigh_bodies(const fuser *self) {
  const mdl_settings *settings = self->spec->root->compiler;
  mdl_inertia_probe *probes = MDL_NEW(self->arena, mdl_inertia_probe, self->count);
  for (size_t i = 0; probes && i < self->count; i++) {
    probes[i].settings = settings;
  }
  bool known = probes && mdl_probe_inertias(self->context, self->spec, probes);
  for (size_t i = 1; known && i < self->count; i++) {
    member *each = &self->members[i];
    known = probes[i].known;
    each->inertial = probes[i].inertial;
    each->infers = infers_inertia(self->spec, &each->body->base);
    each->bounded = is_bounded(settings, &each->inertial);
  }
  return known;
}

// Gravity compensation and fluids act on each body separately.
static bool would_change_forces(const fuser *self, const member *host, const member *part,
                                bool has_mass) {
  const mdl_option *option = self->spec->root->option;
  bool feels_fluid = has_mass;
  MDL_EACH_CHILD (const mdl_geom, geom, &part->body->base, MDL_TAG_GEOM) {
    feels_fluid = feels_fluid || geom->fluidshape;
  }
  return (has_mass && part->body->gravcomp != host->body->gravcomp) ||
         (feels_fluid && (option->density != 0 || option->viscosity != 0));
}

static void add_mass(const fuser *self, member *host, const member *part) {
  mdl_mass_properties parts[2] = {host->inertial, part->inertial};
  double quat[4];
  mdl_copy4(quat, part->body->quat);
  mdl_normalize(quat, 4);
  mdl_pose_to_parent(parts[1].pos, parts[1].quat, part->body->pos, quat);
  if (!mdl_mass_properties_sum(self->spec->release, &host->inertial, parts, 2)) {
    mdl_report_weak_fusion(self->context, part->body, &host->inertial);
  }
  host->bounded = host->bounded || part->bounded;
}

// Give the part's inertia to the host. False if the part has to stay a body.
static bool merge_inertia(const fuser *self, member *host, const member *part) {
  const bool has_mass = part->inertial.mass >= MDL_MINVAL;
  // Once the host has the geoms of both, it may find the sum by itself.
  const bool from_geoms = host->infers && part->infers && !host->bounded && !part->bounded;
  const bool must_state =
      !from_geoms &&
      (has_mass || (host->infers && mdl_seek_tag(part->body->base.first_child, MDL_TAG_GEOM)));
  if (would_change_forces(self, host, part, has_mass) ||
      (must_state && self->spec->root->compiler->inertiafromgeom == MDL_TRISTATE_TRUE)) {
    return false;
  }
  if (has_mass) {
    add_mass(self, host, part);
  }
  host->infers = host->infers && !must_state;
  host->summed = host->summed || must_state;
  return true;
}

// Its contents move into the coordinates of its host, where it already is itself.
static void dissolve(const fuser *self, const member *part) {
  mdl_frame frame = {0};
  mdl_copy3(frame.pos, part->body->pos);
  mdl_copy4(frame.quat, part->body->quat);
  mdl_normalize(frame.quat, 4);
  if (mdl_all_zero(frame.pos, 3) && mdl_quat_is_identity(frame.quat)) {
    return;
  }
  for (mdl_element *child = part->body->base.first_child; child; child = child->next) {
    mdl_move_by_frame(&frame, child);
    if (mdl_is(child, MDL_TAG_BODY)) {
      self->members[child->index].moved = true;
    }
  }
}

static void choose_hosts(const fuser *self) {
  for (size_t i = 1; i < self->count; i++) {
    member *part = &self->members[i];
    member *host = self->members[part->body->base.parent->index].host;
    if (!part->kept && (host == self->members || merge_inertia(self, host, part))) {
      part->host = host;
      dissolve(self, part);
    }
  }
}

// Replace each fused child by what it holds, except for its inertial.
static void gather_contents(const fuser *self, mdl_element *host) {
  for (mdl_element *child = mdl_element_take_children(host); child;) {
    mdl_element *next = child->next;
    const member *inner = mdl_is(child, MDL_TAG_BODY) ? &self->members[child->index] : NULL;
    if (inner && inner->host != inner) {
      if (child->first_child) {
        child->last_child->next = next;
        next = mdl_element_take_children(child);
      }
    } else if (!mdl_is(child, MDL_TAG_INERTIAL) || child->parent == host) {
      mdl_element_append(host, child);
    }
    child = next;
  }
}

static bool rebuild(const fuser *self, const member *host) {
  mdl_element *body = &host->body->base;
  gather_contents(self, body);
  if (host->summed) {
    return mdl_state_inertia(self->spec, body, &host->inertial);
  }
  return !host->moved || mdl_pin_inertial_frame(self->spec, self->spec->root->compiler, body,
                                                host->pos, host->quat);
}

// Returns whether any body could be fused.
static bool list_members(const fuser *self) {
  for (size_t i = 0; i < self->count; i++) {
    member *each = &self->members[i];
    each->body = mdl_spec_at(self->spec, MDL_OBJ_BODY, i);
    each->host = each;
    each->kept = !is_static(each->body);
    mdl_copy3(each->pos, each->body->pos);
    mdl_copy4(each->quat, each->body->quat);
  }
  keep_referenced(self);
  size_t kept = 0;
  while (kept < self->count && self->members[kept].kept) {
    kept++;
  }
  return kept < self->count;
}

bool mdl_lower_static_bodies(mdl_history *history, mdl_spec *spec) {
  const mdl_context *context = history->context;
  if (!spec->root->compiler->fusestatic || !mdl_holds(context, MDL_RULE_FUSING_EDITS_MODEL)) {
    return true;
  }
  spec->root->compiler->fusestatic = false;
  const size_t count = mdl_spec_count(spec, MDL_OBJ_BODY);
  const fuser self = {context, spec, &history->arena, MDL_NEW(&history->arena, member, count),
                      count};
  if (!self.members || !list_members(&self) || !weigh_bodies(&self)) {
    return !context->heap->fault;
  }
  choose_hosts(&self);
  for (size_t i = 0; i < count; i++) {
    if (self.members[i].host == &self.members[i] && !rebuild(&self, &self.members[i])) {
      return false;
    }
  }
  return mdl_lower_order(context, spec) && mdl_spec_index(context, spec);
}
