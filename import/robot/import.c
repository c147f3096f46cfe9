// The steps of an import, the scene, and writing the folder.
#include <dirent.h>

#include "robot/robot.h"

enum { DIGITS = 3 };

static bool is_new_or_empty(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) {
    return !path_exists(path);
  }
  const struct dirent *found = readdir(folder);
  while (found && is_among(found->d_name, ". ..")) {
    found = readdir(folder);
  }
  const bool is_empty = !found;
  (void)closedir(folder);
  return is_empty;
}

static void add_scene(robot *self, const char *file) {
  arena *memory = self->memory;
  const vec3 centre = times(0.5, plus(self->low, self->high));
  const double size = fmax(norm(minus(self->high, self->low)), 0.1);
  const vec3 eye = plus(centre, times(size, (vec3){1, -1, 0.5}));
  node *scene = add_element(memory, NULL, "mujoco",
                            ATTRIBUTES("model", format(memory, "%s scene", self->name)));
  add_element(memory, scene, "include", ATTRIBUTES("file", file));
  add_element(memory, scene, "statistic",
              ATTRIBUTES("center",
                         NUMBERS(self, DIGITS, round(centre.x * 1e3) / 1e3,
                                 round(centre.y * 1e3) / 1e3, round(centre.z * 1e3) / 1e3),
                         "extent", NUMBERS(self, DIGITS, size)));
  node *visual = add_element(memory, scene, "visual", NULL);
  add_element(memory, visual, "global", ATTRIBUTES("azimuth", "135", "elevation", "-20"));
  add_element(memory, visual, "headlight",
              ATTRIBUTES("ambient", "0.35 0.35 0.35", "diffuse", "0.45 0.45 0.45", "specular",
                         "0.1 0.1 0.1"));
  const char *tiles = take_file_name(memory, &self->file_names, "floor");
  const char *paint = take_file_name(memory, &self->material_names, "floor");
  node *assets = add_element(memory, scene, "asset", NULL);
  add_element(memory, assets, "texture",
              ATTRIBUTES("type", "skybox", "builtin", "gradient", "rgb1", "0.55 0.65 0.78", "rgb2",
                         "0.9 0.92 0.95", "width", "64", "height", "384"));
  add_element(
      memory, assets, "texture",
      ATTRIBUTES("name", tiles, "type", "2d", "builtin", "checker", "rgb1", "0.52 0.55 0.58",
                 "rgb2", "0.45 0.48 0.52", "width", "256", "height", "256"));
  add_element(
      memory, assets, "material",
      ATTRIBUTES("name", paint, "texture", tiles, "texrepeat", "4 4", "texuniform", "true"));
  node *world = add_element(memory, scene, "worldbody", NULL);
  add_element(
      memory, world, "light",
      ATTRIBUTES("pos", NUMBERS(self, DIGITS, size, -size / 2, self->high.z + 2 * size), "dir",
                 "-0.4 0.2 -1", "diffuse", "0.5 0.5 0.5", "cutoff", "70", "exponent", "1"));
  add_element(memory, world, "camera",
              ATTRIBUTES("name", take_name(memory, &self->site_names, "overview"), "pos",
                         NUMBERS(self, DIGITS, eye.x, eye.y, eye.z), "xyaxes", "1 1 0 -1 1 4"));
  add_element(
      memory, world, "geom",
      ATTRIBUTES("name", take_name(memory, &self->geom_names, "floor"), "type", "plane", "size",
                 "0 0 0.05", "pos", self->floor < 0 ? NUMBERS(self, 0, 0, 0, self->floor) : NULL,
                 "material", paint));
  buffer text = {.memory = memory};
  print_tree(&text, scene, NULL);
  add_file(self, "scene.xml", text.data, text.size);
}

static bool save_folder(const robot *self) {
  mdl_bytes *contents = NEW(self->memory, mdl_bytes, self->files.count);
  const char **paths = NEW(self->memory, const char *, self->files.count);
  size_t count = 0;
  for (const entry *at = self->files.first; at; at = at->next, count++) {
    contents[count] = *(const mdl_bytes *)at->value;
    paths[count] = path_join(self->memory, self->settings->folder, at->key);
  }
  return mdl_bytes_save_all(contents, paths, count, self->work->options, self->work->diags);
}

static bool write_folder(robot *self) {
  map taken = {0};
  take_file_name(self->memory, &taken, "scene");
  const char *file =
      format(self->memory, "%s.xml", take_file_name(self->memory, &taken, self->name));
  add_scene(self, file);
  if (!add_tidy_file(self, self->mjcf, file)) {
    return false;
  }
  const char *readme = write_readme(self, file);
  add_file(self, "README.md", readme, strlen(readme));
  return save_folder(self);
}

static bool build(robot *self) {
  if (!read_links(self) || !find_srdf(self)) {
    return false;
  }
  read_shapes(self);
  choose_base(self);
  read_inertias(self);
  read_gazebo(self);
  const bool ok = build_bodies(self) && settle(self);
  if (ok) {
    add_actuators(self);
  }
  return ok;
}

static void release_model(void *owner) { mdl_model_free(((robot *)owner)->model); }

const char *import_robot(job *work, node *urdf, const import_settings *settings) {
  if (!same(urdf->text, "robot")) {
    report(work, "wrong-format", urdf->origin, "a URDF starts with <robot>, not with <%s>",
           urdf->text);
    return NULL;
  }
  if (!is_new_or_empty(settings->folder)) {
    report(work, "io", (place){0}, "'%s' exists, and is not an empty folder", settings->folder);
    return NULL;
  }
  const char *name = attribute_of(urdf, "name");
  robot *self = arena_own(work->memory, NEW(work->memory, robot, 1), release_model);
  *self = (robot){.work = work,
                  .memory = work->memory,
                  .settings = settings,
                  .name = name && *name ? name : "robot",
                  .urdf = urdf,
                  .assets = NEW(work->memory, node, 1),
                  .sensors = NEW(work->memory, node, 1)};
  return build(self) && write_folder(self) ? summarise(self) : NULL;
}
