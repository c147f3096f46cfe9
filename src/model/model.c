// The storage of a model's arrays.
#include "model/model.h"

#include <inttypes.h>
#include <string.h>

#include "model/projection.h"
#include "model/storage.h"

// Small enough that the sum over all arrays cannot overflow.
static const int64_t max_array_bytes = PTRDIFF_MAX / (2 * (int64_t)MDL_ARRAY_COUNT);

mdl_model *mdl_model_new(const mdl_context *context) {
  mdl_heap heap;
  mdl_heap_init(&heap, &context->heap->allocator, context->heap->limit);
  mdl_storage *storage = mdl_heap_array(&heap, 1, sizeof *storage);
  if (!storage) {
    context->heap->fault = heap.fault;
    return NULL;
  }
  mdl_heap_copy(&storage->heap, &heap);
  storage->arena.heap = &storage->heap;
  storage->builder = *context;
  storage->model.storage = storage;
  storage->model.release = mdl_release_of(context);
  return &storage->model;
}

void mdl_model_free(mdl_model *model) {
  if (!model) {
    return;
  }
  mdl_storage *storage = model->storage;
  mdl_storage_end_loans(storage);
  mdl_arena_free(&storage->arena);
  mdl_heap heap;
  mdl_heap_copy(&heap, &storage->heap);
  mdl_heap_free(&heap, storage);
}

static bool is_addressable(const mdl_model *model, const mdl_member *form) {
  const int64_t repeats = form->column_size == MDL_SIZE_NONE ? 1 : model->sizes[form->column_size];
  int64_t bytes = 0;
  return !__builtin_mul_overflow(model->sizes[form->rows],
                                 repeats * form->columns * form->item_size, &bytes) &&
         bytes <= max_array_bytes;
}

bool mdl_model_check_sizes(const mdl_model *model, mdl_diags *diags, mdl_code code, mdl_loc loc) {
  for (mdl_size_id id = 0; id < MDL_SIZE_COUNT; id++) {
    const mdl_size_info *size = &mdl_size_table[id];
    const bool is_narrow = mdl_size_width(model->release, id) == sizeof(int32_t);
    const int64_t most = is_narrow && size->most > INT32_MAX ? INT32_MAX : size->most;
    if (model->sizes[id] < size->least || model->sizes[id] > most) {
      return mdl_report(diags, code, loc,
                        "%s is %" PRId64 ", but a binary can hold only %" PRId64 " to %" PRId64,
                        size->name, model->sizes[id], size->least, most);
    }
  }
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    if (!is_addressable(model, mdl_array_form(model, array))) {
      return mdl_report(diags, code, loc, "%s is too large to address",
                        mdl_array_table[array].name);
    }
  }
  return true;
}

// An array also has room for its first form, so a pass that knows only that one stays inside it.
static size_t room_for(const mdl_model *model, const mdl_member *array) {
  const size_t bytes = mdl_member_bytes(model, array);
  if (!array->next_form) {
    return bytes;
  }
  mdl_member first = *array;
  first.next_form = NULL;
  const size_t first_bytes = mdl_member_bytes(model, &first);
  return first_bytes > bytes ? first_bytes : bytes;
}

static bool sizes_fit(const mdl_model *model) {
  return mdl_model_check_sizes(model, model->storage->builder.diags, MDL_E_LIMIT, (mdl_loc){0});
}

// Move an array into a block of `bytes`. What it has borrowed is neither copied nor zeroed.
static bool grow(mdl_model *model, mdl_array_id array, size_t bytes, bool zeroed) {
  mdl_storage *storage = model->storage;
  const mdl_loan *loans = mdl_model_loans(model, array);
  const size_t old_bytes = storage->capacities[array];
  char *block = zeroed && !loans ? mdl_arena_array(&storage->arena, bytes, 1)
                                 : mdl_arena_raw(&storage->arena, bytes, 1);
  if (!block) {
    storage->builder.heap->fault = storage->heap.fault;
    return false;
  }
  if (old_bytes) {
    mdl_copy_array(block, model->arrays[array], old_bytes < bytes ? old_bytes : bytes, loans,
                   loans);
  }
  if (zeroed && loans) {
    memset(block + old_bytes, 0, bytes - old_bytes);
  }
  model->arrays[array] = block;
  storage->capacities[array] = bytes;
  return true;
}

bool mdl_model_allocate(mdl_model *model) {
  if (!sizes_fit(model)) {
    return false;
  }
  for (mdl_array_id i = 0; i < MDL_ARRAY_COUNT; i++) {
    const size_t bytes = room_for(model, &mdl_array_table[i]);
    if (bytes > model->storage->capacities[i] && !grow(model, i, bytes, true)) {
      return false;
    }
  }
  return true;
}

bool mdl_model_allocate_all_raw(mdl_model *model, const mdl_array_id *arrays, size_t count) {
  bool ok = sizes_fit(model);
  for (size_t i = 0; ok && i < count; i++) {
    ok = grow(model, arrays[i], room_for(model, &mdl_array_table[arrays[i]]), false);
  }
  return ok;
}

void *mdl_model_allocate_raw(mdl_model *model, mdl_array_id array) {
  return mdl_model_allocate_all_raw(model, &array, 1) ? model->arrays[array] : NULL;
}

static bool convert(mdl_model *model, const mdl_stored_array *stored) {
  mdl_storage *storage = model->storage;
  void *block = mdl_arena_raw(&storage->arena, stored->bytes, 1);
  if (!block) {
    storage->builder.heap->fault = storage->heap.fault;
    return false;
  }
  mdl_store_array(model, stored, block);
  storage->converted[stored->member->id] = block;
  return true;
}

bool mdl_model_finish(mdl_model *model) {
  if (!mdl_model_allocate(model)) {
    return false;
  }
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    if (!model->arrays[i]) {
      model->arrays[i] = model;
    }
  }
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    if (stored.bytes && stored.converted && !convert(model, &stored)) {
      return false;
    }
  }
  model->nbuffer = mdl_model_buffer_size(model);
  model->storage->builder = (mdl_context){0};
  return true;
}

const void *mdl_model_stored(const mdl_model *model, mdl_array_id array) {
  const void *converted = model->storage->converted[array];
  return converted ? converted : model->arrays[array];
}
