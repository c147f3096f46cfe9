// Triangles for primitives, meshes and height fields.
#include "export/shapes.h"

#include "base/elementary.h"
#include "base/linalg.h"

// A circle about the z axis on a surface of revolution.
typedef struct ring {
  double radius;
  double height;
  double outward;  // the normal's parts
  double upward;
} ring;

// The corners run counter-clockwise from the bottom left of the texture.
static void add_quad(mdl_surface *surface, double corners[4][3], const double normal[3]) {
  const uint32_t first = mdl_surface_size(surface);
  for (int i = 0; i < 4; i++) {
    mdl_surface_add_vertex(surface, corners[i], normal, i == 1 || i == 2, i < 2);
  }
  mdl_surface_add_triangle(surface, first, first + 1, first + 2);
  mdl_surface_add_triangle(surface, first, first + 2, first + 3);
}

// The rectangle that faces along `sign` times an axis, on a box with these half sizes.
static void add_side(mdl_surface *surface, int axis, double sign, const double half[3]) {
  static const int across[] = {1, 0, 0};
  static const int up[] = {2, 2, 1};
  double corners[4][3];
  double normal[3] = {0};
  normal[axis] = sign;
  for (int i = 0; i < 4; i++) {
    const double right = (i == 1 || i == 2 ? sign : -sign) * (axis == 1 ? -1 : 1);
    corners[i][axis] = sign * half[axis];
    corners[i][across[axis]] = right * half[across[axis]];
    corners[i][up[axis]] = (i < 2 ? -1 : 1) * half[up[axis]];
  }
  add_quad(surface, corners, normal);
}

void mdl_draw_plane(mdl_surface *surface) { add_side(surface, 2, 1, (const double[]){1, 1, 0}); }

void mdl_draw_box(mdl_surface *surface) {
  for (int side = 0; side < 6; side++) {
    add_side(surface, side / 2, side % 2 ? -1 : 1, (const double[]){1, 1, 1});
  }
}

// The rings run upwards. A texture wraps around them, or lies flat on a disc.
static void revolve(mdl_surface *surface, const ring *rings, uint32_t count, uint32_t sectors) {
  const double top = rings[count - 1].height;
  const double span = top - rings[0].height;
  const uint32_t first = mdl_surface_size(surface);
  for (uint32_t i = 0; i < count * (sectors + 1); i++) {
    const ring *at = &rings[i / (sectors + 1)];
    const uint32_t sector = i % (sectors + 1);
    const double angle = 2 * MDL_PI * (sector % sectors) / sectors;
    const double position[] = {at->radius * mdl_cos(angle), at->radius * mdl_sin(angle),
                               at->height};
    const double normal[] = {at->outward * mdl_cos(angle), at->outward * mdl_sin(angle),
                             at->upward};
    mdl_surface_add_vertex(surface, position, normal,
                           span > 0 ? (double)sector / sectors : (1 + position[0]) / 2,
                           span > 0 ? (top - at->height) / span : (1 - position[1]) / 2);
  }
  for (uint32_t i = 0; i < (count - 1) * sectors; i++) {
    const uint32_t band = i / sectors;
    const uint32_t low = first + i + band;
    const uint32_t high = low + sectors + 1;
    if (rings[band].radius > 0) {
      mdl_surface_add_triangle(surface, low, low + 1, high + 1);
    }
    if (rings[band + 1].radius > 0) {
      mdl_surface_add_triangle(surface, low, high + 1, high);
    }
  }
}

void mdl_draw_cylinder(mdl_surface *surface) {
  static const ring parts[][2] = {{{0, -1, 0, -1}, {1, -1, 0, -1}},
                                  {{1, -1, 1, 0}, {1, 1, 1, 0}},
                                  {{1, 1, 0, 1}, {0, 1, 0, 1}}};
  for (size_t i = 0; i < MDL_COUNT_OF(parts); i++) {
    revolve(surface, parts[i], 2, MDL_SMOOTHLY_ROUND);
  }
}

void mdl_draw_capsule(mdl_surface *surface, double half_length, mdl_roundness sectors) {
  ring rings[MDL_SMOOTHLY_ROUND / 2 + 2];
  const uint32_t steps = sectors / 4;
  const uint32_t count = 2 * steps + 1 + (half_length > 0);
  for (uint32_t i = 0; i <= steps; i++) {
    const double radius = mdl_sin(MDL_PI / 2 * i / steps);
    const double rise = sqrt(1 - radius * radius);
    rings[i] = (ring){radius, -rise - half_length, radius, -rise};
    rings[count - 1 - i] = (ring){radius, rise + half_length, radius, rise};
  }
  revolve(surface, rings, count, sectors);
}

