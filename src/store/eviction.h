/* Which games go, and when. Each back end finds and removes them in its own way. */
#ifndef STORE_EVICTION_H
#define STORE_EVICTION_H

#include "store/batcher.h"

enum {
    STORE_IDLE_MS = 60 * 60 * 1000, /* after this an unfinished game may make room for a new one */
    STORE_GAME_OVERHEAD = 128,      /* bytes charged to each game for its row and index entries */
    STORE_SLICE = 256,              /* games that upkeep handles before commits get a turn */
};

typedef enum removal_cause {
    REMOVED_EXPIRED,
    REMOVED_ENDED, /* to make room */
    REMOVED_IDLE,  /* to make room */
    REMOVAL_CAUSES,
} removal_cause;

/* Opens a query for idle games. It hops from one count to the next, past the games in play. */
#define EACH_COUNT_OF(moves)                                                                       \
    "WITH RECURSIVE counts (moves) AS ("                                                           \
    "  SELECT min(" moves ") FROM games WHERE NOT ended"                                           \
    "  UNION ALL"                                                                                  \
    "  SELECT (SELECT min(" moves ") FROM games WHERE NOT ended AND " moves " > counts.moves)"     \
    "  FROM counts WHERE moves IS NOT NULL)"

/*
 * Opens a statement that goes on to choose games by `id`. A sealed attempt cannot be seen until its
 * challenge closes, so it ages from then. If the close is after ?1, the attempt is made active at
 * the close or at ?3, the present, whichever is earlier. A join might read all of `plays`.
 */
#define RENEW_SEALED_ATTEMPTS                                                                      \
    "UPDATE games SET active_ms ="                                                                 \
    "  (SELECT CASE WHEN closes_ms < ?3 THEN closes_ms ELSE ?3 END FROM plays WHERE game = id)"    \
    " WHERE ended AND (SELECT closes_ms FROM plays WHERE game = id AND shares_board) > ?1 AND "

/* Games, and the bytes of their histories. Those that are kept are not counted. */
typedef struct store_usage {
    int64_t games;
    int64_t bytes;
} store_usage;

void store_report_usage(store *db, store_usage usage);

/* How far past each limit the store would be with the new games of `work`: zero or less if not. */
store_usage store_excess(const store *db, store_usage usage, batch work);

static inline bool store_is_over(store_usage excess)
{
    return excess.games > 0 || excess.bytes > 0;
}

/* Counts the removal of a game of `size` bytes against an excess. */
static inline void store_deduct(store_usage *excess, int64_t size)
{
    excess->games--;
    excess->bytes -= size + STORE_GAME_OVERHEAD;
}

/* How much of the store's counts of removals the log has been told. */
typedef struct removal_log {
    uint64_t told[REMOVAL_CAUSES];
    uint64_t untold; /* in all, at the last look */
    int64_t untold_since_us, quiet_until_us;
} removal_log;

/* Logs the removals since the last such line, if there were any. store_expire() sees to it. */
void store_log_removals(store *db);

/* Removes a slice of the games whose time is up. Returns whether more may be waiting. */
bool store_expire(store *db, sql *connection);

/*
 * Evicts games against an excess, and returns whether it stopped at the end of a slice. If it runs
 * out of games that may go, the last of `starts` are refused, and left out of it.
 */
bool store_make_room(store *db, sql *connection, store_usage excess, batch *starts);

#endif
