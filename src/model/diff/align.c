// Aligns two lists of siblings by their values, as a text diff aligns lines.
#include "model/diff/diff.h"
#include "model/names.h"

// Past this many pairs, a list is matched in order, which keeps the cost linear.
enum { MOST_PAIRS = 1 << 14 };

// The attributes in which two elements differ.
static int32_t distance(const mdl_aligner *self, int32_t old_id, int32_t new_id) {
  int32_t count = 0;
  for (size_t i = 0; i < self->members.count; i++) {
    const mdl_diff_items items =
        mdl_diff_items_of(self->differ, self->members.items[i], self->entity, old_id, new_id);
    count += mdl_diff_compare(self->differ, &items).count > 0;
  }
  return count;
}

static bool has_name(const mdl_aligner *self, int32_t old_id, int32_t new_id) {
  return *mdl_entity_name(self->differ->before.model, self->entity, old_id) ||
         *mdl_entity_name(self->differ->after.model, self->entity, new_id);
}

// 1 for twins, falling so fast that one close pair outweighs several loose ones. A name stands for
// the element, so it takes the same values or the same id to make a renaming; otherwise 0.
static float likeness(const mdl_aligner *self, int32_t old_id, int32_t new_id) {
  const bool renames = has_name(self, old_id, new_id);
  const int32_t differences = distance(self, old_id, new_id);
  const float steps = (float)(1 + differences + renames);
  return renames && differences && old_id != new_id ? 0 : 1 / (steps * steps);
}

static void join(const mdl_aligner *self, int32_t old_id, int32_t new_id) {
  mdl_diff_join(self->differ, self->entity, old_id, new_id);
}

static void trim_twins(const mdl_aligner *self, mdl_id_list *before, mdl_id_list *after) {
  while (before->count && after->count && likeness(self, *before->ids, *after->ids) == 1) {
    join(self, *before->ids++, *after->ids++);
    before->count--;
    after->count--;
  }
  while (before->count && after->count &&
         likeness(self, before->ids[before->count - 1], after->ids[after->count - 1]) == 1) {
    join(self, before->ids[--before->count], after->ids[--after->count]);
  }
}

static void join_in_order(const mdl_aligner *self, mdl_id_list before, mdl_id_list after) {
  for (size_t i = 0; i < before.count && i < after.count; i++) {
    if (likeness(self, before.ids[i], after.ids[i]) > 0) {
      join(self, before.ids[i], after.ids[i]);
    }
  }
}

// Twins that the alignment has left over have changed places.
static void join_moved(const mdl_aligner *self, mdl_id_list before, mdl_id_list after) {
  const int32_t *old_matches = self->differ->before.matches[self->entity];
  const int32_t *new_matches = self->differ->after.matches[self->entity];
  for (size_t i = 0; i < before.count; i++) {
    for (size_t k = 0; old_matches[before.ids[i]] < 0 && k < after.count; k++) {
      if (new_matches[after.ids[k]] < 0 && likeness(self, before.ids[i], after.ids[k]) == 1) {
        join(self, before.ids[i], after.ids[k]);
      }
    }
  }
}

// Cell (i, k) of `best` is the greatest sum of likenesses for the lists from i and k on.
static void join_best(const mdl_aligner *self, mdl_id_list before, mdl_id_list after, float *best) {
  const size_t width = after.count + 1;
  for (size_t i = before.count; i-- > 0;) {
    for (size_t k = after.count; k-- > 0;) {
      float *cell = best + i * width + k;
      const float paired = likeness(self, before.ids[i], after.ids[k]) + cell[width + 1];
      const float skipped = cell[1] > cell[width] ? cell[1] : cell[width];
      *cell = paired > skipped ? paired : skipped;
    }
  }
  for (size_t i = 0, k = 0; i < before.count && k < after.count;) {
    const float *cell = best + i * width + k;
    const float gain = likeness(self, before.ids[i], after.ids[k]);
    const float paired = gain + cell[width + 1];
    if (gain > 0 && paired >= *cell) {
      join(self, before.ids[i++], after.ids[k++]);
    } else if (cell[width] >= cell[1]) {
      i++;
    } else {
      k++;
    }
  }
}

bool mdl_diff_align(const mdl_aligner *self, mdl_id_list before, mdl_id_list after) {
  trim_twins(self, &before, &after);
  if (!before.count || !after.count) {
    return true;
  }
  if (before.count > 1 && after.count > 1 && before.count > MOST_PAIRS / after.count) {
    join_in_order(self, before, after);
    return true;
  }
  float *best = mdl_heap_array(self->heap, (before.count + 1) * (after.count + 1), sizeof *best);
  if (best) {
    join_best(self, before, after, best);
    join_moved(self, before, after);
  }
  mdl_heap_free(self->heap, best);
  return best != NULL;
}
