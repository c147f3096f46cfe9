// Sorting the command line into files and flags. Flags may follow files, and `--` ends them.
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static const cli_flag universal_flags[] = {
    {.name = "help", .letter = 'h'}, {.name = "version"}, {0}};

// `word` is `--name`, `--name=value`, `-x` or `-xvalue`. Sets `*attached` to such a value.
static const cli_flag *find_in(const cli_flag *flags, const char *word, const char **attached) {
  for (const cli_flag *flag = flags; flag && flag->name; flag++) {
    const size_t length = strlen(flag->name);
    if (word[1] == '-' && strncmp(word + 2, flag->name, length) == 0 &&
        (!word[2 + length] || word[2 + length] == '=')) {
      *attached = word[2 + length] ? word + 3 + length : NULL;
      return flag;
    }
    if (word[1] == flag->letter && (!word[2] || flag->value)) {
      *attached = word[2] ? word + 2 : NULL;
      return flag;
    }
  }
  return NULL;
}

static const cli_flag *find_flag(const cli_command *command, const char *word,
                                 const char **attached) {
  const cli_flag *flag = find_in(command->flags, word, attached);
  flag = flag ? flag : find_in(universal_flags, word, attached);
  flag = flag || !command->reads_models ? flag : find_in(cli_model_flags, word, attached);
  if (!flag) {
    cli_fail("'%s' has no option '%s'; 'modelc %s --help' lists its options", command->name, word,
             command->name);
  }
  return flag;
}

bool cli_parse(const cli_command *command, char **words, size_t count, cli_args *args) {
  *args = (cli_args){.command = command,
                     .files = cli_allocate(NULL, count, sizeof(const char *)),
                     .settings = cli_allocate(NULL, count, sizeof(cli_setting)),
                     .options = MDL_OPTIONS_INIT};
  bool only_files = false;
  for (size_t i = 0; i < count; i++) {
    const char *word = words[i];
    if (only_files || word[0] != '-' || !word[1]) {
      args->files[args->file_count++] = word;
      continue;
    }
    if (strcmp(word, "--") == 0) {
      only_files = true;
      continue;
    }
    const char *value = NULL;
    const cli_flag *flag = find_flag(command, word, &value);
    if (!flag) {
      return false;
    }
    if (flag->value && !value && i + 1 < count) {
      value = words[++i];
    }
    if (flag->value ? !value || !*value : value != NULL) {
      cli_fail(flag->value ? "--%s needs a value" : "--%s takes no value", flag->name);
      return false;
    }
    args->settings[args->setting_count++] = (cli_setting){flag, value ? value : ""};
  }
  return true;
}

void cli_args_free(cli_args *args) {
  mdl_inputs_free(args->options.inputs);
  mdl_plugins_free(args->plugins);
  free((void *)args->options.packages);
  free((void *)args->files);
  free(args->settings);
}

const char *cli_next_value(const cli_args *args, const char *name, size_t *cursor) {
  while (*cursor < args->setting_count) {
    const cli_setting *setting = &args->settings[(*cursor)++];
    if (strcmp(setting->flag->name, name) == 0) {
      return setting->value;
    }
  }
  return NULL;
}

const char *cli_value(const cli_args *args, const char *name) {
  const char *last = NULL;
  size_t cursor = 0;
  for (const char *value = NULL; (value = cli_next_value(args, name, &cursor)) != NULL;) {
    last = value;
  }
  return last;
}
