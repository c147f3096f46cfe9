// The finite elements of an interpolated flex: the cells of a volume, or the patches of a shell.
//
// Strain modes with equal stiffness are told apart by rounding alone, so the order of the sums and
// products that lead to a matrix is part of the result.
#include "base/linalg.h"
#include "compile/flex/flex.h"

enum { MOST_NODES = 27, VOLUME = 3, REMEMBERED = 64 };

// A strain equality has a material of its own.
static const double strain_young = 10;
static const double strain_poisson = 0.3;

typedef struct finite_element {
  size_t cell[3];
  size_t normal;  // the axis across a patch, or VOLUME
  bool far;       // a patch is on the upper side of its cell
} finite_element;

// An element with its nodes, which run fastest along the last of its axes.
typedef struct element_shape {
  int32_t order;
  size_t rank;  // the number of its axes
  size_t axes[3];
  size_t node_count;
  double nodes[3 * MOST_NODES];
  double widths[3];  // along each of its axes
} element_shape;

typedef struct material {
  double lame;
  double shear;      // the factor on the inner product of strains
  double thickness;  // 1 for a volume
  double rigidity;   // of a plate
  double poisson;
  bool gauss;  // quadratic cells are sampled at Gauss's points
} material;

static size_t power(size_t base, size_t exponent) {
  return base * (exponent > 1 ? base : 1) * (exponent > 2 ? base : 1);
}

// The place along axis `k` of item `index` in a block of `rank` axes.
static size_t digit(size_t index, size_t side, size_t rank, size_t k) {
  return (k + 1 < rank ? index / power(side, rank - 1 - k) : index) % side;
}

static size_t element_count(const mdl_flex_job *job) {
  return mdl_flex_is_shell(job) ? mdl_lattice_patch_count(&job->lattice)
                                : mdl_lattice_cell_count(&job->lattice);
}

static size_t matrix_side(const mdl_flex_job *job) {
  return 3 * power((size_t)job->lattice.order + 1, mdl_flex_is_shell(job) ? 2 : 3);
}

size_t mdl_flex_cell_stiffness_size(const mdl_flex_job *job) {
  return element_count(job) * matrix_side(job) * matrix_side(job);
}

static size_t cells_along(const mdl_lattice *lattice, size_t axis) {
  return (size_t)lattice->cells[axis % 3];
}

static size_t patches_across(const mdl_lattice *lattice, size_t normal) {
  return cells_along(lattice, normal + 1) * cells_along(lattice, normal + 2);
}

// Patches are numbered side by side, in the order -x +x -y +y -z +z.
static finite_element element_at(const mdl_flex_job *job, size_t index) {
  const mdl_lattice *lattice = &job->lattice;
  finite_element found = {.normal = VOLUME};
  if (!mdl_flex_is_shell(job)) {
    mdl_lattice_cell_at(lattice, index, found.cell);
    return found;
  }
  size_t side = 0;
  for (; index >= patches_across(lattice, side / 2); side++) {
    index -= patches_across(lattice, side / 2);
  }
  found.normal = side / 2;
  found.far = side % 2;
  found.cell[found.normal] = found.far ? cells_along(lattice, found.normal) - 1 : 0;
  found.cell[(found.normal + 1) % 3] = index / cells_along(lattice, found.normal + 2);
  found.cell[(found.normal + 2) % 3] = index % cells_along(lattice, found.normal + 2);
  return found;
}

static size_t patch_index(const mdl_lattice *lattice, const finite_element *patch) {
  size_t index = patch->cell[(patch->normal + 1) % 3] * cells_along(lattice, patch->normal + 2) +
                 patch->cell[(patch->normal + 2) % 3];
  for (size_t side = 0; side < 2 * patch->normal + patch->far; side++) {
    index += patches_across(lattice, side / 2);
  }
  return index;
}

