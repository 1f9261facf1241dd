/* /analyze: the exact chance of a mine in each cell, for a live game or any position. */
#include "api/reply/render_analysis.h"
#include "api/request/grid.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"

#define CELL_FIELDS (WITH(ROW) | WITH(COL))

enum {
    REPLY_BYTES_PER_CELL = 32
};

static void render(const exchange *ex, ms_view view, const ms_analysis *analysis,
                   const ms_proof *proof, buffer *body)
{
    (ex->wants_text ? render_analysis_text : render_analysis)(body, view, analysis, proof);
}

static ms_error write_about_game(const exchange *ex, const buffer *nothing, buffer *body)
{
    (void)nothing;
    render(ex, ms_game_view(ex->call.after->minesweeper), ex->call.draft.analysis, NULL, body);
    return MS_OK;
}

static void reply_about_game(exchange *ex)
{
    worker_reply_start(ex, write_about_game, &(buffer){0}, exchange_content_type(ex));
}

static ms_error write_about_position(const exchange *ex, const buffer *cells, buffer *body)
{
    ms_view view = {ex->position_size, cells->data};
    ms_analysis *analysis = NULL;
    ms_proof *proof = NULL;
    ms_error error = ms_view_analyze(&view, &analysis);

    if (!error && ex->wants_proof)
        error = ms_view_prove_cell(&view, ex->move.cell, &proof);
    if (!error)
        render(ex, view, analysis, proof, body);
    ms_proof_free(proof);
    ms_analysis_free(analysis);
    return error;
}

static bool read_cell_to_prove(exchange *ex, const arguments *given, problem *found)
{
    ms_size size = ex->position_size;
    ms_cell cell = {arguments_number(given, FIELD_ROW, 0), arguments_number(given, FIELD_COL, 0)};

    ex->wants_proof = given->given & CELL_FIELDS;
    ex->move.cell = cell;
    if (ex->wants_proof && !arguments_require_all(given, CELL_FIELDS, found))
        return false;
    return ms_size_contains(size, cell) ||
           problem_off_the_board(found, size, cell.row >= size.rows);
}

static bool analyze_position(exchange *ex, const arguments *given, problem *found)
{
    ms_size *size = &ex->position_size;
    buffer cells = {0};

    size->mines = arguments_number(given, FIELD_MINE_TOTAL, 0);
    if (!arguments_require_all(given, WITH(MINE_TOTAL), found) ||
        !grid_read(given, FIELD_BOARD, "#F?012345678X*!", size, &cells, found) ||
        !read_cell_to_prove(ex, given, found)) {
        buffer_free(&cells);
        return false;
    }
    if (exchange_charge_board(ex, ms_size_cells(*size)) &&
        http_reserve(ex->request, cells.size * REPLY_BYTES_PER_CELL)) {
        worker_reply_start(ex, write_about_position, &cells, exchange_content_type(ex));
    } else {
        buffer_free(&cells);
        exchange_free(ex);
    }
    return true;
}

bool handle_analyze(exchange *ex, const arguments *given, problem *found)
{
    if (!ex->service->options.analysis)
        return problem_set(found, PROBLEM_NOT_ALLOWED, NULL,
                           "This server runs with --analysis off.");
    if (!arguments_require_one(given, FIELD_GAME_ID, FIELD_BOARD, found))
        return false;
    if (arguments_have(given, FIELD_BOARD))
        return analyze_position(ex, given, found);

    if (!arguments_exclude(given, WITH(MINE_TOTAL) | CELL_FIELDS, "gameId", found) ||
        !exchange_identify(ex, given, found))
        return false;
    ex->call.change.kind = CHANGE_ANALYSIS;
    exchange_submit(ex, reply_about_game);
    return true;
}
