// Whether two releases have built the same physics, however they store it.
#include "move/physics.h"

#include <string.h>

#include "base/linalg.h"
#include "model/flags.h"
#include "spec/geom.h"

enum { MATRIX = 9 };

// Lengths are compared to the tolerance of a millimetre, at the least.
static const double least_length = 1e-3;

static const char *const drawn_kinds[] = {"visual", "size",    "light", "material",
                                          "mesh",   "texture", "skin"};

// The stiffness of flexes is laid out anew by most releases; migrations.c answers for it.
static const char *const ignored_endings[] = {
    "_rgba",   "_matid",  "_group", "texcoord",       "_flatskin",    "_castshadow",
    "_dataid", "apirate", "plugin", "flex_stiffness", "flex_bending", "actuator_ctrlspec"};

bool mdl_values_agree(const double *a, const double *b, size_t count, double least) {
  double scale = least;
  for (size_t i = 0; i < count; i++) {
    scale = fmax(scale, fmax(fabs(a[i]), fabs(b[i])));
  }
  for (size_t i = 0; i < count; i++) {
    if (fabs(a[i] - b[i]) > MDL_MOVE_TOLERANCE * scale) {
      return false;
    }
  }
  return true;
}

static bool same_rotation(const double a[4], const double b[4]) {
  double matrices[2][MATRIX];
  mdl_quat_to_matrix(matrices[0], a);
  mdl_quat_to_matrix(matrices[1], b);
  return mdl_values_agree(matrices[0], matrices[1], MATRIX, 1);
}

bool mdl_same_body_pose(const mdl_model *a, const mdl_model *b, size_t body) {
  return mdl_values_agree(a->body_pos + 3 * body, b->body_pos + 3 * body, 3, least_length) &&
         same_rotation(a->body_quat + 4 * body, b->body_quat + 4 * body);
}

bool mdl_same_geom_frame(const mdl_model *a, size_t a_geom, const mdl_model *b, size_t b_geom) {
  return mdl_values_agree(a->geom_pos + 3 * a_geom, b->geom_pos + 3 * b_geom, 3,
                          fmax(least_length, a->geom_rbound[a_geom])) &&
         same_rotation(a->geom_quat + 4 * a_geom, b->geom_quat + 4 * b_geom);
}

// Whether a sensor reads the frame of that element; with an id of -1, of any of its kind.
static bool is_sensed(const mdl_model *model, int32_t kind, int32_t id) {
  for (int64_t i = 0; i < model->nsensor; i++) {
    const int32_t type = model->sensor_type[i];
    if (type >= MDL_SENSOR_FRAMEPOS && type <= MDL_SENSOR_FRAMEANGACC &&
        ((model->sensor_objtype[i] == kind && (id < 0 || model->sensor_objid[i] == id)) ||
         (model->sensor_reftype[i] == kind && (id < 0 || model->sensor_refid[i] == id)))) {
      return true;
    }
  }
  return false;
}

bool mdl_axes_matter(const mdl_model *model) {
  return model->opt.density > 0 || model->opt.viscosity > 0 || is_sensed(model, MDL_OBJ_BODY, -1);
}

static void inertia_tensor(double tensor[MATRIX], const mdl_model *model, size_t body) {
  double axes[MATRIX];
  mdl_quat_to_matrix(axes, model->body_iquat + 4 * body);
  for (size_t i = 0; i < MATRIX; i++) {
    tensor[i] = 0;
    for (size_t k = 0; k < 3; k++) {
      tensor[i] += axes[i / 3 * 3 + k] * model->body_inertia[3 * body + k] * axes[i % 3 * 3 + k];
    }
  }
}

bool mdl_same_inertia(const mdl_model *a, size_t a_body, const mdl_model *b, size_t b_body,
                      bool axes_matter) {
  double tensors[2][MATRIX];
  inertia_tensor(tensors[0], a, a_body);
  inertia_tensor(tensors[1], b, b_body);
  return mdl_values_agree(a->body_mass + a_body, b->body_mass + b_body, 1, 0) &&
         mdl_values_agree(a->body_ipos + 3 * a_body, b->body_ipos + 3 * b_body, 3, least_length) &&
         mdl_values_agree(a->body_inertia + 3 * a_body, b->body_inertia + 3 * b_body, 3, 0) &&
         mdl_values_agree(tensors[0], tensors[1], MATRIX, 0) &&
         (!axes_matter || same_rotation(a->body_iquat + 4 * a_body, b->body_iquat + 4 * b_body));
}

