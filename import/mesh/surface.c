// The geometry of triangles, and writing them as OBJ.
#include <libqhull_r/libqhull_r.h>

#include "common/geometry.h"
#include "mesh/mesh.h"

static void store(float to[3], vec3 from) {
  // Adding zero makes -0 the same bytes as 0, for welding.
  memcpy(to, (float[]){(float)from.x + 0.0F, (float)from.y + 0.0F, (float)from.z + 0.0F},
         3 * sizeof *to);
}

static vec3 point(const surface *shape, size_t index) {
  return vec_of_floats(shape->corners[index].point);
}

// Its length is twice the area of the triangle that starts at this corner.
static vec3 face_normal(const surface *shape, size_t first) {
  return cross(minus(point(shape, first + 1), point(shape, first)),
               minus(point(shape, first + 2), point(shape, first)));
}

static void reverse_faces(corner *corners, size_t count) {
  for (size_t i = 0; i + 2 < count; i += 3) {
    const corner second = corners[i + 1];
    corners[i + 1] = corners[i + 2];
    corners[i + 2] = second;
  }
}

void transform_surface(surface *shape, const double matrix[12]) {
  const vec3 a = vec_at(matrix);
  const vec3 b = vec_at(matrix + 4);
  const vec3 c = vec_at(matrix + 8);
  const double sign = dot(a, cross(b, c)) < 0 ? -1 : 1;
  for (size_t i = 0; i < shape->count; i++) {
    const vec3 p = point(shape, i);
    const vec3 n = vec_of_floats(shape->corners[i].normal);
    const vec3 turned = {dot(cross(b, c), n), dot(cross(c, a), n), dot(cross(a, b), n)};
    store(shape->corners[i].point,
          (vec3){dot(a, p) + matrix[3], dot(b, p) + matrix[7], dot(c, p) + matrix[11]});
    store(shape->corners[i].normal,
          norm(turned) > 0 ? times(sign / norm(turned), turned) : (vec3){0});
  }
  if (sign < 0) {
    reverse_faces(shape->corners, shape->count);
  }
}

static void thicken(arena *memory, surface *shape, vec3 offset) {
  corner *both = NEW(memory, corner, 2 * shape->count);
  for (size_t i = 0; i < shape->count; i++) {
    const vec3 out = times(dot(face_normal(shape, i - i % 3), offset) < 0 ? -1 : 1, offset);
    corner *back = &both[shape->count + i];
    both[i] = *back = shape->corners[i];
    store(both[i].point, plus(point(shape, i), out));
    store(back->point, minus(point(shape, i), out));
    store(back->normal, times(-1, vec_of_floats(back->normal)));
  }
  reverse_faces(both + shape->count, shape->count);
  shape->corners = both;
  shape->count *= 2;
}

bool solidify(arena *memory, surface *shape) {
  const double least_area = 1e-9;
  const double half_thickness = 2e-5;
  size_t kept = 0;
  double area = 0;
  vec3 widest = {0};
  for (size_t i = 0; i + 2 < shape->count; i += 3) {
    const vec3 normal = face_normal(shape, i);
    if (norm(normal) > 0 && isfinite(norm(normal))) {
      area += norm(normal) / 2;
      widest = norm(normal) > norm(widest) ? normal : widest;
      memmove(shape->corners + kept, shape->corners + i, 3 * sizeof(corner));
      for (const size_t end = kept + 3; kept < end; kept++) {
        if (!(norm(vec_of_floats(shape->corners[kept].normal)) > 0)) {
          store(shape->corners[kept].normal, times(1 / norm(normal), normal));
        }
      }
    }
  }
  shape->count = kept;
  if (area < least_area) {
    return false;
  }
  const vec3 up = times(1 / norm(widest), widest);
  double height = 0;
  for (size_t i = 0; i < kept; i++) {
    height = fmax(height, fabs(dot(up, minus(point(shape, i), point(shape, 0)))));
  }
  if (height < half_thickness) {
    thicken(memory, shape, times(half_thickness, up));
  }
  return true;
}

// The distinct values of one member of the corners.
typedef struct welded {
  size_t *indices;  // for each corner
  VECTOR(const float *) values;
} welded;

static welded weld(arena *memory, const surface *shape, size_t offset, size_t width) {
  welded made = {.indices = NEW(memory, size_t, shape->count)};
  map seen = {0};
  for (size_t i = 0; i < shape->count; i++) {
    const float *values = (const float *)((const char *)&shape->corners[i] + offset);
    entry *found = map_enter_bytes(memory, &seen, values, width * sizeof *values);
    if (!found->value) {
      found->value = &made.indices[i];
      made.indices[i] = made.values.count;
      PUSH(memory, &made.values, values);
    }
    made.indices[i] = *(const size_t *)found->value;
  }
  return made;
}

