// Finds the joints by which the edges of an open rod twist. They are known by their names.
#include "compile/flex/flex.h"

// A joint that does anything else is not taken for one, whatever its name.
static const mdl_joint *find_joint(const mdl_compiler *c, const bool *parents, const char *name) {
  const mdl_model *m = c->model;
  const mdl_element *joint = mdl_spec_find(c->spec, MDL_OBJ_JOINT, name);
  const int32_t body = joint ? m->jnt_bodyid[mdl_id(c, joint)] : 0;
  const bool alone = mdl_body_is_bare(m, parents, body) && m->body_jntnum[body] == 1;
  return alone && m->body_parentid[body] == 0 ? (const mdl_joint *)joint : NULL;
}

static bool is_clamped(const mdl_flex_job *job, size_t edge) {
  const int32_t *ends = job->chain.path + edge;
  return mdl_edge_can_be_clamped(&job->chain, edge) && job->bodies[ends[0]] == job->bodies[ends[1]];
}

static bool check_joint(const mdl_compiler *c, const mdl_flex_job *job, size_t edge,
                        const char *name, const mdl_joint *joint) {
  if (!joint && !is_clamped(job, edge)) {
    if (mdl_report_at(c->context, &job->flex->base, NULL, MDL_E_MISSING,
                      "edge %zu of this rod needs a twist joint named '%s'", edge, name)) {
      mdl_hint(
          c->context->diags,
          "give it a hinge, alone in a body that stands in the world and holds no geom or body");
    }
    return false;
  }
  if (joint && is_clamped(job, edge)) {
    return MDL_FAIL(c->context, &joint->base, NULL, MDL_E_CONFLICT,
                    "edge %zu of %s cannot twist by this joint: one body holds both its ends", edge,
                    mdl_describe(&job->flex->base).text);
  }
  return !joint || joint->type == MDL_JOINT_HINGE ||
         MDL_FLEX_FAIL(c, joint, type, MDL_E_BAD_VALUE, "a twist joint of %s must be a hinge",
                       mdl_describe(&job->flex->base).text);
}

// No hinge of the rod names the first edge's joint, so MuJoCo takes the one before the second's.
static void check_order(const mdl_compiler *c, const mdl_flex_job *job, const char **names) {
  const int32_t *ids = job->twist_joints;
  if (ids[0] >= 0 && ids[0] + 1 != ids[1]) {
    mdl_report_at(c->context, mdl_at(c, MDL_OBJ_JOINT, (size_t)ids[0]), NULL, MDL_E_BAD_TREE,
                  "this twist joint must be the last joint before '%s'", names[1]);
  }
}

static bool has_box_section(const mdl_flex_job *job) {
  return job->flex->elasticity->section == MDL_SECTION_BOX;
}

bool mdl_flex_find_twist_joints(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                                mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const size_t count = job->chain.length;
  if (!count || !flex->base.name) {
    if (has_box_section(job)) {
      (void)MDL_FLEX_FAIL(c, flex->elasticity, section, MDL_E_CONFLICT, "a box section needs %s",
                          count ? "a flex with a name, by which to find its twist joints"
                                : "one open line of at least two elements");
    }
    return true;
  }
  const char **names = MDL_NEW(arena, const char *, count);
  int32_t *ids = MDL_NEW(arena, int32_t, count);
  if (!names || !ids) {
    return false;
  }
  bool twists = has_box_section(job);
  for (size_t edge = 0; edge < count; edge++) {
    names[edge] = mdl_twist_name(arena, flex->base.name, &job->chain, edge);
    if (!names[edge]) {
      return false;
    }
    twists = twists || find_joint(c, parents, names[edge]);
  }
  for (size_t edge = 0; twists && edge < count; edge++) {
    const mdl_joint *joint = find_joint(c, parents, names[edge]);
    twists = check_joint(c, job, edge, names[edge], joint);
    ids[edge] = joint ? mdl_id(c, &joint->base) : -1;
  }
  if (twists) {
    job->twist_joints = ids;
    check_order(c, job, names);
  }
  return true;
}
