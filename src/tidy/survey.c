// Following classes through a draft, as the reader does.
#include "tidy/survey.h"

static bool can_interpret(const mdl_draft_node *node) {
  bool known = node->attrs.count <= MDL_MOST_WORDS;
  for (size_t i = 0; i < node->attrs.count; i++) {
    known = known && node->attrs.items[i].row;
  }
  return known;
}

static const mdl_element *value_of(mdl_survey *survey, const mdl_draft_node *node,
                                   const mdl_class *inherited) {
  if (!can_interpret(node)) {
    return NULL;
  }
  mdl_phrase phrase;
  mdl_phrase_of(node, &phrase);
  const mdl_element *value = mdl_interpret(survey->interpreter, &survey->arena, &phrase, inherited);
  mdl_interpreter_forget(survey->interpreter);
  return value;
}

static bool has_elements(const mdl_draft_node *node) {
  const mdl_draft_node *child = node->first_child;
  while (child && !child->name) {
    child = child->next;
  }
  return child != NULL;
}

void mdl_scope_refresh(mdl_survey *survey, mdl_scope *scope) {
  scope->values = mdl_class_under(scope->inherited);
  scope->unknown = scope->parent ? scope->parent->unknown : 0;
  uint64_t seen = 0;
  for (mdl_draft_node *node = scope->node ? scope->node->first_child : NULL; node;
       node = node->next) {
    const mdl_object kind = node->tag ? node->tag->defaults_for : MDL_OBJ_UNKNOWN;
    const uint64_t bit = UINT64_C(1) << kind;
    if (!kind) {
      continue;
    }
    // The layers of a material are children, which a phrase does not have.
    const bool plain = !(scope->unknown & bit) && !has_elements(node);
    const mdl_element *value = plain ? value_of(survey, node, &scope->values) : NULL;
    scope->values.defaults[kind] = value;
    scope->unknown |= value ? 0 : bit;
    node->scope = scope;
    node->value = seen & bit ? NULL : value;  // a second shortcut builds on the first
    seen |= bit;
  }
}

static mdl_scope *add_scope(mdl_survey *survey, mdl_draft_node *node, mdl_scope *parent) {
  mdl_arena *arena = &survey->arena;
  mdl_scope *scope = MDL_NEW(arena, mdl_scope, 1);
  if (!scope || !MDL_PUSH(arena, &survey->scopes, scope) ||
      (parent && !MDL_PUSH(arena, &parent->subclasses, scope))) {
    return NULL;
  }
  scope->node = node;
  scope->parent = parent;
  scope->inherited = parent ? &parent->values : survey->interpreter->spec->root->main_class;
  mdl_scope_refresh(survey, scope);
  return scope;
}

static bool survey_classes(mdl_survey *survey, mdl_draft_node *section) {
  for (mdl_draft_node *node = section; node; node = mdl_draft_next(node, section)) {
    if (!mdl_draft_is(node, MDL_TAG_DEFAULT)) {
      continue;
    }
    node->scope = add_scope(survey, node, node == section ? survey->main : node->parent->scope);
    if (!node->scope) {
      return false;
    }
    node->scope->name = node == section ? NULL : mdl_draft_get(node, "class");
    if (node->scope->name &&
        !mdl_names_add(&survey->classes, &survey->arena, node->scope->name, node->scope)) {
      return false;
    }
  }
  survey->main = section->scope;
  return true;
}

// Where MuJoCo does not check the grammar, it takes `class` for `childclass`.
const char *mdl_childclass_attribute(const mdl_draft_node *node) {
  if (!mdl_row_named(node->tag, "childclass")) {
    return NULL;
  }
  return mdl_draft_get(node, "childclass") ? "childclass"
         : mdl_draft_get(node, "class")    ? "class"
                                           : NULL;
}

static bool has_own_pose(const mdl_draft_node *node) {
  return mdl_draft_is(node, MDL_TAG_BODY) || mdl_draft_is(node, MDL_TAG_FRAME) ||
         mdl_draft_is(node, MDL_TAG_INERTIAL) || mdl_draft_is(node, MDL_TAG_FREEJOINT);
}

