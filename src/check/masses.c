// Masses, inertias and sizes that nobody is likely to have meant.
#include <math.h>

#include "base/linalg.h"
#include "check/rules.h"
#include "check/subject.h"

// The bounding spheres of a body's geoms, seen from its centre of mass.
typedef struct reach {
  double outer;    // the distance to their farthest point
  double inner;    // and to their nearest
  double largest;  // radius
} reach;

static reach reach_of(const mdl_model *m, int32_t body) {
  reach found = {.inner = INFINITY};
  for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
    const int32_t geom = m->body_geomadr[body] + i;
    const double distance = mdl_distance3(m->geom_pos + 3 * geom, m->body_ipos + 3 * body);
    found.outer = fmax(found.outer, distance + m->geom_rbound[geom]);
    found.inner = fmin(found.inner, distance - m->geom_rbound[geom]);
    found.largest = fmax(found.largest, m->geom_rbound[geom]);
  }
  return found;
}

static void check_inertia(const mdl_checked *checked, int32_t body) {
  const double too_wide = 3;
  const double too_narrow = 0.02;
  const double too_far = 3;
  const mdl_model *m = checked->model;
  const double *moments = m->body_inertia + 3 * body;
  const reach geoms = reach_of(m, body);
  // The root mean square distance of the mass from its centre.
  const double spread = sqrt((moments[0] + moments[1] + moments[2]) / (2 * m->body_mass[body]));
  const bool off_centre = geoms.inner > too_far * geoms.largest;
  if (!(geoms.largest > 0) ||
      !(off_centre || spread > too_wide * geoms.outer || spread < too_narrow * geoms.largest)) {
    return;
  }
  const mdl_subject about = mdl_subject_of(checked, MDL_OBJ_BODY, body);
  const mdl_element *inertial =
      about.element ? mdl_seek_tag(about.element->first_child, MDL_TAG_INERTIAL) : NULL;
  mdl_diags *diags = checked->context->diags;
  if (!inertial) {
    return;
  }
  if (off_centre) {
    mdl_report(diags, MDL_W_INERTIA, mdl_place_of(checked, inertial, "pos"),
               "the centre of mass of %s lies %s m outside its geoms", about.label.text,
               mdl_show(geoms.inner).text);
    mdl_hint(diags, "%s",
             mdl_wording(inertial->loc, "'pos' is in metres, in the frame of the body",
                         "'xyz' of its <origin> is in metres, in the frame of the link"));
    return;
  }
  mdl_report(diags, MDL_W_INERTIA, inertial->loc,
             "the inertia of %s puts its mass %s m from the centre, but its geoms reach %s m",
             about.label.text, mdl_show(spread).text, mdl_show(geoms.outer).text);
  mdl_hint(diags, "moments are in kg m^2; without an <inertial>, they follow from the %s",
           mdl_wording(inertial->loc, "geoms", "<collision> shapes"));
}

// Few things that move are as large as a house, and few that stand still as large as a field.
static void check_mesh_size(const mdl_checked *checked, int32_t geom) {
  const double house = 10;
  const double field = 100;
  const mdl_model *m = checked->model;
  const int32_t mesh = m->geom_dataid[geom];
  const double *half = m->geom_aabb + 6 * geom + 3;
  const double length = 2 * fmax(half[0], fmax(half[1], half[2]));
  const bool moves = m->body_weldid[m->geom_bodyid[geom]] != 0;
  if (mesh < 0 || fabs(m->mesh_scale[3 * mesh]) != 1 || !(length > (moves ? house : field))) {
    return;
  }
  const mdl_subject about = mdl_subject_of(checked, MDL_OBJ_MESH, mesh);
  mdl_report(checked->context->diags, MDL_W_MESH_SCALE,
             mdl_place_of(checked, about.element, "file"), "%s is %s m long", about.label.text,
             mdl_show(length).text);
  mdl_hint(checked->context->diags, "if it is in millimetres, add scale=\"0.001 0.001 0.001\"");
}

// The boxes around the geoms hold at least their volume.
static double bulk_of(const mdl_model *m, int32_t body) {
  double volume = 0;
  for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
    const double *half = m->geom_aabb + 6 * (m->body_geomadr[body] + i) + 3;
    volume += 8 * half[0] * half[1] * half[2];
  }
  return volume;
}

static bool is_visual(const mdl_geom *geom) { return !geom->contype && !geom->conaffinity; }

// A small geom, and most of all a lone sphere, may only show where a point mass is.
static bool marks_point_mass(const mdl_model *m, int32_t body, double length) {
  const double any_shape = 0.03;
  const double sphere = 0.05;
  const bool is_sphere =
      m->body_geomnum[body] == 1 && m->geom_type[m->body_geomadr[body]] == MDL_GEOM_SPHERE;
  return length <= (is_sphere ? sphere : any_shape);
}

