// The library's version.
#include "libmodel.h"

const char *mdl_version(void) { return PACKAGE_VERSION; }
