// From the text of an attribute to the member that its row describes.
#include "read/attribute.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "read/lists.h"
#include "read/obsolete.h"
#include "spec/value.h"

enum { MOST_FIXED_VALUES = 16, HIGHEST_MASK_BIT = 30, SUFFIX_BITS = 10 };

// Empty at the end of the text.
static mdl_span token_at(const mdl_attr_text *in, const char *at) {
  return mdl_list_token((mdl_span){at, in->text + in->length});
}

static mdl_span whole_text(const mdl_attr_text *in) {
  return (mdl_span){in->text, in->text + in->length};
}

// Report what stopped a list of numbers, or is wrong with a whole one.
static mdl_attr_result judge_numbers(const mdl_attr_text *in, mdl_list_outcome list) {
  if (list.end == MDL_LIST_FULL) {
    return mdl_bad_count(in, mdl_list_length(whole_text(in)));
  }
  if (list.end != MDL_LIST_COMPLETE) {
    return mdl_bad_number(in, token_at(in, list.stop), list.end == MDL_LIST_OUT_OF_RANGE);
  }
  if (list.has_nan) {
    mdl_report(in->context->diags, MDL_W_NAN, mdl_loc_value(in->element, in->attr->name),
               "'%s' has a value that is not a number", in->attr->name);
  }
  if (list.count && list.count < in->attr->min_count) {
    return mdl_bad_count(in, list.count);
  }
  return list.count ? MDL_ATTR_STORED : MDL_ATTR_BLANK;
}

static mdl_attr_result check_range(const mdl_attr_text *in, const void *values, size_t count) {
  const mdl_attr *attr = in->attr;
  bool all_zero = true;
  for (size_t i = 0; i < count; i++) {
    const double value = mdl_number_at(attr->type, values, i);
    all_zero = all_zero && value == 0;
    if (attr->flags & MDL_ATTR_POSITIVE && value <= 0) {
      return mdl_bad_token(in, whole_text(in), "must be positive");
    }
    if (attr->flags & MDL_ATTR_MIN && value < attr->minimum) {
      mdl_report(in->context->diags, MDL_E_BAD_VALUE, mdl_loc_value(in->element, attr->name),
                 "'%s' must be at least %d", attr->name, (int)attr->minimum);
      return MDL_ATTR_FAILED;
    }
  }
  return attr->flags & MDL_ATTR_NONZERO && all_zero
             ? mdl_bad_token(in, whole_text(in), "must not be all zeros")
             : MDL_ATTR_STORED;
}

static mdl_attr_result store_numbers(const mdl_attr_text *in, void *member, const void *values,
                                     size_t count) {
  const mdl_attr *attr = in->attr;
  const size_t size = mdl_type_size(attr->type);
  if (attr->storage == MDL_STORED_INLINE) {
    memcpy(member, values, count * size);
    for (size_t i = 1; count == 1 && attr->flags & MDL_ATTR_REPEAT && i < attr->max_count; i++) {
      memcpy((char *)member + i * size, values, size);
    }
    return MDL_ATTR_STORED;
  }
  // A leading NaN is how MJCF takes an optional value back.
  mdl_values kept = {0};
  if (!isnan(mdl_number_at(attr->type, values, 0))) {
    kept = (mdl_values){mdl_arena_copy(in->arena, values, count, size), count};
    if (!kept.items) {
      return MDL_ATTR_FAILED;
    }
  }
  memcpy(member, &kept, attr->storage == MDL_STORED_LIST ? sizeof kept : sizeof kept.items);
  return MDL_ATTR_STORED;
}

static mdl_attr_result read_vector(const mdl_attr_text *in, void *member) {
  union {
    double reals[MOST_FIXED_VALUES];
    float floats[MOST_FIXED_VALUES];
    int32_t ints[MOST_FIXED_VALUES];
  } values;
  const mdl_list_outcome list =
      mdl_list_parse(whole_text(in), in->attr->type, &values, in->attr->max_count);
  const size_t count = list.count;
  mdl_attr_result result = judge_numbers(in, list);
  if (result == MDL_ATTR_STORED && in->attr->flags & MDL_ATTR_REPEAT && count > 1 &&
      count < in->attr->max_count) {
    mdl_report(in->context->diags, MDL_E_WRONG_COUNT, mdl_loc_value(in->element, in->attr->name),
               "'%s' takes one value or %u, but has %zu", in->attr->name,
               (unsigned)in->attr->max_count, count);
    return MDL_ATTR_FAILED;
  }
  if (result == MDL_ATTR_STORED &&
      in->attr->flags & (MDL_ATTR_POSITIVE | MDL_ATTR_MIN | MDL_ATTR_NONZERO)) {
    result = check_range(in, &values, count);
  }
  return result == MDL_ATTR_STORED ? store_numbers(in, member, &values, count) : result;
}

