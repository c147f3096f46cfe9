// Parsing an expression, by recursive descent.
#include "xacro/expression.h"

typedef struct parser {
  expander *x;
  const char *whole;
  token next;
} parser;

// From the loosest to the tightest.
static const char *const binary_levels[] = {"|", "^", "&", "<< >>", "+ -", "* / // %"};

static expression *parse_test(parser *p);
static expression *parse_unary(parser *p);

static _Noreturn void refuse(const parser *p, const char *wanted) {
  if (p->next.kind == TOKEN_END) {
    fail(p->x, "the expression '%s' ends where %s should follow", p->whole, wanted);
  }
  fail(p->x, "the expression '%s' has '%s' where %s should be", p->whole, p->next.text, wanted);
}

static const char *advance(parser *p) {
  const char *text = p->next.text;
  p->next = read_token(p->x, p->next.rest);
  return text;
}

static bool sees(const parser *p, const char *symbols) {
  return p->next.kind == TOKEN_SYMBOL && is_among(p->next.text, symbols);
}

// The next token's text if it is one of these, moving past it; otherwise NULL.
static const char *accept(parser *p, const char *symbols) {
  return sees(p, symbols) ? advance(p) : NULL;
}

static void expect(parser *p, const char *symbol) {
  if (!accept(p, symbol)) {
    refuse(p, format(p->x->memory, "'%s'", symbol));
  }
}

static const char *expect_name(parser *p) {
  if (p->next.kind != TOKEN_NAME) {
    refuse(p, "a name");
  }
  return advance(p);
}

static expression *add(const parser *p, expression *to, expression *operand) {
  PUSH(p->x->memory, &to->operands, operand);
  return to;
}

// `first` is its first operand, or NULL.
static expression *make(const parser *p, expression_kind kind, const char *text,
                        expression *first) {
  expression *made = NEW(p->x->memory, expression, 1);
  *made = (expression){.kind = kind, .text = text};
  return first ? add(p, made, first) : made;
}

static expression *make_display(const parser *p, value_kind kind, expression *first) {
  expression *made = make(p, EXPRESSION_DISPLAY, NULL, first);
  made->constant.kind = kind;
  return made;
}

static expression *parse_binary(parser *p, size_t level) {
  if (level == COUNT_OF(binary_levels)) {
    return parse_unary(p);
  }
  expression *left = parse_binary(p, level + 1);
  for (const char *symbol; (symbol = accept(p, binary_levels[level])) != NULL;) {
    left = add(p, make(p, EXPRESSION_BINARY, symbol, left), parse_binary(p, level + 1));
  }
  return left;
}

static const char *accept_comparison(parser *p) {
  if (accept(p, "not")) {
    expect(p, "in");
    return "not in";
  }
  const char *symbol = accept(p, "< > <= >= == != in is");
  return same(symbol, "is") && accept(p, "not") ? "is not" : symbol;
}

static expression *parse_negation(parser *p) {
  descend(p->x);
  expression *result = NULL;
  if (accept(p, "not")) {
    result = make(p, EXPRESSION_UNARY, "not", parse_negation(p));
  } else {
    expression *first = result = parse_binary(p, 0);
    for (const char *symbol; (symbol = accept_comparison(p)) != NULL;) {
      result = result == first ? make(p, EXPRESSION_COMPARISON, NULL, first) : result;
      add(p, result, make(p, EXPRESSION_UNARY, symbol, parse_binary(p, 0)));
    }
  }
  ascend(p->x);
  return result;
}

static expression *parse_conjunction(parser *p) {
  expression *left = parse_negation(p);
  while (accept(p, "and")) {
    left = add(p, make(p, EXPRESSION_LOGIC, "and", left), parse_negation(p));
  }
  return left;
}

static expression *parse_disjunction(parser *p) {
  expression *left = parse_conjunction(p);
  while (accept(p, "or")) {
    left = add(p, make(p, EXPRESSION_LOGIC, "or", left), parse_conjunction(p));
  }
  return left;
}

static expression *parse_lambda(parser *p) {
  expression *lambda = make(p, EXPRESSION_LAMBDA, NULL, NULL);
  for (bool more = !sees(p, ":"); more; more = accept(p, ",") != NULL) {
    add(p, lambda, make(p, EXPRESSION_NAME, expect_name(p), NULL));
  }
  expect(p, ":");
  return add(p, lambda, parse_test(p));
}

static expression *parse_test(parser *p) {
  descend(p->x);
  expression *result = accept(p, "lambda") ? parse_lambda(p) : parse_disjunction(p);
  if (accept(p, "if")) {
    result = add(p, make(p, EXPRESSION_CHOICE, NULL, result), parse_disjunction(p));
    expect(p, "else");
    add(p, result, parse_test(p));
  }
  ascend(p->x);
  return result;
}

// `first` itself, or the tuple that it starts.
static expression *parse_tuple_after(parser *p, expression *first,
                                     expression *(*parse_item)(parser *p)) {
  expression *result = sees(p, ",") ? make_display(p, VALUE_TUPLE, first) : first;
  while (accept(p, ",") && p->next.kind != TOKEN_END && !sees(p, "] in")) {
    add(p, result, parse_item(p));
  }
  return result;
}

