// The JSON and the container of a GLB file.
#include "export/document.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/points.h"
#include "libmodel/format.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "GLB is written as it lies in memory");

enum {
  GLB_MAGIC = 0x46546C67,
  GLB_VERSION = 2,
  JSON_CHUNK = 0x4E4F534A,
  BINARY_CHUNK = 0x004E4942,
  FILE_HEADER_SIZE = 12,
  CHUNK_HEADER_SIZE = 8,
  ALIGNMENT = 4,
};

static const char *const list_keys[MDL_GLTF_LIST_COUNT] = {
    "meshes", "skins", "materials", "textures", "images", "accessors", "bufferViews"};

static const mdl_gltf_node childless = {"", MDL_GLTF_NONE, MDL_GLTF_NONE, MDL_GLTF_NONE};

void mdl_gltf_init(mdl_gltf *gltf, const mdl_context *context) {
  const mdl_buffer empty = {.heap = context->heap};
  *gltf = (mdl_gltf){.context = context,
                     .arena = {.heap = context->heap},
                     .item = empty,
                     .binary = empty,
                     .scene = childless};
  for (size_t i = 0; i < MDL_GLTF_LIST_COUNT; i++) {
    gltf->lists[i].text = empty;
  }
}

void mdl_gltf_free(mdl_gltf *gltf) {
  for (size_t i = 0; i < MDL_GLTF_LIST_COUNT; i++) {
    mdl_buffer_free(&gltf->lists[i].text);
  }
  mdl_buffer_free(&gltf->item);
  mdl_buffer_free(&gltf->binary);
  mdl_arena_free(&gltf->arena);
}

void mdl_gltf_name(mdl_gltf *gltf, const char *name) {
  if (*name) {
    const size_t size = mdl_format_json(name, NULL, 0) + 1;
    mdl_buffer_string(&gltf->item, "\"name\":");
    char *room = mdl_buffer_reserve(&gltf->item, size);
    gltf->item.size += room ? mdl_format_json(name, room, size) : 0;
    mdl_buffer_char(&gltf->item, ',');
  }
}

void mdl_gltf_index(mdl_gltf *gltf, const char *key, int32_t index) {
  if (index != MDL_GLTF_NONE) {
    mdl_buffer_format(&gltf->item, "\"%s\":%ld,", key, (long)index);
  }
}

static void refuse_number(mdl_gltf *gltf) {
  if (!gltf->failed) {
    mdl_report(gltf->context->diags, MDL_E_BAD_VALUE, (mdl_loc){0},
               "a pose, size or vertex is not a number or is too large for glTF");
  }
  gltf->failed = true;
}

void mdl_gltf_numbers(mdl_gltf *gltf, const char *key, const double *values, size_t count) {
  mdl_buffer_format(&gltf->item, "\"%s\":%s", key, count > 1 ? "[" : "");
  for (size_t i = 0; i < count; i++) {
    if (!isfinite((float)values[i])) {
      refuse_number(gltf);
    }
    char text[MDL_NUMBER_TEXT_SIZE];
    mdl_buffer_bytes(&gltf->item, text, mdl_print_float(text, (float)values[i]));
    mdl_buffer_string(&gltf->item, count > 1 && i + 1 == count ? "]," : ",");
  }
}

const char *mdl_gltf_take(mdl_gltf *gltf) {
  const size_t size = gltf->item.size;
  const char *text = size ? mdl_arena_text(&gltf->arena, gltf->item.data, size - 1) : NULL;
  gltf->item.size = 0;
  return text ? text : "";
}

int32_t mdl_gltf_add(mdl_gltf *gltf, mdl_gltf_list list) {
  const char *text = mdl_gltf_take(gltf);
  mdl_names *indices = &gltf->lists[list].indices;
  int32_t *fresh = MDL_NEW(&gltf->arena, int32_t, 1);
  const int32_t *index = fresh ? mdl_names_add(indices, &gltf->arena, text, fresh) : NULL;
  if (index && index == fresh) {
    *fresh = (int32_t)indices->count - 1;
    mdl_buffer_format(&gltf->lists[list].text, "%s{%s}", *fresh ? "," : "", text);
  }
  return index ? *index : 0;
}

int32_t mdl_gltf_add_node(mdl_gltf *gltf, int32_t parent) {
  mdl_gltf_node node = childless;
  node.members = mdl_gltf_take(gltf);
  const int32_t index = (int32_t)gltf->nodes.count;
  if (gltf->context->heap->fault || !MDL_PUSH(&gltf->arena, &gltf->nodes, node)) {
    return 0;
  }
  mdl_gltf_node *above = parent == MDL_GLTF_NONE ? &gltf->scene : &gltf->nodes.items[parent];
  if (above->last_child == MDL_GLTF_NONE) {
    above->first_child = index;
  } else {
    gltf->nodes.items[above->last_child].next = index;
  }
  above->last_child = index;
  return index;
}

