// KTX files, which a model holds undecoded.
#ifndef MDL_ASSET_TEXTURE_KTX_H
#define MDL_ASSET_TEXTURE_KTX_H

#include "asset/media.h"

// Whether the file is KTX 1 or 2 and long enough for all the mipmap levels that it announces.
bool mdl_ktx_check(const mdl_context *context, const mdl_media *file);

#endif
