#include "tables/records.h"

#include "tables/bests.h"
#include "tables/ranks.h"

#include <stdio.h>

#define COLUMNS "game, player, time_ms, date_ms, score, hints_used, bbbv, account"
#define IN_LIST " FROM records WHERE difficulty = ?1 AND no_guess = ?2"
#define BY_RANK " ORDER BY time_ms, date_ms, game"

/* A category's list, as ranks.c knows it: in SQL, and in C. */
#define LIST_NAME "'records ' || difficulty || CASE WHEN no_guess THEN ' no-guess' ELSE '' END"

typedef struct list_name {
    char text[64];
} list_name;

static list_name name_of(category listed)
{
    list_name name;

    (void)snprintf(name.text, sizeof name.text, "records %s%s", listed.difficulty->name,
                   listed.no_guess ? " no-guess" : "");
    return name;
}

static record read_record(sql_rows *row, category listed)
{
    record read = {
        .game = sql_id(row, 0),
        .category = listed,
        .time_ms = sql_int(row, 2),
        .date_ms = sql_int(row, 3),
        .score = (int)sql_int(row, 4),
        .hints_used = (int)sql_int(row, 5),
        .bbbv = (int)sql_int(row, 6),
        .is_owned = !sql_column(row, 7, SQL_TYPE_ID).is_null,
        .account = sql_id(row, 7),
    };

    sql_text(row, 1, read.player, sizeof read.player);
    return read;
}

/* ---- Removing ---- */

/* The game comes first, as it does for whoever renames its record. */
typedef struct removal {
    const char *release_games, *uncount, *delete_rows;
} removal;

#define RELEASE_GAMES "UPDATE games SET kept = " GAME_IS_PINNED " WHERE "
#define REMOVAL(condition)                                                                         \
    {                                                                                              \
        .release_games = RELEASE_GAMES "id IN (SELECT game FROM records WHERE " condition ")",     \
        .uncount = RANKS_COUNT_ALL(LIST_NAME, "records WHERE " condition, "-1"),                   \
        .delete_rows = "DELETE FROM records WHERE " condition,                                     \
    }

static int64_t remove_all(sql *db, const removal *statements, const sql_value *values)
{
    category_lock_all(db);
    sql_run_with(db, statements->release_games, values);
    sql_run_with(db, statements->uncount, values);
    ranks_drop_empty(db);
    return sql_run_with(db, statements->delete_rows, values);
}

int64_t records_remove_game(sql *db, const id *game)
{
    static const removal of_game = REMOVAL("game = ?1");

    return remove_all(db, &of_game, (sql_value[]){SQL_ID(game), {0}});
}

#define OF_PLAYER "player IN (?1, ?2) AND (?3 IS NULL OR difficulty = ?3) AND date_ms >= ?4"
#define DOOMED "'\t'" /* no name has a control character */

/*
 * Naming a record takes no lock on its category, so the records of a name could change between one
 * statement of a removal and the next. One statement therefore marks those that are to go.
 */
int64_t records_remove_player(sql *db, player_names player, record_scope scope)
{
    static const char lock_games[] =
        "UPDATE games SET kept = true WHERE id IN (SELECT game FROM records WHERE " OF_PLAYER ")";
    static const removal marked = REMOVAL("player = " DOOMED);
    const sql_value values[] = {SQL_TEXT(player.sent),
                                SQL_TEXT(player.composed),
                                SQL_TEXT(scope.difficulty ? scope.difficulty->name : NULL),
                                SQL_INT(scope.since_ms),
                                {0}};

    category_lock_all(db);
    sql_run_with(db, lock_games, values);
    sql_run_with(db, "UPDATE records SET player = " DOOMED " WHERE " OF_PLAYER, values);
    return remove_all(db, &marked, (sql_value[]){{0}});
}

