// The advice on reading MJCF and URDF, and on the commonest mistakes in compiling them.
#include "advice/follow.h"

static const test_advice cases[] = {
    // XML and grammar
    {"<mujoco><worldbody>[|</worldbody>]</mujoco>", "add </worldbody>"},
    {"<mujoco model=[a|\"a\"]/>", "write model=\"...\""},
    {"<[mujocco|mujoco]/>", "did you mean <mujoco>"},
    {WORLD("<[goem|geom] size='1'/>"), "did you mean <geom>"},
    {WORLD("<geom [szie|size]='1'/>"), "did you mean 'size'"},
    {WORLD("<geom size='1' type='[Sphere|sphere]'/>"), "write 'sphere'"},
    {WORLD("<geom size='1' type='[ball|sphere]'/>"), "expected plane"},
    {WORLD("<geom size='[0,5|0.5]'/>"), "decimal comma"},
    {MJCF("[|<asset>]<hfield name='h' nrow='2' ncol='2' size='1 1 1 1'/>[|</asset>]"),
     "inside <asset>"},
    {WITH("<default><geom [name='g'|]/></default>", "<geom size='1' [|name='g']/>"),
     "on the elements themselves"},
    {WITH("<asset><mesh name='m' " CORNER " [|scale='2 2 2']/></asset>",
          "<geom type='mesh' mesh='m' [scale='2 2 2'|]/>"),
     "on the <mesh>"},
    {MJCF("<option [energy='enable'|]>[|<flag energy='enable'/>]</option>"), "a <flag> inside it"},
    {WORLD("<body><joint [mass='1'|]/><geom size='1' [|mass='1']/></body>"),
     "beside it can have 'mass'"},
    {DRIVEN("<motor joint='[jj|j]'/>"), "did you mean 'j'"},

    // Files
    {MJCF("<compiler meshdir='[assets|parts/meshes]'/><asset><mesh file='leg.obj'/></asset>"),
     "set meshdir=\"parts/meshes\""},
    {MJCF("<compiler assetdir='assets'/><asset><mesh "
          "file='[leg.obj|../parts/meshes/leg.obj]'/></asset>"),
     "write \"../parts/meshes/leg.obj\" here"},
    {MJCF("<compiler strippath='true' [|meshdir='parts/meshes']/><asset><mesh "
          "file='x/leg.obj'/></asset>"),
     "set meshdir=\"parts/meshes\""},
    {ASSET("<mesh file='parts/meshes/[Leg|leg].obj'/>"),
     "meshes/leg.obj' exists, and differs only in letter case"},
    {MJCF("<include file='[|parts/]sizes.xml'/>"), "write \"parts/sizes.xml\" here"},
    {WITH("[<include file='part.xml'/><include file='part.xml'/>|" PART "]",
          "[|<body><attach model='part' prefix='one_'/></body><body><attach model='part' "
          "prefix='two_'/></body>]"),
     "<attach model=\"part\" prefix=\"one_\"/>"},
    {WITH("[<include file='arm.urdf'/>|<asset><model name='part' file='arm.urdf'/></asset>]",
          "[|<body><attach model='part' prefix='robot_'/></body>]"),
     "<model name=\"part\" file=\"arm.urdf\"/>"},
    {ASSET("<mesh file='leg.txt' [|content_type='model/obj']/>"), "set content_type"},
    {WORLD("<flexcomp name='f' type='[mesh|gmsh]' dim='2' file='sheet.msh'><edge "
           "equality='true'/></flexcomp>"),
     "type=\"gmsh\""},

    // Assets
    {ASSET("<mesh name='m' " SQUARE " [|inertia='shell']/>"), "inertia=\"shell\""},
    {WITH("[<asset><mesh name='m' " SQUARE "/></asset>|]",
          "<geom [type='mesh' mesh='m'|type='box' size='1 1 .01']/>"),
     "a thin box"},
    {ASSET("<mesh name='m' " CORNER " face='0 1 2 0 1 3 0 3 2 1 2 3' inertia='[exact|convex]'/>"),
     "use inertia=\"convex\""},
    {ASSET("<mesh name='m' " CORNER " face='0 1 2 0 3 1 0 2 3 1 3 2' inertia='[exact|convex]'/>"),
     "faces point inwards"},
    {ASSET("<mesh name='m' " CORNER " scale='-1 1 1' inertia='[convex|legacy]'/>"),
     "use inertia=\"legacy\""},
    {ASSET("<mesh name='m' vertex='0 0 0 1 0 0 0 1 0[| 0 0 1]'/>"), "add a vertex"},
    {ASSET("<mesh file='[faces.obj|parts/meshes/leg.obj]'/>"), "'o' and 'g' lines"},
    {ASSET("<texture name='t' builtin='flat' width='2' height='2' [nchannel='1'|]/>"),
     "remove nchannel"},
    {ASSET("<texture name='t' type='2d' width='2' height='2' [|builtin='flat']/>"),
     "set file or builtin"},
    {WITH("<asset><mesh name='m' " CORNER " [|inertia='shell']/></asset>",
          "<geom type='mesh' mesh='m' [shellinertia='true'|]/>"),
     "on the <mesh> instead"},
    {WITH("<asset><mesh name='m' " CORNER "/></asset>", "<geom type='[plane|box]' mesh='m'/>"),
     "cylinder or box"},
    {WITH("<asset><hfield name='h' nrow='2' ncol='2' size='1 1 1 1'/></asset>",
          "<geom size='1' hfield='h' [|type='hfield']/>"),
     "add type=\"hfield\""},
    {WITH("<asset><mesh name='m' vertex='0 0 0 900 0 0 0 900 0 0 0 900' [|scale='0.001 0.001 "
          "0.001']/></asset>",
          "<geom type='mesh' mesh='m'/>"),
     "if it is in millimetres"},

    // Bodies
    {WORLD("<geom type='capsule' size='[0.05|0.05 0.2]'/>"), "size=\"0.05 0.2\""},
    {WORLD("<body><joint/>[|" BALL "]</body>"), "add a <geom>"},
    {WITH("[|<compiler boundmass='1' boundinertia='1'/>]", "<body><joint/></body>"),
     "set boundmass and boundinertia"},
    {WORLD("<body><joint/><geom size='[1e-5|1]'/></body>"), "larger or denser"},
    {WITH("<compiler inertiagrouprange='1 1'/>",
          "<body><joint/><geom size='1' [|group='1']/></body>"),
     "within inertiagrouprange"},
    {WITH("[|<compiler balanceinertia='true'/>]",
          "<body><inertial pos='0 0 0' mass='1' diaginertia='1 1 3'/></body>"),
     "balanceinertia"},
    {WORLD("<body><inertial pos='0 0 0' mass='1' fullinertia='[1 0 0 1 0 1|1 1 1 0 0 0]'/></body>"),
     "xx yy zz xy xz yz"},
    {WITH("<compiler boundmass='1' boundinertia='1'/>",
          "<body pos='1 0 0'><joint/>[|<inertial pos='0 0 0' mass='0'/>]</body>"),
     "to centre it"},
    {WORLD("<body><joint/>" BALL "<body><geom type='[plane|box]' size='1 1 .01'/></body></body>"),
     "use a thin box"},
    {WORLD("<body><joint type='ball' range='[10 30|0 30]'/>" BALL "</body>"), "its second number"},
    {WORLD("<body><joint [|armature='1']/><joint/>" BALL "</body>"), "some armature"},
    {WITH("<compiler autolimits='false'/>",
          "<body><joint range='-90 90' [|limited='true']/>" BALL "</body>"),
     "add limited=\"true\""},
    {WITH("[|<compiler angle='radian'/>]", "<body><joint range='-1.57 1.57'/>" BALL "</body>"),
     "<compiler angle=\"radian\"/>"},
    {WITH("<size [nuser_geom='1'|]/>", "<geom size='1' user='1 2'/>"), "or leave it out"},

    // Actuators, tendons and plugins
    {DRIVEN("<motor [|joint='j']/>"), "name its target"},
    {WITH("<actuator><motor joint='j' delay='0.004' [|nsample='2']/></actuator>", ARM),
     "set 'nsample'"},
    {WITH("<actuator><muscle joint='j' [|lengthrange='0 1']/></actuator>", ARM),
     "set 'lengthrange'"},
    {WITH("<tendon><fixed name='t'>[<joint joint='j' coef='1'/><joint joint='j' coef='1'/>|<joint "
          "joint='j' coef='2'/>]</fixed></tendon>",
          ARM),
     "list the joint once"},
    {WITH("[|<extension><plugin plugin='mujoco.pid'/></extension>]<actuator><plugin "
          "plugin='mujoco.pid' joint='j'/></actuator>",
          ARM),
     "to <extension>"},
    {WITH("<extension><plugin plugin='mujoco.pid'/></extension><actuator><plugin "
          "plugin='mujoco.pid' joint='j' [|actdim='1']><config key='ki' "
          "value='1'/></plugin></actuator>",
          ARM),
     "set actdim=\"1\""},

    // Composition and flexes
    {WITH("[|" PART "]", "<body><attach model='part' prefix='a'/></body>"),
     "add <model name=\"part\""},
    {WITH(PART, "<body><attach model='part' body='[bb|b]' prefix='a'/></body>"),
     "did you mean 'b'"},
    {WITH(PART,
          "<body><attach model='part' body='b' prefix='a'/><attach model='part' body='b' "
          "prefix='[a|b]'/></body>"),
     "its own 'prefix'"},

    {WORLD("<composite type='cable' count='5 1 1' size='1' curve='[0|s]'><geom type='capsule' "
           "size='.01'/></composite>"),
     "a 'curve' such as s"},
    {WORLD("<flexcomp name='f' count='2 2 2' spacing='1 1 1' dim='3' dof='trilinear'><edge "
           "equality='true'/>[|<contact selfcollide='none'/>]</flexcomp>"),
     "selfcollide=\"none\""},
    {WITH("<compiler fusestatic='true'/>", "<[body|frame] pos='1 0 0'><camera/></[body|frame]>"),
     "in a <frame>"},
    {WITH("<compiler alignfree='true' fusestatic='true'/>",
          "<body><freejoint [|align='false']/><geom size='1' pos='1 0 0'/><camera/></body>"),
     "align=\"false\""},
    {WITH("<compiler [conflict='error'|conflict='warning']/><option timestep='0.1'/><asset><model "
          "name='slow' file='slow.xml'/></asset>",
          "<body><attach model='slow' prefix='a'/></body>"),
     "conflict=\"warning\""},
    {WITH("<keyframe><key qpos='[45|0.78]'/></keyframe>",
          "<body><joint range='-90 90'/>" BALL "</body>"),
     "'qpos' is in radians"},
    {WORLD("<body><joint/><inertial pos='[100|0.1] 0 0' mass='1' diaginertia='.4 .4 .4'/>" BALL
           "</body>"),
     "'pos' is in metres"},
    {WORLD("<body><joint/>[<inertial pos='0 0 0' mass='1' diaginertia='4e5 4e5 4e5'/>|]" BALL
           "</body>"),
     "they follow from the geoms"},

    // URDF
    {MOVING("<link name='b'><inertial><origin xyz='[100|0.1] 0 0'/><mass value='4'/>" INERTIA
            "</inertial>" BOX "</link>"),
     "'xyz' of its <origin> is in metres"},
    {MOVING("<link name='b'>[|" MOMENTS("1") "]</link>"), "give the link an <inertial>"},
    {MOVING(
         "[|<mujoco><compiler boundmass='0.001' boundinertia='1e-6'/></mujoco>]<link name='b'/>"),
     "<mujoco><compiler boundmass=\"0.001\" boundinertia=\"1e-6\"/></mujoco> in <robot>"},
    {MOVING("[|<mujoco><compiler balanceinertia='true'/></mujoco>]<link name='b'>" MOMENTS(
         "3") "</link>"),
     "<mujoco><compiler balanceinertia=\"true\"/></mujoco> in <robot>"},
    {MOVING("<link name='b'>[" MOMENTS("-1") "|]" BOX "</link>"), "delete the <inertial>"},
    {MOVING("<link name='b'>[|" MOMENTS("1") "]" BOX "</link>"), "with its real mass"},
    {MOVING(
         "<link name='b'>" MOMENTS("1") "[" SHAPE("collision", "<sphere radius='0'/>") "|]</link>"),
     "delete the <collision>"},
    {ROBOT("<link name='a'/>" SOLID("b") JOINT("j", "[revolute|continuous]", "a", "b", "")),
     "type=\"continuous\""},
    {ROBOT("[|<link name='world'/>]" SOLID("b") JOINT("j", "fixed", "world", "b", "")),
     "add <link name=\"world\"/>"},
    {PAIR("continuous", "<origin quat_xyzw='0 0 0 [0|1]'/>"), "\"0 0 0 1\""},
    {ROBOT("<link name='a'>" MESH("collision",
                                  "filename='[meshes/leg.obj|parts/meshes/leg.obj]'") "</link>"),
     "write \"parts/meshes/leg.obj\" here"},
    {ROBOT("<mujoco><compiler meshdir='parts/meshes' [|strippath='true']/></mujoco><link "
           "name='a'>" MESH("collision", "filename='package://gone/leg.obj'") "</link>"),
     "strippath=\"true\""},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }

TEST(a_missing_file_names_the_setting_in_the_file_that_has_it) {
  test_scratch_text("robot/assets/skin.png", "x");
  test_scratch_text(
      "robot/r.xml",
      MJCF("\n<compiler texturedir='assets'/>\n<asset><texture file='skin.png'/></asset>"));
  const mdl_diags *diags = test_errors(MJCF("<include file='robot/r.xml'/>"));
  ASSERT_DIAG(diags, "missing-file", "this 'texturedir' leads to", 3);
  ASSERT_DIAG(diags, "missing-file", "set texturedir=\"robot/assets\"", 3);
  ASSERT_CONTAINS(test_render(diags), "r.xml:2:");
}

TEST(a_misspelt_root_fails_its_folder) {
  test_scratch_text("robot/good.xml", MJCF(""));
  test_scratch_text("robot/scene.xml", "<mujocco/>");
  ASSERT_STATUS(test_command("modelc check robot"), 2);
}
