#include "tables/plays.h"

#include "tables/totals.h"

_Static_assert(MS_READY == 0 && MS_PLAYING == 1 && MS_WON == 2 && MS_LOST == 3,
               "a status is stored, and statements name it");

#define UNFINISHED "status < 2"
#define ENDED "status >= 2"
/* Left to choose, SQLite reads all the account's rows. */
#define UNFINISHED_OF_ACCOUNT                                                                      \
    " FROM plays INDEXED BY plays_unfinished WHERE account = ?1 AND " UNFINISHED
#define BEGINNING                                                                                  \
    "game, account, salt, difficulty, no_guess, row_count, col_count, mines, was_ranked, status,"  \
    " started_ms"
#define ATTEMPT "challenge, board, closes_ms, shares_board"
#define CLOSED_EARLY_MS                                                                            \
    "(SELECT closes_ms FROM challenges"                                                            \
    " WHERE id = challenge AND challenges.closes_ms < plays.closes_ms)"
#define SELECT_PLAYS                                                                               \
    "SELECT " BEGINNING ", ended_ms, time_ms, progress, bbbv, hints_used, counted,"                \
    " " ENDED " AND " HAS_REPLAY ", " ATTEMPT ", " CLOSED_EARLY_MS " FROM plays"

static play read_play(sql_rows *row)
{
    category within = category_read(row, 3);

    return (play){
        .game = sql_id(row, 0),
        .account = sql_id(row, 1),
        .salt = sql_id(row, 2),
        .category = within,
        .size = {(int)sql_int(row, 5), (int)sql_int(row, 6), (int)sql_int(row, 7)},
        .was_ranked = within.difficulty && sql_int(row, 8),
        .status = (ms_status)(sql_int(row, 9) & MS_LOST),
        .started_ms = sql_int(row, 10),
        .ended_ms = sql_int(row, 11),
        .time_ms = sql_int(row, 12),
        .progress = (int)sql_int(row, 13),
        .bbbv = (int)sql_int(row, 14),
        .hints_used = (int)sql_int(row, 15),
        .is_counted = sql_int(row, 16),
        .has_replay = sql_int(row, 17),
        .attempt = {.exists = sql_int(row, 19) > 0,
                    .challenge = sql_id(row, 18),
                    .board = (int)sql_int(row, 19),
                    .closes_ms = sql_int(row, 20),
                    .shares_board = sql_int(row, 21)},
        .closed_early_ms = sql_int(row, 22),
    };
}

static bool read_first(sql_rows row, play *found)
{
    if (!sql_next(&row))
        return false;
    *found = read_play(&row);
    return sql_finish(&row);
}

bool plays_find(sql *db, const id *game, play *found)
{
    return read_first(sql_query(db, SELECT_PLAYS " WHERE game = ?1", SQL_ID(game)), found);
}

bool plays_find_best(sql *db, const id *owner, category within, int64_t from_ms, int64_t until_ms,
                     play *found)
{
    return read_first(
        sql_query(db,
                  SELECT_PLAYS " WHERE account = ?1 AND counted AND difficulty = ?2"
                               " AND no_guess = ?3 AND ended_ms >= ?4 AND ended_ms < ?5"
                               " ORDER BY time_ms, ended_ms LIMIT 1",
                  SQL_ID(owner), SQL_CATEGORY(within), SQL_INT(from_ms), SQL_INT(until_ms)),
        found);
}

/* ---- Writing ---- */

/* Takes rows out of the total of bytes, and returns their number. */
static int64_t note_removed(sql *db, int64_t rows)
{
    totals_add(db, TOTAL_BYTES, -rows * PLAY_BYTES);
    return rows;
}

void plays_add(sql *db, const play *begun)
{
    const ms_difficulty *difficulty = begun->category.difficulty;
    const game_attempt *attempt = &begun->attempt;
    int64_t number = 1 + sql_number(db, "SELECT max(number) FROM plays WHERE account = ?1",
                                    SQL_ID(&begun->account));
    int64_t added = sql_run(
        db,
        "INSERT INTO plays (number, " BEGINNING ", " ATTEMPT ")"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)",
        SQL_INT(number), SQL_ID(&begun->game), SQL_ID(&begun->account), SQL_ID(&begun->salt),
        SQL_TEXT(difficulty ? difficulty->name : ""), SQL_BOOL(begun->category.no_guess),
        SQL_INT(begun->size.rows), SQL_INT(begun->size.cols), SQL_INT(begun->size.mines),
        SQL_BOOL(begun->was_ranked), SQL_INT(begun->status), SQL_INT(begun->started_ms),
        SQL_ID(attempt->exists ? &attempt->challenge : NULL), SQL_INT(attempt->board),
        SQL_INT(attempt->closes_ms), SQL_BOOL(attempt->shares_board));

    /* The sum keeps PostgreSQL from reading every account's rows, through plays_by_age. */
    if (number > PLAYS_KEPT)
        added -= sql_run(db,
                         "DELETE FROM plays WHERE account = ?1 AND 0 + " ENDED " AND number <="
                         " (SELECT number FROM plays WHERE account = ?1"
                         "  ORDER BY number DESC LIMIT 1 OFFSET ?2)",
                         SQL_ID(&begun->account), SQL_INT(PLAYS_KEPT));
    totals_add(db, TOTAL_BYTES, added * PLAY_BYTES);
}

void plays_note_first_dig(sql *db, const id *game)
{
    sql_run(db, "UPDATE plays SET status = 1 WHERE game = ?1", SQL_ID(game));
}