int64_t records_cut(sql *db, int max_records)
{
    static const removal beyond =
        REMOVAL("difficulty = ?1 AND no_guess = ?2 AND (time_ms, date_ms, game) >="
                " (SELECT time_ms, date_ms, game" IN_LIST BY_RANK " LIMIT 1 OFFSET ?3)");
    int64_t removed = 0;
    category each;

    for (size_t index = 0; category_at(index, &each); index++) {
        if (ranks_total(db, name_of(each).text) > max_records)
            removed += remove_all(db, &beyond,
                                  (sql_value[]){SQL_CATEGORY(each), SQL_INT(max_records), {0}});
    }
    return removed;
}

/* ---- Entering ---- */

static void drop_slowest(sql *db, category listed)
{
    sql_rows last = sql_query(db,
                              "SELECT game, time_ms" IN_LIST
                              " ORDER BY time_ms DESC, date_ms DESC, game DESC LIMIT 1",
                              SQL_CATEGORY(listed));

    if (!sql_next(&last))
        return;

    id game = sql_id(&last, 0);
    int64_t time_ms = sql_int(&last, 1);
    sql_stop(&last);
    sql_run(db, RELEASE_GAMES "id = ?1", SQL_ID(&game));
    sql_run(db, "DELETE FROM records WHERE game = ?1", SQL_ID(&game));
    ranks_count(db, name_of(listed).text, time_ms, -1);
}

/* A new record is nearly always the latest of its tie, so those after it are the ones to count. */
static int64_t rank_of_new(sql *db, const char *list, const record *entered)
{
    return 1 + ranks_faster(db, list, entered->time_ms + 1) -
           sql_number(db,
                      "SELECT count(*)" IN_LIST " AND time_ms = ?3 AND (date_ms, game) > (?4, ?5)",
                      SQL_CATEGORY(entered->category), SQL_INT(entered->time_ms),
                      SQL_INT(entered->date_ms), SQL_ID(&entered->game));
}

static bool is_too_slow(sql *db, const char *list, const record *entered, int max_records)
{
    return !sql_number(db, "SELECT 1" IN_LIST " AND time_ms >= ?3 ORDER BY time_ms LIMIT 1",
                       SQL_CATEGORY(entered->category), SQL_INT(entered->time_ms)) &&
           ranks_total(db, list) >= max_records;
}

int records_enter(sql *db, const record *entered, int max_records)
{
    list_name list = name_of(entered->category);

    /* Most wins are too slow for a full list, and need not wait for the lock to learn it. */
    if (is_too_slow(db, list.text, entered, max_records))
        return 0;
    category_lock(db, entered->category);

    int64_t rank = rank_of_new(db, list.text, entered);
    if (rank > max_records)
        return 0;
    if (ranks_total(db, list.text) >= max_records)
        drop_slowest(db, entered->category);
    sql_run(db,
            "INSERT INTO records (difficulty, no_guess, " COLUMNS ")"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            SQL_CATEGORY(entered->category), SQL_ID(&entered->game), SQL_TEXT(entered->player),
            SQL_INT(entered->time_ms), SQL_INT(entered->date_ms), SQL_INT(entered->score),
            SQL_INT(entered->hints_used), SQL_INT(entered->bbbv),
            SQL_ID(entered->is_owned ? &entered->account : NULL));
    ranks_count(db, list.text, entered->time_ms, 1);
    sql_run(db, "UPDATE games SET kept = true, record_rank = ?2 WHERE id = ?1",
            SQL_ID(&entered->game), SQL_INT(rank));
    return (int)rank;
}

void records_note_barred(sql *db, const id *game)
{
    sql_run(db, "UPDATE games SET record_rank = ?2 WHERE id = ?1", SQL_ID(game),
            SQL_INT(RECORD_BARRED));
}

void records_rename(sql *db, const id *game, const char *player)
{
    sql_run(db, "UPDATE records SET player = ?2 WHERE game = ?1", SQL_ID(game), SQL_TEXT(player));
}

bool records_exist_for(sql *db, const id *owner)
{
    return sql_number(db, "SELECT 1 FROM records WHERE account = ?1 LIMIT 1", SQL_ID(owner));
}

void records_rename_account(sql *db, const id *owner, const char *name)
{
    if (!records_exist_for(db, owner))
        return;
    category_lock_all(db);
    sql_run(db, "UPDATE records SET player = ?2 WHERE account = ?1", SQL_ID(owner), SQL_TEXT(name));
}

