// The pixels of a measured texture.
#include <string.h>

#include "asset/texture/texture.h"
#include "base/parallel.h"

typedef struct painting {
  const mdl_texture_recipe *recipe;
  const mdl_texture_shape *shape;
  uint8_t *pixels;
} painting;

// Reverse the order of `count` items of `size` bytes.
static void reverse(uint8_t *items, size_t count, size_t size) {
  for (size_t i = 0; i < count / 2; i++) {
    uint8_t *front = items + i * size;
    uint8_t *back = items + (count - 1 - i) * size;
    for (size_t j = 0; j < size; j++) {
      const uint8_t held = front[j];
      front[j] = back[j];
      back[j] = held;
    }
  }
}

static bool read_image(const mdl_context *context, const painting *p, const mdl_media *file,
                       const mdl_png_header *header, uint8_t *pixels) {
  const size_t channels = p->shape->channels;
  const size_t stride = channels * header->width;
  if (!mdl_png_decode(context, file, header, channels, pixels)) {
    return false;
  }
  for (size_t row = 0; p->recipe->mirror_columns && row < header->height; row++) {
    reverse(pixels + row * stride, header->width, channels);
  }
  if (p->recipe->mirror_rows) {
    reverse(pixels, header->height, stride);
  }
  return true;
}

static uint8_t *face_pixels(const painting *p, size_t face) {
  return p->pixels + face * p->shape->width * p->shape->width * p->shape->channels;
}

static void paint_blank_face(const painting *p, size_t face) {
  mdl_fill_pixels(face_pixels(p, face), p->shape->width * p->shape->width, p->shape->channels,
                  mdl_color_of(p->recipe->pattern.first));
}

static bool paint_face(const mdl_context *context, void *shared, size_t face) {
  const painting *p = shared;
  if (!p->recipe->faces[face].path) {
    paint_blank_face(p, face);
    return true;
  }
  return read_image(context, p, &p->recipe->faces[face], &p->shape->headers[face],
                    face_pixels(p, face));
}

// Of several cells that name the face, the last counts.
static void copy_cell(const painting *p, const uint8_t *image, size_t face) {
  const size_t columns = (size_t)p->recipe->grid_columns;
  const size_t cells = columns * (size_t)p->recipe->grid_rows;
  const char *layout = p->recipe->grid_layout ? p->recipe->grid_layout : "";
  size_t cell = strnlen(layout, cells);
  while (cell > 0 && layout[cell - 1] != MDL_CUBE_LETTERS[face]) {
    cell--;
  }
  if (cell-- == 0) {
    paint_blank_face(p, face);
    return;
  }
  const size_t side = p->shape->width;
  const size_t run = side * p->shape->channels;
  const uint8_t *corner = image + (cell / columns * side * columns + cell % columns) * run;
  for (size_t row = 0; row < side; row++) {
    memcpy(face_pixels(p, face) + row * run, corner + row * columns * run, run);
  }
}

static bool paint_grid(const mdl_context *context, const painting *p) {
  const mdl_png_header *header = &p->shape->headers[0];
  uint8_t *image = mdl_heap_raw(context->heap, header->width * header->height, p->shape->channels);
  const bool ok = image && read_image(context, p, &p->recipe->file, header, image);
  for (size_t face = 0; ok && face < MDL_CUBE_FACES; face++) {
    copy_cell(p, image, face);
  }
  mdl_heap_free(context->heap, image);
  return ok;
}

bool mdl_texture_paint(const mdl_context *context, const mdl_texture_recipe *recipe,
                       const mdl_texture_shape *shape, uint8_t *pixels) {
  painting p = {recipe, shape, pixels};
  if (recipe->pattern.ground != MDL_BUILTIN_NONE) {
    const size_t painted = MDL_RGB * shape->width * shape->height;
    memset(pixels + painted, 0, mdl_texture_bytes(shape) - painted);
    return mdl_pattern_paint(context, &recipe->pattern, recipe->cube, shape->width, shape->height,
                             pixels);
  }
  if (!recipe->file.path) {
    return mdl_parallel(context, MDL_CUBE_FACES, paint_face, &p);
  }
  if (recipe->file.type == MDL_MEDIA_KTX) {
    memcpy(pixels, recipe->file.bytes, recipe->file.size);
    return true;
  }
  if (recipe->cube && shape->height != shape->width) {
    return paint_grid(context, &p);
  }
  return read_image(context, &p, &recipe->file, &shape->headers[0], pixels);
}
