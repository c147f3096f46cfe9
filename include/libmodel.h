// libmodel: read, compile and save MJCF models. docs/library.md is a guide.
#ifndef LIBMODEL_H
#define LIBMODEL_H

#include "libmodel/bundle.h"
#include "libmodel/bytes.h"
#include "libmodel/cache.h"
#include "libmodel/check.h"
#include "libmodel/deps.h"
#include "libmodel/diagnostics.h"
#include "libmodel/diff.h"
#include "libmodel/document.h"
#include "libmodel/edit.h"
#include "libmodel/export.h"
#include "libmodel/format.h"
#include "libmodel/gltf.h"
#include "libmodel/inputs.h"
#include "libmodel/memory_files.h"
#include "libmodel/model.h"
#include "libmodel/move.h"
#include "libmodel/options.h"
#include "libmodel/packages.h"
#include "libmodel/penetrations.h"
#include "libmodel/plugins.h"
#include "libmodel/poses.h"
#include "libmodel/reference.h"
#include "libmodel/releases.h"
#include "libmodel/schema.h"
#include "libmodel/spec.h"
#include "libmodel/tidy.h"
#include "libmodel/upgrade.h"

// The library's version, such as "0.1.0". The text is static.
MDL_API const char *mdl_version(void);

#endif