void mdl_draw_mesh(mdl_surface *surface, const mdl_model *model, int32_t mesh) {
  const size_t corners = 3 * (size_t)model->mesh_faceadr[mesh];
  const int32_t uvs = model->mesh_texcoordadr[mesh];
  const mdl_facets facets = {
      .positions = model->mesh_vert + 3 * (size_t)model->mesh_vertadr[mesh],
      .position_count = (size_t)model->mesh_vertnum[mesh],
      .faces = model->mesh_face + corners,
      .face_count = (size_t)model->mesh_facenum[mesh],
      .normals = model->mesh_normal + 3 * (size_t)model->mesh_normaladr[mesh],
      .face_normals = model->mesh_facenormal + corners,
      .uvs = uvs >= 0 ? model->mesh_texcoord + 2 * (size_t)uvs : NULL,
      .face_uvs = model->mesh_facetexcoord + corners,
  };
  mdl_surface_add_facets(surface, &facets);
}

typedef struct terrain {
  const float *heights;
  const double *size;  // half length, half width, height, depth of the base
  uint32_t rows;
  uint32_t columns;
} terrain;

static void terrain_point(double point[3], const terrain *ground, uint32_t row, uint32_t column) {
  mdl_set3(point, ground->size[0] * (2.0 * column / (ground->columns - 1) - 1),
           ground->size[1] * (2.0 * row / (ground->rows - 1) - 1),
           ground->size[2] * ground->heights[(size_t)row * ground->columns + column]);
}

static void add_terrain_vertex(mdl_surface *surface, const terrain *ground, uint32_t row,
                               uint32_t column) {
  double point[3];
  double east[3];
  double north[3];
  terrain_point(east, ground, row, column + (column + 1 < ground->columns));
  terrain_point(point, ground, row, column - (column > 0));
  mdl_sub3(east, east, point);
  terrain_point(north, ground, row + (row + 1 < ground->rows), column);
  terrain_point(point, ground, row - (row > 0), column);
  mdl_sub3(north, north, point);
  double normal[3];
  mdl_cross3(normal, east, north);
  terrain_point(point, ground, row, column);
  mdl_surface_add_vertex(surface, point, normal, (double)column / (ground->columns - 1),
                         1 - (double)row / (ground->rows - 1));
}

// Walks the rim counter-clockwise, hanging a wall from each step.
static void add_terrain_walls(mdl_surface *surface, const terrain *ground) {
  static const int32_t headings[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};  // in rows and columns
  uint32_t row = 0;
  uint32_t column = 0;
  for (size_t side = 0; side < MDL_COUNT_OF(headings); side++) {
    const int32_t *heading = headings[side];
    for (uint32_t i = 1; i < (heading[0] ? ground->rows : ground->columns); i++) {
      double corners[4][3];
      terrain_point(corners[3], ground, row, column);
      row += (uint32_t)heading[0];
      column += (uint32_t)heading[1];
      terrain_point(corners[2], ground, row, column);
      mdl_set3(corners[0], corners[3][0], corners[3][1], -ground->size[3]);
      mdl_set3(corners[1], corners[2][0], corners[2][1], -ground->size[3]);
      add_quad(surface, corners, (const double[]){heading[0], -heading[1], 0});
    }
  }
}

void mdl_draw_hfield(mdl_surface *surface, const mdl_model *model, int32_t hfield) {
  const terrain ground = {
      model->hfield_data + model->hfield_adr[hfield], model->hfield_size + 4 * (size_t)hfield,
      (uint32_t)model->hfield_nrow[hfield], (uint32_t)model->hfield_ncol[hfield]};
  if (ground.rows < 2 || ground.columns < 2) {
    return;
  }
  for (uint32_t row = 0; row < ground.rows; row++) {
    for (uint32_t column = 0; column < ground.columns; column++) {
      const uint32_t here = mdl_surface_size(surface);
      add_terrain_vertex(surface, &ground, row, column);
      if (row > 0 && column > 0) {
        mdl_surface_add_triangle(surface, here - ground.columns - 1, here - ground.columns, here);
        mdl_surface_add_triangle(surface, here - ground.columns - 1, here, here - 1);
      }
    }
  }
  add_terrain_walls(surface, &ground);
  add_side(surface, 2, -1, (const double[]){ground.size[0], ground.size[1], ground.size[3]});
}
