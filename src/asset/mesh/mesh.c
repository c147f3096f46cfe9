// Measuring a mesh: its checks, faces, centre, principal frame and bounds.
#include "asset/mesh/mesh.h"

#include <float.h>

#include "asset/mesh/edges.h"
#include "asset/mesh/kernels.h"
#include "asset/mesh/moments.h"
#include "asset/mesh/placement.h"
#include "asset/mesh/single.h"
#include "base/eigen.h"

enum { MIN_VERTICES = 4, BOX_INERTIA_FACTOR = 6 };

static bool refuse(const mdl_context *context, const mdl_mesh_geometry *mesh, const char *fault,
                   const char *advice) {
  mdl_report(context->diags, MDL_E_BAD_ASSET, mesh->label.loc, "mesh '%s' %s", mesh->label.name,
             fault);
  mdl_hint(context->diags, "%s", advice);
  return false;
}

// For a fault of the surface, whose cause can be that most of it was never read.
static bool refuse_surface(const mdl_context *context, const mdl_mesh_geometry *mesh,
                           const char *fault, const char *advice, const char *advice_in_urdf) {
  if (!mesh->data.has_unread_objects) {
    return refuse(context, mesh, fault, mdl_wording(mesh->label.loc, advice, advice_in_urdf));
  }
  mdl_report(context->diags, MDL_E_BAD_ASSET, mesh->label.loc,
             "mesh '%s' %s; MuJoCo reads only the first object or group of its file",
             mesh->label.name, fault);
  mdl_hint(context->diags, "remove the file's 'o' and 'g' lines");
  return false;
}

static bool check_counts(const mdl_context *context, const mdl_mesh_geometry *mesh) {
  const mdl_mesh_data *data = &mesh->data;
  if (data->vertex_count == 0) {
    return refuse(context, mesh, "has no vertices",
                  "give it a file with geometry in it, inline vertices or a builtin shape");
  }
  if (data->vertex_count < MIN_VERTICES) {
    return refuse(context, mesh, "has fewer than 4 vertices",
                  "add a vertex, or use a primitive geom");
  }
  // Without indices of their own they take the vertices', so even an OBJ file needs enough.
  const bool fit = data->format == MDL_MESH_OBJ ? data->texcoord_count >= data->vertex_count
                                                : data->texcoord_count == data->vertex_count;
  if (data->texcoord_count && !data->face_texcoords && !fit) {
    return refuse(context, mesh, "does not have one pair of texture coordinates for each vertex",
                  "only an OBJ file can give them for each corner of a face");
  }
  return true;
}

static bool is_sliver(const mdl_mesh_data *data, int32_t face) {
  double normal[3];
  mdl_face_area_normal(normal, data->vertices, data->faces + 3 * (size_t)face);
  return mdl_norm3(normal) / 2 <= sqrt(MDL_MINVAL);
}

// An edge along which two faces, slivers aside, run the same way, or -1.
static int32_t find_repeated_edge(const mdl_mesh_data *data, const mdl_edges *edges,
                                  int32_t *earlier_edge_to) {
  for (int32_t i = 0; i < (int32_t)(3 * data->face_count); i++) {
    const int32_t edge = edges->leaving[i];
    int32_t *earlier = &earlier_edge_to[data->faces[mdl_edge_next(edge)]];
    if (*earlier < 0 || data->faces[*earlier] != data->faces[edge] ||
        is_sliver(data, *earlier / 3)) {
      *earlier = edge;
    } else if (!is_sliver(data, edge / 3)) {
      return edge;
    }
  }
  return -1;
}

static bool check_winding(const mdl_context *context, const mdl_mesh_geometry *mesh) {
  const mdl_mesh_data *data = &mesh->data;
  mdl_edges edges = {0};
  int32_t *earlier = mdl_heap_raw(context->heap, data->vertex_count, sizeof *earlier);
  bool ok = earlier && mdl_edges_index(context->heap, data->faces, data->face_count,
                                       data->vertex_count, &edges);
  if (ok) {
    memset(earlier, -1, data->vertex_count * sizeof *earlier);
    const int32_t edge = find_repeated_edge(data, &edges, earlier);
    if (edge >= 0) {
      ok = mdl_report(context->diags, MDL_E_BAD_ASSET, mesh->label.loc,
                      "two faces of mesh '%s' both run from vertex %d to vertex %d, counted from "
                      "0, so it has no clear inside",
                      mesh->label.name, data->faces[edge], data->faces[mdl_edge_next(edge)]);
      mdl_hint(context->diags, "wind all faces the same way, or use inertia=\"convex\"");
    }
  }
  mdl_heap_free(context->heap, edges.starts);
  mdl_heap_free(context->heap, earlier);
  return ok;
}

