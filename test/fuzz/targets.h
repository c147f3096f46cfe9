// One entry function for each parser, shared by libFuzzer and by the tests that replay inputs.
#ifndef MDL_TEST_FUZZ_TARGETS_H
#define MDL_TEST_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef HAVE_IMPORT
enum { FUZZ_TARGET_COUNT = 21 };
#else
enum { FUZZ_TARGET_COUNT = 18 };
#endif
enum { FUZZ_PROBLEM_SIZE = 512 };

typedef struct fuzz_outcome {
  bool accepted;
  char problem[FUZZ_PROBLEM_SIZE];  // a promise that was broken; empty if none was
} fuzz_outcome;

typedef struct fuzz_target fuzz_target;
struct fuzz_target {
  const char *name;
  void (*run)(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome);
  const char *host;  // for an asset's format: a model that reads the input as its only file
};

extern const fuzz_target fuzz_targets[FUZZ_TARGET_COUNT];

// Only in a build with modelc-import.
void fuzz_import(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome);
void fuzz_xacro(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome);

// The generator prints its errors to standard error.
void fuzz_schema(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome);

#endif
