// Properties, and the scopes that hold them.
#include "xacro/expander.h"

typedef struct binding {
  value held;
  const char *pending;  // the text, until it is evaluated
  place origin;         // of that text
  bool is_busy;
} binding;

scope *new_scope(expander *x, scope *outer) {
  scope *made = NEW(x->memory, scope, 1);
  made->outer = outer;
  return made;
}

static void store(expander *x, scope *in, const char *name, binding contents) {
  binding *stored = NEW(x->memory, binding, 1);
  *stored = contents;
  map_enter_bytes(x->memory, &in->properties, name, measure(x, name))->value = stored;
}

void bind(expander *x, scope *in, const char *name, value v) {
  store(x, in, name, (binding){.held = v});
}

void bind_lazily(expander *x, scope *in, const char *name, const char *text) {
  const value plain = interpret(x, make_str(text));
  store(x, in, name, (binding){plain, plain.kind == VALUE_STR ? plain.text : NULL, x->at, false});
}

static void *find_in(expander *x, const map *table, const char *name) {
  measure(x, name);
  return map_find(table, name);
}

void unbind(expander *x, scope *from, const char *name) {
  for (scope *at = from; at && at != x->builtins; at = at->outer) {
    if (find_in(x, &at->properties, name)) {
      map_enter(x->memory, &at->properties, name)->value = NULL;
    }
  }
}

bool is_bound(expander *x, const scope *from, const char *name) {
  for (const scope *at = from; at && at != x->builtins; at = at->outer) {
    if (find_in(x, &at->properties, name)) {
      return true;
    }
  }
  return false;
}

static value force(expander *x, scope *home, const char *name, binding *found) {
  if (found->is_busy) {
    report(x->work, "template", x->at, "the property '%s' is defined through itself", name);
    mdl_diags_add_hint(x->work->diags, "to use its earlier value, add lazy_eval=\"false\"");
    give_up(x);
  }
  if (found->pending) {
    const place use = x->at;
    x->at = found->origin;
    found->is_busy = true;
    *found = (binding){.held = interpret(x, substitute(x, home, found->pending))};
    x->at = use;
  }
  return found->held;
}

value look_up(expander *x, scope *from, const char *name) {
  for (scope *at = from; at; at = at->outer) {
    binding *found = find_in(x, &at->properties, name);
    if (found) {
      return force(x, at, name, found);
    }
  }
  report(x->work, "template", x->at, "nothing is named '%s'", name);
  if (map_find(&x->arguments, name)) {
    mdl_diags_add_hint(x->work->diags,
                       format(x->memory, "the argument of that name is $(arg %s)", name));
  }
  give_up(x);
}

const node *find_block(expander *x, const scope *from, const char *key) {
  const node *found = NULL;
  for (const scope *at = from; at && !found; at = at->outer) {
    found = find_in(x, &at->blocks, key);
  }
  return found;
}

const node *find_macro(expander *x, const scope *from, const char *name) {
  const node *found = NULL;
  for (const scope *at = from; at && !found; at = at->outer) {
    found = find_in(x, &at->macros, name);
  }
  return found;
}

value interpret(expander *x, value v) {
  if (v.kind != VALUE_STR) {
    return v;
  }
  const size_t length = measure(x, v.text);
  if (length >= 2 && v.text[0] == '\'' && v.text[length - 1] == '\'') {
    return make_str(copy_text(x->memory, v.text + 1, length - 2));
  }
  int64_t whole = 0;
  double real = 0;
  if (read_whole(v.text, 10, &whole)) {
    return make_int(whole);
  }
  // Digits too many for an integer are a serial number, which a real would round.
  if (v.text[strspn(v.text, "0123456789")] && read_real(v.text, &real)) {
    return make_float(real);
  }
  return is_among(v.text, "true True false False") ? make_bool(is_among(v.text, "true True")) : v;
}

bool is_satisfied(expander *x, value condition) {
  const value plain = interpret(x, condition);
  if (plain.kind == VALUE_STR) {
    fail(x, "the condition is '%s', which is neither true, false nor a number", condition.text);
  }
  return is_true(plain);
}
