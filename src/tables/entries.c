#include "tables/entries.h"

#include "base/challenge_id.h"
#include "base/clock.h"

admission entries_admit(sql *db, const challenge *held, const account *player, int64_t now_ms,
                        entry *row)
{
    challenge_phase phase = challenge_phase_at(held, now_ms);

    *row = (entry){0};
    bool has_entered = standings_find(db, &held->id, &player->id, row);

    if (phase == PHASE_CLOSED)
        return ADMISSION_CLOSED;
    if (player->standing == STANDING_BANNED)
        return ADMISSION_BANNED;
    if (player->is_bot && challenge_id_is_daily(&held->id, NULL))
        return ADMISSION_BOT;
    if (row->is_removed)
        return ADMISSION_REMOVED;
    if (held->is_race && !has_entered)
        return ADMISSION_NOT_ENTERED;
    if (phase == PHASE_WAITING)
        return ADMISSION_NOT_OPEN;
    if (entry_is_in_play(row))
        return ADMISSION_IN_PLAY;
    if (row->begun >= held->boards)
        return ADMISSION_NO_BOARDS_LEFT;
    return plays_count_attempts(db, &player->id, now_ms) < ATTEMPTS_IN_PLAY_LIMIT
               ? ADMITTED
               : ADMISSION_TOO_MANY;
}

int64_t entries_count(sql *db, const id *race)
{
    return sql_number(db, "SELECT count(*) FROM entries WHERE challenge = ?1 AND NOT removed",
                      SQL_ID(race));
}

static int64_t time_since(int64_t since_ms, int64_t now_ms)
{
    return now_ms > since_ms ? now_ms - since_ms : 0;
}

static entry new_entry(const challenge *held, const account *entrant, int64_t now_ms)
{
    return (entry){
        .account = entrant->id,
        .standing = entrant->standing,
        .joined_ms = time_since(held->created_ms, now_ms),
    };
}

void entries_add(sql *db, const challenge *held, const account *entrant, int64_t now_ms)
{
    entry added = new_entry(held, entrant, now_ms);

    standings_write(db, held, NULL, &added);
}

/* It waits for every attempt in play, even a hidden entrant's, since the close lifts the seal. */
static void close_if_finished(sql *db, challenge *held, int64_t now_ms)
{
    if (held->is_race && held->opens_ms > 0 && challenge_phase_at(held, now_ms) != PHASE_CLOSED &&
        !sql_number(db,
                    "SELECT 1 FROM entries WHERE challenge = ?1"
                    " AND (begun > played OR (shown > 0 AND played < ?2)) LIMIT 1",
                    SQL_ID(&held->id), SQL_INT(held->boards)))
        challenges_set_times(db, held, held->opens_ms, now_ms);
}

entry entries_bar(sql *db, challenge *held, const account *barred, int64_t now_ms)
{
    entry before = new_entry(held, barred, now_ms);
    bool has_entered = standings_find(db, &held->id, &barred->id, &before);
    entry after = before;

    after.is_removed = true;
    standings_write(db, held, has_entered ? &before : NULL, &after);
    close_if_finished(db, held, now_ms);
    return after;
}

/* ---- Attempts ---- */

bool entries_begin_attempt(sql *db, const account *player, const play *begun)
{
    challenge held;
    entry before;

    if (!challenges_lock(db, &begun->attempt.challenge, &held))
        return false;

    /* The salt tells of a daily that was deleted, and has been dealt anew, since the look. */
    id salt = challenge_salt(&held, begun->attempt.board);
    if (!id_equal(&salt, &begun->salt) ||
        entries_admit(db, &held, player, begun->started_ms, &before) != ADMITTED ||
        begun->attempt.board != before.begun + 1)
        return false;

    bool has_entered = id_equal(&before.account, &player->id);
    entry after = has_entered ? before : new_entry(&held, player, begun->started_ms);
    after.begun++;
    after.game = begun->game;
    standings_write(db, &held, has_entered ? &before : NULL, &after);
    challenges_note_played(db, &held);
    return true;
}

void entries_end_attempt(sql *db, const play *ended, bool is_too_fast)
{
    challenge held;
    entry before;

    if (!challenges_lock(db, &ended->attempt.challenge, &held) ||
        !standings_find(db, &held.id, &ended->account, &before) || !entry_is_in_play(&before) ||
        !id_equal(&before.game, &ended->game))
        return;

    entry after = before;
    after.played++;
    after.won += ended->status == MS_WON;
    after.progress = ended->progress;
    after.progress_sum += ended->progress;
    after.time_ms =
        held.is_race ? time_since(held.opens_ms, ended->ended_ms) : before.time_ms + ended->time_ms;
    after.ended_ms = ended->ended_ms;
    after.is_too_fast |= is_too_fast;
    standings_write(db, &held, &before, &after);
    close_if_finished(db, &held, clock_now_ms());
}

/* ---- An account's fate ---- */

static void follow_in(sql *db, challenge *held, const account *member, bool is_erased)
{
    int64_t now_ms = clock_now_ms();
    bool is_host = id_equal(&held->host, &member->id);
    entry before;

    if (standings_find(db, &held->id, &member->id, &before)) {
        entry after = before;

        after.standing = member->standing;
        standings_write(db, held, &before, is_erased ? NULL : &after);
        close_if_finished(db, held, now_ms);
    }
    if (is_host && (is_erased || member->standing == STANDING_BANNED) && held->opens_ms == 0 &&
        challenge_phase_at(held, now_ms) != PHASE_CLOSED)
        challenges_set_times(db, held, 0, now_ms);
    if (is_host && is_erased)
        challenges_clear_host(db, held);
}

static void follow(sql *db, const account *member, bool is_erased)
{
    id who = member->id;
    buffer ids = {0};
    int count =
        sql_add_ids(sql_query(db,
                              "SELECT id FROM challenges WHERE host = ?1 UNION"
                              " SELECT challenge FROM entries WHERE account = ?1 ORDER BY 1",
                              SQL_ID(&who)),
                    &ids);

    for (int i = 0; i < count && !db->state; i++) {
        challenge held;

        if (challenges_lock(db, (const id *)ids.data + i, &held))
            follow_in(db, &held, member, is_erased);
    }
    buffer_free(&ids);
}

void entries_follow_standing(sql *db, const account *member)
{
    follow(db, member, false);
}

void entries_remove_all(sql *db, const account *member)
{
    follow(db, member, true);
}
