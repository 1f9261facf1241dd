#include "tables/challenges.h"

#include "base/calendar.h"
#include "base/challenge_id.h"
#include "game/mine_bits.h"
#include "tables/standings.h"
#include "tables/totals.h"

enum {
    /* What rows count towards --max-db-mb, besides a title and a board's mines. */
    CHALLENGE_BYTES = 300,
    BOARD_BYTES = 60,
};

challenge_phase challenge_phase_at(const challenge *held, int64_t now_ms)
{
    /* A race that was cut short is closed even by a clock that is a little behind. */
    bool was_cut_short =
        held->closes_ms < (held->opens_ms > 0 ? held->opens_ms + (int64_t)held->seconds * 1000
                                              : held->created_ms + CALENDAR_DAY_MS);

    if (was_cut_short || now_ms >= held->closes_ms)
        return PHASE_CLOSED;
    return held->is_race && (held->opens_ms == 0 || now_ms < held->opens_ms) ? PHASE_WAITING
                                                                             : PHASE_OPEN;
}

challenge challenge_of_day(int64_t day, int utc_offset_minutes)
{
    const ms_difficulty *medium = ms_difficulty_find("medium");
    int64_t midnight_ms = calendar_midnight_ms(day, utc_offset_minutes);

    return (challenge){
        .id = challenge_id_of_day(day),
        .category = {medium, true},
        .size = medium->size,
        .boards = 1,
        .seconds = CALENDAR_DAY_MS / 1000,
        .created_ms = midnight_ms,
        .opens_ms = midnight_ms,
        .closes_ms = midnight_ms + CALENDAR_DAY_MS,
    };
}

id challenge_salt(const challenge *held, int board)
{
    id salt = held->salt;

    salt.bytes[0] ^= (uint8_t)(board >> 8);
    salt.bytes[1] ^= (uint8_t)board;
    return salt;
}

/* ---- Reading ---- */

#define SETTINGS                                                                                   \
    "id, salt, title, difficulty, no_guess, row_count, col_count, mines, boards, deals_own, race," \
    " seconds, created_ms, opens_ms, closes_ms, host, follows"
#define SELECT_CHALLENGES                                                                          \
    "SELECT " SETTINGS ", played,"                                                                 \
    " (SELECT name FROM accounts WHERE accounts.id = challenges.host AND standing <> 2),"          \
    " (SELECT later.id FROM challenges AS later WHERE later.follows = challenges.id)"              \
    " FROM challenges WHERE NOT going"

static bool are_settings_sound(const challenge *read)
{
    return ms_size_is_valid(read->size) && ms_size_cells(read->size) <= ATTEMPT_MOST_CELLS &&
           read->boards >= 1 && read->boards <= CHALLENGE_MOST_BOARDS;
}

static void read_challenge(sql_rows *row, challenge *read)
{
    *read = (challenge){
        .id = sql_id(row, 0),
        .salt = sql_id(row, 1),
        .category = category_read(row, 3),
        .size = {(int)sql_int(row, 5), (int)sql_int(row, 6), (int)sql_int(row, 7)},
        .boards = (int)sql_int(row, 8),
        .deals_own = sql_int(row, 9),
        .is_race = sql_int(row, 10),
        .seconds = (int)sql_int(row, 11),
        .created_ms = sql_int(row, 12),
        .opens_ms = sql_int(row, 13),
        .closes_ms = sql_int(row, 14),
        .host = sql_id(row, 15),
        .is_rematch = !sql_column(row, 16, SQL_TYPE_ID).is_null,
        .follows = sql_id(row, 16),
        .was_played = sql_int(row, 17),
        .has_host = !sql_column(row, 18, SQL_TYPE_TEXT).is_null,
        .has_rematch = !sql_column(row, 19, SQL_TYPE_ID).is_null,
        .rematch = sql_id(row, 19),
    };
    sql_text(row, 2, read->title, sizeof read->title);
    sql_text(row, 18, read->host_name, sizeof read->host_name);
    if (!are_settings_sound(read))
        sql_fail(row->db, SQL_DAMAGED, "a stored challenge is damaged");
}

bool challenges_find(sql *db, const id *wanted, challenge *found)
{
    sql_rows row = sql_query(db, SELECT_CHALLENGES " AND id = ?1", SQL_ID(wanted));

    if (!sql_next(&row))
        return false;
    read_challenge(&row, found);
    return sql_finish(&row);
}

/* Read apart from the locking, so that its rematch is as the lock's last holder left it. */
bool challenges_lock(sql *db, const id *wanted, challenge *found)
{
    sql_begin_write(db);
    return sql_number(db, "SELECT 1 FROM challenges WHERE id = ?1 FOR UPDATE", SQL_ID(wanted)) &&
           challenges_find(db, wanted, found);
}

#define OF_MEMBER                                                                                  \
    " AND id IN (SELECT id FROM challenges WHERE host = ?1"                                        \
    "            UNION SELECT challenge FROM entries WHERE account = ?1 AND NOT removed)"

int64_t challenges_list(sql *db, const id *member, int limit, int offset, buffer *page)
{
    sql_rows rows =
        sql_query(db, SELECT_CHALLENGES OF_MEMBER " ORDER BY created_ms DESC, 1 LIMIT ?2 OFFSET ?3",
                  SQL_ID(member), SQL_INT(limit), SQL_INT(offset));

    while (sql_next(&rows)) {
        challenge found;

        read_challenge(&rows, &found);
        buffer_add(page, &found, sizeof found);
    }
    sql_check_buffer(db, page);
    return sql_number(db, "SELECT count(*) FROM challenges WHERE NOT going" OF_MEMBER,
                      SQL_ID(member));
}

