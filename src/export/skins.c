// A skin as a glTF skin, whose joints are the nodes of its bones' bodies.
#include "base/linalg.h"
#include "base/points.h"
#include "export/exporter.h"
#include "model/names.h"

enum { MOST_INFLUENCES = 4, MATRIX_SIZE = 16 };

// Each vertex's strongest bones, strongest first.
typedef struct influences {
  uint16_t (*joints)[MOST_INFLUENCES];
  float (*weights)[MOST_INFLUENCES];
  bool *crowded;  // a weaker one was let go
} influences;

typedef struct skinning {
  mdl_exporter *exporter;
  const mdl_model *model;
  int32_t skin;
  const char *name;
  size_t first_bone;
  size_t bone_count;
  size_t vertex_count;
  mdl_arena scratch;
} skinning;

static void draw(skinning *self, mdl_surface *surface) {
  const mdl_model *model = self->model;
  const int32_t uvs = model->skin_texcoordadr[self->skin];
  mdl_facets facets = {
      .positions = model->skin_vert + 3 * (size_t)model->skin_vertadr[self->skin],
      .position_count = self->vertex_count,
      .faces = model->skin_face + 3 * (size_t)model->skin_faceadr[self->skin],
      .face_count = (size_t)model->skin_facenum[self->skin],
  };
  if (!mdl_facets_smooth(&facets, &self->scratch)) {
    return;
  }
  for (size_t i = 0; i < self->vertex_count; i++) {
    const float *uv = uvs >= 0 ? model->skin_texcoord + 2 * ((size_t)uvs + i) : (const float[2]){0};
    double position[3];
    double normal[3];
    mdl_widen3(position, facets.positions, i);
    mdl_widen3(normal, facets.normals, i);
    mdl_add_scaled3(position, position, normal, model->skin_inflate[self->skin]);
    mdl_surface_add_vertex(surface, position, normal, uv[0], uv[1]);
  }
  mdl_buffer_bytes(&surface->corners, facets.faces, 3 * facets.face_count * sizeof *facets.faces);
}

static void offer(const influences *all, size_t vertex, uint16_t joint, float weight) {
  uint16_t *joints = all->joints[vertex];
  float *weights = all->weights[vertex];
  for (int i = 0; i < MOST_INFLUENCES && weight > 0; i++) {
    if (weight > weights[i]) {
      const uint16_t displaced_joint = joints[i];
      const float displaced_weight = weights[i];
      joints[i] = joint;
      weights[i] = weight;
      joint = displaced_joint;
      weight = displaced_weight;
    }
  }
  all->crowded[vertex] |= weight > 0;
}

// A bone may list a vertex more than once, so its weights are first summed in `sums`, which is all
// zero before and after.
static void offer_bone(const skinning *self, const influences *all, size_t joint, float *sums) {
  const mdl_model *model = self->model;
  const int32_t first = model->skin_bonevertadr[self->first_bone + joint];
  const int32_t end = first + model->skin_bonevertnum[self->first_bone + joint];
  for (int32_t i = first; i < end; i++) {
    sums[model->skin_bonevertid[i]] += model->skin_bonevertweight[i];
  }
  for (int32_t i = first; i < end; i++) {
    const size_t vertex = (size_t)model->skin_bonevertid[i];
    offer(all, vertex, (uint16_t)joint, isfinite(sums[vertex]) ? sums[vertex] : 0);
    sums[vertex] = 0;
  }
}

static void normalize(float weights[MOST_INFLUENCES]) {
  const double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
  double rest = 1;
  for (int i = 1; i < MOST_INFLUENCES && total > 0; i++) {
    const double share = mdl_round_to_float(weights[i] / total);
    weights[i] = (float)share;
    rest -= share;
  }
  weights[0] = (float)rest;
}

static int32_t add_vectors(skinning *self, const void *data, size_t item_size,
                           mdl_gltf_component component) {
  mdl_gltf *gltf = &self->exporter->gltf;
  const size_t count = self->vertex_count;
  const int32_t view = mdl_gltf_add_view(gltf, data, count * item_size, MDL_GLTF_VERTEX_DATA);
  return mdl_gltf_add_accessor(gltf, view, component, "VEC4", count);
}

static void add_influences(skinning *self, mdl_gltf_geometry *geometry) {
  const size_t count = self->vertex_count;
  const influences all = {mdl_arena_array(&self->scratch, count, sizeof *all.joints),
                          mdl_arena_array(&self->scratch, count, sizeof *all.weights),
                          MDL_NEW(&self->scratch, bool, count)};
  float *sums = MDL_NEW(&self->scratch, float, count);
  if (!all.joints || !all.weights || !all.crowded || !sums) {
    return;
  }
  for (size_t joint = 0; joint < self->bone_count; joint++) {
    offer_bone(self, &all, joint, sums);
  }
  size_t crowded = 0;
  for (size_t i = 0; i < count; i++) {
    normalize(all.weights[i]);
    crowded += all.crowded[i];
  }
  if (crowded) {
    mdl_report(self->exporter->gltf.context->diags, MDL_W_DROPPED, (mdl_loc){0},
               "skin '%s' has more than four bones at %zu of its %zu vertices; each keeps its "
               "four strongest",
               self->name, crowded, count);
  }
  geometry->joints = add_vectors(self, all.joints, sizeof *all.joints, MDL_GLTF_UINT16);
  geometry->weights = add_vectors(self, all.weights, sizeof *all.weights, MDL_GLTF_FLOAT);
}

