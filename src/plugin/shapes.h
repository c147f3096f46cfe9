// MuJoCo's five SDF shapes, as the members of an mdl_plugin. Each stands on the z axis.
#ifndef MDL_PLUGIN_SHAPES_H
#define MDL_PLUGIN_SHAPES_H

#include "libmodel/plugins.h"

// A bolt and its nut have the same attribute and bounds.
const char *mdl_configure_fastener(void *user, const char *const *values, mdl_plugin_facts *facts);
const char *mdl_configure_bowl(void *user, const char *const *values, mdl_plugin_facts *facts);
const char *mdl_configure_gear(void *user, const char *const *values, mdl_plugin_facts *facts);
const char *mdl_configure_torus(void *user, const char *const *values, mdl_plugin_facts *facts);

double mdl_bolt_distance(void *user, const double *parameters, const double point[3]);
double mdl_bowl_distance(void *user, const double *parameters, const double point[3]);
double mdl_gear_distance(void *user, const double *parameters, const double point[3]);
double mdl_nut_distance(void *user, const double *parameters, const double point[3]);
double mdl_torus_distance(void *user, const double *parameters, const double point[3]);

#endif
