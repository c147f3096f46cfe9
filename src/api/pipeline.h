// The one way from a file to a model: recognise its format, read, lower and compile.
#ifndef MDL_API_PIPELINE_H
#define MDL_API_PIPELINE_H

#include "model/model.h"
#include "spec/spec.h"

typedef enum mdl_goal { MDL_GOAL_READ, MDL_GOAL_LOWER, MDL_GOAL_COMPILE } mdl_goal;

typedef struct mdl_job {
  const char *path;
  const void *data;  // stands for the file's contents, unless it is NULL
  size_t size;
  mdl_goal goal;
  bool takes_binary;  // an MJB file then gives a model, and no spec
  // May be NULL. Sees a spec that was read without errors, before it is lowered.
  bool (*inspect)(const mdl_context *context, mdl_spec *spec, void *user);
  void *user;
  mdl_spec *spec;  // the results, which the caller frees; NULL after a failure
  mdl_model *model;
} mdl_job;

bool mdl_run_job(const mdl_context *context, mdl_job *job);

// Lower a spec that was read or copied since there were `errors`. If there are more now, go on to
// report what compiling would find, and fail.
bool mdl_lower_checked(const mdl_context *context, mdl_spec *spec, size_t errors);

// The second half of that, for a spec that is lowered already.
bool mdl_judge_lowered(const mdl_context *context, const mdl_spec *spec, size_t errors);

#endif
