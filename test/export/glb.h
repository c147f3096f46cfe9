// Looking into a GLB file. A path is keys and indices with dots between, as in "nodes.2.name".
#ifndef MDL_TEST_EXPORT_GLB_H
#define MDL_TEST_EXPORT_GLB_H

#include <stddef.h>

typedef struct test_glb {
  const char *json;
  const char *binary;
} test_glb;

// Checks the container. The result points into `data`.
test_glb test_glb_open(const char *data, size_t size);

// Where the value starts, or NULL if there is none.
__attribute__((format(printf, 2, 3))) const char *test_glb_find(const test_glb *glb,
                                                                const char *path, ...);

// The number that was found, or `absent`.
double test_number_or(const char *found, double absent);

// The index of the node with this name, or -1.
int test_glb_node(const test_glb *glb, const char *name);

// Carry a point from a node's frame into the scene's.
void test_glb_place(const test_glb *glb, int node, double point[3]);

// The data of the accessor whose index was found, and its number of items.
const void *test_glb_data(const test_glb *glb, const char *found, size_t *count);

// The same for a member of the primitive of a named node, such as "attributes.NORMAL".
const void *test_glb_primitive(const test_glb *glb, const char *node, const char *member,
                               size_t *count);

#endif
