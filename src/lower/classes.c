// Making classes fit to be saved.
//
// Every element already holds its own values, so a class only decides what a save can leave out.
// That makes it safe to take out of a class whatever stands in the way.
#include "lower/passes.h"
#include "spec/value.h"

static mdl_class *parent_class(const mdl_class *child) {
  return mdl_is(child->base.parent, MDL_TAG_DEFAULT) ? (mdl_class *)child->base.parent : NULL;
}

static bool assign(mdl_spec *spec, mdl_class *edited, const mdl_tag *tag, const mdl_element *from,
                   const mdl_attr *attr) {
  if (mdl_values_equal(mdl_defaults_for(edited, tag), from, attr)) {
    return true;
  }
  mdl_element *defaults = mdl_class_edit(spec, edited, tag->id);
  if (defaults) {
    mdl_value_assign(defaults, from, attr);
  }
  return defaults != NULL;
}

static bool strip_upward(mdl_spec *spec, mdl_class *from, const mdl_tag *tag,
                         const mdl_attr *attr) {
  for (mdl_class *edited = from; edited; edited = parent_class(edited)) {
    if (!assign(spec, edited, tag, tag->record->defaults, attr)) {
      return false;
    }
  }
  return true;
}

static bool has_sensor(const mdl_camera *camera) {
  return camera->sensorsize[0] > 0 && camera->sensorsize[1] > 0;
}

// A camera cannot state both fovy and sensorsize; this is the row of the second if it would have
// to.
static const mdl_attr *camera_clash(const mdl_camera *camera, const mdl_element *inherited) {
  const mdl_attr *fovy = mdl_element_row(&camera->base, &camera->fovy);
  const mdl_attr *sensorsize = mdl_element_row(&camera->base, camera->sensorsize);
  const bool both = !mdl_values_equal(&camera->base, inherited, fovy) &&
                    !mdl_values_equal(&camera->base, inherited, sensorsize);
  return both ? sensorsize : NULL;
}

// XML has no way to take back a list, an optional value or a camera's sensor. `own` is an element,
// or the defaults of a class, that inherits from `source`.
static bool allow(mdl_spec *spec, const mdl_element *own, mdl_class *source, const mdl_tag *tag) {
  const mdl_element *inherited = source->defaults[tag->defaults_for];
  if (!inherited || inherited == own) {
    return true;
  }
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    if (attr->storage != MDL_STORED_INLINE && !(attr->flags & MDL_ATTR_SHORTHAND) &&
        mdl_values_of(inherited, attr).count && !mdl_values_of(own, attr).count &&
        !strip_upward(spec, source, tag, attr)) {
      return false;
    }
  }
  if (tag->id != MDL_TAG_DEFAULT_CAMERA || has_sensor((const mdl_camera *)own)) {
    return true;
  }
  mdl_camera camera = *(const mdl_camera *)own;
  camera.base.tag = tag;
  const mdl_attr *clash = camera_clash(&camera, inherited);
  return !clash || strip_upward(spec, source, tag, clash);
}

static bool strip_directives(mdl_spec *spec, mdl_class *edited, const mdl_tag *tag) {
  const mdl_record *record = tag->record;
  for (size_t i = 0; edited->defaults[tag->defaults_for] && i < record->member_count; i++) {
    if (record->members[i]->flags & MDL_ATTR_DIRECTIVE &&
        !assign(spec, edited, tag, record->defaults, record->members[i])) {
      return false;
    }
  }
  return true;
}

static bool lower_kind(mdl_spec *spec, const mdl_tag *tag) {
  mdl_element *top = &spec->root->main_class->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    mdl_class *edited = (mdl_class *)element;
    mdl_class *parent = parent_class(edited);
    if (!strip_directives(spec, edited, tag) ||
        (parent && !allow(spec, mdl_defaults_for(edited, tag), parent, tag))) {
      return false;
    }
  }
  for (size_t i = 0; i < mdl_spec_count(spec, tag->defaults_for); i++) {
    const mdl_element *element = mdl_spec_at(spec, tag->defaults_for, i);
    if (element->tag->classed && !allow(spec, element, (mdl_class *)element->default_class, tag)) {
      return false;
    }
  }
  return true;
}

// With a sensor, fovy has no effect, so it can be whatever is inherited.
static bool settle_cameras(mdl_spec *spec) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_DEFAULT_CAMERA];
  mdl_element *top = &spec->root->main_class->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    mdl_class *edited = (mdl_class *)element;
    const mdl_camera *camera = (const mdl_camera *)mdl_defaults_for(edited, tag);
    const mdl_element *inherited = mdl_defaults_for(parent_class(edited), tag);
    if (has_sensor(camera) && camera_clash(camera, inherited) &&
        !assign(spec, edited, tag, inherited, mdl_element_row(&camera->base, &camera->fovy))) {
      return false;
    }
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_CAMERA); i++) {
    mdl_camera *camera = mdl_spec_at(spec, MDL_OBJ_CAMERA, i);
    const mdl_element *inherited = mdl_element_defaults(&camera->base);
    if (has_sensor(camera) && camera_clash(camera, inherited)) {
      camera->fovy = ((const mdl_camera *)inherited)->fovy;
    }
  }
  return true;
}

bool mdl_lower_classes(const mdl_context *context, mdl_spec *spec) {
  (void)context;
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    const mdl_tag *tag = mdl_class_tag(kind);
    if (tag && !lower_kind(spec, tag)) {
      return false;
    }
  }
  return settle_cameras(spec);
}
