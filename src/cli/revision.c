// A file system that shows the working tree's folder as it was in a revision. What lies outside
// that folder has no history, and comes from the disk.
#include "revision.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "git.h"

#define GIT(...) ((const char *const[]){"git", __VA_ARGS__, NULL})

// A tree in a repository or one of its submodules.
typedef struct snapshot {
  char *folder;  // of the working tree, with a slash at its end
  char *git_dir;
  char *tree;  // its id
} snapshot;

typedef struct revision {
  const mdl_options *disk;
  char *name;
  char *root;  // of --root, resolved; or NULL
  snapshot top;
  pthread_mutex_t lock;  // a child of another thread would inherit this one's pipes
} revision;

static void free_snapshot(snapshot *self) {
  free(self->folder);
  free(self->git_dir);
  free(self->tree);
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// The answer is a line with the type, then the contents and a line end.
static bool read_blob(const snapshot *from, const char *object, mdl_file *file) {
  char *request = cli_format("%s\n", object);
  size_t size = 0;
  char *answer = strchr(object, '\n') ? NULL
                                      : cli_git(GIT("--git-dir", from->git_dir, "cat-file",
                                                    "--batch=%(objecttype)", "--follow-symlinks"),
                                                request, &size);
  free(request);
  static const char header[] = "blob\n";
  if (!answer || !starts_with(answer, header) || size < sizeof header) {
    free(answer);
    return false;
  }
  *file = (mdl_file){answer + strlen(header), size - sizeof header, answer};
  return true;
}

// Git LFS keeps only a pointer in the tree, and its filter has the file. Without the filter the
// pointer stays, and the library says what it is.
static void follow_pointer(const snapshot *from, const char *object, mdl_file *file) {
  size_t size = 0;
  char *contents = starts_with(file->data, "version https://git-lfs")
                       ? cli_git(GIT("-C", from->folder, "--git-dir", from->git_dir, "cat-file",
                                     "--filters", object),
                                 "", &size)
                       : NULL;
  if (contents) {
    free(file->handle);
    *file = (mdl_file){contents, size, contents};
  }
}

// The submodule along `path`, if one is checked out there, at the commit that `outer` gives it.
static bool find_submodule(const snapshot *outer, const char *path, snapshot *inner) {
  const char *inside = path + strlen(outer->folder);
  for (const char *slash = strchr(inside, '/'); slash; slash = strchr(slash + 1, '/')) {
    *inner = (snapshot){.folder = cli_format("%.*s/", (int)(slash - path), path)};
    inner->git_dir = cli_format("%s.git", inner->folder);
    if (access(inner->git_dir, F_OK) == 0) {
      char *object = cli_format("%s:%.*s", outer->tree, (int)(slash - inside), inside);
      inner->tree =
          cli_git_line(GIT("--git-dir", outer->git_dir, "rev-parse", "-q", "--verify", object));
      free(object);
    }
    if (inner->tree) {
      return true;
    }
    free_snapshot(inner);
  }
  return false;
}

static bool read_from(const snapshot *from, const char *path, mdl_file *file) {
  char *object = cli_format("%s:%s", from->tree, path + strlen(from->folder));
  bool found = read_blob(from, object, file);
  snapshot inner;
  if (found) {
    follow_pointer(from, object, file);
  } else if (find_submodule(from, path, &inner)) {
    found = read_from(&inner, path, file);
    free_snapshot(&inner);
  }
  free(object);
  return found;
}

static int open_file(void *user, const char *path, mdl_file *file) {
  revision *self = user;
  if (!starts_with(path, self->top.folder)) {
    return cli_lend_file(self->disk, path, file);
  }
  if (self->root && !starts_with(path, self->root)) {
    return EACCES;
  }
  (void)pthread_mutex_lock(&self->lock);
  const bool found = read_from(&self->top, path, file);
  (void)pthread_mutex_unlock(&self->lock);
  return found ? 0 : ENOENT;
}

static void close_file(void *user, mdl_file *file) {
  (void)user;
  free(file->handle);
}

static char *as_folder(char *path) {
  char *folder = path ? cli_format("%s%s", path, strcmp(path, "/") == 0 ? "" : "/") : NULL;
  free(path);
  return folder;
}

static bool find_revision(revision *self) {
  snapshot *top = &self->top;
  top->folder = as_folder(cli_git_line(GIT("rev-parse", "--show-toplevel")));
  if (!top->folder) {
    cli_fail("cannot read revision '%s': %s", self->name,
             errno ? "git cannot be run" : "the current folder is not in a git working tree");
    return false;
  }
  char *wanted = cli_format("%s^{tree}", self->name);
  top->git_dir = cli_git_line(GIT("rev-parse", "--absolute-git-dir"));
  top->tree = *self->name
                  ? cli_git_line(GIT("rev-parse", "-q", "--verify", "--end-of-options", wanted))
                  : cli_git_line(GIT("write-tree"));  // the index
  free(wanted);
  if (!top->git_dir || !top->tree) {
    cli_fail("git knows no revision '%s'", self->name);
  }
  return top->git_dir && top->tree;
}

// Take out the `.` and `folder/..` steps of an absolute path, which git does not follow.
static char *clean(char *path) {
  char *end = path;
  for (const char *step = path; *step;) {
    const size_t length = 1 + strcspn(step + 1, "/");
    if (length == 3 && starts_with(step, "/..")) {
      while (end > path && *--end != '/') {
      }
    } else if (length > 2 || (length == 2 && step[1] != '.')) {
      end = (char *)memmove(end, step, length) + length;
    }
    step += length;
  }
  *end = '\0';
  return path;
}

// As in git, a path starts from the top of the repository unless it begins with ./ or ../. One
// that is not there is sought from the current folder too.
static char *find_model(revision *self, const char *path) {
  char *from_top = clean(cli_format("%s%s", path[0] == '/' ? "" : self->top.folder, path));
  mdl_file file = {0};
  const bool is_relative = starts_with(path, "./") || starts_with(path, "../");
  if (path[0] == '/' || (!is_relative && open_file(self, from_top, &file) == 0)) {
    close_file(self, &file);
    return from_top;
  }
  char *prefix = cli_git_line(GIT("rev-parse", "--show-prefix"));
  char *from_here = clean(cli_format("%s%s%s", self->top.folder, prefix ? prefix : "", path));
  free(prefix);
  free(from_top);
  return from_here;
}

// Its lines are those of the revision, so a place must not look like the working file's.
static char *rename_place(const revision *self, mdl_place *place) {
  if (!place->path || !starts_with(place->path, self->top.folder)) {
    return NULL;
  }
  char *name = cli_format("%s:%s", self->name, place->path + strlen(self->top.folder));
  place->path = name;
  return name;
}

// Renames the notes from `*link` on, in copies, and then prints.
static void print_renamed(const revision *self, const mdl_diag *diag, const mdl_note **link) {
  if (!*link) {
    cli_print_diag(diag);
    return;
  }
  mdl_note note = **link;
  char *name = rename_place(self, &note.place);
  *link = &note;
  print_renamed(self, diag, &note.next);
  *link = NULL;
  free(name);
}

// Every revision is compiled for the release that the working tree chooses.
static mdl_model *load(const cli_args *args, revision *self, const char *operand,
                       const char *path) {
  const mdl_files files = {open_file, close_file, self};
  char *model_path = find_model(self, path);
  mdl_options options;
  if (!cli_options_for(args, model_path, &options)) {
    free(model_path);
    return NULL;
  }
  options.files = &files;
  mdl_diags *diags = cli_new_diags();
  mdl_model *model = mdl_model_load(model_path, &options, diags);
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    mdl_diag diag = *mdl_diags_get(diags, i);
    char *name = rename_place(self, &diag.place);
    print_renamed(self, &diag, &diag.notes);
    free(name);
  }
  if (!model) {
    cli_fail("'%s' does not load from the files of that revision", operand);
  }
  mdl_diags_free(diags);
  free(model_path);
  return model;
}

bool cli_names_revision(const char *operand) {
  return strchr(operand, ':') && access(operand, F_OK) != 0;
}

mdl_model *cli_load_revision(const cli_args *args, const char *operand) {
  const char *colon = strchr(operand, ':');
  const char *root = args->options.root;
  revision self = {.disk = &args->options,
                   .name = cli_format("%.*s", (int)(colon - operand), operand),
                   .root = root ? as_folder(realpath(root, NULL)) : NULL,
                   .lock = PTHREAD_MUTEX_INITIALIZER};
  mdl_model *model = NULL;
  if (root && !self.root) {
    cli_fail("cannot use the root '%s': %s", root, strerror(errno));
  } else if (find_revision(&self)) {
    model = load(args, &self, operand, colon + 1);
  }
  free_snapshot(&self.top);
  free(self.root);
  free(self.name);
  return model;
}
