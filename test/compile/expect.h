// Assertions on compiled arrays, and on tables of models that must draw a diagnostic.
#ifndef MDL_TEST_COMPILE_EXPECT_H
#define MDL_TEST_COMPILE_EXPECT_H

#include "base/linalg.h"
#include "mjcf_enums.h"
#include "support/mjcf.h"
#include "support/values.h"

#define MODEL_WITH(settings, bodies, rest) \
  "<mujoco><compiler " settings "/><worldbody>" bodies "</worldbody>" rest "</mujoco>"

#define PRECISION_OF(array) (sizeof(array)[0] == sizeof(float) ? 1e-7 : 1e-9)
#define EXPECT_VALUES(array, ...) \
  ASSERT_WITHIN(PRECISION_OF(array), PRECISION_OF(array), array, __VA_ARGS__)

typedef struct complaint {
  const char *xml;
  const char *code;
  const char *text;
} complaint;

// A test that each model of `table` draws its diagnostic, and no other, from `load`.
#define COMPLAINT_TEST(table, load)                            \
  LOOP_TEST(table##_are_reported, MDL_COUNT_OF(table)) {       \
    const mdl_diags *diags = load((table)[_i].xml);            \
    ASSERT_DIAG(diags, (table)[_i].code, (table)[_i].text, 1); \
    ASSERT_DIAG_COUNT(diags, 1);                               \
  }

#endif
