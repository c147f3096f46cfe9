// ${expressions} and $(commands) in text, and the files that they lead to.
#include <stdlib.h>
#include <strings.h>

#include "xacro/expander.h"

const char *template_argument(expander *x, const char *name) {
  const char *given = map_find(&x->arguments, name);
  map_enter(x->memory, &x->asked, name)->value = x;
  if (!given) {
    report(x->work, "template", x->at, "the argument '%s' has no value", name);
    mdl_diags_add_hint(x->work->diags,
                       format(x->memory, "give it after the file: %s:=VALUE", name));
    give_up(x);
  }
  return given;
}

static _Noreturn void refuse_package(expander *x, const char *name) {
  report(x->work, "missing-file", x->at, "found no package '%s'", name);
  hint_package(x->work, name);
  give_up(x);
}

static const char *find_package(expander *x, const char *name) {
  entry *known = map_enter(x->memory, &x->packages, name);
  if (!known->value) {
    spend(x, 10 * (uint64_t)FILE_COST);
    // A manifest tells the package from a mere folder of its name.
    const char *manifest = locate(x->work, format(x->memory, "package://%s/package.xml", name));
    const char *address = format(x->memory, "package://%s", name);
    const char *folder = manifest ? path_folder(x->memory, manifest) : locate(x->work, address);
    if (!folder && !x->settings->defers_packages) {
      refuse_package(x, name);
    }
    known->value = (void *)(folder ? folder : address);
  }
  return known->value;
}

const char *resolve_path(expander *x, const char *path) {
  spend(x, FILE_COST);
  const char *package = after(path, "package://");
  const char *found =
      package ? locate(x->work, path) : path_join(x->memory, path_folder(x->memory, x->file), path);
  if (!found && package) {
    refuse_package(x, copy_text(x->memory, package, strcspn(package, "/")));
  }
  return found;
}

const mdl_bytes *read_file(expander *x, const char *role, const char *path) {
  const mdl_bytes *bytes = load_file(x->work, x->memory, x->at, role, path);
  if (!bytes) {
    give_up(x);
  }
  spend(x, bytes->size / 2);
  return bytes;
}

// env, optenv, find, dirname, cwd or arg. `name` and `rest` are the words that follow.
static const char *run_command(expander *x, const char *command, const char *name,
                               const char *rest) {
  if (is_among(command, "dirname cwd") && !name) {
    spend(x, FILE_COST);
    return path_absolute(x->memory, *command == 'c' ? "." : path_folder(x->memory, x->file));
  }
  if (!is_among(command, "arg env find find-pkg-share optenv")) {
    fail(x, "there is no $(%s); there are arg, cwd, dirname, env, eval, find and optenv", command);
  }
  if (!name || (*rest && !same(command, "optenv"))) {
    fail(x, "$(%s) takes one name", command);
  }
  if (*command == 'a' || *command == 'f') {
    return *command == 'a' ? template_argument(x, name) : find_package(x, name);
  }
  const char *set = getenv(name);
  if (!set && same(command, "env")) {
    fail(x, "the environment has no variable '%s'", name);
  }
  return set ? set : rest;
}

static value typed_argument(expander *x, const char *text) {
  const bool is_truth = strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
  const value number = interpret(x, make_str(text));
  return is_truth ? make_bool(strcasecmp(text, "true") == 0)
         : number.kind == VALUE_INT || (is_number(number) && strchr(text, '.')) ? number
                                                                                : make_str(text);
}

static value command_function(expander *x, const arguments *args) {
  const char *name = args->given.count ? text_of(x, args->given.items[0]) : NULL;
  const char *result =
      run_command(x, args->callee, name, show(x, argument(args, 1, NULL, make_str(""))));
  return same(args->callee, "arg") ? typed_argument(x, result) : make_str(result);
}

// Its names are the arguments and the commands, and not the properties.
static const char *run_eval(expander *x, const char *text) {
  static const builtin commands[] = {
      {"arg", command_function, 1, 1, NULL},     {"env", command_function, 1, 1, NULL},
      {"optenv", command_function, 1, 2, NULL},  {"find", command_function, 1, 1, NULL},
      {"dirname", command_function, 0, 0, NULL}, {0}};
  scope *names = new_scope(x, x->builtins);
  for (const entry *at = x->arguments.first; at; at = at->next) {
    bind(x, names, at->key, typed_argument(x, at->value));
  }
  bind_builtins(x, names, commands);
  bind(x, names, "true", make_bool(true));
  bind(x, names, "false", make_bool(false));
  return show(x, evaluate_text(x, names, text));
}

static const char *run_line(expander *x, const char *line) {
  const char *command = next_word(x->memory, &line);
  if (same(command, "eval")) {
    return run_eval(x, line);
  }
  const char *name = next_word(x->memory, &line);
  return run_command(x, command ? command : "", name, line + strspn(line, BLANKS));
}

// ROS ends at the first closing bracket. Reading past those that are nested or quoted only adds to
// what it accepts.
size_t substitution_length(expander *x, const char *text) {
  const char closer = text[1] == '{' ? '}' : ')';
  size_t first_closer = 0;
  size_t depth = 0;
  char quote = '\0';
  for (size_t i = 1; text[i]; i++) {
    spend(x, i % 4 == 0);
    first_closer = !first_closer && text[i] == closer ? i + 1 : first_closer;
    if (quote) {
      i += text[i] == '\\' && text[i + 1] == quote;
      quote = text[i] == quote && text[i - 1] != '\\' ? '\0' : quote;
    } else if (text[i] == '\'' || text[i] == '"') {
      quote = text[i];
    } else if (text[i] == text[1]) {
      depth++;
    } else if (text[i] == closer && --depth == 0) {
      return i + 1;
    }
  }
  return first_closer;
}

// Plain text or one substitution, moving `*at` past it.
static value next_piece(expander *x, scope *in, const char **at) {
  const char *start = *at;
  const size_t dollars = strspn(start, "$");
  const bool opens = dollars && (start[dollars] == '{' || start[dollars] == '(');
  if (!opens || dollars > 1) {  // `$${` stands for `${`
    *at += dollars + strcspn(start + dollars, "$");
    return make_str(copy_text(x->memory, start + opens, (size_t)(*at - start) - opens));
  }
  const size_t length = substitution_length(x, start);
  if (!length) {
    fail(x, "'%.2s' is never closed", start);
  }
  *at += length;
  const char *inside = show(x, substitute(x, in, copy_text(x->memory, start + 2, length - 3)));
  return start[1] == '{' ? evaluate_text(x, in, inside) : make_str(run_line(x, inside));
}

value substitute(expander *x, scope *in, const char *text) {
  if (!memchr(text, '$', measure(x, text))) {
    return make_str(text);
  }
  descend(x);
  value result = next_piece(x, in, &text);
  if (*text) {
    buffer joined = {.memory = x->memory};
    put(&joined, show(x, result));
    while (*text) {
      put(&joined, show(x, next_piece(x, in, &text)));
    }
    result = make_str(buffer_text(&joined));
  }
  ascend(x);
  return result;
}

value evaluate_attribute(expander *x, scope *in, const node *element, const char *name) {
  const char *text = require_attribute(x, element, name);
  x->at.node = element->origin.node;
  x->at.attribute = name;
  return substitute(x, in, text);
}
