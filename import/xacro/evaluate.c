// Evaluating the tree of an expression.
#include "xacro/expression.h"

static value evaluate(expander *x, scope *in, const expression *e);

static value operand(expander *x, scope *in, const expression *e, size_t index) {
  return evaluate(x, in, e->operands.items[index]);
}

static void add_item(expander *x, scope *in, value collection, const expression *item) {
  if (item->kind == EXPRESSION_UNPACKED) {
    const list *items = items_of(x, operand(x, in, item, 0));
    for (size_t i = 0; i < items->count; i++) {
      append(x, collection, items->items[i]);
    }
  } else if (collection.kind == VALUE_DICT) {
    const value key = operand(x, in, item, 0);
    dict_set(x, collection, key, operand(x, in, item, 1));
  } else {
    append(x, collection, evaluate(x, in, item));
  }
}

static value evaluate_display(expander *x, scope *in, const expression *e) {
  const value made = make_collection(x, e->constant.kind);
  for (size_t i = 0; i < e->operands.count; i++) {
    add_item(x, in, made, e->operands.items[i]);
  }
  return made;
}

static void assign(expander *x, scope *in, const expression *target, value v) {
  if (target->kind == EXPRESSION_NAME) {
    bind(x, in, target->text, v);
    return;
  }
  if (target->kind != EXPRESSION_DISPLAY) {
    fail(x, "only names can stand between 'for' and 'in'");
  }
  const list *items = items_of(x, v);
  if (items->count != target->operands.count) {
    fail(x, "%zu names cannot take the %zu items of %s", target->operands.count, items->count,
         show_quoted(x, v));
  }
  for (size_t i = 0; i < items->count; i++) {
    assign(x, in, target->operands.items[i], items->items[i]);
  }
}

// Run the clauses from `index` on.
static void comprehend(expander *x, scope *in, const expression *e, size_t index, value made) {
  descend(x);
  const expression *clause = index < e->operands.count ? e->operands.items[index] : NULL;
  if (!clause) {
    add_item(x, in, made, e->operands.items[0]);
  } else if (clause->kind == EXPRESSION_FOR) {
    const list *items = items_of(x, operand(x, in, clause, 1));
    for (size_t i = 0; i < items->count; i++) {
      assign(x, in, clause->operands.items[0], items->items[i]);
      comprehend(x, in, e, index + 1, made);
    }
  } else if (is_true(evaluate(x, in, clause))) {
    comprehend(x, in, e, index + 1, made);
  }
  ascend(x);
}

static value evaluate_comparison(expander *x, scope *in, const expression *e) {
  value left = operand(x, in, e, 0);
  for (size_t i = 1; i < e->operands.count; i++) {
    const value right = operand(x, in, e->operands.items[i], 0);
    if (!apply_comparison(x, e->operands.items[i]->text, left, right)) {
      return make_bool(false);
    }
    left = right;
  }
  return make_bool(true);
}

static void add_keyword(expander *x, arguments *args, const char *name, value v) {
  value *stored = NEW(x->memory, value, 1);
  *stored = v;
  map_enter_bytes(x->memory, &args->keywords, name, measure(x, name))->value = stored;
}

static value evaluate_call(expander *x, scope *in, const expression *e) {
  const value callee = operand(x, in, e, 0);
  arguments args = {0};
  for (size_t i = 1; i < e->operands.count; i++) {
    const expression *given = e->operands.items[i];
    if (given->kind == EXPRESSION_KEYWORD) {
      add_keyword(x, &args, given->text, operand(x, in, given, 0));
    } else if (given->kind == EXPRESSION_UNPACKED && same(given->text, "**")) {
      const value table = operand(x, in, given, 0);
      const list *keys = items_of(x, table);
      for (size_t k = 0; k < keys->count; k++) {
        add_keyword(x, &args, text_of(x, keys->items[k]), subscript(x, table, keys->items[k]));
      }
    } else {
      add_item(x, in, (value){VALUE_LIST, .list = &args.given}, given);
    }
  }
  return call_function(x, callee, &args);
}