static element_shape shape_of(const mdl_flex_job *job, const finite_element *element) {
  const size_t side = (size_t)job->lattice.order + 1;
  element_shape shape = {.order = job->lattice.order, .rank = 3, .axes = {0, 1, 2}};
  size_t step[3] = {0};
  if (element->normal != VOLUME) {
    shape.rank = 2;
    shape.axes[0] = (element->normal + 1) % 3;
    shape.axes[1] = (element->normal + 2) % 3;
    step[element->normal] = element->far ? side - 1 : 0;
  }
  shape.node_count = power(side, shape.rank);
  for (size_t node = 0; node < shape.node_count; node++) {
    for (size_t k = 0; k < shape.rank; k++) {
      step[shape.axes[k]] = digit(node, side, shape.rank, k);
    }
    mdl_copy3(shape.nodes + 3 * node,
              job->nodes + 3 * mdl_lattice_node(&job->lattice, element->cell, step));
  }
  const double *last = shape.nodes + 3 * (shape.node_count - 1);
  for (size_t k = 0; k < shape.rank; k++) {
    shape.widths[k] = last[shape.axes[k]] - shape.nodes[shape.axes[k]];
  }
  return shape;
}

bool mdl_flex_has_flat_patch(const mdl_flex_job *job) {
  for (size_t i = 0; mdl_flex_is_shell(job) && i < element_count(job); i++) {
    const finite_element patch = element_at(job, i);
    const element_shape shape = shape_of(job, &patch);
    if (shape.widths[0] == 0 || shape.widths[1] == 0) {
      return true;
    }
  }
  return false;
}

// The Lagrange polynomial of a node on the unit interval, or its slope.
static double lagrange(int32_t order, size_t node, double at, bool slope) {
  const double linear[2][2] = {{1 - at, at}, {-1, 1}};
  const double quadratic[2][3] = {{2 * at * at - 3 * at + 1, 4 * (at - at * at), 2 * at * at - at},
                                  {4 * at - 3, 4 * (1 - 2 * at), 4 * at - 1}};
  return order == 1 ? linear[slope][node] : quadratic[slope][node];
}

// The slope along the element's axis `k` of a node's shape function.
static double shape_slope(const element_shape *shape, size_t node, const double at[3], size_t k) {
  double slope = 1;
  for (size_t i = 0; i < shape->rank; i++) {
    const size_t place = digit(node, (size_t)shape->order + 1, shape->rank, i);
    slope *= lagrange(shape->order, place, at[i], i == k);
  }
  return slope;
}

// Sample `index` of the quadrature on the unit interval; returns its weight. Without `gauss`, the
// outer points for order 2 are at the reciprocal of his distance.
static double quadrature(int32_t order, bool gauss, size_t index, double *at) {
  if (order == 1) {
    *at = (index ? 0.5 : -0.5) / sqrt(3) + 0.5;
    return 0.5;
  }
  const double side = index == 2 ? 0.5 : -0.5;
  *at = index ? (gauss ? side * sqrt(3.0 / 5) : side / sqrt(3.0 / 5)) + 0.5 : 0.5;
  return (index ? 5.0 : 8.0) / 9 * 0.5;
}

// The inner product of the strains of a motion along `k` with gradient g and one along `l` with h.
static double strain_product(const double g[3], size_t k, const double h[3], size_t l) {
  if (k != l) {
    return g[l] * h[k] / 2;
  }
  double terms[3];
  for (size_t i = 0; i < 3; i++) {
    terms[i] = i == k ? g[i] * h[i] : g[i] * h[i] / 4;
  }
  terms[k] = terms[0] + terms[1] + terms[2];
  return terms[0] + terms[1] + terms[2];
}

static void add_sample(const element_shape *shape, const material *stuff, const double at[3],
                       double volume, double *matrix) {
  double gradients[MOST_NODES][3] = {{0}};
  for (size_t node = 0; node < shape->node_count; node++) {
    for (size_t k = 0; k < shape->rank; k++) {
      gradients[node][shape->axes[k]] = 1 / shape->widths[k] * shape_slope(shape, node, at, k);
    }
  }
  const size_t side = 3 * shape->node_count;
  for (size_t i = 0; i < shape->node_count * shape->rank; i++) {
    const size_t k = shape->axes[i % shape->rank];
    const double *g = gradients[i / shape->rank];
    double *row = matrix + side * (3 * (i / shape->rank) + k);
    for (size_t node = 0; node < shape->node_count; node++) {
      for (size_t j = 0; j < shape->rank; j++) {
        const size_t l = shape->axes[j];
        row[3 * node + l] -= stuff->lame * g[k] * gradients[node][l] * volume;
        row[3 * node + l] -= stuff->shear * strain_product(g, k, gradients[node], l) * volume;
      }
    }
  }
}

