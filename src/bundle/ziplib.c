// Loads libzip and finds its functions.
#include "bundle/ziplib.h"

#include <dlfcn.h>
#include <string.h>

// Debian numbers the same interface 4, where others have 5.
static const char *const library_names[] = {"libzip.so.5", "libzip.so.4", "libzip.5.dylib"};

static const struct {
  const char *name;
  size_t offset;
} functions[] = {
#define ROW(name) {"zip_" #name, offsetof(mdl_ziplib, name)},
    MDL_ZIP_FUNCTIONS(ROW)
#undef ROW
};

static bool refuse(const mdl_context *context, const char *cause) {
  mdl_report(context->diags, MDL_E_UNSUPPORTED, (mdl_loc){0}, "MJZ archives need libzip, which %s",
             cause);
  mdl_hint(context->diags, "install libzip 1.7 or later; Debian's package is libzip-dev");
  return false;
}

bool mdl_ziplib_load(const mdl_context *context, mdl_ziplib *lib) {
  *lib = (mdl_ziplib){0};
  for (size_t i = 0; i < MDL_COUNT_OF(library_names) && !lib->handle; i++) {
    // It stays in memory, so that the next archive finds it at once.
    lib->handle = dlopen(library_names[i], RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  }
  if (!lib->handle) {
    return refuse(context, "cannot be loaded");
  }
  for (size_t i = 0; i < MDL_COUNT_OF(functions); i++) {
    void *function = dlsym(lib->handle, functions[i].name);
    if (!function) {
      mdl_ziplib_unload(lib);
      return refuse(context, "is too old here");
    }
    memcpy((char *)lib + functions[i].offset, &function, sizeof function);
  }
  return true;
}

void mdl_ziplib_unload(mdl_ziplib *lib) { (void)dlclose(lib->handle); }
