// The bodies that carry a flexcomp's points, or the nodes of its lattice.
#include "base/linalg.h"
#include "base/number.h"
#include "base/rotation.h"
#include "lower/flexcomp/expansion.h"
#include "lower/plugins.h"
#include "spec/capacity.h"

// The flexcomp's name, with each index after an underscore.
static const char *make_name(const mdl_flex_expansion *self, const size_t *indices, size_t count) {
  char suffix[3 * (1 + MDL_NUMBER_TEXT_SIZE)];
  size_t length = 0;
  for (size_t i = 0; i < count; i++) {
    suffix[length++] = '_';
    length += mdl_print_int64(suffix + length, (int64_t)indices[i]);
  }
  return mdl_arena_join(self->spec->arena, self->comp->base.name, suffix, "");
}

static bool add_slider(const mdl_flex_expansion *self, mdl_element *body, const double axis[3]) {
  mdl_joint *joint = (mdl_joint *)mdl_element_clone(self->spec->arena, self->slider);
  if (joint) {
    mdl_element_append(body, &joint->base);
    mdl_copy3(joint->axis, axis);
  }
  return joint != NULL;
}

static bool add_sliders(const mdl_flex_expansion *self, mdl_body *body) {
  static const double axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  if (self->comp->dof == MDL_FLEX_DOF_RADIAL) {
    double outward[3];
    mdl_copy3(outward, body->pos);
    mdl_normalize(outward, 3);
    mdl_flush_to_zero(outward, 3);
    return add_slider(self, &body->base, outward);
  }
  return add_slider(self, &body->base, axes[0]) && add_slider(self, &body->base, axes[1]) &&
         (self->comp->dof == MDL_FLEX_DOF_2D || add_slider(self, &body->base, axes[2]));
}

mdl_body *mdl_flexcomp_new_body(const mdl_flex_expansion *self, mdl_element *holder,
                                const char *name, double mass, double moment) {
  const mdl_loc loc = self->comp->base.loc;
  const mdl_class *class = holder == self->into ? mdl_inherited_class(self->spec, self->host)
                                                : self->spec->root->main_class;
  mdl_body *body = (mdl_body *)mdl_spec_append(self->spec, holder, MDL_TAG_BODY, class, loc);
  mdl_inertial *inertial =
      body ? (mdl_inertial *)mdl_spec_append(self->spec, &body->base, MDL_TAG_INERTIAL, NULL, loc)
           : NULL;
  if (!name || !inertial) {
    return NULL;
  }
  body->base.name = name;
  inertial->mass = mass;
  mdl_set3(inertial->diaginertia, moment, moment, moment);
  return body;
}

static mdl_element *add_body(const mdl_flex_expansion *self, const char *name, const double pos[3],
                             double mass) {
  const double box = self->comp->inertiabox;
  mdl_body *body = mdl_flexcomp_new_body(self, self->into, name, mass, mass * (2 * box * box) / 3);
  if (!body) {
    return NULL;
  }
  mdl_copy3(body->pos, pos);
  return add_sliders(self, body) ? &body->base : NULL;
}

bool mdl_flexcomp_bodies_fit(mdl_flex_expansion *self, size_t count) {
  const mdl_element *comp = &self->comp->base;
  const double name_bytes = (double)count * (double)strlen(comp->name);
  self->over_limit = !mdl_bodies_fit(self->context, comp->loc, (double)count) ||
                     !mdl_name_bytes_fit(self->context, comp->loc, name_bytes);
  return !self->over_limit;
}

static size_t count_moving_points(const mdl_flex_expansion *self) {
  size_t count = 0;
  for (size_t i = 0; !self->lattice.order && i < self->mesh.point_count; i++) {
    count += !self->pinned[i];
  }
  return count;
}

