// A URDF's root link is welded to the world, which is wrong for a robot that walks, drives or
// flies.
#include "base/number.h"
#include "check/rules.h"
#include "check/written.h"
#include "xml/token.h"

typedef struct mass_split {
  double welded;  // the mass of the root, and of the links that are fixed to it
  double total;
  size_t limbs;  // links that move on those
  bool floats;
} mass_split;

static double mass_of(const mdl_element *element) {
  return mdl_is(element, MDL_TAG_INERTIAL) ? ((const mdl_inertial *)element)->mass : 0;
}

static mass_split weigh(const mdl_element *root) {
  mass_split found = {0};
  for (const mdl_element *at = root; at; at = mdl_element_next(at, root)) {
    found.total += mass_of(at);
  }
  for (const mdl_element *at = root; at;) {
    const mdl_joint *joint = (const mdl_joint *)mdl_seek_kind(at->first_child, MDL_OBJ_JOINT);
    found.welded += mass_of(at);
    found.limbs += joint != NULL;
    found.floats |=
        joint && (joint->type == MDL_JOINT_FREE || mdl_seek_kind(joint->base.next, MDL_OBJ_JOINT));
    at = joint ? mdl_element_skip(at, root) : mdl_element_next(at, root);
  }
  return found;
}

// An author who names a link "world" has said how the robot is mounted.
static bool has_world_link(const mdl_source *source) {
  mdl_token token;
  for (mdl_token_rewind(&token, source); mdl_token_next(&token, source);) {
    for (size_t i = 0; mdl_span_equal(token.body, mdl_span_of("link")) && i < token.attr_count;
         i++) {
      if (mdl_span_equal(token.attrs[i].value, mdl_span_of("world"))) {
        return true;
      }
    }
  }
  return false;
}

// An arm's base has one limb and a small part of the mass. A hand has several, but weighs little.
static bool looks_mobile(const mass_split *found) {
  const double most = 0.8;
  const double trunk = 1;
  return !found->floats && found->welded > 0 &&
         (found->welded > most * found->total ? found->welded > trunk
                                              : found->limbs > 1 && found->total > 2 * trunk);
}

void mdl_check_robot_root(const mdl_context *context, const mdl_spec *spec) {
  const mdl_element *root = mdl_seek_tag(spec->root->world->base.first_child, MDL_TAG_BODY);
  if (!root || !mdl_is_written_as(&spec->root->base, "robot")) {
    return;
  }
  const mass_split found = weigh(root);
  if (found.limbs && looks_mobile(&found) && !has_world_link(root->loc.source) &&
      mdl_report_at(context, root, NULL, MDL_W_WELDED_ROOT,
                    "link '%s' is the root, so %s of the robot's %s kg are welded to the world",
                    root->name, mdl_show(found.welded).text, mdl_show(found.total).text)) {
    mdl_hint(context->diags,
             "add <link name=\"world\"/> as its parent, through a joint of type \"floating\" to "
             "free it or \"fixed\" to keep it; or run 'modelc import --base free'");
  }
}