static mdl_attr_result read_number_list(const mdl_attr_text *in, void *member) {
  void *items = NULL;
  const mdl_list_outcome list =
      mdl_list_parse_new(in->context, in->arena, whole_text(in), in->attr->type, &items);
  const mdl_attr_result result = items ? judge_numbers(in, list) : MDL_ATTR_FAILED;
  if (result == MDL_ATTR_STORED) {
    memcpy(member, &(mdl_values){items, list.count}, sizeof(mdl_values));
  }
  return result;
}

static mdl_attr_result read_name_list(const mdl_attr_text *in, mdl_texts *list) {
  const size_t count = mdl_list_length(whole_text(in));
  const char **names = MDL_NEW(in->arena, const char *, count);
  char *copy = mdl_arena_text(in->arena, in->text, in->length);
  if (!names || !copy) {
    return MDL_ATTR_FAILED;
  }
  mdl_span token = {in->text, in->text};
  for (size_t i = 0; i < count; i++) {
    token = token_at(in, token.end);
    names[i] = copy + (token.begin - in->text);
    copy[token.end - in->text] = '\0';
  }
  *list = (mdl_texts){names, count};
  return count ? MDL_ATTR_STORED : MDL_ATTR_BLANK;
}

static mdl_attr_result read_text(const mdl_attr_text *in, const char **member) {
  const char *copy = in->length ? mdl_arena_text(in->arena, in->text, in->length) : NULL;
  if (in->length && !copy) {
    return MDL_ATTR_FAILED;
  }
  *member = copy;
  return MDL_ATTR_STORED;
}

static const mdl_keyword *find_keyword(const mdl_attr_text *in, mdl_span token,
                                       const mdl_keywords *keywords) {
  const mdl_keyword *keyword = mdl_keyword_find(keywords, token.begin, mdl_span_length(token));
  if (!keyword) {
    mdl_bad_keyword(in, token, keywords);
  } else if (!mdl_releases_have(keyword->releases, mdl_release_of(in->context))) {
    mdl_report_foreign_keyword(in->context, in->element, in->attr, keyword);
    return NULL;
  }
  return keyword;
}

static mdl_attr_result read_bool(const mdl_attr_text *in, bool *member) {
  const mdl_keyword *keyword = find_keyword(in, whole_text(in), &mdl_bool_keywords);
  if (!keyword) {
    return MDL_ATTR_FAILED;
  }
  *member = keyword->value;
  return MDL_ATTR_STORED;
}

static mdl_attr_result read_keywords(const mdl_attr_text *in, void *member) {
  const bool single = in->attr->max_count == 1;
  const size_t count = single ? 1 : mdl_list_length(whole_text(in));
  if (count > in->attr->max_count) {
    return mdl_bad_count(in, count);
  }
  int32_t values[MOST_FIXED_VALUES];
  mdl_span token = {in->text, in->text};
  for (size_t i = 0; i < count; i++) {
    token = single ? whole_text(in) : token_at(in, token.end);
    const mdl_keyword *keyword = find_keyword(in, token, in->attr->keywords);
    if (!keyword) {
      return MDL_ATTR_FAILED;
    }
    values[i] = keyword->value;
  }
  memcpy(member, values, count * sizeof *values);
  return count ? MDL_ATTR_STORED : MDL_ATTR_BLANK;
}

static mdl_attr_result read_bits(const mdl_attr_text *in, int32_t *member) {
  const size_t count = mdl_list_length(whole_text(in));
  int32_t bits = 0;
  mdl_span token = {in->text, in->text};
  for (size_t i = 0; i < count; i++) {
    token = token_at(in, token.end);
    const mdl_keyword *keyword = find_keyword(in, token, in->attr->keywords);
    if (!keyword) {
      return MDL_ATTR_FAILED;
    }
    if (bits & keyword->value) {
      return mdl_bad_token(in, token, "repeats a keyword");
    }
    if (keyword->alone && count > 1) {
      return mdl_bad_token(in, token, "cannot combine this keyword with others");
    }
    if (in->attr->flags & MDL_ATTR_ORDERED && bits > keyword->value) {
      return mdl_bad_token(in, token, "must have this keyword before the previous one");
    }
    bits |= keyword->value;
  }
  if (!count && !(in->attr->flags & MDL_ATTR_CLEARABLE)) {
    return MDL_ATTR_BLANK;
  }
  *member = bits;
  return MDL_ATTR_STORED;
}

