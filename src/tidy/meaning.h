// What a start tag means under a class. The answer comes from the reader and from lowering
// themselves, so tidying holds no rules of its own about inheritance, shortcuts or releases: it
// proposes a phrase, and asks whether that means the same.
#ifndef MDL_TIDY_MEANING_H
#define MDL_TIDY_MEANING_H

#include "tidy/draft.h"

enum { MDL_MOST_WORDS = 64 };

// A start tag on trial. It is copied by assignment.
typedef struct mdl_phrase {
  const mdl_tag *tag;
  size_t count;
  mdl_draft_attr attrs[MDL_MOST_WORDS];
} mdl_phrase;

// The node has a value, so its attributes fit.
void mdl_phrase_of(const mdl_draft_node *node, mdl_phrase *phrase);
const char *mdl_phrase_get(const mdl_phrase *phrase, const char *name);

// Does nothing if the tag has no such row, or if `text` is NULL.
void mdl_phrase_set(mdl_phrase *phrase, const char *name, const char *text);
void mdl_phrase_unset(mdl_phrase *phrase, const char *name);

// Under another tag, without the attributes that it lacks.
void mdl_phrase_retag(mdl_phrase *phrase, const mdl_tag *tag);

// In characters.
size_t mdl_phrase_length(const mdl_phrase *phrase);

// Give the node this tag and these attributes.
void mdl_draft_rephrase(mdl_draft *draft, mdl_draft_node *node, const mdl_phrase *phrase);

// It must not move while it is open.
typedef struct mdl_interpreter {
  mdl_draft *draft;
  mdl_context quiet;
  mdl_arena arena;
  mdl_arena scratch;  // the elements of trials, until mdl_interpreter_forget
  mdl_spec *spec;     // empty, apart from the draft's compiler settings
  double tolerance;   // relative; 0 asks for the same bits
  bool rounding;      // the tolerance is wide enough to matter to numbers that people type
} mdl_interpreter;

// Close it also after a failure, which means that memory was refused.
bool mdl_interpreter_open(mdl_interpreter *self, mdl_draft *draft);
void mdl_interpreter_close(mdl_interpreter *self);

static inline void mdl_interpreter_forget(mdl_interpreter *self) { mdl_arena_free(&self->scratch); }

// Whether the row has a part in an element's value here. Names, targets, files and bulk data have
// none: no class gives them, and no respelling touches them.
bool mdl_is_interpreted(const mdl_attr *row);

// The element that the reader makes, in `arena`; NULL if it would refuse the phrase.
mdl_element *mdl_interpret(mdl_interpreter *self, mdl_arena *arena, const mdl_phrase *phrase,
                           const mdl_class *inherited);

// A copy in `arena` with one spelling for each value: radians, unit quaternions, explicit limits.
// NULL if `element` is, or if lowering refuses it.
mdl_element *mdl_meaning_of(mdl_interpreter *self, mdl_arena *arena, const mdl_element *element);

// Whether two meanings, of which either may be NULL, are the same in one member or in all.
bool mdl_same_value(const mdl_interpreter *self, const mdl_element *a, const mdl_element *b,
                    const mdl_attr *row);
bool mdl_same_meaning(const mdl_interpreter *self, const mdl_element *a, const mdl_element *b);

// Whether the phrase, under `inherited`, compiles as `wanted` does. The defaults of a class must
// agree as they were read, since its elements may use them in any way.
bool mdl_means(mdl_interpreter *self, const mdl_phrase *phrase, const mdl_class *inherited,
               const mdl_element *wanted);

// Take out each attribute that makes no difference.
void mdl_prune(mdl_interpreter *self, mdl_phrase *phrase, const mdl_class *inherited,
               const mdl_element *wanted);

// State what `inherited` would get wrong, and prune. False if no phrase of this tag can do it.
bool mdl_restate(mdl_interpreter *self, mdl_phrase *phrase, const mdl_class *inherited,
                 const mdl_element *wanted);

// The whole value of a member as text, in `arena`. NULL when memory is refused.
const char *mdl_value_text(mdl_arena *arena, const mdl_element *element, const mdl_attr *row);

// Whether an element can go back to what it had before a class set this row.
bool mdl_can_take_back(const mdl_attr *row);

#endif
