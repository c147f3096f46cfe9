// Making classes fit to be saved.
//
// Every element already holds its own values, so a class only decides what a save can leave out.
// That makes it safe to take out of a class whatever stands in the way.
#include "base/number.h"
#include "base/rules.h"
#include "lower/passes.h"
#include "spec/joint.h"
#include "spec/value.h"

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
  for (mdl_class *edited = from; edited; edited = mdl_class_parent(edited)) {
    if (!assign(spec, edited, tag, tag->record->defaults, attr)) {
      return false;
    }
  }
  return true;
}

// XML has no way to take back a list or an optional value, and MuJoCo ignores material="" on a site
// or tendon.
static bool cannot_take_back(const mdl_element *own, const mdl_element *inherited,
                             const mdl_tag *tag, const mdl_attr *attr) {
  if (attr->storage != MDL_STORED_INLINE) {
    return !(attr->flags & MDL_ATTR_SHORTHAND) && mdl_values_of(inherited, attr).count &&
           !mdl_values_of(own, attr).count;
  }
  const bool is_element = own->tag && own->tag->classed;
  return is_element && (tag->defaults_for == MDL_OBJ_SITE || tag->defaults_for == MDL_OBJ_TENDON) &&
         attr->type == MDL_TYPE_REF && !mdl_values_equal(own, inherited, attr) &&
         mdl_values_equal(own, tag->record->defaults, attr);
}

// `own` is an element, or the defaults of a class, that inherits from `source`.
static bool allow(mdl_spec *spec, const mdl_element *own, mdl_class *source, const mdl_tag *tag) {
  const mdl_element *inherited = source->defaults[tag->defaults_for];
  if (!inherited || inherited == own) {
    return true;
  }
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    if (cannot_take_back(own, inherited, tag, attr) && !strip_upward(spec, source, tag, attr)) {
      return false;
    }
  }
  return true;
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
    mdl_class *parent = mdl_class_parent(edited);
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

// With keyframes, MuJoCo writes as many positions for a joint as the type of its class has.
static bool settle_joints(mdl_spec *spec) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_DEFAULT_JOINT];
  const mdl_attr *type = tag->attrs[mdl_tag_row(tag, "type")];
  const bool has_keys = spec->root->keyframe->first_child || spec->root->size->nkey > 0;
  for (size_t i = 0; has_keys && i < mdl_spec_count(spec, MDL_OBJ_JOINT); i++) {
    const mdl_joint *joint = mdl_spec_at(spec, MDL_OBJ_JOINT, i);
    const mdl_joint *inherited = (const mdl_joint *)mdl_element_defaults(&joint->base);
    if (mdl_joint_positions(inherited->type) > mdl_joint_positions(joint->type) &&
        !strip_upward(spec, (mdl_class *)joint->base.default_class, tag, type)) {
      return false;
    }
  }
  return true;
}

static bool has_sensor(const mdl_camera *camera) {
  return camera->sensorsize[0] > 0 && camera->sensorsize[1] > 0;
}

static const mdl_attr *camera_row(const char *name) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_CAMERA];
  return tag->attrs[mdl_tag_row(tag, name)];
}

// Whether the camera would have to state both fovy and sensorsize, which exclude each other.
static bool clashes(const mdl_element *camera, const mdl_element *inherited) {
  return !mdl_values_equal(camera, inherited, camera_row("fovy")) &&
         !mdl_values_equal(camera, inherited, camera_row("sensorsize"));
}

static bool sensors_stand_in_the_way(const mdl_spec *spec) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_DEFAULT_CAMERA];
  const mdl_element *top = &spec->root->main_class->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    const mdl_class *seen = (const mdl_class *)element;
    if (clashes(mdl_defaults_for(seen, tag), mdl_defaults_for(mdl_class_parent(seen), tag))) {
      return true;
    }
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_CAMERA); i++) {
    const mdl_camera *camera = mdl_spec_at(spec, MDL_OBJ_CAMERA, i);
    if (!has_sensor(camera) && clashes(&camera->base, mdl_element_defaults(&camera->base))) {
      return true;
    }
  }
  return false;
}

