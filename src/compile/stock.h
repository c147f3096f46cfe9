// Assets that lie in the cache. With a cache, a pass writes each asset into an entry, and the model
// borrows it from there; without one, it writes straight into the model.
#ifndef MDL_COMPILE_STOCK_H
#define MDL_COMPILE_STOCK_H

#include "asset/media.h"
#include "base/cache.h"
#include "model/model.h"

// One asset's share of an array, in bytes.
typedef struct mdl_part {
  mdl_array_id array;
  size_t offset;
  size_t size;
} mdl_part;

typedef struct mdl_rows {
  int32_t first;
  size_t count;
} mdl_rows;

// For arrays whose rows have a fixed width.
void mdl_parts_of_rows(const mdl_array_id *arrays, const mdl_rows *rows, size_t count,
                       mdl_part *parts);

// All zero is an asset that has no entry.
typedef struct mdl_stock {
  mdl_entry *entry;
  mdl_digest key;  // of all that decides the asset; zero if that is not known
  bool fresh;      // the entry is still to be filled
} mdl_stock;

static inline bool mdl_has_cache(const mdl_context *context) { return context->options->cache; }

// The start of a key, with the options that any asset depends on.
mdl_digest mdl_stock_key(const mdl_context *context, const char *topic);

// Set the key, and take the entry that has it. Returns what its maker noted, or NULL.
const void *mdl_stock_find(const mdl_context *context, mdl_stock *stock, mdl_digest key);

// The same with the contents of files added to `key`. Those that are not open count only if the
// cache knows them.
const void *mdl_stock_find_media(const mdl_context *context, mdl_stock *stock, mdl_digest key,
                                 const mdl_media *const *files, size_t count);

// Make a fresh entry with room for the parts, and return zeroed room for a note. Here and below,
// failure means that memory was refused.
void *mdl_stock_make(const mdl_context *context, mdl_stock *stock, size_t note_size,
                     const mdl_part *parts, size_t count);

// What the maker of the entry noted.
void *mdl_stock_note(const mdl_stock *stock);

// Where each part is: in the entry, or else in the model.
void mdl_stock_locate(const mdl_stock *stock, const mdl_model *model, const mdl_part *parts,
                      size_t count, void **places);

// Let the model borrow the parts of an entry that is complete, and publish it if it has a key. Does
// nothing without an entry.
bool mdl_stock_lend(mdl_stock *stock, mdl_model *model, const mdl_part *parts, size_t count);

// For an asset of one part. Where to write it: with a cache into a fresh entry, which gets a copy
// of `note`.
void *mdl_stock_room(const mdl_context *context, mdl_stock *stock, const mdl_model *model,
                     mdl_part part, const void *note, size_t note_size);

// Make such an asset the model's `part`, by a loan or else from where it was `written`.
bool mdl_stock_deliver(mdl_stock *stock, mdl_model *model, mdl_part part, const void *written);

static inline void mdl_stock_release(mdl_stock *stock) {
  mdl_entry_release(stock->entry);
  stock->entry = NULL;
}

#endif
