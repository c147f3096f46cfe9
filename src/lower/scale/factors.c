// Composing the scales of frames, and applying them by the units of the schema.
#include "lower/scale/factors.h"

#include "base/elementary.h"
#include "base/linalg.h"
#include "base/rotation.h"
#include "spec/value.h"

static const double tolerance = 0.0349;  // the sine of two degrees

const mdl_factors mdl_unscaled = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, true, 1, 1, 1, 1};
const mdl_travel mdl_angular = {false, 1};

mdl_factors mdl_factors_inside(const mdl_factors *outer, const mdl_frame *frame) {
  const double *scale = frame->scale;
  const bool uniform = scale[0] == scale[1] && scale[1] == scale[2];
  const double volume = scale[0] * scale[1] * scale[2];
  const double length = uniform ? scale[0] : mdl_pow(volume, 1.0 / 3);
  const double mass = frame->massscale > 0 ? frame->massscale : volume;
  mdl_factors inner = *outer;
  for (size_t i = 0; i < MDL_COUNT_OF(inner.map); i++) {
    inner.map[i] *= scale[i % 3];
  }
  inner.uniform = outer->uniform && uniform;
  inner.length *= length;
  inner.mass *= mass;
  if (frame->scaling == MDL_SCALING_SIMILAR) {
    inner.force_length *= length;
    inner.force_mass *= mass;
  }
  return inner;
}

mdl_factors mdl_factors_turned(const mdl_factors *factors, const double quat[4]) {
  mdl_factors turned = *factors;
  if (factors->uniform) {
    return turned;
  }
  double unit[4];
  double axes[9];
  mdl_copy4(unit, quat);
  mdl_normalize(unit, 4);
  mdl_quat_to_matrix(axes, unit);
  for (size_t i = 0; i < 3; i++) {
    double axis[3] = {axes[i], axes[3 + i], axes[6 + i]};
    double local[3];
    mdl_scale_vector(factors, axis);
    mdl_matrix_apply_transposed(local, axes, axis);
    for (size_t row = 0; row < 3; row++) {
      turned.map[3 * row + i] = local[row];
    }
  }
  return turned;
}

mdl_factors mdl_factors_between(const mdl_factors *a, const mdl_factors *b) {
  const double length = sqrt(a->length * b->length);
  return (mdl_factors){.map = {length, 0, 0, 0, length, 0, 0, 0, length},
                       .uniform = true,
                       .length = length,
                       .mass = sqrt(a->mass * b->mass),
                       .force_length = sqrt(a->force_length * b->force_length),
                       .force_mass = sqrt(a->force_mass * b->force_mass)};
}

void mdl_scale_vector(const mdl_factors *factors, double vector[3]) {
  const double given[3] = {vector[0], vector[1], vector[2]};
  if (factors->uniform) {
    mdl_scale3(vector, given, factors->length);
  } else {
    mdl_matrix_apply(vector, factors->map, given);
  }
  mdl_flush_to_zero(vector, 3);
}

double mdl_stretch_along(const mdl_factors *factors, const double direction[3]) {
  if (factors->uniform || mdl_all_zero(direction, 3)) {
    return factors->length;
  }
  double image[3];
  mdl_matrix_apply(image, factors->map, direction);
  return mdl_norm3(image) / mdl_norm3(direction);
}

bool mdl_keeps_direction(const mdl_factors *factors, const double direction[3]) {
  double image[3];
  double across[3];
  mdl_matrix_apply(image, factors->map, direction);
  mdl_cross3(across, image, direction);
  return !(mdl_norm3(across) > tolerance * mdl_norm3(image) * mdl_norm3(direction));
}

bool mdl_nearly_equal_factors(double a, double b) { return fabs(a - b) <= tolerance * fmax(a, b); }

static double power(double base, int exponent) {
  double product = 1;
  for (int i = 0; i < exponent || i < -exponent; i++) {
    product *= base;
  }
  return exponent < 0 ? 1 / product : product;
}

double mdl_unit_factor(const mdl_factors *factors, mdl_travel coordinate, mdl_unit unit) {
  if (unit.force) {
    const int lengths = unit.length + (coordinate.is_length ? unit.coordinate : 0);
    return power(factors->force_length, lengths) * power(factors->force_mass, unit.mass);
  }
  return power(factors->length, unit.length) * power(factors->mass, unit.mass) *
         power(coordinate.factor, unit.coordinate);
}

static void scale_row(void *values, const mdl_attr *row, const mdl_factors *factors,
                      mdl_travel coordinate) {
  if (row->units->vector) {
    mdl_scale_vector(factors, values);
    return;
  }
  for (size_t i = 0; i < row->max_count; i++) {
    const mdl_unit unit = row->units[i < row->unit_count ? i : 0];
    double value = mdl_number_at(row->type, values, i) * mdl_unit_factor(factors, coordinate, unit);
    mdl_flush_to_zero(&value, 1);
    if (row->type == MDL_TYPE_FLOAT) {
      ((float *)values)[i] = (float)value;
    } else {
      ((double *)values)[i] = value;
    }
  }
}

// A row that the element's own tag lacks is passed over, or the save could not restore it.
bool mdl_scale_rows(mdl_arena *arena, mdl_element *element, const mdl_factors *factors,
                    mdl_travel coordinate) {
  for (size_t i = 0; i < element->tag->attr_count; i++) {
    const mdl_attr *row = element->tag->attrs[i];
    if (!row->units || !mdl_values_of(element, row).count) {
      continue;
    }
    void *values = mdl_field(element, row);
    if (row->storage == MDL_STORED_BOXED) {
      const double **box = values;
      values = mdl_arena_copy(arena, *box, row->max_count, sizeof **box);
      if (!values) {
        return false;
      }
      *box = values;
    }
    scale_row(values, row, factors, coordinate);
  }
  return true;
}