// Geoms that touch nothing and state their own density are there for their weight.
static bool is_ballast(const mdl_element *body) {
  size_t count = 0;
  MDL_EACH_CHILD (const mdl_geom, geom, body, MDL_TAG_GEOM) {
    if (!is_visual(geom) || geom->mass || !mdl_given(&geom->base, &geom->density)) {
      return false;
    }
    count++;
  }
  return count > 0 && !mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL);
}

// Primitives that were measured in millimetres, and weigh accordingly. Meshes have their own rule.
static bool is_colossal(const mdl_model *m, int32_t body) {
  const double ship = 1e6;
  bool found = m->body_mass[body] > ship;
  for (int32_t i = 0; found && i < m->body_geomnum[body]; i++) {
    found = m->geom_type[m->body_geomadr[body] + i] != MDL_GEOM_MESH;
  }
  return found;
}

// Both bounds are wide: geoms need not outline all of a body, and a large one may be a balloon.
static void check_density(const mdl_checked *checked, int32_t body) {
  const double too_dense = 1e5;
  const double too_thin = 0.01;
  const double house = 10;
  const mdl_model *m = checked->model;
  const double density = m->body_mass[body] / bulk_of(m, body);
  const double length = 2 * reach_of(m, body).largest;
  const bool in_grams = density > too_dense && !marks_point_mass(m, body, length);
  const bool in_millimetres = length > house && (density < too_thin || is_colossal(m, body));
  if (!isfinite(density) || !(in_grams || in_millimetres)) {
    return;
  }
  const mdl_subject about = mdl_subject_of(checked, MDL_OBJ_BODY, body);
  if (in_grams && about.element && is_ballast(about.element)) {
    return;
  }
  mdl_diags *diags = checked->context->diags;
  mdl_report(diags, MDL_W_DENSITY, mdl_place_of(checked, about.element, NULL),
             "%s weighs %s kg and is about %s m across, which makes %s kg/m^3", about.label.text,
             mdl_show(m->body_mass[body]).text, mdl_show_roughly(length).text,
             mdl_show_roughly(density).text);
  mdl_hint(diags, in_grams ? "lead has 11300 kg/m^3; masses are in kilograms, not grams"
                           : "lengths are in metres, not millimetres");
}

static bool has_default_mass(const mdl_geom *geom) {
  return !geom->mass && geom->density == mdl_geom_defaults.density &&
         !mdl_given(&geom->base, &geom->density);
}

// One shape is often drawn with one geom and collided with another, and both then weigh.
static void check_second_shape(const mdl_checked *checked, int32_t id) {
  const double noticeable = 1.1;
  const mdl_settings *settings = checked->spec->root->compiler;
  const mdl_element *body = mdl_spec_at(checked->spec, MDL_OBJ_BODY, (size_t)id);
  const mdl_geom *stated = NULL;
  const mdl_geom *unstated = NULL;
  double meant = 0;
  MDL_EACH_CHILD (const mdl_geom, geom, body, MDL_TAG_GEOM) {
    if (!mdl_in_inertia_groups(settings, geom)) {
      continue;
    }
    if (geom->mass && *geom->mass > 0) {
      stated = geom;
      meant += *geom->mass;
    } else if (has_default_mass(geom) && (!unstated || is_visual(geom))) {
      unstated = geom;
    }
  }
  const double mass = checked->model->body_mass[id];
  const bool has_inertial = mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL) &&
                            settings->inertiafromgeom != MDL_TRISTATE_TRUE;
  if (!has_inertial && stated && unstated && is_visual(stated) != is_visual(unstated) &&
      mass > noticeable * meant &&
      mdl_report_at(checked->context, &unstated->base, NULL, MDL_W_EXTRA_MASS,
                    "%s weighs %s kg, not the %s kg stated, because this %s geom has mass too",
                    mdl_subject_of(checked, MDL_OBJ_BODY, id).label.text, mdl_show(mass).text,
                    mdl_show(meant).text, is_visual(unstated) ? "visual" : "collision")) {
    mdl_note_at(checked->context->diags, mdl_field_loc(&stated->base, &stated->mass),
                "a mass is stated here");
    mdl_hint(checked->context->diags, "give it mass=\"0\"; without, it is as dense as water");
  }
}

void mdl_check_masses(const mdl_checked *checked) {
  const mdl_model *m = checked->model;
  const bool weighs_as_written = checked->spec && !mdl_was_fused(checked) &&
                                 !(checked->spec->root->compiler->settotalmass > 0);
  for (int32_t body = 1; body < m->nbody; body++) {
    if (!m->body_dofnum[m->body_weldid[body]] || !(m->body_mass[body] > 0)) {
      continue;
    }
    check_inertia(checked, body);
    check_density(checked, body);
    if (weighs_as_written) {
      check_second_shape(checked, body);
    }
  }
  for (int32_t geom = 0; geom < m->ngeom; geom++) {
    if (m->geom_type[geom] == MDL_GEOM_MESH) {
      check_mesh_size(checked, geom);
    }
  }
}
