// The lengths and weights of tendons, and every kind of transmission.
#include "base/linalg.h"
#include "derive/expect.h"

// A wheel of inertia 3 about z with a site on its rim, and a ball of inertia 3.
#define RIG(rest)                                                                        \
  "<mujoco><compiler angle='radian'/><worldbody><site name='post' pos='1 3 0'/>"         \
  "<site name='rail' pos='1 3 0' zaxis='0 -1 0'/><site name='far' pos='5 3 0'/>"         \
  "<body><joint name='wheel' ref='0.5' springref='2.0707963267948966'/>" INERTIAL        \
  "<site name='rim' pos='1 0 0'/></body><body><joint name='ball' type='ball'/>" INERTIAL \
  "<site name='eye' euler='0 0 0.25'/></body></worldbody>\n" rest "</mujoco>"

TEST(spatial_tendon_has_its_spring_length_at_the_spring_pose) {
  const mdl_model *m =
      test_model(RIG("<tendon><spatial><site site='post'/><site site='rim'/></spatial></tendon>"));
  EXPECT_REALS(m->tendon_length0, 3);
  EXPECT_REALS(m->tendon_invweight0, 1.0 / 3);
  EXPECT_REALS(m->tendon_lengthspring, sqrt(5), sqrt(5));
}

TEST(pulley_divides_its_branch) {
  const mdl_model *m = test_model(
      RIG("<tendon><spatial springlength='1 2'><site site='post'/><site site='far'/>"
          "<pulley divisor='2'/><site site='post'/><site site='rim'/></spatial></tendon>"));
  EXPECT_REALS(m->tendon_length0, 4 + 1.5);
  EXPECT_REALS(m->tendon_invweight0, 0.25 / 3);
  EXPECT_REALS(m->tendon_lengthspring, 1, 2);
}

TEST(tendon_runs_over_a_geom) {
  const mdl_model *m = test_model(
      "<mujoco><worldbody><site name='a' pos='-2 0 0'/><site name='b' pos='2 0 0'/>"
      "<site name='side' pos='0 3 0'/><body><joint type='slide' axis='0 1 0'/>" INERTIAL
      "<geom name='g' type='cylinder' size='1 1'/></body></worldbody><tendon><spatial>"
      "<site site='a'/><geom geom='g' sidesite='side'/><site "
      "site='b'/></spatial></tendon></mujoco>");
  EXPECT_REALS(m->tendon_length0, 2 * sqrt(3) + MDL_PI / 3);
  EXPECT_REALS(m->tendon_invweight0, 0.5);
}

TEST(repeated_joint_counts_for_length_but_not_for_weight) {
  const char *xml =
      RIG("<tendon><fixed><joint joint='wheel' coef='1'/>"
          "<joint joint='wheel' coef='2'/></fixed></tendon>");
  ASSERT_DIAG(test_warnings(xml), "surprise", "more than once", 2);
  const mdl_model *m = test_model(xml);
  EXPECT_REALS(m->tendon_length0, 1.5);
  EXPECT_REALS(m->tendon_invweight0, 0);
}

#define DRIVE(actuator) RIG("<actuator>" actuator "</actuator>")

static const struct {
  const char *xml;
  double length;
  double moment;  // its size
  int entries;
} transmissions[] = {
    {DRIVE("<motor joint='wheel' gear='4'/>"), 2, 4, 1},
    {DRIVE("<motor jointinparent='ball' gear='0 3 4'/>"), 0, 5, 3},
    {DRIVE("<motor site='rim' gear='7 2 0 0 0 3'/>"), 0, 5, 1},
    {DRIVE("<motor site='rim' refsite='post' gear='0 2 0 0 0 0'/>"), -6, 2, 1},
    {DRIVE("<motor site='eye' refsite='post' gear='0 0 0 0 0 2'/>"), 0.5, 2, 3},
    {DRIVE("<motor cranksite='rim' slidersite='rail' cranklength='2' gear='2'/>"), 2, 2, 1},
    {DRIVE("<orientation joint='ball'/>"), 0, 1, 3},
    {DRIVE("<adhesion body='world' ctrlrange='0 1'/>"), 0, 0, 4},
    {RIG("<tendon><fixed name='t'><joint joint='wheel' coef='2'/></fixed></tendon>"
         "<actuator><motor tendon='t' gear='3'/></actuator>"),
     3, 6, 1},
};

LOOP_TEST(transmission, MDL_COUNT_OF(transmissions)) {
  const mdl_model *m = test_model(transmissions[_i].xml);
  EXPECT_REALS(m->actuator_length0, transmissions[_i].length);
  EXPECT_REALS(m->actuator_acc0, transmissions[_i].moment / 3);
  ck_assert_int_eq(m->nJmom, transmissions[_i].entries);
}

TEST(orientation_between_sites_has_three_outputs) {
  const mdl_model *m = test_model(DRIVE("<orientation site='eye' refsite='post'/>"));
  EXPECT_REALS(m->actuator_length0, 0, 0, 0.25);
  EXPECT_REALS(m->actuator_acc0, 1.0 / 3, 1.0 / 3, 1.0 / 3);
}

TEST(damping_ratio_becomes_a_damping) {
  const mdl_model *m =
      test_model(DRIVE("<position joint='wheel' gear='2' kp='12' dampratio='0.5'/>"));
  EXPECT_REALS(m->actuator_biasprm, 0, -12, -3);
}
