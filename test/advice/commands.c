// Advice that is followed with a command or a flag.
#include "advice/follow.h"

// A command that writes a file, to stand before another.
#define PUT(name, text) "echo \"" text "\" >" name "; "
#define LEG ASSET("<mesh file='parts/meshes/leg.obj'/>")
#define BUNDLED PUT("m.xml", LEG) "modelc bundle m.xml -o m.mjz && "
#define USING(file) PUT("user.xml", ASSET("<model name='m' file='" file "'/>"))
#define SOLID_BOX(name) "<link name='" name "'>" MOMENTS("1") BOX "</link>"
#define TEMPLATE(contents)                                                              \
  PUT("t.urdf", "<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'>" contents \
                "</"                                                                    \
                "robot>")
#define PLY                                                                                        \
  "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "   \
  "z\nelement face 4\nproperty list uchar int vertex_index\nend_header\n0 0 0\n1 0 0\n0 1 0\n0 0 " \
  "1\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3"
#define GLOBAL "<compiler coordinate='global'/>"
#define SHELLS(meshes, shell)                                               \
  PUT("m.xml", WITH("<asset><mesh name='m' " CORNER "/>" meshes "</asset>", \
                    "<body><geom type='mesh' mesh='m'/><geom type='mesh' " shell "/></body>"))

