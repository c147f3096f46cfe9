// Writing and finding the marks of converted files.
#include "upgrade/marks.h"

#include <string.h>

static const char converted[] = "<!-- modelc upgrade: poses are now local to the frame ";
static const char removed[] = "<!-- modelc upgrade: the setting for world-frame poses is removed";
static const char ending[] = " -->";

typedef struct file_marks {
  const char *converted;  // each points into the file's text, or is NULL
  const char *removed;
} file_marks;

const char *mdl_find_mark(const mdl_source *source, const char *mark) {
  const size_t length = strlen(mark);
  for (size_t i = 0; i + length < source->size; i++) {
    if (source->text[i] == *mark && memcmp(source->text + i, mark, length) == 0) {
      return source->text + i;
    }
  }
  return NULL;
}

// A file is searched only once.
static file_marks marks_of(mdl_upgrader *self, const mdl_source *source) {
  const char *identity = mdl_input_of((mdl_loc){.source = source})->identity;
  const file_marks *known = mdl_names_find(&self->marks, identity);
  if (known) {
    return *known;
  }
  const file_marks found = {mdl_find_mark(source, converted), mdl_find_mark(source, removed)};
  file_marks *kept = mdl_arena_copy(self->splices.arena, &found, 1, sizeof found);
  if (kept) {
    (void)mdl_names_add(&self->marks, self->splices.arena, identity, kept);
  }
  return found;
}

static void mark(mdl_upgrader *self, const mdl_source *source, const char *start,
                 const char *detail) {
  if (self->in_place) {
    mdl_splice_append(&self->splices, source,
                      mdl_arena_join(self->splices.arena, start, detail, ending));
  }
}

void mdl_mark_converted(mdl_upgrader *upgrader, const mdl_source *source, const char *frame) {
  mark(upgrader, source, converted, frame);
}

const char *mdl_converted_frame(mdl_upgrader *upgrader, const mdl_source *source) {
  const char *found = marks_of(upgrader, source).converted;
  return found ? found + strlen(converted) : NULL;
}

bool mdl_is_marked_frame(const char *marked, const char *frame) {
  const size_t length = strlen(frame);
  return strncmp(marked, frame, length) == 0 &&
         strncmp(marked + length, ending, strlen(ending)) == 0;
}

void mdl_mark_setting_removed(mdl_upgrader *upgrader, const mdl_source *source) {
  mark(upgrader, source, removed, "");
}

// Outside bodies, global and local poses are the same.
bool mdl_check_lost_setting(mdl_upgrader *upgrader) {
  const mdl_source *holder = NULL;
  const mdl_xml_node *body = NULL;
  for (size_t i = 0; i < upgrader->nodes.count; i++) {
    const mdl_known_node *at = &upgrader->nodes.items[i];
    const file_marks marks = marks_of(upgrader, at->node->loc.source);
    holder = marks.removed ? at->node->loc.source : holder;
    body = !body && at->tag->id == MDL_TAG_BODY && !marks.converted ? at->node : body;
  }
  if (!holder || !body || marks_of(upgrader, upgrader->root->loc.source).converted) {
    return true;
  }
  mdl_diags *diags = upgrader->reader.context->diags;
  mdl_report(diags, MDL_E_CONFLICT, body->loc,
             "cannot tell whether this pose is global: '%s' had coordinate=\"global\" until it "
             "was upgraded",
             holder->path);
  mdl_hint(diags,
           "if it is, add <compiler coordinate=\"global\"/> to this model and upgrade it; if not, "
           "delete the comment on that setting at the end of that file");
  return false;
}
