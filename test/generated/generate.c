// From a random draft to a valid model: whatever the compiler blames is drawn again or left out,
// until it blames nothing. Each attribute has a line of its own, so a line tells what is meant.
#include "generated/generate.h"

#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/path.h"
#include "generated/draft.h"
#include "libmodel.h"

enum { MAX_STRIKES = 4, WHOLE_NODE = -1, UNSTEERED_MODELS = 60 };

// What others depend on, and chance would seldom get right.
static const char pad[] =
    "<extension><plugin plugin='mujoco.sensor.touch_grid'><instance name='pad'>"
    "<config key='size' value='2 3'/><config key='fov' value='20 30'/></instance></plugin>"
    "</extension>";
static const char declarations[] =
    "<extension><plugin plugin='mujoco.pid'/><plugin "
    "plugin='mujoco.elasticity.cable'/></extension>";
static const char mocap[] = "<worldbody><body mocap='true'/></worldbody>";

typedef struct line {
  draft_node *node;
  int row;
} line;

typedef struct page {
  draft *model;
  const char *path;
  mdl_buffer text;
  MDL_VECTOR(line) lines;
} page;

static void print_line(page *out, line meaning, const char *const *pieces) {
  for (; *pieces; pieces++) {
    mdl_buffer_string(&out->text, *pieces);
  }
  (void)MDL_PUSH(&out->model->arena, &out->lines, meaning);
}

static void print_node(page *out, draft_node *node) {
  const mdl_tag *tag = node->tag;
  print_line(out, (line){node, WHOLE_NODE},
             (const char *[]){node->parent ? "\n<" : "<", tag->name, NULL});
  for (size_t row = 0; row < tag->attr_count; row++) {
    if (node->values[row]) {
      print_line(
          out, (line){node, (int)row},
          (const char *[]){"\n  ", tag->attrs[row]->name, "=\"", node->values[row], "\"", NULL});
    }
  }
  mdl_buffer_char(&out->text, '>');
  for (draft_node *child = node->first_child; child; child = child->next) {
    if (!child->removed) {
      print_node(out, child);
    }
  }
  if (!node->parent) {
    mdl_buffer_format(&out->text, "%s%s%s", out->model->lacks_pad ? "" : pad,
                      generated_has_plugins(out->model->release) ? declarations : "", mocap);
  }
  mdl_buffer_format(&out->text, "</%s>", tag->name);
}

// References are the likeliest to be wrong and the least dispensable, so they are drawn again.
static void change_row(draft *model, draft_node *node, size_t row, bool blamed) {
  const mdl_attr *attr = node->tag->attrs[row];
  const bool needed = attr->flags & (MDL_ATTR_REQUIRED | MDL_ATTR_FIRST | MDL_ATTR_SECOND);
  if (attr->type == MDL_TYPE_NAME) {
    const bool is_main = node->tag->id == MDL_TAG_DEFAULT && node->parent->tag != node->tag;
    const bool wanted = blamed || !node->values[row];
    node->values[row] = wanted && !is_main ? draft_value(model, node, row) : node->values[row];
  } else if (node->values[row] && !(node->fixed >> row & 1)) {
    if (needed || draft_chance(model, blamed ? 50 : 15)) {
      node->values[row] = draft_value(model, node, row);
    } else if (blamed || draft_chance(model, 40)) {
      node->values[row] = NULL;
    }
  }
}

static void strike(draft *model, line blamed) {
  draft_node *node = blamed.node;
  node->removed = ++node->strikes > MAX_STRIKES && node->parent;
  for (size_t row = 0; row < node->tag->attr_count; row++) {
    if ((int)row == blamed.row || blamed.row == WHOLE_NODE || node->strikes > MAX_STRIKES / 2) {
      change_row(model, node, row, (int)row == blamed.row);
    }
  }
}

// The line of this file that an error is about, or that led to it; 0 if there is none.
static size_t blamed_line(const page *out, const mdl_diag *diag) {
  const mdl_place *place = &diag->place;
  for (const mdl_note *note = diag->notes;; note = note->next) {
    if (place->path && place->line && strcmp(place->path, out->path) == 0) {
      return place->line;
    }
    if (!note) {
      return 0;
    }
    place = &note->place;
  }
}

static bool is_complaint(const draft *model, const mdl_diag *diag) {
  return diag->severity == MDL_ERROR ||
         (model->avoids_defects && draft_warns_of_defect(diag->message));
}

static bool has_complaint(const draft *model, const mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    if (is_complaint(model, mdl_diags_get(diags, i))) {
      return true;
    }
  }
  return false;
}

