// The custom handlers of the writer.
#include "spec/value.h"
#include "write/writer.h"

bool mdl_write_material(mdl_writer *writer, const mdl_element *element,
                        const mdl_element *inherited) {
  const char *const *own = ((const mdl_material *)element)->layers;
  const char *const *base = ((const mdl_material *)inherited)->layers;
  uint32_t changed = 0;
  for (uint32_t role = 0; role < MDL_TEXROLE_COUNT; role++) {
    changed |= (uint32_t)!mdl_text_equal(own[role], base[role]) << role;
  }
  if (changed == 1U << MDL_TEXROLE_RGB) {
    mdl_xml_text(&writer->printer, "texture", own[MDL_TEXROLE_RGB] ? own[MDL_TEXROLE_RGB] : "");
    return true;
  }
  const mdl_tag *tag = &mdl_tags[MDL_TAG_LAYER];
  for (uint32_t role = 0; role < MDL_TEXROLE_COUNT; role++) {
    if (changed >> role & 1) {
      const mdl_layer layer = {.base.tag = tag, .texture = own[role], .role = role};
      mdl_write_start(writer, tag, &layer.base, tag->record->defaults);
      mdl_xml_close(&writer->printer);
    }
  }
  return true;
}

// The defaults of a class have no tag of their own, so rows are found through that of the element.
static const mdl_attr *row_named(mdl_tag_id tag, const char *name) {
  return mdl_tags[tag].attrs[mdl_tag_row(&mdl_tags[tag], name)];
}

// Whether the row's member has to be written, in a release that lacks its attribute.
static bool is_respelt(const mdl_writer *writer, const mdl_element *element,
                       const mdl_element *inherited, const mdl_attr *attr) {
  return !mdl_attr_exists(attr, mdl_release_of(writer->context)) &&
         !mdl_values_equal(element, inherited, attr);
}

bool mdl_write_light(mdl_writer *writer, const mdl_element *element, const mdl_element *inherited) {
  const mdl_light_type type = ((const mdl_light *)element)->type;
  const mdl_attr *attr = row_named(MDL_TAG_LIGHT, "type");
  if (!is_respelt(writer, element, inherited, attr)) {
    return true;
  }
  mdl_xml_text(&writer->printer, "directional",
               mdl_keyword_word(&mdl_bool_keywords, type == MDL_LIGHT_DIRECTIONAL));
  return type == MDL_LIGHT_DIRECTIONAL || type == MDL_LIGHT_SPOT ||
         mdl_refuse_foreign(writer, element, "a point or image light", attr->releases);
}

bool mdl_write_camera(mdl_writer *writer, const mdl_element *element,
                      const mdl_element *inherited) {
  const mdl_projection *projection = &((const mdl_camera *)element)->projection;
  if (is_respelt(writer, element, inherited, row_named(MDL_TAG_CAMERA, "projection"))) {
    mdl_xml_text(&writer->printer, "orthographic",
                 mdl_keyword_word(&mdl_bool_keywords, *projection == MDL_PROJECTION_ORTHOGRAPHIC));
  }
  return true;
}

bool mdl_write_flag(mdl_writer *writer, const mdl_element *element, const mdl_element *inherited) {
  const mdl_flag *flag = (const mdl_flag *)element;
  if (!is_respelt(writer, element, inherited, row_named(MDL_TAG_FLAG, "spring")) &&
      !is_respelt(writer, element, inherited, row_named(MDL_TAG_FLAG, "damper"))) {
    return true;
  }
  mdl_xml_text(&writer->printer, "passive",
               mdl_keyword_word(mdl_element_row(element, &flag->spring)->keywords, flag->spring));
  return flag->spring == flag->damper ||
         mdl_refuse_foreign(writer, element, "switching springs and dampers separately",
                            row_named(MDL_TAG_FLAG, "spring")->releases);
}
