// Checks the bodies that carry the vertices and nodes of flexes.
#include "base/linalg.h"
#include "compile/flex/flex.h"

typedef struct inspection {
  const mdl_compiler *c;
  const bool *parents;  // for each body
  uint32_t *loads;      // for each body, how many points of the present flex it carries
  bool *in_use;         // for each body, whether it carries a point that matters to some flex
  bool *mocap;          // for each body, whether it is a mocap body or lies in one
  bool **needed;        // for each flex and each of its nodes; NULL without a lattice
} inspection;

bool *mdl_find_parents(mdl_arena *arena, const mdl_model *m) {
  bool *parents = MDL_NEW(arena, bool, (size_t)m->nbody);
  for (int64_t body = 1; parents && body < m->nbody; body++) {
    parents[m->body_parentid[body]] = true;
  }
  return parents;
}

bool mdl_body_is_bare(const mdl_model *m, const bool *parents, int32_t body) {
  return m->body_jntnum[body] && !m->body_geomnum[body] && !parents[body];
}

// Such as a flexcomp makes.
static bool is_particle(const inspection *self, int32_t body) {
  const mdl_model *m = self->c->model;
  bool slides = mdl_body_is_bare(m, self->parents, body);
  for (int32_t i = 0; slides && i < m->body_jntnum[body]; i++) {
    slides = m->jnt_type[m->body_jntadr[body] + i] == MDL_JOINT_SLIDE;
  }
  return slides;
}

static size_t point_count(const mdl_flex_job *job) {
  return job->lattice.order ? job->flex->node.count : job->mesh.point_count;
}

static const int32_t *point_bodies(const mdl_flex_job *job) {
  return job->lattice.order ? job->node_bodies : job->bodies;
}

static bool is_needed(const inspection *self, const mdl_flex_job *job, size_t point) {
  return !self->needed[job->id] || self->needed[job->id][point];
}

static bool check_undamped(const inspection *self, const mdl_flex_job *job, int32_t body) {
  const mdl_compiler *c = self->c;
  for (int32_t i = 0; i < c->model->body_jntnum[body]; i++) {
    const mdl_joint *joint =
        mdl_at(c, MDL_OBJ_JOINT, (size_t)c->model->body_jntadr[body] + (size_t)i);
    if (!mdl_all_zero(joint->damping, MDL_COUNT_OF(joint->damping))) {
      if (mdl_report_at(c->context, &joint->base, joint->damping, MDL_E_CONFLICT,
                        "the sliders that move %s cannot have damping, not even from a class",
                        mdl_describe(&job->flex->base).text)) {
        mdl_hint(c->context->diags, "use the 'damping' of its <elasticity> or <edge>");
      }
      return false;
    }
  }
  return true;
}

// Also notes the bodies that are in use.
static void check_damping(const inspection *self, const mdl_flex_job *job) {
  const int32_t *bodies = point_bodies(job);
  for (size_t i = 0; i < point_count(job); i++) {
    self->loads[bodies[i]]++;
  }
  bool ok = true;
  for (size_t i = 0; i < point_count(job); i++) {
    const bool own = self->loads[bodies[i]] == 1;
    self->in_use[bodies[i]] |= !own || is_needed(self, job, i);
    ok = ok && (!own || !is_particle(self, bodies[i]) || check_undamped(self, job, bodies[i]));
  }
  for (size_t i = 0; i < point_count(job); i++) {
    self->loads[bodies[i]] = 0;
  }
}

static void check_idle_nodes(const inspection *self, const mdl_flex_job *job) {
  for (size_t i = 0; i < job->flex->node.count; i++) {
    if (!self->in_use[job->node_bodies[i]] && is_particle(self, job->node_bodies[i])) {
      if (mdl_report_at(self->c->context, &job->flex->base, &job->flex->node, MDL_E_BAD_REFERENCE,
                        "node %zu has sliders, but lies %s, where nothing holds it", i,
                        mdl_flex_is_shell(job) ? "inside the shell" : "among empty cells")) {
        mdl_hint(self->c->context->diags, "put it on a body without joints");
      }
      return;
    }
  }
}

