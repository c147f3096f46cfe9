// What assimp reads from a file, as triangles sorted by material.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>

#include "mesh/mesh.h"

enum { MOST_CORNERS = 30 * 1000 * 1000 };

typedef struct reader {
  const job *work;
  const char *path;
  const mdl_bytes *contents;
  buffer *out;
  const struct aiScene *scene;
  struct batch *batches;  // one for each material
  size_t corner_count;
  bool has_mtl;
  bool lacks_mtl;
} reader;

typedef struct batch {
  VECTOR(corner) corners;
  bool lacks_normals;
  bool has_uvs;
  double color_sum[4];  // of the corners that have one
  size_t colored;
} batch;

static void write_record(buffer *out, record head, const char *first, const char *second) {
  head.text_sizes[0] = strlen(first);
  head.text_sizes[1] = strlen(second);
  put_bytes(out, &head, sizeof head);
  put(out, first);
  put(out, second);
}

// assimp reads every file through the library, which knows of --root and of Git LFS.
typedef struct open_file {
  struct aiFile calls;
  const mdl_bytes *bytes;
  size_t position;
} open_file;

static size_t file_size(struct aiFile *file) { return ((open_file *)file)->bytes->size; }
static size_t file_position(struct aiFile *file) { return ((open_file *)file)->position; }

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
  open_file *self = (open_file *)file;
  const size_t left = size ? (self->bytes->size - self->position) / size : 0;
  count = count < left ? count : left;
  memcpy(to, self->bytes->data + self->position, count * size);
  self->position += count * size;
  return count;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  offset += origin == aiOrigin_CUR   ? file_position(file)
            : origin == aiOrigin_END ? file_size(file)
                                     : 0;
  if (offset > file_size(file)) {
    return aiReturn_FAILURE;
  }
  ((open_file *)file)->position = offset;
  return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *system, const char *path, const char *mode) {
  reader *self = (reader *)system->UserData;
  arena *memory = self->work->memory;
  const bool is_mtl = same(path_extension(memory, path), "mtl");
  const mdl_bytes *bytes = *mode != 'r' ? NULL
                           : same(path, self->path)
                               ? self->contents
                               : try_file(self->work, memory, path_unescaped(memory, path));
  if (!bytes) {
    // assimp tries a missing file again, and then one with the OBJ's own name.
    if (is_mtl && !path_exists(path) && !self->lacks_mtl) {
      write_record(self->out, (record){.kind = RECORD_MISSING}, path_name(path), "");
      self->lacks_mtl = true;
    }
    return NULL;
  }
  self->has_mtl |= is_mtl;
  open_file *file = NEW(memory, open_file, 1);
  *file = (open_file){{.ReadProc = read_items,
                       .TellProc = file_position,
                       .FileSizeProc = file_size,
                       .SeekProc = seek},
                      bytes,
                      0};
  return &file->calls;
}

static void close_for_assimp(struct aiFileIO *system, struct aiFile *file) {
  (void)system;
  (void)file;
}

static void add_corner(const reader *self, batch *to, const struct aiMesh *mesh, unsigned vertex) {
  corner made = {0};
  memcpy(made.point, &mesh->mVertices[vertex], sizeof made.point);
  if (mesh->mNormals) {
    memcpy(made.normal, &mesh->mNormals[vertex], sizeof made.normal);
  }
  if (mesh->mTextureCoords[0]) {
    memcpy(made.uv, &mesh->mTextureCoords[0][vertex], sizeof made.uv);
  }
  if (mesh->mColors[0]) {
    const struct aiColor4D color = mesh->mColors[0][vertex];
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < 4; i++) {
      to->color_sum[i] += channels[i];
    }
    to->colored++;
  }
  PUSH(self->work->memory, &to->corners, made);
}

static void add_mesh(reader *self, const struct aiMesh *mesh, const struct aiMatrix4x4 *m) {
  batch *to = &self->batches[mesh->mMaterialIndex];
  const size_t start = to->corners.count;
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    for (unsigned k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++) {
      add_corner(self, to, mesh, mesh->mFaces[i].mIndices[k]);
    }
  }
  if (to->corners.count > start) {
    to->lacks_normals |= !mesh->mNormals;
    to->has_uvs |= mesh->mTextureCoords[0] != NULL;
    self->corner_count += to->corners.count - start;
    transform_surface(&(surface){.corners = to->corners.items + start, to->corners.count - start},
                      (const double[]){m->a1, m->a2, m->a3, m->a4, m->b1, m->b2, m->b3, m->b4,
                                       m->c1, m->c2, m->c3, m->c4});
  }
}

