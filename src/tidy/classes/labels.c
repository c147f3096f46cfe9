// The `class` and `childclass` attributes that lead elements to their classes.
#include "tidy/classes/moves.h"

enum { LEAST_SPREAD = 2, LEAST_AGREEMENT = 3 };

// Sharers that follow each other among the heirs of a group.
typedef struct run {
  mdl_sharer *const *items;
  size_t count;
  size_t after;   // the order of the heir before them
  size_t before;  // and of the one after
} run;

static bool is_in_tree(const mdl_draft_node *node) {
  return mdl_row_named(node->tag, "childclass") != NULL;
}

// The lowest body that holds the most of the run's first elements, and no other heir; or NULL.
static mdl_draft_node *body_over(const run *heirs, size_t *covered) {
  mdl_draft_node *best = NULL;
  size_t count = 1;
  *covered = 1;
  for (mdl_draft_node *body = heirs->items[0]->node->parent;
       is_in_tree(body) && !mdl_childclass_attribute(body) && !body->holds_macro &&
       body->order > heirs->after && body->last_order < heirs->before;
       body = body->parent) {
    while (count < heirs->count && heirs->items[count]->node->order <= body->last_order) {
      count++;
    }
    if (count >= LEAST_SPREAD && count > *covered && mdl_draft_is(body, MDL_TAG_BODY)) {
      best = body;
      *covered = count;
    }
  }
  return best;
}

typedef struct labeller {
  mdl_draft *draft;
  const char *name;  // NULL to count only
  size_t cost;
  bool spread;
} labeller;

static void label_run(labeller *self, run heirs, bool spreading) {
  while (heirs.count) {
    size_t covered = 1;
    mdl_draft_node *body = spreading ? body_over(&heirs, &covered) : NULL;
    mdl_draft_set(self->draft, body ? body : heirs.items[0]->node, body ? "childclass" : "class",
                  self->name);
    self->cost++;
    self->spread |= body != NULL;
    heirs.after = heirs.items[covered - 1]->node->order;
    heirs.items += covered;
    heirs.count -= covered;
  }
}

static run run_of(const mdl_group *group, size_t first, size_t last) {
  mdl_sharer *const *heirs = group->heirs.items;
  return (run){heirs + first, last - first + 1, first ? heirs[first - 1]->node->order : 0,
               last + 1 < group->heirs.count ? heirs[last + 1]->node->order : SIZE_MAX};
}

static labeller label_all(const mdl_group *group, const mdl_sharers *sharers, bool spreading,
                          mdl_draft_node *class_node) {
  labeller self = {.draft = group->survey->interpreter->draft,
                   .name = class_node ? mdl_draft_get(class_node, "class") : NULL};
  const mdl_sharer *first = NULL;
  const mdl_sharer *last = NULL;
  for (size_t i = 0; i < sharers->count; i++) {
    const mdl_sharer *each = sharers->items[i];
    if (each->subclass && class_node) {
      mdl_draft_insert(class_node, NULL, each->subclass->node);
    } else if (!each->subclass && !each->inherits) {
      mdl_draft_set(self.draft, each->node, "class", self.name);
    } else if (each->inherits) {
      if (last && each->place != last->place + 1) {
        label_run(&self, run_of(group, first->place, last->place), spreading);
        first = NULL;
      }
      first = first ? first : each;
      last = each;
    }
  }
  if (last) {
    label_run(&self, run_of(group, first->place, last->place), spreading);
  }
  return self;
}

size_t mdl_label_cost(const mdl_group *group, const mdl_sharers *sharers, bool spreading) {
  return label_all(group, sharers, spreading, NULL).cost;
}

bool mdl_label(const mdl_group *group, const mdl_sharers *sharers, bool spreading,
               mdl_draft_node *class_node) {
  return label_all(group, sharers, spreading, class_node).spread;
}

// The attribute by which an element names its class or passes one on; NULL if it has none.
static const char *label_of(const mdl_draft_node *node) {
  return node->tag && node->tag->classed && mdl_draft_get(node, "class")
             ? "class"
             : mdl_childclass_attribute(node);
}

