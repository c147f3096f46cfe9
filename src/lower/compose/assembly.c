// The names that a model has so far, and who mentions them.
#include "lower/compose/assembly.h"

#include <math.h>

#include "lower/keyframes.h"
#include "spec/capacity.h"
#include "spec/value.h"

const mdl_attr *const *mdl_reference_rows(mdl_history *history, const mdl_element *element) {
  if (mdl_known_rows(history, element)) {
    return mdl_known_rows(history, element);
  }
  const mdl_record *record = element->tag->record;
  const mdl_attr **rows = MDL_NEW(&history->arena, const mdl_attr *, record->member_count + 1);
  size_t count = 0;
  for (size_t i = 0; rows && i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (row->type == MDL_TYPE_REF && !(row->flags & MDL_ATTR_SHORTHAND)) {
      rows[count++] = row;
    }
  }
  history->reference_rows[element->tag->id] = rows;
  return rows;
}

mdl_symbol *mdl_assembly_find(const mdl_assembly *self, mdl_object kind, const char *name) {
  mdl_symbol *symbol = mdl_names_find(&self->symbols[mdl_listed_kind(kind)], name);
  return symbol && symbol->bearers ? symbol : NULL;
}

static mdl_symbol *intern(mdl_assembly *self, mdl_object kind, const char *name) {
  mdl_names *symbols = &self->symbols[mdl_listed_kind(kind)];
  mdl_symbol *symbol = mdl_names_find(symbols, name);
  if (symbol) {
    return symbol;
  }
  symbol = MDL_NEW(&self->history->arena, mdl_symbol, 1);
  if (!symbol) {
    return NULL;
  }
  symbol->name = name;
  return mdl_names_add(symbols, &self->history->arena, name, symbol);
}

static const char *instance_of(const mdl_element *element) {
  switch (element->tag->id) {
    case MDL_TAG_PLUGIN:
      return ((const mdl_plugin_use *)element)->instance;
    case MDL_TAG_ACTUATOR_PLUGIN:
      return ((const mdl_actuator *)element)->instance;
    case MDL_TAG_SENSOR_PLUGIN:
      return ((const mdl_sensor *)element)->instance;
    default:
      return NULL;
  }
}

static bool enter_name(mdl_assembly *self, mdl_element *element) {
  mdl_symbol *symbol = intern(self, element->tag->kind, element->name);
  if (symbol) {
    symbol->element = element;
    symbol->serial = self->serial;
    symbol->bearers++;
  }
  return symbol != NULL;
}

static double flex_bytes_of(const mdl_element *element) {
  if (!mdl_is(element, MDL_TAG_FLEX)) {
    return 0;
  }
  const mdl_flex *flex = (const mdl_flex *)element;
  const size_t points = flex->vertex.count ? flex->vertex.count / 3 : flex->body.count;
  return mdl_flex_bytes((double)points, (double)flex->element.count);
}

bool mdl_assembly_enter(mdl_assembly *self, mdl_element *element) {
  self->element_count++;
  self->body_count += mdl_is(element, MDL_TAG_BODY);
  self->flex_bytes += flex_bytes_of(element);
  self->serial++;
  if (!mdl_reference_rows(self->history, element) || !mdl_keys_count_holder(self, element) ||
      (element->name && !enter_name(self, element))) {
    return false;
  }
  if (mdl_is(element, MDL_TAG_PLUGIN_DECLARATION)) {
    const char *plugin = ((const mdl_plugin_declaration *)element)->plugin;
    return !plugin || mdl_names_add(&self->plugins, &self->history->arena, plugin, element);
  }
  const char *instance = instance_of(element);
  mdl_symbol *used = instance ? intern(self, MDL_OBJ_PLUGIN, instance) : NULL;
  if (used) {
    used->users++;
  }
  return used || !instance;
}

void mdl_assembly_leave(mdl_assembly *self, const mdl_element *element) {
  self->element_count--;
  self->body_count -= mdl_is(element, MDL_TAG_BODY);
  const char *instance = instance_of(element);
  if (instance) {
    ((mdl_symbol *)mdl_names_find(&self->symbols[MDL_OBJ_PLUGIN], instance))->users--;
  }
  mdl_symbol *symbol =
      element->name ? mdl_assembly_find(self, element->tag->kind, element->name) : NULL;
  if (symbol) {
    symbol->bearers--;
  }
}

static bool mention(mdl_assembly *self, mdl_referrer *referrer, mdl_object kind, const char *name) {
  mdl_symbol *symbol = intern(self, kind, name);
  mdl_referrer_link *added = MDL_NEW(&self->history->arena, mdl_referrer_link, 1);
  if (!symbol || !added) {
    return false;
  }
  *added = (mdl_referrer_link){referrer, symbol->mentions};
  symbol->mentions = added;
  return true;
}

static bool enter_referrer(mdl_assembly *self, mdl_element *top) {
  mdl_arena *arena = &self->history->arena;
  mdl_referrer *referrer = MDL_NEW(arena, mdl_referrer, 1);
  if (!referrer) {
    return false;
  }
  *referrer = (mdl_referrer){.element = top, .serial = self->serial};
  bool bound = top->tag->kind != MDL_OBJ_SENSOR;
  for (const mdl_element *part = top; part; part = mdl_element_next(part, top)) {
    for (const mdl_attr *const *row = mdl_known_rows(self->history, part); *row; row++) {
      const mdl_values names = mdl_values_of(part, *row);
      for (size_t i = 0; mdl_row_is_dependency(*row) && i < names.count; i++) {
        const char *name = ((const char *const *)names.items)[i];
        if (name && !mention(self, referrer, mdl_reference_kind(part, *row), name)) {
          return false;
        }
        bound = bound || name;
      }
    }
  }
  return bound || MDL_PUSH(arena, &self->unbound, referrer);
}

static bool is_referrer(const mdl_element *element) {
  switch (element->tag->kind) {
    case MDL_OBJ_FLEX:
    case MDL_OBJ_PAIR:
    case MDL_OBJ_EXCLUDE:
    case MDL_OBJ_TENDON:
    case MDL_OBJ_EQUALITY:
    case MDL_OBJ_ACTUATOR:
    case MDL_OBJ_SENSOR:
    case MDL_OBJ_TUPLE:
      return true;
    default:
      return false;
  }
}

bool mdl_assembly_enter_all(mdl_assembly *self, mdl_element *top) {
  const bool indexed = self->copies_itself && is_referrer(top);
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!mdl_assembly_enter(self, element)) {
      return false;
    }
  }
  return !indexed || enter_referrer(self, top);
}

bool mdl_elements_fit(const mdl_context *context, const mdl_element *macro, double count) {
  return mdl_within_limit(context, macro->loc, mdl_amount(count), "expanded elements",
                          context->options->max_elements, "max_elements");
}

bool mdl_assembly_has_room(const mdl_assembly *self, const mdl_element *macro, double more) {
  // Count only bodies that are sure to stay: up to half of them are the originals of a replicate,
  // which are removed later, and an attach may take none of another file's.
  const double sure_bodies = self->file == 0 ? (double)self->body_count / 2 : 0;
  return mdl_elements_fit(self->context, macro, (double)self->element_count + more) &&
         mdl_bodies_fit(self->context, macro->loc, ceil(sure_bodies)) &&
         mdl_within_memory(self->context, macro->loc, self->flex_bytes, "bytes of flexes");
}

size_t mdl_tree_size(const mdl_element *top) {
  size_t size = 0;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    size++;
  }
  return size;
}
