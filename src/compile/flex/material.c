// What a flex is made of: checks of its elastic constants, and the room for its plastic state.
#include "base/linalg.h"
#include "base/number.h"
#include "compile/checks.h"
#include "compile/flex/flex.h"
#include "compile/passes.h"

// The bits of flex_plasticmode.
enum { PLASTIC_BENDING = 1, PLASTIC_STRETCHING = 2 };

// The components of a strain in a plane and in space, and those of the frame of a rod's edge.
enum { PLANE_STRAINS = 3, SPACE_STRAINS = 6, FRAME_VALUES = 6 };

static const double incompressible = 0.5;
static const double radius_tolerance = 1e-6;

static void check_constants(const mdl_compiler *c, const mdl_flex *flex) {
  const mdl_elasticity *elasticity = flex->elasticity;
  const bool shell = elasticity->elastic2d != MDL_ELASTIC2D_NONE;
  if (flex->edge->stiffness > 0 && flex->dim > 1) {
    (void)MDL_FLEX_FAIL(
        c, flex->edge, stiffness, MDL_E_CONFLICT,
        "only a flex of dimension 1 can have edge stiffness; others take <elasticity>");
  }
  if (shell && elasticity->thickness <= 0) {
    (void)MDL_FLEX_FAIL(c, elasticity, thickness, MDL_E_BAD_VALUE,
                        "'elastic2d' needs a positive 'thickness'");
  }
  if (shell && flex->dim != 2 && !flex->node.count) {
    (void)MDL_FLEX_FAIL(c, elasticity, elastic2d, MDL_E_CONFLICT,
                        "'elastic2d' needs a flex of dimension 2, or an interpolated one");
  }
  if ((shell || elasticity->young > 0) &&
      (elasticity->poisson < 0 || elasticity->poisson >= incompressible)) {
    (void)MDL_FLEX_FAIL(c, elasticity, poisson, MDL_E_BAD_VALUE,
                        "'poisson' must be at least 0 and below 0.5, not %s",
                        mdl_show(elasticity->poisson).text);
  }
  mdl_require_not_negative(c, &elasticity->base, &elasticity->shear);
}

static void take_yield(const mdl_compiler *c, mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const mdl_elasticity *material = flex->elasticity;
  const mdl_reals *given = &material->yield;
  const bool sheet = flex->dim == 2 && !flex->node.count;
  job->yield[0] = given->count ? given->items[0] : 0;
  job->yield[1] = given->count > 1 ? given->items[1] : sheet ? job->yield[0] : 0;
  if (given->count > 2) {
    (void)MDL_FLEX_FAIL(c, material, yield, MDL_E_WRONG_COUNT,
                        "'yield' takes 1 or 2 numbers, not %zu", given->count);
  } else if (job->yield[0] < 0 || job->yield[1] < 0) {
    (void)MDL_FLEX_FAIL(c, material, yield, MDL_E_BAD_VALUE, "'yield' cannot be negative");
  } else if (flex->dim == 1 && !flex->node.count && !mdl_all_zero(job->yield, 2)) {
    (void)MDL_FLEX_FAIL(c, material, yield, MDL_E_CONFLICT, "a flex of dimension 1 cannot yield");
  } else if (!sheet && job->yield[1] > 0) {
    (void)MDL_FLEX_FAIL(c, material, yield, MDL_E_CONFLICT,
                        "the second value of 'yield' is for bending, so it needs a flex of "
                        "dimension 2 that is not interpolated");
  }
}

// A box collides with most shapes as the capsule inside it.
static void take_section(const mdl_compiler *c, mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const mdl_elasticity *material = flex->elasticity;
  const double minor = fmin(material->sectionsize[0], material->sectionsize[1]);
  const mdl_flex *defaults =
      (const mdl_flex *)mdl_record_defaults(flex->base.tag->record, job->release);
  if (material->section == MDL_SECTION_CIRCLE) {
    if (!(flex->radius > 0)) {
      (void)MDL_FLEX_FAIL(c, flex, radius, MDL_E_BAD_VALUE,
                          "a round rod needs a positive 'radius'");
    }
  } else if (!(minor > 0)) {
    (void)MDL_FLEX_FAIL(c, material, sectionsize, MDL_E_BAD_VALUE,
                        "a box section needs two positive values in 'sectionsize'");
  } else if (mdl_flex_holds(job, MDL_RULE_ROD_TWIST)) {
    job->radius = minor;
    if (flex->radius != defaults->radius && fabs(flex->radius - minor) > radius_tolerance * minor &&
        mdl_report_at(c->context, &flex->base, &flex->radius, MDL_E_CONFLICT,
                      "the radius of a box section is the lesser value of 'sectionsize', %s",
                      mdl_show(minor).text)) {
      mdl_hint(c->context->diags, "delete 'radius'");
    }
  }
}

