// A cable: a chain of bodies along a curve, with a ball joint between neighbours.
#include "base/elementary.h"
#include "base/linalg.h"
#include "base/points.h"
#include "base/rotation.h"
#include "lower/composite/composite.h"
#include "lower/passes.h"
#include "lower/plugins.h"
#include "spec/capacity.h"
#include "spec/value.h"

// Joints and sites are hidden unless the composite gives a group.
enum { HIDDEN_GROUP = 3, ELEMENTS_PER_LINK = 4 };

typedef struct cable {
  const mdl_context *context;
  mdl_spec *spec;
  const mdl_settings *written;
  const mdl_composite *composite;
  const char *prefix;
  size_t links;
  const float *points;  // MuJoCo keeps them in single precision
  const char **bodies;
  const mdl_element *plugin;
} cable;

// The axes of a link, which follow the curve with the least twist.
typedef struct link_frame {
  double tangent[3];
  double normal[3];
  double quat[4];
  double length;
} link_frame;

static double curve_at(const mdl_composite *composite, mdl_curve_term term, double i) {
  const double *size = composite->size;
  const double links = composite->count[0] - 1;
  switch (term) {
    case MDL_CURVE_LINE:
      return i * size[0] / links;
    case MDL_CURVE_COS:
      return size[1] * mdl_cos(MDL_PI * i * size[2] / links);
    case MDL_CURVE_SIN:
      return size[1] * mdl_sin(MDL_PI * i * size[2] / links);
    default:
      return 0;
  }
}

// The quaternion is used as it is written, without normalising it.
static const float *sample_curve(mdl_arena *arena, const mdl_composite *composite) {
  float *points = MDL_NEW(arena, float, 3 * (size_t)composite->count[0]);
  for (size_t i = 0; points && i < (size_t)composite->count[0]; i++) {
    double point[3];
    for (size_t axis = 0; axis < 3; axis++) {
      point[axis] = curve_at(composite, composite->curve[axis], (double)i);
    }
    mdl_quat_turn(point, composite->quat, point);
    mdl_narrow3(points + 3 * i, point);
  }
  return points;
}

// Returns the length of the link.
static double direction_of(const cable *self, size_t link, double direction[3]) {
  const float *start = self->points + 3 * link;
  mdl_set3(direction, start[3] - start[0], start[4] - start[1], start[5] - start[2]);
  const double length = mdl_norm3(direction);
  mdl_normalize(direction, 3);
  return length;
}

static void unit_cross(double out[3], const double a[3], const double b[3]) {
  mdl_cross3(out, a, b);
  mdl_normalize(out, 3);
}

// The normal points into the first bend. If there is none it is zero, and stays so.
static link_frame first_link_frame(const cable *self) {
  link_frame first = {0};
  double ahead[3] = {0};
  double binormal[3];
  first.length = direction_of(self, 0, first.tangent);
  if (self->links > 1) {
    direction_of(self, 1, ahead);
  }
  unit_cross(binormal, first.tangent, ahead);
  unit_cross(first.normal, binormal, first.tangent);
  mdl_quat_from_axes(first.quat, first.tangent, first.normal, binormal);
  return first;
}

static link_frame next_link_frame(const cable *self, const link_frame *before, size_t link) {
  link_frame next = {0};
  double axis[3];
  double bend[4];
  next.length = direction_of(self, link, next.tangent);
  mdl_cross3(axis, before->tangent, next.tangent);
  const double sine = mdl_normalize(axis, 3);
  mdl_quat_about(bend, axis, mdl_atan2(sine, mdl_dot3(before->tangent, next.tangent)));
  mdl_quat_turn(next.normal, bend, before->normal);
  mdl_normalize(next.normal, 3);
  unit_cross(axis, next.tangent, next.normal);
  mdl_quat_from_axes(next.quat, next.tangent, next.normal, axis);
  return next;
}

static const char *link_name(const cable *self, char letter, size_t link) {
  mdl_arena *arena = self->spec->arena;
  if (link == 0 || link + 1 == self->links) {
    return mdl_arena_format(arena, "%s%c_%s", self->prefix, letter, link ? "last" : "first");
  }
  return mdl_arena_format(arena, "%s%c_%zu", self->prefix, letter, link);
}

