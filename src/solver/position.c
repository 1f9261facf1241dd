#include "solver/position.h"

#include "engine/sides.h"

#include <string.h>

enum {
    STEPS_TO_SETTLE = 12,
};

static ms_error allocate(msi_position *position, ms_size size, msi_work *work)
{
    if (!msi_are_sides(size.rows, size.cols))
        return MS_ERR_INVALID;

    /* A row's left margin is also the right margin of the row above. */
    int stride = size.cols + 2;
    *position = (msi_position){
        .work = work, .size = size, .stride = stride, .spot_count = (size.rows + 4) * stride + 2};
    for (int bit = 0; bit <= MSI_RING_LAST_BIT; bit++)
        position->offsets[bit] = (bit / MSI_RING_STRIDE - 1) * stride + bit % MSI_RING_STRIDE - 1;

    msi_spots *lists[] = {&position->settled, &position->numbers, &position->queues[MSI_SINGLES],
                          &position->queues[MSI_PAIRS]};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        lists[i]->at = msi_work_take(work, ms_size_cells(size) + 1, sizeof(int));
        if (!lists[i]->at)
            return work->refusal;
    }
    position->squares = msi_work_take_zeroed(work, position->spot_count, sizeof(msi_square));
    return position->squares ? MS_OK : work->refusal;
}

/* The three cells of a column of a ring, as its left column. */
static msi_ring unknown_in_column(const msi_square *middle, int stride)
{
    return (msi_ring)(middle[-stride].state == MSI_UNKNOWN) |
           (msi_ring)(middle[0].state == MSI_UNKNOWN) << MSI_RING_STRIDE |
           (msi_ring)(middle[stride].state == MSI_UNKNOWN) << 2 * MSI_RING_STRIDE;
}

/* Fills in a row's rings from the states, sliding a window of three by three along it. */
static void find_rings(msi_position *position, int row)
{
    const msi_ring left_columns = 0x030303;
    const msi_ring centre = 0x000200;
    const msi_ring left_column = 0x010101;
    msi_square *square = &position->squares[msi_position_spot(position, (ms_cell){row, 0})];
    int stride = position->stride;
    msi_ring window = unknown_in_column(square, stride) << 2;

    for (const msi_square *end = square + position->size.cols; square < end; square++) {
        window = (window >> 1 & left_columns) | unknown_in_column(square + 1, stride) << 2;

        msi_ring ring = window & ~centre;
        msi_ring by_row =
            (ring & left_column) + (ring >> 1 & left_column) + (ring >> 2 & left_column);
        square->unknown = ring;
        square->unknown_count = (uint8_t)(by_row * left_column >> 2 * MSI_RING_STRIDE);
    }
}

ms_error msi_position_init(msi_position *position, ms_size size, msi_work *work)
{
    ms_error error = allocate(position, size, work);

    if (!error)
        msi_position_clear(position);
    return error;
}

void msi_position_clear(msi_position *position)
{
    ms_size size = position->size;

    memset(position->squares, 0, (size_t)position->spot_count * sizeof(msi_square));
    for (int row = 0; row < size.rows; row++) {
        msi_square *squares = &position->squares[msi_position_spot(position, (ms_cell){row, 0})];

        for (int col = 0; col < size.cols; col++)
            squares[col].state = MSI_UNKNOWN;
    }
    for (int row = 0; row < size.rows; row++) {
        msi_square *squares = &position->squares[msi_position_spot(position, (ms_cell){row, 0})];

        if (row > 1 && row < size.rows - 1) /* the inner rows are all alike */
            memcpy(squares, squares - position->stride, (size_t)size.cols * sizeof *squares);
        else
            find_rings(position, row);
    }
    position->unknown_count = ms_size_cells(size);
    position->mines_left = size.mines;
    position->settled.count = position->numbers.count = 0;
    position->queues[MSI_SINGLES].count = position->queues[MSI_PAIRS].count = 0;
    msi_work_spend(position->work, position->spot_count);
}

static void read_row(msi_position *position, const ms_view *view, int row)
{
    ms_cell first = {row, 0};
    msi_square *squares = &position->squares[msi_position_spot(position, first)];
    const char *shown = &view->cells[ms_size_index(view->size, first)];
    int unknown_count = 0;

    for (int col = 0, cols = view->size.cols; col < cols; col++) {
        bool opened = ms_shows_number(shown[col]);

        squares[col].state = opened ? MSI_NUMBER : MSI_UNKNOWN;
        squares[col].need = (int8_t)(opened * (shown[col] - '0'));
        unknown_count += !opened;
    }
    position->unknown_count += unknown_count;
}

