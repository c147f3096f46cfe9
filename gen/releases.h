// releases.schema, and the `since=` and `until=` clauses of the other schemas.
#ifndef GEN_RELEASES_H
#define GEN_RELEASES_H

#include <stdbool.h>
#include <stdint.h>

#include "lines.h"
#include "output.h"

// As mdl_releases in src/base/release.h.
typedef struct gen_releases {
  uint32_t since;
  uint32_t until;
} gen_releases;

// The number of "3.12" or "3.12.0", which is 3012000; 0 if `text` is no release.
uint32_t gen_release_number(const char *text);

// If `word` is `since=RELEASE` or `until=RELEASE`, narrow `*releases` by it and return true. A
// mistake in it is reported.
bool gen_take_releases(gen_schema *schema, const gen_line *line, const gen_word *word,
                       gen_releases *releases);

// Those that are in both.
gen_releases gen_releases_meet(gen_releases a, gen_releases b);

// From the first of either to the last of either.
gen_releases gen_releases_join(gen_releases a, gen_releases b);

bool gen_releases_overlap(gen_releases a, gen_releases b);

// Take the clauses that end a line, and return how many words stand before them.
size_t gen_take_last_releases(gen_schema *schema, const gen_line *line, gen_releases *releases);

// An initializer of mdl_releases.
const char *gen_releases_text(gen_releases releases);

void gen_emit_release_rules(gen_schema *schema, gen_output *output);
void gen_emit_release_tables(gen_schema *schema, gen_output *output);

#endif
