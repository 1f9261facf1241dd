/* One game of Minesweeper. It is its setup, its layout and its moves: the rest follows. */
#ifndef MINESWEEPER_GAME_H
#define MINESWEEPER_GAME_H

#include <minesweeper/board.h>
#include <minesweeper/difficulty.h>
#include <minesweeper/error.h>
#include <minesweeper/layout.h>
#include <minesweeper/random.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MS_HINTS_PER_GAME 3

/* A game takes MS_MOVE_LIMIT moves, or MS_MOVES_PER_CELL a cell if that is more. */
#define MS_MOVE_LIMIT 10000
#define MS_MOVES_PER_CELL 4

typedef struct ms_game ms_game;

typedef struct ms_setup {
    const ms_difficulty *difficulty; /* a row of the library's table, or NULL for a custom board */
    ms_size size;                    /* a difficulty's own size is filled in by ms_game_new() */
    ms_first_dig first_dig;
    bool no_guess;
    bool unranked; /* asked for, or the key is known to the player */
    ms_key key;    /* every random choice of the game follows from it */
} ms_setup;

typedef enum ms_status {
    MS_READY, /* no cell opened yet */
    MS_PLAYING,
    MS_WON,
    MS_LOST,
} ms_status;

typedef enum ms_action {
    MS_DIG,
    MS_FLAG,
    MS_CHORD,
    MS_HINT,
    MS_RESIGN,
} ms_action;

typedef enum ms_mark {
    MS_MARK_CYCLE, /* hidden, flag, question mark, hidden */
    MS_MARK_FLAG,
    MS_MARK_QUESTION,
    MS_MARK_NONE,
} ms_mark;

typedef struct ms_move {
    ms_action action;
    ms_cell cell;  /* unused by MS_RESIGN; for MS_HINT a safe unopened cell */
    ms_mark mark;  /* MS_FLAG only */
    int64_t at_ms; /* on any clock; a time before the previous move's counts as that time */
} ms_move;

/* The cells that a move changed, in no stated order. */
typedef struct ms_changes {
    uint16_t *indexes; /* the caller's, with room for every cell of the board */
    int count;
} ms_changes;

typedef struct ms_state {
    ms_status status;
    bool ranked;
    int version;       /* moves accepted so far */
    ms_move last_move; /* if version > 0; as played: never MS_MARK_CYCLE for a flag */
    int mines_left;
    int opened;
    int progress; /* whole percent of the safe cells */
    int score;
    int hints_left;
    int64_t elapsed_ms;
} ms_state;

typedef struct ms_stats {
    int bbbv; /* 3BV: the fewest digs that clear the board */
    int bbbv_solved;
    int openings;
    int islands;
    int clicks; /* all moves but resigning */
} ms_stats;

/*
 * MS_ERR_INVALID for a size that is not valid or not the difficulty's (leave it zero), and for
 * `no_guess` with MS_FIRST_DIG_SAFE.
 */
ms_error ms_game_new(const ms_setup *setup, ms_game **game);
ms_error ms_game_copy(const ms_game *game, ms_game **copy);
void ms_game_free(ms_game *game);

/* Sets the mines, in place of those the first dig would scatter. Once, and at the game's size. */
ms_error ms_game_lay(ms_game *game, const ms_layout *layout);

/* Takes the game out of the records, by setting `unranked` in its setup. */
void ms_game_unrank(ms_game *game);

/* MS_ERR_ROW or MS_ERR_COL if the cell is off the board. */
ms_error ms_game_check_cell(const ms_game *game, ms_cell cell);

/* Whether the game would take such a move now, and if not why not. */
ms_error ms_game_check_action(const ms_game *game, ms_action action);

/* Applies one move, in time proportional to the cells it changes. `changes` may be NULL. */
ms_error ms_game_play(ms_game *game, const ms_move *move, ms_changes *changes);

/* Shorthands for ms_game_play(). */
ms_error ms_game_dig(ms_game *game, ms_cell cell, int64_t now_ms);
ms_error ms_game_flag(ms_game *game, ms_cell cell, ms_mark mark, int64_t now_ms);
ms_error ms_game_chord(ms_game *game, ms_cell cell, int64_t now_ms);
ms_error ms_game_resign(ms_game *game, int64_t now_ms);

/* Picks the next hint's cell at random among the safe unopened ones, flagged ones last. */
ms_error ms_game_pick_hint(const ms_game *game, ms_cell *cell);

/* Starts the generator for the game's next random choice: its layout, or else its next hint. */
void ms_game_random(const ms_game *game, ms_random *random);

/* These two point into the game, and live as long as it does. */
const ms_setup *ms_game_setup(const ms_game *game);
ms_view ms_game_view(const ms_game *game);

/* `now_ms` is on the moves' clock, and matters only to `elapsed_ms` while in play. */
ms_state ms_game_state(const ms_game *game, int64_t now_ms);

/* The bytes of memory that the game holds. */
size_t ms_game_footprint(const ms_game *game);

/*
 * Makes a copy in the caller's own memory, which has ms_game_footprint() bytes and is aligned for
 * any type. Such a copy is not for ms_game_free().
 */
ms_game *ms_game_copy_to(const ms_game *game, void *memory);

/* MS_ERR_IN_PROGRESS until the game has ended, since the figures give hidden cells away. */
ms_error ms_game_stats(const ms_game *game, ms_stats *stats);

/* The clicks so far that changed the board. */
int ms_game_useful_clicks(const ms_game *game);

/* Whether the player has never set a flag. Those that a win adds do not count. */
bool ms_game_is_flagless(const ms_game *game);

/*
 * Whether the mines are laid, and a copy of them (MS_ERR_NOT_STARTED if they are not): for storage
 * and replays, not for the player.
 */
bool ms_game_is_laid(const ms_game *game);
ms_error ms_game_layout(const ms_game *game, ms_layout **layout);

#ifdef __cplusplus
}
#endif

#endif
