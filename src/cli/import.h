// The commands that need heavy libraries, and so are carried out by the program modelc-import.
// Both programs describe them alike. In modelc they are run by delegate.c.
#ifndef MODELC_IMPORT_H
#define MODELC_IMPORT_H

#include "cli.h"

extern const cli_command cli_import_command;
extern const cli_command cli_xacro_command;

cli_status cli_run_import(const cli_args *args);
cli_status cli_run_xacro(const cli_args *args);

#endif
