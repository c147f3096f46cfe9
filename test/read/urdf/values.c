// What a URDF compiles to, by its specification and as MuJoCo reads it.
#include "mjcf_enums.h"
#include "read/urdf/robots.h"
#include "support/command.h"
#include "support/files.h"

TEST(joints_take_their_axis_pose_limits_and_dynamics) {
  const mdl_model *m = test_model(
      PAIR("revolute",
           "<origin xyz='1 2 3' rpy='1.5707963267948966 0 1.5707963267948966'/><axis xyz='0 2 0'/>"
           "<limit lower='-1' upper='2' effort='-7'/><dynamics damping='0.5' friction='0.25'/>"));
  ck_assert_int_eq(m->jnt_type[0], MDL_JOINT_HINGE);
  ASSERT_NEAR(m->body_pos + 3, 1, 2, 3);
  ASSERT_NEAR(m->body_quat + 4, 0.5, 0.5, 0.5, 0.5);
  ASSERT_NEAR(m->jnt_axis, 0, 1, 0);
  ASSERT_NEAR(m->jnt_range, -1, 2);
  ASSERT_NEAR(m->jnt_actfrcrange, -7, 7);
  ASSERT_NEAR(m->dof_damping, 0.5);
  ASSERT_NEAR(m->dof_frictionloss, 0.25);
  ck_assert(m->jnt_limited[0]);
}

TEST(each_joint_type_has_its_freedoms) {
  const mdl_model *slide = test_model(PAIR("prismatic", ""));
  ck_assert_int_eq(slide->jnt_type[0], MDL_JOINT_SLIDE);
  ASSERT_NEAR(slide->jnt_axis, 1, 0, 0);
  ck_assert_int_eq(test_model(PAIR("floating", ""))->nq, 7);
  ck_assert_int_eq(test_model(PAIR("spherical", ""))->nq, 4);
  ck_assert_int_eq(test_model(PAIR("fixed", "<axis xyz='0 0 0'/>"))->nq, 0);
  const mdl_model *plane = test_model(PAIR("planar", "<axis xyz='0 1 0'/><dynamics damping='2'/>"));
  ASSERT_NEAR(plane->jnt_axis, 1, 0, 0, 0, 0, -1, 0, 1, 0);
  ASSERT_NEAR(plane->dof_damping, 2, 2, 2);
  ASSERT_CONTAINS(test_saved(PAIR("planar", "")), "name=\"j_RZ\"");
}

static const struct {
  const char *xml;
  bool limited;
  bool limited_in_mujoco;
} ranges[] = {
    {PAIR("continuous", "<limit lower='-1' upper='1'/>"), false, true},
    {PAIR("revolute", "<limit upper='1'/>"), true, false},
    {PAIR("revolute", "<limit lower='1' upper='-1'/>"), false, false},
    {PAIR("revolute", "<limit lower='0' upper='0'/>"), false, false},
};

LOOP_TEST(ranges_follow_the_specification, MDL_COUNT_OF(ranges)) {
  ck_assert_int_eq(test_model(ranges[_i].xml)->jnt_limited[0], ranges[_i].limited);
  mdl_model *m = test_robot(ranges[_i].xml, MDL_URDF_LIKE_MUJOCO);
  ck_assert_int_eq(m->jnt_limited[0], ranges[_i].limited_in_mujoco);
  mdl_model_free(m);
}

TEST(rpy_turns_an_inertia) {
  static const char xml[] = ROBOT(
      "<link name='a'/><link name='b'><inertial>"
      "<origin xyz='0 0 0.25' rpy='1.5707963267948966 0 0'/><mass value='4'/>" INERTIA
      "</inertial></link>" JOINT("j", "continuous", "a", "b", "<axis xyz='0 0 1'/>"));
  ASSERT_NEAR(test_model(xml)->dof_M0, 0.25);
  mdl_model *m = test_robot(xml, MDL_URDF_LIKE_MUJOCO);
  ASSERT_NEAR(m->dof_M0, 0.625);
  mdl_model_free(m);
}

TEST(rpy_turns_products_of_inertia_too) {
  // An eighth of a turn about z takes the direction (1, -1, 0) to x.
  const mdl_model *m = test_model(
      ROBOT("<link name='a'/><link name='b'><inertial><origin rpy='0 0 0.7853981633974483'/>"
            "<mass value='1'/><inertia ixx='3' iyy='3' izz='4' ixy='1' ixz='0' iyz='0'/>"
            "</inertial></link>" JOINT("j", "continuous", "a", "b", "")));
  ASSERT_NEAR(m->dof_M0, 2);
}

TEST(mimic_becomes_an_equality) {
  static const char xml[] = ROBOT("<link name='a'/>" SOLID("b") SOLID("c") JOINT(
      "follow", "prismatic", "a", "b", "<mimic joint='lead' multiplier='-2' offset='3'/>")
                                      JOINT("lead", "prismatic", "a", "c", ""));
  const mdl_model *right = test_model(xml);
  ck_assert_int_eq(right->neq, 1);
  ck_assert_int_eq(right->eq_obj1id[0], 0);
  ck_assert_int_eq(right->eq_obj2id[0], 1);
  ASSERT_NEAR(right->eq_data, 3, -2, 0, 0, 0);
  mdl_model *m = test_robot(xml, MDL_URDF_LIKE_MUJOCO);
  ck_assert_int_eq(m->neq, 0);
  mdl_model_free(m);
}

