/* The commands `check` and `salvage`. Each prints a line for every fault, and then a summary. */
#ifndef DAMAGE_H
#define DAMAGE_H

#include "base/failure.h"

/* These return whether they got to the end. */
bool damage_check(const char *location, bool *is_damaged, failure *why);
bool damage_salvage(const char *location, const char *to, failure *why);

#endif