static void align(mdl_buffer *buffer, char filler) {
  while (buffer->size % ALIGNMENT && !buffer->failed) {
    mdl_buffer_char(buffer, filler);
  }
}

// The binary data from `start` to its present end.
static int32_t end_view(mdl_gltf *gltf, size_t start, mdl_gltf_target target) {
  mdl_buffer_format(&gltf->item, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,", start,
                    gltf->binary.size - start);
  mdl_gltf_index(gltf, "target", target ? (int32_t)target : MDL_GLTF_NONE);
  align(&gltf->binary, '\0');
  return mdl_gltf_add(gltf, MDL_GLTF_VIEWS);
}

int32_t mdl_gltf_add_view(mdl_gltf *gltf, const void *data, size_t size, mdl_gltf_target target) {
  const size_t start = gltf->binary.size;
  mdl_buffer_bytes(&gltf->binary, data, size);
  return end_view(gltf, start, target);
}

int32_t mdl_gltf_add_accessor(mdl_gltf *gltf, int32_t view, mdl_gltf_component component,
                              const char *type, size_t count) {
  mdl_buffer_format(&gltf->item,
                    "\"bufferView\":%ld,\"componentType\":%d,\"type\":\"%s\",\"count\":%zu,",
                    (long)view, (int)component, type, count);
  return mdl_gltf_add(gltf, MDL_GLTF_ACCESSORS);
}