static bool drop_empty_defaults(mdl_draft_node *class_node) {
  bool empty = true;
  for (mdl_draft_node *each = class_node->first_child, *next = NULL; each; each = next) {
    next = each->next;
    if (!each->attrs.count) {
      mdl_draft_detach(each);
    }
    empty = empty && (!each->attrs.count || mdl_draft_is(each, MDL_TAG_DEFAULT));
  }
  return empty;
}

bool mdl_dissolve_empty_classes(mdl_survey *survey) {
  bool any = false;
  for (size_t i = 0; i < survey->scopes.count; i++) {
    mdl_scope *scope = survey->scopes.items[i];
    mdl_draft_node *node = scope->node;
    if (node && node->inferred && drop_empty_defaults(node)) {
      while (node->first_child) {
        mdl_draft_insert(node->parent, node, node->first_child);
      }
      mdl_draft_detach(node);
      scope->name = scope->parent->name;
      any = true;
    }
  }
  if (any) {
    mdl_relabel(survey);
  }
  return any;
}

void mdl_relabel(mdl_survey *survey) {
  mdl_draft *draft = survey->interpreter->draft;
  for (mdl_draft_node *node = draft->root; node; node = mdl_draft_next(node, draft->root)) {
    const char *label = node->inferred ? "class" : label_of(node);
    if (label && node->scope) {
      mdl_draft_set(draft, node, label, node->scope->name);
    }
  }
}

// The class that all elements in a body name, where none inherits.
typedef struct agreement {
  mdl_scope *scope;
  size_t count;
  bool broken;
} agreement;

static void join(agreement *into, agreement part) {
  into->broken |= part.broken || (part.count && into->count && part.scope != into->scope);
  into->scope = part.count ? part.scope : into->scope;
  into->count += part.count;
}

// `visual` on a body would be inherited by the next geom that somebody adds.
static void find_agreements(const mdl_draft_nodes *tree, agreement *found) {
  const size_t first = tree->items[0]->order;
  for (size_t i = tree->count; i-- > 1;) {
    const mdl_draft_node *node = tree->items[i];
    if (node->tag && node->tag->classed) {
      found[i] = (agreement){node->scope, 1, !node->scope || mdl_is_visual(node)};
    }
    found[i].broken |= node->holds_macro;
    if (!mdl_childclass_attribute(node)) {
      join(&found[node->parent->order - first], found[i]);
    }
  }
}

static void settle_tree(mdl_survey *survey, mdl_draft_node *section) {
  mdl_draft_nodes tree = {0};
  for (mdl_draft_node *node = section; node; node = mdl_draft_next(node, section)) {
    if (!MDL_PUSH(&survey->arena, &tree, node)) {
      return;
    }
  }
  agreement *found = MDL_NEW(&survey->arena, agreement, tree.count);
  if (!found) {
    return;
  }
  find_agreements(&tree, found);
  for (size_t i = 1; i < tree.count; i++) {
    mdl_draft_node *node = tree.items[i];
    const char *label = label_of(node);
    if (!label) {
      node->scope = node->parent->scope;
    }
    if (label && node->scope && node->scope == node->parent->scope) {
      mdl_draft_unset(node, label);
    } else if (!label && mdl_draft_is(node, MDL_TAG_BODY) && !found[i].broken &&
               found[i].count >= LEAST_AGREEMENT && found[i].scope != node->scope) {
      node->scope = found[i].scope;
      mdl_draft_set(survey->interpreter->draft, node, "childclass", node->scope->name);
    }
  }
}

void mdl_settle_labels(mdl_survey *survey) {
  for (mdl_draft_node *each = survey->interpreter->draft->root->first_child; each;
       each = each->next) {
    if (each->tag && !mdl_draft_is(each, MDL_TAG_DEFAULT)) {
      settle_tree(survey, each);
    }
  }
}
