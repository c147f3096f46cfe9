// From an MJCF tree to elements, by the schema's rows. It does not recurse: trees can be deep.
#include <string.h>

#include "base/rules.h"
#include "base/spelling.h"
#include "read/actuators.h"
#include "read/attribute.h"
#include "read/borrowed.h"
#include "read/custom.h"
#include "read/grammar.h"
#include "read/obsolete.h"
#include "read/reader.h"
#include "spec/value.h"

#define MDL_LIST_READER(tag, name) [tag] = mdl_read_##name,
static mdl_custom_reader *const custom_readers[MDL_TAG_COUNT] = {
    MDL_CUSTOM_READERS(MDL_LIST_READER)};

// An XML element whose children are being read.
typedef struct level {
  const mdl_xml_node *node;
  const mdl_xml_node *next;
  mdl_element *element;
  const mdl_element *before;  // see mdl_reading
  uint64_t given;
  uint64_t seen;  // a bit for each child rule
  size_t pass;
  bool lax;
} level;

enum { RECENT_ROWS = 64 };

// Where an attribute's name was last found.
typedef struct recent_row {
  const mdl_tag *tag;
  int row;
} recent_row;

typedef struct walk {
  mdl_reader *reader;
  const mdl_context *context;
  mdl_spec *spec;
  MDL_VECTOR(level) levels;
  mdl_shorthand shorthand;      // of the one open element that has a custom reader
  const mdl_element *replaced;  // the defaults of a class that are about to be read anew
  bool has_shorthand;
  bool amending;  // attributes that are absent may have been read before
  recent_row recent[RECENT_ROWS];
} walk;

// Sections are read in the schema's order, and a class's own defaults before the classes in it.
static size_t pass_count(const mdl_tag *parent) {
  return parent->id == MDL_TAG_MUJOCO ? parent->child_count : parent->id == MDL_TAG_DEFAULT ? 2 : 1;
}

static size_t pass_of(const mdl_tag *parent, const mdl_child_rule *rule) {
  if (rule && parent->id == MDL_TAG_MUJOCO) {
    return (size_t)(rule - parent->children);
  }
  return rule && rule->tag->id == MDL_TAG_DEFAULT;
}

static void clear_rivals(mdl_element *element, const mdl_attr *winner) {
  const mdl_tag *tag = element->tag;
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (tag->attrs[i]->flags & MDL_ATTR_RIVAL && tag->attrs[i] != winner) {
      mdl_value_assign(element, tag->record->defaults, tag->attrs[i]);
    }
  }
}

static mdl_attr_result read_row(walk *self, level *at, const mdl_attr *attr,
                                const mdl_xml_attr *xml) {
  const mdl_attr_text in = {self->context, self->reader->arena,
                            at->node->loc, mdl_attr_in(attr, self->spec->release),
                            xml->value,    xml->length};
  if (attr->flags & MDL_ATTR_SHORTHAND) {
    self->has_shorthand = true;
    return mdl_read_attribute(&in, (char *)&self->shorthand + attr->offset);
  }
  const mdl_attr_result result = mdl_read_attribute(&in, mdl_field(at->element, attr));
  if (result == MDL_ATTR_STORED) {
    at->given |= UINT64_C(1) << attr->member;
    if (mdl_attr_in(attr, self->spec->release)->flags & MDL_ATTR_RIVAL) {
      clear_rivals(at->element, attr);
    }
  }
  return result;
}

// A large model repeats a few attributes, so a guess mostly spares the search.
static int recall_row(walk *self, const mdl_tag *tag, const char *name) {
  const size_t hash =
      11 * (size_t)tag->id + 5 * (size_t)(uint8_t)name[0] + (uint8_t)name[*name != 0];
  recent_row *guess = &self->recent[hash % RECENT_ROWS];
  if (guess->tag != tag || guess->row < 0 || strcmp(tag->attrs[guess->row]->name, name) != 0) {
    *guess = (recent_row){tag, mdl_tag_row_in(tag, name, self->spec->release)};
  }
  return guess->row;
}

// Where MuJoCo does not check the grammar, it takes `class` on a body or frame as `childclass`.
static int find_row(walk *self, const level *at, const char *name) {
  const int row = recall_row(self, at->element->tag, name);
  return row < 0 && at->lax && strcmp(name, "class") == 0
             ? mdl_tag_row(at->element->tag, "childclass")
             : row;
}

