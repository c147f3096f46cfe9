// Compiles sites, cameras and lights.
#include "base/elementary.h"
#include "base/number.h"
#include "base/points.h"
#include "base/rules.h"
#include "compile/meshes.h"
#include "compile/prune.h"
#include "compile/tree/tree.h"

static const double straight_angle = 180;

static void check_site_shape(const mdl_compiler *c, const mdl_site *site) {
  const bool takes_mesh =
      mdl_attr_exists(mdl_element_row(&site->base, &site->mesh), c->spec->release);
  if (site->type == MDL_GEOM_PLANE || site->type == MDL_GEOM_HFIELD ||
      (site->type == MDL_GEOM_MESH && !takes_mesh)) {
    mdl_report_at(c->context, &site->base, &site->type, MDL_E_BAD_VALUE,
                  "a site must be a sphere, capsule, ellipsoid, cylinder%s",
                  takes_mesh ? ", box or mesh" : " or box");
  } else if ((site->type == MDL_GEOM_MESH) != (site->mesh != NULL)) {
    mdl_report_at(c->context, &site->base, site->mesh ? (const void *)&site->mesh : &site->type,
                  MDL_E_CONFLICT, "type=\"mesh\" and 'mesh' of a site need each other");
  } else if (!site->mesh) {
    (void)mdl_check_size(c, &site->base, site->type, site->size);
  }
}

static void take_site_mesh(const mdl_compiler *c, const mdl_site *site, size_t id) {
  mdl_model *m = c->model;
  const mdl_mesh *mesh =
      site->mesh ? mdl_resolve(c->context, c->spec, &site->base, MDL_OBJ_MESH, &site->mesh) : NULL;
  const mdl_mesh_geometry *geometry = mdl_meshes_geometry(c->meshes, mesh);
  const mdl_mesh_shape *shape = geometry ? &geometry->shape : NULL;
  m->site_dataid[id] = mesh ? mdl_resolve_id(c, &site->base, MDL_OBJ_MESH, &site->mesh) : -1;
  if (mesh && !site->material) {
    m->site_matid[id] = mdl_resolve_material(c, &mesh->base, &mesh->material);
  }
  for (size_t i = 0; shape && i < 3; i++) {
    m->site_size[3 * id + i] = fmax(fabs(shape->lower[i]), fabs(shape->upper[i]));
  }
  if (shape && mdl_holds(c->context, MDL_RULE_SITE_TAKES_MESH_FRAME)) {
    mdl_absorb_mesh_frame(m->site_pos + 3 * id, m->site_quat + 4 * id, (double[6]){0}, shape->pos,
                          shape->quat);
  }
}

void mdl_compile_site(const mdl_compiler *c, const mdl_site *site, const mdl_mount *mount) {
  mdl_model *m = c->model;
  const size_t id = (size_t)mdl_id(c, &site->base);
  check_site_shape(c, site);
  m->site_type[id] = (int32_t)site->type;
  m->site_bodyid[id] = mount->body;
  m->site_matid[id] = mdl_resolve_material(c, &site->base, &site->material);
  m->site_group[id] = site->group;
  MDL_SET_ROW(m->site_size, id, site->size);
  MDL_SET_ROW(m->site_rgba, id, site->rgba);
  mdl_copy_pose(m->site_pos + 3 * id, m->site_quat + 4 * id, site->pos, site->quat);
  take_site_mesh(c, site, id);
  mdl_mount_pose(mount, m->site_pos + 3 * id, m->site_quat + 4 * id);
  mdl_compile_user(c, &site->base, &site->user, m->site_user, id, m->nuser_site);
}

