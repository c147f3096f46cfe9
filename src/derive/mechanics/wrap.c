// Wrapping is solved on a circle in the plane of the string, and lifted back into space. The
// choice among the solutions follows MuJoCo's method; see NOTICE.
#include "derive/mechanics/wrap.h"

#include "base/elementary.h"
#include "derive/mechanics/spatial.h"

typedef struct point {
  double x;
  double y;
} point;

// A string from `start` to `end`, and a circle about the origin.
typedef struct section {
  point start;
  point end;
  double radius;
} section;

typedef struct contact {
  point first;
  point last;
  double length;
} contact;

static point plus(point a, point b) { return (point){a.x + b.x, a.y + b.y}; }
static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }
static point times(point a, double scale) { return (point){a.x * scale, a.y * scale}; }
static double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
static double norm(point a) { return sqrt(dot(a, a)); }

static point unit(point a) {
  const double length = norm(a);
  return length < MDL_MINVAL ? (point){1, 0} : times(a, 1 / length);
}

// `a` multiplied by the complex number (cosine, sine).
static point turned(point a, double cosine, double sine) {
  return (point){a.x * cosine - a.y * sine, a.y * cosine + a.x * sine};
}

// The point of the straight string that is nearest to the centre.
static point nearest_to_center(const section *plane) {
  const point chord = minus(plane->end, plane->start);
  const double fraction = -dot(chord, plane->start) / fmax(dot(chord, chord), MDL_MINVAL);
  return plus(plane->start, times(chord, fmin(fmax(fraction, 0), 1)));
}

// Where a line from `outside` touches the circle; `sense` is 1 for anticlockwise of it, or -1.
static point tangent_point(point outside, double radius, double sense) {
  const double square = dot(outside, outside);
  const double reach = sqrt(square - radius * radius);
  return times(turned(outside, radius, sense * reach), radius / square);
}

static bool legs_cross(const section *plane, const contact *way) {
  const point first_leg = minus(way->first, plane->start);
  const point last_leg = minus(way->last, plane->end);
  const double area = cross(first_leg, last_leg);
  if (fabs(area) < MDL_MINVAL) {
    return false;
  }
  const point chord = minus(plane->end, plane->start);
  const double along_first = cross(chord, last_leg) / area;
  const double along_last = cross(chord, first_leg) / area;
  return along_first >= 0 && along_first <= 1 && along_last >= 0 && along_last <= 1;
}

// Go round in one sense, and say how good a way that is: minus infinity if the string would loop.
static double go_round(contact *way, const section *plane, const point *side, double sense) {
  way->first = tangent_point(plane->start, plane->radius, sense);
  way->last = tangent_point(plane->end, plane->radius, -sense);
  if (legs_cross(plane, way)) {
    return -INFINITY;
  }
  const double angle = mdl_atan2(sense * cross(way->first, way->last), dot(way->first, way->last));
  way->length = plane->radius * (angle < 0 ? angle + 2 * MDL_PI : angle);
  return side ? dot(unit(plus(way->first, way->last)), *side) : -norm(minus(way->first, way->last));
}

static bool wrap_outside(contact *way, const section *plane, const point *side) {
  const point chord = minus(plane->end, plane->start);
  const point nearest = nearest_to_center(plane);
  const bool clear = dot(nearest, nearest) > plane->radius * plane->radius;
  if (dot(chord, chord) < MDL_MINVAL || (clear && (!side || dot(*side, nearest) >= 0))) {
    return false;
  }
  contact clockwise = {0};
  const double clockwise_merit = go_round(&clockwise, plane, side, -1);
  const double merit = go_round(way, plane, side, 1);
  if (clockwise_merit > merit) {
    *way = clockwise;
    return true;
  }
  return merit > -INFINITY;
}

static double angle_between(point a, point b) { return mdl_atan2(cross(a, b), dot(a, b)); }

static double nearest_winding(point start, point end, double guess) {
  const double angle = angle_between(start, end);
  return angle + 2 * MDL_PI * round((guess - angle) / (2 * MDL_PI));
}

// Where a string leaves the circle for `end`. From inside, as on a drum, it goes straight out.
static point leaving_point(point end, double radius, double sense) {
  return dot(end, end) > radius * radius ? tangent_point(end, radius, sense)
                                         : times(unit(end), radius);
}

// The string turns by `winding` about the centre. What its legs do not take lies on the circle.
static bool wrap_winding(contact *way, const section *plane, double winding) {
  const double sense = winding < 0 ? -1 : 1;
  way->first = leaving_point(plane->start, plane->radius, sense);
  way->last = leaving_point(plane->end, plane->radius, -sense);
  way->length = plane->radius * (fabs(winding) - fabs(angle_between(plane->start, way->first)) -
                                 fabs(angle_between(way->last, plane->end)));
  return way->length > 0;
}

// A string pulled through a ring meets the rim where both legs make the same angle with the radius.
// With `sine` the sine of that angle, this is the angle at the centre between one leg's ends.
static double leg_angle(double sine, double ratio) {
  return mdl_asin(sine) - mdl_asin(ratio * sine);
}

static double leg_angle_slope(double sine, double ratio) {
  const double inner = ratio * sine;
  return 1 / fmax(sqrt(1 - sine * sine), MDL_MINVAL) -
         ratio / fmax(sqrt(1 - inner * inner), MDL_MINVAL);
}

