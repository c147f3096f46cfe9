// What lies behind a model's members.
#ifndef MDL_MODEL_STORAGE_H
#define MDL_MODEL_STORAGE_H

#include "model/loans.h"

typedef struct mdl_loan_list {
  mdl_loan *first;
  mdl_loan *last;
} mdl_loan_list;

typedef struct mdl_storage {
  mdl_model model;
  mdl_heap heap;
  mdl_arena arena;
  mdl_context builder;
  size_t capacities[MDL_ARRAY_COUNT];  // in bytes
  void *converted[MDL_ARRAY_COUNT];    // NULL where a file has what memory has
  mdl_loan_list *loans;                // for each array; NULL if none has any
  MDL_VECTOR(mdl_entry *) entries;
} mdl_storage;

// Release the entries, and forget the loans.
void mdl_storage_end_loans(mdl_storage *storage);

#endif
