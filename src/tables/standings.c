/*
 * A row is placed by its grade, which sums up its wins and its progress, and then by its time. Both
 * are counted with ranks.h: a challenge has one list of grades, and a list of times for each grade.
 */
#include "tables/standings.h"

#include "tables/plays.h"
#include "tables/ranks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ENTRY_BYTES = 400, /* a row's share of --max-db-mb, with its rank counts */
    MOST_PROGRESS = CHALLENGE_MOST_BOARDS * 100,
    ALL_GRADES = -1,
};

/* These numbers are stored, and statements name them. */
typedef enum showing {
    SHOWN_NOWHERE = 0,
    SHOWN = 1,
    SHOWN_AS_VERIFIED = 2, /* in both lists */
} showing;

static showing showing_of(const entry *row)
{
    if (row->is_removed || row->is_too_fast || row->standing == STANDING_BANNED)
        return SHOWN_NOWHERE;
    return row->standing == STANDING_VERIFIED ? SHOWN_AS_VERIFIED : SHOWN;
}

/* Lower is better: most wins first, then most progress, then those who have played at all. */
static int64_t grade_of(const entry *row)
{
    int64_t shortfall = (int64_t)(CHALLENGE_MOST_BOARDS - row->won) * (MOST_PROGRESS + 1) +
                        MOST_PROGRESS - row->progress_sum;

    return shortfall * 2 + (row->played == 0);
}

/* Those with no time yet stand in the order in which they came, so that they are not all tied. */
static int64_t sorting_ms(const entry *row)
{
    return row->played > 0 ? row->time_ms : row->joined_ms;
}

/* ---- Counting ---- */

typedef struct list_name {
    char text[ID_TEXT_LENGTH + 40];
} list_name;

static list_name name_of(const id *held, bool only_verified, int64_t grade)
{
    list_name name;

    id_format(held, name.text);
    (void)snprintf(name.text + ID_TEXT_LENGTH, sizeof name.text - ID_TEXT_LENGTH, " %s%" PRId64,
                   only_verified ? "verified " : "", grade);
    return name;
}

static void count_entry(sql *db, const id *held, const entry *row, int change)
{
    for (showing list = SHOWN; list <= showing_of(row); list++) {
        ranks_count(db, name_of(held, list > SHOWN, ALL_GRADES).text, grade_of(row), change);
        ranks_count(db, name_of(held, list > SHOWN, grade_of(row)).text, sorting_ms(row), change);
    }
}

/* ---- Rows ---- */

#define COLUMNS                                                                                    \
    "account, standing, removed, too_fast, joined_ms, begun, played, won, game, progress,"         \
    " progress_sum, time_ms, ended_ms"
#define SELECT_ENTRIES(from)                                                                       \
    "SELECT " COLUMNS ", name, bot, " HAS_REPLAY ", challenge"                                     \
    " FROM " from " LEFT JOIN (SELECT id, name, bot FROM accounts) AS entrants ON id = account"

static entry read_entry(sql_rows *row)
{
    entry read = {
        .account = sql_id(row, 0),
        .standing = (standing)sql_int(row, 1),
        .is_removed = sql_int(row, 2),
        .is_too_fast = sql_int(row, 3),
        .joined_ms = sql_int(row, 4),
        .begun = (int)sql_int(row, 5),
        .played = (int)sql_int(row, 6),
        .won = (int)sql_int(row, 7),
        .game = sql_id(row, 8),
        .progress = (int)sql_int(row, 9),
        .progress_sum = (int)sql_int(row, 10),
        .time_ms = sql_int(row, 11),
        .ended_ms = sql_int(row, 12),
        .is_bot = sql_int(row, 14),
        .has_replay = sql_int(row, 15),
    };

    sql_text(row, 13, read.name, sizeof read.name);
    return read;
}

bool standings_find(sql *db, const id *held, const id *entrant, entry *found)
{
    sql_rows row = sql_query(db, SELECT_ENTRIES("entries") " WHERE challenge = ?1 AND account = ?2",
                             SQL_ID(held), SQL_ID(entrant));

    if (!sql_next(&row))
        return false;
    *found = read_entry(&row);
    return sql_finish(&row);
}

static bool keeps_its_place(const entry *before, const entry *after)
{
    return before && after && showing_of(before) == showing_of(after) &&
           grade_of(before) == grade_of(after) && sorting_ms(before) == sorting_ms(after);
}

void standings_write(sql *db, const challenge *held, const entry *before, const entry *after)
{
    if (before && !keeps_its_place(before, after))
        count_entry(db, &held->id, before, -1);
    if (after && !keeps_its_place(before, after))
        count_entry(db, &held->id, after, 1);
    if (!before || !after)
        challenges_add_bytes(db, &held->id, after ? ENTRY_BYTES : -ENTRY_BYTES);

    if (before)
        sql_run(db, "DELETE FROM entries WHERE challenge = ?1 AND account = ?2", SQL_ID(&held->id),
                SQL_ID(&before->account));
    if (after)
        sql_run(db,
                "INSERT INTO entries (" COLUMNS ", challenge, shown, grade, sorting_ms) VALUES"
                " (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)",
                SQL_ID(&after->account), SQL_INT(after->standing), SQL_BOOL(after->is_removed),
                SQL_BOOL(after->is_too_fast), SQL_INT(after->joined_ms), SQL_INT(after->begun),
                SQL_INT(after->played), SQL_INT(after->won), SQL_ID(&after->game),
                SQL_INT(after->progress), SQL_INT(after->progress_sum), SQL_INT(after->time_ms),
                SQL_INT(after->ended_ms), SQL_ID(&held->id), SQL_INT(showing_of(after)),
                SQL_INT(grade_of(after)), SQL_INT(sorting_ms(after)));
}

