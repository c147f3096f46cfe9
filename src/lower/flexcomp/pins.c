// Finds the points of a flexcomp that stay on the enclosing body.
#include <stddef.h>
#include <string.h>

#include "lower/flexcomp/expansion.h"

// One of the four attributes of <pin>.
typedef struct pin_form {
  size_t offset;
  bool on_grid;
  bool ranged;
} pin_form;

static const pin_form forms[] = {
    {offsetof(mdl_pin, id), false, false},
    {offsetof(mdl_pin, range), false, true},
    {offsetof(mdl_pin, grid), true, false},
    {offsetof(mdl_pin, gridrange), true, true},
};

// Takes the numbers of one attribute, over all pins, and sets each block that they complete.
typedef struct pin_reader {
  mdl_flex_expansion *expansion;
  const pin_form *form;
  size_t axes;
  size_t values[6];  // the block's first corner, then its last
  size_t filled;
  const mdl_pin *pin;
  const mdl_ints *list;
} pin_reader;

#define REPORT(self, ...) \
  MDL_FAIL((self)->expansion->context, &(self)->pin->base, (self)->list, __VA_ARGS__)

// With a `mesh`, the type may still be the default.
static bool is_grid(const mdl_flexcomp *comp) {
  return comp->type == MDL_FLEXCOMP_GRID && !comp->mesh;
}

static size_t block_size(const pin_reader *self) {
  return self->form->ranged ? 2 * self->axes : self->axes;
}

static size_t pinnable_count(const mdl_flex_expansion *expansion) {
  return mdl_flexcomp_pins_nodes(expansion) ? (size_t)mdl_lattice_node_count(&expansion->lattice)
                                            : expansion->mesh.point_count;
}

static size_t grid_size(const mdl_flex_expansion *expansion, size_t axis) {
  return mdl_flexcomp_pins_nodes(expansion) ? mdl_lattice_nodes_along(&expansion->lattice, axis)
                                            : (size_t)expansion->comp->count[axis];
}

static size_t bound_of(const pin_reader *self, size_t axis) {
  const mdl_flex_expansion *expansion = self->expansion;
  if (!self->form->on_grid) {
    return pinnable_count(expansion);
  }
  if (!self->form->ranged && !is_grid(expansion->comp) && !mdl_flexcomp_pins_nodes(expansion)) {
    return (size_t)expansion->lattice.order + 1;
  }
  return grid_size(expansion, axis);
}

static void set_block(const pin_reader *self) {
  const mdl_flex_expansion *expansion = self->expansion;
  const size_t *first = self->values;
  const size_t *last = self->form->ranged ? first + self->axes : first;
  const size_t fast = self->axes - 1;
  const size_t row_length = self->axes > 1 ? grid_size(expansion, fast) : 1;
  const size_t rows = self->axes > 2 ? grid_size(expansion, 1) : 1;
  const size_t slabs[2] = {fast > 0 ? first[0] : 0, fast > 0 ? last[0] : 0};
  const size_t lines[2] = {fast > 1 ? first[1] : 0, fast > 1 ? last[1] : 0};
  const size_t total = expansion->pin_count;
  for (size_t slab = slabs[0]; slab <= slabs[1] && lines[0] <= lines[1]; slab++) {
    for (size_t line = lines[0]; line <= lines[1]; line++) {
      const size_t row = slab * rows + line;
      if (row > total / row_length) {
        return;
      }
      const size_t start = row * row_length + first[fast];
      const size_t end = row * row_length + last[fast] + 1;
      if (start < end && start < total) {
        memset(expansion->pinned + start, true, (end < total ? end : total) - start);
      }
    }
  }
}

static bool read_list(pin_reader *self) {
  const mdl_flex_expansion *expansion = self->expansion;
  const bool has_grid = is_grid(expansion->comp) || expansion->lattice.order;
  if (self->form->on_grid && (!has_grid || self->axes == 1)) {
    return REPORT(self, MDL_E_CONFLICT,
                  "grid coordinates need a grid or an interpolated flexcomp of dimension 2 or 3");
  }
  for (size_t i = 0; i < self->list->count; i++) {
    const size_t value = (size_t)self->list->items[i];
    const size_t bound = bound_of(self, self->filled % self->axes);
    if (value >= bound && !expansion->rigid) {
      return REPORT(self, MDL_E_BAD_VALUE, "%d is out of range: it must lie between 0 and %zu",
                    self->list->items[i], bound - 1);
    }
    self->values[self->filled] = value;
    self->filled = (self->filled + 1) % block_size(self);
    if (!self->filled && !expansion->rigid) {
      set_block(self);
    }
  }
  return true;
}

static bool read_form(mdl_flex_expansion *expansion, const pin_form *form) {
  pin_reader self = {.expansion = expansion,
                     .form = form,
                     .axes = form->on_grid ? expansion->mesh.corners - 1 : 1};
  MDL_EACH_CHILD (const mdl_pin, pin, &expansion->comp->base, MDL_TAG_PIN) {
    const mdl_ints *list = (const void *)((const char *)pin + form->offset);
    if (list->count) {
      self.pin = pin;
      self.list = list;
      if (!read_list(&self)) {
        return false;
      }
    }
  }
  return !self.filled || REPORT(&self, MDL_E_WRONG_COUNT,
                                "these numbers must come in groups of %zu", block_size(&self));
}

bool mdl_flexcomp_read_pins(mdl_flex_expansion *self) {
  const size_t points = self->mesh.point_count;
  const size_t nodes = self->lattice.order ? (size_t)mdl_lattice_node_count(&self->lattice) : 0;
  self->pin_count = points > nodes ? points : nodes;
  self->pinned = MDL_NEW(&self->scratch, bool, self->pin_count);
  if (!self->pinned) {
    return false;
  }
  self->rigid = self->comp->rigid;
  self->pinned[0] = self->comp->dof == MDL_FLEX_DOF_RADIAL;
  bool ok = true;
  for (size_t i = 0; i < MDL_COUNT_OF(forms); i++) {
    ok = read_form(self, &forms[i]) && ok;
  }
  self->rigid = self->rigid || !memchr(self->pinned, false, pinnable_count(self));
  return ok;
}
