// An entry holds the parts of one asset in one block, one after another.
#include "compile/stock.h"

#include "base/file_digest.h"
#include "model/loans.h"

typedef struct value {
  char *parts;
  max_align_t note[];
} value;

static size_t padded(size_t size) { return (size + sizeof(double) - 1) & ~(sizeof(double) - 1); }

void mdl_parts_of_rows(const mdl_array_id *arrays, const mdl_rows *rows, size_t count,
                       mdl_part *parts) {
  for (size_t i = 0; i < count; i++) {
    const mdl_member *member = &mdl_array_table[arrays[i]];
    const size_t width = (size_t)member->columns * member->item_size;
    const size_t first = rows[i].count ? (size_t)rows[i].first : 0;
    parts[i] = (mdl_part){arrays[i], first * width, rows[i].count * width};
  }
}

mdl_digest mdl_stock_key(const mdl_context *context, const char *topic) {
  mdl_digest key = mdl_digest_begin(topic);
  mdl_digest_word(&key, context->options->release);
  mdl_digest_word(&key, context->options->max_asset_size);
  return key;
}

void *mdl_stock_note(const mdl_stock *stock) {
  return ((value *)mdl_entry_value(stock->entry))->note;
}

const void *mdl_stock_find(const mdl_context *context, mdl_stock *stock, mdl_digest key) {
  *stock = (mdl_stock){.entry = mdl_entry_find(context, key), .key = key};
  return stock->entry ? mdl_stock_note(stock) : NULL;
}

const void *mdl_stock_find_media(const mdl_context *context, mdl_stock *stock, mdl_digest key,
                                 const mdl_media *const *files, size_t count) {
  if (!mdl_has_cache(context)) {
    return NULL;
  }
  for (size_t i = 0; i < count; i++) {
    mdl_digest contents = files[i]->digest;
    if (files[i]->path && !files[i]->bytes &&
        !mdl_file_recall_digest(context, files[i]->path, &contents)) {
      return NULL;
    }
    MDL_DIGEST(&key, contents);
    mdl_digest_word(&key, files[i]->type);
  }
  return mdl_stock_find(context, stock, key);
}

void *mdl_stock_make(const mdl_context *context, mdl_stock *stock, size_t note_size,
                     const mdl_part *parts, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    size += padded(parts[i].size);
  }
  stock->fresh = true;
  stock->entry = mdl_entry_new(context, sizeof(value) + note_size);
  if (!stock->entry) {
    return NULL;
  }
  value *made = mdl_entry_value(stock->entry);
  made->parts = mdl_entry_allocate(context, stock->entry, size);
  return made->parts ? made->note : NULL;
}

void mdl_stock_locate(const mdl_stock *stock, const mdl_model *model, const mdl_part *parts,
                      size_t count, void **places) {
  char *next = stock->entry ? ((value *)mdl_entry_value(stock->entry))->parts : NULL;
  for (size_t i = 0; i < count; i++) {
    if (next) {
      places[i] = next;
      next += padded(parts[i].size);
    } else {
      places[i] = parts[i].size ? (char *)model->arrays[parts[i].array] + parts[i].offset : NULL;
    }
  }
}

bool mdl_stock_lend(mdl_stock *stock, mdl_model *model, const mdl_part *parts, size_t count) {
  if (!stock->entry) {
    return true;
  }
  if (stock->fresh && !mdl_digests_equal(stock->key, (mdl_digest){{0}})) {
    mdl_entry_publish(stock->entry, stock->key);
  }
  stock->fresh = false;
  const char *next = ((value *)mdl_entry_value(stock->entry))->parts;
  bool ok = mdl_model_hold(model, stock->entry);
  for (size_t i = 0; ok && i < count; next += padded(parts[i++].size)) {
    ok = mdl_model_borrow(model, parts[i].array, parts[i].offset, next, parts[i].size);
  }
  return ok;
}

void *mdl_stock_room(const mdl_context *context, mdl_stock *stock, const mdl_model *model,
                     mdl_part part, const void *note, size_t note_size) {
  if (mdl_has_cache(context)) {
    void *kept = mdl_stock_make(context, stock, note_size, &part, 1);
    if (!kept) {
      return NULL;
    }
    memcpy(kept, note, note_size);
  }
  void *place = NULL;
  mdl_stock_locate(stock, model, &part, 1, &place);
  return place;
}

bool mdl_stock_deliver(mdl_stock *stock, mdl_model *model, mdl_part part, const void *written) {
  if (stock->entry || !part.size) {
    return mdl_stock_lend(stock, model, &part, 1);
  }
  void *place = (char *)model->arrays[part.array] + part.offset;
  if (place != written) {
    memcpy(place, written, part.size);
  }
  return true;
}