static expression *parse_comprehension(parser *p, value_kind kind, expression *item) {
  expression *result = make(p, EXPRESSION_COMPREHENSION, NULL, item);
  result->constant.kind = kind;
  for (const char *word; (word = accept(p, "for if")) != NULL;) {
    if (same(word, "for")) {
      expression *target = parse_tuple_after(p, parse_unary(p), parse_unary);
      expect(p, "in");
      add(p, result, add(p, make(p, EXPRESSION_FOR, NULL, target), parse_disjunction(p)));
    } else {
      add(p, result, parse_disjunction(p));
    }
  }
  return result;
}

// A colon after the first item in braces makes `*kind` a dict.
static expression *parse_item(parser *p, value_kind *kind, bool is_first) {
  if (*kind != VALUE_DICT && accept(p, "*")) {
    return make(p, EXPRESSION_UNPACKED, "*", parse_test(p));
  }
  expression *item = parse_test(p);
  if (*kind == VALUE_DICT || (*kind == VALUE_SET && is_first && sees(p, ":"))) {
    *kind = VALUE_DICT;
    expect(p, ":");
    return add(p, make_display(p, VALUE_TUPLE, item), parse_test(p));
  }
  return item;
}

static expression *parse_brackets(parser *p, value_kind kind, const char *closer) {
  if (accept(p, closer)) {
    return make_display(p, kind == VALUE_SET ? VALUE_DICT : kind, NULL);
  }
  expression *result = parse_item(p, &kind, true);
  if (sees(p, "for")) {
    result = parse_comprehension(p, kind == VALUE_TUPLE ? VALUE_LIST : kind, result);
  } else if (kind != VALUE_TUPLE || sees(p, ",")) {
    result = make_display(p, kind, result);
    while (accept(p, ",") && !sees(p, closer)) {
      add(p, result, parse_item(p, &kind, false));
    }
  }
  expect(p, closer);
  return result;
}

static expression *parse_atom(parser *p) {
  if (p->next.kind == TOKEN_NAME) {
    return make(p, EXPRESSION_NAME, advance(p), NULL);
  }
  if (p->next.kind == TOKEN_CONSTANT) {
    expression *constant = make(p, EXPRESSION_CONSTANT, NULL, NULL);
    constant->constant = p->next.constant;
    for (advance(p); constant->constant.kind == VALUE_STR && p->next.constant.kind == VALUE_STR;
         advance(p)) {
      constant->constant = apply_binary(p->x, "+", constant->constant, p->next.constant);
    }
    return constant;
  }
  const char *opener = accept(p, "( [ {");
  if (!opener) {
    refuse(p, "a value");
  }
  return *opener == '('   ? parse_brackets(p, VALUE_TUPLE, ")")
         : *opener == '[' ? parse_brackets(p, VALUE_LIST, "]")
                          : parse_brackets(p, VALUE_SET, "}");
}

static expression *parse_argument(parser *p) {
  const char *stars = accept(p, "* **");
  expression *given = parse_test(p);
  if (stars) {
    return make(p, EXPRESSION_UNPACKED, stars, given);
  }
  if (given->kind == EXPRESSION_NAME && accept(p, "=")) {
    return make(p, EXPRESSION_KEYWORD, given->text, parse_test(p));
  }
  return sees(p, "for") ? parse_comprehension(p, VALUE_LIST, given) : given;
}

static expression *parse_call(parser *p, expression *callee) {
  expression *result = make(p, EXPRESSION_CALL, NULL, callee);
  for (bool more = true; more && !sees(p, ")"); more = accept(p, ",") != NULL) {
    add(p, result, parse_argument(p));
  }
  expect(p, ")");
  return result;
}

// One that is left out is None.
static expression *parse_bound(parser *p) {
  return sees(p, ": ]") ? make(p, EXPRESSION_CONSTANT, NULL, NULL) : parse_test(p);
}

static expression *parse_subscript(parser *p, expression *object) {
  expression *result = make(p, EXPRESSION_INDEX, NULL, object);
  add(p, result, parse_tuple_after(p, parse_bound(p), parse_test));
  if (accept(p, ":")) {
    result->kind = EXPRESSION_SLICE;
    add(p, result, parse_bound(p));
    (void)accept(p, ":");
    add(p, result, parse_bound(p));
  }
  expect(p, "]");
  return result;
}

static expression *parse_power(parser *p) {
  expression *result = parse_atom(p);
  for (const char *symbol; (symbol = accept(p, "( [ .")) != NULL;) {
    result = *symbol == '('   ? parse_call(p, result)
             : *symbol == '[' ? parse_subscript(p, result)
                              : make(p, EXPRESSION_MEMBER, expect_name(p), result);
  }
  return accept(p, "**") ? add(p, make(p, EXPRESSION_BINARY, "**", result), parse_unary(p))
                         : result;
}

static expression *parse_unary(parser *p) {
  descend(p->x);
  const char *symbol = accept(p, "- + ~");
  expression *result = symbol ? make(p, EXPRESSION_UNARY, symbol, parse_unary(p)) : parse_power(p);
  ascend(p->x);
  return result;
}

const expression *parse_expression(expander *x, const char *text) {
  parser p = {x, text, read_token(x, text)};
  const expression *result = parse_tuple_after(&p, parse_test(&p), parse_test);
  if (p.next.kind != TOKEN_END) {
    refuse(&p, "an operator");
  }
  return result;
}
