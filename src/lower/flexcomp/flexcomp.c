// Checks a flexcomp, runs the steps of its expansion, and makes its flex and equalities.
#include "lower/flexcomp/flexcomp.h"

#include "base/linalg.h"
#include "base/number.h"
#include "base/rotation.h"
#include "lower/flexcomp/expansion.h"
#include "spec/capacity.h"
#include "spec/interpolation.h"

// However the limits are raised, indices into the longest array of a flex must fit 31 bits.
enum { MOST_ITEMS = 1 << 28 };

// How far the squared length of a quaternion may be from 1 without a visible effect.
static const double unit_tolerance = 1e-2;

static bool within(mdl_flex_expansion *self, const void *field, double amount, const char *what,
                   uint64_t limit, const char *option) {
  self->over_limit = !mdl_within_limit(self->context, mdl_field_loc(&self->comp->base, field),
                                       mdl_amount(amount), what, limit, option);
  return !self->over_limit;
}

static bool within_memory(mdl_flex_expansion *self, const void *field, double bytes) {
  self->over_limit = !mdl_within_memory(self->context, mdl_field_loc(&self->comp->base, field),
                                        bytes, "bytes of flexes");
  return !self->over_limit;
}

bool mdl_flexcomp_fits(mdl_flex_expansion *self, const void *field, double points, double elements,
                       double bodies) {
  const mdl_options *options = self->context->options;
  const uint64_t most = options->max_asset_size < MOST_ITEMS ? options->max_asset_size : MOST_ITEMS;
  return within(self, field, points, "flex vertices", most, "max_asset_size") &&
         within(self, field, elements, "flex elements", most, "max_asset_size") &&
         within(self, field, bodies * MDL_ELEMENTS_PER_POINT, "elements", options->max_elements,
                "max_elements") &&
         within_memory(self, field, mdl_flex_bytes(points, elements * (double)self->mesh.corners));
}

static bool require_positive(const mdl_flex_expansion *self, const double *values, size_t count) {
  const mdl_element *comp = &self->comp->base;
  for (size_t i = 0; i < count; i++) {
    if (values[i] < MDL_MINVAL) {
      return MDL_FAIL(self->context, comp, values, MDL_E_BAD_VALUE, "'%s' must be positive, not %s",
                      mdl_element_row(comp, values)->name, mdl_show(values[i]).text);
    }
  }
  return true;
}

static int32_t least(const int32_t counts[3]) {
  const int32_t lesser = counts[0] < counts[1] ? counts[0] : counts[1];
  return lesser < counts[2] ? lesser : counts[2];
}

static bool check_grid(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  bool ok = true;
  if (comp->dim < 1 || comp->dim > 3) {
    ok =
        MDL_FLEXCOMP_FAIL(self, dim, MDL_E_BAD_VALUE, "'dim' must be 1, 2 or 3, not %d", comp->dim);
  }
  const int32_t fewest = comp->dof == MDL_FLEX_DOF_RADIAL && comp->dim == 3 ? 2 : 1;
  if (least(comp->count) < fewest) {
    ok = MDL_FLEXCOMP_FAIL(self, count, MDL_E_BAD_VALUE, "each count must be at least %d", fewest);
  }
  if (self->lattice.order && least(self->lattice.cells) < 1) {
    ok = MDL_FLEXCOMP_FAIL(self, cellcount, MDL_E_BAD_VALUE, "each cell count must be at least 1");
  }
  const double room = 2 * comp->radius + comp->contact->margin;
  const double spacing = fmin(fmin(comp->spacing[0], comp->spacing[1]), comp->spacing[2]);
  if (!mdl_flexcomp_is_listed(comp) && spacing < room) {
    ok = MDL_FLEXCOMP_FAIL(self, spacing, MDL_E_BAD_VALUE,
                           "a spacing of %s is less than twice the radius plus the margin, %s",
                           mdl_show(spacing).text, mdl_show(room).text);
  }
  return ok;
}

