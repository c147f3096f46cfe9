// New texts of files, which a model can be loaded from before any is written.
#include "upgrade/drafts.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/scratch_diags.h"
#include "base/sort.h"
#include "xml/encoding.h"

const mdl_piece *mdl_drafts_find(const mdl_drafts *drafts, const char *path) {
  mdl_arena scratch = {.heap = drafts->context->heap};
  const char *identity = mdl_file_identity(drafts->context, &scratch, path);
  const size_t *index = identity ? mdl_names_find(&drafts->indices, identity) : NULL;
  mdl_arena_free(&scratch);
  return index ? &drafts->files.items[*index].contents : NULL;
}

// A real file is lent with a handle to its own record.
static int open_file(void *user, const char *path, mdl_file *file) {
  const mdl_drafts *drafts = user;
  const mdl_piece *draft = mdl_drafts_find(drafts, path);
  if (draft) {
    *file = (mdl_file){.data = draft->data, .size = draft->size};
    return 0;
  }
  mdl_context quiet = *drafts->context;
  quiet.diags = mdl_scratch_diags(quiet.heap);
  mdl_file *real = quiet.diags ? mdl_heap_array(quiet.heap, 1, sizeof *real) : NULL;
  const bool ok = real && mdl_file_open(&quiet, path, (mdl_loc){0}, "file", real);
  mdl_diags_free(quiet.diags);
  if (!ok) {
    mdl_heap_free(quiet.heap, real);
    return ENOENT;
  }
  *file = (mdl_file){.data = real->data, .size = real->size, .handle = real};
  return 0;
}

static void close_file(void *user, mdl_file *file) {
  const mdl_drafts *drafts = user;
  if (file->handle) {
    mdl_file_close(drafts->context, file->handle);
    mdl_heap_free(drafts->context->heap, file->handle);
  }
}

void mdl_drafts_init(mdl_drafts *drafts, const mdl_context *context, mdl_arena *arena) {
  *drafts = (mdl_drafts){
      .context = context, .arena = arena, .callbacks = {open_file, close_file, drafts}};
}

bool mdl_drafts_put(mdl_drafts *drafts, const char *path, const void *text, size_t size) {
  mdl_arena *arena = drafts->arena;
  const char *identity = mdl_file_identity(drafts->context, arena, path);
  size_t *next = mdl_arena_copy(arena, &drafts->files.count, 1, sizeof *next);
  const size_t *index =
      identity && next ? mdl_names_add(&drafts->indices, arena, identity, next) : NULL;
  const mdl_output draft = {mdl_arena_string(arena, path),
                            {mdl_arena_copy(arena, text, size, 1), size}};
  if (!index || !draft.path || !draft.contents.data) {
    return false;
  }
  if (index == next) {
    return MDL_PUSH(arena, &drafts->files, draft);
  }
  drafts->files.items[*index].contents = draft.contents;
  return true;
}

static int by_place(const void *first, const void *second, void *user) {
  (void)user;
  const mdl_loc *a = &((const mdl_splice *)first)->span;
  const mdl_loc *b = &((const mdl_splice *)second)->span;
  const int order = strcmp(a->source->path, b->source->path);
  if (order || a->offset != b->offset) {
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
  }
  return (a->length > b->length) - (a->length < b->length);  // an insertion comes before a deletion
}

bool mdl_drafts_apply(mdl_drafts *drafts, mdl_splices *splices) {
  const mdl_context *context = drafts->context;
  mdl_splice *items = splices->list.items;
  bool ok = mdl_sort(context->heap, items, splices->list.count, sizeof *items, by_place, NULL);
  for (size_t first = 0, end = 0; ok && first < splices->list.count; first = end) {
    const mdl_source *source = items[first].span.source;
    while (end < splices->list.count && strcmp(items[end].span.source->path, source->path) == 0) {
      end++;
    }
    mdl_buffer text = {.heap = context->heap};
    mdl_splices_apply(source, items + first, end - first, &text);
    ok = !text.failed && mdl_xml_may_rewrite(context, source) &&
         mdl_drafts_put(drafts, source->path, text.data, text.size);
    mdl_buffer_free(&text);
  }
  return ok;
}
