// A Gmsh file as a mesh: its triangles, or those on the outside of its tetrahedra.
#include "asset/gmsh.h"

#include <string.h>

#include "asset/mesh/formats.h"
#include "base/rules.h"
#include "base/sort.h"

static const uint8_t tetrahedron_faces[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};

typedef struct face {
  int32_t sorted[3];  // its corners, in ascending order
  uint32_t index;     // four for each tetrahedron
} face;

static int32_t corner_of(const mdl_simplices *mesh, size_t index, size_t corner) {
  return mesh->corners == 3
             ? mesh->elements[3 * index + corner]
             : mesh->elements[index - index % 4 + tetrahedron_faces[index % 4][corner]];
}

static int by_corners(const void *a, const void *b, void *user) {
  (void)user;
  return memcmp(((const face *)a)->sorted, ((const face *)b)->sorted, sizeof(int32_t[3]));
}

// A flag for each of the `count` faces that another tetrahedron has too.
static bool *find_inner_faces(mdl_arena *arena, const mdl_simplices *mesh, size_t count) {
  bool *inner = MDL_NEW(arena, bool, count);
  face *faces = MDL_NEW(arena, face, count);
  if (!inner || !faces) {
    return NULL;
  }
  for (size_t i = 0; i < count; i++) {
    const int32_t corners[3] = {corner_of(mesh, i, 0), corner_of(mesh, i, 1),
                                corner_of(mesh, i, 2)};
    faces[i].index = (uint32_t)i;
    for (size_t k = 0; k < 3; k++) {
      faces[i].sorted[(corners[k] > corners[(k + 1) % 3]) + (corners[k] > corners[(k + 2) % 3])] =
          corners[k];
    }
  }
  if (mesh->corners == 3) {
    return inner;
  }
  if (!mdl_sort(arena->heap, faces, count, sizeof *faces, by_corners, NULL)) {
    return NULL;
  }
  for (size_t i = 1; i < count; i++) {
    if (by_corners(&faces[i - 1], &faces[i], NULL) == 0) {
      inner[faces[i - 1].index] = true;
      inner[faces[i].index] = true;
    }
  }
  return inner;
}

// Points inside a solid are left out.
static bool take_surface(mdl_arena *arena, const mdl_simplices *mesh, mdl_mesh_data *data) {
  const size_t count = mesh->corners == 3 ? mesh->element_count : 4 * mesh->element_count;
  const bool *inner = find_inner_faces(arena, mesh, count);
  int32_t *places = MDL_NEW(arena, int32_t, mesh->point_count);
  int32_t *faces = mdl_mesh_data_own(data, mdl_heap_raw(arena->heap, count, 3 * sizeof *faces));
  float *vertices =
      mdl_mesh_data_own(data, mdl_heap_raw(arena->heap, mesh->point_count, 3 * sizeof *vertices));
  if (!inner || !places || !faces || !vertices) {
    return false;
  }
  size_t corners = 0;
  for (size_t i = 0; i < 3 * count; i++) {
    if (!inner[i / 3]) {
      faces[corners] = corner_of(mesh, i / 3, i % 3);
      places[faces[corners++]] = 1;
    }
  }
  for (size_t i = 0; i < mesh->point_count; i++) {
    for (size_t axis = 0; axis < 3; axis++) {
      vertices[3 * data->vertex_count + axis] = (float)mesh->points[3 * i + axis];
    }
    places[i] = places[i] || mesh->corners == 3 ? (int32_t)data->vertex_count++ : -1;
  }
  for (size_t i = 0; i < corners; i++) {
    faces[i] = places[faces[i]];
  }
  data->vertices = vertices;
  data->faces = faces;
  data->face_count = corners / 3;
  return true;
}

bool mdl_decode_gmsh(const mdl_mesh_file *file, mdl_mesh_data *data) {
  const mdl_context *context = file->context;
  const mdl_mesh_label label = file->label;
  if (!mdl_holds(context, MDL_RULE_FLEXCOMP_READS_MESHES)) {
    return mdl_report(context->diags, MDL_E_RELEASE, label.loc,
                      "in this release of MuJoCo, only a flexcomp of type gmsh can read '%s'",
                      label.name);
  }
  mdl_arena arena = {.heap = context->heap};
  mdl_simplices mesh;
  const mdl_file bytes = {.data = file->bytes, .size = file->size};
  const bool ok = mdl_gmsh_decode(context, label.loc, label.name, &bytes, &arena, &mesh) &&
                  (mesh.corners > 2 ||
                   mdl_report(context->diags, MDL_E_BAD_ASSET, label.loc,
                              "'%s' has lines, and needs triangles or tetrahedra", label.name)) &&
                  take_surface(&arena, &mesh, data);
  mdl_arena_free(&arena);
  return ok;
}
