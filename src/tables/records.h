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
    char player[PLAYER_SIZE]; /* empty for none */
    int64_t time_ms;
    int64_t date_ms;
    int score;
    int hints_used;
    int bbbv;
    int rank; /* in a listing: its place, from 1, in its unfiltered list */
} record;

/* Returns its rank, and drops the slowest from a list that is full; 0 if it is too slow for one. */
int records_enter(sql *db, const record *entered, int max_records);

void records_rename(sql *db, const id *game, const char *player);

/* These three return how many they removed. */
int64_t records_remove_game(sql *db, const id *game);
int64_t records_remove_player(sql *db, const char *player);
int64_t records_cut(sql *db, int max_records);

typedef struct record_filter {
    const char *player; /* NULL for anyone */
    int max_hints;      /* -1 for any */
    int limit, offset;
} record_filter;

/* Adds a page of the records that match to an array, and returns how many match in all. */
int64_t records_list(sql *db, category listed, const record_filter *filter, buffer *page);

#endif
