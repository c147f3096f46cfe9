// <attach>: names, classes, assets, each file's own settings, and the conflict policies.
#include "model/names.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define PARENT(head, bodies)                                                            \
  "<mujoco>" head "<asset><model name='c' file='sub/c.xml'/></asset><worldbody>" bodies \
  "</worldbody></mujoco>"
#define WHOLE "<attach model='c' prefix='p/'/>"
#define CHILD(text) test_scratch_text("sub/c.xml", "<mujoco>" text "</mujoco>")
#define ARM                                                                               \
  "<worldbody><site name='mark'/><frame name='f' pos='1 0 0'><body name='a' pos='0 2 0'>" \
  "<joint name='j'/><geom size='1'/></body></frame>"                                      \
  "<body name='b'><joint name='k'/><geom size='1'/></body></worldbody>"                   \
  "<actuator><motor name='m' joint='j'/><motor name='n' joint='k'/></actuator>"

TEST(a_body_a_frame_or_the_whole_model) {
  CHILD(ARM);
  const mdl_model *m =
      test_model(PARENT("",
                        "<frame pos='0 0 3'><attach model='c' body='a' prefix='x'/>"
                        "<attach model='c' frame='f' prefix='y'/></frame>" WHOLE));
  const double places[] = {0, 0, 0, 0, 2, 3, 1, 2, 3, 1, 2, 0, 0, 0, 0};
  ck_assert_int_eq(m->nbody, 5);
  ck_assert_mem_eq(m->body_pos, places, sizeof places);
  ck_assert_int_eq(m->nsite, 1);
  ck_assert_int_eq(m->nu, 4);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_ACTUATOR, 1), "ym");
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_ACTUATOR, 3), "p/n");
}

TEST(a_model_attaches_its_own_body) {
  const mdl_model *m =
      test_model("<mujoco>" ARM "<worldbody><attach body='a' prefix='x'/></worldbody></mujoco>");
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_ACTUATOR, 2), "xm");
  ck_assert_int_eq(m->actuator_trnid[4], 2);
}

TEST(classes_inherit_nothing_from_the_parent) {
  CHILD(
      "<default><geom material='m'/></default><asset><material name='m'/></asset>"
      "<worldbody><geom size='1'/></worldbody>");
  const char *xml =
      PARENT("<default><geom condim='6'/></default>", WHOLE "<attach model='c' prefix=''/>");
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->geom_condim[0], 3);
  ck_assert_int_eq(m->geom_matid[1], 1);
  ck_assert_ptr_nonnull(strstr(test_saved(xml), "<geom class=\"p/main\" size=\"1\"/>"));
  ASSERT_LACKS(test_saved(xml), "<model");
}

#define LENDER                                                                    \
  "<compiler angle='radian'/><default><default class='v'><joint ref='90'/>"       \
  "<geom size='2' condim='4' material='m'/></default></default><asset><material " \
  "name='m'/></asset>"
#define OWN_MATERIAL "<asset><material name='m'/></asset>"

TEST(an_attached_class_lends_its_values_as_written) {
  CHILD(LENDER);
  const char *xml =
      PARENT(OWN_MATERIAL,
             WHOLE "<geom class='p/v'/><body childclass='p/v'><joint/><geom condim='6'/></body>");
  const mdl_model *m = test_model(xml);
  ck_assert_double_eq(m->geom_size[0], 2);
  ck_assert_int_eq(m->geom_condim[0], 4);
  ck_assert_int_eq(m->geom_condim[1], 6);
  ck_assert_int_eq(m->geom_matid[1], 0);
  ck_assert_double_eq_tol(m->qpos0[0], 1.5707963, 1e-6);
  ck_assert_ptr_nonnull(strstr(test_saved(xml), "<geom class=\"p/v\" material=\"m\"/>"));
}

TEST(a_class_is_lent_through_several_files) {
  test_scratch_text("sub/d.xml", "<mujoco><default><geom size='3'/></default></mujoco>");
  CHILD(
      "<asset><model name='d' file='d.xml'/></asset>"
      "<worldbody><attach model='d' prefix='q/'/><geom class='q/main'/></worldbody>");
  const mdl_model *m = test_model(PARENT("", WHOLE "<geom class='p/q/main'/>"));
  ck_assert_double_eq(m->geom_size[0], 3);
  ck_assert_double_eq(m->geom_size[3], 3);
}

