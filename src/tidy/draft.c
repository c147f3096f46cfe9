// Editing a draft.
#include "tidy/draft.h"

#include <string.h>

void mdl_draft_free(mdl_draft *draft) { mdl_arena_free(&draft->arena); }

mdl_draft_node *mdl_draft_element(mdl_draft *draft, const mdl_tag *tag) {
  mdl_draft_node *node = MDL_NEW(&draft->arena, mdl_draft_node, 1);
  if (node && tag) {
    node->tag = tag;
    node->name = tag->name;
  }
  return node;
}

mdl_draft_node *mdl_draft_comment(mdl_draft *draft, const char *text, size_t size) {
  const char *kept = mdl_arena_text(&draft->arena, text, size);
  mdl_draft_node *node = kept ? mdl_draft_element(draft, NULL) : NULL;
  if (node) {
    node->text = kept;
  }
  return node;
}

void mdl_draft_detach(mdl_draft_node *node) {
  if (node->parent) {
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
  }
  node->parent = NULL;
  node->previous = NULL;
  node->next = NULL;
}

void mdl_draft_insert(mdl_draft_node *parent, mdl_draft_node *sibling, mdl_draft_node *node) {
  mdl_draft_detach(node);
  node->parent = parent;
  node->next = sibling;
  node->previous = sibling ? sibling->previous : parent->last_child;
  *(node->previous ? &node->previous->next : &parent->first_child) = node;
  *(sibling ? &sibling->previous : &parent->last_child) = node;
}

mdl_draft_node *mdl_draft_next(const mdl_draft_node *node, const mdl_draft_node *top) {
  if (node->first_child) {
    return node->first_child;
  }
  while (node != top && !node->next) {
    node = node->parent;
  }
  return node == top ? NULL : node->next;
}

mdl_draft_node *mdl_draft_lead(mdl_draft_node *node) {
  while (node->previous && !node->previous->name && !node->previous->trails) {
    node = node->previous;
  }
  return node;
}

mdl_draft_node *mdl_draft_child(const mdl_draft_node *parent, mdl_tag_id tag) {
  mdl_draft_node *child = parent->first_child;
  while (child && !mdl_draft_is(child, tag)) {
    child = child->next;
  }
  return child;
}

static size_t place_of(const mdl_draft_node *node, const char *name) {
  size_t place = 0;
  while (place < node->attrs.count && strcmp(node->attrs.items[place].name, name) != 0) {
    place++;
  }
  return place;
}

const char *mdl_draft_get(const mdl_draft_node *node, const char *name) {
  const size_t place = place_of(node, name);
  return place < node->attrs.count ? node->attrs.items[place].text : NULL;
}

const mdl_attr *mdl_row_named(const mdl_tag *tag, const char *name) {
  const int row = tag ? mdl_tag_row(tag, name) : -1;
  return row < 0 ? NULL : tag->attrs[row];
}

void mdl_draft_set(mdl_draft *draft, mdl_draft_node *node, const char *name, const char *text) {
  const size_t place = place_of(node, name);
  if (text && place < node->attrs.count) {
    node->attrs.items[place].text = text;
  } else if (text) {
    (void)MDL_PUSH(&draft->arena, &node->attrs,
                   (mdl_draft_attr){name, text, mdl_row_named(node->tag, name)});
  }
}

void mdl_draft_unset(mdl_draft_node *node, const char *name) {
  const size_t place = place_of(node, name);
  if (place < node->attrs.count) {
    mdl_draft_attr *gone = &node->attrs.items[place];
    memmove(gone, gone + 1, (--node->attrs.count - place) * sizeof *gone);
  }
}

size_t mdl_section_rank(const mdl_tag *tag) {
  const mdl_tag *model = &mdl_tags[MDL_TAG_MUJOCO];
  size_t rank = 0;
  while (rank < model->child_count && model->children[rank].tag != tag) {
    rank++;
  }
  return rank;
}

mdl_draft_node *mdl_draft_section(mdl_draft *draft, mdl_tag_id tag) {
  mdl_draft_node *later = NULL;
  for (mdl_draft_node *each = draft->root->last_child; each; each = each->previous) {
    if (mdl_draft_is(each, tag)) {
      return each;
    }
    if (each->tag && mdl_section_rank(each->tag) > mdl_section_rank(&mdl_tags[tag])) {
      later = each;
    }
  }
  mdl_draft_node *section = mdl_draft_element(draft, &mdl_tags[tag]);
  if (section) {
    // A comment at the very top is about the file, and stays there.
    mdl_draft_node *lead = later ? mdl_draft_lead(later) : NULL;
    mdl_draft_insert(draft->root, lead && lead->previous ? lead : later, section);
  }
  return section;
}
