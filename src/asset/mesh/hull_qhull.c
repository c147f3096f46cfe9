// Convex hulls from qhull, with MuJoCo's order of vertices, neighbours and faces.
#include "asset/mesh/hull_qhull.h"

#include <libqhull_r/qhull_ra.h>
#include <stdio.h>

#include "base/points.h"
#include "base/rules.h"

enum {
  SIMPLEX_VERTICES = 4,
  COMMAND_SIZE = 64,
  MESSAGE_SIZE = 256,
  OVER_BUDGET = -1,  // none of qhull's exit codes
  // A step is a test of whether two facets meet at a convex edge.
  STEPS_ALWAYS_ALLOWED = 1 << 20,
  STEPS_PER_HULL_VERTEX = 32,
  FACETS_PER_STEP = 16,
};

// Every vertex goes to qhull: leaving out inner ones would change the order of the result.
typedef struct hull_input {
  size_t count;
  double *points;
  int32_t *ranks;  // where each point comes among the hull's vertices
  int32_t *marks;  // the last hull vertex, plus one, that listed the point as a neighbour
} hull_input;

static bool gather_input(mdl_heap *heap, const mdl_hull_request *request, hull_input *input) {
  input->count = request->vertex_count;
  input->points = mdl_heap_raw(heap, input->count, 3 * sizeof(double));
  input->ranks = mdl_heap_array(heap, input->count, 2 * sizeof(int32_t));
  if (!input->points || !input->ranks) {
    return false;
  }
  input->marks = input->ranks + input->count;
  for (size_t i = 0; i < input->count; i++) {
    mdl_widen3(input->points + 3 * i, request->vertices, i);
  }
  return true;
}

// An ordinary hull earns more steps than it takes. The rest admits the finest discs that CAD
// programs export, though they take seconds.
static uint64_t steps_allowed(uint64_t max_asset_size, uint64_t hull_vertices) {
  return STEPS_ALWAYS_ALLOWED + max_asset_size + STEPS_PER_HULL_VERTEX * hull_vertices;
}

// qhull takes quadratic time over a face with thousands of corners, and qh_qhull cannot be stopped.
// So the points are added here, in its order.
static bool add_points(qhT *qh, int32_t max_vertices, uint64_t max_asset_size) {
  uint64_t steps = 0;
  qh->facet_next = qh->facet_list;
  while (max_vertices < 0 || qh->num_vertices < max_vertices) {
    facetT *facet = NULL;
    pointT *furthest = qh_nextfurthest(qh, &facet);
    if (!furthest) {
      break;
    }
    qh->num_outside--;
    zzval_(Zcentrumtests) = 0;
    (void)qh_addpoint(qh, furthest, facet, False);
    steps += (uint64_t)zzval_(Zcentrumtests);
    // To find the furthest point of all, it visits every facet.
    steps += qh->PICKfurthest ? (uint64_t)qh->num_facets / FACETS_PER_STEP : 0;
    if (steps > steps_allowed(max_asset_size, (uint64_t)qh->num_vertices)) {
      return false;
    }
  }
  return true;
}

// Returns qhull's exit code, or OVER_BUDGET. Qt triangulates, and Q5 skips a last pass that only
// measures precision. With a limit, Q9 adds the furthest point first and TA stops after so many.
static int run_qhull(const mdl_context *context, qhT *qh, const hull_input *input,
                     int32_t max_vertices) {
  char command[COMMAND_SIZE] = "qhull Qt Q5";
  if (max_vertices >= 0) {
    (void)snprintf(command, sizeof command, "qhull Qt Q5 %s TA%d",
                   mdl_holds(context, MDL_RULE_HULL_TAKES_FURTHEST_FIRST) ? "Q9" : "",
                   max_vertices - SIMPLEX_VERTICES);
  }
  switch (setjmp(qh->errexit)) {
    case qh_ERRnone:
      break;
    case qh_ERRmem:
      return qh_ERRmem;
    default:
      return qh_ERRqhull;
  }
  qh->NOerrexit = False;
  qh_initflags(qh, command);
  qh_init_B(qh, input->points, (int)input->count, 3, False);
  qh_initbuild(qh);
  if (!add_points(qh, max_vertices, context->options->max_asset_size)) {
    return OVER_BUDGET;
  }
  qh_buildhull(qh);  // has nothing left to add, and tidies up
  qh_triangulate(qh);
  qh_vertexneighbors(qh);
  return qh_ERRnone;
}

static size_t point_of(const hull_input *input, const vertexT *vertex) {
  return (size_t)(vertex->point - input->points) / 3;
}

static size_t corner_point(const hull_input *input, const facetT *facet, size_t corner) {
  return point_of(input, facet->vertices->e[corner].p);
}

