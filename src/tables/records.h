/*
 * The lists of best times, one for each category: fastest first, and the earlier of a tie first. A
 * game is kept for as long as its record stands.
 */
#ifndef TABLES_RECORDS_H
#define TABLES_RECORDS_H

#include "game/snapshot.h"
#include "tables/category.h"

typedef struct record {
    id game;
    category category;
    char player[PLAYER_SIZE]; /* empty for none; an account's current name */
    bool is_owned;
    id account;
    int64_t time_ms;
    int64_t date_ms;
    int score;
    int hints_used;
    int bbbv;
    int rank; /* in a listing: its place, from 1, in its unfiltered list */
} record;

/* Returns its rank, and drops the slowest from a list that is full; 0 if it is too slow for one. */
int records_enter(sql *db, const record *entered, int max_records);

/* Notes beside a won game that its owner was banned. */
void records_note_barred(sql *db, const id *game);

void records_rename(sql *db, const id *game, const char *player);
void records_rename_account(sql *db, const id *owner, const char *name);

/* A name as it was asked for, and as NFC: older records were stored as they were spelled. */
typedef struct player_names {
    const char *sent, *composed;
} player_names;

/* Narrows the removal of a player's records. */
typedef struct record_scope {
    const ms_difficulty *difficulty; /* NULL for any */
    int64_t since_ms;
} record_scope;

bool records_exist_for(sql *db, const id *owner);

/* These return how many they removed. */
int64_t records_remove_account(sql *db, const id *owner);
int64_t records_remove_game(sql *db, const id *game);
int64_t records_remove_player(sql *db, player_names player, record_scope scope);
int64_t records_cut(sql *db, int max_records);

/* Enters them all in the counts of ranks.h, which must be empty. */
void records_count_all(sql *db);

typedef struct record_filter {
    player_names player; /* NULLs for anyone */
    int max_hints;       /* -1 for any */
    int limit, offset;
} record_filter;

/* Adds a page of the records that match to an array, and returns how many match in all. */
int64_t records_list(sql *db, category listed, const record_filter *filter, buffer *page);

#endif
