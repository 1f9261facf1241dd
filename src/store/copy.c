#include "store/backend.h"

bool store_copy(const char *location, const char *to_url,
                void (*progress)(int64_t done, int64_t total), failure *why)
{
    (void)location;
    (void)to_url;
    (void)progress;
    return store_refuse_postgres(why);
}
