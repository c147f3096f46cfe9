// Solids are combined through their signed distances: the least is their union, the greatest their
// intersection, and the negative a complement. The simulator collides with its own plugin's
// function, so the dimensions here are MuJoCo's.
#include "plugin/shapes.h"

#include <math.h>

#include "base/arena.h"
#include "base/elementary.h"
#include "base/linalg.h"
#include "plugin/numbers.h"

// Start the parameters with a number for each attribute. False if one is something else.
static bool read_parameters(const char *const *values, const double *defaults, size_t count,
                            mdl_plugin_facts *facts) {
  for (size_t i = 0; i < count; i++) {
    facts->parameters[i] = defaults[i];
    if (mdl_plugin_numbers(values[i], &facts->parameters[i], 1) < 0) {
      return false;
    }
  }
  return true;
}

static void set_bounds(mdl_plugin_facts *facts, double radius, double half_height) {
  mdl_set3(facts->bounds + 3, radius, radius, half_height);
}

static double length2(double x, double y) { return sqrt(x * x + y * y); }

// Into [0, period).
static double wrap(double value, double period) { return value - period * floor(value / period); }

// ---- Torus ----

enum { TORUS_RING, TORUS_TUBE };

const char *mdl_configure_torus(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  static const double defaults[] = {[TORUS_RING] = 0.35, [TORUS_TUBE] = 0.15};
  const double *torus = facts->parameters;
  if (!read_parameters(values, defaults, MDL_COUNT_OF(defaults), facts)) {
    return "'radius1' and 'radius2' must be numbers";
  }
  set_bounds(facts, torus[TORUS_RING] + torus[TORUS_TUBE], torus[TORUS_TUBE]);
  return NULL;
}

double mdl_torus_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  return length2(length2(point[0], point[1]) - parameters[TORUS_RING], point[2]) -
         parameters[TORUS_TUBE];
}

// ---- Bowl: all that is within `thickness` of the part of a sphere below `height` ----

enum { BOWL_HEIGHT, BOWL_RADIUS, BOWL_THICKNESS, BOWL_RIM_RADIUS };

const char *mdl_configure_bowl(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  static const double defaults[] = {
      [BOWL_HEIGHT] = 0.4, [BOWL_RADIUS] = 1, [BOWL_THICKNESS] = 0.02};
  double *bowl = facts->parameters;
  if (!read_parameters(values, defaults, MDL_COUNT_OF(defaults), facts)) {
    return "'height', 'radius' and 'thickness' must be numbers";
  }
  const double radius = bowl[BOWL_RADIUS];
  bowl[BOWL_RIM_RADIUS] = sqrt(radius * radius - bowl[BOWL_HEIGHT] * bowl[BOWL_HEIGHT]);
  set_bounds(facts, radius + bowl[BOWL_THICKNESS], radius + bowl[BOWL_THICKNESS]);
  return NULL;
}

// A cut that misses the sphere has no rim, whose radius is then NaN, and leaves the sphere whole.
double mdl_bowl_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  const double rim = parameters[BOWL_RIM_RADIUS];
  const double height = parameters[BOWL_HEIGHT];
  const double across = length2(point[0], point[1]);
  const bool faces_opening = point[2] * rim > across * height;
  const double to_sheet = faces_opening ? length2(across - rim, point[2] - height)
                                        : fabs(length2(across, point[2]) - parameters[BOWL_RADIUS]);
  return to_sheet - parameters[BOWL_THICKNESS];
}

// ---- Bolt and nut. They lie below z = 0, and only the thread's core radius can be chosen. ----

static const double threads_per_metre = 12;
static const double head_size = 0.5;  // its height, and half its width across the flats
static const double bolt_length = 1;
static const double head_chamfer = 0.22;          // how far outside the core it starts
static const double countersink = 0.05;           // the same for the cone in the top of a nut
static const double slope = 0.70710678118654752;  // flanks and chamfers stand at 45 degrees

const char *mdl_configure_fastener(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  static const double core_radius = 0.26;
  static const double reach = 0.6;
  set_bounds(facts, reach, bolt_length);
  return read_parameters(values, &core_radius, 1, facts) ? NULL : "'radius' must be a number";
}

// An endless right-handed screw. `outside` is how far the point lies outside the core.
static double screw(const double point[3], double outside) {
  const double turns = point[2] * threads_per_metre - mdl_atan2(point[1], point[0]) / (2 * MDL_PI);
  const double ridge = fabs(wrap(turns, 1) - 0.5) / threads_per_metre;
  return slope * (outside - ridge);
}

// Cones through the core's circle at height `z`, of which the solid lies below or above.
static double below_cone(const double point[3], double outside, double z) {
  return slope * (outside + point[2] - z);
}

static double above_cone(const double point[3], double outside, double z) {
  return slope * (outside - point[2] + z);
}

// Between z = -height and z = 0.
static double slab(const double point[3], double height) {
  return fabs(point[2] + height / 2) - height / 2;
}

// A chamfered hexagonal prism, with two flats across the x axis.
static double head(const double point[3], double outside) {
  const double x = fabs(point[0]);
  const double hexagon = fmax(x, (x + sqrt(3) * fabs(point[1])) / 2) - head_size;
  return fmax(fmax(hexagon, slab(point, head_size)), below_cone(point, outside, head_chamfer));
}

double mdl_bolt_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  const double outside = length2(point[0], point[1]) - parameters[0];
  const double tip = above_cone(point, outside, -bolt_length);
  const double shank = fmax(fmax(screw(point, outside), slab(point, bolt_length)), tip);
  return fmin(shank, head(point, outside));
}