void plays_finish(sql *db, const play *ended)
{
    sql_run(db,
            "UPDATE plays SET status = ?2, ended_ms = ?3, time_ms = ?4, progress = ?5, bbbv = ?6,"
            " hints_used = ?7, counted = ?8 WHERE game = ?1",
            SQL_ID(&ended->game), SQL_INT(ended->status), SQL_INT(ended->ended_ms),
            SQL_INT(ended->time_ms), SQL_INT(ended->progress), SQL_INT(ended->bbbv),
            SQL_INT(ended->hints_used), SQL_BOOL(ended->is_counted));
}

void plays_remove(sql *db, const id *game)
{
    note_removed(db, sql_run(db, "DELETE FROM plays WHERE game = ?1", SQL_ID(game)));
}

bool plays_remove_undug(sql *db, const id *game)
{
    /* Locked as a dig would lock it. A loss may have yet to reach `plays`: see owners.h. */
    if (sql_number(db, "SELECT ended FROM games WHERE id = ?1 FOR UPDATE", SQL_ID(game)))
        return false;
    return note_removed(db, sql_run(db, "DELETE FROM plays WHERE game = ?1 AND status = 0",
                                    SQL_ID(game))) > 0;
}

void plays_remove_all(sql *db, const id *owner)
{
    note_removed(db, sql_run(db, "DELETE FROM plays WHERE account = ?1", SQL_ID(owner)));
}

int64_t plays_oldest_ms(sql *db, int64_t now_ms)
{
    (void)now_ms;
    return sql_number(db, "SELECT min(started_ms) FROM plays WHERE " ENDED);
}

int64_t plays_purge(sql *db, int64_t until_ms, int most)
{
    return note_removed(db, sql_run(db,
                                    "DELETE FROM plays WHERE game IN (SELECT game FROM plays"
                                    "  WHERE " ENDED " AND started_ms <= ?1"
                                    "  ORDER BY started_ms LIMIT ?2 FOR UPDATE SKIP LOCKED)",
                                    SQL_INT(until_ms), SQL_INT(most)));
}

/* ---- Listing ---- */

int plays_list_unfinished(sql *db, const id *owner, buffer *games)
{
    return sql_add_ids(
        sql_query(db, "SELECT game" UNFINISHED_OF_ACCOUNT " AND board = 0 ORDER BY number",
                  SQL_ID(owner)),
        games);
}

bool plays_have_unfinished_over(sql *db, const id *owner, int most)
{
    return sql_number(db, "SELECT 1" UNFINISHED_OF_ACCOUNT " AND board = 0 LIMIT 1 OFFSET ?2",
                      SQL_ID(owner), SQL_INT(most));
}

int plays_list_abandoned(sql *db, const id *owner, buffer *games)
{
    return sql_add_ids(sql_query(db,
                                 "SELECT game" UNFINISHED_OF_ACCOUNT " AND board = 0"
                                 " AND (SELECT true FROM abandoned WHERE game = plays.game)",
                                 SQL_ID(owner)),
                       games);
}

int64_t plays_count_attempts(sql *db, const id *owner, int64_t now_ms)
{
    return sql_number(db, "SELECT count(*)" UNFINISHED_OF_ACCOUNT " AND closes_ms > ?2",
                      SQL_ID(owner), SQL_INT(now_ms));
}

int plays_list_overdue(sql *db, int64_t now_ms, int most, buffer *games)
{
    return sql_add_ids(sql_query(db,
                                 "SELECT game FROM plays WHERE " UNFINISHED " AND board > 0"
                                 " AND closes_ms <= ?1 ORDER BY closes_ms LIMIT ?2",
                                 SQL_INT(now_ms), SQL_INT(most)),
                       games);
}

int plays_list_overdue_of(sql *db, const id *owner, int64_t now_ms, buffer *games)
{
    return sql_add_ids(
        sql_query(db, "SELECT game" UNFINISHED_OF_ACCOUNT " AND board > 0 AND closes_ms <= ?2",
                  SQL_ID(owner), SQL_INT(now_ms)),
        games);
}

#define MATCHES                                                                                    \
    " WHERE account = ?1 AND (NOT ?2 OR " ENDED ") AND (?3 < 0 OR status = ?3)"                    \
    " AND (?4 IS NULL OR difficulty = ?4) AND (?5 IS NULL OR no_guess = ?5)"                       \
    " AND (?8 IS NULL OR challenge = ?8)"                                                          \
    " AND (NOT ?2 OR closes_ms <= ?9 OR " CLOSED_EARLY_MS " IS NOT NULL)"

int64_t plays_list(sql *db, const play_filter *filter, buffer *page)
{
    const sql_value values[] = {
        SQL_ID(&filter->account),
        SQL_BOOL(filter->only_ended),
        SQL_INT(filter->status),
        SQL_TEXT(filter->difficulty),
        {.type = SQL_TYPE_BOOL, .is_null = filter->no_guess == -1, .number = filter->no_guess == 1},
        SQL_INT(filter->limit),
        SQL_INT(filter->offset),
        SQL_ID(filter->challenge),
        SQL_INT(filter->now_ms),
        {0},
    };
    /* The page is chosen first, so that no replay is looked up for a row that is passed over. */
    sql_rows rows = sql_query_with(db,
                                   SELECT_PLAYS MATCHES
                                   " AND number <= (SELECT number FROM plays" MATCHES
                                   "                ORDER BY number DESC LIMIT 1 OFFSET ?7)"
                                   " ORDER BY number DESC LIMIT ?6",
                                   values);

    while (sql_next(&rows)) {
        play found = read_play(&rows);

        buffer_add(page, &found, sizeof found);
    }
    sql_check_buffer(db, page);
    return sql_number_with(db, "SELECT count(*) FROM plays" MATCHES, values);
}
