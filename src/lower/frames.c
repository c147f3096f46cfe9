// Replacing each frame by what it holds, in the coordinates of the enclosing body.
#include "lower/frames.h"

#include "base/linalg.h"
#include "base/rotation.h"
#include "base/rules.h"
#include "compile/probe.h"
#include "lower/passes.h"
#include "spec/joint.h"

static void move_pose(const mdl_frame *frame, double pos[3], double quat[4]) {
  mdl_normalize(quat, 4);
  mdl_pose_to_parent(pos, quat, frame->pos, frame->quat);
  mdl_flush_to_zero(pos, 3);
  mdl_flush_to_zero(quat, 4);
}

static void move_point(const mdl_frame *frame, double pos[3]) {
  move_pose(frame, pos, (double[4]){1, 0, 0, 0});
}

static void turn(const mdl_frame *frame, double direction[3]) {
  mdl_quat_rotate(direction, frame->quat, direction);
  mdl_flush_to_zero(direction, 3);
}

static void move_joint(const mdl_frame *frame, mdl_joint *joint) {
  if (joint->type != MDL_JOINT_FREE) {
    move_point(frame, joint->pos);
  }
  if (mdl_joint_is_scalar(joint->type)) {
    turn(frame, joint->axis);
  }
}

void mdl_move_by_frame(const mdl_frame *frame, mdl_element *element) {
  switch (element->tag->kind) {
    case MDL_OBJ_FRAME:
      move_pose(frame, ((mdl_frame *)element)->pos, ((mdl_frame *)element)->quat);
      break;
    case MDL_OBJ_BODY:
      move_pose(frame, ((mdl_body *)element)->pos, ((mdl_body *)element)->quat);
      break;
    case MDL_OBJ_GEOM:
      move_pose(frame, ((mdl_geom *)element)->pos, ((mdl_geom *)element)->quat);
      break;
    case MDL_OBJ_SITE:
      move_pose(frame, ((mdl_site *)element)->pos, ((mdl_site *)element)->quat);
      break;
    case MDL_OBJ_CAMERA:
      move_pose(frame, ((mdl_camera *)element)->pos, ((mdl_camera *)element)->quat);
      break;
    case MDL_OBJ_LIGHT:
      move_point(frame, ((mdl_light *)element)->pos);
      turn(frame, ((mdl_light *)element)->dir);
      break;
    case MDL_OBJ_JOINT:
      move_joint(frame, (mdl_joint *)element);
      break;
    default:
      break;
  }
}

// A primitive's volume, or area for a shell. Meshes and wrong sizes give 1: only zero matters here.
static double known_measure(const mdl_geom *geom) {
  const double measure = mdl_primitive_measure(geom->type, geom->size, geom->shellinertia);
  return geom->mesh || geom->hfield || !(measure >= 0) ? 1 : measure;
}

// A negative mass counts, or an empty inertial would hide the mistake from the compiler.
bool mdl_geom_gives_mass(mdl_release release, const mdl_settings *settings, const mdl_geom *geom) {
  if (!mdl_holds_in(release, MDL_RULE_MASSLESS_GEOMS_IGNORED) &&
      settings->inertiafromgeom != MDL_TRISTATE_FALSE) {
    return mdl_in_inertia_groups(settings, geom);
  }
  if (geom->type == MDL_GEOM_PLANE || !mdl_in_inertia_groups(settings, geom)) {
    return false;
  }
  const double measure = known_measure(geom);
  const bool weighs =
      geom->mass ? *geom->mass > MDL_EPS && measure > MDL_EPS : geom->density * measure > MDL_EPS;
  return (geom->mass ? *geom->mass : geom->density) < 0 ||
         (weighs && settings->inertiafromgeom != MDL_TRISTATE_FALSE);
}

static bool has_inertia(mdl_release release, const mdl_settings *settings,
                        const mdl_element *body) {
  for (const mdl_element *element = body->first_child; element;) {
    if (mdl_is(element, MDL_TAG_INERTIAL) ||
        (mdl_is(element, MDL_TAG_GEOM) &&
         mdl_geom_gives_mass(release, settings, (mdl_geom *)element))) {
      return true;
    }
    element = mdl_is(element, MDL_TAG_FRAME) ? mdl_element_next(element, body)
                                             : mdl_element_skip(element, body);
  }
  return false;
}

bool mdl_pin_inertial_frame(mdl_spec *spec, const mdl_settings *settings, mdl_element *body,
                            const double pos[3], const double quat[4]) {
  if (has_inertia(spec->release, settings, body)) {
    return true;
  }
  mdl_inertial *inertial =
      (mdl_inertial *)mdl_spec_append(spec, body, MDL_TAG_INERTIAL, NULL, body->loc);
  if (inertial) {
    mdl_copy3(inertial->pos, pos);
    mdl_copy4(inertial->quat, quat);
  }
  return inertial != NULL;
}

bool mdl_state_inertia(mdl_spec *spec, mdl_element *body, const mdl_mass_properties *properties) {
  mdl_element *element = mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL);
  element = element ? element : mdl_spec_append(spec, body, MDL_TAG_INERTIAL, NULL, body->loc);
  if (!element) {
    return false;
  }
  mdl_inertial *inertial = (mdl_inertial *)element;
  inertial->mass = properties->mass;
  inertial->fullinertia = NULL;
  mdl_copy3(inertial->diaginertia, properties->moments);
  mdl_copy3(inertial->pos, properties->pos);
  mdl_copy4(inertial->quat, properties->quat);
  mdl_flush_to_zero(inertial->diaginertia, 3);
  mdl_flush_to_zero(inertial->pos, 3);
  mdl_flush_to_zero(inertial->quat, 4);
  return true;
}