static value call_lambda(expander *x, const function *callee, const arguments *args) {
  const size_t count = callee->lambda->operands.count - 1;
  if (args->given.count != count || args->keywords.count) {
    fail(x, "the lambda takes %zu arguments, and no keywords", count);
  }
  scope *local = new_scope(x, callee->closure);
  for (size_t i = 0; i < count; i++) {
    assign(x, local, callee->lambda->operands.items[i], args->given.items[i]);
  }
  return operand(x, local, callee->lambda, count);
}

value call_function(expander *x, value callee, arguments *args) {
  if (callee.kind != VALUE_FUNCTION) {
    fail(x, "the %s %s cannot be called", kind_name(callee.kind), show_quoted(x, callee));
  }
  const builtin *native = callee.function->native;
  if (!native) {
    return call_lambda(x, callee.function, args);
  }
  const size_t count = args->given.count;
  if (count < native->least || (count > native->most && native->most != ANY_NUMBER)) {
    fail(x, "too %s arguments for %s()", count < native->least ? "few" : "many", native->name);
  }
  for (const entry *at = args->keywords.first; at; at = at->next) {
    if (!native->keywords ||
        !(same(native->keywords, "*") || is_among(at->key, native->keywords))) {
      fail(x, "%s() has no argument named '%s'", native->name, at->key);
    }
  }
  args->callee = native->name;
  args->self = callee.function->self;
  descend(x);
  const value result = native->run(x, args);
  ascend(x);
  return result;
}

// For the kinds whose first operand is always evaluated, and first.
static value evaluate_on(expander *x, scope *in, const expression *e, value first) {
  switch (e->kind) {
    case EXPRESSION_UNARY:
      return apply_unary(x, e->text, first);
    case EXPRESSION_BINARY:
      return apply_binary(x, e->text, first, operand(x, in, e, 1));
    case EXPRESSION_LOGIC:
      return is_true(first) == same(e->text, "or") ? first : operand(x, in, e, 1);
    case EXPRESSION_MEMBER:
      return member_of(x, first, e->text);
    case EXPRESSION_INDEX:
      return subscript(x, first, operand(x, in, e, 1));
    case EXPRESSION_SLICE: {
      const value start = operand(x, in, e, 1);
      const value stop = operand(x, in, e, 2);
      return slice(x, first, start, stop, operand(x, in, e, 3));
    }
    default:
      fail(x, "'*' can unpack only in a list or among arguments");
  }
}

static value evaluate_by_kind(expander *x, scope *in, const expression *e) {
  switch (e->kind) {
    case EXPRESSION_CONSTANT:
      return e->constant;
    case EXPRESSION_NAME:
      return look_up(x, in, e->text);
    case EXPRESSION_DISPLAY:
      return evaluate_display(x, in, e);
    case EXPRESSION_COMPREHENSION: {
      const value made = make_collection(x, e->constant.kind);
      comprehend(x, new_scope(x, in), e, 1, made);
      return made;
    }
    case EXPRESSION_COMPARISON:
      return evaluate_comparison(x, in, e);
    case EXPRESSION_CHOICE:
      return operand(x, in, e, is_true(operand(x, in, e, 1)) ? 0 : 2);
    case EXPRESSION_CALL:
      return evaluate_call(x, in, e);
    case EXPRESSION_LAMBDA: {
      function *made = NEW(x->memory, function, 1);
      *made = (function){.lambda = e, .closure = in};
      return (value){VALUE_FUNCTION, .function = made};
    }
    default:
      return evaluate_on(x, in, e, operand(x, in, e, 0));
  }
}

static value evaluate(expander *x, scope *in, const expression *e) {
  descend(x);
  const value result = evaluate_by_kind(x, in, e);
  ascend(x);
  return result;
}

value evaluate_text(expander *x, scope *in, const char *text) {
  return evaluate(x, in, parse_expression(x, text));
}
