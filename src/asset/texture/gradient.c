// Gradients without a transcendental function for each pixel.
//
// A pixel's colour depends on one number, its position between -1 and 1, and changes at most 765
// times over that range. The places of change are worked out once, in terms of a key that costs
// one division and rises with the position. Only a pixel so close to a change that rounding could
// decide it goes through the defining formula.
#include "asset/texture/gradient.h"

#include <stdbool.h>

#include "asset/texture/pixels.h"
#include "base/linalg.h"

enum {
  MAX_BANDS = 2 * MDL_RGB * (UINT8_MAX + 1) + 2,
  MIN_BANDED_SIDE = 24,  // a smaller image does not repay the table
};

// In steps of a colour byte; far above the rounding error of the formula.
static const double doubt = 1e-6;

typedef enum surface { DISC, WALL, CEILING, FLOOR } surface;

// The keys from the end of the previous band to `end`.
typedef struct band {
  double end;
  mdl_color color;
  bool certain;
} band;

typedef struct gradient {
  const double *low;  // the colours at positions -1 and 1
  const double *high;
  size_t width;
  size_t height;
  band bands[MAX_BANDS];
} gradient;

static double position_at(surface kind, double x, double y) {
  if (kind == DISC) {
    return 2 * sqrt(x * x + y * y) - 1;
  }
  const double range = sqrt(1 + x * x + y * y);
  if (kind == WALL) {
    return asin(y / range) / (MDL_PI / 2);
  }
  const double elevation = 1 - acos(1 / range) / (MDL_PI / 2);
  return kind == CEILING ? elevation : -elevation;
}

// The share of the high colour: a sigmoid that passes 0 and 1 at the two ends.
static double share_at(double position) {
  return (1 + position / sqrt(1 + position * position) / (1 / sqrt(2))) / 2;
}

static mdl_color mix(const gradient *g, double share) {
  share = share < 0 ? 0 : share;
  share = share > 1 ? 1 : share;
  double rgb[MDL_RGB];
  for (size_t i = 0; i < MDL_RGB; i++) {
    rgb[i] = share * g->high[i] + (1 - share) * g->low[i];
  }
  return mdl_color_of(rgb);
}

// On a disc the key is -1 over the squared radius. On a cube it is the tangent of the elevation
// times its own magnitude.
static double key_of_share(bool disc, double share) {
  const double sine = (2 * share - 1) / sqrt(2);
  const double position = fabs(sine) < 1 ? sine / sqrt(1 - sine * sine) : sine * HUGE_VAL;
  if (position <= -1) {
    return -HUGE_VAL;
  }
  if (disc) {
    return -4 / ((position + 1) * (position + 1));
  }
  if (position >= 1) {
    return HUGE_VAL;
  }
  const double tangent = tan(position * (MDL_PI / 2));
  return tangent * fabs(tangent);
}

// Walks through the shares at which one channel meets a whole number.
typedef struct crossings {
  double first;  // the share of the next one
  double spacing;
  double margin;
  int remaining;
} crossings;

// False if rounding decides the channel everywhere, or if it leaves the range of a byte.
static bool find_crossings(double low, double high, crossings *found) {
  *found = (crossings){0};
  if (!(low >= 0 && low <= 1 && high >= 0 && high <= 1)) {
    return false;
  }
  const double from = UINT8_MAX * low;
  const double to = UINT8_MAX * high;
  if (low == high) {
    return low == 0 || low == 1 || fabs(from - round(from)) > doubt;
  }
  if (fabs(to - from) < doubt) {
    return false;
  }
  const double lowest = ceil(fmin(from, to) - doubt);
  const double highest = floor(fmax(from, to) + doubt);
  found->spacing = 1 / fabs(to - from);
  found->margin = doubt * found->spacing;
  found->first = ((to > from ? lowest : highest) - from) / (to - from);
  found->remaining = (int)(highest - lowest) + 1;
  return true;
}

static crossings *earliest(crossings channels[MDL_RGB]) {
  crossings *best = NULL;
  for (crossings *c = channels; c < channels + MDL_RGB; c++) {
    if (c->remaining > 0 && (!best || c->first - c->margin < best->first - best->margin)) {
      best = c;
    }
  }
  return best;
}

