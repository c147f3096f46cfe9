// The steps of reading a URDF.
#include "read/urdf/urdf.h"

#include <string.h>

#include "base/path.h"
#include "read/urdf/robot.h"
#include "xml/span.h"

// A colour may be defined anywhere, even after its use, and the first definition holds.
static bool survey(mdl_robot *robot) {
  for (const mdl_xml_node *node = robot->root; node; node = mdl_xml_next(node)) {
    if (!robot->first_macro && mdl_span_starts(mdl_span_of(node->name), "xacro:")) {
      robot->first_macro = node;
    }
    const char *name = strcmp(node->name, "material") == 0 ? mdl_xml_value(node, "name") : NULL;
    if (name && mdl_xml_child(node, "color") &&
        !mdl_names_add(&robot->materials, robot->scratch, name, (void *)node)) {
      return false;
    }
  }
  return true;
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
  if (!survey(&robot)) {
    return false;
  }
  if (is_template(&robot)) {
    return mdl_urdf_refuse_xacro(&robot, robot.first_macro->loc);
  }
  if (!read_name(&robot) || !mdl_urdf_read_settings(&robot) || !mdl_urdf_read_tree(&robot) ||
      !read_links(&robot) || !mdl_urdf_read_mimics(&robot)) {
    return false;
  }
  mdl_urdf_report_losses(&robot);
  return !reader->context->heap->fault;
}
