// Turning global coordinates into local ones.
//
// The model is read as if it were local, which applies its classes. Each pose is then rewritten
// against the frame of its body, and only where that changes it. A file that an earlier run has
// converted for another model is local already, and is left alone.
#include <string.h>

#include "base/linalg.h"
#include "base/number.h"
#include "base/scratch_diags.h"
#include "compile/compile.h"
#include "lower/lower.h"
#include "lower/passes.h"
#include "spec/joint.h"
#include "upgrade/marks.h"
#include "upgrade/upgrader.h"

enum { POSE_NUMBERS = 7, ENDS = 6, TENSOR_TERMS = 6 };

// Results are rounded to this many parts of a unit, so that 1.05 - 1.25 is written as -0.2.
static const double resolution = 1e13;

typedef struct pose {
  double pos[3];
  double quat[4];
} pose;

// An element of the tree of bodies, with what lowering takes from it.
typedef struct placed {
  mdl_element *element;
  const mdl_element *body;  // that encloses it
  const double *fromto;
  bool class_has_fromto;
  bool class_orients;  // by something that beats the element's `quat`
  pose global;         // as it is written
} placed;

typedef struct localizer {
  mdl_context context;  // whose diagnostics are not shown: loading the result reports them
  mdl_spec *spec;
  mdl_upgrader *upgrader;
  mdl_splices *splices;
  mdl_names changed;  // the files that have been marked, by identity
  MDL_VECTOR(placed) items;
  pose *frames;  // by the index of the body
} localizer;

// NULL if the element has no such attribute.
static const void *member(const mdl_element *element, const mdl_tag *tag, const char *name) {
  const int row = mdl_tag_row(tag, name);
  return row < 0 ? NULL : (const char *)element + tag->attrs[row]->offset;
}

static const double *optional(const mdl_element *element, const mdl_tag *tag, const char *name) {
  const double *const *box = member(element, tag, name);
  return box ? *box : NULL;
}

static const char *const orientations[] = {"axisangle", "xyaxes", "zaxis", "euler"};

static bool collect(localizer *self) {
  const mdl_element *world = &self->spec->root->world->base;
  for (mdl_element *element = world->first_child; element;
       element = mdl_element_next(element, world)) {
    const mdl_tag *tag = element->tag;
    const mdl_element *defaults = mdl_element_defaults(element);
    placed item = {.element = element,
                   .body = element->parent,
                   .fromto = optional(element, tag, "fromto"),
                   .class_has_fromto = optional(defaults, tag, "fromto") != NULL};
    for (size_t i = 0; i < MDL_COUNT_OF(orientations); i++) {
      item.class_orients |= optional(defaults, tag, orientations[i]) != NULL;
    }
    if (item.body->tag->kind == MDL_OBJ_BODY &&
        !MDL_PUSH(self->splices->arena, &self->items, item)) {
      return false;
    }
  }
  return true;
}

static void note_pose(placed *item) {
  const double *pos = member(item->element, item->element->tag, "pos");
  const double *quat = member(item->element, item->element->tag, "quat");
  item->global = (pose){.quat = {1}};
  if (pos) {
    mdl_copy3(item->global.pos, pos);
  }
  if (quat) {
    mdl_copy4(item->global.quat, quat);
    mdl_normalize(item->global.quat, 4);
  }
}

static bool lacks_position(const mdl_element *element) {
  return mdl_is(element, MDL_TAG_BODY) && !mdl_given(element, ((const mdl_body *)element)->pos);
}

// In global coordinates, a body without `pos` took its inertial frame as its own. Compiling the
// model as if it were local leaves that frame in body_ipos and body_iquat, still in global numbers.
static bool borrow_inertial_frames(localizer *self) {
  mdl_settings *settings = self->spec->root->compiler;
  settings->fusestatic = false;
  settings->alignfree = false;
  settings->lengthrange->mode = MDL_LENGTH_RANGE_NONE;
  mdl_model *model =
      mdl_lower(&self->context, self->spec) ? mdl_compile(&self->context, self->spec) : NULL;
  for (size_t i = 0; model && i < self->items.count; i++) {
    const mdl_element *body = self->items.items[i].element;
    if (lacks_position(body)) {
      mdl_copy3(self->frames[body->index].pos, model->body_ipos + 3 * body->index);
      mdl_copy4(self->frames[body->index].quat, model->body_iquat + 4 * body->index);
    }
  }
  const bool compiled = model != NULL;
  mdl_model_free(model);
  return compiled;
}

