/* What an operator has given as the place of a SQLite database, which may be a mistake. */
#ifndef STORE_SQLITE_LOCATION_H
#define STORE_SQLITE_LOCATION_H

#include <stdbool.h>

/* Also true of a libpq connection string. */
bool location_is_url(const char *location);

/* As a message may show it: a URL can hold a password. */
const char *location_label(const char *location);

#endif
