// The formatter's layout of one start tag: the order, quotes and wrapping of its attributes.
#include "xml/format_tag.h"

#include "xml/characters.h"

enum {
  CONTINUATION_INDENT = 4,  // twice that of a child, so that the two are told apart
  ROW_INDENT = 2,           // of a table that starts below its attribute's name
};

// Where the next character of a tag goes.
typedef struct pen {
  mdl_buffer *out;
  size_t column;
  size_t limit;
} pen;

typedef struct attribute {
  mdl_span name;
  mdl_span value;
  bool is_list;
  bool has_rows;
  size_t tail;  // the width of what must follow the value on its line
} attribute;

void mdl_format_verbatim(mdl_buffer *out, mdl_span text) {
  const size_t length = mdl_span_length(text);
  char *room = mdl_buffer_reserve(out, length);
  if (room) {
    memcpy(room, text.begin, length);
    out->size += mdl_xml_unescape(room, length, false);
  }
}

void mdl_format_new_line(mdl_buffer *out, bool blank, size_t indent) {
  mdl_buffer_string(out, blank ? "\n\n" : "\n");
  char *room = mdl_buffer_reserve(out, indent);
  if (room) {
    memset(room, ' ', indent);
    out->size += indent;
  }
}

size_t mdl_count_line_ends(mdl_span text) {
  size_t count = 0;
  while (text.begin < text.end) {
    const size_t length = mdl_xml_line_end(text);
    count += length > 0;
    text.begin += length ? length : 1;
  }
  return count;
}

// What a character of a value must become for the file to be well-formed; NULL if it can stay.
static const char *mended(mdl_span rest) {
  if (*rest.begin == '&' && !mdl_xml_read_reference(rest).length) {
    return "&amp;";
  }
  return *rest.begin == '<' ? "&lt;" : NULL;
}

static size_t width_of(mdl_span text) {
  size_t width = 0;
  for (; text.begin < text.end; text.begin++) {
    const char *replacement = mended(text);
    width += replacement ? strlen(replacement) : !mdl_utf8_continues(*text.begin);
  }
  return width;
}

static void put_text(pen *p, mdl_span text) {
  p->column += width_of(text);
  const char *run = text.begin;
  for (; text.begin < text.end; text.begin++) {
    const char *replacement = mended(text);
    if (replacement) {
      mdl_format_verbatim(p->out, (mdl_span){run, text.begin});
      mdl_buffer_string(p->out, replacement);
      run = text.begin + 1;
    }
  }
  mdl_format_verbatim(p->out, (mdl_span){run, text.end});
}

static void put_char(pen *p, char character) {
  mdl_buffer_char(p->out, character);
  p->column++;
}

static void put_break(pen *p, bool blank, size_t indent) {
  mdl_format_new_line(p->out, blank, indent);
  p->column = indent;
}

// Take the next item off a list; it is empty when there are no more.
static mdl_span next_item(mdl_span *list) {
  while (list->begin < list->end && mdl_is_space(*list->begin)) {
    list->begin++;
  }
  const char *begin = list->begin;
  while (list->begin < list->end && !mdl_is_space(*list->begin)) {
    list->begin++;
  }
  return (mdl_span){begin, list->begin};
}

// The list without the white space after its last item.
static mdl_span without_tail(mdl_span list) {
  while (list.begin < list.end && mdl_is_space(list.end[-1])) {
    list.end--;
  }
  return list;
}

// The author's rows stay as they are, however long; a list without rows is wrapped. The breaks of
// one pass are thus the rows of the next, and both indent alike.
static void put_list(pen *p, const attribute *attr, size_t name_column) {
  mdl_span rest = attr->value;
  size_t margin = p->column;
  for (bool first = true; rest.begin < rest.end; first = false) {
    const char *gap = rest.begin;
    const mdl_span item = next_item(&rest);
    const size_t breaks = mdl_count_line_ends((mdl_span){gap, item.begin});
    const size_t end = p->column + 1 + width_of(item) + (rest.begin < rest.end ? 0 : attr->tail);
    if (first && breaks) {
      margin = name_column + ROW_INDENT;
    }
    if (breaks || (!first && !attr->has_rows && end > p->limit)) {
      put_break(p, breaks > 1 && !first, margin);
    } else if (!first) {
      put_char(p, ' ');
    }
    put_text(p, item);
  }
}

static void put_attribute(pen *p, const attribute *attr) {
  const size_t name_column = p->column;
  const char quote = mdl_span_find(attr->value, "\"") ? '\'' : '"';
  put_text(p, attr->name);
  put_char(p, '=');
  put_char(p, quote);
  if (attr->is_list) {
    put_list(p, attr, name_column);
  } else {
    put_text(p, attr->value);
  }
  put_char(p, quote);
}

// Whether the attribute can follow on a line that has reached `column`.
static bool fits(const attribute *attr, size_t column, size_t limit) {
  size_t end = column + width_of(attr->name) + strlen(" =\"") + attr->tail;
  if (!attr->is_list) {
    return !attr->has_rows && end + width_of(attr->value) <= limit;
  }
  for (mdl_span rest = attr->value; rest.begin < rest.end && end <= limit;) {
    end += width_of(next_item(&rest));
    end += rest.begin < rest.end;
  }
  return !attr->has_rows && end <= limit;
}

static attribute describe(const mdl_tag_layout *layout, size_t index, bool is_last) {
  const mdl_token_attr *written = &layout->tag->attrs[index];
  attribute attr = {.name = written->name,
                    .value = written->value,
                    .is_list = layout->styles[index].is_list && !mdl_span_is_blank(written->value),
                    .tail = strlen("\"") + (is_last ? strlen(layout->closer) : 0)};
  if (attr.is_list) {
    attr.value = without_tail(attr.value);
  }
  attr.has_rows = mdl_span_find(attr.value, "\n") || mdl_span_find(attr.value, "\r");
  return attr;
}

static void order_by_rank(const mdl_tag_layout *layout, size_t *order) {
  for (size_t i = 0; i < layout->tag->attr_count; i++) {
    size_t place = i;
    for (; place > 0 && layout->styles[order[place - 1]].rank > layout->styles[i].rank; place--) {
      order[place] = order[place - 1];
    }
    order[place] = i;
  }
}

void mdl_format_tag(mdl_buffer *out, const mdl_tag_layout *layout) {
  const size_t count = layout->tag->attr_count;
  // However deep the element, half a line is left for it.
  const size_t half = layout->width / 2;
  pen p = {out, layout->indent, layout->indent > half ? layout->indent + half : layout->width};
  size_t order[MDL_XML_MAX_ATTRS];
  order_by_rank(layout, order);
  put_char(&p, '<');
  put_text(&p, layout->tag->body);
  bool line_is_open = true;
  for (size_t i = 0; i < count; i++) {
    const attribute attr = describe(layout, order[i], i + 1 == count);
    if (i == 0 || (line_is_open && fits(&attr, p.column, p.limit))) {
      put_char(&p, ' ');
    } else {
      put_break(&p, false, layout->indent + CONTINUATION_INDENT);
    }
    line_is_open = fits(&attr, p.column - 1, p.limit);
    put_attribute(&p, &attr);
  }
  mdl_buffer_string(out, layout->closer);
}
