// Walks the bodies as written, parents first, and puts each one's contents into the model.
#include "base/rules.h"
#include "compile/passes.h"
#include "compile/tree/tree.h"
#include "spec/capacity.h"

typedef struct walk {
  const mdl_compiler *c;
  mdl_mass_properties *parts;  // room for the geoms of any one body
  bool *moves;                 // by index: whether a joint moves the body
  mdl_mount *mounts;           // by index, for fused bodies
} walk;

// Only a body with a free joint and no bodies inside can be aligned.
static bool is_aligned(const mdl_compiler *c, const mdl_joint *joint) {
  if (!joint || joint->type != MDL_JOINT_FREE) {
    return false;
  }
  const bool wanted = joint->align == MDL_TRISTATE_AUTO ? c->spec->root->compiler->alignfree
                                                        : joint->align == MDL_TRISTATE_TRUE;
  return wanted && !mdl_seek_kind(joint->base.next, MDL_OBJ_BODY);
}

// The frame of the body, in its parent in the model.
static mdl_mount frame_in_parent(const walk *w, const mdl_body *body) {
  mdl_mount frame = {.moved = true};
  mdl_copy_pose(frame.pos, frame.quat, body->pos, body->quat);
  if (body->base.index > 0) {
    frame.body = mdl_id(w->c, body->base.parent);
  }
  if (frame.body < 0) {
    const mdl_mount *fused_parent = &w->mounts[body->base.parent->index];
    frame.body = fused_parent->body;
    mdl_mount_pose(fused_parent, frame.pos, frame.quat);
  }
  return frame;
}

// Move the body's frame to its inertial frame, and its contents the other way.
static void align(mdl_mount *frame, mdl_mass_properties *inertial, mdl_mount *contents) {
  contents->moved = true;
  mdl_quat_conjugate(contents->quat, inertial->quat);
  mdl_quat_rotate(contents->pos, contents->quat, inertial->pos);
  mdl_scale3(contents->pos, contents->pos, -1);
  mdl_mount_pose(frame, inertial->pos, inertial->quat);
  mdl_copy_pose(frame->pos, frame->quat, inertial->pos, inertial->quat);
  mdl_set3(inertial->pos, 0, 0, 0);
  mdl_set4(inertial->quat, 1, 0, 0, 0);
}

static void write_body(mdl_model *m, int32_t id, const mdl_body *body, const mdl_mount *frame) {
  m->body_parentid[id] = frame->body;
  m->body_mocapid[id] = body->mocap ? (int32_t)m->nmocap++ : -1;
  m->body_simple[id] = body->simple != MDL_SIMPLE_FALSE;
  m->body_gravcomp[id] = body->gravcomp;
  m->body_plugin[id] = -1;
  m->body_jntadr[id] = -1;
  m->body_geomadr[id] = -1;
  m->body_bvhadr[id] = -1;
  MDL_SET_ROW(m->body_pos, id, frame->pos);
  MDL_SET_ROW(m->body_quat, id, frame->quat);
}

// In earlier releases, a discarded geom still widens the margin of its body.
static void mount_geom(const walk *w, const mdl_geom *geom, const mdl_mount *mount) {
  mdl_model *m = w->c->model;
  const int32_t body = mount->body;
  if (mdl_is_forgotten(w->c, &geom->base)) {
    return;
  }
  if (geom->type == MDL_GEOM_PLANE && w->moves[geom->base.parent->index] &&
      mdl_report_at(w->c->context, &geom->base, &geom->type, MDL_E_BAD_TREE,
                    "a plane cannot be on a body that a joint moves")) {
    mdl_hint(w->c->context->diags, "use a thin box, or put the plane on a mocap body");
  }
  const double reach =
      geom->margin + (mdl_holds(w->c->context, MDL_RULE_BODY_MARGIN_INCLUDES_GAP) ? geom->gap : 0);
  if (reach > m->body_margin[body]) {
    m->body_margin[body] = reach;
  }
  const int32_t id = mdl_id(w->c, &geom->base);
  if (id < 0) {
    return;
  }
  m->geom_bodyid[id] = body;
  mdl_mount_pose(mount, m->geom_pos + 3 * id, m->geom_quat + 4 * id);
  m->body_contype[body] |= geom->contype;
  m->body_conaffinity[body] |= geom->conaffinity;
  if (m->body_geomnum[body]++ == 0) {
    m->body_geomadr[body] = id;
  }
}

