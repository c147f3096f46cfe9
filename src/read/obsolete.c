// Reporting the parts of MJCF that MuJoCo has removed or renamed.
#include "read/obsolete.h"

#include <stdio.h>
#include <string.h>

mdl_label mdl_obsolete_label(const mdl_obsolete *entry, const mdl_xml_node *node) {
  mdl_label label = {{0}};
  char *text = label.text;
  switch (entry->form) {
    case MDL_OBSOLETE_ATTRIBUTE:
      (void)snprintf(text, sizeof label.text, "'%s' of <%s>", entry->name, node->name);
      break;
    case MDL_OBSOLETE_ELEMENT:
      (void)snprintf(text, sizeof label.text, "<%s> in <%s>", entry->name, node->parent->name);
      break;
    case MDL_OBSOLETE_VALUE:
      (void)snprintf(text, sizeof label.text, "%s=\"%s\" of <%s>", entry->name, entry->value,
                     node->name);
      break;
    case MDL_OBSOLETE_USE:
      (void)snprintf(text, sizeof label.text, "the choice of '%s' on this <%s>", entry->name,
                     node->name);
      break;
  }
  return label;
}

mdl_loc mdl_obsolete_loc(const mdl_obsolete *entry, const mdl_xml_node *node) {
  if (entry->form == MDL_OBSOLETE_ELEMENT) {
    return node->loc;
  }
  return entry->form == MDL_OBSOLETE_ATTRIBUTE ? mdl_loc_attribute(node->loc, entry->name)
                                               : mdl_loc_value(node->loc, entry->name);
}

void mdl_report_obsolete(mdl_diags *diags, const mdl_obsolete *entry, const mdl_xml_node *node,
                         const char *obstacle) {
  const bool renamed = entry->migration == MDL_MIGRATE_RENAME;
  const bool manual = entry->migration == MDL_MIGRATE_MANUAL;
  mdl_report(diags, MDL_E_OBSOLETE, mdl_obsolete_loc(entry, node), "%s was %s in MuJoCo %s",
             mdl_obsolete_label(entry, node).text, renamed ? "renamed" : "removed", entry->version);
  if (obstacle) {
    mdl_hint(diags, "it is not upgraded, because %s", obstacle);
  } else {
    mdl_hint(diags, "%s%s%s%s", renamed ? "write '" : "", entry->detail, renamed ? "'" : "",
             manual ? "" : "; 'modelc upgrade' does this");
  }
}

const mdl_obsolete *mdl_renamed_main_class(const mdl_xml_node *node, const char *main_name) {
  const char *name = mdl_xml_value(node, "class");
  return name && *name && strcmp(name, main_name) != 0
             ? mdl_obsolete_find(&mdl_tags[MDL_TAG_DEFAULT], MDL_OBSOLETE_USE, "class")
             : NULL;
}
