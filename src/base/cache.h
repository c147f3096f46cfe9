// The entries of an mdl_cache. Each has one value, and is filled by its maker before it is
// published. All functions are safe from several threads.
#ifndef MDL_BASE_CACHE_H
#define MDL_BASE_CACHE_H

#include "base/context.h"
#include "base/digest.h"

typedef struct mdl_entry mdl_entry;

// An entry of the context's cache, which must exist. It has a zeroed value of `size` bytes, and
// nobody can find it yet. The caller releases it. NULL when memory is refused.
mdl_entry *mdl_entry_new(const mdl_context *context, size_t size);

// Zeroed memory that lasts as long as the entry. The context's heap remembers a refusal.
void *mdl_entry_allocate(const mdl_context *context, mdl_entry *entry, size_t size);

// Let others find it, unless one of them was quicker. It must not change afterwards.
void mdl_entry_publish(mdl_entry *entry, mdl_digest key);

// The caller releases the result. NULL if there is none, or the context has no cache.
mdl_entry *mdl_entry_find(const mdl_context *context, mdl_digest key);

void *mdl_entry_value(const mdl_entry *entry);

void mdl_entry_retain(mdl_entry *entry);

// Accepts NULL.
void mdl_entry_release(mdl_entry *entry);

// The bytes of the published entries that somebody holds.
uint64_t mdl_cache_size_in_use(mdl_cache *cache);

#endif
