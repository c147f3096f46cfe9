// Advice on a file that does not exist: what made its path, and where such a file lies nearby.
#ifndef MDL_BASE_MISSING_H
#define MDL_BASE_MISSING_H

#include "base/context.h"

typedef enum mdl_file_kind {
  MDL_FILE_XML,   // an include or a model
  MDL_FILE_MESH,  // and whatever else lies under meshdir
  MDL_FILE_TEXTURE,
  MDL_FILE_KIND_COUNT,
} mdl_file_kind;

// Where a model seeks its files. All of its sources point to one of these.
typedef struct mdl_search_folders {
  struct mdl_search_folder {
    const char *path;     // absolute; NULL until it is known
    const char *setting;  // the attribute that chose it, or NULL
    mdl_loc loc;          // of that attribute
  } of[MDL_FILE_KIND_COUNT];
  mdl_loc strippath;  // nowhere unless it is on
} mdl_search_folders;

// Explain the latest report, if it says that `path`, which the text at `loc` names, is missing.
void mdl_explain_missing(const mdl_context *context, const char *path, mdl_loc loc,
                         mdl_file_kind kind);

// Give those reports their hints. One search of the nearby folders serves them all.
void mdl_seek_missing_files(const mdl_context *context);

#endif
