libcore_la_SOURCES += \
  src/api/bundle.c \
  src/api/bytes.c \
  src/api/bytes.h \
  src/api/call.c \
  src/api/call.h \
  src/api/check.c \
  src/api/deps.c \
  src/api/document.c \
  src/api/format.c \
  src/api/gltf.c \
  src/api/model_access.c \
  src/api/model_diff.c \
  src/api/model_mjb.c \
  src/api/model_penetrations.c \
  src/api/model_poses.c \
  src/api/pipeline.c \
  src/api/pipeline.h \
  src/api/packages.c \
  src/api/plugins.c \
  src/api/reference.c \
  src/api/roundtrip.c \
  src/api/roundtrip.h \
  src/api/schema.c \
  src/api/shared_model.c \
  src/api/spec_attach.c \
  src/api/spec_build.c \
  src/api/spec_classes.c \
  src/api/spec_delete.c \
  src/api/spec_edit.c \
  src/api/spec_edit.h \
  src/api/spec_expand.c \
  src/api/spec_home.h \
  src/api/spec_keys.c \
  src/api/spec_keys.h \
  src/api/spec_layout.c \
  src/api/spec_layout.h \
  src/api/spec_lists.c \
  src/api/spec_load.c \
  src/api/spec_lookup.c \
  src/api/spec_save.c \
  src/api/spec_set.c \
  src/api/spec_view.c \
  src/api/spec_walk.c \
  src/api/spec_walk.h \
  src/api/upgrade.c \
  src/api/version.c

public_HEADERS += include/libmodel/cache.h include/libmodel/memory_files.h

test_sources += \
  test/api/cache.c \
  test/api/compose.c \
  test/api/edit.c \
  test/api/host.c \
  test/api/introspection.c \
  test/api/programs.c \
  test/read/folders.c \
  test/roundtrip/models.c
