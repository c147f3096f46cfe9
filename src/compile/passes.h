// The passes of a compilation. compile.c lists them in order, and compiler.h gives their rules.
#ifndef MDL_COMPILE_PASSES_H
#define MDL_COMPILE_PASSES_H

#include <stdbool.h>

#include "compile/compiler.h"

// Fill every order, and set the number of elements of each kind but keyframes and plugins.
bool mdl_compile_census(mdl_compiler *c);

// Options and visual settings.
bool mdl_compile_settings(mdl_compiler *c);

// Number and configure the plugin instances, for mdl_instance_of.
bool mdl_compile_plugins(mdl_compiler *c);

// Report a shape that the goal needs and that the registry lacks.
bool mdl_compile_plugin_shapes(mdl_compiler *c);

// Load and measure every mesh, for mdl_meshes_geometry.
bool mdl_compile_mesh_shapes(mdl_compiler *c);

// Bodies with their masses, geoms, sites, cameras and lights.
bool mdl_compile_bodies(mdl_compiler *c);

// Joints, degrees of freedom and the reference pose.
bool mdl_compile_joints(mdl_compiler *c);

// The bounding-volume trees of bodies.
bool mdl_compile_body_volumes(mdl_compiler *c);

// The arrays of meshes, with their hulls, trees and octrees.
bool mdl_compile_meshes(mdl_compiler *c);

// Measure textures and start to paint them; then wait for their pixels, which does nothing a second
// time. Checking leaves pixels out.
bool mdl_compile_textures(mdl_compiler *c);
bool mdl_finish_textures(mdl_compiler *c);

// The other assets. Checking leaves heights out.
bool mdl_compile_materials(mdl_compiler *c);
bool mdl_compile_hfields(mdl_compiler *c);
bool mdl_compile_skins(mdl_compiler *c);

// What flexes name and whether they are rigid; then their arrays and trees.
bool mdl_compile_flex_references(mdl_compiler *c);
bool mdl_compile_flexes(mdl_compiler *c);

// In the plastic state, flexes follow joints and tendons.
bool mdl_compile_flex_plastic(mdl_compiler *c);

// The instances of bodies and geoms.
bool mdl_compile_plugin_links(mdl_compiler *c);

// Pairs and exclusions. It sorts both orders, so it comes before sensors and tuples.
bool mdl_compile_contacts(mdl_compiler *c);

bool mdl_compile_equalities(mdl_compiler *c);
bool mdl_compile_tendons(mdl_compiler *c);

// In this order: sensors take sizes from actuators, and their histories follow the actuators'.
bool mdl_compile_actuators(mdl_compiler *c);
bool mdl_compile_sensors(mdl_compiler *c);

// Numerics, texts and tuples.
bool mdl_compile_custom(mdl_compiler *c);

// Keyframes, padded to the number that <size> asks for. Checking leaves them out of the model.
bool mdl_compile_keyframes(mdl_compiler *c);

// The tables of names and paths. An id beyond its order, such as a padding keyframe's, has no name.
bool mdl_compile_names(mdl_compiler *c);

// What derive/derive.h lists.
bool mdl_compile_derived(mdl_compiler *c);

// The length ranges of actuators, which may take a simulation.
bool mdl_compile_length_ranges(mdl_compiler *c);

// The statistics that the model sets itself.
bool mdl_compile_statistics(mdl_compiler *c);

// Report what the release refuses, or modelc cannot compile for it, in a model that is otherwise
// sound.
bool mdl_check_release(mdl_compiler *c);

#endif
