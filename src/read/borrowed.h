// The classes that a model borrows from the models that it attaches.
//
// After an <attach>, the rest of the tree can name the attached classes, with the prefix. It gets
// their values as they are written: angles and names of assets are then read as the model's own.
#ifndef MDL_READ_BORROWED_H
#define MDL_READ_BORROWED_H

#include "read/reader.h"

// Find `name` among the classes that the tree read so far has attached. `*found` is NULL, or a
// class outside the spec's tree of classes, which stands in until lowering copies the real one.
// False if that cannot be told, for a reason that has been reported.
bool mdl_borrow_class(mdl_reader *reader, const char *name, const mdl_class **found);

// All the classes that can be named, the model's own too, as of the last mdl_borrow_class.
const mdl_names *mdl_known_classes(const mdl_reader *reader);

#endif