// An element with the values of the composite's child `pattern`, if it has one; classes add none.
static void *add_part(const cable *self, mdl_element *body, mdl_tag_id tag, mdl_tag_id pattern,
                      const char *name) {
  mdl_arena *arena = self->spec->arena;
  const mdl_element *macro = &self->composite->base;
  const mdl_element *given = mdl_seek_tag(macro->first_child, pattern);
  mdl_element *part =
      given ? mdl_element_clone(arena, given) : mdl_element_new(arena, tag, NULL, macro->loc);
  if (!part || !name) {
    return NULL;
  }
  part->tag = &mdl_tags[tag];
  part->name = name;
  part->default_class = body->default_class;
  mdl_element_append(body, part);
  return part;
}

static bool add_geom(const cable *self, mdl_element *body, size_t link, double length) {
  mdl_geom *geom = add_part(self, body, MDL_TAG_GEOM, MDL_TAG_COMPOSITE_GEOM,
                            mdl_arena_format(self->spec->arena, "%sG%zu", self->prefix, link));
  if (!geom) {
    return false;
  }
  geom->pos[0] = length / 2;
  if (geom->type == MDL_GEOM_BOX) {
    geom->size[0] = length / 2;
  } else {
    geom->size[1] = length / 2;
    mdl_quat_toward(geom->quat, (const double[3]){-1, 0, 0});
    mdl_flush_to_zero(geom->quat, 4);
  }
  return true;
}

static bool add_joint(const cable *self, mdl_element *body, size_t link) {
  const char *start = link == 0 ? self->composite->initial : NULL;
  if (mdl_text_equal(start, "none")) {
    return true;
  }
  mdl_joint *joint =
      add_part(self, body, MDL_TAG_JOINT, MDL_TAG_COMPOSITE_JOINT, link_name(self, 'J', link));
  if (!joint) {
    return false;
  }
  joint->group = mdl_given(&joint->base, &joint->group) ? joint->group : HIDDEN_GROUP;
  joint->type = mdl_text_equal(start, "free") ? MDL_JOINT_FREE : MDL_JOINT_BALL;
  if (joint->type == MDL_JOINT_FREE) {
    joint->damping[0] = 0;
    joint->armature = 0;
    joint->frictionloss = 0;
  }
  if (self->written->angle == MDL_ANGLE_DEGREE) {
    mdl_joint_to_radians(joint);
  }
  return true;
}

static bool add_end_site(const cable *self, mdl_element *body, size_t link, double length) {
  const bool last = link + 1 == self->links;
  if (link > 0 && !last) {
    return true;
  }
  mdl_site *site =
      add_part(self, body, MDL_TAG_SITE, MDL_TAG_COMPOSITE_SITE, link_name(self, 'S', link));
  if (site) {
    site->group = mdl_given(&site->base, &site->group) ? site->group : HIDDEN_GROUP;
    site->pos[0] = last ? length : 0;
  }
  return site != NULL;
}

static bool exclude_neighbour(const cable *self, size_t link) {
  mdl_exclude *exclude = (mdl_exclude *)mdl_spec_append(
      self->spec, self->spec->root->contact, MDL_TAG_EXCLUDE, NULL, self->composite->base.loc);
  if (exclude) {
    exclude->body1 = self->bodies[link - 1];
    exclude->body2 = self->bodies[link];
  }
  return exclude != NULL;
}

// `before` is NULL for the first link.
static void place(const cable *self, mdl_body *body, const link_frame *before,
                  const link_frame *own) {
  if (before) {
    body->pos[0] = before->length;
    mdl_quat_conjugate(body->quat, before->quat);
    mdl_quat_compose(body->quat, body->quat, own->quat);
  } else {
    mdl_widen3(body->pos, self->points, 0);
    mdl_add3(body->pos, body->pos, self->composite->offset);
    mdl_copy4(body->quat, own->quat);
  }
  mdl_flush_to_zero(body->pos, 3);
  mdl_flush_to_zero(body->quat, 4);
}

