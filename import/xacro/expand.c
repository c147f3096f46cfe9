// Walking a template, and building what it expands to.
#include <libxml/chvalid.h>
#include <libxml/tree.h>

#include "xacro/expander.h"

enum { NODE_COST = 16, WARNING_COST = 2000 };

static void expand_element(expander *x, scope *in, const node *element, const char *name,
                           node *out);

const char *require_attribute(expander *x, const node *element, const char *name) {
  spend(x, element->attributes.count);
  const char *text = attribute_of(element, name);
  if (!text) {
    x->at.attribute = NULL;
    fail(x, "<%s> needs the attribute '%s'", element->text, name);
  }
  return text;
}

// What comes from arguments, the environment and YAML files need not be fit for XML.
static const char *checked_text(expander *x, value v) {
  const char *text = show(x, v);
  const size_t size = strlen(text);
  spend(x, size / 2);
  for (size_t i = 0; i < size;) {
    int length = size - i < 4 ? (int)(size - i) : 4;
    const int character = xmlGetUTF8Char((const unsigned char *)text + i, &length);
    if (character < 0 || !xmlIsCharQ(character)) {
      fail(x, "the result '%s' has a character that XML cannot hold", text);
    }
    i += (size_t)length;
  }
  return text;
}

static const char *checked_name(expander *x, value v) {
  const char *name = checked_text(x, v);
  if (xmlValidateQName((const xmlChar *)name, 0) != 0) {
    fail(x, "'%s' cannot be a name in XML", name);
  }
  return name;
}

static void put_attribute(expander *x, node *out, const char *name, const char *text) {
  spend(x, NODE_COST + (out->attributes.count + 1) * (1 + measure(x, name) / 16));
  set_attribute(x->memory, out, name, text);
}

// Prefixes that an included file or a macro declares must still be declared in the result.
static void lift_namespaces(expander *x, const node *element) {
  for (size_t i = 0; i < element->attributes.count; i++) {
    const attribute *at = &element->attributes.items[i];
    if (after(at->name, "xmlns:") && !same(at->name, "xmlns:xacro")) {
      put_attribute(x, x->root, at->name, checked_text(x, make_str(at->value)));
    }
  }
}

static node *copy_element(expander *x, scope *in, const node *element, const char *name,
                          node *out) {
  node *copy = add_element(x->memory, out, name, NULL);
  copy->origin = (place){element->origin.node, NULL,
                         element->origin.calls ? element->origin.calls : x->at.calls};
  x->root = x->root ? x->root : copy;
  for (size_t i = 0; i < element->attributes.count; i++) {
    const char *key = element->attributes.items[i].name;
    const bool is_target = same(key, "xacro:targetNamespace");
    if (is_target || (!after(key, "xacro:") && !same(key, "xmlns:xacro"))) {
      put_attribute(x, copy, is_target ? "xmlns" : key,
                    checked_text(x, evaluate_attribute(x, in, element, key)));
    }
  }
  expand_children(x, in, element, copy);
  return copy;
}

static void include_file(expander *x, scope *in, const char *path, node *out) {
  entry *known = map_enter(x->memory, &x->documents, path);
  if (!known->value) {
    spend(x, FILE_COST);
    known->value = parse_tree(x->work, read_file(x, "included file", path), path);
  }
  if (!known->value) {
    give_up(x);
  }
  const place site = x->at;
  const char *outer_file = x->file;
  call *frame = NEW(x->memory, call, 1);
  *frame = (call){site.node, NULL, site.calls};
  x->at.calls = frame;
  x->file = path;
  lift_namespaces(x, known->value);
  expand_children(x, in, known->value, out);
  x->file = outer_file;
  x->at = site;
}

// Wildcards in folders could have a whole disk searched.
static words files_to_include(expander *x, const char *wanted) {
  const char *pattern = path_name(wanted);
  const char *path = resolve_path(x, wanted);
  words paths = {0};
  if (!strpbrk(pattern, "*?[") || path_exists(path)) {
    PUSH(x->memory, &paths, path);
    return paths;
  }
  spend(x, 10 * (uint64_t)FILE_COST);
  paths = path_matches(x->memory, path_folder(x->memory, path), pattern);
  if (!paths.count) {
    report(x->work, "template-note", x->at, "no file matches '%s'", wanted);
  }
  return paths;
}

