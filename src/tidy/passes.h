// The passes over a draft, in the order in which they run. Like every edit of a draft, they leave a
// refusal of memory to the heap.
#ifndef MDL_TIDY_PASSES_H
#define MDL_TIDY_PASSES_H

#include "tidy/survey.h"

// Give a draft of the canonical XML of `spec` the comments of the files that the spec came from.
void mdl_carry_comments(mdl_draft *draft, const mdl_spec *spec);

// Make the draft's paths work from `folder`, and not from that of `spec`, which it describes.
void mdl_rebase_paths(mdl_draft *draft, const mdl_spec *spec, const char *folder);

// Say that every asset lies under `folder`.
void mdl_set_asset_folder(mdl_draft *draft, const char *folder);

// Put the sections in their usual order, which includes have upset.
void mdl_sort_sections(mdl_draft *draft);

// Merge repeated sections, and drop empty ones.
void mdl_merge_sections(mdl_draft *draft);

// Round every real number to `digits` significant digits, and noise to zero.
void mdl_round_numbers(mdl_draft *draft, unsigned digits);

// Drop the digits that do not count, as in "1.000".
void mdl_shorten_numbers(mdl_draft *draft);

// Choose the unit of angles and the order of Euler's turns under which poses are shortest.
void mdl_choose_angles(mdl_interpreter *interpreter);

// Respell the poses that a program has worked out, as `fromto`, `euler` or the like.
void mdl_respell_poses(mdl_survey *survey);

// Turn general actuators into shortcuts.
void mdl_respell_actuators(mdl_survey *survey);

// Take out of elements what makes no difference.
void mdl_prune_elements(mdl_survey *survey);

// Move what elements share into classes, whose names avoid those in `taken`.
void mdl_infer_classes(mdl_interpreter *interpreter, const mdl_names *taken);

// Put a blank line between sections.
void mdl_space_sections(mdl_draft *draft);

#endif
