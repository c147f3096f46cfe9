// What tidying keeps of the author's text, and how it spells what a program wrote.
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "tidy/support.h"

#define BALL "<geom size='.1'/>"
#define HINGE "<worldbody><body><joint name='j'/>" BALL "</body></worldbody>"

TEST(a_careful_file_stays_as_it_is) {
  static const char text[] =
      "<!-- licence -->\n"
      "<mujoco model=\"arm &amp; hand\">\n"
      "  <option timestep=\"0.002\"/>\n"
      "\n"
      "  <worldbody>\n"
      "    <!-- the shoulder -->\n"
      "    <frame euler=\"0 30 0\">\n"
      "      <body name=\"upper\">\n"
      "        <joint name=\"a\" range=\"-30 10\"/> <!-- degrees -->\n"
      "        <joint name=\"b\" axis=\"1 0 0\"/>\n"
      "\n"
      "        <geom type=\"capsule\" size=\".04\" fromto=\"0 0 0 0 0 -.3\"/>\n"
      "        <replicate count=\"3\" offset=\"0 0 .1\">\n"
      "          <site/>\n"
      "        </replicate>\n"
      "      </body>\n"
      "    </frame>\n"
      "  </worldbody>\n"
      "\n"
      "  <actuator>\n"
      "    <position joint=\"a\" kp=\"10\" dampratio=\"1\" inheritrange=\"1\"/>\n"
      "  </actuator>\n"
      "\n"
      "  <keyframe>\n"
      "    <key qpos=\"0.1\n"
      "               0.2\"/>\n"
      "  </keyframe>\n"
      "</mujoco>\n"
      "<!-- the end -->\n";
  ck_assert_str_eq(test_tidied(text, ""), text);
}

static const struct {
  const char *source;
  const char *spelling;
} spellings[] = {
    {WORLD("<body><joint range='-30 10' ref='5'/>" BALL "</body>"), "range=\"-30 10\" ref=\"5\""},
    {WORLD("<body euler='10 20 30'/>"), "euler=\"10 20 30\""},
    {WORLD("<body euler='0 90 270'/>"), "euler=\""},
    {WORLD("<camera xyaxes='0 -1 0 1 0 2'/>"), "xyaxes=\"0 -1 0 1 0 2\""},
    {WORLD("<camera xyaxes='0 -1 0 .1 0 1'/>"), "xyaxes=\"0 -1 0 0.1 0 1\""},
    {WORLD("<site zaxis='1 2 3'/>"), "zaxis=\"1 2 3\""},
    {WORLD("<geom type='capsule' size='.1' fromto='0 .1 0 .3 0 -.2'/>"),
     "size=\"0.1\" fromto=\"0 0.1 0 0.3 0 -0.2\""},
    {"<mujoco>" HINGE
     "<actuator><position joint='j' kp='10' kv='2' timeconst='.1'/></actuator></mujoco>",
     "<position joint=\"j\" kp=\"10\" kv=\"2\" timeconst=\"0.1\"/>"},
    {"<mujoco>" HINGE "<actuator><position joint='j' dampratio='1'/></actuator></mujoco>",
     "<position joint=\"j\" dampratio=\"1\"/>"},
    {"<mujoco>" HINGE "<actuator><velocity joint='j' kv='3'/></actuator></mujoco>",
     "<velocity joint=\"j\" kv=\"3\"/>"},
    {"<mujoco>" HINGE "<actuator><motor joint='j' gear='40'/></actuator></mujoco>",
     "<motor joint=\"j\" gear=\"40\"/>"},
    {"<mujoco>" HINGE "<actuator><damper joint='j' kv='3' ctrlrange='0 1'/></actuator></mujoco>",
     "<damper joint=\"j\" ctrlrange=\"0 1\" kv=\"3\"/>"},
    {"<mujoco>" HINGE
     "<actuator><muscle joint='j' force='80' lengthrange='0 1'/></actuator></mujoco>",
     "<muscle joint=\"j\" lengthrange=\"0 1\" force=\"80\"/>"},
    {"<mujoco>" HINGE "<actuator><general joint='j' gainprm='2 3'/></actuator></mujoco>",
     "<general joint=\"j\" gainprm=\"2 3\"/>"},
};

LOOP_TEST(a_saved_file_gets_its_spelling_back, MDL_COUNT_OF(spellings)) {
  ASSERT_CONTAINS(test_tidied(test_saved(spellings[_i].source), ""), spellings[_i].spelling);
}

TEST(what_makes_no_difference_goes) {
  const char *text = test_tidied(
      WORLD(
          "<body pos='0 0 0' quat='1 0 0 0'><joint type='hinge' limited='true' range='-1.50 2.0'/>"
          "<geom size='0.10000000000000001 0 0' friction='0.7 0.005 0.0001'/></body><body><joint "
          "type='free'/>" BALL "</body>"),
      "");
  ASSERT_CONTAINS(
      text, "<body>\n      <joint range=\"-1.5 2\"/>\n      <geom size=\"0.1\" friction=\"0.7\"/>");
  ASSERT_CONTAINS(text, "<freejoint/>");
}

TEST(a_limit_stays_stated_without_autolimits) {
  ASSERT_CONTAINS(
      test_tidied("<mujoco><compiler autolimits='false'/><worldbody><body>"
                  "<joint limited='true' range='0 1'/>" BALL "</body></worldbody></mujoco>",
                  ""),
      "limited=\"true\"");
}

