// mjcf.schema after parsing and checking. docs/schema.md describes the language.
#ifndef GEN_MJCF_SCHEMA_H
#define GEN_MJCF_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>

#include "../lines.h"
#include "../releases.h"

// The runtime keeps sets of attributes and of members in 64-bit masks.
enum { MJCF_MOST_ROWS = 64, MJCF_MOST_VALUES = 16, MJCF_MOST_BITS = 31 };

typedef struct mjcf_keyword {
  const char *word;
  const char *enumerator;
  long value;
  bool spelled;  // false for a value that XML cannot name
  bool alone;    // a bit that combines with no other
  gen_releases releases;
} mjcf_keyword;

enum { MJCF_MOST_NUMBERS = 256 };

typedef struct mjcf_keywords {
  const char *name;
  const char *prefix;
  const struct mjcf_keywords *whole;  // itself, or the set of which it is a subset
  bool bits;
  mjcf_keyword items[MJCF_MOST_ROWS];
  size_t count;
  mjcf_keyword renumbered[MJCF_MOST_NUMBERS];  // words stated again, with another number
  size_t renumbered_count;
} mjcf_keywords;

typedef enum mjcf_storage { MJCF_INLINE, MJCF_BOXED, MJCF_LIST } mjcf_storage;

typedef enum mjcf_flag {
  MJCF_REQUIRED = 1 << 0,
  MJCF_LOCAL = 1 << 1,
  MJCF_OPTIONAL = 1 << 2,
  MJCF_SHORTHAND = 1 << 3,
  MJCF_HIDDEN = 1 << 4,
  MJCF_DIRECTIVE = 1 << 5,
  MJCF_RIVAL = 1 << 6,
  MJCF_FIRST = 1 << 7,
  MJCF_SECOND = 1 << 8,
  MJCF_NONZERO = 1 << 9,
  MJCF_REPEAT = 1 << 10,
  MJCF_ORDERED = 1 << 11,
  MJCF_POSITIVE = 1 << 12,
  MJCF_MINIMUM = 1 << 13,
  MJCF_CLEARABLE = 1 << 14,
  MJCF_RESPELT = 1 << 15,
  MJCF_PERFILE = 1 << 16,
  MJCF_INERTIAL = 1 << 17,
  MJCF_PARTICULAR = 1 << 18,
  MJCF_DISPENSABLE = 1 << 19,
} mjcf_flag;

enum { MJCF_FLAG_COUNT = 20 };

// The word of each flag, by bit number; its C name is MDL_ATTR_ and the word in capitals.
extern const char *const mjcf_flag_words[MJCF_FLAG_COUNT];

typedef struct mjcf_type {
  const char *word;
  const char *c_type;        // NULL where the keywords decide
  const char *list_type;     // NULL if it cannot be a list
  const char *header_field;  // where the common header holds it, or NULL
  bool numeric;
} mjcf_type;

typedef struct mjcf_attr {
  const gen_line *line;
  const char *name;
  const char *field;
  const char *description;
  const mjcf_type *type;
  const mjcf_keywords *keywords;
  const mjcf_keyword *kind;  // of the element that a reference names
  const char *kind_field;    // or the attribute that gives that kind
  const char *folder;
  mjcf_storage storage;
  long min_count;
  long max_count;  // 0 for no limit
  long minimum;
  unsigned flags;
  const char *initializer;  // in C, or NULL for zero
  const char *usual;        // the same in braces, for the default of an optional shorthand
  const char *angle;        // the words that follow `angle` and `merge`, or NULL
  const char *merge;
  const char *units;  // in C, or NULL
  long unit_count;
  const mjcf_keywords *aliases;
  long bit;
  gen_releases releases;
  const struct mjcf_attr *variant;  // the next form that it has in other releases
} mjcf_attr;

typedef struct mjcf_child {
  const gen_line *line;
  const struct mjcf_element *element;
  const char *slot;  // the member that points to a part; NULL for an ordinary child
  bool once;
  gen_releases releases;
} mjcf_child;

typedef struct mjcf_record {
  const char *name;
  const mjcf_attr *members[MJCF_MOST_ROWS];
  size_t member_count;
  const mjcf_attr *shorthands[MJCF_MOST_ROWS];
  size_t shorthand_count;
  const struct mjcf_element *owner;  // the element that declares its parts and extra member
} mjcf_record;

// An element, or a group, which only lends its statements to others.
typedef struct mjcf_element {
  const gen_line *line;
  const char *name;
  const char *tag;
  const char *description;
  const char *reader;
  const char *writer;
  const char *holds;
  const char *measures;  // a unit in C, or NULL
  mjcf_record *record;
  const mjcf_keyword *kind;
  const mjcf_keyword *defaults_for;
  const gen_line *presets;
  bool is_group;
  bool macro;
  bool lax;
  gen_releases releases;
  const mjcf_attr *attrs[MJCF_MOST_ROWS];
  size_t attr_count;
  mjcf_child children[MJCF_MOST_ROWS];
  size_t child_count;
  const gen_line *rules[MJCF_MOST_VALUES];
  size_t rule_count;
  const gen_line *obsolete;  // the entries of its `obsolete` block
  size_t obsolete_count;
} mjcf_element;

typedef struct mjcf_schema {
  gen_schema *file;
  mjcf_keywords *keywords;
  size_t keywords_count;
  mjcf_element *elements;
  size_t element_count;
  mjcf_record *records;
  size_t record_count;
} mjcf_schema;

// Parse and check. Mistakes are reported to `file`; the result is whole only if there are none.
mjcf_schema mjcf_load(gen_schema *file);

// The steps of mjcf_load.
void mjcf_parse_keywords(mjcf_schema *schema, size_t line_index);
void mjcf_parse_element(mjcf_schema *schema, size_t line_index);
void mjcf_check_obsolete(const mjcf_schema *schema, size_t line_index);
const mjcf_attr *mjcf_parse_attr(const mjcf_schema *schema, size_t line_index);

// Each gives NULL if there is none.
const mjcf_keywords *mjcf_find_keywords(const mjcf_schema *schema, const char *name);
const mjcf_keyword *mjcf_find_keyword(const mjcf_keywords *keywords, const char *word);
const mjcf_element *mjcf_find_element(const mjcf_schema *schema, const char *name);
const mjcf_attr *mjcf_find_attr(const mjcf_element *element, const char *name);
const mjcf_attr *mjcf_find_member(const mjcf_record *record, const char *field);

// A keyword of the set `object`; reports at `line` if there is none.
const mjcf_keyword *mjcf_object_kind(const mjcf_schema *schema, const gen_line *line,
                                     const char *word);

// The attributes of a bundle such as `a+b`, as bits numbered like the element's XML attributes.
// 0 if the element lacks one of them.
unsigned long long mjcf_bundle_mask(const mjcf_element *element, const char *bundle);

// The bit of one of the element's XML attributes, numbered in the same way.
unsigned long long mjcf_row_mask(const mjcf_element *element, const mjcf_attr *attr);

// `word` as a C constant of the attribute's type, or NULL if it is no such value.
const char *mjcf_constant(const mjcf_attr *attr, const gen_word *word);

// The array of mdl_unit that `text` stands for, in C; NULL if it is malformed.
const char *mjcf_parse_units(const char *text, long *count);

#endif
