// The values of expressions, which are Python's.
#ifndef IMPORT_XACRO_VALUE_H
#define IMPORT_XACRO_VALUE_H

#include "common/tree.h"

typedef struct expander expander;

typedef enum value_kind {
  VALUE_NONE,
  VALUE_BOOL,
  VALUE_INT,
  VALUE_FLOAT,
  VALUE_STR,
  VALUE_LIST,
  VALUE_TUPLE,
  VALUE_SET,
  VALUE_DICT,
  VALUE_FUNCTION,
  VALUE_NAMESPACE,
} value_kind;

typedef struct value {
  value_kind kind;
  union {
    int64_t whole;  // also a bool
    double real;
    const char *text;   // UTF-8
    struct list *list;  // also a tuple or a set
    struct dict *dict;
    const struct function *function;
    struct scope *scope;
  };
} value;

typedef struct list {
  value *items;
  size_t count;
  size_t capacity;
} list;

typedef struct pair {
  value key;
  value item;
} pair;

typedef struct dict {
  map pairs;
} dict;

// Of a call. A method finds its object in `self`.
typedef struct arguments {
  const char *callee;
  value self;
  list given;
  map keywords;  // to values
} arguments;

// A table of these ends with one whose name is NULL.
typedef struct builtin {
  const char *name;
  value (*run)(expander *x, const arguments *args);
  uint8_t least;
  uint8_t most;
  const char *keywords;  // those that it takes, with spaces between; "*" for any; or NULL
} builtin;

enum { ANY_NUMBER = UINT8_MAX };

typedef struct function {
  const builtin *native;  // NULL for a lambda
  value self;
  const struct expression *lambda;
  struct scope *closure;
} function;

#define NONE ((value){.kind = VALUE_NONE})

static inline value make_bool(bool truth) { return (value){VALUE_BOOL, .whole = truth}; }
static inline value make_int(int64_t whole) { return (value){VALUE_INT, .whole = whole}; }
static inline value make_float(double real) { return (value){VALUE_FLOAT, .real = real}; }
static inline value make_str(const char *text) { return (value){VALUE_STR, .text = text}; }

static inline bool is_whole(value v) { return v.kind == VALUE_BOOL || v.kind == VALUE_INT; }
static inline bool is_number(value v) { return is_whole(v) || v.kind == VALUE_FLOAT; }
static inline bool is_sequence(value v) { return v.kind == VALUE_LIST || v.kind == VALUE_TUPLE; }

// value.c

// An empty list, tuple, set or dict.
value make_collection(expander *x, value_kind kind);
value make_pair(expander *x, value first, value second);
value make_builtin(expander *x, const builtin *native, value self);

// A list, tuple or set of the items of `source`.
value collect(expander *x, value_kind kind, value source);

void append(expander *x, value sequence, value item);

// NULL if the key is absent.
value *dict_find(expander *x, value table, value key);
void dict_set(expander *x, value table, value key, value item);

const char *kind_name(value_kind kind);

// Each fails for a value of another kind.
int64_t whole_of(expander *x, value v);
double real_of(expander *x, value v);
const char *text_of(expander *x, value v);

// What a loop over it would meet: characters for a string, and keys for a dict.
const list *items_of(expander *x, value v);

bool is_true(value v);
bool equals(expander *x, value a, value b);
bool is_less(expander *x, value a, value b);

// Whether the text is an integer or a real as Python's int() and float() read them.
bool read_whole(const char *text, int base, int64_t *whole);
bool read_real(const char *text, double *real);

// show.c

// Python's str() and repr().
const char *show(expander *x, value v);
const char *show_quoted(expander *x, value v);

// `pattern % values`, and `pattern.format(...)`.
value format_percent(expander *x, const char *pattern, value values);
value format_braces(expander *x, const arguments *args);

// operators.c

// `symbol` is as it is written, such as "//" or "not in".
value apply_unary(expander *x, const char *symbol, value operand);
value apply_binary(expander *x, const char *symbol, value a, value b);
bool apply_comparison(expander *x, const char *symbol, value a, value b);
value subscript(expander *x, value object, value index);
value slice(expander *x, value object, value start, value stop, value step);

// The position that `index` means among `count` items; it may count from the end.
size_t position_of(expander *x, value index, size_t count);

// A real without its fraction, which must fit an integer.
value truncate_real(expander *x, double real);

// methods.c

// `object.name`.
value member_of(expander *x, value object, const char *name);

// dict.update: take in a dict or pairs, if given, and the keywords.
void update_dict(expander *x, value table, const arguments *args);

// The argument at `index`, or else that of this keyword, or else `fallback`.
value argument(const arguments *args, size_t index, const char *keyword, value fallback);

#endif
