// The bounding box and bounding-volume tree of a flex, and its vertices as shares of that box.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "compile/flex/flex.h"

static bool is_active(const mdl_flex_job *job, size_t element) {
  return !job->layers || job->layers[element] < job->flex->contact->activelayers;
}

size_t mdl_flex_leaf_count(const mdl_flex_job *job) {
  size_t count = 0;
  for (size_t element = 0; element < job->mesh.element_count; element++) {
    count += is_active(job, element);
  }
  return count;
}

static mdl_bvh_leaf leaf_of(const mdl_flex_job *job, size_t element) {
  const mdl_bounds bounds = mdl_bounds_of_element(&job->mesh, element);
  double box[6];
  for (size_t axis = 0; axis < 3; axis++) {
    box[axis] = (bounds.max[axis] + bounds.min[axis]) / 2;
    box[3 + axis] = (bounds.max[axis] - bounds.min[axis]) / 2 + job->radius;
  }
  return mdl_bvh_aligned_leaf((int32_t)element, box);
}

// The box around the active elements with their radius, never quite flat. `leaves` may be NULL.
static mdl_bounds gather_leaves(const mdl_flex_job *job, mdl_bvh_leaf *leaves) {
  mdl_bounds all = {0};
  size_t count = 0;
  for (size_t element = 0; element < job->mesh.element_count; element++) {
    if (is_active(job, element)) {
      const mdl_bvh_leaf leaf = leaf_of(job, element);
      all = count ? all : leaf.bounds;
      mdl_bounds_include(&all, leaf.bounds.min);
      mdl_bounds_include(&all, leaf.bounds.max);
      if (leaves) {
        leaves[count] = leaf;
      }
      count++;
    }
  }
  for (size_t axis = 0; axis < 3; axis++) {
    const double padding = all.max[axis] - all.min[axis] < MDL_EPS ? MDL_EPS : 0;
    all.min[axis] -= padding;
    all.max[axis] += padding;
  }
  return all;
}

static void measure_in_box(const mdl_flex_job *job, const mdl_bounds *box, double size[3],
                           double *shares) {
  for (size_t axis = 0; axis < 3; axis++) {
    const double centre = (box->max[axis] + box->min[axis]) / 2;
    size[axis] = (box->max[axis] - box->min[axis]) / 2 - job->radius;
    for (size_t i = axis; i < 3 * job->mesh.point_count; i += 3) {
      const double offset = job->mesh.points[i] - centre;
      shares[i] = (size[axis] > MDL_MINVAL ? offset / (2 * size[axis]) : 0) + 0.5;
    }
  }
}

static void measure_in_lattice(const mdl_flex_job *job, double size[3], double *shares) {
  const mdl_bounds box = mdl_bounds_of_points(job->nodes, job->flex->node.count);
  for (size_t axis = 0; axis < 3; axis++) {
    const double width = box.max[axis] - box.min[axis];
    size[axis] = width / 2;
    for (size_t i = 0; i < job->mesh.point_count; i++) {
      const double along = mdl_dot3(job->axes + 3 * axis, job->mesh.points + 3 * i);
      shares[3 * i + axis] = (along - box.min[axis]) / width;
    }
  }
}

bool mdl_flex_write_volumes(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_model *m = c->model;
  const size_t count = ((size_t)m->flex_bvhnum[job->id] + 1) / 2;
  mdl_bvh_leaf *leaves = count ? mdl_heap_raw(c->context->heap, count, sizeof *leaves) : NULL;
  if (count && !leaves) {
    return false;
  }
  const mdl_bounds box = gather_leaves(job, leaves);
  if (leaves) {
    const int64_t first = m->flex_bvhadr[job->id];
    const mdl_bvh tree = {.depth = m->bvh_depth + first,
                          .child = m->bvh_child + 2 * first,
                          .nodeid = m->bvh_nodeid + first};
    mdl_bvh_build(leaves, count, &tree);
    mdl_heap_free(c->context->heap, leaves);
  }
  double *size = m->flex_size + 3 * job->id;
  double *shares = m->flex_vert0 + 3 * (size_t)m->flex_vertadr[job->id];
  if (job->lattice.order) {
    measure_in_lattice(job, size, shares);
  } else {
    measure_in_box(job, &box, size, shares);
  }
  return true;
}
