// The edits by which a source comes to say what a moved spec says.
#ifndef MDL_UPGRADE_AMEND_H
#define MDL_UPGRADE_AMEND_H

#include "spec/spec.h"
#include "upgrade/edits.h"

// Add splices to the files of `source` where it differs from `wanted`, and report each. Both are
// lowered, and of one release. Some edits make way for others, so repeat this on the result until
// it adds none. False, with a report, if the two do not have the same elements.
bool mdl_amend(const mdl_context *context, const mdl_spec *wanted, const mdl_spec *source,
               mdl_splices *splices);

// The advice for what no edit reaches.
extern const char mdl_advice_to_save[];

#endif
