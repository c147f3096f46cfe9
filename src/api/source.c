// Reading a model without lowering it.
#include "api/source.h"

#include "archive/archive.h"
#include "asset/cache.h"
#include "model/mjb.h"
#include "read/read.h"

bool mdl_is_self_contained(const void *data, size_t size) {
  return mdl_mjb_recognize(data, size) || mdl_archive_recognize(data, size);
}

mdl_spec *mdl_read_as_written(const mdl_context *context, mdl_as_written *holder, const char *path,
                              const void *data, size_t size) {
  holder->arena = (mdl_arena){.heap = context->heap};
  holder->assets = mdl_asset_cache_new(context->heap);
  return holder->assets ? mdl_read(context, &holder->arena, holder->assets, path, data, size)
                        : NULL;
}

void mdl_as_written_free(mdl_as_written *holder) {
  mdl_asset_cache_free(holder->assets);
  mdl_arena_free(&holder->arena);
}