// Earlier releases reverse the faces of a mirrored MSH file on reading, but not their normals and
// texture coordinates. Some reverse all three again on mirroring.
static bool reverse_faces(const mdl_context *context, mdl_mesh_geometry *mesh) {
  mdl_mesh_data *data = &mesh->data;
  int32_t *faces = mdl_heap_raw(context->heap, data->face_count, 3 * sizeof *faces);
  if (!faces) {
    return false;
  }
  for (size_t i = 0; i < 3 * data->face_count; i += 3) {
    faces[i] = data->faces[i];
    faces[i + 1] = data->faces[i + 2];
    faces[i + 2] = data->faces[i + 1];
  }
  data->faces = mdl_mesh_data_own(data, faces);
  if (mdl_mesh_is_reversed(mesh)) {
    mdl_report(context->diags, MDL_W_SURPRISE, mesh->label.loc,
               "mirroring turns mesh '%s' inside out, because it comes from an MSH file",
               mesh->label.name);
    mdl_hint(context->diags, "convert the file to OBJ or STL");
  }
  return true;
}

static mdl_hull_request hull_request(const mdl_mesh_geometry *mesh, bool in_qhull_order) {
  return (mdl_hull_request){.label = mesh->label,
                            .vertices = mesh->data.vertices,
                            .vertex_count = mesh->data.vertex_count,
                            .max_vertices = mesh->params.max_hull_vertices,
                            .in_qhull_order = in_qhull_order};
}

static bool settle_faces(const mdl_context *context, mdl_mesh_geometry *mesh) {
  mdl_mesh_data *data = &mesh->data;
  if (data->format == MDL_MESH_MSH && data->face_count && mdl_mesh_is_mirrored(&mesh->params) &&
      mdl_holds_in(mesh->release, MDL_RULE_MSH_REVERSED_ON_READING) &&
      !reverse_faces(context, mesh)) {
    return false;
  }
  if (mesh->params.inertia == MDL_MESH_INERTIA_EXACT && !check_winding(context, mesh)) {
    return false;
  }
  if (data->face_count && mesh->params.inertia != MDL_MESH_INERTIA_CONVEX) {
    return true;
  }
  // These faces are written or summed over, so their order shows in values that match MuJoCo's.
  const mdl_hull_request request = hull_request(mesh, true);
  if (!mdl_hull_build(context, &request, &mesh->hull)) {
    return false;
  }
  if (data->face_count == 0) {
    mesh->has_hull_faces = true;
    data->faces = mesh->hull.faces;
    data->face_count = mesh->hull.face_count;
  }
  return true;
}

static bool is_single(const mdl_mesh_geometry *mesh) {
  return mdl_holds_in(mesh->release, MDL_RULE_SINGLE_PRECISION_MESHES);
}

static mdl_mesh_surface own_surface(const mdl_mesh_geometry *mesh, const double *points) {
  return (mdl_mesh_surface){points, mesh->data.faces, mesh->data.face_count,
                            mdl_mesh_is_reversed(mesh), is_single(mesh)};
}

// The surface that bounds the mass.
static mdl_mesh_surface mass_surface(const mdl_mesh_geometry *mesh, const double *points) {
  if (mesh->params.inertia == MDL_MESH_INERTIA_CONVEX) {
    return (mdl_mesh_surface){points, mesh->hull.faces, mesh->hull.face_count, false,
                              is_single(mesh)};
  }
  return own_surface(mesh, points);
}

static bool refuse_size(const mdl_context *context, const mdl_mesh_geometry *mesh) {
  return refuse(
      context, mesh, "is too large for its vertices to be stored",
      mdl_wording(mesh->label.loc, "check its scale, refpos and refquat", "check its 'scale'"));
}