void mdl_flex_check_material(const mdl_compiler *c, mdl_flex_job *job) {
  job->radius = job->flex->radius;
  check_constants(c, job->flex);
  take_yield(c, job);
  if (mdl_flex_is_rod(job)) {
    take_section(c, job);
  }
}

// A shell numbers its patches with the first value alone, and marks that with a negative second.
static void check_strain_cell(const mdl_compiler *c, const mdl_equality *equality,
                              const mdl_flex_job *job) {
  const bool shell = mdl_flex_is_shell(job);
  const bool strict = mdl_flex_holds(job, MDL_RULE_FLEX_BODY_CHECKS);
  if (strict && !job->lattice.order && !job->one_body) {
    (void)MDL_FLEX_FAIL(c, equality, flex, MDL_E_BAD_REFERENCE,
                        "a strain equality needs a flex whose 'dof' is trilinear or quadratic");
  } else if (strict && shell && !(equality->cell[1] <= -1)) {
    (void)MDL_FLEX_FAIL(c, equality, cell, MDL_E_BAD_VALUE,
                        "for a shell, 'cell' is the number of a patch followed by -1 -1");
  }
  for (size_t axis = 0; job->has_lattice && axis < (shell ? 1 : 3); axis++) {
    const size_t count =
        shell ? mdl_lattice_patch_count(&job->lattice) : (size_t)job->lattice.cells[axis];
    if (!(equality->cell[axis] > -1 && equality->cell[axis] < (double)count)) {
      (void)MDL_FLEX_FAIL(c, equality, cell, MDL_E_BAD_VALUE,
                          "value %zu of 'cell' is %s, and must lie between 0 and %zu", axis + 1,
                          mdl_show(equality->cell[axis]).text, count - 1);
    }
  }
}

void mdl_flex_check_equality(const mdl_compiler *c, const mdl_equality *equality,
                             const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  if (equality->type == MDL_EQ_FLEXSTRAIN) {
    check_strain_cell(c, equality, job);
  }
  if (!mdl_flex_holds(job, MDL_RULE_FLEX_EQUALITY_EXCLUDES_SPRINGS)) {
    return;
  }
  const mdl_elasticity *material = flex->elasticity;
  const bool rod = flex->dim == 1 && mdl_flex_holds(job, MDL_RULE_RODS);
  if (material->young > 0 && material->elastic2d != MDL_ELASTIC2D_BEND && !rod) {
    (void)MDL_FLEX_FAIL(c, equality, flex, MDL_E_CONFLICT,
                        "an equality and 'young' exclude each other, unless the flex only bends");
  } else if (flex->edge->stiffness > 0) {
    (void)MDL_FLEX_FAIL(c, equality, flex, MDL_E_CONFLICT,
                        "an equality and the 'stiffness' of edges exclude each other");
  }
}

static size_t plastic_strains(const mdl_flex_job *job) {
  if (!job->lattice.order) {
    const size_t each = job->flex->dim == 3 ? SPACE_STRAINS : PLANE_STRAINS;
    return job->flex->dim == 3 || mdl_flex_stretches(job->flex) ? each * job->mesh.element_count
                                                                : 0;
  }
  if (!mdl_flex_is_shell(job)) {
    return SPACE_STRAINS * mdl_lattice_cell_count(&job->lattice);
  }
  return mdl_flex_stretches(job->flex) ? PLANE_STRAINS * mdl_lattice_patch_count(&job->lattice) : 0;
}

// A twisting rod keeps a frame for each edge there, and an angle between each two.
void mdl_flex_measure_plastic(const mdl_compiler *c, mdl_flex_job *job) {
  mdl_model *m = c->model;
  const bool elastic = job->flex->elasticity->young > 0 && !m->flex_rigid[job->id];
  const size_t strains = elastic && job->yield[0] > 0 && !job->strained ? plastic_strains(job) : 0;
  const size_t angles =
      elastic && job->yield[1] > 0 && mdl_flex_bends(job->flex) ? job->edge_count : 0;
  const size_t frames = job->twist_joints ? (FRAME_VALUES + 1) * job->chain.length - 1 : 0;
  job->plastic_size = strains + angles + frames;
  MDL_SET_ROW(m->flex_yield, job->id, job->yield);
  m->flex_plasticmode[job->id] =
      (strains ? PLASTIC_STRETCHING : 0) | (angles ? PLASTIC_BENDING : 0);
}

bool mdl_compile_flex_plastic(mdl_compiler *c) {
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_FLEX); id++) {
    const mdl_flex_job *job = &c->flexes->jobs[id];
    c->model->flex_plasticadr[id] =
        job->plastic_size ? mdl_take_places(c, &job->flex->base, &c->model->nplastic,
                                            (int64_t)job->plastic_size, "plastic values")
                          : -1;
  }
  return true;
}