// Under fusestatic, MuJoCo leaves every camera and light at its coordinates as written.
static bool follows_mount(const mdl_compiler *c, const mdl_element *element,
                          const mdl_mount *mount) {
  if (!mount->moved || !mdl_fuses_static(c)) {
    return mount->moved;
  }
  const bool fused = mdl_id(c, element->parent) < 0;
  if (fused && mdl_holds(c->context, MDL_RULE_FUSING_DROPS_CAMERAS)) {
    if (mdl_report_at(c->context, element, NULL, MDL_E_RELEASE,
                      "MuJoCo %s crashes when fusestatic removes the body of %s",
                      mdl_show_releases(mdl_rules[MDL_RULE_FUSING_DROPS_CAMERAS].releases).text,
                      mdl_describe(element).text)) {
      mdl_hint(c->context->diags, "put it in a <frame> instead of a body without joints");
    }
    return false;
  }
  if (!(mdl_all_zero(mount->pos, 3) && mdl_all_zero(mount->quat + 1, 3)) &&
      mdl_report_at(c->context, element, NULL, MDL_W_SURPRISE,
                    "%s is left behind: under fusestatic it keeps its coordinates when %s is %s",
                    mdl_describe(element).text, mdl_describe(element->parent).text,
                    fused ? "fused" : "aligned")) {
    mdl_hint(c->context->diags, fused ? "put it in a <frame> instead of a body without joints"
                                      : "set align=\"false\" on the body's <freejoint>");
  }
  return false;
}

static int32_t target_id(const mdl_compiler *c, const mdl_element *element,
                         const mdl_tracking *mode, const char *const *target) {
  if (!*target && (*mode == MDL_CAMLIGHT_TARGETBODY || *mode == MDL_CAMLIGHT_TARGETBODYCOM)) {
    mdl_report_at(c->context, element, mode, MDL_W_SURPRISE,
                  "this mode does nothing without a 'target'");
  }
  return mdl_resolve_id(c, element, MDL_OBJ_BODY, target);
}

static void check_unused_intrinsics(const mdl_compiler *c, const mdl_camera *camera) {
  const float *const pairs[] = {camera->focal, camera->focalpixel, camera->principal,
                                camera->principalpixel};
  for (size_t i = 0; i < MDL_COUNT_OF(pairs); i++) {
    if (pairs[i][0] != 0 || pairs[i][1] != 0) {
      mdl_report_at(c->context, &camera->base, pairs[i], MDL_E_MISSING,
                    "'%s' needs a positive 'sensorsize'",
                    mdl_element_row(&camera->base, pairs[i])->name);
      return;
    }
  }
}

// Set the focal lengths, the principal point and the field of view.
static void write_optics(const mdl_compiler *c, const mdl_camera *camera, float intrinsic[4],
                         double *fovy) {
  if (camera->fovy >= straight_angle) {
    mdl_report_at(c->context, &camera->base, &camera->fovy, MDL_E_BAD_VALUE,
                  "'fovy' must be below 180, but is %s", mdl_show(camera->fovy).text);
  }
  if (!(camera->sensorsize[0] > 0 && camera->sensorsize[1] > 0)) {
    check_unused_intrinsics(c, camera);
    intrinsic[0] = c->model->vis.map.znear;
    intrinsic[1] = c->model->vis.map.znear;
    *fovy = camera->fovy;
    return;
  }
  if (camera->resolution[0] <= 0 || camera->resolution[1] <= 0) {
    mdl_report_at(c->context, &camera->base, camera->resolution, MDL_E_BAD_VALUE,
                  "a camera with a 'sensorsize' needs a positive resolution");
    return;
  }
  for (int i = 0; i < 2; i++) {
    const float pixels_per_length = (float)camera->resolution[i] / camera->sensorsize[i];
    const float focal = camera->focalpixel[i];
    const float principal = camera->principalpixel[i];
    intrinsic[i] = focal != 0 ? focal / pixels_per_length : camera->focal[i];
    intrinsic[2 + i] = principal != 0 ? principal / pixels_per_length : camera->principal[i];
  }
  *fovy = mdl_round_to_float(mdl_atan2(camera->sensorsize[1] / 2, intrinsic[1])) *
          (2 * straight_angle) / MDL_PI;
}

