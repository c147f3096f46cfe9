// The two settings that take elements out of a model. Both change only the compiler's orders.
#ifndef MDL_COMPILE_PRUNE_H
#define MDL_COMPILE_PRUNE_H

#include <stdbool.h>

#include "compile/compiler.h"

// An attribute of `from` that names `to`.
typedef struct mdl_mention {
  const mdl_element *from;
  const char *const *name;
  mdl_object kind;  // as the attribute has it, which tells an xbody from a body
  const mdl_element *to;
} mdl_mention;

typedef MDL_VECTOR(mdl_mention) mdl_mentions;

// List the references that can keep an element in the model: those of cameras, lights and bones,
// and of everything from contacts to tuples.
bool mdl_find_mentions(mdl_compiler *c, mdl_mentions *mentions);

// Close the gaps that the ids of -1 leave in an order.
void mdl_order_compact(mdl_order *order);

// Whether fusestatic is on, and the release applies it to this model.
bool mdl_fuses_static(const mdl_compiler *c);

// Leave out bodies without joints, and list their contents after their parents' own.
bool mdl_fuse_static(mdl_compiler *c, const mdl_mentions *mentions);

// Leave out materials, textures, geoms that nothing touches, and the meshes that only these use.
void mdl_discard_visual(mdl_compiler *c, const mdl_mentions *mentions);

#endif
