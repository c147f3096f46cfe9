// The scene: a node for each body, and inside them the geoms and flexes that can be seen.
#include "export/export.h"

#include "base/linalg.h"
#include "base/rules.h"
#include "export/exporter.h"
#include "export/shapes.h"
#include "mjcf_enums.h"
#include "model/names.h"
#include "spec/geom.h"

// The half size of an endless plane, in extents of the model. More would shrink the model in
// viewers that fit the whole scene into the picture.
static const double endless_extents = 2;

// All that decides a geom's triangles. Geoms that differ only in scale share them.
typedef struct geom_shape {
  int32_t type;
  int32_t asset;
  double half_length;  // of a capsule, in radii
  mdl_gltf_mapping mapping;
} geom_shape;

static bool is_seen(const mdl_exporter *exporter, int32_t group, int32_t material,
                    const float *colors, int32_t id) {
  const int32_t shown_as = group < 0 ? 0 : group < MDL_GROUP_COUNT ? group : MDL_GROUP_COUNT - 1;
  return !exporter->gltf.context->heap->fault && (exporter->groups >> shown_as & 1U) &&
         mdl_shown_color(exporter->model, material, colors + 4 * (size_t)id)[3] > 0;
}

static void write_pose(mdl_gltf *gltf, const double position[3], const double quat[4]) {
  if (!mdl_all_zero(position, 3)) {
    mdl_gltf_numbers(gltf, "translation", position, 3);
  }
  double unit[4];
  mdl_copy4(unit, quat);
  mdl_normalize(unit, 4);
  if (!mdl_all_zero(unit + 1, 3)) {
    mdl_gltf_numbers(gltf, "rotation", (const double[]){unit[1], unit[2], unit[3], unit[0]}, 4);
  }
}

static void add_bodies(mdl_exporter *exporter) {
  const mdl_model *model = exporter->model;
  mdl_gltf *gltf = &exporter->gltf;
  mdl_gltf_name(gltf, mdl_model_name(model));
  write_pose(gltf, (const double[3]){0}, (const double[]){1, -1, 0, 0});
  const int32_t root = mdl_gltf_add_node(gltf, MDL_GLTF_NONE);
  for (int32_t body = 0; body < model->nbody; body++) {
    const int32_t parent = model->body_parentid[body];
    double back[4];
    double offset[3];
    mdl_pose local;
    mdl_quat_conjugate(back, exporter->bodies[parent].quaternion);
    mdl_sub3(offset, exporter->bodies[body].position, exporter->bodies[parent].position);
    mdl_quat_rotate(local.position, back, offset);
    mdl_quat_product(local.quaternion, back, exporter->bodies[body].quaternion);
    mdl_gltf_name(gltf, mdl_entity_name(model, MDL_ENTITY_BODY, body));
    write_pose(gltf, local.position, local.quaternion);
    mdl_gltf_add_node(gltf, body ? mdl_body_node(parent) : root);
  }
}

static geom_shape shape_of(const mdl_model *model, int32_t geom, double scale[3]) {
  const double *size = model->geom_size + 3 * (size_t)geom;
  const double endless = endless_extents * model->stat.extent;
  geom_shape shape = {.type = model->geom_type[geom], .asset = -1};
  mdl_copy3(scale, size);
  switch (shape.type) {
    case MDL_GEOM_PLANE:
      mdl_set3(scale, size[0] > 0 ? size[0] : endless, size[1] > 0 ? size[1] : endless, 1);
      break;
    case MDL_GEOM_CAPSULE:
    case MDL_GEOM_SPHERE:
      shape.half_length = shape.type == MDL_GEOM_CAPSULE ? size[1] / size[0] : 0;
      mdl_set3(scale, size[0], size[0], size[0]);
      break;
    case MDL_GEOM_CYLINDER:
      mdl_set3(scale, size[0], size[0], size[1]);
      break;
    case MDL_GEOM_ELLIPSOID:
    case MDL_GEOM_BOX:
      break;
    default:
      shape.asset = model->geom_dataid[geom];
      mdl_set3(scale, 1, 1, 1);
  }
  return shape;
}

static bool is_mesh(const geom_shape *shape) {
  return shape->asset >= 0 && shape->type != MDL_GEOM_HFIELD;
}