static const char *marked_frame(const localizer *self, const mdl_element *element) {
  return mdl_converted_frame(self->upgrader, element->loc.source);
}

// Parents come first, so each frame is made from a global one.
static void compose_converted_frames(localizer *self) {
  for (size_t i = 0; i < self->items.count; i++) {
    const placed *item = &self->items.items[i];
    if (mdl_is(item->element, MDL_TAG_BODY) && marked_frame(self, item->element)) {
      const pose *parent = &self->frames[item->body->index];
      pose *frame = &self->frames[item->element->index];
      mdl_quat_rotate(frame->pos, parent->quat, item->global.pos);
      mdl_add3(frame->pos, frame->pos, parent->pos);
      mdl_quat_compose(frame->quat, parent->quat, item->global.quat);
    }
  }
}

static bool find_frames(localizer *self) {
  self->frames = MDL_NEW(self->splices->arena, pose, mdl_spec_count(self->spec, MDL_OBJ_BODY));
  if (!self->frames) {
    return false;
  }
  self->frames[0].quat[0] = 1;
  bool complete = true;
  for (size_t i = 0; i < self->items.count; i++) {
    placed *item = &self->items.items[i];
    note_pose(item);
    if (mdl_is(item->element, MDL_TAG_BODY)) {
      self->frames[item->element->index] = item->global;
      complete = complete && (!lacks_position(item->element) || marked_frame(self, item->element));
    }
  }
  return complete || borrow_inertial_frames(self);
}

// NULL when memory is refused.
static const char *spell_numbers(localizer *self, const double *values, size_t count) {
  char text[POSE_NUMBERS * MDL_NUMBER_TEXT_SIZE];
  size_t length = 0;
  for (size_t i = 0; i < count; i++) {
    length += mdl_print_double(text + length, values[i]);
    text[length++] = ' ';
  }
  return mdl_arena_text(self->splices->arena, text, length - 1);
}

static void write_numbers(localizer *self, mdl_loc loc, const char *name, const double *values,
                          size_t count) {
  mdl_splice_set(self->splices, loc, name, spell_numbers(self, values, count));
}

// `old` is what the attribute amounts to now; NULL to write it in any case.
static void write_rounded(localizer *self, mdl_loc loc, const char *name, const double *values,
                          const double *old, size_t count) {
  double rounded[ENDS];
  bool changed = !old;
  for (size_t i = 0; i < count; i++) {
    rounded[i] = round(values[i] * resolution) / resolution + 0.0;
    changed = changed || values[i] != old[i];
  }
  if (changed) {
    write_numbers(self, loc, name, rounded, count);
  }
}

static void direction_in(double out[3], const pose *frame, const double direction[3]) {
  double back[4];
  mdl_quat_conjugate(back, frame->quat);
  mdl_quat_rotate(out, back, direction);
}

static void point_in(double out[3], const pose *frame, const double point[3]) {
  mdl_sub3(out, point, frame->pos);
  direction_in(out, frame, out);
}

static void move_point(localizer *self, mdl_loc loc, const char *name, const pose *frame,
                       const double point[3]) {
  double local[3];
  point_in(local, frame, point);
  write_rounded(self, loc, name, local, point, 3);
}

static void turn_direction(localizer *self, mdl_loc loc, const char *name, const pose *frame,
                           const double direction[3]) {
  double local[3];
  direction_in(local, frame, direction);
  write_rounded(self, loc, name, local, direction, 3);
}

static void write_orientation(localizer *self, const placed *item, const pose *frame,
                              const double global[4]) {
  const mdl_loc loc = item->element->loc;
  double quat[4];
  mdl_quat_conjugate(quat, frame->quat);
  mdl_quat_compose(quat, quat, global);
  const char *chosen = item->class_orients ? "xyaxes" : "quat";
  for (size_t i = 0; i <= MDL_COUNT_OF(orientations); i++) {
    const char *name = i < MDL_COUNT_OF(orientations) ? orientations[i] : "quat";
    if (strcmp(name, chosen) != 0) {
      mdl_splice_unset(self->splices, loc, name);
    }
  }
  if (item->class_orients) {
    double axes[ENDS] = {1, 0, 0, 0, 1, 0};
    mdl_quat_rotate(axes, quat, axes);
    mdl_quat_rotate(axes + 3, quat, axes + 3);
    write_rounded(self, loc, chosen, axes, NULL, ENDS);
  } else {
    write_rounded(self, loc, chosen, quat, NULL, 4);
  }
}

