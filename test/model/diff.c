// The physical comparison of two models.
#include "libmodel/diff.h"

#include <math.h>

#include "base/buffer.h"
#include "mjcf_enums.h"
#include "model/model.h"
#include "model/names.h"
#include "model/sample.h"
#include "support/allocator.h"
#include "support/env.h"

// Frees both models first. Derived changes are indented.
static void assert_changes(mdl_model *before, mdl_model *after, double tolerance,
                           const char *expected) {
  test_env *env = test_env_new(NULL);
  mdl_diff *diff = mdl_model_diff(before, after, tolerance, NULL, NULL);
  mdl_model_free(before);
  mdl_model_free(after);
  mdl_buffer text = {.heap = &env->heap};
  for (size_t i = 0; i < mdl_diff_count(diff); i++) {
    const mdl_change *change = mdl_diff_get(diff, i);
    mdl_buffer_format(&text, "%s%s\n", change->derived ? "  " : "", change->text);
  }
  ck_assert_str_eq(mdl_buffer_text(&text), expected);
  mdl_buffer_free(&text);
  mdl_diff_free(diff);
  test_env_free(env);
}

TEST(values_are_named_as_in_mjcf_with_causes_first) {
  mdl_model *model = load_sample();
  model->body_subtreemass[2] = model->body_mass[2] = 1.35;
  model->opt.gravity[2] = -9.81;
  model->vis.global.fovy = 60;
  model->nuserdata = 4;
  model->body_mocapid[3] = -1;
  model->dof_damping[3] = 2;
  model->geom_matid[1] = -1;
  model->exclude_signature[0] = 3;
  model->wrap_prm[1] = 0;
  model->actuator_gainprm[1] = 5;
  model->text_data[0] = '\n';
  model->key_qpos[4] = 1;
  assert_changes(load_sample(), model, 0,
                 "option: gravity 0 0 -1.62 -> 0 0 -9.81\n"
                 "visual: global.fovy 50 -> 60\n"
                 "size: nuserdata 0 -> 4\n"
                 "body 'forearm': mass 1.2 -> 1.35\n"
                 "body 'target': mocap true -> false\n"
                 "joint 'elbow': damping 0.5 -> 2\n"
                 "geom 'pulley': material 'steel' -> none\n"
                 "exclude 'apart': bodies 'arm' 'forearm' -> 'world' 'target'\n"
                 "tendon 'cord': path.coef 0 none 0 -> 0 'anchor' 0\n"
                 "actuator 'servo': gainprm 10 0 -> 10 5\n"
                 "text 'note': data 'hello' -> '\\nello'\n"
                 "key 'home': qpos of joint 'elbow' 0.25 -> 1\n"
                 "key 'home': mpos of body 'target' 0 0 0 -> (0 values)\n"
                 "key 'home': mquat of body 'target' 1 0 0 0 -> (0 values)\n"
                 "  body 'forearm': subtreemass 1.2 -> 1.35\n");
}

TEST(choices_and_flags_are_keywords) {
  mdl_model *model = load_sample();
  model->opt.cone = MDL_CONE_ELLIPTIC;
  model->opt.disableflags = 1 << 7;
  model->opt.enableflags = 1 << 1;
  model->tree_sleep_policy[0] = MDL_SLEEP_NEVER;
  model->jnt_type[1] = MDL_JOINT_SLIDE;
  mdl_model *before = load_sample();
  before->tree_sleep_policy[0] = MDL_SLEEP_ALLOWED;
  assert_changes(before, model, 0,
                 "option: cone pyramidal -> elliptic\n"
                 "flag: gravity enable -> disable\n"
                 "flag: energy disable -> enable\n"
                 "body 'arm': sleep allowed -> never\n"
                 "joint 'elbow': type hinge -> slide\n");
}

TEST(a_long_list_shows_its_first_change) {
  mdl_model *before = load_sample();
  mdl_model *after = load_sample();
  before->mesh_graph[20] = before->mesh_graph[21] = 100;
  after->mesh_graph[20] = 7;
  assert_changes(before, after, 0,
                 "  mesh 'wedge': hull 100 -> 7 (at index 20; 2 of 38 values changed)\n");
}

TEST(no_real_number_goes_unnoticed) {
  mdl_model *sample = load_sample();
  mdl_model *model = load_sample();
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    const mdl_member *member = &mdl_array_table[array];
    const size_t count = mdl_member_bytes(model, member) / sizeof(double);
    if (member->type == MDL_SCALAR_DOUBLE && member->role != MDL_MEMBER_INTERNAL && count &&
        mdl_model_has(model, array)) {
      double *last = (double *)model->arrays[array] + (count - 1);
      const double original = *last;
      *last = 123;
      mdl_diff *diff = mdl_model_diff(sample, model, 0, NULL, NULL);
      ck_assert_msg(mdl_diff_count(diff) == 1, "%s", member->name);
      mdl_diff_free(diff);
      *last = original;
    }
  }
  mdl_model_free(model);
  mdl_model_free(sample);
}

static mdl_model *nudged_sample(void) {
  mdl_model *model = load_sample();
  model->body_mass[2] = 1.2000001;
  model->body_pos[3] = 1e-9;
  model->jnt_margin[0] = 1e-13;
  model->site_quat[0] = -1;
  return model;
}

TEST(tolerance_is_relative_to_the_vector) {
  assert_changes(load_sample(), nudged_sample(), 1e-6, "");
  assert_changes(load_sample(), nudged_sample(), 1e-8,
                 "body 'forearm': mass 1.2 -> 1.2000001\n"
                 "joint 'shoulder': margin 0 -> 1e-13\n");
}