// The negated stiffness of linear elasticity; a patch resists only motion in its plane.
static void integrate(const element_shape *shape, const material *stuff, double *matrix) {
  for (size_t sample = 0; sample < shape->node_count; sample++) {
    double at[3] = {0};
    double weight = 1;
    double measure = 1;
    for (size_t k = 0; k < shape->rank; k++) {
      const size_t place = digit(sample, (size_t)shape->order + 1, shape->rank, k);
      weight *= quadrature(shape->order, stuff->gauss, place, &at[k]);
      measure *= shape->widths[k];
    }
    add_sample(shape, stuff, at, weight * measure * stuff->thickness, matrix);
  }
}

// The same over the part of a cell that has those weights.
static void integrate_part(const element_shape *shape, const material *stuff, const double *weights,
                           double *matrix) {
  const size_t side = mdl_sample_count(shape->order);
  const double volume = shape->widths[0] * shape->widths[1] * shape->widths[2];
  for (size_t sample = 0; sample < side * side * side; sample++) {
    double at[3];
    for (size_t k = 0; k < 3; k++) {
      at[k] = mdl_sample_place(shape->order, digit(sample, side, 3, k));
    }
    add_sample(shape, stuff, at, weights[sample] * volume, matrix);
  }
}

static material material_of(const mdl_flex_job *job, bool strained) {
  const mdl_elasticity *given = job->flex->elasticity;
  const double young = strained ? strain_young : given->young;
  const double poisson = strained ? strain_poisson : given->poisson;
  const bool shell = mdl_flex_is_shell(job);
  const double thickness = shell ? given->thickness : 1;
  const bool corrected = mdl_flex_holds(job, MDL_RULE_CELL_SHEAR);
  return (material){
      .lame = shell ? young * poisson / (1 - poisson * poisson)
                    : young * poisson / (1 + poisson) / (1 - 2 * poisson),
      .shear = (corrected ? 2 : 1) * (young / (2 * (1 + poisson))),
      .thickness = thickness,
      .rigidity = young * thickness * thickness * thickness / (12 * (1 - poisson * poisson)),
      .poisson = poisson,
      .gauss = corrected};
}

// The widths of a regular grid differ only by rounding, so a few matrices serve all its elements.
typedef struct known_matrix {
  size_t normal;
  double widths[3];
  const double *matrix;
} known_matrix;

static const double *recall(const known_matrix *known, size_t count, const known_matrix *wanted) {
  for (size_t i = 0; i < count; i++) {
    const double *widths = known[i].widths;
    if (known[i].normal == wanted->normal && widths[0] == wanted->widths[0] &&
        widths[1] == wanted->widths[1] && widths[2] == wanted->widths[2]) {
      return known[i].matrix;
    }
  }
  return NULL;
}

static void add_twists(const mdl_flex_job *job, const material *stuff, double *out) {
  for (size_t i = 0; i < element_count(job); i++) {
    const finite_element patch = element_at(job, i);
    const element_shape shape = shape_of(job, &patch);
    const double area = fabs(shape.widths[0] * shape.widths[1]);
    mdl_add_twist_mode(out + i * matrix_side(job) * matrix_side(job), shape.nodes,
                       (size_t)shape.order + 1, patch.normal,
                       stuff->rigidity * (1 - stuff->poisson) * 4 / area);
  }
}