static const char fixed_links[] =
    ROBOT("<link name='a'>" SHAPE("visual", "<sphere radius='1'/>")
              SHAPE("collision", "<box size='2 4 6'/>") "</link>" SOLID("b") SOLID("c")
                  JOINT("j", "prismatic", "a", "b", "")
                      JOINT("k", "fixed", "b", "c", "<origin xyz='0 0 -0.5'/>"));

TEST(fixed_links_are_fused_and_visuals_discarded) {
  const mdl_model *m = test_model(fixed_links);
  ck_assert_int_eq(m->nbody, 2);
  ck_assert_int_eq(m->ngeom, 1);
  ck_assert_int_eq(m->geom_bodyid[0], 0);
  ASSERT_NEAR(m->geom_size, 1, 2, 3);
  ASSERT_NEAR(m->body_mass, 0, 2);
  ASSERT_NEAR(m->body_ipos + 3, 0, 0, -0.25);
}

TEST(options_keep_them) {
  mdl_model *m = test_robot(fixed_links, MDL_URDF_KEEP_FIXED | MDL_URDF_KEEP_VISUALS);
  ck_assert_int_eq(m->nbody, 4);
  ck_assert_int_eq(m->ngeom, 2);
  ck_assert_int_eq(m->geom_contype[0], 0);
  ck_assert_int_eq(m->geom_group[0], 1);
  ASSERT_NEAR(m->body_mass, 0, 48000, 1, 1);
  mdl_model_free(m);
}

TEST(colours_come_from_materials_defined_anywhere) {
  static const char xml[] =
      ROBOT("<link name='world'><visual><geometry><capsule radius='1' length='4'/></geometry>"
            "<material name='red'/></visual>" SHAPE("collision", "<sphere radius='1'/>")
                SHAPE("visual", "<cylinder radius='1' length='6'/>")
            "</link><material name='red'><color rgba='1 0 0 1'/></material>");
  for (uint64_t like = 0; like <= MDL_URDF_LIKE_MUJOCO; like++) {
    mdl_model *m = test_robot(xml, MDL_URDF_KEEP_VISUALS | like);
    ASSERT_NEAR(m->geom_size, 1, 2, 0, 1, 0, 0, 1, 3, 0);
    ASSERT_NEAR(((double[]){m->geom_rgba[0], m->geom_rgba[4], m->geom_rgba[8]}), 1, 1,
                like ? 1 : 0.5);
    mdl_model_free(m);
  }
}

TEST(the_mujoco_block_sets_what_mujoco_reads_of_it) {
  static const char xml[] = ROBOT(
      "<mujoco><compiler fusestatic='false' angle='degree' odd='1'/><size nkey='2'/>"
      "<option timestep='0.5' collision='all'><flag gravity='disable'/><odd/></option>"
      "<actuator/></mujoco><link name='a'/>" SOLID("b")
          JOINT("j", "revolute", "a", "b", "<limit lower='-1' upper='1'/>"));
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->nbody, 3);
  ck_assert_int_eq(m->nkey, 2);
  ck_assert_int_ne(m->opt.disableflags, 0);
  ASSERT_NEAR(&m->opt.timestep, 0.5);
  ASSERT_NEAR(m->jnt_range, -1, 1);
  const mdl_diags *diags = test_warnings(xml);
  ASSERT_DIAG(diags, "dropped", "no attribute 'odd'", 1);
  ASSERT_DIAG(diags, "dropped", "<odd> in <option> (1), <actuator> in <mujoco> (1)", 1);
}

#define CORNER(size) \
  "v 0 0 0\nv " size " 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
#define LEG(name, attributes) \
  "<link name='" name         \
  "'>" MESH("collision", attributes) "</link>" JOINT(name, "prismatic", "a", name, "")

TEST(each_file_and_scale_is_a_mesh_of_its_own) {
  test_scratch_text("fine/leg.obj", CORNER("6"));
  test_scratch_text("coarse/leg.obj", CORNER("12"));
  static const char xml[] = ROBOT("<link name='a'/>" LEG("b", "filename='fine/leg.obj'") LEG(
      "c", "filename='coarse/leg.obj'") LEG("d", "filename='fine/leg.obj' scale='3 1 1'")
                                      LEG("e", "filename='./fine/leg.obj' scale='3 1 1'"));
  const mdl_model *right = test_model(xml);
  ck_assert_int_eq(right->nmesh, 3);
  ASSERT_NEAR(right->body_mass + 1, 1000, 2000, 3000, 3000);
  mdl_model *m = test_robot(xml, MDL_URDF_LIKE_MUJOCO);
  ck_assert_int_eq(m->nmesh, 2);
  ASSERT_NEAR(m->body_mass + 1, 1000, 1000, 3000, 1000);
  mdl_model_free(m);
}

