// Each rule of validation, broken in turn.
#include "model/validate.h"

#include "mjcf_enums.h"
#include "model/sample.h"
#include "support/env.h"

static const struct {
  mdl_array_id array;
  int32_t index;
  int32_t value;
  const char *message;
} faults[] = {
    {MDL_ARRAY_GEOM_MATID, 1, 2, "geom_matid[1] is 2, but must be at least -1 and below 2"},
    {MDL_ARRAY_SITE_BODYID, 0, -1, "site_bodyid[0] is -1, but must be at least 0"},
    {MDL_ARRAY_JNT_TYPE, 0, 4, "jnt_type[0] is 4"},
    {MDL_ARRAY_JNT_LIMITED, 1, 2, "must be 0 or 1"},
    {MDL_ARRAY_MESH_VERTNUM, 0, 5, "mesh_vertadr[0] begins 5 rows at 0, but nmeshvert is 4"},
    {MDL_ARRAY_MESH_VERTADR, 0, -1, "mesh_vertadr[0] begins 4 rows at -1"},
    {MDL_ARRAY_MESH_POLYVERTADR, 1, 0, "follow the rows of the element before it"},
    {MDL_ARRAY_TEX_WIDTH, 0, 3, "tex_adr[0] begins 18 rows"},
    {MDL_ARRAY_HFIELD_NROW, 0, -2, "hfield_adr[0]"},
    {MDL_ARRAY_MESH_FACE, 11, 4, "mesh_face[11] is 4"},
    {MDL_ARRAY_SKIN_BONEVERTID, 2, 3, "skin_bonevertid[2] is 3"},
    {MDL_ARRAY_GEOM_DATAID, 0, 1, "geom_dataid[0] is 1"},
    {MDL_ARRAY_WRAP_OBJID, 0, 2, "wrap_objid[0] is 2"},
    {MDL_ARRAY_SENSOR_OBJID, 0, 2, "sensor_objid[0] is 2"},
    {MDL_ARRAY_SENSOR_DIM, 0, 2, "hold what its type measures"},
    {MDL_ARRAY_SENSOR_TYPE, 0, MDL_SENSOR_PLUGIN, "sensor_plugin[0] is -1"},
    {MDL_ARRAY_SENSOR_TYPE, 0, MDL_SENSOR_TACTILE, "a body that can collide"},
    {MDL_ARRAY_TUPLE_OBJID, 0, 4, "tuple_objid[0] is 4"},
    {MDL_ARRAY_TUPLE_OBJTYPE, 0, 26, "be a type of object"},
    {MDL_ARRAY_ACTUATOR_TRNID, 0, -1, "actuator_trnid[0] is -1, but must be an id"},
    {MDL_ARRAY_EQ_OBJ2ID, 0, -1, "eq_obj2id[0] is -1, but must be an id"},
    {MDL_ARRAY_EQ_OBJTYPE, 0, 5, "stand for bodies or sites"},
    {MDL_ARRAY_BODY_PARENTID, 2, 2, "body_parentid[2] is 2, but must be an ancestor"},
    {MDL_ARRAY_BODY_WELDID, 1, 2, "body_weldid[1] is 2, but must be an ancestor"},
    {MDL_ARRAY_DOF_PARENTID, 0, 0, "dof_parentid[0] is 0, but must be an ancestor"},
    {MDL_ARRAY_JNT_BODYID, 1, 1, "be the body that lists it"},
    {MDL_ARRAY_JNT_TYPE, 1, 0, "as many values as the joint's type has"},
    {MDL_ARRAY_EXCLUDE_SIGNATURE, 0, 4 << 16, "hold the ids of two bodies"},
    {MDL_ARRAY_PAIR_SIGNATURE, 0, 4, "hold the ids of two bodies"},
    {MDL_ARRAY_FLEX_DIM, 0, 3, "flex_elemdataadr[0] is 0, but must leave room"},
    {MDL_ARRAY_FLEXVERT_J_ROWNNZ, 0, 1000, "within flexvert_J_colind"},
    {MDL_ARRAY_MESH_GRAPH, 0, 5, "mesh_graphadr[0] is 0, but must leave room"},
    {MDL_ARRAY_MESH_GRAPH, 6, 4, "mesh_graph[6] is 4"},
    {MDL_ARRAY_BVH_CHILD, 0, 50, "bvh_child[0] is 50"},
    {MDL_ARRAY_TEXT_DATA, 5, 'x', "end the text"},
    {MDL_ARRAY_NAME_BODYADR, 1, 0, "follow the name before it"},
    {MDL_ARRAY_NAMES_MAP, 0, 4, "finds every name"},
    {MDL_ARRAY_NAMES, 7, 'x', "finds every name"},
};

LOOP_TEST(names_the_item_at_fault, MDL_COUNT_OF(faults)) {
  mdl_model *model = load_sample();
  void *data = model->arrays[faults[_i].array];
  if (mdl_array_table[faults[_i].array].item_size == 1) {
    ((uint8_t *)data)[faults[_i].index] = (uint8_t)faults[_i].value;
  } else {
    ((int32_t *)data)[faults[_i].index] = faults[_i].value;
  }
  mdl_diags *diags = mdl_diags_new();
  ck_assert(!mdl_model_validate(model, diags, (mdl_loc){0}));
  ASSERT_DIAG(diags, "bad-binary", faults[_i].message, 0);
  mdl_diags_free(diags);
  mdl_model_free(model);
}

TEST(reports_independent_faults_together) {
  mdl_model *model = load_sample();
  model->geom_bodyid[0] = model->geom_bodyid[1] = 9;
  model->light_texid[0] = 9;
  model->nnames_map -= 2;
  mdl_diags *diags = mdl_diags_new();
  ck_assert(!mdl_model_validate(model, diags, (mdl_loc){0}));
  ASSERT_DIAG(diags, "bad-binary", "nnames_map", 0);
  ASSERT_DIAG_COUNT(diags, 3);
  mdl_diags_free(diags);
  mdl_model_free(model);
}