// A compiled geom lies in the principal frame of its mesh. Take that out again.
static void mesh_origin(double pos[3], double quat[4], const mdl_model *model, size_t geom) {
  const size_t mesh = (size_t)model->geom_dataid[geom];
  mdl_quat_conjugate(quat, model->mesh_quat + 4 * mesh);
  mdl_quat_rotate(pos, quat, model->mesh_pos + 3 * mesh);
  mdl_scale3(pos, pos, -1);
  mdl_pose_to_parent(pos, quat, model->geom_pos + 3 * geom, model->geom_quat + 4 * geom);
}

static bool same_mesh_place(const mdl_model *a, size_t a_geom, const mdl_model *b, size_t b_geom) {
  if (!mdl_geom_uses_mesh((mdl_geom_type)a->geom_type[a_geom]) ||
      a->geom_type[a_geom] != b->geom_type[b_geom]) {
    return false;
  }
  if (mdl_same_geom_frame(a, a_geom, b, b_geom)) {
    return true;
  }
  double pos[2][3];
  double quat[2][4];
  mesh_origin(pos[0], quat[0], a, a_geom);
  mesh_origin(pos[1], quat[1], b, b_geom);
  return mdl_values_agree(pos[0], pos[1], 3, least_length) && same_rotation(quat[0], quat[1]) &&
         !is_sensed(a, MDL_OBJ_GEOM, (int32_t)a_geom);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(name, names[i]) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_ignored(const char *array) {
  const size_t length = strlen(array);
  for (size_t i = 0; i < MDL_COUNT_OF(ignored_endings); i++) {
    const size_t ending = strlen(ignored_endings[i]);
    if (ending <= length && strcmp(array + length - ending, ignored_endings[i]) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_physical(const mdl_model *before, const mdl_model *after, bool axes_matter,
                        const mdl_change *change) {
  static const char *const inertial[] = {"body_mass", "body_inertia", "body_ipos", "body_iquat"};
  static const char *const placing[] = {"geom_pos", "geom_quat", "geom_size", "geom_surfacevel"};
  static const char *const sleeping[] = {"opt.sleep_tolerance", "tree_sleep_policy"};
  const char *array = change->array;
  if (change->derived || is_among(change->kind, drawn_kinds, MDL_COUNT_OF(drawn_kinds)) ||
      (array && is_ignored(array))) {
    return false;
  }
  if (array && is_among(array, inertial, MDL_COUNT_OF(inertial))) {
    return !mdl_same_inertia(before, (size_t)change->old_id, after, (size_t)change->new_id,
                             axes_matter);
  }
  if (array && is_among(array, placing, MDL_COUNT_OF(placing))) {
    return !same_mesh_place(before, (size_t)change->old_id, after, (size_t)change->new_id);
  }
  return !array || !is_among(array, sleeping, MDL_COUNT_OF(sleeping)) ||
         mdl_model_has_flag(before, "sleep");
}

bool mdl_find_physical_changes(const mdl_model *before, const mdl_model *after, mdl_arena *arena,
                               mdl_changes *changes) {
  if (!mdl_find_changes(before, after, MDL_MOVE_TOLERANCE, arena, changes)) {
    return false;
  }
  const bool axes_matter = mdl_axes_matter(before);
  size_t kept = 0;
  for (size_t i = 0; i < changes->count; i++) {
    if (is_physical(before, after, axes_matter, &changes->items[i])) {
      changes->items[kept++] = changes->items[i];
    }
  }
  changes->count = kept;
  return true;
}

mdl_loc mdl_change_loc(const mdl_build *before, const mdl_change *change) {
  for (size_t i = 0; change->old_id >= 0 && i < MDL_ENTITY_COUNT; i++) {
    const mdl_object kind = (mdl_object)mdl_entity_table[i].object_type;
    if (strcmp(mdl_entity_table[i].name, change->kind) == 0 &&
        (size_t)change->old_id < mdl_built_count(before, kind)) {
      return ((const mdl_element *)mdl_built_at(before, kind, (size_t)change->old_id))->loc;
    }
  }
  return before->spec->root->base.loc;
}
