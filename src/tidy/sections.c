// Merging, ordering and spacing the children of the root.
#include <string.h>

#include "base/sort.h"
#include "tidy/passes.h"

// The node after an element and the comments on its last line.
static mdl_draft_node *after(const mdl_draft_node *node) {
  mdl_draft_node *next = node->next;
  while (next && next->trails) {
    next = next->next;
  }
  return next;
}

static void move_run(mdl_draft_node *first, const mdl_draft_node *end, mdl_draft_node *parent,
                     mdl_draft_node *sibling) {
  while (first != end) {
    mdl_draft_node *next = first->next;
    mdl_draft_insert(parent, sibling, first);
    first = next;
  }
}

static bool sets_defaults(const mdl_draft_node *section, mdl_object kind) {
  const mdl_draft_node *child = section->first_child;
  while (child && !(child->tag && child->tag->defaults_for == kind)) {
    child = child->next;
  }
  return child != NULL;
}

// A class copies its parent as it is read, so later defaults must not reach earlier classes.
static bool defaults_can_merge(const mdl_draft_node *first, const mdl_draft_node *later) {
  for (const mdl_draft_node *child = later->first_child; child; child = child->next) {
    if (child->tag && child->tag->defaults_for &&
        (mdl_draft_child(first, MDL_TAG_DEFAULT) ||
         sets_defaults(first, child->tag->defaults_for))) {
      return false;
    }
  }
  return true;
}

// A later value replaces an earlier one, unless it is a short vector, a mask or a shorthand.
static bool attributes_can_merge(const mdl_draft_node *first, const mdl_draft_node *later) {
  const mdl_tag *tag = first->tag;
  uint64_t present = 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *row = tag->attrs[i];
    const char *old = mdl_draft_get(first, row->name);
    const char *new = mdl_draft_get(later, row->name);
    const bool adds = row->type == MDL_TYPE_MASK || row->min_count != row->max_count;
    if (new && ((old && adds && strcmp(old, new) != 0) || row->flags & MDL_ATTR_SHORTHAND)) {
      return false;
    }
    present |= (uint64_t)(old || new) << i;
  }
  bool ok = true;
  for (size_t i = 0; ok && i < tag->rule_count; i++) {
    ok = mdl_constraint_holds(&tag->rules[i], present);
  }
  return ok;
}

static bool is_part(const mdl_draft_node *node) {
  return node->tag && mdl_tag_child(node->parent->tag, node->name)->slot;
}

static mdl_draft_node *last_child_like(const mdl_draft_node *parent, const mdl_draft_node *node) {
  mdl_draft_node *child = parent->last_child;
  while (child && child->tag != node->tag) {
    child = child->previous;
  }
  return child;
}

static bool can_merge(const mdl_draft_node *first, const mdl_draft_node *later) {
  bool ok = mdl_draft_is(first, MDL_TAG_DEFAULT) ? defaults_can_merge(first, later)
                                                 : attributes_can_merge(first, later);
  for (const mdl_draft_node *child = later->first_child; ok && child; child = child->next) {
    const mdl_draft_node *twin = is_part(child) ? last_child_like(first, child) : NULL;
    ok = !twin || can_merge(twin, child);
  }
  return ok;
}

// The comments of `later` go before what it held, or else before `first`.
static void merge(mdl_draft *draft, mdl_draft_node *first, mdl_draft_node *later) {
  for (size_t i = 0; i < later->attrs.count; i++) {
    mdl_draft_set(draft, first, later->attrs.items[i].name, later->attrs.items[i].text);
  }
  mdl_draft_node *lead = mdl_draft_lead(later);
  const mdl_draft_node *end = after(later);
  lead = lead == later ? later->next : lead;
  mdl_draft_detach(later);
  mdl_draft_node *opener = lead != end ? lead : later->first_child;
  if (opener) {
    opener->trails = false;
    opener->after_gap = !first->tag->has_parts;
  }
  const bool holds = later->first_child != NULL;
  move_run(lead, end, holds ? first : first->parent, holds ? NULL : first);
  while (later->first_child) {
    mdl_draft_node *child = later->first_child;
    mdl_draft_node *twin = is_part(child) ? last_child_like(first, child) : NULL;
    if (twin) {
      merge(draft, twin, child);
    } else {
      mdl_draft_insert(first, NULL, child);
    }
  }
}

static int by_rank(const void *a, const void *b, void *user) {
  (void)user;
  return mdl_section_rank((*(mdl_draft_node *const *)a)->tag) >
         mdl_section_rank((*(mdl_draft_node *const *)b)->tag);
}

// Each section takes its comments along. Those after the last section stay at the end.
void mdl_sort_sections(mdl_draft *draft) {
  mdl_draft_node *root = draft->root;
  mdl_draft_nodes sections = {0};
  for (mdl_draft_node *each = root->first_child; each; each = each->next) {
    if (each->name && !MDL_PUSH(&draft->arena, &sections, each)) {
      return;
    }
  }
  if (!mdl_sort(draft->arena.heap, (void *)sections.items, sections.count, sizeof(mdl_draft_node *),
                by_rank, NULL)) {
    return;
  }
  mdl_draft_node sorted = {0};
  for (size_t i = 0; i < sections.count; i++) {
    move_run(mdl_draft_lead(sections.items[i]), after(sections.items[i]), &sorted, NULL);
  }
  mdl_draft_node *rest = root->first_child;
  while (rest && rest->trails) {
    rest = rest->next;
  }
  move_run(sorted.first_child, NULL, root, rest);
}

void mdl_merge_sections(mdl_draft *draft) {
  mdl_draft_node *open[MDL_TAG_COUNT] = {0};
  for (mdl_draft_node *each = draft->root->first_child, *next = NULL; each; each = next) {
    next = after(each);
    if (!each->tag) {
      continue;
    }
    mdl_draft_node **first = &open[each->tag->id];
    if (!each->first_child && !each->attrs.count) {
      mdl_draft_detach(each);
    } else if (*first && can_merge(*first, each)) {
      merge(draft, *first, each);
    } else {
      *first = each;
    }
  }
}

void mdl_space_sections(mdl_draft *draft) {
  const mdl_draft_node *previous = NULL;
  for (mdl_draft_node *each = draft->root->first_child; each; each = each->next) {
    if (each->name && previous && (previous->first_child || each->first_child)) {
      mdl_draft_lead(each)->after_gap = true;
    }
    previous = each->name ? each : previous;
  }
}