static size_t find_root(size_t *parents, size_t at) {
  while (parents[at] != at) {
    at = parents[at] = parents[parents[at]];
  }
  return at;
}

surfaces split_into_pieces(arena *memory, const surface *shape) {
  const welded points = weld(memory, shape, offsetof(corner, point), 3);
  size_t *parents = NEW(memory, size_t, points.values.count);
  for (size_t i = 0; i < points.values.count; i++) {
    parents[i] = i;
  }
  for (size_t i = 0; i < shape->count; i++) {
    const size_t first = find_root(parents, points.indices[i - i % 3]);
    parents[find_root(parents, points.indices[i])] = first;
  }
  size_t *numbers = NEW(memory, size_t, points.values.count);  // of each root's piece, from 1
  size_t *capacities = NEW(memory, size_t, points.values.count);
  surfaces pieces = {0};
  for (size_t i = 0; i < shape->count; i++) {
    const size_t root = find_root(parents, points.indices[i]);
    if (!numbers[root]) {
      PUSH(memory, &pieces, (surface){0});
      numbers[root] = pieces.count;
    }
    surface *piece = &pieces.items[numbers[root] - 1];
    piece->corners =
        arena_grow(memory, piece->corners, piece->count + 1, &capacities[root], sizeof(corner));
    piece->corners[piece->count++] = shape->corners[i];
  }
  return pieces;
}

double convexity(arena *memory, const surface *shape) {
  const welded points = weld(memory, shape, offsetof(corner, point), 3);
  const size_t count = points.values.count;
  coordT *coordinates = NEW(memory, coordT, 3 * count);
  vec3 centre = {0};
  for (size_t i = 0; i < 3 * count; i++) {
    coordinates[i] = points.values.items[i / 3][i % 3];
    centre =
        i % 3 ? centre
              : plus(centre, times(1.0 / (double)count, vec_of_floats(points.values.items[i / 3])));
  }
  double volume = 0;
  for (size_t i = 0; i < shape->count; i += 3) {
    volume += dot(face_normal(shape, i), minus(point(shape, i), centre)) / 6;
  }
  FILE *quiet = fopen("/dev/null", "w");
  qhT *hull = NEW(memory, qhT, 1);
  qh_zero(hull, quiet);
  const bool found = qh_new_qhull(hull, 3, (int)count, coordinates, False, (char[]){"qhull Qt FA"},
                                  NULL, quiet) == 0;
  const double share = found && hull->totvol > 0 ? fabs(volume) / hull->totvol : 1;
  int leaked[2];
  qh_freeqhull(hull, !qh_ALL);
  qh_memfreeshort(hull, &leaked[0], &leaked[1]);
  if (quiet) {
    (void)fclose(quiet);
  }
  return share;
}

static const size_t *put_values(arena *scratch, buffer *out, const surface *shape, const char *tag,
                                size_t offset, size_t width) {
  const welded distinct = weld(scratch, shape, offset, width);
  for (size_t i = 0; i < distinct.values.count; i++) {
    put(out, tag);
    for (size_t k = 0; k < width; k++) {
      const float number = distinct.values.items[i][k];
      char text[1 + MDL_REAL_TEXT_SIZE] = " ";
      put_bytes(out, text, 1 + mdl_format_float(text + 1, isnormal(number) ? number : 0));
    }
    put(out, "\n");
  }
  return distinct.indices;
}

// Several times quicker than printf, which would take most of the time of an import.
static void put_index(buffer *out, char before, const size_t *indices, size_t at) {
  char text[MDL_REAL_TEXT_SIZE];
  char *start = text + sizeof text;
  for (size_t rest = indices ? indices[at] + 1 : 0; rest; rest /= 10) {
    *--start = (char)('0' + rest % 10);
  }
  *--start = before;
  put_bytes(out, start, (size_t)(text + sizeof text - start));
}

void write_obj(arena *scratch, buffer *out, const surface *shape) {
  const float steps = 1000;  // finer normals look the same, and fewer are equal
  for (size_t i = 0; i < 3 * shape->count; i++) {
    float *component = &shape->corners[i / 3].normal[i % 3];
    *component = roundf(*component * steps) / steps + 0.0F;
  }
  const size_t *points = put_values(scratch, out, shape, "v", offsetof(corner, point), 3);
  const size_t *uvs =
      shape->has_uvs ? put_values(scratch, out, shape, "vt", offsetof(corner, uv), 2) : NULL;
  const size_t *normals = shape->has_normals
                              ? put_values(scratch, out, shape, "vn", offsetof(corner, normal), 3)
                              : NULL;
  for (size_t i = 0; i < shape->count; i++) {
    put(out, i % 3 ? "" : "f");
    put_index(out, ' ', points, i);
    if (uvs || normals) {
      put_index(out, '/', uvs, i);
    }
    if (normals) {
      put_index(out, '/', normals, i);
    }
    put(out, i % 3 == 2 ? "\n" : "");
  }
}
