// Defining properties and macros, and calling macros.
#include "xacro/expression.h"

static bool flag_of(expander *x, scope *in, const node *element, const char *name, bool fallback) {
  return attribute_of(element, name) ? is_satisfied(x, evaluate_attribute(x, in, element, name))
                                     : fallback;
}

static scope *target_scope(expander *x, scope *in, const node *element) {
  const char *wanted = attribute_of(element, "scope");
  if (!wanted || is_among(wanted, "local") || !*wanted) {
    return in;
  }
  if (same(wanted, "global")) {
    return x->globals;
  }
  if (!same(wanted, "parent")) {
    x->at.attribute = "scope";
    fail(x, "the scope is 'local', 'parent' or 'global', not '%s'", wanted);
  }
  // A macro of a namespace runs inside that, but its parent is whoever uses the namespace.
  scope *outer = in == x->globals ? in : in->outer;
  while (!in->is_namespace && outer->is_namespace) {
    outer = outer->outer;
  }
  return outer;
}

void define_property(expander *x, scope *in, const node *element) {
  const char *name = show(x, evaluate_attribute(x, in, element, "name"));
  if (!is_identifier(name)) {
    fail(x, "'%s' cannot name a property, as an expression could not refer to it", name);
  }
  const bool removes = flag_of(x, in, element, "remove", false);
  const bool has_value = attribute_of(element, "value") != NULL;
  const bool has_default = attribute_of(element, "default") != NULL;
  if (removes + has_value + has_default > 1) {
    fail(x, "a property takes only one of 'value', 'default' and 'remove'");
  }
  scope *target = target_scope(x, in, element);
  const bool is_lazy = flag_of(x, in, element, "lazy_eval", true) && target == in &&
                       !same(attribute_of(element, "scope"), "global");
  const char *source = has_value ? "value" : "default";
  if (removes) {
    unbind(x, in, name);
  } else if (!has_value && !has_default) {
    map_enter(x->memory, &target->blocks, format(x->memory, "**%s", name))->value = (void *)element;
  } else if (has_value || !is_bound(x, in, name)) {
    x->at.attribute = source;
    if (is_lazy) {
      bind_lazily(x, target, name, attribute_of(element, source));
    } else {
      bind(x, target, name, interpret(x, evaluate_attribute(x, in, element, source)));
    }
  }
}

void define_macro(expander *x, scope *in, const node *element) {
  const char *name = require_attribute(x, element, "name");
  name = after(name, "xacro:") ? after(name, "xacro:") : name;
  if (same(name, "call") || strchr(name, '.')) {
    x->at.attribute = "name";
    fail(x, "a macro cannot be named 'call', nor have the dot that follows a namespace");
  }
  map_enter_bytes(x->memory, &in->macros, name, measure(x, name))->value = (void *)element;
}

// `name`, `name:=default`, `name:=^` or `name:=^|default`.
typedef struct parameter {
  const char *name;
  bool forwards;         // the caller's property of that name is the default
  const char *fallback;  // or NULL
} parameter;

// It ends at a blank that is neither quoted nor inside a substitution.
static const char *skip_default(expander *x, const char *at) {
  while (*at && !strchr(BLANKS, *at)) {
    const char *quote_end = *at == '\'' || *at == '"' ? strchr(at + 1, *at) : NULL;
    const size_t length = after(at, "${") || after(at, "$(") ? substitution_length(x, at) : 0;
    at = quote_end ? quote_end + 1 : at + (length ? length : 1);
  }
  return at;
}

static parameter next_parameter(expander *x, const char **text) {
  const char *start = *text + strspn(*text, BLANKS);
  const size_t length = *start ? 1 + strcspn(start + 1, BLANKS ":=") : 0;
  parameter found = {.name = length ? copy_text(x->memory, start, length) : NULL};
  const char *at = start + length + strspn(start + length, BLANKS);
  *text = at;
  if (after(at, ":=") || *at == '=') {
    at += *at == ':' ? 2 : 1;
    at += strspn(at, BLANKS);
    found.forwards = *at == '^';
    at += after(at, "^|") ? 2 : found.forwards;
    *text = skip_default(x, at);
    found.fallback = *text > at ? copy_text(x->memory, at, (size_t)(*text - at)) : NULL;
  }
  return found;
}

