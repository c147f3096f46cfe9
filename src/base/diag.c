// The list of diagnostics.
#include "base/diag.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/silence.h"
#include "base/text.h"

enum {
  MAX_LISTED = 200,  // of each severity, so that warnings cannot crowd out errors
  MAX_ORIGINS = 32,
  MESSAGE_SIZE = 2048,
  CLOSING_MESSAGE_SIZE = 96,
  MAX_SEARCH_COST = 1 << 27,  // of all suggestions together: a few tenths of a second
};

typedef struct code_info {
  mdl_severity severity;
  const char *name;
  const char *explanation;
} code_info;

static const code_info codes[MDL_CODE_COUNT] = {
#define CODE(enumerator, severity, name, explanation) {severity, name, explanation},
#include "base/codes.def"
#undef CODE
};

// Diagnostics that end the list. They are stored in it, so adding one never allocates.
typedef enum closing_kind {
  CLOSING_OVER_LIMIT,
  CLOSING_EXHAUSTED,
  CLOSING_MORE_WARNINGS,
  CLOSING_MORE_ERRORS,
  CLOSING_COUNT
} closing_kind;

typedef struct entry {
  mdl_diag diag;
  mdl_position end;
  mdl_code code;
  uint64_t hash;  // of the code, the message and the place
  const mdl_note **notes_end;
  void *attached;
} entry;

typedef struct note_entry {
  mdl_note note;
  mdl_position end;
} note_entry;

struct mdl_diags {
  mdl_heap heap;  // its own, since the list outlives the caller's and must work when that is full
  mdl_arena arena;
  MDL_VECTOR(entry *) entries;
  entry *latest;  // NULL when the latest report was not listed
  size_t errors;
  uint64_t search_cost;
  size_t listed[MDL_ERROR + 1];      // by severity
  mdl_diag closings[CLOSING_COUNT];  // in use when they have a message
  bool ignored[MDL_CODE_COUNT];
  char limit_message[CLOSING_MESSAGE_SIZE];
};

static void clear(mdl_diags *diags) {
  memset(diags, 0, sizeof *diags);
  mdl_heap_init(&diags->heap, NULL, UINT64_MAX);
  diags->arena.heap = &diags->heap;
}

mdl_diags *mdl_diags_new(void) {
  mdl_heap heap;
  mdl_heap_init(&heap, NULL, UINT64_MAX);
  mdl_diags *diags = mdl_heap_raw(&heap, 1, sizeof *diags);
  if (diags) {
    clear(diags);
  }
  return diags;
}

void mdl_diags_free(mdl_diags *diags) {
  if (diags) {
    mdl_arena_free(&diags->arena);
    mdl_heap heap;
    mdl_heap_init(&heap, NULL, UINT64_MAX);
    mdl_heap_free(&heap, diags);
  }
}

size_t mdl_diags_count(const mdl_diags *diags) {
  if (!diags) {
    return 0;
  }
  size_t count = diags->entries.count;
  for (size_t kind = 0; kind < CLOSING_COUNT; kind++) {
    count += diags->closings[kind].message != NULL;
  }
  return count;
}

const mdl_diag *mdl_diags_get(const mdl_diags *diags, size_t index) {
  if (!diags) {
    return NULL;
  }
  if (index < diags->entries.count) {
    return &diags->entries.items[index]->diag;
  }
  size_t next = diags->entries.count;
  for (size_t kind = 0; kind < CLOSING_COUNT; kind++) {
    if (diags->closings[kind].message && next++ == index) {
      return &diags->closings[kind];
    }
  }
  return NULL;
}

// The diagnostics that close a list are no entries, but they have no line either.
mdl_position mdl_diag_end(const mdl_diag *diag) {
  return diag->place.line ? ((const entry *)diag)->end : (mdl_position){0};
}

mdl_position mdl_note_end(const mdl_note *note) { return ((const note_entry *)note)->end; }

static const code_info *find_code(const char *name) {
  for (size_t i = 0; name && i < MDL_CODE_COUNT; i++) {
    if (strcmp(codes[i].name, name) == 0) {
      return &codes[i];
    }
  }
  return NULL;
}

const char *mdl_diag_explain(const char *code) {
  const code_info *found = find_code(code);
  return found ? found->explanation : NULL;
}

const char *mdl_diag_code(size_t index) {
  return index < MDL_CODE_COUNT ? codes[index].name : NULL;
}

bool mdl_diags_ignore(mdl_diags *diags, const char *code) {
  const code_info *found = find_code(code);
  const bool is_warning = found && found->severity == MDL_WARNING;
  if (diags && is_warning) {
    diags->ignored[found - codes] = true;
  }
  return is_warning;
}

size_t mdl_diags_errors(const mdl_diags *diags) { return diags ? diags->errors : 0; }

bool mdl_diags_full(const mdl_diags *diags) {
  return !diags || diags->listed[MDL_ERROR] == MAX_LISTED;
}

bool mdl_diags_grant_search(mdl_diags *diags, uint64_t cost) {
  if (!diags || !diags->latest || diags->search_cost > MAX_SEARCH_COST) {
    return false;
  }
  diags->search_cost += cost;
  return true;
}