static void turn_tensor(localizer *self, mdl_loc loc, const pose *frame, const double *terms) {
  static const size_t rows[TENSOR_TERMS] = {0, 1, 2, 0, 0, 1};
  static const size_t columns[TENSOR_TERMS] = {0, 1, 2, 1, 2, 2};
  double tensor[3 * 3];
  double axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (size_t i = 0; i < TENSOR_TERMS; i++) {
    tensor[3 * rows[i] + columns[i]] = tensor[3 * columns[i] + rows[i]] = terms[i];
  }
  for (size_t i = 0; i < 3; i++) {
    mdl_quat_rotate(axes[i], frame->quat, axes[i]);
  }
  double turned[TENSOR_TERMS];
  for (size_t i = 0; i < TENSOR_TERMS; i++) {
    double image[3];
    mdl_matrix_apply(image, tensor, axes[columns[i]]);
    turned[i] = mdl_dot3(axes[rows[i]], image);
  }
  write_numbers(self, loc, "fullinertia", turned, TENSOR_TERMS);
}

// `fromto` fixes an axis but not the roll about it, which shows in a box and in a site's sensors.
// In a turned body those get `pos`, `size` and an orientation instead. Returns an obstacle, or
// NULL.
static const char *move_segment(localizer *self, const placed *item, const pose *frame) {
  const mdl_element *element = item->element;
  const bool round =
      mdl_is(element, MDL_TAG_GEOM) && ((const mdl_geom *)element)->type != MDL_GEOM_BOX;
  double ends[ENDS];
  if (round || mdl_quat_is_identity(frame->quat)) {
    point_in(ends, frame, item->fromto);
    point_in(ends + 3, frame, item->fromto + 3);
    write_rounded(self, element->loc, "fromto", ends, item->fromto, ENDS);
    return NULL;
  }
  mdl_splice_unset(self->splices, element->loc, "fromto");
  write_numbers(self, element->loc, "size", member(element, element->tag, "size"), 3);
  point_in(ends, frame, item->global.pos);
  write_rounded(self, element->loc, "pos", ends, NULL, 3);
  write_orientation(self, item, frame, item->global.quat);
  return item->class_has_fromto
             ? "a class gives 'fromto' to a box or site in a turned body; move it to the element"
             : NULL;
}

static void move_joint(localizer *self, const mdl_joint *joint, const pose *frame) {
  if (joint->type != MDL_JOINT_FREE) {
    move_point(self, joint->base.loc, "pos", frame, joint->pos);
  }
  if (mdl_joint_is_scalar(joint->type)) {
    turn_direction(self, joint->base.loc, "axis", frame, joint->axis);
  }
}

static void move_posed(localizer *self, const placed *item, const pose *frame) {
  const mdl_element *element = item->element;
  const pose *global =
      mdl_is(element, MDL_TAG_BODY) ? &self->frames[element->index] : &item->global;
  const double *tensor = optional(element, element->tag, "fullinertia");
  const bool turned = !mdl_quat_is_identity(frame->quat);
  const bool reoriented = lacks_position(element) && !(mdl_quat_is_identity(global->quat) &&
                                                       mdl_quat_is_identity(item->global.quat));
  double pos[3];
  point_in(pos, frame, global->pos);
  write_rounded(self, element->loc, "pos", pos, item->global.pos, 3);
  if (turned && tensor) {
    turn_tensor(self, element->loc, frame, tensor);
  } else if (turned && mdl_is(element, MDL_TAG_LIGHT)) {
    turn_direction(self, element->loc, "dir", frame, ((const mdl_light *)element)->dir);
  } else if (turned || reoriented) {
    write_orientation(self, item, frame, global->quat);
  }
}

// The frame of the body into which the file of `element` is included, as a mark spells it. It is
// rounded more coarsely than poses are, so that two runs agree on it.
static const char *entry_frame(localizer *self, const mdl_element *element) {
  const double mark_resolution = 1e9;
  const mdl_element *body = element->parent;
  while (mdl_is(body, MDL_TAG_BODY) && body->loc.source == element->loc.source) {
    body = body->parent;
  }
  const pose *frame = &self->frames[mdl_is(body, MDL_TAG_BODY) ? body->index : 0];
  double numbers[POSE_NUMBERS];
  mdl_copy3(numbers, frame->pos);
  mdl_copy4(numbers + 3, frame->quat);
  for (size_t i = 0; i < POSE_NUMBERS; i++) {
    numbers[i] = round(numbers[i] * mark_resolution) / mark_resolution + 0.0;
  }
  const char *text = spell_numbers(self, numbers, POSE_NUMBERS);
  return text ? text : "";
}

