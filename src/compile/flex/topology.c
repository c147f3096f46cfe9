// How the elements of a flex hang together: edges, flaps, the border and the layers behind it.
#include <string.h>

#include "compile/flex/flex.h"

enum { NONE = -1, HASH_BITS = 64 };

static const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);

// Both are indexed by the dimension less 1. The corners of a facet go round it as seen from
// outside.
static const mdl_edge_table edge_tables[3] = {
    {1, {{0, 1}}},
    {3, {{1, 2}, {2, 0}, {0, 1}}},
    {6, {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {0, 3}, {1, 3}}},
};

// For each corner, the facet across from it.
static const uint8_t facet_tables[3][4][3] = {
    {{1}, {0}},
    {{1, 2}, {2, 0}, {0, 1}},
    {{1, 3, 2}, {0, 2, 3}, {0, 3, 1}, {0, 1, 2}},
};

const mdl_edge_table *mdl_edges_of(const mdl_simplices *mesh) {
  return &edge_tables[mesh->corners - 2];
}

// ---- Edges ----

typedef struct edge_index {
  int32_t *slots;  // an edge plus 1, or 0
  unsigned bits;
} edge_index;

// Edges are numbered as they first appear.
static int32_t edge_between(mdl_flex_job *job, const edge_index *index, int32_t a, int32_t b) {
  const int32_t low = a < b ? a : b;
  const int32_t high = a < b ? b : a;
  const uint64_t key = (uint64_t)low << (HASH_BITS / 2) | (uint64_t)high;
  size_t slot = (size_t)(key * golden_ratio >> (HASH_BITS - index->bits));
  for (; index->slots[slot]; slot = (slot + 1) & (((size_t)1 << index->bits) - 1)) {
    const int32_t *ends = job->edges + 2 * (size_t)(index->slots[slot] - 1);
    if (ends[0] == low && ends[1] == high) {
      return index->slots[slot] - 1;
    }
  }
  job->edges[2 * job->edge_count] = low;
  job->edges[2 * job->edge_count + 1] = high;
  index->slots[slot] = (int32_t)++job->edge_count;
  return index->slots[slot] - 1;
}

// Edge i of a triangle lies across from corner i. Of three triangles on one edge, the middle one is
// left out.
static bool find_flaps(mdl_arena *arena, mdl_flex_job *job) {
  job->flaps = mdl_arena_raw(arena, job->edge_count, sizeof *job->flaps);
  int32_t seen = 0;
  for (size_t i = 0; job->flaps && i < 3 * job->mesh.element_count; i++) {
    const int32_t *corners = job->mesh.elements + i - i % 3;
    mdl_flap *flap = &job->flaps[job->element_edges[i]];
    if (job->element_edges[i] == seen) {
      *flap = (mdl_flap){{corners[(i + 1) % 3], corners[(i + 2) % 3]}, {corners[i % 3], NONE}};
      if (mdl_flex_holds(job, MDL_RULE_FLAPS_FOLLOW_EDGES)) {
        memcpy(flap->ends, job->edges + 2 * (size_t)seen, sizeof flap->ends);
      }
      seen++;
    } else {
      flap->tips[1] = corners[i % 3];
    }
  }
  return job->flaps != NULL;
}

bool mdl_flex_find_edges(mdl_arena *arena, mdl_flex_job *job) {
  const mdl_simplices *mesh = &job->mesh;
  const mdl_edge_table *table = mdl_edges_of(mesh);
  const size_t most = table->count * mesh->element_count;
  edge_index index = {.bits = 1};
  while ((size_t)1 << index.bits <= most + most / 4) {
    index.bits++;
  }
  index.slots = mdl_heap_array(arena->heap, (size_t)1 << index.bits, sizeof *index.slots);
  job->edges = mdl_arena_raw(arena, 2 * most, sizeof *job->edges);
  job->element_edges = mdl_arena_raw(arena, most, sizeof *job->element_edges);
  const bool ok = index.slots && job->edges && job->element_edges;
  for (size_t element = 0; ok && element < mesh->element_count; element++) {
    const int32_t *corners = mesh->elements + mesh->corners * element;
    for (size_t i = 0; i < table->count; i++) {
      job->element_edges[table->count * element + i] =
          edge_between(job, &index, corners[table->ends[i][0]], corners[table->ends[i][1]]);
    }
  }
  mdl_heap_free(arena->heap, index.slots);
  const bool flapped =
      mdl_flex_bends(job->flex) || mdl_flex_holds(job, MDL_RULE_FLAPS_OF_ALL_SHEETS);
  return ok && (job->flex->dim != 2 || !flapped || find_flaps(arena, job));
}

// ---- The border ----

// What is left of an element without one of its corners.
typedef struct facet {
  int32_t vertices[3];  // ascending, then zeros
  int32_t corner;       // the one left out, as a place in the list of elements
} facet;

typedef struct border_search {
  mdl_flex_job *job;
  mdl_arena *arena;  // for the results
  mdl_arena scratch;
  size_t dim;
  size_t count;
  facet *facets;  // ordered by their vertices, then by element
  bool *outer;    // for each element, whether it has a facet to itself
} border_search;

static size_t element_of(const border_search *self, size_t place) {
  return (size_t)self->facets[place].corner / (self->dim + 1);
}

static int32_t facet_vertex(const border_search *self, size_t corner, size_t which) {
  const size_t local = corner % (self->dim + 1);
  return self->job->mesh.elements[corner - local + facet_tables[self->dim - 1][local][which]];
}

