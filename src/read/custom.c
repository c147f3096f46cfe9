// The custom handlers, apart from those of actuators.
#include "read/custom.h"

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

void mdl_read_camera(const mdl_reading *reading) {
  if (reading->has_shorthand) {
    ((mdl_camera *)reading->element)->projection = reading->shorthand->camera.orthographic
                                                       ? MDL_PROJECTION_ORTHOGRAPHIC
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
