// Telling the user what was done: the README, the summary, and progress.
#include <stdio.h>
#include <unistd.h>

#include "../src/cli/stopwatch.h"
#include "robot/robot.h"

void note(robot *self, topic about, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  entry *said =
      map_enter(self->memory, &self->notes[about], format_list(self->memory, pattern, arguments));
  va_end(arguments);
  said->value = said->value ? said->value : NEW(self->memory, size_t, 1);
  ++*(size_t *)said->value;
}

static void put_visibly(buffer *out, char character) {
  const uint8_t byte = (uint8_t)character;
  put_format(out, byte < ' ' || byte == 0x7F ? "\\x%02x" : "%c", byte);
}

// A span of code, whose fence is longer than any run of backticks inside it.
const char *quoted(const robot *self, const char *text) {
  buffer inside = {.memory = self->memory};
  buffer fence = {.memory = self->memory};
  put(&fence, "`");
  for (size_t i = 0, run = 0; text[i]; i++) {
    run = text[i] == '`' ? run + 1 : 0;
    put(&fence, run == fence.size ? "`" : "");
    put_visibly(&inside, text[i]);
  }
  const char *gap = fence.size > 1 || !*text ? " " : "";
  return format(self->memory, "%s%s%s%s%s", fence.data, gap, buffer_text(&inside), gap, fence.data);
}

static void put_shell_word(buffer *out, const char *word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@";
  const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
  put_format(out, " %s", quote);
  for (const char *at = word; *at; at++) {
    put_visibly(out, *at);
    put(out, *at == '\'' ? "\\''" : "");
  }
  put(out, quote);
}

const char *write_readme(const robot *self, const char *file) {
  static const char *const titles[TOPIC_COUNT] = {"Guesses",   "Inertias", "Meshes",
                                                  "Actuators", "Contacts", "Left out"};
  const mdl_release release = (mdl_release)self->work->options->release;
  const char *version = mdl_release_name(release ? release : mdl_release_default());
  buffer out = {.memory = self->memory};
  put_format(&out, "# %s for MuJoCo\n\nMade by modelc %s for MuJoCo %s:\n\n    modelc import",
             quoted(self, self->name), mdl_version(), version ? version : "of a later release");
  for (size_t i = 0; i < self->settings->command.count; i++) {
    put_shell_word(&out, self->settings->command.items[i]);
  }
  put_format(&out,
             " -o %s\n\n`%s` is the robot, and `scene.xml` adds a floor, a light and a camera:\n\n"
             "    python -m mujoco.viewer --mjcf scene.xml\n\n"
             "Load the key `home` to start from a pose at which the robot can rest. Visuals are "
             "in group 2, and collision shapes in group 3.\n",
             path_stem(self->memory, file), file);
  for (size_t i = 0; i < TOPIC_COUNT; i++) {
    if (self->notes[i].count) {
      put_format(&out, "\n## %s\n\n", titles[i]);
    }
    for (const entry *at = self->notes[i].first; at; at = at->next) {
      const size_t count = *(const size_t *)at->value;
      put_format(&out, count > 1 && i == TOPIC_LEFT_OUT ? "- %s (%zu)\n" : "- %s\n", at->key,
                 count);
    }
  }
  return out.data;
}

const char *summarise(const robot *self) {
  size_t notes = 0;
  double mass = 0;
  for (size_t i = 0; i < TOPIC_COUNT; i++) {
    notes += self->notes[i].count;
  }
  EACH_VALUE (const robot_link, part, self->links) {
    mass += part->mass;
  }
  const char *folder = self->settings->folder;
  return format(self->memory,
                "%s: %zu links, %zu actuators, %.4g kg, %s base%s\n"
                "%s: %zu notes on repairs, guesses and what is left out\n",
                path_join(self->memory, folder, "scene.xml"), self->links.count,
                self->actuator_count, mass, self->is_free ? "free" : "fixed",
                self->settings->base == BASE_GUESSED ? " (a guess; --base decides)" : "",
                path_join(self->memory, folder, "README.md"), notes);
}

void show_progress(size_t done, size_t total) {
  const double patience = 0.5;
  static double start;
  static int width;
  start = done ? start : cli_seconds();
  if (done == total && width > 0) {
    (void)fprintf(stderr, "\r%*s\r", width, "");
  } else if (done < total && cli_seconds() - start > patience && isatty(STDERR_FILENO)) {
    width = fprintf(stderr, "\rconverting meshes: link %zu of %zu", done + 1, total);
  }
}