int64_t challenges_closed_early_ms(sql *db, const id *race, int64_t due_ms)
{
    return sql_number(db, "SELECT closes_ms FROM challenges WHERE id = ?1 AND closes_ms < ?2",
                      SQL_ID(race), SQL_INT(due_ms));
}

bool challenges_find_board(sql *db, const challenge *held, int number, dealt_board *found)
{
    sql_rows row =
        sql_query(db, "SELECT first_cell, mines FROM boards WHERE challenge = ?1 AND number = ?2",
                  SQL_ID(&held->id), SQL_INT(number));

    if (!sql_next(&row))
        return false;

    int64_t first_cell = sql_int(&row, 0);
    sql_value mines = sql_column(&row, 1, SQL_TYPE_BYTES);
    *found = (dealt_board){.first_cell = (int)first_cell};
    if ((size_t)mines.number == mine_bits_size(held->size) && first_cell >= 0 &&
        first_cell < ms_size_cells(held->size))
        memcpy(found->mines, mines.bytes, mine_bits_size(held->size));
    else
        sql_fail(db, SQL_DAMAGED, "a stored board is damaged");
    return sql_finish(&row);
}

/* ---- Writing ---- */

void challenges_add_bytes(sql *db, const id *held, int64_t bytes)
{
    sql_run(db, "UPDATE challenges SET bytes = bytes + ?2 WHERE id = ?1", SQL_ID(held),
            SQL_INT(bytes));
    totals_add(db, TOTAL_BYTES, bytes);
}

bool challenges_add(sql *db, challenge *added)
{
    const ms_difficulty *difficulty = added->category.difficulty;

    if (!id_generate(&added->salt))
        sql_fail(db, SQL_REJECTED, "the system gave no randomness");
    if (sql_run(db,
                "INSERT INTO challenges (" SETTINGS ") VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9,"
                " ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17) ON CONFLICT DO NOTHING",
                SQL_ID(&added->id), SQL_ID(&added->salt), SQL_TEXT(added->title),
                SQL_TEXT(difficulty ? difficulty->name : ""), SQL_BOOL(added->category.no_guess),
                SQL_INT(added->size.rows), SQL_INT(added->size.cols), SQL_INT(added->size.mines),
                SQL_INT(added->boards), SQL_BOOL(added->deals_own), SQL_BOOL(added->is_race),
                SQL_INT(added->seconds), SQL_INT(added->created_ms), SQL_INT(added->opens_ms),
                SQL_INT(added->closes_ms), SQL_ID(added->has_host ? &added->host : NULL),
                SQL_ID(added->is_rematch ? &added->follows : NULL)) == 0)
        return false;
    challenges_add_bytes(db, &added->id, CHALLENGE_BYTES + (int64_t)strlen(added->title));
    return true;
}

bool challenges_add_board(sql *db, const challenge *held, int number, const dealt_board *dealt)
{
    if (sql_run(db, "INSERT INTO boards VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
                SQL_ID(&held->id), SQL_INT(number), SQL_INT(dealt->first_cell),
                SQL_BYTES(dealt->mines, mine_bits_size(held->size))) == 0)
        return false;
    challenges_add_bytes(db, &held->id, BOARD_BYTES + (int64_t)mine_bits_size(held->size));
    return true;
}

void challenges_set_times(sql *db, challenge *held, int64_t opens_ms, int64_t closes_ms)
{
    held->opens_ms = opens_ms;
    held->closes_ms = closes_ms;
    sql_run(db, "UPDATE challenges SET opens_ms = ?2, closes_ms = ?3 WHERE id = ?1",
            SQL_ID(&held->id), SQL_INT(opens_ms), SQL_INT(closes_ms));
}

void challenges_note_played(sql *db, const challenge *held)
{
    if (!held->was_played)
        sql_run(db, "UPDATE challenges SET played = true WHERE id = ?1", SQL_ID(&held->id));
}

void challenges_clear_host(sql *db, const challenge *held)
{
    sql_run(db, "UPDATE challenges SET host = NULL WHERE id = ?1", SQL_ID(&held->id));
}

/* ---- Removing ---- */

/* Removes about `most` of its rows, and its own with the last of them. Returns how many. */
static int64_t remove_rows(sql *db, const id *going, int64_t most)
{
    int64_t removed = standings_remove(db, going, most);

    if (removed > 0 && most < INT64_MAX)
        return removed;
    removed += sql_run(db, "DELETE FROM boards WHERE challenge = ?1", SQL_ID(going));
    totals_add(db, TOTAL_BYTES,
               -sql_number(db, "SELECT bytes FROM challenges WHERE id = ?1", SQL_ID(going)));
    return removed + sql_run(db, "DELETE FROM challenges WHERE id = ?1", SQL_ID(going));
}

void challenges_delete(sql *db, const id *deleted)
{
    remove_rows(db, deleted, INT64_MAX);
}

int64_t challenges_oldest_ms(sql *db, int64_t now_ms)
{
    return sql_number(db, "SELECT min(closes_ms) FROM challenges WHERE closes_ms < ?1",
                      SQL_INT(now_ms - RACE_AFTERMATH_MS));
}

/* A large one goes in slices. It is hidden from the first, and counts in full until the last. */
int64_t challenges_purge(sql *db, int64_t until_ms, int most)
{
    id oldest;

    if (!sql_first_id(sql_query(db,
                                "SELECT id FROM challenges WHERE closes_ms <= ?1"
                                " ORDER BY closes_ms, id LIMIT 1",
                                SQL_INT(until_ms)),
                      &oldest))
        return 0;
    sql_run(db, "UPDATE challenges SET going = true WHERE id = ?1", SQL_ID(&oldest));
    return remove_rows(db, &oldest, most);
}