static void mount_contents(const walk *w, const mdl_body *body, const mdl_mount *mount) {
  for (const mdl_element *child = body->base.first_child; child; child = child->next) {
    switch (child->tag->id) {
      case MDL_TAG_GEOM:
        mount_geom(w, (const mdl_geom *)child, mount);
        break;
      case MDL_TAG_SITE:
        mdl_compile_site(w->c, (const mdl_site *)child, mount);
        break;
      case MDL_TAG_CAMERA:
        mdl_compile_camera(w->c, (const mdl_camera *)child, mount);
        break;
      case MDL_TAG_LIGHT:
        mdl_compile_light(w->c, (const mdl_light *)child, mount);
        break;
      default:
        break;
    }
  }
}

static void check_mocap(const mdl_compiler *c, const mdl_body *body) {
  if (mdl_first_joint(body)) {
    mdl_report_at(c->context, &body->base, &body->mocap, MDL_E_BAD_TREE,
                  "a mocap body cannot have a joint");
  } else if (body->base.parent->index != 0) {
    mdl_report_at(c->context, &body->base, &body->mocap, MDL_E_BAD_TREE,
                  "a mocap body must be a child of the world, not of %s",
                  mdl_describe(body->base.parent).text);
  }
}

static void record_fusion(const mdl_compiler *c, int32_t host) {
  const mdl_model *m = c->model;
  if (m->body_geomnum[host]) {
    mdl_fusion *fusion = &c->fusions[m->body_geomadr[host] + m->body_geomnum[host]];
    fusion->happened = true;
    mdl_copy3(fusion->ipos, m->body_ipos + 3 * host);
    mdl_copy4(fusion->iquat, m->body_iquat + 4 * host);
  }
}

static void compile_body(const walk *w, const mdl_body *body) {
  const mdl_compiler *c = w->c;
  mdl_model *m = c->model;
  const int32_t index = body->base.index;
  const int32_t id = mdl_id(c, &body->base);
  const mdl_joint *joint = mdl_first_joint(body);
  w->moves[index] = index > 0 && (joint || w->moves[body->base.parent->index]);
  if (body->mocap) {
    check_mocap(c, body);
  }
  mdl_compile_user(c, &body->base, &body->user, id < 0 ? NULL : m->body_user, (size_t)id,
                   m->nuser_body);

  mdl_mass_properties inertial;
  mdl_compute_body_inertia(c, body, w->parts, &inertial);
  mdl_mount frame = frame_in_parent(w, body);
  if (id < 0) {
    w->mounts[index] = frame;
    record_fusion(c, frame.body);
    mdl_add_fused_mass(c, body, &inertial, &frame);
    mount_contents(w, body, &frame);
    return;
  }
  mdl_mount contents = {.body = id};
  if (is_aligned(c, joint)) {
    align(&frame, &inertial, &contents);
  }
  write_body(m, id, body, &frame);
  mdl_store_inertial(m, id, &inertial);
  mount_contents(w, body, &contents);
}

static void check_count(const mdl_compiler *c) {
  const size_t bodies = mdl_spec_count(c->spec, MDL_OBJ_BODY);
  const size_t count = bodies + mdl_spec_count(c->spec, MDL_OBJ_FLEX);
  if (count > MDL_MAX_BODIES_AND_FLEXES) {
    const mdl_element *last = mdl_spec_at(c->spec, MDL_OBJ_BODY, bodies - 1);
    mdl_report(c->context->diags, MDL_E_BAD_TREE, last->loc,
               "the model has %zu bodies and flexes, and MuJoCo takes at most %d", count,
               MDL_MAX_BODIES_AND_FLEXES);
  }
}

bool mdl_compile_bodies(mdl_compiler *c) {
  mdl_heap *heap = c->context->heap;
  const size_t count = mdl_spec_count(c->spec, MDL_OBJ_BODY);
  const bool fuses = mdl_count(c, MDL_OBJ_BODY) < count;
  const walk w = {
      .c = c,
      .parts = mdl_heap_raw(heap, mdl_spec_count(c->spec, MDL_OBJ_GEOM), sizeof *w.parts),
      .moves = MDL_NEW(&c->arena, bool, count),
      .mounts = mdl_arena_raw(&c->arena, fuses ? count : 0, sizeof *w.mounts),
  };
  c->fusions = fuses ? MDL_NEW(&c->arena, mdl_fusion, mdl_count(c, MDL_OBJ_GEOM) + 1) : NULL;
  const bool ok = w.parts && w.moves && w.mounts && (c->fusions || !fuses);
  check_count(c);
  for (size_t i = 0; ok && i < count; i++) {
    compile_body(&w, mdl_spec_at(c->spec, MDL_OBJ_BODY, i));
  }
  mdl_heap_free(heap, w.parts);
  return ok;
}
