// From authored mesh data to the arrays of a model, in three steps of rising cost.
//
//   mdl_mesh_measure    frame, inertia and bounds: all that lowering and saving need
//   mdl_mesh_add_hull   the convex hull and its polygons, after which every size is known
//   mdl_mesh_write...   the large arrays, straight into their final place
#ifndef MDL_ASSET_MESH_MESH_H
#define MDL_ASSET_MESH_MESH_H

#include "asset/mesh/data.h"
#include "asset/mesh/hull.h"
#include "asset/mesh/polygons.h"
#include "mjcf_enums.h"

typedef struct mdl_mesh_params {
  double scale[3];
  double ref_pos[3];
  double ref_quat[4];
  mdl_mesh_inertia inertia;
  int32_t max_hull_vertices;  // negative for no limit
  bool is_builtin;  // so that its hull comes from qhull, and has the very polygons of MuJoCo's
  bool smooth_normals;
  bool keep_frame;  // leave the vertices where they are, as a distance function needs
} mdl_mesh_params;

typedef struct mdl_mesh_shape {
  double pos[3];  // the principal frame, in which the finished vertices are given
  double quat[4];
  double measure;  // the volume, or the area of a shell
  double box[3];   // half sizes of the solid box with the same inertia for its mass
  double lower[3];
  double upper[3];
} mdl_mesh_shape;

typedef struct mdl_mesh_geometry {
  mdl_mesh_label label;
  mdl_mesh_params params;
  mdl_mesh_data data;
  bool has_hull_faces;  // in `data`, because the author gave none
  mdl_release release;
  mdl_mesh_shape shape;
  // What solid and hollow geoms take for the shape in releases where the geom chooses. The measure
  // of a flat mesh as a solid is 0.
  mdl_mesh_shape as_solid;
  mdl_mesh_shape as_shell;
  mdl_hull hull;          // empty until needed
  mdl_polygons polygons;  // empty until mdl_mesh_add_hull
} mdl_mesh_geometry;

// The arrays of `data` must be valid and outlive `mesh`. Free `mesh` after a failure too.
bool mdl_mesh_measure(const mdl_context *context, mdl_mesh_label label, const mdl_mesh_data *data,
                      const mdl_mesh_params *params, mdl_mesh_geometry *mesh);

// Call this for a mesh that collides, and for one to which measuring gave a hull.
bool mdl_mesh_add_hull(const mdl_context *context, mdl_mesh_geometry *mesh);

void mdl_mesh_geometry_free(mdl_heap *heap, mdl_mesh_geometry *mesh);

// The radius of the sphere about the principal frame's origin that holds the bounds.
double mdl_mesh_radius(const mdl_mesh_shape *shape);

// Fit a sphere, capsule, cylinder, ellipsoid or box to the inertia box or to the bounds. Entries of
// `size` that it does not use are kept, and all three are multiplied by `scale`. Its frame is
// `pos`, `shape->quat`.
void mdl_mesh_fit(const mdl_mesh_shape *shape, mdl_geom_type kind, bool to_bounds, double scale,
                  double size[3], double pos[3]);

// The same for releases that fit to the bounds by enclosing the vertices. `offset` is counted
// from the mesh's frame; they do not turn it with that frame.
void mdl_mesh_enclose(const mdl_mesh_geometry *mesh, mdl_geom_type kind, double scale,
                      double size[3], double offset[3]);

// The shape that a geom with this `shellinertia` has.
const mdl_mesh_shape *mdl_mesh_shape_for(const mdl_mesh_geometry *mesh, bool shell);

static inline size_t mdl_mesh_normal_count(const mdl_mesh_geometry *mesh) {
  return mesh->data.normal_count ? mesh->data.normal_count : mesh->data.vertex_count;
}

// Where one mesh's part of each model array starts. A mesh without texture coordinates leaves
// `face_texcoords` alone.
typedef struct mdl_surface_arrays {
  float *vertices;
  float *normals;
  float *texcoords;
  int32_t *faces;
  int32_t *face_normals;
  int32_t *face_texcoords;
} mdl_surface_arrays;

// The first writes all but the normals. They may run at the same time.
void mdl_mesh_write_surface(const mdl_mesh_geometry *mesh, const mdl_surface_arrays *out);
bool mdl_mesh_write_normals(mdl_heap *heap, const mdl_mesh_geometry *mesh,
                            const mdl_surface_arrays *out);

enum { MDL_MESH_EXTREMA = 27 };

typedef struct mdl_hull_arrays {
  int32_t *graph;
  int32_t *extrema;
  double *polygon_normals;
  int32_t *polygon_starts;  // counted from `first_polygon_vertex`
  int32_t *polygon_sizes;
  int32_t *polygon_vertices;
  int32_t *map_starts;  // one for each vertex, likewise
  int32_t *map_sizes;
  int32_t *map;  // the polygons at each vertex; as long as `polygon_vertices`
  int32_t first_polygon_vertex;
} mdl_hull_arrays;

// A mesh without a hull needs this too, for its `map_starts`.
void mdl_mesh_write_hull(const mdl_mesh_geometry *mesh, const mdl_hull_arrays *out);

// The finished vertices before they are rounded to floats: a heap block, or NULL.
double *mdl_mesh_finished_points(mdl_heap *heap, const mdl_mesh_geometry *mesh);

#endif
