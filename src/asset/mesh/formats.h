// The decoders behind mdl_mesh_decode. Each leaves what it allocated in `data->owned`, after a
// failure too, and leaves the checking of values to its caller.
#ifndef MDL_ASSET_MESH_FORMATS_H
#define MDL_ASSET_MESH_FORMATS_H

#include "asset/mesh/data.h"

typedef struct mdl_mesh_file {
  const mdl_context *context;
  mdl_mesh_label label;
  const char *bytes;
  size_t size;
} mdl_mesh_file;

bool mdl_decode_stl(const mdl_mesh_file *file, mdl_mesh_data *data);
bool mdl_decode_obj(const mdl_mesh_file *file, mdl_mesh_data *data);
bool mdl_decode_gmsh(const mdl_mesh_file *file, mdl_mesh_data *data);
bool mdl_decode_msh(const mdl_mesh_file *file, mdl_mesh_data *data);

// For mdl_decode_obj: each line of the text is a whole statement, and ends in a line break.
bool mdl_decode_obj_lines(const mdl_mesh_file *file, mdl_mesh_data *data);

// For a quick pass over sound data: how many leading values are certain to be at most `bound` in
// size.
size_t mdl_skip_smaller(const float *values, size_t count, float bound);

// The line, counted from 1, on which `place` lies.
size_t mdl_mesh_file_line(const mdl_mesh_file *file, const char *place);

#endif
