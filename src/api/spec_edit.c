// One change to a caller's spec, which is undone if it fails.
#include "api/spec_edit.h"

#include <string.h>

typedef struct mdl_snapshot {
  mdl_element *element;
  const mdl_element *copy;
} mdl_snapshot;

bool mdl_edit_begin(mdl_edit *edit, mdl_spec *spec, mdl_diags *diags) {
  *edit = (mdl_edit){.context = &edit->call.context, .spec = spec};
  if (!mdl_call_begin_on(&edit->call, spec, diags)) {
    return false;
  }
  edit->arena.heap = edit->context->heap;
  edit->errors = mdl_diags_errors(edit->context->diags);
  return true;
}

bool mdl_edit_touch(mdl_edit *edit, mdl_element *element) {
  if (!element) {
    return true;
  }
  const mdl_element *copy = mdl_arena_copy(&edit->arena, element, 1, element->tag->record->size);
  return copy && MDL_PUSH(&edit->arena, &edit->snapshots, (mdl_snapshot){element, copy});
}

bool mdl_edit_unlink(mdl_edit *edit, mdl_element *element) {
  mdl_element *parent = element->parent;
  mdl_element *before = NULL;
  for (mdl_element *child = parent->first_child; child != element; child = child->next) {
    before = child;
  }
  if (!mdl_edit_touch(edit, parent) || !mdl_edit_touch(edit, before) ||
      !mdl_edit_touch(edit, element)) {
    return false;
  }
  *(before ? &before->next : &parent->first_child) = element->next;
  parent->last_child = element->next ? parent->last_child : before;
  element->parent = NULL;
  element->next = NULL;
  return true;
}

bool mdl_edit_is_sound(const mdl_edit *edit) {
  return !edit->context->heap->fault && mdl_diags_errors(edit->context->diags) == edit->errors;
}

bool mdl_edit_end(mdl_edit *edit, bool ok) {
  ok = ok && mdl_edit_is_sound(edit);
  for (size_t i = edit->snapshots.count; !ok && i-- > 0;) {
    const mdl_snapshot *snapshot = &edit->snapshots.items[i];
    memcpy(snapshot->element, snapshot->copy, snapshot->copy->tag->record->size);
  }
  edit->spec->edited |= ok;
  mdl_arena_free(&edit->arena);
  return mdl_call_end(&edit->call, ok);
}
