#include "store/sqlite/location.h"

#include <string.h>

bool location_is_url(const char *location)
{
    return strstr(location, "://") || strstr(location, "password=");
}

const char *location_label(const char *location)
{
    return location_is_url(location) || *location == '\0' ? "the database" : location;
}
