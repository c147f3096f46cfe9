// A shared model is a model that still has its loans. Its own type keeps it from other functions.
#include <stdlib.h>
#include <string.h>

#include "api/spec_home.h"
#include "base/pages.h"
#include "libmodel/cache.h"
#include "model/loans.h"
#include "model/mjb.h"
#include "model/model.h"
#include "model/projection.h"

static const mdl_model *inside(const mdl_shared_model *model) { return (const mdl_model *)model; }

mdl_shared_model *mdl_spec_compile_shared(const mdl_spec *spec, mdl_diags *diags) {
  return (mdl_shared_model *)mdl_compile_with_loans(spec, true, diags);
}

void mdl_shared_model_free(mdl_shared_model *model) { mdl_model_free((mdl_model *)model); }

int64_t mdl_shared_model_size(const mdl_shared_model *model, const char *name) {
  return mdl_model_size(inside(model), name);
}

const char *mdl_shared_model_size_name(const mdl_shared_model *model, size_t index) {
  return mdl_model_size_name(inside(model), index);
}

static mdl_array hide_loans(const mdl_model *model, mdl_array array) {
  for (mdl_array_id id = 0; id < MDL_ARRAY_COUNT; id++) {
    if (model->arrays[id] == array.data && mdl_model_loans(model, id)) {
      array.data = NULL;
    }
  }
  return array;
}

mdl_array mdl_shared_model_array(const mdl_shared_model *model, const char *name) {
  return hide_loans(inside(model), mdl_model_array(inside(model), name));
}

mdl_array mdl_shared_model_array_at(const mdl_shared_model *model, size_t index) {
  return hide_loans(inside(model), mdl_model_array_at(inside(model), index));
}

size_t mdl_shared_model_save_mjb_memory(const mdl_shared_model *model, void *buffer, size_t size) {
  const mdl_model *m = inside(model);
  mdl_mjb_pieces pieces;
  mdl_mjb_gather(m, &pieces);
  if (pieces.bytes > size) {
    return pieces.bytes;
  }
  const mdl_piece start = pieces.items[0];
  char *next = (char *)memcpy(buffer, start.data, start.size) + start.size;
  for (mdl_stored_array stored = {0}; mdl_next_stored_array(m, &stored);) {
    const mdl_array_id id = stored.member->id;
    next +=
        mdl_copy_array(next, mdl_model_stored(m, id), stored.bytes, mdl_model_loans(m, id), NULL);
  }
  return pieces.bytes;
}

bool mdl_shared_model_fits(const mdl_shared_model *model, const mdl_shared_model *other) {
  const mdl_model *a = inside(model);
  const mdl_model *b = inside(other);
  for (mdl_size_id size = 0; size < MDL_SIZE_COUNT; size++) {
    if (mdl_model_has_size(a, size) && a->sizes[size] != b->sizes[size]) {
      return false;
    }
  }
  return a->release == b->release;
}

size_t mdl_shared_model_copy(const mdl_shared_model *model, const mdl_shared_model *previous,
                             void *const *targets) {
  const mdl_model *m = inside(model);
  size_t written = 0;
  for (size_t i = 0; i < MDL_SETTING_COUNT; i++) {
    const mdl_member *setting = &mdl_setting_table[i];
    void *target = mdl_member_held(m, setting) ? *targets++ : NULL;
    if (target) {
      written += mdl_copy_array(target, mdl_member_data(m, setting),
                                (size_t)setting->columns * setting->item_size, NULL, NULL);
    }
  }
  for (mdl_stored_array stored = {0}; mdl_next_stored_array(m, &stored); targets++) {
    const mdl_array_id id = stored.member->id;
    if (*targets) {
      written +=
          mdl_copy_array(*targets, mdl_model_stored(m, id), stored.bytes, mdl_model_loans(m, id),
                         previous ? mdl_model_loans(inside(previous), id) : NULL);
    }
  }
  return written;
}

void *mdl_allocate_on_huge_pages(size_t size) {
  enum { CACHE_LINE_SIZE = 64 };
  // Rounding up must waste little.
  const size_t unit = size >= 2 * (size_t)MDL_HUGE_PAGE_SIZE ? MDL_HUGE_PAGE_SIZE : CACHE_LINE_SIZE;
  const size_t rounded = size + -size % unit;
  return rounded < size ? NULL : mdl_prefer_huge_pages(aligned_alloc(unit, rounded), rounded);
}
