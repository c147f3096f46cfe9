// Reading well-formed XML with libxml2.
#ifndef MDL_XML_SAX_H
#define MDL_XML_SAX_H

#include "xml/build.h"

typedef enum mdl_sax_verdict {
  MDL_SAX_BUILT,
  MDL_SAX_FAILED,      // the builder stopped, at a limit or for memory
  MDL_SAX_ILL_FORMED,  // nothing has been reported
  MDL_SAX_DECLINED,    // not a text to trust libxml2 with; nothing has been reported
} mdl_sax_verdict;

mdl_sax_verdict mdl_xml_read_strictly(mdl_xml_builder *builder);

#endif
