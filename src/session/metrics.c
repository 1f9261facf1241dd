/* What the session layer counts, and its part of /metrics. */
#include "session/internal.h"

#include <stdio.h>

void sessions_count_change(sessions *games, const snapshot *before, const snapshot *after)
{
    if (!before)
        counter_add(&games->started[after->kind], 1);
    if (!before && after->attempt.exists)
        counter_add(&games->attempts, 1);
    if (!before || snapshot_has_ended(before) || !snapshot_has_ended(after))
        return;

    bool is_won = snapshot_status(after) == MS_WON;
    counter_add(&(is_won ? games->won : games->lost)[after->kind], 1);
    if (is_won && after->minesweeper)
        counter_add(&games->record_verdicts[verdict_for_record(after)], 1);
    if (is_won && after->owner.exists)
        counter_add(&games->leaderboard_verdicts[verdict_for_leaderboard(after)], 1);
}

void sessions_count_challenge(sessions *games, bool is_race)
{
    counter_add(is_race ? &games->races_made : &games->challenges_made, 1);
}

static void add_challenge_metrics(sessions *games, buffer *out)
{
    metrics_declare(out, "challenges_total", "counter", "Challenges made, but for dailies.");
    metrics_add_sample(out, "challenges_total", "race=\"false\"", games->challenges_made);
    metrics_add_sample(out, "challenges_total", "race=\"true\"", games->races_made);
    metrics_add_counter(out, "boards_dealt_total", "Boards dealt for challenges.",
                        games->boards_dealt);
    metrics_add_counter(out, "attempts_total", "Attempts begun at challenges.", games->attempts);
    races_add_metrics(games->races, out);
}

static void add_game_count(buffer *out, game_kind kind, const char *event, uint64_t count)
{
    char labels[64];

    (void)snprintf(labels, sizeof labels, "game=\"%s\",outcome=\"%s\"", game_kind_names[kind],
                   event);
    metrics_add_sample(out, "games_total", labels, count);
}

/* `impossible` has a bit for each verdict that this kind of list never gives. */
static void add_verdicts(buffer *out, const char *name, const char *help, counter *counts,
                         unsigned impossible)
{
    char labels[32];

    metrics_declare(out, name, "counter", help);
    for (int each = 0; each < VERDICTS; each++) {
        (void)snprintf(labels, sizeof labels, "verdict=\"%s\"", verdict_names[each]);
        if (!(impossible & 1u << each))
            metrics_add_sample(out, name, labels, counts[each]);
    }
}

void sessions_add_metrics(sessions *games, buffer *out)
{
    metrics_declare(
        out, "games_total", "counter",
        "Games started, won and lost. One that is removed unfinished is not counted as lost.");
    for (int kind = 0; kind < GAME_KINDS; kind++) {
        add_game_count(out, kind, "started", games->started[kind]);
        add_game_count(out, kind, "won", games->won[kind]);
        add_game_count(out, kind, "lost", games->lost[kind]);
    }
    metrics_add_gauge(out, "accounts", "Accounts in the database.", games->accounts);
    add_verdicts(out, "leaderboard_wins_total", "Accounts' wins: counted, or else why not.",
                 games->leaderboard_verdicts,
                 1u << VERDICT_BOT | 1u << VERDICT_BANNED | 1u << VERDICT_LIST_FULL);
    add_verdicts(out, "record_wins_total", "All wins: counted as a record, or else why not.",
                 games->record_verdicts, 1u << VERDICT_HINTS);
    add_challenge_metrics(games, out);
    map_add_metrics(&games->cache, out);
    pool_add_metrics(games->workers, out);
    store_add_metrics(games->db, out);
}
