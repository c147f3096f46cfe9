// What one lowering remembers of where elements came from, since copies keep obeying their own file
// and carry their own share of each keyframe.
#ifndef MDL_LOWER_COMPOSE_HISTORY_H
#define MDL_LOWER_COMPOSE_HISTORY_H

#include "spec/spec.h"

// The vectors of a keyframe, in pairs: those of joints, of actuators and of mocap bodies.
typedef enum mdl_key_field {
  MDL_KEY_QPOS,
  MDL_KEY_QVEL,
  MDL_KEY_ACT,
  MDL_KEY_CTRL,
  MDL_KEY_MPOS,
  MDL_KEY_MQUAT,
} mdl_key_field;

enum { MDL_KEY_FIELDS = MDL_KEY_MQUAT + 1, MDL_HELD_FIELDS = 2 };

// A keyframe whose values travel with joints, actuators and mocap bodies until all is expanded.
typedef struct mdl_carried_key {
  mdl_key *key;                    // its vectors only tell which of them the file gave
  double *values[MDL_KEY_FIELDS];  // once they are gathered
  double *plastic;
} mdl_carried_key;

// Traces never change, so copies share them.
typedef struct mdl_trace {
  const mdl_settings *settings;  // of the element's file, as written
  double ref;                    // of a joint, as written
  mdl_carried_key *key;          // NULL if the element carries none
  const double *values[MDL_HELD_FIELDS];
  const double *plastic;
  int32_t earlier;  // the trace without this key
} mdl_trace;

typedef struct mdl_traced {
  mdl_element *element;
  int32_t trace;
} mdl_traced;

typedef MDL_VECTOR(mdl_carried_key *) mdl_carried_keys;

// `(mdl_history){.context = context, .arena = {.heap = context->heap}}` is an empty history.
typedef struct mdl_history {
  const mdl_context *context;
  mdl_arena arena;  // lasts as long as the lowering
  MDL_VECTOR(mdl_trace) traces;
  MDL_VECTOR(struct mdl_assembly *) files;  // the root's comes first
  const mdl_attr *const *reference_rows[MDL_TAG_COUNT];
  double name_bytes;  // see budget.h
  double steps;
  // Of the expanded model:
  mdl_carried_keys keys;
  MDL_VECTOR(mdl_traced) traced;  // its bodies, joints, tendons and actuators, if that matters
  struct mdl_scaler *scaler;      // NULL unless a frame scales something
} mdl_history;

// Until the spec is indexed, the `index` of a body, joint, tendon or actuator is that of its trace.
static inline const mdl_trace *mdl_trace_of(const mdl_history *history,
                                            const mdl_element *element) {
  return &history->traces.items[element->index];
}

static inline bool mdl_is_traced(const mdl_element *element) {
  const mdl_object kind = element->tag->kind;
  return kind == MDL_OBJ_BODY || kind == MDL_OBJ_JOINT || kind == MDL_OBJ_TENDON ||
         kind == MDL_OBJ_ACTUATOR;
}

static inline bool mdl_set_trace(mdl_history *history, mdl_element *element, mdl_trace trace) {
  element->index = (int32_t)history->traces.count;
  return MDL_PUSH(&history->arena, &history->traces, trace);
}

#endif
