#include "asset/mesh/normals.h"

#include "asset/mesh/kernels.h"

bool mdl_vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, mdl_normal_style style,
                        float *normals) {
  return mdl_kernels()->vertex_normals(heap, data, style, normals);
}
