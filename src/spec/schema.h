// The tables generated from schema/mjcf.schema: tags, their attribute rows, and keywords.
#ifndef MDL_SPEC_SCHEMA_H
#define MDL_SPEC_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/release.h"
#include "mjcf_enums.h"
#include "spec/obsolete.h"

// What the binaries of some releases store for a keyword, in place of its value.
typedef struct mdl_keyword_number {
  int32_t number;
  mdl_releases releases;
} mdl_keyword_number;

typedef struct mdl_keyword {
  const char *word;
  int32_t value;
  bool alone;  // a bit that combines with no other
  mdl_releases releases;
  const mdl_keyword_number *numbers;
  size_t number_count;
} mdl_keyword;

// The set NAME of the schema is the constant mdl_NAME_keywords.
typedef struct mdl_keywords {
  const mdl_keyword *items;
  size_t count;
} mdl_keywords;

typedef enum mdl_type {
  MDL_TYPE_REAL,        // double
  MDL_TYPE_FLOAT,       // float
  MDL_TYPE_INT,         // int32_t
  MDL_TYPE_BYTES,       // int64_t, written with an optional binary suffix
  MDL_TYPE_MASK,        // int32_t, written as the numbers of its bits
  MDL_TYPE_BITS,        // int32_t, written as a keyword for each bit
  MDL_TYPE_KEYWORD,     // an enumeration as large as int32_t
  MDL_TYPE_BOOL,        // bool
  MDL_TYPE_TEXT,        // const char *; this and the next three are NULL when empty
  MDL_TYPE_REF,         // the name of another element
  MDL_TYPE_FILE,        // a path
  MDL_TYPE_NAME,        // the element's own name
  MDL_TYPE_CLASS,       // the class that fills in this element
  MDL_TYPE_CHILDCLASS,  // the class that it passes on
} mdl_type;

typedef enum mdl_attr_storage {
  MDL_STORED_INLINE,  // `max_count` values
  MDL_STORED_BOXED,   // a pointer to `max_count` values, NULL when absent
  MDL_STORED_LIST,    // a pointer and a count
} mdl_attr_storage;

typedef enum mdl_attr_flag {
  MDL_ATTR_REQUIRED = 1 << 0,
  MDL_ATTR_LOCAL = 1 << 1,      // a class cannot set it
  MDL_ATTR_OPTIONAL = 1 << 2,   // absent differs from every value
  MDL_ATTR_SHORTHAND = 1 << 3,  // stored in an mdl_shorthand, for the tag's custom reader
  MDL_ATTR_HIDDEN = 1 << 4,     // a member that no attribute sets directly
  MDL_ATTR_DIRECTIVE = 1 << 5,  // lowering applies it and puts its default back
  MDL_ATTR_RIVAL = 1 << 6,      // setting it clears the element's other rivals
  MDL_ATTR_FIRST = 1 << 7,      // names the object that the element is about
  MDL_ATTR_SECOND = 1 << 8,     // names its other object
  MDL_ATTR_NONZERO = 1 << 9,
  MDL_ATTR_REPEAT = 1 << 10,   // a single value stands for all
  MDL_ATTR_ORDERED = 1 << 11,  // keywords must come in the schema's order
  MDL_ATTR_POSITIVE = 1 << 12,
  MDL_ATTR_MIN = 1 << 13,        // `minimum` applies
  MDL_ATTR_CLEARABLE = 1 << 14,  // an empty list of keywords is a value, not an absence
  MDL_ATTR_RESPELT = 1 << 15,   // in releases without it, the tag's custom writer says it otherwise
  MDL_ATTR_PERFILE = 1 << 16,   // an attached model keeps its own file's value of this setting
  MDL_ATTR_INERTIAL = 1 << 17,  // the setting decides how a body's inertia is found
  MDL_ATTR_PARTICULAR = 1 << 18,   // a pose or a shape, which tidying never moves into a class
  MDL_ATTR_DISPENSABLE = 1 << 19,  // a move may leave it out for a release that lacks it
} mdl_attr_flag;

