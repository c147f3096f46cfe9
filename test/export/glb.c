// A reader for compact JSON, just enough to check exports.
#include "export/glb.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/linalg.h"
#include "support/test.h"

test_glb test_glb_open(const char *data, size_t size) {
  uint32_t header[5];
  ck_assert_uint_gt(size, sizeof header);
  memcpy(header, data, sizeof header);
  ck_assert_mem_eq(data, "glTF\2\0\0\0", 8);
  ck_assert_uint_eq(header[2], size);
  ck_assert_uint_eq(header[3] % 4, 0);
  const size_t rest = sizeof header + header[3];
  return (test_glb){data + sizeof header, rest < size ? data + rest + 8 : NULL};
}

// The comma or bracket that ends the item at `at`.
static const char *item_end(const char *at) {
  for (int depth = 0; depth || !strchr(",]}", *at); at++) {
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    if (*at == '"') {
      at = strchr(at + 1, '"');
    }
  }
  return at;
}

static const char *step_into(const char *at, const char *step, size_t length) {
  const bool array = *at == '[';
  for (long index = 0; *at != ']' && *at != '}'; index++, at = item_end(at + 1)) {
    if (array ? index == strtol(step, NULL, 10)
              : strncmp(at + 2, step, length) == 0 && at[2 + length] == '"') {
      return array ? at + 1 : at + length + 4;
    }
  }
  return NULL;
}

const char *test_glb_find(const test_glb *glb, const char *path, ...) {
  char steps[200];
  va_list arguments;
  va_start(arguments, path);
  (void)vsnprintf(steps, sizeof steps, path, arguments);
  va_end(arguments);
  const char *at = glb->json;
  for (const char *step = steps; at && *step; step += *step == '.') {
    const size_t length = strcspn(step, ".");
    at = step_into(at, step, length);
    step += length;
  }
  return at;
}

double test_number_or(const char *found, double absent) {
  return found ? strtod(found, NULL) : absent;
}

int test_glb_node(const test_glb *glb, const char *name) {
  for (int i = 0; test_glb_find(glb, "nodes.%d", i); i++) {
    const char *found = test_glb_find(glb, "nodes.%d.name", i);
    if (found && strncmp(found + 1, name, strlen(name)) == 0 && found[1 + strlen(name)] == '"') {
      return i;
    }
  }
  return -1;
}

static int parent_of(const test_glb *glb, int node) {
  for (int i = node - 1; i >= 0; i--) {
    const char *child = test_glb_find(glb, "nodes.%d.children", i);
    for (; child && *child != ']'; child = item_end(child + 1)) {
      if (strtol(child + 1, NULL, 10) == node) {
        return i;
      }
    }
  }
  return -1;
}

void test_glb_place(const test_glb *glb, int node, double point[3]) {
  for (; node >= 0; node = parent_of(glb, node)) {
    double quat[4] = {test_number_or(test_glb_find(glb, "nodes.%d.rotation.3", node), 1)};
    double scaled[3];
    for (int i = 0; i < 3; i++) {
      quat[i + 1] = test_number_or(test_glb_find(glb, "nodes.%d.rotation.%d", node, i), 0);
      scaled[i] = point[i] * test_number_or(test_glb_find(glb, "nodes.%d.scale.%d", node, i), 1);
    }
    mdl_quat_rotate(point, quat, scaled);
    for (int i = 0; i < 3; i++) {
      point[i] += test_number_or(test_glb_find(glb, "nodes.%d.translation.%d", node, i), 0);
    }
  }
}

static int index_at(const char *found) {
  ck_assert_ptr_nonnull(found);
  return (int)test_number_or(found, -1);
}

const void *test_glb_data(const test_glb *glb, const char *found, size_t *count) {
  *count = (size_t)index_at(test_glb_find(glb, "accessors.%d.count", index_at(found)));
  const int view = index_at(test_glb_find(glb, "accessors.%d.bufferView", index_at(found)));
  return glb->binary + index_at(test_glb_find(glb, "bufferViews.%d.byteOffset", view));
}

const void *test_glb_primitive(const test_glb *glb, const char *node, const char *member,
                               size_t *count) {
  const int mesh = index_at(test_glb_find(glb, "nodes.%d.mesh", test_glb_node(glb, node)));
  return test_glb_data(glb, test_glb_find(glb, "meshes.%d.primitives.0.%s", mesh, member), count);
}