static void add_scene_node(reader *self, const struct aiNode *at, struct aiMatrix4x4 matrix) {
  aiMultiplyMatrix4(&matrix, &at->mTransformation);
  for (unsigned i = 0; i < at->mNumMeshes && self->corner_count <= MOST_CORNERS; i++) {
    add_mesh(self, self->scene->mMeshes[at->mMeshes[i]], &matrix);
  }
  for (unsigned i = 0; i < at->mNumChildren; i++) {
    add_scene_node(self, at->mChildren[i], matrix);
  }
}

// `*3`, or the name of an image in the file.
static mdl_bytes embedded_image(const reader *self, const char *name) {
  for (unsigned i = 0; *name && i < self->scene->mNumTextures; i++) {
    const struct aiTexture *texture = self->scene->mTextures[i];
    if (!texture->mHeight &&
        (same(name, format(self->work->memory, "*%u", i)) || same(name, texture->mFilename.data))) {
      return (mdl_bytes){(const char *)texture->pcData, texture->mWidth};
    }
  }
  return (mdl_bytes){"", 0};
}

static void read_color(const struct aiMaterial *material, const char *name, bool is_textured,
                       part *made) {
  struct aiColor4D color = {1, 1, 1, 1};
  float opacity = 1;
  // Only glTF tints its textures; elsewhere the colour beside one is a leftover.
  const bool is_gltf = aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &color) == AI_SUCCESS;
  const bool is_stated =
      is_gltf || is_textured ||
      aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) == AI_SUCCESS;
  const bool is_plain_white = color.r == 1 && color.g == 1 && color.b == 1 && !is_textured;
  made->has_color =
      is_stated && !same(name, AI_DEFAULT_MATERIAL_NAME) && (*name || !is_plain_white);
  (void)aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
  // Exporters disagree on the sense of transparency, and none means a part to be invisible.
  opacity = fminf(opacity, color.a);
  memcpy(made->rgba, (float[]){color.r, color.g, color.b, opacity > 0 ? opacity : 1},
         sizeof made->rgba);
}

static void write_part(const reader *self, const batch *from, const struct aiMaterial *material) {
  struct aiString name = {0};
  struct aiString texture = {0};
  (void)aiGetMaterialString(material, AI_MATKEY_NAME, &name);
  (void)aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &texture);
  // The normals of an STL file only repeat its faces, and are often zero.
  const bool is_stl = same(path_extension(self->work->memory, self->path), "stl");
  part made = {.shape = {NULL, from->corners.count, !from->lacks_normals && !is_stl, from->has_uvs},
               .image = embedded_image(self, texture.data)};
  read_color(material, name.data, texture.length > 0, &made);
  // Without an MTL file, the colour is assimp's own.
  made.has_color &= self->has_mtl || !same(path_extension(self->work->memory, self->path), "obj");
  const bool is_white = !texture.length && made.rgba[0] + made.rgba[1] + made.rgba[2] == 3;
  const bool takes_mean = (!made.has_color || is_white) && from->colored && !is_stl;
  for (size_t i = 0; takes_mean && i < 4; i++) {
    made.rgba[i] = (float)(from->color_sum[i] / (double)from->colored);
  }
  made.has_color |= takes_mean;
  write_record(self->out, (record){RECORD_PART, takes_mean, made, {0}}, name.data, texture.data);
  put_bytes(self->out, made.image.data, made.image.size);
  put_bytes(self->out, from->corners.items, from->corners.count * sizeof(corner));
}

void write_scene(const job *work, const char *path, const mdl_bytes *contents, buffer *out) {
  reader self = {.work = work, .path = path, .contents = contents, .out = out};
  struct aiFileIO files = {open_for_assimp, close_for_assimp, (aiUserData)&self};
  struct aiPropertyStore *properties = aiCreatePropertyStore();
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
  aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  self.scene = aiImportFileExWithProperties(path, aiProcess_Triangulate, &files, properties);
  if (!self.scene || !self.scene->mRootNode) {
    write_record(out, (record){.kind = RECORD_ERROR}, aiGetErrorString(), "");
    return;
  }
  struct aiMatrix4x4 identity;
  aiIdentityMatrix4(&identity);
  self.batches = NEW(work->memory, batch, self.scene->mNumMaterials + 1);
  add_scene_node(&self, self.scene->mRootNode, identity);
  if (self.corner_count > MOST_CORNERS) {
    write_record(out, (record){.kind = RECORD_ERROR}, "it has over ten million triangles", "");
    return;
  }
  for (unsigned i = 0; i < self.scene->mNumMaterials; i++) {
    if (self.batches[i].corners.count) {
      write_part(&self, &self.batches[i], self.scene->mMaterials[i]);
    }
  }
  write_record(out, (record){.kind = RECORD_END}, "", "");
}
