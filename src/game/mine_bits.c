#include "game/mine_bits.h"

#include <string.h>

void mine_bits_pack(const ms_layout *layout, uint8_t *bits)
{
    unsigned cells = (unsigned)ms_size_cells(layout->size);

    memset(bits, 0, mine_bits_size(layout->size));
    for (unsigned index = 0; index < cells; index++)
        bits[index / CHAR_BIT] |= (uint8_t)(layout->is_mine[index] << index % CHAR_BIT);
}

ms_error mine_bits_unpack(const uint8_t *bits, ms_size size, ms_layout **layout)
{
    unsigned cells = (unsigned)ms_size_cells(size);
    ms_error error = ms_layout_new(size.rows, size.cols, layout);

    if (error)
        return error;

    bool *is_mine = (*layout)->is_mine;
    int mines = 0;
    for (unsigned index = 0; index < cells; index++) {
        is_mine[index] = bits[index / CHAR_BIT] >> index % CHAR_BIT & 1;
        mines += is_mine[index];
    }
    (*layout)->size.mines = mines;
    return MS_OK;
}