static bool check_settings(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  bool ok = check_grid(self);
  ok = require_positive(self, comp->scale, 3) && ok;
  ok = require_positive(self, &comp->mass, 1) && ok;
  ok = require_positive(self, &comp->inertiabox, 1) && ok;
  if (!self->host->name) {
    ok = MDL_FAIL(self->context, &comp->base, NULL, MDL_E_MISSING,
                  "a flexcomp must stand in a body that has a name");
  }
  if (comp->mesh && mdl_given(&comp->base, &comp->type) && comp->type != MDL_FLEXCOMP_MESH &&
      comp->type != MDL_FLEXCOMP_GMSH) {
    ok = MDL_FLEXCOMP_FAIL(self, mesh, MDL_E_CONFLICT, "'mesh' needs the type mesh or gmsh");
  }
  if (comp->edge->equality != MDL_FLEX_EQUALITY_FALSE && comp->elasticity->young > 0 &&
      !mdl_holds(self->context, MDL_RULE_FLEX_EQUALITY_EXCLUDES_SPRINGS) &&
      comp->elasticity->elastic2d != MDL_ELASTIC2D_BEND) {
    ok = MDL_FAIL(self->context, &comp->edge->base, &comp->edge->equality, MDL_E_CONFLICT,
                  "an equality and 'young' exclude each other, unless 'elastic2d' is bend");
  }
  return ok;
}

static void warn_of_surprises(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  const double sine = mdl_dot3(comp->quat + 1, comp->quat + 1);
  if (sine > 0 && fabs(sine + comp->quat[0] * comp->quat[0] - 1) > unit_tolerance) {
    mdl_report_at(self->context, &comp->base, comp->quat, MDL_W_SURPRISE,
                  "this quaternion is not of unit length, so it distorts the flexcomp");
  }
  if (comp->type != MDL_FLEXCOMP_DIRECT && (comp->point.count || comp->element.count)) {
    mdl_report_at(self->context, &comp->base, &comp->type, MDL_W_DROPPED,
                  "'point' and 'element' are used only by the type direct");
  }
}

// In the enclosing body. Only the poses of frames count, not their scales.
static void find_pose(const mdl_flex_expansion *self, double pos[3], double quat[4]) {
  mdl_copy3(pos, self->comp->pos);
  mdl_copy4(quat, self->comp->quat);
  const bool framed = mdl_holds(self->context, MDL_RULE_FLEXCOMP_OBEYS_FRAMES);
  for (const mdl_element *at = self->comp->base.parent; framed && at != self->host;
       at = at->parent) {
    const mdl_frame *frame = (const mdl_frame *)at;
    double turn[4];
    mdl_copy4(turn, frame->quat);
    mdl_normalize(turn, 4);
    mdl_pose_to_parent(pos, quat, frame->pos, turn);
  }
}

static bool place_points(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  double pos[3];
  double quat[4];
  find_pose(self, pos, quat);
  const bool scaled = mdl_flexcomp_is_listed(comp);
  for (size_t i = 0; i < self->mesh.point_count; i++) {
    double *point = self->mesh.points + 3 * i;
    for (size_t axis = 0; scaled && axis < 3; axis++) {
      point[axis] *= comp->scale[axis];
    }
    mdl_quat_turn(point, quat, point);
    mdl_add3(point, point, pos);
    mdl_flush_to_zero(point, 3);
    if (!isfinite(mdl_dot3(point, point))) {
      return MDL_FAIL(self->context, &comp->base, NULL, MDL_E_BAD_VALUE,
                      "point %zu of %s is not finite", i, mdl_describe(&comp->base).text);
    }
  }
  self->box = mdl_bounds_of_points(self->mesh.points, self->mesh.point_count);
  return true;
}

static bool drop_unused_points(mdl_flex_expansion *self) {
  mdl_simplices *mesh = &self->mesh;
  mdl_flex *flex = self->flex;
  const size_t indices = mesh->corners * mesh->element_count;
  const bool per_point = flex->texcoord.count == 2 * mesh->point_count && !flex->elemtexcoord.count;
  int32_t *places = MDL_NEW(&self->scratch, int32_t, mesh->point_count);
  float *texcoords = MDL_NEW(self->spec->arena, float, per_point ? flex->texcoord.count : 0);
  if (!places || !texcoords) {
    return false;
  }
  for (size_t i = 0; i < indices; i++) {
    places[mesh->elements[i]] = 1;
  }
  size_t kept = 0;
  for (size_t i = 0; i < mesh->point_count; i++) {
    if (places[i]) {
      mdl_copy3(mesh->points + 3 * kept, mesh->points + 3 * i);
      self->pinned[kept] = self->pinned[mdl_flexcomp_pins_nodes(self) ? kept : i];
      if (per_point) {
        memcpy(texcoords + 2 * kept, flex->texcoord.items + 2 * i, 2 * sizeof *texcoords);
      }
      places[i] = (int32_t)kept++;
    }
  }
  for (size_t i = 0; i < indices; i++) {
    mesh->elements[i] = places[mesh->elements[i]];
  }
  mesh->point_count = kept;
  if (per_point) {
    flex->texcoord = (mdl_floats){texcoords, 2 * kept};
  }
  return true;
}