TEST(infinity_and_nan_equal_only_themselves) {
  mdl_model *before = load_sample();
  mdl_model *after = load_sample();
  before->numeric_data[0] = after->numeric_data[0] = NAN;
  after->numeric_data[1] = INFINITY;
  assert_changes(before, after, 0.1, "numeric 'gains': data nan 2 3 -> nan inf 3\n");
}

// A child of the world with one hinge and one unnamed geom. A list ends with a NULL name.
typedef struct part {
  const char *name;
  double value;  // its geom's margin, and its angle in the keyframe
} part;

static const char *part_name(const void *user, mdl_entity entity, int32_t id) {
  const part *parts = user;
  if (entity == MDL_ENTITY_BODY) {
    return id ? parts[id - 1].name : "world";
  }
  return NULL;
}

static mdl_model *assemble(const part *parts) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = mdl_model_new(&env->context);
  int32_t count = 0;
  while (parts[count].name) {
    count++;
  }
  model->nbody = count + 1;
  model->njnt = model->nq = model->nv = model->ngeom = count;
  model->nkey = 1;
  ck_assert(mdl_model_set_names(model, "", part_name, parts) && mdl_model_finish(model));
  for (int32_t id = 0; id <= count; id++) {
    model->body_treeid[id] = model->body_mocapid[id] = -1;
  }
  for (int32_t id = 0; id < count; id++) {
    model->jnt_bodyid[id] = model->geom_bodyid[id] = id + 1;
    model->jnt_qposadr[id] = model->jnt_dofadr[id] = id;
    model->geom_dataid[id] = model->geom_matid[id] = model->geom_plugin[id] = -1;
    model->body_plugin[id] = model->body_plugin[id + 1] = -1;
    model->geom_margin[id] = model->key_qpos[id] = parts[id].value;
  }
  test_env_free(env);
  return model;
}

static const part three_parts[] = {{"a", 1}, {"b", 2}, {"c", 3}, {0}};

TEST(a_removal_shifts_ids_and_changes_no_value) {
  assert_changes(assemble(three_parts), assemble((part[]){{"b", 2}, {"c", 3}, {0}}), 0,
                 "body 'a': removed\n"
                 "joint 0 in body 'a': removed\n"
                 "geom 0 in body 'a': removed\n"
                 "  body 'b': id 2 -> 1, and the next 1 likewise\n"
                 "  joint 1 in body 'b': id 1 -> 0, and the next 1 likewise\n"
                 "  geom 1 in body 'b': id 1 -> 0, and the next 1 likewise\n");
}

TEST(unnamed_elements_follow_their_body) {
  assert_changes(assemble((part[]){{"a", 1}, {"b", 2}, {0}}),
                 assemble((part[]){{"b", 5}, {"a", 1}, {0}}), 0,
                 "body 'a': id 1 -> 2\n"
                 "body 'b': id 2 -> 1\n"
                 "joint 0 in body 'a': id 0 -> 1\n"
                 "joint 1 in body 'b': id 1 -> 0\n"
                 "geom 0 in body 'a': id 0 -> 1\n"
                 "geom 1 in body 'b': id 1 -> 0\n"
                 "geom 1 in body 'b': margin 2 -> 5\n"
                 "key 0: qpos of joint 1 in body 'b' 2 -> 5\n");
}

TEST(a_new_name_in_the_same_place_is_a_renaming) {
  assert_changes(assemble(three_parts), assemble((part[]){{"a", 1}, {"x", 2}, {"c", 3}, {0}}), 0,
                 "body 'b': name 'b' -> 'x'\n");
}

TEST(changes_are_data) {
  mdl_model *before = assemble((part[]){{"a", 1}, {0}});
  mdl_model *after = assemble(three_parts);
  after->body_mass[1] = 2;
  mdl_diff *diff = mdl_model_diff(before, after, 0, NULL, NULL);
  const mdl_change *added = mdl_diff_get(diff, 1);
  ck_assert(added->type == MDL_CHANGE_ADDED && added->old_id == -1 && added->new_id == 3);
  ck_assert_str_eq(added->name, "c");
  ck_assert_ptr_null(added->attribute);
  const mdl_change *value = mdl_diff_get(diff, 2);
  ck_assert(value->type == MDL_CHANGE_VALUE && value->old_id == 1 && value->new_id == 1);
  ck_assert_str_eq(value->kind, "body");
  ck_assert_str_eq(value->attribute, "mass");
  ck_assert_str_eq(value->old_value, "0");
  ck_assert_str_eq(value->new_value, "2");
  ck_assert_ptr_null(mdl_diff_get(diff, mdl_diff_count(diff)));
  mdl_diff_free(diff);
  mdl_model_free(before);
  mdl_model_free(after);
}

TEST(refuses_a_negative_tolerance) {
  mdl_model *model = load_sample();
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_diff(model, model, -1, NULL, diags));
  ASSERT_DIAG(diags, "usage", "the tolerance is -1", 0);
  mdl_diags_free(diags);
  mdl_model_free(model);
}

static bool compare_with_sample(const mdl_options *options, void *user) {
  mdl_model *sample = load_sample();
  mdl_diff *diff = mdl_model_diff(sample, user, 0, options, NULL);
  const bool ok = diff != NULL;
  mdl_diff_free(diff);
  mdl_model_free(sample);
  return ok;
}

TEST(survives_each_refused_allocation) {
  mdl_model *other = assemble(three_parts);
  test_each_allocation(compare_with_sample, other);
  mdl_model_free(other);
}
