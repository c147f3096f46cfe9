// The groups of rules that check.c runs. False means that memory was refused.
#ifndef MDL_CHECK_RULES_H
#define MDL_CHECK_RULES_H

#include "check/check.h"

// On the source.
void mdl_check_angles(const mdl_context *context, const mdl_spec *spec);
void mdl_check_effects(const mdl_context *context, const mdl_spec *spec);
void mdl_check_values(const mdl_context *context, const mdl_spec *spec);
void mdl_check_shortcuts(const mdl_context *context, const mdl_spec *spec);
void mdl_check_robot_root(const mdl_context *context, const mdl_spec *spec);
bool mdl_check_settings(const mdl_context *context, const mdl_spec *spec);
bool mdl_check_uses(const mdl_context *context, const mdl_spec *spec);
bool mdl_keep_written_keys(const mdl_spec *spec, mdl_written_keys *written);

// On the compiled model. The caller frees `scratch`.
void mdl_check_masses(const mdl_checked *checked);
void mdl_check_keyframes(const mdl_checked *checked);
bool mdl_check_joints(const mdl_checked *checked, mdl_arena *scratch);
bool mdl_check_stability(const mdl_checked *checked, mdl_arena *scratch);
bool mdl_check_contacts(const mdl_checked *checked, mdl_arena *scratch);

#endif