// Give `to` the values of `from`, a part of the same record, and its place in the file.
static void copy_part(mdl_element *to, const mdl_element *from) {
  memcpy(to + 1, from + 1, from->tag->record->size - sizeof *from);
  to->loc = from->loc;
  to->given = from->given;
}

static bool has_flat_skin(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (comp->mesh || (mdl_given(&comp->base, &comp->flatskin) &&
                     mdl_holds(self->context, MDL_RULE_FLEXCOMP_FLATSKIN_CHOSEN))) {
    return comp->flatskin;
  }
  return comp->flatskin || comp->type == MDL_FLEXCOMP_BOX || comp->type == MDL_FLEXCOMP_CYLINDER ||
         (comp->type == MDL_FLEXCOMP_GRID && comp->dim == 3);
}

static void fill_flex(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  const mdl_simplices *mesh = &self->mesh;
  mdl_flex *flex = self->flex;
  flex->dim = (int32_t)mesh->corners - 1;
  flex->radius = comp->radius;
  flex->group = comp->group;
  flex->material = comp->material;
  memcpy(flex->rgba, comp->rgba, sizeof flex->rgba);
  flex->materials = comp->materials;
  flex->flatskin = has_flat_skin(self);
  flex->element = (mdl_ints){mesh->elements, mesh->corners * mesh->element_count};
  if (self->texcoords) {
    flex->texcoord = (mdl_floats){self->texcoords, 2 * mesh->point_count};
  }
  if (self->lattice.order && !self->rigid) {
    flex->dof = comp->dof;
    memcpy(flex->cellcount, self->lattice.cells, sizeof flex->cellcount);
  }
  copy_part(&flex->contact->base, &comp->contact->base);
  copy_part(&flex->elasticity->base, &comp->elasticity->base);
  flex->edge->base.loc = comp->edge->base.loc;
  flex->edge->stiffness = comp->edge->stiffness;
  flex->edge->damping = comp->edge->damping;
}

// Generated equalities take nothing from any class. `cell` may be NULL.
static bool add_equality(const mdl_flex_expansion *self, mdl_tag_id tag, const double *cell) {
  const mdl_flexcomp_edge *edge = self->comp->edge;
  mdl_equality *equality =
      (mdl_equality *)mdl_element_new(self->spec->arena, tag, NULL, edge->base.loc);
  if (!equality) {
    return false;
  }
  equality->base.default_class = self->spec->root->main_class;
  equality->flex = self->comp->base.name;
  memcpy(equality->solref, edge->solref, sizeof edge->solref);
  memcpy(equality->solimp, edge->solimp, sizeof edge->solimp);
  if (cell) {
    mdl_copy3(equality->cell, cell);
  }
  mdl_element_append(mdl_spec_section(self->spec, tag), &equality->base);
  return true;
}

// One for each cell with content, or for each patch of a shell, which is given as (index, -1, -1).
static bool add_strains(const mdl_flex_expansion *self) {
  const mdl_lattice *lattice = &self->lattice;
  const bool shell = lattice->order && !self->cells.empty;
  const size_t count = shell ? mdl_lattice_patch_count(lattice) : mdl_lattice_cell_count(lattice);
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    double cell[3] = {(double)i, -1, -1};
    if (!shell) {
      size_t at[3];
      mdl_lattice_cell_at(lattice, i, at);
      mdl_set3(cell, (double)at[0], (double)at[1], (double)at[2]);
    }
    ok =
        (self->cells.empty && self->cells.empty[i]) || add_equality(self, MDL_TAG_FLEXSTRAIN, cell);
  }
  return ok;
}

static bool add_equalities(const mdl_flex_expansion *self) {
  switch (self->rigid ? MDL_FLEX_EQUALITY_FALSE : self->comp->edge->equality) {
    case MDL_FLEX_EQUALITY_TRUE:
      return add_equality(self, MDL_TAG_EQUALITY_FLEX, NULL);
    case MDL_FLEX_EQUALITY_VERT:
      return add_equality(self, MDL_TAG_FLEXVERT, NULL);
    case MDL_FLEX_EQUALITY_STRAIN:
      return add_strains(self);
    default:
      return true;
  }
}

