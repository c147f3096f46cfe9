// Carrying out fusestatic and discardvisual in the spec, as the origin's compiler did.
#include "base/linalg.h"
#include "lower/frames.h"
#include "move/steps.h"

static void move_contents(const mdl_body *body) {
  mdl_frame frame = *(const mdl_frame *)mdl_tags[MDL_TAG_FRAME].record->defaults;
  mdl_copy3(frame.pos, body->pos);
  mdl_copy4(frame.quat, body->quat);
  mdl_normalize(frame.quat, 4);
  for (mdl_element *child = body->base.first_child; child; child = child->next) {
    mdl_move_by_frame(&frame, child);
  }
}

// Some releases misplace the cameras and lights of a fused body, and that is kept.
static void take_compiled_pose(const mdl_build *origin, mdl_element *element) {
  const mdl_model *model = origin->model;
  if (mdl_is(element, MDL_TAG_CAMERA)) {
    const ptrdiff_t id = mdl_built_id(origin, element);
    mdl_copy3(((mdl_camera *)element)->pos, model->cam_pos + 3 * id);
    mdl_copy4(((mdl_camera *)element)->quat, model->cam_quat + 4 * id);
  } else if (mdl_is(element, MDL_TAG_LIGHT)) {
    const ptrdiff_t id = mdl_built_id(origin, element);
    mdl_copy3(((mdl_light *)element)->pos, model->light_pos + 3 * id);
    mdl_copy3(((mdl_light *)element)->dir, model->light_dir + 3 * id);
  }
}

// A free body that loses its children must not become one that alignfree moves.
static void keep_unaligned(const mdl_mover *mover, const mdl_element *body) {
  mdl_joint *joint = (mdl_joint *)mdl_seek_tag(body->first_child, MDL_TAG_FREEJOINT);
  if (joint && (mover->spec->root->compiler->alignfree || joint->align == MDL_TRISTATE_TRUE)) {
    joint->align = MDL_TRISTATE_FALSE;
  }
}

// Bodies stand last among children, so putting each one's contents in its place gives the order in
// which the compiler numbers them.
static void absorb_children(const mdl_mover *mover, mdl_element *host) {
  const mdl_build *origin = &mover->origin;
  for (mdl_element *child = mdl_element_take_children(host); child;) {
    mdl_element *next = child->next;
    const bool is_guest = child->parent != host;
    const bool is_body = mdl_is(child, MDL_TAG_BODY);
    const bool is_gone =
        is_body || mdl_is(child, MDL_TAG_GEOM)
            ? mdl_built_id(origin, child) < 0
            : is_guest && (mdl_is(child, MDL_TAG_INERTIAL) || mdl_is(child, MDL_TAG_PLUGIN));
    if (!is_gone) {
      mdl_element_append(host, child);
    }
    if (!is_gone && is_guest) {
      take_compiled_pose(origin, child);
    }
    if (is_gone && is_body) {
      keep_unaligned(mover, host);
    }
    if (is_gone && is_body && child->first_child) {
      move_contents((const mdl_body *)child);
      child->last_child->next = next;
      next = child->first_child;
    }
    child = next;
  }
}

void mdl_move_flatten(mdl_mover *mover) {
  for (size_t id = 0; id < mdl_built_count(&mover->origin, MDL_OBJ_BODY); id++) {
    absorb_children(mover, mdl_built_at(&mover->origin, MDL_OBJ_BODY, id));
  }
  mover->spec->root->compiler->fusestatic = false;
  mover->flattened = true;
}
