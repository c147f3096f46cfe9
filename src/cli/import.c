// modelc import and modelc xacro: their help and their flags.
#include "import.h"

#define PACKAGE_FLAG \
  { "package", 0, "NAME=DIR", "where the package NAME lies; may be repeated" }
#define ROOT_FLAG \
  { "root", 0, "DIR", "read no file outside DIR, not even through a link" }

const cli_command cli_import_command = {
    .name = "import",
    .operands = "ROBOT [NAME:=VALUE...] -o FOLDER",
    .summary = "turn a ROS robot into a MuJoCo model that is ready to run",
    .details =
        "Convert a URDF or xacro template, with its meshes and textures, into a new or empty\n"
        "folder: the robot's MJCF with actuators and a key 'home', scene.xml, assets/, and a\n"
        "README.md that lists every repair and guess. NAME:=VALUE sets a template's argument.",
    .example = "modelc import ur.urdf.xacro name:=ur ur_type:=ur5e -o ur5e",
    .flags =
        (const cli_flag[]){
            {"output", 'o', "FOLDER", "where the model goes"},
            {"base", 0, "fixed|free", "whether the robot is bolted down (default: a guess)"},
            {"actuators", 0, "KIND", "position (the default), motor or none"},
            {"srdf", 0, "FILE", "exclusions and a pose; 'none' stops the search for one"},
            {"mujoco", 0, "RELEASE", "the release of MuJoCo, such as 4.1, 3.3.1 or latest"},
            PACKAGE_FLAG,
            ROOT_FLAG,
            {0}},
    .least_files = 1,
    .most_files = SIZE_MAX,
    .run = cli_run_import,
};

const cli_command cli_xacro_command = {
    .name = "xacro",
    .operands = "TEMPLATE [NAME:=VALUE...] [-o OUT.urdf]",
    .summary = "expand a xacro template, without ROS or Python",
    .details = "Print what TEMPLATE expands to. NAME:=VALUE sets one of its arguments.",
    .example = "modelc xacro ur.urdf.xacro name:=ur ur_type:=ur5e -o ur5e.urdf",
    .flags = (const cli_flag[]){{"output", 'o', "FILE", "write to FILE, not to standard output"},
                                {"stdin-filename", 0, "PATH",
                                 "name standard input, and seek other files from its folder"},
                                PACKAGE_FLAG,
                                ROOT_FLAG,
                                {0}},
    .least_files = 1,
    .most_files = SIZE_MAX,
    .run = cli_run_xacro,
};