// An <attach> brings elements that have classes of their own.
static bool makes_elements(const mdl_draft_node *node) {
  return mdl_draft_is(node, MDL_TAG_COMPOSITE) || mdl_draft_is(node, MDL_TAG_FLEXCOMP);
}

static bool survey_element(mdl_survey *survey, mdl_draft_node *node) {
  const mdl_tag *tag = node->tag;
  const char *attribute = tag->classed ? "class" : mdl_childclass_attribute(node);
  const char *name = attribute ? mdl_draft_get(node, attribute) : NULL;
  mdl_scope *scope = name ? mdl_names_find(&survey->classes, name) : node->parent->scope;
  node->scope = scope;
  node->holds_macro = makes_elements(node);
  node->value = has_own_pose(node) ? value_of(survey, node, NULL) : NULL;
  if (scope && node->holds_macro) {
    scope->pinned = true;
  }
  if (!scope || !tag->classed) {
    return true;
  }
  node->value = scope->unknown >> tag->kind & 1 ? NULL : value_of(survey, node, &scope->values);
  scope->users[tag->kind]++;
  return MDL_PUSH(&survey->arena, &scope->members, node);
}

static bool survey_section(mdl_survey *survey, mdl_draft_node *section, size_t *order) {
  for (mdl_draft_node *node = section; node;) {
    node->order = ++*order;
    if (node->tag && !survey_element(survey, node)) {
      return false;
    }
    mdl_draft_node *next = mdl_draft_next(node, section);
    for (; node != (next ? next->parent : section->parent); node = node->parent) {
      node->last_order = *order;
      node->parent->holds_macro |= node->holds_macro;
    }
    node = next;
  }
  return true;
}

static void sum_up(const mdl_survey *survey) {
  for (size_t i = survey->scopes.count; i-- > 0;) {
    const mdl_scope *scope = survey->scopes.items[i];
    for (size_t kind = 0; scope->parent && kind < MDL_OBJ_COUNT; kind++) {
      scope->parent->users[kind] += scope->users[kind];
      scope->parent->pinned |= scope->pinned;
    }
  }
}

bool mdl_survey_take(mdl_interpreter *interpreter, mdl_survey *survey) {
  mdl_draft_node *root = interpreter->draft->root;
  *survey = (mdl_survey){.interpreter = interpreter, .arena = {.heap = interpreter->arena.heap}};
  bool ok = true;
  for (mdl_draft_node *each = root->first_child; ok && each; each = each->next) {
    ok = !mdl_draft_is(each, MDL_TAG_DEFAULT) || survey_classes(survey, each);
  }
  survey->main = survey->main ? survey->main : add_scope(survey, NULL, NULL);
  if (!ok || !survey->main) {
    return false;
  }
  survey->main->name = interpreter->spec->root->main_class->base.name;
  root->scope = survey->main;
  ok = mdl_names_add(&survey->classes, &survey->arena, survey->main->name, survey->main) != NULL;
  size_t order = 0;
  for (mdl_draft_node *each = root->first_child; ok && each; each = each->next) {
    ok = mdl_draft_is(each, MDL_TAG_DEFAULT) || survey_section(survey, each, &order);
  }
  sum_up(survey);
  return ok && !survey->arena.heap->fault;
}

void mdl_survey_free(mdl_survey *survey) { mdl_arena_free(&survey->arena); }

void mdl_with_survey(mdl_interpreter *interpreter, void (*pass)(mdl_survey *survey)) {
  mdl_survey survey;
  if (mdl_survey_take(interpreter, &survey)) {
    pass(&survey);
  }
  mdl_survey_free(&survey);
}

const mdl_class *mdl_inherited_by(const mdl_draft_node *node) {
  return node->tag->defaults_for ? node->scope->inherited
         : node->tag->classed    ? &node->scope->values
                                 : NULL;
}

mdl_draft_node *mdl_scope_defaults(const mdl_scope *scope, mdl_object kind) {
  mdl_draft_node *node = scope->node ? scope->node->last_child : NULL;
  while (node && !(node->tag && node->tag->defaults_for == kind)) {
    node = node->previous;
  }
  return node;
}
