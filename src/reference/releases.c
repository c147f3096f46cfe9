// The releases and their rules, as Markdown.
#include <string.h>

#include "base/rules.h"
#include "reference/reference.h"

static const char introduction[] =
    "# Releases of MuJoCo\n"
    "\n"
    "Each release of MuJoCo refuses the others' binaries, and some build another model from the\n"
    "same XML. So the release is an input of modelc. It is the first of these that is given:\n"
    "\n"
    "1. `--mujoco RELEASE`, such as `4.1.0`, `4.1` (the last known 4.1.x) or `latest`\n"
    "2. the environment variable `MODELC_MUJOCO`\n"
    "3. a file `.mujoco-version` in the model's folder or above, which holds such a name\n"
    "4. 3.12.0\n"
    "\n"
    "The library reads only `release` in `mdl_options`. An MJB says which release it is for.\n"
    "A release that is not listed gets no binary, and the XML of the nearest older one with a\n"
    "warning. [reference.md](reference.md) says which releases have each element and attribute.\n"
    "\n"
    "`modelc releases --rules` writes this page from `schema/releases.schema`; change that file,\n"
    "not this one.\n"
    "\n"
    "## Binaries\n"
    "\n"
    "| Release | `load` refuses |\n"
    "|---|---|\n";

static const char adding[] =
    "\n## Adding a release\n"
    "\n"
    "1. List it in `schema/releases.schema`; [schema.md](schema.md#releases) has the syntax.\n"
    "2. Give what its XML gained or lost `since=` or `until=` in `schema/mjcf.schema`. `check` "
    "and\n"
    "   `save` now work for it.\n"
    "3. Do the same for its sizes, arrays and settings in `schema/model.schema`, and mark the\n"
    "   release `binary`.\n"
    "4. Compare with that release, as [testing.md](testing.md) describes. Each behaviour that\n"
    "   changed becomes a rule, which the code that it concerns asks for by name, and a test. A\n"
    "   release that changes none needs no C.\n"
    "5. Store a binary of it under `test/released/`, and write this page again.\n";

static void write_releases(mdl_buffer *out) {
  for (size_t i = 0; i < mdl_known_release_count; i++) {
    const mdl_known_release *release = &mdl_known_releases[i];
    if (release->binary) {
      mdl_buffer_format(out, "| %s | %s |\n", release->name, release->lacks);
    }
  }
  const char *separator = "\nThese have XML only, so `check` and `save` work for them: ";
  for (size_t i = 0; i < mdl_known_release_count; i++) {
    if (!mdl_known_releases[i].binary) {
      mdl_buffer_format(out, "%s%s", separator, mdl_known_releases[i].name);
      separator = ", ";
    }
  }
  mdl_buffer_string(out, ".\n");
}

// A topic may be stated in several places of the schema, and is listed once.
static void write_topic(mdl_buffer *out, size_t first) {
  const char *topic = mdl_rules[first].topic;
  for (size_t i = 0; i < first; i++) {
    if (strcmp(mdl_rules[i].topic, topic) == 0) {
      return;
    }
  }
  mdl_buffer_format(out, "\n### %s\n\n| Rule | Holds in | Meaning |\n|---|---|---|\n", topic);
  for (const mdl_rule *rule = mdl_rules + first; rule < mdl_rules + MDL_RULE_COUNT; rule++) {
    if (strcmp(rule->topic, topic) == 0) {
      mdl_buffer_format(out, "| `%s` | %s | %s%s |\n", rule->name,
                        mdl_show_releases(rule->releases).text, rule->engine ? "*Engine.* " : "",
                        rule->sentence);
    }
  }
}

void mdl_write_releases(mdl_buffer *out, const mdl_outline *outline) {
  (void)outline;
  mdl_buffer_string(out, introduction);
  write_releases(out);
  mdl_buffer_string(out,
                    "\n## What differs\n\nA rule marked *Engine* changes the simulation, so no "
                    "compiler can undo it.\n");
  for (size_t i = 0; i < MDL_RULE_COUNT; i++) {
    write_topic(out, i);
  }
  mdl_buffer_string(out, adding);
}