TEST(a_discarded_mesh_is_never_looked_for) {
  static const char xml[] = ROBOT("<link name='a'>" MESH("visual", "filename='package://p/a.dae'")
                                      MESH("visual", "filename='gone.stl'") "</link>");
  ck_assert_int_eq(test_model(xml)->nmesh, 0);
  ASSERT_LACKS(test_saved(xml), "<mesh");
}

TEST(a_quaternion_turns_an_origin) {
  static const char xml[] = PAIR("continuous", "<origin quat_xyzw='0 0 3 4'/>");
  ASSERT_NEAR(test_model(xml)->body_quat + 4, 0.8, 0, 0, 0.6);
  mdl_model *m = test_robot(xml, MDL_URDF_LIKE_MUJOCO);
  ASSERT_NEAR(m->body_quat + 4, 1, 0, 0, 0);
  mdl_model_free(m);
}

#define HULL(name) "<link name='" name "'>" SHAPE("collision", "<box size='1 1 1'/>") "</link>"

TEST(shapes_add_no_mass_where_it_is_stated) {
  static const char xml[] = ROBOT(
      "<link name='a'/>" HULL("b") SOLID("c") HULL("d") JOINT("j", "continuous", "a", "b", "")
          JOINT("k", "fixed", "b", "c", "<origin xyz='0 0 2'/>") JOINT("l", "fixed", "c", "d", ""));
  ASSERT_NEAR(test_model(xml)->body_mass, 0, 1);
  ASSERT_NEAR(test_model(xml)->body_ipos + 3, 0, 0, 2);
  mdl_model *kept = test_robot(xml, MDL_URDF_KEEP_FIXED);
  ASSERT_NEAR(kept->body_mass, 0, 0, 0, 1, 0);
  mdl_model_free(kept);
  mdl_model *m = test_robot(xml, MDL_URDF_LIKE_MUJOCO);
  ASSERT_NEAR(m->body_mass, 0, 2001);
  mdl_model_free(m);
}

TEST(a_moving_body_without_a_stated_mass_gets_that_of_its_shapes) {
  static const char xml[] = ROBOT(SOLID("a") HULL("b") JOINT("j", "continuous", "a", "b", ""));
  ASSERT_NEAR(test_model(xml)->body_mass, 0, 1000);
  ASSERT_DIAG(test_warnings(xml), "surprise", "'b' moves but has no <inertial>", 1);
}

#define PAINTED(name, red)                                                                       \
  "<visual><geometry><sphere radius='1'/></geometry><material name='" name "'><color rgba='" red \
  " 0 0 1'/></material></visual>"

TEST(a_name_stands_for_one_material) {
  static const char xml[] = ROBOT(
      "<link name='world'>" PAINTED("m", "0.125") PAINTED("n", "0.25") PAINTED("n", "0.375")
          PAINTED("", "0.5")
              PAINTED("", "0.625") "</link><material name='m'><color rgba='1 0 0 1'/></material>");
  static const float reds[2][5] = {{1, 0.25F, 0.25F, 0.5F, 0.625F},
                                   {0.125F, 0.25F, 0.375F, 0.5F, 0.625F}};
  for (uint64_t like = 0; like <= MDL_URDF_LIKE_MUJOCO; like++) {
    mdl_model *m = test_robot(xml, MDL_URDF_KEEP_VISUALS | like);
    for (size_t i = 0; i < MDL_COUNT_OF(reds[0]); i++) {
      ck_assert_float_eq(m->geom_rgba[4 * i], reds[like][i]);
    }
    mdl_model_free(m);
  }
}

TEST(a_visual_may_be_flat) {
  test_scratch_text("flat.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
  test_scratch_text("leg.obj", CORNER("6"));
  mdl_model *m =
      test_robot(ROBOT("<link name='a'>" MESH("visual", "filename='flat.obj'") MESH(
                     "visual", "filename='leg.obj'") "</link>" LEG("b", "filename='leg.obj'")),
                 MDL_URDF_KEEP_VISUALS);
  ck_assert_int_eq(m->nmesh, 2);
  ASSERT_NEAR(m->body_mass + 1, 1000);
  mdl_model_free(m);
}

#define DISC(across, axial)                                                              \
  ROBOT("<link name='a'/><link name='b'><inertial><mass value='1'/><inertia ixx='" axial \
        "' iyy='" across "' izz='" across                                                \
        "' ixy='0' ixz='0' iyz='0'/></inertial></link>" JOINT("j", "continuous", "a", "b", ""))

TEST(a_rounded_disc_stays_a_disc) {
  ASSERT_NEAR(test_model(DISC("0.666666", "1.33334"))->body_inertia + 3, 1.333332, 0.666666,
              0.666666);
  ck_assert(!test_find_diag(test_warnings(DISC("0.666666", "1.33334")), "surprise", "", 0));
  ASSERT_NEAR(test_model(DISC("3.33", "6.67"))->dof_M0, 6.66);
  ASSERT_DIAG(test_warnings(DISC("3.33", "6.67")), "surprise", "6.67 is lowered to 6.66", 1);
}
