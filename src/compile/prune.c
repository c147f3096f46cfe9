// Finds what refers to elements, and discards those that only serve drawing.
#include "compile/prune.h"

#include "base/rules.h"
#include "spec/value.h"

static bool add_mentions(mdl_compiler *c, const mdl_element *from, mdl_mentions *mentions) {
  for (size_t i = 0; i < from->tag->attr_count; i++) {
    const mdl_attr *attr = from->tag->attrs[i];
    if (attr->type != MDL_TYPE_REF || attr->flags & MDL_ATTR_SHORTHAND) {
      continue;
    }
    mdl_mention mention = {.from = from,
                           .name = mdl_values_of(from, attr).items,
                           .kind = mdl_reference_kind(from, attr)};
    mention.to = mention.name ? mdl_spec_find(c->spec, mention.kind, *mention.name) : NULL;
    if (mention.to && !MDL_PUSH(&c->arena, mentions, mention)) {
      return false;
    }
  }
  return true;
}

static const mdl_object referring_kinds[] = {
    MDL_OBJ_CAMERA,   MDL_OBJ_LIGHT,  MDL_OBJ_SKIN,     MDL_OBJ_PAIR,   MDL_OBJ_EXCLUDE,
    MDL_OBJ_EQUALITY, MDL_OBJ_TENDON, MDL_OBJ_ACTUATOR, MDL_OBJ_SENSOR, MDL_OBJ_TUPLE};

bool mdl_fuses_static(const mdl_compiler *c) {
  bool fuses =
      c->spec->root->compiler->fusestatic && !mdl_holds(c->context, MDL_RULE_FUSING_EDITS_MODEL);
  if (!mdl_holds(c->context, MDL_RULE_FUSE_DESPITE_REFERENCES)) {
    for (size_t k = 0; k < MDL_COUNT_OF(referring_kinds); k++) {
      fuses = fuses && !mdl_spec_count(c->spec, referring_kinds[k]);
    }
  }
  return fuses;
}

bool mdl_find_mentions(mdl_compiler *c, mdl_mentions *mentions) {
  for (size_t k = 0; k < MDL_COUNT_OF(referring_kinds); k++) {
    for (size_t i = 0; i < mdl_spec_count(c->spec, referring_kinds[k]); i++) {
      const mdl_element *top = mdl_spec_at(c->spec, referring_kinds[k], i);
      for (const mdl_element *from = top; from; from = mdl_element_next(from, top)) {
        if (!add_mentions(c, from, mentions)) {
          return false;
        }
      }
    }
  }
  return true;
}

void mdl_order_compact(mdl_order *order) {
  size_t kept = 0;
  for (size_t i = 0; i < order->count; i++) {
    const mdl_element *element = order->elements[i];
    if (order->ids[element->index] >= 0) {
      order->ids[element->index] = (int32_t)kept;
      order->elements[kept++] = element;
    }
  }
  order->count = kept;
}

static void mark(mdl_compiler *c, const mdl_element *element, bool kept) {
  c->orders[element->tag->kind].ids[element->index] = kept ? 0 : -1;
}

static void keep_mesh(mdl_compiler *c, const char *name) {
  const mdl_element *mesh = mdl_spec_find(c->spec, MDL_OBJ_MESH, name);
  if (mesh) {
    mark(c, mesh, true);
  }
}

void mdl_discard_visual(mdl_compiler *c, const mdl_mentions *mentions) {
  const bool edits = mdl_holds(c->context, MDL_RULE_DISCARDING_EDITS_MODEL);
  static const mdl_object kinds[] = {MDL_OBJ_GEOM, MDL_OBJ_MESH, MDL_OBJ_MATERIAL, MDL_OBJ_TEXTURE};
  for (size_t k = 0; k < MDL_COUNT_OF(kinds); k++) {
    for (size_t id = 0; id < mdl_count(c, kinds[k]); id++) {
      mark(c, mdl_at(c, kinds[k], id), false);
    }
  }
  for (size_t i = 0; i < mentions->count; i++) {
    const mdl_mention *mention = &mentions->items[i];
    const bool by_sensor = mention->from->tag->kind == MDL_OBJ_SENSOR;
    const bool any_asset = edits && (by_sensor || mdl_is(mention->from, MDL_TAG_TUPLE_ENTRY));
    if (mention->kind == MDL_OBJ_GEOM || (mention->kind == MDL_OBJ_MESH && by_sensor) ||
        (any_asset && mdl_id(c, mention->to) < 0)) {
      mark(c, mention->to, true);
    }
  }
  for (size_t i = 0; edits && i < mdl_count(c, MDL_OBJ_SITE); i++) {
    keep_mesh(c, ((const mdl_site *)mdl_at(c, MDL_OBJ_SITE, i))->mesh);
  }
  for (size_t i = 0; i < mdl_count(c, MDL_OBJ_GEOM); i++) {
    const mdl_geom *geom = mdl_at(c, MDL_OBJ_GEOM, i);
    if (geom->contype || geom->conaffinity || (edits && geom->fluidshape) ||
        mdl_id(c, &geom->base) >= 0) {
      mark(c, &geom->base, true);
      keep_mesh(c, geom->mesh);
    }
  }
  for (size_t k = 0; k < MDL_COUNT_OF(kinds); k++) {
    mdl_order_compact(&c->orders[kinds[k]]);
  }
}
