// Finding the robot's SRDF, and its pose.
#include "robot/robot.h"

enum { MOST_CANDIDATES = 200 };

static node *read_srdf(job *work, const char *path, const xacro_settings *settings) {
  const mdl_bytes *bytes = load_file(work, work->memory, (place){0}, "SRDF", path);
  node *root = bytes ? parse_tree(work, bytes, path) : NULL;
  job inner = {
      .memory = work->memory, .options = work->options, .diags = work->diags, .path = path};
  xacro_settings shared = *settings;
  shared.allows_unused_arguments = true;  // they are the robot's
  return root && is_template(root) ? expand_template(&inner, root, &shared) : root;
}

static void count_name(const map *known, const char *name, size_t counts[2]) {
  if (name && !same(name, "root_joint")) {
    counts[map_find(known, name) != NULL]++;
  }
}

// 0 for the SRDF of another robot. Its name counts most, and then how much of it applies.
static double fit(const robot *self, const node *srdf, const char *path) {
  size_t counts[2] = {0};  // of the names that the robot lacks, and that it has
  EACH_CHILD (pair, srdf, "disable_collisions") {
    count_name(&self->links, attribute_of(pair, "link1"), counts);
    count_name(&self->links, attribute_of(pair, "link2"), counts);
  }
  EACH_CHILD (state, srdf, "group_state") {
    EACH_CHILD (joint, state, "joint") {
      count_name(&self->axles, attribute_of(joint, "name"), counts);
    }
  }
  const double share = counts[1] ? (double)counts[1] / (double)(counts[0] + counts[1]) : 0;
  const char *own = path_name(self->work->path);
  const bool is_twin =
      same(path_stem(self->memory, path), copy_text(self->memory, own, strcspn(own, ".")));
  const bool is_namesake = same(attribute_of(srdf, "name"), self->name);
  return share > (is_twin || is_namesake ? 0.5 : 0.9) ? 2 * is_twin + is_namesake + share : 0;
}

static void seek(robot *self, const char *folder, const char *pattern, double *best) {
  const words paths = path_matches(self->memory, folder, pattern);
  for (size_t i = 0; i < paths.count && i < MOST_CANDIDATES; i++) {
    job quiet = {.memory = self->memory, .options = self->work->options};
    node *srdf = path_is_pipe(paths.items[i])
                     ? NULL
                     : read_srdf(&quiet, paths.items[i], self->settings->xacro);
    const double score = srdf ? fit(self, srdf, paths.items[i]) : 0;
    if (score > *best) {
      *best = score;
      self->srdf = srdf;
      self->srdf_name = path_name(paths.items[i]);
    }
  }
}

bool find_srdf(robot *self) {
  static const char *const patterns[] = {"*.srdf", "../srdf/*.srdf", "../config/*.srdf"};
  const char *given = self->settings->srdf;
  if (same(given, "none")) {
    return true;
  }
  if (given) {
    self->srdf_name = path_name(given);
    self->srdf = read_srdf(self->work, given, self->settings->xacro);
    if (self->srdf && fit(self, self->srdf, given) == 0) {
      report(self->work, "dropped", self->srdf->origin,
             "few of the links and joints in this SRDF are the robot's");
    }
    return self->srdf &&
           (same(self->srdf->text, "robot") ||
            report(self->work, "wrong-format", self->srdf->origin, "an SRDF starts with <robot>"));
  }
  double best = 0;
  for (size_t i = 0; i < COUNT_OF(patterns); i++) {
    seek(self, path_folder(self->memory, self->work->path), patterns[i], &best);
  }
  const char *package = own_package(self->work);
  if (package && !self->srdf) {
    seek(self, package, "*.srdf", &best);
    seek(self, package, "*/*.srdf", &best);
  }
  if (self->srdf) {
    note(self, TOPIC_GUESSES, "%s is taken as the robot's SRDF. `--srdf` names another, or `none`.",
         quoted(self, self->srdf_name));
  }
  return true;
}

const node *srdf_pose(const robot *self) {
  const node *chosen = child_named(self->srdf, "group_state");
  int best = 0;
  EACH_CHILD (state, self->srdf, "group_state") {
    const char *name = attribute_of(state, "name") ? attribute_of(state, "name") : "";
    const int score = same(name, "home") ? 3
                      : is_among(name, "standing half_sitting default ready")
                          ? 2
                          : mentions(name, "home stand");
    chosen = score > best ? state : chosen;
    best = score > best ? score : best;
  }
  return chosen;
}
