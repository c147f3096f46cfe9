// YAML files as values, with the types that YAML 1.1 gives to plain scalars.
#include <math.h>
#include <yaml.h>

#include "xacro/expander.h"

enum { DEEPEST = 100, EVENT_COST = 20 };

typedef struct reader {
  expander *x;
  const char *path;
  yaml_parser_t parser;
  yaml_event_t event;
  map anchors;  // to values
} reader;

static void release(void *object) {
  reader *self = object;
  yaml_event_delete(&self->event);
  yaml_parser_delete(&self->parser);
}

static _Noreturn void refuse(const reader *self, yaml_mark_t mark, const char *why) {
  fail(self->x, "%s:%zu:%zu: %s", self->path, mark.line + 1, mark.column + 1, why);
}

static yaml_event_type_t advance(reader *self) {
  spend(self->x, EVENT_COST);
  yaml_event_delete(&self->event);
  if (!yaml_parser_parse(&self->parser, &self->event)) {
    refuse(self, self->parser.problem_mark,
           self->parser.problem ? self->parser.problem : "this is not YAML");
  }
  return self->event.type;
}

static const char *keep(const reader *self, const yaml_char_t *text) {
  return text ? format(self->x->memory, "%s", (const char *)text) : NULL;
}

// A real has a point, and a sign in its exponent if it has one: 1e3 is a string.
static value plain_number(expander *x, const char *text) {
  buffer digits = {.memory = x->memory};
  for (const char *at = text; *at; at++) {
    put_bytes(&digits, at, *at != '_' || at == text);
  }
  const char *bare = buffer_text(&digits);
  const char *exponent = strpbrk(bare, "eE");
  int64_t whole = 0;
  double real = 0;
  if (read_whole(bare, 0, &whole)) {
    return make_int(whole);
  }
  const bool is_real = strchr(bare, '.') && (!exponent || exponent[1] == '+' || exponent[1] == '-');
  return is_real && read_real(bare, &real) ? make_float(real) : make_str(text);
}

static value plain_scalar(expander *x, const char *text) {
  if (!*text || is_among(text, "~ null Null NULL")) {
    return NONE;
  }
  const bool is_yes = is_among(text, "true True TRUE yes Yes YES on On ON");
  if (is_yes || is_among(text, "false False FALSE no No NO off Off OFF")) {
    return make_bool(is_yes);
  }
  if (is_among(text + (*text == '-' || *text == '+'), ".inf .Inf .INF")) {
    return make_float(*text == '-' ? -INFINITY : INFINITY);
  }
  return is_among(text, ".nan .NaN .NAN") ? make_float(NAN) : plain_number(x, text);
}

static value read_scalar(const reader *self) {
  static const struct {
    const char *tag;
    double factor;
  } units[] = {{"!radians", 1},         {"!degrees", M_PI / 180}, {"!meters", 1},
               {"!millimeters", 0.001}, {"!foot", 0.3048},        {"!inches", 0.0254}};
  expander *x = self->x;
  const char *text = keep(self, self->event.data.scalar.value);
  const char *tag = keep(self, self->event.data.scalar.tag);
  if (!tag) {
    return self->event.data.scalar.plain_implicit ? plain_scalar(x, text) : make_str(text);
  }
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    if (same(tag, units[i].tag)) {
      return make_float(real_of(x, evaluate_text(x, x->builtins, text)) * units[i].factor);
    }
  }
  double real = 0;
  if (same(tag, YAML_FLOAT_TAG) && read_real(text, &real)) {
    return make_float(real);
  }
  if (!after(tag, "tag:yaml.org,2002:")) {
    refuse(self, self->event.start_mark, format(x->memory, "the tag '%s' is not known", tag));
  }
  return same(tag, YAML_STR_TAG) ? make_str(text) : plain_scalar(x, text);
}

// `<<: *defaults` brings in the keys that the mapping does not have itself.
static void merge(reader *self, value table, value sources) {
  const list all = sources.kind == VALUE_LIST ? *sources.list : (list){&sources, 1, 1};
  for (size_t k = 0; k < all.count; k++) {
    if (all.items[k].kind != VALUE_DICT) {
      refuse(self, self->event.start_mark, "'<<' takes mappings");
    }
    for (const entry *at = all.items[k].dict->pairs.first; at; at = at->next) {
      const pair *both = at->value;
      if (!dict_find(self->x, table, both->key)) {
        dict_set(self->x, table, both->key, both->item);
      }
    }
    spend(self->x, 1);
  }
}

static value read_node(reader *self, size_t depth);

static value read_mapping(reader *self, size_t depth) {
  const value table = make_collection(self->x, VALUE_DICT);
  while (advance(self) != YAML_MAPPING_END_EVENT) {
    const value key = read_node(self, depth + 1);
    advance(self);
    const value item = read_node(self, depth + 1);
    if (key.kind == VALUE_STR && same(key.text, "<<")) {
      merge(self, table, item);
    } else {
      dict_set(self->x, table, key, item);
    }
  }
  return table;
}

// It starts at the current event.
static value read_node(reader *self, size_t depth) {
  const yaml_event_t *event = &self->event;
  if (depth > DEEPEST) {
    refuse(self, event->start_mark, "the nesting is too deep");
  }
  value *made = NEW(self->x->memory, value, 1);
  const char *anchor = NULL;
  if (event->type == YAML_ALIAS_EVENT) {
    made = map_find(&self->anchors, keep(self, event->data.alias.anchor));
    if (!made) {
      refuse(self, event->start_mark, "no earlier anchor has this name");
    }
  } else if (event->type == YAML_SCALAR_EVENT) {
    anchor = keep(self, event->data.scalar.anchor);
    *made = read_scalar(self);
  } else if (event->type == YAML_MAPPING_START_EVENT) {
    anchor = keep(self, event->data.mapping_start.anchor);
    *made = read_mapping(self, depth);
  } else {
    anchor = keep(self, event->data.sequence_start.anchor);
    *made = make_collection(self->x, VALUE_LIST);
    while (advance(self) != YAML_SEQUENCE_END_EVENT) {
      append(self->x, *made, read_node(self, depth + 1));
    }
  }
  if (anchor) {
    map_enter(self->x->memory, &self->anchors, anchor)->value = made;
  }
  return *made;
}

value load_yaml(expander *x, const char *path) {
  const mdl_bytes *bytes = read_file(x, "YAML file", path);
  reader *self = NEW(x->memory, reader, 1);
  *self = (reader){.x = x, .path = path};
  if (!yaml_parser_initialize(&self->parser)) {
    fail_as(x, "no-memory", "out of memory");
  }
  arena_own(x->memory, self, release);
  yaml_parser_set_input_string(&self->parser, (const unsigned char *)bytes->data, bytes->size);
  value result = NONE;
  advance(self);  // the start of the stream
  if (advance(self) == YAML_DOCUMENT_START_EVENT) {
    advance(self);
    result = read_node(self, 0);
    advance(self);  // the end of the document
    if (advance(self) != YAML_STREAM_END_EVENT) {
      refuse(self, self->event.start_mark, "the file has a second document");
    }
  }
  release(self);  // its buffers are large; doing so again later is harmless
  return result;
}
