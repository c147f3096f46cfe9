// Moving a pattern into a class.
#include "tidy/classes/moves.h"

// `phrase` becomes what the sharer must say under the move's class.
static bool rephrase(const mdl_move *move, const mdl_sharer *sharer, mdl_phrase *phrase) {
  mdl_interpreter *interpreter = move->group->survey->interpreter;
  const mdl_draft_node *node = sharer->node;
  if (!node || !node->value) {
    return false;
  }
  mdl_phrase_of(node, phrase);
  const bool ok = sharer->fixed ? mdl_means(interpreter, phrase, &move->values, node->value)
                                : mdl_restate(interpreter, phrase, &move->values, node->value);
  mdl_interpreter_forget(interpreter);
  return ok;
}

static bool interpret_defaults(mdl_move *move, const mdl_scope *base, bool amending) {
  const mdl_group *group = move->group;
  const mdl_phrase *shared = &move->pattern->shared;
  const mdl_draft_node *stated = amending ? mdl_scope_defaults(base, group->kind) : NULL;
  if (!shared->count || base->unknown >> group->kind & 1 || (stated && !stated->value)) {
    return false;
  }
  move->defaults = *shared;
  for (size_t i = 0; stated && i < stated->attrs.count; i++) {
    mdl_phrase_set(&move->defaults, stated->attrs.items[i].name, stated->attrs.items[i].text);
  }
  move->values = amending ? base->values : mdl_class_under(&base->values);
  move->values.defaults[group->kind] =
      mdl_interpret(group->survey->interpreter, &group->survey->arena, &move->defaults,
                    amending ? base->inherited : &base->values);
  return move->values.defaults[group->kind] != NULL;
}

bool mdl_move_try(mdl_move *move, const mdl_scope *base, bool amending, mdl_fit fit) {
  if (!interpret_defaults(move, base, amending)) {
    return false;
  }
  mdl_pattern *pattern = move->pattern;
  pattern->saving = -(ptrdiff_t)pattern->shared.count;
  size_t kept = 0;
  for (size_t i = 0; i < pattern->sharers.count; i++) {
    mdl_sharer *sharer = pattern->sharers.items[i];
    mdl_phrase phrase;
    if (rephrase(move, sharer, &phrase)) {
      pattern->saving += (ptrdiff_t)sharer->node->attrs.count - (ptrdiff_t)phrase.count;
      pattern->sharers.items[kept++] = sharer;
    } else if (fit != MDL_FIT_WILLING) {
      return false;
    }
  }
  pattern->sharers.count = kept;
  return true;
}

// Defaults stand before the classes inside.
static mdl_draft_node *defaults_node(mdl_draft *draft, mdl_draft_node *class_node,
                                     const mdl_tag *tag) {
  mdl_draft_node *node = mdl_draft_child(class_node, tag->id);
  if (node) {
    return node;
  }
  mdl_draft_node *inner = mdl_draft_child(class_node, MDL_TAG_DEFAULT);
  node = mdl_draft_element(draft, tag);
  if (node) {
    mdl_draft_insert(class_node, inner ? mdl_draft_lead(inner) : NULL, node);
  }
  return node;
}

void mdl_move_make(const mdl_move *move, mdl_draft_node *class_node) {
  mdl_draft *draft = move->group->survey->interpreter->draft;
  mdl_draft_node *defaults =
      class_node ? defaults_node(draft, class_node, move->defaults.tag) : NULL;
  if (!defaults) {
    return;
  }
  mdl_draft_rephrase(draft, defaults, &move->defaults);
  for (size_t i = 0; i < move->pattern->sharers.count; i++) {
    mdl_sharer *sharer = move->pattern->sharers.items[i];
    mdl_phrase phrase;
    if (rephrase(move, sharer, &phrase)) {
      mdl_draft_rephrase(draft, sharer->node, &phrase);
    }
    sharer->taken = true;
    if (sharer->subclass) {
      sharer->subclass->stale = true;
    }
  }
}

mdl_draft_node *mdl_scope_node(mdl_survey *survey, mdl_scope *scope) {
  if (!scope->node) {
    scope->node = mdl_draft_section(survey->interpreter->draft, MDL_TAG_DEFAULT);
  }
  return scope->node;
}

mdl_draft_node *mdl_add_class(mdl_survey *survey, mdl_scope *parent) {
  mdl_draft *draft = survey->interpreter->draft;
  mdl_draft_node *node =
      mdl_scope_node(survey, parent) ? mdl_draft_element(draft, &mdl_tags[MDL_TAG_DEFAULT]) : NULL;
  if (!node) {
    return NULL;
  }
  // No file can hold this name, since it is not UTF-8.
  mdl_draft_set(draft, node, "class", mdl_arena_format(&draft->arena, "\xFF%p", (void *)node));
  node->inferred = true;
  mdl_draft_insert(parent->node, NULL, node);
  return node->attrs.count ? node : NULL;
}
