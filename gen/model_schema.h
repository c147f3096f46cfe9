// model.schema, parsed and checked.
#ifndef GEN_MODEL_SCHEMA_H
#define GEN_MODEL_SCHEMA_H

#include "lines.h"
#include "releases.h"

enum { MODEL_MAX_FACTORS = 3 };

typedef struct model_type {
  const char *word;
  const char *c_type;
  size_t size;
  bool integer;
} model_type;

typedef struct model_field model_field;

typedef struct model_size {
  const char *name;
  bool wide;
  bool bytes;  // it has 64 bits in every release
  bool optional;
  gen_releases releases;
  const struct model_size *otherwise;  // the size that it equals in the other releases
  const model_field *owner;            // the array of addresses that divides these rows up
} model_size;

typedef enum model_link {
  LINK_NONE,
  LINK_RANGE,
  LINK_INDEX,
  LINK_RUN,
  LINK_OWNED,
  LINK_LOCAL,
  LINK_VARIES
} model_link;

// Another name or type that an array has in the files of some releases.
typedef struct model_former {
  const model_type *type;
  const char *name;
  gen_releases releases;
} model_former;

// A setting, which has no `rows`, or an array.
struct model_field {
  const gen_line *line;
  const model_type *type;
  const char *name;  // of a setting, with its groups: "vis.global.fovy"
  const char *label;
  const char *role;
  const char *words;  // a set of keywords in mjcf.schema
  model_size *rows;
  long columns;
  const model_size *column_size;  // multiplies `columns`
  model_link link;
  bool optional;
  long least;
  long most;
  model_size *target;
  const char *factor_text;
  const model_field *factors[MODEL_MAX_FACTORS];
  size_t factor_count;
  gen_releases releases;
  long otherwise;  // its value in the other releases
  bool otherwise_given;
  bool otherwise_row;  // that value is the number of the row
  model_former former;
  model_field *next_form;  // the same array, as other releases have it
};

// Where in a file a size, a setting or an array stands in some releases.
typedef struct model_place {
  const gen_line *line;
  const char *name;
  gen_releases releases;
  bool moved;
  size_t bytes;  // of a setting or of padding
} model_place;

typedef struct model_order {
  model_place *places;
  size_t count;
} model_order;

typedef struct model_entity {
  const char *name;
  const model_field *names;
  long object_type;
} model_entity;

typedef struct model_schema {
  gen_schema *source;
  long magic;
  gen_releases counted;  // their header has a count in place of the version
  model_size *sizes;
  size_t size_count;
  model_field *settings;
  size_t setting_count;
  const char *setting_members;  // the declarations, as C
  model_field *arrays;
  size_t array_count;
  model_field *forms;  // the second and later declarations of arrays
  size_t form_count;
  model_order size_order;
  model_order setting_order;
  model_order array_order;
  model_entity *entities;
  size_t entity_count;
} model_schema;

// False after reporting every mistake.
bool gen_parse_model(gen_schema *source, model_schema *model);

// Parse a `TYPE NAME [COLUMNS] [CLAUSE...]` line into `field`, whose `rows` is already set.
bool gen_parse_model_field(model_schema *model, const gen_line *line, model_field *field);

// Parse a `was TYPE NAME until=RELEASE` line below an array.
void gen_parse_model_former(model_schema *model, const gen_line *line, model_field *field);

// If `line` is `moved until=RELEASE NAME...`, add its places to `order` and return true.
bool gen_parse_model_move(model_schema *model, const gen_line *line, model_order *order);

// Once all is declared: take the releases of each move away from the declared place.
void gen_settle_model_moves(model_schema *model, model_order *order);

// Bind the arrays that `field` names, once all are declared.
void gen_link_model_field(model_schema *model, model_field *field);

// These report a name that they do not find, and return NULL.
model_size *gen_model_size(model_schema *model, const gen_line *line, const char *name);
const model_field *gen_model_array(model_schema *model, const gen_line *line, const char *name);

#endif
