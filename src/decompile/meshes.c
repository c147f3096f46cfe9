// Meshes as OBJ files, in the frame and units of their authors' files.
#include <float.h>
#include <math.h>
#include <string.h>

#include "asset/mesh/mesh.h"
#include "asset/mesh/normals.h"
#include "base/linalg.h"
#include "base/number.h"
#include "base/points.h"
#include "decompile/decompiler.h"
#include "spec/geom.h"

enum { SAMPLED_HULL_FACES = 64, DECIMAL = 10 };

// One mesh of the model, as its file had it.
typedef struct source_mesh {
  mdl_decompiler *decompiler;
  mdl_arena arena;
  size_t id;
  mdl_mesh *element;
  double turn[9];  // from the principal frame
  mdl_mesh_data data;
} source_mesh;

// A coordinate that lies within `error` of a much rounder number was that number.
static float unround(double value, double error) {
  const double margin = 20;
  double scale = 1;
  while (error > 0 && scale * DECIMAL * margin * error < 1) {
    scale *= DECIMAL;
  }
  const double rounded = round(value * scale) / scale;
  return (float)(fabs(rounded - value) <= error ? rounded : value) + 0.0F;
}

static float *restore_vertices(source_mesh *self) {
  const mdl_model *m = self->decompiler->model;
  const float *stored = m->mesh_vert + 3 * (size_t)m->mesh_vertadr[self->id];
  const double *scale = self->element->scale;
  float *vertices = mdl_arena_raw(&self->arena, self->data.vertex_count, 3 * sizeof *vertices);
  for (size_t i = 0; vertices && i < self->data.vertex_count; i++) {
    double point[3];
    mdl_widen3(point, stored, i);
    const double error = FLT_EPSILON / 2 * mdl_norm3(point);
    mdl_matrix_apply(point, self->turn, point);
    mdl_add3(point, point, m->mesh_pos + 3 * self->id);
    for (size_t k = 0; k < 3; k++) {
      vertices[3 * i + k] = unround(point[k] / scale[k], error / fabs(scale[k]));
    }
  }
  return vertices;
}

static float *restore_normals(source_mesh *self) {
  const mdl_model *m = self->decompiler->model;
  const float *stored = m->mesh_normal + 3 * (size_t)m->mesh_normaladr[self->id];
  float *normals = mdl_arena_raw(&self->arena, self->data.normal_count, 3 * sizeof *normals);
  for (size_t i = 0; normals && i < self->data.normal_count; i++) {
    double normal[3];
    mdl_widen3(normal, stored, i);
    mdl_matrix_apply(normal, self->turn, normal);
    for (size_t k = 0; k < 3; k++) {
      normal[k] *= self->element->scale[k];
    }
    mdl_scale3(normal, normal, 1 / fmax(mdl_norm3(normal), DBL_MIN));
    for (size_t k = 0; k < 3; k++) {
      normals[3 * i + k] = unround(normal[k], FLT_EPSILON);
    }
  }
  return normals;
}

// A mirroring scale has reversed each face.
static const int32_t *restore_corners(source_mesh *self, const int32_t *array) {
  const double *scale = self->element->scale;
  const int32_t *stored = array + 3 * (size_t)self->decompiler->model->mesh_faceadr[self->id];
  if (scale[0] * scale[1] * scale[2] > 0) {
    return stored;
  }
  int32_t *corners = mdl_arena_raw(&self->arena, self->data.face_count, 3 * sizeof *corners);
  for (size_t i = 0; corners && i < 3 * self->data.face_count; i += 3) {
    corners[i] = stored[i];
    corners[i + 1] = stored[i + 2];
    corners[i + 2] = stored[i + 1];
  }
  return corners;
}

static bool restore(source_mesh *self) {
  const mdl_model *m = self->decompiler->model;
  const size_t id = self->id;
  mdl_mesh_data *data = &self->data;
  mdl_quat_to_matrix(self->turn, m->mesh_quat + 4 * id);
  data->format = MDL_MESH_OBJ;
  data->vertex_count = (size_t)m->mesh_vertnum[id];
  data->normal_count = (size_t)m->mesh_normalnum[id];
  data->face_count = (size_t)m->mesh_facenum[id];
  data->vertices = restore_vertices(self);
  data->normals = restore_normals(self);
  data->faces = restore_corners(self, m->mesh_face);
  data->face_normals = restore_corners(self, m->mesh_facenormal);
  if (m->mesh_texcoordadr[id] >= 0 && m->mesh_texcoordnum[id] > 0) {
    data->texcoord_count = (size_t)m->mesh_texcoordnum[id];
    data->texcoords = m->mesh_texcoord + 2 * (size_t)m->mesh_texcoordadr[id];
    data->face_texcoords = restore_corners(self, m->mesh_facetexcoord);
  }
  return !self->arena.heap->fault;
}

