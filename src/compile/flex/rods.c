// The bending and torsion of a rod, after Bergou et al., "Discrete Elastic Rods". Each vertex
// between two edges is a hinge.
#include "base/linalg.h"
#include "compile/flex/flex.h"
#include "derive/flex/hinges.h"

// A hinge that bends by less, in radians, is straight.
static const double straight = 1e-4;

// Rigidities: a modulus times a moment of the cross-section.
typedef struct section {
  double weak;
  double strong;
  double torsion;
  double half_depth;  // of a box along its weak axis; negative if that is its first size
} section;

typedef struct hinge {
  double binormal[3];  // twice the tangent of half the angle long
  double curvature;    // that length, or 0 if the hinge is straight
  double lengths[2];
} hinge;

typedef struct rod {
  const mdl_compiler *c;
  mdl_arena *arena;
  mdl_flex_job *job;
  section section;
  hinge *hinges;   // for each vertex
  uint8_t *pairs;  // for each vertex, how many records it shares with a neighbour
} rod;

// Roark's approximation of the torsion constant, for half sizes a >= b.
static double box_torsion_constant(double a, double b) {
  static const double thin_strip = 16.0 / 3;
  static const double end_loss = 3.36;
  const double ratio = b / a;
  return a * b * b * b * (thin_strip - end_loss * ratio * (1 - ratio * ratio * ratio * ratio / 12));
}

static section section_of(const mdl_flex_job *job) {
  const mdl_elasticity *material = job->flex->elasticity;
  const double young = material->young;
  const double shear =
      material->shear > 0 ? material->shear : young / (2 * (1 + material->poisson));
  if (material->section == MDL_SECTION_CIRCLE) {
    const double moment = MDL_PI * job->radius * job->radius * job->radius * job->radius / 4;
    return (section){young * moment, young * moment, shear * 2 * moment, 0};
  }
  const double *size = material->sectionsize;
  const double major = fmax(size[0], size[1]);
  const double minor = fmin(size[0], size[1]);
  const double third_of_area = 4 * major * minor / 3;
  return (section){young * third_of_area * minor * minor, young * third_of_area * major * major,
                   shear * box_torsion_constant(major, minor), size[0] < size[1] ? -minor : minor};
}

// False if an edge has no length, or the rod doubles back.
static bool measure(const mdl_flex_job *job, const int32_t vertices[3], hinge *out) {
  double edges[2][3];
  for (size_t i = 0; i < 2; i++) {
    mdl_sub3(edges[i], mdl_flex_point(job, vertices[i + 1]), mdl_flex_point(job, vertices[i]));
    out->lengths[i] = mdl_norm3(edges[i]);
  }
  const double openness = out->lengths[0] * out->lengths[1] + mdl_dot3(edges[0], edges[1]);
  mdl_cross3(out->binormal, edges[0], edges[1]);
  mdl_scale3(out->binormal, out->binormal, 2 / openness);
  out->curvature = mdl_norm3(out->binormal) > straight ? mdl_norm3(out->binormal) : 0;
  return fmin(fmin(out->lengths[0], out->lengths[1]), openness) >= MDL_MINVAL;
}

static double span(const hinge *at) { return at->lengths[0] + at->lengths[1]; }

static bool measure_all(const rod *self) {
  const mdl_flex_job *job = self->job;
  for (int32_t vertex = 0; (size_t)vertex < job->mesh.point_count; vertex++) {
    const mdl_chain_link *link = &job->chain.links[vertex];
    const int32_t vertices[3] = {link->neighbours[0], vertex, link->neighbours[1]};
    if (link->degree == 2 && !measure(job, vertices, &self->hinges[vertex])) {
      return MDL_FLEX_FAIL(self->c, job->flex, element, MDL_E_BAD_VALUE,
                           "at vertex %d, this rod doubles back or has an edge of no length",
                           vertex);
    }
    if (self->hinges[vertex].curvature > 0 && !mdl_flex_holds(job, MDL_RULE_ROD_TWIST)) {
      return MDL_FLEX_FAIL(
          self->c, job->flex, element, MDL_E_RELEASE,
          "this rod bends at vertex %d, and in this release of MuJoCo a rod must be "
          "straight at rest",
          vertex);
    }
  }
  return true;
}

static bool add_record(const rod *self, const double *record) {
  bool ok = true;
  for (size_t i = 0; ok && i < mdl_hinge_width(self->job->release); i++) {
    ok = MDL_PUSH(self->arena, &self->job->hinges, record[i]);
  }
  return ok;
}

