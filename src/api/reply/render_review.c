#include "api/reply/render_review.h"

#include "api/reply/emit.h"
#include "api/reply/names.h"
#include "api/reply/render.h"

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

void render_review(buffer *out, const ms_review *review)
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

/* To be shown to three figures. Only what is certain is rounded to 100. */
static double percent_of(double chance)
{
    return chance > 0.999 && chance < 1 ? 99.9 : chance * 100;
}

static void add_verdict_text(buffer *out, const ms_verdict *verdict)
{
    buffer_add_format(out, "version %d  %s (%d, %d)  %s", verdict->version,
                      action_names[verdict->action], verdict->cell.row, verdict->cell.col,
                      grade_names[verdict->grade]);
    if (verdict->grade != MS_GRADE_UNKNOWN)
        buffer_add_format(out, "  risk %.3g%%  leastRisk %.3g%%", percent_of(verdict->risk),
                          percent_of(verdict->least_risk));
    if (verdict->hit_mine)
        buffer_add_text(out, "  hitMine");
    if (verdict->has_better)
        buffer_add_format(out, "\n  better (%d, %d)", verdict->better.row, verdict->better.col);
    if (verdict->proof)
        render_proof_text(out, verdict->proof);
    buffer_add_char(out, '\n');
}

/* Safe moves are only counted: they are nearly all of a game, and there is nothing to say. */
void render_review_text(buffer *out, const ms_review *review)
{
    for (int grade = 0; grade < MS_GRADES; grade++)
        buffer_add_format(out, "%s %d  ", grade_names[grade], review->counts[grade]);
    buffer_add_format(out, "luck %.3g%%\n", percent_of(review->luck));
    for (int i = 0; i < review->verdict_count; i++) {
        if (review->verdicts[i].grade != MS_GRADE_SAFE)
            add_verdict_text(out, &review->verdicts[i]);
    }
}
