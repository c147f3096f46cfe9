// The short cut for usual OBJ lines gives what the general reader does. A tab in place of each
// space keeps a file from the short cut.
#include "asset/mesh/obj_runs.h"

#include <string.h>

#include "asset/mesh/samples.h"
#include "base/hash.h"

enum { VERTICES = 300, FACES = 400, FORMS = 4 };

static const char *const breaks[] = {"\n", "\r\n", " \n", " \r\n", "\r"};

static uint64_t draw(uint64_t *state, uint64_t count) {
  *state = mdl_hash_word(*state, 1);
  return *state % count;
}

static void put_digits(mdl_buffer *text, uint64_t *state, uint64_t count) {
  while (count--) {
    mdl_buffer_char(text, (char)('0' + draw(state, 10)));
  }
}

static void put_values(mdl_buffer *text, uint64_t *state, const char *keyword, size_t count) {
  static const char *const odd[] = {"1e-3", "7", "+2.5",  ".5",   "-0.0",
                                    "1.5x", "-", "1.0 #", " 3.25"};
  mdl_buffer_string(text, keyword);
  for (size_t k = count + (draw(state, 10) ? 0 : draw(state, 12)); k > 0; k--) {
    mdl_buffer_char(text, ' ');
    if (draw(state, 30) == 0) {
      mdl_buffer_string(text, odd[draw(state, MDL_COUNT_OF(odd))]);
      continue;
    }
    mdl_buffer_string(text, draw(state, 2) ? "-" : "");
    put_digits(text, state, 1 + (draw(state, 2) ? 0 : draw(state, 8)));
    mdl_buffer_char(text, '.');
    put_digits(text, state, draw(state, 10));
  }
}

// Bit 0 of `form` asks for texture coordinates, and bit 1 for normals.
static void put_face(mdl_buffer *text, uint64_t *state, unsigned form) {
  mdl_buffer_char(text, 'f');
  for (size_t k = draw(state, 4) ? 3 : 2 + draw(state, 4); k > 0; k--) {
    const int index = 1 + (int)draw(state, VERTICES);
    mdl_buffer_format(text, " %0*d", draw(state, 20) ? 1 : (int)draw(state, 11),
                      draw(state, 50) ? index : -index);
    if (form & 1) {
      mdl_buffer_format(text, "/%d", VERTICES + 1 - index);
    }
    if (form & 2) {
      mdl_buffer_format(text, "%s/%d", form & 1 ? "" : "/", 1 + index / 2);
    }
  }
}

static mdl_buffer make_file(mdl_heap *heap, unsigned form, const char *line_break) {
  static const char *const keywords[] = {"v", "vn", "vt"};
  mdl_buffer text = {.heap = heap};
  uint64_t state = mdl_hash_string(form, line_break);
  for (size_t i = 0; i < 3 * (size_t)VERTICES; i++) {
    put_values(&text, &state, keywords[i / VERTICES], i / VERTICES < 2 ? 3 : 2);
    mdl_buffer_string(&text, line_break);
  }
  for (size_t i = 0; i < FACES; i++) {
    put_face(&text, &state, i == FACES / 2 ? FORMS - 1 - form : form);
    mdl_buffer_string(&text, i == 3 * FACES / 4 ? "\ng later\n" : line_break);
  }
  return text;
}

static void assert_same(const void *a, const void *b, size_t count) {
  ck_assert(a && b ? memcmp(a, b, count * sizeof(int32_t)) == 0 : a == b);
}

LOOP_TEST(spaces_and_tabs_give_the_same_mesh, FORMS *MDL_COUNT_OF(breaks)) {
  test_env *env = test_env_new(NULL);
  mdl_buffer text = make_file(&env->heap, _i % FORMS, breaks[_i / FORMS]);
  mdl_mesh_data data[2];
  const char *warnings[2];
  for (size_t i = 0; i < 2; i++) {
    mdl_context context = env->context;
    context.diags = mdl_diags_new();
    ASSERT_OK(context.diags, mdl_mesh_decode(&context, sample_label, MDL_MESH_OBJ, text.data,
                                             text.size, &data[i]));
    warnings[i] = mdl_arena_string(&env->arena, test_render(context.diags));
    mdl_diags_free(context.diags);
    for (char *at = text.data; at < text.data + text.size; at++) {
      *at = *at == ' ' ? '\t' : *at;
    }
  }
  ck_assert_str_eq(warnings[0], warnings[1]);
  ck_assert(data[0].vertex_count == VERTICES && data[0].normal_count == VERTICES &&
            data[0].texcoord_count == VERTICES && data[0].face_count == data[1].face_count);
  assert_same(data[0].vertices, data[1].vertices, 3 * VERTICES);
  assert_same(data[0].normals, data[1].normals, 3 * VERTICES);
  assert_same(data[0].texcoords, data[1].texcoords, 2 * VERTICES);
  assert_same(data[0].faces, data[1].faces, 3 * data[0].face_count);
  assert_same(data[0].face_normals, data[1].face_normals, 3 * data[0].face_count);
  assert_same(data[0].face_texcoords, data[1].face_texcoords, 3 * data[0].face_count);
  mdl_mesh_data_free(&env->heap, &data[0]);
  mdl_mesh_data_free(&env->heap, &data[1]);
  mdl_buffer_free(&text);
  test_env_free(env);
}

TEST(a_run_takes_usual_lines_and_stops_at_another) {
  char text[512] = "v 1.5 -20.25 0.125\nv 0. 1.0 2.0 0.5 0.5 0.5\r\nv 1 2 3\n";
  const char *at = text;
  float values[MDL_OBJ_RUN * MDL_OBJ_RUN_WIDTH];
  ck_assert_uint_eq(mdl_obj_read_values(&at, text + sizeof text, ' ', values), 2);
  ck_assert_str_eq(at, "v 1 2 3\n");
  assert_same(values, (const float[]){1.5F, -20.25F, 0.125F, 0, 1, 2}, 6);

  char faces[512] = "f 1//7 20//8 300//9\nf 4//1 5//1 6//1 7//1 \nf 1//1 2//2 0//3\n";
  int32_t positions[MDL_OBJ_RUN * MDL_OBJ_RUN_WIDTH];
  int32_t normals[MDL_OBJ_RUN * MDL_OBJ_RUN_WIDTH];
  uint8_t sizes[MDL_OBJ_RUN];
  at = faces;
  const mdl_obj_corners out = {.positions = positions, .normals = normals};
  ck_assert_uint_eq(mdl_obj_read_faces(&at, faces + sizeof faces, out, sizes), 2);
  ck_assert_str_eq(at, "f 1//1 2//2 0//3\n");
  ck_assert(sizes[0] == 3 && sizes[1] == 4);
  assert_same(positions, (const int32_t[]){0, 19, 299, 3, 4, 5, 6}, 7);
  assert_same(normals, (const int32_t[]){6, 7, 8, 0, 0, 0, 0}, 7);
}