// At a crease, what is left of a normal can be rounding alone, so a few may differ.
static bool normals_follow(source_mesh *self, bool smooth) {
  const double least_cosine = 0.9999;
  const double most_misses = 0.1;
  const mdl_mesh_data *data = &self->data;
  float *computed = mdl_arena_raw(&self->arena, data->vertex_count, 3 * sizeof *computed);
  if (!computed || data->normal_count != data->vertex_count ||
      memcmp(data->faces, data->face_normals, 3 * data->face_count * sizeof *data->faces) != 0 ||
      !mdl_vertex_normals(self->arena.heap, data, (mdl_normal_style){.smooth = smooth}, computed)) {
    return false;
  }
  size_t misses = 0;
  for (size_t i = 0; i < data->vertex_count; i++) {
    double normals[2][3];
    mdl_widen3(normals[0], computed, i);
    mdl_widen3(normals[1], data->normals, i);
    misses += !(mdl_dot3(normals[0], normals[1]) >= least_cosine);
  }
  return (double)misses <= (smooth ? 0 : most_misses * (double)data->vertex_count);
}

// How the mass was spread shows in where the centre is. Failing that, the first way that works.
// A mesh that does not collide gets a hull only for a convex inertia, so that wins if it
// `needs_hull`.
static void choose_inertia(source_mesh *self, bool needs_hull) {
  static const mdl_mesh_inertia ways[] = {MDL_MESH_INERTIA_CONVEX, MDL_MESH_INERTIA_LEGACY,
                                          MDL_MESH_INERTIA_EXACT, MDL_MESH_INERTIA_CONVEX,
                                          MDL_MESH_INERTIA_SHELL};
  const double tolerance = 1e-5;
  const mdl_context *quiet = &self->decompiler->quiet;
  mdl_mesh_params params = {.ref_quat = {1, 0, 0, 0}, .max_hull_vertices = -1};
  mdl_copy3(params.scale, self->element->scale);
  bool any = false;
  bool found = false;
  for (size_t i = !needs_hull; !found && i < MDL_COUNT_OF(ways); i++) {
    mdl_mesh_geometry measured;
    params.inertia = ways[i];
    if (mdl_mesh_measure(quiet, (mdl_mesh_label){.name = ""}, &self->data, &params, &measured)) {
      found = i == 0 ||
              mdl_are_near(measured.shape.pos, self->decompiler->model->mesh_pos + 3 * self->id, 3,
                           tolerance, mdl_mesh_radius(&measured.shape));
      self->element->inertia = found || !any ? params.inertia : self->element->inertia;
      any = true;
    }
    mdl_mesh_geometry_free(quiet->heap, &measured);
  }
}

// How far the vertices reach along a direction, either way. `ids` may be NULL for the first
// `count`.
static double width_along(const double direction[3], const float *vertices, const int32_t *ids,
                          size_t count) {
  double least = INFINITY;
  double most = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    double point[3];
    mdl_widen3(point, vertices, ids ? (size_t)ids[i] : i);
    const double reach = mdl_dot3(direction, point);
    least = reach < least ? reach : least;
    most = reach > most ? reach : most;
  }
  return most - least;
}

// Whether the mesh is wider than its hull, which `maxhullvert` then has cut short. A graph is the
// counts of vertices and faces, and lists of: addresses, vertices, neighbours and faces.
static bool hull_is_limited(const mdl_model *m, size_t id, const int32_t *graph) {
  const double slack = 1 + 1e-4;
  const float *vertices = m->mesh_vert + 3 * (size_t)m->mesh_vertadr[id];
  const size_t corners = (size_t)graph[0];
  const size_t count = (size_t)graph[1];
  const int32_t *faces = graph + 2 + 3 * corners + 3 * count;
  for (size_t face = 0; face < count; face += 1 + count / SAMPLED_HULL_FACES) {
    double normal[3];
    mdl_face_area_normal(normal, vertices, faces + 3 * face);
    if (width_along(normal, vertices, NULL, (size_t)m->mesh_vertnum[id]) >
        slack * width_along(normal, vertices, graph + 2 + corners, corners)) {
      return true;
    }
  }
  return false;
}