int64_t records_remove_account(sql *db, const id *owner)
{
    static const removal of_account = REMOVAL("account = ?1");

    return records_exist_for(db, owner)
               ? remove_all(db, &of_account, (sql_value[]){SQL_ID(owner), {0}})
               : 0;
}

void records_count_all(sql *db)
{
    sql_run(db, RANKS_COUNT_ALL(LIST_NAME, "records", "1"));
}

/* ---- Listing ---- */

static int64_t list_everyone(sql *db, category listed, const record_filter *filter, buffer *page)
{
    list_name list = name_of(listed);
    rank_place first;

    if (ranks_find(db, list.text, filter->offset, &first)) {
        sql_rows rows = sql_query(
            db, "SELECT " COLUMNS IN_LIST " AND time_ms >= ?3" BY_RANK " LIMIT ?4 OFFSET ?5",
            SQL_CATEGORY(listed), SQL_INT(first.time_ms), SQL_INT(filter->limit),
            SQL_INT(first.ties_before));

        while (sql_next(&rows)) {
            record found = read_record(&rows, listed);

            found.rank = filter->offset + rows.row + 1;
            buffer_add(page, &found, sizeof found);
        }
    }
    return ranks_total(db, list.text);
}

/* Counts on from `previous` if that has the same time, so a page reads a long tie only once. */
static int rank_after(sql *db, const record *previous, const record *found)
{
    bool is_tied = previous->rank > 0 && previous->time_ms == found->time_ms;
    int64_t before = is_tied ? previous->rank - 1
                             : ranks_faster(db, name_of(found->category).text, found->time_ms);

    return (int)(before +
                 sql_number(db,
                            "SELECT count(*)" IN_LIST " AND time_ms = ?3"
                            " AND (date_ms, game) >= (?4, ?5) AND (date_ms, game) <= (?6, ?7)",
                            SQL_CATEGORY(found->category), SQL_INT(found->time_ms),
                            SQL_INT(is_tied ? previous->date_ms : INT64_MIN),
                            SQL_ID(&previous->game), SQL_INT(found->date_ms),
                            SQL_ID(&found->game)));
}

typedef struct search {
    const char *count, *select;
} search;

#define SEARCH(condition)                                                                          \
    {                                                                                              \
        .count = "SELECT count(*)" IN_LIST " AND hints_used <= ?3" condition,                      \
        .select = "SELECT " COLUMNS IN_LIST " AND hints_used <= ?3" condition BY_RANK              \
                  " LIMIT ?6 OFFSET ?7",                                                           \
    }

/* One name is found by its index, in order of rank. */
static const search *search_for(player_names player)
{
    static const search anyone = SEARCH("");
    static const search one_name = SEARCH(" AND player = ?4");
    static const search two_names = SEARCH(" AND player IN (?4, ?5)");

    if (!player.sent)
        return &anyone;
    return strcmp(player.sent, player.composed) == 0 ? &one_name : &two_names;
}

static int64_t list_some(sql *db, category listed, const record_filter *filter, buffer *page)
{
    const search *statements = search_for(filter->player);
    const sql_value values[] = {
        SQL_CATEGORY(listed),
        SQL_INT(filter->max_hints < 0 ? INT64_MAX : filter->max_hints),
        SQL_TEXT(filter->player.sent),
        SQL_TEXT(filter->player.composed),
        SQL_INT(filter->limit),
        SQL_INT(filter->offset),
        {0},
    };
    sql_rows rows = sql_query_with(db, statements->select, values);
    record previous = {0};

    while (sql_next(&rows)) {
        record found = read_record(&rows, listed);

        found.rank = rank_after(db, &previous, &found);
        buffer_add(page, &found, sizeof found);
        previous = found;
    }
    return sql_number_with(db, statements->count, values);
}

int64_t records_list(sql *db, category listed, const record_filter *filter, buffer *page)
{
    bool is_filtered = filter->player.sent || filter->max_hints >= 0;
    int64_t total = (is_filtered ? list_some : list_everyone)(db, listed, filter, page);

    sql_check_buffer(db, page);
    return total;
}
