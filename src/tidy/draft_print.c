// Printing a draft. Indenting, wrapping and the order of attributes are left to the formatter.
#include <string.h>

#include "tidy/draft.h"
#include "xml/span.h"

// The line ends of a list are its author's rows. Those of other text are part of the value.
static void put_escaped(mdl_buffer *out, const char *text, bool keeps_rows) {
  for (const char *run = text;; text++) {
    const bool is_control = (unsigned char)*text < ' ' && !(keeps_rows && mdl_xml_is_space(*text));
    if (!is_control && !strchr("&<\"", *text)) {
      continue;
    }
    mdl_buffer_bytes(out, run, (size_t)(text - run));
    run = text + 1;
    if (!*text) {
      return;
    }
    if (is_control) {
      mdl_buffer_format(out, "&#%d;", *text);
    } else {
      mdl_buffer_string(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&quot;");
    }
  }
}

static void put_start(mdl_buffer *out, const mdl_draft_node *node) {
  mdl_buffer_string(out, node->trails ? " " : node->after_gap ? "\n\n" : "\n");
  if (!node->name) {
    mdl_buffer_string(out, node->text);
    return;
  }
  mdl_buffer_char(out, '<');
  mdl_buffer_string(out, node->name);
  for (size_t i = 0; i < node->attrs.count; i++) {
    const mdl_draft_attr *attr = &node->attrs.items[i];
    mdl_buffer_char(out, ' ');
    mdl_buffer_string(out, attr->name);
    mdl_buffer_string(out, "=\"");
    put_escaped(out, attr->text,
                attr->row && (attr->row->type < MDL_TYPE_KEYWORD || attr->row->max_count != 1));
    mdl_buffer_char(out, '"');
  }
  mdl_buffer_char(out, '>');
  if (node->text) {
    put_escaped(out, node->text, true);
  }
}

static void put_end(mdl_buffer *out, const mdl_draft_node *node) {
  if (node->name) {
    mdl_buffer_string(out, node->first_child && !node->text ? "\n</" : "</");
    mdl_buffer_string(out, node->name);
    mdl_buffer_char(out, '>');
  }
}

void mdl_draft_print(const mdl_draft *draft, mdl_buffer *out) {
  for (const mdl_draft_node *node = draft->top->first_child; node;) {
    put_start(out, node);
    if (node->first_child) {
      node = node->first_child;
      continue;
    }
    put_end(out, node);
    while (!node->next && node->parent) {
      node = node->parent;
      put_end(out, node);
    }
    node = node->next;
  }
}