mdl_arena *mdl_diags_arena_for(mdl_diags *diags, mdl_code code) {
  return diags && diags->latest && diags->latest->code == code ? &diags->arena : NULL;
}

void mdl_diags_attach(mdl_diags *diags, void *details) { diags->latest->attached = details; }

void *mdl_diags_resume(mdl_diags *diags) {
  for (size_t i = 0; diags && i < diags->entries.count; i++) {
    entry *listed = diags->entries.items[i];
    void *details = listed->attached;
    if (details) {
      listed->attached = NULL;
      diags->latest = listed;
      return details;
    }
  }
  return NULL;
}

static mdl_diag plain_diag(mdl_code code, const char *message) {
  return (mdl_diag){.severity = codes[code].severity, .code = codes[code].name, .message = message};
}

static void close_exhausted(mdl_diags *diags) {
  diags->closings[CLOSING_EXHAUSTED] = plain_diag(
      MDL_E_NO_MEMORY, "out of memory: the system gives less than the limit allows (max_memory)");
  diags->errors++;
}

static void close_over_limit(mdl_diags *diags, uint64_t limit) {
  (void)snprintf(diags->limit_message, sizeof diags->limit_message,
                 "more memory is needed than the limit of %" PRIu64 " bytes (max_memory)", limit);
  diags->closings[CLOSING_OVER_LIMIT] = plain_diag(MDL_E_LIMIT, diags->limit_message);
  diags->errors++;
}

static mdl_diag *overflow_notice(mdl_diags *diags, mdl_severity severity) {
  return &diags->closings[severity == MDL_ERROR ? CLOSING_MORE_ERRORS : CLOSING_MORE_WARNINGS];
}

// Whether a diagnostic is new and there is room for it. The cap bounds the search.
static bool admit(mdl_diags *diags, mdl_severity severity, uint64_t hash) {
  for (size_t i = 0; i < diags->entries.count; i++) {
    if (diags->entries.items[i]->hash == hash) {
      return false;
    }
  }
  if (diags->listed[severity] < MAX_LISTED) {
    return true;
  }
  *overflow_notice(diags, severity) =
      severity == MDL_ERROR ? plain_diag(MDL_E_TOO_MANY, "more errors were left out")
                            : plain_diag(MDL_W_TOO_MANY, "more warnings were left out");
  return false;
}

static bool append(mdl_diags *diags, entry *added) {
  if (!MDL_PUSH(&diags->arena, &diags->entries, added)) {
    return false;
  }
  diags->listed[added->diag.severity]++;
  diags->latest = added;
  return true;
}

// A message that quotes a huge value is cut short.
__attribute__((format(printf, 2, 0))) static void compose(char text[MESSAGE_SIZE],
                                                          const char *format, va_list arguments) {
  static const char ellipsis[] = "...";
  text[0] = '\0';
  const int length = vsnprintf(text, MESSAGE_SIZE, format, arguments);
  if (length >= MESSAGE_SIZE) {
    size_t end = MESSAGE_SIZE - sizeof ellipsis;
    while (end > 0 && mdl_utf8_continues(text[end])) {
      end--;
    }
    memcpy(text + end, ellipsis, sizeof ellipsis);
  }
}

static const char *keep(mdl_diags *diags, const char *text) {
  const size_t size = mdl_escape(text, NULL, 0) + 1;
  char *kept = mdl_arena_raw(&diags->arena, size, 1);
  if (kept) {
    mdl_escape(text, kept, size);
  }
  return kept;
}

static bool add_note(mdl_diags *diags, entry *to, mdl_loc loc, const char *message) {
  note_entry *added = MDL_NEW(&diags->arena, note_entry, 1);
  if (!added || !mdl_loc_place(loc, &diags->arena, &added->note.place)) {
    return false;
  }
  mdl_note *note = &added->note;
  added->end = mdl_loc_end(loc);
  note->message = keep(diags, message);
  if (!note->message) {
    return false;
  }
  *to->notes_end = note;
  to->notes_end = &note->next;
  return true;
}

static bool add_origins(mdl_diags *diags, entry *to, mdl_loc loc) {
  const mdl_source *source = loc.source;
  for (size_t i = 0; source && source->origin.source; i++, source = source->origin.source) {
    if (i == MAX_ORIGINS) {
      return add_note(diags, to, (mdl_loc){0}, "the rest of this chain was left out");
    }
    const char *message = source->origin_note ? source->origin_note : "brought in from here";
    if (!add_note(diags, to, source->origin, message)) {
      return false;
    }
  }
  return true;
}

static bool add_entry(mdl_diags *diags, mdl_code code, mdl_loc loc, const char *message,
                      uint64_t hash) {
  entry *added = MDL_NEW(&diags->arena, entry, 1);
  if (!added) {
    return false;
  }
  added->diag = plain_diag(code, keep(diags, message));
  added->end = mdl_loc_end(loc);
  added->code = code;
  added->hash = hash;
  added->notes_end = &added->diag.notes;
  return added->diag.message && mdl_loc_place(loc, &diags->arena, &added->diag.place) &&
         add_origins(diags, added, loc) && append(diags, added);
}

