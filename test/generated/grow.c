// Growing a random tree by the schema's rules for children and attributes.
#include "generated/draft.h"
#include "generated/generate.h"

enum { MAX_DEPTH = 6, TRIES_FOR_RULES = 100 };

// Stands for a value that is drawn once every name is known.
static const char undrawn[] = "?";

// How many children of a tag to expect, in hundredths.
static unsigned abundance(const mdl_tag *parent, const mdl_child_rule *rule, size_t depth) {
  const bool in_world = parent->id == MDL_TAG_WORLDBODY;
  switch (rule->tag->id) {
    case MDL_TAG_BODY:
      return in_world ? 300 : 50;
    case MDL_TAG_DEFAULT:
      return depth == 0 ? 90 : depth == 1 ? 130 : 40;
    case MDL_TAG_GEOM:
    case MDL_TAG_WRAP_SITE:
      return 200;
    case MDL_TAG_JOINT:
    case MDL_TAG_SITE:
    case MDL_TAG_WRAP_JOINT:
      return 130;
    case MDL_TAG_COMPOSITE_GEOM:
    case MDL_TAG_MODEL:
    case MDL_TAG_WORLDBODY:
    case MDL_TAG_ASSET:
      return 100;
    case MDL_TAG_FRAME:
    case MDL_TAG_INERTIAL:
    case MDL_TAG_CAMERA:
    case MDL_TAG_LIGHT:
    case MDL_TAG_ATTACH:
    case MDL_TAG_CONFIG:
      return 25;
    case MDL_TAG_REPLICATE:
    case MDL_TAG_COMPOSITE:
    case MDL_TAG_FLEXCOMP:
    case MDL_TAG_FREEJOINT:
    case MDL_TAG_PLUGIN:
      return in_world ? 30 : 5;
    default:
      return rule->tag->defaults_for || parent->id == MDL_TAG_SENSOR ? 30 : 70;
  }
}

static uint64_t favoured_rows(const draft *self, const mdl_tag *tag) {
  return self->reached ? ~self->reached[tag->id] & generated_rows(tag, self->release) : 0;
}

static bool keeps_rules(const mdl_tag *tag, uint64_t rows) {
  for (size_t i = 0; i < tag->rule_count; i++) {
    if (!mdl_constraint_holds(&tag->rules[i], rows)) {
      return false;
    }
  }
  return true;
}

// 0 if the tag has no such attribute.
static uint64_t row_bit(const mdl_tag *tag, const char *name) {
  const int row = mdl_tag_row(tag, name);
  return row < 0 ? 0 : UINT64_C(1) << row;
}

// An actuator drives exactly one thing.
static uint64_t choose_target(draft *self, const mdl_tag *tag, uint64_t rows) {
  size_t count = 0;
  size_t chosen = 0;
  for (size_t row = 0; row < tag->attr_count; row++) {
    if (tag->attrs[row]->flags & (MDL_ATTR_FIRST | MDL_ATTR_SECOND)) {
      rows &= ~(UINT64_C(1) << row);
    }
    if (tag->attrs[row]->flags & MDL_ATTR_FIRST && draft_below(self, ++count) == 0) {
      chosen = row;
    }
  }
  const uint64_t target = UINT64_C(1) << chosen;
  if (target == row_bit(tag, "cranksite")) {
    rows |= row_bit(tag, "slidersite") | row_bit(tag, "cranklength");
  } else if (target == row_bit(tag, "site") && draft_chance(self, 60)) {
    rows |= row_bit(tag, "refsite");
  }
  return rows | target;
}

static uint64_t choose_rows(draft *self, const mdl_tag *tag, uint64_t needed) {
  uint64_t rows = 0;
  for (size_t i = 0; i < TRIES_FOR_RULES && (i == 0 || !keeps_rules(tag, rows)); i++) {
    const unsigned density = 5 + (unsigned)draft_below(self, tag->attr_count > 12 ? 30 : 60);
    rows = needed | (favoured_rows(self, tag) & draft_below(self, SIZE_MAX));
    for (size_t row = 0; row < tag->attr_count; row++) {
      const bool present =
          draft_chance(self, tag->attrs[row]->type == MDL_TYPE_NAME ? 85 : density);
      rows |= (uint64_t)present << row;
    }
    rows &= generated_rows(tag, self->release);
  }
  if (tag->id == MDL_TAG_FLEXCOMP) {
    // MuJoCo mixes these into a generated shape, where we warn and leave them out.
    const uint64_t direct = row_bit(tag, "point") | row_bit(tag, "element");
    return rows & (needed | ~direct);
  }
  return tag->kind == MDL_OBJ_ACTUATOR ? choose_target(self, tag, rows) : rows;
}

static draft_node *new_node(draft *self, const mdl_tag *tag, draft_node *parent) {
  draft_node *node = MDL_NEW(&self->arena, draft_node, 1);
  *node = (draft_node){.tag = tag, .parent = parent};
  (void)MDL_PUSH(&self->arena, &self->nodes, node);
  const bool is_class = tag->id == MDL_TAG_DEFAULT;
  const uint64_t rows = is_class
                            ? parent && parent->tag == tag
                            : choose_rows(self, tag, tag->required | draft_apply_stem(self, node));
  for (size_t row = 0; row < tag->attr_count; row++) {
    const bool is_name = tag->attrs[row]->type == MDL_TYPE_NAME;
    if (rows >> row & 1 && !node->values[row]) {
      node->values[row] = is_name ? draft_value(self, node, row) : undrawn;
    }
    if (is_name && node->values[row]) {
      (void)MDL_PUSH(&self->arena, &self->named, node);
    }
  }
  return node;
}

static void insert_anywhere(draft *self, draft_node *parent, draft_node *child, size_t count) {
  draft_node **link = &parent->first_child;
  for (size_t skipped = draft_below(self, count + 1); skipped; skipped--) {
    link = &(*link)->next;
  }
  child->next = *link;
  *link = child;
}

static void add_children(draft *self, draft_node *node) {
  size_t depth = 0;
  for (const draft_node *above = node->parent; above; above = above->parent) {
    depth++;
  }
  size_t count = 0;
  for (size_t i = 0; depth < MAX_DEPTH && i < node->tag->child_count; i++) {
    const mdl_child_rule *rule = &node->tag->children[i];
    if (!mdl_releases_have(rule->releases, self->release) ||
        !generated_has_tag(rule->tag, self->release)) {
      continue;
    }
    size_t wanted = (abundance(node->tag, rule, depth) + draft_below(self, 100)) / 100;
    wanted += favoured_rows(self, rule->tag) && !mdl_tag_child(rule->tag, "body") ? 3 : 0;
    for (wanted = rule->once && wanted ? 1 : wanted; wanted; wanted--) {
      insert_anywhere(self, node, new_node(self, rule->tag, node), count++);
    }
  }
}

void draft_grow(draft *self) {
  self->root = new_node(self, &mdl_tags[MDL_TAG_MUJOCO], NULL);
  for (size_t i = 0; i < self->nodes.count; i++) {
    add_children(self, self->nodes.items[i]);
  }
  for (size_t i = 0; i < self->nodes.count; i++) {
    draft_node *node = self->nodes.items[i];
    for (size_t row = 0; row < node->tag->attr_count; row++) {
      if (node->values[row] == undrawn) {
        node->values[row] = draft_value(self, node, row);
      }
    }
  }
}
