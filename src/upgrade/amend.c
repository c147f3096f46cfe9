// The edits by which a source comes to say what a moved spec says.
#include "upgrade/amend.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "move/physics.h"
#include "spec/geom.h"
#include "spec/parameters.h"
#include "spec/report.h"
#include "spec/value.h"
#include "write/attribute.h"

const char mdl_advice_to_save[] =
    "no small edit reaches this; 'modelc save --from' writes the model as one flat file";

typedef struct amender {
  const mdl_context *context;
  mdl_splices *splices;
  const mdl_source *own_file;
  mdl_names amended;  // the places of the elements that have their edits
} amender;

// An element of the source, with the one that it should equal.
typedef struct pairing {
  const mdl_element *wanted;
  const mdl_element *source;
} pairing;

static bool is_written_as(mdl_loc loc, const mdl_tag *tag) {
  return loc.source && loc.source->text && loc.length == strlen(tag->name) + 1 &&
         memcmp(loc.source->text + loc.offset + 1, tag->name, loc.length - 1) == 0;
}

static bool is_written(mdl_loc loc, const char *attribute) {
  return mdl_loc_attribute(loc, attribute).offset != loc.offset;
}

// A declared `input` only documents a control, and lowering has put angles into another unit.
static bool is_editable(const amender *self, const mdl_element *element, const mdl_attr *attr) {
  return !(attr->flags & (MDL_ATTR_SHORTHAND | MDL_ATTR_DIRECTIVE | MDL_ATTR_RESPELT)) &&
         attr->type < MDL_TYPE_FILE && attr->type != MDL_TYPE_TEXT &&
         !mdl_holds_angles(element, attr) && mdl_attr_exists(attr, mdl_release_of(self->context)) &&
         strcmp(attr->name, "input") != 0;
}

static bool differs(pairing pair, const mdl_attr *attr) {
  const double rounding = 1e-6;  // scaled by the tolerance, so values below 1e-12 count as 0
  const mdl_values wanted = mdl_values_of(pair.wanted, attr);
  const mdl_values source = mdl_values_of(pair.source, attr);
  if (attr->type != MDL_TYPE_REAL || wanted.count != source.count) {
    return !mdl_values_equal(pair.wanted, pair.source, attr);
  }
  if (attr->flags & MDL_ATTR_PARTICULAR) {
    return !mdl_values_agree(wanted.items, source.items, wanted.count, rounding);
  }
  for (size_t i = 0; i < wanted.count; i++) {
    if (!mdl_values_agree((const double *)wanted.items + i, (const double *)source.items + i, 1,
                          0)) {
      return true;
    }
  }
  return false;
}

static uint64_t row_bit(const mdl_tag *tag, const char *name) {
  const int row = mdl_tag_row(tag, name);
  return row < 0 ? 0 : UINT64_C(1) << row;
}

static uint64_t differing_rows(const amender *self, pairing pair) {
  const mdl_tag *tag = pair.wanted->tag;
  uint64_t rows = 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    rows |=
        (uint64_t)(is_editable(self, pair.wanted, tag->attrs[i]) && differs(pair, tag->attrs[i]))
        << i;
  }
  return rows;
}

// Without the tail that the source inherits anyway. NULL if it would need escaping.
static const char *value_text(const amender *self, pairing pair, const mdl_attr *attr) {
  mdl_buffer text = {.heap = self->context->heap};
  mdl_format_attribute(&text, pair.wanted, attr);
  const char *all = mdl_buffer_text(&text);
  size_t length = text.size;
  if (all && attr->type == MDL_TYPE_REAL) {
    length = 0;
    for (size_t left = mdl_needed_count(pair.wanted, attr, mdl_element_defaults(pair.source)); left;
         left--) {
      length += 1 + strcspn(all + length + 1, " ");
    }
  }
  const char *kept =
      all && !strpbrk(all, "<&\"'") ? mdl_arena_text(self->splices->arena, all, length) : NULL;
  mdl_buffer_free(&text);
  return kept;
}