static void include(expander *x, scope *in, const node *element, node *out) {
  scope *target = in;
  const char *space = attribute_of(element, "ns");
  if (space && *space) {
    target = new_scope(x, in);
    target->is_namespace = true;
    bind(x, in, show(x, evaluate_attribute(x, in, element, "ns")),
         (value){VALUE_NAMESPACE, .scope = target});
  }
  const bool is_optional = attribute_of(element, "optional") &&
                           is_satisfied(x, evaluate_attribute(x, in, element, "optional"));
  const words paths = files_to_include(x, show(x, evaluate_attribute(x, in, element, "filename")));
  for (size_t i = 0; i < paths.count; i++) {
    if (!is_optional || path_exists(paths.items[i])) {
      include_file(x, target, paths.items[i], out);
    }
  }
}

static void property(expander *x, scope *in, const node *element, node *out) {
  (void)out;
  define_property(x, in, element);
}

static void macro(expander *x, scope *in, const node *element, node *out) {
  (void)out;
  lift_namespaces(x, element);
  define_macro(x, in, element);
}

static void declare_argument(expander *x, scope *in, const node *element, node *out) {
  (void)out;
  const char *name = text_of(x, make_str(require_attribute(x, element, "name")));
  map_enter(x->memory, &x->asked, name)->value = x;
  if (!map_find(&x->arguments, name) && attribute_of(element, "default")) {
    const char *fallback = show(x, evaluate_attribute(x, in, element, "default"));
    map_enter(x->memory, &x->arguments, name)->value = (void *)fallback;
  }
}

static void if_true(expander *x, scope *in, const node *element, node *out) {
  if (is_satisfied(x, evaluate_attribute(x, in, element, "value"))) {
    expand_children(x, in, element, out);
  }
}

static void if_false(expander *x, scope *in, const node *element, node *out) {
  if (!is_satisfied(x, evaluate_attribute(x, in, element, "value"))) {
    expand_children(x, in, element, out);
  }
}

static void insert_block(expander *x, scope *in, const node *element, node *out) {
  const char *name = show(x, evaluate_attribute(x, in, element, "name"));
  const char *key = format(x->memory, "**%s", name);
  const node *contents = find_block(x, in, key);
  const node *whole = contents ? NULL : find_block(x, in, key + 1);
  if (contents) {
    expand_children(x, in, contents, out);
  } else if (whole) {
    x->at.node = whole->origin.node;
    expand_element(x, in, whole, whole->text, out);
  } else {
    fail(x, "no block is named '%s'", name);
  }
}

static void named_element(expander *x, scope *in, const node *element, node *out) {
  expand_element(x, in, element, checked_name(x, evaluate_attribute(x, in, element, "xacro:name")),
                 out);
}

static void named_attribute(expander *x, scope *in, const node *element, node *out) {
  const char *name = checked_name(x, evaluate_attribute(x, in, element, "name"));
  put_attribute(x, out, name, checked_text(x, evaluate_attribute(x, in, element, "value")));
}

static void named_call(expander *x, scope *in, const node *element, node *out) {
  call_macro(x, in, element, show(x, evaluate_attribute(x, in, element, "macro")), out);
}

static const struct directive {
  const char *name;
  void (*run)(expander *x, scope *in, const node *element, node *out);
  const char *attributes;  // NULL if it takes any
} directives[] = {
    {"property", property, "name value default remove scope lazy_eval"},
    {"macro", macro, "name params"},
    {"if", if_true, "value"},
    {"unless", if_false, "value"},
    {"include", include, "filename ns optional"},
    {"arg", declare_argument, "name default"},
    {"insert_block", insert_block, "name"},
    {"element", named_element, NULL},
    {"attribute", named_attribute, "name value"},
    {"call", named_call, NULL},
};

static void warn_of_unknown_attributes(expander *x, const node *element, const char *known) {
  spend(x, element->attributes.count);
  for (size_t i = 0; known && i < element->attributes.count; i++) {
    const char *name = element->attributes.items[i].name;
    if (!is_among(name, known) && !after(name, "xmlns") && !after(name, "xacro:")) {
      spend(x, WARNING_COST);
      report(x->work, "dropped", place_of(element, name), "<%s> has no attribute '%s'",
             element->text, name);
    }
  }
}

