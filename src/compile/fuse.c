// Decides which bodies fusestatic merges into their parents, and how their contents are numbered.
#include <string.h>

#include "base/rules.h"
#include "compile/prune.h"

typedef struct fusing {
  mdl_compiler *c;
  size_t count;          // of bodies as written
  bool *pinned;          // by index: whether something needs the body itself
  int32_t *hosts;        // by index: the id of the body that takes its contents
  int32_t last_mention;  // the highest index of a body that something names
} fusing;

static bool senses_wrench(const mdl_mention *mention) {
  if (mention->kind != MDL_OBJ_SITE || mention->from->tag->kind != MDL_OBJ_SENSOR) {
    return false;
  }
  const mdl_sensor_type type = ((const mdl_sensor *)mention->from)->type;
  return type == MDL_SENSOR_FORCE || type == MDL_SENSOR_TORQUE;
}

static void pin_bodies(fusing *f, const mdl_mentions *mentions) {
  for (size_t i = 0; i < mentions->count; i++) {
    const mdl_element *to = mentions->items[i].to;
    if (mentions->items[i].kind == MDL_OBJ_BODY) {
      f->pinned[to->index] = true;
      f->last_mention = to->index > f->last_mention ? to->index : f->last_mention;
    } else if (senses_wrench(&mentions->items[i])) {
      f->pinned[to->parent->index] = true;
    }
  }
}

static void pin_named(const fusing *f, mdl_texts names) {
  for (size_t i = 0; i < names.count; i++) {
    const mdl_element *body = mdl_spec_find(f->c->spec, MDL_OBJ_BODY, names.items[i]);
    if (body) {
      f->pinned[body->index] = true;
    }
  }
}

static void pin_flex_bodies(const fusing *f) {
  for (size_t id = 0; id < mdl_count(f->c, MDL_OBJ_FLEX); id++) {
    const mdl_flex *flex = mdl_at(f->c, MDL_OBJ_FLEX, id);
    pin_named(f, flex->body);
    pin_named(f, flex->node);
  }
}

// Only a named body can be pinned. MuJoCo also spares it whenever a later body that something names
// has an index beyond the number of bodies that are left.
static bool is_spared(const fusing *f, const mdl_element *body, size_t left) {
  return body->name && (f->pinned[body->index] ||
                        (f->last_mention > body->index && (size_t)f->last_mention >= left));
}

static void choose_bodies(fusing *f) {
  mdl_order *order = &f->c->orders[MDL_OBJ_BODY];
  size_t fused = 0;
  for (size_t i = 1; i < f->count; i++) {
    const mdl_body *body = mdl_at(f->c, MDL_OBJ_BODY, i);
    if (body->mocap || mdl_seek_kind(body->base.first_child, MDL_OBJ_JOINT) ||
        is_spared(f, &body->base, f->count - fused)) {
      f->hosts[i] = (int32_t)(i - fused);
      continue;
    }
    f->hosts[i] = f->hosts[body->base.parent->index];
    order->ids[i] = -1;
    fused++;
    const mdl_element *plugin = mdl_seek_tag(body->base.first_child, MDL_TAG_PLUGIN);
    if (plugin) {
      mdl_report_at(f->c->context, plugin, NULL, MDL_W_DROPPED,
                    "this plugin acts on nothing, because fusestatic removes its body");
    }
  }
  mdl_order_compact(order);
}

// A stable counting sort by host. `starts` has room for one more than the bodies.
static void regroup(const fusing *f, mdl_object kind, int32_t *starts) {
  mdl_order *order = &f->c->orders[kind];
  memset(starts, 0, (f->count + 1) * sizeof *starts);
  for (size_t i = 0; i < order->count; i++) {
    starts[f->hosts[order->elements[i]->parent->index] + 1]++;
  }
  for (size_t host = 0; host < f->count; host++) {
    starts[host + 1] += starts[host];
  }
  for (size_t i = 0; i < order->count; i++) {
    const mdl_element *element = mdl_spec_at(f->c->spec, kind, i);
    order->ids[i] = starts[f->hosts[element->parent->index]]++;
    order->elements[order->ids[i]] = element;
  }
}

static void warn_about(const mdl_compiler *c, const mdl_mention *mention) {
  const mdl_element *to = mention->to;
  if (senses_wrench(mention) && mdl_id(c, to->parent) < 0 &&
      mdl_report_at(
          c->context, mention->from, mention->name, MDL_W_SURPRISE,
          "fusestatic removes the body of %s, so this sensor measures further up the tree",
          mdl_describe(to).text)) {
    mdl_hint(c->context->diags, "give the body a name to keep it");
  }
  if (to->tag->kind == MDL_OBJ_BODY || mdl_id(c, to) == to->index) {
    return;
  }
  const mdl_element *other = mdl_at(c, to->tag->kind, (size_t)to->index);
  if (mdl_report_at(c->context, mention->from, mention->name, MDL_W_SURPRISE,
                    "fusestatic renumbers %s, and MuJoCo's own compiler then mistakes %s for it",
                    mdl_describe(to).text,
                    other->name ? mdl_describe(other).text : "an unnamed one")) {
    mdl_hint(c->context->diags, "write bodies without joints before their siblings that have one");
  }
}

bool mdl_fuse_static(mdl_compiler *c, const mdl_mentions *mentions) {
  static const mdl_object kinds[] = {MDL_OBJ_GEOM, MDL_OBJ_SITE, MDL_OBJ_CAMERA, MDL_OBJ_LIGHT};
  const size_t count = mdl_count(c, MDL_OBJ_BODY);
  fusing f = {.c = c,
              .count = count,
              .pinned = MDL_NEW(&c->arena, bool, count),
              .hosts = MDL_NEW(&c->arena, int32_t, count)};
  int32_t *starts = mdl_arena_raw(&c->arena, count + 1, sizeof *starts);
  if (!f.pinned || !f.hosts || !starts) {
    return false;
  }
  pin_bodies(&f, mentions);
  if (mdl_holds(c->context, MDL_RULE_FUSE_SPARES_FLEX_BODIES)) {
    pin_flex_bodies(&f);
  }
  choose_bodies(&f);
  for (size_t i = 0; i < MDL_COUNT_OF(kinds); i++) {
    regroup(&f, kinds[i], starts);
  }
  for (size_t i = 0; i < mentions->count; i++) {
    warn_about(c, &mentions->items[i]);
  }
  return true;
}