static void announce(const amender *self, mdl_loc loc, const char *deed, const char *what) {
  mdl_report(self->context->diags, MDL_W_UPGRADED, loc, "for the same physics in MuJoCo %s, %s%s",
             mdl_show_release(mdl_release_of(self->context)).text, deed, what ? what : "");
}

// As ` name="value"` for each row. NULL when memory is refused.
static const char *attributes_text(const amender *self, pairing pair, uint64_t rows) {
  const char *text = "";
  for (; rows && text; rows &= rows - 1) {
    const mdl_attr *attr = pair.wanted->tag->attrs[__builtin_ctzll(rows)];
    const char *value = value_text(self, pair, attr);
    text = value ? mdl_arena_format(self->splices->arena, "%s %s=\"%s\"", text, attr->name, value)
                 : text;
  }
  return text;
}

static void unset_all(const amender *self, mdl_loc loc, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    mdl_splice_unset(self->splices, loc, names[i]);
  }
}

static void set_rows(const amender *self, pairing pair, uint64_t rows) {
  static const char *const orientations[] = {"axisangle", "xyaxes", "zaxis", "euler",
                                             "fullinertia"};
  const mdl_tag *tag = pair.wanted->tag;
  const mdl_loc loc = pair.source->loc;
  const uint64_t placing = row_bit(tag, "pos") | row_bit(tag, "quat") | row_bit(tag, "size");
  if (rows & placing && is_written(loc, "fromto")) {
    mdl_splice_unset(self->splices, loc, "fromto");
    rows |= placing;
  }
  if (rows & row_bit(tag, "quat")) {
    unset_all(self, loc, orientations, MDL_COUNT_OF(orientations));
  }
  for (uint64_t left = rows; left; left &= left - 1) {
    const mdl_attr *attr = tag->attrs[__builtin_ctzll(left)];
    const char *value = value_text(self, pair, attr);
    if (value) {
      mdl_splice_set(self->splices, loc, attr->name, value);
    }
  }
  announce(self, loc, "this now has", attributes_text(self, pair, rows));
}

// The copies that a macro makes share their text, and only the first one edits it.
static bool claim(amender *self, mdl_loc loc) {
  mdl_arena *arena = self->splices->arena;
  char *key = mdl_arena_format(arena, "%" PRIu32 " %s", loc.offset, loc.source->path);
  return key && mdl_names_add(&self->amended, arena, key, key) == key;
}

// NULL when memory is refused, now or for `contents`.
static const char *element_text(const amender *self, pairing pair, uint64_t rows,
                                const char *contents) {
  mdl_arena *arena = self->splices->arena;
  const char *name = pair.wanted->tag->name;
  const char *attributes = attributes_text(self, pair, rows);
  if (!attributes || !contents) {
    return NULL;
  }
  return *contents ? mdl_arena_format(arena, "<%s%s>%s</%s>", name, attributes, contents, name)
                   : mdl_arena_format(arena, "<%s%s/>", name, attributes);
}

static void add_child(const amender *self, mdl_loc parent, const char *text) {
  if (text && *text) {
    mdl_splice_prepend(self->splices, parent, text);
    announce(self, parent, "this now holds ", text);
  }
}

static void amend_inertial(amender *self, pairing body) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_INERTIAL];
  pairing pair = {mdl_seek_tag(body.wanted->first_child, MDL_TAG_INERTIAL),
                  mdl_seek_tag(body.source->first_child, MDL_TAG_INERTIAL)};
  if (!pair.wanted || (pair.source && !differing_rows(self, pair))) {
    return;
  }
  const uint64_t rows = tag->required | row_bit(tag, "quat") | row_bit(tag, "diaginertia");
  if (pair.source && is_written_as(pair.source->loc, tag)) {
    if (claim(self, pair.source->loc)) {
      set_rows(self, pair, rows);
    }
  } else if (is_written_as(body.source->loc, body.source->tag) && claim(self, body.source->loc)) {
    add_child(self, body.source->loc,
              element_text(self, (pairing){pair.wanted, pair.wanted}, rows, ""));
  }
}