static bool refuse_volume(const mdl_context *context, const mdl_mesh_geometry *mesh,
                          double volume) {
  if (volume > -MDL_MINVAL) {
    return refuse_surface(
        context, mesh, "is flat or tiny: its volume is below 1e-15",
        "check its scale, or set inertia=\"shell\" to spread its mass over its surface",
        "check its 'scale', or use a <box> in its place");
  }
  return refuse(context, mesh, "has a negative volume",
                mesh->params.inertia == MDL_MESH_INERTIA_CONVEX
                    ? "a mirroring scale turns the hull inside out; use inertia=\"legacy\""
                    : "its faces point inwards; reverse them, or use inertia=\"convex\"");
}

// How the frame of a mesh is being found.
typedef struct weighing {
  double *points;
  double apex[3];  // the centre of the surface, from which the pyramids reach to the faces
  mdl_mesh_inertia model;
} weighing;

static bool find_centre(const mdl_context *context, mdl_mesh_geometry *mesh, weighing *w) {
  const mdl_mesh_surface own = own_surface(mesh, w->points);
  const mdl_first_moment skin = mdl_surface_moment(&own);
  if (!isfinite(skin.weight)) {
    return refuse_size(context, mesh);
  }
  if (skin.weight < MDL_MINVAL) {
    return refuse(context, mesh, "has a surface area below 1e-15",
                  "check that its faces are triangles and that no scale is zero");
  }
  mdl_divide3(w->apex, skin.sum, skin.weight);
  const mdl_mesh_surface surface = mass_surface(mesh, w->points);
  mdl_first_moment mass = mdl_pyramid_moment(&surface, w->model, w->apex);
  if (mass.weight < MDL_MINVAL && mdl_holds_in(mesh->release, MDL_RULE_GEOM_CHOOSES_MESH_SHELL)) {
    w->model = MDL_MESH_INERTIA_SHELL;
    mass = mdl_pyramid_moment(&surface, w->model, w->apex);
  }
  if (mass.weight < MDL_MINVAL) {
    return refuse_volume(context, mesh, mass.weight);
  }
  mdl_divide3(mesh->shape.pos, mass.sum, mass.weight);
  return true;
}

// No moment of a real body exceeds the sum of the others, give or take rounding.
static bool is_physical(const double moments[3]) {
  static const double relative_slack = 1e-6;
  static const double absolute_slack = 1e-9;
  return moments[2] > 0 &&
         moments[1] + moments[2] >= moments[0] * (1 - relative_slack) - absolute_slack;
}

// Set the measure, the axes and the box of `shape`, about the origin. Returns whether a real body
// could have that inertia.
static bool find_axes(const mdl_context *context, const mdl_mesh_surface *surface,
                      mdl_mesh_inertia model, mdl_mesh_shape *shape) {
  // The eigensolver's tolerance is absolute, so the density that the release assumes matters.
  const double water = 1000;
  const double density = surface->single ? water : 1;
  double tensor[9];
  double moments[3];
  shape->measure = surface->single ? mdl_inertia_tensor_single(surface, model, density, tensor)
                                   : mdl_inertia_tensor(surface, model, tensor);
  const double vertex_noise = 1e-7;  // of single precision
  mdl_principal_axes(mdl_release_of(context), moments, shape->quat, tensor, vertex_noise);
  for (size_t axis = 0; axis < 3; axis++) {
    const double excess = moments[(axis + 1) % 3] + moments[(axis + 2) % 3] - moments[axis];
    // Rounding can push the excess of a flat shell below zero.
    shape->box[axis] = sqrt(fmax(BOX_INERTIA_FACTOR * excess / (shape->measure * density), 0)) / 2;
  }
  return is_physical(moments);
}

static bool find_bounds(const mdl_context *context, mdl_mesh_geometry *mesh) {
  const mdl_placement placement = mdl_mesh_placement(mesh);
  mdl_kernels()->find_bounds(&placement, &mesh->data, mesh->shape.lower, mesh->shape.upper);
  return mdl_mesh_radius(&mesh->shape) <= FLT_MAX || refuse_size(context, mesh);
}