// Every body that holds a vertex gets the flexcomp's plugin, the enclosing one included.
static bool add_vertices(mdl_flex_expansion *self, const mdl_element *plugin) {
  const size_t count = self->mesh.point_count;
  const char **names = mdl_arena_raw(self->spec->arena, count, sizeof *names);
  bool any_on_host = false;
  for (size_t i = 0; names && i < count; i++) {
    double *point = self->mesh.points + 3 * i;
    if (self->lattice.order || self->pinned[i]) {
      names[i] = self->host->name;
      any_on_host = true;
      continue;
    }
    names[i] = make_name(self, &i, 1);
    mdl_element *body = add_body(self, names[i], point, self->comp->mass / (double)count);
    if (!body || !mdl_add_plugin_use(self->spec, plugin, body)) {
      return false;
    }
    mdl_set3(point, 0, 0, 0);
  }
  self->flex->body = (mdl_texts){names, count};
  if (any_on_host) {
    self->flex->vertex = (mdl_reals){self->mesh.points, 3 * count};
  }
  return names && (!any_on_host || mdl_add_plugin_use(self->spec, plugin, self->into));
}

static void place_node(const mdl_flex_expansion *self, const size_t at[3], double pos[3]) {
  for (size_t axis = 0; axis < 3; axis++) {
    const double steps = (double)(mdl_lattice_nodes_along(&self->lattice, axis) - 1);
    const double width = self->box.max[axis] - self->box.min[axis];
    pos[axis] = self->box.min[axis] + (double)at[axis] / steps * width;
  }
  mdl_flush_to_zero(pos, 3);
}

static bool add_nodes(mdl_flex_expansion *self) {
  const size_t count = (size_t)mdl_lattice_node_count(&self->lattice);
  bool *moves = mdl_lattice_needed_nodes(&self->scratch, &self->lattice, self->cells.empty);
  const double *weights = mdl_flexcomp_node_weights(self);
  const char **names = mdl_arena_raw(self->spec->arena, count, sizeof *names);
  double *offsets = MDL_NEW(self->spec->arena, double, 3 * count);
  if (!moves || !weights || !names || !offsets) {
    return false;
  }
  double total = 0;
  size_t moving = 0;
  for (size_t node = 0; node < count; node++) {
    moves[node] = moves[node] && !self->pinned[node];
    total += moves[node] ? weights[node] : 0;
    moving += moves[node];
  }
  if (!mdl_flexcomp_bodies_fit(self, moving)) {
    return false;
  }
  for (size_t node = 0; node < count; node++) {
    size_t at[3];
    double pos[3];
    mdl_lattice_node_at(&self->lattice, node, at);
    place_node(self, at, pos);
    names[node] = moves[node] ? make_name(self, at, 3) : self->host->name;
    if (!moves[node]) {
      mdl_copy3(offsets + 3 * node, pos);
      self->flex->nodecoord = (mdl_reals){offsets, 3 * count};
    } else if (!add_body(self, names[node], pos, weights[node] * (self->comp->mass / total))) {
      return false;
    }
  }
  self->flex->node = (mdl_texts){names, count};
  return true;
}

static bool stay_on_host(const mdl_flex_expansion *self) {
  const char **name = mdl_arena_copy(self->spec->arena, &self->host->name, 1, sizeof *name);
  self->flex->body = (mdl_texts){name, 1};
  self->flex->vertex = (mdl_reals){self->mesh.points, 3 * self->mesh.point_count};
  return name != NULL;
}

bool mdl_flexcomp_add_bodies(mdl_flex_expansion *self) {
  mdl_element *plugin = mdl_seek_tag(self->comp->base.first_child, MDL_TAG_PLUGIN);
  if (self->rigid) {
    if (plugin) {
      mdl_report_at(self->context, plugin, NULL, MDL_W_DROPPED,
                    "a rigid flexcomp has no bodies for this plugin to act on");
    }
    return stay_on_host(self);
  }
  if (plugin) {
    const char *name = mdl_arena_join(self->spec->arena, "flexcomp_", self->comp->base.name, "");
    if (!name || !mdl_share_plugin(self->spec, (mdl_plugin_use *)plugin, name)) {
      return false;
    }
  }
  return mdl_flexcomp_bodies_fit(self, count_moving_points(self)) && add_vertices(self, plugin) &&
         (!self->lattice.order || add_nodes(self));
}