TEST(a_class_is_lent_only_to_the_tree_after_the_attach) {
  CHILD(LENDER);
  const mdl_diags *diags = test_errors(
      "<mujoco><asset><model name='c' file='sub/c.xml'/><material name='m'/></asset><worldbody>\n"
      "<geom class='p/v'/>\n" WHOLE
      "<geom class='p/v'/>\n<geom class='p/mian'/></worldbody>\n"
      "<actuator><motor class='p/v' joint='j'/></actuator>"
      "<worldbody><body><joint name='j'/><geom size='1'/></body></worldbody></mujoco>");
  ASSERT_DIAG(diags, "unknown-name", "no class named 'p/v'", 2);
  ASSERT_DIAG(diags, "unknown-name", "no class named 'p/mian'", 4);
  ASSERT_DIAG(diags, "unknown-name", "no class named 'p/v'", 5);
  ASSERT_DIAG_COUNT(diags, 3);
}

TEST(a_missing_model_does_not_make_its_classes_errors) {
  const mdl_diags *diags = test_errors(PARENT("", WHOLE "<geom class='p/v'/><geom class='p/w'/>"));
  ASSERT_DIAG(diags, "missing-file", "c.xml", 1);
  ASSERT_DIAG_COUNT(diags, 1);
}

TEST(an_empty_prefix_hides_the_inherited_class) {
  CHILD("<compiler angle='radian'/><default><geom friction='1 2 3'/><joint ref='180'/></default>");
  const char *xml =
      PARENT("<default><geom condim='6'/></default>",
             "<geom size='1'/><attach model='c' prefix=''/><geom size='1' class='main'/>"
             "\n<body><geom size='1' friction='9'/><joint/></body>");
  const mdl_model *m = test_model(xml);
  const int32_t dimensions[] = {6, 6, 3};
  const double friction[] = {9, 2, 3};
  ck_assert_mem_eq(m->geom_condim, dimensions, sizeof dimensions);
  ck_assert_mem_eq(m->geom_friction + 6, friction, sizeof friction);
  ck_assert_double_eq_tol(m->qpos0[0], 3.14159265358979, 1e-12);
  ASSERT_DIAG(test_warnings(xml), "surprise", "attached model's class 'main'", 2);
}

TEST(nested_files_keep_their_folders_and_units) {
  test_scratch_text("sub/deep/m/t.obj",
                    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  test_scratch_text("sub/deep/d.xml",
                    "<mujoco model='d'><compiler meshdir='m' angle='radian'/>"
                    "<asset><mesh file='t.obj'/></asset><worldbody><body><joint range='0 2'/>"
                    "<geom type='mesh' mesh='t'/></body></worldbody></mujoco>");
  CHILD(
      "<asset><model file='deep/d.xml'/></asset>"
      "<worldbody><attach model='d' prefix='q/'/></worldbody>");
  const mdl_model *m = test_model(PARENT("<compiler meshdir='elsewhere'/>", WHOLE));
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_MESH, 0), "p/q/t");
  ck_assert_str_eq(m->paths, "../sub/deep/m/t.obj");
  ck_assert_double_eq(m->jnt_range[1], 2);
}

#define LIGHT_BODY "<body><geom size='1' mass='1'/></body>"

TEST(each_file_bounds_its_own_masses) {
  CHILD("<compiler boundmass='5' settotalmass='99'/><worldbody>" LIGHT_BODY "</worldbody>");
  const char *xml = PARENT("<compiler boundmass='2'/>", LIGHT_BODY WHOLE);
  const mdl_model *m = test_model(xml);
  ck_assert_double_eq(m->body_mass[1], 2);
  ck_assert_double_eq(m->body_mass[2], 5);
  ASSERT_LACKS(test_saved(xml), "boundmass");
}

TEST(inertia_is_stated_only_where_settings_change_it) {
  CHILD("<compiler balanceinertia='true'/><worldbody>" LIGHT_BODY "</worldbody>");
  ASSERT_LACKS(test_saved(PARENT("", LIGHT_BODY WHOLE)), "<inertial");
}

#define FREE_BODY(joint) "<body>" joint "<geom size='1' pos='3 0 0'/><site/></body>"

TEST(each_file_aligns_its_own_bodies) {
  CHILD("<compiler alignfree='true'/><worldbody>" FREE_BODY("<freejoint/>")
            FREE_BODY("<joint type='free'/>") "</worldbody>");
  const mdl_model *m = test_model(PARENT("", FREE_BODY("<freejoint/>") WHOLE));
  ck_assert_double_eq(m->qpos0[0], 0);
  ck_assert_double_eq(m->qpos0[7], 3);
  ck_assert_double_eq(m->qpos0[14], 3);
  ck_assert_double_eq(m->site_pos[6], -3);
}

