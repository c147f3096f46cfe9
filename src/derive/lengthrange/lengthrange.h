// The range of each actuator's length: authored, copied from a limit, or found by simulation.
#ifndef MDL_DERIVE_LENGTHRANGE_LENGTHRANGE_H
#define MDL_DERIVE_LENGTHRANGE_LENGTHRANGE_H

#include <stdbool.h>

#include "derive/derive.h"

// The attributes of <lengthrange>, under their own names.
typedef struct mdl_lengthrange_settings {
  int mode;  // an MDL_LENGTH_RANGE_ value
  bool useexisting;
  bool uselimit;
  double accel;
  double maxforce;
  double timeconst;
  double timestep;
  double inttotal;
  double interval;
  double tolrange;
  mdl_locator locator;
} mdl_lengthrange_settings;

// Update actuator_lengthrange, which holds the authored ranges, in a model that mdl_derive has
// completed and that has its names. False after a reported error or when memory is refused.
bool mdl_derive_length_ranges(const mdl_context *context, mdl_model *model,
                              const mdl_lengthrange_settings *settings);

#endif
