#include "store/clock_check.h"

#include "base/clock.h"
#include "base/log.h"
#include "store/backend.h"

enum {
    LONG_ABSENCE_MS = 24 * 60 * 60 * 1000
};

int64_t store_find_last_move(sql *connection, const char *select)
{
    int64_t in_play_ms = sql_number(connection, select, SQL_BOOL(false));
    int64_t ended_ms = sql_number(connection, select, SQL_BOOL(true));

    return in_play_ms > ended_ms ? in_play_ms : ended_ms;
}

static void note_mistimed(store *db, sql *connection, int64_t since_ms)
{
    sql_rows rows = sql_query(connection,
                              "SELECT id FROM games"
                              " WHERE NOT kept AND ended = ?1 AND active_ms > ?2 AND moves > 0",
                              SQL_BOOL(false), SQL_INT(since_ms));

    sql_add_ids(rows, &db->mistimed);
}

int64_t store_check_clock(store *db, sql *connection, int64_t last_move_ms)
{
    int64_t absence_ms = clock_now_ms() - last_move_ms;
    char last_move[CLOCK_TEXT_SIZE];

    clock_format(last_move_ms, last_move);
    if (last_move_ms > 0 && absence_ms > LONG_ABSENCE_MS && db->options.expiry_delay_ms > 0) {
        log_event(
            LOG_LEVEL_WARN,
            "the last move was over a day ago; if the clock is wrong, stop before games expire",
            LOG_TEXT("lastMove", last_move),
            LOG_NUMBER("expiryWaitsSeconds", db->options.expiry_delay_ms / 1000));
        db->clock_trusted_from_ms = clock_now_ms() + db->options.expiry_delay_ms;
        db->last_move_before_start_ms = last_move_ms;
    }
    if (absence_ms >= -CLOCK_TOLERANCE_MS)
        return INT64_MAX;

    /* A game that had lain idle for longer could set no record worth having. */
    int64_t since_ms = last_move_ms - STORE_IDLE_MS;
    log_event(LOG_LEVEL_WARN,
              "the clock is behind the last move, so the games in play are unranked",
              LOG_TEXT("lastMove", last_move));
    note_mistimed(db, connection, since_ms);
    return since_ms;
}

int64_t store_trusted_now_ms(const store *db)
{
    int64_t now_ms = clock_now_ms();

    return now_ms >= db->clock_trusted_from_ms ? now_ms : db->last_move_before_start_ms;
}

buffer store_take_mistimed(store *db)
{
    buffer games = db->mistimed;

    db->mistimed = (buffer){0};
    return games;
}