#define RANGED "<body><joint range='0 1'/><geom size='1'/></body>"

TEST(each_file_has_its_own_autolimits) {
  CHILD("<worldbody>" RANGED "</worldbody>");
  const mdl_model *m = test_model(PARENT("<compiler autolimits='false'/>", LIGHT_BODY WHOLE));
  ck_assert_int_eq(m->jnt_limited[0], 1);
  CHILD("<compiler autolimits='false'/><worldbody>\n" RANGED "</worldbody>");
  ASSERT_DIAG(test_errors(PARENT("", RANGED WHOLE)), "missing", "autolimits off", 2);
}

#define SETTINGS(policy, option) "<compiler conflict='" policy "'/><option " option "/>"

TEST(conflict_policies) {
  CHILD(
      "<option timestep='0.001' iterations='7' density='3' actuatorgroupdisable='2'>"
      "<flag energy='enable'/></option><size nuserdata='4'/>");
  const char *kept = PARENT(SETTINGS("warning", "timestep='0.01'"), WHOLE);
  ck_assert_double_eq(test_model(kept)->opt.timestep, 0.01);
  ASSERT_DIAG(test_warnings(kept), "merge-conflict", "'timestep'", 1);

  const mdl_model *m = test_model(
      PARENT(SETTINGS("merge", "timestep='0.01' iterations='9' actuatorgroupdisable='0'"), WHOLE));
  ck_assert_double_eq(m->opt.timestep, 0.001);
  ck_assert_int_eq(m->opt.iterations, 9);
  ck_assert_double_eq(m->opt.density, 3);
  ck_assert_int_eq(m->opt.disableactuator, 5);
  ck_assert_int_eq(m->opt.enableflags, 2);
  ck_assert_int_eq(m->nuserdata, 4);

  ASSERT_DIAG(test_errors(PARENT(SETTINGS("merge", "density='1'"), WHOLE)), "conflict",
              "cannot be merged", 1);
  ASSERT_DIAG(test_errors(PARENT(SETTINGS("error", "timestep='0.002'"), WHOLE)), "conflict",
              "'timestep'", 1);
  ASSERT_DIAG(test_errors(PARENT("<compiler conflict='error'/><option><flag energy='disable'/>"
                                 "</option>",
                                 WHOLE)),
              "conflict", "'energy'", 1);
}

TEST(flexcomp_ignores_the_frames_of_its_own_file_only) {
  CHILD(
      "<worldbody><frame pos='5 0 0'><flexcomp name='f' count='2 1 1' dim='1' spacing='2 2 2'>"
      "<edge equality='true'/></flexcomp></frame></worldbody>");
  const mdl_model *m = test_model(PARENT("", "<frame pos='0 0 7'>" WHOLE "</frame>"));
  const double places[] = {-1, 0, 7, 1, 0, 7};
  ck_assert_mem_eq(m->body_pos + 3, places, sizeof places);
  ck_assert_int_eq(m->nflex, 1);
  ck_assert_int_eq(m->neq, 1);
}

TEST(a_skin_needs_all_its_bodies) {
  CHILD(
      "<worldbody><body name='a'/><composite type='cable' curve='s' count='4'>"
      "<geom type='box' size='.1 .1 .1'/></composite></worldbody>");
  ck_assert_int_eq(test_model(PARENT("", WHOLE))->nskin, 1);
  const char *xml = PARENT("", "<attach model='c' body='a' prefix='x'/>");
  ck_assert_int_eq(test_model(xml)->nskin, 0);
  ASSERT_DIAG(test_warnings(xml), "dropped", "skin 'Skin' is left out", 1);
}

TEST(a_mistake_names_the_original_and_the_attach) {
  CHILD("<worldbody>\n<geom size='0'/></worldbody>");
  const char *text = test_render(test_errors(PARENT("", "\n\n" WHOLE)));
  ck_assert_ptr_nonnull(strstr(text, "c.xml:2:"));
  ck_assert_ptr_nonnull(strstr(text, "model.xml:3:1: note: in the copy that is attached here"));
}

