// libzip, loaded when an archive is met. Linking it would load libcrypto at every start, which
// takes longer than compiling a small model.
#ifndef MDL_BUNDLE_ZIPLIB_H
#define MDL_BUNDLE_ZIPLIB_H

#include <stdbool.h>
#include <zip.h>

#include "base/context.h"

#define MDL_ZIP_FUNCTIONS(X)      \
  X(close)                        \
  X(discard)                      \
  X(error_code_zip)               \
  X(error_fini)                   \
  X(error_init)                   \
  X(error_strerror)               \
  X(fclose)                       \
  X(file_add)                     \
  X(file_set_dostime)             \
  X(file_set_external_attributes) \
  X(file_strerror)                \
  X(fopen_index)                  \
  X(fread)                        \
  X(get_num_entries)              \
  X(open_from_source)             \
  X(set_file_compression)         \
  X(source_buffer)                \
  X(source_buffer_create)         \
  X(source_close)                 \
  X(source_free)                  \
  X(source_keep)                  \
  X(source_open)                  \
  X(source_read)                  \
  X(stat_index)                   \
  X(strerror)

// Each function zip_NAME is the member NAME.
typedef struct mdl_ziplib {
  void *handle;
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define MDL_ZIP_MEMBER(name) __typeof__(zip_##name) *name;
  MDL_ZIP_FUNCTIONS(MDL_ZIP_MEMBER)
#undef MDL_ZIP_MEMBER
} mdl_ziplib;

// After a failure, which is reported, there is nothing to unload.
bool mdl_ziplib_load(const mdl_context *context, mdl_ziplib *lib);
void mdl_ziplib_unload(mdl_ziplib *lib);

#endif
