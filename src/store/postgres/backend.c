#include "store/backend.h"

static bool open_store(store *db, failure *why)
{
    (void)db;
    return store_refuse_postgres(why);
}

const store_backend postgres_backend = {.shared = true, .open = open_store};
