/* The state laid out for a terminal. Its labels are the JSON's names, in every language. */
#include "api/reply/names.h"
#include "api/reply/render.h"
#include "base/challenge_id.h"
#include "base/clock.h"
#include "game/verdict.h"

static void add_id_line(buffer *out, const char *label, const id *value)
{
    char text[ID_TEXT_LENGTH + 1];

    id_format(value, text);
    buffer_add_format(out, "%-8s %s\n", label, text);
}

static void add_message_line(buffer *out, const scene *shown)
{
    buffer sentence = {0};

    render_message(&sentence, shown);
    if (sentence.size > 0) {
        buffer_add_char(out, '\n');
        buffer_add(out, sentence.data, sentence.size);
        buffer_add_char(out, '\n');
    }
    out->failed |= sentence.failed;
    buffer_free(&sentence);
}

/* Column numbers read downwards, a digit a line, so that an expert board fits 80 columns. */
static void add_column_numbers(buffer *out, int cols)
{
    for (int place = cols > 100 ? 100 : cols > 10 ? 10 : 1; place > 0; place /= 10) {
        buffer_add_text(out, "    ");
        for (int col = 0; col < cols; col++) {
            buffer_add_char(out, ' ');
            buffer_add_char(out, (char)(col < place && place > 1 ? ' ' : '0' + col / place % 10));
        }
        buffer_add_char(out, '\n');
    }
    buffer_add_text(out, "   +");
    for (int col = 0; col < cols; col++)
        buffer_add_text(out, "--");
    buffer_add_char(out, '\n');
}

static void add_board(buffer *out, ms_view view)
{
    buffer_add_char(out, '\n');
    add_column_numbers(out, view.size.cols);
    for (int row = 0; row < view.size.rows; row++) {
        buffer_add_format(out, "%3d|", row);
        for (int col = 0; col < view.size.cols; col++) {
            buffer_add_char(out, ' ');
            buffer_add_char(out, view.cells[ms_size_index(view.size, (ms_cell){row, col})]);
        }
        buffer_add_char(out, '\n');
    }
    buffer_add_char(out, '\n');
}

void render_proof_text(buffer *out, const ms_proof *proof)
{
    buffer_add_format(out, "  reason %s", reason_names[proof->reason]);
    for (int i = 0; i < proof->because_count; i++)
        buffer_add_format(out, "%s (%d, %d)", i == 0 ? "  because" : "", proof->because[i].row,
                          proof->because[i].col);
}

static void add_hint_line(buffer *out, ms_cell cell, const ms_proof *proof)
{
    buffer_add_format(out, "hint (%d, %d)", cell.row, cell.col);
    if (proof)
        render_proof_text(out, proof);
    buffer_add_char(out, '\n');
}

static void add_result_line(buffer *out, const snapshot *game, const ms_stats *stats)
{
    buffer_add_format(out, "bbbv %d  bbbvSolved %d  openings %d  islands %d  clicks %d\n",
                      stats->bbbv, stats->bbbv_solved, stats->openings, stats->islands,
                      stats->clicks);
    buffer_add_format(out, "usefulClicks %d%s\n", ms_game_useful_clicks(game->minesweeper),
                      ms_game_is_flagless(game->minesweeper) ? "  flagless" : "");
    if (snapshot_status(game) != MS_WON)
        return;

    verdict for_record = verdict_for_record(game);
    if (for_record == VERDICT_COUNTS)
        buffer_add_format(out, "record: rank %d\n", game->record_rank);
    else if (for_record != VERDICT_UNRANKED)
        buffer_add_format(out, "noRecord %s\n", verdict_names[for_record]);
    if (game->owner.exists)
        buffer_add_format(out, "leaderboard %s\n", verdict_names[verdict_for_leaderboard(game)]);
}

static void add_attempt_line(buffer *out, const scene *shown, const sight *seen)
{
    char challenge_id[ID_TEXT_LENGTH + 1];
    char closes_at[CLOCK_TEXT_SIZE];

    challenge_id_format(&shown->game->attempt.challenge, challenge_id);
    clock_format(seen->closes_ms, closes_at);
    if (scene_names_challenge(shown, seen))
        buffer_add_format(out, "challengeId %s\n", challenge_id);
    buffer_add_format(out, "boardNumber %d  closesAt %s%s%s\n", shown->game->attempt.board,
                      closes_at, seen->is_sealed ? "  sealed" : "",
                      verdict_is_too_fast_for_daily(shown->game) ? "  tooFast" : "");
}

static void add_minesweeper(buffer *out, const scene *shown)
{
    const ms_setup *setup = ms_game_setup(shown->game->minesweeper);
    sight seen = scene_sight(shown, shown->game);
    ms_state state = snapshot_state(shown->game, shown->now_ms);

    add_id_line(out, "watchId", &shown->audience->watch_id);
    if (shown->game->player[0])
        buffer_add_format(out, "player   %s\n", shown->game->player);
    buffer_add_format(out, "%s %dx%d, %d mines%s, %s\n", difficulty_name(setup->difficulty),
                      setup->size.rows, setup->size.cols, setup->size.mines,
                      setup->no_guess ? ", noGuess" : "", state.ranked ? "ranked" : "unranked");
    if (shown->game->attempt.exists)
        add_attempt_line(out, shown, &seen);
    add_board(out, seen.view);
    buffer_add_format(out, "status %s  version %d  time %.3f s%s\n", status_names[state.status],
                      state.version, (double)state.elapsed_ms / 1000,
                      shown->game->is_paused ? "  paused" : "");
    buffer_add_format(out, "minesLeft %d  opened %d  progress %d%%  score %d  hintsLeft %d\n",
                      state.mines_left, state.opened, state.progress, state.score,
                      state.hints_left);
    if (shown->applied > 0)
        buffer_add_format(out, "applied %d\n", shown->applied);
    if (shown->change == CHANGE_HINT)
        add_hint_line(out, state.last_move.cell, shown->proof);
    if (seen.stats)
        add_result_line(out, shown->game, seen.stats);
}

static void add_number(buffer *out, const snapshot *game)
{
    const char *hint = render_number_hint(game->number.hint);

    buffer_add_format(out, "game number  status %s  attempts %d%s%s\n",
                      status_names[snapshot_status(game)], game->number.attempts,
                      hint ? "  hint " : "", hint ? hint : "");
}

void render_state_text(buffer *out, const scene *shown)
{
    if (shown->audience->is_player)
        add_id_line(out, "gameId", &shown->audience->game_id);
    if (shown->game->kind == GAME_NUMBER)
        add_number(out, shown->game);
    else
        add_minesweeper(out, shown);
    add_message_line(out, shown);
}
