// From a URDF tree to a spec.
#ifndef MDL_READ_URDF_URDF_H
#define MDL_READ_URDF_URDF_H

#include <stdbool.h>

#include "read/reader.h"

// Read `root`, a <robot>, into the reader's empty spec. False if it makes no model as a whole.
bool mdl_read_urdf(mdl_reader *reader, mdl_xml_node *root);

#endif
