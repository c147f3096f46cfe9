// Reading one element that comes from a program, not from a file.
#include "read/fragment.h"

#include <string.h>

#include "base/text.h"
#include "read/reader.h"
#include "xml/print.h"

// Only UTF-8 can be saved and read back as the same bytes.
static bool is_utf8(const char *text, size_t size) {
  for (size_t at = 0, length = 0; at < size; at += length) {
    uint32_t character = 0;
    length = mdl_utf8_decode(text + at, size - at, &character);
    if (!length) {
      return false;
    }
  }
  return true;
}

static bool give_source(const mdl_context *context, mdl_arena *arena, mdl_xml_node *node) {
  mdl_buffer text = {.heap = context->heap};
  mdl_xml_printer printer = {.out = &text};
  mdl_xml_open(&printer, node->name);
  for (uint32_t i = 0; i < node->attr_count; i++) {
    mdl_xml_text(&printer, node->attrs[i].name, node->attrs[i].value);
  }
  mdl_xml_close(&printer);
  mdl_xml_printer_free(&printer);
  mdl_source *source = MDL_NEW(arena, mdl_source, 1);
  const char *kept = text.failed ? NULL : mdl_arena_text(arena, text.data, text.size);
  const bool ok = source && kept && mdl_source_set_text(source, arena, kept, text.size);
  if (ok) {
    source->path = "<edit>";
    node->loc = (mdl_loc){source, 0, (uint32_t)strlen(node->name) + 1};
  }
  mdl_buffer_free(&text);
  return ok;
}

static bool make_node(mdl_reader *reader, mdl_arena *source_arena, const char *tag,
                      const char *const *attributes, mdl_xml_node *node) {
  const mdl_context *context = reader->context;
  size_t count = 0;
  for (; attributes && attributes[2 * count]; count++) {
    if (!attributes[2 * count + 1]) {
      return mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0}, "'%s' of <%s> has no value",
                        attributes[2 * count], tag);
    }
  }
  *node = (mdl_xml_node){.name = tag, .attrs = MDL_NEW(&reader->trees, mdl_xml_attr, count)};
  for (; node->attrs && node->attr_count < count; attributes += 2) {
    const mdl_xml_attr attr = {attributes[0], attributes[1], strlen(attributes[1])};
    if (!is_utf8(attr.value, attr.length) || mdl_xml_find_attr(node, attr.name)) {
      return mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0}, "'%s' of <%s> is %s", attr.name,
                        tag, is_utf8(attr.value, attr.length) ? "given twice" : "not UTF-8");
    }
    node->attrs[node->attr_count++] = attr;
  }
  return node->attrs && give_source(context, source_arena, node);
}

static mdl_reader reader_for(const mdl_context *context, mdl_spec *spec) {
  return (mdl_reader){
      .context = context, .arena = spec->arena, .trees = {.heap = context->heap}, .spec = spec};
}

mdl_element *mdl_read_fragment(const mdl_context *context, mdl_spec *spec, mdl_element *parent,
                               const char *tag, const char *const *attributes) {
  mdl_reader reader = reader_for(context, spec);
  mdl_xml_node node;
  mdl_element *element = make_node(&reader, spec->arena, tag, attributes, &node)
                             ? mdl_read_child(&reader, &node, parent)
                             : NULL;
  mdl_arena_free(&reader.trees);
  return element;
}

// The element keeps its location, so this text is not kept and repeated edits take no memory.
bool mdl_read_amendment(const mdl_context *context, mdl_spec *spec, mdl_element *element,
                        const char *const *attributes) {
  mdl_reader reader = reader_for(context, spec);
  const mdl_loc loc = element->loc;
  mdl_xml_node node;
  const bool ok = make_node(&reader, &reader.trees, element->tag->name, attributes, &node) &&
                  mdl_read_more(&reader, &node, element);
  element->loc = loc;
  mdl_arena_free(&reader.trees);
  return ok;
}
