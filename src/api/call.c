// Sets up and winds up a call from outside the library.
#include "api/call.h"

#include "base/missing.h"
#include "model/model.h"

bool mdl_call_begin(mdl_call *call, const mdl_options *options, mdl_diags *diags) {
  call->options = mdl_options_resolve(options);
  mdl_heap_init(&call->heap, call->options.allocator, call->options.max_memory);
  call->discarded = diags ? NULL : mdl_diags_new();
  call->context = (mdl_context){
      .options = &call->options, .heap = &call->heap, .diags = diags ? diags : call->discarded};
  return call->context.diags != NULL;
}

bool mdl_call_end(mdl_call *call, bool ok) {
  if (!ok) {
    mdl_seek_missing_files(&call->context);
    mdl_diags_check_heap(call->context.diags, call->context.heap);
  }
  call->context.heap->fault = MDL_HEAP_OK;
  mdl_diags_free(call->discarded);
  return ok;
}

void mdl_free_own_arena(mdl_arena arena, const mdl_heap *heap) {
  mdl_heap outside;
  mdl_heap_copy(&outside, heap);
  arena.heap = &outside;
  mdl_arena_free(&arena);
}