static bool find_frame(const mdl_context *context, mdl_mesh_geometry *mesh, weighing *w) {
  const mdl_placement placement = mdl_mesh_placement(mesh);
  mdl_kernels()->scale_vertices(&placement, &mesh->data, w->points);
  if (!find_centre(context, mesh, w)) {
    return false;
  }
  double centre[3];
  mdl_copy3(centre, mesh->shape.pos);
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    mdl_sub3(w->points + 3 * i, w->points + 3 * i, centre);
  }
  const mdl_mesh_surface surface = mass_surface(mesh, w->points);
  if (!find_axes(context, &surface, w->model, &mesh->shape)) {
    return refuse_surface(context, mesh, "has an inertia that no real body has",
                          "close its surface, or use inertia=\"convex\"", "close its surface");
  }
  if (mesh->params.keep_frame) {
    mdl_set3(mesh->shape.pos, 0, 0, 0);
    mdl_set4(mesh->shape.quat, 1, 0, 0, 0);
  }
  return true;
}

// Where the geom chooses, MuJoCo weighs the shell after it has moved the vertices to the frame of
// the solid, and takes the centre that it finds there for the position of that frame.
static void weigh_both_ways(const mdl_context *context, mdl_mesh_geometry *mesh,
                            const weighing *w) {
  mesh->as_solid = mesh->shape;
  mesh->as_shell = mesh->shape;
  if (w->model == MDL_MESH_INERTIA_SHELL) {
    mdl_set3(mesh->as_solid.pos, 0, 0, 0);
    mdl_set4(mesh->as_solid.quat, 1, 0, 0, 0);
    mesh->as_solid.measure = 0;
    return;
  }
  const mdl_placement placement = mdl_mesh_placement(mesh);
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    mdl_finished_vertex(w->points + 3 * i, &placement, mesh->data.vertices, i);
  }
  const mdl_mesh_surface surface = mass_surface(mesh, w->points);
  const mdl_first_moment skin = mdl_pyramid_moment(&surface, MDL_MESH_INERTIA_SHELL, w->apex);
  mdl_divide3(mesh->as_shell.pos, skin.sum, skin.weight);
  (void)find_axes(context, &surface, MDL_MESH_INERTIA_SHELL, &mesh->as_shell);
  mdl_copy4(mesh->as_shell.quat, mesh->shape.quat);
}

bool mdl_mesh_measure(const mdl_context *context, mdl_mesh_label label, const mdl_mesh_data *data,
                      const mdl_mesh_params *params, mdl_mesh_geometry *mesh) {
  *mesh = (mdl_mesh_geometry){.label = label,
                              .params = *params,
                              .data = mdl_mesh_data_view(data),
                              .release = mdl_release_of(context)};
  if (!check_counts(context, mesh) || !settle_faces(context, mesh)) {
    return false;
  }
  weighing w = {.points = mdl_heap_raw(context->heap, data->vertex_count, 3 * sizeof *w.points),
                .model = params->inertia};
  const bool ok = w.points && find_frame(context, mesh, &w) && find_bounds(context, mesh);
  if (ok && mdl_holds(context, MDL_RULE_GEOM_CHOOSES_MESH_SHELL)) {
    weigh_both_ways(context, mesh, &w);
  }
  mdl_heap_free(context->heap, w.points);
  return ok;
}

const mdl_mesh_shape *mdl_mesh_shape_for(const mdl_mesh_geometry *mesh, bool shell) {
  if (!mdl_holds_in(mesh->release, MDL_RULE_GEOM_CHOOSES_MESH_SHELL)) {
    return &mesh->shape;
  }
  return shell ? &mesh->as_shell : &mesh->as_solid;
}

bool mdl_mesh_add_hull(const mdl_context *context, mdl_mesh_geometry *mesh) {
  const mdl_hull_request request =
      hull_request(mesh, context->options->qhull || mesh->params.is_builtin);
  return (mesh->hull.graph || mdl_hull_build(context, &request, &mesh->hull)) &&
         mdl_polygons_merge(context->heap, &mesh->data, &mesh->hull, &mesh->polygons);
}

void mdl_mesh_geometry_free(mdl_heap *heap, mdl_mesh_geometry *mesh) {
  mdl_mesh_data_free(heap, &mesh->data);
  mdl_heap_free(heap, mesh->hull.graph);
  mdl_heap_free(heap, mesh->polygons.sizes);
  mdl_heap_free(heap, mesh->polygons.vertices);
  mesh->hull = (mdl_hull){0};
  mesh->polygons = (mdl_polygons){0};
}