// Other references may be emptied, which takes back what a class gave. Other names may be empty
// too, but a macro builds on its own.
static bool names_nothing(const mdl_tag *tag, const mdl_attr *attr, const mdl_xml_attr *xml) {
  return !xml->length && ((attr->type == MDL_TYPE_NAME && tag->macro) ||
                          attr->flags & (MDL_ATTR_FIRST | MDL_ATTR_SECOND));
}

// Report an attribute that the release does not take as it is written. `attr` is its row, or NULL.
static void pass_over(const walk *self, const level *at, const mdl_attr *attr,
                      const mdl_xml_attr *xml, const mdl_obsolete *use) {
  const mdl_tag *tag = at->element->tag;
  if (use) {
    mdl_report_obsolete_in(self->context, use, at->node);
  } else if (attr) {
    mdl_report_foreign_attribute(self->context, at->node, attr, at->lax);
  } else {
    mdl_report_unknown_attribute(self->context, tag, at->node, xml->name, at->lax);
  }
  at->element->broken |= use || !at->lax;
}

// What a release has removed, if that is what the attribute says.
static const mdl_obsolete *obsolete_use(const walk *self, const level *at, const mdl_attr *attr,
                                        const mdl_xml_attr *xml) {
  const mdl_tag *tag = at->element->tag;
  const mdl_release release = self->spec->release;
  const bool exists = attr && mdl_attr_exists(attr, release);
  const mdl_obsolete *use = (exists ? tag->has_obsolete_values : !at->lax)
                                ? mdl_obsolete_attribute(tag, xml->name, xml->value)
                                : NULL;
  // A removed value is read where the attribute has a row that ended with it.
  const bool is_read = use && attr && mdl_releases_have(use->releases, release) &&
                       (!use->value || attr->releases.until == use->releases.until);
  return is_read ? NULL : use;
}

// As in <text name="note"><![CDATA[a < b]]></text>.
static bool holds_data(const walk *self, const level *at) {
  return at->node->text && mdl_is(at->element, MDL_TAG_TEXT) &&
         mdl_holds(self->context, MDL_RULE_TEXT_FROM_CDATA);
}

static bool read_content(walk *self, level *at, uint64_t *valued) {
  const mdl_tag *tag = at->element->tag;
  const int row = mdl_tag_row(tag, "data");
  if (*valued >> row & 1) {
    return mdl_report(self->context->diags, MDL_E_CONFLICT,
                      mdl_loc_attribute(at->node->loc, "data"),
                      "<text> has either 'data' or a CDATA section, not both");
  }
  *valued |= UINT64_C(1) << row;
  const mdl_xml_attr content = {.value = at->node->text,
                                .length = (uint32_t)strlen(at->node->text)};
  return read_row(self, at, tag->attrs[row], &content) != MDL_ATTR_FAILED;
}

static void read_attributes(walk *self, level *at) {
  const mdl_xml_node *node = at->node;
  mdl_element *element = at->element;
  const mdl_tag *tag = element->tag;
  uint64_t written = 0;
  uint64_t valued = 0;
  bool ok = true;
  for (uint32_t i = 0; i < node->attr_count; i++) {
    const int row = find_row(self, at, node->attrs[i].name);
    const mdl_attr *attr = row < 0 ? NULL : tag->attrs[row];
    const mdl_obsolete *use = obsolete_use(self, at, attr, &node->attrs[i]);
    if (use || !attr || !mdl_attr_exists(attr, self->spec->release)) {
      pass_over(self, at, attr, &node->attrs[i], use);
      const uint64_t bit = attr && (use || !at->lax) ? UINT64_C(1) << row : 0;
      written |= bit;
      valued |= bit;
      continue;
    }
    const mdl_attr_result result = read_row(self, at, tag->attrs[row], &node->attrs[i]);
    const bool blank =
        result == MDL_ATTR_BLANK || names_nothing(tag, tag->attrs[row], &node->attrs[i]);
    written |= UINT64_C(1) << row;
    valued |= (uint64_t)!blank << row;
    ok = ok && result != MDL_ATTR_FAILED;
  }
  if (holds_data(self, at)) {
    ok = read_content(self, at, &valued) && ok;
  }
  element->given |= at->given;
  if ((!self->amending &&
       !mdl_check_presence(self->context, tag, node->loc, written, valued, at->lax)) ||
      !ok) {
    element->broken = true;
  }
}

