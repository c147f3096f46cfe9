// Compiling again and again without paying for assets that did not change.
#ifndef LIBMODEL_CACHE_H
#define LIBMODEL_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diagnostics.h"
#include "export.h"
#include "model.h"
#include "options.h"
#include "spec.h"

// Finished meshes, textures and height fields, known by their contents and parameters. Put one in
// `mdl_options.cache`; any number of specs and threads may share it. Models are the same with it
// and without, but an asset's warnings come only from the compile that makes it.
//
// Past `limit` bytes, the assets that have been idle longest go. Those in use always stay. Of
// `options`, which may be NULL, it takes the allocator. NULL when memory is refused.
MDL_API mdl_cache *mdl_cache_new(uint64_t limit, const mdl_options *options);

// Shared models keep their assets until they are freed themselves. Accepts NULL.
MDL_API void mdl_cache_free(mdl_cache *cache);

MDL_API void mdl_cache_set_limit(mdl_cache *cache, uint64_t limit);

// The bytes that it holds, in use or idle.
MDL_API uint64_t mdl_cache_size(mdl_cache *cache);

// Call this first in the child of a fork, if other threads may have been compiling. The child goes
// on with the parent's assets, or with none if the fork came in the midst of a change.
MDL_API void mdl_cache_after_fork(mdl_cache *cache);

// A compiled model whose assets stay in the cache, so that making it does not touch them. It is
// for filling a simulator's own copy. It never changes, and outlives its spec.
typedef struct mdl_shared_model mdl_shared_model;

// As mdl_spec_compile. Without a cache in the spec's options, the spec has one of its own.
MDL_API mdl_shared_model *mdl_spec_compile_shared(const mdl_spec *spec, mdl_diags *diags);

// Accepts NULL.
MDL_API void mdl_shared_model_free(mdl_shared_model *model);

// As their namesakes in model.h, but an array that holds cached assets has NULL for its `data`.
MDL_API int64_t mdl_shared_model_size(const mdl_shared_model *model, const char *name);
MDL_API const char *mdl_shared_model_size_name(const mdl_shared_model *model, size_t index);
MDL_API mdl_array mdl_shared_model_array(const mdl_shared_model *model, const char *name);
MDL_API mdl_array mdl_shared_model_array_at(const mdl_shared_model *model, size_t index);
MDL_API size_t mdl_shared_model_save_mjb_memory(const mdl_shared_model *model, void *buffer,
                                                size_t size);

// Whether the release and every size are the same, so that one can be copied over the other.
MDL_API bool mdl_shared_model_fits(const mdl_shared_model *model, const mdl_shared_model *other);

// Copy each setting and array to `targets[index]`, where `index` counts as in
// mdl_shared_model_array_at; a NULL target is passed over. `previous` is NULL, or the model that
// the targets hold now: assets that it has at the same place are then left alone. Returns the
// number of bytes that were written.
MDL_API size_t mdl_shared_model_copy(const mdl_shared_model *model,
                                     const mdl_shared_model *previous, void *const *targets);

// As malloc, for a simulator's own copy: the block is aligned to 64 bytes, and a large one lies on
// huge pages where the system has them, which are much quicker to fill. `free` releases it. It
// suits MuJoCo's `mju_user_malloc`.
MDL_API void *mdl_allocate_on_huge_pages(size_t size);

#endif