typedef struct invocation {
  const char *name;
  const node *element;
  const node *definition;
  scope *caller;
  scope *local;
  VECTOR(parameter) parameters;
} invocation;

static _Noreturn void refuse_call(expander *x, const invocation *self, const char *fault,
                                  const char *name) {
  report(x->work, "template", x->at, "the macro '%s' %s '%s'", self->name, fault, name);
  mdl_diags_add_note(x->work->diags, self->definition->origin.node, "params", "it is defined here");
  give_up(x);
}

// Follow the namespaces in `a.b.name`, and make the scope of the call.
static void resolve(expander *x, invocation *self) {
  scope *home = self->caller;
  const char *name = self->name;
  for (const char *dot; home && (dot = strchr(name, '.')) != NULL; name = dot + 1) {
    const char *prefix = copy_text(x->memory, name, (size_t)(dot - name));
    const value inner = is_bound(x, home, prefix) ? look_up(x, home, prefix) : NONE;
    home = inner.kind == VALUE_NAMESPACE ? inner.scope : NULL;
  }
  self->definition = find_macro(x, home, name);
  if (!self->definition) {
    fail(x, "no macro is named '%s'", self->name);
  }
  self->local = new_scope(x, home);
  const char *text = attribute_of(self->definition, "params");
  text = text ? text : "";
  spend(x, strlen(text));
  for (parameter found; (found = next_parameter(x, &text)).name != NULL;) {
    PUSH(x->memory, &self->parameters, found);
  }
}

static void bind_attributes(expander *x, const invocation *self) {
  const node *element = self->element;
  for (size_t i = 0; i < element->attributes.count; i++) {
    const char *name = element->attributes.items[i].name;
    if (after(name, "xmlns") || after(name, "xacro:") ||
        (same(name, "macro") && same(element->text, "xacro:call"))) {
      continue;
    }
    bool is_known = false;
    spend(x, self->parameters.count);
    for (size_t k = 0; k < self->parameters.count; k++) {
      is_known = is_known || same(self->parameters.items[k].name, name);
    }
    if (!is_known) {
      x->at.attribute = name;
      refuse_call(x, self, "has no parameter", name);
    }
    bind(x, self->local, name, interpret(x, evaluate_attribute(x, self->caller, element, name)));
  }
}

static node *first_element(node *at) {
  while (at && at->kind != MDL_NODE_ELEMENT) {
    at = at->next;
  }
  return at;
}

// Parameters with stars take the call's child elements, in order.
static void bind_blocks(expander *x, const invocation *self) {
  node *blocks = add_element(x->memory, NULL, "blocks", NULL);
  expand_children(x, self->caller, self->element, blocks);
  node *next = first_element(blocks->first);
  for (size_t i = 0; i < self->parameters.count; i++) {
    const char *name = self->parameters.items[i].name;
    if (*name == '*') {
      if (!next) {
        refuse_call(x, self, "needs an element for", name);
      }
      map_enter(x->memory, &self->local->blocks, name)->value = next;
      next = first_element(next->next);
    }
  }
  if (next) {
    refuse_call(x, self, "has no parameter left for the element", next->text);
  }
}

static void bind_defaults(expander *x, const invocation *self) {
  for (size_t i = 0; i < self->parameters.count; i++) {
    const parameter *missing = &self->parameters.items[i];
    if (*missing->name == '*' || map_find(&self->local->properties, missing->name)) {
      continue;
    }
    const bool forwards = missing->forwards && is_bound(x, self->caller, missing->name);
    if (!forwards && !missing->fallback) {
      refuse_call(x, self, "needs a value for", missing->name);
    }
    bind(x, self->local, missing->name,
         interpret(x, forwards ? look_up(x, self->caller, missing->name)
                               : substitute(x, self->local->outer, missing->fallback)));
  }
}

void call_macro(expander *x, scope *in, const node *element, const char *name, node *out) {
  invocation self = {.name = name, .element = element, .caller = in};
  const place site = {element->origin.node, NULL, x->at.calls};
  resolve(x, &self);
  bind_attributes(x, &self);
  x->at = site;
  bind_blocks(x, &self);
  bind_defaults(x, &self);
  call *frame = NEW(x->memory, call, 1);
  *frame = (call){site.node, name, site.calls};
  x->at.calls = frame;
  expand_children(x, self.local, self.definition, out);
}
