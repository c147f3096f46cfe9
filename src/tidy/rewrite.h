// From the text of a model to tidy text. Nothing here compiles, so the caller has to prove it.
#ifndef MDL_TIDY_REWRITE_H
#define MDL_TIDY_REWRITE_H

#include "base/buffer.h"
#include "spec/spec.h"

typedef enum mdl_tidy_step {
  MDL_STEP_SECTIONS = 1 << 0,
  MDL_STEP_SPELLING = 1 << 1,
  MDL_STEP_ANGLES = 1 << 2,
  MDL_STEP_CLASSES = 1 << 3,
  MDL_STEP_ALL = (1 << 4) - 1,
} mdl_tidy_step;

// Where a flat text goes, and what it is made from.
typedef struct mdl_flattening {
  const mdl_spec *spec;  // lowered
  bool canonical;        // start from the canonical XML, even if the spec was read from MJCF
  const char *folder;
  const char *asset_folder;  // if not NULL, the spec's files are copied to this folder in `folder`
} mdl_flattening;

// Each puts formatted text into `out`, which is empty. The diagnostics of a text that has loaded
// before are of no interest, so give them a scratch list.

// One file with the author's words and comments.
bool mdl_flatten(const mdl_context *context, const mdl_flattening *from, mdl_buffer *out);

// Round a flat text to `digits`, in the spellings that lose least by it. With 0, round only the
// poses for which no short spelling has the same bits, and only by their last bits.
bool mdl_rewrite_rounded(const mdl_context *context, const mdl_buffer *text, unsigned digits,
                         mdl_buffer *out);

// Take `steps` on a flat text until they change it no more. New classes avoid the names in `taken`.
bool mdl_rewrite(const mdl_context *context, const mdl_buffer *text, unsigned steps,
                 const mdl_names *taken, mdl_buffer *out);

#endif
