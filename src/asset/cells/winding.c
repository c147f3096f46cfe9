// The fast winding numbers of Barill et al. (2018): a distant cluster of triangles counts with two
// terms of a series. The clusters are MuJoCo's, so that both err alike near the rim of a hole.
#include "asset/cells/winding.h"

#include "base/elementary.h"
#include "base/linalg.h"
#include "base/sort.h"

enum { MOST_IN_LEAF = 16, DISTANT_RADII = 2 };

// A point is in a triangle's plane if they span less than this share of the greatest volume.
static const double coplanar = 1e-12;

typedef struct facet {
  const double *corners[3];
  double centre[3];
  double normal[3];  // as long as the area
} facet;

struct mdl_winding {
  const facet *facets;
  size_t count;
  double centre[3];
  double radius;
  double normal[3];              // the sum over the facets
  double spread[9];              // and that of their offsets times their normals
  const mdl_winding *halves[2];  // NULL in a leaf
};

static void summarize(mdl_winding *cluster) {
  const facet *end = cluster->facets + cluster->count;
  double area = 0;
  for (const facet *each = cluster->facets; each < end; each++) {
    area += mdl_norm3(each->normal);
  }
  for (const facet *each = cluster->facets; each < end; each++) {
    const double share = area > 0 ? mdl_norm3(each->normal) / area : 1 / (double)cluster->count;
    mdl_add_scaled3(cluster->centre, cluster->centre, each->centre, share);
    mdl_add3(cluster->normal, cluster->normal, each->normal);
  }
  for (const facet *each = cluster->facets; each < end; each++) {
    for (size_t i = 0; i < 3; i++) {
      double *row = cluster->spread + 3 * i;
      mdl_add_scaled3(row, row, each->normal, each->centre[i] - cluster->centre[i]);
      cluster->radius = fmax(cluster->radius, mdl_distance3(each->corners[i], cluster->centre));
    }
  }
}

static size_t longest_axis(const facet *facets, size_t count) {
  mdl_bounds box = mdl_bounds_of_points(facets->centre, 1);
  for (size_t i = 1; i < count; i++) {
    mdl_bounds_include(&box, facets[i].centre);
  }
  double widths[3];
  mdl_sub3(widths, box.max, box.min);
  const size_t wider = widths[1] > widths[0];
  return widths[2] > widths[wider] ? 2 : wider;
}

static int along_axis(const void *a, const void *b, void *axis) {
  return ((const facet *)a)->centre[*(size_t *)axis] > ((const facet *)b)->centre[*(size_t *)axis];
}

// It recurses once for each halving.
static const mdl_winding *gather(mdl_arena *arena, facet *facets, size_t count) {
  mdl_winding *cluster = MDL_NEW(arena, mdl_winding, 1);
  if (!cluster) {
    return NULL;
  }
  *cluster = (mdl_winding){.facets = facets, .count = count};
  summarize(cluster);
  if (count <= MOST_IN_LEAF) {
    return cluster;
  }
  size_t axis = longest_axis(facets, count);
  if (!mdl_sort(arena->heap, facets, count, sizeof *facets, along_axis, &axis)) {
    return NULL;
  }
  cluster->halves[0] = gather(arena, facets, count / 2);
  cluster->halves[1] = gather(arena, facets + count / 2, count - count / 2);
  return cluster->halves[0] && cluster->halves[1] ? cluster : NULL;
}

const mdl_winding *mdl_winding_new(mdl_arena *arena, const mdl_simplices *triangles) {
  facet *facets = MDL_NEW(arena, facet, triangles->element_count);
  for (size_t i = 0; facets && i < triangles->element_count; i++) {
    facet *made = &facets[i];
    for (size_t k = 0; k < 3; k++) {
      made->corners[k] = triangles->points + 3 * (size_t)triangles->elements[3 * i + k];
      mdl_add_scaled3(made->centre, made->centre, made->corners[k], 1.0 / 3);
    }
    double sides[2][3];
    mdl_sub3(sides[0], made->corners[1], made->corners[0]);
    mdl_sub3(sides[1], made->corners[2], made->corners[0]);
    mdl_cross3(made->normal, sides[0], sides[1]);
    mdl_scale3(made->normal, made->normal, 0.5);
  }
  return facets ? gather(arena, facets, triangles->element_count) : NULL;
}

// By the formula of Van Oosterom and Strackee. Infinite for a point on the triangle.
static double facet_solid_angle(const facet *triangle, const double point[3]) {
  double rays[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_sub3(rays[i], triangle->corners[i], point);
    if (mdl_normalize(rays[i], 3) == 0) {
      return HUGE_VAL;
    }
  }
  double across[3];
  mdl_cross3(across, rays[1], rays[2]);
  const double volume = mdl_dot3(rays[0], across);
  const double nearness =
      1 + mdl_dot3(rays[0], rays[1]) + mdl_dot3(rays[1], rays[2]) + mdl_dot3(rays[2], rays[0]);
  if (fabs(volume) <= coplanar) {
    return nearness <= coplanar ? HUGE_VAL : 0;
  }
  return 2 * mdl_atan2(volume, nearness);
}

static double solid_angle(const mdl_winding *cluster, const double point[3]) {
  double way[3];
  mdl_sub3(way, cluster->centre, point);
  const double distance = mdl_normalize(way, 3);
  if (distance > DISTANT_RADII * cluster->radius) {
    double turned[3];
    mdl_matrix_apply(turned, cluster->spread, way);
    const double trace = cluster->spread[0] + cluster->spread[4] + cluster->spread[8];
    const double correction = (trace - 3 * mdl_dot3(way, turned)) / distance;
    return (mdl_dot3(way, cluster->normal) + correction) / (distance * distance);
  }
  if (cluster->halves[0]) {
    return solid_angle(cluster->halves[0], point) + solid_angle(cluster->halves[1], point);
  }
  double sum = 0;
  for (size_t i = 0; i < cluster->count; i++) {
    sum += facet_solid_angle(&cluster->facets[i], point);
  }
  return sum;
}

double mdl_winding_number(const mdl_winding *winding, const double point[3]) {
  const double angle = solid_angle(winding, point);
  return isinf(angle) ? 1 : angle / (4 * MDL_PI);
}
