#include "tables/bests.h"

#include "tables/leaderboards.h"
#include "tables/ranks.h"
#include "tables/totals.h"

/* A row of all time never ends, and counts towards no limit. */
#define HAS_END "until_ms < 9223372036854775807"

/* ---- Keeping the counts of ranks.h in step ---- */

static void count_entry(sql *db, const leaderboard *board, standing of_owner, int64_t time_ms,
                        int change)
{
    if (of_owner != STANDING_BANNED)
        ranks_count(db, leaderboard_name_of(board, false).text, time_ms, change);
    if (of_owner == STANDING_VERIFIED)
        ranks_count(db, leaderboard_name_of(board, true).text, time_ms, change);
}

/* The same for all the rows that meet a condition. */
#define COUNT_ENTRIES(db, condition, change, ...)                                                  \
    do {                                                                                           \
        sql_run(db, RANKS_COUNT_ALL("list", "bests WHERE standing <> 2 AND " condition, change),   \
                __VA_ARGS__);                                                                      \
        sql_run(db,                                                                                \
                RANKS_COUNT_ALL("list || '" VERIFIED_SUFFIX "'",                                   \
                                "bests WHERE standing = 1 AND " condition, change),                \
                __VA_ARGS__);                                                                      \
        ranks_drop_empty(db);                                                                      \
    } while (0)

/* ---- Pins ---- */

static void pin(sql *db, const leaderboard *board, const leaderboard_entry *entry, bool is_pinned)
{
    if (sql_run(db,
                "UPDATE bests SET pinned = ?3 WHERE account = ?1 AND list = ?2 AND pinned <> ?3",
                SQL_ID(&entry->account), SQL_TEXT(leaderboard_name_of(board, false).text),
                SQL_BOOL(is_pinned)) > 0)
        sql_run(db,
                "UPDATE games SET kept = (?2 OR EXISTS (SELECT 1 FROM records WHERE game = ?1))"
                " WHERE id = ?1",
                SQL_ID(&entry->game), SQL_BOOL(is_pinned));
}

/* Follows a change to one account's entry, which moves at most one other across the line. */
static void settle_pins(sql *db, const leaderboard *board, const id *changed)
{
    leaderboard_entry own;
    buffer edge = {0};

    if (board->period.kind != PERIOD_ALL)
        return;
    /* A ban leaves the pin: it may be lifted, and the replay is the evidence for it. */
    if (leaderboard_find(db, board, changed, &own) && own.standing != STANDING_BANNED)
        pin(db, board, &own, leaderboard_rank(db, board, &own) && own.rank <= PINNED_PLACES);

    leaderboard_list(db, board, PINNED_PLACES - 1, 2, &edge);
    const leaderboard_entry *entries = (const leaderboard_entry *)(void *)edge.data;
    for (size_t i = 0; i < edge.size / sizeof *entries; i++)
        pin(db, board, &entries[i], entries[i].rank <= PINNED_PLACES);
    buffer_free(&edge);
}

/* ---- One entry ---- */

static void remove_entry(sql *db, const leaderboard *board, const leaderboard_entry *entry)
{
    if (board->period.kind == PERIOD_ALL)
        pin(db, board, entry, false);
    count_entry(db, board, entry->standing, entry->time_ms, -1);
    sql_run(db, "DELETE FROM bests WHERE account = ?1 AND list = ?2", SQL_ID(&entry->account),
            SQL_TEXT(leaderboard_name_of(board, false).text));
}

static void add_entry(sql *db, const leaderboard *board, const account *owner, const play *win)
{
    sql_run(db,
            "INSERT INTO bests (account, list, standing, game, time_ms, date_ms, bbbv,"
            "                   period, first_day, from_ms, until_ms)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
            SQL_ID(&owner->id), SQL_TEXT(leaderboard_name_of(board, false).text),
            SQL_INT(owner->standing), SQL_ID(&win->game), SQL_INT(win->time_ms),
            SQL_INT(win->ended_ms), SQL_INT(win->bbbv), SQL_INT(board->period.kind),
            SQL_INT(board->period.first_day), SQL_INT(board->period.from_ms),
            SQL_INT(board->period.until_ms));
    count_entry(db, board, owner->standing, win->time_ms, 1);
    /* It has no rank to go by until the ban is lifted. */
    if (board->period.kind == PERIOD_ALL && owner->standing == STANDING_BANNED)
        pin(db, board, &(leaderboard_entry){.account = owner->id, .game = win->game}, true);
}

void bests_enter(sql *db, const account *owner, const play *win, int utc_offset_minutes)
{
    int64_t day = calendar_day(win->ended_ms, utc_offset_minutes);
    bool is_locked = false;
    int added = 0;

    for (period_kind kind = PERIOD_ALL; kind < PERIOD_KINDS; kind++) {
        leaderboard board = {win->category, calendar_period(kind, day, utc_offset_minutes),
                             .is_for_bots = owner->is_bot};
        leaderboard_entry old;
        bool has_old = leaderboard_find(db, &board, &owner->id, &old);

        if (has_old && old.time_ms <= win->time_ms)
            continue;
        if (!is_locked)
            category_lock(db, win->category);
        is_locked = true;
        if (has_old)
            remove_entry(db, &board, &old);
        add_entry(db, &board, owner, win);
        settle_pins(db, &board, &owner->id);
        added += !has_old && kind != PERIOD_ALL;
    }
    totals_add(db, TOTAL_BYTES, added * BEST_BYTES);
}

