// Checks releases.schema, and emits its enumeration of rules and its tables.
#include "releases.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { PART_COUNT = 3, PART_LIMIT = 1000, DECIMAL = 10 };

uint32_t gen_release_number(const char *text) {
  uint32_t number = 0;
  size_t parts = 0;
  for (bool more = true; more; parts++) {
    uint32_t part = 0;
    const char *start = text;
    for (; isdigit((unsigned char)*text) && part < PART_LIMIT; text++) {
      part = (part * DECIMAL) + (uint32_t)(*text - '0');
    }
    more = *text == '.';
    if (text == start || part >= PART_LIMIT || parts == PART_COUNT || (*text && !more)) {
      return 0;
    }
    number = (number * PART_LIMIT) + part;
    text += more;
  }
  return parts == PART_COUNT ? number : parts == PART_COUNT - 1 ? number * PART_LIMIT : 0;
}

gen_releases gen_releases_meet(gen_releases a, gen_releases b) {
  return (gen_releases){.since = a.since > b.since ? a.since : b.since,
                        .until = !b.until || (a.until && a.until < b.until) ? a.until : b.until};
}

bool gen_take_releases(gen_schema *schema, const gen_line *line, const gen_word *word,
                       gen_releases *releases) {
  const char *since = gen_word_value(word, "since");
  const char *text = since ? since : gen_word_value(word, "until");
  if (!text) {
    return false;
  }
  const uint32_t number = gen_release_number(text);
  *releases = gen_releases_meet(
      *releases, (gen_releases){.since = since ? number : 0, .until = since ? 0 : number});
  if (!number) {
    gen_error(schema, line, "'%s' is not a release such as 3.12 or 3.3.7", text);
  } else if (releases->until && releases->until <= releases->since) {
    gen_error(schema, line, "`until` must be later than `since`");
  }
  return true;
}

gen_releases gen_releases_join(gen_releases a, gen_releases b) {
  return (gen_releases){.since = a.since < b.since ? a.since : b.since,
                        .until = !b.until || (a.until && a.until < b.until) ? b.until : a.until};
}

bool gen_releases_overlap(gen_releases a, gen_releases b) {
  const gen_releases both = gen_releases_meet(a, b);
  return !both.until || both.since < both.until;
}

size_t gen_take_last_releases(gen_schema *schema, const gen_line *line, gen_releases *releases) {
  size_t count = line->count;
  while (count && gen_take_releases(schema, line, &line->words[count - 1], releases)) {
    count--;
  }
  return count;
}

const char *gen_releases_text(gen_releases releases) {
  return gen_format("{%" PRIu32 ", %" PRIu32 "}", releases.since, releases.until);
}

typedef struct entry {
  const char *name;
  const char *sentence;
  const char *topic;
  const char *touches;
  const char *needs;
  gen_releases releases;
  bool binary;
  bool is_default;
  bool engine;
} entry;

typedef struct entries {
  entry *items;
  size_t count;
} entries;

static entry parse_entry(gen_schema *schema, const gen_line *line, const char *topic) {
  entry parsed = {
      .name = line->words[0].text, .sentence = "", .topic = topic, .touches = "", .needs = ""};
  for (size_t i = 1; i < line->count; i++) {
    if (line->words[i].quoted && i == line->count - 1) {
      parsed.sentence = line->words[i].text;
    } else if (!topic && gen_word_is(line, i, "binary")) {
      parsed.binary = true;
    } else if (!topic && gen_word_is(line, i, "default")) {
      parsed.is_default = true;
    } else if (topic && gen_word_is(line, i, "engine")) {
      parsed.engine = true;
    } else if (!topic || !gen_take_releases(schema, line, &line->words[i], &parsed.releases)) {
      gen_error(schema, line, "unknown clause '%s'", line->words[i].text);
    }
  }
  return parsed;
}

static void add_release(gen_schema *schema, const gen_line *line, entries *releases) {
  const entry release = parse_entry(schema, line, NULL);
  const uint32_t last =
      releases->count ? gen_release_number(releases->items[releases->count - 1].name) : 0;
  if (gen_release_number(release.name) <= last) {
    gen_error(schema, line, "'%s' is not a release later than the one above it", release.name);
  }
  releases->items[releases->count++] = release;
}

