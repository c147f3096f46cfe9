// The grammar of MJCF as documents. schema.h gives the same knowledge as data.
// `options` and `diags` may be NULL. The caller frees the result. NULL when memory is refused.
#ifndef LIBMODEL_REFERENCE_H
#define LIBMODEL_REFERENCE_H

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "options.h"

// An XML Schema, for completion and checking in editors.
MDL_API mdl_bytes *mdl_schema_xsd(const mdl_options *options, mdl_diags *diags);

// Every element and attribute with its type, default and meaning, as Markdown.
MDL_API mdl_bytes *mdl_schema_markdown(const mdl_options *options, mdl_diags *diags);

// The releases of MuJoCo, and the behaviours that differ between them, as Markdown.
MDL_API mdl_bytes *mdl_releases_markdown(const mdl_options *options, mdl_diags *diags);

#endif