static void replace_entry(sql *db, const leaderboard *board, const account *owner, id game)
{
    leaderboard_entry old;
    play next;

    if (!leaderboard_find(db, board, &owner->id, &old) || !id_equal(&old.game, &game))
        return;
    remove_entry(db, board, &old);
    if (plays_find_best(db, &owner->id, board->category, board->period.from_ms,
                        board->period.until_ms, &next))
        add_entry(db, board, owner, &next);
    else if (board->period.kind != PERIOD_ALL)
        totals_add(db, TOTAL_BYTES, -BEST_BYTES);
    settle_pins(db, board, &owner->id);
}

void bests_withdraw_game(sql *db, const account *owner, const id *game)
{
    const id withdrawn = *game;
    period periods[PERIOD_KINDS];
    size_t count = 0;
    sql_rows rows =
        sql_query(db, "SELECT period, first_day, from_ms, until_ms FROM bests WHERE game = ?1",
                  SQL_ID(&withdrawn));

    while (count < PERIOD_KINDS && sql_next(&rows))
        periods[count++] = (period){(period_kind)(sql_int(&rows, 0) % PERIOD_KINDS),
                                    sql_int(&rows, 1), sql_int(&rows, 2), sql_int(&rows, 3)};
    sql_stop(&rows);

    leaderboard board = {.is_for_bots = owner->is_bot};
    for (size_t index = 0; count > 0 && category_at(index, &board.category); index++) {
        category_lock(db, board.category);
        for (size_t i = 0; i < count; i++) {
            board.period = periods[i];
            replace_entry(db, &board, owner, withdrawn);
        }
    }
}

bool bests_find_owner(sql *db, const id *game, id *owner)
{
    return sql_first_id(
        sql_query(db, "SELECT account FROM bests WHERE game = ?1 LIMIT 1", SQL_ID(game)), owner);
}

/* ---- All of an account's ---- */

static void set_standing(sql *db, const account *owner, standing given)
{
    leaderboard board = {.period = calendar_period(PERIOD_ALL, 0, 0), .is_for_bots = owner->is_bot};

    category_lock_all(db);
    COUNT_ENTRIES(db, "account = ?1", "-1", SQL_ID(&owner->id));
    sql_run(db, "UPDATE bests SET standing = ?2 WHERE account = ?1", SQL_ID(&owner->id),
            SQL_INT(given));
    COUNT_ENTRIES(db, "account = ?1", "1", SQL_ID(&owner->id));
    for (size_t index = 0; category_at(index, &board.category); index++)
        settle_pins(db, &board, &owner->id);
}

static bool has_any(sql *db, const account *owner)
{
    return sql_number(db, "SELECT 1 FROM bests WHERE account = ?1 LIMIT 1", SQL_ID(&owner->id));
}

void bests_follow_standing(sql *db, const account *owner)
{
    if (has_any(db, owner))
        set_standing(db, owner, owner->standing);
}

void bests_remove_all(sql *db, const account *owner)
{
    if (!has_any(db, owner))
        return;
    set_standing(db, owner, STANDING_BANNED); /* which takes them off every list */
    totals_add(db, TOTAL_BYTES,
               -BEST_BYTES * sql_run(db, "DELETE FROM bests WHERE account = ?1 AND " HAS_END,
                                     SQL_ID(&owner->id)));
    sql_run(db, "DELETE FROM bests WHERE account = ?1", SQL_ID(&owner->id));
}

void bests_count_all(sql *db)
{
    COUNT_ENTRIES(db, "time_ms > ?1", "1", SQL_INT(0));
    totals_add(db, TOTAL_BYTES,
               BEST_BYTES * sql_number(db, "SELECT count(*) FROM bests WHERE " HAS_END));
}

/* ---- Making room ---- */

int64_t bests_oldest_ms(sql *db, int64_t now_ms)
{
    return sql_number(db, "SELECT min(until_ms) FROM bests WHERE " HAS_END " AND until_ms <= ?1",
                      SQL_INT(now_ms));
}

#define OLDEST                                                                                     \
    "(account, list) IN (SELECT account, list FROM bests WHERE " HAS_END " AND until_ms <= ?1"     \
    "                    ORDER BY until_ms, account, list LIMIT ?2)"

int64_t bests_purge(sql *db, int64_t until_ms, int most)
{
    category_lock_all(db);
    COUNT_ENTRIES(db, OLDEST, "-1", SQL_INT(until_ms), SQL_INT(most));

    int64_t removed =
        sql_run(db, "DELETE FROM bests WHERE " OLDEST, SQL_INT(until_ms), SQL_INT(most));
    totals_add(db, TOTAL_BYTES, -removed * BEST_BYTES);
    return removed;
}