static void add_rule(gen_schema *schema, const gen_line *line, const char *topic, entries *rules) {
  const entry rule = parse_entry(schema, line, topic);
  if (!gen_is_identifier(rule.name) || !*rule.sentence ||
      !(rule.releases.since || rule.releases.until)) {
    gen_error(schema, line, "a rule has a name, `since=` or `until=`, and a sentence");
  }
  for (size_t i = 0; i < rules->count; i++) {
    if (strcmp(rules->items[i].name, rule.name) == 0) {
      gen_error(schema, line, "there is a rule '%s' already", rule.name);
    }
  }
  rules->items[rules->count++] = rule;
}

// A line below a rule.
static void add_scope(gen_schema *schema, const gen_line *line, entry *rule) {
  const bool touches = gen_word_is(line, 0, "touches");
  if (line->count < 2 || !(touches || gen_word_is(line, 0, "needs"))) {
    gen_error(schema, line, "expected `touches` or `needs`, and a list");
    return;
  }
  const char **list = touches ? &rule->touches : &rule->needs;
  for (size_t i = 1; i < line->count; i++) {
    *list = gen_format("%s%s%c", *list, line->words[i].text, i + 1 < line->count ? ' ' : ';');
  }
}

static void load(gen_schema *schema, entries *releases, entries *rules) {
  *releases = (entries){.items = gen_allocate(schema->count, sizeof(entry))};
  *rules = (entries){.items = gen_allocate(schema->count, sizeof(entry))};
  const char *topic = NULL;
  for (const gen_line *line = schema->lines; line < schema->lines + schema->count; line++) {
    if (line->depth == 0 && gen_word_is(line, 0, "releases") && line->count == 1) {
      topic = NULL;
    } else if (line->depth == 0 && gen_word_is(line, 0, "rules") && line->count == 2) {
      topic = line->words[1].text;
    } else if (line->depth == 2 && topic && rules->count) {
      add_scope(schema, line, &rules->items[rules->count - 1]);
    } else if (line->depth != 1) {
      gen_error(schema, line, "expected `releases` or `rules \"TOPIC\"`, or one step below them");
    } else if (topic) {
      add_rule(schema, line, topic, rules);
    } else {
      add_release(schema, line, releases);
    }
  }
  size_t defaults = 0;
  for (size_t i = 0; i < releases->count; i++) {
    defaults += releases->items[i].is_default;
  }
  if (defaults != 1) {
    gen_error(schema, NULL, "exactly one release must be the default");
  }
}

void gen_emit_release_rules(gen_schema *schema, gen_output *output) {
  entries releases;
  entries rules;
  load(schema, &releases, &rules);
  gen_print(output,
            "// Generated from releases.schema.\n#ifndef MDL_RELEASE_RULES_H\n"
            "#define MDL_RELEASE_RULES_H\n\ntypedef enum mdl_rule_id {\n");
  for (size_t i = 0; i < rules.count; i++) {
    gen_print(output, "  MDL_RULE_%s,\n", gen_upper(rules.items[i].name));
  }
  gen_print(output, "  MDL_RULE_COUNT\n} mdl_rule_id;\n\n#endif\n");
}

static void print_member(gen_output *output, const char *member, const char *text) {
  gen_print(output, ", .%s = ", member);
  gen_print_string(output, text);
}

void gen_emit_release_tables(gen_schema *schema, gen_output *output) {
  entries releases;
  entries rules;
  load(schema, &releases, &rules);
  gen_print(output,
            "// Generated from releases.schema.\n#include \"base/rules.h\"\n\n"
            "const mdl_known_release mdl_known_releases[] = {\n");
  uint32_t fallback = 0;
  for (const entry *each = releases.items; each < releases.items + releases.count; each++) {
    const uint32_t number = gen_release_number(each->name);
    fallback = each->is_default ? number : fallback;
    gen_print(output, "    {.number = %" PRIu32 ", .binary = %d", number, each->binary);
    print_member(output, "name", each->name);
    print_member(output, "lacks", each->sentence);
    gen_print(output, "},\n");
  }
  gen_print(output,
            "};\nconst size_t mdl_known_release_count = %zu;\n"
            "const mdl_release mdl_default_release = %" PRIu32
            ";\n\n"
            "const mdl_rule mdl_rules[MDL_RULE_COUNT] = {\n",
            releases.count, fallback);
  for (const entry *each = rules.items; each < rules.items + rules.count; each++) {
    gen_print(output, "    {.releases = %s, .engine = %d", gen_releases_text(each->releases),
              each->engine);
    print_member(output, "name", each->name);
    print_member(output, "topic", each->topic);
    print_member(output, "touches", each->touches);
    print_member(output, "needs", each->needs);
    print_member(output, "sentence", each->sentence);
    gen_print(output, "},\n");
  }
  gen_print(output, "};\n");
}
