#include "common/tree.h"

enum { DEEPEST_INDENT = 64 };

node *add_node(arena *memory, node *parent, mdl_node_kind kind, const char *text) {
  node *added = NEW(memory, node, 1);
  *added = (node){.kind = kind, .text = text};
  if (parent) {
    *(parent->last ? &parent->last->next : &parent->first) = added;
    parent->last = added;
  }
  return added;
}

node *add_element(arena *memory, node *parent, const char *name, const char *const *attributes) {
  node *added = add_node(memory, parent, MDL_NODE_ELEMENT, name);
  for (; attributes && *attributes; attributes += 2) {
    if (attributes[1]) {
      PUSH(memory, &added->attributes, (attribute){attributes[0], attributes[1]});
    }
  }
  return added;
}

// As XML prescribes, tabs and line ends in a value are spaces.
static const char *flatten(arena *memory, const char *value) {
  char *copy = strpbrk(value, "\t\n") ? format(memory, "%s", value) : NULL;
  for (char *at = copy; at && (at = strpbrk(at, "\t\n")) != NULL;) {
    *at = ' ';
  }
  return copy ? copy : value;
}

static node *copy_node(arena *memory, node *parent, const mdl_node *source) {
  node *copy = add_element(memory, parent, source->text, source->attributes);
  copy->kind = source->kind;
  copy->origin.node = source;
  for (size_t i = 0; i < copy->attributes.count; i++) {
    copy->attributes.items[i].value = flatten(memory, copy->attributes.items[i].value);
  }
  for (const mdl_node *child = source->first_child; child; child = child->next) {
    copy_node(memory, copy, child);
  }
  return copy;
}

static void release_document(void *document) { mdl_document_free(document); }

node *parse_tree(const job *work, const mdl_bytes *bytes, const char *path) {
  enum { DEEPEST = 1000 };  // the trees here are walked recursively
  mdl_options options = *work->options;
  options.max_depth = DEEPEST;
  mdl_document *document = arena_own(
      work->memory, mdl_document_parse(bytes->data, bytes->size, path, &options, work->diags),
      release_document);
  return document ? copy_node(work->memory, NULL, mdl_document_root(document)) : NULL;
}

static attribute *find_attribute(const node *element, const char *name) {
  for (size_t i = 0; element && i < element->attributes.count; i++) {
    if (same(element->attributes.items[i].name, name)) {
      return &element->attributes.items[i];
    }
  }
  return NULL;
}

const char *attribute_of(const node *element, const char *name) {
  const attribute *found = find_attribute(element, name);
  return found ? found->value : NULL;
}

void set_attribute(arena *memory, node *element, const char *name, const char *value) {
  attribute *found = find_attribute(element, name);
  if (found) {
    found->value = value;
  } else {
    PUSH(memory, &element->attributes, (attribute){name, value});
  }
}

static bool is_named(const node *at, const char *name) {
  return at->kind == MDL_NODE_ELEMENT && same(at->text, name);
}

void remove_children(node *parent, const char *name) {
  parent->last = NULL;
  for (node **link = &parent->first; *link;) {
    if (is_named(*link, name)) {
      *link = (*link)->next;
    } else {
      parent->last = *link;
      link = &(*link)->next;
    }
  }
}

static node *first_named(node *at, const char *name) {
  while (at && !is_named(at, name)) {
    at = at->next;
  }
  return at;
}

node *child_named(const node *parent, const char *name) {
  return parent ? first_named(parent->first, name) : NULL;
}

node *next_named(const node *element) {
  return element ? first_named(element->next, element->text) : NULL;
}

const char *text_in(const node *element) {
  const node *at = element ? element->first : NULL;
  while (at && at->kind != MDL_NODE_TEXT) {
    at = at->next;
  }
  return at ? at->text : NULL;
}

static void put_escaped(buffer *out, const char *text, const char *special) {
  static const char *const entities[] = {
      ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",  ['"'] = "&quot;",
      ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;"};
  while (*text) {
    const size_t plain = strcspn(text, special);
    put_bytes(out, text, plain);
    text += plain;
    if (*text) {
      put(out, entities[(unsigned char)*text++]);
    }
  }
}

// A comment cannot hold "--", nor end in "-".
static void put_comment(buffer *out, const char *text) {
  put(out, "<!--");
  for (const char *at = text; *at; at++) {
    put_bytes(out, at, 1);
    put(out, *at == '-' && (at[1] == '-' || !at[1]) ? " " : "");
  }
  put(out, "-->");
}

typedef struct printer {
  buffer *out;
  line_table *lines;
  size_t counted;  // the bytes whose lines are in the table
} printer;

static void mark_lines(printer *self, const node *element) {
  for (; self->lines && self->counted < self->out->size; self->counted++) {
    if (!self->counted || self->out->data[self->counted - 1] == '\n') {
      PUSH(self->out->memory, self->lines, element);
    }
  }
}

static void start_line(buffer *out, size_t depth) {
  put_format(out, "\n%*s", 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
}

static void print_node(printer *self, const node *at, size_t depth) {
  buffer *out = self->out;
  if (at->kind == MDL_NODE_TEXT) {
    put_escaped(out, at->text, "&<>\r");
    return;
  }
  if (at->kind == MDL_NODE_COMMENT) {
    put_comment(out, at->text);
    return;
  }
  put_format(out, "<%s", at->text);
  mark_lines(self, at);
  for (size_t i = 0; i < at->attributes.count; i++) {
    put_format(out, " %s=\"", at->attributes.items[i].name);
    put_escaped(out, at->attributes.items[i].value, "&<>\"\t\n\r");
    put(out, "\"");
  }
  put(out, at->first ? ">" : "/>");
  const bool has_layout = !text_in(at);  // beside text, a line end would be text too
  for (const node *child = at->first; child; child = child->next) {
    if (has_layout) {
      start_line(out, depth + 1);
    }
    print_node(self, child, depth + 1);
    mark_lines(self, at);
  }
  if (at->first && has_layout) {
    start_line(out, depth);
  }
  if (at->first) {
    put_format(out, "</%s>", at->text);
  }
}

void print_tree(buffer *out, const node *root, line_table *lines) {
  print_node(&(printer){out, lines, 0}, root, 0);
  put(out, "\n");
}
