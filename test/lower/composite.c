// <composite> cables and their skins.
#include "base/linalg.h"
#include "model/names.h"
#include "support/mjcf.h"

#define CABLE(attributes, children) \
  "<composite type='cable' " attributes ">" children "</composite>"
#define CAPSULE "<geom type='capsule' size='0.01'/>"
#define STRAIGHT "curve='s' count='5' size='2'"

TEST(a_straight_cable) {
  const mdl_model *m = test_model(
      "<mujoco><default><geom condim='6'/></default><worldbody><frame pos='0 0 3'>" CABLE(
          STRAIGHT " prefix='c' offset='1 0 0' initial='free'",
          CAPSULE "<joint kind='main' damping='2' range='0 90'/>") "</frame></worldbody></mujoco>");
  const double places[] = {1, 0, 3, 0.5, 0, 0};
  ck_assert_mem_eq(m->body_pos + 3, places, sizeof places);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_BODY, 2), "cB_1");
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_JOINT, 3), "cJ_last");
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_TEXT, 0), "composite_c");
  ck_assert_int_eq(m->nq, 7 + 3 * 4);
  ck_assert_int_eq(m->nexclude, 3);
  ck_assert_int_eq(m->geom_condim[0], 3);
  ck_assert_double_eq(m->geom_size[1], 0.25);
  ck_assert_double_eq(m->site_pos[3], 0.5);
  ck_assert_double_eq(m->dof_damping[5], 0);
  ck_assert_double_eq(m->dof_damping[6], 2);
  ck_assert_double_eq_tol(m->jnt_range[3], MDL_PI / 2, 1e-15);
}

TEST(links_turn_at_listed_points) {
  const mdl_model *m =
      test_model(WORLD(CABLE("vertex='0 0 0 1 0 0 1 2 0 1 2 3' initial='none'", CAPSULE)));
  ck_assert_int_eq(m->njnt, 2);
  ck_assert_double_eq_tol(m->body_quat[4 * 2 + 3], sqrt(0.5), 1e-15);
  ck_assert_double_eq_tol(m->body_quat[4 * 3 + 2], -sqrt(0.5), 1e-15);
  ck_assert_double_eq(m->body_pos[9], 2);
}

TEST(all_links_share_one_plugin_instance) {
  const mdl_model *m = test_model(
      "<mujoco><extension><plugin plugin='mujoco.elasticity.cable'/></extension><worldbody>" CABLE(
          STRAIGHT, CAPSULE "<plugin plugin='mujoco.elasticity.cable'/>") "</worldbody></mujoco>");
  ck_assert_int_eq(m->nplugin, 1);
  ck_assert_int_eq(m->body_plugin[4], 0);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_PLUGIN, 0), "composite");
}

#define BOX "<geom type='box' size='0.1 0.25 0.5'/>"

TEST(boxes_get_a_skin) {
  const mdl_model *m = test_model(WORLD(CABLE(STRAIGHT, BOX)));
  ck_assert_int_eq(m->nskinvert, 20);
  ck_assert_int_eq(m->nskinface, 36);
  ck_assert_int_eq(m->nskinbone, 10);
  ck_assert_float_eq(m->skin_inflate[0], 1);
  ck_assert_float_eq(m->skin_bonebindpos[1], -0.25F);
}

TEST(a_subgrid_is_a_cubic_spline) {
  const mdl_model *m =
      test_model(WORLD(CABLE(STRAIGHT, BOX "<skin subgrid='1' texcoord='true'/>")));
  ck_assert_int_eq(m->nskinvert, 90);
  ck_assert_int_eq(m->nskintexvert, 90);
  // Midway to its neighbour, a bone at the end has 7/16 of the weight.
  const float weights[] = {1, 1, 7.0F / 16, 7.0F / 16, 7.0F / 16, 7.0F / 16, 49.0F / 256};
  ck_assert_mem_eq(m->skin_bonevertweight, weights, sizeof weights);
}