// Along an endless side, MuJoCo repeats a texture `texrepeat` times in two metres, whatever
// `texuniform` says, and puts the middle of a tile at the plane's origin.
static void fit_endless(mdl_gltf_mapping *mapping, const double size[2], const double drawn[2],
                        const mdl_appearance *look) {
  const double half_tile = 0.5;
  for (int i = 0; i < 2; i++) {
    mapping->offset[i] = -half_tile;
    if (size[i] <= 0) {
      mapping->repeat[i] = look->mapping.repeat[i] * drawn[i];
      mapping->offset[i] -= mapping->repeat[i] / 2;
    }
  }
}

static void fit_texture(geom_shape *shape, const mdl_model *model, int32_t geom,
                        const double scale[3], const mdl_appearance *look) {
  if (!look->mapping.textured) {
    return;
  }
  const double *stated = model->geom_size + 3 * (size_t)geom;
  const double *size = shape->asset < 0 ? scale : stated;
  const bool projected = is_mesh(shape) && model->mesh_texcoordadr[shape->asset] < 0;
  shape->mapping = look->mapping;
  for (int i = 0; i < 2; i++) {
    const double half = size[i] > 0 ? size[i] : 1;
    shape->mapping.repeat[i] =
        look->mapping.repeat[i] * (look->per_length ? half : 1) / (projected ? half : 1);
  }
  if (shape->type == MDL_GEOM_PLANE && (stated[0] <= 0 || stated[1] <= 0)) {
    fit_endless(&shape->mapping, stated, scale, look);
  }
}

static void draw(mdl_surface *surface, const mdl_model *model, const geom_shape *shape) {
  if (is_mesh(shape)) {
    mdl_draw_mesh(surface, model, shape->asset);
  } else if (shape->asset >= 0) {
    mdl_draw_hfield(surface, model, shape->asset);
  } else if (shape->type == MDL_GEOM_PLANE) {
    mdl_draw_plane(surface);
  } else if (shape->type == MDL_GEOM_BOX) {
    mdl_draw_box(surface);
  } else if (shape->type == MDL_GEOM_CYLINDER) {
    mdl_draw_cylinder(surface);
  } else {
    mdl_draw_capsule(surface, shape->half_length, MDL_SMOOTHLY_ROUND);
  }
}

static const mdl_gltf_geometry *geometry_of(mdl_exporter *exporter, const geom_shape *shape) {
  mdl_arena *arena = &exporter->gltf.arena;
  const mdl_gltf_mapping *mapping = &shape->mapping;
  const char *key =
      mdl_arena_format(arena, "%ld %ld %d %a %a %a %a %a", (long)shape->type, (long)shape->asset,
                       mapping->has_normal_map, shape->half_length, mapping->repeat[0],
                       mapping->repeat[1], mapping->offset[0], mapping->offset[1]);
  mdl_gltf_geometry *fresh = MDL_NEW(arena, mdl_gltf_geometry, 1);
  const mdl_gltf_geometry *known =
      key && fresh ? mdl_names_add(&exporter->geometries, arena, key, fresh) : NULL;
  if (known && known == fresh) {
    mdl_surface surface = mdl_surface_empty(arena->heap);
    draw(&surface, exporter->model, shape);
    *fresh = mdl_gltf_add_surface(&exporter->gltf, &surface, &shape->mapping);
    mdl_surface_free(&surface);
  }
  return known;
}

static void add_geom(mdl_exporter *exporter, int32_t geom) {
  const mdl_model *model = exporter->model;
  mdl_gltf *gltf = &exporter->gltf;
  const size_t at = (size_t)geom;
  const mdl_appearance look =
      mdl_export_material(exporter, model->geom_matid[at], model->geom_rgba + 4 * at, false);
  double scale[3];
  geom_shape shape = shape_of(model, geom, scale);
  fit_texture(&shape, model, geom, scale, &look);
  const mdl_gltf_geometry *geometry = geometry_of(exporter, &shape);
  if (!geometry) {
    return;
  }
  const char *name = is_mesh(&shape) ? mdl_entity_name(model, MDL_ENTITY_MESH, shape.asset) : "";
  mdl_gltf_index(gltf, "mesh", mdl_gltf_add_mesh(gltf, name, geometry, look.material));
  mdl_gltf_name(gltf, mdl_entity_name(model, MDL_ENTITY_GEOM, geom));
  write_pose(gltf, model->geom_pos + 3 * at, model->geom_quat + 4 * at);
  if (shape.asset < 0) {
    mdl_gltf_numbers(gltf, "scale", scale, 3);
  }
  mdl_gltf_add_node(gltf, mdl_body_node(model->geom_bodyid[at]));
}

