// The elastic constants of triangles and tetrahedra, and of the bending between two triangles.
#include "base/linalg.h"
#include "compile/flex/flex.h"

// The upper triangle over a tetrahedron's six edges. A triangle needs only the first six places.
enum { MATRIX_WIDTH = 21, THICKNESS_PLACE = 6, WIDE_TETRAHEDRON = 24 };

// The gradient of each corner's barycentric coordinate. Returns the area or volume.
static double find_gradients(const mdl_flex_job *job, const int32_t *corners,
                             double gradients[4][3]) {
  const bool solid = job->flex->dim == 3;
  double arms[3][3];
  for (size_t i = 0; i < (solid ? 3 : 2); i++) {
    mdl_sub3(arms[i], mdl_flex_point(job, corners[i + 1]), mdl_flex_point(job, corners[0]));
  }
  if (!solid) {
    // With the normal as a third arm, a triangle is solved like a tetrahedron.
    mdl_cross3(arms[2], arms[0], arms[1]);
  }
  for (size_t i = 0; i < 3; i++) {
    mdl_cross3(gradients[i + 1], arms[(i + 1) % 3], arms[(i + 2) % 3]);
  }
  const double determinant = mdl_dot3(gradients[3], arms[2]);
  mdl_set3(gradients[0], 0, 0, 0);
  for (size_t i = 1; i <= (solid ? 3 : 2); i++) {
    mdl_scale3(gradients[i], gradients[i], 1 / determinant);
    mdl_sub3(gradients[0], gradients[0], gradients[i]);
  }
  return solid ? fabs(determinant) / 6 : sqrt(determinant) / 2;
}

// Strain is a sum over the edges of the change in squared length times sym(ga gb'), where ga and gb
// are the gradients at the edge's ends. Both invariants then need only dot products of gradients.
static void stiffen(const mdl_flex_job *job, const int32_t *corners, double *out) {
  const mdl_elasticity *material = job->flex->elasticity;
  double gradients[4][3] = {{0}};
  double dots[4][4] = {{0}};
  const double measure = find_gradients(job, corners, gradients);
  const bool solid = job->flex->dim == 3;
  const bool textbook = mdl_flex_holds(job, MDL_RULE_TEXTBOOK_ELASTICITY);
  const double bulk = solid ? measure : measure * material->thickness / (textbook ? 1 : 4);
  const double shear = bulk * material->young / (2 * (1 + material->poisson));
  // The energy has half of Lamé's constant, which for a sheet is that of plane stress.
  const double lame = (textbook ? 1 : 2) * shear * material->poisson /
                      (1 - (textbook && !solid ? 1 : 2) * material->poisson);
  for (size_t i = 0; i < job->mesh.corners; i++) {
    for (size_t j = 0; j < job->mesh.corners; j++) {
      dots[i][j] = mdl_dot3(gradients[i], gradients[j]);
    }
  }
  const mdl_edge_table *edges = mdl_edges_of(&job->mesh);
  for (size_t row = 0; row < edges->count; row++) {
    const double *a = dots[edges->ends[row][0]];
    const double *b = dots[edges->ends[row][1]];
    for (size_t column = row; column < edges->count; column++) {
      const size_t c = edges->ends[column][0];
      const size_t d = edges->ends[column][1];
      *out++ = shear * (a[c] * b[d] + a[d] * b[c]) / 2 + lame * a[edges->ends[row][1]] * dots[c][d];
    }
  }
}

size_t mdl_flex_element_width(const mdl_flex_job *job) {
  const bool wide = job->flex->dim == 3 && mdl_flex_holds(job, MDL_RULE_WIDE_TETRAHEDRA);
  return wide ? WIDE_TETRAHEDRON : MATRIX_WIDTH;
}

void mdl_flex_element_stiffness(const mdl_flex_job *job, size_t count, double *out) {
  const bool stretches = job->flex->dim == 3 || mdl_flex_stretches(job->flex);
  for (size_t element = 0; stretches && element < count; element++) {
    stiffen(job, job->mesh.elements + job->mesh.corners * element,
            out + mdl_flex_element_width(job) * element);
  }
  if (mdl_flex_bends(job->flex) && job->yield[1] > 0) {
    out[THICKNESS_PLACE] = job->flex->elasticity->thickness;
  }
}

// One triangle of a flap.
typedef struct wing {
  double arm[3];     // from the edge's start to the tip
  double normal[3];  // edge x arm
  double twice_area;
  double cotangents[2];  // of the angles at the edge's start and end
} wing;

static wing make_wing(const double start[3], const double edge[3], const double tip[3]) {
  wing made;
  mdl_sub3(made.arm, tip, start);
  mdl_cross3(made.normal, edge, made.arm);
  made.twice_area = mdl_norm3(made.normal);
  const double along = mdl_dot3(edge, made.arm);
  made.cotangents[0] = along / made.twice_area;
  made.cotangents[1] = (mdl_dot3(edge, edge) - along) / made.twice_area;
  return made;
}

// The quadratic bending energy of Wardetzky et al., with the cubic term of Garg et al. for a flap
// that is folded at rest.
static void bend(const mdl_flex_job *job, const mdl_flap *flap, double *out) {
  const mdl_elasticity *material = job->flex->elasticity;
  const double *start = mdl_flex_point(job, flap->ends[0]);
  double edge[3];
  mdl_sub3(edge, mdl_flex_point(job, flap->ends[1]), start);
  const wing a = make_wing(start, edge, mdl_flex_point(job, flap->tips[0]));
  const wing b = make_wing(start, edge, mdl_flex_point(job, flap->tips[1]));
  const double shear = material->young / (2 * (1 + material->poisson));
  const double cube = material->thickness * material->thickness * material->thickness;
  const double areas = a.twice_area + b.twice_area;
  const double stiffness = mdl_flex_holds(job, MDL_RULE_TEXTBOOK_ELASTICITY)
                               ? shear * cube / (3 * (1 - material->poisson) * areas)
                               : shear * cube / (4 * areas);
  const double cosine = -mdl_dot3(a.normal, b.normal) / (a.twice_area * b.twice_area);
  const double weights[4] = {a.cotangents[1] + b.cotangents[1], a.cotangents[0] + b.cotangents[0],
                             -(a.cotangents[0] + a.cotangents[1]),
                             -(b.cotangents[0] + b.cotangents[1])};
  for (size_t row = 0; row < 4; row++) {
    for (size_t column = 0; column < 4; column++) {
      *out++ = weights[row] * weights[column] * cosine * stiffness;
    }
  }
  const double length = mdl_norm3(edge);
  if (mdl_flex_holds(job, MDL_RULE_FLAP_REST_CURVATURE)) {
    const double heights = weights[2] * weights[3] / (length * length);  // 1 over their product
    *out = -mdl_dot3(a.normal, b.arm) * heights * heights * stiffness;
    return;
  }
  const double skew = (a.cotangents[0] - a.cotangents[1]) * (b.cotangents[1] - b.cotangents[0]);
  *out = mdl_dot3(a.normal, b.arm) * skew * stiffness / (length * length * length);
}

void mdl_flex_flap_bending(const mdl_flex_job *job, double *out) {
  for (size_t edge = 0; edge < job->edge_count; edge++) {
    if (job->flaps[edge].tips[1] >= 0) {
      bend(job, &job->flaps[edge], out + MDL_FLAP_BENDING_WIDTH * edge);
    }
  }
}
