// Edit distances between names.
#include "base/spelling.h"

#include <string.h>

#include "base/text.h"

enum {
  MAX_EDITS = 3,
  LETTERS_PER_EDIT = 3,
  MAX_COMPARED = 64,  // letters between the first difference and the last
  COST_OF_A_VISIT = 64,
};

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static bool alike(char a, char b) { return mdl_to_lower(a) == mdl_to_lower(b); }

// Insertions, deletions, changes and swaps of neighbours, ignoring case. Three rows of the table
// are kept, and it is abandoned once a whole row is above `bound`.
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length,
                          size_t bound) {
  size_t rows[3][MAX_COMPARED + 1];
  for (size_t j = 0; j <= b_length; j++) {
    rows[0][j] = j;
  }
  for (size_t i = 1; i <= a_length; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i - 1) % 3];
    size_t lowest = row[0] = i;
    for (size_t j = 1; j <= b_length; j++) {
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
        row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
      lowest = least(lowest, row[j]);
    }
    if (lowest > bound) {
      return lowest;
    }
  }
  return rows[a_length % 3][b_length];
}

// SIZE_MAX for words that are too far apart to be taken for each other.
static size_t distance_between(const char *a, const char *b) {
  size_t a_length = strlen(a);
  size_t b_length = strnlen(b, a_length + MAX_EDITS + 1);
  const size_t shorter = least(a_length, b_length);
  const size_t longer = a_length + b_length - shorter;
  const size_t bound = least(MAX_EDITS, longer == 2 ? 1 : longer / LETTERS_PER_EDIT);
  if (longer - shorter > bound) {
    return SIZE_MAX;
  }
  for (; a_length && b_length && alike(*a, *b); a++, b++) {
    a_length--;
    b_length--;
  }
  while (a_length && b_length && alike(a[a_length - 1], b[b_length - 1])) {
    a_length--;
    b_length--;
  }
  if (a_length > MAX_COMPARED || b_length > MAX_COMPARED) {
    return SIZE_MAX;
  }
  const size_t edits = count_edits(a, a_length, b, b_length, bound);
  return edits <= bound ? edits : SIZE_MAX;
}

void mdl_spelling_offer(mdl_spelling *spelling, const char *candidate) {
  const size_t distance = distance_between(spelling->word, candidate);
  if (distance == SIZE_MAX || strcmp(spelling->word, candidate) == 0) {
    return;
  }
  // Ties go by the alphabet, so that the order of the offers does not matter.
  if (!spelling->best || distance < spelling->distance ||
      (distance == spelling->distance && strcmp(candidate, spelling->best) < 0)) {
    spelling->best = candidate;
    spelling->distance = distance;
  }
}

const char *mdl_names_nearest(const mdl_names *names, const char *word) {
  mdl_spelling spelling = {.word = word};
  for (size_t i = 0; i < names->capacity; i++) {
    if (names->slots[i].name) {
      mdl_spelling_offer(&spelling, names->slots[i].name);
    }
  }
  return spelling.best;
}

const char *mdl_suggest_name(mdl_diags *diags, const mdl_names *names, const char *word) {
  const uint64_t length = strlen(word);
  const uint64_t compared = least(length, MAX_COMPARED);
  const uint64_t cost = names->count * (COST_OF_A_VISIT + length + compared * compared);
  return mdl_diags_grant_search(diags, cost) ? mdl_names_nearest(names, word) : NULL;
}
