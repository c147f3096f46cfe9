// Gradients without a transcendental function for each pixel.
//
// A pixel's colour depends on one number, its position between -1 and 1, and changes at most 765
// times over that range. These bands are worked out once, in terms of a key that rises with the
// position and is easy to solve for the column, so a row is painted in runs. Only a pixel so close
// to a change that rounding could decide it goes through the defining formula.
#include "asset/texture/gradient.h"

#include <stdbool.h>

#include "asset/texture/pixels.h"
#include "base/linalg.h"

enum {
  MAX_BANDS = 2 * MDL_RGB * (UINT8_MAX + 1) + 3,
  STAMP_PIXELS = 5,
  STAMP_STRIDE = MDL_RGB * STAMP_PIXELS,
  STAMP_SIZE = STAMP_STRIDE + 1,  // one vector store
  MIN_BANDED_SIDE = 24,           // a smaller image does not repay the table
};

// In steps of a colour byte; far above the rounding error of the formula.
static const double doubt = 1e-6;

typedef enum surface { DISC, WALL, CEILING, FLOOR } surface;

// The keys from the end of the previous band to `end`.
typedef struct band {
  double end;
  uint8_t stamp[STAMP_SIZE];  // the colour, repeated
  bool certain;
} band;

struct mdl_gradient {
  bool cube;
  const double *low;  // the colours at positions -1 and 1
  const double *high;
  size_t width;
  size_t height;
  band bands[MAX_BANDS];  // the first is empty and ends at minus infinity
};

// Columns of one band, from the end of the previous run to `end`.
typedef struct run {
  const band *band;
  size_t end;
} run;

typedef struct scanline {
  const mdl_gradient *gradient;
  surface kind;
  double y;
  uint8_t *pixels;
} scanline;

// Where rounding alone decides a channel, only the C library's own functions give MuJoCo's pixels.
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

