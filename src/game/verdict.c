#include "game/verdict.h"

#include "base/challenge_id.h"
#include "base/container.h"

enum {
    /* These two are in users' databases. */
    TOO_FAST_FOR_RECORDS = 1,
    TOO_FAST_FOR_LEADERBOARDS = 2,

    /* In 3BV a second, where the operator sets no limit. */
    LEADERBOARD_SPEED = 20,
    LEAST_BBBV = 2, /* one click is luck alone */
};

const char *const verdict_names[VERDICTS] = {
    [VERDICT_COUNTS] = "counted",    [VERDICT_UNRANKED] = "unranked",
    [VERDICT_HINTS] = "hints",       [VERDICT_BOT] = "bot",
    [VERDICT_BANNED] = "banned",     [VERDICT_EASY_BOARD] = "easy_board",
    [VERDICT_TOO_FAST] = "too_fast", [VERDICT_LIST_FULL] = "list_full",
};

static bool is_faster(const snapshot *won, int64_t time_ms, double speed)
{
    return speed > 0 && won->stats.bbbv * 1000.0 > speed * (double)time_ms;
}

uint8_t verdict_judge_speed(const snapshot *won, double max_speed)
{
    ms_state state = snapshot_state(won, won->active_ms);
    bool is_person = won->owner.exists && !won->owner.is_bot;
    uint8_t lists = 0;

    if (!state.ranked &&
        !(won->attempt.exists && challenge_id_is_daily(&won->attempt.challenge, NULL)))
        return 0;
    if (state.elapsed_ms == 0) /* which could never be beaten */
        return TOO_FAST_FOR_RECORDS | TOO_FAST_FOR_LEADERBOARDS;
    if (is_faster(won, state.elapsed_ms, max_speed))
        lists |= TOO_FAST_FOR_RECORDS;
    if (is_person &&
        is_faster(won, state.elapsed_ms, max_speed > 0 ? max_speed : LEADERBOARD_SPEED))
        lists |= TOO_FAST_FOR_LEADERBOARDS;
    return lists;
}

verdict verdict_for_record(const snapshot *won)
{
    if (won->record_rank > 0)
        return VERDICT_COUNTS;
    if (!snapshot_state(won, won->active_ms).ranked)
        return VERDICT_UNRANKED;
    if (won->owner.is_bot)
        return VERDICT_BOT;
    if (won->record_rank == RECORD_BARRED)
        return VERDICT_BANNED;
    if (won->stats.bbbv < LEAST_BBBV)
        return VERDICT_EASY_BOARD;
    return won->too_fast & TOO_FAST_FOR_RECORDS ? VERDICT_TOO_FAST : VERDICT_LIST_FULL;
}

bool verdict_is_too_fast_for_daily(const snapshot *game)
{
    return game->attempt.exists && (game->too_fast & TOO_FAST_FOR_LEADERBOARDS);
}

int verdict_least_bbbv(const ms_difficulty *difficulty)
{
    static const struct {
        const char *difficulty;
        int bbbv;
    } floors[] = {{"medium", 30}, {"hard", 100}, {"expert", 100}};

    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        if (strcmp(difficulty->name, floors[i].difficulty) == 0)
            return floors[i].bbbv;
    }
    return LEAST_BBBV;
}

verdict verdict_for_leaderboard(const snapshot *won)
{
    ms_state state = snapshot_state(won, won->active_ms);

    if (!state.ranked)
        return VERDICT_UNRANKED;
    if (state.hints_left < MS_HINTS_PER_GAME)
        return VERDICT_HINTS;
    if (won->stats.bbbv < verdict_least_bbbv(ms_game_setup(won->minesweeper)->difficulty))
        return VERDICT_EASY_BOARD;
    return won->too_fast & TOO_FAST_FOR_LEADERBOARDS ? VERDICT_TOO_FAST : VERDICT_COUNTS;
}