ms_error msi_position_load(msi_position *position, const ms_view *view, msi_work *work)
{
    ms_error error = allocate(position, view->size, work);

    if (error)
        return error;
    position->mines_left = view->size.mines;
    for (int row = 0; row < view->size.rows; row++)
        read_row(position, view, row);
    for (int row = 0; row < view->size.rows; row++)
        find_rings(position, row);

    int *numbers = position->numbers.at;
    int count = 0;
    bool impossible = view->size.mines < 0;
    for (int spot = 0, end = position->spot_count; spot < end; spot++) {
        msi_square square = position->squares[spot];

        numbers[count] = spot;
        count += msi_square_is_live_number(square);
        impossible |= square.need > square.unknown_count;
    }
    position->numbers.count = count;
    for (int i = 0; i < count; i++)
        msi_position_enqueue(position, numbers[i]);
    return impossible ? MS_ERR_IMPOSSIBLE : MS_OK;
}

void msi_position_settle(msi_position *position, int spot, msi_state state)
{
    msi_square *squares = position->squares;
    int mines = state == MSI_MINE;
    msi_ring numbers = 0;

    squares[spot].state = (uint8_t)state;
    position->settled.at[position->settled.count++] = spot;
    position->unknown_count--;
    position->mines_left -= mines;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        int bit = msi_ring_bit(i);
        msi_square *neighbour = &squares[spot + position->offsets[bit]];

        neighbour->unknown &= ~msi_ring_mirror(bit);
        neighbour->unknown_count--;
        neighbour->need = (int8_t)(neighbour->need - mines);
        numbers |= (msi_ring)(neighbour->state == MSI_NUMBER) << bit;
    }
    while (numbers)
        msi_position_enqueue(position, msi_position_pop_ring(position, spot, &numbers));
    msi_work_spend(position->work, STEPS_TO_SETTLE);
}

static void unsettle(msi_position *position, int spot)
{
    int mines = position->squares[spot].state == MSI_MINE;

    position->squares[spot].state = MSI_UNKNOWN;
    position->unknown_count++;
    position->mines_left += mines;
    for (int i = 0; i < 8; i++) {
        int bit = msi_ring_bit(i);
        msi_square *neighbour = &position->squares[spot + position->offsets[bit]];

        neighbour->unknown |= msi_ring_mirror(bit);
        neighbour->unknown_count++;
        neighbour->need = (int8_t)(neighbour->need + mines);
    }
}

void msi_position_open(msi_position *position, int spot, int number)
{
    msi_square *square = &position->squares[spot];

    square->state = MSI_NUMBER;
    square->need = (int8_t)(square->need + number);
    position->numbers.at[position->numbers.count++] = spot;
    msi_position_enqueue(position, spot);
}

static void close_number(msi_position *position, int spot)
{
    msi_square *square = &position->squares[spot];
    int mines = 0;

    for (int i = 0; i < 8; i++)
        mines += square[position->offsets[msi_ring_bit(i)]].state == MSI_MINE;
    square->state = MSI_SAFE;
    square->need = (int8_t)-mines;
}

void msi_position_renumber(msi_position *position, int spot, int change)
{
    for (int i = 0; i < 8; i++) {
        int neighbour = spot + position->offsets[msi_ring_bit(i)];
        msi_square *square = &position->squares[neighbour];

        if (square->state == MSI_NUMBER) {
            square->need = (int8_t)(square->need + change);
            msi_position_enqueue(position, neighbour);
        }
    }
}

void msi_position_prune(msi_position *position)
{
    msi_spots *numbers = &position->numbers;
    int kept = 0;

    for (int i = 0, count = numbers->count; i < count; i++) {
        int spot = numbers->at[i];

        numbers->at[kept] = spot;
        kept += position->squares[spot].unknown != 0;
    }
    numbers->count = kept;
}

void msi_position_undo(msi_position *position, msi_moment moment)
{
    for (msi_queue queue = 0; queue < MSI_QUEUES; queue++)
        while (position->queues[queue].count > 0)
            msi_position_dequeue(position, queue);
    while (position->numbers.count > moment.numbers)
        close_number(position, position->numbers.at[--position->numbers.count]);
    while (position->settled.count > moment.settled)
        unsettle(position, position->settled.at[--position->settled.count]);
}
