// The storage of a model's arrays.
#include "model/model.h"

#include <inttypes.h>
#include <string.h>

// MuJoCo lays the arrays out in one buffer, each at a multiple of this.
enum { BUFFER_ALIGNMENT = 64 };

// Small enough that the sum over all arrays cannot overflow.
static const int64_t max_array_bytes = PTRDIFF_MAX / (2 * (int64_t)MDL_ARRAY_COUNT);

typedef struct mdl_storage {
  mdl_model model;
  mdl_heap heap;
  mdl_arena arena;
  mdl_context builder;
  size_t capacities[MDL_ARRAY_COUNT];  // in bytes
} mdl_storage;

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
  return &storage->model;
}

void mdl_model_free(mdl_model *model) {
  if (!model) {
    return;
  }
  mdl_storage *storage = model->storage;
  mdl_arena_free(&storage->arena);
  mdl_heap heap;
  mdl_heap_copy(&heap, &storage->heap);
  mdl_heap_free(&heap, storage);
}

bool mdl_model_check_sizes(const mdl_model *model, mdl_diags *diags, mdl_code code, mdl_loc loc) {
  for (size_t i = 0; i < MDL_SIZE_COUNT; i++) {
    const mdl_size_info *size = &mdl_size_table[i];
    if (model->sizes[i] < size->least || model->sizes[i] > size->most) {
      return mdl_report(diags, code, loc,
                        "%s is %" PRId64 ", but a binary can hold only %" PRId64 " to %" PRId64,
                        size->name, model->sizes[i], size->least, size->most);
    }
  }
  for (const mdl_member *array = mdl_array_table; array < mdl_array_table + MDL_ARRAY_COUNT;
       array++) {
    int64_t bytes = 0;
    if (__builtin_mul_overflow(model->sizes[array->rows],
                               mdl_member_columns(model, array) * array->item_size, &bytes) ||
        bytes > max_array_bytes) {
      return mdl_report(diags, code, loc, "%s is too large to address", array->name);
    }
  }
  return true;
}

int64_t mdl_model_buffer_size(const mdl_model *model) {
  int64_t size = 0;
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    size = (size + BUFFER_ALIGNMENT - 1) / BUFFER_ALIGNMENT * BUFFER_ALIGNMENT;
    size += (int64_t)mdl_member_bytes(model, &mdl_array_table[i]);
  }
  return size;
}

static bool sizes_fit(const mdl_model *model) {
  return mdl_model_check_sizes(model, model->storage->builder.diags, MDL_E_LIMIT, (mdl_loc){0});
}

static bool install(mdl_model *model, size_t array, void *block, size_t bytes) {
  mdl_storage *storage = model->storage;
  if (!block) {
    storage->builder.heap->fault = storage->heap.fault;
    return false;
  }
  model->arrays[array] = block;
  storage->capacities[array] = bytes;
  return true;
}

bool mdl_model_allocate(mdl_model *model) {
  if (!sizes_fit(model)) {
    return false;
  }
  mdl_storage *storage = model->storage;
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    const size_t bytes = mdl_member_bytes(model, &mdl_array_table[i]);
    if (bytes <= storage->capacities[i]) {
      continue;
    }
    void *block = mdl_arena_array(&storage->arena, bytes, 1);
    if (block && storage->capacities[i]) {
      memcpy(block, model->arrays[i], storage->capacities[i]);
    }
    if (!install(model, i, block, bytes)) {
      return false;
    }
  }
  return true;
}

void *mdl_model_allocate_raw(mdl_model *model, mdl_array_id array) {
  if (!sizes_fit(model)) {
    return NULL;
  }
  const size_t bytes = mdl_member_bytes(model, &mdl_array_table[array]);
  void *block = mdl_arena_raw(&model->storage->arena, bytes, 1);
  return install(model, array, block, bytes) ? block : NULL;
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
  model->nbuffer = mdl_model_buffer_size(model);
  model->storage->builder = (mdl_context){0};
  return true;
}
