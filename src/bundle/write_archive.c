// Writes a bundle as a zip archive whose bytes depend on nothing but the files.
#include <inttypes.h>
#include <zip.h>

#include "archive/archive.h"
#include "archive/stream.h"
#include "base/path.h"
#include "bundle/bundle.h"

enum {
  DOS_NOON_OF_NEW_YEAR_2000 = (20 << 9 | 1 << 5 | 1) << 16 | 12 << 11,
  PLAIN_FILE_MODE = 0100644,
  MODE_SHIFT = 16,
  MADE_BY_UNIX = 3 << 8 | 20,  // and by version 2.0 of the format
  UTF8_NAME_FLAG = 1 << 11,
  DEFLATE_LEVEL = 3,  // on meshes, higher levels take several times as long to save a few percent
};

static bool add_entry(zipFile zip, int strategy, const char *name, const void *data, size_t size) {
  const zip_fileinfo info = {.dosDate = DOS_NOON_OF_NEW_YEAR_2000,
                             .external_fa = (uLong)PLAIN_FILE_MODE << MODE_SHIFT};
  const int method = mdl_path_has_extension(name, ".png") ? 0 : Z_DEFLATED;
  return zipOpenNewFileInZip4_64(zip, name, &info, NULL, 0, NULL, 0, NULL, method, DEFLATE_LEVEL, 0,
                                 -MAX_WBITS, DEF_MEM_LEVEL, strategy, NULL, 0, MADE_BY_UNIX,
                                 UTF8_NAME_FLAG, 0) == ZIP_OK &&
         zipWriteInFileInZip(zip, data, (unsigned)size) == ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
}

static bool pack(const mdl_context *context, const mdl_bundle *bundle, int strategy,
                 mdl_buffer *out) {
  out->size = 0;
  mdl_zip_stream stream = {.bytes = out};
  zlib_filefunc64_def functions = mdl_zip_stream_functions();
  zipFile zip = zipOpen2_64(&stream, APPEND_STATUS_CREATE, NULL, &functions);
  bool ok = zip && add_entry(zip, strategy, MDL_BUNDLE_MODEL, bundle->xml.data, bundle->xml.size);
  for (size_t i = 0; ok && i < bundle->assets.count; i++) {
    const mdl_bundled_file *asset = &bundle->assets.items[i];
    ok = add_entry(zip, strategy, asset->name, asset->contents.data, asset->contents.size);
  }
  ok = zipClose(zip, NULL) == ZIP_OK && ok;
  return !out->failed &&
         (ok || mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot make the archive"));
}

// The archive must open under the default limits, which take one that is too small for a zip bomb.
// Huffman coding alone shrinks nothing to less than an eighth.
bool mdl_bundle_write_archive(const mdl_context *context, const mdl_bundle *bundle,
                              mdl_buffer *out) {
  const mdl_options defaults = mdl_options_resolve(NULL);
  uint64_t total = bundle->xml.size;
  for (size_t i = 0; i < bundle->assets.count; i++) {
    total += bundle->assets.items[i].contents.size;
  }
  if (total > defaults.max_file_size) {
    mdl_report(context->diags, MDL_E_LIMIT, (mdl_loc){0},
               "the bundle has %" PRIu64 " bytes, and an archive opens only up to %" PRIu64, total,
               defaults.max_file_size);
    mdl_hint(context->diags, "bundle it into a folder");
    return false;
  }
  return pack(context, bundle, Z_DEFAULT_STRATEGY, out) &&
         (mdl_archive_expansion_fits(&defaults, out->size, total) ||
          pack(context, bundle, Z_HUFFMAN_ONLY, out));
}
