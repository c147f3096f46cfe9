// Writes a bundle as a zip archive whose bytes depend on nothing but the files.
#include "base/path.h"
#include "bundle/bundle.h"
#include "bundle/ziplib.h"

enum {
  DOS_NOON = 12 << 11,
  DOS_NEW_YEAR_2000 = 20 << 9 | 1 << 5 | 1,
  PLAIN_FILE_MODE = 0100644,
  MODE_SHIFT = 16,
  DEFLATE_LEVEL = 3,  // on meshes, higher levels take several times as long to save a few percent
  COPY_SIZE = 1 << 20,
};

static bool refuse(const mdl_context *context, const char *cause) {
  return mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot make the archive: %s", cause);
}

static bool add_entry(const mdl_ziplib *lib, zip_t *zip, const char *name, const void *data,
                      size_t size) {
  zip_source_t *source = lib->source_buffer(zip, data, size, 0);
  const zip_int64_t added = source ? lib->file_add(zip, name, source, ZIP_FL_ENC_UTF_8) : -1;
  if (added < 0) {
    lib->source_free(source);
    return false;
  }
  const zip_uint64_t index = (zip_uint64_t)added;
  const zip_int32_t method = mdl_path_has_extension(name, ".png") ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
  return lib->set_file_compression(zip, index, method, DEFLATE_LEVEL) == 0 &&
         lib->file_set_dostime(zip, index, DOS_NOON, DOS_NEW_YEAR_2000, 0) == 0 &&
         lib->file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX,
                                           (zip_uint32_t)PLAIN_FILE_MODE << MODE_SHIFT) == 0;
}

// Releases `zip` in either case.
static bool pack(const mdl_context *context, const mdl_ziplib *lib, zip_t *zip,
                 const mdl_bundle *bundle) {
  bool ok = add_entry(lib, zip, MDL_BUNDLE_MODEL, bundle->xml.data, bundle->xml.size);
  for (size_t i = 0; ok && i < bundle->assets.count; i++) {
    const mdl_bundled_file *asset = &bundle->assets.items[i];
    ok = add_entry(lib, zip, asset->name, asset->contents.data, asset->contents.size);
  }
  if (ok && lib->close(zip) == 0) {
    return true;
  }
  refuse(context, lib->strerror(zip));
  lib->discard(zip);
  return false;
}

static bool copy_out(const mdl_context *context, const mdl_ziplib *lib, zip_source_t *packed,
                     mdl_buffer *out) {
  if (lib->source_open(packed) != 0) {
    return refuse(context, "libzip cannot open its own output");
  }
  zip_int64_t got = 1;
  while (got > 0) {
    char *room = mdl_buffer_reserve(out, COPY_SIZE);
    got = room ? lib->source_read(packed, room, COPY_SIZE) : 0;
    out->size += got > 0 ? (size_t)got : 0;
  }
  lib->source_close(packed);
  return got == 0 ? !out->failed : refuse(context, "libzip cannot read its own output");
}

bool mdl_bundle_write_archive(const mdl_context *context, const mdl_bundle *bundle,
                              mdl_buffer *out) {
  mdl_ziplib lib;
  if (!mdl_ziplib_load(context, &lib)) {
    return false;
  }
  zip_error_t error;
  lib.error_init(&error);
  zip_source_t *packed = lib.source_buffer_create(NULL, 0, 0, &error);
  zip_t *zip = packed ? lib.open_from_source(packed, ZIP_TRUNCATE, &error) : NULL;
  bool ok = false;
  if (zip) {
    lib.source_keep(packed);
    ok = pack(context, &lib, zip, bundle) && copy_out(context, &lib, packed, out);
  } else {
    refuse(context, lib.error_strerror(&error));
  }
  lib.source_free(packed);
  lib.error_fini(&error);
  mdl_ziplib_unload(&lib);
  return ok;
}
