// Moving a spec to another release: it is compiled as its own, put into the other's words, and made
// to state whatever the other would work out differently.
#ifndef MDL_MOVE_MOVE_H
#define MDL_MOVE_MOVE_H

#include "base/buffer.h"
#include "move/build.h"

// Whether to keep the frames of symmetric meshes too, where the physics does not ask for it.
typedef enum mdl_move_aim { MDL_MOVE_PHYSICS, MDL_MOVE_FRAMES } mdl_move_aim;

// The values that a move converts, and that a second move would convert again.
typedef enum mdl_conversion {
  MDL_CONVERT_MARGINS,
  MDL_CONVERT_FLEX_CONSTANTS,
  MDL_CONVERSION_COUNT
} mdl_conversion;

// It must not move.
typedef struct mdl_mover {
  const mdl_context *context;  // of the release that is moved to
  mdl_release from;
  mdl_release to;
  mdl_spec *spec;    // the moved copy, for mdl_write
  mdl_build origin;  // its model is what the other release has to build
  bool flattened;    // fusing and discarding have been carried out in the spec
  bool converted[MDL_CONVERSION_COUNT];
  bool may_turn_meshes;
  const struct mdl_turned_meshes *turned;  // those that the next trial has to confirm
  mdl_arena arena;
  mdl_release_context scope;
} mdl_mover;

// `spec` is lowered, and must outlive the mover. Free that whether or not this succeeds.
bool mdl_move(mdl_mover *mover, const mdl_context *context, const mdl_spec *spec, mdl_release to,
              mdl_move_aim aim);
void mdl_mover_free(mdl_mover *mover);

// Read and lower MJCF as the context's release; `text` may be NULL. Only a failure is reported.
// If `unfused`, fusestatic is kept as a setting also where lowering would apply it.
mdl_spec *mdl_reload(const mdl_context *context, mdl_arena *arena, const char *path,
                     const void *text, size_t size, bool unfused);

// Compile what was read back from the new text, and report each way in which its physics is not the
// origin's as an error, with `advice`.
bool mdl_move_prove(const mdl_mover *mover, const mdl_context *context, const mdl_spec *reloaded,
                    const char *advice);

// Write the moved spec as mdl_write does, once the text has been proved.
bool mdl_move_write(mdl_mover *mover, const char *folder, mdl_buffer *out);

#endif
