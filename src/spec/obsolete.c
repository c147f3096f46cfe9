// Looking up what MuJoCo has removed or renamed.
#include "spec/obsolete.h"

#include <string.h>

#include "spec/schema.h"

const mdl_obsolete *mdl_obsolete_find(const mdl_tag *tag, mdl_obsolete_form form,
                                      const char *name) {
  for (size_t i = 0; i < tag->obsolete_count; i++) {
    if (tag->obsolete[i].form == form && strcmp(tag->obsolete[i].name, name) == 0) {
      return &tag->obsolete[i];
    }
  }
  return NULL;
}

const mdl_obsolete *mdl_obsolete_attribute(const mdl_tag *tag, const char *name,
                                           const char *value) {
  for (size_t i = 0; i < tag->obsolete_count; i++) {
    const mdl_obsolete *entry = &tag->obsolete[i];
    if (entry->value && strcmp(entry->name, name) == 0 && strcmp(entry->value, value) == 0) {
      return entry;
    }
  }
  return mdl_obsolete_find(tag, MDL_OBSOLETE_ATTRIBUTE, name);
}