// A mocap body has no velocity, which only an undamped rod can do without.
static void check_mocap(const inspection *self, const mdl_flex_job *job) {
  const mdl_elasticity *material = job->flex->elasticity;
  if (!(material->young > 0) || job->one_body || job->lattice.order ||
      (job->flex->dim == 1 && !(material->damping > 0))) {
    return;
  }
  for (size_t i = 0; i < job->mesh.point_count; i++) {
    if (self->mocap[job->bodies[i]]) {
      (void)MDL_FLEX_FAIL(self->c, job->flex, body, MDL_E_BAD_REFERENCE,
                          "vertex %zu of this elastic flex moves with a mocap body", i);
      return;
    }
  }
}

// The body in which all points of the flex are free to slide, or else the world.
static int32_t find_loose_host(const inspection *self, const mdl_flex_job *job) {
  const mdl_model *m = self->c->model;
  int32_t host = -1;
  for (size_t i = 0; host != 0 && i < point_count(job); i++) {
    const int32_t body = point_bodies(job)[i];
    if (is_needed(self, job, i)) {
      const bool loose = is_particle(self, body) && m->body_jntnum[body] == 3;
      host = loose && (host < 0 || host == m->body_parentid[body]) ? m->body_parentid[body] : 0;
    }
  }
  return host < 0 ? 0 : host;
}

static void check_pinned(const inspection *self, const mdl_flex_job *job) {
  const mdl_compiler *c = self->c;
  int32_t body = job->one_body && !job->lattice.order ? 0 : find_loose_host(self, job);
  while (body && !c->model->body_jntnum[body]) {
    body = c->model->body_parentid[body];
  }
  if (body && mdl_report_at(c->context, &job->flex->base, NULL, MDL_E_BAD_TREE,
                            "%s has joints, but nothing of this flex is pinned to it",
                            mdl_describe(mdl_at(c, MDL_OBJ_BODY, (size_t)body)).text)) {
    mdl_hint(c->context->diags, "delete those joints, as the flex moves by itself, or add a <pin>");
  }
}

static bool prepare(inspection *self, mdl_arena *arena, const mdl_flex_job *jobs, size_t count) {
  const mdl_model *m = self->c->model;
  self->loads = MDL_NEW(arena, uint32_t, (size_t)m->nbody);
  self->in_use = MDL_NEW(arena, bool, (size_t)m->nbody);
  self->mocap = MDL_NEW(arena, bool, (size_t)m->nbody);
  self->needed = MDL_NEW(arena, bool *, count);
  bool ok = self->loads && self->in_use && self->mocap && self->needed;
  for (int64_t body = 1; ok && body < m->nbody; body++) {
    self->mocap[body] = m->body_mocapid[body] >= 0 || self->mocap[m->body_parentid[body]];
  }
  for (size_t i = 0; ok && i < count; i++) {
    if (jobs[i].lattice.order) {
      self->needed[i] = mdl_lattice_needed_nodes(arena, &jobs[i].lattice, jobs[i].cells.empty);
      ok = self->needed[i] != NULL;
    }
  }
  return ok;
}

bool mdl_check_flex_bodies(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                           const mdl_flex_job *jobs, size_t count) {
  inspection self = {.c = c, .parents = parents};
  if (!prepare(&self, arena, jobs, count)) {
    return false;
  }
  const bool strict = mdl_holds(c->context, MDL_RULE_FLEX_BODY_CHECKS);
  for (size_t i = 0; strict && i < count; i++) {
    check_damping(&self, &jobs[i]);
  }
  for (const mdl_flex_job *job = jobs; job < jobs + count; job++) {
    if (strict) {
      check_idle_nodes(&self, job);
    }
    if (mdl_flex_holds(job, MDL_RULE_FLEX_PINS_ANYWHERE)) {
      check_mocap(&self, job);
    }
    if (mdl_flex_holds(job, MDL_RULE_FLEX_NEEDS_PIN)) {
      check_pinned(&self, job);
    }
  }
  return true;
}
