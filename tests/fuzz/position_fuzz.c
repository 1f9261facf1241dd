/*
 * Positions for the solver. Random cells would nearly always contradict each other, so the input
 * describes a real board: its width, then a byte a cell. A rare byte makes a number lie.
 */
#include "fuzz/fuzz.h"

#include <minesweeper/solver.h>

#include <math.h>

enum {
    MAX_COLS = 12,
    MAX_CELLS = MAX_COLS * MAX_COLS,
    LEAST_LIE = 0xf7, /* these nine bytes stand for the numbers 0 to 8 */
};

typedef struct position {
    ms_size size;
    const uint8_t *bytes;
    char cells[MAX_CELLS];
    bool is_true;
} position;

static bool is_mine(const position *board, int index)
{
    return board->bytes[index] == '*' || board->bytes[index] == 'F';
}

static char count_around(const position *board, int index)
{
    int neighbours[8];
    char shown = '0';

    for (int i = ms_size_neighbours(board->size, index, neighbours); i-- > 0;)
        shown += is_mine(board, neighbours[i]);
    return shown;
}

static void show_cell(position *board, int index)
{
    uint8_t byte = board->bytes[index];

    board->size.mines += is_mine(board, index);
    board->is_true &= byte < LEAST_LIE;
    if (byte >= LEAST_LIE)
        board->cells[index] = (char)('0' + byte - LEAST_LIE);
    else if (byte == 'F' || byte == 'f')
        board->cells[index] = MS_SHOW_FLAG;
    else if (byte == '*' || byte % 2 == 1)
        board->cells[index] = MS_SHOW_HIDDEN;
    else
        board->cells[index] = count_around(board, index);
}

static void expect_sound(const position *board, const ms_analysis *analysis)
{
    double sum = 0;

    for (int index = 0; index < ms_size_cells(board->size); index++) {
        double chance = analysis->probabilities[index];

        assert(chance >= 0 && chance <= 1);
        assert(!board->is_true || chance != !is_mine(board, index));
        sum += chance;
    }
    assert(fabs(sum - board->size.mines) < 1e-6);
    if (analysis->has_best) {
        int best = ms_size_index(board->size, analysis->best);

        assert(!ms_shows_number(board->cells[best]) && analysis->probabilities[best] < 1);
    }
}

static void expect_true_proof(const position *board, const ms_view *view)
{
    const ms_key key = {0};
    ms_random random;
    ms_proof *proof;

    ms_random_init(&random, &key, 0);
    assert(ms_view_prove(view, &random, &proof) == MS_OK);
    assert(proof->reason == MS_REASON_GUESS ||
           !is_mine(board, ms_size_index(board->size, proof->cell)));
    ms_proof_free(proof);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= MAX_COLS || size > MAX_CELLS + 1)
        return 0;

    int cols = 1 + data[0] % MAX_COLS;
    position board = {
        .size = {(int)(size - 1) / cols, cols, 0}, .bytes = data + 1, .is_true = true};

    for (int index = 0; index < ms_size_cells(board.size); index++)
        show_cell(&board, index);

    const ms_view view = {board.size, board.cells};
    ms_analysis *analysis;
    ms_error error = ms_view_analyze(&view, &analysis);

    if (error) {
        assert(error == MS_ERR_TOO_COMPLEX || (error == MS_ERR_IMPOSSIBLE && !board.is_true));
        return 0;
    }
    expect_sound(&board, analysis);
    ms_analysis_free(analysis);
    if (board.is_true)
        expect_true_proof(&board, &view);
    return 0;
}