static void mend(const page *out, const mdl_diags *diags) {
  draft *model = out->model;
  bool changed = false;
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    const size_t number = is_complaint(model, diag) ? blamed_line(out, diag) : 0;
    if (number && out->lines.items[number - 1].node->parent) {
      strike(model, out->lines.items[number - 1]);
      changed = true;
    }
  }
  if (!changed) {
    draft_node *node = out->lines.items[draft_below(model, out->lines.count)].node;
    node->removed = node->parent != NULL;
  }
}

static bool is_valid(page *out) {
  if (out->model->avoids_defects) {
    draft_avoid_defects(out->model);
  }
  out->text.size = 0;
  out->lines.count = 0;
  print_node(out, out->model->root);
  const mdl_options options = {
      .size = sizeof options, .threads = 1, .max_elements = 3000, .release = out->model->release};
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model =
      mdl_model_load_memory(out->text.data, out->text.size, out->path, &options, diags);
  const bool valid = model && !has_complaint(out->model, diags);
  if (!valid) {
    mend(out, diags);
  }
  mdl_model_free(model);
  mdl_diags_free(diags);
  return valid;
}

static void record(const page *out, generated_reach *reach) {
  for (size_t i = 0; i < out->lines.count; i++) {
    const line *printed = &out->lines.items[i];
    reach->tags[printed->node->tag->id] = true;
    if (printed->row != WHOLE_NODE) {
      reach->rows[printed->node->tag->id] |= UINT64_C(1) << printed->row;
    }
  }
}

// `model` is empty, apart from its settings.
static bool write_model(const char *path, draft model, generated_reach *reach) {
  mdl_heap heap;
  mdl_heap_init(&heap, NULL, UINT64_MAX);
  model.arena.heap = &heap;
  model.release = reach->release;
  model.lacks_pad = !generated_has_plugins(model.release);
  model.avoids_defects = reach->avoids_defects;
  model.reached = reach->models++ < UNSTEERED_MODELS ? NULL : reach->rows;
  draft_grow(&model);
  page out = {.model = &model, .path = path, .text = {.heap = &heap}};
  while (!is_valid(&out)) {
  }
  record(&out, reach);
  const bool ok = mdl_bytes_save(&(mdl_bytes){out.text.data, out.text.size}, path, NULL, NULL);
  mdl_buffer_free(&out.text);
  mdl_arena_free(&model.arena);
  return ok;
}

bool generated_has_plugins(mdl_release release) { return release == mdl_default_release; }

bool generated_has_tag(const mdl_tag *tag, mdl_release release) {
  const bool of_plugins = tag->id == MDL_TAG_EXTENSION || tag->id == MDL_TAG_PLUGIN ||
                          tag->id == MDL_TAG_ACTUATOR_PLUGIN || tag->id == MDL_TAG_SENSOR_PLUGIN;
  if (of_plugins && !generated_has_plugins(release)) {
    return false;
  }
  for (const mdl_tag *outer = mdl_tags; outer < mdl_tags + MDL_TAG_COUNT; outer++) {
    const mdl_child_rule *rule = mdl_tag_child(outer, tag->name);
    if (rule && rule->tag == tag) {
      return mdl_releases_have(rule->releases, release) && generated_has_tag(outer, release);
    }
  }
  return true;
}

uint64_t generated_rows(const mdl_tag *tag, mdl_release release) {
  uint64_t rows = 0;
  for (size_t row = 0; row < tag->attr_count; row++) {
    rows |= (uint64_t)mdl_attr_exists(tag->attrs[row], release) << row;
  }
  return rows;
}

bool generated_write(const char *folder, uint64_t seed, generated_reach *reach,
                     char path[PATH_MAX]) {
  char part[PATH_MAX];
  (void)snprintf(path, PATH_MAX, "%s/%" PRIu64 ".xml", folder, seed);
  (void)snprintf(part, sizeof part, "%s/%" PRIu64 ".part.xml", folder, seed);
  const bool attaches = seed % 3 == 0;
  const draft piece = {.random = ~seed, .is_part = true, .may_discard = seed % 4 == 0};
  const draft whole = {.random = seed,
                       .part = attaches ? mdl_path_name(part) : NULL,
                       .may_discard = piece.may_discard,
                       .has_plugins = seed % 3 == 1 && generated_has_plugins(reach->release)};
  return (!attaches || write_model(part, piece, reach)) && write_model(path, whole, reach);
}

static bool link_in(const char *folder, const char *name, const char *target) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s/%s", folder, name);
  (void)unlink(path);
  return symlink(target, path) == 0;
}

bool generated_prepare(const char *folder) {
  glob_t found;
  bool ok = glob(SOURCE_ROOT "/models/assets/*", 0, NULL, &found) == 0;
  for (size_t i = 0; ok && i < found.gl_pathc; i++) {
    ok = link_in(folder, mdl_path_name(found.gl_pathv[i]), found.gl_pathv[i]);
  }
  globfree(&found);
  return ok && link_in(folder, "sub", ".");
}