static void mark_file(localizer *self, const mdl_element *element) {
  const char *identity = mdl_input_of(element->loc)->identity;
  if (!mdl_names_find(&self->changed, identity) &&
      mdl_names_add(&self->changed, self->splices->arena, identity, self)) {
    mdl_mark_converted(self->upgrader, element->loc.source, entry_frame(self, element));
  }
}

// A converted file is right only in the frame that it was converted for. Its outermost elements
// stand for the rest.
static const char *check_converted(localizer *self, const placed *item) {
  const mdl_element *element = item->element;
  const bool is_outermost =
      !mdl_is(item->body, MDL_TAG_BODY) || item->body->loc.source != element->loc.source;
  if (!is_outermost ||
      mdl_is_marked_frame(marked_frame(self, element), entry_frame(self, element))) {
    return NULL;
  }
  return mdl_arena_join(self->splices->arena, "'", element->loc.source->path,
                        "' was converted for a model that includes it in another frame; give this "
                        "model a copy of the original file");
}

static const char *move_item(localizer *self, const placed *item) {
  const mdl_tag *tag = item->element->tag;
  const pose *frame = &self->frames[item->body->index];
  const size_t splices = self->splices->list.count;
  const char *obstacle = NULL;
  if (tag->kind == MDL_OBJ_JOINT) {
    move_joint(self, (const mdl_joint *)item->element, frame);
  } else if (item->fromto) {
    obstacle = move_segment(self, item, frame);
  } else if (mdl_tag_row(tag, "pos") >= 0) {
    move_posed(self, item, frame);
  }
  if (self->splices->list.count > splices) {
    mark_file(self, item->element);
  }
  return obstacle;
}

static const char *move_items(localizer *self) {
  const char *obstacle = NULL;
  for (size_t i = 0; !obstacle && i < self->items.count; i++) {
    const placed *item = &self->items.items[i];
    obstacle =
        marked_frame(self, item->element) ? check_converted(self, item) : move_item(self, item);
  }
  return obstacle;
}

static void move_anchors(localizer *self) {
  for (size_t i = 0; i < mdl_spec_count(self->spec, MDL_OBJ_EQUALITY); i++) {
    const mdl_equality *equality = mdl_spec_at(self->spec, MDL_OBJ_EQUALITY, i);
    const char *name = mdl_is(&equality->base, MDL_TAG_WELD) ? equality->body2 : equality->body1;
    const mdl_element *body = mdl_spec_find(self->spec, MDL_OBJ_BODY, name);
    const size_t splices = self->splices->list.count;
    if (body && mdl_given(&equality->base, equality->anchor) &&
        !marked_frame(self, &equality->base)) {
      move_point(self, equality->base.loc, "anchor", &self->frames[body->index], equality->anchor);
    }
    if (self->splices->list.count > splices) {
      mark_file(self, &equality->base);
    }
  }
}

static const char *convert(localizer *self) {
  static const char mistakes[] = "the model has other mistakes; 'modelc check' lists them";
  const bool read = self->upgrader->has_spec && collect(self) &&
                    mdl_lower_poses(&self->context, self->spec) &&
                    mdl_spec_index(&self->context, self->spec);
  for (size_t i = 0; read && i < self->items.count; i++) {
    const mdl_element *element = self->items.items[i].element;
    if (element->tag->macro) {
      return "the model has a frame, composite or other macro, which global coordinates never had";
    }
    if (element->broken) {
      return mistakes;
    }
  }
  if (!read || !find_frames(self)) {
    return mistakes;
  }
  compose_converted_frames(self);
  const char *obstacle = move_items(self);
  move_anchors(self);
  // Even if none of its poses changes, this tells that the model as a whole is converted.
  const mdl_loc root = self->upgrader->root->loc;
  if (!mdl_converted_frame(self->upgrader, root.source)) {
    mark_file(self, &(mdl_element){.loc = root, .parent = &self->spec->root->world->base});
  }
  return obstacle;
}

const char *mdl_localize(mdl_upgrader *upgrader) {
  localizer self = {.context = *upgrader->reader.context,
                    .spec = upgrader->reader.spec,
                    .upgrader = upgrader,
                    .splices = &upgrader->splices};
  self.context.diags = mdl_scratch_diags(self.context.heap);
  const char *obstacle = self.context.diags ? convert(&self) : NULL;
  mdl_diags_free(self.context.diags);
  return obstacle;
}
