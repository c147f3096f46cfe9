// The nodes of an octree, breadth first, and the distances at their corners.
#include "asset/octree.h"
#include "asset/octree_distance.h"
#include "base/parallel.h"

enum {
  CORNERS = 8,
  ROW = MDL_OCTREE_SIDE + 1,
  LATTICE_SIZE = ROW * ROW * ROW,
  SAMPLES_PER_JOB = 2048,
};

// A point of the finest grid.
typedef struct site {
  uint8_t at[3];
} site;

typedef struct writer {
  const mdl_octree *octree;
  const mdl_solid *solid;
  const mdl_octree_arrays *out;
  site *origins;     // the lowest corner of each node
  bool *known;       // for each point of the lattice
  double *distance;  // likewise
  site *samples;     // the points that are measured on the mesh
  size_t sample_count;
} writer;

static size_t place_of(site s) { return ((size_t)s.at[2] * ROW + s.at[1]) * ROW + s.at[0]; }

static site corner_of(site origin, int span, int corner) {
  for (int axis = 0; axis < 3; axis++) {
    origin.at[axis] = (uint8_t)(origin.at[axis] + (corner >> axis & 1) * span);
  }
  return origin;
}

// `point` is any point of the cell, short of its upper faces.
static bool is_divided(const mdl_octree *octree, int depth, const int point[3]) {
  const int shift = MDL_OCTREE_DEPTH - depth;
  const int at[3] = {point[0] >> shift, point[1] >> shift, point[2] >> shift};
  return depth < MDL_OCTREE_DEPTH && octree->divided[mdl_octree_cell(depth, at)];
}

// The size of the largest cells that have `s` as a corner.
static int span_of(site s) {
  return 1 << __builtin_ctz((unsigned)(s.at[0] | s.at[1] | s.at[2] | MDL_OCTREE_SIDE));
}

// Whether the point lies on an edge or face of an undivided cell without being its corner. Such a
// point takes its value from that cell, so that the field has no steps.
static bool is_hanging(const mdl_octree *octree, site s) {
  const int depth = MDL_OCTREE_DEPTH - 1 - __builtin_ctz((unsigned)span_of(s));
  for (int side = 0; depth >= 0 && side < CORNERS; side++) {
    int point[3];
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
      point[axis] = s.at[axis] - (side >> axis & 1);
      inside = inside && point[axis] >= 0 && point[axis] < MDL_OCTREE_SIDE;
    }
    if (inside && !is_divided(octree, depth, point)) {
      return true;
    }
  }
  return false;
}

// The mean over the ends of the edge, or the corners of the face, that `s` is the middle of.
static double interpolate(const writer *w, site s) {
  const int span = span_of(s);
  double sum = 0;
  for (int corner = 0; corner < CORNERS; corner++) {
    site end = s;
    for (int axis = 0; axis < 3; axis++) {
      const int step = s.at[axis] & span;
      end.at[axis] = (uint8_t)(s.at[axis] + (corner >> axis & 1 ? step : -step));
    }
    sum += w->distance[place_of(end)];
  }
  return sum / CORNERS;
}

static void write_nodes(writer *w) {
  const mdl_octree_arrays *out = w->out;
  int32_t count = 1;
  out->depth[0] = 0;
  for (size_t node = 0; node < w->octree->node_count; node++) {
    const site origin = w->origins[node];
    const int point[3] = {origin.at[0], origin.at[1], origin.at[2]};
    const int span = MDL_OCTREE_SIDE >> out->depth[node];
    for (size_t axis = 0; axis < 3; axis++) {
      const double *low = &w->octree->planes[axis][point[axis]];
      out->aabb[6 * node + axis] = (low[0] + low[span]) / 2;
      out->aabb[6 * node + 3 + axis] = (low[span] - low[0]) / 2;
    }
    const bool divided = is_divided(w->octree, out->depth[node], point);
    for (int corner = 0; corner < CORNERS; corner++) {
      out->child[CORNERS * node + corner] = divided ? count : -1;
      if (divided) {
        w->origins[count] = corner_of(origin, span / 2, corner);
        out->depth[count++] = out->depth[node] + 1;
      }
      const site s = corner_of(origin, span, corner);
      if (!w->known[place_of(s)] && !is_hanging(w->octree, s)) {
        w->known[place_of(s)] = true;
        w->samples[w->sample_count++] = s;
      }
    }
  }
}

static bool measure_samples(const mdl_context *context, void *shared, size_t job) {
  (void)context;
  const writer *w = shared;
  int32_t face = 0;
  for (size_t i = job * SAMPLES_PER_JOB; i < w->sample_count && i / SAMPLES_PER_JOB == job; i++) {
    const site s = w->samples[i];
    const double point[3] = {w->octree->planes[0][s.at[0]], w->octree->planes[1][s.at[1]],
                             w->octree->planes[2][s.at[2]]};
    w->distance[place_of(s)] = mdl_solid_distance(w->solid, point, &face);
  }
  return true;
}

// Larger cells come first, so what a hanging point depends on is always known.
static void write_coefficients(const writer *w) {
  for (size_t node = 0; node < w->octree->node_count; node++) {
    for (int corner = 0; corner < CORNERS; corner++) {
      const site s = corner_of(w->origins[node], MDL_OCTREE_SIDE >> w->out->depth[node], corner);
      const size_t place = place_of(s);
      if (!w->known[place]) {
        w->known[place] = true;
        w->distance[place] = interpolate(w, s);
      }
      w->out->coeff[CORNERS * node + corner] = w->distance[place];
    }
  }
}

bool mdl_octree_write(const mdl_context *context, const mdl_octree *octree, const mdl_solid *solid,
                      const mdl_octree_arrays *out) {
  mdl_arena scratch = {.heap = context->heap};
  writer w = {.octree = octree,
              .solid = solid,
              .out = out,
              .origins = MDL_NEW(&scratch, site, octree->node_count),
              .known = MDL_NEW(&scratch, bool, LATTICE_SIZE),
              .distance = mdl_arena_raw(&scratch, LATTICE_SIZE, sizeof(double)),
              .samples = mdl_arena_raw(&scratch, LATTICE_SIZE, sizeof(site))};
  bool ok = w.origins && w.known && w.distance && w.samples;
  if (ok) {
    write_nodes(&w);
    const size_t jobs = (w.sample_count + SAMPLES_PER_JOB - 1) / SAMPLES_PER_JOB;
    ok = mdl_parallel(context, jobs, measure_samples, &w);
  }
  if (ok) {
    write_coefficients(&w);
  }
  mdl_arena_free(&scratch);
  return ok;
}
