// Reconciling the compiler settings that each file applies to its own elements. A canonical spec
// has one set, so where files disagree the root's become neutral and elements state the outcome.
#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/probe.h"
#include "lower/frames.h"
#include "lower/passes.h"
#include "spec/value.h"

static const mdl_settings *settings_of(const mdl_history *history, size_t i) {
  return history->traces.items[history->traced.items[i].trace].settings;
}

static bool same_inertia_settings(const mdl_settings *a, const mdl_settings *b) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_COMPILER];
  for (size_t i = 0; a != b && i < tag->attr_count; i++) {
    if (tag->attrs[i]->flags & MDL_ATTR_INERTIAL &&
        !mdl_values_equal(&a->base, &b->base, tag->attrs[i])) {
      return false;
    }
  }
  return true;
}

static void reset_inertia_settings(mdl_settings *settings) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_COMPILER];
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (tag->attrs[i]->flags & MDL_ATTR_INERTIAL) {
      mdl_value_assign(&settings->base, tag->record->defaults, tag->attrs[i]);
    }
  }
}

// Turning autolimits off only makes some ranges mistakes, so reporting those is enough.
static void reconcile_limits(const mdl_history *history, mdl_spec *spec) {
  bool agree = true;
  for (size_t i = 0; i < history->traced.count; i++) {
    agree = agree && settings_of(history, i)->autolimits == spec->root->compiler->autolimits;
  }
  if (agree) {
    return;
  }
  spec->root->compiler->autolimits = false;
  for (size_t i = 0; i < history->traced.count; i++) {
    if (!settings_of(history, i)->autolimits) {
      mdl_probe_limits(history->context, spec, history->traced.items[i].element);
    }
  }
  spec->root->compiler->autolimits = true;
}

// The joint of a body that alignfree applies to, or NULL.
static mdl_joint *alignable_joint(const mdl_element *body) {
  mdl_joint *joint = (mdl_joint *)mdl_seek_kind(body->first_child, MDL_OBJ_JOINT);
  return joint && joint->type == MDL_JOINT_FREE && joint->align == MDL_TRISTATE_AUTO &&
                 !mdl_seek_kind(joint->base.next, MDL_OBJ_JOINT) &&
                 !mdl_seek_kind(body->first_child, MDL_OBJ_BODY)
             ? joint
             : NULL;
}

// Only <freejoint> can ask for alignment, so with <joint> the body itself is moved.
static bool align_body(mdl_spec *spec, mdl_body *body, mdl_mass_properties properties) {
  mdl_frame inverse = {0};
  mdl_quat_conjugate(inverse.quat, properties.quat);
  mdl_quat_rotate(inverse.pos, inverse.quat, properties.pos);
  mdl_scale3(inverse.pos, inverse.pos, -1);
  for (mdl_element *child = body->base.first_child; child; child = child->next) {
    mdl_move_by_frame(&inverse, child);
  }
  mdl_normalize(body->quat, 4);
  mdl_pose_to_parent(properties.pos, properties.quat, body->pos, body->quat);
  mdl_copy3(body->pos, properties.pos);
  mdl_copy4(body->quat, properties.quat);
  mdl_flush_to_zero(body->pos, 3);
  mdl_flush_to_zero(body->quat, 4);
  mdl_set3(properties.pos, 0, 0, 0);
  mdl_set4(properties.quat, 1, 0, 0, 0);
  return mdl_state_inertia(spec, &body->base, &properties);
}

static bool bake_body(mdl_spec *spec, mdl_body *body, const mdl_inertia_probe *probe, bool aligns) {
  mdl_joint *joint = aligns && probe->settings->alignfree ? alignable_joint(&body->base) : NULL;
  if (joint && mdl_is(&joint->base, MDL_TAG_FREEJOINT)) {
    joint->align = MDL_TRISTATE_TRUE;
  } else if (joint && probe->known) {
    return align_body(spec, body, probe->inertial);
  }
  return !probe->known || !probe->differs || mdl_state_inertia(spec, &body->base, &probe->inertial);
}

bool mdl_lower_settings(mdl_history *history, mdl_spec *spec) {
  if (history->files.count == 1) {
    return true;
  }
  reconcile_limits(history, spec);
  mdl_settings *root = spec->root->compiler;
  const size_t count = mdl_spec_count(spec, MDL_OBJ_BODY);
  mdl_inertia_probe *bodies = MDL_NEW(&history->arena, mdl_inertia_probe, count);
  bool inertias_differ = false;
  bool aligns = false;
  for (size_t i = 0; bodies && i < history->traced.count; i++) {
    const mdl_element *body = history->traced.items[i].element;
    if (mdl_is(body, MDL_TAG_BODY)) {
      const mdl_settings *own = settings_of(history, i);
      bodies[body->index].settings = own;
      inertias_differ = inertias_differ || !same_inertia_settings(own, root);
      aligns = aligns || (own->alignfree != root->alignfree && alignable_joint(body));
    }
  }
  if (!bodies || (!inertias_differ && !aligns)) {
    return bodies != NULL;
  }
  // An aligned body states its inertia, which inertiafromgeom must not overrule.
  reset_inertia_settings(root);
  root->alignfree = root->alignfree && !aligns;
  bool ok = mdl_probe_inertias(history->context, spec, bodies);
  for (size_t i = 1; ok && i < count; i++) {
    ok = bake_body(spec, mdl_spec_at(spec, MDL_OBJ_BODY, i), &bodies[i], aligns);
  }
  return ok && mdl_lower_order(history->context, spec);
}