static void put_rows(mdl_buffer *out, const char *keyword, const float *values, size_t count,
                     size_t width) {
  for (size_t i = 0; i < count; i++) {
    mdl_buffer_string(out, keyword);
    for (size_t k = 0; k < width; k++) {
      char text[1 + MDL_NUMBER_TEXT_SIZE] = " ";
      // OBJ counts the second texture coordinate from the other edge.
      const float value = width == 2 && k == 1 ? 1 - values[2 * i + 1] : values[width * i + k];
      mdl_buffer_bytes(out, text, 1 + mdl_print_float(text + 1, value));
    }
    mdl_buffer_char(out, '\n');
  }
}

static void put_index(mdl_buffer *out, char separator, const int32_t *indices, size_t corner) {
  char text[1 + MDL_NUMBER_TEXT_SIZE] = {separator};
  const bool is_given = indices && indices[corner] >= 0;
  mdl_buffer_bytes(out, text, 1 + (is_given ? mdl_print_int64(text + 1, indices[corner] + 1) : 0));
}

static void write_obj(const mdl_mesh_data *data, mdl_buffer *out) {
  put_rows(out, "v", data->vertices, data->vertex_count, 3);
  put_rows(out, "vt", data->texcoords, data->texcoord_count, 2);
  put_rows(out, "vn", data->normals, data->normal_count, 3);
  for (size_t corner = 0; corner < 3 * data->face_count; corner++) {
    mdl_buffer_string(out, corner % 3 == 0 ? "f" : "");
    put_index(out, ' ', data->faces, corner);
    const bool has_normal = data->normal_count && data->face_normals[corner] >= 0;
    if (has_normal || (data->face_texcoords && data->face_texcoords[corner] >= 0)) {
      put_index(out, '/', data->face_texcoords, corner);
    }
    if (has_normal) {
      put_index(out, '/', data->face_normals, corner);
    }
    mdl_buffer_string(out, corner % 3 == 2 ? "\n" : "");
  }
}

static void write_mesh(mdl_decompiler *decompiler, mdl_mesh *element, size_t id, bool collides) {
  const mdl_model *m = decompiler->model;
  source_mesh self = {decompiler, {.heap = decompiler->context->heap}, id, element, {0}, {0}};
  if (restore(&self)) {
    element->smoothnormal = !normals_follow(&self, false) && normals_follow(&self, true);
    if (element->smoothnormal || normals_follow(&self, false)) {
      self.data.normal_count = 0;
    }

    const int32_t *graph = m->mesh_graphadr[id] < 0 ? NULL : m->mesh_graph + m->mesh_graphadr[id];
    choose_inertia(&self, graph && !collides);
    if (graph && hull_is_limited(m, id, graph)) {
      element->maxhullvert = graph[0];
    }
    mdl_buffer file = {.heap = self.arena.heap};
    write_obj(&self.data, &file);
    element->file = mdl_add_asset_file(decompiler, element->base.name, ".obj", &file);
  }
  mdl_arena_free(&self.arena);
}

// What its geoms say about a mesh.
typedef struct use {
  bool collides;
  const int32_t *plugin;  // that generates it, or NULL
} use;

static const use *find_uses(const mdl_decompiler *self) {
  const mdl_model *m = self->model;
  use *uses = MDL_NEW(self->arena, use, (size_t)m->nmesh);
  for (int32_t geom = 0; uses && geom < m->ngeom; geom++) {
    if (mdl_geom_uses_mesh((mdl_geom_type)m->geom_type[geom]) && m->geom_dataid[geom] >= 0) {
      use *own = &uses[m->geom_dataid[geom]];
      own->collides |= m->geom_contype[geom] || m->geom_conaffinity[geom];
      if (m->geom_type[geom] == MDL_GEOM_SDF && m->geom_plugin[geom] >= 0) {
        own->plugin = &m->geom_plugin[geom];
      }
    }
  }
  return uses;
}

void mdl_recover_meshes(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  const use *uses = find_uses(self);
  for (size_t id = 0; uses && id < (size_t)m->nmesh; id++) {
    mdl_mesh *mesh = mdl_add_element(self, NULL, MDL_TAG_MESH);
    if (!mesh) {
      return;
    }
    mesh->base.name = mdl_name_in(self, MDL_OBJ_MESH, (int32_t)id);
    const double *scale = m->mesh_scale + 3 * id;
    if (isnormal(scale[0] * scale[1] * scale[2])) {
      mdl_copy3(mesh->scale, scale);
    }
    if (uses[id].plugin) {
      mdl_add_plugin_child(self, &mesh->base, *uses[id].plugin);
    } else {
      write_mesh(self, mesh, id, uses[id].collides);
    }
  }
}
