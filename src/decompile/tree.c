// Bodies and all that stands in them.
#include <math.h>
#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "compile/probe.h"
#include "decompile/decompiler.h"
#include "spec/geom.h"
#include "spec/joint.h"
#include "tidy/numbers.h"

enum { FLUID_WIDTH = 12, POSITION_PLACES = 13, DENSITY_DIGITS = 6 };

// A mesh's vertices have passed through floats twice.
static const double inertia_tolerance = 2e-6;

// Compiling has moved the pose to the mesh's principal frame. Move it back.
static void leave_mesh_frame(const mdl_model *m, int32_t mesh, double pos[3], double quat[4]) {
  double inverse[4];
  double offset[3];
  mdl_quat_conjugate(inverse, m->mesh_quat + 4 * (size_t)mesh);
  mdl_quat_compose(quat, quat, inverse);
  mdl_quat_rotate(offset, quat, m->mesh_pos + 3 * (size_t)mesh);
  for (size_t i = 0; i < 3; i++) {
    pos[i] = mdl_round_places(pos[i] - offset[i], POSITION_PLACES);
  }
  for (size_t i = 0; i < 4; i++) {
    const double whole = round(quat[i]) + 0.0;
    quat[i] = fabs(quat[i] - whole) < MDL_EPS ? whole : quat[i];
  }
}

static void restore_surface_velocity(const mdl_model *m, int32_t mesh, double velocity[6]) {
  if (!mdl_all_zero(velocity, 6)) {
    double swept[3];
    mdl_quat_rotate(velocity, m->mesh_quat + 4 * (size_t)mesh, velocity);
    mdl_quat_rotate(velocity + 3, m->mesh_quat + 4 * (size_t)mesh, velocity + 3);
    mdl_cross3(swept, velocity + 3, m->mesh_pos + 3 * (size_t)mesh);
    mdl_sub3(velocity, velocity, swept);
  }
}

static void recover_geom(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_geom *geom = mdl_recover(self, self->bodies[m->geom_bodyid[id]], MDL_TAG_GEOM, id);
  if (!geom) {
    return;
  }
  const int32_t asset = m->geom_dataid[id];
  if (asset >= 0 && mdl_geom_uses_mesh(geom->type)) {
    geom->mesh = mdl_name_in(self, MDL_OBJ_MESH, asset);
    leave_mesh_frame(m, asset, geom->pos, geom->quat);
    restore_surface_velocity(m, asset, geom->surfacevel);
  } else if (geom->type == MDL_GEOM_HFIELD) {
    geom->hfield = mdl_name_in(self, MDL_OBJ_HFIELD, asset);
  }
  if (geom->mesh || geom->hfield) {
    mdl_set3(geom->size, 0, 0, 0);
  }
  const double *fluid = m->geom_fluid + FLUID_WIDTH * (size_t)id;
  if (fluid[0] != 0) {
    geom->fluidshape = MDL_FLUID_ELLIPSOID;
    memcpy(geom->fluidcoef, fluid + 1, sizeof geom->fluidcoef);
  }
  mdl_add_plugin_child(self, &geom->base, m->geom_plugin[id]);
}

static void recover_site(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_site *site = mdl_recover(self, self->bodies[m->site_bodyid[id]], MDL_TAG_SITE, id);
  if (site && site->mesh) {
    mdl_copy3(site->size, mdl_site_defaults.size);
    if (mdl_holds_in(m->release, MDL_RULE_SITE_TAKES_MESH_FRAME)) {
      leave_mesh_frame(m, m->site_dataid[id], site->pos, site->quat);
    }
  }
}

static void recover_joint(mdl_decompiler *self, int32_t id) {
  mdl_joint *joint =
      mdl_recover(self, self->bodies[self->model->jnt_bodyid[id]], MDL_TAG_JOINT, id);
  if (joint && !mdl_joint_is_scalar(joint->type)) {
    joint->ref = 0;
    joint->springref = 0;
  }
}

static void recover_camera(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_camera *camera = mdl_recover(self, self->bodies[m->cam_bodyid[id]], MDL_TAG_CAMERA, id);
  if (camera && camera->sensorsize[0] > 0 && camera->sensorsize[1] > 0) {
    const float *intrinsic = m->cam_intrinsic + 4 * (size_t)id;
    memcpy(camera->focal, intrinsic, sizeof camera->focal);
    memcpy(camera->principal, intrinsic + 2, sizeof camera->principal);
    camera->fovy = mdl_camera_defaults.fovy;
  }
}

