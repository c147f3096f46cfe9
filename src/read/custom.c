// The custom handlers, apart from those of actuators.
#include "read/custom.h"

#include <string.h>

#include "base/rules.h"
#include "spec/value.h"

void mdl_read_compiler(const mdl_reading *reading) {
  mdl_settings *settings = (mdl_settings *)reading->element;
  const mdl_settings_shorthand *shorthand = &reading->shorthand->settings;
  if (shorthand->assetdir && !mdl_given_here(reading, &settings->meshdir)) {
    settings->meshdir = shorthand->assetdir;
  }
  if (shorthand->assetdir && !mdl_given_here(reading, &settings->texturedir)) {
    settings->texturedir = shorthand->assetdir;
  }
}

void mdl_read_light(const mdl_reading *reading) {
  mdl_light *light = (mdl_light *)reading->element;
  if (reading->has_shorthand && !mdl_given_here(reading, &light->type)) {
    light->type = reading->shorthand->light.directional ? MDL_LIGHT_DIRECTIONAL : MDL_LIGHT_SPOT;
  }
}

// Report `needed` if the element lacks it and sets `field`.
static bool require_beside(const mdl_reading *reading, const void *field, const void *needed) {
  const mdl_element *camera = reading->element;
  if (!mdl_given_here(reading, field) || mdl_given_here(reading, needed)) {
    return true;
  }
  mdl_report_at(reading->context, camera, field, MDL_E_RELEASE,
                "in MuJoCo %s, '%s' needs '%s' on the same element",
                mdl_show_releases(mdl_rules[MDL_RULE_CAMERA_OPTICS_RESTATED].releases).text,
                mdl_element_row(camera, field)->name, mdl_element_row(camera, needed)->name);
  return false;
}

// A length may not stand beside its form in pixels, whether written or inherited.
static bool check_one_unit(const mdl_reading *reading, const float length[2],
                           const float pixels[2]) {
  const mdl_element *camera = reading->element;
  const bool both = (mdl_given_here(reading, length) && mdl_given_here(reading, pixels)) ||
                    (!camera->tag->defaults_for &&
                     ((length[0] != 0 && pixels[0] != 0) || (length[1] != 0 && pixels[1] != 0)));
  return !both ||
         MDL_FAIL(reading->context, camera, length, MDL_E_RELEASE,
                  "MuJoCo %s takes '%s' or '%s', not both",
                  mdl_show_releases(mdl_rules[MDL_RULE_CAMERA_OPTICS_RESTATED].releases).text,
                  mdl_element_row(camera, length)->name, mdl_element_row(camera, pixels)->name);
}

static bool check_restated_optics(const mdl_reading *reading, const mdl_camera *camera) {
  const float *const optics[] = {camera->focal, camera->focalpixel, camera->principal,
                                 camera->principalpixel};
  for (size_t i = 0; i < MDL_COUNT_OF(optics); i++) {
    if (!require_beside(reading, optics[i], camera->sensorsize)) {
      return false;
    }
  }
  return require_beside(reading, camera->sensorsize, camera->resolution) &&
         check_one_unit(reading, camera->focal, camera->focalpixel) &&
         check_one_unit(reading, camera->principal, camera->principalpixel);
}

void mdl_read_camera(const mdl_reading *reading) {
  mdl_camera *camera = (mdl_camera *)reading->element;
  if (mdl_holds(reading->context, MDL_RULE_CAMERA_OPTICS_RESTATED) &&
      !check_restated_optics(reading, camera)) {
    camera->base.broken = true;
  }
  if (camera->base.tag->defaults_for && camera->user.count &&
      !mdl_holds(reading->context, MDL_RULE_CAMERA_INHERITS_USER)) {
    mdl_report_at(reading->context, &camera->base, &camera->user, MDL_W_RELEASE,
                  "a camera inherits 'user' only in MuJoCo %s",
                  mdl_show_releases(mdl_rules[MDL_RULE_CAMERA_INHERITS_USER].releases).text);
    camera->user = (mdl_reals){0};
  }
  if (reading->has_shorthand) {
    camera->projection = reading->shorthand->camera.orthographic ? MDL_PROJECTION_ORTHOGRAPHIC
                                                                 : MDL_PROJECTION_PERSPECTIVE;
  }
}

void mdl_read_flag(const mdl_reading *reading) {
  mdl_flag *flag = (mdl_flag *)reading->element;
  if (reading->has_shorthand) {
    flag->spring = reading->shorthand->flag.passive;
    flag->damper = reading->shorthand->flag.passive;
  }
}

// A class's gridlayout is for the class's gridsize.
void mdl_read_texture(const mdl_reading *reading) {
  mdl_texture *texture = (mdl_texture *)reading->element;
  const mdl_texture *before = (const mdl_texture *)reading->before;
  const bool resized =
      texture->gridsize[0] != before->gridsize[0] || texture->gridsize[1] != before->gridsize[1];
  const bool has_layout = mdl_given_here(reading, &texture->gridlayout);
  if (resized && !has_layout) {
    texture->gridlayout = NULL;
  }
  // Compiling checks the textures themselves.
  if (has_layout && texture->base.tag->defaults_for &&
      (int64_t)(texture->gridlayout ? strlen(texture->gridlayout) : 0) !=
          (int64_t)texture->gridsize[0] * texture->gridsize[1]) {
    mdl_report_at(reading->context, &texture->base, &texture->gridlayout, MDL_E_WRONG_COUNT,
                  "a grid layout has one character for each of %d by %d cells",
                  texture->gridsize[0], texture->gridsize[1]);
  }
}

// Layers are inherited role by role, so they are stored in the material and not as children.
void mdl_read_material(const mdl_reading *reading) {
  mdl_material *material = (mdl_material *)reading->element;
  if (reading->has_shorthand) {
    material->layers[MDL_TEXROLE_RGB] = reading->shorthand->material.texture;
  }
  for (const mdl_element *child = mdl_element_take_children(&material->base); child;
       child = child->next) {
    const mdl_layer *layer = (const mdl_layer *)child;
    if (reading->has_shorthand) {
      mdl_report_at(reading->context, child, NULL, MDL_E_CONFLICT,
                    "a material has either a 'texture' attribute or layers, not both");
    } else if (!child->broken) {
      material->layers[layer->role] = layer->texture;
    }
  }
}

void mdl_read_composite_joint(const mdl_reading *reading) {
  mdl_joint *joint = (mdl_joint *)reading->element;
  if (joint->limited != mdl_joint_defaults.limited) {
    mdl_report_at(reading->context, &joint->base, &joint->limited, MDL_W_SURPRISE,
                  "MuJoCo ignores 'limited' on the joints of a composite");
    joint->limited = mdl_joint_defaults.limited;
  }
}
