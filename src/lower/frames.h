// Moving elements as a frame does.
#ifndef MDL_LOWER_FRAMES_H
#define MDL_LOWER_FRAMES_H

#include "spec/spec.h"

// Re-express an element that is given in `frame` in the frame's parent. An inertial does not move.
void mdl_move_by_frame(const mdl_frame *frame, mdl_element *element);

#endif
