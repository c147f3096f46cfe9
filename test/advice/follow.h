// Following a `help:` line: a fault that gets it, and the change that it asks for.
#ifndef MDL_TEST_ADVICE_FOLLOW_H
#define MDL_TEST_ADVICE_FOLLOW_H

#include "read/urdf/robots.h"
#include "support/command.h"
#include "support/files.h"

// A change to a model. After it, the model loads and has no diagnostic with the fault's code.
typedef struct test_advice {
  const char *model;  // `[old|new]` is the change
  const char *help;   // a part of the line
} test_advice;

// Stands before a model that `modelc check` needs flags for. These may have a change too.
#define FLAGS(flags) flags "\f"

// Advice that takes other commands to follow. Those succeed, and no longer print it.
typedef struct test_command_advice {
  const char *fault;
  const char *help;
  const char *remedy;
} test_command_advice;

// Both first write the small files that follow.c lists into the scratch folder.
void test_follow(const test_advice *advice);
void test_follow_commands(const test_command_advice *advice);

#define MJCF(contents) "<mujoco>" contents "</mujoco>"
#define WITH(sections, bodies) MJCF(sections "<worldbody>" bodies "</worldbody>")
#define ASSET(assets) MJCF("<asset>" assets "</asset>")
#define BALL "<geom size='1'/>"
#define ARM "<body name='b'><joint name='j'/>" BALL "</body>"
#define DRIVEN(actuator) WITH("<actuator>" actuator "</actuator>", ARM)
#define CORNER "vertex='0 0 0 1 0 0 0 1 0 0 0 1'"
#define SQUARE "vertex='0 0 0 1 0 0 1 1 0 0 1 0' face='0 1 2 0 2 3'"
#define PART "<asset><model name='part' file='part.xml'/></asset>"
#define MOVING(link) ROBOT(link "<link name='a'/>" JOINT("j", "continuous", "a", "b", ""))
#define MOMENTS(z)                                              \
  "<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='" z \
  "' ixy='0' ixz='0' iyz='0'/></inertial>"
#define BOX SHAPE("collision", "<box size='1 1 1'/>")

#endif
