// How later releases of MuJoCo read a URDF, which --like-mujoco follows.
#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

#define LINK(name, rpy)                               \
  "<link name='" name "'><inertial><origin rpy='" rpy \
  "'/><mass value='1'/>"                              \
  "<inertia ixx='2' iyy='3' izz='4' ixy='0' ixz='0' iyz='0'/></inertial></link>"
#define JOINT(name, parent, child, more)                                                    \
  "<joint name='" name "' type='continuous'><parent link='" parent "'/><child link='" child \
  "'/>" more "</joint>"
#define MESH(file, scale) \
  "<collision><geometry><mesh filename='" file "' scale='" scale "'/></geometry></collision>"

static const mdl_model *load(const char *release, const char *urdf) {
  test_release(release);
  test_urdf_flags(MDL_URDF_LIKE_MUJOCO);
  return test_model(urdf);
}

TEST(mimics_inertial_rpy_and_continuous_joints) {
  const char *urdf = "<robot name='r'><link name='a'/>" LINK("b", "0 0 0")
      LINK("c", "0 0 1.5707963267948966") JOINT("j", "a", "b", "<limit lower='0' upper='1'/>")
          JOINT("k", "b", "c", "<mimic joint='j'/>") "</robot>";
  static const struct {
    const char *release;
    int equalities;
    double inertia;
    bool limited;
  } cases[] = {
      {"3.12", 0, 2, true}, {"3.13", 1, 2, true}, {"3.14", 1, 3, true}, {"4.1", 1, 3, false}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const mdl_model *m = load(cases[i].release, urdf);
    ck_assert_int_eq(m->neq, cases[i].equalities);
    ASSERT_WITHIN(1e-9, 0, m->dof_M0 + 1, cases[i].inertia);
    ck_assert(m->jnt_limited[0] == cases[i].limited);
  }
}

TEST(meshes_are_told_apart_by_scale_and_then_by_folder) {
  const char *obj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  test_scratch_text("m.obj", obj);
  test_scratch_text("sub/m.obj", obj);
  const char *urdf = "<robot name='r'><link name='a'>" MESH("m.obj", "1 1 1") MESH("m.obj", "2 2 2")
      MESH("m.obj", "2 2 2") MESH("sub/m.obj", "1 1 1") "</link></robot>";
  static const struct {
    const char *release;
    int32_t meshes[4];
  } cases[] = {{"3.13", {0, 1, 0, 0}}, {"3.14", {0, 1, 1, 0}}, {"4.1", {0, 1, 1, 2}}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const mdl_model *m = load(cases[i].release, urdf);
    ck_assert_mem_eq(m->geom_dataid, cases[i].meshes, sizeof cases[i].meshes);
  }
}

TEST(a_turned_inertia_has_the_axes_that_mujoco_finds) {
  const mdl_model *m = load("4.1",
                            "<robot name='r'><link name='a'/><link name='b'><inertial>"
                            "<origin rpy='1.5707963267948966 0 0'/><mass value='1'/>"
                            "<inertia ixx='3' iyy='2' izz='4' ixy='0' ixz='0' iyz='0'/>"
                            "</inertial></link>" JOINT("j", "a", "b", "") "</robot>");
  ASSERT_WITHIN(1e-9, 0, m->body_iquat + 4, M_SQRT1_2, 0, 0, M_SQRT1_2);
  ASSERT_WITHIN(1e-9, 0, m->body_inertia + 3, 4, 3, 2);
}