static bool settle_cameras(mdl_spec *spec) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_DEFAULT_CAMERA];
  mdl_element *top = sensors_stand_in_the_way(spec) ? &spec->root->main_class->base : NULL;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!assign(spec, (mdl_class *)element, tag, tag->record->defaults, camera_row("sensorsize"))) {
      return false;
    }
  }
  // With a sensor, fovy has no effect, so it can be whatever is inherited.
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_CAMERA); i++) {
    mdl_camera *camera = mdl_spec_at(spec, MDL_OBJ_CAMERA, i);
    const mdl_element *inherited = mdl_element_defaults(&camera->base);
    if (has_sensor(camera) && clashes(&camera->base, inherited)) {
      camera->fovy = ((const mdl_camera *)inherited)->fovy;
    }
  }
  return true;
}

static bool strip_everywhere(mdl_spec *spec, mdl_tag_id id, const char *name) {
  const mdl_tag *tag = &mdl_tags[id];
  const mdl_attr *attr = tag->attrs[mdl_tag_row(tag, name)];
  mdl_element *top = &spec->root->main_class->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!assign(spec, (mdl_class *)element, tag, tag->record->defaults, attr)) {
      return false;
    }
  }
  return true;
}

// A <general> that changes the gaintype drops the `input` of its class, and the writer would not
// repeat a value that equals the class's. So no class keeps one. The same goes for a texture's
// gridsize and gridlayout.
static bool strip_dependent_values(mdl_spec *spec) {
  // A plugin's actuator has no such attribute with which to keep the value.
  MDL_EACH_CHILD (mdl_actuator, actuator, mdl_spec_section(spec, MDL_TAG_GENERAL),
                  MDL_TAG_ACTUATOR_PLUGIN) {
    actuator->input = 0;
  }
  return strip_everywhere(spec, MDL_TAG_DEFAULT_GENERAL, "input") &&
         strip_everywhere(spec, MDL_TAG_DEFAULT_TEXTURE, "gridlayout");
}

// Put the element into a class that gives it its `value`, below the one that it has. Elements with
// equal values share that class, whose name is like "arm/width=0.006".
static bool inherit_value(mdl_spec *spec, mdl_element *element, const char *name, double value) {
  const mdl_tag *tag = mdl_class_tag(element->tag->kind);
  const mdl_attr *attr = tag->attrs[mdl_tag_row(tag, name)];
  mdl_class *parent = (mdl_class *)element->default_class;
  if (mdl_values_equal(element, mdl_defaults_for(parent, tag), attr)) {
    return true;
  }
  const char *label =
      mdl_arena_format(spec->arena, "%s/%s=%s", parent->base.name, name, mdl_show(value).text);
  for (; label; label = mdl_arena_join(spec->arena, label, "_", "")) {
    mdl_class *found = mdl_names_find(&spec->classes, label);
    if (!found) {
      found = mdl_spec_add_class(spec, parent, label, element->loc);
      element->default_class = found ? found : parent;
      return found && assign(spec, found, tag, element, attr);
    }
    if (mdl_class_parent(found) == parent &&
        mdl_values_equal(element, mdl_defaults_for(found, tag), attr)) {
      element->default_class = found;
      return true;
    }
  }
  return false;
}

// Scaling changes two values that only a class can give: the width of a fixed tendon, and the
// cranklength of an actuator that is no slider-crank.
static bool settle_unstated_values(mdl_spec *spec) {
  bool ok = true;
  MDL_EACH_CHILD (mdl_tendon, tendon, spec->root->tendon, MDL_TAG_FIXED) {
    ok = ok && inherit_value(spec, &tendon->base, "width", tendon->width);
  }
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_ACTUATOR); i++) {
    mdl_actuator *actuator = mdl_spec_at(spec, MDL_OBJ_ACTUATOR, i);
    ok = actuator->cranksite ||
         inherit_value(spec, &actuator->base, "cranklength", actuator->cranklength);
  }
  return ok;
}

bool mdl_lower_classes(const mdl_context *context, mdl_spec *spec) {
  if (!settle_unstated_values(spec)) {
    return false;
  }
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    const mdl_tag *tag = mdl_class_tag(kind);
    if (tag && !lower_kind(spec, tag)) {
      return false;
    }
  }
  return settle_joints(spec) && settle_cameras(spec) &&
         (!mdl_holds(context, MDL_RULE_DECLARED_INPUTS) || strip_dependent_values(spec));
}
