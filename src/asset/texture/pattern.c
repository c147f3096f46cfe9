// Built-in textures: a ground, then marks on it.
#include "asset/texture/pattern.h"

#include "asset/texture/gradient.h"
#include "asset/texture/pixels.h"
#include "asset/texture/random_marks.h"
#include "base/parallel.h"

// Fewer pixels are painted sooner than a thread starts.
enum { SHARED_PIXELS = 1 << 17 };

typedef struct canvas {
  uint8_t *pixels;
  size_t width;
  size_t height;
} canvas;

typedef struct painter {
  const mdl_pattern *pattern;
  canvas first_face;
  size_t faces;
  size_t pixel_count;
  mdl_gradient *gradient;  // NULL for the other grounds
  uint64_t *marked;        // NULL without random marks
} painter;

static uint8_t *pixel_at(const canvas *face, size_t row, size_t column) {
  return face->pixels + MDL_RGB * (row * face->width + column);
}

static void fill_rows(const canvas *face, size_t first, size_t count, mdl_color left,
                      mdl_color right) {
  if (count == 0) {
    return;
  }
  const size_t half = face->width / 2;
  const size_t stride = MDL_RGB * face->width;
  mdl_fill_pixels(pixel_at(face, first, 0), half, MDL_RGB, left);
  mdl_fill_pixels(pixel_at(face, first, half), face->width - half, MDL_RGB, right);
  mdl_repeat_bytes(pixel_at(face, first, 0), stride, count * stride);
}

// A flat cube has its second colour below. A checkered one swaps the colours front and back.
static void paint_ground(const mdl_pattern *pattern, size_t index, const canvas *face) {
  const bool flat = pattern->ground == MDL_BUILTIN_FLAT;
  const bool swapped = flat ? index == MDL_CUBE_DOWN : index >= MDL_CUBE_FRONT;
  const mdl_color one = mdl_color_of(swapped ? pattern->second : pattern->first);
  const mdl_color other = flat ? one : mdl_color_of(swapped ? pattern->first : pattern->second);
  const size_t half = face->height / 2;
  fill_rows(face, 0, half, one, other);
  fill_rows(face, half, face->height - half, other, one);
}

static void draw_lines(const canvas *face, size_t row, size_t column, mdl_color color) {
  fill_rows(face, row, 1, color, color);
  for (size_t i = 0; i < face->height; i++) {
    memcpy(pixel_at(face, i, column), color.bytes, MDL_RGB);
  }
}

static canvas face_at(const painter *p, size_t index) {
  canvas face = p->first_face;
  face.pixels = pixel_at(&face, index * face.height, 0);
  return face;
}

static void paint_face(const painter *p, size_t index) {
  const canvas face = face_at(p, index);
  if (p->gradient) {
    mdl_gradient_paint(p->gradient, index, face.pixels);
  } else {
    paint_ground(p->pattern, index, &face);
  }
  const mdl_color mark = mdl_color_of(p->pattern->mark_color);
  if (p->pattern->mark == MDL_MARK_EDGE) {
    draw_lines(&face, 0, 0, mark);
    draw_lines(&face, face.height - 1, face.width - 1, mark);
  } else if (p->pattern->mark == MDL_MARK_CROSS) {
    draw_lines(&face, face.height / 2, face.width / 2, mark);
    if (p->pattern->centred_cross) {
      draw_lines(&face, (face.height - 1) / 2, (face.width - 1) / 2, mark);
    }
  }
}

// The four walls of a gradient are alike, so the first is copied to the others.
static bool is_copied_wall(const painter *p, size_t index) {
  return p->gradient && index != MDL_CUBE_RIGHT && index != MDL_CUBE_UP && index != MDL_CUBE_DOWN;
}

static void copy_walls(const painter *p) {
  const canvas *wall = &p->first_face;
  for (size_t index = 0; index < p->faces; index++) {
    if (is_copied_wall(p, index)) {
      memcpy(face_at(p, index).pixels, wall->pixels, MDL_RGB * wall->width * wall->height);
    }
  }
}

// The random draws are one long sequence, so they start first; the other jobs are the faces.
static bool paint_part(const mdl_context *context, void *shared, size_t job) {
  (void)context;
  const painter *p = shared;
  if (job == 0 && p->marked) {
    mdl_random_marks_choose(p->marked, p->pixel_count, p->pattern->chance);
  }
  if (job > 0 && !is_copied_wall(p, job - 1)) {
    paint_face(p, job - 1);
  }
  if (job == 1 + MDL_CUBE_RIGHT) {
    copy_walls(p);
  }
  return true;
}

bool mdl_pattern_paint(const mdl_context *context, const mdl_pattern *pattern, bool cube,
                       size_t width, size_t height, uint8_t *pixels) {
  const size_t faces = cube ? MDL_CUBE_FACES : 1;
  painter p = {.pattern = pattern,
               .first_face = {pixels, width, height / faces},
               .faces = faces,
               .pixel_count = width * height};
  bool ok = true;
  if (pattern->ground == MDL_BUILTIN_GRADIENT) {
    p.gradient = mdl_gradient_new(context->heap, pattern, cube, width, height / faces);
    ok = p.gradient != NULL;
  }
  if (ok && pattern->mark == MDL_MARK_RANDOM && pattern->chance > 0) {
    p.marked = mdl_heap_raw(context->heap, mdl_random_marks_words(p.pixel_count), sizeof *p.marked);
    ok = p.marked != NULL;
  }
  const bool shared = p.pixel_count >= SHARED_PIXELS && (cube || p.marked);
  ok = ok && mdl_parallel_if(shared, context, 1 + faces, paint_part, &p);
  if (ok && p.marked) {
    mdl_random_marks_paint(p.marked, p.pixel_count, mdl_color_of(pattern->mark_color), pixels);
  }
  mdl_heap_free(context->heap, p.marked);
  mdl_heap_free(context->heap, p.gradient);
  return ok;
}