static const test_command_advice cases[] = {
    // Reading
    {"modelc load arm.urdf", "--keep-fixed keeps",
     "modelc save arm.urdf --keep-fixed | grep 'body name=\"a\"'"},
    {PUT("v.urdf", ROBOT("<link name='a'>" SHAPE(
                       "visual", "<box size='1 1 1'/>") "</link>")) "modelc load v.urdf",
     "--keep-visuals keeps", "modelc save v.urdf --keep-visuals | grep '<geom'"},
    {PUT("p.urdf", ROBOT("<link name='a'>" MESH(
                       "collision",
                       "filename='package://kit/meshes/leg.obj'") "</link>")) "modelc load p.urdf",
     "--package kit=DIR",
     "modelc load p.urdf --package kit=parts && mv parts kit && ROS_PACKAGE_PATH=$PWD modelc load "
     "p.urdf"},
    {PUT("r.urdf", ROBOT(SOLID_BOX("a") SOLID_BOX("b")
                             JOINT("j", "continuous", "a", "b", ""))) "modelc check r.urdf",
     "body1=\"world\" body2=\"b\"/></contact> to the MJCF that 'modelc save' makes",
     "modelc save r.urdf | sed 's|</mujoco>|<contact><exclude body1=\"world\" "
     "body2=\"b\"/></contact>&|' >r.xml"
     " && modelc check r.xml"},
    {PUT("f.xml", "<body>" BALL "</body>")
         PUT("m.xml", WORLD("<include file='f.xml'/>")) "modelc load f.xml",
     "give the model that includes it", "modelc load m.xml"},
    {"modelc load part.xml --plugin-order mine,pid", "write '-'",
     "modelc load part.xml --plugin-order -,pid"},
    {"{ cat $MODELS/assets/block.stl; head -c 9 /dev/zero; } >b.stl; " PUT(
         "m.xml", ASSET("<mesh file='b.stl'/>")) "modelc load m.xml",
     "cut the file to 684 bytes", "head -c 684 b.stl >c && mv c b.stl && modelc load m.xml"},
    {"printf '<?xml version=\"1.0\" encoding=\"none\"?><mujoco model=\"\\351\"/>' >m.xml; modelc "
     "fmt -w m.xml",
     "declare the encoding that it really has",
     "printf '<?xml version=\"1.0\" encoding=\"latin1\"?><mujoco model=\"\\351\"/>' >m.xml; modelc "
     "fmt -w m.xml"},
#ifdef HAVE_IMPORT
    {PUT("c.ply", PLY)
         PUT("r.urdf", ROBOT("<link name='a'>" MESH(
                           "collision", "filename='c.ply'") "</link>")) "modelc load r.urdf",
     "run 'modelc import r.urdf -o FOLDER'",
     "modelc import r.urdf -o out && modelc load out/scene.xml"},
    {TEMPLATE("<xacro:property name='n' value='a'/><link name='\\${n}'/>") "modelc load t.urdf",
     "'modelc xacro t.urdf' for a plain URDF",
     "modelc import t.urdf -o out && modelc xacro t.urdf >p.urdf && modelc load p.urdf"},
    {TEMPLATE("<link name='\\$(arg n)'/>") "modelc xacro t.urdf", "after the file: n:=VALUE",
     "modelc xacro t.urdf n:=a"},
    {TEMPLATE("<link name='\\${n}'/>") "modelc xacro t.urdf n:=a", "is $(arg n)",
     TEMPLATE("<link name='\\$(arg n)'/>") "modelc xacro t.urdf n:=a"},
#endif

    // Limits
    {"modelc load part.xml --max-depth 2", "raise max_depth (--max-depth)",
     "modelc load part.xml --max-depth 4"},
    {PUT("m.xml", ASSET("<texture name='t' builtin='flat' width='9'/>")) "modelc load m.xml "
                                                                         "--max-asset-size 9",
     "raise max_asset_size (--max-asset-size)", "modelc load m.xml --max-asset-size 1000"},

    // Writing, and archives
    {"ln -s part.xml link && modelc load part.xml -o link", "give the output another name",
     "modelc load part.xml -o part.mjb"},
    {"modelc bundle part.xml -o parts", "name a new one", "modelc bundle part.xml -o fresh"},
    {BUNDLED "modelc save m.mjz -o flat.xml", "'modelc bundle' writes the XML",
     "modelc bundle m.mjz -o out && modelc load out/*.xml"},
    {BUNDLED USING("m.mjz") "modelc load user.xml", "'modelc bundle ARCHIVE -o FOLDER'",
     "modelc bundle m.mjz -o out && " USING("$(echo out/*.xml)") "modelc load user.xml"},
    {"mkdir 'a\\b'; mv parts 'a\\b'; " PUT("'a\\b/m.xml'",
                                           LEG) "modelc save 'a\\b/m.xml' -o flat.xml",
     "save beside the model, or use 'modelc bundle'",
     "modelc save 'a\\b/m.xml' -o 'a\\b/flat.xml' && modelc load 'a\\b/flat.xml' && modelc bundle "
     "'a\\b/m.xml' -o out"},
    {PUT("m.xml", WORLD("<geom size='1' group='4'/>")) "modelc export m.xml -o m.glb",
     "--groups 0,1,2,3,4,5", "modelc export m.xml -o m.glb --groups 0,1,2,3,4,5"},
    {PUT("m.xml", WORLD("<body><joint range='1.01 1.02' limited='true'/>" BALL
                        "</body>")) "modelc tidy m.xml --digits 1",
     "allow more digits", "modelc tidy m.xml --digits 3"},

    // Upgrading, and other releases
    {PUT("old.xml", MJCF("<option mpr_iterations='9'/>")) "modelc load old.xml",
     "'modelc upgrade' does this", "modelc upgrade -w old.xml && modelc load old.xml"},
    {PUT("f.xml", "<mujocoinclude><option mpr_iterations='9'/></mujocoinclude>")
         PUT("m.xml", MJCF("<include file='f.xml'/>")) "modelc upgrade f.xml",
     "the model that includes it, and --write",
     "modelc upgrade --write m.xml && grep ccd_iter f.xml"},
    {PUT("g.xml", WITH(GLOBAL, "<body pos='0 0 1'><geom size='1' pos='0 0 1'/></body>"))
         PUT("m.xml", WITH("<include file='g.xml'/>",
                           "<body/>")) "modelc upgrade -w g.xml && modelc upgrade -w m.xml",
     "delete the comment on that setting",
     "sed '/is removed/d' g.xml >c && mv c g.xml && modelc upgrade -w m.xml"},
    {SHELLS("", "mesh='m' shellinertia='true'") "modelc upgrade m.xml",
     "a <mesh> of its own with inertia=\"shell\"",
     SHELLS("<mesh name='n' inertia='shell' " CORNER "/>", "mesh='n'") "modelc upgrade m.xml"},
    {PUT("m.xml",
         WITH("<tendon><fixed name='t'><joint joint='j' "
              "coef='1'/></fixed></tendon><actuator><motor name='m' tendon='t'/></actuator>",
              "<replicate count='2'>" ARM "</replicate>")) "modelc load m.xml --mujoco 3.2.7",
     "'modelc save --mujoco 3.3.1'",
     "modelc save m.xml --mujoco 3.3.1 -o flat.xml && modelc load flat.xml --mujoco 3.2.7"},
    {"modelc load part.xml --mujoco 3.3.1 -o m.mjb && modelc info m.mjb", "as in --mujoco 3.3.1",
     "modelc info m.mjb --mujoco 3.3.1"},
    {"modelc load part.xml --mujoco 3.2.4", "'modelc save' writes XML for this release",
     "modelc save part.xml --mujoco 3.2.4"},
};

LOOP_TEST(advised_commands_work, MDL_COUNT_OF(cases)) { test_follow_commands(&cases[_i]); }
