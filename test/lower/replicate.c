// <replicate>, and what its copies take along.
#include "model/names.h"
#include "support/mjcf.h"

#define ASSERT_NAME(m, entity, id, name) ck_assert_str_eq(mdl_entity_name(m, entity, id), name)
#define BOB "<body name='b'><joint name='j'/><geom name='g' size='1'/><site name='s'/></body>"
#define BOBS(before, sections)                                                                 \
  "<mujoco><worldbody>" before "<replicate count='2'>" BOB "</replicate></worldbody>" sections \
  "</mujoco>"
#define POST "<body name='post'><joint name='k'/><geom name='h' size='1'/><site name='t'/></body>"

TEST(each_offset_is_in_the_frame_of_the_previous_copy) {
  const mdl_model *m = test_model(
      WORLD("<frame pos='0 0 5'><replicate count='4' offset='1 0 0' euler='0 0 90'><site/>"
            "</replicate></frame>"));
  const double corners[] = {0, 0, 5, 1, 0, 5, 1, 1, 5, 0, 1, 5};
  ck_assert_int_eq(m->nsite, 4);
  for (size_t i = 0; i < MDL_COUNT_OF(corners); i++) {
    ck_assert_double_eq_tol(m->site_pos[i], corners[i], 1e-12);
  }
}

TEST(inner_suffixes_come_first_and_are_as_wide_as_the_count) {
  const mdl_model *m = test_model(
      WORLD("<replicate count='10' sep='-'><replicate count='2'><site name='s'/></replicate>"
            "</replicate>"));
  ASSERT_NAME(m, MDL_ENTITY_SITE, 1, "s1-00");
  ASSERT_NAME(m, MDL_ENTITY_SITE, 18, "s0-09");
}

TEST(referrers_are_copied_through_each_other_and_follow_the_rest) {
  const mdl_model *m = test_model(
      BOBS(POST,
           "<tendon><spatial name='w'><site site='t'/><site site='s'/></spatial></tendon>"
           "<contact><pair geom1='g' geom2='h'/></contact>"
           "<actuator><motor name='m' tendon='w'/><motor name='n' joint='k'/></actuator>"
           "<sensor><actuatorfrc actuator='m'/></sensor>"));
  ASSERT_NAME(m, MDL_ENTITY_ACTUATOR, 0, "n");
  ASSERT_NAME(m, MDL_ENTITY_ACTUATOR, 2, "m1");
  const int32_t sites[] = {0, 1, 0, 2};
  ck_assert_mem_eq(m->wrap_objid, sites, sizeof sites);
  ck_assert_int_eq(m->npair, 2);
  ck_assert_int_eq(m->nsensor, 2);
  ck_assert_int_eq(m->sensor_objid[1], 2);
}

TEST(an_equality_that_reaches_out_is_left_out) {
  const char *xml = BOBS(POST, "<equality>\n<joint joint1='j' joint2='k'/></equality>");
  ck_assert_int_eq(test_model(xml)->neq, 0);
  ASSERT_DIAG(test_warnings(xml), "dropped", "is left out", 2);
}

TEST(a_tuple_keeps_its_original) {
  const mdl_diags *diags = test_errors(
      BOBS("", "<custom><tuple name='t'><element objtype='body' objname='b'/></tuple></custom>"));
  ASSERT_DIAG(diags, "surprise", "only copies of 'b' remain", 1);
  ASSERT_DIAG(diags, "unknown-name", "no body named 'b'", 1);
}

TEST(sensors_that_name_nothing_double) {
  const char *xml =
      "<mujoco><worldbody><replicate count='5'><site/></replicate></worldbody>"
      "<sensor><clock/></sensor></mujoco>";
  ck_assert_int_eq(test_model(xml)->nsensor, 32);
  ASSERT_DIAG(test_warnings(xml), "surprise", "doubles", 1);
}

TEST(each_copy_gets_its_own_plugin_instance) {
  const mdl_model *m = test_model(
      BOBS("",
           "<extension><plugin plugin='mujoco.pid'><instance name='p'><config key='kp' value='1'/>"
           "</instance></plugin></extension>"
           "<actuator><plugin joint='j' plugin='mujoco.pid' instance='p'/></actuator>"));
  ck_assert_int_eq(m->nplugin, 2);
  ASSERT_NAME(m, MDL_ENTITY_PLUGIN, m->actuator_plugin[1], "p1");
}

TEST(no_copies_leave_nothing) {
  const char *xml = WORLD("<replicate count='0'><site/></replicate><geom size='1'/>");
  ck_assert_int_eq(test_model(xml)->nsite, 0);
  ASSERT_DIAG(test_warnings(xml), "dropped", "makes no copies", 1);
}

TEST(an_inertial_is_not_replicated) {
  const char *xml = WORLD(
      "<body><replicate count='2'><inertial pos='0 0 0' mass='3' diaginertia='1 1 1'/>"
      "</replicate></body>");
  ck_assert_double_eq(test_model(xml)->body_mass[1], 0);
  ASSERT_DIAG(test_warnings(xml), "dropped", "<inertial>", 1);
}

TEST(a_mistake_is_listed_once_with_every_replicate) {
  const mdl_diags *diags = test_errors(WORLD(
      "<replicate count='2'>\n<replicate count='2'>\n<geom size='0'/></replicate></replicate>"));
  ASSERT_DIAG_COUNT(diags, 1);
  const char *text = test_render(diags);
  ck_assert_ptr_nonnull(strstr(text, "model.xml:3:"));
  ck_assert_ptr_nonnull(strstr(text, "model.xml:2:1: note: in a copy that is replicated here"));
  ck_assert_ptr_nonnull(strstr(text, "model.xml:1:20: note: in a copy that is replicated here"));
}

TEST(an_original_needs_a_free_name) {
  ASSERT_DIAG(test_errors(BOBS("<site name='s'/>", "")), "duplicate-name", "site named 's'", 1);
}

TEST(huge_expansions_are_refused_at_once) {
  ASSERT_DIAG(test_errors(WORLD("<replicate count='100000'>\n<replicate count='100000'><site/>"
                                "</replicate></replicate>")),
              "limit", "20000100001 expanded elements", 1);
  ASSERT_DIAG(test_errors("<mujoco><worldbody><replicate count='2000'/></worldbody>"
                          "<sensor><clock/></sensor></mujoco>"),
              "limit", "max_elements", 1);
}
