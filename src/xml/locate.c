// Finding an attribute's place in the text.
#include "xml/locate.h"

#include "xml/token.h"

mdl_loc mdl_loc_value(mdl_loc element, const char *name) {
  mdl_token tag;
  const mdl_token_attr *attr = mdl_token_find_attr(&tag, element, name);
  if (!attr) {
    return element;
  }
  // An empty value has only its quotes to point at.
  const mdl_span quoted = {attr->value.begin - 1, attr->value.end + 1};
  return mdl_span_loc(element.source, mdl_span_length(attr->value) ? attr->value : quoted);
}

mdl_loc mdl_loc_attribute(mdl_loc element, const char *name) {
  mdl_token tag;
  const mdl_token_attr *attr = mdl_token_find_attr(&tag, element, name);
  return attr ? mdl_span_loc(element.source, attr->name) : element;
}
