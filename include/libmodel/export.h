// Linkage of the public functions.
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

#endif