// That of its first element, where each has one.
static const int32_t *flex_material(const mdl_model *model, int32_t flex) {
  const bool by_element = mdl_holds_in(model->release, MDL_RULE_ELEMENT_MATERIALS);
  return model->flex_matid + (by_element ? model->flex_elemadr[flex] : flex);
}

static void warn_of_materials(const mdl_exporter *exporter, int32_t flex, const char *name) {
  const mdl_model *model = exporter->model;
  const int32_t *materials = flex_material(model, flex);
  const bool by_element = mdl_holds_in(model->release, MDL_RULE_ELEMENT_MATERIALS);
  for (int32_t i = 1; by_element && i < model->flex_elemnum[flex]; i++) {
    if (materials[i] != materials[0]) {
      mdl_report(exporter->gltf.context->diags, MDL_W_DROPPED, (mdl_loc){0},
                 "flex '%s' has several materials, and is exported with its first", name);
      return;
    }
  }
}

static void add_flex(mdl_exporter *exporter, int32_t flex) {
  const mdl_model *model = exporter->model;
  mdl_gltf *gltf = &exporter->gltf;
  const char *name = mdl_entity_name(model, MDL_ENTITY_FLEX, flex);
  const mdl_appearance look =
      mdl_export_material(exporter, *flex_material(model, flex),
                          model->flex_rgba + 4 * (size_t)flex, model->flex_dim[flex] > 1);
  mdl_surface surface = mdl_surface_empty(gltf->context->heap);
  warn_of_materials(exporter, flex, name);
  mdl_draw_flex(&surface, model, flex, exporter->bodies);
  const mdl_gltf_geometry geometry = mdl_gltf_add_surface(gltf, &surface, &look.mapping);
  mdl_surface_free(&surface);
  mdl_gltf_index(gltf, "mesh", mdl_gltf_add_mesh(gltf, name, &geometry, look.material));
  mdl_gltf_name(gltf, name);
  mdl_gltf_add_node(gltf, mdl_body_node(0));
}

static void add_shapes(mdl_exporter *exporter) {
  const mdl_model *model = exporter->model;
  for (int32_t i = 0; i < model->ngeom; i++) {
    if (is_seen(exporter, model->geom_group[i], model->geom_matid[i], model->geom_rgba, i)) {
      add_geom(exporter, i);
    }
  }
  for (int32_t i = 0; i < model->nflex; i++) {
    if (is_seen(exporter, model->flex_group[i], *flex_material(model, i), model->flex_rgba, i)) {
      add_flex(exporter, i);
    }
  }
  for (int32_t i = 0; i < model->nskin; i++) {
    if (is_seen(exporter, model->skin_group[i], model->skin_matid[i], model->skin_rgba, i)) {
      mdl_export_skin(exporter, i);
    }
  }
}

bool mdl_export_glb(const mdl_context *context, const mdl_model *model, const mdl_pose *bodies,
                    uint32_t groups, mdl_buffer *out) {
  mdl_exporter exporter = {.model = model, .bodies = bodies, .groups = groups};
  mdl_gltf_init(&exporter.gltf, context);
  exporter.textures = MDL_NEW(&exporter.gltf.arena, mdl_texture_use, (size_t)model->ntex);
  if (exporter.textures) {
    add_bodies(&exporter);
    add_shapes(&exporter);
  }
  if (!exporter.gltf.binary.size && model->ngeom && !context->heap->fault) {
    mdl_report(context->diags, MDL_W_DROPPED, (mdl_loc){0},
               "the picture is empty: every geom is transparent or in a group that is not shown");
    mdl_hint(context->diags, "choose other groups, as with --groups 0,1,2,3,4,5");
  }
  const bool ok = mdl_gltf_finish(&exporter.gltf, out);
  mdl_gltf_free(&exporter.gltf);
  return ok;
}