// Certain and doubtful bands take turns. Where that cannot work, one doubtful band covers all.
static void make_bands(gradient *g, bool disc) {
  crossings channels[MDL_RGB];
  bool usable = g->width >= MIN_BANDED_SIDE && g->height >= MIN_BANDED_SIDE;
  for (size_t i = 0; i < MDL_RGB; i++) {
    usable = find_crossings(g->low[i], g->high[i], &channels[i]) && usable;
  }
  band *next = g->bands;
  double covered = -1;
  for (crossings *c = earliest(channels); usable && c; c = earliest(channels)) {
    const double start = c->first - c->margin;
    if (start > covered) {
      *next++ = (band){key_of_share(disc, start), mix(g, (covered + start) / 2), true};
    }
    if (c->first + c->margin > covered) {
      covered = c->first + c->margin;
      *next++ = (band){.end = key_of_share(disc, covered)};
    }
    c->first += c->spacing;
    c->remaining--;
  }
  *next = (band){HUGE_VAL, mix(g, fmax(covered, 1)), usable};
}

static void paint_exactly(const gradient *g, surface kind, size_t column, double y, uint8_t *row) {
  const double x = 2 * (double)column / (double)(g->width - 1) - 1;
  const mdl_color color = mix(g, share_at(position_at(kind, x, y)));
  memcpy(row + MDL_RGB * column, color.bytes, MDL_RGB);
}

// Paint from both ends to the middle, going on from the band at `*start`. True if no pixel was in
// doubt.
static bool paint_row(const gradient *g, surface kind, size_t index, const band **start,
                      uint8_t *face) {
  const size_t last = g->width - 1;
  const double y = 1 - 2 * (double)index / (double)(g->height - 1);
  const double sign = kind == CEILING ? 1 : -1;
  const double numerator = kind == WALL ? y * fabs(y) : sign;
  const double offset = kind == WALL ? 1 : y * y;
  const double step = 2 / (double)last;
  uint8_t *row = face + MDL_RGB * g->width * index;
  const band *current = *start;
  bool certain = true;
  for (size_t column = 0; column <= last / 2; column++) {
    const double x = (double)(ptrdiff_t)column * step - 1;
    const double key = numerator / (x * x + offset);
    while (key > current->end) {
      current++;
    }
    while (current > g->bands && key < current[-1].end) {
      current--;
    }
    if (column == 0) {
      *start = current;
    }
    if (current->certain) {
      const mdl_color color = current->color;
      memcpy(row + MDL_RGB * column, color.bytes, MDL_RGB);
      memcpy(row + MDL_RGB * (last - column), color.bytes, MDL_RGB);
    } else {
      paint_exactly(g, kind, column, y, row);
      paint_exactly(g, kind, last - column, y, row);
      certain = false;
    }
  }
  return certain;
}

static void paint_face(const gradient *g, surface kind, uint8_t *face) {
  const size_t stride = MDL_RGB * g->width;
  const band *upper = g->bands;
  const band *lower = g->bands;
  for (size_t row = 0; 2 * row < g->height; row++) {
    const size_t opposite = g->height - 1 - row;
    if (paint_row(g, kind, row, &upper, face) && kind != WALL) {
      memmove(face + stride * opposite, face + stride * row, stride);
    } else {
      paint_row(g, kind, opposite, &lower, face);
    }
  }
}

void mdl_gradient_disc(const double centre[3], const double rim[3], size_t width, size_t height,
                       uint8_t *pixels) {
  gradient g = {.low = centre, .high = rim, .width = width, .height = height};
  make_bands(&g, true);
  paint_face(&g, DISC, pixels);
}

void mdl_gradient_cube(const double zenith[3], const double nadir[3], size_t width,
                       uint8_t *pixels) {
  gradient g = {.low = nadir, .high = zenith, .width = width, .height = width};
  make_bands(&g, false);
  const size_t size = MDL_RGB * width * width;
  uint8_t *wall = pixels + MDL_CUBE_RIGHT * size;
  paint_face(&g, WALL, wall);
  memcpy(pixels + MDL_CUBE_LEFT * size, wall, size);
  memcpy(pixels + MDL_CUBE_FRONT * size, wall, size);
  memcpy(pixels + MDL_CUBE_BACK * size, wall, size);
  paint_face(&g, CEILING, pixels + MDL_CUBE_UP * size);
  paint_face(&g, FLOOR, pixels + MDL_CUBE_DOWN * size);
}