bool mdl_flex_cell_stiffness(mdl_heap *heap, const mdl_flex_job *job, double *out) {
  const material stuff = material_of(job, job->strained);
  const size_t size = matrix_side(job) * matrix_side(job);
  double *work = mdl_heap_raw(heap, 2 * size, sizeof *work);
  if (!work) {
    return false;
  }
  known_matrix known[REMEMBERED];
  size_t made = 0;
  for (size_t i = 0; i < element_count(job); i++) {
    if (job->cells.empty && job->cells.empty[i]) {
      continue;
    }
    double *matrix = out + i * size;
    const finite_element element = element_at(job, i);
    const element_shape shape = shape_of(job, &element);
    const double *weights = mdl_cell_weights(&job->cells, i);
    known_matrix wanted = {.normal = element.normal, .matrix = matrix};
    // Among finite cells, the first full one stands for all.
    if (!job->cells.weights) {
      mdl_copy3(wanted.widths, shape.widths);
    }
    const double *same =
        weights ? NULL : recall(known, made < REMEMBERED ? made : REMEMBERED, &wanted);
    if (same) {
      memcpy(matrix, same, size * sizeof *matrix);
      continue;
    }
    if (weights) {
      integrate_part(&shape, &stuff, weights, matrix);
    } else {
      integrate(&shape, &stuff, matrix);
      known[made++ % REMEMBERED] = wanted;
    }
    if (job->strained) {
      mdl_strain_modes(matrix, matrix_side(job), work);
    }
  }
  if (job->strained && mdl_flex_is_shell(job)) {
    add_twists(job, &stuff, out);
  }
  mdl_heap_free(heap, work);
  return true;
}

// A patch as seen from the middle of one of its edges.
typedef struct hinge_leaf {
  double at[3];  // the first two are its own coordinates there
  double normal[3];
  double length;  // of the edge
  double depth;   // away from the edge
} hinge_leaf;

// `middle` is in the coordinates of the patch's cell, and the edge runs along the axis `along`.
static hinge_leaf leaf_at(const mdl_flex_job *job, const finite_element *patch,
                          const double middle[3], size_t along) {
  const element_shape shape = shape_of(job, patch);
  hinge_leaf leaf = {.at = {middle[shape.axes[0]], middle[shape.axes[1]]}};
  double tangents[2][3] = {{0}};
  for (size_t k = 0; k < 2; k++) {
    for (size_t node = 0; node < shape.node_count; node++) {
      mdl_add_scaled3(tangents[k], tangents[k], shape.nodes + 3 * node,
                      shape_slope(&shape, node, leaf.at, k));
    }
    *(shape.axes[k] == along ? &leaf.length : &leaf.depth) = mdl_norm3(tangents[k]);
  }
  mdl_cross3(leaf.normal, tangents[0], tangents[1]);
  return leaf;
}

// Write the hinge at one end of a patch along `axis`, unless the patch beyond it came first.
static bool write_hinge(const mdl_flex_job *job, size_t index, size_t axis, bool far, double *out) {
  const finite_element patch = element_at(job, index);
  const size_t along = 3 - patch.normal - axis;
  double middle[3] = {0.5, 0.5, 0.5};
  middle[patch.normal] = patch.far;
  middle[axis] = far;
  hinge_leaf a = leaf_at(job, &patch, middle, along);
  finite_element beyond = patch;
  if (patch.cell[axis] == (far ? cells_along(&job->lattice, axis) - 1 : 0)) {
    beyond.normal = axis;
    beyond.far = far;
  } else {
    beyond.cell[axis] = far ? patch.cell[axis] + 1 : patch.cell[axis] - 1;
    middle[axis] = !far;
  }
  const size_t other = patch_index(&job->lattice, &beyond);
  if (other < index) {
    return false;
  }
  hinge_leaf b = leaf_at(job, &beyond, middle, along);
  if (mdl_normalize(a.normal, 3) > 0 && mdl_normalize(b.normal, 3) > 0) {
    const double rigidity = material_of(job, false).rigidity;
    const double hinge[MDL_HINGE_BENDING_WIDTH] = {
        (double)index,
        (double)other,
        a.at[0],
        a.at[1],
        b.at[0],
        b.at[1],
        rigidity * (a.length + b.length) / (a.depth + b.depth),
        a.normal[0] - b.normal[0],
        a.normal[1] - b.normal[1],
        a.normal[2] - b.normal[2]};
    memcpy(out, hinge, sizeof hinge);
  }
  return true;
}

void mdl_flex_hinge_bending(const mdl_flex_job *job, double *out) {
  size_t count = 0;
  for (size_t index = 0; index < element_count(job); index++) {
    const size_t normal = element_at(job, index).normal;
    for (size_t edge = 0; edge < 4; edge++) {
      count += write_hinge(job, index, (normal + 1 + edge / 2) % 3, edge % 2,
                           out + 1 + MDL_HINGE_BENDING_WIDTH * count);
    }
  }
  out[0] = (double)count;
}
