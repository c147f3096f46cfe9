// Numbers and poses, from a URDF and into MJCF.
#include <stdio.h>
#include <stdlib.h>

#include "robot/robot.h"

size_t parse_numbers(const char *text, double *values, size_t capacity) {
  size_t count = 0;
  for (char *end = NULL; text && !is_blank(text); text = end, count++) {
    const double real = strtod(text, &end);
    if (end == text || !isfinite(real) || !strchr(BLANKS, *end)) {
      return 0;
    }
    if (count < capacity) {
      values[count] = isnormal(real) ? real : 0;
    }
  }
  return count;
}

bool read_numbers(const robot *self, const node *element, const char *name, double *values,
                  size_t count) {
  const char *text = attribute_of(element, name);
  if (!text || is_blank(text)) {
    return false;
  }
  if (parse_numbers(text, NULL, 0) != count) {
    return report(self->work, "bad-number", place_of(element, name),
                  "'%s' takes %zu finite number%s, not '%s'", name, count, count > 1 ? "s" : "",
                  text);
  }
  return parse_numbers(text, values, count) > 0;
}

double number_or(const robot *self, const node *element, const char *name, double fallback) {
  read_numbers(self, element, name, &fallback, 1);
  return fallback;
}

frame read_origin(const robot *self, const node *element) {
  const node *origin = child_named(element, "origin");
  double xyz[3] = {0};
  double rpy[3] = {0};
  double q[4] = {0};
  read_numbers(self, origin, "xyz", xyz, 3);
  read_numbers(self, origin, "rpy", rpy, 3);
  return (frame){vec_at(xyz), read_numbers(self, origin, "quat_xyzw", q, 4)
                                  ? (quat){q[3], vec_at(q)}
                                  : quat_of_rpy(vec_at(rpy))};
}

double round_to(double real, int digits) {
  char text[MDL_REAL_TEXT_SIZE];
  (void)snprintf(text, sizeof text, "%.*g", digits, real);
  return digits ? strtod(text, NULL) : real;
}

const char *numbers_text(const robot *self, const double *values, size_t count, int digits) {
  buffer out = {.memory = self->memory};
  for (size_t i = 0; i < count; i++) {
    char text[MDL_REAL_TEXT_SIZE];
    mdl_format_double(text, round_to(values[i], digits) + 0.0);
    put(&out, i ? " " : "");
    put(&out, text);
  }
  return buffer_text(&out);
}

// A quaternion is scaled so that its largest part is 1: a quarter turn is then "1 1 0 0".
void set_frame(const robot *self, node *element, frame pose) {
  const double resolution = 1e9;
  double q[] = {pose.turn.w, pose.turn.v.x, pose.turn.v.y, pose.turn.v.z};
  const double largest = fmax(fmax(fabs(q[0]), fabs(q[1])), fmax(fabs(q[2]), fabs(q[3])));
  for (size_t i = 0; i < 4 && largest > 0; i++) {
    q[i] = round(q[i] / largest * resolution) / resolution;
  }
  set_attribute(self->memory, element, "pos",
                NUMBERS(self, 0, pose.position.x, pose.position.y, pose.position.z));
  set_attribute(self->memory, element, "quat", numbers_text(self, q, 4, 0));
}

void copy_children(const robot *self, node *to, const node *from) {
  for (const node *child = from->first; child; child = child->next) {
    node *copy = add_node(self->memory, to, child->kind, child->text);
    *copy = *child;
    copy->next = NULL;
  }
}
