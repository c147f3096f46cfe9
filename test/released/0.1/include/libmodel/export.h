// Linkage of the public functions, and what else differs between C and C++.
#ifndef LIBMODEL_EXPORT_H
#define LIBMODEL_EXPORT_H

#if defined(__GNUC__)
#define MDL_VISIBLE __attribute__((visibility("default")))
#else
#define MDL_VISIBLE
#endif

#ifdef __cplusplus
#define MDL_API extern "C" MDL_VISIBLE
#else
#define MDL_API MDL_VISIBLE
#endif

// Initializes a struct to zero, apart from its `size`. C++ has no designators before C++20, and
// warns of each member that a list leaves out.
#ifdef __cplusplus
#define MDL_SIZED_INIT(type)           \
  ([] {                                \
    type mdl_value = {};               \
    mdl_value.size = sizeof mdl_value; \
    return mdl_value;                  \
  }())
#else
#define MDL_SIZED_INIT(type) \
  { .size = sizeof(type) }
#endif

#endif
