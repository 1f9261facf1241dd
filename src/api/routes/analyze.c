/* /analyze: the exact chance of a mine in each cell, for a live game or any position. */
#include "api/reply/emit.h"
#include "api/request/grid.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"

enum {
    REPLY_BYTES_PER_CELL = 32
};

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
        if (!ms_shows_number(view.cells[index]) && probabilities[index] == certainty) {
            emit_open(out, NULL, '{');
            render_cell_members(out, ms_size_cell(view.size, index));
            emit_close(out, '}');
        }
    }
    emit_close(out, ']');
}

static void render_analysis(buffer *out, ms_view view, const ms_analysis *analysis)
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
    emit_close(out, '}');
    buffer_add_char(out, '\n');
}

static void reply_about_game(exchange *ex)
{
    buffer body = {0};

    render_analysis(&body, ms_game_view(ex->call.after->minesweeper), ex->call.draft.analysis);
    exchange_reply(ex, JSON_TYPE, &body);
}

static ms_error write_about_position(const exchange *ex, const buffer *cells, buffer *body)
{
    ms_view view = {ex->position_size, cells->data};
    ms_analysis *analysis;
    ms_error error = ms_view_analyze(&view, &analysis);

    if (error)
        return error;
    render_analysis(body, view, analysis);
    ms_analysis_free(analysis);
    return MS_OK;
}

static bool analyze_position(exchange *ex, const arguments *given, problem *found)
{
    ms_size *size = &ex->position_size;
    buffer cells = {0};

    size->mines = arguments_number(given, FIELD_MINE_TOTAL, 0);
    if (!arguments_require_all(given, WITH(MINE_TOTAL), found) ||
        !grid_read(given, FIELD_BOARD, "#F?012345678", size, &cells, found)) {
        buffer_free(&cells);
        return false;
    }
    if (exchange_charge_board(ex, ms_size_cells(*size)) &&
        http_reserve(ex->request, cells.size * REPLY_BYTES_PER_CELL)) {
        worker_reply_start(ex, write_about_position, &cells, JSON_TYPE);
    } else {
        buffer_free(&cells);
        exchange_free(ex);
    }
    return true;
}

bool handle_analyze(exchange *ex, const arguments *given, problem *found)
{
    if (!arguments_require_one(given, FIELD_GAME_ID, FIELD_BOARD, found))
        return false;
    if (arguments_have(given, FIELD_BOARD))
        return analyze_position(ex, given, found);

    if (!arguments_exclude(given, WITH(MINE_TOTAL), "gameId", found) ||
        !exchange_identify(ex, given, found))
        return false;
    ex->call.change.kind = CHANGE_ANALYSIS;
    exchange_submit(ex, reply_about_game);
    return true;
}
