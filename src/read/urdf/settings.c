// The settings of a URDF: its <mujoco> block, and the caller's options.
#include "base/rules.h"
#include "read/grammar.h"
#include "read/urdf/robot.h"

// MuJoCo checks no grammar in the block, so what it does not know is taken out before reading.
static void drop_unknown_attributes(const mdl_robot *robot, mdl_xml_node *node,
                                    const mdl_tag *tag) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < node->attr_count; i++) {
    if (mdl_tag_row(tag, node->attrs[i].name) >= 0) {
      node->attrs[kept++] = node->attrs[i];
    } else {
      mdl_report_unknown_attribute(robot->context, tag, node, node->attrs[i].name, true);
    }
  }
  node->attr_count = kept;
  node->has_instruction = false;
}

static void drop_unknown(mdl_robot *robot, mdl_xml_node *section, const mdl_tag *tag) {
  drop_unknown_attributes(robot, section, tag);
  for (mdl_xml_node **link = &section->first_child; *link;) {
    mdl_xml_node *child = *link;
    const mdl_child_rule *rule = mdl_tag_child(tag, child->name);
    if (rule) {
      drop_unknown_attributes(robot, child, rule->tag);
      link = &child->next;
    } else {
      mdl_urdf_lose(robot,
                    mdl_arena_format(robot->scratch, "<%s> in <%s>", child->name, tag->name));
      *link = child->next;
    }
  }
}

bool mdl_urdf_read_settings(mdl_robot *robot) {
  const mdl_root *root = robot->spec->root;
  mdl_settings *settings = root->compiler;
  settings->fusestatic = true;
  settings->discardvisual = true;
  settings->strippath = mdl_holds(robot->context, MDL_RULE_URDF_STRIPS_PATHS);
  const mdl_urdf_node block =
      mdl_urdf_child((mdl_urdf_node){robot, NULL, robot->root}, "mujoco", MDL_URDF_OPTIONAL);
  mdl_element *const sections[] = {&settings->base, &root->option->base, &root->size->base};
  for (size_t i = 0; i < MDL_COUNT_OF(sections); i++) {
    const mdl_tag *tag = sections[i]->tag;
    if (mdl_urdf_child(block, tag->name, MDL_URDF_OPTIONAL).node) {
      mdl_xml_node *node = mdl_xml_child(block.node, tag->name);
      drop_unknown(robot, node, tag);
      if (!mdl_read_tree(robot->reader, node, sections[i])) {
        return false;
      }
    }
  }
  const uint64_t flags = robot->context->options->urdf_flags;
  settings->angle = MDL_ANGLE_RADIAN;
  settings->fusestatic = settings->fusestatic && !(flags & MDL_URDF_KEEP_FIXED);
  settings->discardvisual = settings->discardvisual && !(flags & MDL_URDF_KEEP_VISUALS);
  return mdl_record_folders(robot->reader, block.node);
}
