#include "api/reply/render_account.h"

#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/reply/render.h"
#include "tables/leaderboards.h"
#include "tables/statistics.h"

static void add_best(buffer *out, sql *db, const account *shown, category within)
{
    leaderboard board = {within, calendar_period(PERIOD_ALL, 0, 0), .is_for_bots = shown->is_bot};
    leaderboard_entry best;

    if (!leaderboard_find(db, &board, &shown->id, &best)) {
        emit_null(out, "best");
        return;
    }
    emit_open(out, "best", '{');
    emit_integer(out, "timeMs", best.time_ms);
    render_id(out, "watchId", &best.game);
    emit_bool(out, "hasReplay", best.has_replay);
    emit_close(out, '}');
}

static void add_statistics(buffer *out, sql *db, const account *shown)
{
    buffer listed = {0};

    statistics_list(db, &shown->id, &listed);
    emit_open(out, "statistics", '[');
    for (size_t i = 0; i < listed.size / sizeof(statistics); i++) {
        const statistics *counted = (const statistics *)listed.data + i;

        emit_open(out, NULL, '{');
        emit_name(out, "difficulty", counted->within.difficulty->name);
        emit_bool(out, "noGuess", counted->within.no_guess);
        emit_integer(out, "played", counted->played);
        emit_integer(out, "won", counted->won);
        emit_integer(out, "streak", counted->streak);
        emit_integer(out, "bestStreak", counted->best_streak);
        add_best(out, db, shown, counted->within);
        emit_close(out, '}');
    }
    emit_close(out, ']');
    buffer_free(&listed);
}

void render_account(buffer *out, sql *db, const account *shown, const token *secret)
{
    emit_open(out, NULL, '{');
    render_id(out, "accountId", &shown->id);
    if (secret)
        emit_name(out, "token", secret->text);
    emit_text(out, "name", shown->name[0] ? shown->name : NULL);
    emit_bool(out, "bot", shown->is_bot);
    emit_name(out, "standing", standing_names[shown->standing]);
    render_time(out, "createdAt", shown->created_ms);
    add_statistics(out, db, shown);
    emit_close(out, '}');
}
