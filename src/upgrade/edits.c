// Changes to the text of XML files that leave all else as it is written.
#include "upgrade/edits.h"

#include <string.h>

#include "xml/encoding.h"
#include "xml/token.h"

static void add(mdl_splices *splices, const mdl_source *source, mdl_span span, const char *text) {
  if (text) {
    (void)MDL_PUSH(splices->arena, &splices->list, (mdl_splice){mdl_span_loc(source, span), text});
  }
}

static void scan_start_tag(mdl_token *token, mdl_loc element) {
  const char *start = element.source->text + element.offset;
  token->text = (mdl_span){start, start};
  (void)mdl_token_next(token, element.source);
}

// From the start tag to the tag that ends the element, which may be the same.
static void scan_to_end(mdl_token *token, const mdl_source *source) {
  size_t open = token->kind == MDL_TOKEN_START_TAG;
  while (open && mdl_token_next(token, source)) {
    open += token->kind == MDL_TOKEN_START_TAG;
    open -= token->kind == MDL_TOKEN_END_TAG;
  }
}

static const char *before_space(const mdl_source *source, const char *at) {
  while (at > source->text && mdl_xml_is_space(at[-1])) {
    at--;
  }
  return at;
}

void mdl_splice_set(mdl_splices *splices, mdl_loc element, const char *name, const char *value) {
  mdl_token token;
  const mdl_token_attr *attr = mdl_token_find_attr(&token, element, name);
  if (attr) {
    add(splices, element.source, attr->value, value);
  } else if (value) {
    const char *end =
        token.attr_count ? token.attrs[token.attr_count - 1].value.end + 1 : token.body.end;
    add(splices, element.source, (mdl_span){end, end},
        mdl_arena_format(splices->arena, " %s=\"%s\"", name, value));
  }
}

void mdl_splice_unset(mdl_splices *splices, mdl_loc element, const char *name) {
  mdl_splice_replace(splices, element, name, "");
}

void mdl_splice_rename(mdl_splices *splices, mdl_loc element, const char *name, const char *text) {
  mdl_token token;
  const mdl_token_attr *attr = mdl_token_find_attr(&token, element, name);
  if (attr) {
    add(splices, element.source, attr->name, text);
  }
}

void mdl_splice_replace(mdl_splices *splices, mdl_loc element, const char *name, const char *text) {
  mdl_token token;
  const mdl_token_attr *attr = text ? mdl_token_find_attr(&token, element, name) : NULL;
  if (attr) {
    const char *end = attr->value.end + 1;
    // The space before it goes too, unless the next attribute has none of its own.
    const bool tidy = !*text && (mdl_xml_is_space(*end) || *end == '/' || *end == '>');
    const char *begin = tidy ? before_space(element.source, attr->name.begin) : attr->name.begin;
    add(splices, element.source, (mdl_span){begin, end}, text);
  }
}

void mdl_splice_retag(mdl_splices *splices, mdl_loc element, const char *name) {
  mdl_token token;
  scan_start_tag(&token, element);
  add(splices, element.source, token.body, name);
  scan_to_end(&token, element.source);
  if (token.kind == MDL_TOKEN_END_TAG) {
    add(splices, element.source, token.body, name);
  }
}

void mdl_splice_delete(mdl_splices *splices, mdl_loc element) {
  mdl_token token;
  scan_start_tag(&token, element);
  const char *begin = before_space(element.source, token.text.begin);
  scan_to_end(&token, element.source);
  add(splices, element.source, (mdl_span){begin, token.text.end}, "");
}

void mdl_splice_append(mdl_splices *splices, const mdl_source *source, const char *line) {
  const char *end = source->text + source->size;
  const char *newline = memchr(source->text, '\r', source->size) ? "\r\n" : "\n";
  const bool is_ended = end[-1] == '\n';
  add(splices, source, (mdl_span){end, end},
      line ? mdl_arena_join(splices->arena, is_ended ? "" : newline, line, is_ended ? newline : "")
           : NULL);
}

void mdl_splice_prepend(mdl_splices *splices, mdl_loc element, const char *text) {
  mdl_token token;
  scan_start_tag(&token, element);
  const char *at = token.text.end;
  if (token.kind == MDL_TOKEN_EMPTY_TAG) {
    add(splices, element.source, (mdl_span){at - strlen("/>"), at},
        mdl_arena_format(splices->arena, ">%s</%.*s>", text, (int)mdl_span_length(token.body),
                         token.body.begin));
    return;
  }
  const int indent = (int)strspn(at, " \t\r\n");
  add(splices, element.source, (mdl_span){at, at},
      mdl_arena_format(splices->arena, "%.*s%s", indent, at, text));
}

// The text is UTF-8 by now, whatever the file was. Returns how much of it is copied.
static size_t copy_declaration(const mdl_source *source, mdl_buffer *out) {
  mdl_token token;
  mdl_token_rewind(&token, source);
  if (!mdl_token_next(&token, source) || !mdl_token_is_declaration(&token)) {
    return 0;
  }
  const mdl_span encoding = mdl_xml_declared_encoding(token.text);
  if (mdl_span_length(encoding) == 0 || mdl_span_spells(encoding, "utf-8")) {
    return 0;
  }
  mdl_buffer_bytes(out, source->text, (size_t)(encoding.begin - source->text));
  mdl_buffer_string(out, "UTF-8");
  return (size_t)(encoding.end - source->text);
}

void mdl_splices_apply(const mdl_source *source, const mdl_splice *splices, size_t count,
                       mdl_buffer *out) {
  size_t copied = copy_declaration(source, out);
  for (size_t i = 0; i < count; i++) {
    const mdl_loc span = splices[i].span;
    // One inside an element that is deleted has nothing left to change.
    if (span.offset >= copied) {
      mdl_buffer_bytes(out, source->text + copied, span.offset - copied);
      mdl_buffer_string(out, splices[i].text);
      copied = (size_t)span.offset + span.length;
    }
  }
  mdl_buffer_bytes(out, source->text + copied, source->size - copied);
}
