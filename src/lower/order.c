// Putting children in saved order. Elements of one record keep their order, and so their ids.
#include "lower/passes.h"

enum { MOST_RANKS = 64 };

// The position in the schema of the first of the parent's children that is stored like `child`.
static size_t rank_of(const mdl_tag *parent, const mdl_element *child) {
  size_t rank = 0;
  while (rank + 1 < parent->child_count &&
         parent->children[rank].tag->record != child->tag->record) {
    rank++;
  }
  return rank;
}

static bool is_ordered(const mdl_element *parent) {
  for (const mdl_element *child = parent->first_child; child && child->next; child = child->next) {
    if (child->tag->record != child->next->tag->record &&
        rank_of(parent->tag, child) > rank_of(parent->tag, child->next)) {
      return false;
    }
  }
  return true;
}

static void sort_children(mdl_element *parent) {
  mdl_element *firsts[MOST_RANKS] = {0};
  mdl_element *lasts[MOST_RANKS];
  for (mdl_element *child = mdl_element_take_children(parent); child; child = child->next) {
    const size_t rank = rank_of(parent->tag, child);
    *(firsts[rank] ? &lasts[rank]->next : &firsts[rank]) = child;
    lasts[rank] = child;
  }
  for (size_t rank = 0; rank < parent->tag->child_count; rank++) {
    for (mdl_element *child = firsts[rank]; child;) {
      mdl_element *next = child == lasts[rank] ? NULL : child->next;
      mdl_element_append(parent, child);
      child = next;
    }
  }
}

// Skins among the assets are read first, so they lead.
static void gather_skins(const mdl_root *root) {
  mdl_element *later = mdl_element_take_children(root->deformable);
  for (mdl_element *asset = mdl_element_take_children(root->asset); asset;) {
    mdl_element *next = asset->next;
    mdl_element_append(mdl_is(asset, MDL_TAG_SKIN) ? root->deformable : root->asset, asset);
    asset = next;
  }
  while (later) {
    mdl_element *next = later->next;
    mdl_element_append(root->deformable, later);
    later = next;
  }
}

bool mdl_lower_order(const mdl_context *context, mdl_spec *spec) {
  (void)context;
  gather_skins(spec->root);
  const mdl_element *top = &spec->root->base;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    if (!is_ordered(element)) {
      sort_children(element);
    }
  }
  return true;
}
