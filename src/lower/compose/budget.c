// Counting names and steps against the limits.
#include "lower/compose/budget.h"

#include <string.h>

#include "spec/capacity.h"
#include "spec/value.h"

// A low max_elements is meant to bound the model, not how it is put together.
enum { STEPS_ALWAYS_ALLOWED = 1 << 20 };

bool mdl_spend_name_bytes(mdl_history *history, const mdl_element *element, double bytes) {
  history->name_bytes += bytes;
  return mdl_name_bytes_fit(history->context, element->loc, history->name_bytes);
}

static bool spend_name(mdl_history *history, const mdl_element *element, const char *name,
                       size_t affix) {
  return !name || mdl_spend_name_bytes(history, element, (double)(strlen(name) + affix));
}

bool mdl_spend_names(mdl_history *history, const mdl_element *element, size_t affix) {
  const mdl_attr *const *rows = mdl_reference_rows(history, element);
  const mdl_class *own_class = element->default_class;
  bool ok = rows && spend_name(history, element, element->name, affix) &&
            (!own_class || spend_name(history, element, own_class->base.name, 0));
  for (; ok && *rows; rows++) {
    const mdl_values names = mdl_values_of(element, *rows);
    for (size_t i = 0; ok && i < names.count; i++) {
      ok = spend_name(history, element, ((const char *const *)names.items)[i], affix);
    }
  }
  return ok;
}

bool mdl_spend_tree_names(mdl_history *history, const mdl_element *top, size_t affix) {
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!mdl_spend_names(history, element, affix)) {
      return false;
    }
  }
  return true;
}

bool mdl_steps_fit(const mdl_history *history, const mdl_element *macro, double steps,
                   const char *what) {
  const double total = history->steps + steps;
  return total <= STEPS_ALWAYS_ALLOWED ||
         mdl_within_limit(history->context, macro->loc, mdl_amount(total), what,
                          history->context->options->max_elements, "max_elements");
}

bool mdl_spend_steps(mdl_history *history, const mdl_element *macro, double steps,
                     const char *what) {
  history->steps += steps;
  return mdl_steps_fit(history, macro, 0, what);
}