static facet make_facet(const border_search *self, size_t corner) {
  facet made = {.corner = (int32_t)corner};
  for (size_t i = 0; i < self->dim; i++) {
    const int32_t vertex = facet_vertex(self, corner, i);
    size_t place = i;
    for (; place > 0 && made.vertices[place - 1] > vertex; place--) {
      made.vertices[place] = made.vertices[place - 1];
    }
    made.vertices[place] = vertex;
  }
  return made;
}

// A counting sort for each vertex of a facet, the last first.
static bool sort_facets(border_search *self) {
  const size_t points = self->job->mesh.point_count;
  facet *from = mdl_arena_raw(&self->scratch, self->count, sizeof *from);
  facet *to = mdl_arena_raw(&self->scratch, self->count, sizeof *to);
  uint32_t *starts = mdl_arena_raw(&self->scratch, points + 1, sizeof *starts);
  if (!from || !to || !starts) {
    return false;
  }
  for (size_t i = 0; i < self->count; i++) {
    from[i] = make_facet(self, i);
  }
  for (size_t digit = self->dim; digit-- > 0;) {
    memset(starts, 0, (points + 1) * sizeof *starts);
    for (size_t i = 0; i < self->count; i++) {
      starts[from[i].vertices[digit] + 1]++;
    }
    for (size_t i = 0; i < points; i++) {
      starts[i + 1] += starts[i];
    }
    for (size_t i = 0; i < self->count; i++) {
      to[starts[from[i].vertices[digit]]++] = from[i];
    }
    facet *sorted = to;
    to = from;
    from = sorted;
  }
  self->facets = from;
  return true;
}

// Whether the facet at `place` is the same as the one before it, which joins their elements.
static bool repeats(const border_search *self, size_t place) {
  return place > 0 && place < self->count &&
         memcmp(self->facets[place - 1].vertices, self->facets[place].vertices,
                sizeof self->facets->vertices) == 0;
}

static bool find_shell(border_search *self) {
  self->outer = MDL_NEW(&self->scratch, bool, self->job->mesh.element_count);
  bool ok = self->outer != NULL;
  for (size_t place = 0; ok && place < self->count; place++) {
    if (repeats(self, place) || repeats(self, place + 1)) {
      continue;
    }
    self->outer[element_of(self, place)] = true;
    for (size_t i = 0; ok && i < self->dim; i++) {
      ok = MDL_PUSH(self->arena, &self->job->shell,
                    facet_vertex(self, (size_t)self->facets[place].corner, i));
    }
  }
  return ok;
}

static bool add_pair(const border_search *self, size_t element_place, size_t vertex_place) {
  mdl_flex_job *job = self->job;
  return MDL_PUSH(self->arena, &job->pairs, (int32_t)element_of(self, element_place)) &&
         MDL_PUSH(self->arena, &job->pairs, job->mesh.elements[self->facets[vertex_place].corner]);
}

// At the border, each of two neighbours is kept apart from the other's far corner.
static bool find_pairs(const border_search *self) {
  bool ok = true;
  for (size_t place = 1; ok && place < self->count; place++) {
    if (repeats(self, place) &&
        (self->outer[element_of(self, place - 1)] || self->outer[element_of(self, place)])) {
      ok = add_pair(self, place, place - 1) && add_pair(self, place - 1, place);
    }
  }
  return ok;
}

// A search in breadth from the outer tetrahedra. One that it never meets lies deeper than any
// could.
static bool find_layers(border_search *self) {
  const size_t elements = self->job->mesh.element_count;
  const int32_t unreached = (int32_t)elements + 1;
  int32_t *layers = mdl_arena_raw(self->arena, elements, sizeof *layers);
  uint32_t *places = mdl_arena_raw(&self->scratch, self->count, sizeof *places);
  size_t *queue = mdl_arena_raw(&self->scratch, elements, sizeof *queue);
  if (!layers || !places || !queue) {
    return false;
  }
  for (size_t place = 0; place < self->count; place++) {
    places[self->facets[place].corner] = (uint32_t)place;
  }
  size_t queued = 0;
  for (size_t element = 0; element < elements; element++) {
    layers[element] = self->outer[element] ? 0 : unreached;
    if (self->outer[element]) {
      queue[queued++] = element;
    }
  }
  for (size_t head = 0; head < queued; head++) {
    // Each of the four facets may have its like before it and after it.
    for (size_t way = 0; way < 8; way++) {
      const size_t after = way % 2;
      const size_t seam = places[4 * queue[head] + way / 2] + after;
      const size_t other = repeats(self, seam) ? element_of(self, seam + after - 1) : queue[head];
      if (layers[other] == unreached) {
        layers[other] = layers[queue[head]] + 1;
        queue[queued++] = other;
      }
    }
  }
  self->job->layers = layers;
  return true;
}

bool mdl_flex_find_border(mdl_arena *arena, mdl_flex_job *job) {
  border_search self = {.job = job,
                        .arena = arena,
                        .scratch = {.heap = arena->heap},
                        .dim = job->mesh.corners - 1,
                        .count = job->mesh.corners * job->mesh.element_count};
  const bool ok = sort_facets(&self) && find_shell(&self) &&
                  (self.dim == 3 ? find_layers(&self) : find_pairs(&self));
  mdl_arena_free(&self.scratch);
  return ok;
}
