// The comments that an upgrade in place leaves at the end of a file whose coordinates it converted.
// Nothing else in a file tells global poses from local ones, and several models may include it.
#ifndef MDL_UPGRADE_MARKS_H
#define MDL_UPGRADE_MARKS_H

#include "upgrade/upgrader.h"

// Where the file first has that text, or NULL.
const char *mdl_find_mark(const mdl_source *source, const char *mark);

// Say that the file's poses are local, and to which enclosing frame: a position and a quaternion.
void mdl_mark_converted(mdl_upgrader *upgrader, const mdl_source *source, const char *frame);

// Where the frame of that mark starts in the file's text, or NULL if it has none.
const char *mdl_converted_frame(mdl_upgrader *upgrader, const mdl_source *source);
bool mdl_is_marked_frame(const char *marked, const char *frame);

// Say that the file held coordinate="global", which governed the models that include it too.
void mdl_mark_setting_removed(mdl_upgrader *upgrader, const mdl_source *source);

// For a model without that setting: report an error if it may have had it from an included file
// that has been upgraded since. False in that case.
bool mdl_check_lost_setting(mdl_upgrader *upgrader);

#endif