static bool judge_cells(mdl_flex_expansion *self) {
  if (!self->lattice.order || self->comp->elasticity->elastic2d != MDL_ELASTIC2D_NONE) {
    return true;
  }
  if (mdl_holds(self->context, MDL_RULE_FINITE_CELLS)) {
    return mdl_measure_cell_contents(&self->scratch, &self->lattice, &self->box, &self->mesh,
                                     &self->cells);
  }
  self->cells.empty =
      mdl_lattice_empty_cells(&self->scratch, &self->lattice, &self->box, &self->mesh);
  return self->cells.empty != NULL;
}

static bool expand(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  const bool listed = mdl_flexcomp_is_listed(comp);
  warn_of_surprises(self);
  if (!check_settings(self) ||
      !mdl_flexcomp_fits(self, comp->cellcount, 0, 0,
                         (double)mdl_lattice_node_count(&self->lattice)) ||
      !(listed ? mdl_flexcomp_import(self) : mdl_flexcomp_generate(self)) || !place_points(self) ||
      !mdl_flexcomp_read_pins(self) || (listed && !drop_unused_points(self)) ||
      !judge_cells(self)) {
    return false;
  }
  fill_flex(self);
  return mdl_flexcomp_add_bodies(self) && mdl_flexcomp_add_twists(self) && add_equalities(self);
}

static mdl_lattice lattice_of(const mdl_flexcomp *comp) {
  mdl_lattice lattice = {.order = mdl_interpolation_order(comp->dof), .cells = {1, 1, 1}};
  if (lattice.order && comp->cellcount[0] >= 0) {
    memcpy(lattice.cells, comp->cellcount, sizeof lattice.cells);
  }
  return lattice;
}

static const mdl_element *host_of(const mdl_flexcomp *comp) {
  const mdl_element *host = comp->base.parent;
  while (mdl_is(host, MDL_TAG_FRAME)) {
    host = host->parent;
  }
  return host;
}

static mdl_joint *keep_joint(mdl_spec *spec, mdl_flexcomp *comp, const mdl_class *class,
                             mdl_joint_type type) {
  mdl_joint *joint =
      (mdl_joint *)mdl_spec_append(spec, &comp->base, MDL_TAG_JOINT, class, comp->base.loc);
  if (joint) {
    joint->type = type;
    mdl_set3(joint->pos, 0, 0, 0);
    mdl_set3(joint->axis, 1, 0, 0);
  }
  return joint;
}

bool mdl_flexcomp_keep_joints(mdl_spec *spec, mdl_flexcomp *flexcomp) {
  const bool may_twist = flexcomp->dim == 1 && flexcomp->elasticity->young > 0 &&
                         mdl_holds_in(spec->release, MDL_RULE_ROD_TWIST);
  return keep_joint(spec, flexcomp, mdl_inherited_class(spec, host_of(flexcomp)),
                    MDL_JOINT_SLIDE) &&
         (!may_twist || keep_joint(spec, flexcomp, spec->root->main_class, MDL_JOINT_HINGE));
}

bool mdl_lower_flexcomp(const mdl_context *context, mdl_spec *spec, const mdl_flexcomp *flexcomp,
                        const mdl_flexcomp_site *site) {
  mdl_flex *flex = (mdl_flex *)mdl_spec_append(spec, NULL, MDL_TAG_FLEX, NULL, flexcomp->base.loc);
  if (!flex) {
    return false;
  }
  const mdl_element *slider = mdl_seek_tag(flexcomp->base.first_child, MDL_TAG_JOINT);
  mdl_flex_expansion self = {.context = context,
                             .spec = spec,
                             .comp = flexcomp,
                             .host = host_of(flexcomp),
                             .slider = slider,
                             .hinge = mdl_seek_tag(slider->next, MDL_TAG_JOINT),
                             .asset = site->mesh,
                             .into = site->into,
                             .twists = site->twists,
                             .flex = flex,
                             .scratch = {.heap = context->heap},
                             .lattice = lattice_of(flexcomp)};
  flex->base.name = flexcomp->base.name;
  flex->texcoord = flexcomp->texcoord;
  // After a mistake the flex stays, so that references to it are not reported as well.
  flex->base.broken = flexcomp->base.broken || !expand(&self);
  mdl_arena_free(&self.scratch);
  return !self.over_limit && context->heap->fault == MDL_HEAP_OK;
}
