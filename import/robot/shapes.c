// The <visual> and <collision> elements of links, as geoms.
#include "robot/robot.h"

static bool has_look(const node *material) {
  return child_named(material, "color") ||
         attribute_of(child_named(material, "texture"), "filename");
}

// A material may be defined anywhere, even after its use.
static void define(robot *self, map *definitions, node *material) {
  const char *name = attribute_of(material, "name");
  if (name && has_look(material) && !map_find(definitions, name)) {
    map_enter(self->memory, definitions, name)->value = material;
  }
}

static const char *material_of(robot *self, const map *definitions, const node *visual,
                               bool takes_texture) {
  const node *material = child_named(visual, "material");
  const char *name = attribute_of(material, "name");
  material = has_look(material) || !name ? material : map_find(definitions, name);
  if (!has_look(material)) {
    if (name && *name) {
      note(self, TOPIC_LEFT_OUT, "the material %s, which has no colour", quoted(self, name));
    }
    return NULL;
  }
  const char *file = attribute_of(child_named(material, "texture"), "filename");
  look wanted = {
      name,
      {1, 1, 1, 1},
      file && *file && takes_texture ? add_texture(self, find_file(self, file), file) : NULL};
  read_numbers(self, child_named(material, "color"), "rgba", wanted.rgba, 4);
  return add_material(self, &wanted);
}

// MJCF's size, in which lengths are halves. NULL after a report, or for a shape without volume.
static const char *primitive_size(robot *self, const robot_link *owner, const node *shape) {
  double size[3] = {0};
  const bool is_box = same(shape->text, "box");
  const size_t count = is_box ? 3 : same(shape->text, "sphere") ? 1 : 2;
  for (size_t i = 0; i < (is_box ? 1 : count); i++) {
    const char *name = is_box ? "size" : i ? "length" : "radius";
    if (!attribute_of(shape, name)) {
      report(self->work, "missing", place_of(shape, NULL), "<%s> needs '%s'", shape->text, name);
    }
    read_numbers(self, shape, name, size + i, is_box ? 3 : 1);
  }
  for (size_t i = 0; i < count; i++) {
    size[i] /= is_box || i ? 2 : 1;
    if (size[i] <= 0) {
      note(self, TOPIC_LEFT_OUT, "a %s of %s that has no size", shape->text,
           quoted(self, owner->name));
      return NULL;
    }
  }
  return numbers_text(self, size, count, 0);
}

static void read_shape(robot *self, const map *definitions, robot_link *owner,
                       const node *element) {
  const bool is_visual = same(element->text, "visual");
  const node *geometry = child_named(element, "geometry");
  const node *shape = geometry ? geometry->first : NULL;
  while (shape && !(shape->kind == MDL_NODE_ELEMENT &&
                    is_among(shape->text, "mesh box cylinder sphere capsule"))) {
    shape = shape->next;
  }
  if (!shape) {
    note(self, TOPIC_LEFT_OUT, "a %s of %s that has no known shape", element->text,
         quoted(self, owner->name));
    return;
  }
  const bool is_mesh = same(shape->text, "mesh");
  const char *size = is_mesh ? NULL : primitive_size(self, owner, shape);
  const mesh_pieces primitive = {&(mesh_piece){.has_uvs = true}, size != NULL, 1};
  const mesh_pieces *pieces = is_mesh ? convert_mesh(self, shape, is_visual) : &primitive;
  const frame pose = read_origin(self, element);
  for (size_t i = 0; i < pieces->count; i++) {
    const mesh_piece *piece = &pieces->items[i];
    // As in RViz, the colours of a file come before the URDF's.
    const char *material = piece->material || !is_visual
                               ? piece->material
                               : material_of(self, definitions, element, piece->has_uvs);
    const char *name = attribute_of(element, "name");
    node *geom = add_element(
        self->memory, is_visual ? owner->visuals : owner->collisions, "geom",
        ATTRIBUTES("name", name && *name ? take_name(self->memory, &self->geom_names, name) : NULL,
                   "class", element->text, "type", shape->text, "size", size, "mesh", piece->mesh,
                   "material", material));
    geom->origin = shape->origin;
    set_frame(self, geom, pose);
  }
}

void read_shapes(robot *self) {
  map definitions = {0};
  EACH_CHILD (material, self->urdf, "material") {
    define(self, &definitions, material);
  }
  EACH_VALUE (robot_link, owner, self->links) {
    EACH_CHILD (visual, owner->element, "visual") {
      define(self, &definitions, child_named(visual, "material"));
    }
  }
  size_t done = 0;
  EACH_VALUE (robot_link, owner, self->links) {
    show_progress(done++, self->links.count);
    EACH_CHILD (visual, owner->element, "visual") {
      read_shape(self, &definitions, owner, visual);
    }
    EACH_CHILD (collision, owner->element, "collision") {
      read_shape(self, &definitions, owner, collision);
    }
    remove_children(owner->element, "visual");
    remove_children(owner->element, "collision");
  }
  show_progress(done, done);
  remove_children(self->urdf, "material");
}
