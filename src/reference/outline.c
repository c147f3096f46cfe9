// What the XSD and the attribute reference both need to know of the schema.
#include <string.h>

#include "reference/reference.h"
#include "write/attribute.h"

static bool has_namesake(const mdl_tag *tag) {
  for (size_t i = 0; i < MDL_TAG_COUNT; i++) {
    if (&mdl_tags[i] != tag && strcmp(mdl_tags[i].name, tag->name) == 0) {
      return true;
    }
  }
  return false;
}

// The world holds what a body does, and the body is their better known home.
static const char *title_under(mdl_arena *arena, const mdl_outline *outline, const mdl_tag *parent,
                               const mdl_tag *tag) {
  const char *home =
      parent->id == MDL_TAG_WORLDBODY ? mdl_tags[MDL_TAG_BODY].name : outline->titles[parent->id];
  const bool qualified = parent->id != MDL_TAG_MUJOCO && has_namesake(tag);
  return qualified ? mdl_arena_join(arena, home, ".", tag->name) : tag->name;
}

bool mdl_outline_init(mdl_outline *outline, mdl_arena *arena, mdl_release release) {
  const mdl_tag *root = &mdl_tags[MDL_TAG_MUJOCO];
  *outline = (mdl_outline){.release = release, .tags = {root}, .count = 1};
  outline->titles[root->id] = root->name;
  for (size_t done = 0; done < outline->count; done++) {
    const mdl_tag *parent = outline->tags[done];
    for (size_t i = 0; i < parent->child_count; i++) {
      const mdl_tag *tag = parent->children[i].tag;
      if (outline->titles[tag->id]) {
        continue;
      }
      outline->tags[outline->count++] = tag;
      outline->titles[tag->id] = title_under(arena, outline, parent, tag);
      if (!outline->titles[tag->id]) {
        return false;
      }
    }
  }
  return true;
}

bool mdl_default_text(mdl_buffer *text, const mdl_tag *tag, const mdl_attr *attr,
                      mdl_release release) {
  text->size = 0;
  mdl_format_default(text, tag, attr, release);
  return text->size && mdl_buffer_text(text);
}
