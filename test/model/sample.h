// The binary that MuJoCo made of sample.xml.
#ifndef MDL_TEST_MODEL_SAMPLE_H
#define MDL_TEST_MODEL_SAMPLE_H

#include "model/layout.h"
#include "support/files.h"
#include "support/test.h"

static inline const char *sample_path(void) { return test_source_path("test/model/sample.mjb"); }

// The caller frees it, and may damage it first.
static inline mdl_model *load_sample(void) {
  mdl_model *model = mdl_model_load_mjb(sample_path(), NULL, NULL);
  ck_assert_ptr_nonnull(model);
  return model;
}

#endif
