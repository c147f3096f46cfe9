// Writes a bundle as a zip archive whose bytes depend on nothing but the files.
#include <zip.h>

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

static bool add_entry(zipFile zip, const char *name, const void *data, size_t size) {
  const zip_fileinfo info = {.dosDate = DOS_NOON_OF_NEW_YEAR_2000,
                             .external_fa = (uLong)PLAIN_FILE_MODE << MODE_SHIFT};
  const int method = mdl_path_has_extension(name, ".png") ? 0 : Z_DEFLATED;
  return zipOpenNewFileInZip4_64(zip, name, &info, NULL, 0, NULL, 0, NULL, method, DEFLATE_LEVEL, 0,
                                 -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
                                 MADE_BY_UNIX, UTF8_NAME_FLAG, 0) == ZIP_OK &&
         zipWriteInFileInZip(zip, data, (unsigned)size) == ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
}

bool mdl_bundle_write_archive(const mdl_context *context, const mdl_bundle *bundle,
                              mdl_buffer *out) {
  mdl_zip_stream stream = {.bytes = out};
  zlib_filefunc64_def functions = mdl_zip_stream_functions();
  zipFile zip = zipOpen2_64(&stream, APPEND_STATUS_CREATE, NULL, &functions);
  bool ok = zip && add_entry(zip, MDL_BUNDLE_MODEL, bundle->xml.data, bundle->xml.size);
  for (size_t i = 0; ok && i < bundle->assets.count; i++) {
    const mdl_bundled_file *asset = &bundle->assets.items[i];
    ok = add_entry(zip, asset->name, asset->contents.data, asset->contents.size);
  }
  ok = zipClose(zip, NULL) == ZIP_OK && ok;
  return !out->failed &&
         (ok || mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot make the archive"));
}
