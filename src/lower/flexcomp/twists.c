// The bodies and joints by which the edges of an open rod twist. They only hold an angle and its
// inertia, so they stand in the world, wherever the rod is.
#include "asset/chain.h"
#include "base/linalg.h"
#include "lower/flexcomp/expansion.h"

// The mass of such a body, and its least inertia.
static const double token = 1e-9;

// Of an edge about its own axis.
static double polar_inertia(const mdl_flex_expansion *self, size_t edges) {
  const mdl_flexcomp *comp = self->comp;
  const double *size = comp->elasticity->sectionsize;
  const double gyration = comp->elasticity->section == MDL_SECTION_BOX
                              ? (size[0] * size[0] + size[1] * size[1]) / 3
                              : comp->radius * comp->radius / 2;
  const double inertia = comp->mass / (double)edges * gyration;
  return fmax(inertia > MDL_MINVAL ? inertia : comp->mass / (double)self->mesh.point_count, token);
}

static bool add_twist(const mdl_flex_expansion *self, const mdl_chain *chain, size_t edge) {
  mdl_arena *arena = self->spec->arena;
  const char *name = mdl_twist_name(arena, self->comp->base.name, chain, edge);
  mdl_body *body =
      mdl_flexcomp_new_body(self, self->twists, name, token, polar_inertia(self, chain->length));
  mdl_element *joint = body ? mdl_element_clone(arena, self->hinge) : NULL;
  if (joint) {
    joint->name = name;
    mdl_element_append(&body->base, joint);
  }
  return joint != NULL;
}

bool mdl_flexcomp_add_twists(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (!self->hinge || self->rigid || self->mesh.corners != 2) {
    return true;
  }
  if (comp->dof != MDL_FLEX_DOF_FULL) {
    return comp->elasticity->section != MDL_SECTION_BOX || self->lattice.order ||
           MDL_FLEXCOMP_FAIL(self, dof, MDL_E_CONFLICT,
                             "a rod with a box section must twist, which needs dof=\"full\"");
  }
  mdl_chain chain;
  bool ok = mdl_find_chain(&self->scratch, &self->mesh, &chain) &&
            mdl_flexcomp_bodies_fit(self, chain.length);
  for (size_t edge = 0; ok && edge < chain.length; edge++) {
    const bool held = self->pinned[chain.path[edge]] && self->pinned[chain.path[edge + 1]];
    ok = (held && mdl_edge_can_be_clamped(&chain, edge)) || add_twist(self, &chain, edge);
  }
  return ok;
}