static void write_distortion(const mdl_compiler *c, const mdl_camera *camera, size_t id) {
  for (size_t i = 0; i < MDL_COUNT_OF(camera->distortion); i++) {
    const float term = camera->distortion[i];
    if (!isfinite(term) || (term != 0 && camera->projection == MDL_PROJECTION_ORTHOGRAPHIC)) {
      mdl_report_at(c->context, &camera->base, camera->distortion, MDL_E_BAD_VALUE, "%s",
                    isfinite(term) ? "an orthographic camera has no lens to distort"
                                   : "'distortion' must be finite");
      return;
    }
  }
  MDL_SET_ROW(c->model->cam_distortion, id, camera->distortion);
}

void mdl_compile_camera(const mdl_compiler *c, const mdl_camera *camera, const mdl_mount *mount) {
  mdl_model *m = c->model;
  const size_t id = (size_t)mdl_id(c, &camera->base);
  m->cam_mode[id] = (int32_t)camera->mode;
  m->cam_bodyid[id] = mount->body;
  m->cam_targetbodyid[id] = target_id(c, &camera->base, &camera->mode, &camera->target);
  m->cam_projection[id] = (int32_t)camera->projection;
  m->cam_ipd[id] = camera->ipd;
  m->cam_output[id] = camera->output;
  MDL_SET_ROW(m->cam_resolution, id, camera->resolution);
  MDL_SET_ROW(m->cam_sensorsize, id, camera->sensorsize);
  write_distortion(c, camera, id);
  write_optics(c, camera, m->cam_intrinsic + 4 * id, m->cam_fovy + id);
  mdl_copy_pose(m->cam_pos + 3 * id, m->cam_quat + 4 * id, camera->pos, camera->quat);
  if (follows_mount(c, &camera->base, mount)) {
    mdl_mount_pose(mount, m->cam_pos + 3 * id, m->cam_quat + 4 * id);
  }
  mdl_compile_user(c, &camera->base, &camera->user, m->cam_user, id, m->nuser_cam);
}

static void place_light(const mdl_compiler *c, const mdl_light *light, const mdl_mount *mount,
                        double pos[3], double dir[3]) {
  mdl_copy3(pos, light->pos);
  mdl_copy3(dir, light->dir);
  if (mdl_normalize(dir, 3) == 0) {
    mdl_report_at(c->context, &light->base, light->dir, MDL_E_BAD_VALUE,
                  "'dir' is too short to give a direction");
  }
  if (follows_mount(c, &light->base, mount)) {
    mdl_quat_rotate(pos, mount->quat, pos);
    mdl_add3(pos, mount->pos, pos);
    mdl_quat_rotate(dir, mount->quat, dir);
  }
}

void mdl_compile_light(const mdl_compiler *c, const mdl_light *light, const mdl_mount *mount) {
  mdl_model *m = c->model;
  const size_t id = (size_t)mdl_id(c, &light->base);
  if (light->softness < 0 || light->softness > 1) {
    mdl_report_at(c->context, &light->base, &light->softness, MDL_E_BAD_VALUE,
                  "'softness' must be from 0 to 1, but is %s", mdl_show(light->softness).text);
  }
  m->light_mode[id] = (int32_t)light->mode;
  m->light_bodyid[id] = mount->body;
  m->light_targetbodyid[id] = target_id(c, &light->base, &light->mode, &light->target);
  m->light_type[id] = (int32_t)light->type;
  m->light_texid[id] = mdl_forgets_textures(c)
                           ? -1
                           : mdl_resolve_id(c, &light->base, MDL_OBJ_TEXTURE, &light->texture);
  m->light_castshadow[id] = light->castshadow;
  m->light_active[id] = light->active;
  m->light_bulbradius[id] = light->bulbradius;
  m->light_intensity[id] = light->intensity;
  m->light_range[id] = light->range;
  m->light_cutoff[id] = light->cutoff;
  m->light_softness[id] = light->softness;
  m->light_exponent[id] = light->exponent;
  MDL_SET_ROW(m->light_attenuation, id, light->attenuation);
  MDL_SET_ROW(m->light_ambient, id, light->ambient);
  MDL_SET_ROW(m->light_diffuse, id, light->diffuse);
  MDL_SET_ROW(m->light_specular, id, light->specular);
  place_light(c, light, mount, m->light_pos + 3 * id, m->light_dir + 3 * id);
}
