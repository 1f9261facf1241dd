#include "tables/leaderboards.h"

#include "tables/plays.h"
#include "tables/ranks.h"

#include <stdio.h>

/* Each of these two has an index of its own. */
#define SHOWN " list = ?1 AND standing <> 2"
#define VERIFIED " list = ?1 AND standing = 1"

#define BY_RANK " ORDER BY time_ms, date_ms, account"
#define SELECT_ENTRIES(from)                                                                       \
    "SELECT account, (SELECT name FROM accounts WHERE id = account), standing, game, time_ms,"     \
    " date_ms, bbbv, " HAS_REPLAY " FROM " from

leaderboard_name leaderboard_name_of(const leaderboard *board, bool for_verified)
{
    char date[CALENDAR_DATE_SIZE] = "time";
    leaderboard_name name;

    if (board->period.kind != PERIOD_ALL)
        calendar_format_date(board->period.first_day, date);
    (void)snprintf(name.text, sizeof name.text, "%s%s%s %s %s%s", board->category.difficulty->name,
                   board->category.no_guess ? " no-guess" : "", board->is_for_bots ? " bots" : "",
                   period_names[board->period.kind], date, for_verified ? VERIFIED_SUFFIX : "");
    return name;
}

static leaderboard_entry read_entry(sql_rows *row)
{
    leaderboard_entry read = {
        .account = sql_id(row, 0),
        .standing = (standing)sql_int(row, 2),
        .game = sql_id(row, 3),
        .time_ms = sql_int(row, 4),
        .date_ms = sql_int(row, 5),
        .bbbv = (int)sql_int(row, 6),
        .has_replay = sql_int(row, 7),
    };

    sql_text(row, 1, read.name, sizeof read.name);
    return read;
}

int64_t leaderboard_total(sql *db, const leaderboard *board)
{
    return ranks_total(db, leaderboard_name_of(board, board->only_verified).text);
}

/* The page is chosen first, so that no name is looked up for a tie that is passed over. */
#define SELECT_PAGE(condition)                                                                     \
    SELECT_ENTRIES("(SELECT * FROM bests WHERE" condition " AND time_ms >= ?2" BY_RANK             \
                   " LIMIT ?3 OFFSET ?4) AS page" BY_RANK)

void leaderboard_list(sql *db, const leaderboard *board, int64_t offset, int limit, buffer *page)
{
    leaderboard_name list = leaderboard_name_of(board, false);
    rank_place first;

    if (!ranks_find(db, leaderboard_name_of(board, board->only_verified).text, offset, &first))
        return;

    sql_rows rows = sql_query(db, board->only_verified ? SELECT_PAGE(VERIFIED) : SELECT_PAGE(SHOWN),
                              SQL_TEXT(list.text), SQL_INT(first.time_ms), SQL_INT(limit),
                              SQL_INT(first.ties_before));
    while (sql_next(&rows)) {
        leaderboard_entry found = read_entry(&rows);

        found.rank = offset + rows.row + 1;
        buffer_add(page, &found, sizeof found);
    }
    sql_check_buffer(db, page);
}

bool leaderboard_find(sql *db, const leaderboard *board, const id *owner, leaderboard_entry *found)
{
    leaderboard_name list = leaderboard_name_of(board, false);
    sql_rows row = sql_query(db, SELECT_ENTRIES("bests WHERE account = ?1 AND list = ?2"),
                             SQL_ID(owner), SQL_TEXT(list.text));

    if (!sql_next(&row))
        return false;
    *found = read_entry(&row);
    return sql_finish(&row);
}

#define COUNT_TIES(condition)                                                                      \
    "SELECT count(*) FROM bests WHERE" condition " AND time_ms = ?2"                               \
    " AND (date_ms, account) <= (?3, ?4)"

bool leaderboard_rank(sql *db, const leaderboard *board, leaderboard_entry *entry)
{
    bool only_verified = board->only_verified;

    if (only_verified ? entry->standing != STANDING_VERIFIED : entry->standing == STANDING_BANNED)
        return false;
    entry->rank =
        ranks_faster(db, leaderboard_name_of(board, only_verified).text, entry->time_ms) +
        sql_number(db, only_verified ? COUNT_TIES(VERIFIED) : COUNT_TIES(SHOWN),
                   SQL_TEXT(leaderboard_name_of(board, false).text), SQL_INT(entry->time_ms),
                   SQL_INT(entry->date_ms), SQL_ID(&entry->account));
    return true;
}
