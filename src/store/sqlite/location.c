#include "store/sqlite/location.h"

#include <string.h>
#include <unistd.h>

bool location_is_url(const char *location)
{
    /* Release 1.0.0 made a file of such a name, and may have stored games in it. */
    if (strstr(location, "dbname=") && access(location, F_OK) != 0)
        return true;
    return strstr(location, "://") || strstr(location, "password=");
}

/* As in USER:PASSWORD@HOST, however the URL around it was mistyped. */
static bool may_hold_password(const char *location)
{
    const char *colon = strchr(location, ':');

    return location_is_url(location) || (colon && strchr(colon, '@'));
}

const char *location_label(const char *location)
{
    return may_hold_password(location) || *location == '\0' ? "the database" : location;
}
