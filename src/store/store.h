/*
 * Where games and records are kept: SQLite or PostgreSQL behind one interface.
 *
 * To the store a game is a run of bytes that only ever grows. Each commit appends to it and raises
 * its revision by one. No call here waits: a request is queued, and its `done` is called exactly
 * once, later, on one of the store's threads, with no lock held. `done` must be quick, and may
 * queue further requests. The caller keeps a request, and all that it points to, alive until then.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/buffer.h"
#include "base/failure.h"
#include "base/id.h"

enum {
    STORE_PLAYER_SIZE = 32 * 4 + 1, /* 32 code points and a terminator */
    STORE_DIFFICULTY_SIZE = 32,
};

typedef struct store store;

typedef enum store_result {
    STORE_OK,
    STORE_UNCHANGED,   /* a load: the game is still at the revision given */
    STORE_NOT_FOUND,   /* there is no such game, or no longer */
    STORE_CONFLICT,    /* a commit: another server changed the game first */
    STORE_FULL,        /* a new game: at the limits, with nothing that may be removed */
    STORE_UNAVAILABLE, /* nothing was stored or, with PostgreSQL, possibly the whole commit */
} store_result;

/* The head of each kind of request. */
typedef struct store_request {
    void (*done)(struct store_request *request);
    store_result result;
    struct store_request *next; /* the store's */
    int kind;                   /* the store's */
} store_request;

typedef struct store_record {
    id game;
    char difficulty[STORE_DIFFICULTY_SIZE];
    bool no_guess;
    char player[STORE_PLAYER_SIZE]; /* empty for none */
    int64_t time_ms;
    int64_t date_ms;
    int score;
    int hints_used;
    int bbbv;
    int rank; /* in a listing: its place, from 1, in its unfiltered list */
} store_record;

/* Appends to a game, wholly or not at all. A game has at most one commit in flight a server. */
typedef struct store_commit {
    store_request request;
    id game;
    const void *bytes;
    size_t size;
    uint32_t revision; /* the one that the change started from; 0 creates the game */

    int record_rank; /* out: the place that `record` took; 0 if too slow for a full list */
    const store_record *record; /* an existing game's win, to enter with it, or NULL */
    const char *record_player;  /* a new name ("" for none) for its record if it has one, or NULL */

    /* The game after the change, as far as expiry and eviction need it. */
    int64_t active_ms; /* its start or last move, by clock_now_ms() */
    int moves;
    bool ended;
} store_commit;

typedef struct store_load {
    store_request request;
    id game;
    uint32_t revision; /* in: the one that the caller has, or 0. out: the one loaded */
    buffer bytes;      /* out, the caller's to free */
    int record_rank;   /* out: the place that its record took when entered, or 0 */
} store_load;

/* Lists records, fastest first and the earlier of a tie first, one difficulty after another. */
typedef struct store_listing {
    store_request request;
    const char *const *difficulties;
    size_t difficulty_count;
    bool no_guess;
    const char *player; /* NULL for anyone */
    int max_hints;      /* -1 for any */
    int limit, offset;  /* within each difficulty */

    store_record *records; /* out, the caller's to free() */
    size_t count;
    int64_t total; /* of all that match */
} store_listing;

/* Removes a player's records or, if `player` is NULL, a game's. The games then expire as usual. */
typedef struct store_removal {
    store_request request;
    const char *player;
    id game;
} store_removal;

/* How the store keeps the cache above it truthful. Called on the store's threads. */
typedef struct store_listener {
    void *context;
    /*
     * A store that is not shared asks this before it removes a game. False means that the game is
     * in use, and stays for now. True means that the cache has forgotten it; a load queued after
     * that does not find the game, unless the removal failed.
     */
    bool (*release)(void *context, const id *game);
    /*
     * A shared store says that a game may have been changed or removed by another server. NULL
     * stands for any game: notices may have been missed.
     */
    void (*changed)(void *context, const id *game);
} store_listener;

typedef struct store_options {
    const char *location; /* a file, ":memory:" or a postgresql:// URL */
    bool sync_full;
    int64_t game_ttl_ms;
    int64_t max_games;
    int64_t max_bytes;
    int max_records; /* in each list */
} store_options;

/* Opens and migrates the database, and calls clock_anchor() with the time that games go by. */
store *store_open(const store_options *options, const store_listener *listener, failure *why);

/* Finishes every queued request, then closes. */
void store_close(store *db);

/* Whether other servers use the database too, so that a cached game may be out of date. */
bool store_is_shared(const store *db);

/* Whether writes succeed. After a failure the store keeps trying by itself. */
bool store_is_ready(const store *db);

void store_queue_commit(store *db, store_commit *commit);
void store_queue_load(store *db, store_load *load);
void store_queue_listing(store *db, store_listing *listing);
void store_queue_removal(store *db, store_removal *removal);

void store_add_metrics(const store *db, buffer *out);

/* Writes a consistent copy of a SQLite database, which may be in use, replacing `to` atomically. */
bool store_backup(const char *location, const char *to, failure *why);

/* Copies a SQLite database, whole, into PostgreSQL, reporting the games done as it goes. */
bool store_copy(const char *location, const char *to_url,
                void (*progress)(int64_t done, int64_t total), failure *why);

#endif