// Which values of an attribute are in the unit that the compiler's `angle` gives.
typedef enum mdl_angles {
  MDL_ANGLES_NONE,
  MDL_ANGLES_ALL,
  MDL_ANGLES_LAST,     // the others are an axis
  MDL_ANGLES_HINGE,    // all, on a hinge
  MDL_ANGLES_TURNING,  // all, on a hinge or ball joint
  MDL_ANGLES_LIMITED,  // all, on a hinge or ball joint whose range is enforced
} mdl_angles;

// Which of two values conflict="merge" takes.
typedef enum mdl_merge { MDL_MERGE_NEVER, MDL_MERGE_LESSER, MDL_MERGE_GREATER } mdl_merge;

// The compiler setting under which a file is looked up.
typedef enum mdl_folder { MDL_FOLDER_NONE, MDL_FOLDER_MESHDIR, MDL_FOLDER_TEXTUREDIR } mdl_folder;

// A physical unit as powers, which tell how a frame scales a value. Time is never scaled.
typedef struct mdl_unit {
  int8_t length;
  int8_t mass;
  int8_t coordinate;  // of a joint, tendon or actuator: a length or an angle
  bool force;         // it has a force in it, so only scaling="similar" changes it
  bool vector;        // instead of all that: three lengths along the enclosing axes
} mdl_unit;

typedef struct mdl_attr {
  const char *name;
  const char *description;
  const mdl_keywords *keywords;
  const double *usual;    // the default of an optional shorthand, which its reader applies; or NULL
  const mdl_unit *units;  // one for all values or one for each; NULL if scaling goes by no row
  const mdl_keywords *aliases;     // words that may stand for an integer, or NULL
  const struct mdl_attr *variant;  // a list of its forms in other releases; see mdl_attr_in
  mdl_releases releases;           // that have it; in a variant, those that have this form
  mdl_angles angle;
  mdl_merge merge;
  mdl_type type;
  mdl_attr_storage storage;
  mdl_object kind;  // of the element that a reference names, unless `kind_offset` is set
  mdl_folder folder;
  int32_t minimum;
  uint32_t flags;
  uint16_t offset;
  uint16_t kind_offset;  // of the member that holds that kind
  uint8_t member;        // its bit in `given`
  uint8_t bit;  // of a flag, in the binary's disableflags if it starts enabled, else enableflags
  uint8_t unit_count;
  uint8_t min_count;
  uint8_t max_count;  // 0 for no limit
} mdl_attr;

typedef struct mdl_element mdl_element;
typedef struct mdl_tag mdl_tag;

// The defaults of a record in releases where they are not the usual ones.
typedef struct mdl_edition {
  mdl_releases releases;
  const mdl_element *defaults;
} mdl_edition;

// A struct that one or more tags are stored in.
typedef struct mdl_record {
  size_t size;
  const mdl_element *defaults;     // in the default release; see mdl_record_defaults
  const mdl_attr *const *members;  // a row for each, hidden ones too
  size_t member_count;
  const mdl_edition *editions;
  size_t edition_count;
} mdl_record;

typedef struct mdl_child_rule {
  const mdl_tag *tag;
  // Where the parent points to a part: a child that always exists, and that every XML element of
  // its name is read into. 0 for an ordinary child.
  uint16_t slot;
  bool once;
  mdl_releases releases;
} mdl_child_rule;

typedef enum mdl_constraint_type {
  MDL_CONSTRAINT_APART,     // attributes of at most one bundle
  MDL_CONSTRAINT_EITHER,    // attributes of at least one
  MDL_CONSTRAINT_TOGETHER,  // all or none
} mdl_constraint_type;

