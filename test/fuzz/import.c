// The entry function for importing a robot. The input is a URDF, a form feed, and an SRDF.
#include "robot/import.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/targets.h"

enum { OPEN_FOLDERS = 4 };

static int lend_srdf(void *input, const char *path, mdl_file *file) {
  *file = *(const mdl_file *)input;
  return same(path_name(path), "a.srdf") ? 0 : ENOENT;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status;
  (void)type;
  (void)walk;
  return remove(path);
}

static const char *find_problem(const job *work, bool accepted, const char *folder) {
  if (accepted == has_errors(work)) {
    return "the result and the errors disagree";
  }
  if (!accepted) {
    return path_exists(folder) ? "a failed import left its folder" : "";
  }
  const mdl_options options = {.size = sizeof options, .threads = 1, .root = folder};
  mdl_model *model = mdl_model_load(path_join(work->memory, folder, "scene.xml"), &options, NULL);
  const bool loads = model != NULL;
  mdl_model_free(model);
  return loads ? "" : "the scene does not load";
}

void fuzz_import(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome) {
  (void)target;
  const char *temporary = getenv("TMPDIR");
  char scratch[PATH_MAX];
  (void)snprintf(scratch, sizeof scratch, "%s/modelc-fuzz-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp");
  if (!mkdtemp(scratch)) {
    (void)snprintf(outcome->problem, sizeof outcome->problem, "there is no folder to write in");
    return;
  }
  const char *cut = memchr(data, '\f', size);
  const mdl_bytes urdf = {data, cut ? (size_t)(cut - data) : size};
  mdl_file srdf = {.data = cut ? cut + 1 : "", .size = size - urdf.size - (cut != NULL)};
  const mdl_files files = {.open = lend_srdf, .user = &srdf};
  const mdl_options options = {
      .size = sizeof options, .files = &files, .threads = 1, .max_memory = 64 << 20};
  arena memory = {0};
  job work = {.memory = &memory, .options = &options, .diags = mdl_diags_new(), .path = "a.urdf"};
  const xacro_settings no_arguments = {.defers_packages = true};
  const import_settings settings = {.folder = path_join(&memory, scratch, "robot"),
                                    .srdf = cut ? "a.srdf" : "none",
                                    .xacro = &no_arguments};
  node *root = parse_tree(&work, &urdf, work.path);
  outcome->accepted = root && import_robot(&work, root, &settings);
  (void)snprintf(outcome->problem, sizeof outcome->problem, "%s",
                 find_problem(&work, outcome->accepted, settings.folder));
  (void)nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  mdl_diags_free(work.diags);
  arena_free(&memory);
}