static mdl_color mix(const mdl_gradient *g, double share) {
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
static double key_of_share(bool cube, double share) {
  const double sine = (2 * share - 1) / sqrt(2);
  const double position = fabs(sine) < 1 ? sine / sqrt(1 - sine * sine) : sine * HUGE_VAL;
  if (position <= -1) {
    return -HUGE_VAL;
  }
  if (!cube) {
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

static band certain_band(const mdl_gradient *g, double end, double share) {
  band result = {.end = end, .certain = true};
  const mdl_color color = mix(g, share);
  for (size_t i = 0; i < STAMP_SIZE; i++) {
    result.stamp[i] = color.bytes[i % MDL_RGB];
  }
  return result;
}

// Certain and doubtful bands take turns. Where that cannot work, one doubtful band covers all.
static void make_bands(mdl_gradient *g) {
  crossings channels[MDL_RGB];
  bool usable = g->width >= MIN_BANDED_SIDE && g->height >= MIN_BANDED_SIDE;
  for (size_t i = 0; i < MDL_RGB; i++) {
    usable = find_crossings(g->low[i], g->high[i], &channels[i]) && usable;
  }
  band *next = g->bands;
  *next++ = (band){.end = -HUGE_VAL};
  double covered = -1;
  for (crossings *c = earliest(channels); usable && c; c = earliest(channels)) {
    const double start = c->first - c->margin;
    if (start > covered) {
      *next++ = certain_band(g, key_of_share(g->cube, start), (covered + start) / 2);
    }
    if (c->first + c->margin > covered) {
      covered = c->first + c->margin;
      *next++ = (band){.end = key_of_share(g->cube, covered)};
    }
    c->first += c->spacing;
    c->remaining--;
  }
  *next = usable ? certain_band(g, HUGE_VAL, fmax(covered, 1)) : (band){.end = HUGE_VAL};
}

// Cut the left half of a row, middle column included, into runs, and return their number. The key
// is numerator / (x^2 + offset). `*start` moves to the band of the first column.
static size_t find_runs(const scanline *line, const band **start, run runs[MAX_BANDS]) {
  const double sign = line->kind == CEILING ? 1 : -1;
  const double numerator = line->kind == WALL ? line->y * fabs(line->y) : sign;
  const double offset = line->kind == WALL ? 1 : line->y * line->y;
  const double first_key = numerator / (1 + offset);
  while (first_key > (*start)->end) {
    ++*start;
  }
  while (first_key < (*start)[-1].end) {
    --*start;
  }
  const ptrdiff_t half = (ptrdiff_t)(line->gradient->width + 1) / 2;
  const double middle = (double)(line->gradient->width - 1) / 2;
  const bool rising = numerator > 0;
  size_t count = 0;
  ptrdiff_t done = 0;
  for (const band *b = *start; done < half; b += rising ? 1 : -1) {
    const double square = numerator / b[rising ? 0 : -1].end - offset;
    const ptrdiff_t end = square > 0 ? (ptrdiff_t)((1 - sqrt(square)) * middle) + 1 : half;
    runs[count] = (run){b, (size_t)end};
    count += end > done;
    done = end > done ? end : done;
  }
  return count;
}

static void paint_exactly(const scanline *line, size_t from, size_t to) {
  const mdl_gradient *g = line->gradient;
  for (size_t column = from; column < to; column++) {
    const double x = 2 * (double)column / (double)(g->width - 1) - 1;
    const mdl_color color = mix(g, share_at(position_at(line->kind, x, line->y)));
    memcpy(line->pixels + MDL_RGB * column, color.bytes, MDL_RGB);
  }
}

// May spill to the right within the row, where the next runs paint over it.
static inline void paint_run(const scanline *line, const band *b, size_t from, size_t to) {
  if (!b->certain) {
    paint_exactly(line, from, to);
    return;
  }
  uint8_t *at = line->pixels + MDL_RGB * from;
  const uint8_t *end = line->pixels + MDL_RGB * to;
  const uint8_t *limit = line->pixels + MDL_RGB * line->gradient->width;
  for (; at < end && limit - at >= STAMP_STRIDE + STAMP_SIZE; at += (ptrdiff_t)2 * STAMP_STRIDE) {
    memcpy(at, b->stamp, STAMP_SIZE);
    memcpy(at + STAMP_STRIDE, b->stamp, STAMP_SIZE);
  }
  for (; at < end; at += MDL_RGB) {
    memcpy(at, b->stamp, MDL_RGB);
  }
}

// True if no pixel was in doubt.
static bool paint_row(const mdl_gradient *g, surface kind, size_t row, const band **start,
                      uint8_t *face) {
  const scanline line = {g, kind, 1 - 2 * (double)row / (double)(g->height - 1),
                         face + MDL_RGB * g->width * row};
  run runs[MAX_BANDS];
  const size_t count = find_runs(&line, start, runs);
  bool certain = true;
  for (size_t i = 0; i < count; i++) {
    paint_run(&line, runs[i].band, i ? runs[i - 1].end : 0, runs[i].end);
    certain = certain && runs[i].band->certain;
  }
  for (size_t i = count; i-- > 0;) {
    paint_run(&line, runs[i].band, g->width - runs[i].end, g->width - (i ? runs[i - 1].end : 0));
  }
  return certain;
}

mdl_gradient *mdl_gradient_new(mdl_heap *heap, const mdl_pattern *pattern, bool cube, size_t width,
                               size_t height) {
  mdl_gradient *g = mdl_heap_raw(heap, 1, sizeof *g);
  if (g) {
    g->cube = cube;
    g->low = cube ? pattern->second : pattern->first;
    g->high = cube ? pattern->first : pattern->second;
    g->width = width;
    g->height = height;
    make_bands(g);
  }
  return g;
}

void mdl_gradient_paint(const mdl_gradient *gradient, size_t face, uint8_t *pixels) {
  surface kind = gradient->cube ? WALL : DISC;
  if (face == MDL_CUBE_UP || face == MDL_CUBE_DOWN) {
    kind = face == MDL_CUBE_UP ? CEILING : FLOOR;
  }
  const size_t stride = MDL_RGB * gradient->width;
  const band *upper = gradient->bands + 1;
  const band *lower = upper;
  for (size_t row = 0; 2 * row < gradient->height; row++) {
    const size_t opposite = gradient->height - 1 - row;
    if (paint_row(gradient, kind, row, &upper, pixels) && kind != WALL) {
      memmove(pixels + stride * opposite, pixels + stride * row, stride);
    } else {
      paint_row(gradient, kind, opposite, &lower, pixels);
    }
  }
}