// Lowering has fitted both to their mesh, with different results. The source's becomes a plain one.
static uint64_t unfit(const amender *self, pairing pair, uint64_t rows) {
  const mdl_tag *tag = pair.wanted->tag;
  const mdl_loc loc = pair.source->loc;
  const uint64_t shape = row_bit(tag, "size") | row_bit(tag, "pos") | row_bit(tag, "quat");
  const bool inherits_mesh = ((const mdl_geom *)mdl_element_defaults(pair.source))->mesh != NULL;
  if (!(rows & shape) || mdl_geom_uses_mesh(((const mdl_geom *)pair.source)->type) ||
      !(inherits_mesh || is_written(loc, "mesh"))) {
    return rows;
  }
  mdl_splice_unset(self->splices, loc, "fitscale");
  if (inherits_mesh) {
    mdl_splice_set(self->splices, loc, "mesh", "");
  } else {
    mdl_splice_unset(self->splices, loc, "mesh");
  }
  return rows | shape;
}

static bool differs_only_in_damping(pairing pair) {
  const mdl_actuator *wanted = (const mdl_actuator *)pair.wanted;
  mdl_actuator source = *(const mdl_actuator *)pair.source;
  source.biasprm[MDL_AFFINE_VELOCITY] = wanted->biasprm[MDL_AFFINE_VELOCITY];
  return wanted->biasprm[MDL_AFFINE_VELOCITY] <= 0 &&
         !differs((pairing){pair.wanted, &source.base},
                  mdl_element_row(&source.base, source.biasprm));
}

static void state_damping(const amender *self, pairing pair) {
  const mdl_loc loc = pair.source->loc;
  char digits[MDL_NUMBER_TEXT_SIZE];
  mdl_print_double(digits, 0 - ((const mdl_actuator *)pair.wanted)->biasprm[MDL_AFFINE_VELOCITY]);
  const char *text = mdl_arena_join(self->splices->arena, "kv=\"", digits, "\"");
  if (is_written(loc, "dampratio")) {
    mdl_splice_replace(self->splices, loc, "dampratio", text);
  } else {
    mdl_splice_set(self->splices, loc, "kv", mdl_arena_string(self->splices->arena, digits));
  }
  announce(self, loc, "this now has ", text);
}

// Returns the rows that a <general> must state, which are all that its class does not give.
static uint64_t make_general(const amender *self, pairing pair, const mdl_tag *shortcut) {
  const mdl_tag *general = pair.wanted->tag;
  const mdl_loc loc = pair.source->loc;
  for (size_t i = 0; i < shortcut->attr_count; i++) {
    const mdl_attr *attr = shortcut->attrs[i];
    if (attr->flags & (MDL_ATTR_SHORTHAND | MDL_ATTR_DIRECTIVE)) {
      mdl_splice_unset(self->splices, loc, attr->name);
    }
  }
  mdl_splice_retag(self->splices, loc, general->name);
  announce(self, loc, "this is now a <general>", NULL);
  uint64_t rows = differing_rows(self, (pairing){pair.wanted, mdl_element_defaults(pair.source)});
  for (size_t i = 0; i < general->attr_count; i++) {
    rows &= ~((uint64_t)is_written(loc, general->attrs[i]->name) << i);
  }
  return rows;
}

// Returns the rows that are still to be set.
static uint64_t amend_shortcut(const amender *self, pairing pair, const mdl_tag *shortcut,
                               uint64_t rows) {
  const mdl_tag *general = pair.wanted->tag;
  uint64_t foreign = rows;
  for (size_t i = 0; i < shortcut->attr_count; i++) {
    const mdl_attr *attr = shortcut->attrs[i];
    foreign &= attr->flags & MDL_ATTR_SHORTHAND ? UINT64_MAX : ~row_bit(general, attr->name);
  }
  if (foreign == row_bit(general, "biasprm") && row_bit(shortcut, "dampratio") &&
      differs_only_in_damping(pair)) {
    state_damping(self, pair);
    return rows & ~foreign;
  }
  return foreign ? make_general(self, pair, shortcut) : rows;
}

