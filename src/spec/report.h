// Diagnostics about elements. `field` is the address of the member at fault, such as `&geom->size`,
// or NULL for the element as a whole; the row gives the attribute to point at.
#ifndef MDL_SPEC_REPORT_H
#define MDL_SPEC_REPORT_H

#include <stdbool.h>

#include "spec/spec.h"
#include "xml/locate.h"

// Report at the attribute, with a note on the class if the value comes from one. Nothing is said
// about a broken element. Returns whether it said something, so that a hint may follow.
__attribute__((format(printf, 5, 6))) bool mdl_report_at(const mdl_context *context,
                                                         const mdl_element *element,
                                                         const void *field, mdl_code code,
                                                         const char *format, ...);

// The same as an expression that is always false, for `return MDL_FAIL(...)`.
#define MDL_FAIL(...) ((void)mdl_report_at(__VA_ARGS__), false)

mdl_loc mdl_field_loc(const mdl_element *element, const void *field);

// The element of `kind` that the member `name` of `from` names. NULL if the name is NULL; or
// unknown, which is reported with the nearest spelling. For an item of a list of names, `field` is
// the list.
void *mdl_resolve(const mdl_context *context, const mdl_spec *spec, const mdl_element *from,
                  mdl_object kind, const char *const *name);
void *mdl_resolve_name(const mdl_context *context, const mdl_spec *spec, const mdl_element *from,
                       const void *field, mdl_object kind, const char *name);

void mdl_report_duplicate(const mdl_context *context, const mdl_element *element,
                          const mdl_element *first);

enum { MDL_LABEL_SIZE = 128 };

typedef struct mdl_label {
  char text[MDL_LABEL_SIZE];
} mdl_label;

// For messages: "geom 'shin'", or "geom" if it has no name.
mdl_label mdl_describe(const mdl_element *element);

#endif
