// Borrowing from a cache, and copying arrays that do.
#include "model/loans.h"

#include "model/storage.h"

static bool refuse(const mdl_storage *storage) {
  storage->builder.heap->fault = storage->heap.fault;
  return false;
}

bool mdl_model_hold(mdl_model *model, mdl_entry *entry) {
  mdl_storage *storage = model->storage;
  if (!MDL_PUSH(&storage->arena, &storage->entries, entry)) {
    return refuse(storage);
  }
  mdl_entry_retain(entry);
  return true;
}

bool mdl_model_borrow(mdl_model *model, mdl_array_id array, size_t offset, const void *bytes,
                      size_t size) {
  mdl_storage *storage = model->storage;
  if (size == 0) {
    return true;
  }
  if (!storage->loans) {
    storage->loans = MDL_NEW(&storage->arena, mdl_loan_list, MDL_ARRAY_COUNT);
  }
  mdl_loan *loan = storage->loans ? MDL_NEW(&storage->arena, mdl_loan, 1) : NULL;
  if (!loan) {
    return refuse(storage);
  }
  *loan = (mdl_loan){.offset = offset, .size = size, .bytes = bytes};
  mdl_loan_list *list = &storage->loans[array];
  *(list->last ? &list->last->next : &list->first) = loan;
  list->last = loan;
  return true;
}

const mdl_loan *mdl_model_loans(const mdl_model *model, mdl_array_id array) {
  return model->storage->loans ? model->storage->loans[array].first : NULL;
}

static size_t put(void *target, size_t offset, const void *bytes, size_t size) {
  if (size) {
    memcpy((char *)target + offset, bytes, size);
  }
  return size;
}

// An entry never changes and both lists hold theirs, so equal addresses mean equal contents.
size_t mdl_copy_array(void *target, const void *own, size_t size, const mdl_loan *loans,
                      const mdl_loan *kept) {
  size_t written = 0;
  size_t done = 0;
  for (const mdl_loan *loan = loans; loan; loan = loan->next) {
    written += put(target, done, (const char *)own + done, loan->offset - done);
    while (kept && kept->offset < loan->offset) {
      kept = kept->next;
    }
    if (!kept || kept->offset != loan->offset || kept->bytes != loan->bytes) {
      written += put(target, loan->offset, loan->bytes, loan->size);
    }
    done = loan->offset + loan->size;
  }
  return written + put(target, done, (const char *)own + done, size - done);
}

void mdl_storage_end_loans(mdl_storage *storage) {
  for (size_t i = 0; i < storage->entries.count; i++) {
    mdl_entry_release(storage->entries.items[i]);
  }
  storage->entries.count = 0;
  storage->loans = NULL;
}

void mdl_model_settle(mdl_model *model) {
  for (mdl_array_id array = 0; model->storage->loans && array < MDL_ARRAY_COUNT; array++) {
    for (const mdl_loan *loan = mdl_model_loans(model, array); loan; loan = loan->next) {
      put(model->arrays[array], loan->offset, loan->bytes, loan->size);
    }
  }
  mdl_storage_end_loans(model->storage);
}
