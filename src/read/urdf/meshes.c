// Making one mesh asset for each file and scale that a URDF uses.
#include "base/linalg.h"
#include "base/number.h"
#include "base/path.h"
#include "read/urdf/robot.h"

// The meshes whose files have one stem.
typedef struct family {
  mdl_mesh *first;
  size_t count;
} family;

typedef struct mesh_use {
  mdl_loc loc;
  const char *written;
  const char *file;
  const char *stem;
  double scale[3];
} mesh_use;

// MuJoCo tells files apart by how they are written, or in earlier releases by their stems alone.
static const char *key_of(const mdl_robot *robot, const mesh_use *use) {
  char numbers[3][MDL_NUMBER_TEXT_SIZE];
  for (size_t i = 0; i < 3; i++) {
    mdl_print_double(numbers[i], use->scale[i]);
  }
  const char *own =
      mdl_holds(robot->context, MDL_RULE_URDF_TELLS_MESHES_APART) ? use->written : use->stem;
  return mdl_arena_format(robot->scratch, "%s %s %s %s", numbers[0], numbers[1], numbers[2],
                          robot->like_mujoco ? own : use->file);
}

static family *family_of(mdl_robot *robot, const char *stem) {
  family *fresh = MDL_NEW(robot->scratch, family, 1);
  return fresh ? mdl_names_add(&robot->mesh_stems, robot->scratch, stem, fresh) : NULL;
}

// `leg`, then `leg_2`; in MuJoCo, `leg1`.
static const char *take_name(mdl_robot *robot, family *kin, const char *stem) {
  mdl_arena *arena = robot->spec->arena;
  for (;;) {
    const size_t earlier = kin->count++;
    char *name = !earlier             ? mdl_arena_string(arena, *stem ? stem : "mesh")
                 : robot->like_mujoco ? mdl_arena_format(arena, "%s%zu", stem, earlier)
                                      : mdl_arena_format(arena, "%s_%zu", stem, earlier + 1);
    const char *holder =
        name ? mdl_names_add(&robot->mesh_names, robot->scratch, name, name) : NULL;
    if (!holder || holder == name) {
      return holder;
    }
  }
}

static mdl_mesh *add_mesh(mdl_robot *robot, const mesh_use *use, const char *key) {
  mdl_mesh *mesh = (mdl_mesh *)mdl_spec_append(robot->spec, NULL, MDL_TAG_MESH, NULL, use->loc);
  family *kin = family_of(robot, use->stem);
  const char *name = mesh && kin ? take_name(robot, kin, use->stem) : NULL;
  if (!name) {
    return NULL;
  }
  mesh->base.name = name;
  mesh->file = mdl_arena_string(robot->spec->arena, use->file);
  mdl_copy3(mesh->scale, use->scale);
  // A shape that is only seen has no mass, so it needs no volume: it may be flat, or open.
  mesh->inertia = robot->like_mujoco ? mesh->inertia : MDL_MESH_INERTIA_SHELL;
  kin->first = kin->first ? kin->first : mesh;
  // On meeting a scale again, earlier releases refer to the stem's first mesh, whatever its scale.
  mdl_mesh *later = mdl_urdf_follows(robot, MDL_RULE_URDF_FINDS_MESH_SCALES) ? mesh : kin->first;
  return mesh->file && mdl_names_add(&robot->mesh_uses, robot->scratch, key, later) ? mesh : NULL;
}

static bool is_readable(const mdl_robot *robot, const char *filename, mdl_loc loc, bool visual) {
  static const char *const foreign[] = {".dae", ".glb", ".gltf", ".ply", ".fbx", ".3ds", ".wrl"};
  for (size_t i = 0; i < MDL_COUNT_OF(foreign); i++) {
    if (!mdl_path_has_extension(filename, foreign[i])) {
      continue;
    }
    mdl_report(robot->context->diags, MDL_E_WRONG_FORMAT, loc,
               "MuJoCo cannot read the mesh '%s': it takes STL, OBJ and MSH files",
               mdl_path_name(filename));
    mdl_hint(robot->context->diags, "run 'modelc import %s -o FOLDER', which converts the meshes%s",
             robot->reader->input->source.path, visual ? "; or let the visuals be discarded" : "");
    return false;
  }
  return true;
}

// NULL after a report.
static const char *find_file(mdl_urdf_node mesh, bool visual) {
  mdl_robot *robot = mesh.robot;
  const char *filename = mdl_urdf_text(mesh, "filename");
  if (filename && robot->spec->root->compiler->strippath) {
    filename = mdl_path_name(filename);
  } else if (!filename || mdl_urdf_is_template(mesh, "filename")) {
    return NULL;
  }
  const mdl_loc loc = mdl_loc_value(mesh.node->loc, "filename");
  if (!*filename) {
    mdl_report(robot->context->diags, MDL_E_MISSING, loc, "'filename' names no file");
    return NULL;
  }
  return is_readable(robot, filename, loc, visual) ? mdl_urdf_locate(robot, filename, loc) : NULL;
}

// Where MuJoCo reuses an earlier mesh, it never looks at this one's file.
static bool find_known(mdl_urdf_node mesh, mesh_use *use, mdl_geom *geom) {
  mdl_robot *robot = mesh.robot;
  const char *filename = mdl_xml_value(mesh.node, "filename");
  filename = filename ? filename : "";
  use->written = robot->spec->root->compiler->strippath ? mdl_path_name(filename) : filename;
  use->stem = mdl_path_stem(robot->scratch, filename);
  const char *key = use->stem && robot->like_mujoco ? key_of(robot, use) : NULL;
  const mdl_mesh *known = key ? mdl_names_find(&robot->mesh_uses, key) : NULL;
  geom->mesh = known ? known->base.name : NULL;
  return known != NULL;
}

bool mdl_urdf_read_mesh(mdl_urdf_node mesh, mdl_geom *geom) {
  mdl_robot *robot = mesh.robot;
  mesh_use use = {.loc = mesh.node->loc, .scale = {1, 1, 1}};
  mdl_urdf_reals(mesh, "scale", MDL_URDF_OPTIONAL, use.scale, 3);
  if (find_known(mesh, &use, geom)) {
    return true;
  }
  use.file = use.stem ? find_file(mesh, !geom->contype) : NULL;
  if (!use.file) {
    geom->base.broken = true;
    return !robot->context->heap->fault;
  }
  use.stem = mdl_path_stem(robot->scratch, use.file);
  const char *key = use.stem ? key_of(robot, &use) : NULL;
  mdl_mesh *asset = key ? mdl_names_find(&robot->mesh_uses, key) : NULL;
  asset = key && !asset ? add_mesh(robot, &use, key) : asset;
  if (!asset) {
    return false;
  }
  geom->mesh = asset->base.name;
  if (geom->contype) {
    asset->inertia = mdl_mesh_defaults.inertia;
  }
  return true;
}