TEST(an_authors_radians_stay) {
  ASSERT_CONTAINS(test_tidied("<mujoco><compiler angle='radian'/><worldbody><body>"
                              "<joint range='-2.35 3.05'/>" BALL "</body></worldbody></mujoco>",
                              ""),
                  "range=\"-2.35 3.05\"");
}

TEST(a_slide_keeps_its_metres_under_a_class_in_degrees) {
  const char *text = test_tidied(
      "<mujoco><compiler angle='radian'/>"
      "<default><joint range='-0.5235987755982988 0.17453292519943295'/></default><worldbody><body>"
      "<joint/><joint range='-1.0471975511965976 1.0471975511965976' axis='1 0 0'/>"
      "<joint type='slide' range='0 0.25'/>" BALL "</body></worldbody></mujoco>",
      "");
  ASSERT_CONTAINS(text, "<joint range=\"-30 10\"/>");
  ASSERT_CONTAINS(text, "range=\"0 0.25\"");
}

TEST(includes_bring_their_comments_and_sections_merge) {
  test_scratch_text("parts/arm.xml",
                    "<!-- arm's licence --><mujoco><option timestep='.01'/>\n<worldbody>\n"
                    "<!-- the arm -->\n<body name='arm'><include file='hand.xml'/></body>"
                    "</worldbody></mujoco>");
  test_scratch_text("parts/hand.xml", "<x>\n<!-- the hand -->\n<site name='hand'/></x>");
  const char *text = test_tidied(
      "<mujoco><include file='parts/arm.xml'/><option gravity='0 0 -1'/>\n<!-- the room -->\n"
      "<worldbody><light/></worldbody></mujoco>",
      "");
  ASSERT_CONTAINS(text, "<!-- arm's licence -->\n  <option timestep=\".01\" gravity=\"0 0 -1\"/>");
  ASSERT_CONTAINS(
      text, "<!-- the arm -->\n    <body name=\"arm\">\n      <!-- the hand -->\n      <site");
  ASSERT_CONTAINS(text, "<!-- the room -->\n    <light/>");
  ck_assert_uint_eq(test_occurrences(text, "<worldbody>"), 1);
}

TEST(later_defaults_do_not_reach_earlier_classes) {
  const char *text = test_tidied(
      "<mujoco><default><default class='a'/></default><default><geom size='2' group='1'/></default>"
      "<worldbody><geom class='a' size='1'/><geom/></worldbody></mujoco>",
      "");
  ck_assert_uint_eq(test_occurrences(text, "<default>"), 2);
}

TEST(a_urdf_keeps_its_comments_and_its_angles) {
  const char *text = test_tidied(
      "<?xml version='1.0'?>\n<!-- licence -->\n<robot name='r'><link name='base'/>\n"
      "<!-- the arm -->\n<link name='arm'><collision><origin rpy='0.3 0.2 0.1'/>"
      "<geometry><box size='1 2 3'/></geometry></collision></link>\n<!-- the elbow -->\n"
      "<joint name='elbow' type='continuous'><origin rpy='1.5708 0 -1.5708'/>"
      "<parent link='base'/><child link='arm'/></joint></robot>",
      "");
  ASSERT_CONTAINS(text, "<!-- licence -->\n<mujoco model=\"r\">");
  ASSERT_CONTAINS(text, "<!-- the arm -->\n      <body name=\"arm\" euler=\"1.5708 0 -1.5708\">");
  ASSERT_CONTAINS(text, "<!-- the elbow -->\n        <joint name=\"elbow\"");
  ASSERT_CONTAINS(text, "euler=\"0.3 0.2 0.1\"");
}

TEST(digits_round_noise_away_and_report_the_largest_change) {
  test_scratch_text(
      "noisy.xml",
      "<mujoco><compiler angle='radian'/><option tolerance='1e-16'/><worldbody>"
      "<body name='b' pos='6.1e-17 0.30000000000000004 0' quat='0.7071068 0.7071068 0 0'>"
      "<inertial pos='0 0 0' mass='1.2345649' diaginertia='1e-14 1e-14 1e-14'/>"
      "<joint range='-1.5707963 1.5707963'/><joint axis='1 0 0' range='-0.7853982 0.7853982'/>"
      "<joint axis='0 1 0' range='-3.1415927 0.5235988'/></body></worldbody></mujoco>");
  const test_outcome run = test_command(
      "modelc tidy noisy.xml --digits 6 -o a.xml && modelc tidy a.xml --digits 6 | cmp - a.xml &&"
      "cat a.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "pos=\"0 0.3 0\" quat=\"1 1 0 0\"");
  ASSERT_CONTAINS(run.out, "range=\"-90 90\"");
  ASSERT_CONTAINS(run.out, "diaginertia=\"1e-14 1e-14 1e-14\"");
  ASSERT_CONTAINS(run.out, "tolerance=\"1e-16\"");
  ASSERT_CONTAINS(run.err, "is 4.0e-06 of its value: body 'b': mass 1.2345649 -> 1.23456\n");
  ASSERT_CONTAINS(run.err, "rounding changes nothing physical");
}

TEST(a_huge_limit_does_not_make_its_neighbour_noise) {
  test_scratch_text("m.xml",
                    "<mujoco><custom><numeric name='n' data='-20.123456 1e20'/></custom></mujoco>");
  const test_outcome run = test_command("modelc tidy m.xml --digits 3");
  ASSERT_CONTAINS(run.out, "data=\"-20.1 1e20\"");
  ASSERT_CONTAINS(run.err, "is 2.3e-05 of its value");
}
