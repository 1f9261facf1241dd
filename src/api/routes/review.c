/* /review: the solver's opinion of each move of an ended game. */
#include "api/ended_game.h"
#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"
#include "game/replay.h"

#include <minesweeper/review.h>

static void add_verdict(buffer *out, const ms_verdict *verdict)
{
    emit_open(out, NULL, '{');
    emit_integer(out, "version", verdict->version);
    emit_name(out, "action", action_names[verdict->action]);
    render_cell_members(out, verdict->cell);
    emit_name(out, "grade", grade_names[verdict->grade]);
    if (verdict->grade == MS_GRADE_UNKNOWN) {
        emit_null(out, "risk");
        emit_null(out, "leastRisk");
    } else {
        emit_real(out, "risk", verdict->risk);
        emit_real(out, "leastRisk", verdict->least_risk);
    }
    emit_bool(out, "hitMine", verdict->hit_mine);
    if (verdict->has_better)
        render_cell(out, "better", verdict->better);
    if (verdict->proof)
        render_proof_members(out, verdict->proof);
    emit_close(out, '}');
}

static void add_review(buffer *out, const ms_review *review)
{
    emit_open(out, NULL, '{');
    emit_open(out, "moves", '[');
    for (int i = 0; i < review->verdict_count; i++)
        add_verdict(out, &review->verdicts[i]);
    emit_close(out, ']');
    emit_open(out, "counts", '{');
    for (int grade = 0; grade < MS_GRADES; grade++)
        emit_integer(out, grade_names[grade], review->counts[grade]);
    emit_close(out, '}');
    emit_real(out, "luck", review->luck);
    emit_close(out, '}');
    buffer_add_char(out, '\n');
}

static void add_verdict_text(buffer *out, const ms_verdict *verdict)
{
    buffer_add_format(out, "version %d  %s (%d, %d)  %s", verdict->version,
                      action_names[verdict->action], verdict->cell.row, verdict->cell.col,
                      grade_names[verdict->grade]);
    if (verdict->grade != MS_GRADE_UNKNOWN)
        buffer_add_format(out, "  risk %.3g%%  leastRisk %.3g%%", verdict->risk * 100,
                          verdict->least_risk * 100);
    if (verdict->hit_mine)
        buffer_add_text(out, "  hitMine");
    if (verdict->has_better)
        buffer_add_format(out, "\n  better (%d, %d)", verdict->better.row, verdict->better.col);
    if (verdict->proof)
        render_proof_text(out, verdict->proof);
    buffer_add_char(out, '\n');
}

/* Safe moves are only counted: they are nearly all of a game, and there is nothing to say. */
static void add_review_text(buffer *out, const ms_review *review)
{
    for (int grade = 0; grade < MS_GRADES; grade++)
        buffer_add_format(out, "%s %d  ", grade_names[grade], review->counts[grade]);
    buffer_add_format(out, "luck %.3g%%\n", review->luck * 100);
    for (int i = 0; i < review->verdict_count; i++) {
        if (review->verdicts[i].grade != MS_GRADE_SAFE)
            add_verdict_text(out, &review->verdicts[i]);
    }
}

static ms_error write_review(const exchange *ex, const buffer *history, buffer *out)
{
    stored_replay replay;
    ms_review *review = NULL;
    ms_error error = stored_replay_read(&replay, history);

    if (!error)
        error = ms_replay_review(&replay.whole, &review);
    if (!error)
        (ex->wants_text ? add_review_text : add_review)(out, review);
    ms_review_free(review);
    stored_replay_free(&replay);
    return error;
}

static void begin_writing(exchange *ex)
{
    worker_reply_start(ex, write_review, &ex->history.bytes,
                       ex->wants_text ? TEXT_TYPE : JSON_TYPE);
}

bool handle_review(exchange *ex, const arguments *given, problem *found)
{
    static const ended_game_use use = {"A review", begin_writing};

    if (!exchange_identify(ex, given, found))
        return false;
    ended_game_load(ex, &use);
    return true;
}