// Column by column, so the rows of the bind rotation are the columns of its inverse.
static void invert_bind_pose(float matrix[MATRIX_SIZE], const mdl_model *model, size_t bone) {
  const float *bound = model->skin_bonebindquat + 4 * bone;
  double quat[4] = {bound[0], bound[1], bound[2], bound[3]};
  double rotation[9];
  double position[3];
  double shift[3];
  mdl_normalize(quat, 4);
  mdl_quat_to_matrix(rotation, quat);
  mdl_widen3(position, model->skin_bonebindpos, bone);
  mdl_matrix_apply_transposed(shift, rotation, position);
  mdl_scale3(shift, shift, -1);
  for (size_t column = 0; column < 4; column++) {
    mdl_narrow3(matrix + 4 * column, column < 3 ? rotation + 3 * column : shift);
    matrix[4 * column + 3] = column < 3 ? 0 : 1;
  }
}

static int32_t add_skeleton(skinning *self) {
  mdl_gltf *gltf = &self->exporter->gltf;
  const size_t count = self->bone_count;
  float *matrices = MDL_NEW(&self->scratch, float, count *MATRIX_SIZE);
  int32_t *nodes = MDL_NEW(&self->scratch, int32_t, count);
  bool *taken = MDL_NEW(&self->scratch, bool, (size_t)self->model->nbody);
  if (!matrices || !nodes || !taken) {
    return MDL_GLTF_NONE;
  }
  for (size_t i = 0; i < count; i++) {
    // A node can be a joint only once, so a body's second bone gets a node inside it.
    const int32_t body = self->model->skin_bonebodyid[self->first_bone + i];
    nodes[i] = taken[body] ? mdl_gltf_add_node(gltf, mdl_body_node(body)) : mdl_body_node(body);
    taken[body] = true;
    invert_bind_pose(matrices + i * MATRIX_SIZE, self->model, self->first_bone + i);
  }
  const int32_t view = mdl_gltf_add_view(gltf, matrices, count * MATRIX_SIZE * sizeof *matrices,
                                         MDL_GLTF_OTHER_DATA);
  mdl_gltf_index(gltf, "inverseBindMatrices",
                 mdl_gltf_add_accessor(gltf, view, MDL_GLTF_FLOAT, "MAT4", count));
  mdl_gltf_name(gltf, self->name);
  mdl_buffer_string(&gltf->item, "\"joints\":[");
  for (size_t i = 0; i < count; i++) {
    mdl_buffer_format(&gltf->item, "%ld%s", (long)nodes[i], i + 1 < count ? "," : "],");
  }
  return mdl_gltf_add(gltf, MDL_GLTF_SKINS);
}

void mdl_export_skin(mdl_exporter *exporter, int32_t skin) {
  const mdl_model *model = exporter->model;
  mdl_gltf *gltf = &exporter->gltf;
  skinning self = {.exporter = exporter,
                   .model = model,
                   .skin = skin,
                   .name = mdl_entity_name(model, MDL_ENTITY_SKIN, skin),
                   .first_bone = (size_t)model->skin_boneadr[skin],
                   .bone_count = (size_t)model->skin_bonenum[skin],
                   .vertex_count = (size_t)model->skin_vertnum[skin],
                   .scratch = {.heap = gltf->context->heap}};
  if (!model->skin_facenum[skin] || !self.bone_count || self.bone_count > UINT16_MAX) {
    mdl_report(gltf->context->diags, MDL_W_DROPPED, (mdl_loc){0},
               "skin '%s' is left out: glTF needs a face, and 1 to %d bones", self.name,
               UINT16_MAX);
    return;
  }
  const mdl_appearance look = mdl_export_material(exporter, model->skin_matid[skin],
                                                  model->skin_rgba + 4 * (size_t)skin, true);
  mdl_surface surface = mdl_surface_empty(gltf->context->heap);
  draw(&self, &surface);
  mdl_gltf_geometry geometry = mdl_gltf_add_surface(gltf, &surface, &look.mapping);
  mdl_surface_free(&surface);
  add_influences(&self, &geometry);
  const int32_t skeleton = add_skeleton(&self);
  mdl_gltf_index(gltf, "mesh", mdl_gltf_add_mesh(gltf, self.name, &geometry, look.material));
  mdl_gltf_index(gltf, "skin", skeleton);
  mdl_gltf_name(gltf, self.name);
  // Only its joints move a skinned mesh, so it stands outside the root.
  mdl_gltf_add_node(gltf, MDL_GLTF_NONE);
  mdl_arena_free(&self.scratch);
}
