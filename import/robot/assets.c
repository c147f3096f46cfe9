// The meshes, textures and materials of the folder. Equal ones are shared.
#include "mesh/mesh.h"
#include "robot/robot.h"

enum { MOST_PIECES = 64, COLOR_DIGITS = 4 };

void add_file(robot *self, const char *path, const char *data, size_t size) {
  mdl_bytes *bytes = NEW(self->memory, mdl_bytes, 1);
  *bytes = (mdl_bytes){data, size};
  map_enter(self->memory, &self->files, path)->value = bytes;
}

static const char *add_asset(robot *self, const char *tag, const char *wish, mdl_bytes bytes) {
  entry *known = map_enter_bytes(self->memory, &self->contents, bytes.data, bytes.size);
  if (!known->value) {
    const bool is_mesh = same(tag, "mesh");
    const char *name = take_file_name(self->memory, &self->file_names, wish);
    const char *file = format(self->memory, "%s.%s", name, is_mesh ? "obj" : "png");
    known->key = copy_text(self->memory, bytes.data, bytes.size);
    known->value = (void *)name;
    add_file(self, path_join(self->memory, "assets", file), known->key, bytes.size);
    add_element(self->memory, self->assets, tag,
                ATTRIBUTES("name", name, "type", is_mesh ? NULL : "2d", "file", file));
  }
  return known->value;
}

const char *add_material(robot *self, const look *wanted) {
  double rgba[4];
  for (size_t i = 0; i < 4; i++) {
    rgba[i] = round(clamp(wanted->rgba[i], 0, 1) * 1e4) / 1e4;
  }
  const char *color = numbers_text(self, rgba, 4, COLOR_DIGITS);
  entry *known =
      map_enter(self->memory, &self->materials,
                format(self->memory, "%s %s", color, wanted->texture ? wanted->texture : ""));
  if (!known->value) {
    const char *name = take_file_name(self->memory, &self->material_names,
                                      wanted->name && *wanted->name ? wanted->name : "material");
    known->value = (void *)name;
    add_element(self->memory, self->assets, "material",
                ATTRIBUTES("name", name, "texture", wanted->texture, "rgba", color));
  }
  return known->value;
}

static const char *add_image(robot *self, const mdl_bytes *image, const char *written) {
  arena scratch = {0};
  const mdl_bytes png = image_as_png(&scratch, image);
  const char *name =
      png.size ? add_asset(self, "texture", path_stem(self->memory, written), png) : NULL;
  if (!name) {
    note(self, TOPIC_LEFT_OUT, "the texture %s, which is no sound PNG or JPEG image",
         quoted(self, path_name(written)));
  }
  arena_free(&scratch);
  return name;
}

static void miss(robot *self, const char *what, const char *file) {
  report(self->work, "absent-file", (place){0}, "the %s '%s' cannot be read, and is left out", what,
         file);
  note(self, TOPIC_LEFT_OUT, "the %s %s, which cannot be read", what,
       quoted(self, path_name(file)));
}

const char *add_texture(robot *self, const char *path, const char *written) {
  entry *known = map_enter(self->memory, &self->conversions,
                           format(self->memory, "texture %s", path ? path : written));
  if (!known->value) {
    arena scratch = {0};
    const mdl_bytes *image = path ? try_file(self->work, &scratch, path) : NULL;
    const char *name = image ? add_image(self, image, written) : NULL;
    if (!image) {
      miss(self, "texture", written);
    }
    known->value = (void *)(name ? name : "");
    arena_free(&scratch);
  }
  return *(const char *)known->value ? known->value : NULL;
}

// Exporters write the paths of their own machine, so the bare name is tried too.
static const char *texture_of(robot *self, const part *source, const char *mesh_path) {
  if (source->image.size) {
    return add_image(self, &source->image, mesh_path);
  }
  const char *folder = path_folder(self->memory, mesh_path);
  char *written = format(self->memory, "%s", source->texture);
  for (char *at = written; (at = strchr(at, '\\')) != NULL;) {
    *at = '/';
  }
  const char *path = strstr(written, "://") ? locate(self->work, written)
                                            : path_join(self->memory, folder, written);
  path = path ? path_unescaped(self->memory, path) : NULL;
  return add_texture(
      self, path && path_exists(path) ? path : path_join(self->memory, folder, path_name(written)),
      written);
}

const char *find_file(robot *self, const char *filename) {
  const char *deferred = after(filename, "file://package://");  // from file://$(find ...)
  const node *compiler = child_named(child_named(self->urdf, "mujoco"), "compiler");
  const char *folder = attribute_of(compiler, "meshdir");
  if (same(attribute_of(compiler, "strippath"), "true")) {
    filename = path_name(filename);
  } else if (deferred) {
    filename += strlen("file://");
  }
  const char *path = locate(self->work, folder && !strchr(filename, ':')
                                            ? path_join(self->memory, folder, filename)
                                            : filename);
  return path || !folder ? path
                         : locate(self->work, path_join(self->memory, folder, path_name(filename)));
}

static const char *add_surface(robot *self, const surface *shape, const char *wish) {
  arena scratch = {0};
  buffer text = {.memory = &scratch};
  write_obj(&scratch, &text, shape);
  const char *name = add_asset(self, "mesh", wish, (mdl_bytes){text.data, text.size});
  arena_free(&scratch);
  return name;
}

