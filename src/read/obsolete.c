// Reporting the parts of MJCF that the chosen release of MuJoCo has removed, or has yet to gain.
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

static void report_foreign(const mdl_context *context, mdl_loc loc, const char *what,
                           mdl_releases releases, bool ignored) {
  mdl_report(context->diags, ignored ? MDL_W_RELEASE : MDL_E_RELEASE, loc,
             "%s needs MuJoCo %s; %s %s", what, mdl_show_releases(releases).text,
             mdl_show_release(mdl_release_of(context)).text,
             ignored ? "ignores it here, and so does modelc" : "does not have it");
  // For a release that is too old, the default is a shorter step than the latest.
  const bool default_suits = !releases.until && mdl_releases_have(releases, mdl_default_release);
  const char *other =
      mdl_release_name(default_suits ? mdl_default_release : mdl_release_to_try(releases));
  if (other) {
    mdl_hint(context->diags, "try --mujoco %s", other);
  }
}

void mdl_report_foreign_attribute(const mdl_context *context, const mdl_xml_node *node,
                                  const mdl_attr *attr, bool lax) {
  mdl_label what;
  (void)snprintf(what.text, sizeof what.text, "'%s' of <%s>", attr->name, node->name);
  report_foreign(context, mdl_loc_attribute(node->loc, attr->name), what.text, attr->releases, lax);
}

void mdl_report_foreign_element(const mdl_context *context, const mdl_xml_node *node,
                                mdl_releases releases) {
  mdl_label what;
  (void)snprintf(what.text, sizeof what.text, "<%s>", node->name);
  report_foreign(context, node->loc, what.text, releases, false);
}

void mdl_report_foreign_keyword(const mdl_context *context, mdl_loc element, const mdl_attr *attr,
                                const mdl_keyword *keyword) {
  mdl_label what;
  (void)snprintf(what.text, sizeof what.text, "%s=\"%s\"", attr->name, keyword->word);
  report_foreign(context, mdl_loc_value(element, attr->name), what.text, keyword->releases, false);
}

void mdl_report_obsolete_in(const mdl_context *context, const mdl_obsolete *entry,
                            const mdl_xml_node *node) {
  if (!mdl_releases_have(entry->releases, mdl_release_of(context))) {
    mdl_report_obsolete(context->diags, entry, node, NULL);
    return;
  }
  mdl_report(context->diags, MDL_E_UNSUPPORTED, mdl_obsolete_loc(entry, node),
             "modelc does not support %s, which MuJoCo had until %s",
             mdl_obsolete_label(entry, node).text, entry->version);
  mdl_hint(context->diags, "in later releases: %s", entry->detail);
}
