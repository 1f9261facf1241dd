/* Challenges and their boards. Who has entered them is in entries.h. */
#ifndef TABLES_CHALLENGES_H
#define TABLES_CHALLENGES_H

#include "game/snapshot.h"
#include "tables/accounts.h"
#include "tables/category.h"

enum {
    CHALLENGE_MOST_BOARDS = 500,
    CHALLENGE_TITLE_CHARACTERS = 64,
    CHALLENGE_TITLE_SIZE = CHALLENGE_TITLE_CHARACTERS * 4 + 1,
    RACE_MOST_ENTRANTS = 100,
    /* A race is followed for this long after it closes, for its rematch. No purge comes sooner. */
    RACE_AFTERMATH_MS = 60 * 1000,
};

typedef enum challenge_phase {
    PHASE_WAITING,
    PHASE_OPEN,
    PHASE_CLOSED,
} challenge_phase;

typedef struct challenge {
    id id;
    id salt; /* see challenge_salt() */
    char title[CHALLENGE_TITLE_SIZE];
    category category; /* with no difficulty for a custom board */
    ms_size size;
    int boards;
    bool deals_own; /* each entrant gets boards of their own */
    bool is_race;
    int seconds;
    int64_t created_ms;
    int64_t opens_ms;  /* 0 until a race is started */
    int64_t closes_ms; /* for a race that is not started, when it will be given up */
    bool was_played;

    bool has_host; /* who is neither erased nor banned */
    id host;
    char host_name[ACCOUNT_NAME_SIZE];

    bool is_rematch, has_rematch;
    id follows, rematch;
} challenge;

challenge_phase challenge_phase_at(const challenge *held, int64_t now_ms);

/* A day's daily, as it is before anyone has asked for it. */
challenge challenge_of_day(int64_t day, int utc_offset_minutes);

/* With an entrant's token this gives the gameId of their attempt: see token_game_id(). */
id challenge_salt(const challenge *held, int board);

/* Each is false if there is no such challenge. The second holds its lock. */
bool challenges_find(sql *db, const id *wanted, challenge *found);
bool challenges_lock(sql *db, const id *wanted, challenge *found);

/* Gives it its salt. False if its id is taken, or the race that it follows has a rematch. */
bool challenges_add(sql *db, challenge *added);

/* Adds a page of those that an account hosts or has entered to an array. Returns their total. */
int64_t challenges_list(sql *db, const id *member, int limit, int offset, buffer *page);

/* When a race closed, if that was before `due_ms`; or else 0. */
int64_t challenges_closed_early_ms(sql *db, const id *race, int64_t due_ms);

/* False if it has yet to be dealt. */
bool challenges_find_board(sql *db, const challenge *held, int number, dealt_board *found);

/* ---- These need the challenge's lock. ---- */

/* False if another was there first. */
bool challenges_add_board(sql *db, const challenge *held, int number, const dealt_board *dealt);

void challenges_set_times(sql *db, challenge *held, int64_t opens_ms, int64_t closes_ms);
void challenges_note_played(sql *db, const challenge *held);
void challenges_clear_host(sql *db, const challenge *held);

/* Counts what belongs to it towards --max-db-mb. */
void challenges_add_bytes(sql *db, const id *held, int64_t bytes);

/* Removes it with all its rows. Its attempts stay, as games of their accounts. */
void challenges_delete(sql *db, const id *deleted);

/* For making room: when the oldest closed (0 if none has), and removing a slice of that one. */
int64_t challenges_oldest_ms(sql *db, int64_t now_ms);
int64_t challenges_purge(sql *db, int64_t until_ms, int most);

#endif
