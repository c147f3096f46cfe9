// Reporting where XML departs from the schema's grammar.
#ifndef MDL_READ_GRAMMAR_H
#define MDL_READ_GRAMMAR_H

#include <stdbool.h>
#include <stdint.h>

#include "spec/spec.h"
#include "xml/tree.h"

void mdl_report_unknown_element(const mdl_context *context, const mdl_tag *parent,
                                const mdl_xml_node *node);

// A warning, for a misplaced element that MuJoCo lets pass.
void mdl_report_ignored_element(const mdl_context *context, const mdl_tag *parent,
                                const mdl_xml_node *node);

// Where MuJoCo does not look (`lax`), the attribute is dropped with a warning.
void mdl_report_unknown_attribute(const mdl_context *context, const mdl_tag *tag,
                                  const mdl_xml_node *node, const char *name, bool lax);

void mdl_report_stray_text(const mdl_context *context, const mdl_xml_node *node);

void mdl_report_repeated_element(const mdl_context *context, const mdl_xml_node *node);

// Say how the rows in `written` break the rule.
void mdl_report_rule(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                     const mdl_constraint *rule, uint64_t written);

// Check what the tag demands against the rows that have a value, and what it forbids against the
// rows that are written at all.
bool mdl_check_presence(const mdl_context *context, const mdl_tag *tag, mdl_loc loc,
                        uint64_t written, uint64_t valued, bool lax);

#endif