// Every element that sets a mask adds to it.
static mdl_attr_result read_mask(const mdl_attr_text *in, int32_t *member) {
  int32_t bits = 0;
  for (mdl_span token = token_at(in, in->text); token.begin < token.end;
       token = token_at(in, token.end)) {
    const char *at = token.begin;
    int32_t bit = 0;
    if (mdl_parse_int32(&at, token.end, &bit) != MDL_NUMBER_OK || at != token.end) {
      return mdl_bad_number(in, token, at == token.end);
    }
    if (bit < 0 || bit > HIGHEST_MASK_BIT) {
      return mdl_bad_token(in, token, "takes numbers from 0 to 30");
    }
    bits |= (int32_t)(UINT32_C(1) << bit);
  }
  *member |= bits;
  return bits ? MDL_ATTR_STORED : MDL_ATTR_BLANK;
}

static mdl_attr_result read_bytes(const mdl_attr_text *in, int64_t *member) {
  static const char suffixes[] = "kKmMgGtTpPeE";
  const mdl_span token = token_at(in, in->text);
  const char *at = token.begin;
  int64_t value = 0;
  bool valid = mdl_parse_int64(&at, token.end, &value) == MDL_NUMBER_OK &&
               mdl_list_length(whole_text(in)) == 1;
  if (valid && value == -1 && at == token.end) {
    return MDL_ATTR_BLANK;
  }
  const char *suffix = at < token.end ? strchr(suffixes, *at) : NULL;
  const int shift = suffix ? SUFFIX_BITS * (int)((suffix - suffixes) / 2 + 1) : 0;
  valid = valid && at + (suffix != NULL) == token.end && value >= 0 && value <= INT64_MAX >> shift;
  if (!valid) {
    return mdl_bad_token(in, whole_text(in),
                         "must be a whole number of bytes, which K, M, G, T, P or E may follow");
  }
  *member = value << shift;
  return MDL_ATTR_STORED;
}

// One of the words, or the number of one.
static mdl_attr_result read_alias(const mdl_attr_text *in, int32_t *member) {
  const mdl_keywords *words = in->attr->aliases;
  const char *at = in->text;
  int32_t number = 0;
  const bool is_number = mdl_parse_int32(&at, at + in->length, &number) == MDL_NUMBER_OK && !*at;
  const mdl_keyword *keyword = is_number ? mdl_keyword_of(words, number) : NULL;
  keyword = keyword ? keyword : find_keyword(in, whole_text(in), words);
  if (keyword) {
    *member = keyword->value;
  }
  return keyword ? MDL_ATTR_STORED : MDL_ATTR_FAILED;
}

mdl_attr_result mdl_read_attribute(const mdl_attr_text *in, void *member) {
  if (in->attr->aliases) {
    return read_alias(in, member);
  }
  switch (in->attr->type) {
    case MDL_TYPE_REAL:
    case MDL_TYPE_FLOAT:
    case MDL_TYPE_INT:
      return in->attr->max_count ? read_vector(in, member) : read_number_list(in, member);
    case MDL_TYPE_BYTES:
      return read_bytes(in, member);
    case MDL_TYPE_MASK:
      return read_mask(in, member);
    case MDL_TYPE_BITS:
      return read_bits(in, member);
    case MDL_TYPE_KEYWORD:
      return read_keywords(in, member);
    case MDL_TYPE_BOOL:
      return read_bool(in, member);
    case MDL_TYPE_TEXT:
    case MDL_TYPE_REF:
    case MDL_TYPE_FILE:
    case MDL_TYPE_NAME:
      return in->attr->max_count ? read_text(in, member) : read_name_list(in, member);
    case MDL_TYPE_CLASS:
    case MDL_TYPE_CHILDCLASS:
      break;
  }
  return MDL_ATTR_STORED;
}
