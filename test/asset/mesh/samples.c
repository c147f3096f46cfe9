// The generator of the sample meshes, and the check that those in models/assets match it.
#include "asset/mesh/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/linalg.h"
#include "base/number.h"
#include "support/files.h"

enum { MAX_TRIANGLES = 4 * MAX_OUTLINE - 4, STL_HEADER_TEXT = 80 };

const prism block = {4, {{0, 0}, {0.125F, 0}, {0.125F, 0.25F}, {0, 0.25F}}, 0.5F};

const prism bracket = {
    6,
    {{0.125F, 0.125F}, {0.125F, 0.25F}, {0, 0.25F}, {0, 0}, {0.25F, 0}, {0.25F, 0.125F}},
    0.0625F};

// The lower vertices, then the upper ones.
typedef struct solid {
  int32_t vertex_count;
  int32_t face_count;
  float vertices[2 * MAX_OUTLINE][3];
  int32_t faces[MAX_TRIANGLES][3];
} solid;

static void add_face(solid *s, int32_t a, int32_t b, int32_t c) {
  memcpy(s->faces[s->face_count++], (int32_t[]){a, b, c}, sizeof s->faces[0]);
}

static solid make_solid(const prism *shape) {
  const int32_t n = shape->corners;
  solid s = {.vertex_count = 2 * n};
  for (int32_t i = 0; i < n; i++) {
    const int32_t next = (i + 1) % n;
    memcpy(s.vertices[i], shape->outline[i], sizeof shape->outline[i]);
    memcpy(s.vertices[n + i], shape->outline[i], sizeof shape->outline[i]);
    s.vertices[n + i][2] = shape->height;
    add_face(&s, i, next, n + next);
    add_face(&s, i, n + next, n + i);
    if (i && next) {
      add_face(&s, 0, next, i);
      add_face(&s, n, n + i, n + next);
    }
  }
  return s;
}

static void print_line(mdl_buffer *out, const char *keyword, const float *values, size_t count) {
  mdl_buffer_string(out, keyword);
  for (size_t i = 0; i < count; i++) {
    char text[MDL_NUMBER_TEXT_SIZE];
    mdl_print_float(text, values[i]);
    mdl_buffer_format(out, " %s", text);
  }
  mdl_buffer_char(out, '\n');
}

static void write_stl(mdl_buffer *out, const solid *s) {
  const char header[STL_HEADER_TEXT] = "solid, and yet binary";
  const float no_normal[3] = {0};
  const uint16_t no_attributes = 0;
  mdl_buffer_bytes(out, header, sizeof header);
  mdl_buffer_bytes(out, &s->face_count, sizeof s->face_count);
  for (int32_t i = 0; i < s->face_count; i++) {
    mdl_buffer_bytes(out, no_normal, sizeof no_normal);
    for (size_t k = 0; k < 3; k++) {
      mdl_buffer_bytes(out, s->vertices[s->faces[i][k]], sizeof s->vertices[0]);
    }
    mdl_buffer_bytes(out, &no_attributes, sizeof no_attributes);
  }
}

static void write_text_stl(mdl_buffer *out, const solid *s) {
  mdl_buffer_string(out, "solid sample\n");
  for (int32_t i = 0; i < s->face_count; i++) {
    mdl_buffer_string(out, "facet normal 0 0 0\n  outer loop\n");
    for (size_t k = 0; k < 3; k++) {
      print_line(out, "    vertex", s->vertices[s->faces[i][k]], 3);
    }
    mdl_buffer_string(out, "  endloop\nendfacet\n");
  }
  mdl_buffer_string(out, "endsolid\n");
}

static void write_obj_cap(mdl_buffer *out, int32_t n, bool upper) {
  mdl_buffer_format(out, "vn 0 0 %d\nf", upper ? 1 : -1);
  for (int32_t i = 0; i < n; i++) {
    const int32_t corner = upper ? i : (n - i) % n;
    mdl_buffer_format(out, " %d/%d/-1", 1 + corner + (upper ? n : 0), 1 + corner);
  }
  mdl_buffer_char(out, '\n');
}

static void write_obj(mdl_buffer *out, const prism *shape, const solid *s) {
  const int32_t n = shape->corners;
  mdl_buffer_string(out, "o sample\n");
  for (int32_t i = 0; i < s->vertex_count; i++) {
    print_line(out, "v", s->vertices[i], 3);
  }
  for (int32_t i = 0; i < n; i++) {
    print_line(out, "vt", (float[]){4 * shape->outline[i][0], 4 * shape->outline[i][1]}, 2);
  }
  for (int32_t a = 1; a <= n; a++) {
    const int32_t b = a % n + 1;
    const float *from = shape->outline[a - 1];
    const float *to = shape->outline[b - 1];
    print_line(out, "vn", (float[]){to[1] - from[1], from[0] - to[0], 0}, 3);
    mdl_buffer_format(out, "f %d/%d/-1 %d/%d/-1 %d/%d/-1 %d/%d/-1\n", a, a, b, b, n + b, b, n + a,
                      a);
  }
  write_obj_cap(out, n, false);
  write_obj_cap(out, n, true);
}