double mdl_nut_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  const double outside = length2(point[0], point[1]) - parameters[0];
  const double tapped = fmax(screw(point, outside), above_cone(point, outside, -head_size));
  const double hole = fmin(tapped, above_cone(point, outside, -countersink));
  return fmax(head(point, outside), -hole);
}

// ---- Spur gear with involute teeth ----

enum {
  GEAR_TURN,
  GEAR_DIAMETER,  // of the pitch circle
  GEAR_TEETH,
  GEAR_THICKNESS,
  GEAR_BORE_DIAMETER,  // negative for one that follows from the others
  GEAR_BORE,           // this and the next three are radii
  GEAR_ROOT,
  GEAR_BASE,  // of the circle from which the flanks unwind
  GEAR_TIP,
  GEAR_GAP,  // the angle between two teeth on the base circle
};

// Fewer teeth get a steeper flank, which keeps the base circle near the root.
static double pressure_angle(double teeth) {
  static const double fit[] = {0.551, -6.557e-3, 3.096e-5};
  return fit[0] + teeth * (fit[1] + teeth * fit[2]);
}

const char *mdl_configure_gear(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  static const double defaults[] = {[GEAR_TURN] = 0,
                                    [GEAR_DIAMETER] = 2.8,
                                    [GEAR_TEETH] = 25,
                                    [GEAR_THICKNESS] = 0.2,
                                    [GEAR_BORE_DIAMETER] = -1};
  static const double whole_depth = 2.2;  // in modules
  static const double rim_width = 0.14;   // in diameters
  static const double margins[] = {1.25, 1.1};
  double *gear = facts->parameters;
  if (!read_parameters(values, defaults, MDL_COUNT_OF(defaults), facts)) {
    return "'alpha', 'diameter', 'teeth', 'thickness' and 'innerdiameter' must be numbers";
  }
  const double diameter = gear[GEAR_DIAMETER];
  const double module = diameter / gear[GEAR_TEETH];
  const double pressure = pressure_angle(gear[GEAR_TEETH]);
  const mdl_turn flank = mdl_sincos(pressure);
  gear[GEAR_TIP] = diameter / 2 + module;
  gear[GEAR_ROOT] = gear[GEAR_TIP] - whole_depth * module;
  gear[GEAR_BASE] = diameter / 2 * flank.cosine;
  gear[GEAR_BORE] = gear[GEAR_BORE_DIAMETER] >= 0 ? gear[GEAR_BORE_DIAMETER] / 2
                                                  : gear[GEAR_ROOT] - rim_width * diameter;
  gear[GEAR_GAP] = MDL_PI / gear[GEAR_TEETH] - 2 * (flank.sine / flank.cosine - pressure);
  set_bounds(facts, margins[0] * diameter / 2, margins[1] * gear[GEAR_THICKNESS] / 2);
  return NULL;
}

// The union of two solids, with a parabolic fillet where their distances are within `width`.
static double fillet(double a, double b, double width) {
  const double overlap = fabs(width) - fabs(a - b);
  const double sharp = width < 0 ? fmax(a, b) : fmin(a, b);
  return overlap > 0 ? sharp - overlap * overlap / (4 * width) : sharp;
}

// Their intersection, with its edge rounded off.
static double round_off(double a, double b, double width) {
  return fmax(fmax(a, b), -fillet(fmax(a, -b), fmax(-a, b), width));
}

// Teeth without tips: radial up to the base circle, and involutes of it beyond.
static double teeth(const double *gear, double radius, double azimuth) {
  const double pitch = 2 * MDL_PI / gear[GEAR_TEETH];
  const double gap = gear[GEAR_GAP];
  const double base = gear[GEAR_BASE];
  // Angles into the tooth from the foot of either flank. Each starts again in the middle of a gap.
  const double from_first = wrap(azimuth + gap / 2, pitch) - gap / 2;
  const double from_second = wrap(-azimuth - gap / 2, pitch) - gap / 2;
  const double wedge = fmax(from_first, from_second) - (pitch - gap);
  if (radius <= base) {
    return wedge;
  }
  // The tangent to the base circle is normal to the involute, which cuts off the arc unwound.
  const double unwound = fmin(from_first, from_second) + mdl_acos(base / radius);
  return fmax(wedge, sqrt(radius * radius - base * base) - base * unwound);
}

static double gear_profile(const double *gear, const double point[3]) {
  static const double tip_rounding = 0.0035;  // in diameters
  static const double far = 0.2;              // beyond this, the teeth blur into their tip circle
  const double radius = length2(point[0], point[1]);
  const double in_bore = gear[GEAR_BORE] - radius;
  const double past_tips = radius - gear[GEAR_TIP];
  if (in_bore > 0 || past_tips > far) {
    return in_bore > 0 ? in_bore : past_tips;
  }
  const double azimuth = mdl_atan2(point[1], point[0]) + gear[GEAR_TURN];
  const double crown =
      round_off(past_tips, teeth(gear, radius, azimuth), tip_rounding * gear[GEAR_DIAMETER]);
  return fmax(fillet(radius - gear[GEAR_ROOT], crown, gear[GEAR_BASE] - gear[GEAR_ROOT]), in_bore);
}

double mdl_gear_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  const double beside = gear_profile(parameters, point);
  const double above = fabs(point[2]) - parameters[GEAR_THICKNESS] / 2;
  return beside > 0 && above > 0 ? length2(beside, above) : fmax(beside, above);
}