// The sine at which the two legs together span `opening`, or -1. Newton's method descends on it
// from grazing incidence, and stops where MuJoCo's does, since the error shows in the Jacobian.
static double incidence_sine(const double ratios[2], double opening) {
  enum { MAX_STEPS = 20 };
  const double tolerance = 1e-6;
  const double grazing = 1 - 1e-7;
  double sine = grazing;
  for (int step = 0; step < MAX_STEPS; step++) {
    const double excess = leg_angle(sine, ratios[0]) + leg_angle(sine, ratios[1]) - opening;
    if (excess < (step ? -tolerance : 0)) {
      break;
    }
    if (excess <= tolerance) {
      return sine;
    }
    sine -= excess / (leg_angle_slope(sine, ratios[0]) + leg_angle_slope(sine, ratios[1]));
  }
  return -1;
}

static bool wrap_inside(contact *way, const section *plane) {
  if (norm(nearest_to_center(plane)) <= plane->radius) {
    return false;
  }
  const double ratios[2] = {plane->radius / norm(plane->start), plane->radius / norm(plane->end)};
  const double turn = cross(plane->start, plane->end);
  const double sine = incidence_sine(ratios, mdl_atan2(fabs(turn), dot(plane->start, plane->end)));
  point direction = unit(plus(plane->start, plane->end));
  if (sine >= 0) {
    const double angle = leg_angle(sine, ratios[turn > 0 ? 0 : 1]);
    direction = turned(unit(turn > 0 ? plane->start : plane->end), mdl_cos(angle), mdl_sin(angle));
  }
  const point rim = times(direction, plane->radius);
  *way = (contact){.first = rim, .last = rim};
  return true;
}

// Two axes in the obstacle's frame.
typedef struct basis {
  double x[3];
  double y[3];
} basis;

// The plane through the centre and both ends. Where those are in line, the choice is MuJoCo's.
static basis sphere_basis(const double start[3], const double end[3]) {
  basis axes;
  mdl_copy3(axes.x, start);
  mdl_make_unit(axes.x, 3);
  double normal[3];
  mdl_cross3(normal, start, end);
  if (mdl_make_unit(normal, 3) < MDL_MINVAL) {
    const bool mostly_y = fabs(start[1]) > fmax(fabs(start[0]), fabs(start[2]));
    const bool mostly_z = fabs(start[2]) > fmax(fabs(start[0]), fabs(start[1]));
    mdl_cross3(normal, axes.x, (const double[3]){mostly_y || mostly_z, !mostly_y, !mostly_z});
  }
  mdl_cross3(axes.y, normal, axes.x);
  mdl_make_unit(axes.y, 3);
  return axes;
}

static point flatten(const basis *axes, const double local[3]) {
  return (point){mdl_dot3(local, axes->x), mdl_dot3(local, axes->y)};
}

static bool find_contact(contact *way, const section *plane, const basis *axes,
                         const mdl_obstacle *obstacle) {
  if (obstacle->winding) {
    return wrap_winding(way, plane, nearest_winding(plane->start, plane->end, *obstacle->winding));
  }
  const double nearer_square = fmin(dot(plane->start, plane->start), dot(plane->end, plane->end));
  if (plane->radius < MDL_MINVAL || nearer_square < plane->radius * plane->radius) {
    return false;
  }
  if (!obstacle->side) {
    return wrap_outside(way, plane, NULL);
  }
  double local[3];
  mdl_local_point(local, &obstacle->pose, obstacle->side);
  if (mdl_norm3(local) < plane->radius) {
    return wrap_inside(way, plane);
  }
  const point side = unit(flatten(axes, local));
  return obstacle->side_winds
             ? wrap_winding(way, plane,
                            angle_between(plane->start, side) + angle_between(side, plane->end))
             : wrap_outside(way, plane, &side);
}

// Unrolled, a string on a cylinder is straight, so it climbs evenly along its length.
static void climb_cylinder(mdl_arc *arc, const section *plane, const contact *way, double bottom,
                           double top) {
  const double before = norm(minus(way->first, plane->start));
  const double after = norm(minus(way->last, plane->end));
  const double slope = (top - bottom) / fmax(before + way->length + after, MDL_MINVAL);
  arc->ends[0][2] = bottom + slope * before;
  arc->ends[1][2] = top - slope * after;
  arc->length *= sqrt(1 + slope * slope);
}

bool mdl_wrap_around(mdl_arc *arc, const mdl_obstacle *obstacle, const double start[3],
                     const double end[3]) {
  double from[3];
  double to[3];
  mdl_local_point(from, &obstacle->pose, start);
  mdl_local_point(to, &obstacle->pose, end);
  const basis axes = obstacle->cylinder ? (basis){{1, 0, 0}, {0, 1, 0}} : sphere_basis(from, to);
  const section plane = {flatten(&axes, from), flatten(&axes, to), obstacle->radius};
  contact way = {0};
  if (!find_contact(&way, &plane, &axes, obstacle)) {
    return false;
  }
  const point flat[2] = {way.first, way.last};
  for (int i = 0; i < 2; i++) {
    mdl_scale3(arc->ends[i], axes.x, flat[i].x);
    mdl_add_scaled3(arc->ends[i], arc->ends[i], axes.y, flat[i].y);
  }
  arc->length = way.length;
  if (obstacle->cylinder) {
    climb_cylinder(arc, &plane, &way, from[2], to[2]);
  }
  for (int i = 0; i < 2; i++) {
    mdl_world_point(arc->ends[i], &obstacle->pose, arc->ends[i]);
  }
  return true;
}

double mdl_winding_between(const mdl_world_pose *pose, const double start[3], const double end[3],
                           double guess) {
  double from[3];
  double to[3];
  mdl_local_point(from, pose, start);
  mdl_local_point(to, pose, end);
  return nearest_winding((point){from[0], from[1]}, (point){to[0], to[1]}, guess);
}
