// Vectors and rotations, by value.
#ifndef IMPORT_COMMON_GEOMETRY_H
#define IMPORT_COMMON_GEOMETRY_H

#include <math.h>

typedef struct vec3 {
  double x, y, z;
} vec3;

typedef struct quat {
  double w;
  vec3 v;
} quat;

static inline vec3 vec_at(const double *v) { return (vec3){v[0], v[1], v[2]}; }
static inline vec3 vec_of_floats(const float *v) { return (vec3){v[0], v[1], v[2]}; }
static inline quat quat_at(const double *q) { return (quat){q[0], vec_at(q + 1)}; }
static inline vec3 plus(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 minus(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 times(double s, vec3 a) { return (vec3){s * a.x, s * a.y, s * a.z}; }
static inline double dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double norm(vec3 a) { return sqrt(dot(a, a)); }
static inline double clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }

static inline vec3 cross(vec3 a, vec3 b) {
  return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline quat compose(quat a, quat b) {
  return (quat){a.w * b.w - dot(a.v, b.v),
                plus(plus(times(a.w, b.v), times(b.w, a.v)), cross(a.v, b.v))};
}

static inline quat inverse(quat q) { return (quat){q.w, times(-1, q.v)}; }

static inline vec3 rotate(quat q, vec3 a) {
  return plus(a, times(2, cross(q.v, plus(cross(q.v, a), times(q.w, a)))));
}

static inline quat turn_about(vec3 axis, double angle) {
  return (quat){cos(angle / 2), times(sin(angle / 2), axis)};
}

static inline quat quat_of_rpy(vec3 rpy) {
  return compose(turn_about((vec3){0, 0, 1}, rpy.z),
                 compose(turn_about((vec3){0, 1, 0}, rpy.y), turn_about((vec3){1, 0, 0}, rpy.x)));
}

#endif
