// Skins whose files cannot say what lowering has done to their bones.
#ifndef MDL_LOWER_SKINS_H
#define MDL_LOWER_SKINS_H

#include "asset/skin.h"
#include "spec/spec.h"

// Replace the skin's file by a copy of `data`, which was read from it. False when memory is
// refused.
bool mdl_spell_out_skin(mdl_spec *spec, mdl_skin *skin, const mdl_skin_data *data);

#endif
