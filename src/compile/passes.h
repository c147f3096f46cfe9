// The passes of a compilation. compile.c lists them in order, and compiler.h gives their rules.
#ifndef MDL_COMPILE_PASSES_H
#define MDL_COMPILE_PASSES_H

#include <stdbool.h>

#include "compile/compiler.h"

// Fill every order, and set the number of elements of each kind but keyframes and plugins.
bool mdl_compile_census(mdl_compiler *c);

// Options and visual settings.
bool mdl_compile_settings(mdl_compiler *c);

// Load and measure every mesh, for mdl_meshes_shape.
bool mdl_compile_mesh_shapes(mdl_compiler *c);

// Bodies with their masses, geoms, sites, cameras and lights.
bool mdl_compile_bodies(mdl_compiler *c);

// Joints, degrees of freedom and the reference pose.
bool mdl_compile_joints(mdl_compiler *c);

// The bounding-volume trees of bodies.
bool mdl_compile_body_volumes(mdl_compiler *c);

// The arrays of meshes, with their hulls, trees and octrees.
bool mdl_compile_meshes(mdl_compiler *c);

// The assets other than meshes. Checking leaves pixels and heights out.
bool mdl_compile_textures(mdl_compiler *c);
bool mdl_compile_materials(mdl_compiler *c);
bool mdl_compile_hfields(mdl_compiler *c);
bool mdl_compile_skins(mdl_compiler *c);

// The tables of names and paths. An id beyond its order, such as a padding keyframe's, has no name.
bool mdl_compile_names(mdl_compiler *c);

// What derive/derive.h lists.
bool mdl_compile_derived(mdl_compiler *c);

// The statistics that the model sets itself.
bool mdl_compile_statistics(mdl_compiler *c);

#endif
