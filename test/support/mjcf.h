// Loading models from strings. Each function fails the test, showing the diagnostics, if the
// outcome is not the one that its name promises. Results last until the next test_mjcf_free().
#ifndef MDL_TEST_SUPPORT_MJCF_H
#define MDL_TEST_SUPPORT_MJCF_H

#include "libmodel.h"
#include "model/model.h"
#include "support/env.h"

// The text stands for "model.xml" in the scratch folder, so it can name files written there.

// The release for the rest of the test, such as "4.1".
void test_release(const char *name);

// Likewise, how a URDF is read.
void test_urdf_flags(unsigned flags);

mdl_spec *test_spec(const char *xml);

// Also checks that the model is valid and that the text round-trips.
const mdl_model *test_model(const char *xml);

// The canonical XML.
const char *test_saved(const char *xml);

// The diagnostics of a model that both `load` and `save` refuse.
const mdl_diags *test_errors(const char *xml);

// The diagnostics of a model that loads.
const mdl_diags *test_warnings(const char *xml);

// The runner calls this after each test.
void test_mjcf_free(void);

#define WORLD(bodies) "<mujoco><worldbody>" bodies "</worldbody></mujoco>"

#endif