static void copy_vertices_and_faces(const qhT *qh, const hull_input *input, const mdl_hull *hull) {
  int32_t rank = 0;
  for (const vertexT *vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
    input->ranks[point_of(input, vertex)] = rank;
    hull->vertices[rank++] = (int32_t)point_of(input, vertex);
  }
  int32_t *face = hull->faces;
  for (const facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
    *face++ = (int32_t)corner_point(input, facet, facet->toporient ? 1 : 0);
    *face++ = (int32_t)corner_point(input, facet, facet->toporient ? 0 : 1);
    *face++ = (int32_t)corner_point(input, facet, 2);
  }
}

// False when the lists are not those of a closed surface, which has as many as it has corners.
static bool copy_neighbours(const qhT *qh, const hull_input *input, const mdl_hull *hull) {
  int32_t *out = hull->neighbours;
  int32_t rank = 0;
  for (const vertexT *vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
    hull->neighbour_starts[rank++] = (int32_t)(out - hull->neighbours);
    input->marks[point_of(input, vertex)] = rank;
    for (const setelemT *facet = vertex->neighbors->e; facet->p; facet++) {
      for (size_t corner = 0; corner < 3; corner++) {
        const size_t point = corner_point(input, facet->p, corner);
        if (input->marks[point] != rank && out < hull->faces) {
          input->marks[point] = rank;
          *out++ = input->ranks[point];
        }
      }
    }
    if (out == hull->faces) {
      return false;
    }
    *out++ = MDL_END_OF_NEIGHBOURS;
  }
  return out == hull->faces;
}

static bool report_failure(const mdl_context *context, mdl_mesh_label label) {
  mdl_report(context->diags, MDL_E_BAD_ASSET, label.loc, "qhull finds no convex hull for mesh '%s'",
             label.name);
  mdl_hint(context->diags, "a mesh that is nearly flat needs more thickness");
  return false;
}

static bool report_excess(const mdl_context *context, mdl_mesh_label label) {
  mdl_report(context->diags, MDL_E_LIMIT, label.loc,
             "the convex hull of mesh '%s' takes more steps than the limit allows (max_asset_size)",
             label.name);
  mdl_hint(context->diags,
           "give its flat sides fewer corners, set a low maxhullvert, or raise max_asset_size");
  return false;
}

// It takes about as many steps as the square of the corners.
bool mdl_hull_side_fits(const mdl_context *context, mdl_mesh_label label, uint64_t corners) {
  const uint64_t steps = mdl_amount((double)corners * (double)corners);
  return steps <= steps_allowed(context->options->max_asset_size, corners) ||
         report_excess(context, label);
}

static bool solve(const mdl_context *context, const mdl_hull_request *request,
                  const hull_input *input, qhT *qh, mdl_hull *hull) {
  const int status = run_qhull(context, qh, input, request->max_vertices);
  if (status == OVER_BUDGET) {
    return report_excess(context, request->label);
  }
  if (status == qh_ERRmem) {
    context->heap->fault = MDL_HEAP_EXHAUSTED;
    return false;
  }
  if (status != qh_ERRnone) {
    return report_failure(context, request->label);
  }
  if (!mdl_hull_allocate(context->heap, (size_t)qh->num_vertices, (size_t)qh->num_facets, false,
                         hull)) {
    return false;
  }
  copy_vertices_and_faces(qh, input, hull);
  return copy_neighbours(qh, input, hull) || report_failure(context, request->label);
}

// qhull insists on a stream for its messages, so it gets one that ends in a buffer.
static bool solve_quietly(const mdl_context *context, const mdl_hull_request *request,
                          const hull_input *input, mdl_hull *hull) {
  char messages[MESSAGE_SIZE];
  FILE *stream = fmemopen(messages, sizeof messages, "w");
  if (!stream) {
    context->heap->fault = MDL_HEAP_EXHAUSTED;
    return false;
  }
  qhT qh;
  qh_zero(&qh, stream);
  qh_init_A(&qh, NULL, stream, stream, 0, NULL);
  const bool ok = solve(context, request, input, &qh, hull);
  int unfreed_blocks = 0;
  int unfreed_bytes = 0;
  qh_freeqhull(&qh, !qh_ALL);
  qh_memfreeshort(&qh, &unfreed_blocks, &unfreed_bytes);
  (void)fclose(stream);
  return ok;
}

bool mdl_qhull_build(const mdl_context *context, const mdl_hull_request *request, mdl_hull *hull) {
  hull_input input = {0};
  const bool ok =
      gather_input(context->heap, request, &input) && solve_quietly(context, request, &input, hull);
  mdl_heap_free(context->heap, input.points);
  mdl_heap_free(context->heap, input.ranks);
  return ok;
}