TEST(what_cannot_be_attached) {
  CHILD(ARM);
  const mdl_diags *diags =
      test_errors(PARENT("",
                         "<attach model='d' prefix=''/>\n"
                         "<attach model='c' body='f' prefix=''/>\n"
                         "<attach prefix=''/>\n"
                         "<attach body='z' prefix='x'/><body name='z'>\n"
                         "<replicate count='2'><attach body='z' prefix='x'/></replicate></body>\n"
                         "<attach body='z' prefix=''/>"));
  ASSERT_DIAG(diags, "unknown-name", "no model asset named 'd'", 1);
  ASSERT_DIAG(diags, "unknown-name", "model 'c' has no body named 'f'", 2);
  ASSERT_DIAG(diags, "missing", "needs a 'model'", 3);
  ASSERT_DIAG(diags, "unknown-name", "comes before", 4);
  ASSERT_DIAG(diags, "cycle", "that it holds", 5);
  ASSERT_DIAG(diags, "duplicate-name", "body named 'z'", 6);
}

#define TWICE(text) text text
#define DOUBLINGS TWICE(TWICE(TWICE(TWICE(TWICE("<attach body='a' prefix='x'/>")))))

TEST(huge_attachments_are_refused_at_once) {
  CHILD("<worldbody><replicate count='1000000'/></worldbody>");
  ASSERT_DIAG(test_errors(PARENT("", "<replicate count='9'>" WHOLE "</replicate>")), "limit",
              "9000019 expanded elements", 1);
  ASSERT_DIAG(test_errors(WORLD("<body name='a'>" DOUBLINGS "</body>")), "limit", "max_elements",
              1);
}

TEST(a_misspelt_model_gets_the_nearest_name) {
  CHILD(ARM);
  const mdl_diags *diags = test_errors(
      "<mujoco><asset><model name='hand' file='sub/c.xml'/></asset>"
      "<worldbody><attach model='hnad' prefix='p/'/></worldbody></mujoco>");
  ASSERT_DIAG(diags, "unknown-name", "did you mean 'hand'?", 1);
}

TEST(plugins_come_along_with_their_declarations_and_instances) {
  CHILD(
      "<extension><plugin plugin='mujoco.pid'><instance name='servo'>"
      "<config key='kp' value='4'/></instance></plugin>"
      "<plugin plugin='mujoco.elasticity.cable'><instance name='wire'/></plugin></extension>"
      "<worldbody><body name='b'><joint name='j'/><geom size='1'/>"
      "<composite type='cable' curve='s' count='4' size='1' initial='none'>"
      "<plugin plugin='mujoco.elasticity.cable' instance='wire'/>"
      "<geom type='capsule' size='.01'/></composite></body></worldbody>"
      "<actuator><plugin instance='servo' joint='j'/></actuator>");
  const mdl_model *m = test_model(PARENT("", "<attach model='c' body='b' prefix='p/'/>"));
  ck_assert_int_eq(m->nplugin, 2);
  ck_assert_str_eq(mdl_model_element_name(m, "plugin", m->body_plugin[2]), "p/wire");
  ck_assert_str_eq(mdl_model_element_name(m, "plugin", m->actuator_plugin[0]), "p/servo");
  ck_assert_str_eq(m->plugin_attr + m->plugin_attradr[m->actuator_plugin[0]], "4");
}

#define SENSOR_SIZE "sensorsize='2 2' focal='1 1' resolution='4 4'"

// No camera can be saved with both 'fovy' and 'sensorsize', whatever it inherits.
static const struct {
  const char *parent;
  const char *child;
  double fovy;
} lenses[] = {
    {PARENT("<default><camera " SENSOR_SIZE "/></default>", WHOLE), WORLD("<camera fovy='30'/>"),
     30},
    {PARENT("<default><camera fovy='60'/></default>", WHOLE), WORLD("<camera " SENSOR_SIZE "/>"),
     90},
    {"<mujoco><default><camera " SENSOR_SIZE
     "/></default><worldbody><camera fovy='20'/></worldbody></mujoco>",
     "", 90},
};

LOOP_TEST(cameras_keep_their_view_under_other_defaults, MDL_COUNT_OF(lenses)) {
  test_scratch_text("sub/c.xml", lenses[_i].child);
  ck_assert_double_eq_tol(test_model(lenses[_i].parent)->cam_fovy[0], lenses[_i].fovy, 1e-5);
}

static bool load_file(const mdl_options *options, void *path) {
  mdl_spec *spec = mdl_spec_load(path, options, NULL);
  mdl_spec_free(spec);
  return spec != NULL;
}

static const char *const composed[] = {"models/attach.xml", "models/attach_self.xml",
                                       "models/replicate.xml", "models/cables.xml"};

LOOP_TEST(composing_survives_every_refused_allocation, MDL_COUNT_OF(composed)) {
  test_each_allocation(load_file, (void *)test_source_path(composed[_i]));
}
