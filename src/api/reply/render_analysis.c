#include "api/reply/render_analysis.h"

#include "api/reply/emit.h"
#include "api/reply/render.h"

static void add_probabilities(buffer *out, ms_view view, const double *probabilities)
{
    /* Most cells of a large board share one value, and printing a double is slow. */
    buffer digits = {0};
    double printed = -1;

    emit_open(out, "probabilities", '[');
    for (int index = 0; index < ms_size_cells(view.size); index++) {
        if (index % view.size.cols == 0)
            emit_open(out, NULL, '[');
        if (ms_shows_number(view.cells[index])) {
            emit_null(out, NULL);
        } else {
            if (probabilities[index] != printed) {
                printed = probabilities[index];
                digits.size = 0;
                emit_real(&digits, NULL, printed);
            }
            emit_key(out, NULL);
            buffer_add(out, digits.data, digits.size);
        }
        if ((index + 1) % view.size.cols == 0)
            emit_close(out, ']');
    }
    emit_close(out, ']');
    out->failed |= digits.failed;
    buffer_free(&digits);
}

static void add_certain_cells(buffer *out, const char *key, ms_view view,
                              const double *probabilities, double certainty)
{
    emit_open(out, key, '[');
    for (int index = 0; index < ms_size_cells(view.size); index++) {
        if (!ms_shows_number(view.cells[index]) && probabilities[index] == certainty)
            render_cell(out, NULL, ms_size_cell(view.size, index));
    }
    emit_close(out, ']');
}

void render_analysis(buffer *out, ms_view view, const ms_analysis *analysis, const ms_proof *proof)
{
    emit_open(out, NULL, '{');
    add_probabilities(out, view, analysis->probabilities);
    add_certain_cells(out, "safe", view, analysis->probabilities, 0);
    add_certain_cells(out, "certainMines", view, analysis->probabilities, 1);
    if (analysis->has_best) {
        emit_open(out, "best", '{');
        render_cell_members(out, analysis->best);
        emit_real(out, "mineProbability",
                  analysis->probabilities[ms_size_index(view.size, analysis->best)]);
        emit_close(out, '}');
    } else {
        emit_null(out, "best");
    }
    if (proof) {
        emit_open(out, "proof", '{');
        render_proof_members(out, proof);
        emit_close(out, '}');
    }
    emit_close(out, '}');
    buffer_add_char(out, '\n');
}

/* ---- As text ---- */

/* Four columns wide. Only what is certain is rounded to no chance, or to a mine. */
static void add_cell_text(buffer *out, char shown, double probability)
{
    int percent = (int)(probability * 100 + 0.5);

    if (ms_shows_number(shown))
        buffer_add_format(out, "%4c", shown);
    else if (probability == 1)
        buffer_add_format(out, "%4c", MS_SHOW_MINE);
    else if (probability > 0 && percent == 0)
        buffer_add_text(out, " <1%");
    else
        buffer_add_format(out, "%3d%%", percent < 100 ? percent : 99);
}

static void add_grid_text(buffer *out, ms_view view, const double *probabilities)
{
    buffer_add_text(out, "    ");
    for (int col = 0; col < view.size.cols; col++)
        buffer_add_format(out, "%4d", col);
    buffer_add_text(out, "\n   +");
    for (int col = 0; col < view.size.cols; col++)
        buffer_add_text(out, "----");
    for (int index = 0; index < ms_size_cells(view.size); index++) {
        if (index % view.size.cols == 0)
            buffer_add_format(out, "\n%3d|", index / view.size.cols);
        add_cell_text(out, view.cells[index], probabilities[index]);
    }
    buffer_add_text(out, "\n\n");
}

static void add_certain_cells_text(buffer *out, const char *label, ms_view view,
                                   const double *probabilities, double certainty)
{
    int count = 0;

    buffer_add_text(out, label);
    for (int index = 0; index < ms_size_cells(view.size); index++) {
        if (!ms_shows_number(view.cells[index]) && probabilities[index] == certainty) {
            buffer_add_format(out, " (%d, %d)", index / view.size.cols, index % view.size.cols);
            count++;
        }
    }
    buffer_add_text(out, count > 0 ? "\n" : " none\n");
}

void render_analysis_text(buffer *out, ms_view view, const ms_analysis *analysis,
                          const ms_proof *proof)
{
    add_grid_text(out, view, analysis->probabilities);
    add_certain_cells_text(out, "safe", view, analysis->probabilities, 0);
    add_certain_cells_text(out, "certainMines", view, analysis->probabilities, 1);
    if (analysis->has_best)
        buffer_add_format(out, "best (%d, %d)  mineProbability %.3g\n", analysis->best.row,
                          analysis->best.col,
                          analysis->probabilities[ms_size_index(view.size, analysis->best)]);
    else
        buffer_add_text(out, "best none\n");
    if (proof) {
        buffer_add_text(out, "proof");
        render_proof_text(out, proof);
        buffer_add_char(out, '\n');
    }
}
