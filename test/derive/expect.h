// Comparing the start of an array with a list of values.
#ifndef MDL_TEST_DERIVE_EXPECT_H
#define MDL_TEST_DERIVE_EXPECT_H

#include <math.h>

#include "support/mjcf.h"
#include "support/values.h"

// `tolerance` is relative for values above 1, and absolute for others.
#define EXPECT_WITHIN(tolerance, got, ...) ASSERT_WITHIN(tolerance, tolerance, got, __VA_ARGS__)
#define EXPECT_REALS(got, ...) EXPECT_WITHIN(1e-9, got, __VA_ARGS__)
#define EXPECT_INTS(got, ...) ASSERT_VALUES(got, __VA_ARGS__)

// Of mass 2 and moments 3, at the body's origin or 1 along its x axis.
#define INERTIAL "<inertial pos='0 0 0' mass='2' diaginertia='3 3 3'/>"
#define BALL_AT_X "<inertial pos='1 0 0' mass='2' diaginertia='3 3 3'/>"

#endif