static void expand_element(expander *x, scope *in, const node *element, const char *name,
                           node *out) {
  const char *own = after(name, "xacro:");
  const struct directive *found = NULL;
  for (size_t i = 0; own && i < COUNT_OF(directives); i++) {
    found = same(directives[i].name, own) ? &directives[i] : found;
  }
  descend(x);
  spend(x, NODE_COST + strlen(name));
  if (found) {
    warn_of_unknown_attributes(x, element, found->attributes);
    found->run(x, in, element, out);
  } else if (own) {
    call_macro(x, in, element, own, out);
  } else {
    copy_element(x, in, element, name, out);
  }
  ascend(x);
}

// The first node after a run of comments.
static const node *skip_comments(expander *x, const node *at) {
  for (; at && at->kind == MDL_NODE_COMMENT; at = at->next) {
    measure(x, at->text);
  }
  return at;
}

// Comments before an element of xacro describe the template, and not the result.
static const node *expand_comments(expander *x, scope *in, const node *first, node *out) {
  const node *end = skip_comments(x, first);
  if (end && end->kind == MDL_NODE_ELEMENT && after(end->text, "xacro:")) {
    return end;
  }
  bool evaluates = false;
  for (const node *at = first; at != end; at = at->next) {
    x->at.node = at->origin.node;
    if (strstr(at->text, "xacro:eval-comments")) {
      evaluates = !strstr(at->text, "xacro:eval-comments:off");
    } else {
      spend(x, NODE_COST + strlen(at->text));
      add_node(x->memory, out, MDL_NODE_COMMENT,
               checked_text(x, evaluates ? substitute(x, in, at->text) : make_str(at->text)));
    }
  }
  return end;
}

void expand_children(expander *x, scope *in, const node *element, node *out) {
  const place outer = x->at;
  for (const node *at = element->first; at;) {
    x->at = (place){at->origin.node, NULL, outer.calls};
    if (at->kind == MDL_NODE_COMMENT) {
      at = expand_comments(x, in, at, out);
      continue;
    }
    if (at->kind == MDL_NODE_ELEMENT) {
      expand_element(x, in, at, at->text, out);
    } else {
      spend(x, NODE_COST);
      const char *text = checked_text(x, substitute(x, in, at->text));
      if (!is_blank(text)) {
        add_node(x->memory, out, MDL_NODE_TEXT, text)->origin = x->at;
      }
    }
    at = at->next;
  }
  x->at = outer;
}

bool is_template(const node *root) {
  bool found = root->kind == MDL_NODE_ELEMENT &&
               (after(root->text, "xacro:") || attribute_of(root, "xmlns:xacro"));
  for (const node *child = root->first; child && !found; child = child->next) {
    found = is_template(child);
  }
  return found;
}

static void expand_root(expander *x, const node *root) {
  for (size_t i = 0; i < x->settings->arguments.count; i++) {
    const char *given = x->settings->arguments.items[i];
    const char *mark = strstr(given, ":=");
    map_enter(x->memory, &x->arguments, copy_text(x->memory, given, (size_t)(mark - given)))
        ->value = (void *)(mark + 2);
  }
  x->builtins = new_builtins(x);
  x->globals = new_scope(x, x->builtins);
  limit_memory(x);
  copy_element(x, x->globals, root, root->text, NULL);
  for (const entry *at = x->arguments.first; at; at = at->next) {
    if (!map_find(&x->asked, at->key) && !x->settings->allows_unused_arguments) {
      report(x->work, "dropped", root->origin, "the template does not use the argument '%s'",
             (const char *)at->key);
    }
  }
}

node *expand_template(job *work, const node *root, const xacro_settings *settings) {
  expander *x = NEW(work->memory, expander, 1);
  *x = (expander){.work = work,
                  .memory = work->memory,
                  .settings = settings,
                  .at = root->origin,
                  .file = work->path};
  if (setjmp(x->escape) == 0) {
    expand_root(x, root);
  } else {
    x->root = NULL;
  }
  work->memory->limit = 0;
  return x->root;
}
