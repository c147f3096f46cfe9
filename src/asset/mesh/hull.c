// The layout of a hull, and the choice between the two ways to build one.
#include "asset/mesh/hull.h"

#include "asset/mesh/hull_qhull.h"
#include "asset/mesh/hull_surface.h"
#include "base/points.h"

enum { GRAPH_HEADER = 2 };

// How many dimensions the vertices span, judged from the first that are in general position.
static size_t spanned_dimensions(const float *vertices, size_t count) {
  double origin[3];
  double line[3] = {0};
  double normal[3] = {0};
  double point[3];
  double reach = 0;
  mdl_widen3(origin, vertices, 0);
  for (size_t i = 1; i < count && reach <= MDL_MINVAL; i++) {
    mdl_widen3(point, vertices, i);
    mdl_sub3(line, point, origin);
    reach = mdl_norm3(line);
  }
  if (reach <= MDL_MINVAL) {
    return 0;
  }
  bool has_plane = false;
  for (size_t i = 1; i < count && !has_plane; i++) {
    mdl_widen3(point, vertices, i);
    mdl_sub3(point, point, origin);
    mdl_cross3(normal, line, point);
    const double distance = mdl_norm3(point);
    has_plane = distance >= MDL_MINVAL && mdl_norm3(normal) > MDL_MINVAL * reach * distance;
  }
  if (!has_plane) {
    return 1;
  }
  mdl_divide3(normal, normal, mdl_norm3(normal));
  for (size_t i = 1; i < count; i++) {
    mdl_widen3(point, vertices, i);
    if (fabs(mdl_dot3(normal, point) - mdl_dot3(normal, origin)) > MDL_MINVAL * reach) {
      return 3;
    }
  }
  return 2;
}

bool mdl_hull_check(const mdl_context *context, const mdl_hull_request *request) {
  static const char *const places[] = {"at one point", "on one line", "in one plane"};
  static const char *const stand_ins[] = {"a small sphere", "a thin capsule", "a thin box"};
  const size_t dimensions = spanned_dimensions(request->vertices, request->vertex_count);
  if (dimensions == 3) {
    return true;
  }
  mdl_report(context->diags, MDL_E_BAD_ASSET, request->label.loc,
             "mesh '%s' has no convex hull, because all its vertices lie %s", request->label.name,
             places[dimensions]);
  mdl_hint(context->diags, "give it some thickness, or let %s collide in its place",
           stand_ins[dimensions]);
  return false;
}

static size_t graph_size(size_t vertices, size_t faces) {
  return GRAPH_HEADER + 3 * (vertices + 2 * faces);
}

mdl_hull mdl_hull_of_graph(int32_t *graph) {
  mdl_hull hull = {.vertex_count = (size_t)graph[0], .face_count = (size_t)graph[1]};
  hull.graph = graph;
  hull.graph_size = graph_size(hull.vertex_count, hull.face_count);
  hull.neighbour_starts = graph + GRAPH_HEADER;
  hull.vertices = hull.neighbour_starts + hull.vertex_count;
  hull.neighbours = hull.vertices + hull.vertex_count;
  hull.faces = hull.neighbours + hull.vertex_count + 3 * hull.face_count;
  return hull;
}

bool mdl_hull_allocate(mdl_heap *heap, size_t vertices, size_t faces, bool with_twins,
                       mdl_hull *hull) {
  const size_t size = graph_size(vertices, faces);
  int32_t *graph = mdl_heap_raw(heap, size + (with_twins ? 3 * faces : 0), sizeof *graph);
  if (!graph) {
    return false;
  }
  graph[0] = (int32_t)vertices;
  graph[1] = (int32_t)faces;
  *hull = mdl_hull_of_graph(graph);
  hull->twins = with_twins ? graph + size : NULL;
  return true;
}

static mdl_quickhull_status build_exactly(mdl_heap *heap, const mdl_hull_request *request,
                                          mdl_hull *hull) {
  mdl_hull_surface surface = {
      .points = mdl_grid_snap(heap, request->vertices, request->vertex_count),
      .point_count = request->vertex_count};
  mdl_quickhull_status status =
      surface.points ? mdl_quickhull(heap, mdl_quickhull_budget(surface.point_count), &surface)
                     : MDL_QUICKHULL_NO_MEMORY;
  if (status == MDL_QUICKHULL_DONE && !mdl_hull_of_surface(heap, &surface, hull)) {
    status = MDL_QUICKHULL_NO_MEMORY;
  }
  mdl_heap_free(heap, surface.points);
  mdl_heap_free(heap, surface.faces);
  return status;
}

bool mdl_hull_build(const mdl_context *context, const mdl_hull_request *request, mdl_hull *hull) {
  *hull = (mdl_hull){0};
  if (!mdl_hull_check(context, request)) {
    return false;
  }
  const mdl_quickhull_status status = request->in_qhull_order || request->max_vertices >= 0
                                          ? MDL_QUICKHULL_DECLINED
                                          : build_exactly(context->heap, request, hull);
  return status == MDL_QUICKHULL_DECLINED ? mdl_qhull_build(context, request, hull)
                                          : status == MDL_QUICKHULL_DONE;
}
