// Checks and steps that several passes share.
#ifndef MDL_COMPILE_CHECKS_H
#define MDL_COMPILE_CHECKS_H

#include "compile/compiler.h"

// One of the things that an element names.
typedef struct mdl_referent {
  const char *const *field;    // the member that names it; NULL if none does
  const mdl_element *element;  // NULL unless it is in the model
  mdl_object kind;
  int32_t id;  // -1 unless it is in the model
} mdl_referent;

// `role` is MDL_ATTR_FIRST or MDL_ATTR_SECOND. A name that leads nowhere is reported.
mdl_referent mdl_find_referent(const mdl_compiler *c, const mdl_element *from, mdl_attr_flag role);

// The keyword that a member of `element` holds.
const char *mdl_word_of(const mdl_element *element, const void *field);

// Report a referent that is a ball or free joint. `user` reads as "a joint equality".
void mdl_require_scalar_joint(const mdl_compiler *c, const mdl_element *from,
                              const mdl_referent *referent, const char *user);

// mdl_compile_limited, and a report if the range is enforced but empty.
bool mdl_compile_range(const mdl_compiler *c, const mdl_element *element,
                       const mdl_tristate *limited, const double range[2]);

// Report a number of contact dimensions that does not exist.
void mdl_check_condim(const mdl_compiler *c, const mdl_element *element, const int32_t *condim);

// Report a member that is below zero.
void mdl_require_not_negative(const mdl_compiler *c, const mdl_element *element,
                              const double *field);

// Take `amount` places at the end of an array whose length is `*total`, and return the first. If
// addresses cannot reach that far, report it and take none. `what` reads as "activations".
int32_t mdl_take_places(const mdl_compiler *c, const mdl_element *element, int64_t *total,
                        int64_t amount, const char *what);

// Check the members of a history of `width` values a sample. Returns its address; -1 if it is
// empty.
int32_t mdl_compile_history(const mdl_compiler *c, const mdl_element *element,
                            const int32_t *nsample, const double *delay, int32_t width);

// Store the coefficients of a spring or damper: the linear one apart from the two higher ones.
void mdl_set_polynomial(double *linear, double *higher, size_t id, const double coefficients[3]);

// Check a tendon's path, and store it from `address` on. A drum's wrap_prm is left in turns.
void mdl_compile_tendon_path(const mdl_compiler *c, const mdl_tendon *tendon, size_t address);

#endif
