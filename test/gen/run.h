// Runs the built generator on a schema given as text.
#ifndef MDL_TEST_GEN_RUN_H
#define MDL_TEST_GEN_RUN_H

typedef struct test_generated {
  const char *output;  // NULL if no file was left
  const char *errors;
} test_generated;

// Fails the test unless the run either succeeds in silence, or fails and leaves no output behind,
// not even an older one. Errors name the schema "test.schema".
test_generated test_generate(const char *kind, const char *schema);

#endif
