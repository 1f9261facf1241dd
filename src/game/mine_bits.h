/* A layout as it is stored: a bit for each cell, the lowest bit of each byte first. */
#ifndef GAME_MINE_BITS_H
#define GAME_MINE_BITS_H

#include <minesweeper/layout.h>

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* In bytes. */
static inline size_t mine_bits_size(ms_size size)
{
    return ((size_t)ms_size_cells(size) + CHAR_BIT - 1) / CHAR_BIT;
}

void mine_bits_pack(const ms_layout *layout, uint8_t *bits);

/* The layout is the caller's to free. */
ms_error mine_bits_unpack(const uint8_t *bits, ms_size size, ms_layout **layout);

#endif