// A full tensor has no orientation to turn, so it gives way to its principal moments. One that is
// not positive definite stays, for compiling to judge, unless a bound will mend it.
static void move_inertial(const mdl_spec *spec, const mdl_frame *frame, mdl_inertial *inertial) {
  mdl_mass_properties principal;
  if (inertial->fullinertia && mdl_all_zero(inertial->diaginertia, 3) &&
      (mdl_mass_properties_set_tensor(spec->release, &principal, inertial->fullinertia) ||
       spec->root->compiler->boundinertia > 0)) {
    inertial->fullinertia = NULL;
    mdl_copy3(inertial->diaginertia, principal.moments);
    mdl_copy4(inertial->quat, principal.quat);
    mdl_flush_to_zero(inertial->diaginertia, 3);
  }
  move_pose(frame, inertial->pos, inertial->fullinertia ? (double[4]){1, 0, 0, 0} : inertial->quat);
}

// Move the children of `holder`.
static bool move_contents(const mdl_history *history, mdl_spec *spec, mdl_frame *frame,
                          const mdl_element *holder) {
  mdl_normalize(frame->quat, 4);
  if (mdl_all_zero(frame->pos, 3) && mdl_quat_is_identity(frame->quat)) {
    return true;
  }
  for (mdl_element *child = holder->first_child; child; child = child->next) {
    const mdl_body *body = (const mdl_body *)child;
    if (mdl_is(child, MDL_TAG_BODY) &&
        !mdl_pin_inertial_frame(spec, mdl_trace_of(history, child)->settings, child, body->pos,
                                body->quat)) {
      return false;
    }
    if (mdl_is(child, MDL_TAG_INERTIAL) &&
        mdl_holds(history->context, MDL_RULE_FRAMES_MOVE_INERTIALS)) {
      move_inertial(spec, frame, (mdl_inertial *)child);
    }
    mdl_move_by_frame(frame, child);
  }
  return true;
}

// A frame can bring in what its body could not hold directly.
static bool fits(const mdl_context *context, const mdl_element *body, const mdl_element *child,
                 const mdl_element **inertial) {
  if (mdl_is(body, MDL_TAG_WORLDBODY) && !mdl_tag_child(body->tag, child->tag->name)) {
    return MDL_FAIL(context, child, NULL, MDL_E_BAD_TREE,
                    "the world cannot have <%s>; put it inside a <body>", child->tag->name);
  }
  if (!mdl_is(child, MDL_TAG_INERTIAL)) {
    return true;
  }
  if (*inertial) {
    mdl_report(context->diags, MDL_E_REPEATED_ELEMENT, child->loc,
               "a body can have only one <inertial>");
    mdl_note_at(context->diags, (*inertial)->loc, "the first is here");
    return false;
  }
  *inertial = child;
  return true;
}

// A flexcomp still holds its bodies. They ignore the frames that were written around it, whose
// number is its `index`, but not those that its model is attached in.
static bool move_flexcomp(const mdl_history *history, mdl_spec *spec, const mdl_element *holder) {
  int32_t ignored = holder->index;
  for (mdl_element *frame = holder->parent; mdl_is(frame, MDL_TAG_FRAME); frame = frame->parent) {
    if (ignored-- <= 0 && !move_contents(history, spec, (mdl_frame *)frame, holder)) {
      return false;
    }
  }
  return true;
}

static bool flatten(const mdl_history *history, mdl_spec *spec, mdl_element *body) {
  const mdl_element *inertial = NULL;
  for (mdl_element *child = mdl_element_take_children(body); child;) {
    mdl_element *next = child->next;
    if (!child->tag->macro) {
      if (fits(history->context, body, child, &inertial)) {
        mdl_element_append(body, child);
      }
    } else if (mdl_is(child, MDL_TAG_FRAME) &&
               !move_contents(history, spec, (mdl_frame *)child, child)) {
      return false;
    } else if (child->first_child) {
      child->last_child->next = next;
      next = child->first_child;
    }
    child = next;
  }
  return true;
}

static bool check_name(const mdl_context *context, mdl_spec *spec, mdl_names *names,
                       mdl_element *frame) {
  const mdl_element *first = mdl_names_add(names, spec->arena, frame->name, frame);
  if (first && first != frame) {
    mdl_report_duplicate(context, frame, first);
  }
  return first != NULL;
}

static bool holds_macro(const mdl_element *body) {
  const mdl_element *child = body->first_child;
  while (child && !child->tag->macro) {
    child = child->next;
  }
  return child != NULL;
}

bool mdl_lower_frames(const mdl_history *history, mdl_spec *spec) {
  mdl_element *world = &spec->root->world->base;
  mdl_names names = {0};
  bool any = false;
  for (mdl_element *element = world; element; element = mdl_element_next(element, world)) {
    any = any || element->tag->macro;
    if (mdl_is(element, MDL_TAG_FLEXCOMP) && !move_flexcomp(history, spec, element)) {
      return false;
    }
    if (mdl_is(element, MDL_TAG_FRAME) && element->name &&
        !check_name(history->context, spec, &names, element)) {
      return false;
    }
  }
  for (mdl_element *element = world; any && element; element = mdl_element_next(element, world)) {
    if (element->tag->kind == MDL_OBJ_BODY && holds_macro(element) &&
        !flatten(history, spec, element)) {
      return false;
    }
  }
  return true;
}
