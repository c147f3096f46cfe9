// Carrying comments from a URDF, or from the files of a spec, to the canonical XML of that spec.
// A comment goes to the element that was made from the nearest tag after it.
#include <string.h>

#include "base/sort.h"
#include "tidy/passes.h"
#include "xml/format_tag.h"
#include "xml/token.h"

// An element of the draft, and where it came from.
typedef struct anchor {
  mdl_loc loc;
  mdl_draft_node *node;
} anchor;

typedef struct carrier {
  mdl_draft *draft;
  mdl_arena arena;
  MDL_VECTOR(anchor) anchors;
  MDL_VECTOR(const mdl_source *) sources;  // in the order in which they first appear
  mdl_names paths;                         // the place of each among those
} carrier;

static size_t rank_of(const carrier *self, const mdl_source *source) {
  return *(const size_t *)mdl_names_find(&self->paths, source->path);
}

static bool note_source(carrier *self, const mdl_source *source) {
  if (mdl_names_find(&self->paths, source->path)) {
    return true;
  }
  size_t *rank = mdl_arena_copy(&self->arena, &self->sources.count, 1, sizeof *rank);
  return rank && mdl_names_add(&self->paths, &self->arena, source->path, rank) &&
         MDL_PUSH(&self->arena, &self->sources, source);
}

// The draft has the spec's elements in the same order, apart from sections that say nothing, the
// defaults of classes and the layers of materials.
static bool find_anchors(carrier *self, const mdl_element *section, mdl_draft_node *top) {
  mdl_draft_node *node = top;
  for (const mdl_element *each = section; each && node; each = mdl_element_next(each, section)) {
    while (node && (!node->tag || node->tag->defaults_for || mdl_draft_is(node, MDL_TAG_LAYER))) {
      node = mdl_draft_next(node, top);
    }
    if (!node || node->tag != each->tag) {
      continue;
    }
    const mdl_source *source = each->loc.source;
    if (source && source->text && each->loc.offset != each->parent->loc.offset &&
        !(note_source(self, source) &&
          MDL_PUSH(&self->arena, &self->anchors, (anchor){each->loc, node}))) {
      return false;
    }
    node = mdl_draft_next(node, top);
  }
  return true;
}

static int by_place(const void *a, const void *b, void *user) {
  const mdl_loc first = ((const anchor *)a)->loc;
  const mdl_loc second = ((const anchor *)b)->loc;
  const size_t ranks[] = {rank_of(user, first.source), rank_of(user, second.source)};
  return ranks[0] != ranks[1] ? ranks[0] > ranks[1] : first.offset > second.offset;
}

// `anchors` are those of the source, in its order. The model's own leading comments stay on top.
static void carry(carrier *self, const mdl_source *source, const anchor *anchors, size_t count,
                  bool is_heading) {
  mdl_draft *draft = self->draft;

  size_t next = 0;
  mdl_token token;
  mdl_token_rewind(&token, source);
  for (const char *done = source->text; mdl_token_next(&token, source); done = token.text.end) {
    is_heading = is_heading && token.kind != MDL_TOKEN_START_TAG;
    mdl_draft_node *comment =
        token.kind == MDL_TOKEN_COMMENT
            ? mdl_draft_comment(draft, token.text.begin, mdl_span_length(token.text))
            : NULL;
    while (next < count && source->text + anchors[next].loc.offset < token.text.begin) {
      next++;
    }
    const bool trails = next && !mdl_count_line_ends((mdl_span){done, token.text.begin});
    mdl_draft_node *owner = is_heading     ? draft->root
                            : trails       ? anchors[next - 1].node
                            : next < count ? anchors[next].node
                                           : NULL;
    if (comment) {
      mdl_draft_insert(owner ? owner->parent : draft->root, owner, comment);
    }
  }
}

void mdl_carry_comments(mdl_draft *draft, const mdl_spec *spec) {
  const mdl_source *own = spec->root->base.loc.source;
  if (!own || !own->text) {
    return;
  }
  if (spec->comment) {
    mdl_draft_detach(draft->root->first_child);  // the writer's copy of the leading ones
  }
  carrier self = {.draft = draft, .arena = {.heap = draft->arena.heap}};
  bool ok = note_source(&self, own);
  for (const mdl_element *each = spec->root->base.first_child; ok && each; each = each->next) {
    ok = find_anchors(&self, each, mdl_draft_child(draft->root, each->tag->id));
  }
  anchor *anchors = self.anchors.items;
  ok = ok &&
       mdl_sort(self.arena.heap, anchors, self.anchors.count, sizeof *anchors, by_place, &self);
  for (size_t rank = 0, first = 0; ok && rank < self.sources.count; rank++) {
    size_t end = first;
    while (anchors && end < self.anchors.count && rank_of(&self, anchors[end].loc.source) == rank) {
      end++;
    }
    carry(&self, self.sources.items[rank], end > first ? anchors + first : NULL, end - first,
          rank == 0);
    first = end;
  }
  mdl_arena_free(&self.arena);
}