static bool enter(walk *self, const mdl_xml_node *node, mdl_element *element, bool lax) {
  level at = {.node = node, .next = node->first_child, .element = element};
  at.lax = lax || (element->tag->lax && node->parent);
  at.before = self->replaced ? self->replaced : mdl_element_defaults(element);
  self->replaced = NULL;
  element->loc = node->loc;
  if (custom_readers[element->tag->id]) {
    memset(&self->shorthand, 0, sizeof self->shorthand);
    self->has_shorthand = false;
  }
  read_attributes(self, &at);
  if (node->text && !holds_data(self, &at)) {
    mdl_report_stray_text(self->context, node);
  }
  if (node->has_instruction) {
    mdl_report(self->context->diags, MDL_E_XML_SYNTAX, node->loc,
               "MJCF allows no processing instruction inside <%s>", node->name);
  }
  return MDL_PUSH(&self->reader->trees, &self->levels, at);
}

static void leave(walk *self) {
  const level *at = &self->levels.items[--self->levels.count];
  mdl_custom_reader *custom = custom_readers[at->element->tag->id];
  if (custom) {
    const mdl_reading reading = {self->context,    self->spec, at->element,        at->given,
                                 &self->shorthand, at->before, self->has_shorthand};
    if (at->element->tag->record == mdl_tags[MDL_TAG_GENERAL].record) {
      mdl_start_actuator(&reading);
    }
    custom(&reading);
  }
}

// NULL, with a report if the name is unknown, when the element names no class.
static const mdl_class *named_class(const walk *self, const level *at, const mdl_xml_node *node,
                                    const char *attribute, bool *known) {
  const char *name = mdl_xml_value(node, attribute);
  const mdl_class *found = name ? mdl_names_find(&self->spec->classes, name) : NULL;
  if (!name || found) {
    return found;
  }
  // MuJoCo reads the tree of bodies last, so nothing else can follow an <attach>.
  const bool in_tree = mdl_tag_child(at->element->tag, mdl_tags[MDL_TAG_ATTACH].name) != NULL;
  if (in_tree && !mdl_borrow_class(self->reader, name, &found)) {
    *known = false;
  } else if (!found) {
    *known = false;
    mdl_diags *diags = self->context->diags;
    mdl_report(diags, MDL_E_UNKNOWN_NAME, mdl_loc_value(node->loc, attribute),
               "no class named '%s'", name);
    const mdl_names *classes = in_tree ? mdl_known_classes(self->reader) : &self->spec->classes;
    const char *nearest = mdl_suggest_name(diags, classes, name);
    if (nearest) {
      mdl_hint(diags, "did you mean '%s'?", nearest);
    }
  }
  return found;
}

static mdl_element *new_element(walk *self, const level *at, const mdl_xml_node *node,
                                const mdl_tag *tag) {
  const bool passes_class = tag->kind == MDL_OBJ_BODY || tag->lax;
  bool known = true;
  const mdl_class *chosen = passes_class ? named_class(self, at, node, "childclass", &known) : NULL;
  if (!chosen && (tag->classed || (passes_class && (at->lax || tag->lax)))) {
    chosen = named_class(self, at, node, "class", &known);
  }
  mdl_element *element = mdl_spec_append(self->spec, at->element, tag->id, chosen, node->loc);
  if (element && !known) {
    element->broken = true;
  }
  return element;
}

// A class with a bad name is still read, under no name, for the sake of its other mistakes.
static mdl_element *new_class(walk *self, mdl_class *parent, const mdl_xml_node *node) {
  mdl_diags *diags = self->context->diags;
  const char *name = mdl_xml_value(node, "class");
  const mdl_class *first = name ? mdl_names_find(&self->spec->classes, name) : NULL;
  if (!name || !*name) {
    mdl_report(diags, MDL_E_MISSING, node->loc, "a nested <default> needs a 'class' name");
    name = "";
  } else if (first) {
    mdl_report(diags, MDL_E_DUPLICATE_NAME, mdl_loc_value(node->loc, "class"),
               "there is already a class named '%s'", name);
    mdl_note_at(diags, first->base.loc, "the first is here");
  }
  name = mdl_arena_string(self->spec->arena, name);
  mdl_class *added = name ? mdl_spec_add_class(self->spec, parent, name, node->loc) : NULL;
  return added ? &added->base : NULL;
}

static mdl_element *element_for(walk *self, const level *at, const mdl_xml_node *node,
                                const mdl_child_rule *rule) {
  if (rule->slot) {
    mdl_element *part = NULL;
    memcpy(&part, (const char *)at->element + rule->slot, sizeof(mdl_element *));
    return part;
  }
  if (rule->tag->id == MDL_TAG_DEFAULT) {
    return new_class(self, (mdl_class *)at->element, node);
  }
  if (rule->tag->defaults_for) {
    self->replaced = mdl_defaults_for((mdl_class *)at->element, rule->tag);
  }
  return rule->tag->defaults_for
             ? mdl_class_edit(self->spec, (mdl_class *)at->element, rule->tag->id)
             : new_element(self, at, node, rule->tag);
}

