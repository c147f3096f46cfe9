// Splitting, counting and converting the items of a list.
#include "read/lists.h"

#include <math.h>

#include "base/number.h"
#include "base/parallel.h"
#include "spec/value.h"

enum { BLOCK = 128, MAX_STRETCHES = 16, STRETCH_SIZE = 64 << 10 };

// White space as C has it, without a branch.
static inline bool is_gap(char character) {
  return (int)(character == ' ') | (int)((unsigned char)(character - '\t') <= '\r' - '\t');
}

static inline const char *skip_gap(const char *at, const char *end) {
  while (at < end && is_gap(*at)) {
    at++;
  }
  return at;
}

mdl_span mdl_list_token(mdl_span text) {
  mdl_span token = {skip_gap(text.begin, text.end), NULL};
  for (token.end = token.begin; token.end < text.end && !is_gap(*token.end);) {
    token.end++;
  }
  return token;
}

// Items that start in the `size` characters after `text[0]`; `size` is at most a block.
static inline size_t count_starts(const char *text, size_t size) {
  unsigned char starts = 0;
  for (size_t i = 0; i < size; i++) {
    starts += (int)is_gap(text[i]) & (int)!is_gap(text[i + 1]);
  }
  return starts;
}

// In blocks of a fixed size, which compilers vectorise.
size_t mdl_list_length(mdl_span text) {
  const size_t length = mdl_span_length(text);
  const size_t pairs = length ? length - 1 : 0;
  size_t count = length && !is_gap(*text.begin);
  size_t at = 0;
  for (; pairs - at > BLOCK; at += BLOCK) {
    count += count_starts(text.begin + at, BLOCK);
  }
  return count + count_starts(text.begin + at, pairs - at);
}

static inline mdl_number_status parse_number(mdl_type type, const char **at, const char *end,
                                             void *values, size_t index) {
  if (type == MDL_TYPE_REAL) {
    return mdl_parse_double(at, end, (double *)values + index);
  }
  return type == MDL_TYPE_FLOAT ? mdl_parse_float(at, end, (float *)values + index)
                                : mdl_parse_int32(at, end, (int32_t *)values + index);
}

mdl_list_outcome mdl_list_parse(mdl_span text, mdl_type type, void *values, size_t capacity) {
  mdl_list_outcome list = {.end = MDL_LIST_COMPLETE};
  const char *end = text.end;
  for (const char *at = skip_gap(text.begin, end); at < end; at = skip_gap(at, end)) {
    list.stop = at;
    if (list.count == capacity) {
      list.end = MDL_LIST_FULL;
      break;
    }
    const mdl_number_status status = parse_number(type, &at, end, values, list.count);
    const bool whole = status != MDL_NUMBER_INVALID && (at == end || is_gap(*at));
    if (!whole || status != MDL_NUMBER_OK) {
      list.end = whole ? MDL_LIST_OUT_OF_RANGE : MDL_LIST_NOT_A_NUMBER;
      break;
    }
    list.has_nan |= at[-1] > '9' && isnan(mdl_number_at(type, values, list.count));
    list.count++;
  }
  return list;
}

// A part of a list that ends between two items.
typedef struct stretch {
  mdl_span text;
  size_t first;
  size_t count;
  mdl_list_outcome outcome;
} stretch;

typedef struct divided_list {
  mdl_type type;
  char *values;
  size_t stretch_count;
  stretch stretches[MAX_STRETCHES];
} divided_list;

// Returns the number of items.
static size_t divide(divided_list *list, mdl_span text) {
  const size_t wanted = mdl_span_length(text) / STRETCH_SIZE + 1;
  list->stretch_count = wanted < MAX_STRETCHES ? wanted : MAX_STRETCHES;
  size_t total = 0;
  for (size_t i = 0; i < list->stretch_count; i++) {
    const char *cut = text.begin + mdl_span_length(text) / (list->stretch_count - i);
    const mdl_span part = {text.begin, mdl_list_token((mdl_span){cut, text.end}).end};
    list->stretches[i] = (stretch){.text = part, .first = total, .count = mdl_list_length(part)};
    total += list->stretches[i].count;
    text.begin = part.end;
  }
  return total;
}

static bool parse_stretch(const mdl_context *context, void *shared, size_t index) {
  (void)context;
  divided_list *list = shared;
  stretch *part = &list->stretches[index];
  void *values = list->values + part->first * mdl_type_size(list->type);
  part->outcome = mdl_list_parse(part->text, list->type, values, part->count);
  return true;
}

mdl_list_outcome mdl_list_parse_new(const mdl_context *context, mdl_arena *arena, mdl_span text,
                                    mdl_type type, void **values) {
  divided_list list;
  list.type = type;
  list.values = mdl_arena_raw(arena, divide(&list, text), mdl_type_size(type));
  const size_t count = list.stretch_count;
  const bool ok = list.values && mdl_parallel_if(count > 1, context, count, parse_stretch, &list);
  *values = ok ? list.values : NULL;
  mdl_list_outcome all = {.end = MDL_LIST_COMPLETE};
  for (size_t i = 0; ok && i < count && all.end == MDL_LIST_COMPLETE; i++) {
    const bool has_nan = all.has_nan;
    all = list.stretches[i].outcome;
    all.has_nan |= has_nan;
    all.count += list.stretches[i].first;
  }
  return all;
}
