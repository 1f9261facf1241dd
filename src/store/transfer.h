/* How a whole database passes from SQLite to PostgreSQL. */
#ifndef STORE_TRANSFER_H
#define STORE_TRANSFER_H

#include "store/backend.h"

/* Is told the number of games, then given every game, then every record. False stops the export. */
typedef struct transfer_sink {
    void (*expect)(struct transfer_sink *sink, int64_t games);
    bool (*add_game)(struct transfer_sink *sink, const stored_game *game);
    bool (*add_record)(struct transfer_sink *sink, const store_record *record);
} transfer_sink;

/* False if the database could not be read. It is locked meanwhile, so no server can be using it. */
bool sqlite_export(const char *location, transfer_sink *sink, failure *why);

/* As store_copy(), for a URL that is PostgreSQL's. */
bool postgres_import(const char *location, const char *url,
                     void (*progress)(int64_t done, int64_t total), failure *why);

#endif