bool mdl_report(mdl_diags *diags, mdl_code code, mdl_loc loc, const char *format, ...) {
  if (!diags) {
    return false;
  }
  const mdl_severity severity = codes[code].severity;
  diags->errors += severity == MDL_ERROR;
  diags->latest = NULL;
  if (diags->ignored[code] || overflow_notice(diags, severity)->message ||
      (severity == MDL_WARNING && mdl_is_silenced(loc, codes[code].name))) {
    return false;
  }
  char message[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  compose(message, format, arguments);
  va_end(arguments);
  uint64_t hash = mdl_hash_string(mdl_hash_word(0, (uint64_t)code << 32 | loc.offset), message);
  if (loc.source && loc.source->path) {
    hash = mdl_hash_string(hash, loc.source->path);
  }
  if (admit(diags, severity, hash) && !add_entry(diags, code, loc, message, hash)) {
    close_exhausted(diags);
  }
  return false;
}

void mdl_hint(mdl_diags *diags, const char *format, ...) {
  if (!diags || !diags->latest) {
    return;
  }
  char hint[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  compose(hint, format, arguments);
  va_end(arguments);
  diags->latest->diag.hint = keep(diags, hint);
  if (!diags->latest->diag.hint) {
    close_exhausted(diags);
  }
}

void mdl_note_at(mdl_diags *diags, mdl_loc loc, const char *format, ...) {
  if (!diags || !diags->latest) {
    return;
  }
  char message[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  compose(message, format, arguments);
  va_end(arguments);
  if (!add_note(diags, diags->latest, loc, message) || !add_origins(diags, diags->latest, loc)) {
    close_exhausted(diags);
  }
}

// True when an entry was listed, whose memory must then be kept.
static bool take_entries(mdl_diags *diags, const mdl_diags *from) {
  const size_t before = diags->entries.count;
  for (size_t i = 0; i < from->entries.count; i++) {
    entry *moved = from->entries.items[i];
    diags->latest = NULL;
    if (!diags->ignored[moved->code] && admit(diags, moved->diag.severity, moved->hash) &&
        !append(diags, moved)) {
      close_exhausted(diags);
    }
  }
  return diags->entries.count > before;
}

void mdl_diags_take(mdl_diags *diags, mdl_diags *from) {
  if (!from) {
    return;
  }
  if (diags) {
    if (take_entries(diags, from)) {
      // Both heaps are the C library's, without a limit: only the count has to move.
      diags->heap.used += from->heap.used;
      mdl_arena_adopt(&diags->arena, &from->arena);
    }
    for (size_t kind = 0; kind < CLOSING_COUNT; kind++) {
      if (from->closings[kind].message) {
        diags->closings[kind] = from->closings[kind];
      }
    }
    if (from->closings[CLOSING_OVER_LIMIT].message) {
      memcpy(diags->limit_message, from->limit_message, sizeof diags->limit_message);
      diags->closings[CLOSING_OVER_LIMIT].message = diags->limit_message;
    }
    diags->errors += from->errors;
  }
  mdl_arena_free(&from->arena);
  clear(from);
}

bool mdl_diags_share(const mdl_diags *diags, size_t index, const mdl_diags *other) {
  for (size_t i = 0; index < diags->entries.count && i < other->entries.count; i++) {
    if (other->entries.items[i]->hash == diags->entries.items[index]->hash) {
      return true;
    }
  }
  return false;
}

void mdl_diags_annotate(mdl_diags *diags, size_t index, const char *message) {
  diags->latest = index < diags->entries.count ? diags->entries.items[index] : NULL;
  mdl_note_at(diags, (mdl_loc){0}, "%s", message);
}

void mdl_diags_forget(mdl_diags *diags, mdl_code code) {
  size_t kept = 0;
  for (size_t i = 0; i < diags->entries.count; i++) {
    if (diags->entries.items[i]->code != code) {
      diags->entries.items[kept++] = diags->entries.items[i];
    }
  }
  diags->listed[MDL_WARNING] -= diags->entries.count - kept;
  diags->entries.count = kept;
  diags->latest = NULL;
}

bool mdl_diags_check_heap(mdl_diags *diags, const mdl_heap *heap) {
  const mdl_heap_fault fault = heap->fault;
  if (diags && fault == MDL_HEAP_EXHAUSTED) {
    close_exhausted(diags);
  } else if (diags && fault == MDL_HEAP_OVER_LIMIT) {
    close_over_limit(diags, heap->limit);
  }
  return fault == MDL_HEAP_OK;
}

mdl_errno_text mdl_show_errno(int error) {
  mdl_errno_text shown;
  if (strerror_r(error, shown.text, sizeof shown.text) != 0) {
    (void)snprintf(shown.text, sizeof shown.text, "system error %d", error);
  }
  shown.text[0] = mdl_to_lower(shown.text[0]);
  return shown;
}