// A name that it once could have stays known, so that its uses are no further errors.
static bool keep_main_name(const walk *self, const mdl_xml_node *node, const char *name) {
  mdl_spec *spec = self->spec;
  mdl_class *main_class = spec->root->main_class;
  const char *written = main_class->base.name;
  const mdl_obsolete *use = mdl_renamed_main_class(node, name);
  main_class->base.name = name;
  if (use) {
    mdl_report_obsolete(self->context->diags, use, node, NULL);
  }
  return !use || !written || mdl_names_add(&spec->classes, spec->arena, written, main_class);
}

// MuJoCo passes over a body, frame or replicate that stands beside the sections, and, where it does
// not check the grammar, over strangers inside anything that holds no bodies.
static bool is_passed_over(const level *at, const mdl_xml_node *node) {
  const mdl_tag *parent = at->element->tag;
  if (parent->id != MDL_TAG_MUJOCO) {
    return at->lax && !mdl_tag_child(parent, "body");
  }
  const mdl_child_rule *rule = mdl_tag_child(&mdl_tags[MDL_TAG_WORLDBODY], node->name);
  return rule && mdl_tag_child(rule->tag, "body");
}

static bool read_child(walk *self, level *at, const mdl_xml_node *node) {
  const mdl_tag *parent = at->element->tag;
  const mdl_child_rule *rule = mdl_tag_child(parent, node->name);
  if (pass_of(parent, rule) != at->pass) {
    return true;
  }
  if (!rule && is_passed_over(at, node)) {
    mdl_report_ignored_element(self->context, parent, node);
    return true;
  }
  if (!rule) {
    mdl_report_unknown_element(self->context, parent, node);
    at->element->broken = true;
    return true;
  }
  if (!mdl_releases_have(rule->releases, self->spec->release)) {
    mdl_report_foreign_element(self->context, node, rule->releases);
    at->element->broken = true;
    return true;
  }
  const uint64_t bit = UINT64_C(1) << (rule - parent->children);
  if (rule->once && at->seen & bit) {
    mdl_report_repeated_element(self->context, node);
    return true;
  }
  at->seen |= bit;
  mdl_element *element = element_for(self, at, node, rule);
  const char *name = element ? element->name : NULL;
  if (!element || !enter(self, node, element, at->lax)) {
    return false;
  }
  return element != &self->spec->root->main_class->base || keep_main_name(self, node, name);
}

bool mdl_read_tree(mdl_reader *reader, const mdl_xml_node *node, mdl_element *element) {
  walk self = {.reader = reader, .context = reader->context, .spec = reader->spec};
  bool ok = enter(&self, node, element, false);
  while (ok && self.levels.count) {
    level *at = &self.levels.items[self.levels.count - 1];
    const mdl_xml_node *child = at->next;
    if (child) {
      at->next = child->next;
      ok = read_child(&self, at, child);
    } else if (++at->pass < pass_count(at->element->tag)) {
      at->next = at->node->first_child;
    } else {
      leave(&self);
    }
  }
  return ok && !reader->context->heap->fault;
}

mdl_element *mdl_read_child(mdl_reader *reader, const mdl_xml_node *node, mdl_element *parent) {
  walk self = {.reader = reader, .context = reader->context, .spec = reader->spec};
  level at = {.element = parent,
              .pass = pass_of(parent->tag, mdl_tag_child(parent->tag, node->name))};
  if (!read_child(&self, &at, node) || !self.levels.count) {
    return NULL;
  }
  mdl_element *element = self.levels.items[0].element;
  leave(&self);
  // The parent's handler may fold the child into it, as a material does a layer.
  const bool is_last = parent->last_child == element;
  memset(&self.shorthand, 0, sizeof self.shorthand);
  self.has_shorthand = false;
  self.levels.items[self.levels.count++] = at;
  leave(&self);
  return is_last && parent->last_child != element ? parent : element;
}

bool mdl_read_more(mdl_reader *reader, const mdl_xml_node *node, mdl_element *element) {
  walk self = {
      .reader = reader, .context = reader->context, .spec = reader->spec, .amending = true};
  if (!enter(&self, node, element, false)) {
    return false;
  }
  leave(&self);
  return true;
}