static void amend_element(amender *self, pairing pair) {
  const mdl_element *source = pair.source;
  const bool is_shortcut = mdl_is(source, MDL_TAG_GENERAL) && source->written_as &&
                           !is_written_as(source->loc, source->tag);
  const mdl_tag *written = is_shortcut ? &mdl_tags[source->written_as] : source->tag;
  uint64_t rows = pair.wanted->tag == source->tag ? differing_rows(self, pair) : 0;
  if (!rows || !is_written_as(source->loc, written) || !claim(self, source->loc)) {
    return;
  }
  if (is_shortcut) {
    rows = amend_shortcut(self, pair, written, rows);
  } else if (mdl_is(source, MDL_TAG_GEOM)) {
    rows = unfit(self, pair, rows);
  }
  if (rows) {
    set_rows(self, pair, rows);
  }
}

static pairing first_parts(pairing parent) {
  return (pairing){parent.wanted->first_child, parent.source->first_child};
}

static pairing next_parts(pairing part) { return (pairing){part.wanted->next, part.source->next}; }

static bool stands_in_own_file(const amender *self, const mdl_element *element) {
  return element->loc.source == self->own_file && is_written_as(element->loc, element->tag);
}

// <compiler> or <option>, and the one part that each has. Other models may share an included
// file's, so the model's own file gets one.
static void amend_section(amender *self, mdl_loc root, pairing section) {
  const pairing part = first_parts(section);
  const uint64_t rows = differing_rows(self, section);
  const bool has_part = stands_in_own_file(self, part.source);
  const uint64_t part_rows = has_part ? 0 : differing_rows(self, part);
  const char *inner = part_rows ? element_text(self, part, part_rows, "") : "";
  if (has_part) {
    amend_element(self, part);
  }
  if (stands_in_own_file(self, section.source)) {
    amend_element(self, section);
    add_child(self, section.source->loc, inner);
  } else if (rows || part_rows) {
    add_child(self, root, element_text(self, section, rows, inner));
  }
}

static bool amend_kind(amender *self, const mdl_spec *wanted, const mdl_spec *source,
                       mdl_object kind) {
  const size_t count = mdl_spec_count(wanted, kind);
  if (count != mdl_spec_count(source, kind)) {
    mdl_report(self->context->diags, MDL_E_RELEASE, source->root->base.loc,
               "for the same physics in MuJoCo %s, the model needs %zu elements of the kind '%s', "
               "and not %zu",
               mdl_show_release(source->release).text, count, mdl_kind_name(kind),
               mdl_spec_count(source, kind));
    mdl_hint(self->context->diags, "%s", mdl_advice_to_save);
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    const pairing pair = {mdl_spec_at(wanted, kind, i), mdl_spec_at(source, kind, i)};
    amend_element(self, pair);
    if (kind == MDL_OBJ_BODY) {
      amend_inertial(self, pair);
    }
    for (pairing part = first_parts(pair); kind == MDL_OBJ_FLEX && part.wanted && part.source;
         part = next_parts(part)) {
      amend_element(self, part);
    }
  }
  return true;
}

bool mdl_amend(const mdl_context *context, const mdl_spec *wanted, const mdl_spec *source,
               mdl_splices *splices) {
  static const mdl_object kinds[] = {
      MDL_OBJ_BODY, MDL_OBJ_JOINT,    MDL_OBJ_GEOM,  MDL_OBJ_SITE,     MDL_OBJ_CAMERA,
      MDL_OBJ_FLEX, MDL_OBJ_MESH,     MDL_OBJ_PAIR,  MDL_OBJ_EQUALITY, MDL_OBJ_TENDON,
      MDL_OBJ_KEY,  MDL_OBJ_ACTUATOR, MDL_OBJ_SENSOR};
  const mdl_loc root = source->root->base.loc;
  amender self = {.context = context, .splices = splices, .own_file = root.source};
  amend_section(&self, root,
                (pairing){&wanted->root->compiler->base, &source->root->compiler->base});
  amend_section(&self, root, (pairing){&wanted->root->option->base, &source->root->option->base});
  bool ok = true;
  for (size_t i = 0; ok && i < MDL_COUNT_OF(kinds); i++) {
    ok = amend_kind(&self, wanted, source, kinds[i]);
  }
  return ok && !context->heap->fault;
}
