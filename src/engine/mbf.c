/* MBF: the width, the height, a big-endian count of mines, then a column and a row for each. */
#include "engine/board_file.h"

enum {
    MINE_BYTES = 2
};

static ms_error read_header(const uint8_t *bytes, size_t size, ms_size *board, ms_fault *fault)
{
    if (size < MBF_HEADER_BYTES)
        return REFUSE(fault, "The MBF file is cut short: it has %zu of its %d header bytes. %s",
                      size, MBF_HEADER_BYTES, CURL_ADVICE);

    *board = (ms_size){.cols = bytes[0], .rows = bytes[1], .mines = bytes[2] << 8 | bytes[3]};
    size_t expected = MBF_HEADER_BYTES + MINE_BYTES * (size_t)board->mines;
    if (size != expected)
        return REFUSE(fault,
                      "The MBF file is %s: its count of %d mines calls for %zu bytes, but it has "
                      "%zu. %s",
                      size < expected ? "cut short" : "too long", board->mines, expected, size,
                      CURL_ADVICE);
    if (board->rows == 0 || board->cols == 0)
        return REFUSE(fault, "The MBF file gives a %s of 0.", board->cols ? "height" : "width");
    return MS_OK;
}

static ms_error read_mine(const uint8_t *bytes, ms_layout *layout, ms_fault *fault)
{
    ms_cell cell = {.col = bytes[0], .row = bytes[1]};
    ms_size size = layout->size;

    if (!ms_size_contains(size, cell))
        return REFUSE(fault,
                      "The MBF file has a mine at row %d, column %d (counted from 0), outside its "
                      "%d rows and %d columns.",
                      cell.row, cell.col, size.rows, size.cols);
    if (layout->is_mine[ms_size_index(size, cell)])
        return REFUSE(fault,
                      "The MBF file lists the mine at row %d, column %d (counted from 0) twice.",
                      cell.row, cell.col);
    layout->is_mine[ms_size_index(size, cell)] = true;
    layout->size.mines++;
    return MS_OK;
}

ms_error msi_mbf_read(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault)
{
    ms_layout *read = NULL;
    ms_size board;

    ms_error error = read_header(bytes, size, &board, fault);
    if (!error)
        error = ms_layout_new(board.rows, board.cols, &read);
    for (size_t at = MBF_HEADER_BYTES; !error && at < size; at += MINE_BYTES)
        error = read_mine(bytes + at, read, fault);

    if (error)
        ms_layout_free(read);
    else
        *layout = read;
    return error;
}

ms_error ms_layout_write_mbf(const ms_layout *layout, ms_writer *write, void *context)
{
    ms_size size = layout->size;

    if (!ms_size_is_valid(size))
        return MS_ERR_INVALID;

    uint8_t header[MBF_HEADER_BYTES] = {(uint8_t)size.cols, (uint8_t)size.rows,
                                        (uint8_t)(size.mines >> 8), (uint8_t)size.mines};
    bool written = write(context, header, sizeof header);
    for (int i = 0; written && i < ms_size_cells(size); i++) {
        if (layout->is_mine[i]) {
            ms_cell cell = ms_size_cell(size, i);
            uint8_t mine[MINE_BYTES] = {(uint8_t)cell.col, (uint8_t)cell.row};

            written = write(context, mine, sizeof mine);
        }
    }
    return written ? MS_OK : MS_ERR_MEMORY;
}
