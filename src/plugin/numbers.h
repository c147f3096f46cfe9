// The numbers in a plugin's configuration.
#ifndef MDL_PLUGIN_NUMBERS_H
#define MDL_PLUGIN_NUMBERS_H

// Read up to `capacity` numbers. Returns how many, or -1 if something else follows them.
int mdl_plugin_numbers(const char *text, double *numbers, int capacity);

#endif
