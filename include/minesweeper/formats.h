/* The file formats that Minesweeper programs share. */
#ifndef MINESWEEPER_FORMATS_H
#define MINESWEEPER_FORMATS_H

#include <minesweeper/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What is wrong with a file, as an English sentence in ASCII that says where. */
typedef struct ms_fault {
    char text[200];
} ms_fault;

/* Receives output piece by piece. Returning false stops the writer, with MS_ERR_MEMORY. */
typedef bool ms_writer(void *context, const void *bytes, size_t size);

/* An ended game, whole. */
typedef struct ms_replay {
    const ms_setup *setup;
    const ms_layout *layout;
    const ms_move *moves;
    size_t move_count;
    const char *player; /* UTF-8, or NULL */
} ms_replay;

/*
 * Reads a board file: MBF, known by its length, or else text in UTF-8 or UTF-16. That is RAWVF,
 * Metasweeper's .board, or bare rows of '*' for a mine and '.' or a digit for a safe cell, perhaps
 * under their size. Returns MS_ERR_INVALID, and fills `fault`, for anything else.
 */
ms_error ms_layout_read(const void *bytes, size_t size, ms_layout **layout, ms_fault *fault);

/* Writes MBF. MS_ERR_INVALID unless the layout has both a mine and a safe cell. */
ms_error ms_layout_write_mbf(const ms_layout *layout, ms_writer *write, void *context);

/*
 * Writes RAWVF (Rev7): the mouse clicks that lead to the same board. A hint becomes a dig, and
 * resigning a move of the mouse. Writes nothing if a move is refused or the game has not ended.
 */
ms_error ms_replay_write_rawvf(const ms_replay *replay, ms_writer *write, void *context);

#ifdef __cplusplus
}
#endif

#endif
