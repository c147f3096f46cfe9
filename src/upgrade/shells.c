// Until MuJoCo 3.3.0 a geom chose whether its mesh is a shell. Now the mesh does. The attribute is
// still valid on primitives and may come from a class, so this migration reads the spec.
#include "lower/passes.h"
#include "spec/report.h"
#include "upgrade/upgrader.h"

typedef struct mesh_use {
  mdl_mesh *mesh;
  const mdl_geom *solid;  // one that takes its mass from the mesh's volume
} mesh_use;

static bool list_meshes(mdl_upgrader *self, mdl_names *meshes) {
  mdl_arena *arena = self->splices.arena;
  MDL_EACH_CHILD (mdl_mesh, mesh, self->reader.spec->root->asset, MDL_TAG_MESH) {
    mesh_use *use = mdl_arena_copy(arena, &(mesh_use){.mesh = mesh}, 1, sizeof *use);
    if (!use || (mesh->base.name && !mdl_names_add(meshes, arena, mesh->base.name, use))) {
      return false;
    }
  }
  return true;
}

// NULL unless the element is a geom with the shape of a known mesh.
static mesh_use *use_of(const mdl_names *meshes, const mdl_element *element) {
  const mdl_geom *geom = mdl_is(element, MDL_TAG_GEOM) ? (const mdl_geom *)element : NULL;
  return geom && geom->mesh && (geom->type == MDL_GEOM_MESH || geom->type == MDL_GEOM_SDF)
             ? mdl_names_find(meshes, geom->mesh)
             : NULL;
}

static bool has_mass(const mdl_geom *geom) {
  return geom->mass ? *geom->mass != 0 : geom->density != 0;
}

static void refuse_shared_mesh(const mdl_upgrader *self, const mdl_geom *geom,
                               const mesh_use *use) {
  mdl_diags *diags = self->reader.context->diags;
  mdl_report(diags, MDL_E_OBSOLETE, mdl_loc_attribute(geom->base.loc, "shellinertia"),
             "'shellinertia' of a mesh geom was removed in MuJoCo 3.3.0");
  mdl_note_at(diags, use->solid->base.loc, "this geom uses the same mesh as a solid");
  mdl_hint(diags, "delete it, and give the geom a <mesh> of its own with inertia=\"shell\"");
}

// The spec is changed too, since the conversion of coordinates may compile it.
static void move_to_mesh(mdl_upgrader *self, mdl_geom *geom, mesh_use *use) {
  mdl_diags *diags = self->reader.context->diags;
  const mdl_loc loc = mdl_loc_attribute(geom->base.loc, "shellinertia");
  const size_t first_splice = self->splices.list.count;
  if (((const mdl_geom *)mdl_element_defaults(&geom->base))->shellinertia) {
    mdl_splice_set(&self->splices, geom->base.loc, "shellinertia", "false");
  } else {
    mdl_splice_unset(&self->splices, geom->base.loc, "shellinertia");
  }
  // Without mass, the geom needs nothing of a mesh that others use as a solid.
  const bool changes_mesh = !use->solid && use->mesh->inertia != MDL_MESH_INERTIA_SHELL;
  if (changes_mesh) {
    mdl_splice_set(&self->splices, use->mesh->base.loc, "inertia", "shell");
  }
  const char *obstacle = mdl_beyond_reach(self, first_splice);
  if (obstacle) {
    self->splices.list.count = first_splice;
    mdl_report(diags, MDL_E_OBSOLETE, loc,
               "'shellinertia' of a mesh geom was removed in MuJoCo 3.3.0");
    mdl_hint(diags, "it is not upgraded, because %s", obstacle);
    return;
  }
  geom->shellinertia = false;
  use->mesh->inertia = changes_mesh ? MDL_MESH_INERTIA_SHELL : use->mesh->inertia;
  mdl_report(diags, MDL_W_UPGRADED, loc, "'shellinertia' of a mesh geom went in MuJoCo 3.3.0: %s",
             use->solid ? "this one has no mass" : "its <mesh> now has inertia=\"shell\"");
}

static bool has_shell_meshes(mdl_release release) {
  const mdl_tag *mesh = &mdl_tags[MDL_TAG_MESH];
  const mdl_keywords *kinds = mdl_attr_keywords(mesh->attrs[mdl_tag_row(mesh, "inertia")]);
  return mdl_releases_have(mdl_keyword_of(kinds, MDL_MESH_INERTIA_SHELL)->releases, release);
}

void mdl_migrate_shells(mdl_upgrader *upgrader) {
  mdl_spec *spec = upgrader->reader.spec;
  mdl_names meshes = {0};
  if (!has_shell_meshes(mdl_release_of(upgrader->reader.context)) ||
      !mdl_lower_assets(upgrader->reader.context, spec) || !list_meshes(upgrader, &meshes)) {
    return;
  }
  const mdl_element *world = &spec->root->world->base;
  for (mdl_element *at = world->first_child; at; at = mdl_element_next(at, world)) {
    mesh_use *use = use_of(&meshes, at);
    const mdl_geom *geom = (const mdl_geom *)at;
    if (use && !geom->shellinertia && use->mesh->inertia != MDL_MESH_INERTIA_SHELL &&
        geom->base.parent != world && has_mass(geom)) {
      use->solid = geom;
    }
  }
  for (mdl_element *at = world->first_child; at; at = mdl_element_next(at, world)) {
    mesh_use *use = use_of(&meshes, at);
    mdl_geom *geom = (mdl_geom *)at;
    if (use && geom->shellinertia && use->solid && has_mass(geom)) {
      refuse_shared_mesh(upgrader, geom, use);
    } else if (use && geom->shellinertia) {
      move_to_mesh(upgrader, geom, use);
    }
  }
}