// One member of every vertex, `width` floats at `offset`, as an accessor with its bounds.
// `mapping` is NULL except for texture coordinates.
static int32_t add_column(mdl_gltf *gltf, const mdl_surface *surface, size_t offset, size_t width,
                          const mdl_gltf_mapping *mapping) {
  const size_t count = mdl_surface_size(surface);
  const size_t start = gltf->binary.size;
  float *column = (float *)mdl_buffer_reserve(&gltf->binary, count * width * sizeof *column);
  if (!column) {
    return 0;
  }
  double lowest[3] = {INFINITY, INFINITY, INFINITY};
  double highest[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (size_t i = 0; i < count; i++) {
    const float *member = (const float *)((const char *)mdl_surface_at(surface, i) + offset);
    for (size_t axis = 0; axis < width; axis++) {
      const double value =
          mapping ? mdl_round_to_float(member[axis] * mapping->repeat[axis] + mapping->offset[axis])
                  : member[axis];
      if (!isfinite(value)) {
        refuse_number(gltf);
      }
      lowest[axis] = value < lowest[axis] ? value : lowest[axis];
      highest[axis] = value > highest[axis] ? value : highest[axis];
      *column++ = (float)value;
    }
  }
  gltf->binary.size += count * width * sizeof *column;
  const int32_t view = end_view(gltf, start, MDL_GLTF_VERTEX_DATA);
  mdl_gltf_numbers(gltf, "min", lowest, width);
  mdl_gltf_numbers(gltf, "max", highest, width);
  return mdl_gltf_add_accessor(gltf, view, MDL_GLTF_FLOAT, width == 2 ? "VEC2" : "VEC3", count);
}

static int32_t add_tangents(mdl_gltf *gltf, const mdl_surface *surface) {
  const size_t count = mdl_surface_size(surface);
  const size_t start = gltf->binary.size;
  float *tangents = (float *)mdl_buffer_reserve(&gltf->binary, count * 4 * sizeof *tangents);
  if (tangents) {
    mdl_surface_tangents(surface, tangents);
    gltf->binary.size += count * 4 * sizeof *tangents;
  }
  return mdl_gltf_add_accessor(gltf, end_view(gltf, start, MDL_GLTF_VERTEX_DATA), MDL_GLTF_FLOAT,
                               "VEC4", count);
}

static int32_t add_indices(mdl_gltf *gltf, const mdl_surface *surface) {
  const uint32_t *corners = (const uint32_t *)surface->corners.data;
  const size_t count = surface->corners.size / sizeof *corners;
  const bool narrow = mdl_surface_size(surface) <= UINT16_MAX;
  const size_t start = gltf->binary.size;
  for (size_t i = 0; i < count; i++) {
    mdl_buffer_bytes(&gltf->binary, &corners[i], narrow ? sizeof(uint16_t) : sizeof(uint32_t));
  }
  return mdl_gltf_add_accessor(gltf, end_view(gltf, start, MDL_GLTF_INDEX_DATA),
                               narrow ? MDL_GLTF_UINT16 : MDL_GLTF_UINT32, "SCALAR", count);
}

mdl_gltf_geometry mdl_gltf_add_surface(mdl_gltf *gltf, const mdl_surface *surface,
                                       const mdl_gltf_mapping *mapping) {
  mdl_gltf_geometry added = {.uvs = MDL_GLTF_NONE,
                             .tangents = MDL_GLTF_NONE,
                             .indices = MDL_GLTF_NONE,
                             .joints = MDL_GLTF_NONE,
                             .weights = MDL_GLTF_NONE};
  if (!surface->corners.size || gltf->context->heap->fault) {
    return added;
  }
  added.positions = add_column(gltf, surface, offsetof(mdl_surface_vertex, position), 3, NULL);
  added.normals = add_column(gltf, surface, offsetof(mdl_surface_vertex, normal), 3, NULL);
  if (mapping->textured) {
    added.uvs = add_column(gltf, surface, offsetof(mdl_surface_vertex, uv), 2, mapping);
  }
  if (mapping->has_normal_map) {
    added.tangents = add_tangents(gltf, surface);
  }
  added.indices = add_indices(gltf, surface);
  return added;
}

int32_t mdl_gltf_add_mesh(mdl_gltf *gltf, const char *name, const mdl_gltf_geometry *geometry,
                          int32_t material) {
  if (geometry->indices == MDL_GLTF_NONE) {
    return MDL_GLTF_NONE;
  }
  mdl_gltf_index(gltf, "POSITION", geometry->positions);
  mdl_gltf_index(gltf, "NORMAL", geometry->normals);
  mdl_gltf_index(gltf, "TANGENT", geometry->tangents);
  mdl_gltf_index(gltf, "TEXCOORD_0", geometry->uvs);
  mdl_gltf_index(gltf, "JOINTS_0", geometry->joints);
  mdl_gltf_index(gltf, "WEIGHTS_0", geometry->weights);
  const char *attributes = mdl_gltf_take(gltf);
  mdl_gltf_name(gltf, name);
  mdl_buffer_format(&gltf->item,
                    "\"primitives\":[{\"attributes\":{%s},\"indices\":%ld,\"material\":%ld}],",
                    attributes, (long)geometry->indices, (long)material);
  return mdl_gltf_add(gltf, MDL_GLTF_MESHES);
}

static void write_node(const mdl_gltf *gltf, const mdl_gltf_node *node, const char *children_key,
                       mdl_buffer *out) {
  mdl_buffer_format(out, "{%s", node->members);
  if (node->first_child != MDL_GLTF_NONE) {
    mdl_buffer_format(out, "%s\"%s\":[", *node->members ? "," : "", children_key);
  }
  for (int32_t i = node->first_child; i != MDL_GLTF_NONE; i = gltf->nodes.items[i].next) {
    mdl_buffer_format(out, "%ld%c", (long)i, i == node->last_child ? ']' : ',');
  }
  mdl_buffer_char(out, '}');
}

static void write_json(const mdl_gltf *gltf, mdl_buffer *out) {
  mdl_buffer_string(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"modelc\"}");
  mdl_buffer_string(out, ",\"scene\":0,\"scenes\":[");
  write_node(gltf, &gltf->scene, "nodes", out);
  for (size_t i = 0; i < gltf->nodes.count; i++) {
    mdl_buffer_string(out, i ? "," : "],\"nodes\":[");
    write_node(gltf, &gltf->nodes.items[i], "children", out);
  }
  for (size_t i = 0; i < MDL_GLTF_LIST_COUNT; i++) {
    if (gltf->lists[i].text.size) {
      mdl_buffer_format(out, "],\"%s\":[", list_keys[i]);
      mdl_buffer_bytes(out, gltf->lists[i].text.data, gltf->lists[i].text.size);
    }
  }
  if (gltf->binary.size) {
    mdl_buffer_format(out, "],\"buffers\":[{\"byteLength\":%zu}", gltf->binary.size);
  }
  mdl_buffer_string(out, "]}");
  align(out, ' ');
}

static void write_chunk(mdl_buffer *out, uint32_t type, const mdl_buffer *contents) {
  if (contents->size) {
    mdl_buffer_bytes(out, (const uint32_t[]){(uint32_t)contents->size, type}, CHUNK_HEADER_SIZE);
    mdl_buffer_bytes(out, contents->data, contents->size);
  }
}

bool mdl_gltf_finish(mdl_gltf *gltf, mdl_buffer *out) {
  if (gltf->failed || gltf->context->heap->fault) {
    return false;
  }
  mdl_buffer *json = &gltf->item;
  write_json(gltf, json);
  const uint64_t size = (uint64_t)FILE_HEADER_SIZE + CHUNK_HEADER_SIZE + json->size +
                        (gltf->binary.size ? CHUNK_HEADER_SIZE + gltf->binary.size : 0);
  if (size > UINT32_MAX) {
    return mdl_report(gltf->context->diags, MDL_E_UNSUPPORTED, (mdl_loc){0},
                      "the picture needs more than the 4 GiB that a GLB file can hold");
  }
  mdl_buffer_bytes(out, (const uint32_t[]){GLB_MAGIC, GLB_VERSION, (uint32_t)size},
                   FILE_HEADER_SIZE);
  write_chunk(out, JSON_CHUNK, json);
  write_chunk(out, BINARY_CHUNK, &gltf->binary);
  return !gltf->context->heap->fault;
}
