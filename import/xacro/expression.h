// Python's expressions as trees.
#ifndef IMPORT_XACRO_EXPRESSION_H
#define IMPORT_XACRO_EXPRESSION_H

#include "xacro/expander.h"

// The comments name the operands.
typedef enum expression_kind {
  EXPRESSION_CONSTANT,
  EXPRESSION_NAME,
  EXPRESSION_DISPLAY,        // the items of a collection; each of a dict is a tuple of two
  EXPRESSION_COMPREHENSION,  // the item, then each FOR and condition
  EXPRESSION_FOR,            // target, sequence
  EXPRESSION_UNARY,
  EXPRESSION_BINARY,
  EXPRESSION_LOGIC,       // of `and` or `or`
  EXPRESSION_COMPARISON,  // the first value, then a UNARY with each operator and its right side
  EXPRESSION_CHOICE,      // if true, condition, if false
  EXPRESSION_CALL,        // the function, then the arguments
  EXPRESSION_KEYWORD,     // the value of an argument
  EXPRESSION_UNPACKED,    // what follows `*` or `**`
  EXPRESSION_MEMBER,      // the object
  EXPRESSION_INDEX,       // object, index
  EXPRESSION_SLICE,       // object, start, stop, step
  EXPRESSION_LAMBDA,      // the parameters, then the body
} expression_kind;

typedef struct expression {
  expression_kind kind;
  const char *text;  // a name or an operator
  value constant;    // for a collection, only its kind
  VECTOR(struct expression *) operands;
} expression;

const expression *parse_expression(expander *x, const char *text);

typedef enum token_kind { TOKEN_END, TOKEN_CONSTANT, TOKEN_NAME, TOKEN_SYMBOL } token_kind;

typedef struct token {
  token_kind kind;  // a keyword is a symbol
  const char *text;
  value constant;
  const char *rest;
} token;

// The token that starts `text`, after any blanks.
token read_token(expander *x, const char *text);

// Whether it can name a property.
bool is_identifier(const char *text);

#endif