static bool add_single(const rod *self, const int32_t vertices[3], int32_t joint) {
  const hinge *at = &self->hinges[vertices[1]];
  const section *cut = &self->section;
  double record[MDL_TWISTING_HINGE_WIDTH] = {vertices[0],
                                             vertices[1],
                                             vertices[2],
                                             -1,
                                             cut->weak / span(at),
                                             (cut->strong - cut->weak) / span(at),
                                             at->curvature,
                                             joint,
                                             cut->torsion / span(at),
                                             cut->half_depth};
  if (!mdl_flex_holds(self->job, MDL_RULE_ROD_TWIST)) {
    record[MDL_HINGE_FOURTH] = cut->weak / span(at);
  }
  return add_record(self, record);
}

// Without twist joints, two curved hinges in a row hold the angle between their planes.
static bool add_pair(const rod *self, const int32_t ends[2]) {
  const mdl_flex_job *job = self->job;
  const int32_t vertices[4] = {mdl_chain_beyond(&job->chain, ends[1], ends[0]), ends[0], ends[1],
                               mdl_chain_beyond(&job->chain, ends[0], ends[1])};
  hinge first;
  hinge second;
  measure(job, vertices, &first);
  measure(job, vertices + 1, &second);
  const double length = first.lengths[1];
  const double scale = self->section.torsion / (2 * length * first.curvature * second.curvature);
  double edge[3];
  double turn[3];
  mdl_sub3(edge, mdl_flex_point(job, ends[1]), mdl_flex_point(job, ends[0]));
  mdl_cross3(turn, first.binormal, second.binormal);
  const double record[MDL_TWISTING_HINGE_WIDTH] = {
      vertices[0],
      vertices[1],
      vertices[2],
      vertices[3],
      self->section.weak / span(&first) / self->pairs[ends[0]],
      self->section.weak / span(&second) / self->pairs[ends[1]],
      first.curvature,
      second.curvature,
      scale * mdl_dot3(first.binormal, second.binormal),
      scale * mdl_dot3(turn, edge) / length};
  return add_record(self, record);
}

static bool joins_curves(const rod *self, const int32_t ends[2]) {
  return self->hinges[ends[0]].curvature > 0 && self->hinges[ends[1]].curvature > 0;
}

static bool add_twistless(const rod *self) {
  const mdl_flex_job *job = self->job;
  for (size_t i = 0; i < 2 * job->edge_count; i++) {
    self->pairs[job->edges[i]] += joins_curves(self, job->edges + i / 2 * 2);
  }
  bool ok = true;
  for (const int32_t *ends = job->edges; ok && ends < job->edges + 2 * job->edge_count; ends += 2) {
    ok = !joins_curves(self, ends) || add_pair(self, ends);
  }
  for (int32_t vertex = 0; ok && (size_t)vertex < job->mesh.point_count; vertex++) {
    const mdl_chain_link *link = &job->chain.links[vertex];
    ok = link->degree != 2 || self->pairs[vertex] ||
         add_single(self, (int32_t[]){link->neighbours[0], vertex, link->neighbours[1]}, -1);
  }
  return ok;
}

// A hinge names the joint of the edge after it.
static bool add_twisting(const rod *self) {
  const mdl_flex_job *job = self->job;
  bool ok = true;
  for (size_t edge = 1; ok && edge < job->chain.length; edge++) {
    ok = add_single(self, job->chain.path + edge - 1, job->twist_joints[edge]);
  }
  return ok;
}

bool mdl_flex_make_rod(const mdl_compiler *c, mdl_arena *arena, const bool *parents,
                       mdl_flex_job *job) {
  const rod self = {.c = c,
                    .arena = arena,
                    .job = job,
                    .section = section_of(job),
                    .hinges = MDL_NEW(arena, hinge, job->mesh.point_count),
                    .pairs = MDL_NEW(arena, uint8_t, job->mesh.point_count)};
  if (!self.hinges || !self.pairs || !mdl_find_chain(arena, &job->mesh, &job->chain) ||
      (mdl_flex_holds(job, MDL_RULE_ROD_TWIST) &&
       !mdl_flex_find_twist_joints(c, arena, parents, job))) {
    return false;
  }
  return !measure_all(&self) || (job->twist_joints ? add_twisting : add_twistless)(&self);
}
