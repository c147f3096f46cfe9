// Parts of a model's arrays that lie in a cache. The model's own storage for them is never
// touched, so a model with loans is only for the functions here, until it is settled.
#ifndef MDL_MODEL_LOANS_H
#define MDL_MODEL_LOANS_H

#include "base/cache.h"
#include "model/layout.h"

typedef struct mdl_loan {
  size_t offset;  // in the array
  size_t size;
  const void *bytes;
  struct mdl_loan *next;
} mdl_loan;

// Hold an entry until the model is settled or freed. False when memory is refused, as below.
bool mdl_model_hold(mdl_model *model, mdl_entry *entry);

// Let bytes of an entry that it holds stand for part of an array. The loans of one array must come
// in the order of their offsets.
bool mdl_model_borrow(mdl_model *model, mdl_array_id array, size_t offset, const void *bytes,
                      size_t size);

// The first loan of an array, or NULL.
const mdl_loan *mdl_model_loans(const mdl_model *model, mdl_array_id array);

// Write the first `size` bytes of an array, which the model stores at `own`, to `target`. Loans
// that are also among `kept` are left out. Returns how many bytes were written.
size_t mdl_copy_array(void *target, const void *own, size_t size, const mdl_loan *loans,
                      const mdl_loan *kept);

// Copy the loans into the model's own storage, and let go of their entries.
void mdl_model_settle(mdl_model *model);

#endif
