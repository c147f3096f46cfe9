// Pieces of URDF for tests, and loading with options.
#ifndef MDL_TEST_READ_URDF_ROBOTS_H
#define MDL_TEST_READ_URDF_ROBOTS_H

#include "support/mjcf.h"
#include "support/values.h"

#define ROBOT(contents) "<robot name='r'>" contents "</robot>"
#define INERTIA "<inertia ixx='0.5' iyy='0.25' izz='0.625' ixy='0' ixz='0' iyz='0'/>"
#define SOLID(name) "<link name='" name "'><inertial><mass value='1'/>" INERTIA "</inertial></link>"
#define JOINT(name, type, parent, child, more)                                            \
  "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child \
  "'/>" more "</joint>"
#define SHAPE(role, shape) "<" role "><geometry>" shape "</geometry></" role ">"
#define MESH(role, attributes) SHAPE(role, "<mesh " attributes "/>")

// A base and one moving link.
#define PAIR(type, more) ROBOT("<link name='a'/>" SOLID("b") JOINT("j", type, "a", "b", more))

#define ASSERT_NEAR(actual, ...) ASSERT_WITHIN(1e-6, 0, actual, __VA_ARGS__)

// Like test_model, with a set of mdl_urdf_flag. The caller frees the result.
mdl_model *test_robot(const char *xml, uint64_t flags);

#endif