TEST(a_cable_can_be_deeper_than_mujoco_reads_xml) {
  ck_assert_int_eq(test_model(WORLD(CABLE("curve='s' count='520' size='9'", CAPSULE)))->nbody, 520);
}

TEST(a_save_never_asks_mujoco_to_take_the_material_from_a_site) {
  const char *saved = test_saved(
      "<mujoco><default><site material='m'/></default><asset><material name='m'/></asset>"
      "<worldbody><site name='own'/>" CABLE(STRAIGHT, CAPSULE) "</worldbody></mujoco>");
  ck_assert_ptr_nonnull(strstr(saved, "<site name=\"own\" material=\"m\"/>"));
  ck_assert_ptr_null(strstr(saved, "material=\"\""));
}

static const struct {
  const char *xml;
  const char *code;
  const char *text;
} mistakes[] = {
    {WORLD("<composite type='particle'/>"), "obsolete", "use <replicate>"},
    {WORLD("<composite type='cloth'/>"), "obsolete", "use a <flexcomp"},
    {WORLD(CABLE("count='0'", CAPSULE)), "bad-value", "must be positive"},
    {WORLD(CABLE("count='4 2'", CAPSULE)), "bad-value", "one dimension"},
    {WORLD(CABLE("", CAPSULE)), "bad-value", "two points"},
    {WORLD(CABLE("count='2' vertex='0 0 0 1 0 0'", CAPSULE)), "conflict", "not both"},
    {WORLD(CABLE("count='4' size='0'", CAPSULE)), "bad-value", "needs a 'size'"},
    {WORLD(CABLE("count='4'", CAPSULE)), "bad-value", "coincide"},
    {WORLD(CABLE(STRAIGHT, "")), "missing", "needs a <geom>"},
    {WORLD(CABLE(STRAIGHT, "<geom size='1'/>")), "bad-value", "capsule, cylinder or box"},
    {WORLD(CABLE(STRAIGHT, CAPSULE "<joint kind='main'/><joint kind='main'/>")), "repeated-element",
     "one <joint>"},
    {WORLD(CABLE(STRAIGHT, CAPSULE "<joint kind='main' damping='1 2'/>")), "wrong-count",
     "one value"},
    {WORLD(CABLE(STRAIGHT, CAPSULE "<plugin plugin='mujoco.pid'/>")), "plugin", "elasticity.cable"},
    {WORLD(CABLE(STRAIGHT, BOX "<skin group='6'/>")), "bad-value", "from 0 to 5"},
    {WORLD(CABLE(STRAIGHT, BOX "<skin subgrid='2000000000'/>")), "limit", "max_asset_size"},
    {WORLD(CABLE("curve='s' count='2000000000'", CAPSULE)), "limit", "max_elements"},
};

LOOP_TEST(a_mistake_is_refused, MDL_COUNT_OF(mistakes)) {
  ASSERT_DIAG(test_errors(mistakes[_i].xml), mistakes[_i].code, mistakes[_i].text, 1);
}

TEST(an_unknown_initial_joint_counts_as_a_ball) {
  static const char xml[] = WORLD(CABLE(STRAIGHT " initial='loose'", CAPSULE));
  ASSERT_DIAG(test_warnings(xml), "surprise", "'loose' is not free, ball or none", 1);
  ck_assert_int_eq(test_model(xml)->nv, 4 * 3);
}

#define ELASTIC "<plugin plugin='mujoco.elasticity.cable'/>"

TEST(a_second_plugin_is_dropped) {
  static const char xml[] = "<mujoco><extension>" ELASTIC "</extension><worldbody>" CABLE(
      STRAIGHT, CAPSULE ELASTIC "\n" ELASTIC) "</worldbody></mujoco>";
  ASSERT_DIAG(test_warnings(xml), "dropped", "only the first plugin", 2);
  ck_assert_int_eq(test_model(xml)->nplugin, 1);
}
