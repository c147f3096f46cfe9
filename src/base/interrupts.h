// Putting off Ctrl-C and its like while temporary files exist. No handler is installed: the
// calling thread blocks the signals, so a program with other threads must block them there too.
#ifndef MDL_BASE_INTERRUPTS_H
#define MDL_BASE_INTERRUPTS_H

#include <signal.h>
#include <stdbool.h>

// Returns the signal mask that the thread had, for the other two functions.
sigset_t mdl_interrupts_defer(void);

// Whether a signal has come that will end the process as soon as it is let through.
bool mdl_interrupted(const sigset_t *old_mask);

void mdl_interrupts_resume(const sigset_t *old_mask);

#endif
