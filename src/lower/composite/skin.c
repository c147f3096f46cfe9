// The skin of a cable of boxes: a ribbon with two sides, whose vertices a lattice of bones places.
#include "base/linalg.h"
#include "base/rotation.h"
#include "lower/composite/composite.h"
#include "spec/report.h"

// A cubic reaches the two bones of its span, and one more at either end.
enum { REACH = 4, SIDES = 2 };

// Vertices, or bones, along the cable and across it.
typedef struct lattice {
  int32_t along;
  int32_t across;
} lattice;

typedef struct ribbon {
  mdl_spec *spec;
  mdl_skin *skin;
  lattice bones;
  lattice vertices;  // of one side
  int32_t steps;     // from one bone to the next
} ribbon;

static int32_t vertex_at(const ribbon *self, int32_t side, int32_t x, int32_t y) {
  return (side * self->vertices.along + x) * self->vertices.across + y;
}

// Write two triangles that share the diagonal from `a` to `c`.
static int32_t *add_quad(int32_t *faces, int32_t a, int32_t b, int32_t c, int32_t d) {
  const int32_t corners[] = {a, b, c, a, c, d};
  memcpy(faces, corners, sizeof corners);
  return faces + MDL_COUNT_OF(corners);
}

// The same quad seen from behind.
static int32_t *add_back_quad(int32_t *faces, int32_t a, int32_t b, int32_t c, int32_t d) {
  const int32_t corners[] = {a, c, b, a, d, c};
  memcpy(faces, corners, sizeof corners);
  return faces + MDL_COUNT_OF(corners);
}

// Join the two sides along `count` vertices of one edge, which lie `stride` apart.
static int32_t *add_rim(const ribbon *self, int32_t *faces, int32_t first, int32_t stride,
                        int32_t count, bool back) {
  const int32_t behind = vertex_at(self, 1, 0, 0);
  for (int32_t i = 0; i + 1 < count; i++) {
    const int32_t at = first + i * stride;
    faces = (back ? add_back_quad : add_quad)(faces, at, at + stride, behind + at + stride,
                                              behind + at);
  }
  return faces;
}

static bool add_faces(const ribbon *self) {
  const lattice size = self->vertices;
  const size_t quads = SIDES * ((size_t)size.along * (size_t)size.across - 1);
  int32_t *faces = MDL_NEW(self->spec->arena, int32_t, 6 * quads);
  if (!faces) {
    return false;
  }
  self->skin->face = (mdl_ints){faces, 6 * quads};
  for (int32_t side = 0; side < SIDES; side++) {
    for (int32_t x = 0; x + 1 < size.along; x++) {
      for (int32_t y = 0; y + 1 < size.across; y++) {
        const int32_t at = vertex_at(self, side, x, y);
        faces = (side ? add_back_quad : add_quad)(faces, at, at + size.across, at + size.across + 1,
                                                  at + 1);
      }
    }
  }
  faces = add_rim(self, faces, 0, size.across, size.along, true);
  faces = add_rim(self, faces, size.across - 1, size.across, size.along, false);
  faces = add_rim(self, faces, 0, 1, size.across, false);
  add_rim(self, faces, vertex_at(self, 0, size.along - 1, 0), 1, size.across, true);
  return true;
}

// All vertices lie at the origin; the bind poses of the bones give the shape.
static bool add_vertices(const ribbon *self, bool textured) {
  const lattice size = self->vertices;
  const size_t count = (size_t)vertex_at(self, SIDES, 0, 0);
  float *texcoords = MDL_NEW(self->spec->arena, float, textured ? 2 * count : 0);
  self->skin->vertex = (mdl_floats){MDL_NEW(self->spec->arena, float, 3 * count), 3 * count};
  if (!texcoords || !self->skin->vertex.items) {
    return false;
  }
  for (size_t i = 0; textured && i < count; i++) {
    const int32_t x = (int32_t)i / size.across % size.along;
    texcoords[2 * i] = (float)x / (float)(size.along - 1);
    texcoords[2 * i + 1] = (float)((int32_t)i % size.across) / (float)(size.across - 1);
  }
  if (textured) {
    self->skin->texcoord = (mdl_floats){texcoords, 2 * count};
  }
  return true;
}

// The share of `bone` in the slope at bone `at`, by central or, at the ends, one-sided differences.
static double slope_share(int32_t bone, int32_t at, int32_t count) {
  const int32_t low = at > 0 ? at - 1 : at;
  const int32_t high = at + 1 < count ? at + 1 : at;
  return (double)((bone == high) - (bone == low)) / (high - low);
}

// The weight of one of `count` bones in a row on a vertex of that row, by a cubic Hermite spline.
static double weight_of(int32_t bone, int32_t count, int32_t vertex, int32_t steps) {
  const int32_t span = vertex / steps;
  if (vertex % steps == 0) {
    return bone == span;
  }
  const double t = (double)(vertex % steps) / steps;
  const double rest = 1 - t;
  return (bone == span) * rest * rest * (1 + 2 * t) + (bone == span + 1) * t * t * (1 + 2 * rest) +
         t * rest *
             (rest * slope_share(bone, span, count) - t * slope_share(bone, span + 1, count));
}

