// Moving a model between releases of MuJoCo, which read some of the same XML differently.
// docs/moving.md is a guide.
//
// Where a function takes `data`, that stands for the contents of the file at `path`; pass NULL to
// have the file read. `options` and `diags` may be NULL.
#ifndef LIBMODEL_MOVE_H
#define LIBMODEL_MOVE_H

#include <stdbool.h>
#include <stddef.h>

#include "bytes.h"
#include "diagnostics.h"
#include "diff.h"
#include "export.h"
#include "options.h"
#include "releases.h"
#include "spec.h"

// As mdl_spec_save and mdl_spec_save_memory, but write a file from which the release `to` builds
// the physics that the spec's own release builds. The text is compiled and compared before it is
// handed over. What `to` cannot say, or would still build differently, is an error.
MDL_API bool mdl_spec_save_for(const mdl_spec *spec, mdl_release to, const char *path,
                               mdl_diags *diags);
MDL_API mdl_bytes *mdl_spec_save_memory_for(const mdl_spec *spec, mdl_release to,
                                            const char *folder, mdl_diags *diags);

// As mdl_upgrade and mdl_upgrade_in_place, but also make the edits by which the release in
// `options` builds the physics that `from` builds. These fail, and change nothing, unless that is
// reached.
MDL_API mdl_bytes *mdl_upgrade_from(const char *path, const void *data, size_t size,
                                    mdl_release from, const mdl_options *options, mdl_diags *diags);
MDL_API bool mdl_upgrade_in_place_from(const char *path, mdl_release from,
                                       const mdl_options *options, mdl_diags *diags);

// As mdl_model_diff, between what `from` and the release in `options` make of one file. Each change
// has its causes, where they are known. The list ends with an MDL_CHANGE_ENGINE for each change to
// the simulation that touches this model.
MDL_API mdl_diff *mdl_release_diff(const char *path, const void *data, size_t size,
                                   mdl_release from, double tolerance, const mdl_options *options,
                                   mdl_diags *diags);

// As mdl_check for each of `releases`. What they all report is recorded once, and the rest has a
// note that names the releases. A warning with the code "other-physics" says where one builds other
// physics than the one before it. True if all load the model.
MDL_API bool mdl_check_releases(const char *path, const void *data, size_t size,
                                const mdl_release *releases, size_t count,
                                const mdl_options *options, mdl_diags *diags);

// Find the oldest and the newest known release that load the model, going outward from the release
// in `options`. This bisects, so it takes those between the two to load it as well. False if the
// release in `options` does not load it, or if it is a binary.
MDL_API bool mdl_loading_releases(const char *path, const void *data, size_t size,
                                  const mdl_options *options, mdl_release *oldest,
                                  mdl_release *newest, mdl_diags *diags);

#endif
