// Volumes, areas and moments of the primitives. The solids' formulas are grouped so that they round
// as in MuJoCo.
#include "base/elementary.h"
#include "base/linalg.h"
#include "compile/tree/mass_properties.h"

static double ellipsoid_volume(double a, double b, double c) { return 4 * MDL_PI * a * b * c / 3; }

// Knud Thomsen's approximation, good to about one percent.
static double ellipsoid_area(const double axes[3]) {
  const double exponent = 1.6075;
  double sum = 0;
  for (int i = 0; i < 3; i++) {
    sum += mdl_pow(axes[i] * axes[(i + 1) % 3], exponent);
  }
  return 4 * MDL_PI * mdl_pow(sum / 3, 1 / exponent);
}

static double volume(mdl_geom_type type, const double size[3]) {
  const double r = size[0];
  const double length = 2 * size[1];
  switch (type) {
    case MDL_GEOM_SPHERE:
      return ellipsoid_volume(r, r, r);
    case MDL_GEOM_CAPSULE:
      return MDL_PI * (r * r * length + 4 * r * r * r / 3);
    case MDL_GEOM_CYLINDER:
      return MDL_PI * r * r * length;
    case MDL_GEOM_ELLIPSOID:
      return ellipsoid_volume(size[0], size[1], size[2]);
    default:
      return 8 * size[0] * size[1] * size[2];
  }
}

static double area(mdl_geom_type type, const double size[3]) {
  const double r = size[0];
  const double disc = MDL_PI * r * r;
  const double tube = 4 * MDL_PI * r * size[1];
  switch (type) {
    case MDL_GEOM_SPHERE:
      return 4 * disc;
    case MDL_GEOM_CAPSULE:
      return 4 * disc + tube;
    case MDL_GEOM_CYLINDER:
      return 2 * disc + tube;
    case MDL_GEOM_ELLIPSOID:
      return ellipsoid_area(size);
    default:
      return 8 * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]);
  }
}

double mdl_primitive_measure(mdl_geom_type type, const double size[3], bool shell) {
  if (type == MDL_GEOM_PLANE) {
    return 0;
  }
  return shell ? area(type, size) : volume(type, size);
}

enum { BOX_DIVISOR = 3, ELLIPSOID_DIVISOR = 5 };

// For a solid whose mean square along each axis is its half size squared over `divisor`.
static void triaxial(double moments[3], const double half[3], double mass, double divisor) {
  for (int i = 0; i < 3; i++) {
    const double u = half[(i + 1) % 3];
    const double v = half[(i + 2) % 3];
    moments[i] = mass * (u * u + v * v) / divisor;
  }
}

static void solid_cylinder(double moments[3], double r, double length, double mass) {
  const double across = mass * (3 * r * r + length * length) / 12;
  mdl_set3(moments, across, across, mass * r * r / 2);
}

static void solid_capsule(double moments[3], double r, double length, double mass) {
  const double caps = mass * 4 * r / (4 * r + 3 * length);
  const double ball = 2 * caps * r * r / 5;
  const double across = ball + caps * length * (3 * r + 2 * length) / 8;
  solid_cylinder(moments, r, length, mass - caps);
  mdl_add3(moments, moments, (const double[3]){across, across, ball});
}

static void solid(double moments[3], mdl_geom_type type, const double size[3], double mass) {
  const double r = size[0];
  if (type == MDL_GEOM_SPHERE) {
    const double moment = 2 * mass * r * r / 5;
    mdl_set3(moments, moment, moment, moment);
  } else if (type == MDL_GEOM_CAPSULE) {
    solid_capsule(moments, r, 2 * size[1], mass);
  } else if (type == MDL_GEOM_CYLINDER) {
    solid_cylinder(moments, r, 2 * size[1], mass);
  } else {
    triaxial(moments, size, mass, type == MDL_GEOM_ELLIPSOID ? ELLIPSOID_DIVISOR : BOX_DIVISOR);
  }
}

// `spread` is the integral of each coordinate's square over the mass.
static void from_spread(double moments[3], const double spread[3]) {
  mdl_set3(moments, spread[1] + spread[2], spread[0] + spread[2], spread[0] + spread[1]);
}

// A tube of half length `h`, closed by two half spheres.
static void hollow_capsule(double moments[3], double r, double h, double mass) {
  const double caps = mass * r / (r + h);
  const double tube = mass - caps;
  const double radial = r * r * (tube / 2 + caps / 3);
  const double axial = tube * h * h / 3 + caps * (h * h + h * r + r * r / 3);
  from_spread(moments, (const double[3]){radial, radial, axial});
}

static void hollow_cylinder(double moments[3], double r, double h, double mass) {
  const double lids = mass * r / (r + 2 * h);
  const double tube = mass - lids;
  const double radial = r * r * (tube / 2 + lids / 4);
  from_spread(moments, (const double[3]){radial, radial, h * h * (tube / 3 + lids)});
}

static void hollow_box(double moments[3], const double half[3], double mass) {
  const double density = mass / area(MDL_GEOM_BOX, half);
  double spread[3];
  for (int i = 0; i < 3; i++) {
    const double ends = density * 8 * half[(i + 1) % 3] * half[(i + 2) % 3];
    spread[i] = half[i] * half[i] * (ends + (mass - ends) / 3);
  }
  from_spread(moments, spread);
}

// MuJoCo's shell is the space between the ellipsoid and one whose axes are a micrometre longer.
static void hollow_ellipsoid(double moments[3], const double inner[3], double mass) {
  const double wall = 1e-6;
  const double outer[3] = {inner[0] + wall, inner[1] + wall, inner[2] + wall};
  const double inner_volume = volume(MDL_GEOM_ELLIPSOID, inner);
  const double outer_volume = volume(MDL_GEOM_ELLIPSOID, outer);
  const double density = mass / (outer_volume - inner_volume);
  double cavity[3];
  triaxial(cavity, inner, inner_volume * density, ELLIPSOID_DIVISOR);
  triaxial(moments, outer, outer_volume * density, ELLIPSOID_DIVISOR);
  mdl_sub3(moments, moments, cavity);
}

void mdl_primitive_moments(double moments[3], mdl_geom_type type, const double size[3], bool shell,
                           double mass) {
  if (!shell) {
    solid(moments, type, size, mass);
  } else if (type == MDL_GEOM_SPHERE) {
    const double moment = 2 * mass * size[0] * size[0] / 3;
    mdl_set3(moments, moment, moment, moment);
  } else if (type == MDL_GEOM_CAPSULE) {
    hollow_capsule(moments, size[0], size[1], mass);
  } else if (type == MDL_GEOM_CYLINDER) {
    hollow_cylinder(moments, size[0], size[1], mass);
  } else if (type == MDL_GEOM_ELLIPSOID) {
    hollow_ellipsoid(moments, size, mass);
  } else {
    hollow_box(moments, size, mass);
  }
}
