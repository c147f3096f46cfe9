// What the parts of the expansion share.
//
// Nothing here returns a failure: `fail` jumps back to expand_template, and all memory belongs to
// the job. Every loop that a template can lengthen pays through `spend` or by taking memory, and
// every recursion passes `descend`, so an expansion ends soon whatever it is given.
#ifndef IMPORT_XACRO_EXPANDER_H
#define IMPORT_XACRO_EXPANDER_H

#include <setjmp.h>

#include "xacro/value.h"
#include "xacro/xacro.h"

typedef struct scope {
  map properties;  // to bindings
  map blocks;      // to nodes, under "*name" for an element and "**name" for its contents
  map macros;      // to their definitions
  struct scope *outer;
  bool is_namespace;
} scope;

struct expander {
  job *work;
  arena *memory;
  const xacro_settings *settings;
  jmp_buf escape;
  place at;          // of what is being expanded
  const char *file;  // that is being read; relative paths start in its folder
  uint64_t steps;
  size_t depth;
  scope *builtins;
  scope *globals;
  map arguments;  // of $(arg)
  map asked;      // the arguments that the template has declared or read
  map packages;   // to their folders
  map documents;  // paths of included files, to their trees
  node *root;     // of the result
};

// limits.c

__attribute__((format(printf, 3, 4))) _Noreturn void fail_as(expander *x, const char *code,
                                                             const char *pattern, ...);
#define fail(x, ...) fail_as(x, "template", __VA_ARGS__)

// After an error that has been reported.
_Noreturn void give_up(expander *x);

// A step is about the work of evaluating one operator.
void spend(expander *x, uint64_t steps);

enum { FILE_COST = 4000 };  // the steps that looking for a file counts as

// The length of a text, paying for one pass over it.
size_t measure(expander *x, const char *text);

void descend(expander *x);
void ascend(expander *x);

// Bound the memory that the job takes from now on.
void limit_memory(expander *x);

// scope.c

scope *new_scope(expander *x, scope *outer);
void bind(expander *x, scope *in, const char *name, value v);

// Bind `text`, which is evaluated in that scope when it is first used.
void bind_lazily(expander *x, scope *in, const char *name, const char *text);
void unbind(expander *x, scope *from, const char *name);

// Whether the template has given the name a value; builtins do not count.
bool is_bound(expander *x, const scope *from, const char *name);

// Fails for an unknown name.
value look_up(expander *x, scope *from, const char *name);

// NULL for an unknown name.
const node *find_block(expander *x, const scope *from, const char *key);
const node *find_macro(expander *x, const scope *from, const char *name);

// A string that spells a number or a truth value becomes one, and 'quotes' prevent that.
value interpret(expander *x, value v);

// As the value of <xacro:if> counts.
bool is_satisfied(expander *x, value condition);

// substitute.c

// Replace each ${...} and $(...). Text that is just one of them keeps the type of its value.
value substitute(expander *x, scope *in, const char *text);

// The length of the ${...} or $(...) that starts `text`; 0 if it does not end.
size_t substitution_length(expander *x, const char *text);

// An attribute of a template's element after substitution; fails if it is absent.
value evaluate_attribute(expander *x, scope *in, const node *element, const char *name);

// Fails for one that was neither given nor declared.
const char *template_argument(expander *x, const char *name);

// A path or package:// address as a path that works from the working directory.
const char *resolve_path(expander *x, const char *path);

// Never NULL.
const mdl_bytes *read_file(expander *x, const char *role, const char *path);

// evaluate.c

value evaluate_text(expander *x, scope *in, const char *text);
value call_function(expander *x, value callee, arguments *args);

// builtins.c, mathematics.c

scope *new_builtins(expander *x);
void bind_builtins(expander *x, scope *in, const builtin *table);
void bind_mathematics(expander *x, scope *in);

// yaml.c

value load_yaml(expander *x, const char *path);

// expand.c

// Append to `out` what the children of `element` expand to.
void expand_children(expander *x, scope *in, const node *element, node *out);

// An attribute as it is written; fails if it is absent.
const char *require_attribute(expander *x, const node *element, const char *name);

// definitions.c

void define_property(expander *x, scope *in, const node *element);
void define_macro(expander *x, scope *in, const node *element);

// Append to `out` the expansion of `element`, which is a call of the macro `name`.
void call_macro(expander *x, scope *in, const node *element, const char *name, node *out);

#endif