// A constraint on which attributes are present. A bundle has a bit for each row of the tag.
typedef struct mdl_constraint {
  mdl_constraint_type type;
  size_t count;
  const uint64_t *bundles;
  bool lenient;  // where the grammar is lax, the last bundle overrides the others
} mdl_constraint;

// A member that the choice of tag decides.
typedef struct mdl_preset {
  uint16_t offset;
  int32_t value;
} mdl_preset;

struct mdl_tag {
  mdl_tag_id id;
  const char *name;
  const char *description;
  const mdl_record *record;
  mdl_object kind;           // the namespace of its name, and the list in which it gets an id
  mdl_object defaults_for;   // inside a class: the kind whose defaults it sets
  const mdl_unit *measures;  // of a sensor's output, or NULL
  mdl_releases releases;
  bool classed;  // it starts from its class's defaults
  bool macro;    // lowering removes it
  bool lax;      // MuJoCo does not check the grammar inside it
  bool has_parts;
  bool has_files;
  bool has_obsolete_values;
  const mdl_attr *const *attrs;
  size_t attr_count;
  uint64_t required;
  uint64_t sometimes_required;  // rows that a variant requires
  const mdl_child_rule *children;
  size_t child_count;
  const mdl_constraint *rules;
  size_t rule_count;
  const mdl_preset *presets;
  size_t preset_count;
  const mdl_obsolete *obsolete;
  size_t obsolete_count;
};

extern const mdl_tag mdl_tags[MDL_TAG_COUNT];
extern const mdl_keywords mdl_object_keywords;
extern const mdl_keywords mdl_bool_keywords;

// The index of the tag's row for an attribute, or -1.
int mdl_tag_row(const mdl_tag *tag, const char *name);

// The same for one release, where the tag has rows of that name for several. The row that is found
// may be one that the release lacks.
int mdl_tag_row_in(const mdl_tag *tag, const char *name, mdl_release release);

static inline bool mdl_attr_exists(const mdl_attr *attr, mdl_release release) {
  return mdl_releases_have(attr->releases, release);
}

// The row with the count, bit and aliases that the attribute has in `release`.
static inline const mdl_attr *mdl_attr_in(const mdl_attr *attr, mdl_release release) {
  for (const mdl_attr *form = attr->variant; form; form = form->variant) {
    if (mdl_releases_have(form->releases, release)) {
      return form;
    }
  }
  return attr;
}

const mdl_element *mdl_record_defaults(const mdl_record *record, mdl_release release);

// NULL if no such child is allowed.
const mdl_child_rule *mdl_tag_child(const mdl_tag *tag, const char *name);

// Whether the rows in `present` keep the rule.
bool mdl_constraint_holds(const mdl_constraint *rule, uint64_t present);

// NULL if there is none.
const mdl_keyword *mdl_keyword_find(const mdl_keywords *keywords, const char *word, size_t length);
const char *mdl_keyword_word(const mdl_keywords *keywords, int32_t value);
const mdl_keyword *mdl_keyword_of(const mdl_keywords *keywords, int32_t value);

// What a binary for `release` stores for a keyword's value, and the reverse.
int32_t mdl_keyword_to_number(const mdl_keywords *keywords, int32_t value, mdl_release release);
int32_t mdl_keyword_from_number(const mdl_keywords *keywords, int32_t number, mdl_release release);

// Such as "geom", also for the kinds that XML cannot name; NULL for the unknown kind.
const char *mdl_kind_word(mdl_object kind);

// The same for a message.
const char *mdl_kind_name(mdl_object kind);

// The kind among which an element of `kind` is listed: an xbody is a body.
static inline mdl_object mdl_listed_kind(mdl_object kind) {
  return kind == MDL_OBJ_XBODY ? MDL_OBJ_BODY : kind;
}

// The words that a value is made of, or NULL.
static inline const mdl_keywords *mdl_attr_keywords(const mdl_attr *attr) {
  return attr->type == MDL_TYPE_BOOL ? &mdl_bool_keywords : attr->keywords;
}

#endif
