// The custom handlers of the writer.
#include "spec/value.h"
#include "write/writer.h"

void mdl_write_material(mdl_writer *writer, const mdl_element *element,
                        const mdl_element *inherited) {
  const char *const *own = ((const mdl_material *)element)->layers;
  const char *const *base = ((const mdl_material *)inherited)->layers;
  uint32_t changed = 0;
  for (uint32_t role = 0; role < MDL_TEXROLE_COUNT; role++) {
    changed |= (uint32_t)!mdl_text_equal(own[role], base[role]) << role;
  }
  if (changed == 1U << MDL_TEXROLE_RGB) {
    mdl_xml_text(&writer->printer, "texture", own[MDL_TEXROLE_RGB] ? own[MDL_TEXROLE_RGB] : "");
    return;
  }
  const mdl_tag *tag = &mdl_tags[MDL_TAG_LAYER];
  for (uint32_t role = 0; role < MDL_TEXROLE_COUNT; role++) {
    if (changed >> role & 1) {
      const mdl_layer layer = {.base.tag = tag, .texture = own[role], .role = role};
      mdl_write_start(writer, tag, &layer.base, tag->record->defaults);
      mdl_xml_close(&writer->printer);
    }
  }
}
