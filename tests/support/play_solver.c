/* The part of play.h that needs the solver. */
#include "support/play.h"

#include "support/suite.h"

#include <minesweeper/solver.h>

#include <stdlib.h>

enum {
    MAX_BATCH = 2000
};

static void add_dig(buffer *moves, ms_cell cell)
{
    buffer_add_format(moves, "%s{\"action\":\"dig\",\"row\":%d,\"col\":%d}", moves->size ? "," : "",
                      cell.row, cell.col);
}

static void choose_digs(const ms_view *view, buffer *moves)
{
    ms_analysis *analysis;
    ms_error error = ms_view_analyze(view, &analysis);
    int count = 0;

    require(error == MS_OK, "the solver says: %s", ms_error_text(error));
    for (int i = 0; i < ms_size_cells(view->size) && count < MAX_BATCH; i++) {
        if (!ms_shows_number(view->cells[i]) && analysis->probabilities[i] == 0) {
            add_dig(moves, ms_size_cell(view->size, i));
            count++;
        }
    }
    if (count == 0)
        add_dig(moves, analysis->best);
    ms_analysis_free(analysis);
}

static const reply *dig_on(const test_game *game, const reply *state)
{
    ms_size size = {reply_int(state, "rows"), reply_int(state, "cols"), reply_int(state, "mines")};
    buffer cells = {0};
    buffer moves = {0};

    if (reply_int(state, "opened") == 0)
        return play_dig(game, size.rows / 2, size.cols / 2);
    if (reply_int(state, "elapsedMs") == 0)
        sleep_ms(1); /* a win in no time is no record */
    for (int i = 0; i < ms_size_cells(size); i++)
        buffer_add_char(&cells, play_cell(state, i / size.cols, i % size.cols));
    choose_digs(&(ms_view){size, buffer_text(&cells)}, &moves);
    const reply *next = play_with(game, "/moves", "'moves':[%s]", buffer_text(&moves));

    buffer_free(&cells);
    buffer_free(&moves);
    return next;
}

const reply *play_until_refused(const test_game *game)
{
    const reply *state = play_state(game);

    while (state->status == 200 && !reply_find(state, "stats")) {
        const reply *next = dig_on(game, state);

        require(next->status != 200 || reply_find(next, "stats") ||
                    reply_int(next, "opened") > reply_int(state, "opened"),
                "digging opens nothing: %s", next->body);
        state = next;
    }
    return state;
}

const reply *play_to_end(const test_game *game)
{
    const reply *end = play_until_refused(game);

    assert_status(end, 200);
    return end;
}

const reply *play_ranked_win(client *user, const char *fields_format, ...)
{
    va_list arguments;
    const reply *end;

    va_start(arguments, fields_format);
    char *fields = quoted_format(fields_format, arguments);
    va_end(arguments);
    /* A board that one dig clears earns no record. */
    do {
        test_game game = play_start(user, "{'noGuess':true,%s}", fields);

        end = play_to_end(&game);
        assert_json(end, "{'status':'won','ranked':true}");
    } while (reply_int(end, "stats.bbbv") == 1);
    free(fields);
    return end;
}
