// The formats of the files that hold a whole model, and how each is recognised.
#ifndef MDL_BASE_FILETYPE_H
#define MDL_BASE_FILETYPE_H

#include <stddef.h>

typedef enum mdl_filetype {
  MDL_FILETYPE_XML,  // or anything else that has no signature
  MDL_FILETYPE_MJCF,
  MDL_FILETYPE_URDF,
  MDL_FILETYPE_MJB,
  MDL_FILETYPE_MJZ,
  MDL_FILETYPE_GLB,
} mdl_filetype;

enum { MDL_LONGEST_SIGNATURE = 4 };

// By the first bytes, which cannot tell MJCF and URDF from other XML.
mdl_filetype mdl_filetype_of(const void *data, size_t size);

// By the name of an XML file's root element.
mdl_filetype mdl_filetype_of_root(const char *name);

// For messages, such as "an MJZ archive".
const char *mdl_filetype_name(mdl_filetype type);

#endif
