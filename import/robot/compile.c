// Handing trees to the library, and pointing its diagnostics back at the user's files.
#include <errno.h>

#include "robot/robot.h"

static int open_own_file(void *user, const char *path, mdl_file *file) {
  const robot *self = user;
  const char *inside = strstr(path, "assets/");
  const mdl_bytes *bytes = map_find(&self->files, inside ? inside : path_name(path));
  *file = bytes ? (mdl_file){.data = bytes->data, .size = bytes->size} : (mdl_file){0};
  return bytes ? 0 : ENOENT;
}

// A tree as text, with what the library needs to read it. It points into itself.
typedef struct handover {
  buffer text;
  line_table lines;
  mdl_files files;
  mdl_options options;
  mdl_diags *diags;
} handover;

static void release_diags(void *diags) { mdl_diags_free(diags); }

static handover *hand_over(robot *self, const node *tree) {
  handover *made = NEW(self->memory, handover, 1);
  *made = (handover){.text = {.memory = self->memory},
                     .files = {.open = open_own_file, .user = self},
                     .options = *self->work->options,
                     .diags = arena_own(self->memory, mdl_diags_new(), release_diags)};
  made->options.files = &made->files;
  made->options.urdf_flags = MDL_URDF_KEEP_FIXED | MDL_URDF_KEEP_VISUALS;
  print_tree(&made->text, tree, &made->lines);
  return made;
}

// Warnings go into the README if `keeps_warnings`.
static void pass_on(robot *self, const handover *from, bool keeps_warnings) {
  for (size_t i = 0; i < mdl_diags_count(from->diags); i++) {
    const mdl_diag *diag = mdl_diags_get(from->diags, i);
    const size_t line = diag->place.line;
    if (diag->severity == MDL_ERROR) {
      report(self->work, diag->code,
             line && line <= from->lines.count ? from->lines.items[line - 1]->origin : (place){0},
             "%s", diag->message);
      if (diag->hint) {
        mdl_diags_add_hint(self->work->diags, diag->hint);
      }
    } else if (keeps_warnings) {
      const char *list = after(diag->message, "left out: ");
      note(self, TOPIC_LEFT_OUT, "from the URDF: %s", quoted(self, list ? list : diag->message));
    }
  }
}

mdl_model *compile_tree(robot *self, const node *tree, mdl_diags *diags) {
  const handover *given = hand_over(self, tree);
  mdl_model *model = mdl_model_load_memory(given->text.data, given->text.size, "robot.xml",
                                           &given->options, given->diags);
  if (diags) {
    pass_on(self, given, false);
  }
  return model;
}

// The library checks that bodies which move have mass, so each link is lent some.
node *convert_skeleton(robot *self) {
  EACH_CHILD (element, self->urdf, "link") {
    if (!same(attribute_of(element, "name"), "world")) {
      remove_children(element, "inertial");
      node *inertial = add_element(self->memory, element, "inertial", NULL);
      add_element(self->memory, inertial, "mass", ATTRIBUTES("value", "1"));
      add_element(
          self->memory, inertial, "inertia",
          ATTRIBUTES("ixx", "1", "iyy", "1", "izz", "1", "ixy", "0", "ixz", "0", "iyz", "0"));
    }
  }
  const handover *given = hand_over(self, self->urdf);
  mdl_spec *spec = mdl_spec_load_memory(given->text.data, given->text.size, "robot.urdf",
                                        &given->options, given->diags);
  mdl_bytes *mjcf = spec ? mdl_spec_save_memory(spec, NULL, given->diags) : NULL;
  pass_on(self, given, true);
  node *tree = mjcf ? parse_tree(self->work, mjcf, "robot.xml") : NULL;
  mdl_bytes_free(mjcf);
  mdl_spec_free(spec);
  return tree;
}

bool add_tidy_file(robot *self, const node *tree, const char *path) {
  const handover *given = hand_over(self, tree);
  mdl_tidied *tidied = mdl_tidy_memory(given->text.data, given->text.size, path, NULL,
                                       &given->options, given->diags);
  pass_on(self, given, false);
  if (tidied) {
    const mdl_bytes *text = mdl_tidied_text(tidied);
    add_file(self, path, copy_text(self->memory, text->data, text->size), text->size);
  }
  mdl_tidied_free(tidied);
  return tidied != NULL;
}
