// Reporting the parts of MJCF that the chosen release of MuJoCo has removed, or has yet to gain.
#ifndef MDL_READ_OBSOLETE_H
#define MDL_READ_OBSOLETE_H

#include "spec/report.h"
#include "xml/tree.h"

// Such as "'apirate' of <option>". `node` is the obsolete element, or has the obsolete attribute.
mdl_label mdl_obsolete_label(const mdl_obsolete *entry, const mdl_xml_node *node);
mdl_loc mdl_obsolete_loc(const mdl_obsolete *entry, const mdl_xml_node *node);

// The error, with advice. Without an `obstacle`, that names the command which can do the work.
void mdl_report_obsolete(mdl_diags *diags, const mdl_obsolete *entry, const mdl_xml_node *node,
                         const char *obstacle);

// The entry that a name other than `main` on an outermost <default> falls under, or NULL.
const mdl_obsolete *mdl_renamed_main_class(const mdl_xml_node *node, const char *main_name);

// Where MuJoCo does not check the grammar (`lax`), it would ignore the attribute: a warning.
void mdl_report_foreign_attribute(const mdl_context *context, const mdl_xml_node *node,
                                  const mdl_attr *attr, bool lax);

void mdl_report_foreign_element(const mdl_context *context, const mdl_xml_node *node,
                                mdl_releases releases);

void mdl_report_foreign_keyword(const mdl_context *context, mdl_loc element, const mdl_attr *attr,
                                const mdl_keyword *keyword);

// Something that MuJoCo has removed, or that the chosen release still has and modelc does not read.
void mdl_report_obsolete_in(const mdl_context *context, const mdl_obsolete *entry,
                            const mdl_xml_node *node);

#endif
