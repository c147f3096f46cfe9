// The public functions that read, write and hash a model's binary.
#include <sha2.h>
#include <string.h>

#include "api/call.h"
#include "libmodel/model.h"
#include "model/mjb.h"

mdl_model *mdl_model_load_mjb(const char *path, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_model *model = mdl_mjb_load(&call.context, path);
  mdl_call_end(&call, model != NULL);
  return model;
}

mdl_model *mdl_model_load_mjb_memory(const void *data, size_t size, const mdl_options *options,
                                     mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_model *model = mdl_mjb_read(&call.context, data, size, NULL);
  mdl_call_end(&call, model != NULL);
  return model;
}

bool mdl_model_save_mjb(const mdl_model *model, const char *path, const mdl_options *options,
                        mdl_diags *diags) {
  mdl_call call;
  return mdl_call_begin(&call, options, diags) &&
         mdl_call_end(&call, mdl_mjb_save(&call.context, model, path));
}

bool mdl_model_save_mjb_and_free(mdl_model *model, const char *path, const mdl_options *options,
                                 mdl_diags *diags) {
  mdl_call call;
  const bool ok = mdl_call_begin(&call, options, diags) &&
                  mdl_call_end(&call, mdl_mjb_save_and_discard(&call.context, model, path));
  mdl_model_free(model);
  return ok;
}

size_t mdl_model_save_mjb_memory(const mdl_model *model, void *buffer, size_t size) {
  mdl_mjb_pieces pieces;
  mdl_mjb_gather(model, &pieces);
  char *next = buffer;
  for (size_t i = 0; pieces.bytes <= size && i < pieces.count; i++) {
    memcpy(next, pieces.items[i].data, pieces.items[i].size);
    next += pieces.items[i].size;
  }
  return pieces.bytes;
}

void mdl_model_hash(const mdl_model *model, char text[MDL_HASH_TEXT_SIZE]) {
  mdl_mjb_pieces pieces;
  mdl_mjb_gather(model, &pieces);
  SHA2_CTX hash;
  SHA256Init(&hash);
  for (size_t i = 0; i < pieces.count; i++) {
    SHA256Update(&hash, pieces.items[i].data, pieces.items[i].size);
  }
  SHA256End(&hash, text);
}