static bool add_links(const cable *self, mdl_element *parent) {
  link_frame before = {0};
  for (size_t link = 0; link < self->links; link++) {
    const link_frame own = link ? next_link_frame(self, &before, link) : first_link_frame(self);
    if (own.length * own.length < MDL_EPS) {
      mdl_report_at(self->context, &self->composite->base, NULL, MDL_E_BAD_VALUE,
                    "points %zu and %zu of the cable coincide", link, link + 1);
      mdl_hint(self->context->diags, "give it distinct points in 'vertex', or a 'curve' such as s");
      return true;
    }
    mdl_element *body =
        mdl_spec_append(self->spec, parent, MDL_TAG_BODY, NULL, self->composite->base.loc);
    self->bodies[link] = link_name(self, 'B', link);
    if (!body || !self->bodies[link] || !add_joint(self, body, link) ||
        !add_geom(self, body, link, own.length) || !add_end_site(self, body, link, own.length) ||
        !mdl_add_plugin_use(self->spec, self->plugin, body) ||
        (link && !exclude_neighbour(self, link))) {
      return false;
    }
    body->name = self->bodies[link];
    place(self, (mdl_body *)body, link ? &before : NULL, &own);
    before = own;
    parent = body;
  }
  const mdl_geom *geom =
      (mdl_geom *)mdl_seek_tag(self->composite->base.first_child, MDL_TAG_COMPOSITE_GEOM);
  return geom->type != MDL_GEOM_BOX ||
         mdl_add_cable_skin(self->context, self->spec, self->composite, geom->size, self->bodies,
                            self->links);
}

// MuJoCo leaves a note of each cable among the custom texts.
static bool add_label(const cable *self) {
  mdl_text *text = (mdl_text *)mdl_spec_append(self->spec, self->spec->root->custom, MDL_TAG_TEXT,
                                               NULL, self->composite->base.loc);
  if (!text) {
    return false;
  }
  text->base.name = mdl_arena_join(self->spec->arena, "composite_", self->prefix, "");
  text->data = mdl_arena_join(self->spec->arena, "rope_", self->prefix, "");
  return text->base.name && text->data;
}

static bool share_plugin(cable *self) {
  mdl_element *use = mdl_seek_tag(self->composite->base.first_child, MDL_TAG_PLUGIN);
  if (!use) {
    return true;
  }
  const char *name = mdl_arena_join(self->spec->arena, "composite", self->prefix, "");
  self->plugin = use;
  return name && mdl_share_plugin(self->spec, (mdl_plugin_use *)use, name);
}

static size_t depth_of(const mdl_composite *composite) {
  size_t depth = 0;
  for (const mdl_element *above = composite->base.parent; above; above = above->parent) {
    depth++;
  }
  return depth;
}

bool mdl_lower_composite(const mdl_context *context, mdl_spec *spec, const mdl_settings *written,
                         const mdl_composite *composite, mdl_element *into) {
  const size_t points = mdl_check_composite(context, composite);
  if (!points) {
    return true;
  }
  const char *prefix = composite->prefix ? composite->prefix : "";
  const double name_bytes = (double)(points * ELEMENTS_PER_LINK) * (double)strlen(prefix);
  // Each link is nested in the one before it.
  if (!mdl_within_limit(context, composite->base.loc, (uint64_t)points * ELEMENTS_PER_LINK,
                        "expanded elements", context->options->max_elements, "max_elements") ||
      !mdl_within_limit(context, composite->base.loc, points + depth_of(composite),
                        "levels of nested elements", context->options->max_depth, "max_depth") ||
      !mdl_name_bytes_fit(context, composite->base.loc, name_bytes)) {
    return false;
  }
  mdl_arena arena = {.heap = context->heap};
  cable self = {
      .context = context,
      .spec = spec,
      .written = written,
      .composite = composite,
      .prefix = prefix,
      .links = points - 1,
      .points = composite->vertex.count ? composite->vertex.items : sample_curve(&arena, composite),
      .bodies = MDL_NEW(&arena, const char *, points)};
  const bool ok = self.points && self.bodies && add_label(&self) && share_plugin(&self) &&
                  add_links(&self, into);
  mdl_arena_free(&arena);
  return ok;
}