static void add_visuals(robot *self, arena *scratch, const mesh_file *file, const char *path,
                        mesh_pieces *made) {
  const char *stem = path_stem(self->memory, path);
  for (size_t i = 0; i < file->missing.count; i++) {
    miss(self, "material file", file->missing.items[i]);
  }
  if (file->has_vertex_colors) {
    note(self, TOPIC_MESHES, "%s has a colour for each vertex; their mean is used.",
         quoted(self, path_name(path)));
  }
  for (size_t i = 0; i < file->parts.count; i++) {
    part *source = &file->parts.items[i];
    if (!solidify(scratch, &source->shape)) {
      note(self, TOPIC_LEFT_OUT, "a part of %s that has no area", quoted(self, path_name(path)));
      continue;
    }
    const float *rgba = source->rgba;
    const look wanted = {
        source->material,
        {rgba[0], rgba[1], rgba[2], rgba[3]},
        *source->texture && source->shape.has_uvs ? texture_of(self, source, path) : NULL};
    // White only leaves a texture untinted, so without the texture the URDF's colour is better.
    source->has_color &= !*source->texture || wanted.texture || rgba[0] + rgba[1] + rgba[2] < 3;
    source->shape.has_uvs &= wanted.texture || !source->has_color;
    const char *wish = file->parts.count > 1 ? format(self->memory, "%s_%zu", stem, i) : stem;
    const mesh_piece piece = {add_surface(self, &source->shape, wish),
                              source->has_color ? add_material(self, &wanted) : NULL,
                              source->shape.has_uvs};
    PUSH(self->memory, made, piece);
  }
}

static void add_collisions(robot *self, arena *scratch, const mesh_file *file, const char *path,
                           mesh_pieces *made) {
  const double least_convexity = 0.5;
  const char *shown = quoted(self, path_name(path));
  buffer all = {.memory = scratch};
  for (size_t i = 0; i < file->parts.count; i++) {
    put_bytes(&all, file->parts.items[i].shape.corners,
              file->parts.items[i].shape.count * sizeof(corner));
  }
  surface whole = {.corners = (corner *)all.data, .count = all.size / sizeof(corner)};
  surfaces pieces = split_into_pieces(scratch, &whole);
  if (pieces.count > MOST_PIECES) {
    note(self, TOPIC_MESHES,
         "%s has %zu separate pieces, too many for a geom each; it collides as one convex hull.",
         shown, pieces.count);
    pieces = (surfaces){&whole, 1, 1};
  }
  const char *stem = path_stem(self->memory, path);
  for (size_t i = 0; i < pieces.count; i++) {
    surface *piece = &pieces.items[i];
    if (!solidify(scratch, piece)) {
      note(self, TOPIC_LEFT_OUT, "a part of %s that has no area", shown);
      continue;
    }
    if (convexity(scratch, piece) < least_convexity) {
      note(self, TOPIC_MESHES, "%s is far from convex, but collides as its convex hull.", shown);
    }
    const char *wish =
        format(self->memory, pieces.count > 1 ? "%s_collision_%zu" : "%s_collision", stem, i);
    const mesh_piece added = {.mesh = add_surface(self, piece, wish)};
    PUSH(self->memory, made, added);
  }
}

static void convert_file(robot *self, place at, const char *path, const double scale[3],
                         bool is_visual, mesh_pieces *made) {
  arena scratch = {0};
  mesh_file file;
  if (read_mesh_file(self->work, &scratch, at, path, &file)) {
    for (size_t i = 0; i < file.parts.count; i++) {
      transform_surface(&file.parts.items[i].shape,
                        (const double[12]){[0] = scale[0], [5] = scale[1], [10] = scale[2]});
    }
    if (!file.parts.count) {
      note(self, TOPIC_LEFT_OUT, "%s, which has no triangles", quoted(self, path_name(path)));
    }
    (is_visual ? add_visuals : add_collisions)(self, &scratch, &file, path, made);
  }
  arena_free(&scratch);
}

static void report_unfound(robot *self, place at, const char *filename) {
  const char *address = strrchr(filename, ':') ? strrchr(filename, ':') + 1 : filename;
  address += strspn(address, "/");
  const char *package = copy_text(self->memory, address, strcspn(address, "/"));
  const char *folder = locate(self->work, format(self->memory, "package://%s", package));
  if (folder) {
    report(self->work, "missing-file", at, "the package '%s', at '%s', has no file '%s'", package,
           folder, address + strlen(package));
  } else {
    report(self->work, "missing-file", at, "found no package that has '%s'", filename);
    hint_package(self->work, package);
  }
}

const mesh_pieces *convert_mesh(robot *self, const node *mesh, bool is_visual) {
  static const mesh_pieces none;
  const place at = place_of(mesh, "filename");
  const char *filename = attribute_of(mesh, "filename");
  if (!filename || !*filename) {
    report(self->work, "missing", at, "<mesh> needs a 'filename'");
    return &none;
  }
  double scale[3] = {1, 1, 1};
  read_numbers(self, mesh, "scale", scale, 3);
  const char *path = find_file(self, filename);
  entry *known = map_enter(
      self->memory, &self->conversions,
      path ? format(self->memory, "%d %s %s", is_visual, numbers_text(self, scale, 3, 0), path)
           : filename);
  if (known->value) {
    return known->value;
  }
  known->value = NEW(self->memory, mesh_pieces, 1);
  if (path) {
    convert_file(self, at, path, scale, is_visual, known->value);
  } else {
    report_unfound(self, at, filename);
  }
  return known->value;
}