typedef struct influence {
  int32_t *vertices;  // NULL while they are counted
  float *weights;
  size_t count;
} influence;

// The vertices of the cell after the bones `cell`; the last cells also have the far edge.
static void set_bone_weights(const ribbon *self, lattice bone, lattice cell, influence *found) {
  const int32_t steps = self->steps;
  const int32_t end_x = (cell.along + 1) * steps + (cell.along + 2 == self->bones.along);
  const int32_t end_y = (cell.across + 1) * steps + (cell.across + 2 == self->bones.across);
  for (int32_t x = cell.along * steps; x < end_x; x++) {
    for (int32_t y = cell.across * steps; y < end_y; y++) {
      const double weight = weight_of(bone.along, self->bones.along, x, steps) *
                            weight_of(bone.across, self->bones.across, y, steps);
      for (int32_t side = 0; weight != 0 && side < SIDES; side++, found->count++) {
        if (found->vertices) {
          found->vertices[found->count] = vertex_at(self, side, x, y);
          found->weights[found->count] = (float)weight;
        }
      }
    }
  }
}

static void weigh_cells(const ribbon *self, lattice bone, influence *found) {
  for (int32_t x = bone.along - REACH / 2; x < bone.along + REACH / 2; x++) {
    for (int32_t y = 0; x >= 0 && x + 1 < self->bones.along && y + 1 < self->bones.across; y++) {
      set_bone_weights(self, bone, (lattice){x, y}, found);
    }
  }
}

static bool add_bone(const ribbon *self, lattice at, const double size[3], const char *body) {
  mdl_arena *arena = self->spec->arena;
  mdl_element *skin = &self->skin->base;
  mdl_bone *bone = (mdl_bone *)mdl_spec_append(self->spec, skin, MDL_TAG_BONE, NULL, skin->loc);
  influence counted = {0};
  weigh_cells(self, at, &counted);
  influence found = {MDL_NEW(arena, int32_t, counted.count), MDL_NEW(arena, float, counted.count),
                     0};
  if (!bone || !found.vertices || !found.weights) {
    return false;
  }
  weigh_cells(self, at, &found);
  double pos[2] = {at.along + 1 == self->bones.along ? -2 * size[0] : 0,
                   size[1] * (2.0 * at.across / (self->bones.across - 1) - 1)};
  mdl_flush_to_zero(pos, 2);
  bone->body = body;
  bone->bindpos[0] = (float)pos[0];
  bone->bindpos[1] = (float)pos[1];
  bone->bindquat[0] = 1;
  bone->vertid = (mdl_ints){found.vertices, found.count};
  bone->vertweight = (mdl_floats){found.weights, found.count};
  return true;
}

static mdl_skin *new_skin(mdl_spec *spec, const mdl_composite *composite,
                          const mdl_composite_skin *look, mdl_loc loc) {
  mdl_skin *skin =
      (mdl_skin *)mdl_spec_append(spec, spec->root->deformable, MDL_TAG_SKIN, NULL, loc);
  const char *name =
      mdl_arena_join(spec->arena, composite->prefix ? composite->prefix : "", "Skin", "");
  if (!skin || !name) {
    return NULL;
  }
  skin->base.name = name;
  skin->material = look->material;
  skin->group = look->group;
  memcpy(skin->rgba, look->rgba, sizeof skin->rgba);
  return skin;
}

bool mdl_add_cable_skin(const mdl_context *context, mdl_spec *spec, const mdl_composite *composite,
                        const double size[3], const char *const *bodies, size_t count) {
  const mdl_element *given = mdl_seek_tag(composite->base.first_child, MDL_TAG_COMPOSITE_SKIN);
  const mdl_composite_skin *look =
      given ? (const mdl_composite_skin *)given : &mdl_composite_skin_defaults;
  const mdl_loc loc = given ? given->loc : composite->base.loc;
  const double steps = fmax(look->subgrid, 0) + 1;
  const int32_t across = look->subgrid > 0 ? 3 : 2;
  const double weights = SIDES * REACH * across * ((double)count * steps + 1) * (across * steps);
  const uint64_t limit = context->options->max_asset_size;
  if (!mdl_within_limit(context, loc, (uint64_t)fmin(weights, (double)INT64_MAX), "skin weights",
                        limit < INT32_MAX ? limit : INT32_MAX, "max_asset_size")) {
    return false;
  }
  ribbon self = {.spec = spec,
                 .skin = new_skin(spec, composite, look, loc),
                 .bones = {(int32_t)count + 1, across},
                 .steps = (int32_t)steps};
  self.vertices = (lattice){(int32_t)count * self.steps + 1, (across - 1) * self.steps + 1};
  bool ok = self.skin && add_vertices(&self, look->texcoord) && add_faces(&self);
  for (int32_t x = 0; ok && x < self.bones.along; x++) {
    for (int32_t y = 0; ok && y < across; y++) {
      ok =
          add_bone(&self, (lattice){x, y}, size, bodies[(size_t)x < count ? (size_t)x : count - 1]);
    }
  }
  if (ok) {
    self.skin->inflate = (float)(2 * size[2]);
  }
  return ok;
}