static bool recover_bodies(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  self->bodies = MDL_NEW(self->arena, mdl_element *, (size_t)m->nbody);
  if (!self->bodies) {
    return false;
  }
  self->bodies[0] = &self->spec->root->world->base;
  for (int32_t id = 1; id < m->nbody; id++) {
    mdl_body *body = mdl_recover(self, self->bodies[m->body_parentid[id]], MDL_TAG_BODY, id);
    if (!body) {
      return false;
    }
    self->bodies[id] = &body->base;
    body->mocap = m->body_mocapid[id] >= 0;
    const int32_t tree = mdl_model_has(m, MDL_ARRAY_TREE_SLEEP_POLICY) ? m->body_treeid[id] : -1;
    const bool is_chosen =
        tree >= 0 && m->tree_bodyadr[tree] == id && m->tree_sleep_policy[tree] >= MDL_SLEEP_NEVER;
    body->sleep = is_chosen ? (mdl_sleep_policy)m->tree_sleep_policy[tree] : MDL_SLEEP_AUTO;
    mdl_add_plugin_child(self, &body->base, m->body_plugin[id]);
  }
  return true;
}

void mdl_recover_tree(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  if (!recover_bodies(self)) {
    return;
  }
  for (int32_t id = 0; id < m->njnt; id++) {
    recover_joint(self, id);
  }
  for (int32_t id = 0; id < m->ngeom; id++) {
    recover_geom(self, id);
  }
  for (int32_t id = 0; id < m->nsite; id++) {
    recover_site(self, id);
  }
  for (int32_t id = 0; id < m->ncam; id++) {
    recover_camera(self, id);
  }
  for (int32_t id = 0; id < m->nlight; id++) {
    mdl_recover(self, self->bodies[m->light_bodyid[id]], MDL_TAG_LIGHT, id);
  }
}

// Whether the geoms give the body's inertia once they are `factor` times as dense. Sensors and
// fluids read the inertial frame, so its axes must agree too.
static bool geoms_give(const mdl_model *m, size_t id, const mdl_mass_properties *given,
                       double factor) {
  const double mass = given->mass * factor;
  double moments[3];
  double turn[4];
  mdl_scale3(moments, given->moments, factor);
  mdl_quat_conjugate(turn, given->quat);
  mdl_quat_product(turn, turn, m->body_iquat + 4 * id);
  const double radius = mass > 0 ? sqrt(mdl_norm3(moments) / mass) : 0;
  return mdl_are_near(&mass, m->body_mass + id, 1, inertia_tolerance, 0) &&
         mdl_are_near(moments, m->body_inertia + 3 * id, 3, inertia_tolerance, 0) &&
         mdl_are_near(given->pos, m->body_ipos + 3 * id, 3, inertia_tolerance, radius) &&
         mdl_norm3(turn + 1) <= inertia_tolerance;
}

// An author gives a round density, or else the mass of a lone geom.
static bool weigh_geoms(const mdl_decompiler *self, size_t id, const mdl_mass_properties *given) {
  const mdl_model *m = self->model;
  const double factor = given->mass > 0 ? m->body_mass[id] / given->mass : 0;
  if (!(factor > 0) || !geoms_give(m, id, given, factor)) {
    return false;
  }
  const double exact = mdl_geom_defaults.density * factor;
  const double rounded = mdl_round_digits(exact, DENSITY_DIGITS);
  const bool is_round = mdl_are_near(&rounded, &exact, 1, MDL_EPS, 0) ||
                        mdl_round_digits(exact, DENSITY_DIGITS - 2) == rounded;
  MDL_EACH_CHILD (mdl_geom, geom, self->bodies[id], MDL_TAG_GEOM) {
    if (!is_round && m->body_geomnum[id] == 1) {
      geom->mass = m->body_mass + id;
    } else {
      geom->density = is_round ? rounded : exact;
    }
  }
  return true;
}

void mdl_recover_inertias(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  mdl_inertia_probe *probes = MDL_NEW(self->arena, mdl_inertia_probe, (size_t)m->nbody);
  for (int64_t id = 0; probes && id < m->nbody; id++) {
    probes[id].settings = self->spec->root->compiler;
  }
  if (!probes || !mdl_probe_inertias(&self->quiet, self->spec, probes)) {
    return;
  }
  for (size_t id = 1; id < (size_t)m->nbody; id++) {
    const mdl_inertia_probe *probe = &probes[self->bodies[id]->index];
    if (probe->known &&
        (geoms_give(m, id, &probe->inertial, 1) || weigh_geoms(self, id, &probe->inertial))) {
      continue;
    }
    mdl_inertial *inertial = mdl_add_element(self, self->bodies[id], MDL_TAG_INERTIAL);
    if (inertial) {
      inertial->mass = m->body_mass[id];
      mdl_copy3(inertial->pos, m->body_ipos + 3 * id);
      mdl_copy4(inertial->quat, m->body_iquat + 4 * id);
      mdl_copy3(inertial->diaginertia, m->body_inertia + 3 * id);
    }
  }
}