static void write_msh(mdl_buffer *out, const solid *s) {
  const int32_t counts[4] = {s->vertex_count, 0, s->vertex_count, s->face_count};
  mdl_buffer_bytes(out, counts, sizeof counts);
  mdl_buffer_bytes(out, s->vertices, (size_t)s->vertex_count * sizeof s->vertices[0]);
  for (int32_t i = 0; i < s->vertex_count; i++) {
    mdl_buffer_bytes(out, s->vertices[i], 2 * sizeof(float));
  }
  mdl_buffer_bytes(out, s->faces, (size_t)s->face_count * sizeof s->faces[0]);
}

mdl_buffer sample_file(mdl_heap *heap, const prism *shape, sample_format format) {
  const solid s = make_solid(shape);
  mdl_buffer out = {.heap = heap};
  if (format == SAMPLE_STL) {
    write_stl(&out, &s);
  } else if (format == SAMPLE_TEXT_STL) {
    write_text_stl(&out, &s);
  } else if (format == SAMPLE_OBJ) {
    write_obj(&out, shape, &s);
  } else {
    write_msh(&out, &s);
  }
  ck_assert(!out.failed);
  return out;
}

mdl_mesh_format sample_decoder(sample_format format) {
  static const mdl_mesh_format decoders[] = {MDL_MESH_STL, MDL_MESH_STL, MDL_MESH_OBJ,
                                             MDL_MESH_MSH};
  return decoders[format];
}

mdl_mesh_data sample_data(test_env *env, const prism *shape, sample_format format) {
  mdl_buffer file = sample_file(&env->heap, shape, format);
  mdl_mesh_data data;
  ASSERT_OK(env->diags, mdl_mesh_decode(&env->context, sample_label, sample_decoder(format),
                                        file.data, file.size, &data));
  mdl_buffer_free(&file);
  return data;
}

mdl_mesh_params plain_params(mdl_mesh_inertia inertia) {
  return (mdl_mesh_params){
      .scale = {1, 1, 1}, .ref_quat = {1}, .inertia = inertia, .max_hull_vertices = -1};
}

written_mesh write_mesh(test_env *env, const mdl_mesh_geometry *mesh,
                        int32_t first_polygon_vertex) {
  mdl_arena *arena = &env->arena;
  const mdl_mesh_data *data = &mesh->data;
  const mdl_polygons *polygons = &mesh->polygons;
  const written_mesh out = {
      .surface = {.vertices = MDL_NEW(arena, float, 3 * data->vertex_count),
                  .normals = MDL_NEW(arena, float, 3 * mdl_mesh_normal_count(mesh)),
                  .texcoords = MDL_NEW(arena, float, 2 * data->texcoord_count),
                  .faces = MDL_NEW(arena, int32_t, 3 * data->face_count),
                  .face_normals = MDL_NEW(arena, int32_t, 3 * data->face_count),
                  .face_texcoords = MDL_NEW(arena, int32_t, 3 * data->face_count)},
      .hull = {.graph = MDL_NEW(arena, int32_t, mesh->hull.graph_size),
               .extrema = MDL_NEW(arena, int32_t, MDL_MESH_EXTREMA),
               .polygon_normals = MDL_NEW(arena, double, 3 * polygons->count),
               .polygon_starts = MDL_NEW(arena, int32_t, polygons->count),
               .polygon_sizes = MDL_NEW(arena, int32_t, polygons->count),
               .polygon_vertices = MDL_NEW(arena, int32_t, polygons->vertex_count),
               .map_starts = MDL_NEW(arena, int32_t, data->vertex_count),
               .map_sizes = MDL_NEW(arena, int32_t, data->vertex_count),
               .map = MDL_NEW(arena, int32_t, polygons->vertex_count),
               .first_polygon_vertex = first_polygon_vertex}};
  mdl_mesh_write_surface(mesh, &out.surface);
  ck_assert(mdl_mesh_write_normals(&env->heap, mesh, &out.surface));
  mdl_mesh_write_hull(mesh, &out.hull);
  return out;
}

void assert_near3(const double actual[3], double x, double y, double z) {
  ck_assert_msg(mdl_distance3(actual, (double[]){x, y, z}) < 1e-7,
                "%.9g %.9g %.9g is not %.9g %.9g %.9g", actual[0], actual[1], actual[2], x, y, z);
}

static const struct {
  const char *name;
  const prism *shape;
  sample_format format;
} committed[] = {
    {"block.stl", &block, SAMPLE_STL},     {"block.obj", &block, SAMPLE_OBJ},
    {"bracket.stl", &bracket, SAMPLE_STL}, {"bracket.obj", &bracket, SAMPLE_OBJ},
    {"bracket.msh", &bracket, SAMPLE_MSH},
};

LOOP_TEST(committed_assets_match_the_generator, MDL_COUNT_OF(committed)) {
  test_env *env = test_env_new(NULL);
  mdl_buffer file = sample_file(&env->heap, committed[_i].shape, committed[_i].format);
  const char *name = committed[_i].name;
  const char *path = test_source_path(mdl_arena_format(&env->arena, "models/assets/%s", name));
  if (getenv("UPDATE_ASSETS")) {
    FILE *out = fopen(path, "wb");
    ck_assert(out && fwrite(file.data, 1, file.size, out) == file.size && fclose(out) == 0);
  }
  size_t size = 0;
  const char *bytes = test_read_file(path, &size);
  ck_assert_msg(size == file.size && memcmp(bytes, file.data, size) == 0,
                "%s differs from its generator; UPDATE_ASSETS=1 rewrites it", name);
  mdl_buffer_free(&file);
  test_env_free(env);
}
