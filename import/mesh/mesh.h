// From the mesh files of any format to those that MuJoCo reads.
#ifndef IMPORT_MESH_MESH_H
#define IMPORT_MESH_MESH_H

#include "common/job.h"

typedef struct corner {
  float point[3];
  float normal[3];
  float uv[2];
} corner;

// Triangles, each with three corners of its own.
typedef struct surface {
  corner *corners;
  size_t count;
  bool has_normals;
  bool has_uvs;
} surface;

// What one material covers in a file.
typedef struct part {
  surface shape;
  const char *material;  // its name; empty if it has none
  bool has_color;
  float rgba[4];
  const char *texture;  // as the file names it; empty if there is none
  mdl_bytes image;      // the texture, if it lies inside the file
} part;

typedef struct mesh_file {
  VECTOR(part) parts;
  words missing;  // files that it refers to, such as an MTL
  bool has_vertex_colors;
} mesh_file;

// decode.c

// Read a file that is asked for `at`, in metres and with its nodes in place. False after a report.
bool read_mesh_file(const job *work, arena *memory, place at, const char *path, mesh_file *file);

// scene.c

// The parts of a file pass from one process to another as a run of these.
typedef struct record {
  enum { RECORD_PART, RECORD_MISSING, RECORD_ERROR, RECORD_END } kind;
  bool has_vertex_colors;
  part contents;  // without its pointers
  size_t text_sizes[2];
} record;

// Have assimp read `contents`, which are those of `path`, and write records. Each is followed by
// its two texts, its image and its corners.
void write_scene(const job *work, const char *path, const mdl_bytes *contents, buffer *out);

// surface.c

// Apply a 3 x 4 matrix to whole triangles. Where it mirrors, they still face outwards.
void transform_surface(surface *shape, const double matrix[12]);

// Drop the triangles that have no area, and give a flat surface a little thickness, since MuJoCo
// needs a volume. False if next to nothing is left.
bool solidify(arena *memory, surface *shape);

typedef VECTOR(surface) surfaces;

// The parts that share no vertex.
surfaces split_into_pieces(arena *memory, const surface *shape);

// The share of its convex hull that it fills.
double convexity(arena *memory, const surface *shape);

void write_obj(arena *scratch, buffer *out, const surface *shape);

// image.c

// A PNG or JPEG image as PNG; empty for any other, or a damaged one.
mdl_bytes image_as_png(arena *memory, const mdl_bytes *image);

#endif