void standings_count_all(sql *db)
{
    for (sql_rows rows = sql_query(db, SELECT_ENTRIES("entries")); sql_next(&rows);) {
        entry row = read_entry(&rows);
        id held = sql_id(&rows, 16);

        count_entry(db, &held, &row, 1);
    }
}

int64_t standings_remove(sql *db, const id *held, int64_t most)
{
    char first[ID_TEXT_LENGTH + 1];

    id_format(held, first);
    /* By whole keys, or PostgreSQL may compare every entrant with every other. */
    return sql_run(db,
                   "DELETE FROM entries WHERE (challenge, account) IN"
                   " (SELECT challenge, account FROM entries WHERE challenge = ?1 LIMIT ?2)",
                   SQL_ID(held), SQL_INT(most)) +
           sql_run(db,
                   "DELETE FROM rank_counts WHERE (list, width, bucket) IN"
                   " (SELECT list, width, bucket FROM rank_counts"
                   "  WHERE list > ?1 AND list < ?1 || '!' LIMIT ?2)",
                   SQL_TEXT(first), SQL_INT(most));
}

/* ---- Listing ---- */

/* Each of these two has an index of its own. */
#define EVERYONE " challenge = ?1 AND shown > 0"
#define VERIFIED " challenge = ?1 AND shown = 2"
#define BY_RANK " ORDER BY grade, sorting_ms, ended_ms, account"

int64_t standings_total(sql *db, standings list)
{
    return ranks_total(db, name_of(&list.of->id, list.only_verified, ALL_GRADES).text);
}

/* The page is chosen first, so that no name is looked up for a tie that is passed over. */
#define SELECT_PAGE(condition)                                                                     \
    SELECT_ENTRIES("(SELECT * FROM entries WHERE" condition                                        \
                   " AND (grade, sorting_ms) >= (?2, ?3)" BY_RANK " LIMIT ?4 OFFSET ?5) AS page")  \
    BY_RANK

void standings_list(sql *db, standings list, int64_t offset, int limit, buffer *page)
{
    const id *held = &list.of->id;
    rank_place grade;
    rank_place time;

    if (!ranks_find(db, name_of(held, list.only_verified, ALL_GRADES).text, offset, &grade) ||
        !ranks_find(db, name_of(held, list.only_verified, grade.time_ms).text, grade.ties_before,
                    &time))
        return;

    sql_rows rows = sql_query(
        db, list.only_verified ? SELECT_PAGE(VERIFIED) : SELECT_PAGE(EVERYONE), SQL_ID(held),
        SQL_INT(grade.time_ms), SQL_INT(time.time_ms), SQL_INT(limit), SQL_INT(time.ties_before));
    while (sql_next(&rows)) {
        entry found = read_entry(&rows);

        found.rank = offset + rows.row + 1;
        buffer_add(page, &found, sizeof found);
    }
    sql_check_buffer(db, page);
}

#define COUNT_TIES(condition)                                                                      \
    "SELECT count(*) FROM entries WHERE" condition " AND grade = ?2 AND sorting_ms = ?3"           \
    " AND (ended_ms, account) <= (?4, ?5)"

bool standings_rank(sql *db, standings list, entry *row)
{
    const id *held = &list.of->id;
    int64_t grade = grade_of(row);

    if (showing_of(row) < (list.only_verified ? SHOWN_AS_VERIFIED : SHOWN))
        return false;
    row->rank = ranks_faster(db, name_of(held, list.only_verified, ALL_GRADES).text, grade) +
                ranks_faster(db, name_of(held, list.only_verified, grade).text, sorting_ms(row)) +
                sql_number(db, list.only_verified ? COUNT_TIES(VERIFIED) : COUNT_TIES(EVERYONE),
                           SQL_ID(held), SQL_INT(grade), SQL_INT(sorting_ms(row)),
                           SQL_INT(row->ended_ms), SQL_ID(&row->account));
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    const entry *first = a;
    const entry *second = b;

    if (grade_of(first) != grade_of(second))
        return grade_of(first) < grade_of(second) ? -1 : 1;
    if (sorting_ms(first) != sorting_ms(second))
        return sorting_ms(first) < sorting_ms(second) ? -1 : 1;
    if (first->ended_ms != second->ended_ms)
        return first->ended_ms < second->ended_ms ? -1 : 1;
    return memcmp(&first->account, &second->account, sizeof(id));
}

void standings_reorder(buffer *rows)
{
    entry *all = (entry *)(void *)rows->data;
    size_t size = rows->size / sizeof *all;

    if (size > 1)
        qsort(all, size, sizeof *all, compare_entries);
    for (size_t i = 0; i < size; i++)
        all[i].rank = (int64_t)i + 1;
}

int standings_list_attempts(sql *db, const id *held, int most, buffer *games)
{
    return sql_add_ids(sql_query(db,
                                 "SELECT game FROM entries INDEXED BY entries_in_play"
                                 " WHERE challenge = ?1 AND begun > played LIMIT ?2",
                                 SQL_ID(held), SQL_INT(most)),
                       games);
}
