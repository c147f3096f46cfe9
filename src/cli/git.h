// Running git, without a shell.
#ifndef MODELC_GIT_H
#define MODELC_GIT_H

#include "cli.h"

// Run git with `arguments`, which end with NULL, and `input`, which is one short line or empty.
// Return its terminated output, which the caller frees, and set `*size` unless that is NULL.
// Return NULL if it fails; errno is then 0 unless git could not be started. One thread at a time.
char *cli_git(const char *const *arguments, const char *input, size_t *size);

// The same without input, for an answer of one line, which loses its line end.
char *cli_git_line(const char *const *arguments);

#endif
