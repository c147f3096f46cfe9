// A compiled model: the sizes and arrays of MuJoCo's mjModel, under the same names. It has
// those of its own release, with that release's types, shapes and numbers for keywords.
//
// A model never changes, so any number of threads may read it. Pointers into it last until it is
// freed. Unless a function says otherwise, pointer arguments must not be NULL.
#ifndef LIBMODEL_MODEL_H
#define LIBMODEL_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"
#include "releases.h"

typedef struct mdl_model mdl_model;

typedef enum mdl_scalar {
  MDL_SCALAR_DOUBLE = 1,
  MDL_SCALAR_FLOAT,
  MDL_SCALAR_INT32,
  MDL_SCALAR_INT64,
  MDL_SCALAR_BYTE,  // uint8_t
  MDL_SCALAR_BOOL,  // uint8_t, 0 or 1
  MDL_SCALAR_CHAR
} mdl_scalar;

// A view of one array, in row-major order. The model owns what it points to.
typedef struct mdl_array {
  const char *name;  // NULL, like `data`, when there is no such array
  const void *data;
  int64_t rows;
  int64_t columns;
  mdl_scalar type;
} mdl_array;

// Read and validate an MJB file of any known release. Where the files of two releases look alike,
// the release in `options` decides; without it the later one is taken, with a warning. The caller
// frees the result. On failure, return NULL and record why. `options` and `diags` may be NULL, here
// and below.
MDL_API mdl_model *mdl_model_load_mjb(const char *path, const mdl_options *options,
                                      mdl_diags *diags);

// The same from memory. The model keeps no pointer into `data`.
MDL_API mdl_model *mdl_model_load_mjb_memory(const void *data, size_t size,
                                             const mdl_options *options, mdl_diags *diags);

// Write an MJB file. A failure leaves an older file at `path` whole.
MDL_API bool mdl_model_save_mjb(const mdl_model *model, const char *path,
                                const mdl_options *options, mdl_diags *diags);

// The same, and free the model, after a failure too. On Linux its memory goes back to the system
// while the file grows, so a large model is not held twice.
MDL_API bool mdl_model_save_mjb_and_free(mdl_model *model, const char *path,
                                         const mdl_options *options, mdl_diags *diags);

// Return the length of the model's MJB, and write it to the caller's buffer if it fits there.
// `buffer` may be NULL when `size` is 0.
MDL_API size_t mdl_model_save_mjb_memory(const mdl_model *model, void *buffer, size_t size);

// Release a model. Accepts NULL.
MDL_API void mdl_model_free(mdl_model *model);

// The name that the source gave the model.
MDL_API const char *mdl_model_name(const mdl_model *model);

// The release of MuJoCo that the model is for.
MDL_API mdl_release mdl_model_release(const mdl_model *model);

// A size such as "nbody", or -1 if there is none of that name. Only "njmax" and "nconmax" can be
// -1 themselves.
MDL_API int64_t mdl_model_size(const mdl_model *model, const char *name);

// The name of the size at `index`, or NULL past the last.
MDL_API const char *mdl_model_size_name(const mdl_model *model, size_t index);

// An array such as "body_pos". A setting such as "opt.gravity", "vis.global.fovy" or "stat.extent"
// is an array of one row. Lookup compares names one by one, so keep it out of inner loops.
MDL_API mdl_array mdl_model_array(const mdl_model *model, const char *name);

// The settings and then the arrays, in the order of an MJB file; a NULL name follows the last.
MDL_API mdl_array mdl_model_array_at(const mdl_model *model, size_t index);

// The data of an array, or NULL if there is none of that name and type. Bytes include booleans.
MDL_API const double *mdl_model_doubles(const mdl_model *model, const char *name);
MDL_API const float *mdl_model_floats(const mdl_model *model, const char *name);
MDL_API const int32_t *mdl_model_ints(const mdl_model *model, const char *name);
MDL_API const uint8_t *mdl_model_bytes(const mdl_model *model, const char *name);

// A `kind` is one of body, joint, geom, site, camera, light, flex, mesh, skin, hfield, texture,
// material, pair, exclude, equality, tendon, actuator, sensor, numeric, text, tuple, key, plugin.

// The number of elements of a kind, or -1 if there is no such kind.
MDL_API int32_t mdl_model_element_count(const mdl_model *model, const char *kind);

// The id of the element with this name, or -1.
MDL_API int32_t mdl_model_element_id(const mdl_model *model, const char *kind, const char *name);

// The name of an element; empty if it has none, and NULL if there is no such element.
MDL_API const char *mdl_model_element_name(const mdl_model *model, const char *kind, int32_t id);

// Whether the release and every size, setting and array are the same, bit for bit. If not, describe
// the first difference in the caller's buffer, cut to `size` bytes with the terminator, as in "body
// 'arm': body_mass 1.2 -> 1.35". `difference` may be NULL when `size` is 0.
MDL_API bool mdl_model_equal(const mdl_model *a, const mdl_model *b, char *difference, size_t size);

enum { MDL_HASH_TEXT_SIZE = 65 };

// Write the SHA-256 of the model's MJB, as terminated text; sha256sum prints the same for its file.
MDL_API void mdl_model_hash(const mdl_model *model, char text[MDL_HASH_TEXT_SIZE]);

#endif
