/* An account's history: a row for each game that it has begun, which outlives the game. */
#ifndef TABLES_PLAYS_H
#define TABLES_PLAYS_H

#include "game/snapshot.h"
#include "tables/category.h"

#include <minesweeper/game.h>

enum {
    PLAYS_KEPT = 1000, /* for each account */
    PLAY_BYTES = 200,  /* what a row counts towards --max-db-mb */
};

/* In a statement on any table with the column `game`: whether that game is still stored. */
#define HAS_REPLAY SQL_HAS_ROW("games WHERE games.id = game")

typedef struct play {
    id game;
    id account;
    id salt;           /* see token_game_id() */
    category category; /* with no difficulty for a custom board */
    ms_size size;
    bool was_ranked; /* at its start */
    ms_status status;
    int64_t started_ms;
    game_attempt attempt; /* its `is_race` is not stored */

    /* Once it has ended. */
    int64_t ended_ms, time_ms;
    int progress, bbbv, hints_used;
    bool is_counted; /* a win that is fit for the leaderboards */

    /* In a listing. */
    bool has_replay;
    int64_t closed_early_ms; /* see sight.h */
} play;

/* False if the game has no row. */
bool plays_find(sql *db, const id *game, play *found);

/* ---- These need the account's lock. ---- */

/* Adds the row of a new game, and drops those that are no longer among the latest. */
void plays_add(sql *db, const play *begun);

/* Writes how a game ended. */
void plays_finish(sql *db, const play *ended);

void plays_remove(sql *db, const id *game);
void plays_remove_all(sql *db, const id *owner);

/* ---- These do not. ---- */

void plays_note_first_dig(sql *db, const id *game);

/* Removes the row if the game is still undug, and returns whether it was. */
bool plays_remove_undug(sql *db, const id *game);

/*
 * Adds the ids of an account's unfinished games to an array, oldest first, leaving out attempts.
 * Returns how many.
 */
int plays_list_unfinished(sql *db, const id *owner, buffer *games);

/* The same for those of them that are in `abandoned`, in any order. */
int plays_list_abandoned(sql *db, const id *owner, buffer *games);

/* Whether plays_list_unfinished() would find more than `most`. */
bool plays_have_unfinished_over(sql *db, const id *owner, int most);

/* How many attempts an account has in play, at challenges that are still open. */
int64_t plays_count_attempts(sql *db, const id *owner, int64_t now_ms);

/* Adds the ids of up to `most` attempts that are unfinished past their close. Returns how many. */
int plays_list_overdue(sql *db, int64_t now_ms, int most, buffer *games);

/* The same, for all of one account's. */
int plays_list_overdue_of(sql *db, const id *owner, int64_t now_ms, buffer *games);

typedef struct play_filter {
    id account;
    bool only_ended; /* and no attempt whose challenge is open at `now_ms` */
    int64_t now_ms;
    const id *challenge;    /* or NULL for any game */
    int status;             /* an ms_status, or -1 for any */
    const char *difficulty; /* "" for custom boards, NULL for any */
    int no_guess;           /* or -1 for either */
    int limit, offset;
} play_filter;

/* Adds a page of the rows that match to an array, newest first. Returns how many match in all. */
int64_t plays_list(sql *db, const play_filter *filter, buffer *page);

/* The fastest counted win among an account's rows that ended within those times. */
bool plays_find_best(sql *db, const id *owner, category within, int64_t from_ms, int64_t until_ms,
                     play *found);

/* For making room: when the oldest ended game began (0 if none), and removing the oldest rows. */
int64_t plays_oldest_ms(sql *db, int64_t now_ms);
int64_t plays_purge(sql *db, int64_t until_ms, int most);

#endif
