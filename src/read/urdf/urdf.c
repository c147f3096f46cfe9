// The steps of reading a URDF.
#include "read/urdf/urdf.h"

#include <string.h>

#include "base/path.h"
#include "read/urdf/robot.h"
#include "xml/span.h"

static bool define_material(mdl_robot *robot, const mdl_xml_node *node) {
  const char *name = strcmp(node->name, "material") == 0 ? mdl_xml_value(node, "name") : NULL;
  return !name || !mdl_xml_child(node, "color") ||
         mdl_names_add(&robot->materials, robot->scratch, name, (void *)node);
}

// A colour may be defined anywhere, even after its use. The first definition holds, and the robot's
// own come before those in visuals.
static bool survey(mdl_robot *robot) {
  for (const mdl_xml_node *node = robot->root->first_child; node && !robot->like_mujoco;
       node = node->next) {
    if (!define_material(robot, node)) {
      return false;
    }
  }
  for (const mdl_xml_node *node = robot->root; node; node = mdl_xml_next(node)) {
    if (!robot->first_macro && mdl_span_starts(mdl_span_of(node->name), "xacro:")) {
      robot->first_macro = node;
    }
    if (!define_material(robot, node)) {
      return false;
    }
  }
  return true;
}

// A name can be anything, so such a file loads, where an expression for a number would not.
static void warn_of_expressions(const mdl_robot *robot) {
  const mdl_xml_node *first = NULL;
  size_t count = 0;
  for (const mdl_xml_node *node = robot->root; node;) {
    const bool is_macro = mdl_span_starts(mdl_span_of(node->name), "xacro:");
    if (!is_macro && mdl_urdf_has_expression(mdl_xml_value(node, "name"))) {
      first = count++ ? first : node;
    }
    node = is_macro ? mdl_xml_skip(node) : mdl_xml_next(node);
  }
  if (first) {
    mdl_report(robot->context->diags, MDL_W_UNEXPANDED, mdl_loc_value(first->loc, "name"),
               "the name '%s' has a xacro expression that was never expanded (%zu such %s)",
               mdl_xml_value(first, "name"), count, count == 1 ? "name" : "names");
    mdl_urdf_advise_xacro(robot, "");
  }
}

// Finished files often keep a stray macro, so one alone is no proof of a template.
static bool is_template(const mdl_robot *robot) {
  return robot->first_macro && !robot->like_mujoco &&
         (!mdl_xml_child(robot->root, "link") ||
          mdl_path_has_extension(robot->reader->input->source.path, ".xacro"));
}

static bool read_name(const mdl_robot *robot) {
  const char *name = mdl_xml_value(robot->root, "name");
  if (name) {
    robot->spec->root->model = *name ? mdl_arena_string(robot->spec->arena, name) : NULL;
  }
  return !robot->context->heap->fault;
}

static bool read_links(mdl_robot *robot) {
  for (size_t i = 0; i < robot->link_count; i++) {
    if (!mdl_urdf_read_link(robot, &robot->links[i]) || robot->needs_xacro) {
      return false;
    }
  }
  return true;
}

bool mdl_read_urdf(mdl_reader *reader, mdl_xml_node *root) {
  mdl_robot robot = {.reader = reader,
                     .context = reader->context,
                     .spec = reader->spec,
                     .scratch = &reader->trees,
                     .root = root,
                     .like_mujoco = reader->context->options->urdf_flags & MDL_URDF_LIKE_MUJOCO};
  reader->input->source.is_urdf = true;
  if (!survey(&robot)) {
    return false;
  }
  if (is_template(&robot)) {
    return mdl_urdf_refuse_xacro(&robot, robot.first_macro->loc);
  }
  if (!read_name(&robot) || !mdl_urdf_read_settings(&robot) || !mdl_urdf_read_tree(&robot) ||
      !mdl_urdf_read_inertias(&robot) || !read_links(&robot) || !mdl_urdf_read_mimics(&robot)) {
    return false;
  }
  warn_of_expressions(&robot);
  mdl_urdf_report_losses(&robot);
  return !reader->context->heap->fault;
}
