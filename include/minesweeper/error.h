/* Why a call was refused. */
#ifndef MINESWEEPER_ERROR_H
#define MINESWEEPER_ERROR_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ms_error {
    MS_OK,
    MS_ERR_MEMORY,
    MS_ERR_INVALID, /* an argument breaks the function's contract */
    MS_ERR_ROW,     /* the row is off the board */
    MS_ERR_COL,     /* the column is off the board */
    MS_ERR_GAME_OVER,
    MS_ERR_NOT_STARTED,
    MS_ERR_IN_PROGRESS,
    MS_ERR_NO_HINTS,
    MS_ERR_MOVE_LIMIT,
    MS_ERR_NEEDS_LAYOUT, /* the first dig of a no-guess game: see ms_no_guess_lay() */
    MS_ERR_IMPOSSIBLE,   /* no layout fits the position */
    MS_ERR_TOO_COMPLEX,  /* the position is beyond the solver's budget */
    MS_ERR_NO_GUESS_UNAVAILABLE,
} ms_error;

/* A short English phrase for `error`. */
const char *ms_error_text(ms_error error);

#ifdef __cplusplus
}
#endif

#endif
